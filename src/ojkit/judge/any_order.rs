//! Pairs the items of an answer with those of an output, where their order is free.

use std::cmp::Ordering;
use std::collections::{HashMap, VecDeque};

/// The number of parts into which equal items are hashed, and of those that are searched for a
/// difference. Together they keep the memory small, however long the output.
const BUCKETS: usize = 1 << 12;
const BUCKETS_SEARCHED: usize = 16;
/// The words by which items are sorted. Items that agree in these are tried against each other.
const MOST_COLUMNS: usize = 8;

#[derive(Clone, Copy)]
pub enum Side {
    Expected,
    Actual,
}

/// An expected item and an actual one that have no partners. At least one is there.
#[derive(Debug, PartialEq)]
pub struct Unpaired<T> {
    pub missing: Option<T>,
    pub extra: Option<T>,
}

/// What is left over, where two items are partners if they have the same `fingerprint`.
pub fn among_equals<T: Copy, Items: Iterator<Item = T>>(
    items: impl Fn(Side) -> Items,
    fingerprint: impl Fn(T) -> u128,
) -> Option<Unpaired<T>> {
    let signed = || {
        let of = |side, sign: i128| items(side).map(&fingerprint).map(move |key| (key, sign));
        of(Side::Expected, 1).chain(of(Side::Actual, -1))
    };
    let bucket = |key: u128| key as usize % BUCKETS;
    let mut sums = vec![0_i128; BUCKETS];
    for (key, sign) in signed() {
        sums[bucket(key)] = sums[bucket(key)].wrapping_add(sign.wrapping_mul(key as i128));
    }
    let last_searched = (0..BUCKETS).filter(|&at| sums[at] != 0).take(BUCKETS_SEARCHED).last()?;

    let mut counts: HashMap<u128, i128> = HashMap::new();
    for (key, sign) in signed() {
        if bucket(key) <= last_searched && sums[bucket(key)] != 0 {
            *counts.entry(key).or_default() += sign;
        }
    }
    let first_of = |side, sign: i128| {
        items(side).find(|&item| counts.get(&fingerprint(item)).is_some_and(|n| n.signum() == sign))
    };
    Some(Unpaired { missing: first_of(Side::Expected, 1), extra: first_of(Side::Actual, -1) })
}

/// One word of an item, for sorting.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum SortKey {
    /// A finite number.
    Number(f64),
    /// The fingerprint of any other word.
    Other(u128),
    EndOfItem,
}

/// The rules for items whose numbers may be off by `error`. Each item goes by a number of its own.
///
/// Sorting alone cannot pair them: `0.9999999 5` sorts before `1.0 3`, and its partner after it.
pub struct CloseItems<'a> {
    pub error: f64,
    /// The key of an item's word in some column.
    pub key: &'a dyn Fn(Side, u32, usize) -> SortKey,
    /// Whether an expected item and an actual one can be partners.
    pub is_same: &'a dyn Fn(u32, u32) -> bool,
}

impl CloseItems<'_> {
    /// What is left over by every way to pair the items.
    pub fn unpaired(&self, expected: &mut [u32], actual: &mut [u32]) -> Option<Unpaired<u32>> {
        self.unpaired_from(0, expected, actual)
    }

    /// Sorts by one column, cuts the items into groups that no pair can cross, and pairs each group
    /// by the later columns.
    fn unpaired_from(
        &self,
        column: usize,
        expected: &mut [u32],
        actual: &mut [u32],
    ) -> Option<Unpaired<u32>> {
        let common = expected.len().min(actual.len());
        if column == MOST_COLUMNS || common <= 1 {
            return self.unpaired_in_group(expected, actual);
        }
        let wanted = |item| (self.key)(Side::Expected, item, column);
        let found = |item| (self.key)(Side::Actual, item, column);
        let order = |a: SortKey, b: SortKey| a.partial_cmp(&b).unwrap_or(Ordering::Equal);
        expected.sort_unstable_by(|&a, &b| order(wanted(a), wanted(b)));
        actual.sort_unstable_by(|&a, &b| order(found(a), found(b)));

        let mut start = 0;
        for at in 0..common {
            let (left, right) = (wanted(expected[at]), found(actual[at]));
            if !self.is_near(left, right) {
                return Some(Unpaired {
                    missing: (left < right).then_some(expected[at]),
                    extra: (left > right).then_some(actual[at]),
                });
            }
            let goes_on = at + 1 == common
                || self.is_near(left, found(actual[at + 1]))
                || self.is_near(wanted(expected[at + 1]), right);
            if !goes_on {
                let group = start..at + 1;
                let left_over = self.unpaired_from(
                    column + 1,
                    &mut expected[group.clone()],
                    &mut actual[group],
                );
                if left_over.is_some() {
                    return left_over;
                }
                start = at + 1;
            }
        }
        self.unpaired_from(column + 1, &mut expected[start..], &mut actual[start..])
    }

    /// Whether two words may count as the same. It errs towards yes.
    fn is_near(&self, a: SortKey, b: SortKey) -> bool {
        let (SortKey::Number(a), SortKey::Number(b)) = (a, b) else { return a == b };
        let error = self.error + 4.0 * f64::EPSILON;
        error >= 1.0 || (a - b).abs() <= error * a.abs().max(b.abs()).max(1.0)
    }

    /// Finds a largest matching. A partner mostly stands at about the same place.
    fn unpaired_in_group(&self, expected: &[u32], actual: &[u32]) -> Option<Unpaired<u32>> {
        let fits = |wanted: usize, found: usize| (self.is_same)(expected[wanted], actual[found]);
        if expected.len() == actual.len() && (0..expected.len()).all(|at| fits(at, at)) {
            return None;
        }
        let mut partners: Vec<Option<usize>> = vec![None; actual.len()];
        let mut missing = None;
        for wanted in 0..expected.len() {
            let outwards = (0..=expected.len().max(actual.len()))
                .flat_map(|distance| [wanted + distance, wanted.wrapping_sub(distance + 1)]);
            let mut free = outwards.filter(|&found| partners.get(found) == Some(&None));
            if let Some(found) = free.find(|&found| fits(wanted, found)) {
                partners[found] = Some(wanted);
            } else if !make_room(wanted, &mut partners, &fits) {
                missing = Some(expected[wanted]);
                break;
            }
        }
        let has_no_partner = |found: &usize| {
            partners[*found].is_none()
                && (missing.is_none() || !(0..expected.len()).any(|wanted| fits(wanted, *found)))
        };
        let first_free = (0..actual.len()).find(|&found| partners[found].is_none());
        let extra = first_free.filter(has_no_partner).map(|found| actual[found]);
        (missing.is_some() || extra.is_some()).then_some(Unpaired { missing, extra })
    }
}

