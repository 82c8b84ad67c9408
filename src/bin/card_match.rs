//! Programmers 72415, card matching: clear a 4x4 board of card pairs in the fewest key presses.
//! An arrow moves the cursor one cell. Ctrl+arrow moves it to the nearest card that way, or else
//! to the edge. Enter turns a card over; two equal cards vanish, two unequal ones turn back.
//!
//! Input: four rows of four labels (0 for no card; 1 to 8, each twice), then the cursor `r c`.
//!
//! Insight: how the cursor moves depends only on which pairs are left. So for each set of pairs,
//! smaller sets first, and for each cursor, try every card `a` as the next one, `b` its twin:
//!
//!     best[left][cursor] = min of  walk(cursor, a) + walk(a, b) + 2 + best[left - pair][b]
//!
//! Both cards of a pair must be tried, because a walk and its way back can differ in length:
//!
//!     . . . 1     The cursor @ is two presses from either card. From the lower card, Ctrl+Right
//!     . . @ .     and Ctrl+Up reach the upper one, but the way back takes three presses. With
//!     . 1 . .     the two Enters, starting below costs 6 and starting above costs 7.
//!     . . . .
//!
//! Why it is exact: turning over unequal cards changes nothing, so a shortest game only walks to
//! a card, turns it, walks to its twin and turns that. A face-up card still stops Ctrl, so both
//! walks are shortest paths on the same board. The minimum above tries every such game.
//!
//! For k pairs: O(k 2^k) operations on 16-lane arrays, and 32 * 2^k bytes. Tested against a
//! separate table on every board of up to 6 pairs; a search over single keys samples that table.

pub use reader::read_text;
use reader::{Row, fail};
use std::io::{self, Read, Write};

fn main() {
    let outcome = Game::read(io::stdin()).and_then(|game| {
        let answer = fewest_presses(&game.board)[game.cursor];
        writeln!(io::stdout(), "{}", answer).map_err(|cause| format!("cannot print: {}", cause))
    });
    if let Err(message) = outcome {
        let _ = writeln!(io::stderr(), "card_match: {}", message);
        std::process::exit(1);
    }
}

/// A place on the board: `4 * row + column`.
type Cell = usize;
/// A set of cells, one bit each.
type Cells = u16;
/// As wide as `Cells`, and signed, because every x86-64 has a vector minimum for that type.
type Presses = i16;
/// One value for each place of the cursor. Loops over such arrays compile to vector code.
type PerCursor<T> = [T; 16];

type Result<T> = std::result::Result<T, String>;

const NAMES: [&str; 3] = ["board", "r", "c"];
const MAX_LABEL: u8 = 8;

pub struct Game {
    pub board: [u8; 16],
    pub cursor: Cell,
}

impl Game {
    pub fn read(source: impl Read) -> Result<Game> {
        let text = read_text(source)?;
        let mut row = Row::first(&text);
        let (mut board, mut lines, mut in_brackets) = ([0; 16], [0; 4], false);
        for at in 0..4 {
            lines[at] = row.line;
            in_brackets = row.depth > 0;
            for (column, label) in (0..).zip(row.of_grid("board", at, 4, MAX_LABEL.into())?) {
                board[4 * at + column] = label as u8;
            }
        }
        for (cell, &label) in board.iter().enumerate().rev() {
            let count = board.iter().filter(|&&other| other == label).count();
            if label != 0 && count != 2 {
                return fail(lines[cell / 4], &format!("2 cards labelled {}", label), count);
            }
        }
        Ok(Game { board, cursor: read_cursor(row, &board, in_brackets)? })
    }
}

/// Reads the end of the input. A third number is an example's result or part of a comment, but a
/// small one could as well be `c`, with a stray number before it. That must not pass in silence.
fn read_cursor(mut row: Row, board: &[u8; 16], may_have_result: bool) -> Result<Cell> {
    let (mut cursor, mut is_bare) = (0, true);
    for name in ["r", "c"] {
        is_bare &= !matches!(row.remark, Some((0, _)));
        cursor = 4 * cursor + row.take(name, 1, 0..4)?[0] as Cell;
    }
    if may_have_result && !row.values.is_empty() {
        let (line, is_comment) = (row.line, matches!(row.remark, Some((0, '#' | '/'))));
        let third = row.take("the result", 1, 0..4_000_001)?[0];
        let is_result = || third as Presses == fewest_presses(board)[cursor];
        if third < 4 && !(is_bare && (is_comment || is_result())) {
            return fail(line, "2 numbers for r and c", "3; one is a stray");
        }
    }
    if row.values.is_empty() && row.rest.is_empty() {
        return Ok(cursor);
    }
    fail(row.line, "no more values", "more")
}

