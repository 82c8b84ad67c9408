//! Which rules a draft can keep together, where they are about the same variable.

use crate::spec::formula::Formula;
use crate::spec::grid::{Cells, GridProperty};
use crate::spec::rule::{Edges, GraphProperty, Rule};

/// A spec takes no rule that fails this with an earlier one, so a draft never breaks one unseen.
pub fn can_keep_both(one: &Rule, other: &Rule) -> bool {
    let shares_a_variable =
        one.variables().iter().any(|variable| other.variables().contains(variable));
    !shares_a_variable || goes_with(one, other) || goes_with(other, one)
}

fn goes_with(rule: &Rule, other: &Rule) -> bool {
    use Rule::*;
    let is_within =
        |variables: &[usize]| other.variables().iter().all(|own| variables.contains(own));
    match (rule, other) {
        (Grid(_, GridProperty::Symmetric), Grid(_, GridProperty::Fixed(Cells::Diagonal, _))) => {
            true
        }
        (Grid(_, property), Among(..)) => *property != GridProperty::Distinct,
        (Graph(edges, _), AtMost(low, high)) => is_kept_by_any_edge(edges, low, high),
        (Graph(edges, _), Graph(same, _)) => edges == same,
        (Graph(edges, _), Differ(..)) => is_within(&edges.ends),
        (Graph(edges, property), Distinct { variables, .. }) => {
            *property != GraphProperty::Connected && *variables == edges.ends
        }
        (Among(..) | Mark { .. } | Grid(_, GridProperty::Fixed(..)), AtMost(..)) => {
            other.variables().len() == 1
        }
        (_, AtMost(..)) => true,
        (
            Among(..),
            Among(..) | Remainder { .. } | Distinct { .. } | Sorted { .. } | Mark { .. },
        ) => true,
        (Differ(..), Differ(..) | Sum { .. }) => true,
        (Distinct { variables, .. }, Differ(..)) => is_within(variables),
        (Distinct { variables, .. }, Sorted { .. }) => variables.len() == 1,
        (Remainder { .. }, Sorted { .. }) => true,
        (Mark { list, .. }, Mark { list: same, .. }) => list == same,
        _ => false,
    }
}

/// Whether an inequality only says that the ends are vertices, or that the smaller comes first.
fn is_kept_by_any_edge(edges: &Edges, low: &Formula, high: &Formula) -> bool {
    let [u, v] = edges.ends.map(Formula::Variable);
    match (low.constant(), high.constant()) {
        (Some(least), _) => least <= edges.first,
        (_, Some(_)) => true,
        _ => *high == edges.last || *low == u && (*high == v || *high == v.plus(-1)),
    }
}
