//! Guesses from the samples the structure that the page does not state.

use super::reader::{Reader, Reading};
use crate::spec::formula::Formula;
use crate::spec::rule::{Edges, GraphProperty, Rule};
use crate::spec::shape::{Kind, VariableId};
use crate::spec::text::{Meaning, Statement};

/// The length from which a list is not distinct by chance.
const LONG_LIST: i128 = 5;
/// The number of rows from which two columns are not in order by chance.
const ENOUGH_ROWS: usize = 3;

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
        let mut numbers = Vec::from_iter(self.variables());
        numbers.retain(|&own| {
            *self.kind(own) == Kind::Integer && self.is_in_one_of(own, doubtful_places)
        });
        let mut rules =
            Vec::from_iter(numbers.windows(2).filter_map(|pair| self.as_a_range(pair[0], pair[1])));
        if !doubtful_places.is_empty() {
            rules.extend(self.usual_graphs(statement));
        }
        rules.extend(numbers.iter().filter_map(|&item| self.as_distinct(item)));
        rules.into_iter().for_each(|rule| self.add_if_safe(rule));
    }

    /// The order of two columns that may be the start and the end of something.
    fn as_a_range(&self, start: VariableId, end: VariableId) -> Option<Rule> {
        let has_same_limit =
            self.bounds(start, true).any(|high| self.bounds(end, true).any(|own| own == high));
        let is_a_range = self.spec.shape.scope_of(start) == self.spec.shape.scope_of(end)
            && self.is_repeated(start)
            && has_same_limit
            && !self.spec.shape.is_count(start)
            && !self.is_in_a_line_of_edges(start)
            && !self.spec.rules_on(end).any(Rule::is_about_a_list)
            && self.seen(start).count() >= ENOUGH_ROWS;
        let order =
            |gap: i128| Rule::AtMost(Formula::Variable(start), Formula::Variable(end).plus(-gap));
        [order(1), order(0)].into_iter().find(|rule| is_a_range && self.holds(rule))
    }

    /// What a page may have meant of each graph that is no tree.
    fn usual_graphs(&self, statement: &Statement) -> Vec<Rule> {
        let mut properties = vec![GraphProperty::Connected, GraphProperty::Simple];
        if statement.sentences.iter().any(|sentence| sentence.has(Meaning::NoCycle)) {
            properties.push(GraphProperty::Acyclic);
        }
        let is_a_tree = |rule: &Rule| matches!(rule, Rule::Graph(_, GraphProperty::Tree));
        let mut rules = Vec::new();
        for edges in self.all_edges() {
            if !self.spec.rules_on(edges.ends[0]).any(is_a_tree) {
                rules.extend(
                    properties.iter().map(|&property| Rule::Graph(edges.clone(), property)),
                );
            }
        }
        rules
    }

    /// That a plain list is distinct, if the samples have enough of it to show that.
    fn as_distinct(&self, item: VariableId) -> Option<Rule> {
        let list = self.spec.shape.scope_of(item);
        let is_alone = self.spec.shape.scopes[list].count.is_some()
            && self.spec.shape.variables_in(list).len() == 1
            && self.lists_around(item).len() == 1;
        (is_alone && self.seen(item).count() as i128 >= LONG_LIST)
            .then(|| Rule::Distinct { list, variables: vec![item] })
    }

    /// Takes a list for the parents in a tree if it has an item for each vertex, or for each but
    /// the root, and the samples fit that.
    pub fn guess_parents(&mut self, statement: &Statement) {
        let speaks_of_a_tree =
            statement.sentences.iter().any(|sentence| sentence.has(Meaning::Tree));
        for variable in self.variables() {
            let root = self.seen(variable).next().filter(|first| (-1..=0).contains(first));
            let count = self.spec.shape.count(self.spec.shape.scope_of(variable));
            let vertices = count.plus(i128::from(root.is_none()));
            let is_suggested = speaks_of_a_tree
                || self.has_parents(variable)
                || self.field_of(variable).is_some_and(|field| field.is_called(Meaning::Index))
                || root.is_none() && self.seen(variable).count() as i128 >= LONG_LIST;
            if !is_suggested || !self.may_be_a_lone_vertex(variable, &vertices) {
                continue;
            }
            if self.add(Rule::Parents { variable, root }, None) == Reading::Understood {
                self.guess_at_most(Formula::Number(root.unwrap_or(1)), Formula::Variable(variable));
                self.guess_at_most(Formula::Variable(variable), vertices);
            }
        }
    }

    /// Whether a number has no other limit than the number of vertices, and is no end of an edge.
    fn may_be_a_lone_vertex(&self, variable: VariableId, vertices: &Formula) -> bool {
        let with_the_next =
            Edges { ends: [variable, variable + 1], first: 1, last: vertices.clone() };
        let is_in_a_pair = self
            .spec
            .shape
            .variables_in(self.spec.shape.scope_of(variable))
            .contains(&(variable + 1));
        *self.kind(variable) == Kind::Integer
            && !(is_in_a_pair && self.holds(&Rule::Graph(with_the_next, GraphProperty::Tree)))
            && vertices.as_variable().is_some()
            && self.bounds(variable, true).all(|high| high.variables() == vertices.variables())
            && self.all_edges().iter().all(|edges| !edges.ends.contains(&variable))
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

    pub fn has_parents(&self, variable: VariableId) -> bool {
        self.spec.rules_on(variable).any(|rule| matches!(rule, Rule::Parents { .. }))
    }

    pub fn is_in_a_line_of_edges(&self, variable: VariableId) -> bool {
        self.field_of(variable).is_some_and(|field| self.edge_places.contains(&field.place))
    }
}
