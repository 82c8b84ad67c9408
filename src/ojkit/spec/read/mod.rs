//! Reads an `InputSpec` from a page.
//!
//! The samples give the shape (`stdin`, `function`). The sentences then give limits (`bounds`,
//! `values`, `structure`, `distinct`), each of which every sample must keep. What is left open is guessed from
//! the samples (`guessed_*`), and a sentence that may hide a limit becomes a TODO (`doubts`).

mod aliases;
mod bounds;
mod claims;
mod descriptions;
mod distinct;
mod doubts;
mod fields;
mod function;
mod guessed_grids;
mod guessed_ranges;
mod guessed_structure;
mod layout;
mod lists;
mod naming;
mod passages;
mod reader;
mod stdin;
mod structure;
mod values;

use super::InputSpec;
use super::shape::Shape;
use super::text::{Meaning, Statement};
use crate::page::statement::Section;
use crate::value::{Value, as_lines};
use fields::Field;
use reader::Reader;

/// The bytes of samples that a spec is read from, the shortest first. It keeps the work linear.
pub const MOST_SAMPLE_BYTES: usize = 50_000;
/// The bytes of a sample that is read although it is long, since there is no shorter one.
const MOST_BYTES_ALONE: usize = 4 << 20;
const MOST_SAMPLES: usize = 30;
const MOST_VARIABLES: usize = 100;

/// For each clause of each sentence, the lines or the arguments that it speaks of.
type Places = Vec<Vec<Vec<usize>>>;

struct ShapeReading {
    shape: Shape,
    fields: Vec<Field>,
    places: Places,
}

/// The spec of a problem that reads stdin. `None` if no shape fits all the samples.
pub fn of_stdin(page: &str, samples: Vec<String>) -> Option<InputSpec> {
    let statement = Statement::of(page, &[]);
    let samples = shortest(samples, String::len);
    let mut spec = with_limits(stdin::shape(&statement, &samples)?, &statement, &samples)?;
    if samples.iter().any(|sample| sample.trim().lines().any(|line| line.trim().is_empty())) {
        spec.todos.push("The samples have empty lines, which the code leaves out.".into());
    }
    Some(spec)
}

/// The spec of a function, from the arguments of each example.
pub fn of_function(
    page: &str,
    parameters: &[String],
    examples: Vec<Vec<Value>>,
) -> Option<InputSpec> {
    let statement = Statement::of(page, parameters);
    let examples = shortest(examples, |arguments| as_lines(arguments).len());
    let samples = Vec::from_iter(examples.iter().map(|arguments| as_lines(arguments)));
    with_limits(function::shape(&statement, parameters, &examples)?, &statement, &samples)
}

fn shortest<T>(mut samples: Vec<T>, bytes: impl Fn(&T) -> usize) -> Vec<T> {
    samples.sort_by_cached_key(&bytes);
    samples.truncate(MOST_SAMPLES);
    let mut total = 0;
    samples.retain(|sample| {
        let most = if total == 0 { MOST_BYTES_ALONE } else { MOST_SAMPLE_BYTES };
        total += bytes(sample);
        total <= most
    });
    samples
}

fn with_limits(
    reading: ShapeReading,
    statement: &Statement,
    samples: &[String],
) -> Option<InputSpec> {
    let ShapeReading { shape, fields, places } = reading;
    if samples.is_empty() || !(1..=MOST_VARIABLES).contains(&shape.variables.len()) {
        return None;
    }
    let mut about_input = statement.sentences.iter().filter(|own| own.section == Section::Input);
    let speaks_of_tests = about_input.any(|sentence| sentence.has(Meaning::Test));
    let spec = InputSpec {
        shape,
        limits: Vec::new(),
        todos: Vec::new(),
        notes: Vec::new(),
        speaks_of_tests,
    };
    let samples = samples.iter().map(|sample| spec.parse(sample)).collect::<Option<_>>()?;
    let mut reader = Reader::new(spec, samples, fields, statement, &places);

    let mut sentences = passages::of(statement, &places);
    reader.read_all_bounds(&mut sentences);
    reader.read_signs(sentences.iter().flatten());
    reader.read_alphabets(sentences.iter().flatten());
    reader.guess_equal_lengths();
    reader.guess_parents(statement);
    let mut open_values = reader.guess_indices();
    for passage in sentences.iter_mut().flatten() {
        passage.reading = match reader.read_unequal_points(passage) {
            Some(reading) => reading,
            None => passage.reading.max(reader.read_structure(passage)),
        };
    }
    open_values.retain(|&value| !reader.has_stated_upper_bound(value));
    reader.guess_graphs(statement);
    reader.guess_permutations();
    open_values.extend(reader.guess_twins());
    open_values.extend(reader.guess_ranges());
    reader.keep_below_sizes(&open_values);
    let doubtful_places = reader.doubtful_places(&sentences, &open_values);
    reader.guess_grids(&doubtful_places);
    reader.guess_structure(statement, &doubtful_places);
    reader.avoid_the_closing_line();
    reader.guess_total_sizes();
    reader.note_doubts(statement, &sentences, &open_values);
    Some(reader.spec)
}
