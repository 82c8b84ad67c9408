//! Goes through the smallest sequences of draws in order, without repeats.
//!
//! A sequence is named by the rank of each value, 0 being the simplest, and its weight is the sum of
//! the ranks. What a generator draws next depends on what it has drawn, so the sequences form a
//! tree that unfolds as they are run: a child raises one rank by 1, at or after the place that its
//! parent raised. Breadth-first order then reaches each sequence once, lightest first.

use super::draws::Draw;
use crate::base::error::Result;
use std::collections::VecDeque;

/// Later draws stay at their simplest.
const PLACES: usize = 32;

/// The first values of a sequence. The generator takes the simplest for the rest.
#[derive(Clone, Default)]
struct Prefix {
    values: Vec<i64>,
    /// The rank of the last value.
    rank: usize,
}

pub struct Sweep {
    waiting: VecDeque<Prefix>,
    /// Handed out, but their children are not known yet.
    parents: VecDeque<Prefix>,
}

impl Sweep {
    pub fn new() -> Sweep {
        Sweep { waiting: [Prefix::default()].into(), parents: VecDeque::new() }
    }

    /// `draws_after` runs the generator on a prefix. `None` once there is no further sequence.
    pub fn next(
        &mut self,
        draws_after: impl Fn(&[i64]) -> Result<Vec<Draw>>,
    ) -> Result<Option<Vec<i64>>> {
        while self.waiting.is_empty() {
            let Some(parent) = self.parents.pop_front() else { return Ok(None) };
            self.waiting.extend(children(&parent, &draws_after(&parent.values)?));
        }
        let next = self.waiting.pop_front();
        self.parents.extend(next.clone());
        Ok(next.map(|prefix| prefix.values))
    }
}

fn children(parent: &Prefix, draws: &[Draw]) -> Vec<Prefix> {
    let raised_before = parent.values.len().saturating_sub(1);
    let child = |place: usize| {
        let rank = if place == raised_before { parent.rank + 1 } else { 1 };
        let mut values: Vec<i64> = draws[..place].iter().map(|draw| draw.value).collect();
        values.push(draws[place].bounds.ranked(rank)?);
        Some(Prefix { values, rank })
    };
    (raised_before..draws.len().min(PLACES)).filter_map(child).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stress::generator::draws::ANY_SITE;
    use crate::stress::generator::plan::fake::{self, Dice};
    use crate::stress::generator::plan::{DrawPlan, DrawStrategy};

    /// One or two values, each 0 or 1.
    fn bits(dice: Dice) -> Option<Vec<i64>> {
        (0..dice(1, 1, 2)?).map(|_| dice(2, 0, 1)).collect()
    }

    #[test]
    fn every_input_comes_once_and_the_lightest_first() {
        let run = |prefix: &[i64]| {
            let values = prefix.iter().map(|&value| (ANY_SITE, value)).collect();
            fake::run(bits, &DrawPlan { values, ..DrawPlan::uniform(1, DrawStrategy::Simplest, 9) })
        };
        let mut sweep = Sweep::new();
        let mut inputs = Vec::new();
        while let Some(prefix) = sweep.next(|prefix| Ok(run(prefix).draws)).unwrap() {
            inputs.push(String::from_utf8(run(&prefix).text.unwrap()).unwrap());
        }
        assert_eq!(inputs, ["[0]", "[0, 0]", "[1]", "[1, 0]", "[0, 1]", "[1, 1]"]);
    }
}
