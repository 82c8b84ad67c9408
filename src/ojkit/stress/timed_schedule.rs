//! Hands out the requests of a schedule in batches, until its deadline.

use super::input::{InputRequest, Schedule};
use super::settings::Deadline;
use crate::base::error::Result;
use crate::process::Runner;
use std::time::{Duration, Instant};

/// The least time for the inputs that follow the opening, however long that has taken.
const LEAST_TIME_AFTER_OPENING: Duration = Duration::from_secs(5);

pub struct TimedSchedule {
    schedule: Schedule,
    deadline: Deadline,
    started: Instant,
    /// Whether a request was handed out. The first always is.
    has_begun: bool,
    opening_ended: Option<Instant>,
}

impl TimedSchedule {
    pub fn new(schedule: Schedule, deadline: Deadline, started: Instant) -> TimedSchedule {
        TimedSchedule { schedule, deadline, started, has_begun: false, opening_ended: None }
    }

    pub fn is_over(&self) -> bool {
        match self.deadline {
            Deadline::Never => false,
            Deadline::At(time) => self.has_begun && self.started.elapsed() >= time,
            Deadline::AfterOpening(time) => {
                self.started.elapsed() >= time
                    && self.opening_ended.is_some_and(|at| at.elapsed() >= LEAST_TIME_AFTER_OPENING)
            }
        }
    }

    /// The next request of a batch. `None` ends the batch, and the search too if it `is_over`.
    pub fn next(&mut self, runner: &Runner) -> Result<Option<InputRequest>> {
        if self.is_over() {
            return Ok(None);
        }
        let Some(request) = (self.schedule)(runner)? else { return Ok(None) };
        self.has_begun = true;
        if !request.is_in_opening {
            self.opening_ended.get_or_insert_with(Instant::now);
        }
        Ok(Some(request))
    }
}
