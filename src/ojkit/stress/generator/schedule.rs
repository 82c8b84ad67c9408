//! The order in which a steered generator's inputs are tried. It depends on the survey and the seed.
//!
//! The opening has the edges, the first small inputs, the largest inputs in every style and a
//! ladder of sizes up to them. Small inputs and rungs then take turns for ever. Every second small
//! input comes from the sweep, and the others are random.

use super::draws::{ANY_SITE, Draw};
use super::plan::{DrawPlan, DrawStrategy};
use super::profile::{GeneratorProfile, SiteRole};
use super::shape::{FULL, PLAIN_STYLES, Shape, ValuePattern};
use super::sweep::Sweep;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::stress::input::Stage;
use std::collections::VecDeque;
use std::iter;

/// The values whose bounds are tried in every combination.
const EDGE_SITES: usize = 4;
/// Few enough for a language that starts slowly to get past them in a few seconds.
const SMALL_INPUTS_FIRST: usize = 96;
const SMALL_INPUTS_PER_RUNG: usize = 12;
/// Each rung is this many times the size of the one below.
const RUNG_RATIO: u64 = 3;
/// Up to this size, a rung costs no more than a small input.
const LOW_RUNG: u64 = 100;
/// The styles in which the opening climbs the whole ladder.
const CLIMBING_STYLES: [ValuePattern; 2] = [ValuePattern::High, ValuePattern::Drawn];
/// The distance between the seeds of two cases, so that runs with neighbouring seeds share none.
const SEEDS_APART: u64 = 1_000_003;

/// What the generator is to make for one step.
#[derive(Clone, Debug)]
pub enum Wish {
    Shape(Shape),
    Plan(DrawPlan),
}

pub struct Planned {
    pub wish: Wish,
    pub seed: u64,
    pub stage: Stage,
    pub is_in_opening: bool,
}

enum Slot {
    Edge(Stage, DrawPlan),
    Small,
    Shaped(Stage, Shape),
}

pub struct Planner {
    survey: GeneratorProfile,
    seed: u64,
    rng: Rng,
    slots: VecDeque<Slot>,
    opening_steps: usize,
    steps: usize,
    small_steps: usize,
    sweep: Sweep,
}

/// The seed that a generator gets for one case. It fits the 32-bit `int` that most generators read.
pub fn seed_of_case(seed: u64, index: usize) -> u64 {
    seed.wrapping_add(SEEDS_APART.wrapping_mul(index as u64)) % i32::MAX as u64
}

impl Planner {
    pub fn new(survey: GeneratorProfile, seed: u64) -> Planner {
        let mut slots: VecDeque<Slot> = opening(&survey).into();
        let opening_steps = slots.len();
        slots.extend(rest_of_the_ladder(&survey).into_iter().flat_map(after_small_inputs));
        Planner {
            survey,
            seed,
            rng: Rng::new(seed),
            slots,
            opening_steps,
            steps: 0,
            small_steps: 0,
            sweep: Sweep::new(),
        }
    }

    /// `draws_of` runs the generator, for the sweep to see where it can go on.
    pub fn next(&mut self, draws_of: impl Fn(&DrawPlan) -> Result<Vec<Draw>>) -> Result<Planned> {
        if self.slots.is_empty() {
            let rung = self.random_rung();
            self.slots.extend(after_small_inputs(rung));
        }
        let seed = seed_of_case(self.seed, self.steps);
        let is_in_opening = self.steps < self.opening_steps;
        self.steps += 1;
        let (stage, wish) = match self.slots.pop_front() {
            Some(Slot::Edge(stage, orders)) => (stage, Wish::Plan(DrawPlan { seed, ..orders })),
            Some(Slot::Shaped(stage, shape)) => (stage, Wish::Shape(shape)),
            Some(Slot::Small) | None => (Stage::Small, self.small_input(draws_of)?),
        };
        Ok(Planned { wish, seed, stage, is_in_opening })
    }

