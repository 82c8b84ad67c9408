//! Tells whether a program can do nothing until something comes on its stdin.
//!
//! Linux shows the system call that each thread is in. Where that cannot be seen, no program counts
//! as blocked, and a deadlock lasts until the time limit.

use super::sys::Pid;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// The time in one and the same read after which a program counts as blocked.
const LEAST_BLOCKED: Duration = Duration::from_millis(400);
/// The numbers of `read`, `futex` and `wait4`.
const CALLS: Option<[&str; 3]> = if cfg!(target_arch = "x86_64") {
    Some(["0", "202", "61"])
} else if cfg!(target_arch = "aarch64") {
    Some(["63", "98", "260"])
} else {
    None
};
/// How the names of a JVM's own threads start. They wake now and then, and run no code of the user's.
const JVM_THREADS: [&str; 7] =
    ["VM ", "C1 ", "C2 ", "Sweeper", "Monitor ", "Service ", "Common-Cleaner"];

/// A watch on the descendants of a monitor.
pub struct BlockedWatch {
    monitor: Pid,
    looked: Instant,
    /// What the last look has found, and since when every look has.
    reads: Option<(Reads, Instant)>,
}

/// The scheduler's counts for each thread that reads stdin. They change whenever the thread runs.
type Reads = Vec<String>;

impl BlockedWatch {
    pub fn new(monitor: Pid) -> BlockedWatch {
        BlockedWatch { monitor, looked: Instant::now(), reads: None }
    }

    pub fn is_blocked(&mut self) -> bool {
        if self.looked.elapsed() >= BETWEEN_LOOKS {
            self.looked = Instant::now();
            let own_thread = format!("/proc/{0}/task/{0}", self.monitor);
            let reads = reads_below(own_thread.as_ref()).filter(|reads| !reads.is_empty());
            if reads.as_ref() != self.reads.as_ref().map(|(earlier, _)| earlier) {
                self.reads = reads.map(|reads| (reads, self.looked));
            }
        }
        self.reads.as_ref().is_some_and(|&(_, since)| self.looked - since >= LEAST_BLOCKED)
    }
}

/// The reads of stdin by a thread's descendants. `None` if one of those may go on by itself.
fn reads_below(thread: &Path) -> Option<Reads> {
    let mut reads = Reads::new();
    for child in fs::read_to_string(thread.join("children")).ok()?.split_whitespace() {
        for thread in fs::read_dir(format!("/proc/{child}/task")).ok()? {
            let thread = thread.ok()?.path();
            reads.extend(reads_of(&thread)?);
            reads.extend(reads_below(&thread)?);
        }
    }
    Some(reads)
}

/// The same for the thread itself.
fn reads_of(thread: &Path) -> Option<Reads> {
    let [read, futex, wait] = CALLS?;
    let shown = |name: &str| fs::read_to_string(thread.join(name)).ok();
    let name = shown("comm")?;
    if JVM_THREADS.iter().any(|start| name.starts_with(start)) {
        return Some(Reads::new());
    }
    match Vec::from_iter(shown("syscall")?.split(' '))[..] {
        [call, "0x0", ..] if call == read => Some(vec![shown("schedstat")?]),
        // It waits for another thread with no time-out, or for a child.
        [call, _, _, _, "0x0", ..] if call == futex => Some(Reads::new()),
        [call, ..] if call == wait => Some(Reads::new()),
        _ => None,
    }
}
