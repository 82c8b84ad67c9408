//! Reads what a clause says of a list as a whole: that it is distinct, sorted, a tree and so on.

use super::passages::Passage;
use super::reader::{Reader, Reading, shared_nouns};
use crate::page::statement::Section;
use crate::spec::formula::Formula;
use crate::spec::rule::{Edges, GraphProperty, Rule};
use crate::spec::shape::{Kind, ScopeId, TOP, VariableId};
use crate::spec::text::{Meaning, Piece, Property, Reference};

impl Reader {
    pub fn read_structure(&mut self, passage: &Passage) -> Reading {
        let has = |meaning| passage.clause.has(meaning);
        let sentence = Some(&*passage.sentence.text);
        if has(Meaning::May) && !has(Meaning::Not) {
            return Reading::Nothing;
        }
        let is_denied = has(Meaning::Not);
        let only_explains = has(Meaning::Explains) || has(Meaning::If);
        let mut readings = Vec::new();
        let graphs = [
            (has(Meaning::Tree) && !is_denied, GraphProperty::Tree),
            (has(Meaning::Connected) && !is_denied && !only_explains, GraphProperty::Connected),
            (has(Meaning::SimpleGraph) && !is_denied, GraphProperty::Simple),
        ];
        for (_, property) in graphs.into_iter().filter(|graph| graph.0) {
            let edges = self.all_edges().into_iter().map(|edges| Rule::Graph(edges, property));
            readings.push(self.add_first(edges.collect(), sentence));
        }
        let is_distinct = has(Meaning::Different) && !is_denied || has(Meaning::Same) && is_denied;
        if !passage.is_about_the_input() {
            let is_stated =
                is_distinct && !only_explains && passage.sentence.section == Section::Story;
            return match readings.contains(&Reading::Understood) {
                true => Reading::Understood,
                false if is_stated || has(Meaning::Permutation) => {
                    self.read_distinct_in_story(passage)
                }
                false => Reading::Nothing,
            };
        }
        if has(Meaning::Square) || has(Meaning::Same) && !is_denied && !only_explains {
            readings.extend(self.read_equal_lengths(passage));
        }
        if has(Meaning::Loop) && is_denied {
            let loops =
                self.all_edges().into_iter().map(|Edges { ends: [u, v], .. }| Rule::Differ(u, v));
            readings.push(self.add_first(loops.collect(), sentence));
        }
        let marks = self.read_marks(passage);
        let is_each_once = has(Meaning::Once)
            && marks.is_none()
            && !only_explains
            && passage.sentence.text.replace(' ', "").contains("한번");
        readings.extend(marks);
        if is_distinct && marks.is_none() || is_each_once || has(Meaning::Permutation) {
            let reading = self.read_distinct(passage);
            readings.push(if only_explains && reading > Reading::Understood {
                Reading::Nothing
            } else {
                reading
            });
        }
        readings.extend(self.read_for_each_value(passage));
        readings.into_iter().max().unwrap_or(Reading::Nothing)
    }

    /// Adds the first of some readings that the samples keep.
    fn add_first(&mut self, rules: Vec<Rule>, sentence: Option<&str>) -> Reading {
        match rules.iter().find(|rule| self.holds(rule)).or(rules.first()) {
            Some(rule) => self.add(rule.clone(), sentence),
            None => Reading::NotUnderstood,
        }
    }

    /// Reads that the values are sorted, a permutation, or multiples of a number.
    fn read_for_each_value(&mut self, passage: &Passage) -> Option<Reading> {
        let has = |meaning| passage.clause.has(meaning);
        if has(Meaning::If) || has(Meaning::Not) {
            return None;
        }
        let multiple =
            passage.clause.0.windows(2).find(|pair| pair[1].meaning() == Some(Meaning::Multiple));
        let divisor =
            passage.clause.0.iter().take_while(|piece| piece.meaning() != Some(Meaning::Multiple));
        let divisor =
            multiple.and(divisor.filter_map(|piece| piece.term()?.formula.constant()).last());
        let remainder = match divisor {
            Some(divisor @ 2..=1_000_000) => Some((0, divisor)),
            _ if has(Meaning::Multiple) => return Some(Reading::NotUnderstood),
            _ if has(Meaning::Even) != has(Meaning::Odd) => {
                Some((i128::from(has(Meaning::Odd)), 2))
            }
            _ => None,
        };
        let mut rules = Vec::new();
        if let Some((remainder, divisor)) = remainder {
            let bounded = self.bounded_variables();
            let context = passage.context(&bounded);
            let subjects = passage
                .subjects
                .iter()
                .chain(passage.clause.references().filter(|_| passage.subjects.is_empty()));
            for subject in subjects {
                let variables = match subject.name {
                    Some(_) => self.numbers_named(subject, None),
                    None => self.meant_by_nouns(subject, &context, |field| {
                        self.numbers_of(field, subject, None)
                    }),
                };
                rules.extend(variables.into_iter().map(|variable| Rule::Remainder {
                    variable,
                    remainder,
                    divisor,
                }));
            }
        } else if has(Meaning::Ascending) || has(Meaning::Descending) {
            let first =
                self.listed_values(passage).into_iter().find(|&value| self.kind(value).is_number());
            rules.extend(first.map(|variable| Rule::Sorted {
                variable,
                is_descending: has(Meaning::Descending),
            }));
        } else if has(Meaning::Permutation) {
            rules.extend(
                self.listed_values(passage)
                    .into_iter()
                    .flat_map(|variable| self.all_indices(variable))
                    .flatten(),
            );
        } else {
            return None;
        }
        let readings = rules.into_iter().map(|rule| self.add(rule, Some(&passage.sentence.text)));
        Some(readings.max().unwrap_or(Reading::NotUnderstood))
    }

