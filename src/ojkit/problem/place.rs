//! A place: one folder in which a problem's cases, pages and helpers are looked for.

use crate::base::files::entries;
use crate::base::text::shown;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// The folder that holds the own folder of each solution beside it.
pub const CASES_FOLDER: &str = "testdata";
/// The subfolder of a place that holds the helpers, and the saved inputs that have no answer.
pub const STRESS_FOLDER: &str = "stress";

pub struct Place {
    /// The folder, which need not exist. The current folder is the empty path.
    pub path: PathBuf,
    /// Whether all that it holds is the solution's own. Other places may serve several solutions.
    pub is_own: bool,
    pub subfolders: Subfolders,
}

/// What is done with the subfolders of a place.
#[derive(Clone, Copy, PartialEq)]
pub enum Subfolders {
    Searched,
    /// The report names those that hold cases, as not judged.
    Reported,
    Ignored,
}

/// The folder for a solution's own cases: `testdata/a` beside `a.cpp`.
pub fn own_folder(solution: &Path) -> PathBuf {
    solution.with_file_name(CASES_FOLDER).join(solution.file_stem().unwrap_or_default())
}

impl Place {
    pub fn own(path: &Path) -> Place {
        Place {
            path: path.strip_prefix(".").unwrap_or(path).into(),
            is_own: true,
            subfolders: Subfolders::Searched,
        }
    }

    /// A folder that may serve several solutions.
    pub fn shared(path: &Path, subfolders: Subfolders) -> Place {
        Place { is_own: false, subfolders, ..Place::own(path) }
    }

    /// The folder's path without links, or `None` if there is no such folder.
    pub fn real_path(&self) -> Option<PathBuf> {
        Path::new(".").join(&self.path).canonicalize().ok().filter(|path| path.is_dir())
    }

    /// Such as `testdata/a/`.
    pub fn title(&self) -> String {
        let is_current = self.path.as_os_str().is_empty();
        shown(if is_current { Path::new(".").join("") } else { self.path.join("") })
    }

    pub fn stress(&self) -> PathBuf {
        self.path.join(STRESS_FOLDER)
    }

    /// The files that have one of these names, in any letter case.
    pub fn files_called(&self, names: &[&str]) -> Vec<PathBuf> {
        let is_wanted = |name: &OsStr| names.iter().any(|wanted| name.eq_ignore_ascii_case(wanted));
        let mut files = entries(&self.path).unwrap_or_default();
        files.retain(|path| path.file_name().is_some_and(is_wanted) && path.is_file());
        files
    }
}
