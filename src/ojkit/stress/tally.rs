//! The counts and measurements of a search, for its summary.

use super::input::{Input, ShapeName, SizeClass};
use super::skip::{Skip, SkipReason};
use super::tester::Success;
use crate::base::count_each;
use crate::base::hash::fingerprint;
use crate::judge::CheckResult;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What a search has shown so far. An input counts once, however often the schedule makes it.
#[derive(Default)]
pub struct Tally {
    pub passed_by_size: BTreeMap<SizeClass, usize>,
    passed: HashMap<u128, Passed>,
    failed: HashSet<u128>,
    skipped: HashMap<u128, Skipped>,
    /// For each reason, the skipped input with the shortest report.
    pub shortest_skips: BTreeMap<SkipReason, Skip>,
    /// The requests for which the generator made no input.
    pub declined: usize,
    /// The requests that were given up, at the deadline or at a Ctrl-C.
    pub cut_off: usize,
    /// The requests that made an input which had been judged before.
    pub repeats: usize,
    /// What the checked build made of each input that it got.
    check_results: HashMap<u128, CheckResult>,
    /// Whether the solution printed or returned anything on an input that passed.
    pub has_printed: bool,
    /// Whether the answer of any input that passed was compared.
    pub has_compared: bool,
    /// The measurements of the inputs that passed in a fresh process.
    pub measured: Option<Measured>,
    /// Whether the opening of the schedule, with its largest inputs, was finished.
    pub is_past_opening: bool,
    pub time: Duration,
}

/// An input that passed.
struct Passed {
    bytes: usize,
    /// The file of the first generator that has made it.
    generator: Option<PathBuf>,
    shape: Option<ShapeName>,
    is_compared: bool,
}

struct Skipped {
    reason: SkipReason,
    generator: Option<PathBuf>,
}

/// The largest size, time and memory among some inputs.
#[derive(Clone, Copy, Default)]
pub struct Measured {
    pub bytes: usize,
    pub time: Duration,
    pub peak_kib: u64,
}

impl Tally {
    pub fn passed(&self) -> usize {
        self.passed.len()
    }

    pub fn passed_from(&self, generator: &Path) -> usize {
        self.passed.values().filter(|input| input.generator.as_deref() == Some(generator)).count()
    }

    pub fn failed(&self) -> usize {
        self.failed.len()
    }

    pub fn judged(&self) -> usize {
        self.passed() + self.failed()
    }

    pub fn skipped_for(&self, reason: SkipReason) -> usize {
        self.skipped.values().filter(|input| input.reason == reason).count()
    }

    /// Whether more inputs were skipped than passed, of any one generator or of the other inputs.
    pub fn has_skipped_most(&self) -> bool {
        let skipped = count_each(self.skipped.values().map(|input| &input.generator));
        let passed = count_each(self.passed.values().map(|input| &input.generator));
        skipped.iter().any(|(generator, count)| count > passed.get(generator).unwrap_or(&0))
    }

    /// The number of inputs that passed with no answer to compare.
    pub fn uncompared(&self) -> usize {
        self.uncompared_inputs().count()
    }

    fn uncompared_inputs(&self) -> impl Iterator<Item = &Passed> {
        self.passed.values().filter(|input| !input.is_compared)
    }

    /// The bytes up to which the answer of every input was compared.
    pub fn compared_up_to(&self) -> usize {
        let first_gap = self.uncompared_inputs().map(|input| input.bytes).min();
        let sizes = self.passed.values().map(|input| input.bytes);
        sizes.filter(|&bytes| bytes < first_gap.unwrap_or(usize::MAX)).max().unwrap_or(0)
    }

    /// Of each series of a generator, the shape of the shortest input that was not compared. The
    /// shortest is first.
    pub fn uncompared_shapes(&self, generator: &Path) -> Vec<String> {
        let own =
            self.uncompared_inputs().filter(|input| input.generator.as_deref() == Some(generator));
        let with_shape = own.filter_map(|input| Some((input.bytes, input.shape.as_ref()?)));
        let mut shapes = Vec::from_iter(with_shape);
        shapes.sort_by_key(|&(bytes, shape)| (bytes, &shape.whole));
        let mut series = HashSet::new();
        shapes.retain(|(_, shape)| series.insert(&shape.series));
        shapes.into_iter().map(|(_, shape)| shape.whole.clone()).collect()
    }

    /// The number of passed inputs for each end of the checked build.
    pub fn check_results(&self) -> BTreeMap<CheckResult, usize> {
        count_each(self.check_results.values().copied())
    }

    /// Counts a pass, and says whether the input is a new one.
    pub fn add_success(&mut self, success: &Success) -> bool {
        let (key, bytes) = (success.fingerprint, success.bytes);
        let is_new = !self.passed.contains_key(&key);
        let passed = Passed {
            bytes,
            generator: success.generator.clone(),
            shape: success.shape.clone(),
            is_compared: false,
        };
        self.passed.entry(key).or_insert(passed).is_compared |= success.is_compared;
        if is_new {
            *self.passed_by_size.entry(success.size_class.clone()).or_default() += 1;
        }
        if success.check_result != CheckResult::NotRun {
            self.check_results.insert(key, success.check_result);
        }
        self.has_printed |= success.has_printed;
        self.has_compared |= success.is_compared;
        if success.is_fresh {
            let most = self.measured.get_or_insert_default();
            most.bytes = most.bytes.max(bytes);
            most.time = most.time.max(success.time);
            most.peak_kib = most.peak_kib.max(success.peak_kib);
        }
        is_new
    }

    /// Counts a failure, and says whether it is a new one.
    pub fn add_failure(&mut self, input: &Input) -> bool {
        let key = fingerprint(&input.text);
        self.forget_pass(key, input.size_class.clone());
        self.failed.insert(key)
    }

    /// Counts a skipped input, and says whether it is a new one.
    pub fn add_skip(
        &mut self,
        key: u128,
        size_class: SizeClass,
        generator: Option<PathBuf>,
        skip: Skip,
    ) -> bool {
        self.forget_pass(key, size_class);
        let is_new = self.skipped.insert(key, Skipped { reason: skip.reason, generator }).is_none();
        if self
            .shortest_skips
            .get(&skip.reason)
            .is_none_or(|kept| skip.report.len() < kept.report.len())
        {
            self.shortest_skips.insert(skip.reason, skip);
        }
        is_new
    }

    /// An input may have passed before, with no answer to compare.
    fn forget_pass(&mut self, key: u128, size_class: SizeClass) {
        if self.passed.remove(&key).is_some() {
            self.passed_by_size.entry(size_class).and_modify(|count| *count -= 1);
            self.passed_by_size.retain(|_, count| *count > 0);
        }
    }
}
