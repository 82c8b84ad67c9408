//! Learns what each site of a generator is for, by steering one site at a time.
//!
//! The survey uses one fixed seed, so it depends on the generator alone.

use super::draws::{Bounds, Site};
use super::plan::{DrawPlan, DrawStrategy, Generated, MOST_DRAWS, Visit};
use crate::base::error::Result;
use crate::stress::reference_limit::InputSize;

const SEED: u64 = 1;
const PROBE_BUDGET: usize = 100_000;
/// Further sites count as values.
const MOST_SITES_PROBED: usize = 24;
/// A site with less headroom cannot make an input large, and mostly picks a kind of query.
const LEAST_HEADROOM_OF_A_SIZE: u64 = 10;
/// The largest size that a probe tries.
const PROBE_SIZE: u64 = 32;
/// What a size stays at while later sites are probed, so that the loops below it run.
const RESTING_SIZE: u64 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SiteRole {
    /// The input grows with it, as with `n`.
    Size,
    Value,
    /// A value that is drawn until it differs from others, so that it cannot be held still.
    VaryingValue,
}

#[derive(Clone, Copy, Debug)]
pub struct KnownSite {
    pub site: Site,
    pub purpose: SiteRole,
    pub bounds: Bounds,
}

#[derive(Clone, Debug)]
pub struct GeneratorProfile {
    /// In the order of their first draws.
    pub sites: Vec<KnownSite>,
    /// A small input, and the draws that it took.
    pub sample: Vec<u8>,
    pub sample_draws: usize,
    /// Whether the same orders give the same input.
    pub repeats_itself: bool,
}

/// Runs the generator once.
pub type Run<'a> = &'a dyn Fn(&DrawPlan) -> Result<Generated>;

impl GeneratorProfile {
    /// `None` if the generator makes no input when it is steered, or draws nothing.
    pub fn take(run: Run) -> Result<Option<GeneratorProfile>> {
        let Some((mut orders, first)) = first_input(run)? else { return Ok(None) };
        let repeats_itself = run(&orders)?.text == first.text;
        orders.budget = (PROBE_BUDGET + 2 * first.draw_count).min(MOST_DRAWS);
        orders.recorded = 0;

        let mut prober = Prober { run, orders, visits: first.visits };
        let mut purposes = Vec::new();
        while purposes.len() < prober.visits.len().min(MOST_SITES_PROBED) {
            purposes.push(prober.purpose_of(prober.visits[purposes.len()])?);
        }
        purposes.resize(prober.visits.len(), SiteRole::Value);
        let known = |(visit, purpose): (&Visit, SiteRole)| KnownSite {
            site: visit.site,
            purpose,
            bounds: visit.bounds,
        };
        Ok(Some(GeneratorProfile {
            sites: prober.visits.iter().zip(purposes).map(known).collect(),
            sample: first.text.unwrap_or_default(),
            sample_draws: first.draw_count,
            repeats_itself,
        }))
    }

    pub fn with_purpose(&self, purpose: SiteRole) -> impl Iterator<Item = &KnownSite> {
        self.sites.iter().filter(move |known| known.purpose == purpose)
    }

    pub fn size_count(&self) -> usize {
        self.with_purpose(SiteRole::Size).count()
    }

    /// The largest size that any site was seen to allow; 0 if no site is a size.
    pub fn top_size(&self) -> u64 {
        self.with_purpose(SiteRole::Size).map(|known| known.bounds.headroom()).max().unwrap_or(0)
    }

    /// The draws after which a small input is given up.
    pub fn small_budget(&self) -> usize {
        (3000 + 4 * self.sample_draws).min(MOST_DRAWS)
    }
}

/// A generator may loop on values that are too alike, or grow too large on others.
fn first_input(run: Run) -> Result<Option<(DrawPlan, Generated)>> {
    let small =
        [4, 1, 64].map(|reach| DrawPlan::uniform(SEED, DrawStrategy::Near(reach), PROBE_BUDGET));
    for orders in small.into_iter().chain([DrawPlan::uniform(SEED, DrawStrategy::Any, MOST_DRAWS)])
    {
        let trace = run(&orders)?;
        if trace.draw_count == 0 {
            break;
        }
        if trace.text.is_some() {
            return Ok(Some((orders, trace)));
        }
    }
    Ok(None)
}

