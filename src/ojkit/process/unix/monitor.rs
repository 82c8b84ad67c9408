//! The monitor process: runs one job after another for its client, and enforces the limits.
//!
//! Memory is limited by watching what is resident, because a cap on address space stops Java,
//! Node and the sanitizers from starting at all.

use super::stream::{StdinWatch, Stream};
use super::tree::ProcessTree;
use super::warm::WarmServer;
use super::{sys, wire};
use crate::process::capture::HeadAndTail;
use crate::process::job::{End, Job, Run};
use crate::process::stopwatch::Stopwatch;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader, PipeReader, Read, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::time::{Duration, Instant};

/// The first argument that makes ojkit a monitor. Its stdin is then a socket to its client.
pub const ARGUMENT: &str = "--internal-monitor";
/// The file in the monitor's own folder that takes the program's stdout.
pub const STDOUT_FILE: &str = "stdout";

const TICK: Duration = Duration::from_millis(10);

/// Serves until the client hangs up. `words` name the pipes for its first job, if it has any.
pub fn serve(words: &[OsString]) -> io::Result<()> {
    let pipes = sys::passed_descriptors(words);
    let client = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (child_exits, child_exit_writer) = UnixStream::pair()?;
    child_exit_writer.set_nonblocking(true)?;
    sys::notify_of_child_exits(child_exit_writer.as_raw_fd());
    sys::defer_stop_signals();
    sys::adopt_orphans();
    let mut monitor = Monitor {
        client: client.as_raw_fd(),
        child_exits,
        pipes,
        idle: Vec::new(),
        buffer: vec![0; 1 << 16],
    };
    let mut jobs = BufReader::new(&client);
    while let Ok(job) = wire::decode_job(&mut jobs) {
        let reply = monitor.run(&job).map_err(|cause| cause.to_string());
        if (&client).write_all(&wire::encode_reply(&reply)).is_err() {
            break;
        }
    }
    monitor.idle.into_iter().for_each(WarmServer::stop);
    Ok(())
}

/// What the monitor keeps from one job to the next.
struct Monitor {
    client: RawFd,
    /// A socket that is readable when a child has ended.
    child_exits: UnixStream,
    /// The first job's stdin, stdout and stderr, where the client has passed them.
    pipes: [Option<OwnedFd>; 3],
    /// The warm servers that wait for a run.
    idle: Vec<WarmServer>,
    buffer: Vec<u8>,
}

/// A program that has just been started.
struct Started {
    leader: sys::Pid,
    stdout: PipeReader,
    stderr: PipeReader,
    stdin: Option<StdinWatch>,
}

/// A program that is being watched.
struct Running {
    tree: ProcessTree,
    stdout: Stream<File>,
    stderr: Stream<HeadAndTail>,
    /// The warm server that runs it, if any.
    server: Option<WarmServer>,
    stdin: Option<StdinWatch>,
    started: Instant,
    stopwatch: Stopwatch,
}

impl Monitor {
    fn run(&mut self, job: &Job) -> io::Result<Run> {
        let mut running = self.start(job)?;
        let watched = self.watch(job, &mut running);
        let wall = running.started.elapsed();
        let status = running.tree.leader_status;
        running.tree.kill();
        running.stdout.drain(&mut self.buffer)?;
        running.stderr.drain(&mut self.buffer)?;
        let overflowed = running.has_overflowed();
        if let Some(mut server) = running.server.take() {
            if status.is_none()
                && let Some(ended) = server.wait(running.tree.leader)
            {
                running.tree.record_exit(ended);
            }
            // The rest of an endless output would be taken for the next run's output.
            let has_died = server.is_busy;
            if overflowed || has_died || watched.is_err() {
                server.stop()
            } else {
                self.idle.push(server)
            }
            if has_died && status.is_some() {
                return Err(io::ErrorKind::BrokenPipe.into());
            }
        }

        let Running { tree, stderr, stdin, mut stopwatch, .. } = running;
        let (cpu, peak_kib) = (tree.processor_time(), tree.peak_kib);
        stopwatch.record(wall, cpu);
        let own_end = status.map(|status| match status.code() {
            Some(code) => End::Exit(code),
            None => End::Crash(status.signal().unwrap_or(0)),
        });
        let end = match watched? {
            WatchResult::Cancelled => End::Cancelled,
            WatchResult::ToTheEnd => job.limits.end_of(own_end, &stopwatch, peak_kib, overflowed),
        };
        let read_stdin = match stdin {
            Some(watch) => watch.was_read()?,
            None => false,
        };
        let (waited, stderr) = (stopwatch.waited, stderr.sink.bytes);
        Ok(Run { wall, cpu, waited, peak_kib, read_stdin, stderr, ..Run::ended(end) })
    }