/// The answer for every cursor. Each label but 0 must be on the board twice or not at all.
pub fn fewest_presses(board: &[u8; 16]) -> PerCursor<Presses> {
    let mut pairs: Vec<(Cell, Cell)> = Vec::with_capacity(MAX_LABEL.into());
    for b in (0..16).filter(|&b| board[b] != 0) {
        pairs.extend((0..b).find(|&a| board[a] == board[b]).map(|a| (a, b)));
    }

    // Bit i of `left` says that pair i is still on the board.
    let mut best = vec![[0; 16]; 1 << pairs.len()];
    for left in 1..best.len() {
        let remaining = || pairs.iter().enumerate().filter(|(i, _)| left >> i & 1 == 1);
        let walks = Walks::among(remaining().map(|(_, (a, b))| 1 << a | 1 << b).sum());
        let mut fewest = [Presses::MAX; 16];
        for (i, &(a, b)) in remaining() {
            let (to_a, to_b, then) = (walks.to(a), walks.to(b), &best[left ^ 1 << i]);
            let from_a = to_b[a] + 2 + then[b];
            let from_b = to_a[b] + 2 + then[a];
            for cursor in 0..16 {
                let either = (to_a[cursor] + from_a).min(to_b[cursor] + from_b);
                fewest[cursor] = fewest[cursor].min(either);
            }
        }
        best[left] = fewest;
    }
    best[best.len() - 1]
}

/// Shortest walks on one board: a breadth-first search from all 16 cursors side by side.
struct Walks {
    /// `within[k][cursor]` is where k presses can take the cursor. Six arrows reach any cell.
    within: [PerCursor<Cells>; 6],
}

impl Walks {
    fn among(cards: Cells) -> Walks {
        let mut within = [[0; 16]; 6];
        for (cursor, start) in within[0].iter_mut().enumerate() {
            *start = 1 << cursor;
        }
        for k in 1..6 {
            let before = within[k - 1];
            for (reached, &from) in within[k].iter_mut().zip(&before) {
                *reached = after_one_press(from, cards);
            }
        }
        Walks { within }
    }

    /// The length of a walk is the number of budgets 0, 1, 2, ... that fall short of its target.
    fn to(&self, target: Cell) -> PerCursor<Presses> {
        let mut length = [0; 16];
        for reached in &self.within {
            for cursor in 0..16 {
                length[cursor] += Presses::from(reached[cursor] & 1 << target == 0);
            }
        }
        length
    }
}

/// Where a cursor that is on any cell of `from` can be after at most one press.
fn after_one_press(from: Cells, cards: Cells) -> Cells {
    let towards = |edge: Cells, step: fn(Cells) -> Cells| {
        let stops = cards | edge;
        let one = step(from & !edge); // the arrow; Ctrl slides on from here until a stop
        let two = step(one & !stops);
        let three = step(two & !stops);
        one | (two & stops) | three
    };
    let (left, right) = (towards(0x1111, |c| c >> 1), towards(0x8888, |c| c << 1));
    let (up, down) = (towards(0x000f, |c| c >> 4), towards(0xf000, |c| c << 4));
    from | left | right | up | down
}

/// Reads arguments in the plain format, or as pasted: `next` cuts rows, and the rest checks them.
mod reader {
    use super::{NAMES, Result};
    use std::{char::decode_utf16, collections::VecDeque, fmt::Display, io::Read, ops::Range};

    pub fn fail<T>(line: usize, expected: &str, found: impl Display) -> Result<T> {
        Err(format!("line {}: expected {}, found {:.24}", line, expected, found))
    }

    pub fn read_text(source: impl Read) -> Result<String> {
        let last_line = |bytes: &[u8]| bytes.split(|&byte| byte == b'\n').count();
        let (mut source, mut bytes) = (source.take((64 << 20) + 1), Vec::with_capacity(10_240));
        source.read_to_end(&mut bytes).map_err(|cause| format!("cannot read: {}", cause))?;
        // What cannot be decoded becomes a NUL, which no text holds.
        let unit = if bytes.starts_with(&[0xff]) { u16::from_le_bytes } else { u16::from_be_bytes };
        let units = bytes.chunks(2).map(|b| b.get(1).map_or(0, |&second| unit([b[0], second])));
        let utf16 = decode_utf16(units).map(|c| c.unwrap_or('\0'));
        let lossy = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace('\u{fffd}', "\0");
        let text = match bytes[..] {
            _ if source.limit() == 0 => return fail(last_line(&bytes), "at most 64 MiB", "more"),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => utf16.collect(),
            _ => String::from_utf8(bytes).unwrap_or_else(|bad| lossy(bad.as_bytes())),
        };
        match text.find('\0').map(|at| last_line(&text.as_bytes()[..at])) {
            Some(line) => fail(line, "UTF-8, or UTF-16 with a byte-order mark", "other bytes"),
            None => Ok(text),
        }
    }

