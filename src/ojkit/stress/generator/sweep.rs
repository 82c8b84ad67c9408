//! The sweep: goes through the smallest sequences of draws in order, without repeats.
//!
//! A sequence is named by the rank of each value, 0 being the simplest, and its weight is the sum of
//! the ranks. What a generator draws next depends on what it has drawn, so the sequences form a
//! tree that unfolds as they are run: a child raises one rank by 1, at or after the index that its
//! parent raised. Breadth-first order then reaches each sequence once, lightest first.

use super::draws::Draw;
use crate::base::error::Result;
use std::collections::VecDeque;

/// The number of draws that the sweep varies. Later ones stay at their simplest.
const DRAWS_VARIED: usize = 32;

/// The first values of a sequence. The generator takes the simplest for the rest.
#[derive(Clone, Default)]
struct Prefix {
    values: Vec<i64>,
    /// The rank of the last value.
    rank: usize,
}

pub struct Sweep {
    waiting: VecDeque<Prefix>,
    /// The prefixes that have been handed out, and whose children are not known yet.
    parents: VecDeque<Prefix>,
}

impl Sweep {
    pub fn new() -> Sweep {
        Sweep { waiting: [Prefix::default()].into(), parents: VecDeque::new() }
    }

    /// The next prefix, or `None` once there is none. `draws_after` runs the generator on a prefix.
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
    let child = |index: usize| {
        let rank = if index == raised_before { parent.rank + 1 } else { 1 };
        let mut values: Vec<i64> = draws[..index].iter().map(|draw| draw.value).collect();
        values.push(draws[index].bounds.ranked(rank)?);
        Some(Prefix { values, rank })
    };
    (raised_before..draws.len().min(DRAWS_VARIED)).filter_map(child).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stress::generator::draws::Bounds;

    /// The draws of a generator of one or two bits: their count, and then the bits.
    fn draws_after(prefix: &[i64]) -> Vec<Draw> {
        let draw = |index: usize, low: i64| {
            let value = prefix.get(index).copied().unwrap_or(low);
            Draw { site: 1, bounds: Bounds { low, high: low + 1 }, value }
        };
        let count = draw(0, 1);
        [count].into_iter().chain((1..=count.value as usize).map(|index| draw(index, 0))).collect()
    }

    #[test]
    fn every_input_comes_once_and_the_lightest_first() {
        let mut sweep = Sweep::new();
        let mut inputs: Vec<Vec<i64>> = Vec::new();
        while let Some(prefix) = sweep.next(|prefix| Ok(draws_after(prefix))).unwrap() {
            inputs.push(draws_after(&prefix)[1..].iter().map(|draw| draw.value).collect());
        }
        assert_eq!(inputs, [&[0][..], &[0, 0], &[1], &[1, 0], &[0, 1], &[1, 1]]);
    }
}
