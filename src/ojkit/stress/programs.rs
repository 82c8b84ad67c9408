//! Builds the programs of one run of `stress`: the solution and its helpers.

use super::failure::{Counterexample, Failure};
use super::generator::{Generator, Replay, draft_in};
use super::input::{Input, InputRequest};
use super::settings::StressSettings;
use crate::base::error::{Error, Result, fault};
use crate::base::files::cleaned;
use crate::base::text::{head, section, shown};
use crate::judge::{CheckedBuild, Judge, Preparation, Program, StyleHints};
use crate::languages::Role;
use crate::problem::{Cases, FailedCase, FunctionTypes, Problem, Reference};
use crate::process::Runner;
use crate::spec::reach::Reach;
use std::path::Path;
use std::time::{Duration, Instant};

pub struct Programs {
    pub solution: Program,
    pub checked: Option<CheckedBuild>,
    /// The compiler's complaints, if the solution does not compile with checks.
    pub no_checked_build: Option<String>,
    pub judge: Judge,
    /// The programs that give the answers. An input counts only if they agree on it.
    pub references: Vec<Program>,
    pub validator: Option<Program>,
    /// The user's generators. A built-in problem can do without.
    pub generators: Vec<Generator>,
    /// One of the first generator's inputs, or the user's.
    sample: Option<Vec<u8>>,
    /// The page's spec, and how far the generators' inputs have gone within it.
    pub reach: Option<Reach>,
    pub types: FunctionTypes,
}

/// Where the inputs of a run come from.
pub enum Inputs {
    /// The problem's generators, if it has any, with these arguments.
    Generated(Vec<String>),
    Given(Vec<u8>),
}

impl Programs {
    /// Builds them all. The generators come first, because an input tells the style of the others.
    pub fn build(
        problem: &Problem,
        inputs: Inputs,
        settings: &StressSettings,
        runner: &Runner,
    ) -> Result<Programs> {
        let judge = problem.build_judge(runner)?;
        let preparation = problem.preparation();
        let (generators, sample) = match inputs {
            Inputs::Given(input) => (Vec::new(), Some(input)),
            Inputs::Generated(words) => {
                let build = |path| build_generator(path, &words, preparation, settings, runner);
                let generators: Vec<_> =
                    problem.generators().into_iter().map(build).collect::<Result<_>>()?;
                let sample = generators.first().map(|generator| generator.sample.clone());
                (generators, sample)
            }
        };

        let hints = StyleHints { sample: sample.as_deref(), ..StyleHints::default() };
        let build_reference = |path| preparation.helper(Role::Reference, path, hints, runner);
        let references: Vec<_> =
            problem.references()?.into_iter().map(build_reference).collect::<Result<_>>()?;
        let validator =
            problem.build_helper(Role::Validator, preparation, StyleHints::default(), runner)?;
        let solution = preparation.program(&problem.solution, hints, runner)?;
        let (checked, no_checked_build) = match problem.build_checked(&solution, runner) {
            Err(Error::Compile(complaints)) => (None, Some(complaints)),
            built => (built?, None),
        };

        let types = FunctionTypes::of(&solution, references.first(), problem);
        let function = solution.function.as_ref();
        let has_own_inputs = !generators.is_empty() && problem.built_in.is_none();
        let spec = if has_own_inputs {
            problem.input_spec(&problem.cases(function), function)
        } else {
            None
        };
        let reach = spec.map(Reach::new);
        Ok(Programs {
            solution,
            checked,
            no_checked_build,
            judge,
            references,
            validator,
            generators,
            sample,
            reach,
            types,
        })
    }

