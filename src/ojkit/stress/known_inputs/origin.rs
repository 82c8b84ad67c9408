//! An input that the user has given, and the origin that shrinks it by the problem's spec.

use crate::base::error::Result;
use crate::process::Runner;
use crate::spec::smaller::{Change, Changes, LegalInput};
use crate::stress::input::{Input, Origin, Recipe, Reproduction, ShrinkPass, text_input};
use std::sync::Arc;

/// The origin of an input that keeps to a spec, or of one that cannot be shrunk.
struct GivenOrigin(Option<LegalInput>);

/// An input that stays as it is.
pub fn unshrinkable(text: Vec<u8>) -> Input {
    text_input(text, None, Arc::new(GivenOrigin(None)))
}

/// An input that is shrunk by its spec. `text` is how it is spelled.
pub fn shrinkable(text: Vec<u8>, legal: LegalInput) -> Input {
    let complexity = legal.complexity();
    Input { complexity, ..text_input(text, None, Arc::new(GivenOrigin(Some(legal)))) }
}

impl Origin for GivenOrigin {
    fn shrink_passes(&self) -> Vec<ShrinkPass> {
        let Some(legal) = &self.0 else { return Vec::new() };
        let pass = |changes: Changes| -> ShrinkPass {
            let legal = legal.clone();
            Box::new(changes.map(move |change| Some(recipe(legal.clone(), change?))))
        };
        legal.changes().into_iter().map(pass).collect()
    }

    fn may_be_illegal(&self) -> bool {
        self.0.is_some()
    }

    fn reproduction(&self, _: &[u8], _: &Runner) -> Result<Reproduction> {
        Ok(Reproduction::SameCommand)
    }
}

fn recipe(legal: LegalInput, change: Change) -> Recipe {
    Box::new(move |_| Ok(legal.changed(&change).map(|own| shrinkable(own.text().into(), own))))
}
