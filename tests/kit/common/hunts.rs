//! Planted bugs that `stress` must find with its default settings.

use super::tools::{have, have_tools_for};
use super::{field, fixture, names, ojkit};
use assert_cmd::assert::Assert;
use std::fs;
use std::path::PathBuf;

pub struct Hunt {
    pub name: String,
    pub folder: PathBuf,
    pub verdict: String,
    most_bytes: usize,
}

/// The bugs that only large or rare inputs show.
pub fn hard() -> Vec<Hunt> {
    in_set("hard-hunts")
}

pub fn in_set(set: &str) -> Vec<Hunt> {
    let table = fs::read_to_string(fixture(set).join("required.tsv")).unwrap();
    let hunt = |row: &str| {
        let cells: Vec<&str> = row.split('\t').collect();
        Hunt {
            name: cells[0].into(),
            folder: fixture(set).join(cells[0]),
            verdict: cells[1].into(),
            most_bytes: cells[2].parse().unwrap_or(usize::MAX),
        }
    };
    table.lines().skip(1).map(hunt).collect()
}

impl Hunt {
    pub fn wrong_file(&self) -> String {
        names(&self.folder).into_iter().find(|name| name.starts_with("wrong")).unwrap()
    }

    pub fn has_its_tools(&self) -> bool {
        have("python3") && have_tools_for(&self.wrong_file())
    }

    pub fn stress(&self, seed: u64) -> Assert {
        let line = format!("stress {} --json --seed {seed}", self.wrong_file());
        ojkit(&self.folder, &line).assert()
    }

    pub fn is_met_by(&self, found: &Assert) -> bool {
        let mut failures = field(found, "verdict").into_iter().zip(field(found, "input"));
        failures.any(|(verdict, input)| {
            verdict == self.verdict && input.replace("\\n", "\n").len() <= self.most_bytes
        })
    }
}
