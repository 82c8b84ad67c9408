//! Guesses from the samples the ranges that the page leaves open. A guess keeps close to them, since that makes
//! legal inputs most often.

use super::fields::Field;
use super::reader::{Reader, Reading};
use crate::spec::formula::Formula;
use crate::spec::ranges::Ranges;
use crate::spec::rule::Rule;
use crate::spec::shape::{Kind, Part, TOP, VariableId};
use crate::spec::text::Meaning;
use std::collections::BTreeSet;

/// What a size may reach if the page sets it no limit.
const USUAL_SIZE: i128 = 8;
/// Where such a size starts. Many problems rule out the sizes below it.
const LEAST_GUESSED_SIZE: i128 = 3;
/// The values that all the tests of an input hold together, if the page does not limit that.
const MOST_VALUES: i128 = 2_000_000;
/// The most sizes that one number is kept below.
const MOST_SIZES: usize = 2;
const LAST_MINUTE: i128 = 24 * 60 - 1;

impl Reader {
    pub fn guess_at_most(&mut self, low: Formula, high: Formula) -> bool {
        self.add(Rule::AtMost(low, high), None) == Reading::Understood
    }

    /// The other whole numbers that have one value wherever a variable has, and could be its size.
    fn sizes_for(&self, variable: VariableId) -> Vec<VariableId> {
        let shape = &self.spec.shape;
        let is_size = |&other: &VariableId| {
            let is_in_a_row = shape.scope_of(other) != TOP
                && !shape.scopes.iter().any(|inner| inner.parent == shape.scope_of(other));
            let is_earlier = other < variable
                || shape.parameters.is_some() && *self.kind(other) == Kind::Integer;
            other != variable
                && is_earlier
                && !is_in_a_row
                && matches!(self.kind(other), Kind::Integer | Kind::Length)
                && shape.is_known_in(other, shape.scope_of(variable))
        };
        self.variables().filter(is_size).collect()
    }

    /// Ties a length to a value that it equals in every sample, unless the page limits the two apart.
    pub fn guess_equal_lengths(&mut self) {
        for length in self.variables() {
            let own = Formula::Variable(length);
            let is_free = self.bounds(length, true).all(|high| high.variables().is_empty());
            if *self.kind(length) != Kind::Length || !is_free {
                continue;
            }
            let sentences = |variable| {
                let limits = self
                    .spec
                    .limits
                    .iter()
                    .filter(move |limit| limit.rule.variables() == [variable]);
                limits.map(|limit| &limit.sentence)
            };
            let mut sizes = self.sizes_for(length);
            if self.is_bounded(length) {
                sizes.retain(|&size| {
                    sentences(size).any(|one| sentences(length).any(|other| one == other))
                });
            }
            // A value that counts nothing yet is the likelier.
            sizes.sort_by_key(|&size| self.spec.shape.is_count(size));
            let ties = [0, -1]
                .into_iter()
                .flat_map(|step| sizes.iter().map(move |&size| Formula::Variable(size).plus(step)));
            let rules = ties.map(|size| {
                [Rule::AtMost(size.clone(), own.clone()), Rule::AtMost(own.clone(), size)]
            });
            let tie = Vec::from_iter(rules)
                .into_iter()
                .find(|rules| rules.iter().all(|rule| self.holds(rule)));
            tie.into_iter().flatten().for_each(|rule| _ = self.add(rule, None));
        }
    }

    /// Bounds the number of a vertex or the like by the size that it stays closest below. Gives the
    /// variables for which only the samples suggest that.
    pub fn guess_indices(&mut self) -> Vec<VariableId> {
        let mut unsure = Vec::new();
        for variable in self.variables() {
            let is_free = self.bounds(variable, true).all(|high| high.variables().is_empty());
            if *self.kind(variable) != Kind::Integer
                || self.spec.shape.is_count(variable)
                || !is_free
            {
                continue;
            }
            let peers = self.ends_with(variable);
            let is_called_so = self.is_called_an_index(variable, peers.len() > 1);
            let is_a_cell =
                self.lists_around(variable).len() > 1 && self.spec.shape.parameters.is_none();
            if is_a_cell || !is_called_so && self.is_bounded(variable) {
                continue;
            }
            let Some(first @ 0..) =
                peers.iter().flat_map(|&own| self.seen(own)).min().map(|least| least.min(1))
            else {
                continue;
            };
            let last = |size: VariableId| Formula::Variable(size).plus(first - 1);
            let most = peers.iter().flat_map(|&own| self.seen(own)).max();
            let mut sizes = self.sizes_for(variable);
            sizes
                .retain(|&size| self.holds(&Rule::AtMost(Formula::Variable(variable), last(size))));
            let is_reached =
                |size| self.seen(size).max().map(|size| size + first - 1) == most && most > Some(2);
            let is_a_limit = |size| {
                if self.is_repeated(variable) {
                    is_reached(size)
                } else {
                    self.spec.shape.is_count(size)
                }
            };
            sizes.retain(|&size| is_called_so || is_a_limit(size));
            let shape = &self.spec.shape;
            let is_own_count = |size| {
                peers.len() > 1
                    && shape.scopes[shape.scope_of(variable)].count == Some(Formula::Variable(size))
            };
            let likeliest = sizes.into_iter().min_by_key(|&size| {
                (is_own_count(size), self.seen(size).fold(0, i128::saturating_add))
            });
            if let Some(size) = likeliest {
                self.guess_at_most(Formula::Number(first), Formula::Variable(variable));
                self.guess_at_most(Formula::Variable(variable), last(size));
                unsure.extend((!is_called_so).then_some(variable));
            }
        }
        unsure
    }

