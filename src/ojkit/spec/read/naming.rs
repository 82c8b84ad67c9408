//! Matches the statement's descriptions with the lines of a layout. That names the values, and
//! tells which of several layouts the page means.

use super::descriptions::{Description, NewName, StatedCount};
use super::layout::{Count, Items, Layout, Line};
use crate::spec::text::{Meaning, Property};

/// What it costs that the page says nothing of a line.
const UNDESCRIBED: i32 = 8;

pub struct Naming {
    /// For each line, its description and the name of each of its slots.
    pub lines: Vec<(Option<usize>, Vec<Option<NewName>>)>,
    /// How well the two agree, in the units of `Layout::cost`.
    pub agreement: i32,
}

/// The best way to match the descriptions so far with the lines so far.
#[derive(Clone, Default)]
struct Alignment {
    agreement: i32,
    /// The description of each line.
    of_lines: Vec<Option<usize>>,
}

impl Naming {
    pub fn of(layout: &Layout, descriptions: &[Description]) -> Naming {
        let Alignment { agreement, of_lines } = align(layout, descriptions);
        let mut naming = Naming { lines: Vec::new(), agreement };
        let described = Vec::from_iter(of_lines.into_iter().zip(&layout.lines));
        for run in described.chunk_by(|one, other| one.0 == other.0) {
            let slots = run.iter().map(|(_, line)| line.items.slots()).sum();
            let names = run[0].0.map(|at| descriptions[at].names_for(slots)).unwrap_or_default();
            let mut names = names.into_iter().cloned();
            for (description, line) in run {
                naming
                    .lines
                    .push((*description, (0..line.items.slots()).map(|_| names.next()).collect()));
            }
        }
        for (at, line) in layout.lines.iter().enumerate() {
            if let Some(description) = naming.lines[at].0 {
                naming.agreement +=
                    naming.compare_counts(layout, at, line, &descriptions[description]);
            }
        }
        let is_open_ended = layout.lines.iter().any(|line| line.rows == Some(Count::Rest));
        let says_so =
            descriptions.iter().any(|own| own.has(Meaning::Test) || own.has(Meaning::ManyLines));
        naming.agreement -= 10 * i32::from(is_open_ended && !says_so);
        if let Some((first, count)) = layout.tests {
            let is_of_tests = descriptions.iter().any(|description| description.has(Meaning::Test));
            let is_first_value =
                matches!(count, Count::Given { line: 0, .. }) && first == 1 || first == 0;
            naming.agreement += if is_of_tests && is_first_value { 30 } else { 0 };
        }
        naming
    }

    /// How well a line's counts agree with those of its description. One without a name gets it here.
    fn compare_counts(
        &mut self,
        layout: &Layout,
        at: usize,
        line: &Line,
        description: &Description,
    ) -> i32 {
        let mut agreement = 0;
        for (is_of_lines, count) in [(true, line.rows), (false, line.items.list())] {
            let Some(count) = count else { continue };
            let Some(name) = self.name_of(count, description) else {
                agreement -= 10
                    * i32::from(
                        matches!(count, Count::Given { line, .. } if self.lines[line].0.is_none()),
                    );
                continue;
            };
            let fits = |stated: &&StatedCount| {
                stated.name.eq_ignore_ascii_case(&name.name)
                    && stated.is_plain.is_none_or(|is_plain| is_plain == count.is_plain())
            };
            let has_own_kind =
                description.counts.iter().any(|stated| stated.is_of_lines == is_of_lines);
            let fitting = description.counts.iter().filter(fits);
            agreement += match fitting.map(|stated| stated.is_of_lines == is_of_lines).max() {
                Some(true) => 30,
                Some(false)
                    if is_of_lines
                        && line.items.list().is_none()
                        && matches!(count, Count::Given { .. }) =>
                {
                    20
                }
                Some(false) => 0,
                None if has_own_kind && matches!(count, Count::Given { .. }) => -30,
                None => 0,
            };
            let side = if is_of_lines { Property::Height } else { Property::Width };
            agreement += 5 * i32::from(name.reference.without_name().properties.contains(&side));
            // Of two equal values in a sample, the first mostly counts the first thing.
            let earlier = layout.lines[..at].iter().flat_map(|own| [own.rows, own.items.list()]);
            let is_used =
                earlier.chain([line.rows.filter(|_| !is_of_lines)]).any(|own| own == Some(count));
            agreement -= 2 * i32::from(is_used);
        }
        let is_in_a_test = layout.tests.is_some_and(|(first, _)| first <= at);
        let repeats = line.rows.is_some() || line.items.list().is_some();
        if !repeats
            && !is_in_a_test
            && description.counts.iter().any(|count| count.name.parse::<u32>().is_err())
            && at > 0
        {
            agreement -= 25;
        }
        agreement
    }

