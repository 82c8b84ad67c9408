//! Finds the first failing test in an input of several.
//!
//! The solution runs on the first k tests, and a binary search finds the least k that fails. What it
//! printed until then shows where that test's answer starts, however long each answer is.

mod answers;

use super::cases::Cases;
use super::resolve::Problem;
use crate::base::error::{Error, Result};
use crate::judge::{Case, Comparison, Judge, Launch, Outcome, Program, Verdict};
use crate::process::Runner;
use crate::spec::single_tests::Tests;
use answers::Answers;
use std::ops::Range;
use std::time::{Duration, Instant};

/// The time after which the search gives up.
const SEARCH_TIME: Duration = Duration::from_secs(10);
/// The part of the time limit after which some tests count as hanging, until one is tried alone.
const PARTS_OF_THE_LIMIT: u32 = 8;
const LEAST_WAIT: Duration = Duration::from_millis(500);
/// How many neighbours must be right alone, before the lines of a list are taken for tests.
const WITNESSES: Range<usize> = 3..6;

/// The first test of an input that fails.
#[derive(Clone)]
pub struct FailingTest {
    /// Its place, from 0. Where a missing line may belong to either of two tests, it is both.
    pub tests: Range<usize>,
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

/// Why the search ends with no test.
enum Stop {
    NoSingleTest,
    /// The solution does not answer fewer tests as it did within the whole input.
    NeedsAllTests,
    Error(Error),
}

type Found<T> = std::result::Result<T, Stop>;

fn require(is_so: bool) -> Found<()> {
    if is_so { Ok(()) } else { Err(Stop::NoSingleTest) }
}

struct Search<'a> {
    failed: &'a FailedCase<'a>,
    runner: &'a Runner,
    tests: Tests<'a>,
    comparison: Comparison,
    expected: Option<Answers>,
    started: Instant,
}

/// The whole answer and the whole output of a WA.
struct Outputs<'a> {
    expected: &'a Answers,
    actual: Answers,
    /// The items of each test's answer, where the answer alone shows them.
    expected_parts: Option<Vec<Range<usize>>>,
    is_numbered: bool,
}

