//! What a user asks of one run of `stress`: which inputs to try, and for how long.

use super::generator::Replay;
use std::time::Duration;

pub struct StressSettings {
    pub seed: u64,
    /// The number of different inputs after which the search ends.
    pub cases: Option<usize>,
    pub deadline: Deadline,
    /// The time for shrinking each failure.
    pub shrink_time: Duration,
    pub saves_failures: bool,
    /// One input to judge as it is, in place of a search.
    pub replay: Option<Replay>,
}

/// The time after which no further input is started.
#[derive(Clone, Copy)]
pub enum Deadline {
    Never,
    At(Duration),
    /// At this time, or once the opening of the schedule is through, whichever is later.
    AfterOpening(Duration),
}

/// A function that shows a line about how far the work has come.
pub type ShowProgress<'a> = &'a mut dyn FnMut(String);