    fn small_input(&mut self, draws_of: impl Fn(&DrawPlan) -> Result<Vec<Draw>>) -> Result<Wish> {
        self.small_steps += 1;
        let starting_with = |prefix: &[i64]| DrawPlan {
            values: prefix.iter().map(|&value| (ANY_SITE, value)).collect(),
            ..all_at(DrawStrategy::Simplest, &self.survey)
        };
        if self.small_steps % 2 == 1
            && let Some(prefix) = self.sweep.next(|prefix| draws_of(&starting_with(prefix)))?
        {
            return Ok(Wish::Plan(starting_with(&prefix)));
        }
        let most = (4 + self.small_steps / 16).min(10);
        Ok(Wish::Shape(Shape::even(ValuePattern::Tiny, self.rng.between(2, most) as u64)))
    }

    /// Any sizes, with each number of digits about as likely as any other.
    fn random_rung(&mut self) -> Shape {
        let bits = self.survey.top_size().clamp(1, FULL).ilog2() as usize + 1;
        let size = |rng: &mut Rng| {
            let most = 1 << rng.between(bits.min(3), bits);
            rng.between(most / 2, most - 1) as u64
        };
        let sizes = (0..self.survey.size_count().max(1)).map(|_| size(&mut self.rng)).collect();
        Shape { style: *self.rng.pick(&[ValuePattern::Mixed, ValuePattern::Drawn]), sizes }
    }
}

fn opening(survey: &GeneratorProfile) -> Vec<Slot> {
    let largest = |style: ValuePattern| Slot::Shaped(Stage::Largest, Shape::even(style, FULL));
    let rung =
        |style: ValuePattern, size: u64| Slot::Shaped(Stage::Medium, Shape::even(style, size));

    let mut slots = edges(survey);
    slots.extend(iter::repeat_with(|| Slot::Small).take(SMALL_INPUTS_FIRST));
    slots.extend(PLAIN_STYLES[..CLIMBING_STYLES.len()].iter().copied().map(largest));
    for size in rung_sizes(survey) {
        let styles: &[ValuePattern] =
            if size <= LOW_RUNG { &PLAIN_STYLES } else { &CLIMBING_STYLES };
        slots.extend(styles.iter().map(|&style| rung(style, size)));
    }
    slots.extend(PLAIN_STYLES[CLIMBING_STYLES.len()..].iter().copied().map(largest));
    slots.extend(one_size_alone(survey).map(|shape| Slot::Shaped(Stage::Largest, shape)));
    slots
}

/// Every draw at its least, then the first few values at each of their bounds.
fn edges(survey: &GeneratorProfile) -> Vec<Slot> {
    let first: Vec<_> = survey.with_purpose(SiteRole::Value).take(EDGE_SITES).collect();
    let mut all = vec![Slot::Edge(Stage::Small, all_at(DrawStrategy::Simplest, survey))];
    for raised in 0..1_usize << first.len() {
        let high = first.iter().enumerate().filter(|(at, _)| raised >> at & 1 == 1);
        let least = all_at(DrawStrategy::Low, survey);
        let orders =
            high.fold(least, |orders, (_, known)| orders.with(known.site, DrawStrategy::High));
        all.push(Slot::Edge(Stage::Medium, orders));
    }
    all
}

/// Every site at one habit, but for those that must vary. The seed is a fixed one.
fn all_at(habit: DrawStrategy, survey: &GeneratorProfile) -> DrawPlan {
    let orders = DrawPlan::uniform(1, habit, survey.small_budget());
    let varying = survey.with_purpose(SiteRole::VaryingValue);
    varying.fold(orders, |orders, known| orders.with(known.site, DrawStrategy::Counting))
}

/// From the bottom up. They are counted down from the top, so that none lies just below it.
fn rung_sizes(survey: &GeneratorProfile) -> Vec<u64> {
    let top = survey.top_size().min(FULL);
    let below = iter::successors(Some(top / RUNG_RATIO), |size| Some(size / RUNG_RATIO));
    let mut sizes: Vec<u64> = below.take_while(|&size| size >= 2).collect();
    sizes.reverse();
    sizes.push(FULL);
    sizes
}