    /// The first two numbers of a row if the variable is one of them, as the ends of an edge are.
    fn ends_with(&self, variable: VariableId) -> Vec<VariableId> {
        let shape = &self.spec.shape;
        let is_beside = |&other: &VariableId| {
            shape.scope_of(other) == shape.scope_of(variable) && *self.kind(other) == Kind::Integer
        };
        let ends = Vec::from_iter(self.variables().filter(is_beside).take(2));
        if self.is_repeated(variable) && ends.contains(&variable) { ends } else { vec![variable] }
    }

    fn is_called_an_index(&self, variable: VariableId, is_an_end: bool) -> bool {
        let Some(field) = self.field_of(variable) else { return false };
        // A column without a name has the nouns of its whole line.
        let has_own_nouns = self
            .fields
            .iter()
            .filter(|other| other.place == field.place && other.nouns == field.nouns)
            .count()
            == 1;
        let is_late = !self.is_bounded(variable) && (self.is_repeated(variable) || field.place > 0);
        is_an_end && (field.is_called(Meaning::Index) || self.is_in_a_line_of_edges(variable))
            || field.is_called(Meaning::Index) && has_own_nouns && is_late
            || self.is_repeated(variable)
                && field.name.as_ref().is_some_and(|name| self.ordinal_names.contains(name))
    }

    /// Gives a list or a string that has no limit those of its twin on the next line or the one
    /// before, as in `두 문자열이 주어진다`. Gives the variables that got limits so.
    pub fn guess_twins(&mut self) -> Vec<VariableId> {
        let twins = Vec::from_iter(
            self.fields.windows(2).filter_map(|pair| self.as_twins(&pair[0], &pair[1])),
        );
        let mut unsure = Vec::new();
        for (open, model) in twins.into_iter().flat_map(|(one, other)| [(one, other), (other, one)])
        {
            let constant = |is_upper| {
                self.bounds(model, is_upper).find(|bound| bound.constant().is_some()).cloned()
            };
            let (low, Some(high)) = (constant(false), constant(true)) else { continue };
            if !self.is_bounded(open) && self.guess_at_most(Formula::Variable(open), high) {
                unsure.push(open);
                if let Some(low) = low {
                    self.guess_at_most(low, Formula::Variable(open));
                }
            }
        }
        unsure
    }

    /// The lengths of two strings on stdin, or the items of two lists of one length, unless both have names.
    fn as_twins(&self, one: &Field, other: &Field) -> Option<(VariableId, VariableId)> {
        let shape = &self.spec.shape;
        let number = |field: &Field| {
            let item =
                field.values.last().filter(|&&own| self.is_repeated(own) && !shape.is_count(own));
            let own = *field.lengths.last().or(item)?;
            Some((own, (self.kind(own), shape.count(shape.scope_of(own)))))
        };
        let ((first, first_form), (second, second_form)) = (number(one)?, number(other)?);
        let are_twins = first_form == second_form
            && one.place != other.place
            && (one.name.is_none() || other.name.is_none())
            && shape.parameters.is_none();
        are_twins.then_some((first, second))
    }

    /// Makes every range finite. Gives the variables that the page has left open.
    pub fn guess_ranges(&mut self) -> Vec<VariableId> {
        let ranges = Ranges::new(&self.spec);
        let mut open = Vec::new();
        for variable in self.variables() {
            if self.spec.allowed_values(variable).is_some() {
                continue;
            }
            if self.kind(variable).is_number() {
                open.extend(self.guess_bounds(variable, &ranges));
            } else {
                let values = match self.kind(variable) {
                    Kind::Word(words) => BTreeSet::from_iter(0..words.len() as i128),
                    Kind::Boolean => BTreeSet::from([0, 1]),
                    _ => self.seen(variable).collect(),
                };
                self.add(Rule::Among(variable, values.into_iter().collect()), None);
                open.extend((*self.kind(variable) == Kind::Letter).then_some(variable));
            }
        }
        open
    }

