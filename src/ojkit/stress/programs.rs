//! Builds the programs that take part in one run of `stress`.

use super::generator::Generator;
use super::subject::{Subject, TypeHints};
use crate::base::error::Result;
use crate::judge::{Judge, Preparation, Program, StyleHints};
use crate::languages::Role;
use crate::problem::Problem;
use crate::process::Runner;
use crate::value::Value;
use crate::value::signature::{Signature, Type};

pub struct Programs {
    pub solution: Program,
    pub generator: Option<Generator>,
    judge: Judge,
    reference: Option<Program>,
    hints: TypeHints,
}

impl Programs {
    /// The generator comes first, because an input of its own tells the style of the others.
    pub fn build(
        problem: &Problem,
        words: Vec<String>,
        seed: u64,
        runner: &Runner,
    ) -> Result<Programs> {
        let judge = problem.build_judge(runner)?;
        let preparation = Preparation { repeatable: true, ..problem.preparation() };
        let generator = problem
            .build_helper(Role::Generator, preparation, StyleHints::default(), runner)?
            .map(|program| Generator::new(program, words, seed, runner))
            .transpose()?;

        let clues = StyleHints {
            sample: generator.as_ref().map(|own| &own.sample[..]),
            ..StyleHints::default()
        };
        let reference = problem.build_helper(Role::Reference, preparation, clues, runner)?;
        let solution = preparation.program(&problem.solution, clues, runner)?;

        let hints = type_hints(problem, &solution, reference.as_ref());
        Ok(Programs { solution, generator, judge, reference, hints })
    }

    pub fn subject(&self) -> Subject<'_> {
        Subject {
            solution: &self.solution,
            judge: &self.judge,
            reference: self.reference.as_ref(),
            generator: self.generator.as_ref().map(Generator::program),
            hints: &self.hints,
        }
    }
}

/// From the static types of either function, or else from the problem's cases.
fn type_hints(problem: &Problem, solution: &Program, reference: Option<&Program>) -> TypeHints {
    let programs = [Some(solution), reference].into_iter().flatten();
    let functions: Vec<&Signature> =
        programs.filter_map(|program| program.function.as_ref()).collect();
    if let Some(typed) = functions.iter().find(|function| !function.types.is_empty()) {
        return TypeHints { arguments: typed.types.clone(), result: typed.result.clone() };
    }
    let calls =
        |function: &&Signature| Some(problem.calls(&problem.cases(Some(function)).ok()?, function));
    let calls = functions.first().and_then(calls).unwrap_or_default();
    let shown_by = |values: Vec<&Value>| Type::shown_by(&values);
    let argument =
        |at: usize| shown_by(calls.iter().filter_map(|call| call.arguments.get(at)).collect());
    TypeHints {
        arguments: (0..calls.first().map_or(0, |call| call.arguments.len()))
            .map(argument)
            .collect(),
        result: shown_by(calls.iter().map(|call| &call.result).collect()),
    }
}
