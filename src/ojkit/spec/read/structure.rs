//! Reads what a clause says of a list as a whole: that it is sorted, a tree, square and so on.

use super::passages::Passage;
use super::reader::{Reader, Reading};
use crate::page::statement::Section;
use crate::spec::formula::Formula;
use crate::spec::rule::{Edges, GraphProperty, Rule};
use crate::spec::shape::{Kind, VariableId};
use crate::spec::text::{Meaning, Piece, Property, Reference, Token};

impl Reader {
    pub fn read_structure(&mut self, passage: &Passage) -> Reading {
        let has = |meaning| passage.clause.has(meaning);
        if has(Meaning::May) && !has(Meaning::Not) || passage.sentence.section == Section::Output {
            return Reading::Nothing;
        }
        let graph = self.read_graph(passage);
        if !passage.is_about_the_input() {
            let is_a_graph = graph == Some(Reading::Understood);
            return if is_a_graph {
                Reading::Understood
            } else {
                self.read_distinct_in_story(passage)
            };
        }
        let marks = self.read_marks(passage);
        let distinct = if marks.is_some() { None } else { self.read_distinct(passage) };
        let mut readings = vec![graph, marks, distinct, self.read_equal_lengths(passage)];
        if !has(Meaning::If) && !has(Meaning::Not) {
            readings.extend([
                self.read_remainder(passage),
                self.read_order(passage),
                self.read_permutation(passage),
            ]);
        }
        // As in `1 ≤ N, M ≤ 9, N과 M이 모두 1인 경우는 없다`.
        let denies_more = has(Meaning::Not)
            && !has(Meaning::Explains)
            && passage.clause.0.iter().any(|piece| piece.is_sign("≤<"));
        let otherwise = if denies_more { Reading::NotUnderstood } else { Reading::Nothing };
        readings.into_iter().flatten().max().unwrap_or(otherwise)
    }

    fn read_graph(&mut self, passage: &Passage) -> Option<Reading> {
        let has = |meaning| passage.clause.has(meaning);
        // A loop is a condition where it is denied, and the others where they are not.
        if has(Meaning::Not) {
            let no_loop = |Edges { ends: [u, v], .. }| Rule::Differ(u, v);
            return has(Meaning::Loop).then(|| self.add_for_edges(no_loop, passage));
        }
        let properties = [
            has(Meaning::Tree).then_some(GraphProperty::Tree),
            (has(Meaning::Connected) && !passage.only_explains())
                .then_some(GraphProperty::Connected),
            has(Meaning::SimpleGraph).then_some(GraphProperty::Simple),
        ];
        let read = |property| self.add_for_edges(|edges| Rule::Graph(edges, property), passage);
        properties.into_iter().flatten().map(read).max()
    }

    /// Adds a rule for the first edges whose samples keep it.
    fn add_for_edges(&mut self, rule: impl Fn(Edges) -> Rule, passage: &Passage) -> Reading {
        self.add_first(self.all_edges().into_iter().map(rule).collect(), passage)
    }

    /// Reads that a number is even, odd or a multiple of another.
    fn read_remainder(&mut self, passage: &Passage) -> Option<Reading> {
        let has = |meaning| passage.clause.has(meaning);
        let (remainder, divisor) = if has(Meaning::Multiple) {
            let before = passage
                .clause
                .0
                .iter()
                .take_while(|piece| piece.meaning() != Some(Meaning::Multiple));
            match before.filter_map(Piece::term).last().and_then(|term| term.formula.constant()) {
                Some(divisor @ 2..=1_000_000) => (0, divisor),
                _ => return Some(Reading::NotUnderstood),
            }
        } else if has(Meaning::Even) != has(Meaning::Odd) {
            (i128::from(has(Meaning::Odd)), 2)
        } else {
            return None;
        };
        let bounded = self.bounded_variables();
        let meant = |subject: &Reference| match subject.name {
            Some(_) => self.numbers_named(subject, None),
            None => self.meant_by_nouns(subject, &passage.context(&bounded), |field| {
                self.numbers_of(field, subject, None)
            }),
        };
        let variables = match &passage.subjects[..] {
            [] => Vec::from_iter(passage.clause.references().flat_map(meant)),
            subjects => subjects.iter().flat_map(meant).collect(),
        };
        Some(self.add_all(
            variables.into_iter().map(|variable| Rule::Remainder { variable, remainder, divisor }),
            passage,
        ))
    }

