//! Lines at the end of a report that say what to try next. Each is empty where it does not apply.

use crate::base::text::section;
use crate::judge::{Program, Verdict};
use crate::languages::Debugging;

/// The advice on `--debug`, for a solution that crashed, or that passed but may have been lucky.
pub fn debug_advice(solution: &Program, debug: bool, verdicts: &[Verdict]) -> &'static str {
    let debugging = solution.language.map_or(Debugging::Nothing, |own| own.debugging);
    if debug && debugging == Debugging::Nothing {
        "--debug adds no checks to this kind of file.\n"
    } else if debug && debugging == Debugging::ChecksContainers {
        "--debug has no sanitizer on this system. It checks containers such as vector, and overflow, but not pointers.\n"
    } else if debug || matches!(debugging, Debugging::Nothing | Debugging::AddsChecks) {
        ""
    } else if verdicts.is_empty() {
        "Run it with --debug too: a bad index can pass here and fail on the judge.\n"
    } else if verdicts.contains(&Verdict::RuntimeError) && debugging == Debugging::FindsBadIndices {
        "Run it with --debug to see the line that crashes.\n"
    } else {
        ""
    }
}

/// The advice on `--style`, for a solution that failed every case.
pub fn style_advice(solution: &Program) -> &'static str {
    if !solution.style_is_guessed {
        ""
    } else if solution.function.is_some() {
        "It was called as a function; if it reads stdin and prints, give --style stdin.\n"
    } else {
        "It was run as a program; if solution(...) is to be called, give --style function.\n"
    }
}

/// The advice on named files, for a failing solution that opens some of which no flag tells.
pub fn file_advice(solution: &Program, verdicts: &[Verdict]) -> Option<String> {
    let is_told = solution.files.input.is_some() || solution.files.output.is_some();
    if verdicts.is_empty()
        || is_told
        || solution.function.is_some()
        || solution.file_names.is_empty()
    {
        return None;
    }
    let is_output = |name: &&String| name.contains("out");
    // A name such as ".in" is only the end of one.
    let flag = |flag: &str, name: &String| {
        format!(" {flag} {}{name}", if name.starts_with('.') { "NAME" } else { "" })
    };
    let input = solution
        .file_names
        .iter()
        .find(|name| !is_output(name))
        .map(|name| flag("--input-file", name));
    let output = solution.file_names.iter().find(is_output).map(|name| flag("--output-file", name));
    let flags: String = input.into_iter().chain(output).collect();
    Some(format!(
        "It opens files. If the judge uses them, give{flags}; if not, use stdin and stdout.\n"
    ))
}

pub const UNCHECKED_FILE: &str = "The interactor wrote to its OUTPUT file, which nothing has checked. If that holds the answer, add a checker.\n";

/// The compiler's warnings. They often explain a failure, and are only noise under a pass.
pub fn warnings(solution: &Program) -> String {
    section("the compiler warns", &solution.warnings)
}

pub fn lost_checks(cases: usize) -> String {
    if cases == 0 {
        return String::new();
    }
    format!("Over a limit with --debug, and so judged without it: {cases} of the cases.\n")
}
