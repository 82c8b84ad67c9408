//! Translates inputs and answers between the two styles: a function takes and returns literals,
//! where a generator or a stdin program prints strings bare.

use super::resolve::Problem;
use crate::judge::Program;
use crate::value::Value;
use crate::value::literal::{Parsed, parse};
use crate::value::signature::Type;

/// What is known of a function's types, from either program or from the examples. A bare `12` may
/// be a number or a string, and a returned `34` an integer or a double.
#[derive(Default)]
pub struct FunctionTypes {
    arguments: Vec<Type>,
    result: Type,
}

impl FunctionTypes {
    /// The static types of one of the functions, or else those that the problem's cases show.
    pub fn of(solution: &Program, reference: Option<&Program>, problem: &Problem) -> FunctionTypes {
        let programs = [solution].into_iter().chain(reference);
        let functions: Vec<_> = programs.filter_map(|program| program.function.as_ref()).collect();
        if let Some(typed) = functions.iter().find(|function| !function.types.is_empty()) {
            return FunctionTypes { arguments: typed.types.clone(), result: typed.result.clone() };
        }
        let Some(function) = functions.first() else { return FunctionTypes::default() };
        let calls = problem.calls(&problem.cases(Some(function)), function);
        let argument = |at: usize| {
            Type::shown_by(&Vec::from_iter(calls.iter().filter_map(|call| call.arguments.get(at))))
        };
        let arity = calls.first().map_or(0, |call| call.arguments.len());
        FunctionTypes {
            arguments: (0..arity).map(argument).collect(),
            result: Type::shown_by(&Vec::from_iter(calls.iter().map(|call| &call.result))),
        }
    }

    /// The input as `program` takes it.
    pub fn input_for(&self, program: &Program, text: &[u8]) -> Parsed<Vec<u8>> {
        let (Some(signature), None) = (&program.function, program.format) else {
            return Ok(text.into());
        };
        signature.with_quotes(&String::from_utf8_lossy(text), &self.arguments).map(Vec::from)
    }

    /// The type of the result. Where nothing else shows it, and the reference cannot tell 1 from 1.0,
    /// the solution's `output` does.
    fn result_type(&self, reference: &Program, output: &[u8]) -> Type {
        let has_only_doubles = reference.language.is_some_and(|language| language.has_only_doubles);
        if self.result != Type::Any || !has_only_doubles {
            return self.result.clone();
        }
        parse(&String::from_utf8_lossy(output)).map_or(Type::Any, |own| Type::shown_by(&[&own]))
    }

    /// The reference's answer as the solution would give it. `output` is the solution's, if it has one.
    pub fn answer_for(
        &self,
        answer: Vec<u8>,
        reference: &Program,
        solution: &Program,
        output: &[u8],
    ) -> Vec<u8> {
        let text = String::from_utf8_lossy(&answer);
        let line = |value: Value| format!("{value}\n").into();
        match (&reference.function, &solution.function) {
            (Some(_), None) => match parse(&text) {
                Ok(Value::Text(string)) => (string + "\n").into(),
                Ok(whole @ Value::Double(_)) => {
                    whole.as_integer().map(Value::Integer).map_or(answer, line)
                }
                _ => answer,
            },
            (None, Some(_)) if solution.format.is_none() => {
                line(self.result.read_printed(text.trim_end_matches(['\r', '\n'])))
            }
            // Some languages print 34.0 as 34, which would lose its tolerance.
            (Some(_), Some(_)) => match self.result_type(reference, output) {
                result if result.holds_doubles() => {
                    parse(&text).and_then(|value| result.fit(value)).map_or(answer, line)
                }
                _ => answer,
            },
            _ => answer,
        }
    }
}
