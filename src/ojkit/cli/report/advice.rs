//! Lines at the end of a report that say what to try next. Each is empty where it does not apply.

use crate::base::text::{counted, section};
use crate::judge::{CheckResult, Program, Verdict};
use crate::languages::Checks;
use crate::problem::Debugging;
use crate::process::PerSystem;
use std::collections::BTreeMap;

/// What the checked build of C and C++ cannot find.
const UNCHECKED_HERE: PerSystem<&str> = PerSystem {
    unix: "",
    windows: "The checked build has no address sanitizer on this system. It checks arrays and containers, but not pointers.\n",
};

/// The lines that say what the checked build has not checked. `counts` has the cases for each end.
pub fn unchecked(
    solution: &Program,
    debugging: Debugging,
    counts: &BTreeMap<CheckResult, usize>,
) -> String {
    let mut text = String::new();
    for (check_result, &count) in counts {
        let why = match check_result {
            CheckResult::NotRun
            | CheckResult::Clean
            | CheckResult::FoundFault
            | CheckResult::Differed => continue,
            CheckResult::OverLimit => "is too slow or too large there",
            CheckResult::CouldNotRun => "could not run there",
        };
        text +=
            &format!("Not checked: {}, since the checked build {why}.\n", counted(count, "case"));
    }
    match solution.language.and_then(|language| language.checked_from) {
        None if debugging == Debugging::On => {
            text + "--debug adds no checks to this kind of file.\n"
        }
        Some(Checks::Usual) if counts.contains_key(&CheckResult::Clean) => {
            text + UNCHECKED_HERE.here()
        }
        _ => text,
    }
}

/// The line for a solution whose checked build does not compile.
pub fn no_checked_build(complaints: &str) -> String {
    let is_cause = |line: &&str| line.contains("error") || line.contains("cannot");
    let cause = complaints.lines().find(is_cause).or(complaints.lines().next()).unwrap_or_default();
    format!(
        "Not checked for bad indices and the like, since the checked build does not compile: {cause}\n"
    )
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

/// The advice on a faster runtime, for a solution with a TLE. Programmers offers none.
pub fn speed_advice(solution: &Program, verdicts: &[Verdict]) -> &'static str {
    let applies = solution.function.is_none() && verdicts.contains(&Verdict::TimeLimit);
    solution.language.filter(|_| applies).map_or("", |language| language.after_tle)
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
        "It opens files, and runs in an empty folder. If the judge uses them, give{flags}; if not, use stdin and stdout.\n"
    ))
}

/// The compiler's warnings, which often explain a failure.
pub fn warnings(solution: &Program) -> String {
    section("the compiler warns", &solution.warnings)
}

/// The same under a verdict. Under a pass they are noise, unless `--debug` asks for them or one is
/// of a missing return value. No check finds that in C, or on a path that no case takes.
pub fn warnings_under(has_failed: bool, solution: &Program, debugging: Debugging) -> String {
    let are_wanted =
        has_failed || debugging == Debugging::On || solution.warnings.contains("-Wreturn-type");
    if are_wanted { warnings(solution) } else { String::new() }
}
