//! The random draws that made an input, and the edits that may make a simpler one.
//!
//! An edit need not be sound: the generator reads whatever is left, takes the simplest value where
//! nothing is, and so still prints an input that it could have made.

use crate::base::hash::fingerprint;
use crate::base::rng::Rng;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::iter;
use std::ops::Range;
use std::sync::Arc;

/// Up to this many draws, edits that change any two of them are tried.
const FEW: usize = 24;
/// A value further than this from the simplest, or more draws than this, make an input large.
pub const LARGE: u64 = 30;
const REROLLS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Draw {
    /// The place in the generator that asked for it. Each site is replayed from its own values.
    pub site: u64,
    pub low: i64,
    pub high: i64,
    pub value: i64,
}

impl Draw {
    /// The value nearest to zero.
    fn simplest(&self) -> i64 {
        0.clamp(self.low, self.high)
    }

    pub fn distance(&self) -> u64 {
        self.value.abs_diff(self.simplest())
    }

    /// 0, 1, -1, 2, -2 and so on.
    pub fn complexity(&self) -> u64 {
        2 * self.distance() + u64::from(self.value < self.simplest())
    }

    /// Any value at most `reach` from the simplest.
    fn within(&self, reach: u64, rng: &mut Rng) -> i64 {
        let low = self.low.max(self.simplest().saturating_sub_unsigned(reach));
        let high = self.high.min(self.simplest().saturating_add_unsigned(reach));
        low + rng.below(low.abs_diff(high) as usize + 1) as i64
    }

    /// The value `step` nearer to the simplest, if it is that far away.
    fn lowered(&self, step: u64) -> Option<i64> {
        let sign = (self.value - self.simplest()).signum();
        (1..=self.distance()).contains(&step).then(|| self.value - sign * step as i64)
    }
}

/// What steering.py wrote. Nothing, if the file still holds the plan.
pub fn read(text: &str) -> Vec<Draw> {
    let numbers: Vec<i64> =
        text.split_ascii_whitespace().map_while(|word| word.parse().ok()).collect();
    let draw = |n: &[i64]| Draw { site: n[0] as u64, low: n[1], high: n[2], value: n[3] };
    numbers.chunks_exact(4).map(draw).filter(|draw| draw.low <= draw.high).collect()
}

#[derive(Clone, Default)]
pub struct Edit {
    set: Vec<(usize, i64)>,
    simplify: Range<usize>,
    remove: Vec<Range<usize>>,
}

impl Edit {
    fn setting(set: impl Into<Vec<(usize, i64)>>) -> Edit {
        Edit { set: set.into(), ..Edit::default() }
    }

    pub fn apply(&self, draws: &[Draw]) -> Vec<Draw> {
        let mut draws = draws.to_vec();
        self.set.iter().for_each(|&(at, value)| draws[at].value = value);
        draws[self.simplify.clone()].iter_mut().for_each(|draw| draw.value = draw.simplest());
        let is_kept = |at: &usize| !self.remove.iter().any(|range| range.contains(at));
        (0..draws.len()).filter(is_kept).map(|at| draws[at]).collect()
    }
}

type Edits = Box<dyn Iterator<Item = Option<Edit>> + Send>;
type Draws = Arc<[Draw]>;

/// Boldest first.
pub fn passes(draws: &Draws) -> [Edits; 9] {
    let passes: [fn(Draws) -> Edits; 9] = [
        lower_the_first,
        remove_counted_things,
        scale_down,
        simplify_runs,
        lower_equal_values,
        lower_each,
        remove_neighbours,
        remove_any_two,
        move_weight,
    ];
    passes.map(|pass| pass(draws.clone()))
}

/// `whole`, half of it, and so on down to 1.
fn halves(whole: usize) -> impl Iterator<Item = usize> {
    iter::successors((whole > 0).then_some(whole), |&part| (part > 1).then_some(part / 2))
}

