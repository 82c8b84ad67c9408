//! What `stress` says of the page's limits: how a draft has read them, and how far the inputs went.

use crate::base::text::{clipped, indented, section, shown};
use crate::spec::InputSpec;
use crate::stress::Programs;
use crate::stress::generator::Generator;
use crate::value::Value;

/// The lines below the name of an unedited draft.
pub fn of_draft(generator: &Generator, programs: &Programs) -> String {
    let Some(spec) = drafted_spec(generator, programs) else { return String::new() };
    let list = |title: &str, limits: Vec<String>| section(title, &safe_lines(&limits));
    let text = list("read from the page", spec.stated_limits())
        + &list("guessed from the examples", spec.guessed_limits())
        + &safe_lines(&spec.notes);
    indented(&text, 2)
}

/// The sentences that the generator may not keep to.
pub fn todos(generator: &Generator, programs: &Programs) -> String {
    let todos = programs.todos(generator).iter();
    let lines = todos.map(|(number, todo)| format!("line {number}: {todo}"));
    let name = shown(&generator.program().path);
    section(&format!("not understood (TODO in {name})"), &safe_lines(&Vec::from_iter(lines)))
}

/// The sentences that a smaller form of the user's input may not keep to.
pub fn not_understood(todos: &[String]) -> String {
    section("not understood (TODO)", &safe_lines(todos))
}

/// The line that says which bounds the inputs of a pass have reached.
pub fn reach(programs: &Programs) -> Option<String> {
    let reach = programs.reach.as_ref().filter(|reach| !reach.spec.stated_limits().is_empty())?;
    Some(match &reach.missed_bounds()?[..] {
        [] => "the inputs reached every bound that was read from the page".into(),
        missed => format!(
            "bounds of the page that no input reached: {}",
            clipped(missed.join(", ").as_bytes())
        ),
    })
}

/// The warning that the user's generator has made an input against the page.
pub fn broken_by(input: &[u8], programs: &Programs) -> String {
    let sentence = programs.reach.as_ref().and_then(|reach| reach.broken_sentence(input));
    section(
        "the input seems to break this sentence of the page",
        &safe_lines(&Vec::from_iter(sentence.map(String::from))),
    )
}

pub fn fields(programs: &Programs) -> Vec<(&'static str, Value)> {
    let array = |lines: Vec<String>| Value::Array(lines.into_iter().map(Value::Text).collect());
    let spec = programs.generators.iter().find_map(|generator| drafted_spec(generator, programs));
    let todos = programs.generators.iter().flat_map(|generator| programs.todos(generator));
    vec![
        ("limits_read", spec.map(|spec| array(spec.stated_limits())).into()),
        ("limits_guessed", spec.map(|spec| array(spec.guessed_limits())).into()),
        ("limit_notes", spec.map(|spec| array(spec.notes.clone())).into()),
        ("todos", array(todos.map(|todo| todo.1.clone()).collect())),
        (
            "bounds_not_reached",
            programs.reach.as_ref().and_then(|reach| reach.missed_bounds()).map(array).into(),
        ),
    ]
}

/// The page's spec, if the generator's code is the draft of it.
fn drafted_spec<'a>(generator: &Generator, programs: &'a Programs) -> Option<&'a InputSpec> {
    let spec = &programs.reach.as_ref()?.spec;
    generator.draft.as_ref()?.has_code_of(spec).then_some(spec)
}

fn safe_lines(lines: &[String]) -> String {
    lines.iter().map(|line| clipped(line.as_bytes()) + "\n").collect()
}
