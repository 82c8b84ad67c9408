//! Cases: what they hold, where they lie, and how new ones are saved.

use super::layouts;
use crate::base::error::{Context, Result, fault};
use crate::base::files::{cleaned, create_file, inside, is_taken};
use crate::base::text::shown;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone, Default, PartialEq)]
pub struct Case {
    pub input: Vec<u8>,
    /// `None` if nobody knows it.
    pub answer: Option<Vec<u8>>,
}

pub struct NamedCase {
    pub name: OsString,
    pub place: Place,
}

pub enum Place {
    Files {
        input: PathBuf,
        answer: Option<PathBuf>,
    },
    /// From a table, or shipped with a built-in problem. `origin` says which.
    Memory {
        origin: String,
        case: Case,
    },
}

impl NamedCase {
    /// With `exact`, the bytes as they are; otherwise cleaned of what Windows adds.
    pub fn read(&self, exact: bool) -> Result<Case> {
        match &self.place {
            Place::Memory { case, .. } => Ok(case.clone()),
            Place::Files { input, answer } => Ok(Case {
                input: read_file(input, exact)?,
                answer: answer.as_ref().map(|answer| read_file(answer, exact)).transpose()?,
            }),
        }
    }

    pub fn origin(&self) -> String {
        match &self.place {
            Place::Memory { origin, .. } => origin.clone(),
            Place::Files { input, .. } => shown(input),
        }
    }
}

fn read_file(path: &Path, exact: bool) -> Result<Vec<u8>> {
    if !path.metadata().cannot("read", path)?.is_file() {
        return fault(format!("{} is not a regular file", shown(path)));
    }
    let bytes = fs::read(path).cannot("read", path)?;
    Ok(if exact { bytes } else { cleaned(bytes) })
}

/// Sorts by name, with runs of digits taken as numbers: 2 comes before 10.
pub fn sort(cases: &mut [NamedCase]) {
    let piece = |run: &[u8]| match run[0].is_ascii_digit() {
        true => {
            let digits: Vec<u8> = run.iter().copied().skip_while(|&digit| digit == b'0').collect();
            (b'0', digits.len(), digits)
        }
        false => (run[0], 0, Vec::new()),
    };
    let in_one_run = |a: &u8, b: &u8| a.is_ascii_digit() && b.is_ascii_digit();
    cases.sort_by_cached_key(|case| {
        case.name.as_encoded_bytes().chunk_by(in_one_run).map(piece).collect::<Vec<_>>()
    });
}

/// `NAME.in` and `NAME.out`: the one layout that the kit writes.
pub struct Pair {
    pub input: PathBuf,
    pub answer: PathBuf,
}

impl Pair {
    pub fn new(folder: &Path, name: impl AsRef<OsStr>) -> Pair {
        let file = |end: &str| inside(folder, OsString::from_iter([name.as_ref(), end.as_ref()]));
        Pair { input: file(".in"), answer: file(".out") }
    }

    pub fn exists(&self) -> bool {
        is_taken(&self.input) || is_taken(&self.answer)
    }

    pub fn holds(&self, case: &Case) -> bool {
        let read = |path| read_file(path, true).ok();
        read(&self.input).as_ref() == Some(&case.input) && read(&self.answer) == case.answer
    }

    /// Writes the whole case or nothing, and never over another.
    pub fn create(&self, case: &Case) -> Result<()> {
        create_file(&self.input, &case.input)?;
        let Some(answer) = &case.answer else { return Ok(()) };
        create_file(&self.answer, answer).inspect_err(|_| _ = fs::remove_file(&self.input))
    }
}

pub enum Saved {
    New(PathBuf),
    AlreadyThere(PathBuf),
}

/// Adds a case to a folder as `PREFIX-N`, with the first free N, unless the folder has it.
pub fn save(folder: &Path, prefix: &str, case: &Case) -> Result<Saved> {
    let present = layouts::find(folder, layouts::Depth::Flat).map(|found| found.cases);
    for other in present.unwrap_or_default() {
        let is_same = other.read(true).is_ok_and(|other| other == *case);
        if let (true, Place::Files { input, .. }) = (is_same, other.place) {
            return Ok(Saved::AlreadyThere(input));
        }
    }
    let mut number = 1;
    loop {
        let pair = Pair::new(folder, format!("{prefix}-{number}"));
        if pair.holds(case) {
            return Ok(Saved::AlreadyThere(pair.input));
        } else if !pair.exists() {
            return pair.create(case).map(|()| Saved::New(pair.input));
        }
        number += 1;
    }
}
