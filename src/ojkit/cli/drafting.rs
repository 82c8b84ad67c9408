//! Gives a problem its first generator: a draft from its page, or else a template.

use crate::base::error::Result;
use crate::base::files::create_file;
use crate::languages::Language;
use crate::problem::Problem;
use crate::spec::draft;
use crate::value::signature::Signature;
use std::path::{Path, PathBuf};

/// Writes the generator into a folder, and gives its path. `None` if there is no example to go by.
pub fn write_draft(
    problem: &Problem,
    function: Option<&Signature>,
    folder: &Path,
) -> Result<Option<PathBuf>> {
    let cases = problem.cases(function);
    cases.refuse_page_faults()?;
    if problem.example_inputs(&cases).is_empty() || problem.place_for_new_files().is_err() {
        return Ok(None);
    }
    let text = match problem.input_spec(&cases, function) {
        Some(spec) => draft::write(&spec),
        None => draft::unfilled(Language::GENERATOR_TEMPLATE),
    };
    let path = folder.join(draft::FILE_NAME);
    create_file(&path, text.as_bytes())?;
    Ok(Some(path))
}
