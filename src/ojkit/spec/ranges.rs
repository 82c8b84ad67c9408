//! Turns the limits into an order of draws, and a range for each that depends on earlier ones only.
//!
//! An inequality becomes a bound of its last variable. That no range may be empty is then an
//! inequality on the earlier ones, so no draw is ever taken back (Fourier-Motzkin elimination).

use super::formula::{ANY_VALUE, Formula, Interval, Operator};
use super::rule::{GraphProperty, Rule};
use super::shape::{Kind, VariableId};
use super::{InputSpec, Limit};

/// The most bounds that follow for one variable from those of others.
const MOST_BOUNDS: usize = 16;
/// How far a lower bound is raised in search of a value that leaves room for the rest.
const MOST_RAISED: i128 = 64;

#[derive(Clone, Default)]
pub struct Range {
    pub lows: Vec<Formula>,
    pub highs: Vec<Formula>,
    /// The indices of the limits that it has to keep.
    pub limits: Vec<usize>,
}

pub struct Ranges {
    /// The variables, each after all that its range depends on.
    pub order: Vec<VariableId>,
    pub of: Vec<Range>,
    pub intervals: Vec<Interval>,
    /// The indices of the inequalities that cannot be solved for their last variable.
    pub unsolved: Vec<usize>,
}

impl Range {
    pub fn low(&self) -> Option<Formula> {
        self.lows.iter().cloned().reduce(|a, b| a.with(Operator::Max, b))
    }

    pub fn high(&self) -> Option<Formula> {
        self.highs.iter().cloned().reduce(|a, b| a.with(Operator::Min, b))
    }

    /// The formula that the variable equals, if its range has only one value.
    pub fn only_value(&self) -> Option<&Formula> {
        self.lows.iter().find(|low| self.highs.contains(low))
    }
}

impl Ranges {
    pub fn new(spec: &InputSpec) -> Ranges {
        let count = spec.shape.variables.len();
        let mut ranges = Ranges {
            order: draw_order(spec),
            of: vec![Range::default(); count],
            intervals: vec![ANY_VALUE; count],
            unsolved: Vec::new(),
        };
        let mut nonlinear = Vec::new();
        for (at, Limit { rule, .. }) in spec.limits.iter().enumerate() {
            if let Rule::AtMost(low, high) = rule {
                match ranges.add(low, high) {
                    Some(variable) => ranges.of[variable].limits.push(at),
                    None => ranges.unsolved.push(at),
                }
            }
        }
        for variable in ranges.order.clone().into_iter().rev() {
            for (low, high) in ranges.room_needed(spec, variable) {
                if ranges.add(&low, &high).is_none() {
                    nonlinear.push((low, high));
                }
            }
        }
        for variable in ranges.order.clone() {
            ranges.tighten(spec, variable, &nonlinear);
        }
        ranges
    }

    pub fn interval(&self, formula: &Formula) -> Interval {
        formula.interval(&|&variable| self.intervals[variable])
    }

    /// Makes an inequality a bound of its last variable, and gives that.
    fn add(&mut self, low: &Formula, high: &Formula) -> Option<VariableId> {
        let occurring = [low.variables(), high.variables()].concat();
        let last = *self.order.iter().rfind(|variable| occurring.contains(variable))?;
        if occurring.iter().filter(|&&&variable| variable == last).count() > 1 {
            return None;
        }
        let (bound, is_upper) = if low.variables().contains(&&last) {
            isolate(last, low, high.clone(), true)?
        } else {
            isolate(last, high, low.clone(), false)?
        };
        let range = &mut self.of[last];
        let bounds = if is_upper { &mut range.highs } else { &mut range.lows };
        if !bounds.contains(&bound) {
            bounds.push(bound);
        }
        Some(last)
    }

    /// The inequalities without which a variable, or the structure that it is part of, has no value.
    fn room_needed(&self, spec: &InputSpec, variable: VariableId) -> Vec<(Formula, Formula)> {
        let Range { lows, highs, .. } = &self.of[variable];
        let mut needed = Vec::from_iter(
            spec.rules_on(variable).flat_map(|rule| self.room_for(rule, spec, variable)),
        );
        let further = self.values_needed(spec, variable).plus(-1);
        for low in lows {
            let last = low.clone().with(Operator::Add, further.clone());
            needed.extend(highs.iter().map(|high| (last.clone(), high.clone())));
        }
        needed.retain(|(low, high)| low != high && low.constant().and(high.constant()).is_none());
        needed.truncate(MOST_BOUNDS);
        needed
    }

