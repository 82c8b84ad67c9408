//! A user's file that is ready to run.

use super::format::Format;
use crate::base::error::{Result, fault};
use crate::base::files::cleaned;
use crate::base::hash::checksum;
use crate::base::text::{lines, shown};
use crate::languages::{Checks, Language, Role};
use crate::process::{Command, End, GivenFile, Job, Limits, Run, Runner, Show};
use crate::value::literal::Parsed;
use crate::value::signature::Signature;
use crate::value::{self, Value};
use std::ffi::OsString;
use std::io::PipeReader;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

/// What a driver may take to pass arguments and result, before it is known what it took.
const PASSING_PER_BYTE: Duration = Duration::from_nanos(100);
/// The number of orders that a solution's sets come in. The input picks one, so that a failure
/// repeats wherever that input is judged. Each order needs a warm process of its own.
const HASH_SEEDS: u32 = 8;
/// The time in which nearly every program has begun to read its input.
const TIME_TO_READ: Duration = Duration::from_millis(500);
/// The time limit while a person types the input.
const TIME_TO_TYPE: Duration = Duration::from_secs(24 * 3600);

pub struct Program {
    /// Its path, as the user gave it.
    pub path: PathBuf,
    pub role: Role,
    /// Its language, or `None` for an executable.
    pub language: Option<&'static Language>,
    pub standard: Option<String>,
    /// What its compiler said of it, fit to show.
    pub warnings: String,
    /// Why it may fail here and not on its judge, and the step that settles that.
    pub(super) doubt: Option<&'static str>,
    /// Its signature, if it is called as a function.
    pub function: Option<Signature>,
    pub format: Option<Format>,
    /// Whether the other style was possible too.
    pub style_is_guessed: bool,
    /// The checks that are built into it, if any are.
    pub checks: Option<Checks>,
    pub limits: Limits,
    pub files: NamedFiles,
    /// Whether its source has a word that opens a file.
    pub may_open_files: bool,
    /// The names of input and output files in its source.
    pub file_names: Vec<String>,
    /// The crates that it was built with.
    pub crates: Vec<String>,
    /// For a generator, why it takes no plan of draws.
    pub why_not_steered: Option<String>,
    /// The size of its stack, which may be less than that of its process.
    pub(super) stack_kib: u64,
    /// The files that it finds in its folder on every run.
    pub(super) given_files: Vec<GivenFile>,
    pub(super) command: Command,
    /// Whether it has run out of time with no other run beside it.
    pub(super) is_too_slow_alone: AtomicBool,
    /// How many warm runs in a row have ended their server.
    pub(super) warm_deaths: AtomicUsize,
    /// Whether its latest fresh run took longer than a warm one may.
    pub(super) was_slow: AtomicBool,
}

/// The files that take the place of stdin and stdout on some judges. Each is a plain path.
#[derive(Clone, Default)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

/// The input of a run that is shown as it goes.
pub enum Feed<'a> {
    Whole(&'a [u8]),
    Typed(PipeReader),
}

/// What a person sees of a run on a terminal.
#[derive(Clone, Copy, PartialEq)]
pub enum Watched {
    Nothing,
    Stdout,
    /// Stdout and stderr, which must then keep their order.
    Both,
}

/// How one run is to differ from the usual.
#[derive(Clone, Copy)]
pub struct Launch {
    /// Whether a process that has started already may do the run, if the program has one.
    pub warm: bool,
    /// A time limit in place of the program's own, which nobody is blamed for going over.
    pub wait: Option<Duration>,
}

impl Launch {
    pub const FRESH: Launch = Launch { warm: false, wait: None };
    pub const WARM: Launch = Launch { warm: true, wait: None };
}

impl Program {
    pub fn new(path: &Path, role: Role, command: Command, limits: Limits) -> Program {
        Program {
            path: path.into(),
            role,
            language: None,
            standard: None,
            warnings: String::new(),
            doubt: None,
            function: None,
            format: None,
            style_is_guessed: false,
            checks: None,
            limits,
            files: NamedFiles::default(),
            may_open_files: false,
            file_names: Vec::new(),
            crates: Vec::new(),
            why_not_steered: None,
            stack_kib: limits.stack_bytes() >> 10,
            given_files: Vec::new(),
            command,
            is_too_slow_alone: AtomicBool::new(false),
            warm_deaths: AtomicUsize::new(0),
            was_slow: AtomicBool::new(false),
        }
    }

