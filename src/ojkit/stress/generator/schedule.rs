//! The order in which a steered generator's inputs are tried. It depends on the profile and the seed.
//!
//! The opening has the edges, the first small inputs, two of the largest inputs, and then every
//! pattern at rising sizes, up to the largest. Small and medium inputs then take turns for ever.
//! Every second small input comes from the sweep, and the others are random.

use super::draws::ANY_SITE;
use super::plan::{DrawPlan, DrawStrategy, MOST_DRAWS};
use super::profile::{GeneratorProfile, SiteRole};
use super::shape::{FULL, PLAIN_PATTERNS, Shape, ValuePattern};
use super::steered::SteeredGenerator;
use super::sweep::Sweep;
use super::unsteered::seed_of_case;
use crate::base::error::Result;
use crate::base::hash::checksum;
use crate::base::rng::Rng;
use crate::process::Runner;
use crate::stress::input::{InputKind, InputRequest, Recipe, Schedule};
use std::collections::VecDeque;
use std::iter;
use std::sync::Arc;

/// The number of values whose bounds are tried in every combination.
const EDGE_SITES: usize = 4;
/// The small inputs of the opening. A language that starts slowly gets past them in a few seconds.
const SMALL_INPUTS_FIRST: usize = 96;
const SMALL_INPUTS_PER_MEDIUM: usize = 12;
const AS_DRAWN_PER_MEDIUM: usize = 8;
/// The small inputs after which a random medium one may be twice as large.
const SMALL_INPUTS_PER_DOUBLING: usize = 64;
/// The ratio of each medium size to the one below.
const SIZE_RATIO: u64 = 3;
/// The patterns whose largest inputs test the limits before a slow reference can hold that up.
const PATTERNS_FOR_LIMITS: [ValuePattern; 2] = [ValuePattern::High, ValuePattern::Drawn];

/// An input that is due, before it has its seed.
enum Scheduled {
    Edge(DrawPlan),
    ForLimits(Shape),
    /// A medium input of the opening, which leads up to a largest one.
    TowardsLargest(Shape),
    Largest(Shape),
    EndOfBatch,
    Medium(Shape),
    /// An input with every draw at random. No shape leads to the larger ones if a limit is hidden.
    AsDrawn,
    /// The next of the sweep, or a random tiny input.
    Small,
}

struct Scheduler {
    generator: Arc<SteeredGenerator>,
    seed: u64,
    rng: Rng,
    due: VecDeque<Scheduled>,
    is_in_opening: bool,
    requests: usize,
    small_requests: usize,
    sweep: Sweep,
}

pub fn of(generator: Arc<SteeredGenerator>, seed: u64) -> Schedule {
    let due: VecDeque<Scheduled> = opening(&generator.profile).into();
    let mut scheduler = Scheduler {
        generator,
        seed,
        rng: Rng::new(seed),
        due,
        is_in_opening: true,
        requests: 0,
        small_requests: 0,
        sweep: Sweep::new(),
    };
    Box::new(move |runner| scheduler.next(runner))
}

