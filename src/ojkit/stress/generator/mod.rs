//! The user's generator as a source of inputs.
//!
//! If its language can steer draws, `survey` learns what each draw is for, `plan` decides the inputs,
//! and `steered` makes and shrinks them. Any other generator is `seeded`: it gets seed after seed.

mod draws;
mod edits;
mod lists;
mod plan;
mod profile;
mod program;
mod schedule;
mod seeded;
mod shape;
mod steered;
mod sweep;

pub use draws::parse as parse_draws;
pub use program::SEED;
pub use shape::Shape;

use super::input::{FURTHER_CASES, InputRequest, Plan, Source, Stage};
use crate::base::error::Result;
use crate::base::files::cleaned;
use crate::judge::Program;
use crate::process::Runner;
use program::GeneratorProgram;
use seeded::Seeded;
use std::sync::Arc;
use steered::Steerable;

/// Shrinking meets other kinds of failure sooner than a longer search would.
const FURTHER_STEERED_CASES: usize = 10;

pub struct Generator {
    launcher: Arc<GeneratorProgram>,
    steerable: Option<Arc<Steerable>>,
    /// One of its inputs, and a small one if it can be steered.
    pub sample: Vec<u8>,
}

/// One input to judge as it is, in place of a search.
#[derive(Clone)]
pub enum Replay {
    /// What the generator prints when it is left alone.
    Own,
    Draws(Vec<i64>),
    Shape(Shape),
}

impl Generator {
    /// `words` are its arguments, with `SEED` where the seed goes.
    pub fn new(program: Program, words: Vec<String>, seed: u64, runner: &Runner) -> Result<Self> {
        let mut launcher = GeneratorProgram::new(program, words);
        let survey = launcher.survey(runner)?;
        let launcher = Arc::new(launcher);
        let sample = match &survey {
            Some(survey) => survey.sample.clone(),
            None => launcher.run_alone(seed, runner)?,
        };
        let steerable = survey.map(|survey| Steerable::new(launcher.clone(), survey));
        Ok(Generator { launcher, steerable, sample: cleaned(sample) })
    }

    /// What a generator prints for the first seeds when it is left alone.
    pub fn first_inputs(program: Program, count: u64, runner: &Runner) -> Result<Vec<Vec<u8>>> {
        let launcher = GeneratorProgram::new(program, Vec::new());
        (1..=count).map(|seed| launcher.run_alone(seed, runner).map(cleaned)).collect()
    }

    pub fn program(&self) -> &Program {
        &self.launcher.program
    }

    pub fn is_steered(&self) -> bool {
        self.steerable.is_some()
    }

    /// `None` if that takes steering, and the generator is not steered.
    pub fn replay(&self, replay: &Replay, seed: u64) -> Option<InputRequest> {
        let (stage, recipe) = match (replay, &self.steerable) {
            (Replay::Own, _) => (Stage::Small, Seeded::recipe(&self.launcher, seed)),
            (Replay::Draws(values), Some(own)) => (Stage::Small, own.of_values(seed, values)),
            (Replay::Shape(shape), Some(own)) => (Stage::Medium, own.of_shape(seed, shape.clone())),
            (_, None) => return None,
        };
        Some(InputRequest { recipe, stage, is_in_opening: true })
    }
}

impl Source for Generator {
    fn plan(&self, seed: u64) -> Box<dyn Plan> {
        match &self.steerable {
            Some(steerable) => steerable.plan(seed),
            None => Seeded::plan(&self.launcher, seed),
        }
    }

    fn further_cases(&self) -> usize {
        if self.is_steered() { FURTHER_STEERED_CASES } else { FURTHER_CASES }
    }
}
