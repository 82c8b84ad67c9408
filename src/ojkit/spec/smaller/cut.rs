//! Takes some of the things that a size counts out of an input, and keeps the rest consistent.

use super::Rules;
use super::sizes::Size;
use crate::spec::parsed::ParsedInput;
use crate::spec::rule::{GraphProperty, Rule};
use crate::spec::shape::{ScopeId, Shape, VariableId};
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::ops::Range;

pub struct Cut {
    /// Which of the sizes.
    pub size: usize,
    /// Which of its values, as each test has its own.
    pub row: usize,
    /// The things that go, counted from 0.
    pub piece: Range<usize>,
    /// Where the columns that go start, if the size is that of a square.
    pub first_column: usize,
}

/// An edge of a graph that must stay connected.
struct Edge {
    scope: ScopeId,
    row: usize,
    ends: [i128; 2],
}

/// A cut under way.
struct Cutter<'a> {
    cut: &'a Cut,
    size: &'a Size,
    rules: &'a Rules,
    shape: &'a Shape,
    input: ParsedInput,
    /// For each scope, whether each of its rows goes.
    is_dropped: Vec<Vec<bool>>,
}

impl Cut {
    /// `None` if the counts cannot be kept right.
    pub(super) fn apply(&self, rules: &Rules, input: &ParsedInput) -> Option<ParsedInput> {
        let mut cutter = Cutter {
            cut: self,
            size: &rules.sizes[self.size],
            rules,
            shape: &rules.spec.shape,
            input: input.clone(),
            is_dropped: input.parents.iter().map(|rows| vec![false; rows.len()]).collect(),
        };
        cutter.input.columns[cutter.size.variable][self.row] -= self.piece.len() as i128;
        rules.restore_equations(&mut cutter.input)?;
        let merged = cutter.merge_vertices();
        cutter.renumber_indices(&merged);
        cutter.drop_surplus_rows()?;
        cutter.remove_dropped_rows();
        cutter.rank_distinct_values();
        Some(cutter.input)
    }
}

