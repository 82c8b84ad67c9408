//! Follows a plan, and keeps one failure for each symptom.

use super::input::{Input, InputRequest, Plan, Stage};
use super::queue::Queue;
use super::stopping::{StepResult, Stopping};
use super::subject::{Budget, Progress};
use super::tally::Tally;
use super::tester::{Failure, FailureKind, TestResult, Tester};
use crate::base::error::{Error, Result};
use crate::base::lock;
use crate::judge::Verdict;
use crate::process::{Pool, PoolEvent, Runner, WorkItem};
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Instant;

/// A reference that answers none of the first so many inputs will hardly answer the next.
const HOPELESS_CASES: usize = 12;

/// A failure, and the case that led to it, counted from 1.
#[derive(Clone)]
pub struct Lead {
    pub failure: Failure,
    pub case: usize,
}

pub struct Search<'a> {
    tester: &'a Tester<'a>,
    stopping: Stopping,
    started: Instant,
    pub tally: Tally,
    pub leads: BTreeMap<FailureKind, Lead>,
    /// A helper's failure that ended the search after it had found something.
    pub late_fault: Option<Error>,
}

impl<'a> Search<'a> {
    pub fn new(tester: &'a Tester<'a>, stopping: Stopping) -> Search<'a> {
        Search {
            tester,
            stopping,
            started: Instant::now(),
            tally: Tally::default(),
            leads: BTreeMap::new(),
            late_fault: None,
        }
    }

    pub fn follow(
        &mut self,
        plan: Box<dyn Plan>,
        budget: &Budget,
        pool: &mut Pool,
        progress: Progress,
    ) -> Result<()> {
        let queue = Mutex::new(Queue::new(plan, budget.deadline));
        let largest = Mutex::new(None);
        // A step that makes no new input is no case, so another round may have to make up for it.
        while self.wants_more() {
            match self.round(&queue, &largest, pool, progress) {
                Ok(0) => break,
                Ok(_) => {}
                Err(fault @ Error::Fault(_)) if !self.leads.is_empty() => {
                    self.late_fault = Some(fault)
                }
                Err(error) => return Err(error),
            }
        }
        self.tally.is_past_opening = lock(&queue).is_past_opening;
        if let Some(input) = lock(&largest).take().filter(|_| self.leads.is_empty()) {
            self.measure(&input, pool.runner()?)?;
        }
        self.tally.time = self.started.elapsed();
        Ok(())
    }

    /// Judges one step as it is, in place of a search.
    pub fn judge_only(&mut self, step: &InputRequest, runner: &Runner) -> Result<()> {
        let input = step.recipe.clone().make(runner)?;
        let judge = |input: Input| self.tester.judge_step(&input, step.stage, runner);
        self.record(input.map(judge).transpose()?);
        self.tally.time = self.started.elapsed();
        Ok(())
    }

    pub fn has_run_dry(&self) -> bool {
        self.stopping.is_stale()
    }

    fn wants_more(&self) -> bool {
        let is_hopeless = self.tester.reference.is_some()
            && !self.tally.has_compared()
            && self.tally.all_passed() >= HOPELESS_CASES;
        self.stopping.cases_left(self.started.elapsed()) > 0
            && self.late_fault.is_none()
            && !is_hopeless
    }

    /// Starts no more steps than cases are wanted, and says how many it took the results of.
    fn round(
        &mut self,
        queue: &Mutex<Queue>,
        largest: &Mutex<Option<Input>>,
        pool: &mut Pool,
        progress: Progress,
    ) -> Result<usize> {
        let (tester, started) = (self.tester, self.started);
        let mut turns = 0..self.stopping.cases_left(started.elapsed());
        let next = |runner: &Runner| {
            turns.next()?;
            let mut queue = lock(queue);
            let step = queue.start_next(started.elapsed(), runner).transpose()?;
            Some(WorkItem::Ordered(step))
        };
        let work = |runner: &Runner, step: Result<InputRequest>| {
            let InputRequest { recipe, stage, .. } = step?;
            judge_made(tester, recipe.make(runner), stage, largest, runner)
        };
        let mut taken = 0;
        pool.in_order(next, work, |event| {
            if let PoolEvent::Done(judged) = event {
                self.record(judged);
                taken += 1;
            }
            let (passed, failed) = (self.tally.all_passed(), self.tally.failed());
            progress(format!(
                "{passed} passed, {failed} failed, {} s",
                started.elapsed().as_secs()
            ));
            Ok(self.wants_more())
        })?;
        Ok(taken)
    }

    /// A pass tells the time and the memory of the largest input, and only a fresh process shows those.
    fn measure(&mut self, largest: &Input, runner: &Runner) -> Result<()> {
        if self.tally.measured.is_some_and(|measured| measured.bytes >= largest.text.len()) {
            return Ok(());
        }
        match self.tester.judge_fresh(largest, runner)? {
            TestResult::Passed(success) => _ = self.tally.add_success(&success),
            TestResult::Failed(failure) => _ = self.keep(*failure, self.stopping.cases),
        }
        Ok(())
    }

    /// `None` if the step made no input.
    fn record(&mut self, judged: Option<TestResult>) {
        let result = match judged {
            None => {
                self.tally.declined += 1;
                return self.stopping.record(StepResult::NothingNew, self.started.elapsed());
            }
            Some(TestResult::Passed(success)) if self.tally.add_success(&success) => {
                StepResult::Passed
            }
            Some(TestResult::Passed(_)) => StepResult::NothingNew,
            Some(TestResult::Failed(failure)) => self.keep(*failure, self.stopping.cases + 1),
        };
        self.tally.repeats += usize::from(result == StepResult::NothingNew);
        self.stopping.record(result, self.started.elapsed());
    }

    fn keep(&mut self, failure: Failure, case: usize) -> StepResult {
        if !self.tally.add_failure(&failure) {
            return StepResult::NothingNew;
        }
        let symptom = failure.kind();
        // A built-in problem keeps its first failure, since the same search is to reproduce it.
        let is_better = |kept: &Lead| {
            failure.input.seed.is_some() && failure.input.text.len() < kept.failure.input.text.len()
        };
        if self.leads.get(&symptom).is_none_or(is_better) {
            self.leads.insert(symptom, Lead { failure, case });
        }
        match symptom {
            // A failure that a judge would meet is still worth the whole search.
            FailureKind { caveat: Some(_), .. } => StepResult::Passed,
            FailureKind { verdict: Verdict::TimeLimit, .. } => StepResult::TimedOut,
            _ => StepResult::Failed,
        }
    }
}

/// Judges what a recipe has made, and keeps it in `largest` if no input was larger.
fn judge_made(
    tester: &Tester,
    made: Result<Option<Input>>,
    stage: Stage,
    largest: &Mutex<Option<Input>>,
    runner: &Runner,
) -> Result<Option<TestResult>> {
    let Some(input) = made? else { return Ok(None) };
    let judged = tester.judge_step(&input, stage, runner)?;
    let size = |input: &Input| (input.class.rank, input.text.len());
    let mut largest = lock(largest);
    if largest.as_ref().is_none_or(|largest| size(largest) < size(&input)) {
        *largest = Some(input);
    }
    Ok(Some(judged))
}
