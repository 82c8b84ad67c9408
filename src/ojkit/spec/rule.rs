//! The rules that a legal input keeps, and the check of each.

use super::formula::Formula;
use super::grid::GridProperty;
use super::parsed::ParsedInput;
use super::shape::{ScopeId, Shape, VariableId};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    /// The first is at most the second.
    AtMost(Formula, Formula),
    Differ(VariableId, VariableId),
    /// Two points differ in at least one of these pairs of coordinates.
    PointsDiffer(Vec<[VariableId; 2]>),
    Among(VariableId, Vec<i128>),
    /// The variable leaves this remainder: 1 by 2 if it is odd.
    Remainder {
        variable: VariableId,
        remainder: i128,
        divisor: i128,
    },
    /// No two rows of a list agree in all these variables, which may be the letters of a string.
    Distinct {
        list: ScopeId,
        variables: Vec<VariableId>,
    },
    Sorted {
        variable: VariableId,
        is_descending: bool,
    },
    /// The variable adds up to the total in its list, or else to no more.
    Sum {
        variable: VariableId,
        total: Formula,
        is_exact: bool,
    },
    /// A value occurs in a list or a grid: once, or else at least once.
    Mark {
        list: ScopeId,
        variable: VariableId,
        value: i128,
        is_single: bool,
    },
    Graph(Edges, GraphProperty),
    /// A list gives the parents of the vertices from 2 on, each with a smaller number than its
    /// child. It may start with a mark for the root.
    Parents {
        variable: VariableId,
        root: Option<i128>,
    },
    /// The variable is a cell of the grid.
    Grid(VariableId, GridProperty),
}

/// Two columns that name vertices from `first` to `last`.
#[derive(Clone, Debug, PartialEq)]
pub struct Edges {
    pub ends: [VariableId; 2],
    pub first: i128,
    pub last: Formula,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GraphProperty {
    Tree,
    Connected,
    /// No edge is a loop, and no two join the same vertices.
    Simple,
    /// No path along the edges, each from its first end to its second, comes back to its start.
    Acyclic,
}

impl Edges {
    pub fn vertex_count(&self) -> Formula {
        self.last.clone().plus(1 - self.first)
    }
}

impl Rule {
    pub fn equation(left: Formula, right: Formula) -> [Rule; 2] {
        [Rule::AtMost(right.clone(), left.clone()), Rule::AtMost(left, right)]
    }

    pub fn variables(&self) -> Vec<VariableId> {
        match self {
            Rule::AtMost(low, high) => {
                low.variables().into_iter().chain(high.variables()).copied().collect()
            }
            Rule::Differ(one, other) => vec![*one, *other],
            Rule::PointsDiffer(pairs) => pairs.concat(),
            Rule::Distinct { variables, .. } => variables.clone(),
            Rule::Graph(edges, _) => edges.ends.into(),
            Rule::Among(variable, _)
            | Rule::Grid(variable, _)
            | Rule::Remainder { variable, .. }
            | Rule::Sorted { variable, .. }
            | Rule::Parents { variable, .. }
            | Rule::Sum { variable, .. }
            | Rule::Mark { variable, .. } => vec![*variable],
        }
    }

    /// Whether it is about a list as a whole, and not about each row.
    pub fn is_about_a_list(&self) -> bool {
        !matches!(
            self,
            Rule::AtMost(..)
                | Rule::Differ(..)
                | Rule::PointsDiffer(..)
                | Rule::Among(..)
                | Rule::Remainder { .. }
        )
    }

    /// Whether a value may do for its variable, as far as that depends on nothing else.
    pub fn allows(&self, value: i128) -> bool {
        match self {
            Rule::AtMost(low, high) if self.variables().len() == 1 => {
                low.value(&|_| Some(value)) <= high.value(&|_| Some(value))
            }
            Rule::Remainder { remainder, divisor, .. } => value.rem_euclid(*divisor) == *remainder,
            _ => true,
        }
    }

    /// The first row that breaks a rule about each row.
    pub fn first_broken_row(&self, shape: &Shape, input: &ParsedInput) -> Option<usize> {
        let scope = shape.common_scope(&self.variables())?;
        let holds_in = |row: usize| {
            let value = |formula: &Formula| input.value(shape, formula, scope, row);
            let differ = |pair: [VariableId; 2]| {
                let [one, other] = pair.map(Formula::Variable);
                value(&one) != value(&other)
            };
            match self {
                Rule::AtMost(low, high) => {
                    value(low).zip(value(high)).is_some_and(|(low, high)| low <= high)
                }
                Rule::Differ(one, other) => differ([*one, *other]),
                Rule::PointsDiffer(pairs) => pairs.iter().any(|&pair| differ(pair)),
                Rule::Among(variable, allowed) => {
                    value(&Formula::Variable(*variable)).is_none_or(|own| allowed.contains(&own))
                }
                Rule::Remainder { variable, .. } => {
                    value(&Formula::Variable(*variable)).is_none_or(|own| self.allows(own))
                }
                Rule::Distinct { .. }
                | Rule::Sorted { .. }
                | Rule::Sum { .. }
                | Rule::Mark { .. }
                | Rule::Graph(..)
                | Rule::Parents { .. }
                | Rule::Grid(..) => true,
            }
        };
        (0..input.row_count(scope)).find(|&row| !holds_in(row))
    }

