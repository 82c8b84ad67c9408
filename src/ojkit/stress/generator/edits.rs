//! The shrink passes on an input's draws, each as a sequence of edits.
//!
//! An edit need not be sound: the generator reads whatever is left, takes the simplest value where
//! nothing is, and so still prints an input that it could have made.

use super::draws::Draw;
use super::lists::{CountedLists, counted_lists};
use std::collections::BTreeMap;
use std::iter;
use std::ops::Range;
use std::sync::Arc;

/// The length up to which an input or a list counts as short.
const FEW: usize = 24;
/// The number of draws above which only the boldest edits are tried. The others would never end.
const MANY: usize = 1000;
const BOLDEST: usize = 14;
/// The distance from the simplest above which a value is a large one.
const LARGE: u64 = 30;

/// One change to the draws. Each draw is named by its index.
#[derive(Clone, Default)]
pub struct Edit {
    /// The draws that get new values.
    set: Vec<(usize, i64)>,
    /// The draws that get their simplest values.
    simplify: Range<usize>,
    remove: Vec<Range<usize>>,
}

/// The steps of one pass. `None` stands for a step that does not apply.
pub type Edits = Box<dyn Iterator<Item = Option<Edit>> + Send>;
type Draws = Arc<[Draw]>;

impl Edit {
    pub fn setting(set: impl Into<Vec<(usize, i64)>>) -> Edit {
        Edit { set: set.into(), ..Edit::default() }
    }

    pub fn apply(&self, draws: &[Draw]) -> Vec<Draw> {
        let mut draws = draws.to_vec();
        for &(at, value) in &self.set {
            draws[at].value = value;
        }
        for draw in &mut draws[self.simplify.clone()] {
            draw.value = draw.simplest();
        }
        let is_kept = |at: &usize| !self.remove.iter().any(|range| range.contains(at));
        (0..draws.len()).filter(is_kept).map(|at| draws[at]).collect()
    }
}

/// The passes for these draws, boldest first.
pub fn passes(draws: &Draws) -> Vec<Edits> {
    if draws.len() > MANY {
        let boldest = |edits: Edits| -> Edits { Box::new(edits.take(BOLDEST)) };
        return vec![boldest(remove_counted_items(draws.clone()))];
    }
    let passes: [fn(Draws) -> Edits; 9] = [
        lower_the_first,
        remove_counted_items,
        scale_down,
        simplify_runs,
        lower_equal_values,
        lower_each,
        remove_neighbours,
        remove_any_two,
        borrow_as_digits,
    ];
    passes.iter().map(|pass| pass(draws.clone())).collect()
}

/// `whole`, half of it, and so on down to 1.
fn halves(whole: usize) -> impl Iterator<Item = usize> {
    iter::successors((whole > 0).then_some(whole), |&part| (part > 1).then_some(part / 2))
}

/// `0..count` cut into runs of `length`.
fn runs(count: usize, length: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(length).map(move |start| start..count.min(start + length))
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}

/// The simplest few values, one digit less, then a binary search from the highest bit down.
fn simpler_values(draw: Draw) -> impl Iterator<Item = Option<i64>> {
    let least = (0..3).map(move |above| draw.lowered(draw.distance().checked_sub(above)?));
    let mirrored = Some(-draw.value).filter(|value| (1..=draw.bounds.high).contains(value));
    let tenth = draw.lowered(draw.value.abs_diff(draw.value / 10));
    // As many steps for any value, so that a step keeps its place when the value changes.
    let bits = (0..63)
        .rev()
        .map(move |bit| if draw.distance() > 3 { draw.lowered(1 << bit) } else { None });
    least.chain([mirrored, tenth]).chain(bits)
}

fn lower(draws: Draws, indices: Range<usize>) -> Edits {
    Box::new(indices.flat_map(move |at| {
        simpler_values(draws[at]).map(move |value| Some(Edit::setting([(at, value?)])))
    }))
}

/// Lowers the first draws of a long input. They are mostly counts, so lists lose their last items.
fn lower_the_first(draws: Draws) -> Edits {
    let count = if draws.len() > FEW { 3 } else { 0 };
    lower(draws, 0..count)
}

fn lower_each(draws: Draws) -> Edits {
    let count = draws.len();
    lower(draws, 0..count)
}

/// Divides all large values at once. That keeps a failure that rests on their proportions, as one of
/// a greedy choice does, and the reference soon gets quick.
fn scale_down(draws: Draws) -> Edits {
    Box::new([10_000, 1000, 100, 10, 3, 2].into_iter().map(move |divisor| {
        let large = draws.iter().enumerate().filter(|(_, draw)| draw.distance() > LARGE);
        let set: Vec<(usize, i64)> = large.map(|(at, draw)| (at, draw.value / divisor)).collect();
        (set.len() > 1).then(|| Edit::setting(set))
    }))
}

fn simplify_runs(draws: Draws) -> Edits {
    let count = draws.len();
    let lengths = halves(count).filter(|&length| length > 1);
    Box::new(lengths.flat_map(move |length| runs(count, length)).map(move |simplify| {
        let changed = draws[simplify.clone()].iter().filter(|draw| draw.distance() > 0).count();
        (changed > 1).then(|| Edit { simplify, ..Edit::default() })
    }))
}