    /// The bounds of a permutation's items, which start at 0 if the samples do.
    fn all_indices(&self, variable: VariableId) -> Option<[Rule; 2]> {
        let count = self.spec.shape.scopes[self.spec.shape.scope_of(variable)].count.clone()?;
        let first = self.seen(variable).min()?.min(1);
        let own = Formula::Variable(variable);
        Some([
            Rule::AtMost(Formula::Number(first), own.clone()),
            Rule::AtMost(own, count.plus(first - 1)),
        ])
    }

    /// Reads that some letters or numbers occur once in a grid or a list, or at least once.
    fn read_marks(&mut self, passage: &Passage) -> Option<Reading> {
        let has = |meaning| passage.clause.has(meaning);
        let is_single = has(Meaning::Once) || has(Meaning::Different);
        if !is_single && !has(Meaning::AtLeastOnce) || has(Meaning::Not) {
            return None;
        }
        let mut rules = Vec::new();
        let pieces = &passage.clause.0;
        let before_verb =
            pieces.iter().rposition(|piece| piece.meaning() == Some(Meaning::Subject)).unwrap_or(0);
        for variable in
            (0..self.spec.shape.variables.len()).filter(|&variable| self.is_repeated(variable))
        {
            let subject = pieces[..before_verb]
                .iter()
                .rev()
                .take_while(|piece| piece.meaning().is_none() || piece.is_comma());
            let quoted = pieces
                .iter()
                .filter(|piece| matches!(piece, Piece::Token(crate::spec::text::Token::Quoted(_))));
            let marks = self.marks_named(subject.chain(quoted), self.kind(variable));
            let few_values = self.spec.allowed_values(variable).is_some()
                || self.seen(variable).all(|value| value.abs() < 10);
            if *self.kind(variable) != Kind::Length
                && (few_values || *self.kind(variable) == Kind::Letter)
            {
                let lists = self.lists_around(variable);
                for (value, _) in marks {
                    let readings =
                        lists.iter().map(|&list| Rule::Mark { list, variable, value, is_single });
                    rules.extend(readings.into_iter().find(|rule| self.holds(rule)));
                }
            }
        }
        rules.into_iter().map(|rule| self.add(rule, Some(&passage.sentence.text))).max()
    }

    /// The grid that a variable is a cell of, if any, and then its own list.
    pub fn lists_around(&self, variable: VariableId) -> Vec<ScopeId> {
        let shape = &self.spec.shape;
        let own = shape.scope_of(variable);
        let outer = shape.scopes[own].parent;
        let has_values =
            shape.variables.iter().any(|other| other.scope == outer && other.kind != Kind::Length);
        if outer == TOP || has_values { vec![own] } else { vec![outer, own] }
    }

    /// Reads that a grid is square, or that some lists or strings are of one length.
    fn read_equal_lengths(&mut self, passage: &Passage) -> Option<Reading> {
        let near = Vec::from_iter(
            self.fields.iter().filter(|field| passage.places.contains(&field.place)),
        );
        let named = Vec::from_iter(
            passage.subjects.iter().filter(|own| own.properties.contains(&Property::Length)),
        );
        let lengths: Vec<VariableId> = match &named[..] {
            _ if passage.clause.has(Meaning::Square) => {
                near.iter().find(|field| field.lengths.len() == 2)?.lengths.clone()
            }
            [] => return None,
            [Reference { name: None, .. }] => {
                near.iter().filter_map(|field| field.lengths.last().copied()).collect()
            }
            _ => {
                let others = passage.clause.references().filter(|own| own.is_owner);
                named
                    .into_iter()
                    .chain(others)
                    .flat_map(|own| self.numbers_named(own, None))
                    .collect()
            }
        };
        if lengths.is_empty() || lengths.iter().any(|&length| self.is_repeated(length)) {
            return Some(Reading::NotUnderstood);
        }
        let pairs = lengths
            .iter()
            .filter(|&&other| other != lengths[0])
            .flat_map(|&other| [(lengths[0], other), (other, lengths[0])]);
        let rules =
            pairs.map(|(low, high)| Rule::AtMost(Formula::Variable(low), Formula::Variable(high)));
        rules
            .map(|rule| self.add(rule, Some(&passage.sentence.text)))
            .max()
            .or(Some(Reading::Understood))
    }

