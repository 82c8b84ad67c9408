//! An input that is parsed by its shape, and can be printed again.

use super::formula::Formula;
use super::shape::{Kind, Part, Query, ScopeId, Shape, TOP, VariableId};
use crate::value::{Value, literal};
use std::borrow::Cow;

/// The values of one input, as a table for each scope.
#[derive(Clone, Debug, PartialEq)]
pub struct ParsedInput {
    /// For each variable, its value in each row of its scope.
    pub columns: Vec<Vec<i128>>,
    /// For each scope, the row of the parent that each of its rows lies in.
    pub parents: Vec<Vec<usize>>,
}

impl ParsedInput {
    /// `None` if the text has another shape. A function's input has one argument to a line.
    pub fn parse(shape: &Shape, text: &str) -> Option<ParsedInput> {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let arguments: Vec<Value>;
        let items: Vec<Item> = if shape.parameters.is_some() {
            arguments = lines.map(|line| literal::parse(line).ok()).collect::<Option<_>>()?;
            arguments.iter().map(Item::of).collect()
        } else {
            lines.map(|line| Item::Text(line.into())).collect()
        };
        let mut parents = vec![Vec::new(); shape.scopes.len()];
        parents[TOP].push(0);
        let input = ParsedInput { columns: vec![Vec::new(); shape.variables.len()], parents };
        let mut parser = Parser { shape, input };
        parser.all(&shape.parts, &items)?;
        Some(parser.input)
    }

    #[cfg_attr(not(test), expect(dead_code, reason = "only the tests print a parsed input so far"))]
    pub fn print(&self, shape: &Shape) -> String {
        let mut printer = Printer { shape, input: self, rows: vec![0; shape.scopes.len()] };
        let line = |value: &Value| match shape.parameters {
            Some(_) => format!("{value}\n"),
            None => format!("{}\n", bare(value)),
        };
        printer.all(&shape.parts, TOP).iter().map(line).collect()
    }

    pub fn row_count(&self, scope: ScopeId) -> usize {
        self.parents[scope].len()
    }

    /// The row of `outer` that a row of `scope` lies in.
    pub fn row_in(&self, shape: &Shape, outer: ScopeId, scope: ScopeId, row: usize) -> usize {
        let inner_scopes = shape.outwards(scope).take_while(|&inner| inner != outer);
        inner_scopes.fold(row, |row, inner| self.parents[inner][row])
    }

    /// The value of a formula in a row of a scope that knows its variables.
    pub fn value(
        &self,
        shape: &Shape,
        formula: &Formula,
        scope: ScopeId,
        row: usize,
    ) -> Option<i128> {
        formula.value(&|&variable| {
            let row = self.row_in(shape, shape.scope_of(variable), scope, row);
            self.columns[variable].get(row).copied()
        })
    }
}

/// A line, a word, a letter or a function's value.
enum Item<'a> {
    Text(Cow<'a, str>),
    Array(&'a [Value]),
}

impl<'a> Item<'a> {
    fn of(value: &'a Value) -> Item<'a> {
        match value {
            Value::Array(items) => Item::Array(items),
            other => Item::Text(bare(other)),
        }
    }
}

fn texts<'a>(pieces: &[&'a str]) -> Vec<Item<'a>> {
    pieces.iter().map(|&piece| Item::Text(piece.into())).collect()
}

/// A value's text, without the quotes of a string.
fn bare(value: &Value) -> Cow<'_, str> {
    value.as_text().map_or_else(|| value.to_string().into(), Cow::from)
}

/// The pieces of a text. An empty separator parts its letters.
pub fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    match separator {
        "" => text.split_inclusive(|_| true).collect(),
        " " => text.split_whitespace().collect(),
        _ => text.split(separator).collect(),
    }
}

struct Parser<'a> {
    shape: &'a Shape,
    input: ParsedInput,
}

