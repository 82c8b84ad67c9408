//! One command's flags as typed values, checked once.

use super::flags::Flag;
use super::terminal::tell;
use super::words::{Given, Words};
use crate::base::error::Result;
use crate::base::text::{is_plain_path, shown, words};
use crate::languages::Style;
use crate::page::site::Site;
use crate::problem::{Debugging, GivenLimit, Settings};
use crate::process::system::shell_quoted;
use crate::stress::generator::{Replay, SEED_WORD, Shape, parse_draws};
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

pub const SECONDS: RangeInclusive<f64> = 0.001..=1e6;
pub const MEMORY_MIB: RangeInclusive<u64> = 1..=1 << 20;

#[derive(Clone, Default)]
pub struct Options {
    pub operands: Vec<OsString>,
    pub settings: Settings,
    pub folder: Option<PathBuf>,
    pub examples: Option<PathBuf>,
    pub case: Option<OsString>,
    pub fail_fast: bool,
    pub jobs: Option<usize>,
    pub json: bool,
    /// Whether the report is left out, since each of several solutions gets only one line.
    pub is_brief: bool,
    pub stress: StressOptions,
    pub new: NewOptions,
    /// What the user typed to get here, such as `ojkit check`.
    pub invocation: String,
    /// The flags of the command line, for commands that repeat it.
    pub typed: Vec<Given>,
}

#[derive(Clone, Default)]
pub struct StressOptions {
    pub seed: Option<u64>,
    pub cases: Option<usize>,
    pub time: Option<Duration>,
    pub shrinking: Option<Duration>,
    pub save: bool,
    /// The generator's arguments, with `SEED_WORD` in one of them.
    pub generator_words: Option<Vec<String>>,
    pub replay: Option<Replay>,
    /// The input to start from, where `-` is a paste.
    pub from: Option<PathBuf>,
}

#[derive(Clone, Default)]
pub struct NewOptions {
    pub listen: bool,
    pub port: Option<u16>,
    pub by_contest: bool,
    /// Whether to write a generator and a brute force.
    pub helpers: bool,
    pub checker: bool,
}

impl StressOptions {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(1)
    }
}

impl Options {
    pub fn new(words: Words, invocation: String) -> Result<Options> {
        let mut options = Options { operands: words.operands, invocation, ..Options::default() };
        options.take(&words.flags, has_site(&words.flags))?;
        options.typed = words.flags;
        Ok(options)
    }

    /// Takes the flags of the command line or of a file. Limits that stand beside a `--site` are the
    /// problem's, and get that site's extra. Any others are final.
    pub fn take(&mut self, flags: &[Given], are_beside_site: bool) -> Result<()> {
        for (at, given) in flags.iter().enumerate() {
            let later = &flags[at + 1..];
            if let Some(rival) = later.iter().find(|other| other.flag.excludes(given.flag)) {
                return given.refuse(&format!("and {} exclude each other", rival.flag.name()));
            }
            // Of a flag that comes again the last one holds, but references and generators add up.
            let adds_up = matches!(given.flag, Flag::Ref | Flag::Gen);
            if adds_up || later.iter().all(|other| other.flag != given.flag) {
                self.set(given, are_beside_site)?;
            }
        }
        Ok(())
    }

