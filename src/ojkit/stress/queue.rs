//! Hands the steps of a plan to parallel jobs, until time is up.
//!
//! A rung can keep the reference busy for its whole time limit. So that not every job ends up
//! waiting on one, rungs run one at a time, in order, and the other jobs go on with what follows.

use super::input::{InputRequest, Plan, Stage};
use crate::base::error::Result;
use crate::process::Runner;
use std::collections::VecDeque;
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
    /// Whether a step may start before a rung that precedes it. Without that, the steps that a
    /// number of cases takes are the same on every machine.
    allows_overtaking: bool,
    held_rungs: VecDeque<InputRequest>,
    rungs_under_way: usize,
    started_any: bool,
    /// Whether the plan has shown a step beyond its opening.
    is_past_opening: bool,
}

impl Queue {
    pub fn new(plan: Box<dyn Plan>, deadline: Deadline, allows_overtaking: bool) -> Queue {
        Queue {
            plan,
            deadline,
            allows_overtaking,
            held_rungs: VecDeque::new(),
            rungs_under_way: 0,
            started_any: false,
            is_past_opening: false,
        }
    }

    /// `None` once time is up. The first step always starts.
    pub fn start_next(
        &mut self,
        elapsed: Duration,
        runner: &Runner,
    ) -> Result<Option<InputRequest>> {
        let step = match self.deadline {
            Deadline::At(time) if elapsed >= time && self.started_any => None,
            Deadline::AfterOpening(time) if elapsed >= time => self.next_of_opening(runner)?,
            _ => Some(self.next(runner)?),
        };
        self.started_any = true;
        self.rungs_under_way += step.iter().filter(|step| step.stage == Stage::Medium).count();
        Ok(step)
    }

    pub fn may_be_overtaken(&self, step: &InputRequest) -> bool {
        self.allows_overtaking && step.stage == Stage::Medium
    }

    pub fn finish(&mut self, stage: Stage) {
        self.rungs_under_way -= usize::from(stage == Stage::Medium);
    }

    /// Whether every step of the opening has been started.
    pub fn is_past_opening(&self) -> bool {
        self.is_past_opening && self.held_rungs.iter().all(|rung| !rung.is_in_opening)
    }

    fn next(&mut self, runner: &Runner) -> Result<InputRequest> {
        let is_ladder_free = self.rungs_under_way == 0 || !self.allows_overtaking;
        if is_ladder_free && let Some(rung) = self.held_rungs.pop_front() {
            return Ok(rung);
        }
        loop {
            let step = self.pull(runner)?;
            if is_ladder_free || !self.may_be_overtaken(&step) {
                return Ok(step);
            }
            self.held_rungs.push_back(step);
        }
    }

    fn next_of_opening(&mut self, runner: &Runner) -> Result<Option<InputRequest>> {
        let step = match self.held_rungs.pop_front() {
            Some(rung) => rung,
            None => self.pull(runner)?,
        };
        Ok(Some(step).filter(|step| step.is_in_opening || !self.started_any))
    }

    fn pull(&mut self, runner: &Runner) -> Result<InputRequest> {
        let step = self.plan.next(runner)?;
        self.is_past_opening |= !step.is_in_opening;
        Ok(step)
    }
}