impl Parser<'_> {
    /// Takes all the items.
    fn all(&mut self, parts: &[Part], items: &[Item]) -> Option<()> {
        self.start(parts, items)?.is_empty().then_some(())
    }

    /// Takes the first items, and gives the rest.
    fn start<'i>(&mut self, parts: &[Part], mut items: &'i [Item<'i>]) -> Option<&'i [Item<'i>]> {
        for (at, part) in parts.iter().enumerate() {
            items = match part {
                Part::Repeat(scope, body) => {
                    self.rows(*scope, body, items, parts.len() - at - 1)?
                }
                _ if self.is_empty_line(part) => items,
                _ => {
                    self.one(part, items.first()?)?;
                    &items[1..]
                }
            };
        }
        Some(items)
    }

    fn one(&mut self, part: &Part, item: &Item) -> Option<()> {
        match (part, item) {
            (Part::Array(parts), Item::Array(values)) => {
                self.all(parts, &Vec::from_iter(values.iter().map(Item::of)))
            }
            (Part::Value(variable), Item::Text(text)) => {
                let value = self.shape.variables[*variable].kind.read(text)?;
                self.input.columns[*variable].push(value);
                Some(())
            }
            (Part::Fixed(fixed), Item::Text(text)) => {
                (split(text, " ") == split(fixed, " ")).then_some(())
            }
            (Part::Joined(separator, parts), Item::Text(text)) => {
                self.all(parts, &texts(&split(text, separator)))
            }
            (Part::OneOf(queries), Item::Text(text)) => {
                let words = split(text, " ");
                let query = queries.iter().find(|query| words.first() == Some(&&*query.word))?;
                self.add_row(query.scope);
                self.all(&query.values, &texts(&words[1..]))
            }
            _ => None,
        }
    }

    /// Takes the rows of a scope. If their number is not known, it takes all but the last few items.
    fn rows<'i>(
        &mut self,
        scope: ScopeId,
        body: &[Part],
        mut items: &'i [Item<'i>],
        left_for_later: usize,
    ) -> Option<&'i [Item<'i>]> {
        let count = self.count(scope);
        let mut rows = 0;
        while count.map_or(items.len() > left_for_later, |count| rows < count) {
            self.add_row(scope);
            let rest = self.start(body, items)?;
            if rest.len() == items.len() {
                return None;
            }
            (items, rows) = (rest, rows + 1);
        }
        if count.is_none() {
            let length = *self.shape.scopes[scope].count.as_ref()?.as_variable()?;
            self.input.columns[length].push(rows);
        }
        Some(items)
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

    fn add_row(&mut self, scope: ScopeId) {
        let parent_row = self.input.row_count(self.shape.scopes[scope].parent) - 1;
        self.input.parents[scope].push(parent_row);
    }
}

struct Printer<'a> {
    shape: &'a Shape,
    input: &'a ParsedInput,
    /// The row that each scope is at.
    rows: Vec<usize>,
}

impl Printer<'_> {
    /// The parts in the present row of a scope.
    fn all(&mut self, parts: &[Part], scope: ScopeId) -> Vec<Value> {
        let joined = |values: Vec<Value>, separator: &str| {
            Value::Text(Vec::from_iter(values.iter().map(bare)).join(separator))
        };
        let mut values = Vec::new();
        for part in parts {
            match part {
                Part::Value(variable) => values.push(self.value(*variable)),
                Part::Fixed(text) => values.push(text.as_str().into()),
                Part::Array(parts) => values.push(Value::Array(self.all(parts, scope))),
                Part::Joined(separator, parts) => {
                    values.push(joined(self.all(parts, scope), separator))
                }
                Part::Repeat(inner, body) => values.extend(self.rows(*inner, body, scope)),
                Part::OneOf(queries) => {
                    for Query { scope: kind, word, values: parts } in queries {
                        let line = [&[Part::Fixed(word.clone())], &parts[..]].concat();
                        values.extend(self.rows(*kind, &[Part::Joined(" ", line)], scope));
                    }
                }
            }
        }
        values
    }

    /// The rows of `inner` that lie in the present row of its parent.
    fn rows(&mut self, inner: ScopeId, body: &[Part], parent: ScopeId) -> Vec<Value> {
        let mut values = Vec::new();
        while self.input.parents[inner].get(self.rows[inner]) == Some(&self.rows[parent]) {
            values.extend(self.all(body, inner));
            self.rows[inner] += 1;
        }
        values
    }

    fn value(&self, variable: VariableId) -> Value {
        let kind = &self.shape.variables[variable].kind;
        let value = self.input.columns[variable][self.rows[self.shape.scope_of(variable)]];
        let text = kind.spell(value);
        match kind {
            Kind::Integer => Value::Integer(value),
            Kind::Boolean => Value::Bool(value != 0),
            Kind::Decimal { .. } if self.shape.parameters.is_some() => {
                text.parse().map_or(Value::Null, Value::Double)
            }
            _ => Value::Text(text),
        }
    }
}
