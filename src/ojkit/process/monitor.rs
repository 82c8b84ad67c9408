//! The monitor process: runs one job after another for its runner, and enforces the limits.
//!
//! Memory is limited by watching what is resident, because a cap on address space stops Java,
//! Node and the sanitizers from starting at all.

use super::family::Family;
use super::{End, Job, OUTPUT_LIMIT, Run, sys, wire};
use std::fs::{self, File};
use std::io::{self, BufReader, PipeReader, Read, Write};
use std::os::fd::{AsFd, AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// The first argument that makes ojkit a monitor. Its stdin is then a socket to the runner.
pub const ARGUMENT: &str = "--internal-monitor";
/// The file in the monitor's own folder that takes the program's stdout.
pub const STDOUT_FILE: &str = "stdout";
/// The folder, beside that file, where programs start.
pub const WORK_FOLDER: &str = "work";

const TICK: Duration = Duration::from_millis(10);
const STDERR_KEPT: usize = 32 << 10;

/// Serves until the runner hangs up.
pub fn serve() -> io::Result<()> {
    let runner = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (bell, rope) = UnixStream::pair()?;
    rope.set_nonblocking(true)?;
    sys::ring_when_a_child_ends(rope.as_raw_fd());
    sys::defer_stop_signals();
    sys::adopt_orphans();
    let mut jobs = BufReader::new(&runner);
    loop {
        let job = wire::decode_job(&mut jobs)?;
        let reply = run(&job, runner.as_raw_fd(), &bell).map_err(|cause| cause.to_string());
        (&runner).write_all(&wire::encode_reply(&reply))?;
    }
}

/// One of the program's output pipes, copied to `sink` up to the output limit.
struct Stream<W> {
    pipe: Option<PipeReader>,
    sink: W,
    bytes: u64,
}

impl<W: Write> Stream<W> {
    fn fd(&self) -> RawFd {
        self.pipe.as_ref().filter(|_| self.bytes <= OUTPUT_LIMIT).map_or(-1, AsRawFd::as_raw_fd)
    }

    fn pump(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        match self.pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(buffer))? {
            0 => self.pipe = None,
            count => {
                self.bytes += count as u64;
                self.sink.write_all(&buffer[..count])?;
            }
        }
        Ok(())
    }

    fn drain(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        while sys::readable([self.fd()], Duration::ZERO) == [true] {
            self.pump(buffer)?;
        }
        Ok(())
    }
}

/// Keeps both ends of what is written: compilers lead with the cause, and crashes end on it.
struct Ends(Vec<u8>);

impl Write for Ends {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.extend(bytes);
        if self.0.len() > 2 * STDERR_KEPT {
            self.0.splice(STDERR_KEPT - 5..self.0.len() - STDERR_KEPT, *b"\n...\n");
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The job's stdin and, if it is watched, our end of the pipe with the number of bytes in it.
fn open_stdin(job: &Job) -> io::Result<(Stdio, Option<(PipeReader, u64)>)> {
    let file = File::open(&job.stdin)?;
    if !job.watch_stdin {
        return Ok((file.into(), None));
    }
    let (reader, mut writer) = io::pipe()?;
    let bytes = io::copy(&mut file.take(4096), &mut writer)?; // fits any pipe's buffer
    Ok((reader.try_clone()?.into(), Some((reader, bytes))))
}

fn run(job: &Job, runner: RawFd, mut bell: &UnixStream) -> io::Result<Run> {
    let (stdin, watched) = open_stdin(job)?;
    let ((out_pipe, out_end), (err_pipe, err_end)) = (io::pipe()?, io::pipe()?);
    let _ = fs::remove_file(STDOUT_FILE); // truncating instead makes ext4 flush to disk
    let mut stdout = Stream { pipe: Some(out_pipe), sink: File::create(STDOUT_FILE)?, bytes: 0 };
    let mut stderr = Stream { pipe: Some(err_pipe), sink: Ends(Vec::new()), bytes: 0 };

    let mut command = Command::new(&job.program.words[0]);
    command.args(&job.program.words[1..]).envs(job.program.environment.iter().cloned());
    command.current_dir(job.directory.as_deref().unwrap_or(Path::new(WORK_FOLDER)));
    command.stdin(stdin).stdout(out_end).stderr(err_end);
    sys::isolate(&mut command, job.limits.stack_bytes());
    let started = Instant::now();
    let mut family = Family::new(command.spawn()?.id() as sys::Pid);
    drop(command);

    let (mut buffer, mut measured) = ([0; 1 << 16], started);
    let mut watch = || -> io::Result<()> {
        while family.leader_status.is_none()
            && started.elapsed() <= job.limits.time
            && family.peak_kib <= job.limits.memory_mib << 10
            && stdout.bytes.max(stderr.bytes) <= OUTPUT_LIMIT
        {
            let [out, err, rang, hung_up] =
                sys::readable([stdout.fd(), stderr.fd(), bell.as_raw_fd(), runner], TICK);
            if hung_up || sys::stop_signal().is_some() {
                return Err(io::Error::other("interrupted"));
            }
            if out {
                stdout.pump(&mut buffer)?;
            }
            if err {
                stderr.pump(&mut buffer)?;
            }
            if rang && bell.read(&mut buffer)? > 0 {
                family.reap();
            } else if measured.elapsed() >= TICK {
                family.measure_memory();
                measured = Instant::now();
            }
        }
        Ok(())
    };
    let watched_to_the_end = watch();
    let (wall, status) = (started.elapsed(), family.leader_status);
    family.kill();
    watched_to_the_end?;
    stdout.drain(&mut buffer)?;
    stderr.drain(&mut buffer)?;

    let end = match status {
        _ if family.peak_kib > job.limits.memory_mib << 10 => End::OutOfMemory,
        _ if stdout.bytes.max(stderr.bytes) > OUTPUT_LIMIT => End::TooMuchOutput,
        Some(status) if wall <= job.limits.time => {
            status.code().map_or_else(|| End::Signal(status.signal().unwrap_or(0)), End::Exit)
        }
        _ => End::OutOfTime,
    };
    let read_stdin = match watched {
        Some((mut pipe, bytes)) => io::copy(&mut pipe, &mut io::sink())? < bytes,
        None => false,
    };
    let Family { cpu, peak_kib, .. } = family;
    Ok(Run { end, wall, cpu, peak_kib, read_stdin, stdout: Vec::new(), stderr: stderr.sink.0 })
}
