//! The checkout, which is the user's copy of the kit: its problems, their folders and their solvers.

use crate::base::error::{Result, fault};
use crate::base::files::{entries, folder_of};
use crate::base::text::shown;
use crate::languages::Language;
use crate::process::system::real_path;
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub struct Checkout {
    root: PathBuf,
}

impl Checkout {
    /// The checkout of the script that started us, or else the one around the current folder.
    pub fn find() -> Option<Checkout> {
        let of_script = env::var_os("OJKIT_ROOT").map(|root| Checkout { root: root.into() });
        of_script.or_else(|| Checkout::around(Path::new(".")))
    }

    /// The same, or an error. `need` says what the checkout is wanted for, and how to do without.
    pub fn needed(need: &str) -> Result<Checkout> {
        match Checkout::find() {
            Some(checkout) => Ok(checkout),
            None => fault(format!("not inside a checkout of ojkit, which is needed {need}")),
        }
    }

    pub fn around(folder: &Path) -> Option<Checkout> {
        let is_root = |folder: &&Path| {
            let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
            manifest.lines().any(|line| line.replace(' ', "") == r#"name="ojkit""#)
        };
        Some(Checkout { root: real_path(folder).ok()?.ancestors().find(is_root)?.into() })
    }

    /// A path in the checkout, without the current folder in front, so that it shows short.
    pub fn path(&self, below: impl AsRef<Path>) -> PathBuf {
        let path = self.root.join(below);
        match path.strip_prefix(env::current_dir().unwrap_or_default()) {
            Ok(short) if !short.as_os_str().is_empty() => short.into(),
            _ => path,
        }
    }

    /// A problem's usual solution: `src/bin/PROBLEM.rs`, or else a file of that stem at the top.
    pub fn solver(&self, problem: &str) -> PathBuf {
        let usual = self.solver_path(problem);
        let is_solver = |file: &PathBuf| {
            file.file_stem() == Some(problem.as_ref()) && Language::of(file).is_some()
        };
        let at_top =
            || entries(&self.root).ok()?.into_iter().find(is_solver).map(|file| self.path(file));
        if usual.is_file() { usual } else { at_top().unwrap_or(usual) }
    }

    pub fn solver_path(&self, problem: &str) -> PathBuf {
        self.path(Path::new("src").join("bin").join(format!("{problem}.rs")))
    }

    pub fn is_current_folder(&self) -> bool {
        real_path(Path::new(".")).is_ok_and(|current| current == self.root)
    }

    /// Whether Cargo takes the file for one of the checkout's programs.
    pub fn would_build(&self, file: &Path) -> bool {
        self.has_in(file, "src/bin") && file.extension() == Some("rs".as_ref())
    }

    /// Whether the checkout's `testdata` is for this file, which then lies in `src/bin` or at the top.
    pub fn keeps_cases_of(&self, file: &Path) -> bool {
        self.has_in(file, "src/bin") || self.has_in(file, "")
    }

    fn has_in(&self, file: &Path, folder: &str) -> bool {
        real_path(folder_of(file)).is_ok_and(|home| home == self.root.join(folder))
    }

    pub fn cases_folder(&self, problem: impl AsRef<OsStr>) -> PathBuf {
        self.path(Path::new("testdata").join(problem.as_ref()))
    }

    pub fn has_problem(&self, name: &str) -> bool {
        self.problems().contains(name)
    }

    pub fn refuse_unknown<T>(&self, problem: &str) -> Result<T> {
        let known: Vec<String> = self.problems().iter().map(shown).collect();
        fault(format!("unknown problem {}; the problems are {}", shown(problem), known.join(", ")))
    }

    /// Every name that has a solver or a folder.
    pub fn problems(&self) -> BTreeSet<String> {
        let all_in = |folder| entries(&self.root.join(folder)).unwrap_or_default().into_iter();
        let name = |path: PathBuf| Some(path.file_name()?.to_str()?.to_owned());
        let solvers = all_in("src/bin").filter_map(name);
        let solvers = solvers.filter_map(|file| Some(file.strip_suffix(".rs")?.to_owned()));
        solvers.chain(all_in("testdata").filter(|path| path.is_dir()).filter_map(name)).collect()
    }
}