impl Search<'_> {
    fn wrong_answer(&self) -> Found<FailingTest> {
        let (Some(expected), Some(output)) = (&self.expected, &self.failed.outcome.output) else {
            return Err(Stop::NoSingleTest);
        };
        let count = self.tests.count();
        let numbered = expected.numbered_lines().len();
        require(expected.line_starts().len() >= count && (numbered <= 1 || numbered == count))?;
        let outputs = Outputs {
            expected,
            actual: Answers::new(output, self.comparison),
            expected_parts: expected.of_each_test(count),
            is_numbered: numbered == count,
        };
        let likeliest = outputs.first_differing_part(count);
        let is_wrong = |end: usize| Ok(!outputs.is_right(&self.start_of(&outputs, end)?, end));
        match (self.first_failing(likeliest.as_ref().map(|own| own.0), is_wrong), likeliest) {
            // As on SWEA, where many solutions read ten tests whatever the input has.
            (Err(Stop::NeedsAllTests), Some((test, answer, output))) if outputs.is_numbered => {
                self.with_difference(self.only(test..test + 1), &answer, &output)
            }
            (test, _) => self.explain(test?, &outputs),
        }
    }

    /// Finds the answer of the first wrong test, and whether the test is wrong alone too.
    fn explain(&self, test: usize, outputs: &Outputs) -> Found<FailingTest> {
        let start = self.start_of(outputs, test)?.len();
        let so_far = self.start_of(outputs, test + 1)?;
        let alone = self.output(test..test + 1)?;
        let mut output = so_far.part(start..so_far.len());
        let end = self.end_of_answer(test, start, [&output, &alone], outputs)?;
        require(outputs.is_numbered || self.are_tests(test, Some(start), end)?)?;
        let Some(end) = end else { return Ok(self.only(test..test + 1)) };

        let mut answer = outputs.expected.part(start..end);
        if outputs.is_numbered {
            [answer, output] = [answer, output].map(|own| own.as_the_first(test + 1));
        }
        let passes_alone = answer.is_same(&alone);
        let only_lacks_a_start = answer.has_before(answer.len(), &output) && !passes_alone;
        if only_lacks_a_start && test > 0 && outputs.expected_parts.is_none() {
            let start = self.start_of(outputs, test - 1)?.len();
            let [answer, output] =
                [outputs.expected.part(start..end), so_far.part(start..so_far.len())];
            return self.with_difference(self.only(test - 1..test + 1), &answer, &output);
        }
        let found = FailingTest { passes_alone, ..self.only(test..test + 1) };
        self.with_difference(found, &answer, if passes_alone { &output } else { &alone })
    }

    /// The item after a test's answer. `output` is the solution's among the others, and `alone` without them.
    fn end_of_answer(
        &self,
        test: usize,
        start: usize,
        [output, alone]: [&Answers; 2],
        Outputs { expected, expected_parts, .. }: &Outputs,
    ) -> Found<Option<usize>> {
        if let Some(parts) = expected_parts {
            return Ok(Some(parts[test].end));
        }
        let later = test + 1..self.tests.count();
        if later.is_empty() {
            return Ok(Some(expected.len()));
        }
        if !alone.is_same(output) && alone.len() > 0 && expected.has_at(start, alone) {
            return Ok(Some(start + alone.len()));
        }
        let are_all_as_long =
            expected.len() == output.len() * self.tests.count() && start == output.len() * test;
        let end_if_so = are_all_as_long.then_some(start + output.len());
        Ok(expected.place_of(&self.output(later)?, start).or(end_if_so))
    }

    /// Finds the test in which the solution crashes or hangs.
    fn early_end(&self) -> Found<FailingTest> {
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

    /// The first test for which `fails` holds of the tests up to it. It holds of them all.
    fn first_failing(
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
    fn are_tests(&self, test: usize, start: Option<usize>, end: Option<usize>) -> Found<bool> {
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

    /// What the solution prints for the first so many tests.
    fn start_of(&self, outputs: &Outputs, count: usize) -> Found<Answers> {
        let start = self.output(0..count)?;
        if outputs.actual.has_at(0, &start) { Ok(start) } else { Err(Stop::NeedsAllTests) }
    }

    fn output(&self, tests: Range<usize>) -> Found<Answers> {
        let output = match tests.is_empty() {
            true => Some(Vec::new()),
            false => self.run(tests, self.failed.solution.limits.time)?.output,
        };
        Ok(Answers::new(&output.ok_or(Stop::NeedsAllTests)?, self.comparison))
    }

    fn run(&self, tests: Range<usize>, wait: Duration) -> Found<Outcome> {
        let FailedCase { solution, judge, .. } = self.failed;
        let case = Case { input: self.tests.only(tests).into(), answer: None };
        let launch = Launch { wait: Some(wait), ..Launch::FRESH };
        judge.run(solution, &case, self.runner, launch).map_err(Stop::Error)
    }

    fn only(&self, tests: Range<usize>) -> FailingTest {
        let (count, input) = (self.tests.count(), self.tests.only(tests.clone()));
        FailingTest { tests, count, input, difference: None, passes_alone: false }
    }

    fn with_difference(
        &self,
        test: FailingTest,
        answer: &Answers,
        output: &Answers,
    ) -> Found<FailingTest> {
        let difference = self.comparison.mismatch(&answer.text(), &output.text(), false);
        let difference = difference.map_err(Stop::Error)?.ok_or(Stop::NoSingleTest)?;
        Ok(FailingTest { difference: Some(difference), ..test })
    }
}

impl Outputs<'_> {
    /// Whether an output is right for the first so many tests.
    fn is_right(&self, output: &Answers, count: usize) -> bool {
        let length = self.expected_parts.as_ref().map(|parts| parts[count - 1].end);
        self.expected.has_at(0, output) && length.is_none_or(|length| length == output.len())
    }

    /// The first test whose parts of the two texts differ, with its answer and its output. `None`
    /// unless the texts alone show their parts.
    fn first_differing_part(&self, count: usize) -> Option<(usize, Answers, Answers)> {
        let parts = self.expected_parts.clone()?.into_iter().zip(self.actual.of_each_test(count)?);
        let mut tests = parts.enumerate().map(|(test, (answer, output))| {
            (test, self.expected.part(answer), self.actual.part(output))
        });
        tests.find(|(_, answer, output)| !answer.is_same(output))
    }
}
