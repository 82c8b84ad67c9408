//! Finds the lists among an input's draws: a count, and then about that many items.

use super::draws::{Draw, Site};
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

/// The number of draws at the start of an input that are asked whether they count something.
const MOST_COUNTS_TRIED: usize = 1000;

/// The indices of the draws that make up each item.
type ListItems = Vec<Range<usize>>;

/// A draw that seems to count the items of one list or more.
pub struct CountedLists {
    pub index: usize,
    pub count: Draw,
    lists: Vec<ListItems>,
}

impl CountedLists {
    pub fn items(&self) -> usize {
        self.lists[0].len()
    }

    /// The indices of the draws that make up these items, in each list.
    pub fn draws_of(&self, items: &Range<usize>) -> Vec<Range<usize>> {
        let in_list = |list: &ListItems| {
            let last = items.end.min(list.len()) - 1;
            Some(list.get(items.start)?.start..list[last].end)
        };
        self.lists.iter().filter_map(in_list).collect()
    }
}

pub fn counted_lists(draws: Arc<[Draw]>) -> impl Iterator<Item = CountedLists> {
    (0..draws.len().min(MOST_COUNTS_TRIED)).filter_map(move |index| {
        let count = draws[index];
        let could_count = (2..=(draws.len() - index) as i64).contains(&count.value);
        if count.distance() == 0 || !could_count {
            return None;
        }
        let lists = lists_after(&draws, index);
        (!lists.is_empty()).then_some(CountedLists { index, count, lists })
    })
}

/// A list for each site that draws about as often as the count says, before that is drawn anew.
fn lists_after(draws: &[Draw], index: usize) -> Vec<ListItems> {
    let count = draws[index];
    let end = (index + 1..draws.len()).find(|&at| draws[at].site == count.site);
    let end = end.unwrap_or(draws.len());
    let mut by_site = HashMap::<Site, Vec<usize>>::new();
    for (at, draw) in draws.iter().enumerate().take(end).skip(index + 1) {
        by_site.entry(draw.site).or_default().push(at);
    }
    let mut all_starts: Vec<Vec<usize>> = by_site.into_values().collect();
    all_starts
        .retain(|starts| starts.len() > 1 && (starts.len() as i64).abs_diff(count.value) <= 1);
    all_starts.sort();

    let mut lists: Vec<ListItems> = Vec::new();
    for starts in all_starts {
        // The second field of an item starts no list of its own.
        let end_of_last_list = lists.last().and_then(|list| list.last()).map_or(0, |item| item.end);
        if starts[0] >= end_of_last_list {
            lists.push(items_from(&starts, &draws[..end]));
        }
    }
    lists
}

/// The items that start at these indices. Each runs up to the start of the next, and the last runs
/// while its sites are those of the others.
fn items_from(starts: &[usize], draws: &[Draw]) -> ListItems {
    let last = starts[starts.len() - 1];
    let own_sites: HashSet<Site> = draws[starts[0]..last].iter().map(|draw| draw.site).collect();
    let end = (last..draws.len()).find(|&at| !own_sites.contains(&draws[at].site));
    let ends = starts[1..].iter().copied().chain([end.unwrap_or(draws.len())]);
    starts.iter().zip(ends).map(|(&start, end)| start..end).collect()
}
