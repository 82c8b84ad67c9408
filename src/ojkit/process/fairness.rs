//! Keeps parallel runs from costing each other a time limit. They share caches and cores, so each
//! needs more processor time than it would alone.

use super::job::Run;
use crate::base::error::Result;
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

/// What came of running one program or two.
pub trait Timed {
    /// Whether time ran out in a way that other runs could have caused.
    fn may_be_quicker_alone(&self) -> bool;
}

impl Timed for Run {
    fn may_be_quicker_alone(&self) -> bool {
        self.end.is_over_time()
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

    /// Runs, and again alone if time ran out and other runs may be to blame. They are not once the
    /// program `is_too_slow_alone`, which this sets.
    pub fn fairly<T: Timed>(
        &self,
        start: impl Fn() -> Result<T>,
        is_too_slow_alone: &AtomicBool,
    ) -> Result<T> {
        let ended_before = self.ended.load(SeqCst);
        let first = self.beside_others(&start)?;
        let overlapped = self.started.load(SeqCst) > ended_before + 1;
        if !first.may_be_quicker_alone() || is_too_slow_alone.load(SeqCst) {
            return Ok(first);
        }
        let _alone = self.exclusive_use.write();
        // While we waited for the lock, another run may have timed out alone.
        let last = if overlapped && !is_too_slow_alone.load(SeqCst) { start()? } else { first };
        is_too_slow_alone.fetch_or(last.may_be_quicker_alone(), SeqCst);
        Ok(last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::End;
    use std::cell::Cell;

    /// How often a program runs that always times out.
    fn runs(is_too_slow_alone: &AtomicBool, overlaps: bool) -> usize {
        let tracker = RunTracker::default();
        let runs = Cell::new(0);
        let start = || {
            if overlaps && runs.get() == 0 {
                tracker.beside_others(|| ());
            }
            runs.set(runs.get() + 1);
            Ok(Run::ended(End::OutOfTime))
        };
        tracker.fairly(start, is_too_slow_alone).unwrap();
        runs.get()
    }

    #[test]
    fn only_a_time_out_beside_other_runs_is_run_again() {
        assert_eq!(runs(&AtomicBool::default(), false), 1);
        assert_eq!(runs(&AtomicBool::default(), true), 2);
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
        tracker.fairly(start, &AtomicBool::default()).unwrap();
        assert_eq!(was_alone.into_inner(), [false, true]);
    }

    #[test]
    fn a_program_that_was_too_slow_alone_is_not_run_again() {
        let is_too_slow_alone = AtomicBool::default();
        runs(&is_too_slow_alone, false);
        assert_eq!(runs(&is_too_slow_alone, true), 1);
    }
}
