//! Warm servers: interpreters that have started, and wait for runs.
//!
//! A server's stdin is a socket, on which every number has 8 bytes. It writes a number when it is
//! ready. For each run it reads a length, and then that many bytes: the path of stdin, that of
//! stdout or nothing, the folder to start in and the program's own words, with NULs between them. It
//! writes the id of the child that it has forked, or 0 if it does the run itself. Once the run has
//! ended, it writes the wait status, the processor time in microseconds and the peak memory in KiB.

use super::sys::{self, ExitedProcess, Pid};
use crate::base::record::{Packet, numbers};
use crate::process::job::{Command, Job};
use std::io::{self, PipeReader, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

/// The last word of the command that starts a server.
const SERVE: &str = "--ojkit-serve";
/// The longest wait for a server's reply, its start included.
const REPLY_TIMEOUT: Duration = Duration::from_secs(60);

/// A running server, and the socket to it.
pub struct WarmServer {
    /// The command and the stack size that it serves.
    serves: (Command, u64),
    pub pid: Pid,
    pub socket: UnixStream,
    /// Whether it has yet to tell how its latest run ended.
    pub is_busy: bool,
    /// Stdout and stderr, which each child inherits.
    pipes: [PipeReader; 2],
}

/// The command and the stack size of the server that a job needs.
fn needed_by(job: &Job) -> (Command, u64) {
    let program = Command { words: job.command.server_words.clone(), ..job.command.clone() };
    (program.arg(SERVE), job.limits.stack_bytes())
}

impl WarmServer {
    /// Takes the job's server out of `idle`, or starts one.
    pub fn for_job(job: &Job, idle: &mut Vec<WarmServer>) -> io::Result<WarmServer> {
        let serves = needed_by(job);
        if let Some(at) = idle.iter().position(|server| server.serves == serves) {
            return Ok(idle.swap_remove(at));
        }
        let (mut socket, child_end) = UnixStream::pair()?;
        socket.set_read_timeout(Some(REPLY_TIMEOUT))?;
        let ((stdout, out_end), (stderr, err_end)) = (io::pipe()?, io::pipe()?);
        let mut command = sys::isolated(serves.0.to_std(), serves.1);
        command.stdin(OwnedFd::from(child_end)).stdout(out_end).stderr(err_end);
        let pid = command.spawn()?.id() as Pid; // the monitor reaps all its children at once
        drop(command);
        numbers::<1>(&mut socket)?;
        Ok(WarmServer { serves, pid, socket, is_busy: false, pipes: [stdout, stderr] })
    }

    pub fn pipes(&self) -> io::Result<[PipeReader; 2]> {
        Ok([self.pipes[0].try_clone()?, self.pipes[1].try_clone()?])
    }

    /// Starts a run, and gives the process that does it.
    pub fn begin(&mut self, job: &Job, folder: &Path) -> io::Result<Pid> {
        let own_words = job.command.words[job.command.fixed_words..].iter().map(AsRef::as_ref);
        let stdin = job.stdin.as_deref().unwrap_or("/dev/null".as_ref());
        let stdout = job.stdout.as_deref().unwrap_or("".as_ref());
        let words = [stdin, stdout, folder].map(Path::as_os_str).into_iter().chain(own_words);
        let words: Vec<&[u8]> = words.map(|word| word.as_encoded_bytes()).collect();
        let mut request = Packet::default();
        request.bytes(&words.join(&0));
        self.socket.write_all(&request.0)?;
        let [child] = numbers(&mut self.socket)?;
        self.is_busy = true;
        Ok(if child == 0 { self.pid } else { child as Pid })
    }

    /// Waits for the child's end. `None` if the server itself is gone.
    pub fn wait(&mut self, pid: Pid) -> Option<ExitedProcess> {
        let [status, micros, peak_kib] = numbers(&mut self.socket).ok()?;
        self.is_busy = false;
        let (status, cpu) = (ExitStatus::from_raw(status as i32), Duration::from_micros(micros));
        Some(ExitedProcess { pid, status, cpu, peak_kib })
    }

    /// Ends the server, by hanging up.
    pub fn stop(self) {
        drop(self.socket);
        sys::wait_for(self.pid);
    }
}
