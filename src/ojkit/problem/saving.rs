//! Writes new cases, and never over another.

use super::case_files::{self, Depth};
use super::named_case::read_file;
use crate::base::error::Result;
use crate::base::files::{create_file, inside, is_taken};
use crate::judge::Case;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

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

    /// Writes the whole case or nothing.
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

impl Saved {
    pub fn path(&self) -> &Path {
        let (Saved::New(path) | Saved::AlreadyThere(path)) = self;
        path
    }
}

/// Adds a case to a folder as `PREFIX-N`, with the first free N, unless the folder has it.
pub fn save(folder: &Path, prefix: &str, case: &Case) -> Result<Saved> {
    let present = case_files::find(folder, Depth::Flat).unwrap_or_default().pairs;
    let same = present.iter().find(|other| other.read(true).is_ok_and(|other| other == *case));
    if let Some(input) = same.and_then(|same| same.input_file()) {
        return Ok(Saved::AlreadyThere(input.into()));
    }
    let mut number = 1;
    loop {
        let pair = Pair::new(folder, format!("{prefix}-{number}"));
        if pair.holds(case) {
            return Ok(Saved::AlreadyThere(pair.input));
        }
        if !pair.exists() {
            return pair.create(case).map(|()| Saved::New(pair.input));
        }
        number += 1;
    }
}