    /// The name of the value behind a count. If it has none, it gets one that a description counts by.
    fn name_of(&mut self, count: Count, description: &Description) -> Option<NewName> {
        let named = |name| NewName {
            name,
            reference: Default::default(),
            is_given: true,
            is_compared: false,
        };
        let (line, column) = match count {
            Count::Given { line, column, .. } => (line, column),
            Count::Constant(number) => return Some(named(number.to_string())),
            Count::Rest | Count::UntilClosingLine => return None,
        };
        let is_free = |name: &&String| {
            let mut taken = self.lines.iter().flat_map(|own| own.1.iter().flatten());
            name.starts_with(char::is_alphabetic)
                && taken.all(|own| !own.name.eq_ignore_ascii_case(name))
        };
        let spare = description.counts.iter().map(|count| &count.name).find(is_free).cloned();
        let slot = &mut self.lines[line].1[column];
        *slot = slot.take().or(spare.map(named));
        slot.clone()
    }
}

/// The alignment with the most agreement. It keeps the order of both, and may leave out any.
fn align(layout: &Layout, descriptions: &[Description]) -> Alignment {
    let lines = &layout.lines;
    // `best[n]` matches the descriptions so far with the first n lines.
    let mut best = Vec::from_iter(
        (0..=lines.len())
            .map(|n| Alignment { agreement: -UNDESCRIBED * n as i32, of_lines: vec![None; n] }),
    );
    for (at, description) in descriptions.iter().enumerate() {
        let left_out = 12 * description.names.iter().filter(|name| name.is_given).count() as i32
            + 8 * i32::from(description.has(Meaning::Given));
        let mut next: Vec<Alignment> = Vec::new();
        for end in 0..=lines.len() {
            let mut options =
                vec![Alignment { agreement: best[end].agreement - left_out, ..best[end].clone() }];
            for start in 0..end {
                let mut option = best[start].clone();
                option.agreement += agreement(description, &lines[start..end], start);
                option.of_lines.resize(end, Some(at));
                options.push(option);
            }
            options.extend(next.last().cloned().map(|mut option| {
                option.of_lines.push(None);
                option.agreement -= UNDESCRIBED;
                option
            }));
            next.extend(options.into_iter().min_by_key(|option| -option.agreement));
        }
        best = next;
    }
    best.pop().unwrap_or_default()
}

/// How well a description fits some lines, of which the first has this place in the layout.
fn agreement(description: &Description, lines: &[Line], place: usize) -> i32 {
    let slots: usize = lines.iter().map(|line| line.items.slots()).sum();
    let names = description.names_for(slots).len();
    let of_names = match (names, lines) {
        (0, _) => 0,
        (_, [Line { items: Items::Query, .. }]) => 0,
        _ if names == slots => 14 * names as i32,
        _ => 8 * names.min(slots) as i32 - 5 * names.abs_diff(slots).min(3) as i32,
    };
    let has_rows = lines.iter().any(|line| line.rows.is_some());
    let of_rows = match (description.is_repeated, has_rows) {
        (true, true) => 15,
        (true, false) if lines.len() == 1 => -15,
        (false, true) if description.has(Meaning::Test) => 15,
        (false, true) if description.has(Meaning::FirstLine) => -20,
        _ => 0,
    };
    let gives = description.has(Meaning::Given) || names > 0;
    let is_first = place == 0 && description.has(Meaning::FirstLine);
    of_names + of_rows + 5 * i32::from(gives) + 5 * i32::from(is_first)
        - 12 * (lines.len() as i32 - 1)
}
