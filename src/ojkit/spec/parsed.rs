//! The values of an input, which can be printed again by its shape.

use super::formula::Formula;
use super::shape::{Kind, Part, Query, ScopeId, Shape, TOP, VariableId};
use crate::value::Value;
use std::borrow::Cow;
use std::ops::Range;

/// The values of one input, as a table for each scope.
#[derive(Clone, Debug, PartialEq)]
pub struct ParsedInput {
    /// For each variable, its value in each row of its scope.
    pub columns: Vec<Vec<i128>>,
    /// For each scope, the row of the parent that each of its rows lies in.
    pub parents: Vec<Vec<usize>>,
}

impl ParsedInput {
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

    /// The rows of a scope that lie in one row of its parent.
    pub fn rows_in(&self, scope: ScopeId, parent_row: usize) -> Range<usize> {
        let rows_before = |end: usize| self.parents[scope].partition_point(|&own| own < end);
        rows_before(parent_row)..rows_before(parent_row + 1)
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

/// A value's text, without the quotes of a string.
pub fn bare(value: &Value) -> Cow<'_, str> {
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
