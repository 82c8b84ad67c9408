//! A backend that starts no process, for the tests of what is built on runs.

use super::backend::{Backend, Cancel, Pipes};
use super::job::{End, Job, Run};
use super::runner::Runner;
use crate::base::error::{Context, Result, fault};
use crate::base::files::TemporaryFolder;
use std::fs::File;
use std::path::Path;
use std::process::Stdio;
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
        let folder = TemporaryFolder::new(&std::env::temp_dir()).unwrap();
        let path = folder.path.clone();
        Runner::new(Box::new(Fake { act, _folder: folder }), path, Arc::default())
    }

    /// A runner that does start processes, but with no limits and never warm. The real backend needs
    /// the harness's own program, which a unit test is not.
    pub fn plain() -> Runner {
        Runner::fake(|job| {
            if job.warm {
                return fault("there is no warm process");
            }
            let stdin =
                job.stdin.as_ref().map_or(Stdio::null(), |path| File::open(path).unwrap().into());
            let done = job
                .command
                .to_std()
                .stdin(stdin)
                .output()
                .cannot("start", &job.command.words[0])?;
            let end = End::Exit(done.status.code().unwrap_or(-1));
            Ok(Run { stdout: done.stdout, stderr: done.stderr, ..Run::ended(end) })
        })
    }
}

impl Run {
    /// A run that printed this and ended well.
    pub fn printing(stdout: &str) -> Run {
        Run { stdout: stdout.into(), ..Run::ended(End::Exit(0)) }
    }
}
