//! Commands, flags and reports: all that is printed.

mod args;
mod commands;
mod companion;
mod http;
mod report;
mod settings;
mod target;
mod terminal;

use crate::base::error::{Error, Status};
use crate::process;

pub fn main() -> Status {
    let mut words = std::env::args_os().skip(1).peekable();
    if words.peek().is_some_and(|word| word == process::monitor::ARGUMENT) {
        let _ = process::monitor::serve(); // it ends when its runner hangs up
        return Status::Passed;
    }
    // By the time that `run` returns, every process and temporary file is gone.
    match (commands::run(words), process::stop_signal()) {
        (_, Some(signal)) | (Err(Error::Interrupted(signal)), _) => process::die_of(signal),
        (Ok(status), None) => status,
        (Err(Error::Fault(message)), None) => {
            terminal::complain(&message);
            Status::Fault
        }
    }
}
