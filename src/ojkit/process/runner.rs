//! The harness's end of one monitor, with a temporary folder for its files.

use super::{End, Job, Run, monitor, sys, wire};
use crate::base::error::{Context, Error, Result, fault};
use std::io::{BufReader, Write};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::Duration;
use std::{env, fs};

/// What the runners of one pool know of each other.
#[derive(Default)]
pub struct Traffic {
    /// Shared by ordinary runs; a run that must be alone takes it whole.
    gate: RwLock<()>,
    started: AtomicUsize,
    ended: AtomicUsize,
    /// Set while nobody wants the results of the runs under way.
    pub cancelled: AtomicBool,
}

/// The processor time of a program's latest run that timed out with no other run beside it.
#[derive(Default)]
pub struct Timeout(Mutex<Option<Duration>>);

impl Timeout {
    /// A run that got the same processor time was not held back by its neighbours either.
    fn explains(&self, run: &Run) -> bool {
        let known = *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.is_some_and(|cpu| cpu.abs_diff(run.cpu) <= cpu / 10 + Duration::from_millis(5))
    }
}

pub struct Runner {
    monitor: Child,
    socket: UnixStream,
    folder: PathBuf,
    traffic: Arc<Traffic>,
}

impl Runner {
    pub(super) fn start(folder: PathBuf, traffic: Arc<Traffic>) -> Result<Runner> {
        let work = folder.join(monitor::WORK_FOLDER);
        fs::create_dir_all(&work).cannot("create", &work)?;
        let ojkit = env::current_exe().cannot("find", "ojkit")?;
        let (socket, far_end) = UnixStream::pair().cannot("connect to", &ojkit)?;
        let mut command = Command::new(&ojkit);
        command.arg(monitor::ARGUMENT).current_dir(&folder).env("TMPDIR", work).process_group(0);
        command.stdin(OwnedFd::from(far_end)).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Runner { monitor: command.spawn().cannot("start", &ojkit)?, socket, folder, traffic })
    }

    /// The path of a temporary file, which does not exist yet.
    pub fn fresh_path(&self, name: &str) -> PathBuf {
        let path = self.folder.join(name);
        let _ = fs::remove_file(&path);
        path
    }

    pub fn write(&self, name: &str, content: &[u8]) -> Result<PathBuf> {
        let path = self.fresh_path(name);
        fs::write(&path, content).cannot("write", &path)?;
        Ok(path)
    }

    /// What the latest job printed.
    pub fn stdout(&self) -> Result<Vec<u8>> {
        let path = self.folder.join(monitor::STDOUT_FILE);
        fs::read(&path).cannot("read", path)
    }

    pub fn run(&self, job: &Job) -> Result<Run> {
        self.run_fairly(job, &Timeout::default())
    }

    /// Runs the job, and again alone if it ran out of time and other jobs may be to blame.
    pub fn run_fairly(&self, job: &Job, timeout: &Timeout) -> Result<Run> {
        let Traffic { gate, started, ended, .. } = &*self.traffic;
        let shared = gate.read();
        let ended_before = ended.load(SeqCst);
        started.fetch_add(1, SeqCst);
        let run = self.exchange(job);
        let was_alone = started.load(SeqCst) == ended_before + 1;
        ended.fetch_add(1, SeqCst);
        drop(shared);

        let mut run = run?;
        if run.end != End::OutOfTime || timeout.explains(&run) {
            return Ok(run);
        }
        let _alone = gate.write();
        if !was_alone && !timeout.explains(&run) {
            run = self.exchange(job)?;
        }
        if run.end == End::OutOfTime {
            *timeout.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(run.cpu);
        }
        Ok(run)
    }

    fn exchange(&self, job: &Job) -> Result<Run> {
        let stop_if_asked = || sys::stop_signal().map_or(Ok(()), |s| Err(Error::Interrupted(s)));
        stop_if_asked()?;
        let sent = (&self.socket).write_all(&wire::encode_job(job));
        while sys::readable([self.socket.as_raw_fd()], Duration::from_millis(20)) == [false] {
            stop_if_asked()?;
            if self.traffic.cancelled.load(SeqCst) {
                let _ = (&self.socket).write_all(&wire::CANCEL); // a failure shows in the reply
            }
        }
        stop_if_asked()?;
        match sent.and_then(|()| wire::decode_reply(&mut BufReader::new(&self.socket))) {
            Ok(reply) => reply.cannot("run", &job.program.words[0]),
            Err(cause) => fault(format!("lost the process that watches the solution: {cause}")),
        }
    }
}

impl Drop for Runner {
    /// Hanging up makes the monitor kill what it runs, and exit.
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.monitor.wait();
    }
}
