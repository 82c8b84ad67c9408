//! Finds the layouts of lines that fit every sample of a stdin problem, simplest first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The most lines in a layout, where a line that repeats counts once.
const MOST_LINES: usize = 12;
const MOST_VALUES_IN_A_LINE: usize = 12;
const MOST_LAYOUTS: usize = 300;
/// The lines of samples that the search may look at. It bounds the time for any page.
const MOST_STEPS: usize = 1_000_000;
/// The times that it may go through long samples beside that.
const MOST_PASSES: usize = 100;

/// The words of each line that is not empty.
pub type SampleLines<'a> = Vec<Vec<&'a str>>;

/// How the number of some repeated things is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    /// From an earlier value, as `times * value + plus`.
    Given {
        line: usize,
        column: usize,
        times: i128,
        plus: i128,
    },
    Constant(usize),
    /// They go on to the end of the line or of the input.
    Rest,
    UntilClosingLine,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Items {
    /// Some values, and perhaps a list after them.
    Values { fixed: usize, list: Option<Count> },
    /// Text with spaces in it.
    Sentence,
    /// A first word, which decides what follows.
    Query,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub rows: Option<Count>,
    pub items: Items,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub lines: Vec<Line>,
    /// The line from which all the rest repeats, as one test.
    pub tests: Option<(usize, Count)>,
}

/// What a layout makes of one sample.
pub struct Match<'a> {
    /// For each line of the layout, the sample's lines that it stands for.
    pub rows: Vec<Vec<&'a [&'a str]>>,
    /// The sample's lines after one pass through the layout.
    after_first_pass: &'a [Vec<&'a str>],
    is_whole: bool,
    /// How many tests the sample has, if the layout has tests.
    pub tests: usize,
}

impl Count {
    /// Whether it takes no arithmetic.
    pub fn is_plain(self) -> bool {
        !matches!(self, Count::Given { times, plus, .. } if (times, plus) != (1, 0))
    }

    fn shares_a_value_with(self, other: Count) -> bool {
        let place = |count| {
            if let Count::Given { line, column, .. } = count { Some((line, column)) } else { None }
        };
        place(self).is_some() && place(self) == place(other)
    }

    fn cost(self) -> i32 {
        match self {
            Count::Given { times: 1, plus: 0, .. } => 0,
            Count::Given { times: 1, plus: -1, .. } => 12,
            Count::UntilClosingLine => 8,
            Count::Given { .. } => 30,
            Count::Constant(_) => 22,
            Count::Rest => 20,
        }
    }

    /// Its value, given the latest words of each line.
    fn value(self, latest: &[&[&str]]) -> Option<usize> {
        match self {
            Count::Given { line, column, times, plus } => {
                let value: i32 = latest.get(line)?.get(column)?.parse().ok()?;
                usize::try_from(i128::from(value) * times + plus).ok()
            }
            Count::Constant(count) => Some(count),
            Count::Rest | Count::UntilClosingLine => None,
        }
    }

    /// Whether another repetition is due after so many, with so many lines left.
    fn wants_more(self, done: usize, lines_left: usize, latest: &[&[&str]]) -> Option<bool> {
        Some(match self {
            Count::Rest => lines_left > 0,
            Count::UntilClosingLine => lines_left > 1,
            known => done < known.value(latest)?,
        })
    }
}

impl Items {
    /// The number of names that the line has room for.
    pub fn slots(self) -> usize {
        match self {
            Items::Values { fixed, list } => fixed + usize::from(list.is_some()),
            Items::Sentence => 1,
            Items::Query => 0,
        }
    }

    pub fn list(self) -> Option<Count> {
        if let Items::Values { list, .. } = self { list } else { None }
    }

    fn fits(self, words: &[&str], latest: &[&[&str]]) -> bool {
        match self {
            Items::Values { fixed, list: None } => words.len() == fixed,
            Items::Values { fixed, list: Some(Count::Rest) } => words.len() > fixed,
            Items::Values { fixed, list: Some(count) } => {
                count.value(latest).is_some_and(|count| words.len() == fixed + count)
            }
            Items::Sentence => true,
            Items::Query => {
                words[0].len() == 1 || words[0].chars().all(|c| c.is_alphabetic() || c == '_')
            }
        }
    }
}

