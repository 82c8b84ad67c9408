//! Gives a problem its first generator: a draft from its page, or else a template.

use crate::base::error::{Result, fault};
use crate::base::files::create_file;
use crate::base::text::shown;
use crate::languages::{Language, Role};
use crate::problem::{Problem, STRESS_FOLDER};
use crate::spec::draft;
use crate::value::signature::Signature;
use std::path::{Path, PathBuf};

/// Writes a draft for a problem that has just been started, if it has a page and no generator.
/// Gives a line if it did.
pub fn draft_from_page(problem: &Problem, folder: &Path) -> Result<String> {
    let (None, Some(spec)) = (problem.helper(Role::Generator)?, problem.input_spec_of_page())
    else {
        return Ok(String::new());
    };
    let path = folder.join(STRESS_FOLDER).join(draft::FILE_NAME);
    create_file(&path, draft::write(&spec).as_bytes())?;
    Ok(format!("{}: drafted from the page\n", shown(path)))
}

/// Writes a draft and gives its path. `None` if the problem has no example to go by.
pub fn write_draft(problem: &Problem, function: Option<&Signature>) -> Result<Option<PathBuf>> {
    let cases = problem.cases(function);
    cases.refuse_page_faults()?;
    if problem.example_inputs(&cases).is_empty() || problem.place_for_new_files().is_err() {
        return Ok(None);
    }
    let path = problem.stress_folder().join(draft::FILE_NAME);
    let Some(spec) = problem.input_spec(&cases, function) else {
        create_file(&path, draft::unfilled(Language::GENERATOR_TEMPLATE).as_bytes())?;
        return fault(format!(
            "cannot tell the shape of the input from the examples, so nothing was tested. \
             Fill in the template {}, and run this command again.",
            shown(&path)
        ));
    };
    create_file(&path, draft::write(&spec).as_bytes())?;
    Ok(Some(path))
}