impl Cutter<'_> {
    /// The numbers of the things that go.
    fn gap(&self) -> Range<i128> {
        let number = |index: usize| self.size.first_index + index as i128;
        number(self.cut.piece.start)..number(self.cut.piece.end)
    }

    /// The rows of a scope for which the size has the value that is cut.
    fn own_rows(&self, scope: ScopeId) -> Vec<usize> {
        let outer = self.shape.scope_of(self.size.variable);
        let is_own =
            |&row: &usize| self.input.row_in(self.shape, outer, scope, row) == self.cut.row;
        (0..self.input.row_count(scope)).filter(is_own).collect()
    }

    /// The root and the edges of a tree or a connected graph, if the size counts its vertices.
    fn connected_graph(&self) -> Option<(i128, Vec<Edge>)> {
        let edges = |variable: VariableId, ends: &dyn Fn(usize, usize) -> [i128; 2]| {
            let scope = self.shape.scope_of(variable);
            let rows = self.own_rows(scope).into_iter().enumerate();
            Vec::from_iter(rows.map(|(place, row)| Edge { scope, row, ends: ends(place, row) }))
        };
        let columns = &self.input.columns;
        let mut rules = self.size.indices.iter().flat_map(|&own| self.rules.spec.rules_on(own));
        rules.find_map(|rule| match rule {
            Rule::Graph(graph, GraphProperty::Tree | GraphProperty::Connected) => {
                let ends = |_, row: usize| graph.ends.map(|end| columns[end][row]);
                Some((graph.first, edges(graph.ends[0], &ends)))
            }
            Rule::Parents { variable, root } => {
                let first_child = if root.is_some() { 1 } else { 2 };
                let ends =
                    |place, row: usize| [columns[*variable][row], first_child + place as i128];
                Some((1, edges(*variable, &ends).split_off(usize::from(root.is_some()))))
            }
            _ => None,
        })
    }

    /// Merges each vertex that goes into its nearest ancestor that stays, and drops the edges between
    /// the two. Gives the vertex that each one has become.
    fn merge_vertices(&mut self) -> HashMap<i128, i128> {
        let Some((root, edges)) = self.connected_graph() else { return HashMap::new() };
        let mut neighbours: HashMap<i128, Vec<i128>> = HashMap::new();
        for &Edge { ends: [u, v], .. } in &edges {
            neighbours.entry(u).or_default().push(v);
            neighbours.entry(v).or_default().push(u);
        }
        let gap = self.gap();
        let mut merged = HashMap::from([(root, if gap.contains(&root) { gap.end } else { root })]);
        let mut queue = VecDeque::from([root]);
        while let Some(parent) = queue.pop_front() {
            for child in neighbours.remove(&parent).unwrap_or_default() {
                if !merged.contains_key(&child) {
                    merged
                        .insert(child, if gap.contains(&child) { merged[&parent] } else { child });
                    queue.push_back(child);
                }
            }
        }
        for Edge { scope, row, ends: [u, v] } in edges {
            self.is_dropped[scope][row] = u != v && merged.get(&u) == merged.get(&v);
        }
        merged
    }

    /// Closes the gap in the numbers. An index in the gap names the thing before it.
    fn renumber_indices(&mut self, merged: &HashMap<i128, i128>) {
        let gap = self.gap();
        for &variable in &self.size.indices {
            for row in self.own_rows(self.shape.scope_of(variable)) {
                let index = &mut self.input.columns[variable][row];
                *index = match merged.get(index).copied().unwrap_or(*index) {
                    before if before < gap.start => before,
                    after if after >= gap.end => after - (gap.end - gap.start),
                    _ => self.size.first_index.max(gap.start - 1),
                };
            }
        }
    }

    /// Makes each list as long as its count. One that has lost more rows than that lowers its count.
    fn drop_surplus_rows(&mut self) -> Option<()> {
        for (id, scope) in self.shape.scopes.iter().enumerate() {
            let Some(count) = &scope.count else { continue };
            let is_in_a_square = self.is_dropped[scope.parent].contains(&true);
            let start = if is_in_a_square { self.cut.first_column } else { self.cut.piece.start };
            for outer in 0..self.input.row_count(scope.parent) {
                let wanted = self.input.value(self.shape, count, scope.parent, outer)?;
                let rows = &mut self.is_dropped[id][self.input.rows_in(id, outer)];
                let kept = rows.iter().filter(|&&is_dropped| !is_dropped).count();
                match kept.checked_sub(usize::try_from(wanted).ok()?) {
                    Some(0) => {}
                    Some(surplus) => {
                        // A list of 2n items loses two for each one.
                        let start = (start * surplus / self.cut.piece.len()).min(kept - surplus);
                        rows[start..start + surplus].fill(true);
                    }
                    None => {
                        *self.input.columns[*count.as_variable()?].get_mut(self.cut.row)? =
                            kept as i128
                    }
                }
            }
        }
        Some(())
    }

    /// Removes the dropped rows, with all that lies in them.
    fn remove_dropped_rows(&mut self) {
        // For each scope so far, the new place of each row that stays.
        let mut places: Vec<Vec<Option<usize>>> = vec![vec![Some(0)]];
        for (id, scope) in self.shape.scopes.iter().enumerate().skip(1) {
            let mut parents = Vec::new();
            let mut place = |(&parent, &is_dropped): (&usize, &bool)| {
                let parent = if is_dropped { None } else { places[scope.parent][parent] };
                parents.push(parent?);
                Some(parents.len() - 1)
            };
            let rows = self.input.parents[id].iter().zip(&self.is_dropped[id]);
            let own = Vec::from_iter(rows.map(&mut place));
            for variable in self.shape.variables_in(id) {
                let mut stays = own.iter().map(Option::is_some);
                self.input.columns[variable].retain(|_| stays.next() == Some(true));
            }
            self.input.parents[id] = parents;
            places.push(own);
        }
    }

    /// Numbers distinct values anew if they have outgrown their limit, so a permutation stays one.
    fn rank_distinct_values(&mut self) {
        let spec = &self.rules.spec;
        for variable in (0..self.shape.variables.len()).filter(|&own| spec.has_distinct_values(own))
        {
            let scope = self.shape.scope_of(variable);
            if !self.shape.is_known_in(self.size.variable, scope)
                || spec.rules_on(variable).all(|rule| rule.holds(self.shape, &self.input))
            {
                continue;
            }
            let rows = self.own_rows(scope);
            let column = &mut self.input.columns[variable];
            let sorted = BTreeSet::from_iter(rows.iter().map(|&row| column[row]));
            let least = self.rules.ranges.intervals[variable].0;
            let ranks: HashMap<i128, i128> = sorted.into_iter().zip(least..).collect();
            rows.into_iter().for_each(|row| column[row] = ranks[&column[row]]);
        }
    }
}
