//! An input for the solution, the request that leads to it, and what its origin can do with it.

use crate::base::error::Result;
use crate::base::text::bytes_in_words;
use crate::process::Runner;
use std::path::Path;
use std::sync::Arc;

/// An endless sequence of requests. It follows from the seed, and from how the generator has done so far.
///
/// `None` ends a batch: the next request starts only after all earlier ones have ended. What those
/// have shown is then known, however busy the machine is.
pub type Schedule = Box<dyn FnMut(&Runner) -> Result<Option<InputRequest>> + Send>;

/// One item of a schedule.
pub struct InputRequest {
    pub recipe: Recipe,
    pub kind: InputKind,
    /// Whether it is in the first part of the schedule, which a default run always finishes.
    pub is_in_opening: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum InputKind {
    Ordinary,
    /// It is one of the first, which hold the edges, or the user has named it. The checked build
    /// always gets it.
    Early,
    /// It is as large as inputs get, or the user has given it. It gets fresh processes and the
    /// checked build.
    Thorough,
    /// The same, but it is there to test the limits, and waits only briefly for the reference.
    ForLimits,
}

/// A function that makes one input, on whichever job is free. It gives `None` if the generator
/// makes none.
pub type Recipe = Box<dyn FnOnce(&Runner) -> Result<Option<Input>> + Send>;

#[derive(Clone)]
pub struct Input {
    pub text: Vec<u8>,
    /// The answer, if the input comes with one.
    pub answer: Option<Vec<u8>>,
    /// The measure that shrinking lowers. Of two inputs, the one with the lower list is simpler.
    pub complexity: Vec<u64>,
    pub size_class: SizeClass,
    /// Such as "2 pairs".
    pub description: String,
    /// The seed that a generator was given for it.
    pub seed: Option<u64>,
    pub origin: Arc<dyn Origin>,
}

/// The shape that a generator was steered to, in the words of `--shape`.
#[derive(Clone)]
pub struct ShapeName {
    /// Such as `falling/3333`.
    pub whole: String,
    /// What the shapes of one generator have in common that differ from it only in size.
    pub series: String,
}

/// A range of sizes, for counting the inputs that passed.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct SizeClass {
    pub rank: usize,
    pub name: String,
}

/// How an input was made. That decides how it can be shrunk and reproduced.
pub trait Origin: Send + Sync {
    /// The ways to make the input simpler, boldest first. The shrinker drops what is no simpler.
    fn shrink_passes(&self) -> Vec<ShrinkPass> {
        Vec::new()
    }

    /// How a later command can test the input again. `text` is the input's.
    fn reproduction(&self, text: &[u8], runner: &Runner) -> Result<Reproduction>;

    /// The file of the user's generator that has made the input, if one has.
    fn generator(&self) -> Option<&Path> {
        None
    }

    fn shape(&self) -> Option<ShapeName> {
        None
    }

    /// Whether its smaller forms keep only to what was read of the problem, and so may be illegal.
    fn may_be_illegal(&self) -> bool {
        false
    }

    /// Why a judge may never meet a failure on the input.
    fn caveat(&self, _: FailsAlike<Input>) -> Result<Option<&'static str>> {
        Ok(None)
    }
}

/// One way to make an input simpler, as a sequence of candidates. A step that does not apply is
/// `None`, so that the shrinker can go on from the same step once the input has changed.
pub type ShrinkPass = Box<dyn Iterator<Item = Option<Recipe>> + Send>;

/// A function that tells whether the solution fails on another input with the same verdict.
pub type FailsAlike<'a, T> = &'a dyn Fn(T) -> Result<bool>;

/// What a `reproduce` line asks for.
#[derive(Debug, PartialEq)]
pub enum Reproduction {
    /// The same command, which starts from an input of the user's.
    SameCommand,
    /// The same search, up to the case that led to the input.
    SameSearch,
    /// What the generator prints for this seed when it is not steered.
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
    Impossible,
}

/// One schedule in which several take turns. Its opening lasts until each of theirs is over.
pub fn taking_turns(mut schedules: Vec<Schedule>) -> Schedule {
    let mut are_in_opening = vec![true; schedules.len()];
    let mut turn = 0;
    Box::new(move |runner| {
        // An input that tests the limits is a batch of its own, so no other may come between.
        let Some(request) = schedules[turn](runner)? else { return Ok(None) };
        are_in_opening[turn] = request.is_in_opening;
        if request.kind != InputKind::ForLimits {
            turn = (turn + 1) % schedules.len();
        }
        Ok(Some(InputRequest { is_in_opening: are_in_opening.contains(&true), ..request }))
    })
}

/// A text as an input, with the seed if a generator has made it. The shorter of two is the simpler.
pub fn text_input(text: Vec<u8>, seed: Option<u64>, origin: Arc<dyn Origin>) -> Input {
    let digits = text.len().saturating_sub(1).max(1).ilog10() + 1;
    let name = format!("up to {} bytes", 10_u64.pow(digits));
    Input {
        answer: None,
        complexity: vec![text.len() as u64],
        size_class: SizeClass { rank: digits as usize, name },
        description: format!("an input of {}", bytes_in_words(text.len())),
        seed,
        origin,
        text,
    }
}
