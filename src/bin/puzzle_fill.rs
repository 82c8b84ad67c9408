//! Programmers 84021, puzzle filling: fill the most cells of a board's holes with pieces from a
//! table. A piece may be turned but not mirrored, is used once, and must fill a hole exactly.
//!
//! Input: `n` (2 to 2,000), n rows of the board, n rows of the table, all of 0s and 1s. Holes are
//! the board's regions of 0s, pieces the table's regions of 1s, joined up, down, left and right.
//!
//! Insight: describe a region in each of its four turns and keep the smallest description. This
//! canonical shape is the same for a hole and a piece exactly when one fits the other:
//!
//!     # .    # # #    # #    . . #                     . #
//!     # .    # . .    . #    # # #    are one shape;   . #    is another.
//!     # #             . #                              # #
//!
//! Why it is exact: a piece fits every hole of its shape and no other, so shapes do not compete.
//! A shape with h holes and p pieces fills min(h, p) of them, whichever piece goes where.
//!
//! Time and memory are O(n^2) for any regions: a description never depends on a bounding box,
//! and nothing is sorted. Tested against a reference that tries each piece in each hole, on all
//! 307 x 307 pairs of shapes of up to 6 cells and on random grids.

use reader::{Row, fail};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::io::{self, Read, Write};

fn main() {
    let outcome = Puzzle::read(io::stdin()).and_then(|puzzle| {
        let answer = most_cells_filled(puzzle);
        writeln!(io::stdout(), "{}", answer).map_err(|cause| format!("cannot print: {}", cause))
    });
    if let Err(message) = outcome {
        let _ = writeln!(io::stderr(), "puzzle_fill: {}", message);
        std::process::exit(1);
    }
}

type Result<T> = std::result::Result<T, String>;

const NAMES: [&str; 2] = ["game_board", "table"];
const MAX_N: usize = 2000;

#[derive(Clone)]
pub struct Puzzle {
    pub holes: Grid,
    pub pieces: Grid,
}

/// One mark per cell: 0 outside the regions; inside, 1 plus the number of floods that came by.
/// A border of 0s gives every cell four neighbours.
#[derive(Clone)]
pub struct Grid {
    pub n: usize,
    /// A power of two, so that a cell's row and column cost no division.
    pub width: usize,
    pub marks: Vec<u8>,
}

/// An index into `marks`: `(row + 1) * width + column`.
type Cell = i32;

impl Puzzle {
    pub fn read(source: impl Read) -> Result<Puzzle> {
        let text = reader::read_text(source)?;
        let mut row = Row::first(&text);
        // As n is at least 2, a first value of 0 or 1 is a cell, and its row's length is n.
        let n = match row.values.front().map(|&first| first as usize) {
            Some(0 | 1) if (2..=MAX_N).contains(&row.values.len()) => row.values.len(),
            Some(0 | 1) => {
                return fail(row.line, "n or a first row's length of 2 to 2000", row.values.len());
            }
            Some(n @ 2..=MAX_N) => n,
            _ => row.take("n", 1, 2..MAX_N as u32 + 1)?[0] as usize, // which says what is wrong
        };
        let (holes, _) = Grid::read(&mut row, NAMES[0], n, 0)?;
        let (pieces, in_brackets) = Grid::read(&mut row, NAMES[1], n, 1)?;
        if in_brackets && !row.values.is_empty() {
            row.take("the result", 1, 0..4_000_001)?; // the last column of an example table
        }
        if row.values.is_empty() && row.rest.is_empty() {
            return Ok(Puzzle { holes, pieces });
        }
        fail(row.line, "no more values", "more")
    }
}

impl Grid {
    /// Also tells whether the grid stood in brackets.
    fn read(row: &mut Row, name: &str, n: usize, inside: u32) -> Result<(Grid, bool)> {
        // n may stand once or twice before a grid, but not in its first row.
        for _ in 0..2 {
            let sizes = row.values.iter().take_while(|&&value| value as usize == n).count();
            if sizes > 0 && sizes < row.values.len() && !row.one_line {
                return fail(row.line, &format!("a row of {} on its own", name), "values before");
            } else if sizes > 0 {
                row.take(name, 1, 0..u32::MAX)?;
            }
        }
        let (width, mut in_brackets) = ((n + 1).next_power_of_two(), false);
        let mut marks = vec![0; (n + 2) * width];
        for (at, line) in marks.chunks_mut(width).skip(1).take(n).enumerate() {
            in_brackets = row.depth > 0;
            for (mark, value) in line.iter_mut().zip(row.of_grid(name, at, n, 1)?) {
                *mark = u8::from(value == inside);
            }
        }
        Ok((Grid { n, width, marks }, in_brackets))
    }
}