    fn start(&mut self, job: &Job) -> io::Result<Running> {
        let folder = job.directory.clone().unwrap_or_default();
        let pipes = std::mem::take(&mut self.pipes);
        let is_piped = pipes[1].is_some() || job.stdout.is_some();
        let stdout_file = if is_piped { File::create("/dev/null")? } else { new_stdout_file()? };
        let is_warm = job.warm && !job.command.server_words.is_empty();
        let mut server =
            if is_warm { Some(WarmServer::for_job(job, &mut self.idle)?) } else { None };
        let started = Instant::now();
        let Started { leader, stdout, stderr, stdin } = match &mut server {
            Some(server) => {
                let [stdout, stderr] = server.pipes()?;
                Started { leader: server.begin(job, &folder)?, stdout, stderr, stdin: None }
            }
            None => spawn(job, &folder, pipes)?,
        };
        let servers = self.idle.iter().chain(&server).map(|server| server.pid).collect();
        Ok(Running {
            tree: ProcessTree::new(leader, servers),
            stdout: Stream::new(stdout, stdout_file),
            stderr: Stream::new(stderr, HeadAndTail::default()),
            server,
            stdin,
            started,
            stopwatch: job.stopwatch(),
        })
    }

    /// Watches the program until it ends or passes a limit, or the client has no more use for it.
    fn watch(&mut self, job: &Job, running: &mut Running) -> io::Result<WatchResult> {
        let mut measured = running.started;
        while running.is_under_way(job) {
            let Running { tree, stdout, stderr, server, started, stopwatch, .. } = running;
            let server_fd = server.as_ref().map_or(-1, |server| server.socket.as_raw_fd());
            let fds =
                [stdout.fd(), stderr.fd(), self.child_exits.as_raw_fd(), server_fd, self.client];
            let [has_stdout, has_stderr, child_ended, server_wrote, client_wrote] =
                sys::readable(fds, TICK);
            if client_wrote || sys::stop_signal().is_some() {
                return Ok(WatchResult::Cancelled);
            }
            if has_stdout {
                stdout.copy_once(&mut self.buffer)?;
            }
            if has_stderr {
                stderr.copy_once(&mut self.buffer)?;
            }
            if server_wrote && let Some(server) = server {
                tree.record_exit(server.wait(tree.leader).ok_or(io::ErrorKind::BrokenPipe)?);
            } else if child_ended && self.child_exits.read(&mut self.buffer)? > 0 {
                tree.reap();
            } else if measured.elapsed() >= TICK {
                tree.measure();
                stopwatch.record(started.elapsed(), tree.processor_time());
                measured = Instant::now();
            }
        }
        Ok(WatchResult::ToTheEnd)
    }
}

enum WatchResult {
    ToTheEnd,
    Cancelled,
}

impl Running {
    fn is_under_way(&self, job: &Job) -> bool {
        self.tree.leader_status.is_none()
            && job.limits.allow(&self.stopwatch, self.tree.peak_kib)
            && !self.has_overflowed()
    }

    fn has_overflowed(&self) -> bool {
        self.stdout.overflowed() || self.stderr.overflowed()
    }
}

fn new_stdout_file() -> io::Result<File> {
    let _ = fs::remove_file(STDOUT_FILE); // truncating instead makes ext4 flush to disk
    File::create(STDOUT_FILE)
}

fn spawn(
    job: &Job,
    folder: &Path,
    [given_in, given_out, given_err]: [Option<OwnedFd>; 3],
) -> io::Result<Started> {
    let path = job.stdin.as_deref().unwrap_or("/dev/null".as_ref());
    let file = File::open(path)?;
    let stdin = if job.watch_stdin { Some(StdinWatch::new(&file, path)?) } else { None };
    let (stdout, out_end) = io::pipe()?;
    let (stderr, err_end) = io::pipe()?;
    let mut command = sys::isolated(job.command.to_std(), job.limits.stack_bytes());
    command.current_dir(folder).stdin(given_in.unwrap_or(file.into()));
    command.stdout(given_out.unwrap_or(out_end.into())).stderr(given_err.unwrap_or(err_end.into()));
    Ok(Started { leader: command.spawn()?.id() as sys::Pid, stdout, stderr, stdin })
}
