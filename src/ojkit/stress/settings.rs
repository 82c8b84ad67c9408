//! What a user asks of one run of `stress`: which inputs to try, and for how long.

use super::generator::Replay;
use std::time::{Duration, Instant};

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

impl Deadline {
    /// When a helper that still runs is stopped, if the time counts from `started`. That is within the
    /// solution's `time_limit` of a deadline that the user has set.
    pub fn cutoff(self, started: Instant, time_limit: Duration) -> Option<Instant> {
        let Deadline::At(time) = self else { return None };
        Some(started + time + time_limit / 2)
    }
}