pub fn most_cells_filled(puzzle: Puzzle) -> usize {
    // Room for the 89 shapes of up to 6 cells.
    let mut open_holes = HashMap::with_capacity_and_hasher(89, BuildMixer::default());
    for_each_region(puzzle.holes, |shape, _| *open_holes.entry(shape).or_insert(0_u32) += 1);
    let mut filled = 0;
    for_each_region(puzzle.pieces, |shape, size| {
        if let Some(open) = open_holes.get_mut(&shape).filter(|open| **open > 0) {
            *open -= 1;
            filled += size;
        }
    });
    filled
}

/// A region's smallest description over its four turns.
#[derive(PartialEq, Eq, Hash)]
enum Shape {
    /// Up to 8 cells: a bit for each, in rows of 8 bits, with the first cell at bit 0. Every such
    /// region but the straight one leaves a column empty, so its rows cannot run together.
    Small(u64),
    /// More cells: the trail of a flood from the first cell.
    Large(Vec<u8>),
}

fn for_each_region(mut grid: Grid, mut visit: impl FnMut(Shape, usize)) {
    let (mut cells, mut trail) = (Vec::new(), Vec::new());
    for start in 0..grid.marks.len() {
        if grid.marks[start] != 1 {
            continue;
        } else if grid.marks[start + 1] == 0 && grid.marks[start + grid.width] == 0 {
            visit(Shape::Small(1), 1); // a first cell with nothing to its right or below is alone
            continue;
        }
        grid.flood(start as Cell, 0, &mut cells, &mut trail);
        if cells.len() <= 8 {
            visit(Shape::Small(grid.bits(&cells, 0).min(grid.bits(&cells, 1))), cells.len());
            continue;
        }
        let mut smallest = trail.clone();
        for turns in 1..4 {
            let first = cells.iter().min_by_key(|&&cell| grid.rank(cell, turns, MAX_N as i32));
            grid.flood(*first.unwrap_or(&cells[0]), turns, &mut cells, &mut trail);
            if trail < smallest {
                smallest.clone_from(&trail);
            }
        }
        visit(Shape::Large(smallest), cells.len());
    }
}

impl Grid {
    /// Lists the region's `cells` breadth-first from `start`, seen after clockwise quarter `turns`.
    /// For each cell, `trail` gets a bit for each direction in which a new cell was found. Equal
    /// regions flood alike from their first cells, and a trail is enough to redraw its region.
    #[inline(always)] // most regions are too small to pay for a call
    fn flood(&mut self, start: Cell, turns: usize, cells: &mut Vec<Cell>, trail: &mut Vec<u8>) {
        let (marks, down) = (&mut self.marks[..], self.width as Cell);
        let steps = [1, down, -1, -down];
        let unseen = marks[start as usize];
        marks[start as usize] += 1;
        cells.clear();
        trail.clear();
        cells.push(start);
        while let Some(&cell) = cells.get(trail.len()) {
            let mut found = 0;
            for direction in 0..4 {
                let next = cell + steps[(direction + 4 - turns) % 4];
                if marks[next as usize] == unseen {
                    marks[next as usize] += 1;
                    cells.push(next);
                    found |= 1 << direction;
                }
            }
            trail.push(found);
        }
    }

    /// The smaller bit pattern of a small region after `turns` and after `turns + 2`.
    #[inline(always)]
    fn bits(&self, cells: &[Cell], turns: usize) -> u64 {
        let ranks = cells.iter().map(|&cell| self.rank(cell, turns, 8));
        let (mut first, mut bits) = (i32::MAX, 0_u64);
        for rank in ranks {
            first = first.min(rank);
            bits |= 1 << (rank & 63); // the pattern wraps around until `first` is known
        }
        bits = bits.rotate_right(first as u32);
        bits.min(bits.reverse_bits() >> bits.leading_zeros()) // a half turn reverses the order
    }

    /// Where `cell` comes in reading order, in rows of `length`, after clockwise quarter `turns`.
    fn rank(&self, cell: Cell, turns: usize, length: i32) -> i32 {
        let (row, column) = (cell >> self.width.trailing_zeros(), cell & (self.width as i32 - 1));
        let (down, right) = [(row, column), (column, -row), (-row, -column), (-column, row)][turns];
        down * length + right
    }
}

/// Hashes by one multiplication per 8 bytes: the default hasher costs as much as a small flood.
#[derive(Default)]
struct Mixer(u64);
type BuildMixer = BuildHasherDefault<Mixer>;

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let word = chunk.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            let wide = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
            self.0 = (wide >> 64) as u64 ^ wide as u64;
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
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