/// Such as one test that takes the whole sum of `n`, or many nodes with few edges.
fn one_size_alone(survey: &GeneratorProfile) -> impl Iterator<Item = Shape> {
    let count = survey.size_count();
    let alone = move |full: usize| Shape {
        style: ValuePattern::Drawn,
        sizes: (0..count).map(|at| if at == full { FULL } else { 0 }).collect(),
    };
    (0..count.min(EDGE_SITES)).filter(move |_| count > 1).map(alone)
}

/// The rungs that the opening leaves out, from the bottom up.
fn rest_of_the_ladder(survey: &GeneratorProfile) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for size in rung_sizes(survey).into_iter().filter(|&size| size > LOW_RUNG) {
        let styles = PLAIN_STYLES.into_iter().filter(|style| !CLIMBING_STYLES.contains(style));
        shapes.extend(styles.map(|style| Shape::even(style, size)));
    }
    shapes.extend(one_size_alone(survey));
    shapes
}

/// Some inputs with small values, a few short ones with any values, and then the rung.
fn after_small_inputs(rung: Shape) -> impl Iterator<Item = Slot> {
    let small = iter::repeat_with(|| Slot::Small).take(SMALL_INPUTS_PER_RUNG);
    let short = [1, 3, 7].map(|size| Shape::even(ValuePattern::Mixed, size));
    small.chain(short.into_iter().chain([rung]).map(|shape| Slot::Shaped(Stage::Medium, shape)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stress::generator::plan::fake;
    use crate::stress::generator::profile::tests::survey_of;

    fn steps(seed: u64, count: usize) -> Vec<Planned> {
        let mut planner = Planner::new(survey_of(fake::list), seed);
        let mut next = || planner.next(|orders| Ok(fake::run(fake::list, orders).draws)).unwrap();
        (0..count).map(|_| next()).collect()
    }

    fn small_inputs(seed: u64, count: usize) -> Vec<String> {
        let survey = survey_of(fake::list);
        let text = |step: Planned| {
            let orders = match step.wish {
                Wish::Plan(orders) => orders,
                Wish::Shape(shape) => shape.orders(&survey, step.seed),
            };
            String::from_utf8(fake::run(fake::list, &orders).text.unwrap()).unwrap()
        };
        let is_small =
            |step: &Planned| step.stage == Stage::Small || matches!(step.wish, Wish::Plan(_));
        steps(seed, count).into_iter().filter(is_small).map(text).collect()
    }

    #[test]
    fn the_edges_come_first() {
        let edges = ["[1, 0, 1]", "[1, 0, 1]", "[1, 50, 1]", "[1, 0, 1000000]", "[1, 50, 1000000]"];
        assert_eq!(small_inputs(7, 5), edges);
    }

    #[test]
    fn the_opening_has_the_largest_input_in_every_style_and_is_short() {
        let mut opening = steps(1, 400);
        opening.retain(|step| step.is_in_opening);
        for style in PLAIN_STYLES {
            let is_wanted = |step: &Planned| matches!(&step.wish, Wish::Shape(shape) if *shape == Shape::even(style, FULL));
            assert!(opening.iter().any(|step| step.stage == Stage::Largest && is_wanted(step)));
        }
        assert!(opening.len() < 180, "{}", opening.len());
    }

    #[test]
    fn a_seed_fixes_the_inputs_and_its_neighbour_has_other_random_ones() {
        let inputs = small_inputs(7, 400);
        assert_eq!(inputs, small_inputs(7, 400));
        let is_long = |input: &&String| input.len() > 24;
        let others = small_inputs(8, 400);
        let shared = inputs.iter().filter(is_long).filter(|input| others.contains(input)).count();
        assert!(10 * shared < inputs.iter().filter(is_long).count());
    }

    #[test]
    fn neighbouring_runs_share_no_seeds() {
        assert_eq!([0, 1, 2].map(|index| seed_of_case(1, index)), [1, 1_000_004, 2_000_007]);
        assert_eq!([0, 1, 2].map(|index| seed_of_case(2, index)), [2, 1_000_005, 2_000_008]);
        assert!(seed_of_case(u64::MAX, 5) < 1 << 31);
    }
}
