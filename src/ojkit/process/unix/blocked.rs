//! Tells whether a program can do nothing until something comes on its stdin.
//!
//! Linux shows the system call that each thread is in. Where that cannot be seen, no program counts
//! as blocked, and a deadlock lasts until the time limit.

use super::sys::Pid;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// The time without a step after which a program counts as blocked.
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
    threads: Option<(Vec<WaitingThread>, Instant)>,
}

#[derive(PartialEq)]
struct WaitingThread {
    reads_stdin: bool,
    /// The scheduler's counts, which change whenever the thread runs.
    counts: String,
}

impl BlockedWatch {
    pub fn new(monitor: Pid) -> BlockedWatch {
        BlockedWatch { monitor, looked: Instant::now(), threads: None }
    }

    /// Whether a thread reads stdin, and no thread has run for a while.
    pub fn is_blocked(&mut self) -> bool {
        if self.looked.elapsed() >= BETWEEN_LOOKS {
            self.looked = Instant::now();
            let own_thread = format!("/proc/{0}/task/{0}", self.monitor);
            let threads = waiting_below(own_thread.as_ref());
            if threads.as_ref() != self.threads.as_ref().map(|(earlier, _)| earlier) {
                self.threads = threads.map(|threads| (threads, self.looked));
            }
        }
        self.threads.as_ref().is_some_and(|(threads, since)| {
            threads.iter().any(|thread| thread.reads_stdin) && self.looked - *since >= LEAST_BLOCKED
        })
    }
}

/// The threads of a thread's descendants. `None` if one of those may go on by itself.
fn waiting_below(thread: &Path) -> Option<Vec<WaitingThread>> {
    let mut threads = Vec::new();
    for child in proc_file(thread, "children")?.split_whitespace() {
        for thread in fs::read_dir(format!("/proc/{child}/task")).ok()? {
            let thread = thread.ok()?.path();
            if !is_idle_in_a_jvm(&thread)? {
                threads.push(waiting(&thread)?);
                threads.extend(waiting_below(&thread)?);
            }
        }
    }
    Some(threads)
}

fn is_idle_in_a_jvm(thread: &Path) -> Option<bool> {
    let name = proc_file(thread, "comm")?;
    let is_the_jvms = JVM_THREADS.iter().any(|start| name.starts_with(start));
    Some(is_the_jvms && !proc_file(thread, "syscall")?.starts_with("running"))
}

/// A thread that reads stdin, or waits with no time-out for another thread or a child.
fn waiting(thread: &Path) -> Option<WaitingThread> {
    let [read, futex, wait] = CALLS?;
    let reads_stdin = match Vec::from_iter(proc_file(thread, "syscall")?.split(' '))[..] {
        [call, "0x0", ..] if call == read => true,
        [call, _, _, _, "0x0", ..] if call == futex => false,
        [call, ..] if call == wait => false,
        _ => return None,
    };
    if catches_alarms(thread)? {
        return None;
    }
    // A kernel that keeps no counts shows zeros.
    let counts = proc_file(thread, "schedstat").filter(|counts| counts.trim() != "0 0 0")?;
    Some(WaitingThread { reads_stdin, counts })
}

/// Whether it has a handler for SIGALRM, so that a timer may wake it.
fn catches_alarms(thread: &Path) -> Option<bool> {
    const SIGALRM_BIT: u64 = 1 << 13;
    let status = proc_file(thread, "status")?;
    let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:"))?;
    Some(u64::from_str_radix(caught.trim(), 16).ok()? & SIGALRM_BIT != 0)
}

fn proc_file(thread: &Path, file: &str) -> Option<String> {
    fs::read_to_string(thread.join(file)).ok()
}