impl Scheduler {
    fn next(&mut self, runner: &Runner) -> Result<Option<InputRequest>> {
        if self.due.is_empty() {
            self.is_in_opening = false;
            let shape = self.random_shape();
            self.due.extend(after_small_inputs(shape));
            if self.generator.profile.has_hidden_size_limit {
                self.due.extend(iter::repeat_with(|| Scheduled::AsDrawn).take(AS_DRAWN_PER_MEDIUM));
            }
        }
        let seed = seed_of_case(self.seed, self.requests);
        self.requests += 1;
        let is_in_opening = self.is_in_opening;
        let usual = if is_in_opening { InputKind::Early } else { InputKind::Ordinary };
        let (recipe, kind) = match self.due.pop_front().unwrap_or(Scheduled::Small) {
            Scheduled::Edge(plan) => (self.generator.of_plan(DrawPlan { seed, ..plan }), usual),
            Scheduled::ForLimits(shape) => (self.largest(shape), InputKind::ForLimits),
            Scheduled::Largest(shape) => (self.largest(shape), InputKind::Thorough),
            Scheduled::TowardsLargest(shape) if self.generator.is_exhausted(&shape) => {
                return self.next(runner);
            }
            Scheduled::TowardsLargest(shape) | Scheduled::Medium(shape) => {
                (self.generator.of_shape(shape, seed), usual)
            }
            Scheduled::AsDrawn => (
                self.generator.of_plan(DrawPlan::uniform(seed, DrawStrategy::Any, MOST_DRAWS)),
                usual,
            ),
            Scheduled::Small => (self.small_input(seed, runner)?, usual),
            Scheduled::EndOfBatch => return Ok(None),
        };
        Ok(Some(InputRequest { recipe, kind, is_in_opening }))
    }

    /// The seed depends on the shape, so that an input which has tested the limits comes again to have
    /// its answer compared.
    fn largest(&self, shape: Shape) -> Recipe {
        let seed = seed_of_case(self.seed, checksum(shape.to_string().as_bytes()) as usize);
        self.generator.of_shape(shape, seed)
    }

    fn small_input(&mut self, seed: u64, runner: &Runner) -> Result<Recipe> {
        self.small_requests += 1;
        let generator = &self.generator;
        let starting_with = |prefix: &[i64]| DrawPlan {
            values: prefix.iter().map(|&value| (ANY_SITE, value)).collect(),
            ..all_at(DrawStrategy::Simplest, &generator.profile)
        };
        let draws_after = |prefix: &[i64]| Ok(generator.run(&starting_with(prefix), runner)?.draws);
        if self.small_requests % 2 == 1
            && let Some(prefix) = self.sweep.next(draws_after)?
        {
            return Ok(generator.of_plan(starting_with(&prefix)));
        }
        let size = self.rng.between(2, (4 + self.small_requests / 16).min(10));
        Ok(generator.of_shape(Shape::even(ValuePattern::Tiny, size as u64), seed))
    }

    /// A shape of any sizes, with each number of digits about as likely as any other. Large sizes
    /// come only later, so that they leave time for the small inputs.
    fn random_shape(&mut self) -> Shape {
        let profile = &self.generator.profile;
        let top_bits = profile.top_size().clamp(1, FULL).ilog2() as usize + 1;
        let bits = top_bits.min(4 + self.small_requests / SMALL_INPUTS_PER_DOUBLING);
        let size = |rng: &mut Rng| {
            let most = 1 << rng.between(bits.min(3), bits);
            rng.between(most / 2, most - 1) as u64
        };
        let sizes = (0..profile.size_count().max(1)).map(|_| size(&mut self.rng)).collect();
        Shape { pattern: *self.rng.pick(&[ValuePattern::Mixed, ValuePattern::Drawn]), sizes }
    }
}

fn opening(profile: &GeneratorProfile) -> Vec<Scheduled> {
    let largest = |pattern| Shape::even(pattern, FULL);
    let mut inputs = edges(profile);
    inputs.extend(iter::repeat_with(|| Scheduled::Small).take(SMALL_INPUTS_FIRST));
    // These run alone, so that a time-out needs no second run.
    for pattern in PATTERNS_FOR_LIMITS {
        inputs.extend([Scheduled::EndOfBatch, Scheduled::ForLimits(largest(pattern))]);
    }
    inputs.push(Scheduled::EndOfBatch);
    let shapes =
        Vec::from_iter(PLAIN_PATTERNS.map(largest).into_iter().chain(one_size_alone(profile)));
    for size in medium_sizes(profile) {
        inputs.extend(shapes.iter().map(|shape| Scheduled::TowardsLargest(shape.at_size(size))));
        inputs.push(Scheduled::EndOfBatch);
    }
    inputs.extend(shapes.into_iter().map(Scheduled::Largest));
    inputs
}

