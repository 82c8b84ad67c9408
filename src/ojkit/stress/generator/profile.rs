//! Learns what each site of a generator is for, by steering one site at a time.
//!
//! The profile is learnt with one fixed seed, so it depends on the generator alone.

use super::draws::{Bounds, Site};
use super::plan::{DrawPlan, DrawStrategy, Generated, MOST_DRAWS, SiteRecord};
use crate::base::error::Result;
use crate::stress::reference_limit::InputSize;
use std::collections::HashSet;
use std::time::SystemTime;

const PROFILE_SEED: u64 = 1;
const PROBE_BUDGET: usize = 100_000;
/// The number of sites that are probed. Further ones count as values.
const MOST_SITES_PROBED: usize = 24;
/// The least range of a size. A narrower site cannot make an input large, and mostly picks a kind
/// of query.
const LEAST_RANGE_OF_A_SIZE: u64 = 10;
/// The largest size that a probe tries.
const PROBE_SIZE: u64 = 32;
/// What a size stays at while later sites are probed, so that the loops below it run.
const HELD_SIZE: u64 = 6;

/// What a site is for.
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
    pub role: SiteRole,
    pub bounds: Bounds,
}

#[derive(Clone, Debug)]
pub struct GeneratorProfile {
    /// The sites, in the order of their first draws.
    pub sites: Vec<KnownSite>,
    /// A small input, and the draws that it took.
    pub sample: Vec<u8>,
    pub sample_draws: usize,
    /// The plan that made the sample, and when it did.
    pub sample_plan: DrawPlan,
    pub sample_time: SystemTime,
    /// Whether a size has a limit that no draw shows. It may be cut out of a raw number, as in
    /// `int n = rand(); n %= 1000;`, or come from a source that is not steered.
    pub has_hidden_size_limit: bool,
}

/// What only a steered generator has, or else why the generator is not steered.
pub type IfSteered<T> = std::result::Result<T, String>;

/// A function that runs the generator once.
pub type RunPlan<'a> = &'a dyn Fn(&DrawPlan) -> Result<Generated>;

impl GeneratorProfile {
    pub fn learn(run: RunPlan) -> Result<IfSteered<GeneratorProfile>> {
        let (mut plan, first) = match first_input(run)? {
            Ok(found) => found,
            Err(why) => return Ok(Err(why)),
        };
        let (sample_plan, sample_time) = (plan.clone(), SystemTime::now());
        plan.budget = (PROBE_BUDGET + 2 * first.draw_count).min(MOST_DRAWS);
        plan.recorded = 0;

        let mut prober = Prober { run, plan, sites: first.sites };
        let mut roles = Vec::new();
        while roles.len() < prober.sites.len().min(MOST_SITES_PROBED) {
            roles.push(prober.role_of(prober.sites[roles.len()])?);
        }
        roles.resize(prober.sites.len(), SiteRole::Value);
        let known = |(record, role): (&SiteRecord, SiteRole)| KnownSite {
            site: record.site,
            role,
            bounds: record.bounds,
        };
        let sites: Vec<KnownSite> = prober.sites.iter().zip(roles).map(known).collect();
        let is_raw_size = |known: &KnownSite| known.role == SiteRole::Size && known.bounds.is_raw();
        Ok(Ok(GeneratorProfile {
            has_hidden_size_limit: sites.iter().any(is_raw_size) || has_unsteered_size(run)?,
            sites,
            sample: first.text.unwrap_or_default(),
            sample_draws: first.draw_count,
            sample_plan,
            sample_time,
        }))
    }

    pub fn sites_with_role(&self, role: SiteRole) -> impl Iterator<Item = &KnownSite> {
        self.sites.iter().filter(move |known| known.role == role)
    }

    pub fn size_count(&self) -> usize {
        self.sites_with_role(SiteRole::Size).count()
    }

    /// The largest size that any site was seen to allow; 0 if no site is a size.
    pub fn top_size(&self) -> u64 {
        self.sites_with_role(SiteRole::Size).map(|known| known.bounds.steps_up()).max().unwrap_or(0)
    }

    /// The draws after which a small input is given up.
    pub fn small_budget(&self) -> usize {
        (3000 + 4 * self.sample_draws).min(MOST_DRAWS)
    }
}

