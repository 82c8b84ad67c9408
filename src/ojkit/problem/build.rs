//! Builds a problem's solution, and the checker and the interactor that judge it.

use super::page_file::PageExamples;
use super::place::{Place, STRESS_FOLDER};
use super::resolve::Problem;
use super::settings::Settings;
use crate::base::error::{Result, fault};
use crate::base::text::shown;
use crate::judge::{
    Case, CheckedBuild, Checker, Format, Interactor, Judge, Preparation, Program, StyleHints,
};
use crate::languages::{Role, Style};
use crate::process::Runner;
use crate::process::system::shell_quoted;
use std::path::PathBuf;

impl Problem {
    pub fn format(&self) -> Option<Format> {
        self.built_in.map(|shipped| shipped.format)
    }

    /// How the solution is built and run.
    pub fn preparation(&self) -> Preparation<'_> {
        let Settings { style, ref files, .. } = self.settings;
        // A function has no dialogue and no files.
        let has_files = files.input.is_some() || files.output.is_some();
        let style = style.or((has_files || self.is_interactive()).then_some(Style::Stdin));
        Preparation {
            limits: self.rules.limits,
            site: self.rules.site,
            style,
            format: self.format(),
            files: Some(files),
            ..Preparation::default()
        }
    }

    /// Builds the solution in the style that the cases point to.
    pub fn build_solution(&self, preparation: Preparation, runner: &Runner) -> Result<Program> {
        let has_table =
            self.trusted_pages().any(|page| matches!(page.examples, PageExamples::Tables(_)));
        let answered = || self.cases_for_hints().filter(|case| case.answer.is_some());
        let mut sample = answered().find(|case| !case.input.trim_ascii().is_empty());
        sample = sample.or_else(|| answered().next());
        if sample.is_none() && !has_table {
            sample = self.cases_for_hints().next();
        }
        let is_answer = |case: Case, output: &[u8]| {
            let answer = case.answer.unwrap_or_default();
            matches!(self.rules.comparison.mismatch(&answer, output, false), Ok(None))
        };
        let answers_all = |output: &[u8]| {
            !has_table
                && answered().next().is_some()
                && answered().all(|case| is_answer(case, output))
        };
        let hints = StyleHints {
            sample: sample.as_ref().map(|case| &case.input[..]),
            answers_all: Some(&answers_all),
            ..StyleHints::default()
        };
        preparation.program(&self.solution, hints, runner)
    }

    /// The readable cases that need no signature, without those that may be another solution's.
    fn cases_for_hints(&self) -> impl Iterator<Item = Case> {
        let files = self.case_files.iter().filter(|case| !self.is_doubtful(case.owner));
        let samples = self.trusted_pages().flat_map(|page| match &page.examples {
            PageExamples::Samples(samples) => &samples[..],
            _ => &[],
        });
        let samples = samples.map(|sample| Case::answered(&sample.input, &sample.answer));
        files.filter_map(|case| case.read(false).ok()).chain(samples)
    }

    /// Builds the solution again with the checks that the flags ask for. It fails with
    /// `Error::Compile` if the compiler cannot add them.
    pub fn build_checked(
        &self,
        solution: &Program,
        runner: &Runner,
    ) -> Result<Option<CheckedBuild>> {
        CheckedBuild::of(solution, self.preparation(), self.settings.debugging.checks(), runner)
    }

    /// Builds the helper that has this role, if there is one.
    pub fn build_helper(
        &self,
        role: Role,
        preparation: Preparation,
        hints: StyleHints,
        runner: &Runner,
    ) -> Result<Option<Program>> {
        self.helper(role)?.map(|path| preparation.helper(role, path, hints, runner)).transpose()
    }

    pub fn build_judge(&self, runner: &Runner) -> Result<Judge> {
        let build =
            |role: Role| self.build_helper(role, self.preparation(), StyleHints::default(), runner);
        // An interactor takes the place of the answers, so a wrong one could pass anything.
        let doubtful = self.doubtful_helpers(&[Role::Interactor]);
        if !doubtful.is_empty() {
            return fault(self.doubt_about(&doubtful));
        }
        let interactor = build(Role::Interactor)?.map(Interactor::new);
        if interactor.is_none() && self.settings.needs_interactor {
            return fault(format!(
                "{} is interactive, so it needs {} or --interactor FILE. To play the judge by hand: ojkit run {}",
                self.title(),
                shown(self.stress_folder().join("interactor.*")),
                shell_quoted(&self.solution)
            ));
        }
        let checker = build(Role::Checker)?.map(Checker::new);
        // A checker that may be for another problem must not let a wrong output pass.
        let compares = checker.is_none() || !self.doubtful_helpers(&[Role::Checker]).is_empty();
        Ok(Judge { interactor, checker, comparison: compares.then_some(self.rules.comparison) })
    }

    /// The folder in which a new helper belongs: the solution's own, or else that of its cases.
    pub fn stress_folder(&self) -> PathBuf {
        let own = self.places.first().filter(|own| own.real_path().is_some());
        own.or(self.place_for_new_files().ok()).map_or(STRESS_FOLDER.into(), Place::stress)
    }
}
