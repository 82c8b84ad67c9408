//! Holds a user's input against the spec. The page's limits must hold for it, and a guess gives way
//! to it.

use super::formula::{Formula, Operator};
use super::parsed::ParsedInput;
use super::parser::{self, LineNumbers};
use super::rule::Rule;
use super::shape::TOP;
use super::{InputSpec, Limit};
use crate::base::text::clipped;
use crate::value::literal::Parsed;
use std::collections::BTreeSet;

impl InputSpec {
    /// Parses an input, and fits the guesses to it. The error says where it breaks the page.
    pub(super) fn fit_to(&mut self, text: &str) -> Parsed<ParsedInput> {
        let (input, numbers) = parser::parse(&self.shape, text)?;
        for Limit { rule, sentence } in std::mem::take(&mut self.limits) {
            let rule = match &sentence {
                None => self.fitted_guess(rule, &input),
                Some(_) if rule.holds(&self.shape, &input) => Some(rule),
                Some(sentence) => return Err(self.breach(&rule, sentence, &input, &numbers)),
            };
            self.limits.extend(rule.map(|rule| Limit { rule, sentence }));
        }
        Ok(input)
    }

    /// What is left of a guess. Those that would only keep an input large are loosened too.
    fn fitted_guess(&mut self, rule: Rule, input: &ParsedInput) -> Option<Rule> {
        match rule {
            Rule::AtMost(Formula::Number(low), Formula::Variable(variable)) => {
                let low = input.columns[variable].iter().copied().fold(low.min(1), i128::min);
                Some(Rule::AtMost(Formula::Number(low), Formula::Variable(variable)))
            }
            Rule::Among(variable, values) => {
                let all = BTreeSet::from_iter(values.iter().chain(&input.columns[variable]));
                Some(Rule::Among(variable, all.into_iter().copied().collect()))
            }
            _ if self.is_far_from_its_bound(&rule, input) => None,
            _ if rule.holds(&self.shape, input) => Some(rule),
            Rule::AtMost(_, Formula::Number(_)) | Rule::Sum { .. } => None,
            _ => {
                let guess = rule.describe(&self.shape);
                self.todos
                    .push(format!("The input breaks what was guessed from the examples: {guess}."));
                None
            }
        }
    }

    /// Whether no item of a list is more than half of the size that it was guessed to stay below.
    fn is_far_from_its_bound(&self, rule: &Rule, input: &ParsedInput) -> bool {
        let Rule::AtMost(item @ Formula::Variable(variable), size @ Formula::Variable(_)) = rule
        else {
            return false;
        };
        let twice = Formula::Number(2).with(Operator::Multiply, item.clone());
        self.shape.scope_of(*variable) != TOP
            && Rule::AtMost(twice, size.clone()).holds(&self.shape, input)
    }

    fn breach(
        &self,
        rule: &Rule,
        sentence: &str,
        input: &ParsedInput,
        numbers: &LineNumbers,
    ) -> String {
        let variables = rule.variables();
        let scope = self.shape.common_scope(&variables);
        let line = rule.first_broken_row(&self.shape, input).and_then(|row| {
            let in_the_row =
                variables.iter().filter(|&&own| Some(self.shape.scope_of(own)) == scope);
            in_the_row.filter_map(|&own| numbers.of_values[own].get(row)).max()
        });
        format!(
            "{} breaks the limit `{}`, which is read from: {}",
            line.map_or("the input".into(), |line| format!("line {line}")),
            clipped(rule.describe(&self.shape).as_bytes()),
            clipped(sentence.as_bytes())
        )
    }
}
