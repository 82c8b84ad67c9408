//! A backend that starts no process, for the tests of what is built on runs.

use super::backend::{Backend, Cancel, Pipes};
use super::job::{End, Job, Run};
use super::runner::Runner;
use crate::base::error::Result;
use crate::base::files::TemporaryFolder;
use std::path::Path;
use std::sync::Arc;

struct Fake<F> {
    act: F,
    _folder: TemporaryFolder,
}

impl<F: Fn(&Job) -> Result<Run> + Send + Sync> Backend for Fake<F> {
    fn run(&self, job: &Job, _: &Path, _: Cancel) -> Result<Run> {
        (self.act)(job)
    }

    fn run_piped(&self, job: &Job, _: &Path, _: Pipes, _: Cancel) -> Result<Run> {
        (self.act)(job)
    }
}

impl Runner {
    /// A runner that asks `act` what comes of each job.
    pub fn fake(act: impl Fn(&Job) -> Result<Run> + Send + Sync + 'static) -> Runner {
        let folder = TemporaryFolder::new().unwrap();
        let path = folder.path.clone();
        Runner::new(Box::new(Fake { act, _folder: folder }), path, Arc::default())
    }
}

impl Run {
    /// A run that printed this and ended well.
    pub fn printing(stdout: &str) -> Run {
        Run { stdout: stdout.into(), ..Run::ended(End::Exit(0)) }
    }
}
