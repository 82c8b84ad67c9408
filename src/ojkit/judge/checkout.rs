//! The clone of the kit that we run in: its problems, their case folders and their solvers.

use crate::base::error::{Context, Result, fault};
use crate::base::text::shown;
use crate::languages::{self, Built};
use crate::problems;
use crate::process::{Program, Runner};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The problem that owns the pairs directly in `testdata`.
const OWNER_OF_LOOSE_CASES: &str = "card_match";

pub struct Checkout {
    root: PathBuf,
}

impl Checkout {
    /// The checkout of the script that started us, or else the one around the current folder.
    /// `need` says what it is wanted for, and how to do without.
    pub fn find(need: &str) -> Result<Checkout> {
        let is_root = |folder: &&Path| {
            let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
            manifest.lines().any(|line| line.replace(' ', "") == r#"name="ojkit""#)
        };
        let around = || Some(env::current_dir().ok()?.ancestors().find(is_root)?.to_owned());
        match env::var_os("OJKIT_ROOT").map(PathBuf::from).or_else(around) {
            Some(root) => Ok(Checkout { root }),
            None => fault(format!("not inside a checkout of ojkit, which is needed {need}")),
        }
    }

    /// A path in the checkout, without the current folder in front, so that it shows short.
    fn path(&self, inside: impl AsRef<Path>) -> PathBuf {
        let path = self.root.join(inside);
        match path.strip_prefix(env::current_dir().unwrap_or_default()) {
            Ok(short) if !short.as_os_str().is_empty() => short.to_owned(),
            _ => path,
        }
    }

    pub fn solver(&self, problem: &str) -> PathBuf {
        self.path(format!("src/bin/{problem}.rs"))
    }

    pub fn case_folder(&self, problem: &str) -> PathBuf {
        self.path(format!("testdata/{problem}"))
    }

    pub fn loose_case_folder(&self, problem: &str) -> Option<PathBuf> {
        (problem == OWNER_OF_LOOSE_CASES).then(|| self.path("testdata"))
    }

    /// Every name that has a solver or a case folder.
    pub fn problems(&self) -> BTreeSet<String> {
        let entries = |folder| {
            fs::read_dir(self.root.join(folder)).into_iter().flatten().flatten().map(|e| e.path())
        };
        let name = |path: PathBuf| Some(path.file_name()?.to_str()?.to_owned());
        let solvers = entries("src/bin").filter_map(name);
        let solvers = solvers.filter_map(|file| Some(file.strip_suffix(".rs")?.to_owned()));
        let folders = entries("testdata").filter(|path| path.is_dir()).filter_map(name);
        solvers.chain(folders).filter(|name| !name.starts_with('.')).collect()
    }

    /// Finds the checkout, which must know `problem`.
    pub fn with_problem(problem: &str, need: &str) -> Result<Checkout> {
        let checkout = Checkout::find(need)?;
        let known = checkout.problems();
        if !known.contains(problem) && problems::model(problem).is_none() {
            let known = known.iter().map(shown).collect::<Vec<_>>().join(", ");
            return fault(format!("unknown problem {}; the problems are {known}", shown(problem)));
        }
        Ok(checkout)
    }

    /// Builds one solver in release mode. Cargo keeps the result for the next run.
    pub fn build_solver(&self, problem: &str, runner: &Runner) -> Result<Built> {
        let target = env::var_os("CARGO_TARGET_DIR").filter(|folder| !folder.is_empty());
        let target = target.map_or(self.root.join("target"), PathBuf::from);
        let target = std::path::absolute(&target).cannot("find", target)?;
        let cargo = languages::tool("CARGO", &["cargo"])?;
        let cargo =
            cargo.args(["build", "--quiet", "--release", "--color=never", "--bin", problem]);
        let cargo = cargo.arg("--manifest-path").arg(self.root.join("Cargo.toml"));
        let built = languages::compile(runner, cargo.arg("--target-dir").arg(&target))?;
        Ok(built.map(|_| Program::new(target.join("release").join(problem))))
    }
}
