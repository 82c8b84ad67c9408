//! What a search has shown so far.

use super::input::SizeClass;
use super::tester::{Failure, Success};
use crate::base::hash::fingerprint;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

/// An input counts once, however often the plan makes it.
#[derive(Default)]
pub struct Tally {
    pub passed: BTreeMap<SizeClass, usize>,
    /// For each input that passed, whether its answer was compared.
    compared: HashMap<u128, bool>,
    failed: HashSet<u128>,
    /// Steps for which the generator made no input.
    pub declined: usize,
    /// Steps that made an input which had been judged before.
    pub repeats: usize,
    /// Cases that passed only without `--debug`, under which they were over a limit.
    pub lost_checks: usize,
    /// Whether an interactor wrote an output file that no checker read.
    pub has_unchecked_file: bool,
    pub largest_compared_bytes: usize,
    /// Of the inputs that passed in a fresh process.
    pub measured: Option<Measured>,
    /// Whether the opening of the plan, with its largest inputs, was finished.
    pub is_past_opening: bool,
    pub time: Duration,
}

/// The most of each, over some inputs.
#[derive(Clone, Copy, Default)]
pub struct Measured {
    pub bytes: usize,
    pub time: Duration,
    pub peak_kib: u64,
}

impl Tally {
    pub fn all_passed(&self) -> usize {
        self.compared.len()
    }

    pub fn failed(&self) -> usize {
        self.failed.len()
    }

    pub fn judged(&self) -> usize {
        self.all_passed() + self.failed()
    }

    /// Inputs that passed with no answer to compare.
    pub fn uncompared(&self) -> usize {
        self.compared.values().filter(|&&is_compared| !is_compared).count()
    }

    pub fn has_compared(&self) -> bool {
        self.largest_compared_bytes > 0
    }

    /// Says whether the input is a new one.
    pub fn add_success(&mut self, success: &Success) -> bool {
        let is_new = !self.compared.contains_key(&success.input);
        *self.compared.entry(success.input).or_default() |= success.is_compared;
        if is_new {
            *self.passed.entry(success.class.clone()).or_default() += 1;
            self.lost_checks += usize::from(success.outcome.lost_checks);
        }
        self.has_unchecked_file |= success.outcome.has_unchecked_file;
        if success.is_compared {
            self.largest_compared_bytes = self.largest_compared_bytes.max(success.bytes);
        }
        if success.is_fresh {
            let most = self.measured.get_or_insert_default();
            most.bytes = most.bytes.max(success.bytes);
            most.time = most.time.max(success.outcome.time);
            most.peak_kib = most.peak_kib.max(success.outcome.peak_kib);
        }
        is_new
    }

    /// Says whether the input is a new one. It may have passed before, with no answer to compare.
    pub fn add_failure(&mut self, failure: &Failure) -> bool {
        let input = fingerprint(&failure.input.text);
        if self.compared.remove(&input).is_some() {
            self.passed.entry(failure.input.class.clone()).and_modify(|count| *count -= 1);
            self.passed.retain(|_, count| *count > 0);
        }
        self.failed.insert(input)
    }
}
