//! Commands, flags and reports: all that is printed.

mod checking;
mod commands;
mod drafting;
mod flags;
mod listen;
mod options;
mod report;
mod resolve;
mod start;
mod terminal;
#[cfg(test)]
mod tests;
mod usage;
mod words;

use crate::base::error::{Error, Status};
use crate::process::{interrupt, serve_backend, system};
use std::ffi::OsString;

pub fn main() -> Status {
    let words: Vec<OsString> = std::env::args_os().skip(1).collect();
    if serve_backend(&words) {
        return Status::Passed;
    }
    // By the time that `run` returns, every process and temporary file is gone.
    let status = match (commands::run(words.into_iter()), interrupt::fatal_signal()) {
        (_, Some(signal)) | (Err(Error::Interrupted(signal)), _) => system::die_of(signal),
        (Ok(status), None) => status,
        (Err(error), None) => {
            terminal::complain(&error.to_string());
            Status::Fault
        }
    };
    if interrupt::was_caught() {
        system::die_of(system::CTRL_C);
    }
    status
}
