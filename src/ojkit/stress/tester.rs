//! Takes one input to a verdict: runs the solution, gets the answer if it can, and compares.
//!
//! The solution runs first, so that a crash or a time-out never waits for a slow reference.

use super::input::{Input, SizeClass, Stage};
use super::reference::{Reference, SMALL_INPUT};
use super::subject::Subject;
use super::translate::input_for;
use crate::base::error::{Error, Result, fault};
use crate::base::hash::fingerprint;
use crate::base::lock;
use crate::judge::Case;
use crate::judge::Launch;
use crate::judge::{Outcome, Verdict};
use crate::process::Runner;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// A larger input goes to a fresh process: its time and its memory are worth knowing.
const LARGEST_WARM_INPUT: usize = 32 << 10;

/// What any candidate of the shrinker may take.
const LEAST_WAIT: Duration = Duration::from_secs(2);

/// An input on which the solution fails.
#[derive(Clone)]
pub struct Failure {
    pub input: Input,
    /// The input as the solution got it, with the answer if that is known.
    pub case: Case,
    pub outcome: Outcome,
    /// Why a judge may never meet this failure.
    pub caveat: Option<&'static str>,
    /// The time that judging it took.
    cost: Duration,
    /// Whether a warm process had a part in it.
    is_unconfirmed: bool,
}

/// Failures with one symptom count as the same bug. Those with a caveat sort last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FailureKind {
    pub caveat: Option<&'static str>,
    pub verdict: Verdict,
}

/// All that is kept of an input that passed, since many may wait behind one slow case.
#[derive(Clone)]
pub struct Success {
    pub input: u128,
    pub bytes: usize,
    pub class: SizeClass,
    pub outcome: Outcome,
    pub is_compared: bool,
    /// Only a fresh process has a true time and memory.
    pub is_fresh: bool,
}

#[derive(Clone)]
pub enum TestResult {
    Passed(Success),
    Failed(Box<Failure>),
}

/// How one input is to be judged.
#[derive(Clone, Copy)]
struct Manner {
    warm: bool,
    /// Whether a reference that may be too slow for it is asked all the same.
    risks_waiting: bool,
    /// A time limit for both programs that nobody is blamed for passing.
    wait: Option<Duration>,
}

pub struct Tester<'a> {
    pub subject: Subject<'a>,
    pub reference: Option<Reference<'a>>,
    allows_warm: bool,
    /// By the fingerprint of the input, so that the solution does not run twice on one.
    memory: Mutex<HashMap<u128, Arc<Mutex<Option<TestResult>>>>>,
}

impl Failure {
    pub fn kind(&self) -> FailureKind {
        FailureKind { caveat: self.caveat, verdict: self.outcome.verdict }
    }

    #[cfg(test)]
    pub fn of(input: Input) -> Failure {
        let outcome = Outcome::new(Verdict::WrongAnswer, Duration::ZERO, 0);
        let (case, cost) = Default::default();
        Failure { input, case, outcome, caveat: None, cost, is_unconfirmed: false }
    }
}

