//! Finds the first test in which a solution crashes or hangs.

use super::FailingTest;
use super::search::{Found, Search, require};
use crate::judge::Verdict;
use std::time::Duration;

/// The part of the time limit after which some tests count as hanging, until one is tried alone.
const PARTS_OF_THE_LIMIT: u32 = 8;
const LEAST_WAIT: Duration = Duration::from_millis(500);

impl Search<'_> {
    pub fn early_end(&self) -> Found<FailingTest> {
        let (whole, limit) = (self.failed.outcome, self.failed.solution.limits.time);
        let wait = match whole.verdict {
            Verdict::TimeLimit => (limit / PARTS_OF_THE_LIMIT).max(LEAST_WAIT).min(limit),
            _ => limit,
        };
        let ends_alike = |end: usize| Ok(self.run(0..end, wait)?.verdict == whole.verdict);
        let test = self.first_failing(None, ends_alike)?;
        if !self.tests.are_surely_tests {
            require(self.are_tests(test, Some(self.output(0..test)?.len()), None)?)?;
        }
        let alone = self.run(test..test + 1, limit)?;
        // A solution that needs all the tests crashes on any fewer, but in another way.
        let fails_alone =
            alone.verdict == whole.verdict && (test > 0 || alone.stderr == whole.stderr);
        let passes_alone = alone.passed() && whole.verdict == Verdict::RuntimeError;
        require(fails_alone || passes_alone && ends_alike(test + 1)?)?;
        Ok(FailingTest { passes_alone, ..self.only(test..test + 1) })
    }
}
