//! The inputs of a steered generator: how they are made, made simpler, and met again.
//!
//! A large input is known by its shape, and shrinks by its sizes. Once its draws are few enough to be
//! recorded, it shrinks by edits to them.

use super::draws::{self, ANY_SITE, Draw};
use super::edits::{self, Edit};
use super::plan::{DrawPlan, DrawStrategy, Generated, MOST_DRAWS, USUALLY_RECORDED, Visit};
use super::profile::{GeneratorProfile, SiteRole};
use super::program::{GeneratorProgram, class_of, description_of};
use super::schedule::{Planner, Wish};
use super::shape::{Shape, ValuePattern};
use crate::base::error::Result;
use crate::base::hash::fingerprint;
use crate::base::lock;
use crate::base::text::thousands;
use crate::process::Runner;
use crate::stress::input::{Input, InputRequest, Pass, Plan, Recipe, Recipes, Reproduction};
use std::collections::HashMap;
use std::iter;
use std::sync::{Arc, Mutex};

/// Runs with up to so many draws are remembered: the sweep and the shrinker ask for many twice.
const MOST_DRAWS_REMEMBERED: usize = 100;
const MOST_BYTES_REMEMBERED: usize = 1000;
/// Draws that are recorded for a large input whose sizes will go no lower.
const MOST_RECORDED: usize = 300_000;
/// The longest `--draws` that a command to reproduce a failure spells out.
const LONGEST_SPELLING: usize = 160;
/// Random tiny inputs that are tried in place of one that fails.
const TINY_TRIES: u64 = 120;
/// What is left of a size after each step. Finer steps would end right at a limit, where a
/// failure may not happen again.
const SIXTY_FOURTHS_LEFT: [u64; 6] = [0, 1, 8, 32, 48, 56];

/// A generator that can be steered.
pub struct Steerable {
    launcher: Arc<GeneratorProgram>,
    survey: GeneratorProfile,
    traces: Mutex<HashMap<u128, Generated>>,
}

#[derive(Clone)]
struct Steered {
    generator: Arc<Steerable>,
    seed: u64,
    how: How,
    /// The last shape on the way to this input that is known to make one.
    ancestor: Option<Ancestor>,
}

#[derive(Clone)]
enum How {
    Shaped { shape: Shape, recorded: usize },
    Ordered(DrawPlan),
    Edited(Arc<[Draw]>, Edit),
}

#[derive(Clone)]
struct Ancestor {
    shape: Shape,
    /// The sizes that it really had, where a bound was below the shape's.
    reached: Vec<u64>,
    text: u128,
}

struct SteeredPlan {
    generator: Arc<Steerable>,
    planner: Planner,
}

impl Steerable {
    pub fn new(launcher: Arc<GeneratorProgram>, survey: GeneratorProfile) -> Arc<Steerable> {
        Arc::new(Steerable { launcher, survey, traces: Mutex::default() })
    }

    pub fn plan(self: &Arc<Self>, seed: u64) -> Box<dyn Plan> {
        let planner = Planner::new(self.survey.clone(), seed);
        Box::new(SteeredPlan { generator: self.clone(), planner })
    }

    pub fn of_shape(self: &Arc<Self>, seed: u64, shape: Shape) -> Arc<dyn Recipe> {
        self.recipe(seed, How::Shaped { shape, recorded: USUALLY_RECORDED })
    }

    pub fn of_values(self: &Arc<Self>, seed: u64, values: &[i64]) -> Arc<dyn Recipe> {
        let values = values.iter().map(|&value| (ANY_SITE, value)).collect();
        self.recipe(seed, How::Ordered(self.replaying(seed, values)))
    }

    fn recipe(self: &Arc<Self>, seed: u64, how: How) -> Arc<dyn Recipe> {
        Arc::new(Steered { generator: self.clone(), seed, how, ancestor: None })
    }

    fn replaying(&self, seed: u64, values: Vec<(draws::Site, i64)>) -> DrawPlan {
        let budget = self.survey.small_budget() + 2 * values.len();
        DrawPlan {
            values,
            recorded: budget,
            ..DrawPlan::uniform(seed, DrawStrategy::Simplest, budget)
        }
    }

