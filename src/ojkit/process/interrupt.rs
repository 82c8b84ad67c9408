//! Signals that ask the harness to stop. Each ends the command, unless that catches the first Ctrl-C.
//!
//! A caught Ctrl-C only ends the pool's parallel work, so that the command can still report.

use super::system;
use crate::base::error::{Error, Result};
use crate::base::lock;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The time within which two signals count as one. `timeout` sends its signal twice.
const SAME_PRESS: Duration = Duration::from_millis(100);

enum FirstCtrlC {
    EndsCommand,
    Awaited,
    Caught(Instant),
}

static FIRST_CTRL_C: Mutex<FirstCtrlC> = Mutex::new(FirstCtrlC::EndsCommand);

/// Catches the first Ctrl-C from now on.
pub fn catch_first() {
    let mut first = lock(&FIRST_CTRL_C);
    if let FirstCtrlC::EndsCommand = *first {
        *first = FirstCtrlC::Awaited;
    }
}

pub fn was_caught() -> bool {
    fatal_signal();
    matches!(*lock(&FIRST_CTRL_C), FirstCtrlC::Caught(_))
}

/// The signal that ends the command now, if one has come.
pub fn fatal_signal() -> Option<i32> {
    let mut first = lock(&FIRST_CTRL_C);
    let signal = system::stop_signal()?;
    let pressed = match *first {
        FirstCtrlC::EndsCommand => return Some(signal),
        FirstCtrlC::Awaited => Instant::now(),
        FirstCtrlC::Caught(pressed) => pressed,
    };
    if pressed.elapsed() < SAME_PRESS && system::forget_ctrl_c() {
        *first = FirstCtrlC::Caught(pressed);
        return None;
    }
    Some(signal)
}

pub(super) fn stop_if_fatal() -> Result<()> {
    match fatal_signal() {
        Some(signal) => Err(Error::Interrupted(signal)),
        None => Ok(()),
    }
}
