//! The inputs of a generator that is not steered: one for each seed. They cannot be shrunk.

use super::program::{GeneratorProgram, wait_for_the_second_after};
use crate::base::error::Result;
use crate::process::Runner;
use crate::stress::input::{
    InputKind, InputRequest, Origin, Recipe, Reproduction, Schedule, text_input,
};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

/// The distance between the seeds of two cases, so that runs with neighbouring seeds share none.
const SEEDS_APART: u64 = 1_000_003;
/// The first inputs, which stand in for the edges that such a generator cannot be asked for.
const EARLY_INPUTS: usize = 100;

struct UnsteeredOrigin {
    program: Arc<GeneratorProgram>,
    seed: u64,
    made_at: SystemTime,
}

/// The seed that a generator gets for one case. It fits the 32-bit `int` that most generators read.
pub fn seed_of_case(seed: u64, index: usize) -> u64 {
    seed.wrapping_add(SEEDS_APART.wrapping_mul(index as u64)) % i32::MAX as u64
}

pub fn schedule(program: Arc<GeneratorProgram>, seed: u64) -> Schedule {
    let mut index = 0;
    Box::new(move |_| {
        let recipe = recipe(program.clone(), seed_of_case(seed, index));
        index += 1;
        let kind = if index <= EARLY_INPUTS { InputKind::Early } else { InputKind::Ordinary };
        Ok(Some(InputRequest { recipe, kind, is_in_opening: false }))
    })
}

pub fn recipe(program: Arc<GeneratorProgram>, seed: u64) -> Recipe {
    Box::new(move |runner| {
        let text = program.run_unsteered(seed, runner)?;
        let origin = UnsteeredOrigin { program, seed, made_at: SystemTime::now() };
        Ok(Some(text_input(text, Some(seed), Arc::new(origin))))
    })
}

impl Origin for UnsteeredOrigin {
    fn generator(&self) -> Option<&Path> {
        Some(&self.program.built.path)
    }

    fn reproduction(&self, text: &[u8], runner: &Runner) -> Result<Reproduction> {
        wait_for_the_second_after(self.made_at);
        let is_same = self.program.run_unsteered(self.seed, runner)? == text;
        Ok(if is_same { Reproduction::Seed(self.seed) } else { Reproduction::Impossible })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_runs_share_no_seeds() {
        assert_eq!([0, 1, 2].map(|index| seed_of_case(1, index)), [1, 1_000_004, 2_000_007]);
        assert_eq!([0, 1, 2].map(|index| seed_of_case(2, index)), [2, 1_000_005, 2_000_008]);
        assert!(seed_of_case(u64::MAX, 5) < 1 << 31);
    }
}
