//! Runs the shrinker's candidates in parallel, within a bound on time.

use super::input::{Pass, Recipe};
use super::shrink::{Better, Effort, Lab};
use super::subject::Progress;
use super::tester::{Failure, FailureKind, TestResult, Tester};
use crate::base::error::{Error, Result};
use crate::judge::Verdict;
use crate::process::{Pool, PoolEvent, Runner, WorkItem};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A sample of unrelated inputs may take one part in so many of the bound.
const PARTS_PER_SAMPLE: u32 = 4;

/// How far shrinking came.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Done,
    /// Done, but the unrelated smaller inputs were only sampled.
    Sampled,
    /// With the bound that ended it.
    OutOfTime(Duration),
}

pub struct CandidateTester<'a> {
    tester: &'a Tester<'a>,
    pool: &'a mut Pool,
    progress: Progress<'a>,
    bound: Duration,
    end: Instant,
    pub ending: Ending,
    /// Failures with other symptoms that turned up on the way.
    pub others: BTreeMap<FailureKind, Failure>,
}

impl<'a> CandidateTester<'a> {
    pub fn new(
        tester: &'a Tester<'a>,
        pool: &'a mut Pool,
        bound: Duration,
        progress: Progress<'a>,
    ) -> Self {
        let end = Instant::now() + bound;
        CandidateTester {
            tester,
            pool,
            progress,
            bound,
            end,
            ending: Ending::Done,
            others: BTreeMap::new(),
        }
    }
}

impl Lab for CandidateTester<'_> {
    fn first_better(
        &mut self,
        pass: Pass,
        from: usize,
        best: &Failure,
        effort: Effort,
    ) -> Result<Option<Better>> {
        if let Ending::OutOfTime(_) = self.ending {
            return Ok(None);
        }
        let tester = self.tester;
        let end_of_sample = Instant::now() + self.bound / PARTS_PER_SAMPLE;
        let mut steps =
            pass.enumerate().skip(from).filter_map(|(step, recipe)| Some((step, recipe?)));
        let work = |runner: &Runner, (step, recipe)| {
            Ok(try_candidate(tester, recipe, best, runner)?.map(|failure| Better { step, failure }))
        };
        let mut better = None;
        self.ending = Ending::Done;
        self.pool.in_order(
            |_| steps.next().map(WorkItem::Ordered),
            work,
            |event| {
                (self.progress)(format!(
                    "shrinking {}: {}",
                    best.outcome.verdict.code(),
                    best.input.description
                ));
                if let PoolEvent::Done(Some(found)) = event {
                    let symptom = found.failure.kind();
                    if symptom == best.kind() {
                        better = Some(found);
                        return Ok(false);
                    }
                    self.others.entry(symptom).or_insert(found.failure);
                }
                if Instant::now() > self.end {
                    self.ending = Ending::OutOfTime(self.bound);
                } else if effort == Effort::Sample && Instant::now() > end_of_sample {
                    self.ending = Ending::Sampled;
                }
                Ok(self.ending == Ending::Done)
            },
        )?;
        Ok(better)
    }
}

/// The candidate's failure, if it is simpler than `best` and has one.
fn try_candidate(
    tester: &Tester,
    recipe: Arc<dyn Recipe>,
    best: &Failure,
    runner: &Runner,
) -> Result<Option<Failure>> {
    let made = recipe.make(runner)?;
    let Some(input) = made.filter(|input| input.complexity < best.input.complexity) else {
        return Ok(None);
    };
    match tester.judge_in_place_of(best, &input, runner) {
        // A candidate gets less time than the limit, so running out of it is no TLE.
        Ok(TestResult::Failed(failure)) if failure.outcome.verdict != Verdict::TimeLimit => {
            Ok(Some(*failure))
        }
        // A helper that fails on a candidate must not cost the failure in hand.
        Ok(_) | Err(Error::Fault(_)) => Ok(None),
        Err(interrupted) => Err(interrupted),
    }
}
