//! The flags that `check` and `stress` share.

use crate::base::error::{Result, fault};
use crate::base::text::shown;
use crate::cli::args::{Args, Flag, flag};
use crate::cli::terminal::Palette;
use crate::judge::compare::Comparison;
use crate::languages::Style;
use crate::process::Limits;
use std::path::PathBuf;

pub const FLAGS: &[Flag] = &[
    flag("--time-limit", "SECONDS", "wall time per case (default 10)"),
    flag("--memory-limit", "MIB", "resident memory per case (default 1024)"),
    flag("--jobs", "N", "cases at a time (default: one per processor)"),
    flag("--exact", "", "compare bytes, line ends and trailing spaces included"),
    flag("--tolerance", "EPS", "accept numbers within this absolute or relative error"),
    flag("--checker", "FILE", "judge by running FILE INPUT OUTPUT ANSWER, as testlib does"),
    flag("--style", "function|stdin", "call solution(...), or feed stdin (default: detected)"),
    flag("--debug", "", "build with sanitizers, checked containers and overflow checks"),
    flag("--json", "", "print JSON objects, one to a line; the report moves to stderr"),
];

/// How a source file is to be built and run.
#[derive(Clone, Copy)]
pub struct Setup {
    pub limits: Limits,
    /// `None` to tell from the file.
    pub style: Option<Style>,
    pub debug: bool,
}

pub struct Settings {
    pub setup: Setup,
    pub jobs: usize,
    pub comparison: Comparison,
    pub checker: Option<PathBuf>,
    pub json: bool,
    /// Always plain with `json`.
    pub palette: Palette,
}

impl Settings {
    pub fn new(args: &Args) -> Result<Settings> {
        let mut rules = ["--exact", "--tolerance", "--checker"].into_iter().filter(|f| args.has(f));
        if let (Some(one), Some(other)) = (rules.next(), rules.next()) {
            return fault(format!("{one} and {other} exclude each other"));
        }
        let comparison = match args.number("--tolerance", 0.0..=1e6)? {
            Some(error) => Comparison::Tolerance(error),
            None if args.has("--exact") => Comparison::Exact,
            None => Comparison::Lines,
        };
        let style = match args.value("--style").map(shown).as_deref() {
            None => None,
            Some("function") => Some(Style::Function),
            Some("stdin") => Some(Style::Stdin),
            Some(other) => return fault(format!("--style takes function or stdin, not {other}")),
        };
        let Limits { time, memory_mib } = Limits::DEFAULT;
        let limits = Limits {
            time: args.seconds("--time-limit")?.unwrap_or(time),
            memory_mib: args.number("--memory-limit", 1..=1 << 20)?.unwrap_or(memory_mib),
        };
        let processors = std::thread::available_parallelism().map_or(1, usize::from);
        let json = args.has("--json");
        Ok(Settings {
            setup: Setup { limits, style, debug: args.has("--debug") },
            jobs: args.number("--jobs", 1..=256)?.unwrap_or(processors),
            comparison,
            checker: args.path("--checker"),
            json,
            palette: if json { Palette::PLAIN } else { Palette::for_stdout() },
        })
    }
}