    pub fn holds(&self, shape: &Shape, input: &ParsedInput) -> bool {
        let Some(scope) = shape.common_scope(&self.variables()) else { return false };
        let outer_value =
            |formula, row| input.value(shape, formula, shape.scopes[scope].parent, row);
        let lists = |variable: &VariableId| lists(shape, input, *variable, scope).into_iter();
        match self {
            Rule::AtMost(..)
            | Rule::Differ(..)
            | Rule::PointsDiffer(..)
            | Rule::Among(..)
            | Rule::Remainder { .. } => self.first_broken_row(shape, input).is_none(),
            Rule::Grid(cell, property) => {
                grids(shape, input, *cell).iter().all(|rows| property.holds(rows))
            }
            Rule::Distinct { list, variables } => are_distinct(shape, input, *list, variables),
            Rule::Sorted { variable, is_descending } => lists(variable)
                .all(|list| list.is_sorted_by(|a, b| if *is_descending { a >= b } else { a <= b })),
            Rule::Parents { variable, root } => lists(variable).all(|list| {
                let parents = list.strip_prefix(root.as_slice());
                parents.is_some_and(|parents| {
                    (2..).zip(parents).all(|(child, parent)| (1..child).contains(parent))
                })
            }),
            Rule::Sum { variable, total, is_exact } => {
                lists(variable).enumerate().all(|(row, list)| {
                    let sum = list.into_iter().fold(0, i128::saturating_add);
                    outer_value(total, row)
                        .is_some_and(|total| sum == total || sum < total && !is_exact)
                })
            }
            Rule::Mark { list, variable, value, is_single } => {
                self::lists(shape, input, *variable, *list).iter().all(|cells| {
                    let times = cells.iter().filter(|&cell| cell == value).count();
                    times == 1 || times > 1 && !is_single
                })
            }
            Rule::Graph(edges, property) => {
                let [from, to] = &edges.ends;
                lists(from).zip(lists(to)).enumerate().all(|(row, (from, to))| {
                    let pairs = Vec::from_iter(from.into_iter().zip(to));
                    outer_value(&edges.last, row)
                        .is_some_and(|last| property.holds(&pairs, edges.first, last))
                })
            }
        }
    }

    /// The rule in a few words, for the report.
    pub fn describe(&self, shape: &Shape) -> String {
        let name = |&variable: &VariableId| shape.variables[variable].name.clone();
        let spell =
            |variable: &VariableId, value: &i128| shape.variables[*variable].kind.spell(*value);
        let names = Vec::from_iter(self.variables().iter().map(name)).join(", ");
        match self {
            Rule::AtMost(low, high) => {
                let side = |own: &Formula, other: &Formula| match (own, other) {
                    (Formula::Number(value @ ..10_000), Formula::Variable(of)) => spell(of, value),
                    _ => own.spelled(&name),
                };
                format!("{} ≤ {}", side(low, high), side(high, low))
            }
            Rule::Differ(one, other) => format!("{} ≠ {}", name(one), name(other)),
            Rule::PointsDiffer(pairs) => {
                let point =
                    |side: usize| Vec::from_iter(pairs.iter().map(|pair| name(&pair[side])));
                format!("({}) ≠ ({})", point(0).join(", "), point(1).join(", "))
            }
            Rule::Grid(_, GridProperty::Distinct) => format!("{names} distinct in the whole grid"),
            Rule::Grid(_, GridProperty::Symmetric) => format!("{names} symmetric"),
            Rule::Grid(cell, GridProperty::Fixed(cells, value)) => {
                format!("{names} = {} on {}", spell(cell, value), cells.name())
            }
            Rule::Among(variable, values) => {
                let runs = values.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
                    [first, _, .., last] => {
                        format!("{}-{}", spell(variable, first), spell(variable, last))
                    }
                    _ => Vec::from_iter(run.iter().map(|value| spell(variable, value))).join(" "),
                });
                format!("{names} in {{{}}}", Vec::from_iter(runs).join(" "))
            }
            Rule::Remainder { remainder, divisor, .. } => {
                format!("{names} % {divisor} = {remainder}")
            }
            Rule::Distinct { .. } => format!("{names} distinct"),
            Rule::Parents { .. } => format!("{names} are parents, each before its child"),
            Rule::Sorted { is_descending: false, .. } => format!("{names} ascending"),
            Rule::Sorted { is_descending: true, .. } => format!("{names} descending"),
            Rule::Sum { total, is_exact, .. } => {
                let sign = if *is_exact { '=' } else { '≤' };
                format!("sum of {names} {sign} {}", total.spelled(&name))
            }
            Rule::Mark { variable, value, is_single, .. } => {
                let how_often = if *is_single { "exactly" } else { "at least" };
                format!("{how_often} one {} in {names}", spell(variable, value))
            }
            Rule::Graph(_, GraphProperty::Tree) => format!("{names} form a tree"),
            Rule::Graph(_, GraphProperty::Connected) => format!("{names} form a connected graph"),
            Rule::Graph(_, GraphProperty::Simple) => format!("{names} form a simple graph"),
            Rule::Graph(_, GraphProperty::Acyclic) => format!("{names} form no directed cycle"),
        }
    }
}

