//! Stress testing: a search for failures, on a built-in problem's inputs or on a generator's.

pub mod built_in;
pub mod generated;
pub mod search;

use crate::judge::cases::Test;
use crate::judge::solution::Solution;
use crate::judge::{Judge, Outcome};
use crate::problems::{Input, Model};
use std::time::Duration;

/// Which cases to try, and for how long.
#[derive(Clone, Copy)]
pub struct Budget {
    pub seed: u64,
    pub cases: Option<usize>,
    pub time: Option<Duration>,
    /// For each failure; `None` for the default.
    pub shrinking: Option<Duration>,
}

/// The solution under test, and what it is held to.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub solution: &'a Solution,
    pub judge: &'a Judge,
}

/// A failing case, as small as it could be made.
pub struct Failure {
    pub test: Test,
    pub outcome: Outcome,
    /// What the input is and where it came from.
    pub title: String,
    pub replay: Replay,
    /// Only for a built-in problem.
    pub insight: Option<Insight>,
}

/// The seed and the number of cases that find a failure again.
#[derive(Clone, Copy)]
pub struct Replay {
    pub seed: u64,
    pub cases: usize,
}

pub struct Insight {
    pub model: &'static dyn Model,
    pub input: Input,
    /// Why a judge may never meet this failure.
    pub caveat: Option<&'static str>,
    /// The time bound of shrinking, if that is what ended it.
    pub stopped_at: Option<Duration>,
}
