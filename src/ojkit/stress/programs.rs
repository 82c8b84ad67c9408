//! Builds the programs of one run of `stress`: the solution and its helpers.

use super::generator::{Generator, Replay};
use super::input::{Input, InputRequest};
use crate::base::error::{Error, Result, fault};
use crate::base::files::cleaned;
use crate::base::text::{head, section, shown};
use crate::judge::{CheckedBuild, Judge, Program, StyleHints};
use crate::languages::{Role, read_source};
use crate::problem::{FunctionTypes, Problem, Reference};
use crate::process::Runner;
use crate::spec::draft::Draft;
use crate::spec::reach::Reach;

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
    /// The generator's source, if that began as a draft.
    pub draft: Option<Draft>,
    /// The page's spec, and how far the generator's inputs have gone within it.
    pub reach: Option<Reach>,
    pub types: FunctionTypes,
}

impl Programs {
    /// Builds them all. The generator comes first, because its input tells the style of the others.
    pub fn build(
        problem: &Problem,
        generator_words: Vec<String>,
        seed: u64,
        runner: &Runner,
    ) -> Result<Programs> {
        let judge = problem.build_judge(runner)?;
        let preparation = problem.preparation();
        let draft = read_draft(problem)?;
        let generator = problem
            .build_helper(Role::Generator, preparation, StyleHints::default(), runner)?
            .map(|program| Generator::new(program, generator_words, seed, runner))
            .transpose()?;

        let sample = generator.as_ref().map(|generator| &generator.sample[..]);
        let hints = StyleHints { sample, ..StyleHints::default() };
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
            draft,
            reach,
            types,
        })
    }

    /// An error if the checker or the reference is wrong on the problem's own cases. Each note is
    /// for a reference that could not be judged on all of them.
    pub fn try_helpers(&self, problem: &Problem, runner: &Runner) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        if self.references.is_empty() && self.judge.checker.is_none() {
            return Ok(notes);
        }
        let cases = problem.cases(self.solution.function.as_ref());
        problem.try_checker(&self.judge, &cases, runner)?;
        let Some(generator) = &self.generator else { return Ok(notes) };
        for reference in self.references() {
            reference.refuse_opening_a_file(&generator.sample, runner)?;
            notes.extend(problem.try_reference(reference, &cases, runner)?);
        }
        Ok(notes)
    }

    pub fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        let Programs { solution, judge, types, .. } = self;
        self.references.iter().map(move |program| Reference { program, solution, judge, types })
    }

    /// The draft's TODOs with their lines, unless a validator decides which inputs are legal.
    pub fn todos(&self) -> &[(usize, String)] {
        match (&self.draft, &self.validator) {
            (Some(draft), None) => &draft.todos,
            _ => &[],
        }
    }

    /// Why a failure may be none, and the step that settles it.
    pub fn doubt_about_inputs(&self) -> Option<String> {
        let generator = shown(&self.generator_program()?.path);
        (!self.todos().is_empty()).then(|| {
            format!(
                "the failure is unconfirmed, since its input may break a sentence that was not understood. \
                 If the input keeps to each TODO above, the failure is real. Add each condition to {generator}, \
                 or find that it does not matter, and delete its TODO line."
            )
        })
    }

    pub fn generator_program(&self) -> Option<&Program> {
        self.generator.as_ref().map(Generator::program)
    }

    pub fn has_steered_generator(&self) -> bool {
        self.generator.as_ref().is_some_and(Generator::is_steered)
    }

    /// The input as `program` takes it.
    pub fn input_for(&self, program: &Program, input: &Input) -> Result<Vec<u8>> {
        let text = input.text.clone();
        let text = if self.judge.is_exact() { text } else { cleaned(text) };
        self.types.input_for(program, &text).or_else(|why| {
            let generator = self.generator_program().map(Program::title).unwrap_or_default();
            let input = section("input", &head(&text, 20));
            fault(format!(
                "what {generator} prints does not fit {}: {why}\n{input}",
                program.title()
            ))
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

/// The generator's source, if that began as a draft. A template that is not filled in is an error.
fn read_draft(problem: &Problem) -> Result<Option<Draft>> {
    let Some(path) = problem.helper(Role::Generator)? else { return Ok(None) };
    let draft = read_source(path).ok().and_then(Draft::recognise);
    if draft.as_ref().is_some_and(Draft::is_unfilled) {
        return fault(format!(
            "cannot tell the shape of the input from the examples, so nothing was tested. \
             Fill in the template {}, delete its TODO line, and run this command again.",
            shown(path)
        ));
    }
    Ok(draft)
}