/// Simpler values for a draw: the simplest few, one digit less, then a binary search from its
/// highest bit down.
fn ladder(draw: Draw) -> impl Iterator<Item = Option<i64>> {
    let least = (0..3).map(move |above| draw.lowered(draw.distance().checked_sub(above)?));
    let mirrored = Some(-draw.value).filter(|value| (1..=draw.high).contains(value));
    // As many steps for any value, so that a step keeps its place when the value changes.
    let steps =
        (0..63).rev().map(move |bit| draw.lowered(1 << bit).filter(|_| draw.distance() > 3));
    let tenth = draw.lowered(draw.value.abs_diff(draw.value / 10));
    least.chain([mirrored, tenth]).chain(steps)
}

fn lower(draws: Draws, places: Range<usize>) -> Edits {
    let edits =
        move |at: usize| ladder(draws[at]).map(move |value| Some(Edit::setting([(at, value?)])));
    Box::new(places.flat_map(edits))
}

/// The first draws are mostly counts, and each site then drops its last values.
fn lower_the_first(draws: Draws) -> Edits {
    let count = if draws.len() > FEW { 3 } else { 0 };
    lower(draws, 0..count)
}

fn lower_each(draws: Draws) -> Edits {
    let count = draws.len();
    lower(draws, 0..count)
}

/// Large values keep their proportions, and the reference gets quick sooner than one by one.
fn scale_down(draws: Draws) -> Edits {
    Box::new([10_000, 1000, 100, 10, 3, 2].into_iter().map(move |divisor| {
        let large = draws.iter().enumerate().filter(|(_, draw)| draw.distance() > LARGE);
        let set: Vec<(usize, i64)> = large.map(|(at, draw)| (at, draw.value / divisor)).collect();
        (set.len() > 1).then(|| Edit::setting(set))
    }))
}

fn simplify_runs(draws: Draws) -> Edits {
    let count = draws.len();
    let runs = halves(count).filter(|&length| length > 1);
    let runs = runs.flat_map(move |length| {
        (0..count).step_by(length).map(move |at| at..count.min(at + length))
    });
    Box::new(runs.map(move |simplify| {
        let changed = draws[simplify.clone()].iter().filter(|draw| draw.distance() > 0).count();
        (changed > 1).then(|| Edit { simplify, ..Edit::default() })
    }))
}

/// A failure that needs equal values is lost if one of them changes alone.
fn lower_equal_values(draws: Draws) -> Edits {
    let mut groups = BTreeMap::<i64, Vec<usize>>::new();
    draws.iter().enumerate().for_each(|(at, draw)| groups.entry(draw.value).or_default().push(at));
    let mut groups: Vec<Vec<usize>> = groups.into_values().collect();
    groups.sort();
    // A count may have the same value by chance, so each site's share is tried alone too.
    let site = |at: usize| draws[at].site;
    let shares = |group: &Vec<usize>| -> [Vec<usize>; 2] {
        let last = site(group[group.len() - 1]);
        let share: Vec<usize> = group.iter().copied().filter(|&at| site(at) == last).collect();
        [if share.len() < group.len() { share } else { Vec::new() }, group.clone()]
    };
    let groups: Vec<Vec<usize>> =
        groups.iter().flat_map(shares).filter(|group| group.len() > 1).collect();
    Box::new(groups.into_iter().flat_map(move |group| {
        let first = draws[group[0]];
        let all_to =
            move |value: i64| Edit::setting(Vec::from_iter(group.iter().map(|&at| (at, value))));
        ladder(first).map(move |value| value.map(&all_to))
    }))
}

/// The things that the draw at `count` may count: for each site that draws about that many times
/// before the count is drawn anew, the draws that make up each thing.
fn counted_things(draws: &[Draw], count: usize) -> Vec<Vec<Range<usize>>> {
    let Draw { site, value, .. } = draws[count];
    let end = (count + 1..draws.len()).find(|&at| draws[at].site == site).unwrap_or(draws.len());
    let mut starts = HashMap::<u64, Vec<usize>>::new();
    (count + 1..end).for_each(|at| starts.entry(draws[at].site).or_default().push(at));
    let mut lists: Vec<Vec<usize>> = starts.into_values().collect();
    lists.retain(|starts| starts.len() > 1 && (starts.len() as i64).abs_diff(value) <= 1);
    lists.sort();

    let mut all: Vec<Vec<Range<usize>>> = Vec::new();
    for starts in lists {
        let (first, last) = (starts[0], starts[starts.len() - 1]);
        // The second field of a thing starts no list of its own.
        if all.last().and_then(|things| things.last()).is_some_and(|thing| thing.end > first) {
            continue;
        }
        let own_sites: HashSet<u64> = draws[first..last].iter().map(|draw| draw.site).collect();
        let end = (last..end).find(|&at| !own_sites.contains(&draws[at].site)).unwrap_or(end);
        let ends = starts[1..].iter().copied().chain([end]);
        all.push(starts.iter().zip(ends).map(|(&start, end)| start..end).collect());
    }
    all
}

