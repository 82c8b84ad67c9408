//! Tells how a generator's inputs stand to the page: which bounds none has reached, and which limit
//! one breaks.

use super::InputSpec;
use super::formula::{ANY_VALUE, Formula, Interval};
use super::ranges::Ranges;
use super::rule::Rule;
use crate::base::lock;
use std::sync::Mutex;

/// The least and the greatest value that each variable has had.
pub struct Reach {
    pub spec: InputSpec,
    seen: Mutex<Vec<Option<Interval>>>,
}

impl Reach {
    pub fn new(spec: InputSpec) -> Reach {
        Reach { seen: Mutex::new(vec![None; spec.shape.variables.len()]), spec }
    }

    /// Takes note of an input, unless it has another shape than the page's.
    pub fn add(&self, input: &[u8]) {
        let Some(input) = self.spec.parse(&String::from_utf8_lossy(input)) else { return };
        for (seen, column) in lock(&self.seen).iter_mut().zip(&input.columns) {
            for &value in column {
                let (least, most) = seen.get_or_insert((value, value));
                (*least, *most) = (value.min(*least), value.max(*most));
            }
        }
    }

    /// The bounds of the page that no input has reached, such as `n = 100 (only 20)`. `None` if no
    /// input had the page's shape.
    pub fn missed_bounds(&self) -> Option<Vec<String>> {
        let seen = lock(&self.seen);
        seen.iter().flatten().next()?;
        let ranges = Ranges::new(&self.spec);
        let mut missed = Vec::new();
        for (id, variable) in self.spec.shape.variables.iter().enumerate() {
            let own = Formula::Variable(id);
            let stated = self.spec.limits.iter().filter(|limit| limit.sentence.is_some());
            let sides = Vec::from_iter(stated.filter_map(|limit| match &limit.rule {
                Rule::AtMost(low, high) => Some((low, high)),
                _ => None,
            }));
            // An even number stops short of an odd bound.
            let slack = self.spec.remainder(id).map(|(_, divisor)| divisor.unsigned_abs() - 1);
            let ((low, high), (least, most)) = (ranges.intervals[id], seen[id].unzip());
            let ends = [
                (
                    sides.iter().any(|(low, high)| **high == own && low.constant().is_some()),
                    low,
                    least,
                ),
                (
                    sides.iter().any(|(low, high)| **low == own && high.constant().is_some()),
                    high,
                    most,
                ),
            ];
            for (is_upper, (is_stated, bound, reached)) in [false, true].into_iter().zip(ends) {
                let is_reached = reached.is_some_and(|value| {
                    value.abs_diff(bound) <= slack.unwrap_or(0) || (value > bound) == is_upper
                });
                let is_exact = bound.unsigned_abs() < ANY_VALUE.1.unsigned_abs() / 2;
                if is_stated && is_exact && !is_reached {
                    let nearest =
                        reached.map(|value| format!(" (only {})", variable.kind.spell(value)));
                    missed.push(format!(
                        "{} = {}{}",
                        variable.name,
                        variable.kind.spell(bound),
                        nearest.unwrap_or_default()
                    ));
                }
            }
        }
        Some(missed)
    }

    /// A sentence of the page that an input breaks.
    pub fn broken_sentence(&self, input: &[u8]) -> Option<&str> {
        let input = self.spec.parse(&String::from_utf8_lossy(input))?;
        let mut broken =
            self.spec.limits.iter().filter(|limit| !limit.rule.holds(&self.spec.shape, &input));
        broken.find_map(|limit| limit.sentence.as_deref())
    }
}
