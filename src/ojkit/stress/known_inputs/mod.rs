//! Judges the inputs that need no generator, which are the problem's own cases and the file of
//! `--from`, and shrinks the one that fails.

mod origin;
mod own_cases;
mod read;

pub use own_cases::OwnCases;

use super::confirm::shrink_and_confirm;
use super::failure::{Counterexample, Failure, Source};
use super::input::{Input, InputKind, Reproduction};
use super::programs::Programs;
use super::settings::StressSettings;
use super::tally::Tally;
use super::tester::{TestResult, Tester};
use super::viewer::Viewer;
use super::{StressResult, empty_pass};
use crate::base::error::{Result, fault};
use crate::judge::Verdict;
use crate::problem::{Cases, NamedCase, Problem};
use crate::process::{Pool, interrupt};
use crate::value::literal::Parsed;
use origin::unshrinkable;
use std::time::Instant;

/// A function that reads an input of a built-in problem.
pub type ReadInput = fn(&[u8]) -> Parsed<Input>;

pub struct KnownInputs<'a> {
    pub problem: &'a Problem,
    pub cases: &'a Cases,
    pub programs: &'a Programs,
    pub settings: &'a StressSettings,
    pub read_built_in: Option<ReadInput>,
}

impl KnownInputs<'_> {
    /// Judges the input of `--from`, and shrinks it if it fails.
    pub fn file(
        &self,
        named: &NamedCase,
        pool: &mut Pool,
        viewer: &mut Viewer,
    ) -> Result<StressResult> {
        let (location, started) = (named.shown_location(), Instant::now());
        let case = named.read(self.programs.judge.is_exact())?;
        let read = self.read(&case.input).or_else(|why| {
            fault(format!("{location} does not fit the problem: {why}\nTo judge it as it is: ojkit check FILE --case INPUT"))
        })?;
        for reference in self.programs.references() {
            reference.refuse_quotes(&case.input)?;
        }
        let tester = Tester::new(self.programs, true);
        let mut input = read.input.clone();
        // An answer file may be the solution's own output, so it only stands in for a reference.
        if self.programs.references.is_empty() {
            input.answer = input.answer.or(case.answer);
        }
        match tester.test(&input, InputKind::Thorough, pool.runner()?)? {
            TestResult::Failed(failure) => {
                self.shrink(&tester, *failure, read.source(location, false), pool, viewer)
            }
            TestResult::Skipped { skip, .. } => {
                fault(format!("{location} gets no verdict: {}", skip.report))
            }
            TestResult::Passed(success) => {
                let mut tally = Tally::default();
                tally.add_success(&success);
                tally.time = started.elapsed();
                empty_pass::refuse_for_one_input(&tester, &tally, &location)?;
                Ok(StressResult::new(tally, Vec::new()))
            }
        }
    }

    fn shrink(
        &self,
        tester: &Tester,
        mut failure: Failure,
        mut source: Source,
        pool: &mut Pool,
        viewer: &mut Viewer,
    ) -> Result<StressResult> {
        interrupt::catch_first();
        let failed = self.programs.failed_case(&failure);
        source.failing_test = self.problem.failing_test(&failed, self.cases, pool.runner()?)?;
        if let Some(why) = self.why_no_smaller_input_would_show(&failure) {
            source.why_not_shrunk = Some(why);
            failure.input =
                Input { answer: failure.input.answer, ..unshrinkable(failure.input.text) };
        }
        viewer.show_failure(tester, &mut failure, Some(&source))?;
        let mut tally = Tally::default();
        tally.add_failure(&failure.input);
        let found = shrink_and_confirm(tester, vec![failure], self.settings, pool, viewer)?;
        let counterexamples = found.into_iter().map(|found| source.given_to(found));
        Ok(StressResult::new(tally, counterexamples.collect()))
    }

    fn why_no_smaller_input_would_show(&self, failure: &Failure) -> Option<String> {
        let Programs { references, judge, .. } = self.programs;
        let has_answers = self.read_built_in.is_some() || !references.is_empty();
        let needs_answers =
            failure.outcome.verdict == Verdict::WrongAnswer && judge.helpers().next().is_none();
        if needs_answers && !has_answers {
            return Some("there is no reference (stress/brute.* or --ref)".into());
        }
        let mut references = self.programs.references();
        references
            .find_map(|own| own.refuse_quotes(&failure.case.input).err())
            .map(|why| why.to_string())
    }
}

impl Source {
    /// Marks a counterexample as one that came from here. Only a smaller input may be illegal.
    pub(super) fn given_to(&self, mut found: Counterexample) -> Counterexample {
        let mut source = self.clone();
        source.failing_test.take_if(|test| test.verdict != found.failure.outcome.verdict);
        if !found.failure.was_shrunk {
            found.failing_test = source.failing_test.take();
            source.todos.clear();
        }
        if !source.todos.is_empty() {
            found.doubt_its_input(format!(
                "{} fails, but the smaller input is unconfirmed, since it may break a condition above. \
                 If it keeps to them, the failure is real. Only a validator (stress/validator.*) lets --save keep it.",
                self.location
            ));
        }
        Counterexample { source: Some(source), reproduction: Reproduction::SameCommand, ..found }
    }
}
