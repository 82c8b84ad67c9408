//! Keeps parallel runs from costing each other a time limit.

use super::{End, Run};
use crate::base::error::Result;
use crate::base::lock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, RwLock};
use std::time::Duration;

/// The processor time of a program's latest run that timed out with no other run beside it.
#[derive(Default)]
pub struct CpuAtTimeout(Mutex<Option<Duration>>);

impl CpuAtTimeout {
    /// A run that got the same processor time was not held back by its neighbours either.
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
pub struct Traffic {
    /// Shared by ordinary runs; a run that must be alone takes it whole.
    gate: RwLock<()>,
    started: AtomicUsize,
    ended: AtomicUsize,
}

impl Traffic {
    /// Runs in parallel with whatever else runs, and says whether anything did.
    pub fn beside_others(&self, start: impl Fn() -> Result<Run>) -> Result<(Run, bool)> {
        let _shared = self.gate.read();
        let ended_before = self.ended.load(SeqCst);
        self.started.fetch_add(1, SeqCst);
        let run = start();
        let had_company = self.started.load(SeqCst) > ended_before + 1;
        self.ended.fetch_add(1, SeqCst);
        Ok((run?, had_company))
    }

    /// Runs, and again alone if time ran out and other runs may be to blame.
    pub fn fairly(&self, start: impl Fn() -> Result<Run>, known: &CpuAtTimeout) -> Result<Run> {
        let (first, had_company) = self.beside_others(&start)?;
        if first.end != End::OutOfTime || known.explains(&first) {
            return Ok(first);
        }
        let _alone = self.gate.write();
        // While we waited for the gate, another run may have timed out alone.
        let run = if had_company && !known.explains(&first) { start()? } else { first };
        if run.end == End::OutOfTime {
            known.record(&run);
        }
        Ok(run)
    }
}