/// Gives an expected item a partner by moving others to new ones, if that can be done. `partners`
/// has the expected item for each actual one.
fn make_room(
    newcomer: usize,
    partners: &mut [Option<usize>],
    fits: &dyn Fn(usize, usize) -> bool,
) -> bool {
    let mut unseen: Vec<usize> = (0..partners.len()).collect();
    // For each actual item that was reached, the one whose partner would move to it.
    let mut reached_from: HashMap<usize, Option<usize>> = HashMap::new();
    let mut queue = VecDeque::from([(newcomer, None)]);
    while let Some((wanted, given_up)) = queue.pop_front() {
        for mut found in unseen.extract_if(.., |&mut found| fits(wanted, found)) {
            reached_from.insert(found, given_up);
            if let Some(partner) = partners[found] {
                queue.push_back((partner, Some(found)));
                continue;
            }
            while let Some(earlier) = reached_from[&found] {
                partners[found] = partners[earlier];
                found = earlier;
            }
            partners[found] = Some(newcomer);
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    type Point = [f64; 2];

    fn is_close(a: Point, b: Point) -> bool {
        (0..2).all(|column| (a[column] - b[column]).abs() <= 0.15)
    }

    /// Tries every way to pair them.
    fn can_be_paired(expected: &[Point], actual: &[Point]) -> bool {
        let Some((&first, rest)) = expected.split_first() else { return actual.is_empty() };
        (0..actual.len()).any(|at| {
            is_close(first, actual[at])
                && can_be_paired(rest, &[&actual[..at], &actual[at + 1..]].concat())
        })
    }

    #[test]
    fn close_items_are_paired_whenever_they_can_be() {
        let mut rng = Rng::new(1);
        let mut paired = 0;
        for _ in 0..20_000 {
            let (count, steps) = (rng.between(0, 6), rng.between(2, 5));
            let lengths = [count, count + usize::from(rng.below(9) == 0)];
            let mut point = || [(); 2].map(|()| rng.below(steps) as f64 / 10.0);
            let points = lengths.map(|length| Vec::from_iter((0..length).map(|_| point())));
            let rules = CloseItems {
                error: 0.15,
                key: &|side, item, column| {
                    let word = points[side as usize][item as usize].get(column);
                    word.map_or(SortKey::EndOfItem, |&number| SortKey::Number(number))
                },
                is_same: &|a, b| is_close(points[0][a as usize], points[1][b as usize]),
            };
            let [mut expected, mut actual] = lengths.map(|length| Vec::from_iter(0..length as u32));
            let is_paired = rules.unpaired(&mut expected, &mut actual).is_none();
            assert_eq!(is_paired, can_be_paired(&points[0], &points[1]), "{points:?}");
            paired += usize::from(is_paired);
        }
        assert!((5000..15_000).contains(&paired), "{paired}");
    }

    #[test]
    fn of_equal_items_the_missing_one_and_the_extra_one_are_named() {
        let unpaired = |sides: [&'static [u8]; 2]| {
            among_equals(|side| sides[side as usize].iter(), crate::base::hash::fingerprint)
        };
        assert_eq!(unpaired([b"abca", b"caab"]), None);
        assert_eq!(
            unpaired([b"aab", b"bab"]),
            Some(Unpaired { missing: Some(&b'a'), extra: Some(&b'b') })
        );
        assert_eq!(unpaired([b"a", b"aa"]), Some(Unpaired { missing: None, extra: Some(&b'a') }));
    }
}
