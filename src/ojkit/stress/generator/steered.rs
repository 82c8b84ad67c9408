//! Makes the inputs of a steered generator, from a plan of draws or from a shape.

use super::draws::{Draw, Site};
use super::origin::SteeredOrigin;
use super::plan::{DrawPlan, DrawStrategy, Generated, MOST_DRAWS, SiteRecord, USUALLY_RECORDED};
use super::profile::{GeneratorProfile, SiteRole};
use super::program::{GeneratorProgram, wait_for_the_second_after};
use super::shape::{FULL, Shape, ValuePattern};
use crate::base::error::Result;
use crate::base::hash::fingerprint;
use crate::base::lock;
use crate::base::text::thousands;
use crate::process::Runner;
use crate::stress::input::{Input, Recipe, text_input};
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

/// The size up to which a run is remembered. The sweep and the shrinker ask for many twice.
const MOST_DRAWS_REMEMBERED: usize = 100;
const MOST_BYTES_REMEMBERED: usize = 1000;

pub struct SteeredGenerator {
    pub program: Arc<GeneratorProgram>,
    pub profile: GeneratorProfile,
    /// The small runs so far, by the fingerprints of their plans.
    remembered: Mutex<HashMap<u128, Generated>>,
    pub coverage: Mutex<Coverage>,
    /// The series of shapes in which a medium input has looped, or taken half of all the draws allowed.
    exhausted: Mutex<HashSet<Shape>>,
}

/// What the generator has made of the inputs that it was steered to.
#[derive(Clone, Default)]
pub struct Coverage {
    /// Whether it has made an input at its largest draws.
    pub has_made_largest: bool,
    /// Why it has not, on the first attempt that failed.
    pub why_not_largest: Option<String>,
    /// Its first error on any input.
    pub first_error: Option<String>,
}

impl SteeredGenerator {
    pub fn new(program: Arc<GeneratorProgram>, profile: GeneratorProfile) -> Arc<Self> {
        Arc::new(SteeredGenerator {
            program,
            profile,
            remembered: Mutex::default(),
            coverage: Mutex::default(),
            exhausted: Mutex::default(),
        })
    }

    /// The plan that draws these values, and the simplest ones once they are used up.
    pub fn plan_of_values(&self, values: Vec<(Site, i64)>, seed: u64) -> DrawPlan {
        let budget = self.profile.small_budget() + 2 * values.len();
        let simplest = DrawPlan::uniform(seed, DrawStrategy::Simplest, budget);
        DrawPlan { values, recorded: budget, ..simplest }
    }

    pub fn of_plan(self: &Arc<Self>, plan: DrawPlan) -> Recipe {
        let this = self.clone();
        Box::new(move |runner| Ok(this.input(this.run(&plan, runner)?, plan.seed, None)))
    }

    pub fn of_shape(self: &Arc<Self>, shape: Shape, seed: u64) -> Recipe {
        self.of_shape_recording(USUALLY_RECORDED, shape, seed)
    }

    /// A shape's input, with so many draws recorded. Its sizes go down until it fits the budget.
    pub fn of_shape_recording(
        self: &Arc<Self>,
        recorded: usize,
        mut shape: Shape,
        seed: u64,
    ) -> Recipe {
        let this = self.clone();
        let is_medium = shape.largest_size() < FULL;
        Box::new(move |runner| {
            loop {
                let plan = DrawPlan { recorded, ..shape.plan(&this.profile, seed) };
                let generated = this.run(&plan, runner)?;
                if this.is_largest(&shape) {
                    this.note_largest(&generated);
                }
                let is_costly = generated.has_timed_out || generated.draw_count >= MOST_DRAWS / 2;
                if is_costly && is_medium {
                    lock(&this.exhausted).insert(shape.series());
                }
                let largest = this.sizes_reached(&generated).into_iter().max().unwrap_or(0);
                if generated.draw_count <= MOST_DRAWS || largest == 0 {
                    return Ok(this.input(generated, seed, Some(shape)));
                }
                // Such an input is mostly a grid, whose side can be about the root of the budget.
                let most = (largest / 2).min((MOST_DRAWS as u64 / 2).isqrt());
                shape.sizes.iter_mut().for_each(|size| *size = most.min(*size));
            }
        })
    }

