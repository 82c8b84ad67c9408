//! Writes the statements of a draft: it draws the values of each scope, and then prints its parts.

use super::names::Names;
use crate::base::text::clipped;
use crate::spec::formula::{Formula, Operator};
use crate::spec::ranges::Ranges;
use crate::spec::rule::Rule;
use crate::spec::shape::{Kind, Part, Query, ScopeId, TOP, VariableId};
use crate::spec::{InputSpec, Limit};
use crate::value::Value;
use std::collections::{BTreeSet, HashMap};

pub struct Writer<'a> {
    pub spec: &'a InputSpec,
    pub ranges: Ranges,
    pub names: Names,
    pub lines: Vec<String>,
    pub depth: usize,
    /// The expression for each variable that is not drawn in a statement of its own.
    pub expressions: HashMap<VariableId, String>,
    /// Further bounds, and statements that follow a variable's draw, from the rules of its list.
    pub extras: HashMap<VariableId, Extras>,
    /// The name for the items of each scope that is a row of a grid.
    pub rows_of_grids: HashMap<ScopeId, String>,
    /// The indices of the limits that the next statement keeps, for its comment.
    pub cited: BTreeSet<usize>,
    last_comments: Vec<String>,
    /// The indices of the limits that the code does not keep.
    pub unbuilt: BTreeSet<usize>,
}

#[derive(Default)]
pub struct Extras {
    pub low: Option<String>,
    pub high: Option<String>,
    pub statements: Vec<String>,
}

impl<'a> Writer<'a> {
    /// The code, and the sentences that it does not keep to.
    pub fn write(spec: &'a InputSpec) -> (String, Vec<String>) {
        let ranges = Ranges::new(spec);
        let mut writer = Writer {
            spec,
            unbuilt: ranges.unsolved.iter().copied().collect(),
            ranges,
            names: Names::new(&spec.shape),
            lines: Vec::new(),
            depth: 0,
            expressions: HashMap::new(),
            extras: HashMap::new(),
            rows_of_grids: HashMap::new(),
            cited: BTreeSet::new(),
            last_comments: Vec::new(),
        };
        writer.draw_values(TOP, false);
        if spec.shape.parameters.is_some() {
            writer.print_arguments();
        } else {
            writer.print_lines(&spec.shape.parts);
        }
        let described =
            |limit: &Limit| limit.sentence.clone().unwrap_or(limit.rule.describe(&spec.shape));
        let unbuilt = writer.unbuilt.iter().map(|&at| described(&spec.limits[at]));
        (writer.lines.iter().map(|line| format!("{line}\n")).collect(), unbuilt.collect())
    }

    /// Adds a statement, below the sentences that it comes from.
    pub fn statement(&mut self, code: String) {
        let limits = std::mem::take(&mut self.cited).into_iter().map(|at| &self.spec.limits[at]);
        let (stated, guessed): (Vec<&Limit>, Vec<&Limit>) =
            limits.partition(|limit| limit.sentence.is_some());
        let mut comments = Vec::from_iter(stated.iter().filter_map(|limit| limit.sentence.clone()));
        comments.dedup();
        if !guessed.is_empty() {
            comments.push(format!(
                "Guessed from the examples: {}",
                self.spec.describe(guessed.into_iter()).join("; ")
            ));
        }
        let indent = "    ".repeat(self.depth);
        let new = comments.iter().filter(|comment| !self.last_comments.contains(comment));
        self.lines.extend(new.map(|comment| format!("{indent}# {}", clipped(comment.as_bytes()))));
        self.lines.push(indent + &code);
        self.last_comments = comments;
    }

    pub fn indented(&mut self, head: String, body: impl FnOnce(&mut Self)) {
        self.statement(head);
        self.depth += 1;
        body(self);
        self.depth -= 1;
    }

    /// Has the next statement name the limits of a variable.
    pub fn cite(&mut self, variable: VariableId) {
        self.cited.extend(&self.ranges.of[variable].limits);
        let is_own = |rule: &Rule| match rule {
            Rule::AtMost(..) => false,
            Rule::Differ(..) | Rule::PointsDiffer(..) => {
                self.ranges.last_of(&rule.variables()) == variable
            }
            _ => rule.variables().contains(&variable),
        };
        self.cited
            .extend((0..self.spec.limits.len()).filter(|&at| is_own(&self.spec.limits[at].rule)));
    }

    /// A formula without the lengths that only repeat another value.
    pub fn resolved(&self, formula: &Formula) -> Formula {
        let replaced = formula.substituted(&mut |&variable| {
            Some(
                self.tied_length(variable)
                    .map_or(Formula::Variable(variable), |value| self.resolved(value)),
            )
        });
        replaced.unwrap_or(formula.clone())
    }

    fn tied_length(&self, variable: VariableId) -> Option<&Formula> {
        self.ranges.of[variable]
            .only_value()
            .filter(|_| self.spec.shape.variables[variable].kind == Kind::Length)
    }

