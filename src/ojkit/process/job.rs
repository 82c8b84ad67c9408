//! What is to be run, and what came of it.

use super::stopwatch::Stopwatch;
use super::system;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Bytes allowed on stderr, and on stdout together with the files that a program writes.
pub const OUTPUT_LIMIT: u64 = 64 << 20;
/// Bytes of an endless output that are kept.
pub const OVERFLOW_KEPT: u64 = 64 << 10;
/// How far a program may pass its memory limit before it is stopped. A stack that takes the whole
/// limit can then overflow, and be named as the cause.
const SPARE_MIB: u64 = 96;
const MOST_STACK_MIB: u64 = 2048;

/// The time, the memory and the stack that a run may take.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory_mib: u64,
    pub stack_mib: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits::DEFAULT
    }
}

impl Limits {
    pub const DEFAULT: Limits =
        Limits { time: Duration::from_secs(10), memory_mib: 1024, stack_mib: 1024 };

    /// These limits, raised to the defaults. A tight limit is not meant for generators, references
    /// and checkers.
    pub fn relaxed(self) -> Limits {
        let memory_mib = self.memory_mib.max(Limits::DEFAULT.memory_mib);
        Limits { time: self.time.max(Limits::DEFAULT.time), memory_mib, stack_mib: memory_mib }
    }

    /// Whether a run may go on.
    pub(super) fn allow(self, stopwatch: &Stopwatch, peak_kib: u64) -> bool {
        stopwatch.has_time_left() && peak_kib <= (self.memory_mib + SPARE_MIB) << 10
    }

    /// How a run counts. `own_end` is `None` if it had to be stopped.
    pub(super) fn end_of(
        self,
        own_end: Option<End>,
        stopwatch: &Stopwatch,
        peak_kib: u64,
        overflowed: bool,
    ) -> End {
        if peak_kib > self.memory_mib << 10 {
            return End::OutOfMemory;
        }
        if overflowed {
            return End::TooMuchOutput;
        }
        match own_end {
            _ if stopwatch.has_worked_too_long() => End::OutOfTime,
            Some(end) => end,
            None if stopwatch.has_waited_too_long() => End::WaitedTooLong,
            None => End::OutOfTime,
        }
    }

    /// The size of the stack, as far as the system allows.
    pub fn stack_bytes(self) -> u64 {
        system::allowed_stack(self.stack_mib.min(MOST_STACK_MIB) << 20)
    }
}

/// A program with its arguments and its environment.
#[derive(Clone, Default, PartialEq, Hash)]
pub struct Command {
    pub words: Vec<OsString>,
    pub environment: Vec<(OsString, OsString)>,
    pub server: Option<ServerKind>,
    /// The words that start its server.
    pub(super) server_words: Vec<OsString>,
    /// How many of the first `words` the server stands for. The rest are those of one run.
    pub(super) fixed_words: usize,
}

/// How a warm server works. That is a process that has started already, and so can do a run sooner
/// than a fresh one.
#[derive(Clone, Copy, PartialEq, Hash)]
pub enum ServerKind {
    /// It forks for each run, so that the run is like a fresh one in all but its time.
    Forking,
    /// It does one run after another itself, and ends if one could have left a trace.
    Worker,
}

impl Command {
    pub fn new(path: impl AsRef<OsStr>) -> Command {
        Command::default().arg(path)
    }

    pub fn arg(self, word: impl AsRef<OsStr>) -> Command {
        self.args([word])
    }

    pub fn args(mut self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        self.words.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }

    /// Marks the words so far as those that start a server, where the system can run one.
    pub fn served(self, kind: ServerKind) -> Command {
        self.clone().served_by(kind, self)
    }

    /// The same for a server that other words start. It gets this command's environment.
    pub fn served_by(self, kind: ServerKind, server: Command) -> Command {
        let fixed_words = self.words.len();
        Command {
            server: system::RUNS_WARM.then_some(kind),
            server_words: server.words,
            fixed_words,
            ..self
        }
    }

