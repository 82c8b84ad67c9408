//! The interface between the harness and a generator's driver: a plan of draws goes in, and the
//! text and the draws that were made come out. Any language that follows it can be steered.
//!
//! The driver reads the plan from stdin, as four lines:
//!
//! 1. the path of the file for the record
//! 2. `SEED BUDGET RELAX_AFTER RECORDED`
//! 3. `SITE STRATEGY NUMBER` for each strategy
//! 4. `SITE VALUE` for each given value
//!
//! The generator prints its text. The driver then writes the record as three lines, even after an error
//! or a crash, if it still can:
//!
//! 1. the number of draws
//! 2. `SITE LOW HIGH REACHED` for each site
//! 3. `SITE LOW HIGH VALUE` for each recorded draw
//!
//! tests.rs has the table of plans and expected draws that every driver must pass.

use super::draws::{ANY_SITE, Bounds, Draw, Site};
use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

/// The draws that are recorded unless more are asked for. Recording all would slow large inputs.
pub const USUALLY_RECORDED: usize = 2000;
/// The draws that the largest input may take.
pub const MOST_DRAWS: usize = 10_000_000;

/// How a site chooses its values.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum DrawStrategy {
    /// The value nearest to zero.
    Simplest,
    Low,
    High,
    /// At random, as the generator itself would draw.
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

/// What the draws of one run are to be.
#[derive(Clone, Debug, Hash)]
pub struct DrawPlan {
    pub seed: u64,
    /// The strategy of each site. With none at all, the generator is only seeded.
    pub strategies: Vec<(Site, DrawStrategy)>,
    /// The values that a site uses up before it follows its strategy.
    pub values: Vec<(Site, i64)>,
    /// The number of draws after which the generator is taken to loop for ever.
    pub budget: usize,
    /// Whether the strategies give way after half the budget, so that the generator can finish.
    pub relaxes: bool,
    /// The number of draws to record.
    pub recorded: usize,
}

/// What came of one steered run.
#[derive(Clone, Debug, Default)]
pub struct Generated {
    /// What the generator printed. `None` if it crashed, looped or printed nothing.
    pub text: Option<Vec<u8>>,
    /// The last line of its error, or else how it crashed.
    pub error: Option<String>,
    pub time: Duration,
    pub has_timed_out: bool,
    pub draw_count: usize,
    /// The sites, in the order of their first draws.
    pub sites: Vec<SiteRecord>,
    /// The first draws, as many as were to be recorded.
    pub draws: Vec<Draw>,
}

/// What one site did in a run.
#[derive(Clone, Copy, Debug)]
pub struct SiteRecord {
    pub site: Site,
    /// The bounds of its first draw.
    pub bounds: Bounds,
    /// How far above the simplest value `DrawStrategy::Size` took it.
    pub reached: u64,
}

impl DrawStrategy {
    /// The strategy's name and number in a plan.
    fn words(self) -> (&'static str, u64) {
        match self {
            DrawStrategy::Simplest => ("simplest", 0),
            DrawStrategy::Low => ("low", 0),
            DrawStrategy::High => ("high", 0),
            DrawStrategy::Any => ("any", 0),
            DrawStrategy::Near(distance) => ("near", distance),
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
    /// A plan in which every site has the same strategy.
    pub fn uniform(seed: u64, strategy: DrawStrategy, budget: usize) -> DrawPlan {
        DrawPlan { budget, ..DrawPlan::unsteered(seed).with(ANY_SITE, strategy) }
    }

    pub fn unsteered(seed: u64) -> DrawPlan {
        DrawPlan {
            seed,
            strategies: Vec::new(),
            values: Vec::new(),
            budget: MOST_DRAWS,
            relaxes: false,
            recorded: USUALLY_RECORDED,
        }
    }

    /// The plan with another strategy for one site. Of two for one site, the later counts.
    pub fn with(mut self, site: Site, strategy: DrawStrategy) -> DrawPlan {
        self.strategies.push((site, strategy));
        self
    }

    /// The plan as a driver reads it.
    pub fn bytes(&self, record: &Path) -> Vec<u8> {
        let DrawPlan { seed, budget, recorded, .. } = self;
        let relax_after = if self.relaxes { budget / 2 } else { 0 };
        let mut text = format!("\n{seed} {budget} {relax_after} {recorded}\n");
        for (site, strategy) in &self.strategies {
            let (name, number) = strategy.words();
            _ = write!(text, "{site} {name} {number} ");
        }
        text.push('\n');
        for (site, value) in &self.values {
            _ = write!(text, "{site} {value} ");
        }
        [record.as_os_str().as_encoded_bytes(), text.as_bytes()].concat()
    }
}

impl Generated {
    pub fn new(text: Option<Vec<u8>>, record: &str) -> Generated {
        let mut lines = record.lines();
        let draw_count = lines.next().and_then(|count| count.parse().ok()).unwrap_or(0);
        let site = |Draw { site, bounds, value }| SiteRecord {
            site,
            bounds,
            reached: value.unsigned_abs(),
        };
        let sites = quadruples(lines.next()).into_iter().map(site).collect();
        Generated {
            text,
            draw_count,
            sites,
            draws: quadruples(lines.next()),
            ..Generated::default()
        }
    }

    pub fn is_recorded_whole(&self) -> bool {
        self.draws.len() == self.draw_count
    }
}

/// A line of the record, as groups of a site, two bounds and a number.
fn quadruples(line: Option<&str>) -> Vec<Draw> {
    let words = line.unwrap_or_default().split(' ');
    let numbers: Vec<i64> = words.map_while(|word| word.parse().ok()).collect();
    let draw = |&[site, low, high, value]: &[i64; 4]| Draw {
        site: site as Site,
        bounds: Bounds { low, high },
        value,
    };
    let draws = numbers.as_chunks().0.iter().map(draw);
    draws.filter(|draw| draw.bounds.low <= draw.bounds.high).collect()
}
