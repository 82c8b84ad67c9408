//! Output: results on stdout, notes on stderr, and colour and progress only on a terminal.

use crate::base::error::{Error, Result, fault};
use crate::process::SIGPIPE;
use std::env;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::time::{Duration, Instant};

pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(()),
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Err(Error::Interrupted(SIGPIPE)),
        Err(cause) => fault(format!("cannot print: {cause}")),
    }
}

pub fn print_to_stderr(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes()); // there is nowhere left to complain
}

pub fn complain(message: &str) {
    print_to_stderr(&format!("ojkit: {}\n", message.trim_end()));
}

/// Prints what is meant for people, which makes way for JSON by moving to stderr.
pub fn tell(json: bool, text: &str) -> Result<()> {
    if json {
        print_to_stderr(text);
        return Ok(());
    }
    print(text)
}

fn understands_escapes(stream: impl IsTerminal) -> bool {
    stream.is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

#[derive(Clone, Copy)]
pub enum Colour {
    Red = 31,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

#[derive(Clone, Copy)]
pub struct Palette {
    enabled: bool,
}

impl Palette {
    pub const PLAIN: Palette = Palette { enabled: false };

    pub fn for_stdout() -> Palette {
        let wanted = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Palette { enabled: wanted && understands_escapes(io::stdout()) }
    }

    pub fn paint(self, colour: Colour, text: &str) -> String {
        if self.enabled { format!("\x1b[1;{}m{text}\x1b[0m", colour as u8) } else { text.into() }
    }
}

/// A line on stderr that rewrites itself, and is gone once this is dropped.
#[derive(Default)]
pub struct Progress {
    shown_at: Option<Instant>,
}

impl Progress {
    pub fn show(&mut self, line: impl FnOnce() -> String) {
        let due = self.shown_at.is_none_or(|at| at.elapsed() > Duration::from_millis(100));
        if due && understands_escapes(io::stderr()) {
            print_to_stderr(&format!("\r{}\x1b[K", line()));
            self.shown_at = Some(Instant::now());
        }
    }

    pub fn clear(&mut self) {
        if self.shown_at.take().is_some() {
            print_to_stderr("\r\x1b[K");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
