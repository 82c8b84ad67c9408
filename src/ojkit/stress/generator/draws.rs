//! A draw: one random number that a generator took, with its bounds and its site.

use crate::base::rng::Rng;
use std::iter;

/// A number that names one call in the generator's code that draws.
pub type Site = u64;
/// The site whose values and strategy serve every site that has none of its own.
pub const ANY_SITE: Site = 0;

/// The number of different fractions. A random fraction is a draw below this, divided by it.
const FRACTIONS: i64 = 1 << 53;
/// What counts as 1 where a fraction is scaled to a size. Each driver has the same figure.
const FRACTION_STEP: u64 = FRACTIONS as u64 / 10_000;
/// The most draws that a text may spell.
const MOST_SPELLED: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Bounds {
    pub low: i64,
    pub high: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Draw {
    pub site: Site,
    pub bounds: Bounds,
    pub value: i64,
}

impl Bounds {
    /// The value nearest to zero.
    pub fn simplest(self) -> i64 {
        0.clamp(self.low, self.high)
    }

    pub fn is_fraction(self) -> bool {
        self.high.abs_diff(self.low) == FRACTIONS as u64 - 2
    }

    /// Whether they are those of `rand()` or of an engine, and so say nothing of the problem.
    pub fn is_raw(self) -> bool {
        let is_short_rand = matches!(self, Bounds { low: 0, high: 32_766 | 32_767 });
        is_short_rand || self.steps_up() > 2_000_000_000
    }

    /// How many steps lead from the simplest value up to the upper bound.
    pub fn steps_up(self) -> u64 {
        let step = if self.is_fraction() { FRACTION_STEP } else { 1 };
        self.high.abs_diff(self.simplest()) / step
    }

    /// The value of this rank, counted from the simplest outwards: 0, 1, -1, 2 and so on.
    pub fn ranked(self, rank: usize) -> Option<i64> {
        if self.is_fraction() {
            // Neighbouring fractions make the same input, so a few far apart stand for them all.
            let share = [0.0, 0.5, 0.0001, 0.999, 0.25, 0.01, 0.75].get(rank)?;
            let offset = (share * FRACTIONS as f64) as i64;
            return Some(if rank == 0 { self.simplest() } else { self.low + offset });
        }
        let centre = self.simplest();
        let outwards =
            (1..=rank as i64).flat_map(|distance| [centre + distance, centre - distance]);
        let all = iter::once(centre).chain(outwards);
        all.filter(|value| (self.low..=self.high).contains(value)).nth(rank)
    }

    /// Any value at most `distance` from the simplest.
    pub fn within(self, distance: u64, rng: &mut Rng) -> i64 {
        let low = self.low.max(self.simplest().saturating_sub_unsigned(distance));
        let high = self.high.min(self.simplest().saturating_add_unsigned(distance));
        low + rng.below(low.abs_diff(high) as usize + 1) as i64
    }
}

impl Draw {
    pub fn simplest(&self) -> i64 {
        self.bounds.simplest()
    }

    pub fn distance(&self) -> u64 {
        self.value.abs_diff(self.simplest())
    }

    /// The measure that shrinking lowers. It is lowest for 0, then for 1, -1, 2, -2 and so on.
    pub fn complexity(&self) -> u64 {
        2 * self.distance() + u64::from(self.value < self.simplest())
    }

    /// The value `step` nearer to the simplest, if it is that far away.
    pub fn lowered(&self, step: u64) -> Option<i64> {
        let sign = (self.value - self.simplest()).signum();
        (1..=self.distance()).contains(&step).then(|| self.value - sign * step as i64)
    }
}

/// The values as `--draws` takes them: `3,7x5` is a 3 and then five 7s.
pub fn spell(draws: &[Draw]) -> String {
    let run = |equal: &[Draw]| match equal.len() {
        count @ 4.. => format!("{}x{count}", equal[0].value),
        count => vec![equal[0].value.to_string(); count].join(","),
    };
    draws.chunk_by(|a, b| a.value == b.value).map(run).collect::<Vec<_>>().join(",")
}

/// The inverse of `spell`.
pub fn parse(text: &str) -> Option<Vec<i64>> {
    let mut values = Vec::new();
    for run in text.split(',') {
        let (value, count) = run.split_once('x').unwrap_or((run, "1"));
        let count = count.parse().ok().filter(|&count| count <= MOST_SPELLED - values.len())?;
        values.extend(iter::repeat_n(value.parse::<i64>().ok()?, count));
    }
    Some(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_ranked_from_zero_outwards_within_their_bounds() {
        let ranked = |low, high| -> Vec<i64> {
            (0..5).map_while(|rank| Bounds { low, high }.ranked(rank)).collect()
        };
        assert_eq!(ranked(-1, 9), [0, 1, -1, 2, 3]);
        assert_eq!(ranked(3, 5), [3, 4, 5]);
        assert_eq!(ranked(-9, -8), [-8, -9]);
    }

    #[test]
    fn spelled_draws_are_short_and_read_back() {
        let values = [vec![3, -1, -1], vec![7; 500]].concat();
        let bounds = Bounds { low: -9, high: 9 };
        let draws: Vec<Draw> =
            values.iter().map(|&value| Draw { site: 1, bounds, value }).collect();
        assert_eq!(spell(&draws), "3,-1,-1,7x500");
        assert_eq!(parse("3,-1,-1,7x500"), Some(values));
        assert_eq!([parse("1,,2"), parse("1x99999999999")], [None, None]);
    }
}
