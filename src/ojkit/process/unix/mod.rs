//! The backend for Linux and macOS.
//!
//! It hands its jobs to a monitor: a second, small ojkit process. That pays three ways. A child's
//! peak memory starts from its parent's size, and the monitor stays small. Strays are adopted by the
//! monitor of their own case. And the monitor notices when the harness dies, however it dies, and
//! kills what is running.

mod blocked;
mod client;
mod monitor;
mod stream;
mod sys;
pub mod system;
mod tree;
mod warm;
mod wire;

use super::backend::Backend;
use crate::base::error::Result;
use client::Client;
use std::ffi::OsString;
use std::path::Path;

pub(super) fn start_backend(folder: &Path) -> Result<Box<dyn Backend>> {
    Ok(Box::new(Client::start(folder)?))
}

/// Does the backend's own work, if that is what this process was started for, and says if it was.
pub fn serve_backend(words: &[OsString]) -> bool {
    let is_monitor = words.first().is_some_and(|word| word == monitor::ARGUMENT);
    if is_monitor {
        let _ = monitor::serve(&words[1..]); // it ends when its client hangs up
    }
    is_monitor
}
