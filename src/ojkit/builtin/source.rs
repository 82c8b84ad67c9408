//! A built-in problem as a source of inputs for `stress`. An input is its own recipe.

use super::statement::{Lazy, Sought, answer_text};
use super::supply::Of;
use crate::base::error::Result;
use crate::base::hash::fingerprint;
use crate::base::rng::Rng;
use crate::process::Runner;
use crate::stress::input::{
    Input, InputRequest, Pass, Plan, Recipe, Recipes, Reproduction, Source, Stage, Unusual,
};
use std::collections::HashSet;
use std::sync::Arc;

struct Known<T>(T);

/// The directed inputs are the opening, and random ones follow.
struct DirectedThenRandom<T> {
    directed: Lazy<T>,
    rng: Rng,
    seen: HashSet<u128>,
}

fn recipe<T: Sought>(input: T) -> Arc<dyn Recipe> {
    Arc::new(Known(input))
}

impl<T: Sought> Source for Of<T> {
    fn plan(&self, seed: u64) -> Box<dyn Plan> {
        let directed = Box::new(T::directed().fuse());
        Box::new(DirectedThenRandom { directed, rng: Rng::new(seed), seen: HashSet::new() })
    }
}

impl<T: Sought> Plan for DirectedThenRandom<T> {
    fn next(&mut self, _: &Runner) -> Result<InputRequest> {
        loop {
            let directed = self.directed.next();
            let is_in_opening = directed.is_some();
            let input = directed.unwrap_or_else(|| T::random(&mut self.rng));
            if self.seen.insert(fingerprint(&input)) {
                return Ok(InputRequest {
                    recipe: recipe(input),
                    stage: Stage::Small,
                    is_in_opening,
                });
            }
        }
    }
}

impl<T: Sought> Known<T> {
    /// Legal and simpler inputs, which are unusual if this one is.
    fn fit_to_replace(&self, others: Lazy<T>) -> Recipes {
        let complexity = self.0.complexity();
        let is_usual = self.0.usual_form().is_none();
        let is_fit = move |other: &T| {
            other.is_official()
                && other.complexity() < complexity
                && other.usual_form().is_none() == is_usual
        };
        Box::new(others.filter(is_fit).map(recipe))
    }
}

impl<T: Sought> Recipe for Known<T> {
    fn make(self: Arc<Self>, _: &Runner) -> Result<Option<Input>> {
        let (class, description) = self.0.size();
        let unusual = |(twin, caveat)| Unusual { usual_twin: recipe(twin), caveat };
        Ok(Some(Input {
            text: self.0.plain().into(),
            answer: Some(answer_text(&self.0)),
            complexity: self.0.complexity(),
            class,
            description,
            seed: None,
            unusual: self.0.usual_form().map(unusual),
            recipe: self,
        }))
    }

    fn simpler(&self) -> Vec<Pass> {
        vec![Box::new(self.fit_to_replace(self.0.simpler()).map(Some))]
    }

    fn unrelated(&self) -> Recipes {
        self.fit_to_replace(self.0.smaller())
    }

    fn again(&self, _: &[u8], _: &Runner) -> Result<Reproduction> {
        Ok(Reproduction::Search)
    }
}
