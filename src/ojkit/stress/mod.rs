//! Stress testing: one search for failures and one shrinker, over any source of inputs.
//!
//! `search` follows a schedule of inputs, and `tester` judges each one. `confirm` then has each
//! failure shrunk, and repeats it in fresh processes. `known_inputs` does the same for the inputs
//! that a user has already. docs/source.md explains the words.

mod answers;
mod candidate_tester;
mod confirm;
mod empty_pass;
mod failure;
pub mod generator;

pub mod input;
mod known_inputs;
mod programs;
mod reference_limit;
mod search;
mod series_times;
mod settings;
mod shrink;
mod skip;
mod stopping;
mod tally;
mod tester;
mod timed_schedule;
mod viewer;

pub use answers::SMALL_INPUT;
pub use failure::{Counterexample, FRESH_RUNS, Failure, ShrinkEnd, Source};
pub use known_inputs::{KnownInputs, OwnCases, ReadInput};
pub use programs::{Inputs, Programs};
pub use settings::{Deadline, StressSettings};
pub use skip::SkipReason;
pub use viewer::{Screen, Viewer};

use crate::base::error::{Error, Result};
use crate::process::{Pool, interrupt};
use answers::{Answers, ReferenceFailure};
use confirm::shrink_and_confirm;
use input::Schedule;
use search::Search;
use std::time::Instant;
use tally::Tally;
use tester::Tester;
use timed_schedule::TimedSchedule;

/// All that came of one run of `stress`.
pub struct StressResult {
    pub tally: Tally,
    pub counterexamples: Vec<Counterexample>,
    /// Whether the search ended because no new input came any more.
    pub ran_out_of_inputs: bool,
    /// How the reference failed on an input that was too large for it, if it did.
    pub reference_failure: Option<ReferenceFailure>,
    /// A helper's fault that ended the search after it had found a failure.
    pub late_fault: Option<Error>,
}

impl StressResult {
    fn new(tally: Tally, counterexamples: Vec<Counterexample>) -> StressResult {
        StressResult {
            tally,
            counterexamples,
            ran_out_of_inputs: false,
            reference_failure: None,
            late_fault: None,
        }
    }

    /// Whether there are failures, and no fresh process has had any of them.
    fn has_only_warm_failures(&self) -> bool {
        !self.counterexamples.is_empty()
            && self.counterexamples.iter().all(|found| found.failure.is_unconfirmed())
    }

    /// The result of a fresh search, with each verdict added that only the warm one has met.
    fn with_unconfirmed_of(mut self, warm: StressResult) -> StressResult {
        self.late_fault = self.late_fault.or(warm.late_fault);
        for unconfirmed in warm.counterexamples {
            let Failure { input, outcome, is_caused_by_worker, .. } = &unconfirmed.failure;
            let is_alike =
                |found: &Counterexample| found.failure.outcome.verdict == outcome.verdict;
            if !is_caused_by_worker && !self.counterexamples.iter().any(is_alike) {
                self.tally.add_failure(input);
                self.counterexamples.push(unconfirmed);
            }
        }
        self
    }

    /// The result of a search, with these failures in front. A fault of the search does not cost them.
    pub fn followed_by(self, search: Result<StressResult>) -> Result<StressResult> {
        let mut search = match search {
            Err(fault @ Error::Fault(_)) => {
                return Ok(StressResult { late_fault: Some(fault), ..self });
            }
            other => other?,
        };
        self.counterexamples
            .iter()
            .for_each(|found| _ = search.tally.add_failure(&found.failure.input));
        search.counterexamples.splice(0..0, self.counterexamples);
        Ok(search)
    }
}

/// Searches the inputs that `schedule` gives for a seed, and shrinks what fails. If only warm
/// processes have failed, it searches again without those.
pub fn run(
    programs: &Programs,
    schedule: &dyn Fn(u64) -> Schedule,
    settings: &StressSettings,
    pool: &mut Pool,
    viewer: &mut Viewer,
) -> Result<StressResult> {
    let started = Instant::now() - programs.profiling_time();
    let mut search = |tester: &Tester| search(tester, schedule, settings, started, pool, viewer);
    let warm_tester = Tester::new(programs, settings.replay.is_none());
    let fresh_tester = Tester::new(programs, false);
    let warm = match search(&warm_tester) {
        Err(Error::Fault(_)) if warm_tester.answers.iter().any(Answers::differs_in_a_worker) => {
            return search(&fresh_tester);
        }
        other => other?,
    };
    if !warm.has_only_warm_failures() || interrupt::was_caught() {
        return Ok(warm);
    }
    match search(&fresh_tester) {
        Err(fault @ Error::Fault(_)) => Ok(StressResult { late_fault: Some(fault), ..warm }),
        fresh => Ok(fresh?.with_unconfirmed_of(warm)),
    }
}

/// One search, whose deadline counts from `started`.
fn search(
    tester: &Tester,
    schedule: &dyn Fn(u64) -> Schedule,
    settings: &StressSettings,
    started: Instant,
    pool: &mut Pool,
    viewer: &mut Viewer,
) -> Result<StressResult> {
    let mut search = Search::new(tester, settings);
    match &settings.replay {
        Some(replay) => search.test_only(tester.programs.replay(replay, settings.seed)?, pool)?,
        None => {
            let timed = TimedSchedule::new(schedule(settings.seed), settings.deadline, started);
            let cutoff = settings.deadline.cutoff(started, tester.programs.solution.limits.time);
            search.follow(timed, cutoff, pool, viewer)?
        }
    }
    // A search that Ctrl-C has ended claims no pass.
    if !(search.failures.is_empty() && interrupt::was_caught()) {
        empty_pass::refuse(tester, &search.tally, schedule(settings.seed), settings, pool)?;
    }

    let ran_out_of_inputs = search.ran_out_of_inputs();
    let Search { tally, failures, late_fault, .. } = search;
    let failures = failures.into_values().collect();
    let found = shrink_and_confirm(tester, failures, settings, pool, viewer)?;
    let counterexamples =
        found.into_iter().map(|found| tester.programs.with_doubt_about_input(found)).collect();
    let reference_failure = tester.answers.first().and_then(Answers::smallest_failure);
    Ok(StressResult { tally, counterexamples, ran_out_of_inputs, reference_failure, late_fault })
}
