//! Moves to a simpler input that fails the same way, for as long as there is one.

use super::Progress;
use super::tester::{Kind, Tester, Trial, Tried};
use crate::base::error::{Error, Result};
use crate::process::{Pool, Runner};
use crate::sources::{Pass, Recipe};
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Where runs are slow, only so many of the unrelated smaller inputs are tried, so far apart.
const SAMPLE: usize = 24;
const SAMPLE_STEP: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Done,
    /// Done, but the unrelated smaller inputs were only sampled.
    Sampled,
    /// With the bound that ended it.
    OutOfTime(Duration),
}

pub struct Shrunk {
    pub smallest: Trial,
    pub ending: Ending,
}

/// What shrinking needs of the world.
pub trait Lab {
    /// The first step from number `from` on that is simpler than `best` and fails as it does.
    /// Nothing, once time is up.
    fn first_better(
        &mut self,
        steps: Pass,
        from: usize,
        best: &Trial,
    ) -> Result<Option<(usize, Trial)>>;
    /// The bound, if it has cut a search short.
    fn stopped_at(&self) -> Option<Duration>;
}

pub fn shrink(lab: &mut impl Lab, mut smallest: Trial, runs_are_slow: bool) -> Result<Shrunk> {
    loop {
        take_things_away(lab, &mut smallest)?;
        let mut others = smallest.input.recipe.smaller();
        let mut ending = Ending::Done;
        if runs_are_slow {
            let sample: Vec<_> = others.step_by(SAMPLE_STEP).take(SAMPLE).collect();
            ending = if sample.is_empty() { Ending::Done } else { Ending::Sampled };
            others = Box::new(sample.into_iter());
        }
        match lab.first_better(Box::new(others.map(Some)), 0, &smallest)? {
            Some((_, better)) => smallest = better,
            None => {
                return Ok(Shrunk {
                    smallest,
                    ending: lab.stopped_at().map_or(ending, Ending::OutOfTime),
                });
            }
        }
    }
}

/// Goes round the passes until a whole round has not helped.
fn take_things_away(lab: &mut impl Lab, smallest: &mut Trial) -> Result<()> {
    let (mut pass, mut step, mut passes_in_vain) = (0, 0, 0);
    loop {
        let mut passes = smallest.input.recipe.simpler();
        if passes_in_vain >= passes.len() {
            return Ok(());
        }
        pass %= passes.len();
        match lab.first_better(passes.swap_remove(pass), step, smallest)? {
            Some((at, better)) => (*smallest, step, passes_in_vain) = (better, at, 0),
            // A pass only counts if it was tried from its start.
            None => {
                (pass, step, passes_in_vain) =
                    (pass + 1, 0, passes_in_vain + usize::from(step == 0))
            }
        }
    }
}

/// The lab that runs programs.
pub struct Shrinker<'a> {
    tester: &'a Tester<'a>,
    pool: &'a mut Pool,
    progress: Progress<'a>,
    started: Instant,
    bound: Duration,
    was_cut_short: bool,
    /// Failures of other kinds that turned up on the way.
    pub others: BTreeMap<Kind, Trial>,
}

impl<'a> Shrinker<'a> {
    pub fn new(
        tester: &'a Tester<'a>,
        pool: &'a mut Pool,
        bound: Duration,
        progress: Progress<'a>,
    ) -> Shrinker<'a> {
        Shrinker {
            tester,
            pool,
            progress,
            started: Instant::now(),
            bound,
            was_cut_short: false,
            others: BTreeMap::new(),
        }
    }
}

