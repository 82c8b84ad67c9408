//! The user's reference, which gives the answers that a problem's files do not have.

use super::translate::FunctionTypes;
use crate::base::error::{Result, fault};
use crate::base::text::{clipped, head, lines, section};
use crate::judge::{Case, Judge, Launch, Outcome, Program, Verdict};
use crate::process::Runner;
use crate::value::Value;
use crate::value::literal::parse;
use std::time::Duration;

const INPUT_LINES: usize = 20;
const USE_STDIN: &str = "It runs in an empty folder. Delete the lines that open files, so that it reads stdin and prints. \
                         If the judge uses those files, give --input-file and --output-file.";

/// A reference, with the solution that it stands in for.
#[derive(Clone, Copy)]
pub struct Reference<'a> {
    pub program: &'a Program,
    pub solution: &'a Program,
    pub judge: &'a Judge,
    pub types: &'a FunctionTypes,
}

impl Reference<'_> {
    /// Runs it on an input that is in its own style. If it passes, its output is the answer, in the
    /// solution's style. `output` is the solution's, if that is known.
    pub fn run(
        &self,
        input: &[u8],
        output: &[u8],
        launch: Launch,
        runner: &Runner,
    ) -> Result<Outcome> {
        let case = Case { input: input.into(), answer: None };
        let mut outcome = self.judge.run(self.program, &case, runner, launch)?;
        let Some(answer) = outcome.output.take() else { return Ok(outcome) };
        if self.program.function.is_some() && !is_a_result(&answer) {
            let reason =
                format!("it returned {}, which is no answer", clipped(answer.trim_ascii()));
            return Ok(Outcome { verdict: Verdict::RuntimeError, reason, ..outcome });
        }
        let answer = self.types.answer_for(answer, self.program, self.solution, output);
        Ok(Outcome { output: Some(answer), ..outcome })
    }

    /// Whether an answer of `run` stands for an output with nothing in it.
    pub fn is_blank(&self, answer: &[u8]) -> bool {
        answer.trim_ascii().is_empty()
            || answer == self.types.answer_for(Vec::new(), self.program, self.solution, b"")
    }

    /// The same as `run` for a case of the solution's, in a fresh process.
    pub fn run_case(
        &self,
        case: &Case,
        wait: Option<Duration>,
        runner: &Runner,
    ) -> Result<Outcome> {
        self.refuse_quotes(&case.input)?;
        let title = self.program.title();
        let input = self.types.input_for(self.program, &case.input);
        let input = input.or_else(|why| fault(format!("the input does not fit {title}: {why}")))?;
        self.run(&input, b"", Launch { wait, ..Launch::FRESH }, runner)
    }

    /// An error if it reads stdin, and a function's input has a string. It expects that bare, as a
    /// generator would print it.
    pub fn refuse_quotes(&self, input: &[u8]) -> Result<()> {
        let has_string = lines(input).any(|line| line.starts_with(b"\"") || line.starts_with(b"'"));
        if has_string && self.solution.function.is_some() && self.program.function.is_none() {
            let title = self.program.title();
            return fault(format!("{title} reads stdin, and cannot be given a string in quotes"));
        }
        Ok(())
    }

    /// An error if it looks for its input in a file that is not there. It would blame the input, or
    /// compute an answer from nothing.
    pub fn refuse_opening_a_file(&self, input: &[u8], runner: &Runner) -> Result<()> {
        let Program { may_open_files, function, files, file_names, .. } = self.program;
        let is_given_its_file = files
            .input
            .as_ref()
            .is_some_and(|name| file_names.is_empty() || file_names.contains(name));
        if !may_open_files
            || function.is_some()
            || is_given_its_file
            || self.judge.interactor.is_some()
        {
            return Ok(());
        }
        let run = self.program.run_watching_stdin(runner, input)?;
        if run.read_stdin || input.trim_ascii().is_empty() {
            return Ok(());
        }
        fault(format!(
            "{} reads nothing from stdin, and seems to open a file\n{}{}{USE_STDIN}",
            self.program.title(),
            section("input", &head(input, INPUT_LINES)),
            section("stderr", &self.program.stderr(&run)),
        ))
    }

    /// The lines that name it, say `what` it did and why, and show the input.
    pub fn report(&self, what: &str, input: &[u8], outcome: &Outcome) -> String {
        let mut text = format!("{} {what}", self.program.title());
        if !outcome.reason.is_empty() {
            text += &format!(": {}", outcome.reason.trim_end());
        }
        text += &format!("\n{}", section("input", &head(input, INPUT_LINES)));
        text += &section("printed", &outcome.printed);
        text += &section("stderr", &outcome.stderr);
        text.extend(outcome.doubt.as_ref().map(|doubt| format!("{doubt}\n")));
        let is_silent = outcome.output.as_ref().is_some_and(|answer| self.is_blank(answer));
        if is_silent && self.program.may_open_files {
            text += &format!("It may write to a file. {USE_STDIN}\n");
        }
        text
    }
}

/// Whether a function has returned a value that another can be compared with.
fn is_a_result(output: &[u8]) -> bool {
    parse(&String::from_utf8_lossy(output)).is_ok_and(|value| value != Value::Null)
}