    /// The story says many things to be different. It counts if it is about a list that the samples
    /// have without repeats.
    fn read_distinct_in_story(&mut self, passage: &Passage) -> Reading {
        let shape = &self.spec.shape;
        let nouns = Vec::from_iter(passage.clause.references().flat_map(|own| own.nouns.clone()));
        let named = self.named_values(passage);
        let simple = self
            .all_edges()
            .into_iter()
            .map(|edges| Rule::Graph(edges, GraphProperty::Simple))
            .find(|rule| self.holds(rule));
        if let Some(rule) = simple.filter(|_| passage.clause.has(Meaning::Edge)) {
            return self.add(rule, Some(&passage.sentence.text));
        }
        // `위치는 서로 다르다` states it, where `서로 다른 두 수를 고른다` does not.
        let is_the_verb = passage
            .clause
            .0
            .iter()
            .rev()
            .take(2)
            .any(|piece| piece.meaning() == Some(Meaning::Different));
        let is_meant = |variable: &VariableId| {
            let rule = Rule::Distinct {
                list: self.lists_around(*variable)[0],
                variables: vec![*variable],
            };
            let is_known = self
                .spec
                .rules_on(*variable)
                .any(|rule| matches!(rule, Rule::Distinct { .. } | Rule::Graph(..)));
            let is_described = self
                .field_of(*variable)
                .is_some_and(|field| shared_nouns(&nouns, &field.nouns) > 0);
            let is_a_cell =
                self.lists_around(*variable).len() > 1 && *self.kind(*variable) != Kind::Letter;
            self.is_repeated(*variable)
                && !shape.is_count(*variable)
                && !is_known
                && !is_a_cell
                && (is_described
                    || named.contains(variable)
                    || is_the_verb && self.kind(*variable).is_number())
                && self.holds(&rule)
        };
        let meant = Vec::from_iter((0..shape.variables.len()).filter(is_meant));
        let Some(&first) = meant.first() else { return Reading::Nothing };
        let list = self.lists_around(first)[0];
        let rule = Rule::Distinct { list, variables: vec![first] };
        let reading = self.add(rule, Some(&passage.sentence.text));
        if meant.len() == 1 { reading } else { Reading::NotUnderstood }
    }

    fn read_distinct(&mut self, passage: &Passage) -> Reading {
        let sentence = Some(&*passage.sentence.text);
        let shape = &self.spec.shape;
        let named = self.named_values(passage);
        let is_one_row = named.len() > 1
            && shape.common_scope(&named).is_some()
            && named.iter().all(|&value| self.kind(value).is_number());
        let is_pair = passage
            .clause
            .0
            .windows(2)
            .any(|pair| pair[0].is_sign("([") && pair[1].reference().is_some());
        let is_each_named = named
            .iter()
            .all(|&value| self.field_of(value).is_some_and(|field| field.name.is_some()))
            && passage.subjects.iter().all(|subject| self.values_named(subject).len() <= 1);
        if is_one_row && is_each_named && !is_pair && !passage.clause.has(Meaning::Permutation) {
            let pairs = named.iter().enumerate().flat_map(|(at, &one)| {
                named[at + 1..].iter().map(move |&other| Rule::Differ(one, other))
            });
            return Vec::from_iter(pairs)
                .into_iter()
                .map(|rule| self.add(rule, sentence))
                .max()
                .unwrap_or(Reading::Nothing);
        }
        let is_lone_text = |&value: &VariableId| {
            *self.kind(value) == Kind::Letter && self.lists_around(value).len() == 1
        };
        if named.len() > 1 && named.iter().all(is_lone_text) {
            return Reading::NotUnderstood;
        }
        let values = self.listed_values(passage);
        let all_edges = self.all_edges();
        let mut readings = Vec::new();
        for columns in
            values.chunk_by(|&one, &other| self.lists_around(one)[0] == self.lists_around(other)[0])
        {
            let is_text = *self.kind(columns[0]) == Kind::Letter;
            let lists = self.lists_around(columns[0]);
            let distinct = |variables: &[VariableId]| Rule::Distinct {
                list: lists[0],
                variables: variables.into(),
            };
            let is_meant = |edges: &&Edges| {
                let ends = edges.ends.iter().filter(|end| columns.contains(end)).count();
                ends == 2 || named.is_empty() && shape.scope_of(edges.ends[0]) == lists[0]
            };
            let row = Vec::from_iter(
                (0..shape.variables.len()).filter(|&own| shape.scope_of(own) == lists[0]),
            );
            readings.push(match all_edges.iter().find(is_meant) {
                Some(edges) => {
                    vec![Rule::Graph(edges.clone(), GraphProperty::Simple), distinct(&edges.ends)]
                }
                // Of a grid, it may be said of the cells, of each row or of the rows.
                None if lists.len() > 1 && !is_text => Vec::new(),
                None if named.is_empty() && !is_text => vec![distinct(columns), distinct(&row)],
                None => vec![distinct(columns)],
            });
        }
        readings
            .into_iter()
            .map(|rules| self.add_first(rules, sentence))
            .max()
            .unwrap_or(Reading::NotUnderstood)
    }

