//! The harness's end of a monitor.

use super::blocked::BlockedWatch;
use super::{monitor, sys, wire};
use crate::base::error::{Context, Result, fault};
use crate::base::lock;
use crate::process::backend::{Backend, Cancel, Pipes, WORK_FOLDER};
use crate::process::job::{End, Job, OVERFLOW_KEPT, Run};
use std::collections::HashMap;
use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{BufReader, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(20);

/// A monitor process, and the socket to it.
pub struct Client {
    monitor: Child,
    socket: UnixStream,
    folder: PathBuf,
    /// The idle monitors for warm runs with pipes, by the words that start their servers.
    piped_monitors: Mutex<HashMap<Vec<OsString>, Client>>,
}

impl Client {
    /// Starts a monitor. It keeps its files in `folder`, and so do programs that want a temporary
    /// one.
    pub fn start(folder: &Path) -> Result<Client> {
        Client::start_with(folder, None)
    }

    /// Starts a monitor, which hands any pipes to its one job.
    fn start_with(folder: &Path, pipes: Option<&Pipes>) -> Result<Client> {
        let ojkit = env::current_exe().cannot("find", "ojkit")?;
        let (socket, child_end) = UnixStream::pair().cannot("connect to", &ojkit)?;
        let mut command = Command::new(&ojkit);
        command.arg(monitor::ARGUMENT).current_dir(folder).process_group(0);
        command.env("TMPDIR", folder.join(WORK_FOLDER));
        command.stdin(OwnedFd::from(child_end)).stdout(Stdio::null()).stderr(Stdio::null());
        if let Some(Pipes { stdin, stdout, stderr, .. }) = pipes {
            let fds = [
                stdin.as_ref().map(AsRawFd::as_raw_fd),
                Some(stdout.as_raw_fd()),
                stderr.as_ref().map(AsRawFd::as_raw_fd),
            ];
            sys::pass_descriptors(&mut command, fds);
        }
        let monitor = command.spawn().cannot("start", &ojkit)?;
        Ok(Client { monitor, socket, folder: folder.into(), piped_monitors: Mutex::default() })
    }

    /// Sends a job to the monitor, and waits for the run.
    fn exchange(&self, job: &Job, folder: &Path, mut cancel: impl FnMut() -> bool) -> Result<Run> {
        let sent = (&self.socket).write_all(&wire::encode_job(job, folder));
        while sys::readable([self.socket.as_raw_fd()], TICK) == [false] {
            if cancel() {
                let _ = (&self.socket).write_all(&wire::CANCEL); // a failure shows in the reply
            }
        }
        match sent.and_then(|()| wire::decode_reply(&mut BufReader::new(&self.socket))) {
            Ok(reply) => reply.cannot("run", &job.command.words[0]),
            Err(cause) => fault(format!("lost the process that watches the solution: {cause}")),
        }
    }

    /// Runs one side of a dialogue in a monitor that stays, since that keeps the program's server.
    fn run_warm_piped(&self, job: &Job, folder: &Path, cancel: Cancel) -> Result<Run> {
        let server_words = job.command.server_words.clone();
        let idle = lock(&self.piped_monitors).remove(&server_words);
        let client = match idle {
            Some(client) => client,
            None => Client::start(&self.folder)?,
        };
        let run = client.exchange(job, folder, cancel)?;
        lock(&self.piped_monitors).insert(server_words, client);
        Ok(run)
    }

    /// Adds stdout to a run. The monitor leaves that in a file, so as to stay small itself.
    fn with_stdout(&self, mut run: Run) -> Result<Run> {
        let path = self.folder.join(monitor::STDOUT_FILE);
        let kept = if run.end == End::TooMuchOutput { OVERFLOW_KEPT } else { u64::MAX };
        let file = File::open(&path).cannot("read", &path)?;
        file.take(kept).read_to_end(&mut run.stdout).cannot("read", path)?;
        Ok(run)
    }
}

impl Backend for Client {
    fn run(&self, job: &Job, folder: &Path, cancel: Cancel) -> Result<Run> {
        self.with_stdout(self.exchange(job, folder, cancel)?)
    }

    fn run_piped(&self, job: &Job, folder: &Path, pipes: Pipes, cancel: Cancel) -> Result<Run> {
        if job.warm {
            drop(pipes);
            return self.run_warm_piped(job, folder, cancel);
        }
        let client = Client::start_with(&self.folder, Some(&pipes))?;
        let is_blocked = pipes.is_blocked.clone();
        drop(pipes);
        let mut watch = BlockedWatch::new(client.monitor.id() as sys::Pid);
        client.exchange(job, folder, || {
            is_blocked.store(watch.is_blocked(), SeqCst);
            cancel()
        })
    }
}

impl Drop for Client {
    /// Hangs up, which makes the monitor kill what it runs, and exit.
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.monitor.wait();
    }
}
