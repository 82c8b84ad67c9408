//! What a person sees while `stress` runs: a line of progress, and each failure before it is shrunk.

use super::confirm::confirm;
use super::failure::{Counterexample, Failure, FailureKind, Source};
use super::input::Reproduction;
use super::tester::Tester;
use crate::base::error::{Error, Result};
use crate::process::{Runner, interrupt};
use std::collections::BTreeSet;

/// Where a `Viewer` prints.
pub trait Screen {
    /// Shows a line in place of the last one.
    fn show_progress(&mut self, line: &str);
    fn show_unshrunk(&mut self, found: &Counterexample) -> Result<()>;
}

pub struct Viewer<'a> {
    screen: &'a mut dyn Screen,
    /// The runner that confirms a failure while the search goes on. `None` if nobody watches.
    runner: Option<Runner>,
    shown: BTreeSet<FailureKind>,
}

impl<'a> Viewer<'a> {
    pub fn new(screen: &'a mut dyn Screen, runner: Option<Runner>) -> Viewer<'a> {
        Viewer { screen, runner, shown: BTreeSet::new() }
    }

    pub(super) fn show_progress(&mut self, line: &str) {
        self.screen.show_progress(line);
    }

    /// The same for work that catches Ctrl-C.
    pub(super) fn show_stoppable(&mut self, line: &str) {
        if interrupt::was_caught() {
            self.screen.show_progress("stopping; a second Ctrl-C quits with no report");
        } else {
            self.screen.show_progress(&format!("{line} (Ctrl-C stops and reports)"));
        }
    }

    /// Confirms a failure, and shows it if it is the first of its kind.
    pub(super) fn show_failure(
        &mut self,
        tester: &Tester,
        failure: &mut Failure,
        source: Option<&Source>,
    ) -> Result<()> {
        let Some(runner) = &self.runner else { return Ok(()) };
        // A reference that never prints is to blame itself.
        let is_silent = tester.answers.iter().any(|answers| answers.refuse_silence().is_err());
        if is_silent || interrupt::was_caught() || self.shown.contains(&failure.kind()) {
            return Ok(());
        }
        match confirm(tester, failure.clone(), runner) {
            Ok(confirmed) if !confirmed.is_unconfirmed() => *failure = confirmed,
            Err(interrupted @ Error::Interrupted(_)) => return Err(interrupted),
            // The report will name the cause.
            _ => return Ok(()),
        }
        self.shown.insert(failure.kind());
        let found = Counterexample::new(failure.clone(), Reproduction::SameSearch);
        self.screen.show_unshrunk(&match source {
            Some(source) => source.given_to(found),
            None => tester.programs.with_doubt_about_input(found),
        })
    }
}