    pub fn can_be_steered(&self) -> bool {
        self.why_not_steered.is_none()
    }

    /// Whether its language has a checked build for this level of checks.
    pub fn has_checks_for(&self, checks: Option<Checks>) -> bool {
        let least = self.language.and_then(|language| language.checked_from);
        least.is_some() && checks >= least
    }

    /// Such as `my.py (Python, function style)`.
    pub fn description(&self) -> String {
        let language = self.language.map_or("executable", |language| language.name);
        let language = self.standard.as_deref().map_or(language.into(), shown);
        let style = if self.function.is_some() { "function" } else { "stdin" };
        format!("{} ({language}, {style} style)", shown(&self.path))
    }

    /// Such as `the generator gen.py`.
    pub fn title(&self) -> String {
        format!("the {} {}", self.role.name(), shown(&self.path))
    }

    /// What a function is given for this input.
    pub fn arguments(&self, signature: &Signature, input: &[u8]) -> Parsed<Vec<Value>> {
        let Some(format) = self.format else {
            return signature.read(str::from_utf8(input).or(Err("the arguments are not UTF-8"))?);
        };
        let values = format.read(input)?.1.into_iter().enumerate();
        values.map(|(index, value)| signature.type_of(index).fit(value)).collect()
    }

    /// Runs it on one input, with `words` on its command line.
    pub fn run(
        &self,
        runner: &Runner,
        input: &[u8],
        words: &[OsString],
        launch: Launch,
    ) -> Result<Run> {
        let job = self.job(runner, input, words)?;
        if let Some(run) = self.run_warm(&job, launch, runner)? {
            return Ok(run);
        }
        let start = |job: &Job| match launch.wait {
            Some(_) => runner.run(job),
            None => runner.run_fairly(job, &self.is_too_slow_alone),
        };
        let run = self.run_within(launch.wait.unwrap_or(self.limits.time), job, runner, start)?;
        self.note_fresh_run(&run);
        Ok(run)
    }

    /// Runs it on one input, for as long as it takes to find out whether it reads its stdin.
    pub fn run_watching_stdin(&self, runner: &Runner, input: &[u8]) -> Result<Run> {
        let job = Job { watch_stdin: true, ..self.job(runner, input, &[])? };
        let within = |time| self.run_within(time, job.clone(), runner, |job| runner.run(job));
        let brief = within(TIME_TO_READ.min(self.limits.time))?;
        if brief.read_stdin || !brief.end.is_over_time() {
            Ok(brief)
        } else {
            within(self.limits.time)
        }
    }

    /// Runs it once, with `show` taking what it prints. If a person watches, the language is
    /// asked to hold nothing back.
    pub fn run_live(
        &self,
        runner: &Runner,
        feed: Feed,
        watched: Watched,
        show: Show,
    ) -> Result<Run> {
        let (mut job, keyboard, time) = match feed {
            Feed::Whole(input) => (self.job(runner, input, &[])?, None, self.limits.time),
            Feed::Typed(keyboard) => (self.bare_job(b"", &[]), Some(keyboard), TIME_TO_TYPE),
        };
        if watched != Watched::Nothing
            && let Some(variable) = self.unbuffered_by()
        {
            job.command = job.command.env(variable, "1");
        }
        let joins_channels = watched == Watched::Both;
        self.run_within(time, job, runner, |job| {
            runner.run_live(job, keyboard, joins_channels, show)
        })
    }

    /// What it prints within some time if it holds nothing back. `None` if it cannot be asked to.
    pub fn unbuffered_stdout(
        &self,
        input: &[u8],
        time: Duration,
        runner: &Runner,
    ) -> Result<Option<Vec<u8>>> {
        let Some(variable) = self.unbuffered_by() else { return Ok(None) };
        let mut job = self.job(runner, input, &[])?;
        job.command = job.command.env(variable, "1");
        Ok(Some(self.run_within(time, job, runner, |job| runner.run(job))?.stdout))
    }