impl<'a> Tester<'a> {
    pub fn new(subject: Subject<'a>, allows_warm: bool) -> Tester<'a> {
        let reference = subject.reference.map(|program| Reference::new(program, subject));
        Tester { subject, reference, allows_warm, memory: Mutex::default() }
    }

    pub fn judge_step(&self, input: &Input, stage: Stage, runner: &Runner) -> Result<TestResult> {
        let manner = Manner {
            warm: stage != Stage::Largest && self.may_be_warm(input),
            risks_waiting: stage != Stage::Largest,
            wait: None,
        };
        self.judge_with_caveat(input, manner, runner)
    }

    /// For the shrinker, which has no use for an input that takes much longer than `best` did.
    pub fn judge_in_place_of(
        &self,
        best: &Failure,
        input: &Input,
        runner: &Runner,
    ) -> Result<TestResult> {
        let manner = Manner {
            warm: self.may_be_warm(input),
            risks_waiting: best.outcome.verdict == Verdict::WrongAnswer
                || input.text.len() <= SMALL_INPUT,
            wait: Some(LEAST_WAIT + 3 * best.cost),
        };
        self.judge_with_caveat(input, manner, runner)
    }

    /// Judges it again, in fresh processes.
    pub fn judge_fresh(&self, input: &Input, runner: &Runner) -> Result<TestResult> {
        self.judge(input, Manner { warm: false, risks_waiting: false, wait: None }, runner)
    }

    /// The failure as fresh processes have it, if it still fails the same way.
    pub fn confirm(&self, failure: Failure, runner: &Runner) -> Result<Option<Failure>> {
        if !failure.is_unconfirmed {
            return Ok(Some(failure));
        }
        let manner = Manner { warm: false, risks_waiting: true, wait: None };
        Ok(match self.judge(&failure.input, manner, runner)? {
            TestResult::Failed(fresh) if fresh.outcome.verdict == failure.outcome.verdict => {
                Some(Failure { caveat: failure.caveat, ..*fresh })
            }
            _ => None,
        })
    }

    fn may_be_warm(&self, input: &Input) -> bool {
        self.allows_warm
            && input.text.len() <= LARGEST_WARM_INPUT
            && self.subject.judge.interactor.is_none()
    }

    /// If an unusual input fails, its usual twin shows whether that is why.
    fn judge_with_caveat(
        &self,
        input: &Input,
        manner: Manner,
        runner: &Runner,
    ) -> Result<TestResult> {
        let judged = self.judge_once(input, manner, runner)?;
        let (TestResult::Failed(failure), Some(unusual)) = (&judged, &input.unusual) else {
            return Ok(judged);
        };
        if let Some(twin) = unusual.usual_twin.clone().make(runner)?
            && let TestResult::Failed(usual) = self.judge_once(&twin, manner, runner)?
            && usual.outcome.verdict == failure.outcome.verdict
        {
            return Ok(TestResult::Failed(usual));
        }
        Ok(TestResult::Failed(Box::new(Failure {
            caveat: Some(unusual.caveat),
            ..*failure.clone()
        })))
    }

    fn judge_once(&self, input: &Input, manner: Manner, runner: &Runner) -> Result<TestResult> {
        let slot = lock(&self.memory).entry(fingerprint(&input.text)).or_default().clone();
        let mut slot = lock(&slot);
        match &*slot {
            Some(TestResult::Failed(known)) => {
                // Other draws may have made the same text, and they shrink in other ways.
                return Ok(TestResult::Failed(Box::new(Failure {
                    input: input.clone(),
                    ..*known.clone()
                })));
            }
            Some(TestResult::Passed(known))
                if known.is_compared || !self.will_ask(input, manner) =>
            {
                return Ok(TestResult::Passed(known.clone()));
            }
            _ => {}
        }
        let judged = self.judge(input, manner, runner)?;
        Ok(slot.insert(judged).clone())
    }

    fn will_ask(&self, input: &Input, manner: Manner) -> bool {
        self.reference.as_ref().is_some_and(|reference| {
            reference.will_answer(input) || manner.risks_waiting && reference.may_answer(input)
        })
    }

    fn judge(&self, input: &Input, manner: Manner, runner: &Runner) -> Result<TestResult> {
        let started = Instant::now();
        let (case, outcome) = self.run_and_compare(input, manner, runner).map_err(|error| {
            input.seed.map_or(error.clone(), |seed| error.about(&format!("seed {seed}")))
        })?;
        if outcome.passed() {
            return Ok(TestResult::Passed(Success {
                input: fingerprint(&input.text),
                bytes: input.text.len(),
                class: input.class.clone(),
                outcome,
                is_compared: case.answer.is_some(),
                is_fresh: !(manner.warm && self.subject.solution.can_run_warm()),
            }));
        }
        Ok(TestResult::Failed(Box::new(Failure {
            input: input.clone(),
            case,
            // A run that is slow when warm is repeated in a fresh process, so a TLE is always real.
            is_unconfirmed: manner.warm && outcome.verdict != Verdict::TimeLimit,
            outcome,
            caveat: None,
            cost: started.elapsed(),
        })))
    }

    fn run_and_compare(
        &self,
        input: &Input,
        manner: Manner,
        runner: &Runner,
    ) -> Result<(Case, Outcome)> {
        let Subject { solution, judge, .. } = self.subject;
        let text = input_for(solution, input, self.subject)?;
        let mut case = Case { input: text, answer: input.answer.clone() };
        let wait = manner.wait.map(|wait| wait.min(solution.limits.time));
        let launch = Launch { warm: manner.warm, wait };
        let outcome = judge.run(solution, &case, runner, launch)?;

        let Some(reference) = &self.reference else {
            let outcome = self.check_without_reference(outcome, &case, manner, runner)?;
            return Ok((case, outcome));
        };
        // After a crash, the reference only tells whether a small input is legal.
        let has_use = outcome.passed() || input.text.len() <= SMALL_INPUT;
        if has_use && self.will_ask(input, manner) {
            case.answer = reference.answer(input, manner.warm, manner.wait, runner)?;
        }
        if case.answer.is_none() {
            return Ok((case, outcome.without_output()));
        }
        let outcome = judge.check(outcome, solution, &case, runner, manner.warm)?;
        Ok((case, outcome))
    }

    /// A checker gets an empty answer file here, and the solution must not be blamed for that.
    fn check_without_reference(
        &self,
        outcome: Outcome,
        case: &Case,
        manner: Manner,
        runner: &Runner,
    ) -> Result<Outcome> {
        let Subject { solution, judge, .. } = self.subject;
        let check = |case: &Case| judge.check(outcome.clone(), solution, case, runner, manner.warm);
        let checked = check(case);
        let is_refused = match &checked {
            Ok(checked) => outcome.passed() && !checked.passed(),
            Err(error) => matches!(error, Error::Fault(_)),
        };
        if let Some(checker) =
            judge.checker.as_ref().filter(|_| is_refused && case.answer.is_none())
        {
            let own_answer = Case { input: case.input.clone(), answer: outcome.output.clone() };
            let is_empty =
                own_answer.answer.as_ref().is_none_or(|text| text.trim_ascii().is_empty());
            if !is_empty && check(&own_answer).is_ok_and(|checked| checked.passed()) {
                return fault(format!(
                    "{} needs an answer file, and there is no reference to write one: add stress/brute.* or give --ref",
                    checker.title()
                ));
            }
        }
        checked
    }
}