    /// Gives the variable if it had no upper bound.
    fn guess_bounds(&mut self, variable: VariableId, ranges: &Ranges) -> Option<VariableId> {
        let range = &ranges.of[variable];
        let own = Formula::Variable(variable);
        let (least, most) =
            (self.seen(variable).min().unwrap_or(1), self.seen(variable).max().unwrap_or(1));
        let is_time = *self.kind(variable) == Kind::Time;
        let is_count = self.spec.shape.is_count(variable);
        let is_of_tests =
            is_count && self.field_of(variable).is_some_and(|field| field.is_called(Meaning::Test));
        let is_size = is_count
            && (*self.kind(variable) == Kind::Integer
                || least < most
                || self.seen(variable).count() == 1);
        // A bound that only follows from the limits of others, as n's does from `a ≤ n`, is none.
        let is_open = self.bounds(variable, true).next().is_none();
        if !self.has_lower_bound(variable) || is_count && ranges.intervals[variable].0 < 0 {
            let mirror = range
                .high()
                .filter(|high| least < 0 && high.constant().is_some_and(|high| high >= -least));
            let low = match self.kind(variable) {
                Kind::Time => 0,
                _ if !is_open || is_of_tests => least.min(1),
                Kind::Integer if least == most || is_size => least.min(LEAST_GUESSED_SIZE),
                _ => least,
            };
            if low > ranges.intervals[variable].0 {
                self.guess_at_most(
                    mirror.map_or(Formula::Number(low), Formula::negated),
                    own.clone(),
                );
            }
        }
        if !is_open && !range.highs.is_empty() {
            return None;
        }
        let high = if is_time {
            LAST_MINUTE.max(most)
        } else if is_size {
            most.max(USUAL_SIZE)
        } else {
            most
        };
        self.guess_at_most(own, Formula::Number(high.max(ranges.intervals[variable].0)));
        (!is_time).then_some(variable)
    }

    /// Keeps a number that has no limit below the sizes that it is below in every sample.
    pub fn keep_below_sizes(&mut self, open_values: &[VariableId]) {
        for &variable in open_values {
            // A larger least value would rule out the small sizes.
            let starts_low = self
                .bounds(variable, false)
                .filter_map(Formula::constant)
                .all(|low| low <= LEAST_GUESSED_SIZE);
            if *self.kind(variable) == Kind::Integer
                && !self.spec.shape.is_count(variable)
                && !self.spec.rules_on(variable).any(Rule::is_about_a_list)
                && starts_low
            {
                for size in self.sizes_for(variable).into_iter().take(MOST_SIZES) {
                    self.guess_at_most(Formula::Variable(variable), Formula::Variable(size));
                }
            }
        }
    }

    /// Keeps a test from starting as the closing line does.
    pub fn avoid_the_closing_line(&mut self) {
        let [.., Part::Repeat(_, test), Part::Fixed(closing)] = &self.spec.shape.parts[..] else {
            return;
        };
        let Some(end) = closing.split(' ').next().and_then(|word| word.parse::<i128>().ok()) else {
            return;
        };
        let intervals = Ranges::new(&self.spec).intervals;
        let Some(Part::Joined(_, first_line)) = test.first() else { return };
        let value = |part: &Part| if let Part::Value(own) = part { Some(*own) } else { None };
        let candidates = Vec::from_iter(first_line.iter().map_while(value));
        if candidates.len() == closing.split(' ').count()
            && candidates.iter().all(|&own| (intervals[own].0..=intervals[own].1).contains(&end))
            && !candidates.into_iter().any(|own| {
                self.guess_at_most(Formula::Number(end.saturating_add(1)), Formula::Variable(own))
            })
        {
            self.spec.todos.push(format!(
                "No test may be the same as the closing line, which starts with {end}."
            ));
        }
    }

    /// No judge has every test at its largest, though a page may allow that.
    pub fn guess_total_sizes(&mut self) {
        let ranges = Ranges::new(&self.spec);
        for scope in 0..self.spec.shape.scopes.len() {
            let shape = &self.spec.shape;
            let Some(count) = &shape.scopes[scope].count else { continue };
            let rows = ranges.interval(count).1;
            let is_size = |&own: &VariableId| {
                shape.scope_of(own) == scope
                    && shape.is_count(own)
                    && ranges.of[own].only_value().is_none()
            };
            let sizes = Vec::from_iter(self.variables().filter(is_size));
            let values_in = |inner| {
                let counts = shape
                    .outwards(inner)
                    .take_while(|&own| own != scope)
                    .filter_map(|own| shape.scopes[own].count.as_ref());
                counts.map(|count| ranges.interval(count).1).fold(1, i128::saturating_mul)
            };
            let inner_scopes = (0..shape.scopes.len())
                .filter(|&inner| shape.outwards(inner).any(|own| own == scope));
            let largest_rows =
                (MOST_VALUES / inner_scopes.map(values_in).max().unwrap_or(1).max(1)).max(1);
            let has_sum = |size: &VariableId| {
                self.spec.rules_on(*size).any(|rule| matches!(rule, Rule::Sum { .. }))
            };
            if largest_rows >= rows || sizes.iter().any(has_sum) {
                continue;
            }
            for variable in sizes {
                let (least, most) = ranges.intervals[variable];
                let total = Formula::Number(
                    most.saturating_mul(largest_rows).saturating_add(least.saturating_mul(rows)),
                );
                self.add(Rule::Sum { variable, total, is_exact: false }, None);
            }
        }
    }
}
