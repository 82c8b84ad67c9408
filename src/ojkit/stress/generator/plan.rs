//! The orders for one steered run of a generator, and its record. steering.py is the other end.
//!
//! Each is a file of three lines of words. The orders have `SEED BUDGET RELAX_AFTER RECORDED`, then
//! `SITE HABIT NUMBER` for each habit, then `SITE VALUE` for each given value. The record has the
//! number of draws, then `SITE LOW HIGH REACHED` for each site, then `SITE LOW HIGH VALUE` for each
//! recorded draw.

use super::draws::{ANY_SITE, Bounds, Draw, Site};
use std::fmt::Write;

/// Draws that are recorded unless more are asked for. Recording them all would slow large inputs.
pub const USUALLY_RECORDED: usize = 2000;
/// Draws that the largest input may take.
pub const MOST_DRAWS: usize = 10_000_000;

/// How a site chooses its values.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum DrawStrategy {
    /// The value nearest to zero.
    Simplest,
    Low,
    High,
    /// As the generator itself would draw.
    Any,
    /// At random, at most this far from the simplest.
    Near(u64),
    /// This far above the simplest, or the upper bound if that is nearer.
    Size(u64),
    /// At the upper bound in so many draws of 16, and else at the lower.
    Bounds(u64),
    /// One random value, again and again.
    Equal,
    /// From bound to bound in so many draws.
    Rising(u64),
    Falling(u64),
    /// Upwards from the simplest, one by one: the simplest values that differ.
    Counting,
}

#[derive(Clone, Debug, Hash)]
pub struct DrawPlan {
    pub seed: u64,
    /// With none at all, `random` is only seeded.
    pub habits: Vec<(Site, DrawStrategy)>,
    /// A site uses these up before it follows its habit.
    pub values: Vec<(Site, i64)>,
    /// The draws after which the generator is taken to loop for ever.
    pub budget: usize,
    /// Whether the habits give way after half the budget, so that the generator can finish.
    pub relaxes: bool,
    pub recorded: usize,
}

/// What a site did in one run.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    pub site: Site,
    /// Those of its first draw.
    pub bounds: Bounds,
    /// How far above the simplest value `DrawStrategy::Size` took it.
    pub reached: u64,
}

/// What came of one steered run.
#[derive(Clone, Debug, Default)]
pub struct Generated {
    /// `None` if the generator crashed, looped or printed nothing.
    pub text: Option<Vec<u8>>,
    pub draw_count: usize,
    /// In the order of their first draws.
    pub visits: Vec<Visit>,
    /// The first ones, as many as were to be recorded.
    pub draws: Vec<Draw>,
}

impl DrawStrategy {
    fn words(self) -> (&'static str, u64) {
        match self {
            DrawStrategy::Simplest => ("simplest", 0),
            DrawStrategy::Low => ("low", 0),
            DrawStrategy::High => ("high", 0),
            DrawStrategy::Any => ("any", 0),
            DrawStrategy::Near(reach) => ("near", reach),
            DrawStrategy::Size(size) => ("size", size),
            DrawStrategy::Bounds(sixteenths) => ("bounds", sixteenths),
            DrawStrategy::Equal => ("equal", 0),
            DrawStrategy::Rising(length) => ("rising", length),
            DrawStrategy::Falling(length) => ("falling", length),
            DrawStrategy::Counting => ("counting", 0),
        }
    }
}

impl DrawPlan {
    /// Every site keeps one habit.
    pub fn uniform(seed: u64, habit: DrawStrategy, budget: usize) -> DrawPlan {
        DrawPlan { habits: vec![(ANY_SITE, habit)], budget, ..DrawPlan::unsteered(seed) }
    }

    pub fn unsteered(seed: u64) -> DrawPlan {
        DrawPlan {
            seed,
            habits: Vec::new(),
            values: Vec::new(),
            budget: MOST_DRAWS,
            relaxes: false,
            recorded: USUALLY_RECORDED,
        }
    }

