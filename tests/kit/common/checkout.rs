//! Copies of this checkout, for tests that change one or build in it.

use super::{PROBLEMS, ROOT, copy, kept, names, ojkit};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Makes `to` a fresh checkout, without the problems and cases that a user has added to this one.
pub fn copy_checkout(to: &Path) {
    let solvers = PROBLEMS.map(|problem| format!("src/bin/{problem}.rs"));
    let parts = "Cargo.toml Cargo.lock README.md .gitignore docs src/ojkit scripts tests testdata/1.in testdata/1.out";
    for part in parts.split(' ').chain(solvers.iter().map(String::as_str)) {
        copy(Path::new(ROOT).join(part), to.join(part));
    }
    for problem in PROBLEMS {
        ojkit(to, "cases").arg(problem).assert().success();
    }
}

/// A fresh checkout in which Cargo builds quickly.
///
/// Tests take turns in one place, and only its target folder stays. Every file is new, so Cargo
/// never takes the last test's program for this one's, but rustc reuses most of its work.
pub struct SharedCheckout {
    pub root: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl SharedCheckout {
    pub fn take() -> SharedCheckout {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        // The scripts must cope with such a name.
        let checkout = SharedCheckout { root: kept("my $kit"), _turn: turn };
        fs::create_dir_all(&checkout.root).unwrap();
        checkout.remove_source();
        copy_checkout(&checkout.root);
        checkout
    }

    pub fn remove_source(&self) {
        for name in names(&self.root).iter().filter(|&name| name != "target") {
            let path = self.root.join(name);
            if path.is_dir() {
                fs::remove_dir_all(path).unwrap();
            } else {
                fs::remove_file(path).unwrap();
            }
        }
    }
}
