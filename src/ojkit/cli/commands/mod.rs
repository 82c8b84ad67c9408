//! The commands, one to a file, and the choice between them.

mod cases;
mod check;
mod explain;
mod new;
mod run;
mod stress;

use crate::base::error::{Result, Status, fault};
use crate::base::text::shown;
use crate::cli::args::Command;
use crate::cli::terminal::print;
use std::ffi::OsString;

pub(super) const COMMANDS: [&Command; 6] = [
    &new::COMMAND,
    &run::COMMAND,
    &check::COMMAND,
    &stress::COMMAND,
    &explain::COMMAND,
    &cases::COMMAND,
];

const OVERVIEW_END: &str = "
Exit status: 0 all accepted, 1 a solution failed, 2 the call or the test data is at fault.
See also: ojkit COMMAND --help, ojkit --version

Example:
  ojkit check a.cpp
";

fn overview() -> String {
    let commands = COMMANDS.map(|command| format!("  {:9}{}\n", command.name, command.summary));
    format!("Usage: ojkit COMMAND [ARGUMENT...]\n\n{}{OVERVIEW_END}", commands.concat())
}

pub fn run(mut words: impl Iterator<Item = OsString>) -> Result<Status> {
    let Some(name) = words.next().map(shown) else {
        return fault(format!("expected a command\n\n{}", overview()));
    };
    let text = match (name.as_str(), COMMANDS.iter().find(|command| command.name == name)) {
        (_, Some(command)) => match command.parse(words)? {
            Some(args) => return (command.run)(&args),
            None => command.help(),
        },
        ("--help" | "-h" | "help", _) => overview(),
        ("--version" | "-V", _) => format!("ojkit {}\n", env!("CARGO_PKG_VERSION")),
        _ => return fault(format!("unknown command {name}; see ojkit --help")),
    };
    print(&text).map(|()| Status::Passed)
}
