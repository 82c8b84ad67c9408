//! The search: tests the inputs of a schedule in parallel, and keeps one failure of each kind.

use super::failure::{Failure, FailureKind};
use super::generator::Generator;
use super::input::InputRequest;
use super::settings::StressSettings;
use super::stopping::{RequestEnd, Stopping};
use super::tally::Tally;
use super::tester::{TestResult, Tester};
use super::timed_schedule::TimedSchedule;
use super::viewer::Viewer;
use crate::base::error::{Error, Result, unless_cancelled};
use crate::judge::Verdict;
use crate::process::{Pool, PoolEvent, Runner, interrupt};
use std::collections::BTreeMap;
use std::time::Instant;

/// The number of inputs after which a reference that has answered none is given up.
const CASES_WITHOUT_ANSWER: usize = 12;
/// The cases that follow a failure, in search of another kind or a shorter input.
const FURTHER_CASES: usize = 500;
/// The same if every generator is steered, where shrinking meets other kinds sooner than searching.
const FURTHER_STEERED_CASES: usize = 10;

pub struct Search<'a> {
    tester: &'a Tester<'a>,
    stopping: Stopping,
    started: Instant,
    pub tally: Tally,
    /// The shortest failure of each kind.
    pub failures: BTreeMap<FailureKind, Failure>,
    /// A helper's fault that ended the search after it had found a failure.
    pub late_fault: Option<Error>,
}

