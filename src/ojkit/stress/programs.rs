//! Builds the programs of one run of `stress`: the solution and its helpers.

use super::generator::{Generator, Replay};
use super::input::{Input, InputRequest};
use crate::base::error::{Error, Result, fault};
use crate::base::files::cleaned;
use crate::base::text::{head, section};
use crate::judge::{CheckedBuild, Judge, Program, StyleHints};
use crate::languages::Role;
use crate::problem::{FunctionTypes, Problem, Reference};
use crate::process::Runner;

pub struct Programs {
    pub solution: Program,
    pub checked: Option<CheckedBuild>,
    /// The compiler's complaints, if the solution does not compile with checks.
    pub no_checked_build: Option<String>,
    pub judge: Judge,
    pub reference: Option<Program>,
    /// The user's generator. A built-in problem can do without.
    pub generator: Option<Generator>,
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
        let generator = problem
            .build_helper(Role::Generator, preparation, StyleHints::default(), runner)?
            .map(|program| Generator::new(program, generator_words, seed, runner))
            .transpose()?;

        let sample = generator.as_ref().map(|generator| &generator.sample[..]);
        let hints = StyleHints { sample, ..StyleHints::default() };
        let reference = problem.build_helper(Role::Reference, preparation, hints, runner)?;
        let solution = preparation.program(&problem.solution, hints, runner)?;
        let (checked, no_checked_build) = match problem.build_checked(&solution, runner) {
            Err(Error::Compile(complaints)) => (None, Some(complaints)),
            built => (built?, None),
        };

        let types = FunctionTypes::of(&solution, reference.as_ref(), problem);
        Ok(Programs { solution, checked, no_checked_build, judge, reference, generator, types })
    }

    /// An error if the checker or the reference is wrong on the problem's own cases. The note is
    /// for a reference that could not be judged on all of them.
    pub fn try_helpers(&self, problem: &Problem, runner: &Runner) -> Result<Option<String>> {
        if self.reference.is_none() && self.judge.checker.is_none() {
            return Ok(None);
        }
        let cases = problem.cases(self.solution.function.as_ref());
        problem.try_checker(&self.judge, &cases, runner)?;
        let (Some(reference), Some(generator)) = (self.reference(), &self.generator) else {
            return Ok(None);
        };
        reference.refuse_opening_a_file(&generator.sample, runner)?;
        problem.try_reference(reference, &cases, runner)
    }

    pub fn reference(&self) -> Option<Reference<'_>> {
        let Programs { solution, judge, types, .. } = self;
        self.reference.as_ref().map(|program| Reference { program, solution, judge, types })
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
