//! Brings the values of an input closer to the simplest that each variable may have.

use super::{Change, Changes, LegalInput, Rules};
use crate::spec::parsed::ParsedInput;
use crate::spec::rule::{GraphProperty, Rule};
use crate::spec::shape::VariableId;
use std::iter;
use std::ops::Range;

pub enum Lowering {
    /// Some values of a variable become its simplest.
    Reset { variable: VariableId, rows: Range<usize> },
    /// One value gets so much less, which is negative for a negative value.
    Subtract { variable: VariableId, row: usize, amount: i128, with: Companions },
}

/// The other values that are lowered by as much, since the failure may need them to stay alike.
#[derive(Clone, Copy)]
pub enum Companions {
    /// Those in its list that are at least as far from zero, so that order and gaps stay.
    Larger,
    /// The equal ones in the whole input.
    Equal,
    None,
}

/// The lowerings: many values at once, and then each by a binary search.
pub fn lowerings(input: &LegalInput) -> Vec<Changes> {
    let variables = input.rules.free_variables();
    let mut all = Vec::from_iter(variables.iter().map(|&own| resets(input.clone(), own)));
    for with in [Companions::Larger, Companions::Equal, Companions::None] {
        all.extend(variables.iter().map(|&own| subtractions(input.clone(), own, with)));
    }
    all
}

/// Resets all the values, then each half, each quarter, and so on.
fn resets(input: LegalInput, variable: VariableId) -> Changes {
    let (count, simplest) = (input.parsed.columns[variable].len(), input.rules.simplest(variable));
    let lengths =
        iter::successors(Some(count.max(1)), |&length| (length > 1).then(|| length.div_ceil(2)));
    let pieces = lengths.flat_map(move |length| {
        (0..count).step_by(length).map(move |start| start..count.min(start + length))
    });
    Box::new(pieces.map(move |rows| {
        let values = &input.parsed.columns[variable][rows.clone()];
        let is_of_use = values.iter().any(|&value| value != simplest);
        is_of_use.then_some(Change::Lowering(Lowering::Reset { variable, rows }))
    }))
}

/// Subtracts falling powers of two from each value.
fn subtractions(input: LegalInput, variable: VariableId, with: Companions) -> Changes {
    let (column, simplest) = (&input.parsed.columns[variable], input.rules.simplest(variable));
    let farthest = column.iter().map(|value| value.abs_diff(simplest)).max().unwrap_or(0);
    let bits = farthest.clamp(1, i128::MAX as u128).ilog2();
    let steps = (0..column.len()).flat_map(move |row| (0..=bits).rev().map(move |bit| (row, bit)));
    Box::new(steps.map(move |(row, bit)| {
        let excess = input.parsed.columns[variable][row].saturating_sub(simplest);
        let lowering = Lowering::Subtract { variable, row, amount: excess.signum() << bit, with };
        (excess.unsigned_abs() >= 1 << bit).then_some(Change::Lowering(lowering))
    }))
}

impl Lowering {
    pub(super) fn apply(&self, rules: &Rules, input: &ParsedInput) -> Option<ParsedInput> {
        let shape = &rules.spec.shape;
        let mut input = input.clone();
        match *self {
            Lowering::Reset { variable, ref rows } => {
                input.columns[variable][rows.clone()].fill(rules.simplest(variable))
            }
            Lowering::Subtract { variable, row, amount, with } => {
                let value = input.columns[variable][row];
                let is_lowered = |other: VariableId, at: usize, own: i128| match with {
                    Companions::Larger => {
                        shape.scope_of(other) == shape.scope_of(variable)
                            && if amount > 0 { own >= value } else { own <= value }
                    }
                    Companions::Equal => own == value,
                    Companions::None => (other, at) == (variable, row),
                };
                for other in rules.free_variables() {
                    for (at, own) in input.columns[other].iter_mut().enumerate() {
                        if is_lowered(other, at, *own) {
                            *own = own.saturating_sub(amount);
                        }
                    }
                }
            }
        }
        rules.restore_equations(&mut input).map(|()| input)
    }
}

impl Rules {
    /// The variables that may be lowered. The ends of a tree's edges are left alone, since the page
    /// may give each edge a direction.
    fn free_variables(&self) -> Vec<VariableId> {
        let is_a_tree = |rule: &Rule| matches!(rule, Rule::Graph(_, GraphProperty::Tree));
        let is_free = |&variable: &VariableId| {
            !self.spec.shape.is_count(variable)
                && self.ranges.of[variable].only_value().is_none()
                && !self.spec.rules_on(variable).any(is_a_tree)
        };
        (0..self.spec.shape.variables.len()).filter(is_free).collect()
    }

    /// The value of a variable that is closest to zero.
    fn simplest(&self, variable: VariableId) -> i128 {
        let (least, most) = self.ranges.intervals[variable];
        let allowed = self.spec.allowed_values(variable).unwrap_or_default();
        allowed
            .into_iter()
            .min_by_key(|value| value.unsigned_abs())
            .unwrap_or(least.max(0).min(most))
    }
}