    fn run(&self, orders: &DrawPlan, runner: &Runner) -> Result<Generated> {
        let key = fingerprint(orders);
        if let Some(known) = lock(&self.traces).get(&key) {
            return Ok(known.clone());
        }
        let trace = self.launcher.run_steered(orders, runner)?;
        let bytes = trace.text.as_ref().map_or(0, Vec::len);
        if trace.draw_count <= MOST_DRAWS_REMEMBERED && bytes <= MOST_BYTES_REMEMBERED {
            lock(&self.traces).insert(key, trace.clone());
        }
        Ok(trace)
    }

    /// Lowers the sizes until the input takes no more draws than any input may.
    fn run_shape(
        &self,
        shape: &mut Shape,
        seed: u64,
        recorded: usize,
        runner: &Runner,
    ) -> Result<Generated> {
        loop {
            let trace =
                self.run(&DrawPlan { recorded, ..shape.orders(&self.survey, seed) }, runner)?;
            let largest = self.sizes_reached(&trace).into_iter().max().unwrap_or(0);
            if trace.draw_count <= MOST_DRAWS || largest == 0 {
                return Ok(trace);
            }
            // Such an input is mostly a grid, whose side can be about the root of the budget.
            let most = (largest / 2).min((MOST_DRAWS as u64 / 2).isqrt());
            shape.sizes.iter_mut().for_each(|size| *size = most.min(*size));
        }
    }

    fn size_visits<'a>(&'a self, trace: &'a Generated) -> impl Iterator<Item = Option<&'a Visit>> {
        let sizes = self.survey.with_purpose(SiteRole::Size);
        sizes.map(|known| trace.visits.iter().find(|visit| visit.site == known.site))
    }

    fn sizes_reached(&self, trace: &Generated) -> Vec<u64> {
        self.size_visits(trace).map(|visit| visit.map_or(0, |visit| visit.reached)).collect()
    }

    /// Such as "an input of 1.9 MB, with sizes 50,000 and 20".
    fn describe(&self, trace: &Generated, text: &[u8]) -> String {
        let whole = self.size_visits(trace).flatten().filter(|visit| !visit.bounds.is_fraction());
        let size =
            |visit: &Visit| thousands(visit.bounds.simplest().unsigned_abs() + visit.reached);
        let sizes: Vec<String> = whole.map(size).collect();
        if trace.is_recorded_whole() || sizes.is_empty() {
            return description_of(text);
        }
        let noun = if sizes.len() == 1 { "size" } else { "sizes" };
        format!("{}, with {noun} {}", description_of(text), sizes.join(" and "))
    }
}

impl Plan for SteeredPlan {
    fn next(&mut self, runner: &Runner) -> Result<InputRequest> {
        let generator = &self.generator;
        let planned = self.planner.next(|orders| Ok(generator.run(orders, runner)?.draws))?;
        let recipe = match planned.wish {
            Wish::Shape(shape) => generator.of_shape(planned.seed, shape),
            Wish::Plan(orders) => generator.recipe(orders.seed, How::Ordered(orders)),
        };
        Ok(InputRequest { recipe, stage: planned.stage, is_in_opening: planned.is_in_opening })
    }
}

impl Steered {
    fn with(&self, how: How) -> Arc<dyn Recipe> {
        Arc::new(Steered { how, ..self.clone() })
    }

    /// Runs the generator, and gives the recipe as it stands after that.
    fn run(&self, runner: &Runner) -> Result<(Generated, Steered)> {
        let generator = &self.generator;
        let mut made = self.clone();
        let trace = match &mut made.how {
            How::Ordered(orders) => generator.run(orders, runner)?,
            How::Edited(draws, edit) => {
                let values = edit.apply(draws).iter().map(|draw| (draw.site, draw.value)).collect();
                generator.run(&generator.replaying(self.seed, values), runner)?
            }
            How::Shaped { shape, recorded } => {
                let trace = generator.run_shape(shape, self.seed, *recorded, runner)?;
                made.ancestor = Some(Ancestor {
                    shape: shape.clone(),
                    reached: generator.sizes_reached(&trace),
                    text: fingerprint(trace.text.as_deref().unwrap_or_default()),
                });
                trace
            }
        };
        if trace.is_recorded_whole() {
            made.how = How::Edited(trace.draws.as_slice().into(), Edit::default());
        }
        Ok((trace, made))
    }

