//! Where `stress` gets its inputs, and simpler ones in place of one that fails.

mod draws;
pub mod generator;

use crate::base::error::Result;
use crate::process::Runner;
use std::sync::Arc;

/// Recipes are only made when they are asked for.
pub type Recipes = Box<dyn Iterator<Item = Arc<dyn Recipe>> + Send>;
/// One way of making an input simpler, tried step by step. A step that does not apply is `None`,
/// so that the shrinker can go on from the same step once the input has changed.
pub type Pass = Box<dyn Iterator<Item = Option<Arc<dyn Recipe>>> + Send>;

pub trait Source: Sync {
    /// Endless, and the same for the same seed.
    fn recipes(&self, seed: u64) -> Recipes;
    /// How many of the first recipes aim at known mistakes.
    fn directed(&self) -> usize {
        0
    }
    /// How many more cases are worth trying after a failure, for another kind or a shorter input.
    fn further_cases(&self) -> usize {
        500
    }
}

/// How to make one input.
pub trait Recipe: Send + Sync {
    /// `None` if it turns out to make no legal input.
    fn make(self: Arc<Self>, runner: &Runner, warm: bool) -> Result<Option<Input>>;
    /// If the source has its own reference.
    fn answer(&self) -> Option<Vec<u8>> {
        None
    }
    /// Ways to take something away, boldest first. The shrinker drops what is no simpler.
    fn simpler(&self) -> Vec<Pass>;
    /// Unrelated inputs that may be simpler, for when taking things away stalls.
    fn smaller(&self) -> Recipes;
    /// For a legal input of a kind that the judge seems not to use: its usual twin, and what to
    /// say if a solution fails on the one but not on the other.
    fn usual_form(&self) -> Option<(Arc<dyn Recipe>, &'static str)> {
        None
    }
    /// Recipes of one weight make inputs that are about as hard to answer.
    fn weight(&self) -> Option<u32> {
        None
    }
    /// For a generator's input, what makes it again.
    fn replay(&self) -> Option<Replay> {
        None
    }
}

#[derive(Clone)]
pub struct Input {
    pub text: Vec<u8>,
    /// Of two inputs, the one with the lower list is simpler.
    pub complexity: Vec<u64>,
    pub size: Size,
    /// Such as "2 pairs".
    pub description: String,
    pub recipe: Arc<dyn Recipe>,
}

/// A class of inputs, for counting those that passed.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub rank: usize,
    pub name: String,
}

pub struct Replay {
    pub seed: u64,
    /// `None` for the generator's own input.
    pub draws: Option<Vec<i64>>,
}
