//! The pieces that several reports are made of.

use crate::base::paint::{Colour, Palette};
use crate::base::text::{head, indented, section, shown};
use crate::judge::{Case, Outcome, Program, Verdict};
use crate::problem::{FailingTest, Problem};
use crate::value::Value;
use std::path::Path;
use std::time::Duration;

/// Lines of an input that a report shows.
pub const INPUT_LINES: usize = 21;

/// The verdict's code in its colour, padded to `width`.
pub fn verdict(verdict: Verdict, width: usize, palette: Palette) -> String {
    let colour = match verdict {
        Verdict::Accepted => Colour::Green,
        Verdict::WrongAnswer | Verdict::CompileError => Colour::Red,
        Verdict::RuntimeError => Colour::Magenta,
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => Colour::Yellow,
    };
    palette.paint(colour, &format!("{:width$}", verdict.code()))
}

pub fn compile_error(problem: &Problem, complaints: &str, palette: Palette) -> String {
    let code = verdict(Verdict::CompileError, 0, palette);
    format!(
        "{}: {code}, the solution does not compile\n{}",
        problem.title(),
        indented(complaints, 2)
    )
}

/// The lines that name the rules which the page and the site have set.
pub fn rule_lines(problem: &Problem) -> String {
    problem.rules.notes.iter().map(|line| format!("  {line}\n")).collect()
}

pub fn helper_line(helper: &Program) -> String {
    format!("  {}: {}\n", helper.role.name(), shown(&helper.path))
}

pub fn time(time: Duration) -> String {
    format!("{:.3} s", time.as_secs_f64())
}

pub fn memory(peak_kib: u64) -> String {
    format!("{:.1} MiB", peak_kib as f64 / 1024.0)
}

/// A time in seconds for JSON, which never needs an exponent.
pub fn seconds(time: Duration) -> Value {
    let least_micros = if time.is_zero() { 0 } else { 100 };
    Value::Double(time.as_micros().max(least_micros) as f64 / 1e6)
}

/// What a failing solution wrote beside its result.
pub fn side_output(outcome: &Outcome) -> String {
    section("printed", &outcome.printed) + &section("stderr", &outcome.stderr)
}

/// A function's input as `name = value` lines.
pub fn arguments(solution: &Program, input: &[u8]) -> Option<String> {
    let stated = solution.format.map(|format| format.signature());
    let signature = stated.as_ref().or(solution.function.as_ref())?;
    Some(signature.by_name(&solution.arguments(signature, input).ok()?))
}

/// Bytes as a string for JSON.
pub fn lossy(bytes: &[u8]) -> Value {
    Value::from(&*String::from_utf8_lossy(bytes))
}

pub fn lossy_path(path: &Path) -> Value {
    Value::from(&*path.to_string_lossy())
}

/// The failing test as an input of its own, and what is wrong on it. `outcome` is the whole input's.
pub fn test_alone(test: &FailingTest, outcome: &Outcome) -> String {
    let title = if test.tests.len() == 1 { "that test alone" } else { "those tests alone" };
    let first_line = outcome.reason.lines().next().unwrap_or_default().trim_end_matches(':');
    let reason = match &test.difference {
        Some(difference) => format!("{difference}\nIn the whole output, {first_line} first.\n"),
        None if outcome.verdict == Verdict::WrongAnswer => {
            section("in the whole output", &outcome.reason)
        }
        None => indented(&outcome.reason, 0),
    };
    section(title, &head(test.input.as_bytes(), INPUT_LINES)) + &reason
}

/// The line that names the failing test of an input.
pub fn failing_test_line(test: &FailingTest) -> String {
    let numbers =
        Vec::from_iter(test.tests.clone().map(|test| (test + 1).to_string())).join(" or ");
    let what = match test.verdict {
        _ if test.passes_alone => {
            "fails only after other tests, so state is left over.\nLook for a variable that is not reset, input that is not read, or an array that is full."
        }
        Verdict::RuntimeError => "is the first that crashes.",
        Verdict::TimeLimit => "is over the time limit by itself.",
        _ => "is the first that fails.",
    };
    format!("test {numbers} of {} {what}\n", test.count)
}

/// The fields of JSON that show a failure.
pub fn failure_fields(
    case: &Case,
    outcome: &Outcome,
    test: Option<&FailingTest>,
) -> [(&'static str, Value); 7] {
    [
        ("input", lossy(&case.input)),
        ("expected", case.answer.as_deref().map(lossy).into()),
        ("actual", outcome.output.as_deref().map(lossy).into()),
        ("reason", outcome.reason.as_str().into()),
        ("printed", outcome.printed.as_str().into()),
        ("stderr", outcome.stderr.as_str().into()),
        ("test", test.map(|test| Value::from(test.tests.start + 1)).into()),
    ]
}
