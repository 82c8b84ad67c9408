//! Why a run gave no output: what its end and its language's messages show.

use super::program::Program;
use super::verdict::Verdict;
use crate::base::text::{contains, escaped, lines, shown, tail};
use crate::languages::{Checks, Language, OVERFLOW};
use crate::process::system::{is_failed_check, is_stack_overflow};
use crate::process::{End, Run};

const STDERR_LINES: usize = 15;

impl Program {
    /// Turns a crash into an end for lack of stack or of heap, where its message shows that.
    pub(super) fn recognise_crash(&self, run: &mut Run) {
        let says = |sign: fn(&Language) -> Option<&'static str>| {
            self.language.and_then(sign).is_some_and(|sign| contains(&run.stderr, sign))
        };
        run.end = match run.end {
            End::Crash(code) if is_stack_overflow(code) => End::StackOverflow(self.stack_kib),
            // A stack may take the whole memory limit.
            End::Exit(1..) | End::Crash(_) | End::OutOfMemory if says(|own| own.stack_overflow) => {
                End::StackOverflow(self.stack_kib)
            }
            End::Exit(1..) | End::Crash(_) if says(|own| own.out_of_memory) => End::OutOfMemory,
            end => end,
        };
    }

    /// Whether it is a checked build, and one of its checks has ended the run.
    pub(super) fn has_failed_a_check(&self, run: &Run) -> bool {
        let (Some(checks), Some(language)) = (self.checks, self.language) else { return false };
        let is_only_noted = |line: &[u8]| checks == Checks::Usual && contains(line, OVERFLOW);
        let is_failure = |line: &[u8]| {
            !is_only_noted(line) && language.failed_check.iter().any(|sign| contains(line, sign))
        };
        is_failed_check(run.end) || lines(&run.stderr).any(is_failure)
    }

    pub fn verdict_without_output(&self, run: &Run) -> Verdict {
        match run.end {
            End::OutOfTime | End::WaitedTooLong => Verdict::TimeLimit,
            End::OutOfMemory => Verdict::MemoryLimit,
            End::TooMuchOutput => Verdict::OutputLimit,
            End::Exit(0) if self.function.is_none() => Verdict::WrongAnswer,
            End::Exit(_) | End::Crash(_) | End::StackOverflow(_) | End::Cancelled => {
                Verdict::RuntimeError
            }
        }
    }

    /// Why there is no output.
    pub fn cause(&self, run: &Run) -> String {
        match (run.succeeded(), &self.function, &self.files.output) {
            (true, None, Some(name)) => format!("it did not write {}", shown(name)),
            (true, ..) => "exited before solution returned".into(),
            (false, ..) => run.end.to_string(),
        }
    }

    /// Why a failure of a run may not happen on the judge, and the step that settles that.
    pub fn doubt(&self, stderr: &[u8]) -> Option<String> {
        let sign = self.language.and_then(|language| language.doubtful_crash);
        let told =
            sign.and_then(|sign| lines(stderr).find(|line| line.starts_with(sign.as_bytes())));
        let why = told.map(|line| escaped(line.trim_ascii())).or(self.doubt.map(String::from))?;
        Some(format!("{} may do otherwise on the judge: {why}", shown(&self.path)))
    }

    /// The end of stderr, without what the language's runtime adds that is not about this file.
    pub fn stderr(&self, run: &Run) -> String {
        let Some(shorten) = self.language.and_then(|language| language.shorten_crash) else {
            return tail(&run.stderr, STDERR_LINES);
        };
        tail(&shorten(lines(&run.stderr).collect(), &self.path).join(&b'\n'), STDERR_LINES)
    }
}