/// A variable's values in each list of a scope, of which every row of the scope's parent has one.
fn lists(
    shape: &Shape,
    input: &ParsedInput,
    variable: VariableId,
    list: ScopeId,
) -> Vec<Vec<i128>> {
    values_by_row(shape, input, variable, shape.scopes[list].parent)
}

/// The rows of each grid that a variable is a cell of. A grid with no rows is left out.
fn grids(shape: &Shape, input: &ParsedInput, cell: VariableId) -> Vec<Vec<Vec<i128>>> {
    let scope_of_rows = shape.scopes[shape.scope_of(cell)].parent;
    let mut rows = values_by_row(shape, input, cell, scope_of_rows).into_iter();
    let heights = input.parents[scope_of_rows].chunk_by(PartialEq::eq).map(<[_]>::len);
    heights.map(|height| rows.by_ref().take(height).collect()).collect()
}

/// A variable's values, for each row of its own scope or of one around it.
pub fn values_by_row(
    shape: &Shape,
    input: &ParsedInput,
    variable: VariableId,
    scope: ScopeId,
) -> Vec<Vec<i128>> {
    let mut rows = vec![Vec::new(); input.row_count(scope)];
    for (row, &value) in input.columns[variable].iter().enumerate() {
        rows[input.row_in(shape, scope, shape.scope_of(variable), row)].push(value);
    }
    rows
}

fn are_distinct(
    shape: &Shape,
    input: &ParsedInput,
    list: ScopeId,
    variables: &[VariableId],
) -> bool {
    let columns: Vec<_> =
        variables.iter().map(|&variable| values_by_row(shape, input, variable, list)).collect();
    let mut seen = HashSet::new();
    input.parents[list].iter().enumerate().all(|(row, parent)| {
        seen.insert((parent, Vec::from_iter(columns.iter().map(|column| &column[row]))))
    })
}

impl GraphProperty {
    fn holds(self, edges: &[(i128, i128)], first: i128, last: i128) -> bool {
        let is_vertex = |end: i128| (first..=last).contains(&end);
        if !edges.iter().all(|&(u, v)| is_vertex(u) && is_vertex(v)) {
            return false;
        }
        let edges_of_a_tree = last.saturating_sub(first);
        let is_connected = || {
            (0..=edges.len() as i128).contains(&edges_of_a_tree)
                && merges(edges, first, last) == edges_of_a_tree
        };
        match self {
            GraphProperty::Tree => edges.len() as i128 == edges_of_a_tree && is_connected(),
            GraphProperty::Connected => is_connected(),
            GraphProperty::Acyclic => is_acyclic(edges),
            GraphProperty::Simple => {
                let mut seen = HashSet::new();
                edges.iter().all(|&(u, v)| u != v && seen.insert((u.min(v), u.max(v))))
            }
        }
    }
}

/// Whether no edge is left once those from vertices that nothing leads to are taken away, over and over.
fn is_acyclic(edges: &[(i128, i128)]) -> bool {
    let mut targets: HashMap<i128, Vec<i128>> = HashMap::new();
    let mut incoming: HashMap<i128, usize> = HashMap::new();
    for &(u, v) in edges {
        targets.entry(u).or_default().push(v);
        *incoming.entry(v).or_default() += 1;
    }
    let mut sources = Vec::from_iter(targets.keys().copied().filter(|u| !incoming.contains_key(u)));
    while let Some(u) = sources.pop() {
        for v in targets.remove(&u).unwrap_or_default() {
            let left = incoming.entry(v).or_default();
            *left -= 1;
            sources.extend((*left == 0).then_some(v));
        }
    }
    targets.is_empty()
}

/// The number of edges that join two parts of the graph, as a union-find counts them.
fn merges(edges: &[(i128, i128)], first: i128, last: i128) -> i128 {
    let mut parents = Vec::from_iter(0..=(last - first) as usize);
    let mut merges = 0;
    for &(u, v) in edges {
        let [u, v] = [u, v].map(|end| {
            let mut at = (end - first) as usize;
            while parents[at] != at {
                parents[at] = parents[parents[at]];
                at = parents[at];
            }
            at
        });
        parents[u] = v;
        merges += i128::from(u != v);
    }
    merges
}
