//! The command line: each command declares its flags once, for both parsing and `--help`.

use crate::base::error::{Result, Status, fault};
use crate::base::text::shown;
use crate::process::os_string;
use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

pub struct Flag {
    pub name: &'static str,
    /// What its value is called; empty for a switch.
    pub value: &'static str,
    pub help: &'static str,
}

pub const fn flag(name: &'static str, value: &'static str, help: &'static str) -> Flag {
    Flag { name, value, help }
}

const HELP: Flag = flag("--help", "", "show this");

pub struct Command {
    pub name: &'static str,
    pub summary: &'static str,
    pub usage: &'static str,
    pub about: &'static str,
    pub operands: RangeInclusive<usize>,
    pub flags: &'static [&'static [Flag]],
    pub example: &'static str,
    pub run: fn(&Args) -> Result<Status>,
}

impl Command {
    fn all_flags(&self) -> impl Iterator<Item = &'static Flag> {
        self.flags.iter().copied().flatten()
    }

    /// What the user typed to get here: a wrapper script, which tells us its name, or `ojkit`.
    pub fn invocation(&self) -> String {
        match std::env::var_os("OJKIT_SCRIPT") {
            Some(script) => crate::base::text::shell_quoted(script),
            None => format!("ojkit {}", self.name),
        }
    }

    pub fn help(&self) -> String {
        let Command { summary, usage, about, example, .. } = self;
        let call = self.invocation();
        let mut text = format!("{summary}.\n\nUsage: {call} {usage}\n\n{about}\n\nOptions:\n");
        for Flag { name, value, help } in self.all_flags().chain([&HELP]) {
            text += &format!("  {:24}{help}\n", format!("{name} {value}"));
        }
        text + &format!("\nExample:\n  {call} {example}\n")
    }

    /// Returns `None` if the words ask for help.
    pub fn parse(&self, mut words: impl Iterator<Item = OsString>) -> Result<Option<Args>> {
        let misuse = |what: String| fault(format!("{what}; see {} --help", self.invocation()));
        let mut args = Args { operands: Vec::new(), flags: Vec::new() };
        while let Some(word) = words.next() {
            if word == "--help" || word == "-h" {
                return Ok(None);
            } else if word == "--" {
                args.operands.extend(words.by_ref());
            } else if word.as_encoded_bytes().starts_with(b"-") {
                let mut parts = word.as_encoded_bytes().splitn(2, |&b| b == b'=').map(os_string);
                let (name, attached) = (parts.next().unwrap_or_default(), parts.next());
                let Some(flag) = self.all_flags().find(|flag| name == flag.name) else {
                    return misuse(format!("unknown option {}", shown(name)));
                };
                let value = match (flag.value, &attached) {
                    ("", None) => OsString::new(),
                    ("", Some(_)) => return misuse(format!("{} takes no value", flag.name)),
                    _ => match attached.or_else(|| words.next()) {
                        Some(value) if !value.is_empty() => value,
                        _ => return misuse(format!("{} needs {}", flag.name, flag.value)),
                    },
                };
                args.flags.push((flag.name, value));
            } else {
                args.operands.push(word);
            }
        }
        match args.operands.get(*self.operands.end()) {
            Some(extra) => misuse(format!("unexpected argument {}", shown(extra))),
            None if self.operands.contains(&args.operands.len()) => Ok(Some(args)),
            None => misuse(format!("expected {}", self.usage)),
        }
    }
}

pub struct Args {
    pub operands: Vec<OsString>,
    /// In the order given. A switch has an empty value.
    pub flags: Vec<(&'static str, OsString)>,
}

impl Args {
    pub fn value(&self, name: &str) -> Option<&OsStr> {
        self.flags.iter().rev().find(|flag| flag.0 == name).map(|flag| flag.1.as_os_str())
    }

    pub fn has(&self, name: &str) -> bool {
        self.value(name).is_some()
    }

    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.value(name).map(PathBuf::from)
    }

    pub fn number<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: FromStr + PartialOrd + Display,
    {
        let Some(text) = self.value(name) else { return Ok(None) };
        let (first, last, found) = (range.start(), range.end(), shown(text));
        match found.parse() {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => fault(format!("{name} takes a number from {first} to {last}, not {found}")),
        }
    }

    pub fn seconds(&self, name: &str) -> Result<Option<Duration>> {
        Ok(self.number(name, 0.001..=1e6)?.map(Duration::from_secs_f64))
    }
}
