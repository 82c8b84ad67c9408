//! Refuses to write a file that would make `check` leave out a case that it judges now.

use super::location::Location;
use super::named_case::NamedCase;
use super::ownership::{SourceFiles, stem_of};
use super::place::CASES_FOLDER;
use super::resolve::Problem;
use super::settings::Settings;
use crate::base::error::{Result, fault};
use crate::base::files::{entries, folder_of};
use crate::base::text::shown;
use crate::languages::Language;
use crate::process::system::real_path;
use std::path::{self, Path, PathBuf};

/// An error if a first own case in `folder`, such as `testdata/a`, would hide a case of its solution.
pub fn refuse_hiding_by_cases(folder: &Path) -> Result<()> {
    // The path as it is typed gives the shortest message. `--dir .` or a link shows no owner.
    let dotted = Path::new(".").join(folder);
    let resolved = real_path(&dotted).or_else(|_| path::absolute(&dotted)).unwrap_or(dotted);
    for solution in [folder, &resolved].into_iter().flat_map(solutions_that_own) {
        refuse_to_leave_out(&solution, &SourceFiles::beside(&solution), true)?;
    }
    Ok(())
}

/// An error if a new source file would hide a case of one of its neighbours.
pub fn refuse_hiding_by_solution(solution: &Path) -> Result<()> {
    let neighbours = SourceFiles::beside(solution).neighbours;
    // The solutions that can lose a case: one that was alone, and `a.py` to a new `a2.py`.
    let extends = |other: &&PathBuf| stem_of(solution).starts_with(&stem_of(other));
    for neighbour in neighbours.first().into_iter().chain(neighbours.iter().filter(extends)) {
        let mut sources = SourceFiles::beside(neighbour);
        sources.neighbours.push(solution.into());
        refuse_to_leave_out(neighbour, &sources, false)?;
    }
    Ok(())
}

/// The source files whose own folder is `folder`, or holds it: `a.py` for `testdata/a/big`.
fn solutions_that_own(folder: &Path) -> Vec<PathBuf> {
    let is_own_folder = |own: &&Path| folder_of(own).ends_with(CASES_FOLDER);
    let Some(own) = folder.ancestors().find(is_own_folder) else { return Vec::new() };
    let homes = [PathBuf::new(), Path::new("src").join("bin")];
    let homes = homes.map(|home| folder_of(own).with_file_name(home));
    let mut files: Vec<_> =
        homes.iter().flat_map(|home| entries(home).unwrap_or_default()).collect();
    files.retain(|file| Language::of(file).is_some() && file.file_stem() == own.file_name());
    files
}

/// An error if a case that `solution` judges now is left out among these sources.
fn refuse_to_leave_out(solution: &Path, sources: &SourceFiles, adds_cases: bool) -> Result<()> {
    let location = || Location::of_file(solution, None);
    let now = Problem::resolve(location()?, Settings::default(), None)?;
    let later =
        Problem::resolve_among(sources, adds_cases, location()?, Settings::default(), None)?;
    let judged = now.case_files.iter().filter(|case| !now.is_doubtful(case.owner));
    let mut inputs = judged.filter_map(NamedCase::input_file);
    match inputs.find(|input| later.left_out.iter().any(|file| file == input)) {
        None => Ok(()),
        Some(input) => fault(format!(
            "{} is judged as a case of {}, and would no longer be. If it is one, move it and its answer into {}; if not, move them elsewhere.",
            shown(input),
            shown(solution),
            now.places[0].title()
        )),
    }
}
