//! Finds the first failing test in an input of several.
//!
//! The solution runs on the first k tests, and a binary search finds the least k that fails.

mod answers;
mod early_end;
mod search;
mod wrong_answer;

use super::cases::Cases;
use super::resolve::Problem;
use crate::base::error::{Error, Result};
use crate::judge::{Case, Judge, Outcome, Program, Verdict};
use crate::process::Runner;
use answers::Answers;
use search::{Search, Stop};
use std::ops::Range;
use std::time::Instant;

/// The first test of an input that fails.
#[derive(Clone)]
pub struct FailingTest {
    /// Its place, from 0. Where a missing line may belong to either of two tests, it is both.
    pub tests: Range<usize>,
    pub verdict: Verdict,
    /// The number of all the tests.
    pub count: usize,
    /// The input that has only this test.
    pub input: String,
    /// How its output differs from its answer, if the end of that is known.
    pub difference: Option<String>,
    /// Whether it passes when no other test comes before it.
    pub passes_alone: bool,
}

/// A failure, and what it was judged with.
pub struct FailedCase<'a> {
    /// The build that has failed.
    pub solution: &'a Program,
    pub judge: &'a Judge,
    pub case: &'a Case,
    pub outcome: &'a Outcome,
}

impl Problem {
    /// `None` if the input is not one of several tests, or if no single test is surely to blame.
    pub fn failing_test(
        &self,
        failed: &FailedCase,
        cases: &Cases,
        runner: &Runner,
    ) -> Result<Option<FailingTest>> {
        let FailedCase { solution, judge, case, outcome } = *failed;
        let (None, None, Ok(text)) =
            (&solution.function, &judge.interactor, str::from_utf8(&case.input))
        else {
            return Ok(None);
        };
        let spec = self.spec_for(text, cases, None);
        let Some(tests) = spec.and_then(|spec| spec.tests_in(text)) else { return Ok(None) };
        let comparison = judge.comparison.filter(|comparison| !comparison.any_order);
        let expected = comparison.zip(case.answer.as_ref());
        let search = Search {
            failed,
            runner,
            tests,
            comparison: comparison.unwrap_or_default(),
            expected: expected.map(|(comparison, answer)| Answers::new(answer, comparison)),
            started: Instant::now(),
        };
        let found = match outcome.verdict {
            Verdict::WrongAnswer => search.wrong_answer(),
            Verdict::RuntimeError | Verdict::TimeLimit => search.early_end(),
            _ => Err(Stop::NoSingleTest),
        };
        match found {
            Ok(test) => Ok(Some(test)),
            Err(Stop::Error(interrupted @ Error::Interrupted(_))) => Err(interrupted),
            Err(_) => Ok(None),
        }
    }
}
