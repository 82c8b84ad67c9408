//! The shrinker: moves to a simpler input that fails in the same way, for as long as there is one.

use super::failure::Failure;
use super::input::ShrinkPass;
use crate::base::error::Result;

/// Tests candidates for the shrinker.
pub trait TestCandidates {
    /// The first candidate of `pass`, from step `from` on, that is simpler than `best` and fails as
    /// it does, with its step. `None` if there is none, or no more time.
    fn first_simpler(
        &mut self,
        pass: ShrinkPass,
        from: usize,
        best: &Failure,
    ) -> Result<Option<(usize, Failure)>>;
}

/// Goes round the passes until each of them has been tried in vain on the same input.
pub fn shrink(tester: &mut impl TestCandidates, mut best: Failure) -> Result<Failure> {
    let mut turn = 0;
    let mut turns_in_vain = 0;
    while turns_in_vain < best.input.origin.shrink_passes().len() {
        let has_helped = run_pass(tester, turn, &mut best)?;
        turns_in_vain = if has_helped { 0 } else { turns_in_vain + 1 };
        turn += 1;
    }
    Ok(best)
}

/// Runs one pass, and says whether it helped. After a success it goes on from the same step, which
/// makes halving a binary search.
fn run_pass(tester: &mut impl TestCandidates, turn: usize, best: &mut Failure) -> Result<bool> {
    let mut last_success = None;
    loop {
        let mut passes = best.input.origin.shrink_passes();
        if passes.is_empty() {
            break;
        }
        let pass = passes.swap_remove(turn % passes.len());
        let from = last_success.unwrap_or(0);
        let Some((step, simpler)) = tester.first_simpler(pass, from, best)? else {
            break;
        };
        last_success = Some(step);
        *best = simpler;
    }
    Ok(last_success.is_some())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::{Case, Outcome, Verdict};
    use crate::process::Runner;
    use crate::stress::input::{Input, Origin, Recipe, Reproduction, SizeClass};
    use std::sync::Arc;
    use std::time::Duration;

    /// A number, which a step lowers by a power of two.
    struct Number(u64);

    fn input(value: u64) -> Input {
        Input {
            text: Vec::new(),
            answer: None,
            complexity: vec![value],
            size_class: SizeClass { rank: 0, name: String::new() },
            description: String::new(),
            seed: None,
            origin: Arc::new(Number(value)),
        }
    }

    fn recipe(value: u64) -> Recipe {
        Box::new(move |_| Ok(Some(input(value))))
    }

    fn failure(input: Input) -> Failure {
        Failure::new(input, Case::default(), Outcome::new(Verdict::WrongAnswer, Duration::ZERO, 0))
    }

    impl Origin for Number {
        fn shrink_passes(&self) -> Vec<ShrinkPass> {
            let value = self.0;
            vec![Box::new((0..40).rev().map(move |bit| value.checked_sub(1 << bit).map(recipe)))]
        }

        fn reproduction(&self, _: &[u8], _: &Runner) -> Result<Reproduction> {
            Ok(Reproduction::SameSearch)
        }
    }

    /// A tester whose time is a number of runs.
    struct FakeTester {
        fails: fn(u64) -> bool,
        runs_left: usize,
        runner: Runner,
    }

    impl TestCandidates for FakeTester {
        fn first_simpler(
            &mut self,
            pass: ShrinkPass,
            from: usize,
            _: &Failure,
        ) -> Result<Option<(usize, Failure)>> {
            let steps =
                pass.enumerate().skip(from).filter_map(|(step, recipe)| Some((step, recipe?)));
            for (step, recipe) in steps.take(self.runs_left) {
                self.runs_left -= 1;
                let input = recipe(&self.runner)?.unwrap();
                if (self.fails)(input.complexity[0]) {
                    return Ok(Some((step, failure(input))));
                }
            }
            Ok(None)
        }
    }

    fn shrunk(fails: fn(u64) -> bool, runs_left: usize) -> u64 {
        let runner = Runner::fake(|_| panic!("shrinking starts no process"));
        let mut tester = FakeTester { fails, runs_left, runner };
        shrink(&mut tester, failure(input(1 << 39))).unwrap().input.complexity[0]
    }

    #[test]
    fn a_pass_goes_on_from_its_last_step_and_so_searches_by_halves() {
        assert_eq!(shrunk(|number| number >= 123_456_789, 100), 123_456_789);
    }

    #[test]
    fn when_time_is_up_the_best_so_far_stands() {
        assert_eq!(shrunk(|number| number > 0, 2), 1 << 38);
    }
}