    /// Of two habits for one site, the later counts.
    pub fn with(mut self, site: Site, habit: DrawStrategy) -> DrawPlan {
        self.habits.push((site, habit));
        self
    }

    pub fn text(&self) -> String {
        let relax_after = if self.relaxes { self.budget / 2 } else { 0 };
        let mut text = format!("{} {} {relax_after} {}\n", self.seed, self.budget, self.recorded);
        for (site, habit) in &self.habits {
            let (name, number) = habit.words();
            let _ = write!(text, "{site} {name} {number} ");
        }
        text.push('\n');
        for (site, value) in &self.values {
            let _ = write!(text, "{site} {value} ");
        }
        text
    }
}

impl Generated {
    pub fn read(record: &str, text: Option<Vec<u8>>) -> Generated {
        let mut lines = record.lines();
        let draw_count = lines.next().and_then(|count| count.parse().ok()).unwrap_or(0);
        let visit = |draw: Draw| Visit {
            site: draw.site,
            bounds: draw.bounds,
            reached: draw.value.unsigned_abs(),
        };
        let visits = quadruples(lines.next()).into_iter().map(visit).collect();
        Generated { text, draw_count, visits, draws: quadruples(lines.next()) }
    }

    pub fn is_recorded_whole(&self) -> bool {
        self.draws.len() == self.draw_count
    }
}

fn quadruples(line: Option<&str>) -> Vec<Draw> {
    let words = line.unwrap_or_default().split(' ');
    let numbers: Vec<i64> = words.map_while(|word| word.parse().ok()).collect();
    let draw = |four: &[i64]| Draw {
        site: four[0] as Site,
        bounds: Bounds { low: four[1], high: four[2] },
        value: four[3],
    };
    numbers.chunks_exact(4).map(draw).filter(|draw| draw.bounds.low <= draw.bounds.high).collect()
}

/// Stands in for steering.py, so that plans can be tested without a process.
#[cfg(test)]
pub mod fake {
    use super::*;
    use crate::base::rng::Rng;

    /// Draws at a site between two bounds. `None` once the budget is spent.
    pub type Dice<'a> = &'a mut dyn FnMut(Site, i64, i64) -> Option<i64>;
    pub type Generator = fn(Dice) -> Option<Vec<i64>>;

    pub fn run(generator: Generator, orders: &DrawPlan) -> Generated {
        let mut trace = Generated::default();
        let mut rng = Rng::new(orders.seed);
        let mut given = orders.values.iter().map(|given| given.1);
        let numbers = generator(&mut |site, low, high| {
            let bounds = Bounds { low, high };
            if trace.visits.iter().all(|visit| visit.site != site) {
                trace.visits.push(Visit { site, bounds, reached: 0 });
            }
            let own = orders.habits.iter().rfind(|habit| habit.0 == site);
            let chosen = match own.unwrap_or(&orders.habits[0]).1 {
                DrawStrategy::Simplest => bounds.simplest(),
                DrawStrategy::Low => low,
                DrawStrategy::High => high,
                DrawStrategy::Near(reach) => bounds.within(reach, &mut rng),
                DrawStrategy::Size(size) => bounds.simplest() + size.min(bounds.headroom()) as i64,
                _ => bounds.within(u64::MAX, &mut rng),
            };
            let value = given.next().unwrap_or(chosen);
            trace.draws.push(Draw { site, bounds, value });
            (trace.draws.len() <= orders.budget).then_some(value)
        });
        let text = numbers.map(|numbers| format!("{numbers:?}").into());
        Generated { text, draw_count: trace.draws.len(), ..trace }
    }

    /// `n` at site 1, `k` at site 2, and `n` values at site 3.
    pub fn list(dice: Dice) -> Option<Vec<i64>> {
        let mut numbers = vec![dice(1, 1, 100_000)?, dice(2, 0, 50)?];
        for _ in 0..numbers[0] {
            numbers.push(dice(3, 1, 1_000_000)?);
        }
        Some(numbers)
    }
}