    /// The number of values that a variable's range must hold.
    fn values_needed(&self, spec: &InputSpec, variable: VariableId) -> Formula {
        let list = spec.shape.scope_of(variable);
        if spec
            .rules_on(variable)
            .any(|rule| *rule == Rule::Distinct { list, variables: vec![variable] })
        {
            return spec.shape.count(list);
        }
        let taken = spec.rules_on(variable).filter(|rule| {
            matches!(rule, Rule::Differ(..)) && self.last_of(&rule.variables()) == variable
        });
        Formula::Number(1 + taken.count() as i128)
    }

    /// The inequalities that a rule about a variable's list sets for the length of that.
    fn room_for(
        &self,
        rule: &Rule,
        spec: &InputSpec,
        variable: VariableId,
    ) -> Vec<(Formula, Formula)> {
        let scope = spec.shape.scope_of(variable);
        let count = spec.shape.count(scope);
        match rule {
            Rule::Distinct { list, variables } if *list == scope && variables.len() > 1 => {
                Vec::from_iter(self.combinations(spec, variables).map(|all| (count, all)))
            }
            Rule::Distinct { list, .. } if *list == scope => Vec::from_iter(
                spec.allowed_values(variable)
                    .map(|all| (count, Formula::Number(all.len() as i128))),
            ),
            Rule::Sum { total, is_exact, .. } => {
                let Range { lows, highs, .. } = &self.of[variable];
                let times = |bound: &Formula| count.clone().with(Operator::Multiply, bound.clone());
                let least = lows
                    .iter()
                    .filter(|low| low.constant() > Some(0))
                    .map(|low| (times(low), total.clone()));
                let highs = if *is_exact { &highs[..] } else { &[] };
                least.chain(highs.iter().map(|high| (total.clone(), times(high)))).collect()
            }
            Rule::Mark { list, .. } => {
                let marks =
                    spec.rules_on(variable).filter(|other| matches!(other, Rule::Mark { .. }));
                let cells = if *list == scope { count } else { spec.shape.area(variable) };
                vec![(Formula::Number(marks.count() as i128), cells)]
            }
            Rule::Graph(edges, property) => room_for_edges(count, edges.vertex_count(), *property),
            _ => Vec::new(),
        }
    }

    /// The number of different rows that some columns can have, if their ranges are independent.
    fn combinations(&self, spec: &InputSpec, variables: &[VariableId]) -> Option<Formula> {
        variables.iter().try_fold(Formula::Number(1), |product, &variable| {
            let range = &self.of[variable];
            let size = match spec.allowed_values(variable) {
                Some(values) => Formula::Number(values.len() as i128),
                None => range.high()?.with(Operator::Subtract, range.low()?).plus(1),
            };
            let is_independent = size.variables().iter().all(|other| !variables.contains(other));
            is_independent.then(|| product.with(Operator::Multiply, size))
        })
    }

    pub fn last_of(&self, variables: &[VariableId]) -> VariableId {
        self.order
            .iter()
            .copied()
            .rfind(|variable| variables.contains(variable))
            .unwrap_or_default()
    }

    /// Drops the bounds that never decide, and works out the variable's interval.
    fn tighten(
        &mut self,
        spec: &InputSpec,
        variable: VariableId,
        nonlinear: &[(Formula, Formula)],
    ) {
        let mut range = self.of[variable].clone();
        range.highs = range.highs.into_iter().map(|high| self.with_safe_divisor(high)).collect();
        let least = range.low().map_or(i128::MIN, |low| self.interval(&low).0);
        let breaks_one = |&value: &i128| {
            let at = |side: &Formula| side.value(&|&other| (other == variable).then_some(value));
            nonlinear.iter().any(|(low, high)| at(low).zip(at(high)).is_some_and(|(a, b)| a > b))
        };
        let raised = (least..least.saturating_add(MOST_RAISED)).find(|value| !breaks_one(value));
        range.lows.extend(raised.filter(|&raised| raised > least).map(Formula::Number));

        if let Some(value) = range.only_value().cloned() {
            (range.lows, range.highs) = (vec![value.clone()], vec![value]);
        }
        drop_weaker(&mut range.lows, |own, other| self.is_at_most(own, other));
        drop_weaker(&mut range.highs, |own, other| self.is_at_most(other, own));
        let mut interval = (
            range.low().map_or(i128::MIN, |low| self.interval(&low).0),
            range.high().map_or(i128::MAX, |high| self.interval(&high).1),
        );
        if let Some([first, .., last] | [first @ last]) = spec.allowed_values(variable).as_deref() {
            interval = (interval.0.max(*first), interval.1.min(*last));
        }
        (self.of[variable], self.intervals[variable]) = (range, interval);
    }

    /// `n × m ≤ 50` makes `50 // n` a bound of m, though n may be 0.
    fn with_safe_divisor(&self, bound: Formula) -> Formula {
        match bound {
            Formula::Binary(Operator::Divide, above, below) if self.interval(&below).0 < 1 => {
                above.with(Operator::Divide, below.with(Operator::Max, Formula::Number(1)))
            }
            other => other,
        }
    }

