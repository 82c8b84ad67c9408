//! A built-in problem as a source of inputs for `stress`.

use super::problem::{BuiltInProblem, case_of};
use crate::base::error::Result;
use crate::base::hash::fingerprint;
use crate::base::rng::Rng;
use crate::judge::Case;
use crate::process::Runner;
use crate::stress::input::{
    FailsAlike, Input, InputKind, InputRequest, Origin, Recipe, Reproduction, Schedule, ShrinkPass,
};
use crate::value::literal::Parsed;
use std::collections::HashSet;
use std::sync::Arc;

/// The unrelated inputs that one pass tries. The likeliest come first.
const UNRELATED_TRIED: usize = 300;

/// The origin of a built-in problem's input, which is the input itself.
struct BuiltInOrigin<T>(T);

/// The directed inputs as the opening, and then random ones. None comes twice.
pub fn schedule<T: BuiltInProblem>(seed: u64) -> Schedule {
    let (mut directed, mut rng, mut seen) = (T::directed().fuse(), Rng::new(seed), HashSet::new());
    Box::new(move |_| {
        loop {
            let next = directed.next();
            let is_in_opening = next.is_some();
            let own = next.unwrap_or_else(|| T::random(&mut rng));
            if seen.insert(fingerprint(&own)) {
                let kind = if is_in_opening { InputKind::Early } else { InputKind::Ordinary };
                return Ok(Some(InputRequest { recipe: recipe(own), kind, is_in_opening }));
            }
        }
    })
}

/// A user's text as an input, if it is within the official limits.
pub fn read<T: BuiltInProblem>(mut text: &[u8]) -> Parsed<Input> {
    let own = T::read(&mut text)?;
    if own.is_legal() { Ok(input(own)) } else { Err("it is outside the official limits".into()) }
}

fn recipe(own: impl BuiltInProblem) -> Recipe {
    Box::new(|_| Ok(Some(input(own))))
}

fn input(own: impl BuiltInProblem) -> Input {
    let Case { input: text, answer } = case_of(&own);
    let ((size_class, description), complexity) = (own.size(), own.complexity());
    let origin = Arc::new(BuiltInOrigin(own));
    Input { text, answer, complexity, size_class, description, seed: None, origin }
}

impl<T: BuiltInProblem> Origin for BuiltInOrigin<T> {
    fn shrink_passes(&self) -> Vec<ShrinkPass> {
        let complexity = self.0.complexity();
        let is_fit = move |other: &T| other.is_legal() && other.complexity() < complexity;
        let related = self.0.simpler().filter(is_fit.clone());
        let unrelated = self.0.unrelated().filter(is_fit).take(UNRELATED_TRIED);
        vec![Box::new(related.map(recipe).map(Some)), Box::new(unrelated.map(recipe).map(Some))]
    }

    fn reproduction(&self, _: &[u8], _: &Runner) -> Result<Reproduction> {
        Ok(Reproduction::SameSearch)
    }

    fn caveat(&self, fails_alike: FailsAlike<Input>) -> Result<Option<&'static str>> {
        self.0.caveat(&|other| fails_alike(input(other)))
    }
}
