//! Reads that things are different: two values, the items of a list, its rows, or edges.

use super::claims::list;
use super::passages::Passage;
use super::reader::{Reader, Reading, shared_nouns};
use crate::spec::rule::{Edges, GraphProperty, Rule};
use crate::spec::shape::{Kind, TOP, VariableId};
use crate::spec::text::{Meaning, Piece, Term};

/// The length from which strings show whether they may have a letter twice.
const LONG_STRING: usize = 3;

impl Passage<'_> {
    fn says_different(&self) -> bool {
        self.clause.has(if self.clause.has(Meaning::Not) {
            Meaning::Same
        } else {
            Meaning::Different
        })
    }
}

impl Reader {
    pub fn read_distinct(&mut self, passage: &Passage) -> Option<Reading> {
        let is_each_once = passage.clause.has(Meaning::EachOnce) && !passage.only_explains();
        if !passage.says_different() && !is_each_once && !passage.clause.has(Meaning::Permutation) {
            return None;
        }
        let named = self.named_values(passage);
        let is_lone_text = |&value: &VariableId| {
            *self.kind(value) == Kind::Letter && self.lists_around(value).len() == 1
        };
        let reading = if self.are_single_numbers(&named, passage) {
            let with_later = |(at, &one): (usize, &VariableId)| {
                named[at + 1..].iter().map(move |&other| Rule::Differ(one, other))
            };
            self.add_all(named.iter().enumerate().flat_map(with_later), passage)
        } else if named.len() > 1 && named.iter().all(is_lone_text) {
            Reading::NotUnderstood
        } else {
            self.read_distinct_items(passage, !named.is_empty())
        };
        (reading == Reading::Understood || !passage.only_explains()).then_some(reading)
    }

    /// Reads a clause such as `(x, y) ≠ (r, c)`, or `(x_i, y_i) ≠ (x_j, y_j)` for distinct rows.
    pub fn read_unequal_points(&mut self, passage: &Passage) -> Option<Reading> {
        let pieces = &passage.clause.0;
        let sign = pieces.iter().position(|piece| piece.is_sign("≠"))?;
        let (closing, before) = pieces[..sign].split_last()?;
        let (opening, after) = pieces[sign + 1..].split_first()?;
        if !closing.is_sign(")") || !opening.is_sign("(") {
            return None;
        }
        let point = |terms: Vec<&Term>| -> Option<Vec<VariableId>> {
            let number = |term: &Term| match self.numbers_named(term.formula.as_variable()?, None)[..]
            {
                [only] => Some(only),
                _ => None,
            };
            terms.into_iter().map(number).collect()
        };
        let (mut one, other) = (point(list(before.iter().rev()))?, point(list(after.iter()))?);
        one.reverse();
        let scope = self.spec.shape.common_scope(&[&one[..], &other].concat())?;
        let says_more = pieces.iter().filter_map(Piece::term).count() > 2 * one.len();
        if one.len() < 2 || one.len() != other.len() || says_more {
            return None;
        }
        let rule = if one == other && scope != TOP {
            Rule::Distinct { list: scope, variables: one }
        } else if one.iter().any(|own| other.contains(own)) {
            return None;
        } else {
            Rule::PointsDiffer(one.into_iter().zip(other).map(<[_; 2]>::from).collect())
        };
        Some(self.add_all([rule], passage))
    }

    /// Whether a clause names numbers of one row, such as `a와 b`, and no pair `(a, b)` or list.
    fn are_single_numbers(&self, named: &[VariableId], passage: &Passage) -> bool {
        let has_own_name = |&value: &VariableId| {
            self.kind(value).is_number()
                && self.field_of(value).is_some_and(|field| field.name.is_some())
        };
        let is_pair = passage
            .clause
            .0
            .windows(2)
            .any(|pair| pair[0].is_sign("([") && pair[1].reference().is_some());
        named.len() > 1
            && self.spec.shape.common_scope(named).is_some()
            && named.iter().all(has_own_name)
            && passage.subjects.iter().all(|subject| self.values_named(subject).len() <= 1)
            && !is_pair
            && !passage.clause.has(Meaning::Permutation)
    }

    fn read_distinct_items(&mut self, passage: &Passage, are_named: bool) -> Reading {
        let values = self.listed_values(passage);
        let lists = values
            .chunk_by(|&one, &other| self.lists_around(one)[0] == self.lists_around(other)[0]);
        // Of three columns or more, it is mostly some that are meant.
        let may_mean_some = !are_named
            && lists.clone().any(|columns| columns.len() > 2)
            && self.all_edges().is_empty();
        let may_mean_letters = !passage.clause.has(Meaning::Alphabet)
            && values.iter().any(|&value| self.distinct_letters(value).is_some());
        let readings =
            Vec::from_iter(lists.map(|columns| self.ways_to_be_distinct(columns, are_named)));
        let cuts_a_size = !are_named
            && readings.iter().filter_map(|rules| rules.first()).any(|rule| self.cuts_a_size(rule));
        let is_vague = may_mean_some || may_mean_letters || cuts_a_size;
        match readings.into_iter().map(|rules| self.add_first(rules, passage)).max() {
            Some(reading) if !is_vague => reading,
            _ => Reading::NotUnderstood,
        }
    }

