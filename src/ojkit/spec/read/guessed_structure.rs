//! Guesses from the samples the structure that the page does not state.

use super::reader::{Reader, Reading};

use crate::spec::rule::{GraphProperty, Rule};
use crate::spec::shape::{Kind, VariableId};
use crate::spec::text::{Meaning, Statement};

/// The length from which a list is not distinct by chance.
const LONG_LIST: i128 = 5;

impl Reader {
    /// Takes edges for a tree if there is one less than vertices, and for no loops unless the page
    /// allows those: `두 도시를 잇는` mostly means two different ones.
    pub fn guess_graphs(&mut self, statement: &Statement) {
        let mut clauses = statement.sentences.iter().flat_map(|sentence| &sentence.clauses);
        let allows_loops = clauses.any(|clause| {
            let names = clause.references().filter(|own| own.name.is_some()).count();
            clause.has(Meaning::May)
                && (clause.has(Meaning::Loop) || clause.has(Meaning::Same) && names > 1)
        });
        for edges in self.all_edges() {
            let [u, v] = edges.ends;
            let count = self.spec.shape.scopes[self.spec.shape.scope_of(u)].count.clone();
            let of_a_tree = edges.vertex_count().plus(-1);
            let is_one_less =
                count.is_some_and(|count| {
                    count == of_a_tree
                        || self.spec.limits.iter().any(|limit| {
                            limit.rule == Rule::AtMost(count.clone(), of_a_tree.clone())
                        })
                });
            if is_one_less
                && self.add(Rule::Graph(edges, GraphProperty::Tree), None) == Reading::Understood
            {
                continue;
            }
            if !allows_loops && self.is_in_a_line_of_edges(u) {
                self.add(Rule::Differ(u, v), None);
            }
        }
    }

    /// Where the page was not understood, keeps to the structure that all the samples have.
    pub fn guess_structure(&mut self, statement: &Statement, doubtful_places: &[usize]) {
        let is_doubtful = |variable| self.is_in_one_of(variable, doubtful_places);
        let denies_cycles =
            statement.sentences.iter().any(|sentence| sentence.has(Meaning::NoCycle));
        let mut rules = Vec::new();
        for edges in self.all_edges().into_iter().filter(|_| !doubtful_places.is_empty()) {
            let is_a_tree = self
                .spec
                .rules_on(edges.ends[0])
                .any(|rule| matches!(rule, Rule::Graph(_, GraphProperty::Tree)));
            if !is_a_tree {
                let acyclic = denies_cycles.then_some(GraphProperty::Acyclic);
                let properties =
                    [GraphProperty::Connected, GraphProperty::Simple].into_iter().chain(acyclic);
                rules.extend(properties.map(|property| Rule::Graph(edges.clone(), property)));
            }
        }

        for variable in self
            .variables()
            .filter(|&variable| is_doubtful(variable) && *self.kind(variable) == Kind::Integer)
        {
            let list = self.spec.shape.scope_of(variable);
            let is_alone = self.spec.shape.scopes[list].count.is_some()
                && self.spec.shape.variables_in(list).len() == 1
                && self.lists_around(variable).len() == 1;
            let is_plain = !self.spec.rules_on(variable).any(|rule| {
                matches!(rule, Rule::Distinct { .. } | Rule::Mark { .. } | Rule::Sum { .. })
            });
            if is_alone && is_plain && self.seen(variable).count() as i128 >= LONG_LIST {
                rules.push(Rule::Distinct { list, variables: vec![variable] });
            }
        }
        rules.into_iter().for_each(|rule| self.guess(rule));
    }

    /// Takes a list for a permutation if each sample has one, and the page allows no larger values.
    pub fn guess_permutations(&mut self) {
        for variable in self.variables() {
            let list = self.spec.shape.scope_of(variable);
            let Some(count) = self.spec.shape.scopes[list].count.clone() else { continue };
            let is_an_index = self.bounds(variable, true).any(|high| *high == count)
                && self.seen(variable).min() == Some(1);
            let is_alone = self.spec.shape.variables_in(list).len() == 1;
            if is_an_index && is_alone && self.seen(variable).max() >= Some(LONG_LIST) {
                self.add(Rule::Distinct { list, variables: vec![variable] }, None);
            }
        }
    }

    pub fn is_in_one_of(&self, variable: VariableId, places: &[usize]) -> bool {
        self.field_of(variable).is_some_and(|field| places.contains(&field.place))
    }

    pub fn is_in_a_line_of_edges(&self, variable: VariableId) -> bool {
        self.field_of(variable).is_some_and(|field| self.edge_places.contains(&field.place))
    }
}
