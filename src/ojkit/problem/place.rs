//! A problem's folder, and the files in it that are found by their names.

use crate::base::error::{Result, fault};
use crate::base::files::{entries, inside};
use crate::base::text::shown;
use crate::languages::{Language, Role};
use std::ffi::OsStr;
use std::path::PathBuf;

/// Holds the helpers, and inputs that have no answer.
pub const STRESS_FOLDER: &str = "stress";

#[derive(Clone)]
pub struct Folder {
    pub path: PathBuf,
    pub kind: FolderKind,
    /// Another folder whose pairs belong to this problem.
    pub loose: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FolderKind {
    /// Given with `--dir`, so it must exist.
    Given,
    /// `testdata/NAME`
    Named,
    /// `test` as oj makes it, or the like.
    Test,
    /// The solution's own, which may be a home folder or hold other problems.
    Own,
}

impl Folder {
    pub fn new(path: PathBuf, kind: FolderKind) -> Folder {
        Folder { path, kind, loose: None }
    }

    pub fn stress(&self) -> PathBuf {
        inside(&self.path, STRESS_FOLDER)
    }

    /// Whether its place alone says which problem it is for.
    pub fn is_for_one_problem(&self) -> bool {
        matches!(self.kind, FolderKind::Given | FolderKind::Named)
    }

    /// Its files with one of these names, in any letter case.
    pub fn files_called(&self, names: &[&str]) -> Vec<PathBuf> {
        let is_wanted = |name: &OsStr| names.iter().any(|wanted| name.eq_ignore_ascii_case(wanted));
        let mut files = entries(&self.path).unwrap_or_default();
        files.retain(|path| path.file_name().is_some_and(is_wanted) && path.is_file());
        files
    }

    /// Such as `stress/gen.py`.
    pub fn helper(&self, role: Role) -> Result<Option<PathBuf>> {
        let mut files = entries(&self.stress()).unwrap_or_default();
        files.retain(|file| {
            file.file_stem() == Some(role.stem().as_ref()) && Language::of(file).is_some()
        });
        if let [one, other, ..] = &files[..] {
            let (one, other) = (shown(one), shown(other));
            return fault(format!(
                "both {one} and {other} could be the {}; name one, or move the other",
                role.name()
            ));
        }
        Ok(files.pop())
    }
}
