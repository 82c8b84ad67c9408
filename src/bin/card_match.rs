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
//! For k pairs: O(k 2^k) operations on 16-lane arrays, and 16 * 2^k bytes. Tested against an
//! independent table on every board of up to 6 pairs, and against a search over single keys.

use reader::Reader;
pub use reader::read_text;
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

const MAX_LABEL: u8 = 8;

pub struct Game {
    pub board: [u8; 16],
    pub cursor: Cell,
}

impl Game {
    pub fn read(source: impl Read) -> Result<Game, String> {
        let text = read_text(source)?;
        let mut reader = Reader::new(&text, &["board", "r", "c"]);
        let (mut board, mut lines, mut filled) = ([0; 16], [0; 16], 0);
        reader.grid("board", 4, MAX_LABEL, |row, line| {
            board[filled..filled + 4].copy_from_slice(row);
            lines[filled..filled + 4].fill(line);
            filled += 4;
        })?;
        for (&label, &line) in board.iter().zip(&lines).rev() {
            let count = board.iter().filter(|&&other| other == label).count();
            if label != 0 && count != 2 {
                return reader::fail(line, &format!("2 cards labelled {}", label), count);
            }
        }
        let cursor = 4 * reader.number("r", 0..=3)? + reader.number("c", 0..=3)?;
        reader.finish()?;
        Ok(Game { board, cursor })
    }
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

/// Reads arguments in the plain format, or as pasted from the problem page or from code.
///
/// Numbers are values, words are labels, and all else separates. A row is a bracket group or,
/// outside brackets, a line. Plain input that is wholly on one line is read in order.
mod reader {
    use std::{fmt::Display, io::Read, ops::RangeInclusive};

    pub type Result<T> = std::result::Result<T, String>;

    pub fn fail<T>(line: usize, expected: &str, found: impl Display) -> Result<T> {
        Err(format!("line {}: expected {}, found {}", line, expected, found))
    }

    pub fn read_text(source: impl Read) -> Result<String> {
        let last_line = |bytes: &[u8]| bytes.split(|&byte| byte == b'\n').count();
        let (mut source, mut bytes) = (source.take((64 << 20) + 1), Vec::new());
        source.read_to_end(&mut bytes).or_else(|cause| fail(1, "readable input", cause))?;
        // What cannot be decoded becomes a NUL, which no text holds.
        let utf16 = |unit: fn([u8; 2]) -> u16| {
            let units = bytes.chunks(2).map(|b| b.get(1).map_or(0, |&b1| unit([b[0], b1])));
            char::decode_utf16(units).map(|c| c.unwrap_or('\0')).collect()
        };
        let text = match bytes[..] {
            _ if source.limit() == 0 => return fail(last_line(&bytes), "at most 64 MiB", "more"),
            [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
            [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
            _ => String::from_utf8(bytes).unwrap_or_else(|bad| {
                let valid = &bad.as_bytes()[..bad.utf8_error().valid_up_to()];
                String::from_utf8_lossy(valid).into_owned() + "\0"
            }),
        };
        if let Some(at) = text.find('\0') {
            let line = last_line(&text.as_bytes()[..at]);
            return fail(line, "UTF-8, or UTF-16 with a byte-order mark", "other bytes");
        }
        Ok(text)
    }

    /// What lay before the next number.
    #[derive(Clone, Default)]
    struct Gap {
        ends_row: bool,
        ends_grid: bool,
        /// The index of the argument that a label announced.
        announces: usize,
    }

    #[derive(Clone, Default)]
    pub struct Reader<'a> {
        /// Starts at the next number, or is empty. `line` and `depth` are those of its start.
        rest: &'a str,
        pub line: usize,
        depth: usize,
        gap: Gap,
        names: &'a [&'a str],
        one_line: bool,
        bracketed: bool,
    }

