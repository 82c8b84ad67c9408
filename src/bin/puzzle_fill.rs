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

use reader::Reader;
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
    pub fn read(source: impl Read) -> Result<Puzzle, String> {
        let text = reader::read_text(source)?;
        let mut reader = Reader::new(&text, &["game_board", "table"]);
        // As n is at least 2, a first value of 0 or 1 is a cell, and its row's length is n.
        let n = match reader.clone().number("n", 0..=1) {
            Ok(_) => reader.clone().row("game_board", MAX_N + 1, 1)?.len(),
            Err(_) => reader.clone().number("n", 2..=MAX_N as u32)?,
        };
        if !(2..=MAX_N).contains(&n) {
            return reader::fail(reader.line, "n or a first row's length of 2 to 2000", n);
        }
        let holes = Grid::read(&mut reader, "game_board", n, 0)?;
        let pieces = Grid::read(&mut reader, "table", n, 1)?;
        reader.finish()?;
        Ok(Puzzle { holes, pieces })
    }
}

impl Grid {
    fn read(reader: &mut Reader, name: &str, n: usize, inside: u8) -> Result<Grid, String> {
        // Skips n, which may stand once or twice before a grid.
        let _ = (0..2).try_for_each(|_| reader.number(name, n as u32..=n as u32).map(drop));
        let width = (n + 1).next_power_of_two();
        let mut marks = Vec::with_capacity((n + 2) * width);
        marks.resize(width, 0);
        reader.grid(name, n, 1, |row, _| {
            marks.extend(row.iter().map(|&value| u8::from(value == inside)));
            marks.resize(marks.len() + width - n, 0);
        })?;
        marks.resize((n + 2) * width, 0);
        Ok(Grid { n, width, marks })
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
