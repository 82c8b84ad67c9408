//! Cases by name, wherever they are kept.

use crate::base::error::{Context, Result, fault};
use crate::base::files::cleaned;
use crate::base::text::{shown, some_of};
use crate::judge::Case;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

pub struct NamedCase {
    pub name: OsString,
    pub storage: Storage,
}

pub enum Storage {
    Files {
        input: PathBuf,
        answer: Option<PathBuf>,
    },
    /// From an example, or shipped with a built-in problem. `origin` says which.
    Memory {
        origin: String,
        case: Case,
    },
}

impl NamedCase {
    pub fn without_answer(name: impl Into<OsString>, input: PathBuf) -> NamedCase {
        NamedCase { name: name.into(), storage: Storage::Files { input, answer: None } }
    }

    /// With `exact`, the bytes as they are; otherwise cleaned of what Windows adds.
    pub fn read(&self, exact: bool) -> Result<Case> {
        match &self.storage {
            Storage::Memory { case, .. } => Ok(case.clone()),
            Storage::Files { input, answer } => Ok(Case {
                input: read_file(input, exact)?,
                answer: answer.as_ref().map(|answer| read_file(answer, exact)).transpose()?,
            }),
        }
    }

    pub fn origin(&self) -> String {
        match &self.storage {
            Storage::Memory { origin, .. } => origin.clone(),
            Storage::Files { input, .. } => shown(input),
        }
    }

    /// Without an answer, only a checker that needs none can have made `stress` save it as a WA.
    pub fn was_rejected_by_a_checker(&self) -> bool {
        self.name.as_encoded_bytes().starts_with(b"stress-wa-")
    }

    pub fn has_answer(&self) -> bool {
        !matches!(self.storage, Storage::Files { answer: None, .. })
    }

    pub fn input_file(&self) -> Option<&Path> {
        match &self.storage {
            Storage::Memory { .. } => None,
            Storage::Files { input, .. } => Some(input),
        }
    }
}

pub fn take_case(mut cases: Vec<NamedCase>, name: &OsStr) -> Result<NamedCase> {
    if let Some(at) = cases.iter().position(|case| case.name == name) {
        return Ok(cases.swap_remove(at));
    }
    let names: Vec<String> = cases.iter().map(|case| shown(&case.name)).collect();
    let known = if names.is_empty() { "none".into() } else { some_of(&names) };
    fault(format!("no case is called {}; there are {known}", shown(name)))
}

pub fn read_file(path: &Path, exact: bool) -> Result<Vec<u8>> {
    if !path.metadata().cannot("read", path)?.is_file() {
        return fault(format!("{} is not a regular file", shown(path)));
    }
    let bytes = fs::read(path).cannot("read", path)?;
    Ok(if exact { bytes } else { cleaned(bytes) })
}

/// One byte of a name, or one run of digits. The fields are in the order in which they decide.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Piece {
    byte: u8,
    digit_count: usize,
    digits: Vec<u8>,
}

/// Sorts by name, with runs of digits taken as numbers: 2 comes before 10.
pub fn sort(cases: &mut [NamedCase]) {
    let piece = |run: &[u8]| {
        if !run[0].is_ascii_digit() {
            return Piece { byte: run[0], digit_count: 0, digits: Vec::new() };
        }
        let digits: Vec<u8> = run.iter().copied().skip_while(|&digit| digit == b'0').collect();
        Piece { byte: b'0', digit_count: digits.len(), digits }
    };
    let in_one_run = |a: &u8, b: &u8| a.is_ascii_digit() && b.is_ascii_digit();
    cases.sort_by_cached_key(|case| {
        case.name.as_encoded_bytes().chunk_by(in_one_run).map(piece).collect::<Vec<_>>()
    });
}
