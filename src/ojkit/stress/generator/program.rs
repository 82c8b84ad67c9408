//! Runs the generator's program, with a plan of draws or only with a seed.

use super::plan::{DrawPlan, DrawStrategy, Generated};
use super::profile::{GeneratorProfile, IfSteered};
use crate::base::error::{Result, fault};
use crate::base::text::{clipped, lines, section};
use crate::judge::{Launch, Program};
use crate::process::{End, Run, Runner};
use std::cell::OnceCell;
use std::ffi::OsString;
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{fs, thread};

/// The word that stands for the seed in the generator's arguments.
pub const SEED_WORD: &str = "{seed}";

/// The time after which a steered generator is taken to loop without drawing. One that loops and
/// draws is ended by its budget of draws.
const WAIT_PER_RUN: Duration = Duration::from_secs(5);
const WAIT_PER_DRAW: Duration = Duration::from_micros(10);
/// A probe's input is small, so it gets only this time, and so many times that of the first input.
const LEAST_WAIT_PER_PROBE: Duration = Duration::from_secs(1);
const PROBE_SLOWDOWN: u32 = 10;

pub struct GeneratorProgram {
    pub built: Program,
    /// Its arguments, with `SEED_WORD` where the seed goes.
    words: Vec<String>,
}

impl GeneratorProgram {
    pub fn new(built: Program, words: Vec<String>) -> GeneratorProgram {
        GeneratorProgram { built, words }
    }

    /// What each of its draws is for.
    pub fn profile(&mut self, runner: &Runner) -> Result<IfSteered<GeneratorProfile>> {
        if let Some(why) = &self.built.why_not_steered {
            return Ok(Err(why.clone()));
        }
        // A generator that parses its own arguments may refuse a seed, and when steered it needs none.
        if self.words.last().is_some_and(|word| word == SEED_WORD) && !self.gets_to_draw(runner)? {
            self.words.pop();
            if !self.gets_to_draw(runner)? {
                self.words.push(SEED_WORD.into());
            }
        }
        let probe_wait = OnceCell::new();
        GeneratorProfile::learn(&|plan| {
            let wait = probe_wait.get().copied().unwrap_or(wait_for(plan));
            let generated = self.run_steered_within(wait, plan, runner)?;
            if generated.text.is_some() {
                probe_wait.get_or_init(|| LEAST_WAIT_PER_PROBE + PROBE_SLOWDOWN * generated.time);
            }
            Ok(generated)
        })
    }

    fn gets_to_draw(&self, runner: &Runner) -> Result<bool> {
        let up_to_the_first_draw = DrawPlan::uniform(1, DrawStrategy::Simplest, 0);
        Ok(self.run_steered(&up_to_the_first_draw, runner)?.draw_count > 0)
    }

    /// Gives the driver a plan, and takes back the text and the draws that were made.
    pub fn run_steered(&self, plan: &DrawPlan, runner: &Runner) -> Result<Generated> {
        self.run_steered_within(wait_for(plan), plan, runner)
    }

    fn run_steered_within(
        &self,
        wait: Duration,
        plan: &DrawPlan,
        runner: &Runner,
    ) -> Result<Generated> {
        let record = runner.fresh_path("record");
        let run = self.run(plan, &record, Launch { wait: Some(wait), ..Launch::WARM }, runner)?;
        let (time, has_timed_out) = (run.time(), run.end.is_over_time());
        let last_line = lines(run.stderr.trim_ascii_end()).next_back().map(clipped);
        let crash = matches!(run.end, End::Crash(_)).then(|| run.end.to_string());
        let last_words = last_line.filter(|line| !line.is_empty());
        let error = if run.succeeded() { None } else { last_words.or(crash) };
        let text = run.output.filter(|text| !text.trim_ascii().is_empty());
        Ok(Generated {
            error,
            time,
            has_timed_out,
            ..Generated::new(text, &fs::read_to_string(record).unwrap_or_default())
        })
    }

    /// What it prints for a seed when it is not steered. To fail at that is the generator's fault.
    pub fn run_unsteered(&self, seed: u64, runner: &Runner) -> Result<Vec<u8>> {
        let record = runner.fresh_path("record");
        let run = self.run(&DrawPlan::unsteered(seed), &record, Launch::WARM, runner)?;
        let title = self.built.title();
        match run.output {
            Some(text) if !text.trim_ascii().is_empty() => Ok(text),
            Some(_) if self.built.may_open_files => fault(format!(
                "seed {seed}: {title} printed nothing. It must print its input, not write a file."
            )),
            Some(_) => fault(format!("seed {seed}: {title} printed nothing")),
            None => {
                let stderr = section("stderr", &self.built.stderr(&run));
                fault(format!("seed {seed}: {title} failed: {}\n{stderr}", run.end))
            }
        }
    }

    fn run(&self, plan: &DrawPlan, record: &Path, launch: Launch, runner: &Runner) -> Result<Run> {
        let stdin = if self.built.can_be_steered() { plan.bytes(record) } else { Vec::new() };
        let seed = plan.seed.to_string();
        let words: Vec<OsString> =
            self.words.iter().map(|word| word.replace(SEED_WORD, &seed).into()).collect();
        self.built.run(runner, &stdin, &words, launch)
    }
}

fn wait_for(plan: &DrawPlan) -> Duration {
    WAIT_PER_RUN + WAIT_PER_DRAW * plan.budget as u32
}

/// Waits until the clock shows a later second. Before that, even a generator that is seeded by the
/// clock repeats itself.
pub fn wait_for_the_second_after(time: SystemTime) {
    let into_second = time.duration_since(UNIX_EPOCH).unwrap_or_default().subsec_millis();
    let wait = Duration::from_millis((1020 - into_second).into());
    thread::sleep(wait.saturating_sub(time.elapsed().unwrap_or_default()));
}
