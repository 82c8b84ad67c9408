//! What a problem's input looks like, and which inputs are legal: an `InputSpec`.
//!
//! `text` cuts a page into sentences and their words, `read` makes a spec of those and of the
//! samples, and `draft` prints the spec as a generator. An input that `fits` the spec can be made
//! `smaller`, or cut into `single_tests`. docs/source.md explains the steps.

pub mod draft;
mod fits;
mod formula;
mod grid;
mod parsed;
mod parser;
mod ranges;
pub mod reach;
pub mod read;
mod rule;
mod shape;
pub mod single_tests;
pub mod smaller;
#[cfg(test)]
mod tests;
mod text;

use grid::GridProperty;
use parsed::ParsedInput;
use rule::Rule;
use shape::{Kind, Shape, VariableId};

#[derive(Clone, Debug)]
pub struct InputSpec {
    shape: Shape,
    limits: Vec<Limit>,
    /// What may restrict the input, and is in no limit.
    pub todos: Vec<String>,
    /// How an unclear piece of the page was read, or why a reading was dropped.
    pub notes: Vec<String>,
    /// Whether the page says that an input holds several tests.
    speaks_of_tests: bool,
}

/// A rule, and where it comes from.
#[derive(Clone, Debug)]
struct Limit {
    rule: Rule,
    /// The sentence that states it. A limit without one is guessed from the examples.
    sentence: Option<String>,
}

impl InputSpec {
    /// The limits that the page states, in a few words each.
    pub fn stated_limits(&self) -> Vec<String> {
        self.describe(self.limits.iter().filter(|limit| limit.sentence.is_some()))
    }

    pub fn guessed_limits(&self) -> Vec<String> {
        self.describe(self.limits.iter().filter(|limit| limit.sentence.is_none()))
    }

    pub fn has_shape_of(&self, text: &str) -> bool {
        self.parse(text).is_some()
    }

    /// How many values of an input say how often something repeats.
    pub fn spelled_counts(&self) -> usize {
        (0..self.shape.variables.len()).filter(|&own| self.is_spelled_count(own)).count()
    }

    fn is_spelled_count(&self, variable: VariableId) -> bool {
        self.shape.variables[variable].kind == Kind::Integer && self.shape.is_count(variable)
    }

    /// The descriptions, with `1 ≤ n` and `n ≤ 9` joined into a chain.
    fn describe<'a>(&self, limits: impl Iterator<Item = &'a Limit>) -> Vec<String> {
        let mut chains: Vec<String> = Vec::new();
        for text in limits.map(|limit| limit.rule.describe(&self.shape)) {
            let continued = text.split_once(" ≤ ").and_then(|(low, high)| {
                let is_name = low.starts_with(char::is_alphabetic);
                let end = format!(" ≤ {low}");
                Some((chains.iter_mut().rfind(|chain| is_name && chain.ends_with(&end))?, high))
            });
            match continued {
                Some((chain, high)) if chain.split_once(" ≤ ").is_some_and(|own| own.0 == high) => {
                    *chain = text.replace('≤', "=")
                }
                Some((chain, high)) => chain.extend([" ≤ ", high]),
                None => chains.push(text),
            }
        }
        chains
    }

    fn rules_on(&self, variable: VariableId) -> impl Iterator<Item = &Rule> {
        let rules = self.limits.iter().map(|limit| &limit.rule);
        rules.filter(move |rule| rule.variables().contains(&variable))
    }

    /// The values that a variable is picked from, in rising order, if a limit lists them.
    fn allowed_values(&self, variable: VariableId) -> Option<Vec<i128>> {
        let lists = self.rules_on(variable).filter_map(|rule| match rule {
            Rule::Among(_, values) => Some(values.clone()),
            _ => None,
        });
        let mut values = lists
            .reduce(|one, other| one.into_iter().filter(|value| other.contains(value)).collect())?;
        values.retain(|&value| self.rules_on(variable).all(|rule| rule.allows(value)));
        Some(values)
    }

    /// Whether no two values of a variable in one list or grid may be equal.
    fn has_distinct_values(&self, variable: VariableId) -> bool {
        self.rules_on(variable).any(|rule| match rule {
            Rule::Distinct { list, variables } => {
                variables.len() == 1 && *list == self.shape.scope_of(variable)
            }
            Rule::Grid(_, property) => *property == GridProperty::Distinct,
            _ => false,
        })
    }

    /// The remainder that a variable must leave, and the divisor.
    fn remainder(&self, variable: VariableId) -> Option<(i128, i128)> {
        self.rules_on(variable).find_map(|rule| match *rule {
            Rule::Remainder { remainder, divisor, .. } => Some((remainder, divisor)),
            _ => None,
        })
    }

    fn parse(&self, text: &str) -> Option<ParsedInput> {
        parser::parse(&self.shape, text).ok().map(|(input, _)| input)
    }
}
