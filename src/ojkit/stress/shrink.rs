//! Moves to a simpler input that fails the same way, for as long as there is one.

use super::input::Pass;
use super::tester::Failure;
use crate::base::error::Result;

/// What shrinking needs of the world.
pub trait Lab {
    /// The first step of `pass`, from number `from` on, that is simpler than `best` and fails as it
    /// does. `None` if there is none, or if the lab has no more time for this effort.
    fn first_better(
        &mut self,
        pass: Pass,
        from: usize,
        best: &Failure,
        effort: Effort,
    ) -> Result<Option<Better>>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    Whole,
    /// For a pass that is too long to finish where runs are slow, and whose likeliest steps come first.
    Sample,
}

pub struct Better {
    pub step: usize,
    pub failure: Failure,
}

pub fn shrink(lab: &mut impl Lab, mut best: Failure) -> Result<Failure> {
    loop {
        take_things_away(lab, &mut best)?;
        let unrelated = Box::new(best.input.recipe.unrelated().map(Some));
        match lab.first_better(unrelated, 0, &best, Effort::Sample)? {
            Some(better) => best = better.failure,
            None => return Ok(best),
        }
    }
}

/// Goes round the passes until each of them has been tried in vain on the same input.
fn take_things_away(lab: &mut impl Lab, best: &mut Failure) -> Result<()> {
    let mut turn = 0;
    let mut turns_in_vain = 0;
    while turns_in_vain < best.input.recipe.simpler().len() {
        let has_helped = follow_pass(lab, turn, best)?;
        turns_in_vain = if has_helped { 0 } else { turns_in_vain + 1 };
        turn += 1;
    }
    Ok(())
}

/// After a success the pass goes on from the same step, which makes halving a binary search.
/// Says whether any step helped.
fn follow_pass(lab: &mut impl Lab, turn: usize, best: &mut Failure) -> Result<bool> {
    let mut last_success = None;
    loop {
        let mut passes = best.input.recipe.simpler();
        if passes.is_empty() {
            break;
        }
        let pass = passes.swap_remove(turn % passes.len());
        let from = last_success.unwrap_or(0);
        let Some(better) = lab.first_better(pass, from, best, Effort::Whole)? else { break };
        last_success = Some(better.step);
        *best = better.failure;
    }
    Ok(last_success.is_some())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::Runner;
    use crate::stress::input::{Input, Recipe, Recipes, Reproduction, SizeClass};
    use std::sync::Arc;

    /// A number, which a step lowers by a power of two.
    struct Number(u64);

    fn number(value: u64) -> Arc<dyn Recipe> {
        Arc::new(Number(value))
    }

    impl Recipe for Number {
        fn make(self: Arc<Self>, _: &Runner) -> Result<Option<Input>> {
            Ok(Some(Input {
                text: Vec::new(),
                answer: None,
                complexity: vec![self.0],
                class: SizeClass { rank: 0, name: String::new() },
                description: String::new(),
                seed: None,
                unusual: None,
                recipe: self,
            }))
        }

        fn simpler(&self) -> Vec<Pass> {
            let value = self.0;
            vec![Box::new((0..40).rev().map(move |bit| value.checked_sub(1 << bit).map(number)))]
        }

        fn unrelated(&self) -> Recipes {
            Box::new((0..self.0.min(200)).map(number))
        }

        fn again(&self, _: &[u8], _: &Runner) -> Result<Reproduction> {
            Ok(Reproduction::Search)
        }
    }

    /// Its time is a number of runs, of which a sample may take 100.
    struct FakeLab {
        fails: fn(u64) -> bool,
        runs_left: usize,
        runner: Runner,
    }

    impl Lab for FakeLab {
        fn first_better(
            &mut self,
            pass: Pass,
            from: usize,
            _: &Failure,
            effort: Effort,
        ) -> Result<Option<Better>> {
            let allowed =
                self.runs_left.min(if effort == Effort::Sample { 100 } else { usize::MAX });
            let steps =
                pass.enumerate().skip(from).filter_map(|(step, recipe)| Some((step, recipe?)));
            for (step, recipe) in steps.take(allowed) {
                self.runs_left -= 1;
                let input = recipe.make(&self.runner)?.unwrap();
                if (self.fails)(input.complexity[0]) {
                    return Ok(Some(Better { step, failure: Failure::of(input) }));
                }
            }
            Ok(None)
        }
    }

    fn shrunk(fails: fn(u64) -> bool, runs_left: usize) -> u64 {
        let runner = Runner::fake(|_| panic!("shrinking starts no process"));
        let first = Failure::of(number(1 << 39).make(&runner).unwrap().unwrap());
        shrink(&mut FakeLab { fails, runs_left, runner }, first).unwrap().input.complexity[0]
    }

    #[test]
    fn a_pass_goes_on_from_its_last_step_and_so_searches_by_halves() {
        assert_eq!(shrunk(|number| number >= 123_456_789, 100), 123_456_789);
    }

    #[test]
    fn a_sample_of_unrelated_inputs_gets_out_of_a_dead_end() {
        assert_eq!(shrunk(|number| number >= 1000 || number == 50, 800), 50);
        assert_eq!(shrunk(|number| number >= 1000 || number == 150, 800), 1000);
    }

    #[test]
    fn when_time_is_up_the_best_so_far_stands() {
        assert_eq!(shrunk(|number| number > 0, 2), 1 << 38);
    }
}
