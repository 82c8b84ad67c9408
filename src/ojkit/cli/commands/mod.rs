//! The commands, one to a file, and the choice between them.

mod bundle;
mod cases;
mod check;

mod explain;
mod new;
mod run;
mod stress;

use crate::base::error::{Result, Status, fault};
use crate::base::text::shown;
use crate::cli::options::Options;
use crate::cli::terminal::print;
use crate::cli::usage::{Request, Usage};
use std::ffi::OsString;

type Work = fn(&Options) -> Result<Status>;

const COMMANDS: &[(&Usage, Work)] = &[
    (&new::USAGE, new::run),
    (&run::USAGE, run::run),
    (&check::USAGE, check::run),
    (&stress::USAGE, stress::run),
    (&bundle::USAGE, bundle::run),
    (&explain::USAGE, explain::run),
    (&cases::USAGE, cases::run),
];

const OVERVIEW_END: &str = "
Exit status: 0 all accepted, 1 a solution failed, 2 the call or the test data is at fault.
See also: ojkit COMMAND --help, ojkit --version

Example:
  ojkit check a.cpp
";

fn overview() -> String {
    let lines = COMMANDS.iter().map(|(usage, _)| format!("  {:9}{}\n", usage.name, usage.summary));
    format!("Usage: ojkit COMMAND [ARGUMENT...]\n\n{}{OVERVIEW_END}", lines.collect::<String>())
}

pub fn run(mut words: impl Iterator<Item = OsString>) -> Result<Status> {
    let Some(name) = words.next().map(shown) else {
        return fault(format!("expected a command\n\n{}", overview()));
    };
    let text = match (name.as_str(), COMMANDS.iter().find(|(usage, _)| usage.name == name)) {
        (_, Some((usage, work))) => match usage.read(words)? {
            Request::Work(options) => return work(&options),
            Request::Help(text) => text,
        },
        ("--help" | "-h" | "help", _) => overview(),
        ("--version" | "-V", _) => format!("ojkit {}\n", env!("CARGO_PKG_VERSION")),
        _ => return fault(format!("unknown command {name}; see ojkit --help")),
    };
    print(&text).map(|()| Status::Passed)
}