    fn unbuffered_by(&self) -> Option<&'static str> {
        self.language.and_then(|language| language.unbuffered_by)
    }

    fn job(&self, runner: &Runner, input: &[u8], words: &[OsString]) -> Result<Job> {
        let stdin = match &self.function {
            None => runner.write("input", input)?,
            Some(signature) => {
                let arguments = self.arguments(signature, &cleaned(input.into())).or_else(fault)?;
                runner.write("input", value::as_lines(&arguments).as_bytes())?
            }
        };
        let mut job = self.bare_job(input, words);
        if let Some(name) = &self.files.input {
            job.files.push(GivenFile { name: name.into(), copy_of: stdin.clone(), shown_as: None });
        }
        // On the judge, a solution that is to read a file finds nothing on stdin. A reference may use either.
        if self.files.input.is_none() || self.role != Role::Solution {
            job.stdin = Some(stdin);
        }
        Ok(job)
    }

    /// The job that runs it on an input, but does not hand it that input yet.
    pub(super) fn bare_job(&self, input: &[u8], words: &[OsString]) -> Job {
        let mut command = self.command.clone().args(words);
        if let Some(variable) = self.language.and_then(|language| language.hash_seed_by)
            && std::env::var_os(variable).is_none()
        {
            let seed =
                if self.role == Role::Solution { (checksum(input) >> 16) % HASH_SEEDS } else { 0 };
            command = command.env(variable, seed.to_string());
        }
        Job {
            gives_verdict: matches!(self.role, Role::Solution | Role::Interactor)
                && self.checks.is_none(),
            files: self.given_files.clone(),
            output_file: self.files.output.clone(),
            ..Job::new(command, self.limits)
        }
    }

    /// Has `start` run the job with this time limit, and finds the output.
    pub(super) fn run_within(
        &self,
        time: Duration,
        mut job: Job,
        runner: &Runner,
        start: impl FnOnce(&Job) -> Result<Run>,
    ) -> Result<Run> {
        job.limits.time = time;
        let result_file = self.function.as_ref().map(|_| runner.fresh_path("result"));
        if let Some(path) = &result_file {
            let arguments = job.stdin.as_ref().and_then(|file| file.metadata().ok());
            job.limits.time += PASSING_PER_BYTE * arguments.map_or(0, |file| file.len() as u32);
            job.command = job.command.arg(path);
        }
        let mut run = start(&job)?;
        self.recognise_crash(&mut run);
        let is_printed =
            self.files.output.is_none() || self.role != Role::Solution && run.output.is_none();
        match result_file {
            Some(path) if run.succeeded() => run.output = take_result(&path, &mut run, time),
            None if run.succeeded() && is_printed => {
                run.output = Some(std::mem::take(&mut run.stdout))
            }
            _ => {}
        }
        Ok(run)
    }

    /// Whether an output is blank, or that of a function which has returned nothing.
    pub fn is_nothing(&self, output: &[u8]) -> bool {
        output.trim_ascii().is_empty() || self.function.is_some() && output == b"null\n"
    }

    /// The output that is judged. A function that returns 14.0 has given the 14 that a checker reads.
    pub fn as_output(&self, output: Vec<u8>) -> Vec<u8> {
        match output.strip_suffix(b".0\n") {
            Some(whole) if self.function.is_some() => [whole, b"\n"].concat(),
            _ => output,
        }
    }
}

/// Reads what a driver wrote, and takes the driver's own time off the run's.
fn take_result(path: &Path, run: &mut Run, limit: Duration) -> Option<Vec<u8>> {
    run.take_output_from(path);
    let written = run.output.take()?;
    let mut lines = lines(&written).map(<[u8]>::trim_ascii_end);
    let value = lines.next()?;
    let micros = str::from_utf8(lines.next()?).ok()?.parse().ok()?;
    // The driver measures wall time, of which a busy machine gives it only a share.
    let own_wall = run.wall.saturating_sub(Duration::from_micros(micros));
    run.cpu = run.cpu.mul_f64(own_wall.div_duration_f64(run.wall).min(1.0));
    run.wall = own_wall;
    if run.time() > limit {
        run.end = End::OutOfTime;
        return None;
    }
    Some([value, b"\n"].concat())
}