impl Lab for Shrinker<'_> {
    fn first_better(
        &mut self,
        steps: Pass,
        from: usize,
        best: &Trial,
    ) -> Result<Option<(usize, Trial)>> {
        let (tester, deadline, mut better) = (self.tester, self.started + self.bound, None);
        let recipes = steps.enumerate().skip(from).filter_map(|(at, recipe)| Some((at, recipe?)));
        // `None` once time is up.
        let attempt = |runner: &Runner, (at, recipe): (usize, Arc<dyn Recipe>)| {
            if Instant::now() > deadline {
                return Ok(None);
            }
            match tester.attempt(recipe, Some(best), runner) {
                // A helper that fails on a candidate must not cost the failure in hand.
                Err(Error::Fault(_)) => Ok(Some((at, None))),
                tried => Ok(Some((at, tried?))),
            }
        };
        self.pool.in_order(recipes, attempt, |attempted| {
            (self.progress)(&|| {
                format!("shrinking {}: {}", best.kind().1.code(), best.input.description)
            });
            match attempted {
                None => self.was_cut_short = true,
                Some((at, Some(Tried::Failed(trial)))) if trial.kind() == best.kind() => {
                    better = Some((at, *trial))
                }
                Some((_, Some(Tried::Failed(other)))) => {
                    _ = self.others.entry(other.kind()).or_insert(*other)
                }
                Some(_) => {}
            }
            Ok(if self.was_cut_short || better.is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
        Ok(better)
    }

    fn stopped_at(&self) -> Option<Duration> {
        self.was_cut_short.then_some(self.bound)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::{Judgement, Verdict};
    use crate::sources::{Input, Recipes, Size};

    /// A number, which a step lowers by a power of two.
    struct Number(u64);

    impl Recipe for Number {
        fn make(self: Arc<Self>, _: &Runner, _: bool) -> Result<Option<Input>> {
            unreachable!("the lab reads the number off its answer")
        }

        fn answer(&self) -> Option<Vec<u8>> {
            Some(self.0.to_string().into())
        }

        fn simpler(&self) -> Vec<Pass> {
            let number = self.0;
            let step = move |bit: u32| {
                Some(Arc::new(Number(number.checked_sub(1 << bit)?)) as Arc<dyn Recipe>)
            };
            vec![Box::new((0..40).rev().map(step))]
        }

        fn smaller(&self) -> Recipes {
            Box::new((0..self.0.min(200)).map(|number| Arc::new(Number(number)) as Arc<dyn Recipe>))
        }
    }

    fn trial(number: u64) -> Trial {
        let (text, description, case, cost) = Default::default();
        let size = Size { rank: 0, name: String::new() };
        let input = Input {
            text,
            complexity: vec![number],
            size,
            description,
            recipe: Arc::new(Number(number)),
        };
        Trial {
            input,
            case,
            judgement: Judgement::new(Verdict::WrongAnswer, cost, 0),
            caveat: None,
            cost,
        }
    }

    struct Fake {
        fails: fn(u64) -> bool,
        runs_left: usize,
    }

    impl Lab for Fake {
        fn first_better(
            &mut self,
            steps: Pass,
            from: usize,
            _: &Trial,
        ) -> Result<Option<(usize, Trial)>> {
            for (at, recipe) in steps.enumerate().skip(from) {
                let Some(digits) =
                    recipe.and_then(|recipe| recipe.answer()).filter(|_| self.runs_left > 0)
                else {
                    continue;
                };
                let number = String::from_utf8(digits).unwrap().parse().unwrap();
                self.runs_left -= 1;
                if (self.fails)(number) {
                    return Ok(Some((at, trial(number))));
                }
            }
            Ok(None)
        }

        fn stopped_at(&self) -> Option<Duration> {
            (self.runs_left == 0).then_some(Duration::ZERO)
        }
    }

    fn shrunk(fails: fn(u64) -> bool, runs_left: usize, runs_are_slow: bool) -> (u64, Ending) {
        let Shrunk { smallest, ending } =
            shrink(&mut Fake { fails, runs_left }, trial(1 << 39), runs_are_slow).unwrap();
        (smallest.input.complexity[0], ending)
    }

    #[test]
    fn a_pass_goes_on_from_its_last_step_and_so_searches_by_halves() {
        assert_eq!(shrunk(|number| number >= 123_456_789, 300, false), (123_456_789, Ending::Done));
    }

    #[test]
    fn a_fresh_search_gets_out_of_a_dead_end_unless_it_is_only_sampled() {
        let island = |number| number >= 1000 || number == 5;
        assert_eq!(shrunk(island, 999, false), (5, Ending::Done));
        assert_eq!(shrunk(island, 999, true), (1000, Ending::Sampled));
    }

    #[test]
    fn when_time_is_up_the_best_so_far_stands() {
        assert_eq!(
            shrunk(|number| number > 0, 2, false),
            (1 << 38, Ending::OutOfTime(Duration::ZERO))
        );
    }
}
