//! Builds the programs of one run of `stress`: the solution and its helpers.

use super::failure::{Counterexample, Failure};
use super::generator::{Generator, Replay};
use super::input::{Input, InputRequest};
use super::settings::StressSettings;
use crate::base::error::{Error, Result, fault};
use crate::base::files::cleaned;
use crate::base::text::{head, section, shown};
use crate::judge::{CheckedBuild, Judge, Program, StyleHints};
use crate::languages::{Role, read_source};
use crate::problem::{Cases, FailedCase, FunctionTypes, Problem, Reference};
use crate::process::Runner;
use crate::spec::draft::Draft;
use crate::spec::reach::Reach;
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
    /// The user's generator. A built-in problem can do without.
    pub generator: Option<Generator>,
    /// One of the generator's inputs, or the user's.
    sample: Option<Vec<u8>>,
    /// The generator's source, if that began as a draft.
    pub draft: Option<Draft>,
    /// The page's spec, and how far the generator's inputs have gone within it.
    pub reach: Option<Reach>,
    pub types: FunctionTypes,
}

/// Where the inputs of a run come from.
pub enum Inputs {
    /// The problem's generator, if it has one, with its arguments.
    Generated(Vec<String>),
    Given(Vec<u8>),
}

impl Programs {
    /// Builds them all. The generator comes first, because its input tells the style of the others.
    pub fn build(
        problem: &Problem,
        inputs: Inputs,
        settings: &StressSettings,
        runner: &Runner,
    ) -> Result<Programs> {
        let judge = problem.build_judge(runner)?;
        let preparation = problem.preparation();
        let draft = read_draft(problem)?;
        if let Inputs::Generated(..) = inputs {
            refuse_unfilled(draft.as_ref(), problem)?;
        }
        let (generator, sample) = match inputs {
            Inputs::Given(input) => (None, Some(input)),
            Inputs::Generated(words) => {
                let generator = problem
                    .build_helper(Role::Generator, preparation, StyleHints::default(), runner)?
                    .map(|program| {
                        profiled(program, words, settings, preparation.limits.time, runner)
                    })
                    .transpose()?;
                let sample = generator.as_ref().map(|generator| generator.sample.clone());
                (generator, sample)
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
        let has_own_inputs = generator.is_some() && problem.built_in.is_none();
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
            generator,
            sample,
            draft,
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

    /// The draft's TODOs with their lines, unless a validator decides which inputs are legal.
    pub fn todos(&self) -> &[(usize, String)] {
        match (&self.draft, &self.validator) {
            (Some(draft), None) => &draft.todos,
            _ => &[],
        }
    }

    /// A failure on a generated input, left unconfirmed if the draft has a TODO.
    pub(super) fn with_doubt_about_input(&self, mut found: Counterexample) -> Counterexample {
        if let (Some(generator), [_, ..]) = (self.generator_program(), self.todos()) {
            found.doubt_its_input(format!(
                "the failure is unconfirmed, since its input may break a sentence that was not understood. \
                 If the input keeps to each TODO above, the failure is real. Add each condition to {}, \
                 or find that it does not matter, and delete its TODO line.",
                shown(&generator.path)
            ));
        }
        found
    }

    pub fn generator_program(&self) -> Option<&Program> {
        self.generator.as_ref().map(Generator::program)
    }

    /// The time that the generator's first runs took, which counts as part of a search.
    pub fn profiling_time(&self) -> Duration {
        self.generator.as_ref().map_or(Duration::ZERO, |generator| generator.profiling_time)
    }

    pub fn has_steered_generator(&self) -> bool {
        self.generator.as_ref().is_some_and(Generator::is_steered)
    }

    /// The input as `program` takes it.
    pub fn input_for(&self, program: &Program, input: &Input) -> Result<Vec<u8>> {
        let text = input.text.clone();
        let text = if self.judge.is_exact() { text } else { cleaned(text) };
        self.types.input_for(program, &text).or_else(|why| {
            let what = match self.generator_program() {
                Some(generator) => format!("what {} prints", generator.title()),
                None => "the input".into(),
            };
            let input = section("input", &head(&text, 20));
            fault(format!("{what} does not fit {}: {why}\n{input}", program.title()))
        })
    }

    /// The request for the one input that a `reproduce` line names.
    pub fn replay(&self, replay: &Replay, seed: u64) -> Result<InputRequest> {
        match self.generator.as_ref().and_then(|generator| generator.replay(replay, seed)) {
            Some(request) => Ok(request),
            None => fault("--draws and --shape need a Python generator that draws from random"),
        }
    }
}

/// Profiles a generator within the search's deadline, since it may loop. `time_limit` is the solution's.
fn profiled(
    program: Program,
    words: Vec<String>,
    settings: &StressSettings,
    time_limit: Duration,
    runner: &Runner,
) -> Result<Generator> {
    let title = program.title();
    let _cutoff = runner.set_cutoff(settings.deadline.cutoff(Instant::now(), time_limit));
    match Generator::new(program, words, settings.seed, runner) {
        Err(Error::Cancelled) => fault(format!(
            "--seconds ran out while {title} was first tried, so nothing was tested. It is slow, or loops on some of its draws."
        )),
        other => other,
    }
}

/// The generator's source, if that began as a draft.
fn read_draft(problem: &Problem) -> Result<Option<Draft>> {
    let Some(path) = problem.helper(Role::Generator)? else { return Ok(None) };
    Ok(read_source(path).ok().and_then(Draft::recognise))
}

/// An error if the generator is a template that is not filled in.
fn refuse_unfilled(draft: Option<&Draft>, problem: &Problem) -> Result<()> {
    match problem.helper(Role::Generator)? {
        Some(path) if draft.is_some_and(Draft::is_unfilled) => fault(format!(
            "cannot tell the shape of the input from the examples, so nothing was tested. \
             Fill in the template {}, delete its TODO line, and run this command again.",
            shown(path)
        )),
        _ => Ok(()),
    }
}
