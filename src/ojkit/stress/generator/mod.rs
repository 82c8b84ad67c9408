//! The user's generator as a source of inputs.
//!
//! A generator is steered if its language has a driver that follows a `plan` of draws. Then
//! `profile` learns what each draw is for, `schedule` orders the inputs, `steered` makes them and
//! `origin` shrinks them. Any other generator is `unsteered`: it gets seed after seed.

mod draws;
mod edits;
mod lists;
mod origin;
mod plan;
mod profile;
mod program;
mod reroll;
mod schedule;
mod shape;
mod steered;
mod sweep;
#[cfg(test)]
mod tests;
mod unsteered;

pub use draws::parse as parse_draws;
pub use program::SEED_WORD;
pub use shape::Shape;
pub use steered::Coverage;

use super::input::{InputKind, InputRequest, Schedule};
use crate::base::error::{Result, fault};
use crate::base::files::cleaned;
use crate::base::lock;
use crate::judge::Program;
use crate::languages::read_source;
use crate::process::Runner;
use crate::spec::draft::Draft;
use draws::ANY_SITE;
use profile::IfSteered;
use program::GeneratorProgram;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};
use steered::SteeredGenerator;

pub struct Generator {
    program: Arc<GeneratorProgram>,
    steered: IfSteered<Arc<SteeredGenerator>>,
    /// Its source, if that began as a draft.
    pub draft: Option<Draft>,
    /// One of its inputs, and a small one if it is steered.
    pub sample: Vec<u8>,
    /// The time that learning the profile and making the sample took.
    pub profiling_time: Duration,
}

/// The one input that a `reproduce` line names.
#[derive(Clone)]
pub enum Replay {
    /// What the generator prints when it is not steered.
    Unsteered,
    Draws(Vec<i64>),
    Shape(Shape),
}

/// A generator's source, if that began as a draft.
pub fn draft_in(generator: &Path) -> Option<Draft> {
    read_source(generator).ok().and_then(Draft::recognise)
}

impl Generator {
    /// Profiles a generator. `words` are its arguments, with `SEED_WORD` where the seed goes.
    pub fn new(program: Program, words: Vec<String>, seed: u64, runner: &Runner) -> Result<Self> {
        let started = Instant::now();
        let mut program = GeneratorProgram::new(program, words);
        let profile = program.profile(runner)?;
        let program = Arc::new(program);
        let sample = match &profile {
            Ok(profile) => profile.sample.clone(),
            Err(_) => program.run_unsteered(seed, runner)?,
        };
        let steered = profile.map(|profile| SteeredGenerator::new(program.clone(), profile));
        Ok(Generator {
            draft: draft_in(&program.built.path),
            program,
            steered,
            sample: cleaned(sample),
            profiling_time: started.elapsed(),
        })
    }

    pub fn program(&self) -> &Program {
        &self.program.built
    }

    pub fn is_steered(&self) -> bool {
        self.steered.is_ok()
    }

    pub fn why_not_steered(&self) -> Option<&str> {
        self.steered.as_ref().err().map(String::as_str)
    }

    /// What it has made of the steered inputs so far. An unsteered generator has made none.
    pub fn coverage(&self) -> Coverage {
        self.steered.as_ref().map(|steered| lock(&steered.coverage).clone()).unwrap_or_default()
    }

    pub fn schedule(&self, seed: u64) -> Schedule {
        match &self.steered {
            Ok(steered) => schedule::of(steered.clone(), seed),
            Err(_) => unsteered::schedule(self.program.clone(), seed),
        }
    }

    /// The request for one input. It is an error if that takes steering, and the generator is not steered.
    pub fn replay(&self, replay: &Replay, seed: u64) -> Result<InputRequest> {
        let recipe = match (replay, &self.steered) {
            (Replay::Unsteered, _) => unsteered::recipe(self.program.clone(), seed),
            (Replay::Draws(values), Ok(steered)) => {
                let values = values.iter().map(|&value| (ANY_SITE, value)).collect();
                steered.of_plan(steered.plan_of_values(values, seed))
            }
            (Replay::Shape(shape), Ok(steered)) => steered.of_shape(shape.clone(), seed),
            (_, Err(why)) => {
                let title = self.program().title();
                return fault(format!(
                    "--draws and --shape need a steered generator, and {title} is not: {why}"
                ));
            }
        };
        Ok(InputRequest { recipe, kind: InputKind::Early, is_in_opening: true })
    }
}
