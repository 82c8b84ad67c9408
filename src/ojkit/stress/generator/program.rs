//! Runs the generator's program, alone or under orders.

use super::plan::{DrawPlan, DrawStrategy, Generated};
use super::profile::GeneratorProfile;
use crate::base::error::{Result, fault};
use crate::base::text::{bytes_in_words, section};
use crate::judge::{Launch, Program};
use crate::process::{Run, Runner};
use crate::stress::input::SizeClass;
use std::ffi::OsString;
use std::fs;
use std::time::Duration;

/// Where the seed goes in the generator's arguments.
pub const SEED: &str = "{seed}";

/// A budget of draws ends a steered generator. These only end one that loops without drawing.
const WAIT_PER_RUN: Duration = Duration::from_secs(5);
const WAIT_PER_DRAW: Duration = Duration::from_micros(10);

pub struct GeneratorProgram {
    pub program: Program,
    words: Vec<String>,
}

impl GeneratorProgram {
    pub fn new(program: Program, words: Vec<String>) -> GeneratorProgram {
        GeneratorProgram { program, words }
    }

    /// `None` if the generator cannot be steered.
    pub fn survey(&mut self, runner: &Runner) -> Result<Option<GeneratorProfile>> {
        if !self.program.can_be_steered() {
            return Ok(None);
        }
        self.drop_the_seed_if_refused(runner)?;
        GeneratorProfile::take(&|orders| self.run_steered(orders, runner))
    }

    /// A generator that parses its own arguments may refuse a seed, and when steered it needs none.
    fn drop_the_seed_if_refused(&mut self, runner: &Runner) -> Result<()> {
        let up_to_the_first_draw = DrawPlan::uniform(1, DrawStrategy::Simplest, 0);
        let draws = |this: &GeneratorProgram| -> Result<bool> {
            Ok(this.run_steered(&up_to_the_first_draw, runner)?.draw_count > 0)
        };
        if self.words.last().is_some_and(|word| word == SEED) && !draws(self)? {
            self.words.pop();
            if !draws(self)? {
                self.words.push(SEED.into());
            }
        }
        Ok(())
    }

    pub fn run_steered(&self, orders: &DrawPlan, runner: &Runner) -> Result<Generated> {
        let record = runner.fresh_path("orders-record");
        let wait = WAIT_PER_RUN + WAIT_PER_DRAW * orders.budget as u32;
        let run = self.run(orders, Launch { warm: true, wait: Some(wait) }, runner)?;
        let text = run.output.filter(|text| !text.trim_ascii().is_empty());
        Ok(Generated::read(&fs::read_to_string(record).unwrap_or_default(), text))
    }

    /// What it prints for a seed when it is left alone. It has no excuse for failing at that.
    pub fn run_alone(&self, seed: u64, runner: &Runner) -> Result<Vec<u8>> {
        let run =
            self.run(&DrawPlan::unsteered(seed), Launch { warm: true, wait: None }, runner)?;
        let title = self.program.title();
        match run.output {
            Some(text) if !text.trim_ascii().is_empty() => Ok(text),
            Some(_) => fault(format!("seed {seed}: {title} printed nothing")),
            None => {
                let stderr = section("stderr", &self.program.stderr(&run));
                fault(format!("seed {seed}: {title} failed: {}\n{stderr}", run.end))
            }
        }
    }

    fn run(&self, orders: &DrawPlan, launch: Launch, runner: &Runner) -> Result<Run> {
        let mut words: Vec<OsString> = Vec::new();
        if self.program.can_be_steered() {
            words.push(runner.write("orders", orders.text().as_bytes())?.into());
        }
        let seed = orders.seed.to_string();
        words.extend(self.words.iter().map(|word| word.replace(SEED, &seed).into()));
        self.program.run(runner, &[], &words, launch)
    }
}

/// Generated inputs are counted by their number of digits in bytes.
pub fn class_of(text: &[u8]) -> SizeClass {
    let digits = text.len().saturating_sub(1).max(1).ilog10() + 1;
    SizeClass { rank: digits as usize, name: format!("up to {} bytes", 10_u64.pow(digits)) }
}

pub fn description_of(text: &[u8]) -> String {
    format!("an input of {}", bytes_in_words(text.len()))
}