/// Every draw at its simplest, then the first few values at each of their bounds.
fn edges(profile: &GeneratorProfile) -> Vec<Scheduled> {
    let first: Vec<_> = profile.sites_with_role(SiteRole::Value).take(EDGE_SITES).collect();
    let mut edges = vec![Scheduled::Edge(all_at(DrawStrategy::Simplest, profile))];
    for raised in 0..1_usize << first.len() {
        let mut plan = all_at(DrawStrategy::Low, profile);
        for (_, known) in first.iter().enumerate().filter(|(at, _)| raised >> at & 1 == 1) {
            plan = plan.with(known.site, DrawStrategy::High);
        }
        edges.push(Scheduled::Edge(plan));
    }
    edges
}

/// The plan with one strategy for every site but those that must vary. Its seed is a fixed one.
fn all_at(strategy: DrawStrategy, profile: &GeneratorProfile) -> DrawPlan {
    let plan = DrawPlan::uniform(1, strategy, profile.small_budget());
    let varying = profile.sites_with_role(SiteRole::VaryingValue);
    varying.fold(plan, |plan, known| plan.with(known.site, DrawStrategy::Counting))
}

/// The medium sizes, rising. They are counted down from the top, so that none lies just below it.
fn medium_sizes(profile: &GeneratorProfile) -> Vec<u64> {
    let top = profile.top_size().min(FULL);
    let below = iter::successors(Some(top / SIZE_RATIO), |size| Some(size / SIZE_RATIO));
    let mut sizes: Vec<u64> = below.take_while(|&size| size >= 2).collect();
    sizes.reverse();
    sizes
}

/// The shapes with only one size at its largest, such as many nodes with few edges.
fn one_size_alone(profile: &GeneratorProfile) -> impl Iterator<Item = Shape> {
    let count = profile.size_count();
    let alone = move |full: usize| Shape {
        pattern: ValuePattern::Drawn,
        sizes: (0..count).map(|at| if at == full { FULL } else { 0 }).collect(),
    };
    let shapes = if count > 1 { count.min(EDGE_SITES) } else { 0 };
    (0..shapes).map(alone)
}

/// Some inputs with small values, a few short ones with any values, and then the shape.
fn after_small_inputs(shape: Shape) -> impl Iterator<Item = Scheduled> {
    let small = iter::repeat_with(|| Scheduled::Small).take(SMALL_INPUTS_PER_MEDIUM);
    let short = [1, 3, 7].map(|size| Shape::even(ValuePattern::Mixed, size));
    let medium = short.into_iter().chain([shape]);
    small.chain(medium.map(Scheduled::Medium))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stress::generator::draws::Bounds;
    use crate::stress::generator::profile::KnownSite;

    #[test]
    fn the_opening_has_every_pattern_at_every_size_and_is_short() {
        let site = |site, role| KnownSite { site, role, bounds: Bounds { low: 1, high: 100_000 } };
        let opening = opening(&GeneratorProfile {
            sites: vec![
                site(1, SiteRole::Size),
                site(2, SiteRole::Value),
                site(3, SiteRole::Value),
            ],
            sample: Vec::new(),
            sample_draws: 5,
            sample_plan: DrawPlan::unsteered(1),
            sample_time: std::time::UNIX_EPOCH,
            has_hidden_size_limit: false,
        });
        for pattern in PLAIN_PATTERNS {
            for size in [3703, 11_111, 33_333, FULL] {
                let wanted = Shape::even(pattern, size);
                let is_wanted = |input: &Scheduled| matches!(input, Scheduled::TowardsLargest(shape) | Scheduled::Largest(shape) if *shape == wanted);
                assert!(opening.iter().any(is_wanted), "{wanted}");
            }
        }
        assert!(opening.len() < 220, "{}", opening.len());
    }
}