/// For each draw that may be a count, its place and what it counts.
fn counts(draws: Draws) -> impl Iterator<Item = (usize, Draw, Vec<Vec<Range<usize>>>)> {
    (0..draws.len()).filter_map(move |at| {
        let is_plausible =
            draws[at].distance() > 0 && (2..=(draws.len() - at) as i64).contains(&draws[at].value);
        let lists = Some(at).filter(|_| is_plausible).map(|at| counted_things(&draws, at))?;
        (!lists.is_empty()).then_some((at, draws[at], lists))
    })
}

/// Lowers a count, and removes the same things from each of its lists.
fn removal(
    at: usize,
    count: Draw,
    lists: &[Vec<Range<usize>>],
    gone: &[Range<usize>],
) -> Option<Edit> {
    let lowered = count.lowered(gone.iter().map(Range::len).sum::<usize>() as u64)?;
    let draws_of = |things: &Vec<Range<usize>>, run: &Range<usize>| {
        Some(things.get(run.start)?.start..things[run.end.min(things.len()) - 1].end)
    };
    let remove =
        lists.iter().flat_map(|things| gone.iter().filter_map(move |run| draws_of(things, run)));
    Some(Edit { remove: remove.collect(), ..Edit::setting([(at, lowered)]) })
}

fn remove_counted_things(draws: Draws) -> Edits {
    Box::new(counts(draws).flat_map(|(at, count, lists)| {
        let things = lists[0].len();
        let runs = halves(things / 2).flat_map(move |length| {
            (0..things).step_by(length).map(move |first| first..things.min(first + length))
        });
        runs.map(move |run| removal(at, count, &lists, &[run]))
    }))
}

/// Such as a bracket and its partner.
fn remove_any_two(draws: Draws) -> Edits {
    let small = counts(draws).filter(|(.., lists)| lists[0].len() <= FEW);
    Box::new(small.flat_map(|(at, count, lists)| {
        pairs(lists[0].len()).map(move |(a, b)| removal(at, count, &lists, &[a..a + 1, b..b + 1]))
    }))
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}

/// For loops whose count we cannot see: removes a few draws, and lowers one of the first by 1.
fn remove_neighbours(draws: Draws) -> Edits {
    let count = draws.len();
    let runs = (1..=3)
        .flat_map(move |length| (0..count.saturating_sub(length)).map(move |at| at..at + length));
    let choices = runs.flat_map(|run| [None, Some(0), Some(1)].map(|first| (run.clone(), first)));
    Box::new(choices.map(move |(run, first)| {
        let set = match first {
            Some(at) if at < run.start => vec![(at, draws[at].lowered(1)?)],
            None if draws[run.clone()].iter().any(|draw| draw.distance() > 0) => Vec::new(),
            _ => return None,
        };
        Some(Edit { remove: vec![run], ..Edit::setting(set) })
    }))
}

/// For failures that rest on a sum or a difference: what one draw loses, a later one gains or
/// loses too.
fn move_weight(draws: Draws) -> Edits {
    let count = if draws.len() <= FEW { draws.len() } else { 0 };
    Box::new(pairs(count).flat_map(move |(a, b)| {
        let (first, second) = (draws[a], draws[b]);
        let moved = |most: i64| {
            let weight = first.value - first.simplest();
            let raised = second.value.saturating_add(weight).clamp(second.low, most);
            let edit = Edit::setting([(a, first.value - (raised - second.value)), (b, raised)]);
            (raised != second.value && first.site == second.site).then_some(edit)
        };
        let lowered = |one: u64, other: u64| {
            Some(Edit::setting([(a, first.lowered(one)?), (b, second.lowered(other)?)]))
        };
        let common = first.distance().min(second.distance());
        let nines = 10_i64.saturating_pow(second.value.max(1).ilog10() + 1) - 1;
        [
            moved(second.high),
            (nines < second.high).then(|| moved(nines)).flatten(), // the text stays as short
            // As 100 comes down to 099.
            first
                .lowered(1)
                .filter(|_| b == a + 1)
                .map(|less| Edit::setting([(a, less), (b, second.high)])),
            lowered(common, common),
            lowered(first.distance() / 2, second.distance() / 2),
            lowered(1, 1).filter(|_| (2..10).contains(&common)),
        ]
    }))
}

