//! Judges the inputs that need no generator, which are the problem's own cases and the file of
//! `--from`, and shrinks the one that fails.

use super::confirm::shrink_and_confirm;
use super::failure::{Counterexample, Failure, Source};
use super::given::{shrinkable, unshrinkable};
use super::input::{Input, InputKind, Reproduction};
use super::programs::Programs;
use super::settings::{ShowProgress, StressSettings};
use super::tally::Tally;
use super::tester::{TestResult, Tester};
use super::{StressResult, empty_pass};
use crate::base::error::{Error, Result, fault};
use crate::base::text::shown;
use crate::judge::{Case, Outcome, Verdict};
use crate::problem::{CaseJudge, Cases, Judgement, NamedCase, Problem};
use crate::process::{Pool, PoolEvent, Runner};
use crate::spec::draft::Draft;
use crate::spec::smaller::LegalInput;
use crate::value::as_lines;
use crate::value::literal::Parsed;
use std::collections::HashSet;
use std::time::Instant;

const NO_PAGE: &str = "There is no page, so the shape and the limits of the input are guessed.";

const IF_IT_IS_LEGAL: &str = "If the input is legal, ojkit has misread the problem. Delete the sentence from the page, \
                              or judge the input as it is: ojkit check FILE --case INPUT";

/// A function that reads an input of a built-in problem.
pub type ReadInput = fn(&[u8]) -> Parsed<Input>;

/// What came of the problem's own cases.
#[derive(Default)]
pub struct OwnCases {
    pub passed: usize,
    /// The names of those that give no sure verdict, fit to show.
    pub undecided: Vec<String>,
}

pub struct KnownInputs<'a> {
    pub problem: &'a Problem,
    pub cases: &'a Cases,
    pub programs: &'a Programs,
    pub settings: &'a StressSettings,
    pub read_built_in: Option<ReadInput>,
}

/// A user's text as an input, and what its smaller forms may break.
struct ReadText {
    input: Input,
    todos: Vec<String>,
    why_not_shrunk: Option<String>,
}