    /// An error if the checker or the reference is wrong on the problem's own cases. Each note is
    /// for a reference that could not be judged on all of them.
    pub fn try_helpers(
        &self,
        problem: &Problem,
        cases: &Cases,
        runner: &Runner,
    ) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        if self.references.is_empty() && self.judge.checker.is_none() {
            return Ok(notes);
        }
        problem.try_checker(&self.judge, cases, runner)?;
        let Some(sample) = &self.sample else { return Ok(notes) };
        for reference in self.references() {
            reference.refuse_opening_a_file(sample, runner)?;
            notes.extend(problem.try_reference(reference, cases, runner)?);
        }
        Ok(notes)
    }

    pub fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        let Programs { solution, judge, types, .. } = self;
        self.references.iter().map(move |program| Reference { program, solution, judge, types })
    }

    /// A failure, with the build that has had it.
    pub fn failed_case<'a>(&'a self, Failure { case, outcome, .. }: &'a Failure) -> FailedCase<'a> {
        let solution = match &self.checked {
            Some(checked) if outcome.check_result.has_failed() => &checked.program,
            _ => &self.solution,
        };
        FailedCase { solution, judge: &self.judge, case, outcome }
    }

    /// The generator that has made an input.
    pub fn generator_of(&self, input: &Input) -> Option<&Generator> {
        let path = input.origin.generator()?;
        self.generators.iter().find(|generator| generator.program().path == path)
    }

    pub fn has_several_generators(&self) -> bool {
        self.generators.len() > 1
    }

    /// The file of the generator that has made an input, if there are several to tell apart.
    pub fn generator_to_name<'a>(&self, input: &'a Input) -> Option<&'a Path> {
        if self.has_several_generators() { input.origin.generator() } else { None }
    }

    /// A draft's TODOs with their lines, unless a validator decides which inputs are legal.
    pub fn todos<'a>(&self, generator: &'a Generator) -> &'a [(usize, String)] {
        match (&generator.draft, &self.validator) {
            (Some(draft), None) => &draft.todos,
            _ => &[],
        }
    }

    /// A failure on a generated input, left unconfirmed if that came from a draft with a TODO.
    pub(super) fn with_doubt_about_input(&self, mut found: Counterexample) -> Counterexample {
        if let Some(generator) = self.generator_of(&found.failure.input)
            && !self.todos(generator).is_empty()
        {
            found.doubt_its_input(format!(
                "the failure is unconfirmed, since its input may break a sentence that was not understood. \
                 If the input keeps to each TODO above, the failure is real. Add each condition to {}, \
                 or find that it does not matter, and delete its TODO line.",
                shown(&generator.program().path)
            ));
        }
        found
    }

    /// The time that the generators' first runs took, which counts as part of a search.
    pub fn profiling_time(&self) -> Duration {
        self.generators.iter().map(|generator| generator.profiling_time).sum()
    }

    /// The input as `program` takes it.
    pub fn input_for(&self, program: &Program, input: &Input) -> Result<Vec<u8>> {
        let text = input.text.clone();
        let text = if self.judge.is_exact() { text } else { cleaned(text) };
        self.types.input_for(program, &text).or_else(|why| {
            let what = match self.generator_of(input) {
                Some(generator) => format!("what {} prints", generator.program().title()),
                None => "the input".into(),
            };
            let input = section("input", &head(&text, 20));
            fault(format!("{what} does not fit {}: {why}\n{input}", program.title()))
        })
    }

    /// The request for the one input that a `reproduce` line names.
    pub fn replay(&self, replay: &Replay, seed: u64) -> Result<InputRequest> {
        match &self.generators[..] {
            [only] => only.replay(replay, seed),
            [] => fault("--draws and --shape need a generator of your own"),
            _ => fault("--draws and --shape are for one generator; name it with --gen"),
        }
    }
}

/// Builds a generator, and profiles it within the search's deadline, since it may loop.
fn build_generator(
    path: &Path,
    words: &[String],
    preparation: Preparation,
    settings: &StressSettings,
    runner: &Runner,
) -> Result<Generator> {
    refuse_unfilled(path)?;
    let program = preparation.helper(Role::Generator, path, StyleHints::default(), runner)?;
    let title = program.title();
    let _cutoff =
        runner.set_cutoff(settings.deadline.cutoff(Instant::now(), preparation.limits.time));
    match Generator::new(program, words.into(), settings.seed, runner) {
        Err(Error::Cancelled) => fault(format!(
            "--seconds ran out while {title} was first tried, so nothing was tested. It is slow, or loops on some of its draws."
        )),
        other => other,
    }
}

/// An error if a generator is a template that is not filled in.
fn refuse_unfilled(generator: &Path) -> Result<()> {
    if draft_in(generator).is_some_and(|draft| draft.is_unfilled()) {
        return fault(format!(
            "cannot tell the shape of the input from the examples, so nothing was tested. \
             Fill in the template {}, delete its TODO line, and run this command again.",
            shown(generator)
        ));
    }
    Ok(())
}