/// New values of about the same size for all draws, mostly with one count a little lower. This
/// finds failures that no small step leads to.
pub fn rerolled(draws: Draws) -> impl Iterator<Item = Edit> {
    let mut rng = Rng::new(fingerprint(&draws) as u64);
    let counts: Vec<usize> = counts(draws.clone()).map(|(at, ..)| at).collect();
    let mut reach = HashMap::<u64, u64>::new();
    for draw in draws.iter() {
        let most = reach.entry(draw.site).or_default();
        *most = draw.distance().max(*most);
    }
    let (tries, mut seen) = (REROLLS.min(40 * draws.len()), HashSet::new());
    (0..if draws.len() <= 10 * FEW { tries } else { 0 }).filter_map(move |round| {
        let lowered = (!counts.is_empty() && round % 3 != 0).then(|| *rng.pick(&counts));
        let mut set = Vec::new();
        for (at, draw) in draws.iter().enumerate() {
            let value = match lowered {
                Some(count) if count == at => {
                    draw.lowered(1 + round as u64 % 3 / 2).unwrap_or(draw.simplest())
                }
                _ if counts.contains(&at) => draw.value,
                Some(_) => draw.within(reach[&draw.site] + 1, &mut rng),
                None => draw.within(reach[&draw.site].min(8), &mut rng),
            };
            set.push((at, value));
        }
        seen.insert(set.clone()).then(|| Edit::setting(set))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each draw is a site and a value from -100 to 100.
    fn offered(pass: fn(Draws) -> Edits, draws: &[(u64, i64)]) -> Vec<Vec<i64>> {
        let draws: Draws =
            draws.iter().map(|&(site, value)| Draw { site, low: -100, high: 100, value }).collect();
        let values = |edit: Edit| edit.apply(&draws).iter().map(|draw| draw.value).collect();
        pass(draws.clone()).flatten().map(values).collect()
    }

    #[test]
    fn integers_move_towards_zero() {
        let values = offered(lower_each, &[(1, -40)]);
        assert_eq!(values[..4], [[0], [-1], [-2], [40]]);
        assert!(values.iter().all(|value| value[0].abs() <= 40));
    }

    #[test]
    fn a_count_goes_down_with_any_one_of_its_things() {
        // Three tests, each a length and that many values.
        let tests = [(1, 3), (2, 1), (3, 7), (2, 2), (3, 8), (3, 9), (2, 1), (3, 6)];
        let all = offered(remove_counted_things, &tests);
        for rest in
            [&[2, 2, 8, 9, 1, 6][..], &[2, 1, 7, 1, 6], &[2, 1, 7, 2, 8, 9], &[3, 1, 7, 1, 9, 1, 6]]
        {
            assert!(all.contains(&rest.to_vec()), "{rest:?} in {all:?}");
        }
    }

    #[test]
    fn lists_of_one_count_lose_the_same_things() {
        let lists = [(1, 3), (2, 10), (2, 20), (2, 30), (3, 11), (3, 21), (3, 31)];
        assert!(offered(remove_counted_things, &lists).contains(&vec![2, 10, 30, 11, 31]));
        assert!(offered(remove_any_two, &lists).contains(&vec![1, 20, 21]));
    }

    #[test]
    fn weight_moves_between_two_draws_and_equal_values_stay_equal() {
        assert!(offered(move_weight, &[(1, 70), (1, 5), (1, 60)]).contains(&vec![30, 5, 100]));
        assert!(offered(lower_equal_values, &[(1, 70), (1, 5), (2, 70)]).contains(&vec![0, 5, 0]));
    }
}
