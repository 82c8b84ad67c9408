//! Translates inputs and answers between the two styles: a function takes and returns literals,
//! where a generator or a stdin program prints strings bare.

use super::input::Input;
use super::programs::Programs;
use crate::base::error::{Result, fault};
use crate::base::files::cleaned;
use crate::base::text::{head, section};
use crate::judge::Program;
use crate::value::Value;
use crate::value::literal::parse;

/// The input as `program` takes it.
pub fn input_for(program: &Program, input: &Input, programs: &Programs) -> Result<Vec<u8>> {
    let text = input.text.clone();
    let text = if programs.judge.is_exact() { text } else { cleaned(text) };
    let (Some(signature), None) = (&program.function, program.format) else { return Ok(text) };
    let quoted = signature.with_quotes(&String::from_utf8_lossy(&text), &programs.types.arguments);
    quoted.map(Vec::from).or_else(|why| {
        let generator = programs.generator_program().map(Program::title).unwrap_or_default();
        let input = section("input", &head(&text, 20));
        fault(format!("what {generator} prints does not fit {}: {why}\n{input}", program.title()))
    })
}

/// The reference's answer as the solution would give it.
pub fn answer_for(answer: Vec<u8>, reference: &Program, programs: &Programs) -> Vec<u8> {
    let solution = &programs.solution;
    let text = String::from_utf8_lossy(&answer);
    let result = &programs.types.result;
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
            line(result.read_printed(text.trim_end_matches(['\r', '\n'])))
        }
        // Some languages print 34.0 as 34, which would lose its tolerance.
        (Some(_), Some(_)) if result.holds_doubles() => {
            parse(&text).and_then(|value| result.fit(value)).map_or(answer, line)
        }
        _ => answer,
    }
}
