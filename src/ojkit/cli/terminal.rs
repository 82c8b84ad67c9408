//! Output: results on stdout, notes on stderr, and colour and progress only on a terminal.

use crate::base::error::{Context, Error, Result, fault};
use crate::base::files::cleaned;
use crate::base::paint::Palette;
use crate::base::text::escape_controls;
use crate::problem::PageFile;
use crate::process::{Channel, system};
use crate::value::Value;
use std::env;
use std::io::{self, ErrorKind, IsTerminal, PipeReader, Read, Write};
use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(()),
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => {
            Err(Error::Interrupted(system::BROKEN_PIPE))
        }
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

/// Whether a person sees at once what `tell` prints.
pub fn is_watched(json: bool) -> bool {
    if json { io::stderr().is_terminal() } else { io::stdout().is_terminal() }
}

fn understands_escapes(stream: impl IsTerminal) -> bool {
    stream.is_terminal()
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
        && system::turn_on_escapes()
}

/// The colours for stdout. There are none beside JSON.
pub fn palette(json: bool) -> Palette {
    let wanted = !json && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    Palette { enabled: wanted && understands_escapes(io::stdout()) }
}

pub fn print_json(fields: Vec<(&str, Value)>) -> Result<()> {
    let fields = fields.into_iter().map(|(name, value)| (name.into(), value));
    print(format!("{}\n", Value::Object(fields.collect())))
}

/// Says how to go on, if stdin is a terminal and so may seem to hang.
pub fn ask_to_paste(what: &str) {
    if io::stdin().is_terminal() {
        print_to_stderr(&format!("Paste {what}, then press {}.\n", system::END_OF_INPUT));
    }
}

/// All of stdin, which is `what` the user is asked for. Ctrl-C ends the wait even once it is deferred.
pub fn read_stdin(what: &str) -> Result<Vec<u8>> {
    ask_to_paste(what);
    let (sender, whole) = mpsc::channel();
    thread::spawn(move || {
        let mut input = Vec::new();
        sender.send(io::stdin().read_to_end(&mut input).map(|_| input))
    });
    loop {
        if let Ok(input) = whole.recv_timeout(Duration::from_millis(50)) {
            return input.map(cleaned).cannot("read", "stdin");
        }
        if let Some(signal) = system::stop_signal() {
            return Err(Error::Interrupted(signal));
        }
    }
}

/// What the user types from now on, line by line.
pub fn keyboard() -> Result<PipeReader> {
    print_to_stderr(&format!(
        "Type its input. {} ends the input, and Ctrl-C the program.\n",
        system::END_OF_INPUT
    ));
    let (typed, mut pipe) = io::pipe().cannot("read", "stdin")?;
    thread::spawn(move || {
        io::stdin().lines().try_for_each(|line| pipe.write_all((line? + "\n").as_bytes()))
    });
    Ok(typed)
}

/// The file that `--examples` names, where `-` is a paste.
pub fn named_examples(named: Option<&Path>) -> Result<Option<PageFile>> {
    named.map(|path| PageFile::of_paste(&read_page(path)?, page_name(path))).transpose()
}

pub fn page_name(path: &Path) -> &Path {
    if path == Path::new("-") { Path::new("stdin") } else { path }
}

pub fn read_page(path: &Path) -> Result<String> {
    if path != Path::new("-") {
        return PageFile::read(path);
    }
    ask_to_paste("the examples");
    PageFile::read_from(io::stdin(), page_name(path))
}

/// The screen, which shows a program's output in pieces. It escapes controls, but for those of a
/// stdout that goes to a file or a pipe.
#[derive(Default)]
pub struct Screen {
    stdout: Pending,
    stderr: Pending,
}

#[derive(Default)]
struct Pending {
    /// The start of a character, or of a CRLF, whose rest is still to come.
    bytes: Vec<u8>,
    is_in_a_line: bool,
}

impl Screen {
    pub fn show(&mut self, channel: Channel, bytes: &[u8]) -> Result<()> {
        match channel {
            Channel::Stdout if io::stdout().is_terminal() => print(self.stdout.text_up_to(bytes))?,
            Channel::Stdout => print(bytes)?,
            Channel::Stderr => print_to_stderr(&self.stderr.text_up_to(bytes)),
        }
        Ok(())
    }

    pub fn end_lines(&mut self) -> Result<()> {
        for (channel, is_open) in
            [(Channel::Stdout, self.stdout.is_open()), (Channel::Stderr, self.stderr.is_open())]
        {
            if is_open {
                self.show(channel, b"\n")?;
            }
        }
        Ok(())
    }
}

impl Pending {
    fn text_up_to(&mut self, more: &[u8]) -> String {
        self.bytes.extend(more);
        let cut_character =
            self.bytes.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
        let held = cut_character.max(usize::from(self.bytes.ends_with(b"\r")));
        let whole: Vec<u8> = self.bytes.drain(..self.bytes.len() - held).collect();
        self.is_in_a_line = whole.last().map_or(self.is_in_a_line, |&last| last != b'\n');
        escape_controls(&whole)
    }

    fn is_open(&self) -> bool {
        self.is_in_a_line || !self.bytes.is_empty()
    }
}

/// A line on stderr that rewrites itself, and is gone once this is dropped.
#[derive(Default)]
pub struct Progress {
    shown_at: Option<Instant>,
}

impl Progress {
    pub fn show(&mut self, line: &str) {
        let due = self.shown_at.is_none_or(|at| at.elapsed() > Duration::from_millis(100));
        if due && understands_escapes(io::stderr()) {
            print_to_stderr(&format!("\r{line}\x1b[K"));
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
