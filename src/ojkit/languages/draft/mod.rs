//! A first generator in Python, made from a function's examples, for the user to check and edit.
//!
//! A draft keeps to what the examples show, since that makes legal inputs most often.

mod body;
mod seen;

use crate::base::hash::checksum;
use crate::base::text::{counted, escaped};
use crate::page::table::Example;
use crate::value::signature::Signature;
use body::{Body, SIZE_MARK};

pub const FILE_NAME: &str = "gen.py";

/// The last line starts so. Its two checksums are of the other lines, and of those that set a size.
const STAMP: &str = "# ojkit draft";
const LIMITS_TITLE: &str = "# 제한사항";
const LIMIT_MARK: &str = "#   ";

const HELPERS: &str = r#"def need(condition):
    if not condition:
        raise ValueError("the conditions in need(...) are not met")
"#;

const DISTINCT: &str = r#"def distinct(count, draw):
    items = {}
    for _ in range(20 * count):
        if len(items) < count:
            item = draw()
            items[repr(item)] = item
    need(len(items) == count)
    return list(items.values())
"#;

const MAIN: &str = r#"for tries_left in reversed(range(100000)):
    try:
        print(*map(repr, make()), sep="\n")
        break
    except ValueError:  # from need(), or from a range with too few numbers: draw again
        if tries_left == 0:
            raise
"#;

/// There must be an example.
pub fn write(function: &Signature, examples: &[Example], limits: &[String]) -> String {
    let body = Body::of(function, examples);
    let mut text = format!(
        "# A draft, made from {}. Compare make() with the problem's limits, and mend it:\n\
         # an illegal input can make a right solution look wrong.\n",
        counted(examples.len(), "example")
    );
    if !limits.is_empty() {
        text += &format!("#\n{LIMITS_TITLE}\n");
        text.extend(
            limits.iter().map(|line| format!("{LIMIT_MARK}{}\n", escaped(line.as_bytes()))),
        );
    }
    let used =
        ["choice", "randint", "sample", "uniform"].into_iter().filter(|name| body.calls(name));
    text += &format!("from random import {}\n", used.collect::<Vec<_>>().join(", "));

    let make = body.text();
    let distinct = body.calls("distinct").then_some(DISTINCT);
    for piece in [Some(&make[..]), Some(HELPERS), distinct, Some(MAIN)].into_iter().flatten() {
        text += &format!("\n\n{piece}");
    }
    let lines: Vec<&str> = text.lines().collect();
    let [of_all, of_sizes] = checksums(&lines);
    format!("{text}{STAMP} {of_all} {of_sizes} (tells ojkit whether you have edited this file)\n")
}

fn checksums(lines: &[&str]) -> [String; 2] {
    let sum_of = |wanted: fn(&&str) -> bool| {
        let text: String = lines.iter().map(|line| line.trim()).filter(wanted).collect();
        format!("{:08x}", checksum(text.as_bytes()))
    };
    [sum_of(|_| true), sum_of(|line| line.ends_with(SIZE_MARK))]
}

/// What the file of a generator tells, if it began as a draft.
pub struct Draft {
    pub is_unedited: bool,
    pub limits: Vec<String>,
    /// The numbers of the lines that set a size, if they still are those of the examples.
    pub small_size_lines: Vec<usize>,
}

impl Draft {
    pub fn recognise(source: &str) -> Option<Draft> {
        let stamp = source.lines().find_map(|line| line.strip_prefix(STAMP))?;
        let lines: Vec<&str> = source.lines().filter(|line| !line.starts_with(STAMP)).collect();
        let [of_all, of_sizes] = checksums(&lines);
        let limits = lines.iter().skip_while(|line| **line != LIMITS_TITLE).skip(1);
        let size_lines =
            (1..).zip(source.lines()).filter(|(_, line)| line.trim_end().ends_with(SIZE_MARK));
        Some(Draft {
            is_unedited: stamp.trim_start().starts_with(&of_all),
            limits: limits
                .map_while(|line| line.strip_prefix(LIMIT_MARK))
                .map(String::from)
                .collect(),
            small_size_lines: size_lines
                .map(|(number, _)| number)
                .filter(|_| stamp.contains(&of_sizes))
                .collect(),
        })
    }
}

#[cfg(test)]
mod tests;
