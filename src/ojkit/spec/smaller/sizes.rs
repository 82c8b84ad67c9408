//! Finds the sizes of a spec, and lists the cuts that make each of them smaller.

use super::cut::Cut;
use super::{Change, Changes, LegalInput};
use crate::spec::InputSpec;
use crate::spec::formula::Formula;
use crate::spec::parsed::ParsedInput;
use crate::spec::ranges::Ranges;
use crate::spec::rule::Rule;
use crate::spec::shape::{Kind, ScopeId, VariableId};
use std::cmp::Reverse;
use std::ops::Range;

/// The most pieces of a square's side for which each piece of the rows goes with each of the columns.
const MOST_PAIRED: usize = 16;

/// A variable that says how many things there are, such as tests, items, columns or vertices.
pub struct Size {
    pub variable: VariableId,
    /// The variables that name one of those things by its number, as the end of an edge does.
    pub indices: Vec<VariableId>,
    /// The number that the first thing has.
    pub first_index: i128,
    /// Whether it is both the height and the width of a grid.
    is_of_a_square: bool,
    /// Its largest value in the user's input.
    largest: usize,
}

/// The sizes of a spec. `input` is the user's.
pub fn all(spec: &InputSpec, ranges: &Ranges, input: &ParsedInput) -> Vec<Size> {
    let size = |variable| {
        let finder = SizeFinder { spec, ranges, variable };
        let (indices, first_index) = finder.indices();
        let largest = usize::try_from(*input.columns[variable].iter().max()?).ok()?;
        let is_size = finder.decides_a_count() || !indices.is_empty();
        let is_of_a_square = finder.is_of_a_square();
        (is_size && ranges.of[variable].only_value().is_none()).then_some(Size {
            variable,
            indices,
            first_index,
            is_of_a_square,
            largest,
        })
    };
    (0..spec.shape.variables.len()).filter_map(size).collect()
}

/// Looks up what depends on one variable.
struct SizeFinder<'a> {
    spec: &'a InputSpec,
    ranges: &'a Ranges,
    variable: VariableId,
}

impl SizeFinder<'_> {
    /// By how much a formula exceeds the variable, if that is always the same.
    fn offset(&self, formula: &Formula) -> Option<i128> {
        let offset_at = |size: i128| self.value_at(formula, size)?.checked_sub(size);
        offset_at(100).filter(|&offset| offset_at(200) == Some(offset))
    }

    /// The value of a formula for one value of the variable, if it depends on nothing else.
    fn value_at(&self, formula: &Formula, size: i128) -> Option<i128> {
        formula.value(&|&own| match own == self.variable {
            true => Some(size),
            false => self.value_at(self.ranges.of[own].only_value()?, size),
        })
    }

    fn counts(&self, scope: ScopeId) -> bool {
        self.offset(&self.spec.shape.count(scope)).is_some()
    }

    /// Whether it is a count, or one must equal a formula of it, as the length of a string may.
    fn decides_a_count(&self) -> bool {
        let follows_it = |&other: &VariableId| {
            self.ranges.of[other]
                .only_value()
                .is_some_and(|own| own.variables().contains(&&self.variable))
        };
        let mut followers = (0..self.spec.shape.variables.len()).filter(follows_it);
        self.spec.shape.is_count(self.variable)
            || followers.any(|variable| SizeFinder { variable, ..*self }.decides_a_count())
    }

    fn is_of_a_square(&self) -> bool {
        let scopes = &self.spec.shape.scopes;
        (0..scopes.len()).any(|scope| self.counts(scope) && self.counts(scopes[scope].parent))
    }

    /// The variables that go up to this one, or to another such variable, and the first index.
    fn indices(&self) -> (Vec<VariableId>, i128) {
        let bounds = Vec::from_iter(self.upper_bounds());
        let direct = || bounds.iter().filter_map(|(own, high)| Some((*own, self.offset(high)?)));
        let mut indices = Vec::from_iter(direct().map(|(own, _)| own));
        while let Some((below, _)) = bounds.iter().find(|(own, high)| {
            !indices.contains(own) && matches!(high.variables()[..], [one] if indices.contains(one))
        }) {
            indices.push(*below);
        }
        indices.sort_unstable();
        indices.dedup();
        (indices, 1 + direct().next().map_or(0, |(_, offset)| offset))
    }

    /// Each upper bound of a variable that may be an index. Distinct values are ranked anew instead.
    fn upper_bounds(&self) -> impl Iterator<Item = (VariableId, Formula)> {
        let shape = &self.spec.shape;
        let bounds = self.spec.limits.iter().filter_map(|limit| match &limit.rule {
            Rule::AtMost(Formula::Variable(own), high) => Some((*own, high.clone())),
            Rule::Parents { variable, root } => {
                let vertices = shape.count(shape.scope_of(*variable)).plus(root.is_none().into());
                Some((*variable, vertices))
            }
            _ => None,
        });
        bounds.filter(|&(own, _)| {
            own != self.variable
                && shape.variables[own].kind == Kind::Integer
                && shape.is_known_in(self.variable, shape.scope_of(own))
                && !shape.is_count(own)
                && !self.spec.has_distinct_values(own)
                && self.ranges.of[own].only_value().is_none()
        })
    }
}

/// The cuts: those of the outer sizes first, such as the tests, and long pieces before short ones.
pub fn cuts(input: &LegalInput) -> Vec<Changes> {
    let mut kinds = Vec::new();
    for (at, size) in input.rules.sizes.iter().enumerate() {
        let shape = &input.rules.spec.shape;
        let depth = shape.outwards(shape.scope_of(size.variable)).count();
        for length in (0..=size.largest.max(1).ilog2()).map(|bit| 1 << bit) {
            kinds.push((depth, false, Reverse(length), at));
            kinds.extend(size.is_of_a_square.then_some((depth, true, Reverse(length), at)));
        }
    }
    kinds.sort_unstable();
    let changes =
        |(_, are_paired, Reverse(length), size)| cuts_of(input.clone(), size, length, are_paired);
    kinds.into_iter().map(changes).collect()
}

/// The cuts of one length from one size. If they `are_paired`, rows and columns go at different places.
fn cuts_of(input: LegalInput, size: usize, length: usize, are_paired: bool) -> Changes {
    let variable = input.rules.sizes[size].variable;
    // A size such as 10^9 counts nothing that is spelled out, and most of its pieces are empty.
    let values: usize = input.parsed.columns.iter().map(Vec::len).sum();
    let most = if are_paired { MOST_PAIRED } else { 2 * values };
    let rows = 0..input.parsed.columns[variable].len();
    let cuts_in = move |row: usize| {
        let count = usize::try_from(input.parsed.columns[variable][row]).unwrap_or(0);
        let pieces = move || pieces(if count / length <= most { count } else { 0 }, length);
        pieces().flat_map(move |piece| {
            let starts = match are_paired {
                true => Vec::from_iter(pieces().map(|other| other.start)),
                false => vec![piece.start],
            };
            let cut = move |first_column| Cut { size, row, piece: piece.clone(), first_column };
            starts.into_iter().map(cut)
        })
    };
    Box::new(rows.flat_map(cuts_in).map(|cut| Some(Change::Cut(cut))))
}

/// The pieces of one length, from the end. So of several failing tests, the first is the one to stay.
fn pieces(count: usize, length: usize) -> impl Iterator<Item = Range<usize>> {
    // Two things that can only go together, such as brackets, may start at any place.
    let step = if length == 2 { 1 } else { length };
    (1..=count).rev().step_by(step).map(move |end| end.saturating_sub(length)..end)
}
