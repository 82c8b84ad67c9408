//! A failure of the solution, its kind, and the counterexample that it ends as.

use super::input::{Input, Reproduction};
use crate::judge::{Case, Outcome, Verdict};
use crate::problem::FailingTest;
use std::time::Duration;

/// The number of fresh processes in which a WA or an RE is tried again.
pub const FRESH_RUNS: usize = 3;

/// An input on which the solution fails.
#[derive(Clone)]
pub struct Failure {
    pub input: Input,
    /// The input as the solution got it, with the answer if that is known.
    pub case: Case,
    pub outcome: Outcome,
    /// Why a judge may never meet this failure.
    pub caveat: Option<&'static str>,
    /// The case of the search that led to it, counted from 1.
    pub case_number: usize,
    pub was_shrunk: bool,
    /// The time that testing the input took.
    pub test_time: Duration,
    /// Whether it has had its `FRESH_RUNS`, and how many of those have passed.
    pub was_repeated: bool,
    pub fresh_passes: usize,
    /// Whether it comes each time in a worker and never in a fresh process, and so is none of the solution's.
    pub is_caused_by_worker: bool,
}

/// What makes two failures count as the same bug. Those with a caveat or a doubt sort last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FailureKind {
    pub caveat: Option<&'static str>,
    pub is_doubtful: bool,
    pub verdict: Verdict,
}

/// A failure that is shrunk, confirmed and ready to report.
pub struct Counterexample {
    pub failure: Failure,
    pub shrink_end: ShrinkEnd,
    pub reproduction: Reproduction,
    /// The user's input that it came from, unless a search has found it.
    pub source: Option<Source>,
    /// The test that fails, if the input has several.
    pub failing_test: Option<FailingTest>,
    /// Whether the input may break a condition of the page.
    pub may_be_illegal: bool,
}

impl Counterexample {
    /// A confirmed failure, as a search reports it.
    pub(super) fn new(failure: Failure, reproduction: Reproduction) -> Counterexample {
        Counterexample {
            failure,
            shrink_end: ShrinkEnd::Done,
            reproduction,
            source: None,
            failing_test: None,
            may_be_illegal: false,
        }
    }

    /// Leaves it unconfirmed, with the step that settles whether its input is legal.
    pub(super) fn doubt_its_input(&mut self, step: String) {
        self.may_be_illegal = true;
        self.failure.outcome.doubt.get_or_insert(step);
    }
}

/// The user's input that a failure was found on.
#[derive(Clone)]
pub struct Source {
    /// Where the user finds it, fit to show.
    pub location: String,
    /// Whether it is one of the problem's cases, and so surely legal.
    pub is_own_case: bool,
    /// The test that fails in it, if a smaller input is shown in its place.
    pub failing_test: Option<FailingTest>,
    pub why_not_shrunk: Option<String>,
    /// The conditions that a smaller input may break.
    pub todos: Vec<String>,
}

/// How shrinking ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShrinkEnd {
    Done,
    /// It used up this much time.
    OutOfTime(Duration),
    /// Ctrl-C has ended it.
    Interrupted,
}

impl Failure {
    pub fn new(input: Input, case: Case, outcome: Outcome) -> Failure {
        Failure {
            input,
            case,
            outcome,
            caveat: None,
            case_number: 0,
            was_shrunk: false,
            test_time: Duration::ZERO,
            was_repeated: false,
            fresh_passes: 0,
            is_caused_by_worker: false,
        }
    }

    /// Whether only a warm process has had it.
    pub fn is_unconfirmed(&self) -> bool {
        self.outcome.is_warm && self.fresh_passes == FRESH_RUNS
    }

    pub fn kind(&self) -> FailureKind {
        FailureKind {
            caveat: self.caveat,
            is_doubtful: self.outcome.doubt.is_some(),
            verdict: self.outcome.verdict,
        }
    }
}