/// Lowers equal values together. A failure that needs them equal is lost if one changes alone.
fn lower_equal_values(draws: Draws) -> Edits {
    Box::new(groups_of_equals(&draws).into_iter().flat_map(move |group| {
        simpler_values(draws[group[0]]).map(move |value| {
            let value = value?;
            Some(Edit::setting(Vec::from_iter(group.iter().map(|&at| (at, value)))))
        })
    }))
}

/// The indices of each value that is drawn twice or more. A count may have the same value by chance,
/// so the share of the group's last site comes first, as a group of its own.
fn groups_of_equals(draws: &[Draw]) -> Vec<Vec<usize>> {
    let mut by_value = BTreeMap::<i64, Vec<usize>>::new();
    for (at, draw) in draws.iter().enumerate() {
        by_value.entry(draw.value).or_default().push(at);
    }
    let mut whole_groups: Vec<Vec<usize>> = by_value.into_values().collect();
    whole_groups.sort();
    let mut groups = Vec::new();
    for group in whole_groups {
        let last_site = draws[group[group.len() - 1]].site;
        groups.push(group.iter().copied().filter(|&at| draws[at].site == last_site).collect());
        groups.push(group);
    }
    groups.dedup();
    groups.retain(|group| group.len() > 1);
    groups
}

/// Lowers a count, and removes the same items from each of its lists.
fn removal(counted: &CountedLists, gone: &[Range<usize>]) -> Option<Edit> {
    let lowered = counted.count.lowered(gone.iter().map(Range::len).sum::<usize>() as u64)?;
    let remove = gone.iter().flat_map(|items| counted.draws_of(items)).collect();
    Some(Edit { remove, ..Edit::setting([(counted.index, lowered)]) })
}

fn remove_counted_items(draws: Draws) -> Edits {
    Box::new(counted_lists(draws).flat_map(|counted| {
        let items = counted.items();
        let all_runs = halves(items / 2).flat_map(move |length| runs(items, length));
        all_runs.map(move |run| removal(&counted, &[run]))
    }))
}

/// Removes two items of a list at once, such as a bracket and its partner.
fn remove_any_two(draws: Draws) -> Edits {
    let short = counted_lists(draws).filter(|counted| counted.items() <= FEW);
    Box::new(short.flat_map(|counted| {
        pairs(counted.items()).map(move |(a, b)| removal(&counted, &[a..a + 1, b..b + 1]))
    }))
}

/// Removes a few draws in a row, and lowers one of the first by 1, for a count that `lists` misses.
fn remove_neighbours(draws: Draws) -> Edits {
    let count = draws.len();
    let short_runs = (1..=3)
        .flat_map(move |length| (0..count.saturating_sub(length)).map(move |at| at..at + length));
    Box::new(short_runs.flat_map(move |run| {
        let removing =
            |set: Vec<(usize, i64)>| Edit { remove: vec![run.clone()], ..Edit::setting(set) };
        let matters = draws[run.clone()].iter().any(|draw| draw.distance() > 0);
        let with_count = |at: usize| {
            let lowered = draws[..run.start].get(at)?.lowered(1)?;
            Some(removing(vec![(at, lowered)]))
        };
        [matters.then(|| removing(Vec::new())), with_count(0), with_count(1)]
    }))
}

/// Lowers a draw by 1 and raises the next to its bound, as 100 comes down to 099. A number that is
/// drawn digit by digit, as a very large one is, shrinks in no other way.
fn borrow_as_digits(draws: Draws) -> Edits {
    let count = if draws.len() <= FEW { draws.len() } else { 0 };
    Box::new((1..count).map(move |next| {
        let lowered = draws[next - 1].lowered(1)?;
        Some(Edit::setting([(next - 1, lowered), (next, draws[next].bounds.high)]))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stress::generator::draws::{Bounds, Site};

    /// Each draw is a site and a value from -100 to 100.
    fn offered(pass: fn(Draws) -> Edits, draws: &[(Site, i64)]) -> Vec<Vec<i64>> {
        let bounds = Bounds { low: -100, high: 100 };
        let draws: Draws =
            draws.iter().map(|&(site, value)| Draw { site, bounds, value }).collect();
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
    fn a_count_goes_down_with_any_one_of_its_items() {
        // Three tests, each a length and that many values.
        let tests = [(1, 3), (2, 1), (3, 7), (2, 2), (3, 8), (3, 9), (2, 1), (3, 6)];
        let all = offered(remove_counted_items, &tests);
        for rest in
            [&[2, 2, 8, 9, 1, 6][..], &[2, 1, 7, 1, 6], &[2, 1, 7, 2, 8, 9], &[3, 1, 7, 1, 9, 1, 6]]
        {
            assert!(all.contains(&rest.to_vec()), "{rest:?} in {all:?}");
        }
    }

    #[test]
    fn lists_of_one_count_lose_the_same_items() {
        let lists = [(1, 3), (2, 10), (2, 20), (2, 30), (3, 11), (3, 21), (3, 31)];
        assert!(offered(remove_counted_items, &lists).contains(&vec![2, 10, 30, 11, 31]));
        assert!(offered(remove_any_two, &lists).contains(&vec![1, 20, 21]));
    }

    #[test]
    fn a_digit_borrows_from_the_one_before() {
        assert_eq!(offered(borrow_as_digits, &[(1, 1), (1, 0), (1, 0)]), [[0, 100, 0]]);
    }

    #[test]
    fn equal_values_stay_equal() {
        assert!(offered(lower_equal_values, &[(1, 70), (1, 5), (2, 70)]).contains(&vec![0, 5, 0]));
    }
}
