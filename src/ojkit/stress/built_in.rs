//! Stress for a built-in problem: its model supplies the inputs, and simpler ones to shrink to.

use super::search::{Tally, Trial, search};
use super::{Budget, Failure, Insight, Subject};
use crate::error::Result;
use crate::judge::Verdict;
use crate::problems::{Input, Model};
use crate::process::{Pool, Runner};
use crate::rng::Rng;
use crate::terminal::Progress;
use std::collections::HashSet;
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
    // Always shrinking the first failure makes the report repeatable.
    let attempt = |runner: &Runner, input| tester.attempt(runner, input);
    let (tally, found) = search(pool, budget, inputs, attempt, |_, _| false)?;

    let mut failures = Vec::new();
    for ((caveat, verdict), (number, first)) in found {
        // Each step towards a smaller TLE costs a whole time limit.
        let least =
            if verdict == Verdict::TimeLimit { 3 * subject.limits.time } else { Duration::ZERO };
        let bound = budget.shrinking.unwrap_or(SHRINKING_TIME.max(least));
        let original = first.origin.clone();
        let (smallest, finished) = tester.shrink(first, &directed, bound, pool)?;
        let Trial { origin: input, test, outcome, .. } = smallest;
        let source = if input == original { "case" } else { "shrunk from case" };
        let title = format!("{} ({source} {number})", model.describe(&input));
        let insight = Insight { model, input, caveat, stopped_at: (!finished).then_some(bound) };
        let replay = Budget { cases: Some(number), ..budget };
        failures.push(Failure { test, outcome, title, replay, insight: Some(insight) });
    }
    Ok((tally, failures))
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

    /// Moves to a simpler input that fails the same way for as long as there is one, and says
    /// whether it got to the end in time.
    fn shrink(
        &self,
        mut smallest: Trial<Input>,
        directed: &[Input],
        bound: Duration,
        pool: &mut Pool,
    ) -> Result<(Trial<Input>, bool)> {
        let (model, kind, started) = (self.model, smallest.kind(), Instant::now());
        let (mut tried, mut progress) = (HashSet::new(), Progress::default());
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
                if trial.kind() != kind {
                    return Ok(ControlFlow::Continue(()));
                }
                (smallest, moved) = (trial, true);
                Ok(ControlFlow::Break(()))
            })?;
            if !moved {
                return Ok((smallest, in_time));
            }
        }
    }
}
