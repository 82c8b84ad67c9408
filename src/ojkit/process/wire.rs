//! The messages between a runner and its monitor: numbers and byte strings, in a fixed order.

use super::{End, Job, Limits, Program, Run};
use std::ffi::{OsStr, OsString};
use std::io::{self, Read};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::PathBuf;
use std::time::Duration;

/// A run, or why the program could not be started.
pub type Reply = Result<Run, String>;

/// Any message ends the job that is running. This one brings no new job.
pub const CANCEL: [u8; 8] = [0; 8];

#[derive(Default)]
struct Message(Vec<u8>);

impl Message {
    fn numbers(&mut self, numbers: &[u64]) {
        self.0.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.numbers(&[bytes.len() as u64]);
        self.0.extend(bytes);
    }

    fn word(&mut self, word: impl AsRef<OsStr>) {
        self.bytes(word.as_ref().as_bytes());
    }
}

fn numbers<const N: usize>(source: &mut impl Read) -> io::Result<[u64; N]> {
    let mut bytes = [[0; 8]; N];
    source.read_exact(bytes.as_flattened_mut())?;
    Ok(bytes.map(u64::from_le_bytes))
}

fn bytes(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let [length] = numbers(source)?;
    let mut bytes = vec![0; length as usize];
    source.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn word(source: &mut impl Read) -> io::Result<OsString> {
    bytes(source).map(OsString::from_vec)
}

pub fn encode_job(job: &Job) -> Vec<u8> {
    let Program { words, environment } = &job.program;
    let mut message = Message::default();
    message.numbers(&[words.len() as u64, environment.len() as u64, job.watch_stdin.into()]);
    message.numbers(&[job.limits.time.as_micros() as u64, job.limits.memory_mib]);
    words.iter().for_each(|word| message.word(word));
    environment.iter().flat_map(|(name, value)| [name, value]).for_each(|word| message.word(word));
    message.word(&job.stdin);
    message.word(job.directory.clone().unwrap_or_default());
    message.0
}

pub fn decode_job(source: &mut impl Read) -> io::Result<Job> {
    let words = loop {
        if let [words @ (1..)] = numbers(source)? {
            break words; // 0 is `CANCEL`
        }
    };
    let [variables, watch_stdin, micros, memory_mib] = numbers(source)?;
    let words = (0..words).map(|_| word(source)).collect::<io::Result<_>>()?;
    let environment = (0..variables).map(|_| Ok((word(source)?, word(source)?)));
    Ok(Job {
        program: Program { words, environment: environment.collect::<io::Result<_>>()? },
        limits: Limits { time: Duration::from_micros(micros), memory_mib },
        watch_stdin: watch_stdin != 0,
        stdin: word(source)?.into(),
        directory: Some(word(source)?).filter(|path| !path.is_empty()).map(PathBuf::from),
    })
}

pub fn encode_reply(reply: &Reply) -> Vec<u8> {
    let mut message = Message::default();
    match reply {
        Err(cause) => {
            message.numbers(&[0, 0]);
            message.word(cause);
        }
        Ok(run) => {
            message.numbers(&match run.end {
                End::Exit(status) => [1, status as u64],
                End::Signal(signal) => [2, signal as u64],
                End::OutOfTime => [3, 0],
                End::OutOfMemory => [4, 0],
                End::TooMuchOutput => [5, 0],
            });
            message.numbers(&[run.wall, run.cpu].map(|time| time.as_micros() as u64));
            message.numbers(&[run.peak_kib, run.read_stdin.into()]);
            message.bytes(&run.stderr);
        }
    }
    message.0
}

pub fn decode_reply(source: &mut impl Read) -> io::Result<Reply> {
    let end = match numbers(source)? {
        [0, _] => return Ok(Err(word(source)?.to_string_lossy().into_owned())),
        [1, status] => End::Exit(status as i32),
        [2, signal] => End::Signal(signal as i32),
        [3, _] => End::OutOfTime,
        [4, _] => End::OutOfMemory,
        _ => End::TooMuchOutput,
    };
    let [wall, cpu] = numbers(source)?.map(Duration::from_micros);
    let [peak_kib, read_stdin] = numbers(source)?;
    Ok(Ok(Run {
        end,
        wall,
        cpu,
        peak_kib,
        read_stdin: read_stdin != 0,
        stdout: Vec::new(),
        stderr: bytes(source)?,
    }))
}
