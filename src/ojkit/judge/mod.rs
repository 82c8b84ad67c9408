//! From a run to a verdict.

pub mod cases;
pub mod checkout;
pub mod compare;
pub mod solution;

use crate::base::error::{Result, fault};
use crate::base::text::{contains, head, section, shown, tail};
use crate::cli::settings::Settings;
use crate::judge::cases::Test;
use crate::judge::compare::Comparison;
use crate::judge::solution::{Attempt, Solution};
use crate::process::{End, Pool, Run, Runner};

/// Bytes of a wrong output that are kept for the report.
const OUTPUT_KEPT: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    CompileError,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::RuntimeError => "RE",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::CompileError => "CE",
        }
    }
}

pub struct Outcome {
    pub verdict: Verdict,
    pub run: Run,
    /// Why it failed, fit to show.
    pub reason: String,
    /// The start of a wrong output.
    pub output: Option<Vec<u8>>,
    /// The first lines that a function printed for debugging.
    pub printed: String,
}

pub enum Judge {
    Compare(Comparison),
    Checker(Solution),
}

impl Judge {
    pub fn new(settings: &Settings, pool: &mut Pool) -> Result<Judge> {
        let Some(path) = &settings.checker else { return Ok(Judge::Compare(settings.comparison)) };
        Solution::helper("checker", path, None, settings.setup.limits, pool).map(Judge::Checker)
    }

    pub fn judge(&self, solution: &Solution, test: &Test, runner: &Runner) -> Result<Outcome> {
        let Attempt { run, output } = solution.run(runner, &test.input, &[])?;
        let printed = match (solution.function_of, run.end) {
            (Some(_), End::Exit(_) | End::Signal(_)) => head(&run.stdout, 10),
            _ => String::new(),
        };
        let Some(mut output) = output else {
            let (verdict, reason) = match run.end {
                End::OutOfTime => (Verdict::TimeLimit, run.end.to_string()),
                End::OutOfMemory => (Verdict::MemoryLimit, run.end.to_string()),
                End::TooMuchOutput => (Verdict::OutputLimit, run.end.to_string()),
                End::Exit(0) => (Verdict::RuntimeError, "exited before solution returned".into()),
                End::Exit(_) | End::Signal(_) => (Verdict::RuntimeError, run.end.to_string()),
            };
            return Ok(Outcome { verdict, run, reason, output: None, printed });
        };
        let objection = match self {
            Judge::Compare(comparison) => comparison.difference(&test.answer, &output),
            Judge::Checker(checker) => ask(checker, test, &output, runner)?,
        };
        let verdict = if objection.is_some() { Verdict::WrongAnswer } else { Verdict::Accepted };
        output.truncate(OUTPUT_KEPT);
        let output = objection.is_some().then(|| output.to_vec());
        Ok(Outcome { verdict, run, reason: objection.unwrap_or_default(), output, printed })
    }
}

/// The checker's objection to an output, if it has one.
fn ask(checker: &Solution, test: &Test, output: &[u8], runner: &Runner) -> Result<Option<String>> {
    let check = |output: &[u8]| -> Result<Run> {
        let files = [("in", &test.input[..]), ("out", output), ("answer", &test.answer)];
        let files = files.map(|(name, content)| runner.write(name, content));
        Ok(checker.run(runner, &[], &files.into_iter().collect::<Result<Vec<_>>>()?)?.run)
    };
    let run = check(output)?;
    if run.succeeded() {
        return Ok(None);
    }
    let said = tail(&[&run.stdout[..], &run.stderr].concat(), 10);
    // An uncaught exception exits with 1 too. It is the output's doing only if the answer passes.
    let uncaught = checker.language.and_then(|language| language.uncaught);
    let threw = uncaught.is_some_and(|sign| contains(&run.stderr, sign));
    // testlib: 1 is a wrong answer; 2, 4 and 8 are malformed output; 3 is its own failure.
    if matches!(run.end, End::Exit(1 | 2 | 4 | 8)) && (!threw || check(&test.answer)?.succeeded()) {
        let (output, answer) = (head(output, 10), head(&test.answer, 10));
        let texts = [("the checker says", said), ("output", output), ("one right answer", answer)];
        let texts = texts.map(|(title, body)| section(title, &body)).concat();
        return Ok(Some(format!("rejected by the checker\n{texts}")));
    }
    fault(format!("the checker {} failed: {}\n{said}", shown(&checker.path), run.end))
}
