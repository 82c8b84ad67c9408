//! The one table that says whether a case is judged, in a folder that several solutions may share.

use super::case_names::{is_bare_name, without_first_word};
use super::place::Place;
use crate::base::files::{entries, folder_of};
use crate::languages::Language;
use crate::page::table::Tables;
use std::path::{Path, PathBuf};

/// Names that cases have whatever they are for: `test.py` does not own `test1.in`.
const COMMON_STEMS: [&str; 6] = ["test", "sample", "example", "case", "input", "stress"];

/// Whose a case, a page or a helper is, as far as its place and its name show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    /// It lies in the solution's own folder, or is named after the solution.
    Solution,
    /// Nothing shows whose it is.
    Loose,
    /// It is the `input.txt` beside the solution, which editors feed to whichever program is open.
    Scratch,
    /// It is loose and lacks its other half, so that it may be no case at all, as `nohup.out` is.
    Stray,
    /// It is named after another solution.
    Neighbour,
}

/// What is done with a case.
#[derive(Clone, Copy, PartialEq)]
pub enum Treatment {
    Judged,
    /// It runs, but a failure is not blamed on the solution.
    Doubtful,
    LeftOut,
}

/// The two facts about a solution on which the treatment of a case depends.
#[derive(Clone, Copy, Default)]
pub struct Situation {
    pub has_neighbours: bool,
    pub has_own_cases: bool,
}

impl Situation {
    pub fn treatment(self, owner: Owner) -> Treatment {
        match (owner, self.has_neighbours, self.has_own_cases) {
            (Owner::Stray, _, true) => Treatment::Doubtful,
            (Owner::Solution, _, _) | (_, false, _) => Treatment::Judged,
            (Owner::Loose | Owner::Scratch | Owner::Stray, true, false) => Treatment::Judged,
            (Owner::Neighbour, true, false) => Treatment::Doubtful,
            (Owner::Loose, true, true) => Treatment::Doubtful,
            (Owner::Scratch | Owner::Neighbour, true, true) => Treatment::LeftOut,
        }
    }
}

/// The source files in a solution's folder.
pub struct SourceFiles {
    solution: PathBuf,
    /// The other programs. `a.cpp` is no neighbour of `a.py`.
    pub neighbours: Vec<PathBuf>,
}

impl SourceFiles {
    pub fn beside(solution: &Path) -> SourceFiles {
        let files = entries(folder_of(solution)).unwrap_or_default().into_iter();
        let neighbours = files
            .filter(|file| Language::of(file).is_some())
            .filter_map(|file| Some(solution.with_file_name(file.file_name()?)))
            .filter(|file| stem_of(file) != stem_of(solution))
            .collect();
        SourceFiles { solution: solution.into(), neighbours }
    }

    /// The owner of a case's file. Of `a.py` and `a-2.py`, the longer name that fits has `a-2_1.in`.
    pub fn owner_of_file(&self, file: &Path, place: &Place) -> Owner {
        if place.is_own {
            return Owner::Solution;
        }
        let below = file.strip_prefix(&place.path).unwrap_or(file).to_string_lossy();
        let name = normalised(without_first_word(&below));
        let fitting_length = |source: &PathBuf| {
            let stem = stem_of(source);
            let fits = starts_with_word(&name, &stem) && !COMMON_STEMS.contains(&stem.as_str());
            if fits { stem.len() } else { 0 }
        };
        let own = fitting_length(&self.solution);
        if self.neighbours.iter().any(|other| fitting_length(other) > own) {
            Owner::Neighbour
        } else if own > 0 {
            Owner::Solution
        } else if is_bare_name(&below) && self.is_beside_solution(place) {
            Owner::Scratch
        } else {
            Owner::Loose
        }
    }

    fn is_beside_solution(&self, place: &Place) -> bool {
        Place::own(self.solution.parent().unwrap_or(&self.solution)).path == place.path
    }

    /// The owner of a loose table: a neighbour, if the header names its parameters and not ours.
    pub fn owner_of_table(&self, tables: &Tables) -> Owner {
        let is_named = |file: &PathBuf| {
            Language::signature_in(file).is_some_and(|own| tables.names_the_parameters(&own))
        };
        if !is_named(&self.solution) && self.neighbours.iter().any(is_named) {
            Owner::Neighbour
        } else {
            Owner::Loose
        }
    }
}

pub fn stem_of(file: &Path) -> String {
    normalised(&file.file_stem().unwrap_or_default().to_string_lossy())
}

/// A name in the form in which names are compared. Some tools write `_` for a space.
fn normalised(name: &str) -> String {
    name.to_lowercase().replace(' ', "_")
}

/// `b_1` and `b1` start with `b`; `big` does not, nor does `12` start with `1`.
fn starts_with_word(name: &str, word: &str) -> bool {
    let Some(rest) = name.strip_prefix(word) else { return false };
    let goes_on =
        |is_alike: fn(char) -> bool| word.ends_with(is_alike) && rest.starts_with(is_alike);
    !goes_on(char::is_alphabetic) && !goes_on(char::is_numeric)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::place::Subfolders;

    #[test]
    fn a_case_belongs_to_the_longest_stem_that_starts_its_name() {
        let neighbours =
            ["b.py", "a-2.cpp", "1.py", "test.py", "boj 7.c"].map(PathBuf::from).into();
        let sources = SourceFiles { solution: "a.py".into(), neighbours };
        let home = Place::shared("".as_ref(), Subfolders::Ignored);
        for (names, owner) in [
            ("a.in a_1.in a-20.in a_2.in a_input2.txt input_a.txt in/a_1.txt", Owner::Solution),
            ("b_1.in B1.in a-2_1.in 1.in boj_7_input0.txt inputB.txt b/1.in", Owner::Neighbour),
            ("big.in 12.in test1.in inb.in boj_70.in 2/input.txt", Owner::Loose),
            ("input.txt in.txt INPUT.TXT", Owner::Scratch),
        ] {
            for name in names.split(' ') {
                let found = sources.owner_of_file(name.as_ref(), &home);
                assert_eq!(found, owner, "{name}");
            }
        }
    }
}
