//! A problem is a folder: its pairs, its example tables, and the programs for `stress`.

use super::cases;
use super::checkout::Checkout;
use super::layouts::{self, Depth, Found, STRESS_FOLDER};
use crate::base::error::{Context, Result, fault};
use crate::base::files::{entries, folder_of, inside, read_limited};
use crate::base::text::shown;
use crate::languages::{Language, Role};
use crate::value::table::{self, Tables};
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct ProblemFolder {
    pub path: PathBuf,
    pub kind: Kind,
    /// Another folder whose pairs belong to this problem.
    pub loose: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Given with `--dir`, so it must exist.
    Given,
    /// `testdata/NAME`
    Named,
    /// `test`, as oj makes it.
    Test,
    /// The solution's own, which may be a home folder or hold other problems.
    Own,
}

/// A file with an example table.
pub struct TableFile {
    pub path: PathBuf,
    pub tables: Tables,
}

impl ProblemFolder {
    pub fn new(path: PathBuf, kind: Kind) -> ProblemFolder {
        ProblemFolder { path, kind, loose: None }
    }

    pub fn of_file(file: &Path) -> ProblemFolder {
        let (home, stem) = (folder_of(file), file.file_stem().unwrap_or_default());
        let named = inside(home, "testdata").join(stem);
        if let Some(checkout) = Checkout::around(home) {
            let folder = checkout.folder(stem);
            let is_same = |a: &Path, b: &Path| {
                a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
            };
            if checkout.is_solver(file) && folder.path.is_dir() || is_same(&folder.path, &named) {
                return folder;
            }
        }
        let places = [(named, Kind::Named), (inside(home, "test"), Kind::Test)];
        let (path, kind) =
            places.into_iter().find(|place| place.0.is_dir()).unwrap_or((home.into(), Kind::Own));
        ProblemFolder::new(path, kind)
    }

    /// In natural order.
    pub fn pairs(&self) -> Result<Found> {
        let mut found = match self.kind {
            Kind::Named if !self.path.exists() => Found::default(),
            Kind::Own => layouts::find(&self.path, Depth::Flat)?,
            _ => layouts::find(&self.path, Depth::Downwards)?,
        };
        if let Some(loose) = self.loose.as_ref().filter(|loose| loose.exists()) {
            let Found { cases, halves, left_out } = layouts::find(loose, Depth::Flat)?;
            for mut case in cases {
                if found.cases.iter().any(|other| other.name == case.name) {
                    case.name = OsString::from_iter(["../".as_ref(), case.name.as_os_str()]);
                }
                found.cases.push(case);
            }
            found.halves.extend(halves);
            found.left_out.extend(left_out);
        }
        cases::sort(&mut found.cases);
        Ok(found)
    }

    /// Its files with one of these names, in any letter case.
    fn files_called(&self, names: &[&str]) -> Vec<PathBuf> {
        let is_wanted =
            |name: &std::ffi::OsStr| names.iter().any(|wanted| name.eq_ignore_ascii_case(wanted));
        let mut files = entries(&self.path).unwrap_or_default();
        files.retain(|path| path.file_name().is_some_and(is_wanted) && path.is_file());
        files
    }

    /// The files that are there to hold examples.
    pub fn example_files(&self) -> Vec<PathBuf> {
        self.files_called(&["examples.txt", "examples.md"])
    }

    /// The examples of a saved statement. A README that has none, or is no text, is not about us.
    pub fn readme_table(&self) -> Result<Option<TableFile>> {
        let Some(path) = self.files_called(&["README.md"]).pop() else { return Ok(None) };
        let file = File::open(&path).cannot("read", &path)?;
        let is_too_long = file.metadata().is_ok_and(|file| file.len() > table::MAX_MIB << 20);
        let text = match read_limited(file, &path, table::MAX_MIB) {
            Err(_) if !is_too_long => return Ok(None),
            text => text?,
        };
        Ok(Tables::find(&text, true).map(|tables| TableFile { path, tables }))
    }

    /// Such as `stress/gen.py`.
    pub fn helper(&self, role: Role) -> Result<Option<PathBuf>> {
        let stem = match role {
            Role::Generator => "gen",
            Role::Reference => "brute",
            _ => role.name(),
        };
        let mut files = entries(&inside(&self.path, STRESS_FOLDER)).unwrap_or_default();
        files
            .retain(|file| file.file_stem() == Some(stem.as_ref()) && Language::of(file).is_some());
        if let [one, other, ..] = &files[..] {
            let (one, other, role) = (shown(one), shown(other), role.name());
            return fault(format!(
                "both {one} and {other} could be the {role}; name one, or move the other"
            ));
        }
        Ok(files.pop())
    }
}

impl TableFile {
    pub fn open(path: &Path) -> Result<TableFile> {
        TableFile::read(File::open(path).cannot("read", path)?, path)
    }

    pub fn read(source: impl Read, path: &Path) -> Result<TableFile> {
        match Tables::find(&read_limited(source, path, table::MAX_MIB)?, false) {
            Some(tables) => Ok(TableFile { path: path.into(), tables }),
            None => fault(format!(
                "{}: no example table; it needs a row for each example, with the arguments and then the result",
                shown(path)
            )),
        }
    }
}
