//! Tries case after case, and keeps one failure of each kind.

use super::Budget;
use crate::base::error::Result;
use crate::cli::terminal::Progress;
use crate::judge::cases::Test;
use crate::judge::{Outcome, Verdict};
use crate::problems::Size;
use crate::process::{Pool, Runner};
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

// After the first failure, the search goes on for another kind or a shorter input, until it has
// spent one of these.
const FURTHER_CASES: usize = 500;
const FURTHER_RUN_TIME: Duration = Duration::from_secs(4);
const FURTHER_WALL_TIME: Duration = Duration::from_secs(20);

/// One case, judged. `T` is what it was made from.
pub struct Trial<T> {
    pub origin: T,
    pub size: Size,
    pub test: Test,
    pub outcome: Outcome,
    pub caveat: Option<&'static str>,
    /// The time that the solution and any helpers ran.
    pub cost: Duration,
}

/// Failures of one kind count as the same fault. Those with a caveat sort last.
pub type Kind = (Option<&'static str>, Verdict);

impl<T> Trial<T> {
    pub fn kind(&self) -> Kind {
        (self.caveat, self.outcome.verdict)
    }
}

#[derive(Default)]
pub struct Tally {
    pub passed: BTreeMap<Size, usize>,
    pub failed: usize,
    pub time: Duration,
}

impl Tally {
    pub fn all_passed(&self) -> usize {
        self.passed.values().sum()
    }
}

/// For each kind, a failure and its place among the cases, counted from 1.
pub type Found<T> = BTreeMap<Kind, (usize, Trial<T>)>;

/// Of two failures of one kind the earlier stays, unless `is_better` prefers the later.
pub fn search<T: Send>(
    pool: &mut Pool,
    budget: Budget,
    origins: impl Iterator<Item = T> + Send,
    attempt: impl Fn(&Runner, T) -> Result<Trial<T>> + Sync,
    is_better: fn(&Trial<T>, &Trial<T>) -> bool,
) -> Result<(Tally, Found<T>)> {
    let started = Instant::now();
    let in_time =
        |index: usize| index == 0 || budget.time.is_none_or(|time| started.elapsed() < time);
    let origins = origins.take(budget.cases.unwrap_or(usize::MAX)).enumerate();
    let origins = origins.take_while(|(index, _)| in_time(*index));
    let work = |runner: &Runner, (index, origin): (usize, T)| {
        let mut trial = attempt(runner, origin)?;
        if trial.outcome.verdict == Verdict::Accepted {
            trial.test = Test::default(); // many may have to wait behind one slow case
        }
        Ok((index + 1, trial))
    };

    let (mut tally, mut found, mut progress) =
        (Tally::default(), Found::new(), Progress::default());
    let (mut first_failure, mut run_time) = (None, Duration::ZERO);
    pool.in_order(origins, work, |(number, trial)| {
        let (caveat, verdict) = trial.kind();
        // With --cases, how far the search gets must not depend on the machine's speed.
        if first_failure.is_some() && verdict != Verdict::TimeLimit && budget.cases.is_none() {
            run_time += trial.cost;
        }
        if verdict == Verdict::Accepted {
            *tally.passed.entry(trial.size).or_default() += 1;
        } else {
            tally.failed += 1;
            if caveat.is_none() {
                first_failure.get_or_insert((number, Instant::now()));
            }
            if found.get(&trial.kind()).is_none_or(|(_, kept)| is_better(&trial, kept)) {
                found.insert(trial.kind(), (number, trial));
            }
        }
        let seconds = started.elapsed().as_secs();
        progress.show(|| {
            format!("{} passed, {} failed, {seconds} s", tally.all_passed(), tally.failed)
        });
        let enough = first_failure.is_some_and(|(first, at)| {
            number - first >= FURTHER_CASES
                || run_time >= FURTHER_RUN_TIME
                || at.elapsed() >= FURTHER_WALL_TIME
        });
        Ok(if enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    tally.time = started.elapsed();
    Ok((tally, found))
}
