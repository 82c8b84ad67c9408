//! A formula over whole numbers, such as `n * (n - 1) // 2`.

use super::shape::VariableId;

/// `V` is what stands for a variable: its id, or the page's words for it before they are resolved.
#[derive(Clone, Debug, PartialEq)]
pub enum Formula<V = VariableId> {
    Number(i128),
    Variable(V),
    Binary(Operator, Box<Formula<V>>, Box<Formula<V>>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// It rounds down.
    Divide,
    Power,
    Min,
    Max,
}

/// The least and the greatest value of something.
pub type Interval = (i128, i128);
pub const ANY_VALUE: Interval = (i128::MIN, i128::MAX);

impl Operator {
    /// A result that is too large, such as 10^100, is the largest that fits.
    fn apply(self, left: i128, right: i128) -> Option<i128> {
        Some(match self {
            Operator::Add => left.saturating_add(right),
            Operator::Subtract => left.saturating_sub(right),
            Operator::Multiply => left.saturating_mul(right),
            Operator::Divide if right > 0 => left.div_euclid(right),
            Operator::Divide => return None,
            Operator::Power => left.saturating_pow(right.try_into().ok()?),
            Operator::Min => left.min(right),
            Operator::Max => left.max(right),
        })
    }

    /// Its sign in Python, and how tightly that binds.
    fn spelling(self) -> (&'static str, u8) {
        match self {
            Operator::Add => (" + ", 1),
            Operator::Subtract => (" - ", 1),
            Operator::Multiply => (" * ", 2),
            Operator::Divide => (" // ", 2),
            Operator::Power => ("**", 3),
            Operator::Min => ("min", 4),
            Operator::Max => ("max", 4),
        }
    }
}

impl<V> Formula<V> {
    /// The two joined by an operator. Plain numbers are worked out, but a power stays as written.
    pub fn with(self, operator: Operator, right: Formula<V>) -> Formula<V> {
        use {Formula::Number, Operator::*};
        if let (Number(left), Number(right)) = (&self, &right)
            && operator != Power
            && let Some(result) = operator.apply(*left, *right)
        {
            return Number(result);
        }
        match (self, operator, right) {
            (left, Add, Number(step)) => left.plus(step),
            (left, Subtract, Number(step)) => left.plus(step.saturating_neg()),
            (Number(0), Add, other)
            | (Number(1), Multiply, other)
            | (other, Multiply | Divide, Number(1)) => other,
            (left, _, right) => Formula::Binary(operator, left.into(), right.into()),
        }
    }

    pub fn plus(self, step: i128) -> Formula<V> {
        let (base, offset) = match self {
            Formula::Number(number) => return Formula::Number(number.saturating_add(step)),
            Formula::Binary(operator @ (Operator::Add | Operator::Subtract), base, last) => {
                match (operator, *last) {
                    (Operator::Add, Formula::Number(offset)) => (*base, offset),
                    (_, Formula::Number(offset)) => (*base, offset.saturating_neg()),
                    (_, last) => (Formula::Binary(operator, base, last.into()), 0),
                }
            }
            other => (other, 0),
        };
        let sum = offset.saturating_add(step);
        let operator = if sum < 0 { Operator::Subtract } else { Operator::Add };
        match sum {
            0 => base,
            _ => {
                Formula::Binary(operator, base.into(), Formula::Number(sum.saturating_abs()).into())
            }
        }
    }

    pub fn negated(self) -> Formula<V> {
        Formula::Number(0).with(Operator::Subtract, self)
    }

    pub fn as_variable(&self) -> Option<&V> {
        if let Formula::Variable(variable) = self { Some(variable) } else { None }
    }

    /// Its variables, each as often as it occurs.
    pub fn variables(&self) -> Vec<&V> {
        match self {
            Formula::Number(_) => Vec::new(),
            Formula::Variable(variable) => vec![variable],
            Formula::Binary(_, left, right) => {
                left.variables().into_iter().chain(right.variables()).collect()
            }
        }
    }

    /// The formula with another in the place of each variable.
    pub fn substituted<W>(
        &self,
        replacement: &mut impl FnMut(&V) -> Option<Formula<W>>,
    ) -> Option<Formula<W>> {
        match self {
            Formula::Number(number) => Some(Formula::Number(*number)),
            Formula::Variable(variable) => replacement(variable),
            Formula::Binary(operator, left, right) => {
                let left = left.substituted(replacement)?;
                Some(left.with(*operator, right.substituted(replacement)?))
            }
        }
    }

    pub fn value(&self, value_of: &impl Fn(&V) -> Option<i128>) -> Option<i128> {
        match self {
            Formula::Number(number) => Some(*number),
            Formula::Variable(variable) => value_of(variable),
            Formula::Binary(operator, left, right) => {
                operator.apply(left.value(value_of)?, right.value(value_of)?)
            }
        }
    }

    /// Its value, if it has no variable.
    pub fn constant(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    /// An interval that holds all its values, given those of its variables.
    pub fn interval(&self, interval_of: &impl Fn(&V) -> Interval) -> Interval {
        match self {
            Formula::Number(number) => (*number, *number),
            Formula::Variable(variable) => interval_of(variable),
            Formula::Binary(operator, left, right) => {
                let ((a, b), (c, d)) = (left.interval(interval_of), right.interval(interval_of));
                let corners = [(a, c), (a, d), (b, c), (b, d)].map(|(x, y)| operator.apply(x, y));
                corners.into_iter().fold((i128::MAX, i128::MIN), |(low, high), corner| {
                    corner.map_or(ANY_VALUE, |value| (low.min(value), high.max(value)))
                })
            }
        }
    }

    /// The formula as Python spells it.
    pub fn spelled(&self, name_of: &impl Fn(&V) -> String) -> String {
        self.spelled_within(0, name_of)
    }

    /// The same beside an operator that binds so tightly.
    fn spelled_within(&self, outer: u8, name_of: &impl Fn(&V) -> String) -> String {
        let (text, binding) = match self {
            Formula::Number(number) => (with_underscores(*number), if *number < 0 { 2 } else { 4 }),
            Formula::Variable(variable) => (name_of(variable), 4),
            Formula::Binary(operator, left, right) => {
                let (sign, binding) = operator.spelling();
                let side = |side: &Formula<V>, outer| side.spelled_within(outer, name_of);
                let text = match (operator, &**left) {
                    (Operator::Min | Operator::Max, _) => {
                        format!("{sign}({}, {})", side(left, 0), side(right, 0))
                    }
                    (Operator::Subtract, Formula::Number(0)) => format!("-{}", side(right, 3)),
                    (Operator::Power, _) => format!("{}{sign}{}", side(left, 4), side(right, 4)),
                    _ => format!("{}{sign}{}", side(left, binding), side(right, binding + 1)),
                };
                (text, binding)
            }
        };
        if binding < outer { format!("({text})") } else { text }
    }
}

fn with_underscores(number: i128) -> String {
    let mut text = number.to_string();
    let sign = usize::from(number < 0);
    if number.unsigned_abs() >= 10_000 {
        (sign + 1..text.len() - 2).rev().step_by(3).for_each(|at| text.insert(at, '_'));
    }
    text
}
