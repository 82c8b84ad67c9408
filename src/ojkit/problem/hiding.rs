//! Refuses to write a file that would make `check` leave out a case that it judges now.

use super::location::Location;
use super::named_case::NamedCase;
use super::ownership::{SourceFiles, stem_of};
use super::resolve::Problem;
use super::settings::Settings;
use crate::base::error::{Result, fault};
use crate::base::text::shown;
use std::path::{Path, PathBuf};

/// An error if starting `solution` would make `check` leave out a case that it judges now.
/// `adds_cases` says whether `solution` is about to get own cases.
pub fn refuse_to_hide_a_case(solution: &Path, adds_cases: bool) -> Result<()> {
    let SourceFiles { namesakes, neighbours, .. } = SourceFiles::beside(solution);
    if let Some(namesake) = namesakes.first() {
        refuse_to_leave_out(namesake, &SourceFiles::beside(namesake), adds_cases)?;
    }
    // The solutions that can lose a case: one that was alone, and `a.py` to a new `a2.py`.
    let extends = |other: &&PathBuf| stem_of(solution).starts_with(&stem_of(other));
    for neighbour in neighbours.first().into_iter().chain(neighbours.iter().filter(extends)) {
        let mut sources = SourceFiles::beside(neighbour);
        sources.neighbours.push(solution.into());
        refuse_to_leave_out(neighbour, &sources, false)?;
    }
    Ok(())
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