impl Layout {
    /// The length of its description: the shortest that fits is most often the right one.
    pub fn cost(&self) -> i32 {
        let of_line = |line: &Line| {
            let of_items = match line.items {
                Items::Values { list, .. } => {
                    10 * line.items.slots() as i32 + list.map_or(0, Count::cost)
                }
                Items::Query | Items::Sentence => 30,
            };
            10 + of_items + line.rows.map_or(0, Count::cost)
        };
        let of_tests = self.tests.map_or(0, |(_, count)| 10 + count.cost());
        self.lines.iter().map(of_line).sum::<i32>() + of_tests
    }

    pub fn has_closing_line(&self) -> bool {
        let counts = self.lines.iter().filter_map(|line| line.rows);
        counts.chain(self.tests.map(|tests| tests.1)).any(|count| count == Count::UntilClosingLine)
    }

    /// `None` unless the layout fits the start of the sample.
    pub fn match_with<'a>(&self, sample: &'a [Vec<&'a str>]) -> Option<Match<'a>> {
        self.match_counting(sample, &mut 0)
    }

    /// The same, with the lines that it has looked at added to `steps`.
    fn match_counting<'a>(
        &self,
        sample: &'a [Vec<&'a str>],
        steps: &mut usize,
    ) -> Option<Match<'a>> {
        let mut matcher = Matcher {
            layout: self,
            rest: sample,
            latest: vec![&[]; self.lines.len()],
            rows: vec![Vec::new(); self.lines.len()],
        };
        let fits = matcher.lines_from(0).is_some();
        let after_first_pass = matcher.rest;
        let tests = if fits { matcher.further_tests() } else { None };
        let is_whole =
            tests.is_some() && matcher.rest.len() == usize::from(self.has_closing_line());
        *steps += MOST_LINES + sample.len() - matcher.rest.len();
        fits.then_some(Match {
            rows: matcher.rows,
            after_first_pass,
            is_whole,
            tests: tests.unwrap_or(0),
        })
    }

    /// The ways in which something that follows may be counted by the values so far.
    fn given_counts(&self) -> Vec<Count> {
        let once = self.lines.iter().enumerate().filter(|(_, line)| line.rows.is_none());
        let values = once.flat_map(|(at, line)| match line.items {
            Items::Values { fixed, .. } => (0..fixed).map(|column| (at, column)).collect(),
            _ => Vec::new(),
        });
        let formulas = [(1, 0), (1, -1), (1, 1), (2, 0)];
        let counts = |(line, column)| {
            formulas.map(|(times, plus)| Count::Given { line, column, times, plus })
        };
        values.flat_map(counts).collect()
    }
}

struct Matcher<'l, 'a> {
    layout: &'l Layout,
    rest: &'a [Vec<&'a str>],
    latest: Vec<&'a [&'a str]>,
    rows: Vec<Vec<&'a [&'a str]>>,
}

impl Matcher<'_, '_> {
    fn lines_from(&mut self, first: usize) -> Option<()> {
        for (at, line) in self.layout.lines.iter().enumerate().skip(first) {
            let rows = line.rows.unwrap_or(Count::Constant(1));
            let mut done = 0;
            while rows.wants_more(done, self.rest.len(), &self.latest)? {
                let is_empty_list = matches!(line.items, Items::Values { fixed: 0, list: Some(count) }
                    if count.value(&self.latest) == Some(0));
                if is_empty_list && line.rows.is_none() {
                    break;
                }
                let (words, rest) = self.rest.split_first()?;
                self.latest[at] = words;
                if !line.items.fits(words, &self.latest) {
                    return None;
                }
                self.rows[at].push(words);
                (self.rest, done) = (rest, done + 1);
            }
        }
        Some(())
    }

    /// Matches the tests after the first, and gives the number of them all.
    fn further_tests(&mut self) -> Option<usize> {
        let Some((first, count)) = self.layout.tests else { return Some(0) };
        if count.value(&self.latest) == Some(0) {
            return None;
        }
        let mut done = 1;
        while count.wants_more(done, self.rest.len(), &self.latest)? {
            let before = self.rest.len();
            self.lines_from(first)?;
            (self.rest.len() < before).then(|| done += 1)?;
        }
        Some(done)
    }
}