struct Prober<'a> {
    run: Run<'a>,
    /// Holds each site that has been probed at a habit under which the generator finishes.
    orders: DrawPlan,
    /// Every site met so far, with the widest bounds that it has shown.
    visits: Vec<Visit>,
}

impl Prober<'_> {
    fn purpose_of(&mut self, visit: Visit) -> Result<SiteRole> {
        let site = visit.site;
        if self.is_size(visit)? {
            self.orders.habits.push((site, DrawStrategy::Size(RESTING_SIZE)));
            return Ok(SiteRole::Size);
        }
        // Both probes run in any case: each may lead to sites that the other does not.
        let probes = [self.probe(site, DrawStrategy::Low)?, self.probe(site, DrawStrategy::High)?];
        if probes.iter().any(|trace| trace.draw_count > self.orders.budget) {
            self.orders.habits.push((site, DrawStrategy::Any));
            return Ok(SiteRole::VaryingValue);
        }
        // With this site held still, the next shows whether the two must differ.
        if probes[0].text.is_some() {
            self.orders.habits.push((site, DrawStrategy::Low));
        }
        Ok(SiteRole::Value)
    }

    /// The input must grow twice, since a value that picks a branch can make it grow once.
    fn is_size(&mut self, visit: Visit) -> Result<bool> {
        let top = visit.bounds.headroom().min(PROBE_SIZE);
        if top < LEAST_HEADROOM_OF_A_SIZE {
            return Ok(false);
        }
        let mut weights = Vec::new();
        for size in [0, top / 2, top] {
            let trace = self.probe(visit.site, DrawStrategy::Size(size))?;
            let weight = |text: Vec<u8>| trace.draw_count + InputSize::of(&text).items;
            weights.push(trace.text.map_or(0, weight));
        }
        let least_growth = top as usize / 4;
        Ok(weights.windows(2).all(|pair| pair[1] >= pair[0] + least_growth))
    }

    fn probe(&mut self, site: Site, habit: DrawStrategy) -> Result<Generated> {
        let trace = (self.run)(&self.orders.clone().with(site, habit))?;
        for visit in &trace.visits {
            match self.visits.iter_mut().find(|known| known.site == visit.site) {
                Some(known) if known.bounds.headroom() < visit.bounds.headroom() => *known = *visit,
                Some(_) => {}
                None => self.visits.push(*visit),
            }
        }
        Ok(trace)
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::stress::generator::plan::fake::{self, Dice};

    pub fn survey_of(generator: fake::Generator) -> GeneratorProfile {
        GeneratorProfile::take(&|orders| Ok(fake::run(generator, orders))).unwrap().unwrap()
    }

    fn purposes(generator: fake::Generator) -> Vec<SiteRole> {
        survey_of(generator).sites.iter().map(|known| known.purpose).collect()
    }

    #[test]
    fn a_site_is_a_size_if_the_input_grows_with_it() {
        assert_eq!(purposes(fake::list), [SiteRole::Size, SiteRole::Value, SiteRole::Value]);
        assert_eq!(survey_of(fake::list).top_size(), 99_999);
    }

    #[test]
    fn of_two_values_that_must_differ_one_is_never_held_still() {
        fn edge(dice: Dice) -> Option<Vec<i64>> {
            loop {
                let ends = vec![dice(1, 1, 900)?, dice(2, 1, 900)?];
                if ends[0] != ends[1] {
                    return Some(ends);
                }
            }
        }
        assert_eq!(purposes(edge), [SiteRole::Value, SiteRole::VaryingValue]);
    }

    #[test]
    fn a_value_that_picks_a_longer_branch_is_no_size() {
        fn queries(dice: Dice) -> Option<Vec<i64>> {
            let length = |kind: i64| if kind < 10 { 1 } else { 3 };
            (0..50)
                .map(|_| dice(1, 1, 100))
                .try_fold(Vec::new(), |all, kind| Some([all, vec![0; length(kind?)]].concat()))
        }
        assert_eq!(purposes(queries), [SiteRole::Value]);
    }
}
