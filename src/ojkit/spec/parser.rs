//! Parses an input by its shape, or says where it has another.

use super::parsed::{ParsedInput, bare, split};
use super::shape::{Part, ScopeId, Shape, TOP, VariableId};
use crate::base::text::clipped;
use crate::value::literal::Parsed;
use crate::value::{Value, literal};
use std::borrow::Cow;

/// The numbers of the lines in which the pieces of an input stand, counted from 1.
pub struct LineNumbers {
    /// For each variable, that of each value.
    pub of_values: Vec<Vec<usize>>,
    /// For each scope that has a count, the first of each row.
    pub of_rows: Vec<Vec<usize>>,
}

/// Parses a text. A function's input has one argument to a line.
pub fn parse(shape: &Shape, text: &str) -> Parsed<(ParsedInput, LineNumbers)> {
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let arguments: Vec<(usize, Value)>;
    let items: Vec<Item> = if shape.parameters.is_some() {
        let argument = |(number, line)| match literal::parse(line) {
            Ok(value) => Ok((number, value)),
            Err(why) => Err(format!("line {number}: {why}")),
        };
        arguments = lines.map(argument).collect::<Parsed<_>>()?;
        arguments.iter().map(|(line, value)| Item::of(value, *line)).collect()
    } else {
        lines.map(|(line, text)| Item { line, content: Content::Text(text.into()) }).collect()
    };
    let mut parser = Parser::new(shape);
    if let [extra, ..] = parser.start(&shape.parts, &items)? {
        return Err(format!("line {} comes after the end of the input", extra.line));
    }
    Ok((parser.input, parser.numbers))
}

/// A line, a word, a letter or a function's value.
struct Item<'a> {
    line: usize,
    content: Content<'a>,
}

