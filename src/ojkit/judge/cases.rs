//! Folders of cases: `NAME.in` beside `NAME.out`.

use crate::base::error::{Context, Result, fault};
use crate::base::text::shown;
use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

/// What a case holds.
#[derive(Default, PartialEq)]
pub struct Test {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
}

pub struct Case {
    pub name: OsString,
    pub input: PathBuf,
    pub answer: PathBuf,
}

impl Case {
    pub fn new(folder: &Path, name: impl AsRef<OsStr>) -> Case {
        let name = name.as_ref();
        let file = |extension: &str| folder.join(OsString::from_iter([name, extension.as_ref()]));
        Case { name: name.to_owned(), input: file(".in"), answer: file(".out") }
    }

    pub fn read(&self) -> Result<Test> {
        let read = |path: &Path| match path.metadata().cannot("read", path)?.is_file() {
            true => fs::read(path).cannot("read", path),
            false => fault(format!("{} is not a regular file", shown(path))),
        };
        Ok(Test { input: read(&self.input)?, answer: read(&self.answer)? })
    }

    /// Whether either file is there, if only as a broken link.
    pub fn exists(&self) -> bool {
        self.input.symlink_metadata().is_ok() || self.answer.symlink_metadata().is_ok()
    }

    /// Writes both files or neither, and never over another.
    pub fn create(&self, test: &Test) -> Result<()> {
        create_file(&self.input, &test.input)?;
        create_file(&self.answer, &test.answer).inspect_err(|_| _ = fs::remove_file(&self.input))
    }
}

/// Writes a file that must not exist yet, whole or not at all, and the folders above it.
pub fn create_file(path: &Path, content: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).cannot("create", folder)?;
    let written = File::create_new(path).cannot("create", path)?.write_all(content);
    written.inspect_err(|_| _ = fs::remove_file(path)).cannot("write", path)
}

/// The names of a folder's `.in` and `.out` files. Hidden files and subfolders do not count.
fn names(folder: &Path) -> Result<BTreeSet<OsString>> {
    let mut names = BTreeSet::new();
    for entry in fs::read_dir(folder).cannot("read the folder", folder)? {
        let path = entry.cannot("read the folder", folder)?.path();
        let is_case = path.extension().is_some_and(|end| end == "in" || end == "out");
        let name = path.file_stem().filter(|name| !name.as_encoded_bytes().starts_with(b"."));
        names.extend(name.filter(|_| is_case && !path.is_dir()).map(OsString::from));
    }
    Ok(names)
}

/// A folder's cases in natural order. Half a pair is an error.
pub fn in_folder(folder: &Path) -> Result<Vec<Case>> {
    let mut cases: Vec<Case> = names(folder)?.iter().map(|name| Case::new(folder, name)).collect();
    sort(&mut cases);
    let halves = cases.iter().flat_map(|c| [(&c.input, &c.answer), (&c.answer, &c.input)]);
    let orphans: Vec<String> = halves
        .filter(|(_, other)| !other.is_file())
        .map(|(half, other)| format!("{} has no matching file {}", shown(half), shown(other)))
        .collect();
    if orphans.is_empty() { Ok(cases) } else { fault(orphans.join("\nojkit: ")) }
}

/// Sorts by name, with runs of digits taken as numbers: 2 comes before 10.
pub fn sort(cases: &mut [Case]) {
    let piece = |run: &[u8]| match run[0].is_ascii_digit() {
        true => {
            let digits: Vec<u8> = run.iter().copied().skip_while(|&digit| digit == b'0').collect();
            (b'0', digits.len(), digits)
        }
        false => (run[0], 0, Vec::new()),
    };
    cases.sort_by_cached_key(|case| {
        let runs =
            case.name.as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(piece).collect::<Vec<_>>()
    });
}

pub enum Saved {
    New(PathBuf),
    AlreadyThere(PathBuf),
}

/// Adds a test to a folder as `PREFIX-N`, with the first free N, unless the folder has it.
pub fn save(folder: &Path, prefix: &str, test: &Test) -> Result<Saved> {
    let mut present = names(folder).unwrap_or_default().into_iter().map(|n| Case::new(folder, n));
    if let Some(case) = present.find(|case| case.read().is_ok_and(|other| other == *test)) {
        return Ok(Saved::AlreadyThere(case.input));
    }
    let mut number = 1;
    loop {
        let case = Case::new(folder, format!("{prefix}-{number}"));
        if !case.exists() {
            return case.create(test).map(|()| Saved::New(case.input));
        }
        number += 1;
    }
}