    /// Whether one formula is never above another.
    pub fn is_at_most(&self, low: &Formula, high: &Formula) -> bool {
        let is_below = |low: &Formula| {
            self.interval(low).1 <= self.interval(high).0 && self.interval(low).1 < i128::MAX
                || (0..=2).any(|step| low.clone().plus(step) == *high)
        };
        let bounds = |side: &Formula| side.as_variable().map(|&variable| &self.of[variable]);
        is_below(low)
            || bounds(low).is_some_and(|range| range.highs.iter().any(is_below))
            || bounds(high).is_some_and(|range| range.lows.contains(low))
    }
}

fn room_for_edges(
    edges: Formula,
    vertices: Formula,
    property: GraphProperty,
) -> Vec<(Formula, Formula)> {
    let of_a_tree = vertices.clone().plus(-1);
    match property {
        GraphProperty::Tree => vec![(edges.clone(), of_a_tree.clone()), (of_a_tree, edges)],
        GraphProperty::Connected => vec![(of_a_tree, edges)],
        GraphProperty::Acyclic => vec![(Formula::Number(2), vertices)],
        GraphProperty::Simple => {
            let pairs = vertices
                .with(Operator::Multiply, of_a_tree)
                .with(Operator::Divide, Formula::Number(2));
            vec![(edges, pairs)]
        }
    }
}

fn drop_weaker(bounds: &mut Vec<Formula>, is_weaker: impl Fn(&Formula, &Formula) -> bool) {
    for at in (0..bounds.len()).rev() {
        let own = bounds.remove(at);
        if !bounds.iter().any(|other| is_weaker(&own, other)) {
            bounds.insert(at, own);
        }
    }
}

/// Solves `side ≤ other`, or else `side ≥ other`, for a variable that occurs once in `side`. Gives
/// the bound, and whether it is an upper one. Factors are taken to be positive.
fn isolate(
    variable: VariableId,
    side: &Formula,
    other: Formula,
    is_upper: bool,
) -> Option<(Formula, bool)> {
    use Operator::*;
    let Formula::Binary(operator, left, right) = side else { return Some((other, is_upper)) };
    let is_left = left.variables().contains(&&variable);
    let (inner, rest) = if is_left { (left, *right.clone()) } else { (right, *left.clone()) };
    let (other, is_upper) = match (operator, is_left, is_upper) {
        (Add, ..) => (other.with(Subtract, rest), is_upper),
        (Subtract, true, _) => (other.with(Add, rest), is_upper),
        (Subtract, false, _) => (rest.with(Subtract, other), !is_upper),
        (Multiply, _, true) => (other.with(Divide, rest), true),
        (Multiply, _, false) => (other.plus(-1).with(Divide, rest).plus(1), false),
        (Divide, true, true) => (other.plus(1).with(Multiply, rest).plus(-1), true),
        (Divide, true, false) => (other.with(Multiply, rest), false),
        _ => return None,
    };
    isolate(variable, inner, other, is_upper)
}

/// The variables from the outer scopes to the inner. In each, those that are drawn as a whole list
/// come first, and then the sizes, since those decide most about an input.
fn draw_order(spec: &InputSpec) -> Vec<VariableId> {
    let shape = &spec.shape;
    let inequalities = Vec::from_iter(spec.limits.iter().filter_map(|limit| match &limit.rule {
        Rule::AtMost(low, high) => Some((low, high)),
        _ => None,
    }));
    let rank = |variable: VariableId| {
        let own = Formula::Variable(variable);
        let repeats_another = |side: &Formula| {
            let others = side.variables();
            others.iter().any(|one| others.iter().filter(|other| *other == one).count() > 1)
                || matches!(side, Formula::Binary(Operator::Power, ..)) && !others.is_empty()
        };
        let is_bound_of_a_list = |&(low, high): &(&Formula, &Formula)| {
            let is_inner = |&&other: &&VariableId| {
                shape.scope_of(other) != shape.scope_of(variable) || shape.is_count(other)
            };
            high.variables().contains(&&variable) && low.variables().iter().any(is_inner)
        };
        if spec
            .rules_on(variable)
            .any(|rule| rule.is_about_a_list() && !matches!(rule, Rule::Sum { .. }))
        {
            0
        } else if inequalities.iter().any(|&(low, high)| *low == own && repeats_another(high)) {
            4
        } else if shape.variables[variable].kind == Kind::Length {
            2
        } else if shape.is_count(variable) || inequalities.iter().any(is_bound_of_a_list) {
            1
        } else {
            3
        }
    };
    let mut order = Vec::from_iter(0..shape.variables.len());
    order.sort_by_cached_key(|&variable| {
        (shape.outwards(shape.scope_of(variable)).count(), rank(variable))
    });
    order
}
