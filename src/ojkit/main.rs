//! The harness: runs, judges and stresses solutions. docs/source.md is a map of it.
#![deny(unsafe_code)]

#[cfg(not(all(any(target_os = "linux", target_os = "macos"), target_pointer_width = "64")))]
compile_error!(
    "the ojkit harness needs 64-bit Linux or macOS; on Windows, use WSL. \
     The solvers build anywhere: cargo run --bin card_match"
);

mod base;
mod cli;
mod judge;
mod languages;
mod problems;
mod process;
mod sources;
mod stress;
mod value;

use base::error::{Error, Status};
use cli::{commands, terminal};
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut words = std::env::args_os().skip(1).peekable();
    if words.peek().is_some_and(|word| word == process::monitor::ARGUMENT) {
        let _ = process::monitor::serve(); // it ends when its runner hangs up
        return ExitCode::SUCCESS;
    }
    // By the time that `run` returns, every process and temporary file is gone.
    let status = match (commands::run(words), process::stop_signal()) {
        (_, Some(signal)) | (Err(Error::Interrupted(signal)), _) => process::die_of(signal),
        (Ok(status), None) => status,
        (Err(Error::Fault(message)), None) => {
            terminal::complain(&message);
            Status::Fault
        }
    };
    ExitCode::from(status as u8)
}
