//! Runs a solution on some of an input's tests, in search of the first that fails.

use super::answers::Answers;
use super::{FailedCase, FailingTest};
use crate::base::error::Error;
use crate::judge::{Case, Comparison, Launch, Outcome};
use crate::process::Runner;
use crate::spec::single_tests::Tests;
use std::ops::Range;
use std::time::{Duration, Instant};

/// The time after which the search gives up.
const SEARCH_TIME: Duration = Duration::from_secs(10);
/// How many neighbours must be right alone, before the lines of a list are taken for tests.
const WITNESSES: Range<usize> = 3..6;

/// Why the search ends with no test.
pub enum Stop {
    NoSingleTest,
    /// The solution does not answer fewer tests as it did within the whole input.
    NeedsAllTests,
    Error(Error),
}

pub type Found<T> = std::result::Result<T, Stop>;

pub fn require(is_so: bool) -> Found<()> {
    if is_so { Ok(()) } else { Err(Stop::NoSingleTest) }
}

pub struct Search<'a> {
    pub failed: &'a FailedCase<'a>,
    pub runner: &'a Runner,
    pub tests: Tests<'a>,
    pub comparison: Comparison,
    pub expected: Option<Answers>,
    pub started: Instant,
}

impl Search<'_> {
    /// The first test for which `fails` holds of the tests up to it. It holds of them all.
    pub fn first_failing(
        &self,
        likeliest: Option<usize>,
        fails: impl Fn(usize) -> Found<bool>,
    ) -> Found<usize> {
        let (mut passing, mut failing) = (0, self.tests.count());
        let mut guesses = likeliest.into_iter().flat_map(|test| [test, test + 1]);
        while passing + 1 < failing {
            require(self.started.elapsed() < SEARCH_TIME)?;
            let guess = guesses.find(|&end| passing < end && end < failing);
            let end = guess.unwrap_or(passing.midpoint(failing));
            if fails(end)? { failing = end } else { passing = end }
        }
        Ok(passing)
    }

    /// Whether the things in the input are tests. The items of a list are none, and their answers
    /// depend on each other. `start` and `end` are those of one test's answer.
    pub fn are_tests(&self, test: usize, start: Option<usize>, end: Option<usize>) -> Found<bool> {
        let (false, Some(expected)) = (self.tests.are_surely_tests, &self.expected) else {
            return Ok(self.tests.are_surely_tests);
        };
        let earlier = test.saturating_sub(WITNESSES.end)..test;
        let later = test + 1..self.tests.count().min(test + 1 + WITNESSES.end);
        Ok(match (start, end) {
            (Some(start), _) if earlier.len() >= WITNESSES.start => {
                expected.has_before(start, &self.each_alone(earlier)?)
            }
            (_, Some(end)) if later.len() >= WITNESSES.start => {
                expected.has_at(end, &self.each_alone(later)?)
            }
            _ => false,
        })
    }

    /// The outputs of some tests that each run alone. Each must print something.
    fn each_alone(&self, tests: Range<usize>) -> Found<Answers> {
        let mut all = Answers::new(b"", self.comparison);
        for test in tests {
            let output = self.output(test..test + 1)?;
            require(output.len() > 0)?;
            all.append(output);
        }
        Ok(all)
    }

    pub fn output(&self, tests: Range<usize>) -> Found<Answers> {
        let output = match tests.is_empty() {
            true => Some(Vec::new()),
            false => self.run(tests, self.failed.solution.limits.time)?.output,
        };
        Ok(Answers::new(&output.ok_or(Stop::NeedsAllTests)?, self.comparison))
    }

    pub fn run(&self, tests: Range<usize>, wait: Duration) -> Found<Outcome> {
        self.run_on(self.tests.only(tests), wait)
    }

    pub fn run_on(&self, input: String, wait: Duration) -> Found<Outcome> {
        let FailedCase { solution, judge, .. } = self.failed;
        let case = Case { input: input.into(), answer: None };
        let launch = Launch { wait: Some(wait), ..Launch::FRESH };
        judge.run(solution, &case, self.runner, launch).map_err(Stop::Error)
    }

    pub fn only(&self, tests: Range<usize>) -> FailingTest {
        let (count, input) = (self.tests.count(), self.tests.only(tests.clone()));
        let verdict = self.failed.outcome.verdict;
        FailingTest { tests, verdict, count, input, difference: None, passes_alone: false }
    }
}