impl KnownInputs<'_> {
    /// Judges the problem's cases from the smallest up, until one surely fails.
    pub fn own_cases(
        &self,
        pool: &mut Pool,
        progress: ShowProgress,
    ) -> Result<(OwnCases, Option<StressResult>)> {
        let tester = Tester::new(self.programs, true);
        let (mut own, mut failed) = (OwnCases::default(), None);
        let mut waiting = self.cases_to_judge().into_iter();
        let work = |runner: &Runner, named| Ok((named, self.judge_case(named, &tester, runner)?));
        pool.in_order(
            |_| waiting.next(),
            work,
            |event| {
                match event {
                    PoolEvent::Waiting => {
                        progress(format!("{} of its own cases passed", own.passed))
                    }
                    PoolEvent::Done((named, None)) => own.undecided.push(shown(&named.name)),
                    PoolEvent::Done((_, Some((_, outcome)))) if outcome.passed() => own.passed += 1,
                    PoolEvent::Done((named, Some(judged))) => failed = Some((named, judged)),
                }
                Ok(failed.is_none())
            },
        )?;
        let Some((named, (case, outcome))) = failed else { return Ok((own, None)) };

        let read =
            self.read(&case.input).unwrap_or_else(|why| ReadText::as_it_is(&case.input, why));
        let input = Input { answer: case.answer.clone(), ..read.input.clone() };
        let failure = Failure {
            caveat: input.origin.caveat(&|_| Ok(false))?,
            test_time: outcome.time,
            ..Failure::new(input, case, outcome)
        };
        let source = read.source(named.shown_location(), true);
        Ok((own, Some(self.shrink(&tester, failure, source, pool, progress)?)))
    }

    /// The cases by size, without those that the search of a built-in problem starts with anyway.
    fn cases_to_judge(&self) -> Vec<&NamedCase> {
        let mut cases = Vec::from_iter(&self.cases.list);
        if let (Some(shipped), None) = (self.problem.built_in, &self.programs.generator) {
            let shipped: HashSet<Case> = (shipped.cases)().into_iter().map(|own| own.1).collect();
            cases.retain(|named| !named.read(false).is_ok_and(|case| shipped.contains(&case)));
        }
        cases.sort_by_cached_key(|named| named.input_bytes());
        cases
    }

    /// Judges a case as `check` does. `None` if that gives no sure verdict.
    fn judge_case(
        &self,
        named: &NamedCase,
        tester: &Tester,
        runner: &Runner,
    ) -> Result<Option<(Case, Outcome)>> {
        let KnownInputs { problem, programs: Programs { solution, judge, .. }, .. } = self;
        let case_judge = CaseJudge { problem, solution, reference: None, judge, runner };
        let Judgement { case, mut outcome, undecided } = match case_judge.judge(named) {
            Err(Error::Fault(_)) => return Ok(None),
            other => other?,
        };
        if outcome.passed() {
            outcome = tester.with_checks(outcome, &case, runner)?;
        }
        let is_sure = outcome.passed()
            || undecided.is_none()
                && outcome.doubt.is_none()
                && problem.doubtful_files(named).is_empty();
        Ok(is_sure.then_some((case, outcome)))
    }

    /// Judges the input of `--from`, and shrinks it if it fails.
    pub fn file(
        &self,
        named: &NamedCase,
        pool: &mut Pool,
        progress: ShowProgress,
    ) -> Result<StressResult> {
        let (location, started) = (named.shown_location(), Instant::now());
        let case = named.read(self.programs.judge.is_exact())?;
        let read = self.read(&case.input).or_else(|why| {
            fault(format!("{location} does not fit the problem: {why}\n{IF_IT_IS_LEGAL}"))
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
        match tester.test(&input, InputKind::Given, pool.runner()?)? {
            TestResult::Failed(failure) => {
                self.shrink(&tester, *failure, read.source(location, false), pool, progress)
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

    /// A text as an input. The error says where it breaks the problem's limits.
    fn read(&self, text: &[u8]) -> Parsed<ReadText> {
        if let Some(read) = self.read_built_in {
            return Ok(ReadText { input: read(text)?, todos: Vec::new(), why_not_shrunk: None });
        }
        let function = self.programs.solution.function.as_ref();
        let mut spelled = str::from_utf8(text).or(Err("it is not UTF-8"))?.to_owned();
        if let Some(function) = function {
            spelled = as_lines(&function.read(&spelled)?);
        }
        let Some(mut spec) = self.problem.spec_for(&spelled, self.cases, function) else {
            return Ok(ReadText::as_it_is(text, "the shape of the input is not known".into()));
        };
        // The user has looked at each TODO, and found that it does not matter.
        let is_settled = |draft: &Draft| draft.todos.is_empty() && draft.has_code_of(&spec);
        if self.programs.draft.as_ref().is_some_and(is_settled) {
            spec.todos.clear();
        }
        let legal = LegalInput::new(spec, &spelled)?;
        let todos = match (&self.programs.validator, self.problem.has_page()) {
            (Some(_), _) => Vec::new(),
            (None, true) => legal.todos().into(),
            (None, false) => vec![NO_PAGE.into()],
        };
        Ok(ReadText { input: shrinkable(text.into(), legal), todos, why_not_shrunk: None })
    }

    fn shrink(
        &self,
        tester: &Tester,
        mut failure: Failure,
        mut source: Source,
        pool: &mut Pool,
        progress: ShowProgress,
    ) -> Result<StressResult> {
        let failed = self.programs.failed_case(&failure);
        source.failing_test = self.problem.failing_test(&failed, self.cases, pool.runner()?)?;
        if let Some(why) = self.why_no_smaller_input_would_show(&failure) {
            source.why_not_shrunk = Some(why);
            failure.input.origin = unshrinkable(Vec::new()).origin;
        }
        let mut tally = Tally::default();
        tally.add_failure(&failure.input);
        let found = shrink_and_confirm(tester, vec![failure], self.settings, pool, progress)?;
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

impl ReadText {
    fn as_it_is(text: &[u8], why: String) -> ReadText {
        ReadText { input: unshrinkable(text.into()), todos: Vec::new(), why_not_shrunk: Some(why) }
    }

    fn source(self, location: String, is_own_case: bool) -> Source {
        let ReadText { todos, why_not_shrunk, .. } = self;
        Source { location, is_own_case, failing_test: None, why_not_shrunk, todos }
    }
}

impl Source {
    /// Marks a counterexample as one that came from here. Only a smaller input may be illegal.
    fn given_to(&self, mut found: Counterexample) -> Counterexample {
        let mut source = self.clone();
        if !found.failure.was_shrunk {
            source.todos.clear();
        }
        if !source.todos.is_empty() {
            found.doubt_its_input(format!(
                "{} fails, but the smaller input is unconfirmed, since it may break a condition above. \
                 If it keeps to them, the failure is real. A validator (stress/validator.*) settles that.",
                self.location
            ));
        }
        Counterexample { source: Some(source), reproduction: Reproduction::SameCommand, ..found }
    }
}
