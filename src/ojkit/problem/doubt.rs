//! What leaves a verdict in doubt, such as a file that may be for another solution, and the
//! message that asks the user to settle that.

use super::helpers::HelperFile;
use super::named_case::NamedCase;
use super::ownership::{Owner, Treatment};
use super::place::Place;
use super::resolve::Problem;
use crate::base::error::Error;
use crate::base::text::{shown, some_of};
use crate::judge::{Outcome, Verdict};
use crate::languages::Role;
use crate::process::system::shell_quoted;

impl Problem {
    pub fn is_doubtful(&self, owner: Owner) -> bool {
        self.situation.treatment(owner) == Treatment::Doubtful
    }

    /// Whether a loose file may be for another solution.
    pub fn doubts_loose_files(&self) -> bool {
        self.is_doubtful(Owner::Loose)
    }

    /// The doubtful helpers that have one of these roles, fit to show.
    pub fn doubtful_helpers(&self, roles: &[Role]) -> Vec<String> {
        let is_meant =
            |helper: &&HelperFile| roles.contains(&helper.role) && self.is_doubtful(helper.owner);
        self.helpers.iter().filter(is_meant).map(|helper| shown(&helper.path)).collect()
    }

    /// The doubtful files on which the verdict on a case rests, fit to show.
    pub fn doubtful_files(&self, case: &NamedCase) -> Vec<String> {
        let mut files = self.doubtful_helpers(&[Role::Checker]);
        if self.is_doubtful(case.owner) {
            files.push(case.input_file().map_or(case.source.clone(), shown));
        }
        files
    }

    /// For a failure that may be none, why that is so and the step that settles it.
    pub fn doubt_about_outcome(&self, outcome: &Outcome) -> Option<String> {
        if outcome.passed() {
            return None;
        }
        self.step_to_a_checker(outcome).or_else(|| outcome.doubt.clone())
    }

    /// For a WA that may be another right answer, the step that gives the problem a checker.
    pub fn step_to_a_checker(&self, outcome: &Outcome) -> Option<String> {
        let page = self.rules.several_answers_by.as_ref()?;
        let is_judged =
            |helper: &HelperFile| matches!(helper.role, Role::Checker | Role::Interactor);
        let has_other_output = outcome.verdict == Verdict::WrongAnswer && outcome.output.is_some();
        (has_other_output && !self.helpers.iter().any(is_judged)).then(|| {
            format!(
                "{page} allows several answers, so only a checker can tell whether this one is right. \
                 If only one answer is right, give --tokens. To write a checker that you can fill in: ojkit new {} --checker",
                shell_quoted(&self.solution)
            )
        })
    }

    /// The sentences that say where to move some doubtful files.
    pub fn doubt_about(&self, files: &[String]) -> String {
        format!(
            "{} may be for another solution. Move what is for {} into {}, and the rest into the folder of its own solution.",
            some_of(files),
            shown(&self.solution),
            self.places.first().map(Place::title).unwrap_or_default()
        )
    }

    /// An error with those sentences below it, if any doubtful file may have caused it.
    pub fn with_doubt(&self, error: Error, files: &[String]) -> Error {
        if files.is_empty() { error } else { error.and(&format!("\n{}", self.doubt_about(files))) }
    }
}