/// The layouts that fit all the samples whole. `may_close` if their last line may end the input.
pub fn search(samples: &[SampleLines], may_close: bool) -> Vec<Layout> {
    let open_ends = [Count::Rest, Count::UntilClosingLine];
    let open_ends = &open_ends[..1 + usize::from(may_close)];
    let lines: usize = samples.iter().map(Vec::len).sum();

    let mut layouts = vec![Layout::default()];
    let mut due = BinaryHeap::from([Reverse((0, 0))]);
    let mut whole = Vec::new();
    let mut steps = 0;
    while let Some(Reverse((_, at))) = due.pop()
        && steps < MOST_STEPS + MOST_PASSES * lines
        && whole.len() < MOST_LAYOUTS
    {
        let layout = std::mem::take(&mut layouts[at]);
        let matches: Option<Vec<Match>> =
            samples.iter().map(|sample| layout.match_counting(sample, &mut steps)).collect();
        let Some(matches) = matches else { continue };
        let has_started = layout.lines.len() > layout.tests.map_or(0, |tests| tests.0);
        if has_started && matches.iter().all(|own| own.is_whole) {
            whole.push(layout.clone());
        }
        let Some(unread) = matches.iter().find(|own| !own.after_first_pass.is_empty()) else {
            continue;
        };
        for longer in longer_layouts(&layout, unread, open_ends) {
            due.push(Reverse((longer.cost(), layouts.len())));
            layouts.push(longer);
            steps += 1;
        }
    }
    whole
}

/// The layouts that go on with the first unread line of a sample.
fn longer_layouts(layout: &Layout, unread: &Match, open_ends: &[Count]) -> Vec<Layout> {
    if layout.lines.len() == MOST_LINES {
        return Vec::new();
    }
    let latest =
        Vec::from_iter(unread.rows.iter().map(|rows| rows.first().copied().unwrap_or_default()));
    let rest = unread.after_first_pass;
    let mut given = layout.given_counts();
    given.retain(|&count| {
        count.value(&latest).is_some()
            && layout.tests.is_none_or(|tests| !tests.1.shares_a_value_with(count))
    });
    let items = possible_items(&rest[0], &given, &latest);

    let mut counts = given;
    counts.retain(|count| count.value(&latest) <= Some(rest.len()));
    counts.extend(if layout.tests.is_some() { &[] } else { open_ends });
    // Tests that are each a block of the same height, such as a sudoku, leave no mark between them.
    let tests = layout
        .tests
        .filter(|tests| tests.0 == layout.lines.len())
        .and_then(|tests| tests.1.value(&latest));
    let lines_of_a_test = rest.len() / tests.unwrap_or(1).max(1);
    let alike =
        rest.iter().take(lines_of_a_test).take_while(|other| other.len() == rest[0].len()).count();
    let mut lines = Vec::from_iter(items.iter().map(|&items| Line { rows: None, items }));
    for rows in counts.iter().copied().chain((alike > 2).then_some(Count::Constant(alike))) {
        lines.extend(
            items.iter().chain([&Items::Query]).map(|&items| Line { rows: Some(rows), items }),
        );
    }

    let with_line = |line: Line| Layout { lines: [&layout.lines[..], &[line]].concat(), ..*layout };
    let with_tests =
        |count: Count| Layout { tests: Some((layout.lines.len(), count)), ..layout.clone() };
    counts.retain(|count| count.is_plain() && layout.tests.is_none());
    lines.into_iter().map(with_line).chain(counts.into_iter().map(with_tests)).collect()
}

/// What a line with these words may be. `latest` has the words of each line before it.
fn possible_items(words: &[&str], given: &[Count], latest: &[&[&str]]) -> Vec<Items> {
    let (width, line) = (words.len(), latest.len());
    let latest = [latest, &[words]].concat();
    let list = |fixed, count| Items::Values { fixed, list: Some(count) };
    let mut items = Vec::from_iter(
        (width <= MOST_VALUES_IN_A_LINE).then_some(Items::Values { fixed: width, list: None }),
    );
    for fixed in 0..width.clamp(2, 4) {
        let own = (0..fixed).map(|column| Count::Given { line, column, times: 1, plus: 0 });
        let earlier =
            given.iter().copied().filter(|count| fixed == 0 || fixed == 1 && count.is_plain());
        let counts = own.chain(earlier).filter(|count| count.value(&latest) == Some(width - fixed));
        items.extend(counts.map(|count| list(fixed, count)));
    }
    items.extend((width > 3).then_some(list(0, Count::Constant(width))));
    let has_text = words.iter().any(|word| word.parse::<f64>().is_err());
    items.push(if has_text { Items::Sentence } else { list(0, Count::Rest) });
    items
}
