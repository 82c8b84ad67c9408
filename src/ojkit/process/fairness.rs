//! Keeps parallel runs from costing each other a time limit.

use super::job::{End, Run};
use crate::base::error::Result;
use crate::base::lock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, RwLock};
use std::time::Duration;

/// The processor time of a program's latest run that timed out with no other run beside it.
#[derive(Default)]
pub struct CpuAtTimeout(Mutex<Option<Duration>>);

impl CpuAtTimeout {
    /// Whether a run got the same processor time, and so was not held back by other runs either.
    fn explains(&self, run: &Run) -> bool {
        let known = *lock(&self.0);
        known.is_some_and(|cpu| cpu.abs_diff(run.cpu) <= cpu / 10 + Duration::from_millis(5))
    }

    fn record(&self, run: &Run) {
        *lock(&self.0) = Some(run.cpu);
    }
}

/// What the runners of one pool know of each other's runs.
#[derive(Default)]
pub struct RunTracker {
    /// A lock that ordinary runs share. A run that must be alone takes it for writing.
    exclusive_use: RwLock<()>,
    started: AtomicUsize,
    ended: AtomicUsize,
}

impl RunTracker {
    /// Runs in parallel with whatever else runs.
    pub fn beside_others<T>(&self, start: impl FnOnce() -> T) -> T {
        let _shared = self.exclusive_use.read();
        self.started.fetch_add(1, SeqCst);
        let result = start();
        self.ended.fetch_add(1, SeqCst);
        result
    }

    /// Runs, and again alone if time ran out and other runs may be to blame.
    pub fn fairly<T: AsRef<Run>>(
        &self,
        start: impl Fn() -> Result<T>,
        known: &CpuAtTimeout,
    ) -> Result<T> {
        let ended_before = self.ended.load(SeqCst);
        let first = self.beside_others(&start)?;
        let overlapped = self.started.load(SeqCst) > ended_before + 1;
        if first.as_ref().end != End::OutOfTime || known.explains(first.as_ref()) {
            return Ok(first);
        }
        let _alone = self.exclusive_use.write();
        // While we waited for the lock, another run may have timed out alone.
        let last = if overlapped && !known.explains(first.as_ref()) { start()? } else { first };
        if last.as_ref().end == End::OutOfTime {
            known.record(last.as_ref());
        }
        Ok(last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::Cell;

    /// How often a program runs that times out after so many seconds of processor time.
    fn runs(known: &CpuAtTimeout, overlaps: bool, cpu_seconds: u64) -> usize {
        let tracker = RunTracker::default();
        let runs = Cell::new(0);
        let start = || {
            if overlaps && runs.get() == 0 {
                tracker.beside_others(|| ());
            }
            runs.set(runs.get() + 1);
            Ok(Run { cpu: Duration::from_secs(cpu_seconds), ..Run::ended(End::OutOfTime) })
        };
        tracker.fairly(start, known).unwrap();
        runs.get()
    }

    #[test]
    fn only_a_time_out_beside_other_runs_is_run_again() {
        assert_eq!(runs(&CpuAtTimeout::default(), false, 2), 1);
        assert_eq!(runs(&CpuAtTimeout::default(), true, 2), 2);
    }

    #[test]
    fn no_other_run_can_start_during_the_second_try() {
        let tracker = RunTracker::default();
        let was_alone = std::cell::RefCell::new(Vec::new());
        let start = || {
            was_alone.borrow_mut().push(tracker.exclusive_use.try_read().is_err());
            tracker.started.fetch_add(1, SeqCst); // as another runner would
            Ok(Run::ended(End::OutOfTime))
        };
        tracker.fairly(start, &CpuAtTimeout::default()).unwrap();
        assert_eq!(was_alone.into_inner(), [false, true]);
    }

    #[test]
    fn a_run_that_got_as_much_processor_time_as_one_alone_is_not_run_again() {
        let known = CpuAtTimeout::default();
        runs(&known, false, 2);
        assert_eq!(runs(&known, true, 2), 1);
        assert_eq!(runs(&known, true, 1), 2);
    }
}