impl<'a> Search<'a> {
    pub fn new(tester: &'a Tester<'a>, settings: &StressSettings) -> Search<'a> {
        let generators = &tester.programs.generators;
        let is_steered = !generators.is_empty() && generators.iter().all(Generator::is_steered);
        let further_cases = if is_steered { FURTHER_STEERED_CASES } else { FURTHER_CASES };
        Search {
            tester,
            stopping: Stopping::new(settings.cases, further_cases),
            started: Instant::now() - tester.programs.profiling_time(),
            tally: Tally::default(),
            failures: BTreeMap::new(),
            late_fault: None,
        }
    }

    /// Searches until the schedule is over. At the `cutoff`, an input that still waits for a helper is
    /// given up.
    pub fn follow(
        &mut self,
        mut schedule: TimedSchedule,
        cutoff: Option<Instant>,
        pool: &mut Pool,
        viewer: &mut Viewer,
    ) -> Result<()> {
        interrupt::catch_first();
        let _cutoff = pool.runner()?.set_cutoff(cutoff);
        // A request that gives no new input is no case, so another batch may have to make up for it.
        while self.wants_more() && !schedule.is_over() && !interrupt::was_caught() {
            match self.test_batch(&mut schedule, pool, viewer) {
                Err(fault @ Error::Fault(_)) if !self.failures.is_empty() => {
                    self.late_fault = Some(fault)
                }
                other => other?,
            }
        }
        if self.failures.is_empty() && !interrupt::was_caught() {
            unless_cancelled(self.measure_largest_input(pool.runner()?))?;
        }
        self.tally.time = self.started.elapsed();
        Ok(())
    }

    /// Tests one input as it is, in place of a search.
    pub fn test_only(&mut self, request: InputRequest, pool: &mut Pool) -> Result<()> {
        self.record(make_and_test(self.tester, request, pool.runner()?)?);
        self.tally.time = self.started.elapsed();
        Ok(())
    }

    pub fn ran_out_of_inputs(&self) -> bool {
        self.stopping.ran_out_of_inputs()
    }

    fn wants_more(&self) -> bool {
        let reference_never_answers = !self.tester.answers.is_empty()
            && !self.tally.has_compared
            && self.tally.passed() >= CASES_WITHOUT_ANSWER;
        self.stopping.cases_left(self.started.elapsed()) > 0
            && self.late_fault.is_none()
            && !reference_never_answers
    }

    /// Starts no more requests than cases are still wanted, and records their results in order.
    fn test_batch(
        &mut self,
        schedule: &mut TimedSchedule,
        pool: &mut Pool,
        viewer: &mut Viewer,
    ) -> Result<()> {
        let tester = self.tester;
        let mut wanted = 0..self.stopping.cases_left(self.started.elapsed());
        let next = |runner: &Runner| {
            wanted.next()?;
            schedule.next(runner).transpose()
        };
        let test = |runner: &Runner, request: Result<InputRequest>| {
            let request = request?;
            Ok((request.is_in_opening, make_and_test(tester, request, runner)?))
        };
        let work = |runner: &Runner, request| unless_cancelled(test(runner, request));
        pool.in_order(next, work, |event| {
            match event {
                PoolEvent::Done(Some((is_in_opening, mut tested))) => {
                    if let Some(TestResult::Failed(failure)) = &mut tested {
                        failure.case_number = self.stopping.cases + 1;
                        viewer.show_failure(tester, failure, None)?;
                    }
                    self.tally.is_past_opening |= !is_in_opening && self.tally.cut_off == 0;
                    self.record(tested);
                }
                PoolEvent::Done(None) => self.tally.cut_off += 1,
                PoolEvent::Waiting => {}
            }
            let (passed, failed) = (self.tally.passed(), self.tally.failed());
            let seconds = self.started.elapsed().as_secs();
            viewer.show_stoppable(&format!("{passed} passed, {failed} failed, {seconds} s"));
            Ok(self.wants_more())
        })
    }

    /// Records what came of one request, which is `None` if it made no input.
    fn record(&mut self, tested: Option<TestResult>) {
        let Some(result) = tested else {
            self.tally.declined += 1;
            return self.stopping.record(RequestEnd::NothingNew, self.started.elapsed());
        };
        let end = self.record_result(result, self.stopping.cases + 1);
        self.tally.repeats += usize::from(end == RequestEnd::NothingNew);
        self.stopping.record(end, self.started.elapsed());
    }

    fn record_result(&mut self, result: TestResult, number: usize) -> RequestEnd {
        let failure = match result {
            TestResult::Passed(success) => {
                let is_new = self.tally.add_success(&success);
                return if is_new { RequestEnd::GoOn } else { RequestEnd::NothingNew };
            }
            TestResult::Skipped { fingerprint, size_class, generator, skip } => {
                let is_new = self.tally.add_skip(fingerprint, size_class, generator, skip);
                return if is_new { RequestEnd::GoOn } else { RequestEnd::NothingNew };
            }
            TestResult::Failed(failure) => Failure { case_number: number, ..*failure },
        };
        if !self.tally.add_failure(&failure.input) {
            return RequestEnd::NothingNew;
        }
        let kind = failure.kind();
        let bytes = failure.input.text.len();
        if self.failures.get(&kind).is_none_or(|kept| bytes < kept.input.text.len()) {
            self.failures.insert(kind, failure);
        }
        match kind {
            // A failure that a judge would meet is still worth the whole search.
            FailureKind { caveat: Some(_), .. } => RequestEnd::GoOn,
            FailureKind { verdict: Verdict::TimeLimit, .. } => RequestEnd::TimedOut,
            _ => RequestEnd::Failed,
        }
    }

    /// Runs the largest input in a fresh process, unless it has run in one. A pass reports its time
    /// and memory.
    fn measure_largest_input(&mut self, runner: &Runner) -> Result<()> {
        let measured_bytes = self.tally.measured.unwrap_or_default().bytes;
        if let Some(result) = self.tester.measure_above(measured_bytes, runner)? {
            self.record_result(result, self.stopping.cases);
        }
        Ok(())
    }
}

fn make_and_test(
    tester: &Tester,
    request: InputRequest,
    runner: &Runner,
) -> Result<Option<TestResult>> {
    let Some(input) = (request.recipe)(runner)? else { return Ok(None) };
    tester.test(&input, request.kind, runner).map(Some)
}
