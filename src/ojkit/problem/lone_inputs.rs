//! Gets the answers of inputs that have no answer file from the reference.

use super::cases::Cases;
use super::named_case::{NamedCase, Storage};
use super::reference::Reference;
use super::resolve::Problem;
use super::translate::FunctionTypes;
use crate::base::error::{Error, Result, fault};
use crate::base::text::{shown, some_of};
use crate::judge::{Case, Judge, Program, StyleHints};
use crate::languages::Role;
use crate::process::Runner;
use std::ffi::OsStr;

impl Problem {
    /// Gives each lone input the reference's answer, or `only` the one of that name. Where that
    /// fails, a note says why.
    pub fn answer_lone_inputs(
        &self,
        cases: &mut Cases,
        only: Option<&OsStr>,
        solution: &Program,
        judge: &Judge,
        runner: &Runner,
    ) -> Result<()> {
        let is_wanted = |case: &NamedCase| {
            self.is_lone_input(case) && only.is_none_or(|name| case.name == name)
        };
        let Some(first) = cases.list.iter().find(|case| is_wanted(case)) else {
            return Ok(());
        };
        let sample = first.read(false)?.input;
        let mut answer_all = || {
            let Some(program) = &self.build_sure_reference(&sample, runner)? else { return Ok(()) };
            let types = &FunctionTypes::of(solution, Some(program), self);
            let reference = Reference { program, solution, judge, types };
            reference.refuse_opening_a_file(&sample, runner)?;
            let note = self.try_reference(reference, cases, runner)?;
            cases.notes.extend(note);
            answer_each(reference, cases, &is_wanted, runner)
        };
        match answer_all() {
            Err(Error::Fault(why)) => {
                cases.notes.push(format!("no answer from the reference: {why}"))
            }
            other => other?,
        }
        Ok(())
    }

    /// Builds the reference, if there is one. It is an error if its answers would be in doubt.
    fn build_sure_reference(&self, sample: &[u8], runner: &Runner) -> Result<Option<Program>> {
        let doubtful = self.doubtful_helpers(&[Role::Reference]);
        if !doubtful.is_empty() {
            return fault(self.doubt_about(&doubtful));
        }
        let hints = StyleHints { sample: Some(sample), ..StyleHints::default() };
        let program = self.build_helper(Role::Reference, self.preparation(), hints, runner)?;
        match program.as_ref().and_then(|program| program.doubt(b"")) {
            Some(doubt) => fault(doubt),
            None => Ok(program),
        }
    }
}

fn answer_each(
    reference: Reference,
    cases: &mut Cases,
    is_wanted: &dyn Fn(&NamedCase) -> bool,
    runner: &Runner,
) -> Result<()> {
    let mut answered = Vec::new();
    for named in cases.list.iter_mut().filter(|case| is_wanted(case)) {
        match answered_case(reference, named, runner) {
            Ok(None) => {}
            Ok(Some(case)) => {
                cases.answered_inputs.extend(named.input_file().map(Into::into));
                answered.push(shown(&named.name));
                named.storage = Storage::Memory { location: named.shown_location(), case };
            }
            Err(Error::Fault(why)) => {
                cases.notes.push(format!("no answer for {}: {why}", named.shown_location()))
            }
            Err(other) => return Err(other),
        }
    }
    if !answered.is_empty() {
        cases.notes.push(format!(
            "answered by {}: {}",
            reference.program.title(),
            some_of(&answered)
        ));
    }
    Ok(())
}

/// The case with the reference's answer. `None` if it needs none, since an interactor decides.
fn answered_case(reference: Reference, named: &NamedCase, runner: &Runner) -> Result<Option<Case>> {
    let case = named.read(reference.judge.is_exact())?;
    let outcome = reference.run_case(&case, None, runner)?;
    match &outcome.output {
        Some(_) if reference.judge.is_settled(&outcome) => Ok(None),
        Some(answer) if !reference.is_blank(answer) => {
            Ok(Some(Case { answer: outcome.output, ..case }))
        }
        Some(_) => fault(format!(
            "{}If that answer is right, put it into a .out file.",
            reference.report("gives an empty answer", &case.input, &outcome)
        )),
        None => fault(reference.report("failed", &case.input, &outcome)),
    }
}
