//! Runs programs within limits, and leaves nothing of them behind.
//!
//! A `Pool` has a `Runner` for each parallel job, and a runner hands each `Job` to its `Backend`.
//! Only a backend and `system` know the operating system.

mod backend;
mod capture;
mod dialogue;
mod dialogue_pipes;
mod fairness;
#[cfg(test)]
mod fake;
pub mod interrupt;
mod job;
mod live;
mod pool;
mod runner;
mod stopwatch;
mod transcript;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use dialogue::Dialogue;
pub use job::{Command, End, GivenFile, Job, Limits, Run, ServerKind};
pub use live::{Channel, Show};
pub use os::{serve_backend, system};
pub use pool::{Pool, PoolEvent};
pub use runner::Runner;
pub use transcript::{Speaker, Transcript, Utterance};
#[cfg(unix)]
use unix as os;
#[cfg(windows)]
use windows as os;

/// A value that differs between Unix and Windows.
pub struct PerSystem<T> {
    pub unix: T,
    pub windows: T,
}

impl<T: Copy> PerSystem<T> {
    /// The value for this system.
    pub const fn here(&self) -> T {
        if cfg!(windows) { self.windows } else { self.unix }
    }
}