enum Content<'a> {
    Text(Cow<'a, str>),
    Array(&'a [Value]),
}

impl<'a> Item<'a> {
    fn of(value: &'a Value, line: usize) -> Item<'a> {
        let content = match value {
            Value::Array(items) => Content::Array(items),
            other => Content::Text(bare(other)),
        };
        Item { line, content }
    }
}

struct Parser<'a> {
    shape: &'a Shape,
    input: ParsedInput,
    numbers: LineNumbers,
    /// The number of the latest line.
    line: usize,
    is_within_a_line: bool,
}

impl<'a> Parser<'a> {
    fn new(shape: &'a Shape) -> Parser<'a> {
        let (variables, scopes) = (shape.variables.len(), shape.scopes.len());
        let mut parents = vec![Vec::new(); scopes];
        parents[TOP].push(0);
        Parser {
            shape,
            input: ParsedInput { columns: vec![Vec::new(); variables], parents },
            numbers: LineNumbers {
                of_values: vec![Vec::new(); variables],
                of_rows: vec![Vec::new(); scopes],
            },
            line: 0,
            is_within_a_line: false,
        }
    }

    /// Takes the first items, and gives the rest.
    fn start<'i>(&mut self, parts: &[Part], mut items: &'i [Item<'i>]) -> Parsed<&'i [Item<'i>]> {
        for (at, part) in parts.iter().enumerate() {
            items = match (part, items) {
                (Part::Repeat(scope, body), _) => {
                    self.rows(*scope, body, items, parts.len() - at - 1)?
                }
                _ if self.is_empty_line(part) => items,
                (_, [first, rest @ ..]) => self.one(part, first).map(|()| rest)?,
                (_, []) => return Err(self.too_little()),
            };
        }
        Ok(items)
    }

    /// Takes all the items that a line, or a piece of it, consists of.
    fn all_within(&mut self, parts: &[Part], items: &[Item]) -> Parsed<()> {
        let was_within_a_line = std::mem::replace(&mut self.is_within_a_line, true);
        if !self.start(parts, items)?.is_empty() {
            return Err(format!("line {} has too many values", self.line));
        }
        self.is_within_a_line = was_within_a_line;
        Ok(())
    }

    fn all_words(&mut self, parts: &[Part], words: &[&str]) -> Parsed<()> {
        let line = self.line;
        let items = words.iter().map(|&word| Item { line, content: Content::Text(word.into()) });
        self.all_within(parts, &Vec::from_iter(items))
    }

    fn one(&mut self, part: &Part, &Item { line, ref content }: &Item) -> Parsed<()> {
        self.line = line;
        let unexpected = |wanted: &str| {
            let found = match content {
                Content::Text(text) => format!("`{}`", clipped(text.as_bytes())),
                Content::Array(_) => "an array".into(),
            };
            format!("line {line} has {found} in place of {}", clipped(wanted.as_bytes()))
        };
        match (part, content) {
            (Part::Array(parts), Content::Array(values)) => {
                let items = Vec::from_iter(values.iter().map(|value| Item::of(value, line)));
                self.all_within(parts, &items)
            }
            (Part::Value(id), Content::Text(text)) => {
                let variable = &self.shape.variables[*id];
                let wanted = || unexpected(&format!("a value of {}", variable.name));
                variable.kind.read(text).ok_or_else(wanted).map(|value| self.add_value(*id, value))
            }
            (Part::Fixed(fixed), Content::Text(text)) => {
                let is_same = split(text, " ") == split(fixed, " ");
                if is_same { Ok(()) } else { Err(unexpected(&format!("`{fixed}`"))) }
            }
            (Part::Joined(separator, parts), Content::Text(text)) => {
                self.all_words(parts, &split(text, separator))
            }
            (Part::OneOf(queries), Content::Text(text)) => {
                let words = split(text, " ");
                let query = queries.iter().find(|query| words.first() == Some(&&*query.word));
                let query = query.ok_or_else(|| unexpected("a known kind of query"))?;
                self.add_row(query.scope);
                self.all_words(&query.values, &words[1..])
            }
            (Part::Array(_), _) => Err(unexpected("an array")),
            _ => Err(unexpected("a single value")),
        }
    }

    /// Takes the rows of a scope. If their number is not known, it takes all but the last few items.
    fn rows<'i>(
        &mut self,
        scope: ScopeId,
        body: &[Part],
        mut items: &'i [Item<'i>],
        left_for_later: usize,
    ) -> Parsed<&'i [Item<'i>]> {
        let count = self.count(scope);
        let mut rows = 0;
        while count.map_or(items.len() > left_for_later, |count| rows < count) {
            self.add_row(scope);
            let rest = self.start(body, items)?;
            if rest.len() == items.len() {
                return Err(self.too_little());
            }
            self.numbers.of_rows[scope].push(items[0].line);
            (items, rows) = (rest, rows + 1);
        }
        if count.is_none() {
            let length = self.shape.count(scope).as_variable().copied();
            self.add_value(length.ok_or_else(|| self.too_little())?, rows);
        }
        Ok(items)
    }

    fn too_little(&self) -> String {
        match (self.is_within_a_line, self.line) {
            (true, line) => format!("line {line} has too few values"),
            (false, 0) => "the input is empty".into(),
            (false, line) => format!("the input ends too early, after line {line}"),
        }
    }

    /// The number of rows that the input has given for a scope, at the place that the parser is at.
    fn count(&self, scope: ScopeId) -> Option<i128> {
        let latest = |&variable: &VariableId| {
            let row = self.input.row_count(self.shape.scope_of(variable)).checked_sub(1)?;
            self.input.columns[variable].get(row).copied()
        };
        self.shape.scopes[scope].count.as_ref()?.value(&latest)
    }

    /// Whether a part is the line of a list with no items. Empty lines are no items.
    fn is_empty_line(&self, part: &Part) -> bool {
        let Part::Joined(" ", parts) = part else { return false };
        self.shape.parameters.is_none()
            && matches!(parts[..], [Part::Repeat(scope, _)] if self.count(scope) == Some(0))
    }

    fn add_value(&mut self, variable: VariableId, value: i128) {
        self.input.columns[variable].push(value);
        self.numbers.of_values[variable].push(self.line);
    }

    fn add_row(&mut self, scope: ScopeId) {
        let parent_row = self.input.row_count(self.shape.scopes[scope].parent) - 1;
        self.input.parents[scope].push(parent_row);
    }
}