    pub fn spelled(&self, formula: &Formula) -> String {
        let name = |variable: &VariableId| {
            self.expressions.get(variable).unwrap_or(&self.names.of_variables[*variable]).clone()
        };
        self.resolved(formula).spelled(&name)
    }

    /// Draws the values of a row. In a list, one that nothing else needs is drawn where it stands.
    pub fn draw_values(&mut self, scope: ScopeId, is_in_a_list: bool) {
        let shape = &self.spec.shape;
        let own = Vec::from_iter(
            self.ranges.order.iter().copied().filter(|&own| shape.scope_of(own) == scope),
        );
        let is_length = |variable: &VariableId| shape.variables[*variable].kind == Kind::Length;
        let is_alone = own.iter().filter(|own| !is_length(own)).count() <= 1;
        for variable in own {
            if self.expressions.contains_key(&variable) || self.tied_length(variable).is_some() {
                continue;
            }
            let extras = self.extras.remove(&variable);
            let draw = self.draw(variable, extras.as_ref().unwrap_or(&Extras::default()));
            self.cite(variable);
            if is_in_a_list && is_alone && extras.is_none() && !self.is_needed_again(variable) {
                self.expressions.insert(variable, draw);
                continue;
            }
            self.statement(format!("{} = {draw}", self.names.of_variables[variable]));
            extras
                .into_iter()
                .flat_map(|extras| extras.statements)
                .for_each(|code| self.statement(code));
        }
    }

    /// Whether a variable's value is needed anywhere but in its own place.
    fn is_needed_again(&self, variable: VariableId) -> bool {
        let shape = &self.spec.shape;
        let bounds = self.ranges.of.iter().flat_map(|range| range.lows.iter().chain(&range.highs));
        let is_count =
            |scope: ScopeId| shape.scopes[scope].count == Some(Formula::Variable(variable));
        let counts_a_structure = self.spec.limits.iter().any(|limit| {
            limit.rule.is_about_a_list()
                && limit.rule.variables().iter().any(|&item| is_count(shape.scope_of(item)))
        });
        bounds.flat_map(Formula::variables).any(|&other| other == variable)
            || self
                .spec
                .rules_on(variable)
                .any(|rule| matches!(rule, Rule::Differ(..) | Rule::PointsDiffer(..)))
            || shape.is_count(variable)
                && (shape.variables[variable].kind != Kind::Length || counts_a_structure)
            || (0..shape.scopes.len()).any(|scope| {
                is_count(scope) && shape.scopes[scope].parent != shape.scope_of(variable)
            })
    }

    pub fn bounds(&self, variable: VariableId) -> [Formula; 2] {
        let range = &self.ranges.of[variable];
        [range.low(), range.high()].map(|bound| bound.unwrap_or(Formula::Number(0)))
    }

    /// The expression that draws one value.
    pub fn draw(&self, variable: VariableId, extras: &Extras) -> String {
        let [low, high] = self.bounds(variable);
        if let Some(values) = self.spec.allowed_values(variable) {
            return format!("choice({})", self.listed(variable, &values));
        }
        let combined = |function: &str, own: &Formula, extra: &Option<String>| match extra {
            Some(extra) => format!("{function}({}, {extra})", self.spelled(own)),
            None => self.spelled(own),
        };
        let (least, most) =
            (combined("max", &low, &extras.low), combined("min", &high, &extras.high));
        if let Some((remainder, divisor)) = self.spec.remainder(variable) {
            let quotient = |bound: Formula| {
                let own = bound.with(Operator::Divide, Formula::Number(divisor));
                self.spelled(
                    &own.constant()
                        .filter(|value| value.abs() < 1 << 62)
                        .map_or(own, Formula::Number),
                )
            };
            let (least, most) =
                (quotient(low.plus(divisor - 1 - remainder)), quotient(high.plus(-remainder)));
            let rest = if remainder > 0 { format!(" + {remainder}") } else { String::new() };
            return format!("{divisor} * randint({least}, {most}){rest}");
        }
        match self.taken_values(variable) {
            Some(taken) => format!("other_than({taken}, {least}, {most})"),
            None if least == most => least,
            None => format!("randint({least}, {most})"),
        }
    }

    /// The expression for the earlier values that a variable must differ from, if there are any.
    fn taken_values(&self, variable: VariableId) -> Option<String> {
        let name = |own: VariableId| self.spelled(&Formula::Variable(own));
        let partner =
            |[one, other]: [VariableId; 2]| name(if one == variable { other } else { one });
        let mut taken = Vec::new();
        for rule in self.spec.rules_on(variable) {
            match rule {
                _ if self.ranges.last_of(&rule.variables()) != variable => {}
                Rule::Differ(one, other) => taken.push(partner([*one, *other])),
                Rule::PointsDiffer(pairs) => {
                    let own = pairs.iter().find(|pair| pair.contains(&variable))?;
                    let others = pairs.iter().filter(|pair| *pair != own);
                    let equal =
                        others.map(|&[one, other]| format!("{} == {}", name(one), name(other)));
                    let condition = Vec::from_iter(equal).join(" and ");
                    return Some(format!("[{}] if {condition} else []", partner(*own)));
                }
                _ => {}
            }
        }
        taken.dedup();
        (!taken.is_empty()).then(|| format!("[{}]", taken.join(", ")))
    }

