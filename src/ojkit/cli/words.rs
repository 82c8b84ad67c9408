//! Cuts words into operands and flags, on the command line or in a file.

use super::flags::Flag;
use crate::base::error::{Result, fault};
use crate::base::text::shown;
use crate::process::system::{os_string, shell_quoted};
use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

#[derive(Clone, Default)]
pub struct Words {
    pub operands: Vec<OsString>,
    /// The flags in the order given. Of two that are the same flag, the later wins.
    pub flags: Vec<Given>,
    pub asks_for_help: bool,
}

#[derive(Clone)]
pub struct Given {
    pub flag: Flag,
    /// The flag's value, which is empty for a switch.
    pub value: OsString,
    /// The file and the line, unless it was on the command line.
    pub origin: Option<String>,
}

impl Words {
    pub fn parse(mut words: impl Iterator<Item = OsString>, known: &[&[Flag]]) -> Result<Words> {
        let mut parsed = Words::default();
        while let Some(word) = words.next() {
            if word == "--help" || word == "-h" {
                return Ok(Words { asks_for_help: true, ..parsed });
            } else if word == "--" {
                parsed.operands.extend(words.by_ref());
            } else if word.as_encoded_bytes().starts_with(b"-") {
                parsed.flags.push(Given::parse(&word, &mut words, known)?);
            } else {
                parsed.operands.push(word);
            }
        }
        Ok(parsed)
    }
}

impl Given {
    /// Reads one flag. Its value follows an `=` in the word, or is the next of the `rest`.
    fn parse(
        word: &OsStr,
        rest: &mut impl Iterator<Item = OsString>,
        known: &[&[Flag]],
    ) -> Result<Given> {
        let mut parts = word.as_encoded_bytes().splitn(2, |&byte| byte == b'=').map(os_string);
        let name = parts.next().unwrap_or_default();
        let attached = parts.next();
        let Some(flag) = known.concat().into_iter().find(|flag| name == flag.name()) else {
            return fault(format!("unknown option {}", shown(name)));
        };
        let wanted = flag.description().value;
        if wanted.is_empty() {
            if attached.is_some() {
                return fault(format!("{} takes no value", flag.name()));
            }
            return Ok(Given { flag, value: OsString::new(), origin: None });
        }
        match attached.or_else(|| rest.next()).filter(|value| !value.is_empty()) {
            Some(value) => Ok(Given { flag, value, origin: None }),
            None => fault(format!("{} needs {wanted}", flag.name())),
        }
    }

    /// The flag as one would type it.
    pub fn typed(&self) -> String {
        if self.value.is_empty() {
            return self.flag.name().into();
        }
        format!("{} {}", self.flag.name(), shell_quoted(&self.value))
    }

    /// Goes on a sentence that starts with the flag's name.
    pub fn refuse<T>(&self, why: &str) -> Result<T> {
        let origin = self.origin.as_ref().map_or(String::new(), |origin| format!("{origin}: "));
        fault(format!("{origin}{} {why}", self.flag.name()))
    }

    /// The value as `read` has it, or else an error that says what the flag `takes`.
    pub fn read<T>(&self, takes: &str, read: impl Fn(&str) -> Option<T>) -> Result<T> {
        let text = shown(&self.value);
        match read(&text) {
            Some(value) => Ok(value),
            None => self.refuse(&format!("takes {takes}, not {text}")),
        }
    }

    pub fn number<T: FromStr + PartialOrd + Display>(&self, range: RangeInclusive<T>) -> Result<T> {
        let takes = format!("a number from {} to {}", range.start(), range.end());
        self.read(&takes, |text| text.parse().ok().filter(|number| range.contains(number)))
    }
}
