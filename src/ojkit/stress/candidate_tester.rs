//! Tests the shrinker's candidates in parallel, within a bound on time.

use super::failure::{Failure, ShrinkEnd};
use super::input::{Recipe, ShrinkPass};
use super::shrink::TestCandidates;
use super::tester::{TestResult, Tester};
use super::viewer::Viewer;
use crate::base::error::{Error, Result, unless_cancelled};
use crate::judge::Verdict;
use crate::process::{Pool, PoolEvent, Runner, interrupt};
use std::time::{Duration, Instant};

pub struct CandidateTester<'a, 'v> {
    tester: &'a Tester<'a>,
    pool: &'a mut Pool,
    viewer: &'a mut Viewer<'v>,
    bound: Duration,
    started: Instant,
    pub end: ShrinkEnd,
    /// The first failure of each other kind that turned up on the way.
    pub other_failures: Vec<Failure>,
}

impl<'a, 'v> CandidateTester<'a, 'v> {
    pub fn new(
        tester: &'a Tester<'a>,
        pool: &'a mut Pool,
        bound: Duration,
        viewer: &'a mut Viewer<'v>,
    ) -> Self {
        let (started, end) = (Instant::now(), ShrinkEnd::Done);
        CandidateTester { tester, pool, viewer, bound, started, end, other_failures: Vec::new() }
    }
}

impl TestCandidates for CandidateTester<'_, '_> {
    fn first_simpler(
        &mut self,
        pass: ShrinkPass,
        from: usize,
        best: &Failure,
    ) -> Result<Option<(usize, Failure)>> {
        if self.end != ShrinkEnd::Done {
            return Ok(None);
        }
        let tester = self.tester;
        let line = format!("shrinking {}: {}", best.outcome.verdict.code(), best.input.description);
        let mut candidates =
            pass.enumerate().skip(from).filter_map(|(step, recipe)| Some((step, recipe?)));
        let work = |runner: &Runner, (step, recipe)| {
            let failure =
                unless_cancelled(simpler_failure(tester, recipe, best, runner))?.flatten();
            Ok(failure.map(|failure| (step, failure)))
        };
        let mut simpler = None;
        self.pool.in_order(
            |_| candidates.next(),
            work,
            |event| {
                self.viewer.show_stoppable(&line);
                if let PoolEvent::Done(Some((step, failure))) = event {
                    if failure.kind() == best.kind() {
                        simpler = Some((step, failure));
                        return Ok(false);
                    }
                    add_if_new_kind(&mut self.other_failures, failure);
                }

                if self.started.elapsed() > self.bound {
                    self.end = ShrinkEnd::OutOfTime(self.bound);
                }
                Ok(self.end == ShrinkEnd::Done)
            },
        )?;
        if interrupt::was_caught() {
            self.end = ShrinkEnd::Interrupted;
        }
        Ok(simpler)
    }
}

pub fn add_if_new_kind(failures: &mut Vec<Failure>, failure: Failure) {
    if failures.iter().all(|known| known.kind() != failure.kind()) {
        failures.push(failure);
    }
}

/// The candidate's failure, if the candidate is simpler than `best` and has one.
fn simpler_failure(
    tester: &Tester,
    recipe: Recipe,
    best: &Failure,
    runner: &Runner,
) -> Result<Option<Failure>> {
    let Some(input) = recipe(runner)?.filter(|input| input.complexity < best.input.complexity)
    else {
        return Ok(None);
    };
    match tester.test_candidate(&input, best, runner) {
        // A candidate gets less time than the limit, so running out of it is no TLE.
        Ok(TestResult::Failed(failure)) if failure.outcome.verdict != Verdict::TimeLimit => {
            let was_shrunk = best.was_shrunk || input.text != best.input.text;
            Ok(Some(Failure { case_number: best.case_number, was_shrunk, ..*failure }))
        }
        // A helper that fails on a candidate must not cost the failure in hand.
        Ok(_) | Err(Error::Fault(_)) => Ok(None),
        Err(interrupted) => Err(interrupted),
    }
}