    pub(super) fn to_std(&self) -> std::process::Command {
        let mut command = std::process::Command::new(&self.words[0]);
        command.args(&self.words[1..]).envs(self.environment.iter().cloned());
        command
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Command {
        self.environment.push((name.into(), value.as_ref().to_owned()));
        self
    }
}

/// One run of a command: its limits, its input and its files.
#[derive(Clone)]
pub struct Job {
    pub command: Command,
    pub limits: Limits,
    /// How much longer than its time limit the program may wait.
    pub extra_wait: Duration,
    /// Whether its end decides a verdict, so that no cutoff stops it.
    pub gives_verdict: bool,
    /// The file to read; `None` for an empty input.
    pub stdin: Option<PathBuf>,
    /// The named pipe that a warm run prints to, in a dialogue.
    #[cfg_attr(windows, allow(dead_code))]
    pub stdout: Option<PathBuf>,
    /// Whether to find out if the program reads `stdin`.
    pub watch_stdin: bool,
    pub files: Vec<GivenFile>,
    /// The name of a file in the program's folder that becomes the run's output.
    pub output_file: Option<String>,
    /// Whether the command's server is to do the run.
    pub warm: bool,
    /// Where the program starts; by default an empty folder.
    pub directory: Option<PathBuf>,
}

/// A file that the program finds in its folder.
#[derive(Clone)]
pub struct GivenFile {
    pub name: PathBuf,
    pub copy_of: PathBuf,
    /// The user's own path, by which it goes in the program's messages.
    pub shown_as: Option<PathBuf>,
}

impl Job {
    pub fn new(command: Command, limits: Limits) -> Job {
        Job {
            command,
            limits,
            extra_wait: Duration::ZERO,
            gives_verdict: false,
            stdin: None,
            stdout: None,
            watch_stdin: false,
            files: Vec::new(),
            output_file: None,
            warm: false,
            directory: None,
        }
    }

    pub(super) fn stopwatch(&self) -> Stopwatch {
        Stopwatch::new(self.limits.time, self.extra_wait)
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Exit(i32),
    /// It crashed, with this signal or with the status that Windows gives a crash.
    Crash(i32),
    OutOfTime,
    /// It did no work for longer than its `Stopwatch` allows.
    WaitedTooLong,
    OutOfMemory,
    /// It used up a stack of so many KiB. No backend says this; the language's message shows it.
    StackOverflow(u64),
    TooMuchOutput,
    /// It was stopped because its result was no longer wanted.
    Cancelled,
}

impl End {
    pub fn is_over_a_limit(self) -> bool {
        self.is_over_time() || matches!(self, End::OutOfMemory | End::TooMuchOutput)
    }

    pub fn is_over_time(self) -> bool {
        matches!(self, End::OutOfTime | End::WaitedTooLong)
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            End::Exit(status) => write!(f, "exit status {status}"),
            End::Crash(code) => f.write_str(&system::describe_crash(code)),
            End::Cancelled => write!(f, "stopped"),
            End::OutOfTime => write!(f, "over the time limit"),
            End::WaitedTooLong => write!(f, "over the time limit while it only waited"),
            End::OutOfMemory => write!(f, "over the memory limit"),
            End::StackOverflow(kib) => {
                let size =
                    if kib < 1024 { format!("{kib} KiB") } else { format!("{} MiB", kib >> 10) };
                write!(f, "stack overflow: it needs more than its stack of {size}")
            }
            End::TooMuchOutput => write!(f, "over the output limit of {} MiB", OUTPUT_LIMIT >> 20),
        }
    }
}

/// What came of a job.
#[derive(Clone)]
pub struct Run {
    pub end: End,
    pub wall: Duration,
    pub cpu: Duration,
    /// The part of the wall time in which it did no work.
    pub waited: Duration,
    pub peak_kib: u64,
    /// Whether the program read its stdin. Only set for a job with `watch_stdin`.
    pub read_stdin: bool,
    /// Whether a warm server did it, so that its time and memory are not those of a fresh process.
    pub is_warm: bool,
    pub stdout: Vec<u8>,
    /// The start and the end of stderr.
    pub stderr: Vec<u8>,
    /// What is to be judged, once it is found: stdout, which is then moved here, the job's output file
    /// or what a function returned. `None` if the run did not get that far.
    pub output: Option<Vec<u8>>,
}

impl Run {
    /// A run that took no time and printed nothing.
    pub fn ended(end: End) -> Run {
        Run {
            end,
            wall: Duration::ZERO,
            cpu: Duration::ZERO,
            waited: Duration::ZERO,
            peak_kib: 0,
            read_stdin: false,
            is_warm: false,
            stdout: Vec::new(),
            stderr: Vec::new(),
            output: None,
        }
    }

    /// The time that counts. For a run that was stopped as it waited, that is all its wall time.
    pub fn time(&self) -> Duration {
        if self.end == End::WaitedTooLong { self.wall } else { self.wall.min(self.cpu) }
    }

    /// Makes a file the run's output. There is none if the file is missing, or over the limit.
    pub fn take_output_from(&mut self, path: &Path) {
        if path.metadata().is_ok_and(|file| file.len() > OUTPUT_LIMIT) {
            self.end = End::TooMuchOutput;
        } else if path.is_file() {
            self.output = std::fs::read(path).ok().map(system::with_judges_line_ends);
        }
    }

    pub fn succeeded(&self) -> bool {
        self.end == End::Exit(0)
    }
}