    fn read_order(&mut self, passage: &Passage) -> Option<Reading> {
        let has = |meaning| passage.clause.has(meaning);
        let (is_descending, is_strict) = (has(Meaning::Descending), has(Meaning::Increasing));
        if !has(Meaning::Ascending) && !is_descending && !is_strict {
            return None;
        }
        let mut rules = Vec::new();
        if let Some(variable) =
            self.listed_values(passage).into_iter().find(|&value| self.kind(value).is_number())
        {
            rules.push(Rule::Sorted { variable, is_descending });
            let list = self.spec.shape.scope_of(variable);
            rules.extend(is_strict.then(|| Rule::Distinct { list, variables: vec![variable] }));
        }
        Some(self.add_all(rules, passage))
    }

    /// Bounds the items of a permutation, which start at 0 if the samples do.
    fn read_permutation(&mut self, passage: &Passage) -> Option<Reading> {
        if !passage.clause.has(Meaning::Permutation) {
            return None;
        }
        let mut rules = Vec::new();
        for variable in self.listed_values(passage) {
            let count = self.spec.shape.count(self.spec.shape.scope_of(variable));
            let first = self.seen(variable).min().unwrap_or(1).min(1);
            rules.push(Rule::AtMost(Formula::Number(first), Formula::Variable(variable)));
            rules.push(Rule::AtMost(Formula::Variable(variable), count.plus(first - 1)));
        }
        Some(self.add_all(rules, passage))
    }

    /// Reads that some letters or numbers occur once in a grid or a list, or at least once.
    fn read_marks(&mut self, passage: &Passage) -> Option<Reading> {
        let has = |meaning| passage.clause.has(meaning);
        let is_single = has(Meaning::Once) || has(Meaning::EachOnce) || has(Meaning::Different);
        if !is_single && !has(Meaning::AtLeastOnce) || has(Meaning::Not) {
            return None;
        }
        let pieces = &passage.clause.0;
        let verb =
            pieces.iter().rposition(|piece| piece.meaning() == Some(Meaning::Subject)).unwrap_or(0);
        let subject = pieces[..verb]
            .iter()
            .rev()
            .take_while(|piece| piece.meaning().is_none() || piece.is_comma());
        let spellings = subject
            .chain(pieces.iter().filter(|piece| matches!(piece, Piece::Token(Token::Quoted(_)))));
        let mut rules = Vec::new();
        for variable in self.variables().filter(|&variable| self.is_cell(variable)) {
            for (value, _) in self.marks_named(spellings.clone(), self.kind(variable)) {
                let mut readings = self.lists_around(variable).into_iter().map(|list| Rule::Mark {
                    list,
                    variable,
                    value,
                    is_single,
                });
                rules.extend(readings.find(|rule| self.holds(rule)));
            }
        }
        (!rules.is_empty()).then(|| self.add_all(rules, passage))
    }

    /// Whether a variable is a letter or a digit that comes many times.
    pub fn is_cell(&self, variable: VariableId) -> bool {
        let is_digit = *self.kind(variable) == Kind::Integer
            && self.seen(variable).all(|value| value.abs() < 10);
        self.is_repeated(variable)
            && !self.spec.shape.is_count(variable)
            && (is_digit || *self.kind(variable) == Kind::Letter)
    }

    /// Reads that a grid is square, or that some lists or strings are of one length.
    fn read_equal_lengths(&mut self, passage: &Passage) -> Option<Reading> {
        let has = |meaning| passage.clause.has(meaning);
        let mut near = self.fields.iter().filter(|field| passage.places.contains(&field.place));
        let measured = Vec::from_iter(
            passage.subjects.iter().filter(|own| own.properties.contains(&Property::Length)),
        );
        let lengths: Vec<VariableId> = match &measured[..] {
            _ if has(Meaning::Square) => {
                near.find(|field| field.lengths.len() == 2)?.lengths.clone()
            }
            _ if !has(Meaning::Same) || has(Meaning::Not) || passage.only_explains() => {
                return None;
            }
            [] => return None,
            [Reference { name: None, .. }] => {
                near.filter_map(|field| field.lengths.last().copied()).collect()
            }
            _ => {
                let others = passage.clause.references().filter(|own| own.is_owner);
                measured
                    .into_iter()
                    .chain(others)
                    .flat_map(|own| self.numbers_named(own, None))
                    .collect()
            }
        };
        if lengths.is_empty() || lengths.iter().any(|&length| self.is_repeated(length)) {
            return Some(Reading::NotUnderstood);
        }
        let others = lengths.iter().filter(|&&other| other != lengths[0]);
        let rules = Vec::from_iter(others.flat_map(|&other| {
            Rule::equation(Formula::Variable(other), Formula::Variable(lengths[0]))
        }));
        Some(if rules.is_empty() { Reading::Understood } else { self.add_all(rules, passage) })
    }
}
