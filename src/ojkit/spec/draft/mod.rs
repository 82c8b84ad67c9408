//! Prints an `InputSpec` as a generator in Python, for the user to read and edit.

mod combinations;
mod grids;
mod lists;
mod names;
mod writer;

pub(super) use combinations::can_keep_both;

use super::InputSpec;
use crate::base::text::clipped;
use writer::Writer;

pub const FILE_NAME: &str = "gen.py";

/// How a line starts that holds what the draft may not keep to. A plain `TODO` is the user's own.
const TODO_MARK: &str = "# TODO(page):";
/// The functions that a draft may call. It gets only those that it does.
const HELPERS: &str = include_str!("helpers.py");
const IMPORTS: [(&str, &[&str]); 2] =
    [("itertools", &["product"]), ("random", &["choice", "choices", "randint", "sample"])];

/// The words in the first line that tell a draft from a generator that the user wrote.
const SIGNATURE: &str = "ojkit drafted it from the problem's page";
const UNFILLED: &str =
    "The code below is only an example. Make it print this problem's input, and delete this line.";
const ABOUT_TODOS: &str = "\
# The code below may break these conditions. Add each to it, as in `assert a != b`, or find that it
# does not matter. Then delete its line. Until that is done, a failure counts as unconfirmed.
";

pub fn write(spec: &InputSpec) -> String {
    let (body, unbuilt) = Writer::write(spec);
    let mut todos = spec.todos.clone();
    todos.extend(unbuilt.into_iter().filter(|sentence| !spec.todos.contains(sentence)));
    todos.dedup();

    // A helper calls only those above it.
    let mut code = body;
    for helper in HELPERS.trim_end().rsplit("\n\n\n").filter(|piece| piece.starts_with("def ")) {
        let name = helper.trim_start_matches("def ").split('(').next().unwrap_or_default();
        if calls(&code, name) {
            let gap = if code.starts_with('\n') { "" } else { "\n" };
            code = format!("\n{}\n{gap}{code}", without_types(helper));
        }
    }
    let mut text = format!(
        "# Prints one random input. {SIGNATURE}, and you may edit it.\n\
         # Keep the limits as large as they are: ojkit steers the draws, from the smallest inputs up.\n"
    );
    for (module, names) in IMPORTS {
        let used = Vec::from_iter(names.iter().copied().filter(|name| calls(&code, name)));
        if !used.is_empty() {
            text += &format!("from {module} import {}\n", used.join(", "));
        }
    }
    if !todos.is_empty() {
        text += &format!("\n{ABOUT_TODOS}");
        text.extend(todos.iter().map(|todo| format!("{TODO_MARK} {}\n", clipped(todo.as_bytes()))));
    }
    format!("{text}\n{code}")
}

/// A template for the user to fill in.
pub fn unfilled(template: &str) -> String {
    format!("{TODO_MARK} {UNFILLED}\n{template}")
}

/// The source of a generator that began as a draft.
pub struct Draft {
    source: String,
    /// The TODOs that are left, each with the number of its line.
    pub todos: Vec<(usize, String)>,
}

impl Draft {
    pub fn recognise(source: String) -> Option<Draft> {
        let todo = |(number, line): (usize, &str)| {
            Some((number, line.trim().strip_prefix(TODO_MARK)?.trim().into()))
        };
        let todos = Vec::from_iter((1..).zip(source.lines()).filter_map(todo));
        (source.contains(SIGNATURE) || !todos.is_empty()).then_some(Draft { source, todos })
    }

    pub fn is_unfilled(&self) -> bool {
        self.todos.iter().any(|(_, todo)| todo == UNFILLED)
    }

    /// Whether it is the draft of this spec, but for its comments.
    pub fn has_code_of(&self, spec: &InputSpec) -> bool {
        code_lines(&self.source).eq(code_lines(&write(spec)))
    }
}

fn without_types(helper: &str) -> String {
    let lines = helper.lines().filter_map(|line| line.split("  # type:").next());
    lines.filter(|line| !line.trim().is_empty()).map(|line| format!("{line}\n")).collect()
}

fn code_lines(source: &str) -> impl Iterator<Item = &str> {
    source
        .lines()
        .map(str::trim_end)
        .filter(|line| !line.is_empty() && !line.trim_start().starts_with('#'))
}

fn calls(code: &str, function: &str) -> bool {
    let call = format!("{function}(");
    code_lines(code).any(|line| {
        line.match_indices(&call).any(|(at, _)| !line[..at].ends_with(names::is_in_a_name))
    })
}