    /// Whether the samples are distinct so, but the longest list that the page allows cannot be.
    fn cuts_a_size(&self, rule: &Rule) -> bool {
        matches!(rule, Rule::Distinct { .. }) && self.holds(rule) && !self.is_a_safe_guess(rule)
    }

    /// That no string of a list has a letter twice, if the samples have enough letters to suggest it.
    fn distinct_letters(&self, letter: VariableId) -> Option<Rule> {
        let string = self.spec.shape.scope_of(letter);
        let rule = Rule::Distinct { list: string, variables: vec![letter] };
        let is_in_a_list =
            *self.kind(letter) == Kind::Letter && self.lists_around(letter).len() > 1;
        let strings = self
            .samples
            .iter()
            .map(|sample| sample.row_count(self.spec.shape.scopes[string].parent));
        let has_long_strings = self.seen(letter).count() >= LONG_STRING * strings.sum::<usize>();
        (is_in_a_list && has_long_strings && self.holds(&rule)).then_some(rule)
    }

    /// What it may mean that some columns of a list are distinct, the likeliest first.
    fn ways_to_be_distinct(&self, columns: &[VariableId], are_named: bool) -> Vec<Rule> {
        let shape = &self.spec.shape;
        let lists = self.lists_around(columns[0]);
        let distinct = |variables: &[VariableId]| Rule::Distinct {
            list: lists[0],
            variables: variables.into(),
        };
        let is_meant = |edges: &Edges| {
            edges.ends.iter().all(|end| columns.contains(end))
                || !are_named && shape.scope_of(edges.ends[0]) == lists[0]
        };
        match self.all_edges().into_iter().find(is_meant) {
            Some(edges) => {
                vec![Rule::Graph(edges.clone(), GraphProperty::Simple), distinct(&edges.ends)]
            }
            None if *self.kind(columns[0]) == Kind::Letter => {
                let letters = self.distinct_letters(columns[0]);
                Vec::from_iter(letters.into_iter().chain([distinct(columns)]))
            }
            // Of a grid, it may be said of the cells, of each row or of the rows.
            None if lists.len() > 1 => Vec::new(),
            None if are_named => vec![distinct(columns)],
            None => vec![distinct(columns), distinct(&shape.variables_in(lists[0]))],
        }
    }

    /// The story says many things to be different. It counts if it may be about a list that the
    /// samples have without repeats.
    pub fn read_distinct_in_story(&mut self, passage: &Passage) -> Reading {
        if !(passage.says_different() && !passage.only_explains()
            || passage.clause.has(Meaning::Permutation))
        {
            return Reading::Nothing;
        }
        let mut simple =
            self.all_edges().into_iter().map(|edges| Rule::Graph(edges, GraphProperty::Simple));
        if passage.clause.has(Meaning::Edge)
            && let Some(rule) = simple.find(|rule| self.holds(rule))
        {
            return self.add_all([rule], passage);
        }
        let distinct = |variable| Rule::Distinct {
            list: self.lists_around(variable)[0],
            variables: vec![variable],
        };
        let meant = self.variables().filter(|&variable| self.may_be_distinct(variable, passage));
        let mut rules = Vec::from_iter(meant.map(distinct));
        rules.retain(|rule| self.is_a_safe_guess(rule));
        let Some(first) = rules.first() else { return Reading::Nothing };
        let reading = self.add_all([first.clone()], passage);
        if rules.len() == 1 { reading } else { Reading::NotUnderstood }
    }

    fn may_be_distinct(&self, variable: VariableId, passage: &Passage) -> bool {
        let is_text = *self.kind(variable) == Kind::Letter;
        let is_item = self.is_repeated(variable)
            && !self.spec.shape.is_count(variable)
            && self.lists_around(variable).len() == 1 + usize::from(is_text);
        let is_known = self
            .spec
            .rules_on(variable)
            .any(|rule| matches!(rule, Rule::Distinct { .. } | Rule::Graph(..)));
        let is_described = self
            .field_of(variable)
            .is_some_and(|field| shared_nouns(&passage.nouns(), &field.nouns) > 0);
        // `위치는 서로 다르다` states it, where `서로 다른 두 수를 고른다` does not.
        let is_the_verb = passage
            .clause
            .0
            .iter()
            .rev()
            .take(2)
            .any(|piece| piece.meaning() == Some(Meaning::Different));
        is_item
            && !is_known
            && (is_described
                || is_the_verb && !is_text
                || self.named_values(passage).contains(&variable))
    }
}