    fn set(&mut self, given: &Given, gets_extra: bool) -> Result<()> {
        let Options { settings, stress, new, .. } = self;
        let path = || Some(PathBuf::from(&given.value));
        let seconds = || given.number(SECONDS).map(Duration::from_secs_f64);
        let limit = |amount| Some(GivenLimit { amount, gets_extra });
        match given.flag {
            Flag::TimeLimit => settings.seconds = limit(given.number(SECONDS)?),
            Flag::MemoryLimit => settings.memory_mib = limit(given.number(MEMORY_MIB)? as f64),
            Flag::Site => settings.site = Some(site(given)?),
            Flag::Style => settings.style = Some(given.read("function or stdin", style)?),
            Flag::Debug => settings.debugging = Debugging::On,
            Flag::NoDebug => settings.debugging = Debugging::Off,
            Flag::Dir => self.folder = path(),
            Flag::Examples => self.examples = path(),
            Flag::Case => self.case = Some(given.value.clone()),
            Flag::FailFast => self.fail_fast = true,
            Flag::Exact => settings.comparison.exact = true,
            Flag::Tokens => settings.comparison.tokens = true,
            Flag::IgnoreCase => settings.comparison.ignore_case = true,
            Flag::AnyOrder => settings.comparison.any_order = true,
            Flag::Tolerance => settings.comparison.tolerance = Some(tolerance(given)?),
            Flag::Checker => settings.checker = path(),
            Flag::Interactor => settings.interactor = path(),
            Flag::Interactive => settings.needs_interactor = true,
            Flag::InputFile => settings.files.input = Some(file_name(given)?),
            Flag::OutputFile => settings.files.output = Some(file_name(given)?),
            Flag::Contest => new.by_contest = true,
            Flag::Stress => new.helpers = true,
            Flag::NewChecker => new.checker = true,
            Flag::Jobs => self.jobs = Some(given.number(1..=256)?),
            Flag::Json => self.json = true,
            Flag::Seed => stress.seed = Some(given.number(0..=u64::MAX)?),
            Flag::Cases => stress.cases = Some(given.number(1..=usize::MAX)?),
            Flag::Seconds => stress.time = Some(seconds()?),
            Flag::ShrinkSeconds => stress.shrinking = Some(seconds()?),
            Flag::Save => stress.save = true,
            Flag::Gen => settings.generators.extend(path()),
            Flag::GenArgs => stress.generator_words = Some(generator_words(given)?),
            Flag::Ref => settings.references.extend(path()),
            Flag::Validator => settings.validator = path(),
            Flag::From => stress.from = path(),
            Flag::Draws => {
                stress.replay = Some(Replay::Draws(
                    given.read("integers with commas between them", parse_draws)?,
                ))
            }
            Flag::Shape => {
                stress.replay = Some(Replay::Shape(
                    given.read("a style and sizes, such as high/300", Shape::parse)?,
                ))
            }
            Flag::Listen => new.listen = true,
            Flag::Port => new.port = Some(given.number(0..=u16::MAX)?),
        }
        Ok(())
    }

    /// Prints a piece of the report.
    pub fn tell(&self, text: &str) -> Result<()> {
        if self.is_brief { Ok(()) } else { tell(self.json, text) }
    }

    pub fn jobs(&self) -> usize {
        self.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// The call that repeats this one without some flags. Those from a file are left to be read again.
    pub fn repeated(&self, left_out: &[Flag]) -> String {
        let mut words = vec![self.invocation.clone()];
        words.extend(self.operands.iter().map(shell_quoted));
        words.extend(
            self.typed.iter().filter(|given| !left_out.contains(&given.flag)).map(Given::typed),
        );
        words.join(" ")
    }
}

pub fn has_site(flags: &[Given]) -> bool {
    flags.iter().any(|given| given.flag == Flag::Site)
}

fn site(given: &Given) -> Result<Site> {
    let names = Site::ALL.map(|site| site.name().to_lowercase());
    given.read(&format!("one of {}", names.join(", ")), Site::named)
}

fn style(word: &str) -> Option<Style> {
    match word {
        "function" => Some(Style::Function),
        "stdin" => Some(Style::Stdin),
        _ => None,
    }
}

fn file_name(given: &Given) -> Result<String> {
    given.read(
        "a name in the solution's folder or below it, such as cow.in or res/input.txt",
        |name| {
            let name = name.replace('\\', "/").trim_start_matches("./").to_owned();
            is_plain_path(&name).then_some(name)
        },
    )
}

fn tolerance(given: &Given) -> Result<f64> {
    let read = |text: &str| text.parse().ok().filter(|error| (0.0..=f64::MAX).contains(error));
    let error: f64 = given.read("a number from 0 to below 10, such as 1e-6", read)?;
    if error >= 10.0 {
        let meant = format!("{error:e}").replace('e', "e-");
        return given.refuse(&format!(
            "{} would accept nearly anything; did you mean {meant}?",
            shown(&given.value)
        ));
    }
    Ok(error)
}

fn generator_words(given: &Given) -> Result<Vec<String>> {
    let mut words = words(&given.value.to_string_lossy())
        .or_else(|why| given.refuse(&format!("is unclear: {why}")))?;
    if !words.iter().any(|word| word.contains(SEED_WORD)) {
        words.push(SEED_WORD.into()); // testlib seeds itself from all its arguments
    }
    Ok(words)
}
