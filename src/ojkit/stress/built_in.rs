//! Stress for a built-in problem: its model supplies the inputs, and simpler ones to shrink to.

use super::search::{Kind, Tally, Trial, search};
use super::{Budget, Failure, Insight, Replay, Subject};
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::cli::terminal::Progress;
use crate::judge::Verdict;
use crate::problems::{Input, Model};
use crate::process::{Pool, Runner};
use std::collections::{BTreeMap, HashSet};
use std::iter;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

const SHRINKING_TIME: Duration = Duration::from_secs(10);

pub fn stress(
    model: &'static dyn Model,
    subject: Subject,
    budget: Budget,
    pool: &mut Pool,
) -> Result<(Tally, Vec<Failure>)> {
    let tester = Tester { model, subject };
    let directed: Vec<Input> = model.named_cases().into_iter().map(|(_, input)| input).collect();
    let mut rng = Rng::new(budget.seed);
    let random = iter::repeat_with(|| model.random(&mut rng));
    let inputs = directed.iter().cloned().chain(model.sweep()).chain(random);
    let attempt = |runner: &Runner, input| tester.attempt(runner, input);
    // Always shrinking the first failure makes the report repeatable.
    let (tally, found) = search(pool, budget, inputs, attempt, |_, _| false)?;

    let mut failures = BTreeMap::new();
    let mut pending: Vec<_> = found
        .into_values()
        .map(|(number, first)| (number, Some(first.origin.clone()), first))
        .collect();
    while let Some((number, case, first)) = pending.pop() {
        let kind @ (caveat, verdict) = first.kind();
        // Each step towards a smaller TLE costs a whole time limit.
        let least = if verdict == Verdict::TimeLimit {
            3 * subject.solution.limits.time
        } else {
            Duration::ZERO
        };
        let bound = budget.shrinking.unwrap_or(SHRINKING_TIME.max(least));
        let Shrunk { smallest, in_time, others } = tester.shrink(first, &directed, bound, pool)?;
        for (kind, other) in others {
            if !failures.contains_key(&kind) && pending.iter().all(|(.., own)| own.kind() != kind) {
                pending.push((number, None, other));
            }
        }
        let Trial { origin: input, test, outcome, .. } = smallest;
        let source = if case.as_ref() == Some(&input) { "case" } else { "shrunk from case" };
        let title = format!("{} ({source} {number})", model.describe(&input));
        let insight =
            Some(Insight { model, input, caveat, stopped_at: (!in_time).then_some(bound) });
        let replay = Replay { seed: budget.seed, cases: number };
        failures.insert(kind, Failure { test, outcome, title, replay, insight });
    }
    Ok((tally, failures.into_values().collect()))
}

struct Shrunk {
    smallest: Trial<Input>,
    /// Whether it ran out of simpler inputs before it ran out of time.
    in_time: bool,
    /// Failures of other kinds that turned up on the way.
    others: BTreeMap<Kind, Trial<Input>>,
}

struct Tester<'a> {
    model: &'static dyn Model,
    subject: Subject<'a>,
}

impl Tester<'_> {
    /// Judges one input. If an unusual input fails, its usual form shows whether that is why.
    fn attempt(&self, runner: &Runner, input: Input) -> Result<Trial<Input>> {
        let (test, size) = (self.model.test(&input), self.model.size(&input));
        let outcome = self.subject.judge.judge(self.subject.solution, &test, runner)?;
        let mut caveat = None;
        if outcome.verdict != Verdict::Accepted
            && let Some((usual, difference)) = self.model.usual_form(&input)
        {
            let usual = self.attempt(runner, usual)?;
            if usual.outcome.verdict == outcome.verdict {
                return Ok(usual);
            }
            caveat = Some(difference);
        }
        Ok(Trial { origin: input, size, test, caveat, cost: outcome.run.wall, outcome })
    }

    /// Moves to a simpler input that fails the same way for as long as there is one.
    fn shrink(
        &self,
        mut smallest: Trial<Input>,
        directed: &[Input],
        bound: Duration,
        pool: &mut Pool,
    ) -> Result<Shrunk> {
        let (model, kind, started) = (self.model, smallest.kind(), Instant::now());
        let (mut tried, mut progress) = (HashSet::new(), Progress::default());
        let mut others = BTreeMap::new();
        loop {
            let current = smallest.origin.clone();
            let (complexity, mut seen) = (model.complexity(&current), tried.clone());
            let (mut in_time, mut moved) = (true, false);
            // Taking things away stalls, so unrelated inputs of smaller sizes follow.
            let candidates = model.simpler(&current).chain(directed.iter().cloned());
            let candidates = candidates
                .chain(iter::once(&current).flat_map(|current| model.smaller(current)))
                .filter(|input| model.is_official(input) && model.complexity(input) < complexity)
                .filter(|input| model.usual_form(input).is_some() == kind.0.is_some())
                .filter(|input| seen.insert(input.clone()))
                .take_while(|_| {
                    in_time = started.elapsed() < bound;
                    in_time
                });
            let attempt = |runner: &Runner, input| self.attempt(runner, input);
            pool.in_order(candidates, attempt, |trial| {
                tried.insert(trial.origin.clone());
                progress
                    .show(|| format!("shrinking {}: {}", kind.1.code(), model.describe(&current)));
                if trial.kind() == kind {
                    (smallest, moved) = (trial, true);
                    return Ok(ControlFlow::Break(()));
                } else if trial.outcome.verdict != Verdict::Accepted {
                    others.entry(trial.kind()).or_insert(trial);
                }
                Ok(ControlFlow::Continue(()))
            })?;
            if !moved {
                return Ok(Shrunk { smallest, in_time, others });
            }
        }
    }
}
