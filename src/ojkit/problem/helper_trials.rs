//! Tries a checker and a reference on the problem's own cases, before a verdict rests on them.

use super::cases::Cases;
use super::named_case::NamedCase;
use super::readings::{CaseJudge, Judgement};
use super::reference::Reference;
use super::resolve::Problem;
use crate::base::error::{Error, Result, fault};
use crate::base::text::{counted, shown};
use crate::judge::{Judge, Verdict};
use crate::process::Runner;
use std::time::Duration;

/// The number of cases that a helper is tried on. It gets the smallest.
const MOST_CASES: usize = 50;
/// The time that a reference gets for a case. It may be a brute force that would never end.
pub const REFERENCE_TRIAL_TIME: Duration = Duration::from_secs(3);

impl Problem {
    /// Tries the checker on answers and on spoiled answers, until it can be trusted.
    pub fn try_checker(&self, judge: &Judge, cases: &Cases, runner: &Runner) -> Result<()> {
        // An interactive problem's answers need not be what its checker gets.
        let (Some(checker), None, None) = (&judge.checker, judge.comparison, &judge.interactor)
        else {
            return Ok(());
        };
        for named in self.cases_for_trial(cases) {
            if checker.is_trusted() {
                break;
            }
            checker.on(&named.read(false)?, runner, false).try_with_answer()?;
        }
        Ok(())
    }

    /// An error if the reference surely gives a wrong answer on one of the cases. A brute force may
    /// be too slow or too small for some, and then a note counts those that it has passed.
    pub fn try_reference(
        &self,
        reference: Reference,
        cases: &Cases,
        runner: &Runner,
    ) -> Result<Option<String>> {
        let Reference { program, solution, judge, .. } = reference;
        let case_judge =
            CaseJudge { problem: self, solution, reference: Some(reference), judge, runner };
        let cases = self.cases_for_trial(cases);
        let mut passed = 0;
        for named in &cases {
            let Judgement { case, outcome, undecided } = match case_judge.judge(named) {
                // A case that cannot be judged says nothing of the reference.
                Err(Error::Fault(_)) => continue,
                other => other?,
            };
            if outcome.verdict.is_over_a_limit() {
                break;
            }
            let is_wrong = outcome.verdict == Verdict::WrongAnswer && outcome.output.is_some();
            if is_wrong && undecided.is_none() {
                let (name, location) = (shown(&named.name), named.shown_location());
                let what = format!("gives a wrong answer on {name} ({location})");
                return fault(format!(
                    "{}Mend the reference, or that case if it is wrong. If both answers are right, say how to compare them.",
                    reference.report(&what, &case.input, &outcome)
                ));
            }
            passed += usize::from(outcome.passed());
        }
        Ok((passed < cases.len()).then(|| {
            format!(
                "{} is right on {passed} of {}, and gave no answer to judge on the rest",
                program.title(),
                counted(cases.len(), "case")
            )
        }))
    }

    /// The smallest cases that have an answer, and are surely this problem's.
    fn cases_for_trial<'a>(&self, cases: &'a Cases) -> Vec<&'a NamedCase> {
        let is_sure = |case: &&NamedCase| case.has_answer() && self.doubtful_files(case).is_empty();
        let mut sure: Vec<&NamedCase> = cases.list.iter().filter(is_sure).collect();
        sure.sort_by_cached_key(|case| case.input_bytes());
        sure.truncate(MOST_CASES);
        sure
    }
}
