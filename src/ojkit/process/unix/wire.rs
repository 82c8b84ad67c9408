//! The messages between a monitor and its client.

use super::system::os_string;
use crate::base::record::{Packet, bytes, numbers};
use crate::process::job::{Command, End, Job, Limits, Run};
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A run, or why the program could not be started.
pub type Reply = Result<Run, String>;

/// The message that ends the running job. Any message does, but this one brings no new job.
pub const CANCEL: [u8; 8] = [0; 8];

fn word(source: &mut impl Read) -> io::Result<OsString> {
    Ok(os_string(&bytes(source)?))
}

fn path_if_any(source: &mut impl Read) -> io::Result<Option<PathBuf>> {
    Ok(Some(word(source)?).filter(|path| !path.is_empty()).map(PathBuf::from))
}

pub fn encode_job(job: &Job, folder: &Path) -> Vec<u8> {
    let Command { words, environment, server_words, fixed_words, .. } = &job.command;
    let mut message = Packet::default();
    let counts = [words.len(), server_words.len(), environment.len(), *fixed_words];
    message.numbers(&counts.map(|count| count as u64));
    message.numbers(&[job.watch_stdin, job.warm].map(u64::from));
    message.numbers(&[job.limits.time, job.extra_wait].map(|time| time.as_micros() as u64));
    message.numbers(&[job.limits.memory_mib, job.limits.stack_mib]);
    words.iter().chain(server_words).for_each(|word| message.word(word));
    environment.iter().flat_map(|(name, value)| [name, value]).for_each(|word| message.word(word));
    message.word(job.stdin.clone().unwrap_or_default());
    message.word(job.stdout.clone().unwrap_or_default());
    message.word(folder);
    message.0
}

pub fn decode_job(source: &mut impl Read) -> io::Result<Job> {
    let words = loop {
        if let [words @ (1..)] = numbers(source)? {
            break words; // 0 is `CANCEL`
        }
    };
    let [server_words, variables, fixed_words] = numbers(source)?.map(|count| count as usize);
    let [watch_stdin, warm] = numbers(source)?.map(|switch| switch != 0);
    let [time, extra_wait] = numbers(source)?.map(Duration::from_micros);
    let [memory_mib, stack_mib] = numbers(source)?;
    let words = (0..words).map(|_| word(source)).collect::<io::Result<_>>()?;
    let server_words = (0..server_words).map(|_| word(source)).collect::<io::Result<_>>()?;
    let environment = (0..variables).map(|_| Ok((word(source)?, word(source)?)));
    let environment = environment.collect::<io::Result<_>>()?;
    Ok(Job {
        command: Command { words, environment, server_words, fixed_words, server: None },
        limits: Limits { time, memory_mib, stack_mib },
        extra_wait,
        gives_verdict: false,
        watch_stdin,
        files: Vec::new(),
        output_file: None,
        warm,
        stdin: path_if_any(source)?,
        stdout: path_if_any(source)?,
        directory: Some(word(source)?.into()),
    })
}

pub fn encode_reply(reply: &Reply) -> Vec<u8> {
    let mut message = Packet::default();
    match reply {
        Err(cause) => {
            message.numbers(&[0, 0]);
            message.word(cause);
        }
        Ok(run) => {
            message.numbers(&match run.end {
                End::Exit(status) => [1, status as u64],
                End::Crash(signal) => [2, signal as u64],
                End::OutOfTime => [3, 0],
                End::OutOfMemory | End::StackOverflow(_) => [4, 0],
                End::TooMuchOutput => [5, 0],
                End::WaitedTooLong => [6, 0],
                End::Cancelled => [7, 0],
            });
            message.numbers(&[run.wall, run.cpu, run.waited].map(|time| time.as_micros() as u64));
            message.numbers(&[run.peak_kib, run.read_stdin.into()]);
            message.bytes(&run.stderr);
        }
    }
    message.0
}

/// Reads a monitor's reply. The run comes without its stdout.
pub fn decode_reply(source: &mut impl Read) -> io::Result<Reply> {
    let end = match numbers(source)? {
        [0, _] => return Ok(Err(word(source)?.to_string_lossy().into_owned())),
        [1, status] => End::Exit(status as i32),
        [2, signal] => End::Crash(signal as i32),
        [3, _] => End::OutOfTime,
        [4, _] => End::OutOfMemory,
        [5, _] => End::TooMuchOutput,
        [6, _] => End::WaitedTooLong,
        _ => End::Cancelled,
    };
    let [wall, cpu, waited] = numbers(source)?.map(Duration::from_micros);
    let [peak_kib, read_stdin] = numbers(source)?;
    let stderr = bytes(source)?;
    Ok(Ok(Run {
        wall,
        cpu,
        waited,
        peak_kib,
        read_stdin: read_stdin != 0,
        stderr,
        ..Run::ended(end)
    }))
}