    impl<'a> Reader<'a> {
        /// `names` are the arguments in the statement's order.
        pub fn new(text: &'a str, names: &'a [&'a str]) -> Self {
            let values = text.trim_matches(|c: char| !c.is_numeric() && !"([{".contains(c));
            let one_line = !values.contains(|c| "([{\r\n".contains(c));
            let mut reader = Reader { rest: text, line: 1, names, one_line, ..Reader::default() };
            reader.skip(0);
            reader.gap.ends_row = true;
            reader
        }

        pub fn number(&mut self, name: &str, range: RangeInclusive<u32>) -> Result<usize> {
            self.check_order(name)?;
            let ends = |&(at, c): &(usize, char)| at > 0 && c != '.' && !c.is_alphanumeric();
            let end = self.rest.char_indices().find(ends).map_or(self.rest.len(), |(at, _)| at);
            if let Some(value) = self.rest[..end].parse().ok().filter(|v| range.contains(v)) {
                self.skip(end);
                return Ok(value as usize);
            }
            let expected = format!("{} to {} for {}", range.start(), range.end(), name);
            let found = if end == 0 { "the end of the input" } else { &self.rest[..end] };
            fail(self.line, &expected, format!("{:.24}", found))
        }

        /// Reads to the end of a row, whose length should be `n`, of values up to `max`.
        pub fn row(&mut self, name: &str, n: usize, max: u8) -> Result<Vec<u8>> {
            self.check_order(name)?;
            self.bracketed = self.depth > 0;
            // Fast path for "d d d ": XOR with the bytes of "0 " turns each "d " into its value.
            let run = self.rest.as_bytes().get(..2 * (n - 1)).unwrap_or(&[]).chunks_exact(2);
            let run = run.map(|b| u16::from_le_bytes([b[0] ^ b'0', b[1] ^ b' ']));
            let mut row = Vec::with_capacity(n);
            if run.len() > 0 && run.clone().fold(true, |ok, value| ok & (value <= max.into())) {
                row.extend(run.map(|value| value as u8));
                self.skip(2 * row.len());
            }
            while row.is_empty() || !(self.gap.ends_row || self.one_line && row.len() == n) {
                row.push(self.number(name, 0..=max.into())? as u8);
            }
            Ok(row)
        }

        /// Hands each row of an `n` by `n` grid to `take`, with its line number.
        pub fn grid<F>(&mut self, name: &str, n: usize, max: u8, mut take: F) -> Result<()>
        where
            F: FnMut(&[u8], usize),
        {
            for done in 0..n {
                let line = self.line;
                if self.rest.is_empty() || done > 0 && self.gap.ends_grid {
                    return fail(line, &format!("{} rows of {}", n, name), done);
                } else if !self.gap.ends_row && !self.one_line {
                    return fail(line, &format!("a row of {} on its own", name), "values before");
                }
                match self.row(name, n, max)? {
                    row if row.len() == n => take(&row, line),
                    row => return fail(line, &format!("{} values in a row", n), row.len()),
                }
            }
            Ok(())
        }

        /// Allows one more number after bracketed arguments: an example table's result column.
        pub fn finish(mut self) -> Result<()> {
            if self.bracketed && !self.rest.is_empty() {
                self.number("the result", 0..=4_000_000)?;
            }
            if self.rest.is_empty() { Ok(()) } else { fail(self.line, "no more values", "more") }
        }

        fn check_order(&self, name: &str) -> Result<()> {
            if self.names[..self.gap.announces].contains(&name) {
                let expected = format!("the arguments in the order {}", self.names.join(", "));
                return fail(self.line, &expected, self.names[self.gap.announces]);
            }
            Ok(())
        }

        /// Moves on by `bytes`, and from there to the next number.
        fn skip(&mut self, bytes: usize) {
            let (first_depth, mut next_name) = (self.depth, 0);
            self.rest = &self.rest[bytes..];
            self.gap = Gap::default();
            while let Some(c) = self.rest.chars().next() {
                let (mut after, depth) = (&self.rest[c.len_utf8()..], self.depth);
                match c {
                    _ if c.is_numeric() => return,
                    '-' | '\u{2212}' | '\u{2013}' | '.' if after.starts_with(char::is_numeric) => {
                        return;
                    }
                    '\r' if after.starts_with('\n') => {}
                    '\r' | '\n' => {
                        self.line += 1;
                        self.gap.ends_row |= depth == 0;
                    }
                    '(' | '[' | '{' => self.depth += 1,
                    ')' | ']' | '}' => self.depth = depth.saturating_sub(1),
                    _ if c.is_alphabetic() => {
                        after = after.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
                        let word = &self.rest[..self.rest.len() - after.len()];
                        if let Some(i) = self.names.iter().position(|name| means(word, name)) {
                            // In a list such as "r, c = 1, 0", only the first name announces.
                            let announces = if i == next_name { 0 } else { i };
                            self.gap.announces = self.gap.announces.max(announces);
                            next_name = i + 1;
                        }
                    }
                    _ => {}
                }
                self.gap.ends_row |= self.depth != depth;
                self.gap.ends_grid |= self.depth + 2 <= first_depth;
                self.rest = after;
            }
            self.gap.ends_row = true;
        }
    }

    /// Names match by their last five letters: `board1` and `gameBoard` mean `game_board`.
    fn means(word: &str, name: &str) -> bool {
        let letters = word.chars().rev().skip_while(|c| !c.is_alphabetic());
        letters.map(|c| c.to_ascii_lowercase()).take(5).eq(name.chars().rev().take(5))
    }
}
