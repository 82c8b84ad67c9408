//! Hands the steps of a plan to parallel jobs, until time is up.

use super::input::{InputRequest, Plan};
use crate::base::error::Result;
use crate::process::Runner;
use std::time::Duration;

/// When no further step starts.
#[derive(Clone, Copy)]
pub enum Deadline {
    Never,
    At(Duration),
    /// Then, or once the opening of the plan is through, whichever is later.
    AfterOpening(Duration),
}

pub struct Queue {
    plan: Box<dyn Plan>,
    deadline: Deadline,
    started_any: bool,
    /// Whether the plan has shown a step beyond its opening.
    pub is_past_opening: bool,
}

impl Queue {
    pub fn new(plan: Box<dyn Plan>, deadline: Deadline) -> Queue {
        Queue { plan, deadline, started_any: false, is_past_opening: false }
    }

    /// `None` once time is up. The first step always starts.
    pub fn start_next(
        &mut self,
        elapsed: Duration,
        runner: &Runner,
    ) -> Result<Option<InputRequest>> {
        let is_late = match self.deadline {
            Deadline::Never => false,
            Deadline::At(time) => elapsed >= time && self.started_any,
            Deadline::AfterOpening(time) => elapsed >= time && self.is_past_opening,
        };
        if is_late {
            return Ok(None);
        }
        let step = self.plan.next(runner)?;
        self.started_any = true;
        self.is_past_opening |= !step.is_in_opening;
        Ok(Some(step))
    }
}
