//! The bugs in tests/fixtures/hard-hunts, which only large or rare inputs show.

use super::tools::{have, have_tools_for};
use super::{field, fixture, names, ojkit};
use assert_cmd::assert::Assert;
use std::fs;

pub struct Hunt {
    pub name: String,
    pub verdict: String,
    most_bytes: usize,
}

pub fn hard() -> Vec<Hunt> {
    let table = fs::read_to_string(fixture("hard-hunts/required.tsv")).unwrap();
    let hunt = |row: &str| {
        let cells: Vec<&str> = row.split('\t').collect();
        Hunt {
            name: cells[0].into(),
            verdict: cells[1].into(),
            most_bytes: cells[2].parse().unwrap_or(usize::MAX),
        }
    };
    table.lines().skip(1).map(hunt).collect()
}

impl Hunt {
    pub fn wrong_file(&self) -> String {
        names(fixture("hard-hunts").join(&self.name))
            .into_iter()
            .find(|name| name.starts_with("wrong"))
            .unwrap()
    }

    pub fn has_its_tools(&self) -> bool {
        have("python3") && have_tools_for(&self.wrong_file())
    }

    pub fn stress(&self, seed: u64) -> Assert {
        let line = format!("stress {} --json --seed {seed}", self.wrong_file());
        ojkit(fixture("hard-hunts").join(&self.name), &line).assert()
    }

    pub fn is_met_by(&self, found: &Assert) -> bool {
        let mut failures = field(found, "verdict").into_iter().zip(field(found, "input"));
        failures.any(|(verdict, input)| {
            verdict == self.verdict && input.replace("\\n", "\n").len() <= self.most_bytes
        })
    }
}
