//! The verdict on one case, with its reason.

use super::program::Program;
use super::verdict::Verdict;
use crate::base::text::{head, tail};
use crate::languages::Role;
use crate::process::{End, Run};
use std::time::Duration;

/// Bytes of a wrong output that are kept for the report.
const OUTPUT_KEPT: usize = 4 << 20;
pub(super) const PRINTED_LINES: usize = 10;

#[derive(Clone, Debug)]
pub struct Outcome {
    pub verdict: Verdict,
    pub time: Duration,
    pub peak_kib: u64,
    /// Whether the solution ran in a warm process, which may have had a part in the verdict.
    pub is_warm: bool,
    pub check_result: CheckResult,
    /// Why it failed. This and the texts below are fit to show.
    pub reason: String,
    /// Why a failure may not be the solution's fault, and the step that settles that.
    pub doubt: Option<String>,
    /// The whole output until it is checked. After that, only the start of a wrong one.
    pub output: Option<Vec<u8>>,
    /// What it printed that was not judged: a function's prints, or a program's before it ended.
    pub printed: String,
    pub stderr: String,
}

/// What the checked build has made of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CheckResult {
    NotRun,
    Clean,
    FoundFault,
    /// It was too slow or too large for the case.
    OverLimit,
    /// It crashed, and no check had failed.
    CouldNotRun,
    /// It gave a wrong output where the plain build was right, and no check had failed.
    Differed,
}

impl CheckResult {
    /// Whether the failure is that of the checked build.
    pub fn has_failed(self) -> bool {
        matches!(self, CheckResult::FoundFault | CheckResult::Differed)
    }
}

impl Outcome {
    pub fn new(verdict: Verdict, time: Duration, peak_kib: u64) -> Outcome {
        Outcome {
            verdict,
            time,
            peak_kib,
            is_warm: false,
            check_result: CheckResult::NotRun,
            reason: String::new(),
            doubt: None,
            output: None,
            printed: String::new(),
            stderr: String::new(),
        }
    }

    /// What the run alone shows. One that gave an output is accepted so far.
    pub fn of_run(solution: &Program, run: Run) -> Outcome {
        let mut outcome = Outcome::new(Verdict::Accepted, run.time(), run.peak_kib);
        outcome.is_warm = run.is_warm;
        outcome.stderr = solution.stderr(&run);
        outcome.doubt = solution.doubt(&run.stderr);
        if run.output.is_some() {
            outcome.printed = head(&run.stdout, PRINTED_LINES);
            // A reference's output becomes an answer, in which 14.0 has a tolerance that 14 lacks.
            outcome.output = match solution.role {
                Role::Reference => run.output,
                _ => run.output.map(|output| solution.as_output(output)),
            };
            return outcome;
        }
        outcome.verdict = solution.verdict_without_output(&run);
        outcome.reason = solution.cause(&run);
        if solution.has_failed_a_check(&run) {
            outcome.check_result = CheckResult::FoundFault;
        }
        // Of an endless output only the start is kept.
        let part = if run.end == End::TooMuchOutput { head } else { tail };
        outcome.printed = part(&run.stdout, PRINTED_LINES);
        outcome
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn rejected(mut self, reason: String) -> Outcome {
        if let Some(output) = &mut self.output {
            *output = output[..output.len().min(OUTPUT_KEPT)].to_vec();
        }
        Outcome { verdict: Verdict::WrongAnswer, reason, ..self }
    }

    /// The outcome without its output, once nothing more is to be done with that.
    pub fn without_output(self) -> Outcome {
        Outcome { output: None, ..self }
    }
}
