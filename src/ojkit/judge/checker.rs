//! Asks a checker, which speaks as testlib's do.

use super::case::Case;
use super::program::{Launch, Program};
use super::ruling::Ruling;
use crate::base::error::{Result, fault};
use crate::base::text::{head, section, tail};
use crate::process::Runner;
use std::ffi::OsString;

const LINES_SHOWN: usize = 10;

/// Why the checker rejects an output, if it does.
pub fn mismatch(
    checker: &Program,
    case: &Case,
    output: &[u8],
    runner: &Runner,
    warm: bool,
) -> Result<Option<String>> {
    let answer = case.answer.as_deref().unwrap_or_default();
    let check = |output: &[u8]| {
        let mut files: Vec<OsString> = Vec::new();
        for (name, content) in [("in", &case.input[..]), ("out", output), ("answer", answer)] {
            files.push(runner.write(name, content)?.into());
        }
        checker.run(runner, &[], &files, Launch { warm, wait: None })
    };
    let run = check(output)?;
    let said = [run.output.as_deref().unwrap_or(&run.stdout), &run.stderr].concat();
    let failed = |why: String| {
        fault(format!("{} failed: {why}\n{}", checker.title(), tail(&said, LINES_SHOWN)))
    };
    match Ruling::of(checker, &run, &said) {
        Ruling::Accepts => return Ok(None),
        Ruling::Rejects => {}
        // The output is to blame only if the answer passes.
        Ruling::GivesUp if case.answer.is_some() && check(answer)?.succeeded() => {}
        Ruling::GivesUp => return failed(run.end.to_string()),
        Ruling::Fails(why) => return failed(why),
    }
    Ok(Some(format!(
        "rejected by the checker\n{}{}{}",
        section("the checker says", &tail(&said, LINES_SHOWN)),
        section("output", &head(output, LINES_SHOWN)),
        section("one right answer", &head(answer, LINES_SHOWN)),
    )))
}