    /// Whether a smaller shape of the same series has looped or come to the budget of draws. This one
    /// would take as long, and show no more.
    pub fn is_exhausted(&self, shape: &Shape) -> bool {
        lock(&self.exhausted).contains(&shape.series())
    }

    /// Whether a shape has every size at its largest. Where no draw is a size, the values may be.
    fn is_largest(&self, shape: &Shape) -> bool {
        shape.sizes.iter().all(|&size| size == FULL)
            && (self.profile.size_count() > 0 || shape.pattern == ValuePattern::High)
    }

    fn note_largest(&self, generated: &Generated) {
        let mut coverage = lock(&self.coverage);
        let why_not = match (&generated.text, &generated.error) {
            _ if generated.draw_count > MOST_DRAWS => {
                format!("takes more than {} draws there", thousands(MOST_DRAWS as u64))
            }
            (Some(_), _) if self.profile.has_hidden_size_limit => {
                "hides the limit of a size. Draw that size in one call, of randint or uniform_int_distribution."
                    .into()
            }
            (Some(_), _) => {
                coverage.has_made_largest = true;
                return;
            }
            (None, Some(error)) => format!("fails there: {error}"),
            (None, None) => "loops or prints nothing there".into(),
        };
        coverage.why_not_largest.get_or_insert(why_not);
    }

    /// Whether the same plan gives the same input.
    pub fn repeats_itself(&self, runner: &Runner) -> Result<bool> {
        let GeneratorProfile { sample, sample_plan, sample_time, .. } = &self.profile;
        wait_for_the_second_after(*sample_time);
        Ok(self.program.run_steered(sample_plan, runner)?.text.as_ref() == Some(sample))
    }

    pub fn run(&self, plan: &DrawPlan, runner: &Runner) -> Result<Generated> {
        let key = fingerprint(plan);
        if let Some(known) = lock(&self.remembered).get(&key) {
            return Ok(known.clone());
        }
        let generated = self.program.run_steered(plan, runner)?;
        let bytes = generated.text.as_ref().map_or(0, Vec::len);
        if generated.draw_count <= MOST_DRAWS_REMEMBERED && bytes <= MOST_BYTES_REMEMBERED {
            lock(&self.remembered).insert(key, generated.clone());
        }
        Ok(generated)
    }

    fn input(
        self: &Arc<Self>,
        mut generated: Generated,
        seed: u64,
        shape: Option<Shape>,
    ) -> Option<Input> {
        if let Some(error) = generated.error.take() {
            lock(&self.coverage).first_error.get_or_insert(error);
        }
        let origin = SteeredOrigin {
            generator: self.clone(),
            seed,
            draws: generated.is_recorded_whole().then(|| generated.draws.as_slice().into()),
            shape,
            sizes_reached: self.sizes_reached(&generated),
        };
        let mut input = text_input(generated.text.take()?, Some(seed), Arc::new(origin));
        if generated.is_recorded_whole() {
            input.complexity.push(generated.draw_count as u64);
            input.complexity.extend(generated.draws.iter().map(Draw::complexity));
        } else {
            // The same text with its draws recorded is simpler, since it can be shrunk further.
            input.complexity.push(u64::MAX);
            input.description += &self.sizes_in_words(&generated);
        }
        Some(input)
    }

    /// The record of each site that is a size, or `None` where the run did not get to it.
    fn size_records(&self, generated: &Generated) -> impl Iterator<Item = Option<SiteRecord>> {
        let sizes = self.profile.sites_with_role(SiteRole::Size);
        sizes.map(|known| generated.sites.iter().find(|record| record.site == known.site).copied())
    }

    fn sizes_reached(&self, generated: &Generated) -> Vec<u64> {
        self.size_records(generated).map(|record| record.map_or(0, |own| own.reached)).collect()
    }

    /// Such as ", with sizes 50,000 and 20".
    fn sizes_in_words(&self, generated: &Generated) -> String {
        let records = self.size_records(generated).flatten();
        let sizes: Vec<String> = records
            .filter(|record| !record.bounds.is_fraction() && !record.bounds.is_raw())
            .map(|record| thousands(record.bounds.simplest().unsigned_abs() + record.reached))
            .collect();
        match &sizes[..] {
            [] => String::new(),
            [size] => format!(", with size {size}"),
            _ => format!(", with sizes {}", sizes.join(" and ")),
        }
    }
}