/// The first plan that gives an input. A generator may loop on values that are too alike, or grow
/// too large on others.
fn first_input(run: RunPlan) -> Result<IfSteered<(DrawPlan, Generated)>> {
    let small = [4, 1, 64]
        .map(|reach| DrawPlan::uniform(PROFILE_SEED, DrawStrategy::Near(reach), PROBE_BUDGET));
    let mut error = None;
    for plan in
        small.into_iter().chain([DrawPlan::uniform(PROFILE_SEED, DrawStrategy::Any, MOST_DRAWS)])
    {
        let generated = run(&plan)?;
        error.clone_from(&generated.error);
        match (generated.draw_count, &generated.text) {
            (0, Some(_)) => return Ok(Err("ojkit sees none of its random numbers".into())),
            (_, Some(_)) => return Ok(Ok((plan, generated))),
            (0, None) => break,
            (_, None) => {}
        }
    }
    let error = error.map(|error| format!(" ({error})")).unwrap_or_default();
    Ok(Err(format!("it makes no input when ojkit chooses its numbers{error}")))
}

/// How large a run's input is, in draws and items together. It is 0 if there is none.
fn weight(generated: &Generated) -> usize {
    generated.text.as_ref().map_or(0, |text| generated.draw_count + InputSize::of(text).items)
}

/// Whether the same draws give inputs of different sizes, from seed to seed.
fn has_unsteered_size(run: RunPlan) -> Result<bool> {
    let mut weights = HashSet::new();
    for seed in 1..=3 {
        let plan = DrawPlan::uniform(seed, DrawStrategy::Counting, PROBE_BUDGET);
        weights.insert(weight(&run(&plan)?));
    }
    Ok(weights.len() > 1)
}

/// Runs the generator again and again, with one site steered in another way each time.
struct Prober<'a> {
    run: RunPlan<'a>,
    /// The plan that holds each probed site at a strategy under which the generator finishes.
    plan: DrawPlan,
    /// Every site met so far, with the widest bounds that it has shown.
    sites: Vec<SiteRecord>,
}

impl Prober<'_> {
    fn role_of(&mut self, record: SiteRecord) -> Result<SiteRole> {
        let site = record.site;
        if self.is_size(record)? {
            self.plan.strategies.push((site, DrawStrategy::Size(HELD_SIZE)));
            return Ok(SiteRole::Size);
        }
        // Both probes run in any case: each may lead to sites that the other does not.
        let probes = [self.probe(site, DrawStrategy::Low)?, self.probe(site, DrawStrategy::High)?];
        if probes.iter().any(|generated| generated.draw_count > self.plan.budget) {
            self.plan.strategies.push((site, DrawStrategy::Any));
            return Ok(SiteRole::VaryingValue);
        }
        // With this site held still, the next shows whether the two must differ.
        if probes[0].text.is_some() {
            self.plan.strategies.push((site, DrawStrategy::Low));
        }
        Ok(SiteRole::Value)
    }

    /// Whether the input grows with a site. It must grow twice, since a value that picks a branch
    /// can make it grow once.
    fn is_size(&mut self, record: SiteRecord) -> Result<bool> {
        let top = record.bounds.steps_up().min(PROBE_SIZE);
        if top < LEAST_RANGE_OF_A_SIZE {
            return Ok(false);
        }
        let mut weights = Vec::new();
        for size in [0, top / 2, top] {
            let generated = self.probe(record.site, DrawStrategy::Size(size))?;
            weights.push(weight(&generated));
        }
        let least_growth = top as usize / 4;
        Ok(weights.windows(2).all(|pair| pair[1] >= pair[0] + least_growth))
    }

    fn probe(&mut self, site: Site, strategy: DrawStrategy) -> Result<Generated> {
        let generated = (self.run)(&self.plan.clone().with(site, strategy))?;
        for record in &generated.sites {
            match self.sites.iter_mut().find(|known| known.site == record.site) {
                Some(known) if known.bounds.steps_up() < record.bounds.steps_up() => {
                    *known = *record
                }
                Some(_) => {}
                None => self.sites.push(*record),
            }
        }
        Ok(generated)
    }
}
