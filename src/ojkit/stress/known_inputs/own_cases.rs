//! Judges the problem's own cases before a search.

use super::KnownInputs;
use super::read::ReadText;
use crate::base::error::{Error, Result};
use crate::base::text::shown;
use crate::judge::{Case, Outcome, Verdict};
use crate::problem::{CaseJudge, Judgement, NamedCase};
use crate::process::{Pool, PoolEvent, Runner};
use crate::stress::StressResult;
use crate::stress::failure::Failure;
use crate::stress::input::Input;
use crate::stress::programs::Programs;
use crate::stress::tester::Tester;
use crate::stress::viewer::Viewer;
use std::collections::HashSet;

/// What came of the problem's own cases.
#[derive(Default)]
pub struct OwnCases {
    pub passed: usize,
    /// The names of those that give no sure verdict, fit to show.
    pub undecided: Vec<String>,
}

impl KnownInputs<'_> {
    /// Judges the problem's cases from the smallest up, until one surely fails.
    pub fn own_cases(
        &self,
        pool: &mut Pool,
        viewer: &mut Viewer,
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
                        viewer.show_progress(&format!("{} of its own cases passed", own.passed))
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
        if outcome.verdict == Verdict::RuntimeError {
            tester.try_references(&input, pool.runner()?)?;
        }
        let failure = Failure {
            caveat: input.origin.caveat(&|_| Ok(false))?,
            test_time: outcome.time,
            ..Failure::new(input, case, outcome)
        };
        let source = read.source(named.shown_location(), true);
        Ok((own, Some(self.shrink(&tester, failure, source, pool, viewer)?)))
    }

    /// The cases by size, without those that the search of a built-in problem starts with anyway.
    fn cases_to_judge(&self) -> Vec<&NamedCase> {
        let mut cases = Vec::from_iter(&self.cases.list);
        if let (Some(shipped), []) = (self.problem.built_in, &self.programs.generators[..]) {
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
        let is_sure = if outcome.passed() {
            problem.can_check(named)
        } else {
            undecided.is_none()
                && outcome.doubt.is_none()
                && problem.doubtful_files(named).is_empty()
        };
        Ok(is_sure.then_some((case, outcome)))
    }
}
