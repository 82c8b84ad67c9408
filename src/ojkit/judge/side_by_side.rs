//! Shows an answer and a wrong output side by side, with their differences marked.

use crate::base::text::escaped;

/// The lines up to which two outputs are shown whole.
const WHOLE_LINES: usize = 21;
/// The differing lines that are shown of longer outputs, each between its two neighbours.
const DIFFERENCES_SHOWN: usize = 5;
/// The characters of a line that are shown.
const WIDTH: usize = 60;
/// The characters of a longer line that are shown in front of its difference.
const LEAD: usize = 20;

/// The lines of one number in the two outputs. An output that has ended has none.
pub struct LinePair<'a> {
    pub expected: Option<&'a [u8]>,
    pub actual: Option<&'a [u8]>,
    pub differs: bool,
}

/// A function that tells whether an expected cell of a grid and an actual one count as the same.
pub type IsSame<'a> = &'a dyn Fn(&str, &str) -> bool;

/// One line of the table.
struct Row {
    label: String,
    expected: String,
    actual: String,
}

/// The count of the differing lines, and a table below it. `noun` is what the lines are called, and
/// `first` the number of the first. `None` if each output has only one line.
pub fn table<'a, Pairs: Iterator<Item = LinePair<'a>>>(
    pairs: impl Fn() -> Pairs,
    (noun, first): (&str, usize),
    is_same: IsSame,
) -> Option<String> {
    let total = Some(pairs().count()).filter(|&total| total > 1)?;
    let differing = || pairs().enumerate().filter(|(_, pair)| pair.differs).map(|(at, _)| at);
    let first_ones = Vec::from_iter(differing().take(DIFFERENCES_SHOWN));
    let is_shown =
        |at: usize| total <= WHOLE_LINES || first_ones.iter().any(|own| own.abs_diff(at) <= 1);

    let mut rows = vec![Row::new(String::new(), "expected", "actual")];
    let mut is_in_a_gap = false;
    for (at, pair) in pairs().enumerate() {
        if is_shown(at) {
            rows.extend(rows_for(&pair, at + first, is_same));
        } else if !is_in_a_gap {
            rows.push(Row::new("...".into(), "", ""));
        }
        is_in_a_gap = !is_shown(at);
    }
    let count = differing().count();
    let verb = if count == 1 { "differs" } else { "differ" };
    Some(format!("{count} of {total} {noun}s {verb}:{}", aligned(&rows)))
}

impl Row {
    fn new(label: String, expected: &str, actual: &str) -> Row {
        Row { label, expected: expected.into(), actual: actual.into() }
    }
}

/// The row for a pair of lines, and one below it that marks the differing cells, if it has cells.
fn rows_for(pair: &LinePair, number: usize, is_same: IsSame) -> Vec<Row> {
    let [expected, actual] = [pair.expected, pair.actual].map(|line| line.unwrap_or_default());
    let common = expected.iter().zip(actual).take_while(|(a, b)| a == b).count();
    let is_long = expected.len().max(actual.len()) > WIDTH;
    let start = if is_long && pair.differs { common.saturating_sub(LEAD) } else { 0 };
    let shown = |line: Option<&[u8]>| line.map_or("(none)".into(), |line| excerpt(line, start));
    let (expected, actual) = (shown(pair.expected), shown(pair.actual));

    let sign = if pair.differs { '>' } else { ' ' };
    let mut rows = vec![Row::new(format!("{sign} {number}"), &expected, &actual)];
    if pair.differs && !is_long {
        let marks = marks(&expected, &actual, is_same);
        rows.extend(marks.map(|marks| Row::new(String::new(), "", &marks)));
    }
    rows
}

/// The part of a line from about this byte on.
fn excerpt(line: &[u8], start: usize) -> String {
    let is_inside_a_character = |byte: &&u8| *byte & 0xc0 == 0x80;
    let start = start + line[start..].iter().take_while(is_inside_a_character).count();
    let text = escaped(line[start..line.len().min(start + 8 * WIDTH)].trim_ascii_end());
    let dots = |is_cut: bool| if is_cut { "..." } else { "" };
    let part = String::from_iter(text.chars().take(WIDTH));
    format!("{}{part}{}", dots(start > 0), dots(part.len() < text.len()))
}

/// A `^` below each differing cell. `None` unless the lines are rows of a grid that partly agree.
fn marks(expected: &str, actual: &str, is_same: IsSame) -> Option<String> {
    let is_separator = |letter: char| " ,[]".contains(letter);
    let has_words = expected.contains(is_separator) || actual.contains(is_separator);
    let ends_a_cell = |letter| is_separator(letter) || !has_words;
    let [wanted, found] =
        [expected, actual].map(|line| Vec::from_iter(line.split_inclusive(ends_a_cell)));
    let mut marks = String::new();
    let mut has_same_cell = false;
    for (wanted, found) in wanted.iter().zip(&found) {
        let [wanted, cell] = [wanted, found].map(|cell| cell.trim_end_matches(is_separator));
        let is_right = is_same(wanted, cell);
        has_same_cell |= is_right && !cell.is_empty();
        let mark = if is_right { "" } else { "^" }.repeat(width(cell));
        marks += &padded(&mark, width(found));
    }
    (wanted.len() == found.len() && has_same_cell).then_some(marks)
}

/// The rows with their columns lined up. Each starts with a line feed.
fn aligned(rows: &[Row]) -> String {
    let label_width = rows.iter().map(|row| row.label.len()).max().unwrap_or(0);
    let expected_width = rows.iter().map(|row| width(&row.expected)).max().unwrap_or(0);
    let line = |Row { label, expected, actual }: &Row| {
        let expected = padded(expected, expected_width);
        format!("\n  {label:label_width$}  {expected}   {actual}").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns - width(text)))
}

/// The columns that a text takes on a terminal, where a Korean letter takes two.
fn width(text: &str) -> usize {
    text.chars().map(|letter| 1 + usize::from(('\u{2e80}'..='\u{d7a3}').contains(&letter))).sum()
}
