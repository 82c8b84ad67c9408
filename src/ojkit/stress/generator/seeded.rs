//! What a generator prints for a seed when it is left alone. Such an input cannot be shrunk.

use super::program::{GeneratorProgram, class_of, description_of};
use super::schedule::seed_of_case;
use crate::base::error::Result;
use crate::process::Runner;
use crate::stress::input::{Input, InputRequest, Pass, Plan, Recipe, Recipes, Reproduction, Stage};
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};
use std::{iter, thread};

pub struct Seeded {
    launcher: Arc<GeneratorProgram>,
    seed: u64,
}

struct SeedAfterSeed {
    launcher: Arc<GeneratorProgram>,
    seed: u64,
    steps: usize,
}

impl Seeded {
    pub fn recipe(launcher: &Arc<GeneratorProgram>, seed: u64) -> Arc<dyn Recipe> {
        Arc::new(Seeded { launcher: launcher.clone(), seed })
    }

    pub fn plan(launcher: &Arc<GeneratorProgram>, seed: u64) -> Box<dyn Plan> {
        Box::new(SeedAfterSeed { launcher: launcher.clone(), seed, steps: 0 })
    }
}

impl Plan for SeedAfterSeed {
    fn next(&mut self, _: &Runner) -> Result<InputRequest> {
        let recipe = Seeded::recipe(&self.launcher, seed_of_case(self.seed, self.steps));
        self.steps += 1;
        Ok(InputRequest { recipe, stage: Stage::Small, is_in_opening: false })
    }
}

impl Recipe for Seeded {
    fn make(self: Arc<Self>, runner: &Runner) -> Result<Option<Input>> {
        let text = self.launcher.run_alone(self.seed, runner)?;
        Ok(Some(Input {
            answer: None,
            complexity: vec![text.len() as u64],
            class: class_of(&text),
            description: description_of(&text),
            seed: Some(self.seed),
            unusual: None,
            recipe: self,
            text,
        }))
    }

    fn simpler(&self) -> Vec<Pass> {
        Vec::new()
    }

    fn unrelated(&self) -> Recipes {
        Box::new(iter::empty())
    }

    fn again(&self, text: &[u8], runner: &Runner) -> Result<Reproduction> {
        wait_for_the_next_second();
        let is_same = self.launcher.run_alone(self.seed, runner)? == text;
        Ok(if is_same { Reproduction::Seed(self.seed) } else { Reproduction::Never })
    }
}

/// A generator that is seeded by the clock repeats itself within a second.
fn wait_for_the_next_second() {
    let into_second = UNIX_EPOCH.elapsed().unwrap_or_default().subsec_millis();
    thread::sleep(Duration::from_millis((1020 - into_second).into()));
}