    /// The numbers in a bracket group or, outside brackets, on a line.
    #[derive(Default)]
    pub struct Row<'a> {
        pub values: VecDeque<u32>,
        pub rest: &'a str, // the text after them; a row stops short of a number like -1 or 2.5
        pub line: usize,
        pub depth: usize,
        pub remark: Option<(usize, char)>, // the place and kind of a comment or an unknown word
        pub one_line: bool,                // plain input that is all on one line is read in order
        announces: usize,                  // the argument named in front; of a list, the first
        starts_grid: bool,
    }

    impl<'a> Row<'a> {
        pub fn first(rest: &'a str) -> Self {
            let numbers = rest.trim_matches(|c: char| !c.is_numeric() && !"([{".contains(c));
            let one_line = !numbers.contains(|c| "([{\r\n".contains(c));
            Row { line: 1, one_line, rest, ..Row::default() }.next()
        }

        fn next(&self) -> Self {
            let Row { mut line, mut depth, mut rest, one_line, .. } = *self;
            let (mut row, mut next_name) = (Row::default(), 0);
            while let Some((token, kind)) = first_token(rest) {
                let name = NAMES.iter().position(|name| kind == 'a' && means(token, name));
                let borders = if depth == 0 { "([{\r\n" } else { "([{)]}" };
                let count = row.values.len();
                match (kind, name) {
                    _ if count > 0 && (borders.contains(kind) || name.is_some()) => break,
                    ('0', _) if token.parse::<u32>().is_err() => break,
                    ('0', _) => row.values.extend(token.parse::<u32>()),
                    ('(' | '[' | '{', _) => depth += 1,
                    (')' | ']' | '}', _) => depth = depth.saturating_sub(1),
                    ('\r' | '\n', _) if !rest.starts_with("\r\n") => line += 1,
                    ('a' | '#' | '/', None) => row.remark = row.remark.or(Some((count, kind))),
                    (_, Some(at)) => {
                        row.announces = row.announces.max(if at == next_name { 0 } else { at });
                        row.remark = None;
                        next_name = at + 1;
                    }
                    _ => {}
                }
                row.starts_grid |= depth + 2 <= self.depth;
                rest = &rest[token.len()..];
                let pairs = || rest.as_bytes().chunks_exact(2); // a large input is all "d d d "
                let run = pairs().take_while(|b| b[0].is_ascii_digit() && b[1] == b' ').count();
                row.values.extend(pairs().take(run).map(|b| u32::from(b[0] - b'0')));
                rest = &rest[2 * run..];
            }
            Row { line, depth, rest, one_line, ..row }
        }

        /// Takes `n` values, and moves on to the next row if they were the last.
        pub fn take(&mut self, name: &str, n: usize, range: Range<u32>) -> Result<Vec<u32>> {
            let values: Vec<u32> = self.values.range(..n.min(self.values.len())).copied().collect();
            let wrong = values.iter().copied().max().filter(|largest| !range.contains(largest));
            self.values.drain(..values.len());
            self.remark = self.remark.and_then(|(at, kind)| Some((at.checked_sub(n)?, kind)));
            if NAMES[..self.announces].contains(&name) {
                let order = format!("the arguments in the order {}", NAMES.join(", "));
                return fail(self.line, &order, NAMES[self.announces]);
            } else if wrong.is_some() || values.len() < n {
                let expected = format!("{} to {} for {}", range.start, range.end - 1, name);
                let next = first_token(self.rest).map_or("the end of the input", |token| token.0);
                return fail(self.line, &expected, wrong.map_or(next.into(), |v| v.to_string()));
            } else if self.values.is_empty() {
                *self = self.next();
            }
            Ok(values)
        }

        /// Takes row `at` of an `n` by `n` grid.
        pub fn of_grid(&mut self, name: &str, at: usize, n: usize, max: u32) -> Result<Vec<u32>> {
            let is_whole = !self.one_line && !matches!(first_token(self.rest), Some((_, '0')));
            if self.values.is_empty() && self.rest.is_empty() || at > 0 && self.starts_grid {
                return fail(self.line, &format!("{} rows of {}", n, name), at);
            } else if is_whole && self.values.len() != n {
                return fail(self.line, &format!("{} values in a row", n), self.values.len());
            }
            self.take(name, n, 0..max + 1)
        }
    }

    /// A number and '0', a word and 'a', or any other character as both token and kind.
    fn first_token(text: &str) -> Option<(&str, char)> {
        let unsigned = text.strip_prefix(&['-', '\u{2212}', '\u{2013}', '.'][..]).unwrap_or(text);
        let (kind, body, inner) = match text.chars().next()? {
            _ if unsigned.starts_with(char::is_numeric) => ('0', unsigned, '.'),
            first if first.is_alphabetic() => ('a', text, '_'),
            other => return Some((&text[..other.len_utf8()], other)),
        };
        let after = body.trim_start_matches(|c: char| c.is_alphanumeric() || c == inner);
        Some((&text[..text.len() - after.len()], kind))
    }

    /// Names match by their last five letters: `board1` and `gameBoard` mean `game_board`.
    fn means(word: &str, name: &str) -> bool {
        let letters = word.chars().rev().skip_while(|c| !c.is_alphabetic());
        letters.map(|c| c.to_ascii_lowercase()).take(5).eq(name.chars().rev().take(5))
    }
}
