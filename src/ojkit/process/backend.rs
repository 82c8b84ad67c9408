//! What an operating system has to do.

use super::job::{Job, Run};
use crate::base::error::Result;
use std::io::{PipeReader, PipeWriter};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// The folder inside a runner's own in which programs start, and keep their temporary files.
pub const WORK_FOLDER: &str = "work";

/// A test of whether the run is no longer wanted. A backend asks it several times a second.
pub type Cancel<'a> = &'a (dyn Fn() -> bool + Sync);

/// A program's ends of pipes, in place of the files and the capture that it gets otherwise.
pub struct Pipes {
    pub stdin: Option<PipeReader>,
    pub stdout: PipeWriter,
    pub stderr: Option<PipeWriter>,
    /// Whether the program only waits for its stdin. A backend that can tell keeps this up to date.
    #[cfg_attr(windows, allow(dead_code))]
    pub is_blocked: Arc<AtomicBool>,
}

/// One operating system's way to run a job within its limits.
pub trait Backend: Send + Sync {
    /// Runs the job in `folder` until it ends, passes a limit or is cancelled. None of its processes
    /// is left when this returns.
    fn run(&self, job: &Job, folder: &Path, cancel: Cancel) -> Result<Run>;

    /// Runs the job as `run` does, but with pipes. Two of these may be under way at once, beside
    /// one `run`. A warm job names its pipes by their paths as well.
    fn run_piped(&self, job: &Job, folder: &Path, pipes: Pipes, cancel: Cancel) -> Result<Run>;
}
