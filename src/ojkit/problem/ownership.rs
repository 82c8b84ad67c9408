//! In a folder that several solutions share, tells which cases are another one's.

use super::case_files::Listing;
use super::named_case::NamedCase;
use crate::base::files::{entries, folder_of};
use crate::languages::Language;
use crate::page::table::Tables;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// Cases are called so whatever they are for, so a `test.py` does not own `test1.in`.
const COMMON_STEMS: [&str; 6] = ["test", "sample", "example", "case", "input", "stress"];

/// The other source files beside a solution.
pub struct Neighbours {
    own_stem: String,
    files: Vec<PathBuf>,
}

impl Neighbours {
    pub fn of(solution: &Path) -> Neighbours {
        let own_stem = stem_of(solution);
        let mut files = entries(folder_of(solution)).unwrap_or_default();
        files.retain(|file| Language::of(file).is_some() && stem_of(file) != own_stem);
        Neighbours { own_stem, files }
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Moves the cases that are named after another solution to those left out.
    pub fn leave_out_theirs(&self, listing: &mut Listing) {
        let is_theirs = |case: &mut NamedCase| self.own_case(&case.name);
        let theirs = listing
            .pairs
            .extract_if(.., is_theirs)
            .chain(listing.unanswered.extract_if(.., is_theirs));
        listing.left_out.extend(theirs.filter_map(|case| Some(case.input_file()?.into())));
        listing.lone_answers.retain(|file| !self.own_case(file.file_name().unwrap_or_default()));
    }

    /// Of `a.py` and `a-2.py`, the longer name that fits has `a-2_1.in`.
    fn own_case(&self, name: &OsStr) -> bool {
        let name = name.to_string_lossy().to_lowercase();
        let fit = |stem: &str| if starts_with_word(&name, stem) { stem.len() } else { 0 };
        let stems = self
            .files
            .iter()
            .map(|file| stem_of(file))
            .filter(|stem| !COMMON_STEMS.contains(&stem.as_str()));
        stems.map(|stem| fit(&stem)).max().unwrap_or(0) > fit(&self.own_stem)
    }

    /// One whose parameters the table's header names, where it does not name the solution's.
    pub fn owner_of(&self, tables: &Tables, solution: &Path) -> Option<&Path> {
        let is_named = |file: &Path| {
            Language::signature_in(file).is_some_and(|own| tables.names_the_parameters(&own))
        };
        self.files
            .iter()
            .map(PathBuf::as_path)
            .find(|file| is_named(file))
            .filter(|_| !is_named(solution))
    }
}

fn stem_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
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

    #[test]
    fn a_case_belongs_to_the_longest_stem_that_starts_its_name() {
        let files = ["b.py", "a-2.cpp", "1.py", "test.py"].map(PathBuf::from).into();
        let neighbours = Neighbours { own_stem: "a".into(), files };
        for name in ["b_1", "B1", "a-2_1", "1"] {
            assert!(neighbours.own_case(name.as_ref()), "{name}");
        }
        for name in ["a_1", "a-20", "big", "12", "test1"] {
            assert!(!neighbours.own_case(name.as_ref()), "{name}");
        }
    }
}