    pub fn literal(&self, variable: VariableId, value: i128) -> String {
        match &self.spec.shape.variables[variable].kind {
            kind @ (Kind::Word(_) | Kind::Letter) => quoted(&kind.spell(value)),
            Kind::Boolean => if value == 0 { "False" } else { "True" }.into(),
            _ => value.to_string(),
        }
    }

    /// Some values of a variable as a sequence: a string of letters, or else a list.
    pub fn listed(&self, variable: VariableId, values: &[i128]) -> String {
        let kind = &self.spec.shape.variables[variable].kind;
        let literal = |&value: &i128| self.literal(variable, value);
        match kind {
            Kind::Letter => {
                quoted(&String::from_iter(values.iter().map(|&value| kind.spell(value))))
            }
            _ => format!("[{}]", Vec::from_iter(values.iter().map(literal)).join(", ")),
        }
    }

    fn print_arguments(&mut self) {
        let names = self.names.of_parameters.clone();
        for (name, part) in names.iter().zip(&self.spec.shape.parts) {
            let value = self.expression(part, Some(name));
            if value != *name {
                self.statement(format!("{name} = {value}"));
            }
        }
        names.iter().for_each(|name| self.statement(format!("print(repr({name}))")));
    }

    pub fn print_lines(&mut self, parts: &[Part]) {
        for part in parts {
            match part {
                Part::Repeat(scope, body) => self.print_rows(*scope, body),
                Part::OneOf(queries) => self.print_query(queries),
                Part::Joined(" ", parts) => self.print_line(parts),
                other => self.print_line(std::slice::from_ref(other)),
            }
        }
    }

    fn print_line(&mut self, parts: &[Part]) {
        let mut arguments = Vec::new();
        for part in parts {
            let mut value = self.expression(part, None);
            // A list gets the page's name for it.
            if let Part::Repeat(_, body) = part
                && let [Part::Value(item)] = body[..]
                && value.contains('(')
            {
                let name = self.names.of_variables[item].clone();
                self.statement(format!("{name} = {}", &value[1..]));
                value = format!("*{name}");
            }
            arguments.push(value);
        }
        self.statement(format!("print({})", arguments.join(", ")));
    }

    fn print_query(&mut self, queries: &[Query]) {
        let kind = self.names.fresh("kind");
        let words = Vec::from_iter(queries.iter().map(|query| quoted(&query.word)));
        self.statement(format!("{kind} = choice([{}])", words.join(", ")));
        for (at, (query, word)) in queries.iter().zip(words).enumerate() {
            self.indented(
                format!("{} {kind} == {word}:", if at == 0 { "if" } else { "elif" }),
                |this| {
                    this.draw_values(query.scope, false);
                    this.print_line(
                        &[&[Part::Fixed(query.word.clone())], &query.values[..]].concat(),
                    );
                },
            );
        }
    }

    /// The expression for a part, after the statements that it needs. A repeat gives `*list`, and
    /// `name` is what to call that if it takes a loop.
    pub fn expression(&mut self, part: &Part, name: Option<&str>) -> String {
        let mut all = |parts: &[Part], name| {
            Vec::from_iter(parts.iter().map(|part| self.expression(part, name)))
        };
        let sequence = |items: Vec<String>| match &items[..] {
            [only] if only.starts_with('*') => only[1..].to_owned(),
            _ => format!("[{}]", items.join(", ")),
        };
        match part {
            Part::Value(variable) => self.formatted(*variable),
            Part::Fixed(text) => quoted(text),
            Part::Array(parts) => {
                sequence(all(parts, name.filter(|_| matches!(parts[..], [Part::Repeat(..)]))))
            }
            Part::Joined("", parts) => format!("\"\".join({})", sequence(all(parts, None))),
            Part::Joined(separator, parts) => {
                format!("{}.join(map(str, {}))", quoted(separator), sequence(all(parts, None)))
            }
            Part::Repeat(scope, body) => format!("*{}", self.list(*scope, body, name)),
            Part::OneOf(_) => unreachable!("only a line of stdin is a query"),
        }
    }

    fn formatted(&self, variable: VariableId) -> String {
        let value = self.spelled(&Formula::Variable(variable));
        let factor = if value.contains(" + ") && !value.ends_with(')') {
            format!("({value})")
        } else {
            value.clone()
        };
        match self.spec.shape.variables[variable].kind {
            Kind::Time => format!("\"%02d:%02d\" % divmod({value}, 60)"),
            Kind::Decimal { places } if self.spec.shape.parameters.is_some() => {
                format!("{factor} / 10**{places}")
            }
            Kind::Decimal { places } => format!("\"%.{places}f\" % ({factor} / 10**{places})"),
            _ => value,
        }
    }
}

fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}
