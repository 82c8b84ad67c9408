//! Runs a program in its warm process, and says when only a fresh process can be believed.

use super::program::{Launch, Program};
use crate::base::error::{Error, Result};
use crate::languages::Role;
use crate::process::{Job, Run, Runner, ServerKind};
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

/// The number of warm processes that may die in a row, before the program always starts afresh.
const MOST_WARM_DEATHS: usize = 3;
/// The time after which a warm run gives way to a fresh one, whose start then matters little.
pub(super) const LONGEST_WARM_RUN: Duration = Duration::from_secs(1);

impl Program {
    pub fn can_run_warm(&self) -> bool {
        // A worker stays in one folder, and so would not find the files of a run.
        let uses_files = self.files.input.is_some() || self.files.output.is_some();
        (self.can_fork() || self.has_worker() && !uses_files)
            && self.warm_deaths.load(SeqCst) < MOST_WARM_DEATHS
    }

    /// Whether its warm runs share one process, and so are less like fresh ones than a fork is.
    pub fn has_worker(&self) -> bool {
        self.command.server == Some(ServerKind::Worker)
    }

    pub(super) fn can_fork(&self) -> bool {
        self.command.server == Some(ServerKind::Forking)
    }

    /// Whether a run is tried warm. After a slow one it is not, since it would likely have to be
    /// repeated.
    pub(super) fn tries_warm(&self, launch: Launch) -> bool {
        launch.warm
            && self.can_run_warm()
            && (self.is_warm_run_final(launch) || !self.was_slow.load(SeqCst))
    }

    /// Counts the warm runs that end their server: by dying, which is `None`, or by a worker's time-out.
    pub(super) fn note_warm_run(&self, run: Option<&Run>) {
        match run {
            Some(run) if self.can_fork() || !run.end.is_over_time() => {
                self.warm_deaths.store(0, SeqCst)
            }
            _ => _ = self.warm_deaths.fetch_add(1, SeqCst),
        }
    }

    /// If a fresh run is slow too, being warm was not to blame.
    pub(super) fn note_fresh_run(&self, run: &Run) {
        let is_slow = run.end.is_over_time() || run.time() > LONGEST_WARM_RUN;
        self.was_slow.store(is_slow, SeqCst);
        if is_slow {
            self.warm_deaths.store(0, SeqCst);
        }
    }

    /// The warm run of a job. `None` if there is none, or if a fresh process must repeat it.
    pub(super) fn run_warm(
        &self,
        job: &Job,
        launch: Launch,
        runner: &Runner,
    ) -> Result<Option<Run>> {
        if !self.tries_warm(launch) {
            return Ok(None);
        }
        let is_final = self.is_warm_run_final(launch);
        let limit = launch.wait.unwrap_or(self.limits.time);
        let time = if is_final { limit } else { limit.min(LONGEST_WARM_RUN) };
        let job = Job { warm: true, ..job.clone() };
        let run = match self.run_within(time, job, runner, |job| runner.run(job)) {
            Err(Error::Fault(_)) => None,
            other => Some(other?),
        };
        self.note_warm_run(run.as_ref());
        Ok(run.filter(|run| is_final || self.is_believable(run)))
    }

    /// Whether a warm run counts however it ends. That of a forked helper does, if nobody is blamed
    /// for its time, so that a slow reference need not run twice.
    fn is_warm_run_final(&self, launch: Launch) -> bool {
        self.role != Role::Solution && self.can_fork() && launch.wait.is_some()
    }

    /// Whether a warm run stands for now. A solution's crash is confirmed before it is reported.
    fn is_believable(&self, run: &Run) -> bool {
        if self.role == Role::Solution { !run.end.is_over_a_limit() } else { run.succeeded() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::error::fault;
    use crate::process::{Command, End, Limits};

    /// Its output tells whether it ran warm.
    fn output_after(warm_run: fn() -> Result<Run>) -> Vec<u8> {
        let runner =
            Runner::fake(move |job| if job.warm { warm_run() } else { Ok(Run::printing("fresh")) });
        let command = Command::new("a").served(ServerKind::Forking);
        let program = Program::new("a".as_ref(), Role::Solution, command, Limits::DEFAULT);
        program.run(&runner, b"", &[], Launch::WARM).unwrap().output.unwrap()
    }

    #[test]
    #[cfg_attr(windows, ignore = "needs Unix")]
    fn a_warm_process_that_dies_or_passes_a_limit_gives_way_to_a_fresh_one() {
        assert_eq!(output_after(|| Ok(Run::printing("warm"))), b"warm");
        assert_eq!(output_after(|| fault("broken pipe")), b"fresh");
        assert_eq!(output_after(|| Ok(Run::ended(End::OutOfTime))), b"fresh");
        assert_eq!(output_after(|| Ok(Run::ended(End::OutOfMemory))), b"fresh");
    }
}
