//! Finds the lists, grids and edges that a clause may be about.

use super::fields::Field;
use super::passages::Passage;
use super::reader::{Reader, prefer_columns, shared_nouns, sorted_once};
use crate::spec::formula::Formula;
use crate::spec::rule::Edges;
use crate::spec::shape::{Kind, ScopeId, TOP, VariableId};
use crate::spec::text::Meaning;

impl Reader {
    /// The grid that a variable is a cell of, if any, and then its own list.
    pub fn lists_around(&self, variable: VariableId) -> Vec<ScopeId> {
        let shape = &self.spec.shape;
        let own = shape.scope_of(variable);
        let outer = shape.scopes[own].parent;
        let has_values =
            shape.variables_in(outer).into_iter().any(|other| *self.kind(other) != Kind::Length);
        let is_a_query = shape.scopes[own].count.is_none();
        if outer == TOP || has_values || is_a_query { vec![own] } else { vec![outer, own] }
    }

    /// The variables that a clause names: as its subject, or else anywhere.
    pub fn named_values(&self, passage: &Passage) -> Vec<VariableId> {
        let of_subjects =
            sorted_once(passage.subjects.iter().flat_map(|own| self.values_named(own)));
        if !of_subjects.is_empty() {
            return of_subjects;
        }
        let mut values =
            sorted_once(passage.clause.references().flat_map(|own| self.values_named(own)));
        if values.iter().any(|&value| self.is_repeated(value)) {
            values.retain(|&value| self.is_repeated(value) && !self.spec.shape.is_count(value));
        }
        values
    }

    /// The items of the lists that a clause is about: by name, by its nouns or by its place.
    pub fn listed_values(&self, passage: &Passage) -> Vec<VariableId> {
        let is_item = |value: &VariableId| self.is_item(*value);
        let named = Vec::from_iter(self.named_values(passage).into_iter().filter(is_item));
        if !named.is_empty() {
            return named;
        }
        let nouns = passage.nouns();
        let likelihood = |field: &Field| {
            let is_near = passage.places.contains(&field.place);
            let shared = shared_nouns(&nouns, &field.nouns);
            (is_near && (shared > 0 || passage.clause.has(Meaning::Given)), shared, is_near)
        };
        let mut lists =
            Vec::from_iter(self.fields.iter().filter(|field| field.values.iter().any(is_item)));
        let best = lists.iter().map(|field| likelihood(field)).max();
        lists.retain(|field| Some(likelihood(field)) == best);
        if best.is_some_and(|best| best.1 > 0) {
            prefer_columns(&mut lists, |field| &field.values);
        }
        if lists.iter().any(|field| field.place != lists[0].place) {
            return Vec::new();
        }
        sorted_once(lists.into_iter().flat_map(|field| field.values.clone()).filter(is_item))
    }

    /// Whether a variable is in a list, and no value that heads a test.
    fn is_item(&self, variable: VariableId) -> bool {
        let shape = &self.spec.shape;
        let scope = shape.scope_of(variable);
        let has_inner_list = shape.scopes.iter().any(|inner| inner.parent == scope);
        shape.scopes[scope].count.is_some()
            && (!has_inner_list || *self.kind(variable) == Kind::Letter)
    }

    /// The pairs of neighbouring columns whose values are vertices of one graph.
    pub fn all_edges(&self) -> Vec<Edges> {
        let shape = &self.spec.shape;
        let edges_in = |scope: ScopeId| {
            let mut columns = shape.variables_in(scope);
            columns.retain(|&own| *self.kind(own) == Kind::Integer && !shape.is_count(own));
            columns.windows(2).find_map(|pair| self.edges_of(pair[0], pair[1]))
        };
        (0..shape.scopes.len())
            .filter(|&scope| shape.scopes[scope].count.is_some())
            .filter_map(edges_in)
            .collect()
    }

    fn edges_of(&self, u: VariableId, v: VariableId) -> Option<Edges> {
        let shape = &self.spec.shape;
        let is_outside = |last: &&Formula| {
            let variables = last.variables();
            !variables.is_empty()
                && variables.iter().all(|&&other| shape.scope_of(other) != shape.scope_of(u))
        };
        let last = self.bounds(v, true).find(is_outside)?;
        self.bounds(u, true).find(|own| *own == last || own.variables() == [&v])?;
        let stated = self.bounds(u, false).filter_map(Formula::constant).max();
        let first = stated.or(self.seen(u).chain(self.seen(v)).min().map(|least| least.min(1)))?;
        (0..=1).contains(&first).then(|| Edges { ends: [u, v], first, last: last.clone() })
    }
}
