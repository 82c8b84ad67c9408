//! Holds a user's input against the spec. The page's limits must hold for it. A guessed limit is
//! loosened or dropped, and the input suggests further ones.

use super::formula::{Formula, Operator};
use super::parsed::ParsedInput;
use super::parser::{self, LineNumbers};
use super::rule::Rule;
use super::shape::{Kind, Variable, VariableId};
use super::{InputSpec, Limit};
use crate::base::text::clipped;
use crate::value::literal::Parsed;
use std::collections::BTreeSet;

/// The length from which a list is not sorted by chance.
const LONG_LIST: usize = 8;
/// How many times the usual gap between two indices may lie above the largest.
const USUAL_GAPS: i128 = 10;

impl InputSpec {
    /// Parses an input, and fits the guesses to it. The error says where it breaks the page.
    pub(super) fn fit_to(&mut self, text: &str) -> Parsed<ParsedInput> {
        let (input, numbers) = parser::parse(&self.shape, text)?;
        let mut fitted = Vec::new();
        for Limit { rule, sentence } in self.limits.clone() {
            let rule = match &sentence {
                None => self.fitted_guess(rule, &input),
                Some(_) if rule.holds(&self.shape, &input) => Some(rule),
                Some(sentence) => return Err(self.breach(&rule, sentence, &input, &numbers)),
            };
            fitted.extend(rule.map(|rule| Limit { rule, sentence }));
        }
        self.limits = fitted;
        for variable in 0..self.shape.variables.len() {
            let mut rules = self.suggested_by(&input, variable);
            rules.retain(|rule| rule.holds(&self.shape, &input));
            self.limits.extend(rules.into_iter().map(|rule| Limit { rule, sentence: None }));
        }
        Ok(input)
    }

    /// The rules that a smaller input keeps if this one does, since the page may mean them.
    fn suggested_by(&self, input: &ParsedInput, variable: VariableId) -> Vec<Rule> {
        let Variable { kind: Kind::Integer | Kind::Length, scope: list, .. } =
            self.shape.variables[variable]
        else {
            return Vec::new();
        };
        let mut rules = vec![Rule::AtMost(Formula::Number(1), Formula::Variable(variable))];
        if self.longest_list(input, variable) >= LONG_LIST
            && !self.shape.is_count(variable)
            && !self.rules_on(variable).any(Rule::is_about_a_list)
        {
            rules.extend(
                [false, true].map(|is_descending| Rule::Sorted { variable, is_descending }),
            );
            if !self.may_be_distinct_by_chance(input, variable) {
                rules.push(Rule::Distinct { list, variables: vec![variable] });
            }
        }
        rules
    }

    fn longest_list(&self, input: &ParsedInput, item: VariableId) -> usize {
        let lists = input.parents[self.shape.scope_of(item)].chunk_by(PartialEq::eq);
        lists.map(<[_]>::len).max().unwrap_or(0)
    }

    /// Whether the values lie so far apart that no two need be equal, were they random.
    fn may_be_distinct_by_chance(&self, input: &ParsedInput, item: VariableId) -> bool {
        let (column, length) = (&input.columns[item], self.longest_list(input, item) as u128);
        let ends = column.iter().max().zip(column.iter().min());
        let spread = ends.map_or(0, |(most, least)| most.abs_diff(*least));
        self.shape.is_count(item) || spread >= length.max(length.pow(2) / 4)
    }

    /// What is left of a guess. Those that would only keep an input large are loosened too.
    fn fitted_guess(&mut self, rule: Rule, input: &ParsedInput) -> Option<Rule> {
        match rule {
            Rule::AtMost(Formula::Number(low), Formula::Variable(variable)) => {
                let Variable { name, kind, .. } = &self.shape.variables[variable];
                if *kind == Kind::Length && low > 1 && input.columns[variable] == [low] {
                    self.todos.push(format!(
                        "{name} is {low} here and in an example, so it may be fixed."
                    ));
                }
                let low = input.columns[variable].iter().copied().fold(low.min(1), i128::min);
                Some(Rule::AtMost(Formula::Number(low), Formula::Variable(variable)))
            }
            Rule::Among(variable, values) => {
                let all = BTreeSet::from_iter(values.iter().chain(&input.columns[variable]));
                Some(Rule::Among(variable, all.into_iter().copied().collect()))
            }
            Rule::Distinct { variables, .. }
                if variables.iter().all(|&own| self.may_be_distinct_by_chance(input, own)) =>
            {
                None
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

    /// Whether the items of a list are below a size only by chance. Were they its indices, one of
    /// so many would be close to it. A page that is understood whole leaves no such doubt.
    fn is_far_from_its_bound(&self, rule: &Rule, input: &ParsedInput) -> bool {
        let Rule::AtMost(Formula::Variable(item), Formula::Variable(size)) = *rule else {
            return false;
        };
        let items = (input.columns[item].len() / input.columns[size].len().max(1)) as i128;
        let times =
            |factor, own| Formula::Number(factor).with(Operator::Multiply, Formula::Variable(own));
        let leaves_a_gap = Rule::AtMost(times(items, item), times(items - USUAL_GAPS, size));
        !self.todos.is_empty()
            && !self.rules_on(item).any(Rule::is_about_a_list)
            && items > USUAL_GAPS
            && leaves_a_gap.holds(&self.shape, input)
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
            "{} breaks the limit `{}`, which is read from: {}\nIf that is misread, delete the sentence from the page.",
            line.map_or("the input".into(), |line| format!("line {line}")),
            clipped(rule.describe(&self.shape).as_bytes()),
            clipped(sentence.as_bytes())
        )
    }
}
