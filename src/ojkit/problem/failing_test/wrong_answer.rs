//! Finds the first test that a solution answers wrongly, and that test's answer.
//!
//! What the solution prints for the tests before it shows where that answer starts, and what it prints
//! for the tests after it shows where the answer ends. So the answers may differ in length.

use super::FailingTest;
use super::answers::Answers;
use super::search::{Found, Search, Stop, require};
use std::ops::Range;

/// The whole answer and the whole output of a WA.
struct Outputs<'a> {
    expected: &'a Answers,
    actual: Answers,
    /// The items of each test's answer, where the answer alone shows them.
    expected_parts: Option<Vec<Range<usize>>>,
    is_numbered: bool,
}

impl Search<'_> {
    pub fn wrong_answer(&self) -> Found<FailingTest> {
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
            (Err(Stop::NeedsAllTests), Some((test, answer, output))) if outputs.is_numbered => {
                self.explain_by_numbers(test, &answer, &output)
            }
            (test, _) => self.explain(test?, &outputs),
        }
    }

    /// The same as `explain`, where only the numbers of the answers show the test. On SWEA many
    /// solutions read ten tests whatever the input has, so there the test runs in front of the others.
    fn explain_by_numbers(
        &self,
        test: usize,
        answer: &Answers,
        output: &Answers,
    ) -> Found<FailingTest> {
        let alone = match self.output(test..test + 1) {
            Ok(alone) if alone.numbered_lines().len() == 1 => alone,
            _ => {
                let all =
                    self.run_on(self.tests.starting_with(test), self.failed.solution.limits.time)?;
                let all = Answers::new(&all.output.unwrap_or_default(), self.comparison);
                all.part(all.of_each_test(self.tests.count()).ok_or(Stop::NoSingleTest)?[0].clone())
            }
        };
        let [answer, output] = [answer, output].map(|own| own.as_the_first(test + 1));
        self.compared_alone(test, [&answer, &output, &alone])
    }

    /// The test, given its answer, its output among the others, and its output alone.
    fn compared_alone(
        &self,
        test: usize,
        [answer, output, alone]: [&Answers; 3],
    ) -> Found<FailingTest> {
        let passes_alone = answer.mismatch(alone).is_none();
        require(test > 0 || !passes_alone)?;
        let found = FailingTest { passes_alone, ..self.only(test..test + 1) };
        with_difference(found, answer, if passes_alone { output } else { alone })
    }

    /// Finds the answer of the first wrong test, and whether the test is wrong alone too.
    fn explain(&self, test: usize, outputs: &Outputs) -> Found<FailingTest> {
        let before = self.start_of(outputs, test)?;
        let start = before.len();
        require(outputs.expected.part(0..start).mismatch(&before).is_none())?;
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
        let only_lacks_a_start =
            answer.has_before(answer.len(), &output) && !answer.is_same(&alone);
        if only_lacks_a_start && test > 0 && outputs.expected_parts.is_none() {
            let start = self.start_of(outputs, test - 1)?.len();
            let [answer, output] =
                [outputs.expected.part(start..end), so_far.part(start..so_far.len())];
            return with_difference(self.only(test - 1..test + 1), &answer, &output);
        }
        self.compared_alone(test, [&answer, &output, &alone])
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

    /// What the solution prints for the first so many tests.
    fn start_of(&self, outputs: &Outputs, count: usize) -> Found<Answers> {
        let start = self.output(0..count)?;
        if outputs.actual.has_at(0, &start) { Ok(start) } else { Err(Stop::NeedsAllTests) }
    }
}

fn with_difference(test: FailingTest, answer: &Answers, output: &Answers) -> Found<FailingTest> {
    let difference = answer.mismatch(output).ok_or(Stop::NoSingleTest)?;
    Ok(FailingTest { difference: Some(difference), ..test })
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
