//! How an input of a steered generator is shrunk and reproduced.
//!
//! A large input is known by its shape, and shrinks by its sizes. Once its draws are few enough to
//! be recorded, it shrinks by edits to them.

use super::draws::{self, Draw};
use super::edits::{self, Edit, Edits};
use super::reroll;
use super::shape::{Shape, ValuePattern};
use super::steered::SteeredGenerator;
use crate::base::error::Result;
use crate::process::Runner;
use crate::stress::input::{Origin, Recipe, Reproduction, ShapeName, ShrinkPass};
use std::iter;
use std::path::Path;
use std::sync::Arc;

/// The draws that are recorded for a large input whose sizes will go no lower.
const MOST_RECORDED: usize = 300_000;
/// The length of `--draws` up to which a `reproduce` line prefers that to a shape.
const SHORT_SPELLING: usize = 160;
/// The longest `--draws` in any `reproduce` line.
const LONGEST_SPELLING: usize = 2000;
/// What is left of a size after each step. Finer steps would end right at a limit, where a
/// failure may not happen again.
const SIXTY_FOURTHS_LEFT: [u64; 6] = [0, 1, 8, 32, 48, 56];

pub struct SteeredOrigin {
    pub generator: Arc<SteeredGenerator>,
    pub seed: u64,
    /// All the draws, if they were few enough to be recorded.
    pub draws: Option<Arc<[Draw]>>,
    /// The shape that made the input, if one did.
    pub shape: Option<Shape>,
    /// The sizes that the input has. A bound may have kept them below the shape's.
    pub sizes_reached: Vec<u64>,
}

impl Origin for SteeredOrigin {
    fn shrink_passes(&self) -> Vec<ShrinkPass> {
        match (&self.draws, &self.shape) {
            (Some(draws), _) => {
                let passes = edits::passes(draws).into_iter().chain([reroll::edits(draws)]);
                passes.map(|edits| self.edited(draws, edits)).collect()
            }
            (None, Some(shape)) => self.passes_on_shape(shape),
            (None, None) => Vec::new(),
        }
    }

    fn generator(&self) -> Option<&Path> {
        Some(&self.generator.program.built.path)
    }

    fn shape(&self) -> Option<ShapeName> {
        let shape = self.shape.as_ref()?;
        let series = format!("{} {}", self.generator()?.display(), shape.series());
        Some(ShapeName { whole: shape.to_string(), series })
    }

    fn reproduction(&self, _: &[u8], runner: &Runner) -> Result<Reproduction> {
        if !self.generator.repeats_itself(runner)? {
            return Ok(Reproduction::Impossible);
        }
        let seed = self.seed;
        let draws = self.draws.as_deref().map(draws::spell).unwrap_or_default();
        Ok(match (draws.len(), &self.shape) {
            (1..=SHORT_SPELLING, _) | (1..=LONGEST_SPELLING, None) => {
                Reproduction::Draws { seed, draws }
            }
            (_, Some(shape)) => Reproduction::Shape { seed, shape: shape.to_string() },
            (_, None) => Reproduction::SameSearch,
        })
    }
}

impl SteeredOrigin {
    /// The passes for a large input: all sizes together, then each alone, then the lowest values,
    /// and last a record of the draws.
    fn passes_on_shape(&self, shape: &Shape) -> Vec<ShrinkPass> {
        let only = |recipe: Recipe| -> ShrinkPass { Box::new(iter::once(Some(recipe))) };
        let count = self.sizes_reached.len();
        let mut passes = vec![self.lower_sizes(shape.pattern, |_| true)];
        if count > 1 {
            passes.extend((0..count).map(|one| self.lower_sizes(shape.pattern, |at| at == one)));
        }
        let lowest = Shape { pattern: ValuePattern::Low, ..shape.clone() };
        passes.push(only(self.generator.of_shape(lowest, self.seed)));
        passes.push(only(self.generator.of_shape_recording(
            MOST_RECORDED,
            shape.clone(),
            self.seed,
        )));
        passes
    }

    /// The pass that lowers some of the sizes, which `is_lowered` picks by their index.
    fn lower_sizes(&self, pattern: ValuePattern, is_lowered: impl Fn(usize) -> bool) -> ShrinkPass {
        let candidate = |left: u64| {
            let size = |(at, &size): (usize, &u64)| {
                if is_lowered(at) { size * left / 64 } else { size }
            };
            let sizes: Vec<u64> = self.sizes_reached.iter().enumerate().map(size).collect();
            let has_changed = sizes != self.sizes_reached;
            has_changed.then(|| self.generator.of_shape(Shape { pattern, sizes }, self.seed))
        };
        Box::new(SIXTY_FOURTHS_LEFT.map(candidate).into_iter())
    }

    /// The pass that applies each of some edits to the draws.
    fn edited(&self, draws: &Arc<[Draw]>, edits: Edits) -> ShrinkPass {
        let (generator, draws, seed) = (self.generator.clone(), draws.clone(), self.seed);
        let recipe = move |edit: Edit| -> Recipe {
            let (generator, draws) = (generator.clone(), draws.clone());
            // The shrinker skips many steps, so an edit is only applied once its input is wanted.
            Box::new(move |runner| {
                let values =
                    edit.apply(&draws).iter().map(|draw| (draw.site, draw.value)).collect();
                generator.of_plan(generator.plan_of_values(values, seed))(runner)
            })
        };
        Box::new(edits.map(move |edit| edit.map(&recipe)))
    }
}
