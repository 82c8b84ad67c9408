//! What `stress` asks of a source of inputs: a plan, and recipes that make and simplify inputs.

use crate::base::error::Result;
use crate::process::Runner;
use std::sync::Arc;

pub const FURTHER_CASES: usize = 500;

pub trait Source: Sync {
    /// The same for the same seed, on any machine.
    fn plan(&self, seed: u64) -> Box<dyn Plan>;

    /// How many more cases are worth trying after a failure, for another kind or a shorter input.
    fn further_cases(&self) -> usize {
        FURTHER_CASES
    }
}

/// An endless sequence of inputs to try.
pub trait Plan: Send {
    fn next(&mut self, runner: &Runner) -> Result<InputRequest>;
}

pub struct InputRequest {
    pub recipe: Arc<dyn Recipe>,
    pub stage: Stage,
    /// The opening is the start of the plan. With default settings, no run passes without it.
    pub is_in_opening: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Small,
    /// Large in its size or its values, so that the reference may take its whole time limit.
    Medium,
    /// As large as inputs get. It is there for the limits, and waits for no slow reference.
    Largest,
}

/// How to make one input.
pub trait Recipe: Send + Sync {
    /// `None` if it turns out to make no legal input.
    fn make(self: Arc<Self>, runner: &Runner) -> Result<Option<Input>>;
    /// Ways to take something away, boldest first. The shrinker drops what is no simpler.
    fn simpler(&self) -> Vec<Pass>;
    /// Unrelated inputs that may be simpler, for when taking things away stalls.
    fn unrelated(&self) -> Recipes;
    /// How a later call can meet the input again, which this recipe has made as `text`.
    fn again(&self, text: &[u8], runner: &Runner) -> Result<Reproduction>;
}

/// Recipes are only made when they are asked for.
pub type Recipes = Box<dyn Iterator<Item = Arc<dyn Recipe>> + Send>;

/// One way of making an input simpler, tried step by step. A step that does not apply is `None`,
/// so that the shrinker can go on from the same step once the input has changed.
pub type Pass = Box<dyn Iterator<Item = Option<Arc<dyn Recipe>>> + Send>;

#[derive(Clone)]
pub struct Input {
    pub text: Vec<u8>,
    /// If the source has its own reference.
    pub answer: Option<Vec<u8>>,
    /// Of two inputs, the one with the lower list is simpler.
    pub complexity: Vec<u64>,
    pub class: SizeClass,
    /// Such as "2 pairs".
    pub description: String,
    /// What a generator was given for it.
    pub seed: Option<u64>,
    pub unusual: Option<Unusual>,
    /// Makes it again, and knows more of it than the recipe that first made it.
    pub recipe: Arc<dyn Recipe>,
}

/// About a legal input of a kind that the judge seems not to use.
#[derive(Clone)]
pub struct Unusual {
    pub usual_twin: Arc<dyn Recipe>,
    /// What to say if a solution fails on the input but not on its twin.
    pub caveat: &'static str,
}

/// A class of inputs, for counting those that passed.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct SizeClass {
    pub rank: usize,
    pub name: String,
}

/// How to meet an input again.
#[derive(Debug, PartialEq)]
pub enum Reproduction {
    /// By the same search, up to the case that led to it.
    Search,
    /// As what the generator prints for this seed when it is left alone.
    Seed(u64),
    Draws {
        seed: u64,
        draws: String,
    },
    Shape {
        seed: u64,
        shape: String,
    },
    /// The generator does not repeat itself.
    Never,
}