    /// All sizes together, then each alone, then the plainest values, and last a record of the draws.
    fn smaller_shapes(&self, ancestor: &Ancestor) -> Vec<Pass> {
        let style = ancestor.shape.style;
        let shaped =
            |shape: Shape, recorded: usize| Some(self.with(How::Shaped { shape, recorded }));
        let scaling = |is_scaled: &dyn Fn(usize) -> bool| -> Pass {
            let step = |left: u64| {
                let scaled = |(at, &size): (usize, &u64)| {
                    if is_scaled(at) { size * left / 64 } else { size }
                };
                let sizes: Vec<u64> = ancestor.reached.iter().enumerate().map(scaled).collect();
                shaped(Shape { style, sizes: sizes.clone() }, USUALLY_RECORDED)
                    .filter(|_| sizes != ancestor.reached)
            };
            Box::new(SIXTY_FOURTHS_LEFT.map(step).into_iter())
        };
        let mut passes = vec![scaling(&|_| true)];
        if ancestor.reached.len() > 1 {
            passes.extend((0..ancestor.reached.len()).map(|only| scaling(&|at| at == only)));
        }
        let plainest = Shape { style: ValuePattern::Low, ..ancestor.shape.clone() };
        passes.push(Box::new(iter::once(shaped(plainest, USUALLY_RECORDED))));
        passes.push(Box::new(iter::once(shaped(ancestor.shape.clone(), MOST_RECORDED))));
        passes
    }

    fn edited(&self, draws: &Arc<[Draw]>, edits: edits::Edits) -> Pass {
        let (base, draws) = (self.clone(), draws.clone());
        Box::new(edits.map(move |edit| Some(base.with(How::Edited(draws.clone(), edit?)))))
    }

    fn tiny_inputs(&self, draws: &[Draw]) -> Recipes {
        let generator = self.generator.clone();
        let first_seed = (fingerprint(draws) % 1_000_000) as u64;
        let tries = TINY_TRIES.min(20 * draws.len() as u64);
        Box::new((0..tries).map(move |index| {
            let growing = Shape::even(ValuePattern::Tiny, 1 + 8 * index / tries);
            generator.of_shape(first_seed + index, growing)
        }))
    }
}

impl Recipe for Steered {
    fn make(self: Arc<Self>, runner: &Runner) -> Result<Option<Input>> {
        let (trace, made) = self.run(runner)?;
        let Some(text) = &trace.text else { return Ok(None) };
        // With its draws recorded, an input is a step nearer to being shrunk.
        let mut complexity = vec![text.len() as u64, u64::MAX];
        if trace.is_recorded_whole() {
            complexity[1] = trace.draw_count as u64;
            complexity.extend(trace.draws.iter().map(Draw::complexity));
        }
        Ok(Some(Input {
            text: text.clone(),
            answer: None,
            complexity,
            class: class_of(text),
            description: self.generator.describe(&trace, text),
            seed: Some(self.seed),
            unusual: None,
            recipe: Arc::new(made),
        }))
    }

    fn simpler(&self) -> Vec<Pass> {
        match (&self.how, &self.ancestor) {
            (How::Edited(draws, _), _) => {
                edits::passes(draws).into_iter().map(|edits| self.edited(draws, edits)).collect()
            }
            (How::Shaped { .. }, Some(ancestor)) => self.smaller_shapes(ancestor),
            _ => Vec::new(),
        }
    }

    fn unrelated(&self) -> Recipes {
        let How::Edited(draws, _) = &self.how else { return Box::new(iter::empty()) };
        let rerolled = self.edited(draws, edits::rerolled(draws)).flatten();
        Box::new(rerolled.chain(self.tiny_inputs(draws)))
    }

    fn again(&self, text: &[u8], runner: &Runner) -> Result<Reproduction> {
        if !self.generator.survey.repeats_itself {
            return Ok(Reproduction::Never);
        }
        let seed = self.seed;
        let draws = match &self.how {
            How::Edited(draws, _) => draws::spell(draws),
            How::Ordered(orders) => {
                let whole = DrawPlan { recorded: orders.budget, ..orders.clone() };
                draws::spell(&self.generator.run(&whole, runner)?.draws)
            }
            How::Shaped { .. } => String::new(),
        };
        let spells_within = |most: usize| (1..=most).contains(&draws.len());
        Ok(match &self.ancestor {
            Some(ancestor)
                if !spells_within(LONGEST_SPELLING) && ancestor.text == fingerprint(text) =>
            {
                Reproduction::Shape { seed, shape: ancestor.shape.to_string() }
            }
            _ if spells_within(2000) => Reproduction::Draws { seed, draws },
            _ => Reproduction::Search,
        })
    }
}
