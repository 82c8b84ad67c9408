//! Writes the loops of a draft, which build the structure of a list directly and in linear time.

use super::writer::{Extras, Writer};
use crate::spec::Limit;
use crate::spec::formula::Formula;
use crate::spec::rule::{Edges, GraphProperty, Rule};
use crate::spec::shape::{Kind, Part, ScopeId, VariableId};

/// The most numbers that Python's `sample` can pick from.
const LONGEST_RANGE: i128 = i64::MAX as i128;

/// What a loop goes through.
#[derive(Default)]
struct Loop {
    /// The names that each turn sets, each with the sequence that they come from.
    sources: Vec<(String, String)>,
    /// The sets that keep its items distinct, as the arguments of `unused` after the item.
    distinct_items: Option<String>,
}

impl Writer<'_> {
    pub fn print_rows(&mut self, scope: ScopeId, body: &[Part]) {
        let own = self.prepare(scope);
        self.indented(format!("{}:", self.head(scope, &own)), |this| {
            this.draw_values(scope, false);
            match (&own.distinct_items, body) {
                (Some(sets), [Part::Joined(" ", line)]) if line.len() == 1 => {
                    let item = this.expression(&line[0], None);
                    this.statement(format!("print(unused({item}, {sets}))"));
                }
                _ => this.print_lines(body),
            }
        });
    }

    /// The expression for the rows of a scope as a list.
    pub fn list(&mut self, scope: ScopeId, body: &[Part], name: Option<&str>) -> String {
        if let Some(row) = self.rows_of_grids.get(&scope) {
            return row.clone();
        }
        let own = self.prepare(scope);
        let head = self.head(scope, &own);
        let (start, cited) = (self.lines.len(), std::mem::take(&mut self.cited));
        self.depth += 1;
        self.draw_values(scope, true);
        let mut item =
            Vec::from_iter(body.iter().map(|part| self.expression(part, None))).join(", ");
        if let Some(sets) = &own.distinct_items {
            item = format!("unused({item}, {sets})");
        }
        if self.lines.len() == start {
            self.depth -= 1;
            self.cited.extend(cited);
            return self.without_a_loop(scope, &own, &item, &head);
        }
        let name = name.map_or_else(|| self.names.fresh("items"), String::from);
        self.statement(format!("{name}.append({item})"));
        self.depth -= 1;
        let statements = self.lines.split_off(start);
        self.cited = cited;
        self.statement(format!("{name} = []"));
        self.statement(format!("{head}:"));
        self.lines.extend(statements);
        name
    }

    fn without_a_loop(&self, scope: ScopeId, own: &Loop, item: &str, head: &str) -> String {
        let letters = item.strip_prefix("choice(\"").and_then(|rest| rest.strip_suffix("\")"));
        let count = self.spelled(&self.spec.shape.count(scope));
        match (&own.sources[..], letters) {
            ([(name, sequence)], _) if name == item => sequence.clone(),
            ([], Some(letters)) if letters.contains(' ') && letters.len() > 1 => {
                format!("spaced_text(\"{}\", {count})", letters.replace(' ', ""))
            }
            ([], Some(letters)) => format!("choices(\"{letters}\", k={count})"),
            _ => format!("[{item} {head}]"),
        }
    }

    fn head(&self, scope: ScopeId, own: &Loop) -> String {
        let bracketed = |(name, _): &(String, String)| {
            if name.contains(',') { format!("({name})") } else { name.clone() }
        };
        match &own.sources[..] {
            [] => format!("for _ in range({})", self.spelled(&self.spec.shape.count(scope))),
            [(name, sequence)] => format!("for {name} in {sequence}"),
            sources => {
                let names = Vec::from_iter(sources.iter().map(bracketed)).join(", ");
                format!(
                    "for {names} in zip({})",
                    Vec::from_iter(sources.iter().map(|own| &*own.1)).join(", ")
                )
            }
        }
    }

    /// Writes what has to stand before a loop, for each rule about its list.
    fn prepare(&mut self, scope: ScopeId) -> Loop {
        let spec = self.spec;
        for &length in self.spec.shape.count(scope).variables() {
            if self.resolved(&Formula::Variable(length)) != Formula::Variable(length) {
                self.cite(length);
            }
        }
        let mut own = Loop::default();
        for (at, limit) in spec.limits.iter().enumerate() {
            let variables = limit.rule.variables();
            let list = match limit.rule {
                Rule::Distinct { list, .. } | Rule::Mark { list, .. } => list,
                Rule::Grid(cell, _) => spec.shape.scopes[spec.shape.scope_of(cell)].parent,
                _ => spec.shape.scope_of(variables.first().copied().unwrap_or_default()),
            };
            if list != scope || !limit.rule.is_about_a_list() {
                continue;
            }
            let is_drawn = variables.iter().any(|variable| self.expressions.contains_key(variable));
            let is_built = match &limit.rule {
                // It goes with the rule that has drawn them, and was built along with that.
                _ if is_drawn => true,
                Rule::Graph(edges, _) => self.graph(edges, &mut own),
                Rule::Parents { variable, root } => self.parents(*variable, *root, &mut own),
                Rule::Mark { variable, .. } if spec.shape.scope_of(*variable) == scope => {
                    self.marked_items(*variable, scope, &mut own)
                }
                Rule::Mark { variable, .. } | Rule::Grid(variable, _) => {
                    self.grid_rows(*variable, scope, &mut own)
                }
                Rule::Sum { variable, total, is_exact } => {
                    self.sum(*variable, total, *is_exact, &mut own)
                }
                Rule::Distinct { .. } if variables.len() > 1 => {
                    self.distinct_rows(&variables, scope)
                }
                _ if spec.shape.scope_of(variables[0]) != scope => {
                    self.distinct_strings(variables[0], scope, &mut own)
                }
                rule => {
                    self.whole_list(variables[0], &mut own)
                        || matches!(rule, Rule::Distinct { .. })
                            && self.distinct_rows(&variables, scope)
                }
            };
            if !is_built {
                self.unbuilt.insert(at);
            }
        }
        own
    }

    pub fn is_known_before(&self, formula: &Formula, scope: ScopeId) -> bool {
        let outer = self.spec.shape.scopes[scope].parent;
        self.resolved(formula)
            .variables()
            .iter()
            .all(|&&other| self.spec.shape.is_known_in(other, outer))
    }

    /// Has each turn of the loop take the variables from a sequence.
    fn add_source(&mut self, variables: &[VariableId], sequence: String, own: &mut Loop) {
        let names = Vec::from_iter(
            variables.iter().map(|&variable| self.names.of_variables[variable].clone()),
        );
        self.expressions.extend(variables.iter().copied().zip(names.clone()));
        variables.iter().for_each(|&variable| self.cite(variable));
        own.sources.push((names.join(", "), sequence));
    }

    /// All the values that a variable can have, as a sequence.
    pub fn population(&self, variable: VariableId) -> String {
        let [low, high] = self.bounds(variable);
        match self.spec.allowed_values(variable) {
            Some(values) => self.listed(variable, &values),
            None => format!("range({}, {})", self.spelled(&low), self.spelled(&high.plus(1))),
        }
    }

    /// Draws a column that is distinct or sorted, if its range is the same in each row.
    fn whole_list(&mut self, variable: VariableId, own: &mut Loop) -> bool {
        let scope = self.spec.shape.scope_of(variable);
        let rules = || self.spec.rules_on(variable);
        let is_distinct = rules().any(|rule| matches!(rule, Rule::Distinct { variables, list } if variables.len() == 1 && *list == scope));
        let (least, most) = self.ranges.intervals[variable];
        let is_too_wide = self.spec.allowed_values(variable).is_none()
            && most.saturating_sub(least) >= LONGEST_RANGE;
        if !self.bounds(variable).iter().all(|bound| self.is_known_before(bound, scope))
            || is_distinct && is_too_wide
        {
            return false;
        }
        let order = rules().find_map(|rule| {
            if let Rule::Sorted { is_descending, .. } = rule { Some(*is_descending) } else { None }
        });
        let count = self.spelled(&self.spec.shape.count(scope));
        let list = match is_distinct {
            true => format!("sample({}, {count})", self.population(variable)),
            false => {
                format!("[{} for _ in range({count})]", self.draw(variable, &Extras::default()))
            }
        };
        let list = match order {
            Some(is_descending) => {
                format!("sorted({list}{})", if is_descending { ", reverse=True" } else { "" })
            }
            None => list,
        };
        self.add_source(&[variable], list, own);
        true
    }

    /// Has a row that comes again replaced by a spare one.
    fn distinct_rows(&mut self, variables: &[VariableId], scope: ScopeId) -> bool {
        let ordered =
            Vec::from_iter(self.ranges.order.iter().copied().filter(|own| variables.contains(own)));
        let is_known = |bound: &Formula| {
            let is_outside = |other: VariableId| self.spec.shape.scope_of(other) != scope;
            self.resolved(bound)
                .variables()
                .iter()
                .all(|&&other| variables.contains(&other) || is_outside(other))
        };
        let is_plain = |&own: &VariableId| {
            self.spec.shape.scope_of(own) == scope
                && self.bounds(own).iter().all(is_known)
                && self.spec.remainder(own).is_none()
        };
        if !ordered.iter().all(is_plain) {
            return false;
        }
        let name = |variable: &VariableId| self.names.of_variables[*variable].clone();
        let row = Vec::from_iter(ordered.iter().map(name)).join(", ");
        let item = if ordered.len() > 1 { format!("({row})") } else { row.clone() };
        let mut clauses = Vec::from_iter(
            ordered.iter().map(|own| format!("for {} in {}", name(own), self.population(*own))),
        );
        clauses.extend(self.spec.limits.iter().filter_map(|limit| match &limit.rule {
            Rule::Differ(one, other) if variables.contains(one) && variables.contains(other) => {
                Some(format!("if {} != {}", name(one), name(other)))
            }
            _ => None,
        }));
        let sets = self.used_and_spare(&format!("{item} {}", clauses.join(" ")));
        ordered.iter().for_each(|&variable| _ = self.extras.entry(variable).or_default());
        let last = self.extras.entry(self.ranges.last_of(variables)).or_default();
        last.statements.push(format!("{row} = unused({item}, {sets})"));
        true
    }

    fn distinct_strings(&mut self, letter: VariableId, scope: ScopeId, own: &mut Loop) -> bool {
        let shape = &self.spec.shape;
        let length = self.resolved(&self.spec.shape.count(shape.scope_of(letter)));
        let lengths = match length.as_variable() {
            Some(&own) if shape.scope_of(own) == scope => self.population(own),
            _ => format!("[{}]", self.spelled(&length)),
        };
        let has_neighbours =
            shape.variables.iter().any(|other| other.scope == scope && other.kind != Kind::Length)
                || shape.scopes.iter().filter(|inner| inner.parent == scope).count() > 1;
        if has_neighbours || shape.variables[letter].kind != Kind::Letter {
            return false;
        }
        let letters = self.population(letter).replace(' ', "");
        let spare = format!(
            "\"\".join(word) for size in {lengths} for word in product({letters}, repeat=size)"
        );
        own.distinct_items = Some(self.used_and_spare(&spare));
        true
    }

    /// Starts the set of used items and the sequence of spare ones. Gives their names.
    fn used_and_spare(&mut self, spare_items: &str) -> String {
        let (used, spare) = (self.names.fresh("used"), self.names.fresh("spare"));
        self.statement(format!("{used} = set()"));
        self.statement(format!("{spare} = ({spare_items})"));
        format!("{used}, {spare}")
    }

    /// Has each draw leave enough of the total for the rows that follow.
    fn sum(
        &mut self,
        variable: VariableId,
        total: &Formula,
        is_exact: bool,
        own: &mut Loop,
    ) -> bool {
        if self.spec.allowed_values(variable).is_some() {
            return false;
        }
        let scope = self.spec.shape.scope_of(variable);
        let countdown = format!("reversed(range({}))", self.spelled(&self.spec.shape.count(scope)));
        let rest = match own.sources.iter().find(|source| source.1 == countdown) {
            Some(source) => source.0.clone(),
            None => {
                own.sources.push((self.names.fresh("rest"), countdown));
                own.sources[own.sources.len() - 1].0.clone()
            }
        };
        let name = self.names.of_variables[variable].clone();
        let left = self.names.fresh(&format!("{name}_left"));
        let is_own = |limit: &Limit| matches!(limit.rule, Rule::Sum { variable: own, .. } if own == variable);
        let limit = self.spec.limits.iter().position(is_own);
        self.cited.extend(limit);
        self.statement(format!("{left} = {}", self.spelled(total)));
        let without_rest = |each: i128| match each {
            0 => left.clone(),
            1 => format!("{left} - {rest}"),
            _ => format!("{left} - {rest} * {each}"),
        };
        let (least, most) = self.ranges.intervals[variable];
        // A guessed total gives way to a lower bound such as `n - 1`.
        let [low, _] = self.bounds(variable);
        let is_guessed = limit.is_some_and(|at| self.spec.limits[at].sentence.is_none());
        let high = if is_guessed && low.constant().is_none() {
            format!("max({}, {})", self.spelled(&low), without_rest(least))
        } else {
            without_rest(least)
        };
        let extras = self.extras.entry(variable).or_default();
        (extras.high, extras.low) = (Some(high), is_exact.then(|| without_rest(most)));
        extras.statements.push(format!("{left} -= {name}"));
        true
    }

    /// The expression for so many cells, with the marks among them.
    pub fn with_marks(&self, variable: VariableId, cells: &Formula) -> Option<String> {
        let marks = Vec::from_iter(self.spec.rules_on(variable).filter_map(|rule| match *rule {
            Rule::Mark { value, is_single, .. } => Some((value, is_single)),
            _ => None,
        }));
        let (least, most) = self.ranges.intervals[variable];
        let is_fixed = self.bounds(variable).iter().all(|bound| bound.constant().is_some());
        let few =
            (is_fixed && most.saturating_sub(least) < 100).then(|| Vec::from_iter(least..=most));
        let mut fillers = self.spec.allowed_values(variable).or(few)?;
        fillers.retain(|&value| !marks.contains(&(value, true)));
        if fillers.is_empty() {
            return None;
        }
        let mut marks = Vec::from_iter(marks.into_iter().map(|mark| mark.0));
        marks.sort();
        marks.dedup();
        let (fillers, marks) = (self.listed(variable, &fillers), self.listed(variable, &marks));
        Some(format!("with_marks({}, {fillers}, {marks})", self.spelled(cells)))
    }

    /// Has the loop go through the items of a list that has the marks among them.
    fn marked_items(&mut self, item: VariableId, scope: ScopeId, own: &mut Loop) -> bool {
        let Some(items) = self.with_marks(item, &self.spec.shape.count(scope)) else {
            return false;
        };
        self.add_source(&[item], items, own);
        true
    }

    /// Has the loop go through the rows of a grid that is built before it.
    fn grid_rows(&mut self, cell: VariableId, scope: ScopeId, own: &mut Loop) -> bool {
        let Some(grid) = self.grid(cell, scope) else { return false };
        let row = self.names.fresh("row");
        self.expressions.insert(cell, row.clone());
        self.rows_of_grids.insert(self.spec.shape.scope_of(cell), row.clone());
        own.sources.push((row, grid));
        true
    }

    fn parents(&mut self, variable: VariableId, root: Option<i128>, own: &mut Loop) -> bool {
        let count = self.spec.shape.count(self.spec.shape.scope_of(variable));
        let end = self.spelled(&count.plus(1 + i128::from(root.is_none())));
        let child = self.names.fresh("child");
        let start = root.map(|root| format!("[{root}] + ")).unwrap_or_default();
        let list = format!("{start}[randint(1, {child} - 1) for {child} in range(2, {end})]");
        self.add_source(&[variable], list, own);
        true
    }

    fn graph(&mut self, edges: &Edges, own: &mut Loop) -> bool {
        let [u, v] = edges.ends;
        let has = |property| {
            self.spec.rules_on(u).any(|rule| *rule == Rule::Graph(edges.clone(), property))
        };
        let (is_tree, is_simple) = (has(GraphProperty::Tree), has(GraphProperty::Simple));
        let is_connected = is_tree || has(GraphProperty::Connected);
        let gap = self.ranges.of[v]
            .lows
            .iter()
            .find(|low| low.variables() == [&u])
            .map(|low| *low != Formula::Variable(u));
        let differs = self
            .spec
            .rules_on(u)
            .any(|rule| matches!(rule, Rule::Differ(..)) && rule.variables().contains(&v));
        let is_acyclic = has(GraphProperty::Acyclic);
        let has_loops = !is_simple && !is_acyclic && !differs && gap != Some(true);

        let (vertices, list) = (self.names.fresh("vertices"), self.names.fresh("edges"));
        edges.ends.iter().for_each(|&end| self.cite(end));
        self.statement(format!(
            "{vertices} = range({}, {})",
            edges.first,
            self.spelled(&edges.last.clone().plus(1))
        ));
        let mut code = if is_connected { format!("tree({vertices})") } else { "[]".into() };
        if !is_tree {
            let count = self.spelled(&self.spec.shape.count(self.spec.shape.scope_of(u)));
            code = format!(
                "more_edges({code}, {count}, {vertices}, loops={})",
                if has_loops { "True" } else { "False" }
            );
        }
        if is_simple && !is_tree {
            code = format!("without_repeats({code}, {vertices})");
        }
        self.statement(format!("{list} = shuffled({code})"));
        if is_acyclic {
            self.statement(format!("{list} = without_cycles({list}, {vertices})"));
        }
        self.add_source(
            &edges.ends,
            if gap.is_some() { format!("map(sorted, {list})") } else { list },
            own,
        );
        self.cited.clear();
        true
    }
}
