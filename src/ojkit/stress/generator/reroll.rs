//! Edits that draw all values anew at about their old size, mostly with one count a little lower.
//! They find simpler failures that no small step leads to.

use super::draws::{Draw, Site};
use super::edits::{Edit, Edits};
use super::lists::counted_lists;
use crate::base::hash::fingerprint;
use crate::base::rng::Rng;
use std::collections::{HashMap, HashSet};
use std::iter;
use std::sync::Arc;

const REROLLS: usize = 90;
const MOST_DRAWS_REROLLED: usize = 240;

pub fn edits(draws: &Arc<[Draw]>) -> Edits {
    if draws.len() > MOST_DRAWS_REROLLED {
        return Box::new(iter::empty());
    }
    let mut reroller = Reroller::new(draws.clone());
    let mut seen = HashSet::new();
    Box::new((0..REROLLS.min(40 * draws.len())).map(move |round| {
        let set = reroller.reroll(round % 3);
        seen.insert(set.clone()).then(|| Edit::setting(set))
    }))
}

struct Reroller {
    draws: Arc<[Draw]>,
    /// The indices of the draws that count others.
    counts: Vec<usize>,
    /// How far from the simplest each site has gone.
    distance: HashMap<Site, u64>,
    rng: Rng,
}

impl Reroller {
    fn new(draws: Arc<[Draw]>) -> Reroller {
        let mut distance = HashMap::new();
        for draw in draws.iter() {
            let most = distance.entry(draw.site).or_default();
            *most = draw.distance().max(*most);
        }
        let counts = counted_lists(draws.clone()).map(|counted| counted.index).collect();
        Reroller { rng: Rng::new(fingerprint(&draws) as u64), draws, counts, distance }
    }

    /// New values for all draws but the counts. One count goes down by `fewer`, and values may then
    /// be a little larger than before.
    fn reroll(&mut self, fewer: usize) -> Vec<(usize, i64)> {
        let lowered = (fewer > 0 && !self.counts.is_empty()).then(|| *self.rng.pick(&self.counts));
        let mut set = Vec::new();
        for (at, draw) in self.draws.iter().enumerate() {
            if lowered == Some(at) {
                set.push((at, draw.lowered(fewer as u64).unwrap_or(draw.simplest())));
            } else if !self.counts.contains(&at) {
                let distance = self.distance[&draw.site];
                let distance = if lowered.is_some() { distance + 1 } else { distance.min(8) };
                set.push((at, draw.bounds.within(distance, &mut self.rng)));
            }
        }
        set
    }
}