    /// The variables that a clause names: as its subject, or else anywhere but in a bound.
    fn named_values(&self, passage: &Passage) -> Vec<VariableId> {
        let named = |references: Vec<&Reference>| {
            let mut values = Vec::from_iter(
                references.into_iter().flat_map(|reference| self.values_named(reference)),
            );
            values.sort();
            values.dedup();
            values
        };
        let of_subjects = named(passage.subjects.iter().collect());
        if !of_subjects.is_empty() {
            return of_subjects;
        }
        let mut values = named(passage.clause.references().collect());
        if values.iter().any(|&value| self.is_repeated(value)) {
            values.retain(|&value| self.is_repeated(value) && !self.spec.shape.is_count(value));
        }
        values
    }

    /// The items of the lists that a clause is about: by name, by its nouns or by its place.
    fn listed_values(&self, passage: &Passage) -> Vec<VariableId> {
        let shape = &self.spec.shape;
        let is_item = |value: &VariableId| {
            let scope = shape.scope_of(*value);
            let is_test = shape.scopes.iter().any(|inner| inner.parent == scope)
                && *self.kind(*value) != Kind::Letter;
            scope != TOP && !is_test && shape.scopes[scope].count.is_some()
        };
        let named = Vec::from_iter(self.named_values(passage).into_iter().filter(is_item));
        if !named.is_empty() {
            return named;
        }
        let nouns = Vec::from_iter(
            passage
                .subjects
                .iter()
                .chain(passage.clause.references())
                .flat_map(|own| own.nouns.clone()),
        );
        let lists =
            Vec::from_iter(self.fields.iter().filter(|field| field.values.iter().any(is_item)));
        let likelihood = |field: &super::Field| {
            let is_near = passage.places.contains(&field.place);
            let is_described = shared_nouns(&nouns, &field.nouns) > 0;
            (is_near && (is_described || passage.clause.has(Meaning::Given)), is_described, is_near)
        };
        let best = lists.iter().map(|field| likelihood(field)).max();
        let best_ones =
            Vec::from_iter(lists.into_iter().filter(|field| Some(likelihood(field)) == best));
        if best_ones.iter().any(|field| field.place != best_ones[0].place) {
            return Vec::new();
        }
        let mut values = Vec::from_iter(
            best_ones.into_iter().flat_map(|field| field.values.clone()).filter(is_item),
        );
        values.sort();
        values.dedup();
        values
    }

    /// The pairs of neighbouring columns whose values are vertices of one graph.
    pub fn all_edges(&self) -> Vec<Edges> {
        let shape = &self.spec.shape;
        let edges_in = |scope: ScopeId| {
            let is_column = |&own: &VariableId| {
                shape.scope_of(own) == scope
                    && *self.kind(own) == Kind::Integer
                    && !shape.is_count(own)
            };
            let columns = Vec::from_iter((0..shape.variables.len()).filter(is_column));
            columns.windows(2).find_map(|pair| {
                let [u, v] = [pair[0], pair[1]];
                let is_outside = |last: &&Formula| {
                    !last.variables().is_empty()
                        && last.variables().iter().all(|&&other| shape.scope_of(other) != scope)
                };
                let last = self.bounds(v, true).find(is_outside)?;
                self.bounds(u, true).find(|own| *own == last || own.variables() == [&v])?;
                let stated = self.bounds(u, false).filter_map(Formula::constant).max();
                let first =
                    stated.or(self.seen(u).chain(self.seen(v)).min().map(|least| least.min(1)))?;
                (0..=1).contains(&first).then(|| Edges { ends: [u, v], first, last: last.clone() })
            })
        };
        (0..shape.scopes.len())
            .filter(|&scope| shape.scopes[scope].count.is_some())
            .filter_map(edges_in)
            .collect()
    }
}
