//! Stress testing: one search for failures and one shrinker, over any source of inputs.

mod patience;
mod search;
mod shrink;
mod stopping;
mod tester;

pub use search::Tally;
pub use shrink::Ending;
pub use tester::{Subject, Trial};

use crate::base::error::{Error, Result, fault};
use crate::judge::{Judge, Verdict};
use crate::process::Pool;
use crate::sources::{Recipe, Replay, Source};
use search::Findings;
use shrink::Shrinker;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};
use tester::{Kind, Tester};

const SHRINKING_TIME: Duration = Duration::from_secs(10);
/// One and the same input so often is a generator that ignores its seed.
const TOO_MANY_ALIKE: usize = 10;
/// Inputs that a reference gets to show that it can print.
const CHANCES_TO_PRINT: usize = 48;

/// Which cases to try, and for how long.
#[derive(Clone)]
pub struct Budget {
    pub seed: u64,
    pub cases: Option<usize>,
    pub time: Option<Duration>,
    /// For each failure; `None` for the default.
    pub shrinking: Option<Duration>,
    /// One input to judge as it is, in place of a search.
    pub only: Option<Arc<dyn Recipe>>,
}

/// Takes a line that says how far the work has come.
pub type Progress<'a> = &'a mut dyn FnMut(&dyn Fn() -> String);

pub struct Hunt {
    pub tally: Tally,
    pub failures: Vec<Failure>,
    /// A helper's failure that ended the search after it had found something.
    pub fault: Option<Error>,
}

/// A failing input, as small as it could be made.
pub struct Failure {
    pub trial: Trial,
    /// The case that led to it, counted from 1.
    pub case: usize,
    pub was_shrunk: bool,
    pub ending: Ending,
    pub again: Again,
}

/// How to meet a failure again.
pub enum Again {
    /// By the same search, up to its case.
    Search,
    Replay(Replay),
    /// The generator does not repeat itself.
    Never,
}

pub fn stress(
    subject: Subject,
    source: &dyn Source,
    budget: &Budget,
    pool: &mut Pool,
    progress: Progress,
) -> Result<Hunt> {
    let mut warm = subject.can_be_warm();
    loop {
        let tester = Tester::new(subject, warm, budget.cases.is_some());
        let Findings { tally, found, fault } =
            search::search(&tester, source, budget, pool, progress)?;
        refuse_empty_results(&tester, source, budget, &tally, pool)?;
        match settle(&tester, found, budget, pool, progress)? {
            Some(failures) => return Ok(Hunt { tally, failures, fault }),
            None => warm = false,
        }
    }
}

/// A search that compared nothing must not look like a verdict.
fn refuse_empty_results(
    tester: &Tester,
    source: &dyn Source,
    budget: &Budget,
    tally: &Tally,
    pool: &mut Pool,
) -> Result<()> {
    let Subject { generator, reference, judge, .. } = tester.subject;
    if let Some(reference) = reference {
        if tally.judged() == 0 && tally.skipped > 0 {
            let (title, count) = (reference.title(), tally.skipped);
            return fault(format!(
                "{title} was over its limits on every input, {count} in all; make them smaller"
            ));
        }
        // A checker can do without answers.
        let needs_answers = tally.failed > 0 || matches!(judge, Judge::Compare(_));
        let others = source.recipes(budget.seed).take(CHANCES_TO_PRINT);
        if needs_answers && !tester.reference_ever_answers(others, pool.runner()?)? {
            return fault(format!(
                "{} never gave an answer: it prints or returns nothing",
                reference.title()
            ));
        }
    }
    match generator {
        Some(generator) if tally.judged() == 0 => {
            fault(format!("{} gave no input", generator.title()))
        }
        Some(generator)
            if tally.failed == 0 && tally.distinct == 1 && tally.judged() >= TOO_MANY_ALIKE =>
        {
            let (title, count) = (generator.title(), tally.judged());
            fault(format!(
                "{title} gave one and the same input {count} times; seed it with its first argument"
            ))
        }
        _ => Ok(()),
    }
}

/// Shrinks and confirms each failure. `None` if one only fails when it is forked warm.
fn settle(
    tester: &Tester,
    found: search::Found,
    budget: &Budget,
    pool: &mut Pool,
    progress: Progress,
) -> Result<Option<Vec<Failure>>> {
    let solution = tester.subject.solution;
    let mut failures = BTreeMap::<Kind, Failure>::new();
    let mut pending: Vec<(usize, bool, Trial)> =
        found.into_values().map(|(case, trial)| (case, false, trial)).collect();
    while let Some((case, is_derived, first)) = pending.pop() {
        let kind = first.kind();
        // Each step towards a smaller TLE costs a whole time limit.
        let steps = if kind.1 == Verdict::TimeLimit { 3 } else { 0 };
        let bound = budget.shrinking.unwrap_or(SHRINKING_TIME.max(steps * solution.limits.time));
        let mut shrinker = Shrinker::new(tester, pool, bound, progress);
        let smallest = match budget.only {
            Some(_) => first.clone(),
            None => shrink::shrink(&mut shrinker, first.clone())?,
        };
        let ending = shrinker.ending;
        for (other_kind, other) in shrinker.others {
            if !failures.contains_key(&other_kind)
                && pending.iter().all(|(.., own)| own.kind() != other_kind)
            {
                pending.push((case, true, other));
            }
        }
        let runner = pool.runner()?;
        let was_shrunk = smallest.input.text != first.input.text;
        let (trial, was_shrunk) = match tester.confirm(smallest, runner)? {
            Some(trial) => (trial, was_shrunk || is_derived),
            None => match tester.confirm(first, runner)? {
                Some(trial) => (trial, is_derived),
                None if is_derived => continue,
                None => return Ok(None),
            },
        };
        let again = again(&trial, pool)?;
        failures.insert(kind, Failure { trial, case, was_shrunk, ending, again });
    }
    Ok(Some(failures.into_values().collect()))
}

fn again(trial: &Trial, pool: &mut Pool) -> Result<Again> {
    let Some(replay) = trial.input.recipe.replay() else { return Ok(Again::Search) };
    if replay.draws.is_none() {
        // A generator that is seeded by the clock repeats itself within a second.
        let into_second = UNIX_EPOCH.elapsed().unwrap_or_default().subsec_millis();
        std::thread::sleep(Duration::from_millis((1020 - into_second).into()));
    }
    match trial.input.recipe.clone().make(pool.runner()?, false) {
        Ok(Some(input)) if input.text == trial.input.text => Ok(Again::Replay(replay)),
        Err(interrupted @ Error::Interrupted(_)) => Err(interrupted),
        _ => Ok(Again::Never),
    }
}
