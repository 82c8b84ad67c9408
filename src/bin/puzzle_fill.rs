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

use reader::{Reader, fail};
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

impl Puzzle {
    pub fn read(source: impl Read) -> Result<Puzzle> {
        let cells_of_the_smallest_puzzle = 8;
        let text = reader::read_text(source, cells_of_the_smallest_puzzle)?;
        let mut reader = Reader::new(&text);
        let n = size_ahead(reader.clone())?;
        let holes = Grid::read(&mut reader, "game_board", n, 0)?;
        let pieces = Grid::read(&mut reader, "table", n, 1)?;
        reader.finish()?;
        Ok(Puzzle { holes, pieces })
    }
}

/// As n is at least 2, a first number of 0 or 1 is a cell, and the length of its row is n.
fn size_ahead(mut reader: Reader) -> Result<usize> {
    let starts_with_a_cell = reader.clone().number("n", 0..=1).is_ok();
    if !starts_with_a_cell {
        return reader.number("n", 2..=MAX_N);
    }
    let line = reader.line;
    match reader.row("game_board", MAX_N + 1, 1)?.len() {
        n @ 2..=MAX_N => Ok(n),
        length => fail(line, "n or a first row's length of 2 to 2000", length),
    }
}

impl Grid {
    /// `inside` is the value of the cells that make up the regions.
    fn read(reader: &mut Reader, name: &str, n: usize, inside: u8) -> Result<Grid> {
        for _ in 0..2 {
            let _ = reader.number(name, n..=n); // n may stand once or twice before a grid
        }
        let width = (n + 1).next_power_of_two();
        let mut marks = vec![0; (n + 2) * width];
        for (at, line) in marks.chunks_mut(width).skip(1).take(n).enumerate() {
            for (mark, value) in line.iter_mut().zip(reader.row_of_grid(name, n, at, 1)?) {
                *mark = u8::from(value == inside);
            }
        }
        Ok(Grid { n, width, marks })
    }
}

/// Reads arguments in the plain format, or as they are pasted from a page or from code. The text
/// is cut into tokens, the numbers among those form rows, and the rows are checked.
mod reader {
    use super::{NAMES, Result};
    use std::fmt::Display;
    use std::io::Read;
    use std::ops::RangeInclusive;

    const MAX_BYTES: u64 = 64 << 20;
    const MAX_RESULT: usize = 4_000_000;

    pub fn fail<T>(line: usize, expected: &str, found: impl Display) -> Result<T> {
        Err(format!("line {}: expected {}, found {:.24}", line, expected, found))
    }

    /// The text without the numbers in its comments. If that leaves fewer than `enough` numbers,
    /// the input itself stands in comments, so it is uncommented first.
    pub fn read_text(source: impl Read, enough: usize) -> Result<String> {
        let text = decode(source)?;
        if !text.contains('#') && !text.contains('/') {
            return Ok(text);
        }
        let code = rewrite_comments(&text, without_numbers);
        let numbers = Tokens(&code).filter(|token| matches!(token, Token::Number(_)));
        if numbers.take(enough).count() == enough {
            return Ok(code);
        }
        let uncommented = rewrite_comments(&text, without_mark);
        Ok(rewrite_comments(&uncommented, without_numbers))
    }

    fn decode(source: impl Read) -> Result<String> {
        let last_line = |bytes: &[u8]| bytes.split(|&byte| byte == b'\n').count();
        let mut bytes = Vec::with_capacity(10_240);
        let outcome = source.take(MAX_BYTES + 1).read_to_end(&mut bytes);
        if outcome.map_err(|cause| format!("cannot read: {}", cause))? as u64 > MAX_BYTES {
            return fail(last_line(&bytes), "at most 64 MiB", "more");
        }
        // What cannot be decoded becomes a NUL, which no text holds.
        let text = match bytes[..] {
            [0xff, 0xfe, ..] => from_utf16(&bytes, u16::from_le_bytes),
            [0xfe, 0xff, ..] => from_utf16(&bytes, u16::from_be_bytes),
            _ => String::from_utf8(bytes).unwrap_or_else(|bad| {
                String::from_utf8_lossy(bad.as_bytes()).replace('\u{fffd}', "\0")
            }),
        };
        match text.find('\0').map(|at| last_line(&text.as_bytes()[..at])) {
            Some(line) => fail(line, "UTF-8, or UTF-16 with a byte-order mark", "other bytes"),
            None => Ok(text),
        }
    }

    fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
        let units = bytes.chunks(2).map(|pair| match *pair {
            [first, second] => unit([first, second]),
            _ => 0,
        });
        char::decode_utf16(units).map(|decoded| decoded.unwrap_or('\0')).collect()
    }

    fn rewrite_comments(text: &str, rewrite: fn(&str) -> String) -> String {
        let mut rewritten = String::with_capacity(text.len());
        let mut rest = text;
        while let Some(start) = rest.find(&['#', '/'][..]) {
            let (code, marked) = rest.split_at(start);
            let (comment, after) = marked.split_at(length_of_comment(marked));
            rewritten += code;
            rewritten += &rewrite(comment);
            rest = after;
        }
        rewritten + rest
    }

    /// Brackets go too. The words stay, since a comment may name the argument below it.
    fn without_numbers(comment: &str) -> String {
        comment.replace(char::is_numeric, "").replace(|c| "([{}])".contains(c), " ")
    }

    fn without_mark(comment: &str) -> String {
        format!(" {}", comment.trim_start_matches(&['#', '/', '*', ' '][..]))
    }

    /// The text starts with `#` or `/`. A `/` that starts no comment counts as an empty one.
    fn length_of_comment(text: &str) -> usize {
        if text.starts_with("/*") {
            text.find("*/").map_or(text.len(), |end| end + 2)
        } else if text.starts_with("//") || text.starts_with('#') {
            text.find(&['\r', '\n'][..]).unwrap_or(text.len())
        } else {
            1
        }
    }

    enum Token<'a> {
        /// Also `-1`, `2.5` or `3x`, so that these are refused rather than misread.
        Number(&'a str),
        Word(&'a str),
        Open,
        Close,
        Comma,
        LineEnd,
        Other,
    }

    /// The text that is still to be cut into tokens.
    #[derive(Clone, Copy)]
    struct Tokens<'a>(&'a str);

    impl<'a> Tokens<'a> {
        /// Takes `start` bytes, and the letters, digits and `joiner`s that follow them.
        fn take_word(&mut self, start: usize, joiner: char) -> &'a str {
            let text = self.0;
            self.0 = text[start..].trim_start_matches(|c: char| c.is_alphanumeric() || c == joiner);
            &text[..text.len() - self.0.len()]
        }
    }

    impl<'a> Iterator for Tokens<'a> {
        type Item = Token<'a>;

        fn next(&mut self) -> Option<Token<'a>> {
            let first = self.0.chars().next()?;
            let after = &self.0[first.len_utf8()..];
            let is_minus_or_point = matches!(first, '-' | '\u{2212}' | '\u{2013}' | '.');
            if first.is_numeric() || is_minus_or_point && after.starts_with(char::is_numeric) {
                return Some(Token::Number(self.take_word(first.len_utf8(), '.')));
            }
            if first.is_alphabetic() {
                return Some(Token::Word(self.take_word(first.len_utf8(), '_')));
            }
            self.0 = after;
            Some(match first {
                '(' | '[' | '{' => Token::Open,
                ')' | ']' | '}' => Token::Close,
                ',' => Token::Comma,
                '\r' if after.starts_with('\n') => Token::Other,
                '\r' | '\n' => Token::LineEnd,
                _ => Token::Other,
            })
        }
    }

    /// What stands between a number and the one before it.
    #[derive(Clone, Copy, Default)]
    pub struct Gap {
        pub has_word: bool,
        pub has_bracket: bool,
        pub has_comma: bool,
        /// The argument that is named here, as a place in `NAMES`. Of a list such as `r, c = 1, 0`,
        /// it is the first.
        pub argument: Option<usize>,
        /// A row is a bracket group or, outside brackets, a line. An argument's name ends one too.
        ends_row: bool,
        ends_grid: bool,
    }

    /// Stands at a number, or at the end of the text.
    #[derive(Clone)]
    pub struct Reader<'a> {
        pub line: usize,
        pub gap: Gap,
        tokens: Tokens<'a>,
        open_brackets: usize,
        /// Plain input on one line has no rows, and is read in order.
        is_one_line: bool,
        last_row_had_brackets: bool,
    }

    impl<'a> Reader<'a> {
        pub fn new(text: &'a str) -> Reader<'a> {
            let numbers = text.trim_matches(|c: char| !c.is_numeric() && !"([{".contains(c));
            let mut reader = Reader {
                line: 1,
                gap: Gap::default(),
                tokens: Tokens(text),
                open_brackets: 0,
                is_one_line: !numbers.contains(|c| "([{\r\n".contains(c)),
                last_row_had_brackets: false,
            };
            reader.cross_gap();
            reader.gap.ends_row = true;
            reader
        }

        /// Moves on to the next number.
        fn cross_gap(&mut self) {
            let brackets_before = self.open_brackets;
            let mut gap = Gap::default();
            let mut next_in_list = None;
            while let Some(token) = self.tokens.clone().next() {
                match token {
                    Token::Number(_) => break,
                    Token::Word(word) => {
                        gap.has_word = true;
                        if let Some(argument) = argument_named(word) {
                            if next_in_list != Some(argument) {
                                gap.argument = gap.argument.max(Some(argument));
                            }
                            next_in_list = Some(argument + 1);
                        }
                    }
                    Token::Open => self.open_brackets += 1,
                    Token::Close => self.open_brackets = self.open_brackets.saturating_sub(1),
                    Token::Comma => gap.has_comma = true,
                    Token::LineEnd => {
                        self.line += 1;
                        gap.ends_row |= self.open_brackets == 0;
                    }
                    Token::Other => {}
                }
                gap.has_bracket |= self.open_brackets != brackets_before;
                gap.ends_grid |= self.open_brackets + 2 <= brackets_before;
                self.tokens.next();
            }
            gap.ends_row |= gap.has_bracket || gap.argument.is_some() || self.is_at_end();
            self.gap = gap;
        }

        fn is_at_end(&self) -> bool {
            self.tokens.0.is_empty()
        }

        fn check_order(&self, name: &str) -> Result<()> {
            match self.gap.argument {
                Some(named) if NAMES[..named].contains(&name) => {
                    let order = format!("the arguments in the order {}", NAMES.join(", "));
                    fail(self.line, &order, NAMES[named])
                }
                _ => Ok(()),
            }
        }

        /// Reads one number. After an error the reader has not moved.
        pub fn number(&mut self, name: &str, range: RangeInclusive<usize>) -> Result<usize> {
            self.check_order(name)?;
            let mut after = self.tokens;
            let found = match after.next() {
                Some(Token::Number(digits)) => digits,
                _ => "the end of the input",
            };
            if let Some(value) = found.parse().ok().filter(|value| range.contains(value)) {
                self.tokens = after;
                self.cross_gap();
                return Ok(value);
            }
            fail(self.line, &format!("{} to {} for {}", range.start(), range.end(), name), found)
        }

        /// Reads a row of values up to `max`, however long it is. `n` is the length that it should have.
        pub fn row(&mut self, name: &str, n: usize, max: u8) -> Result<Vec<u8>> {
            self.check_order(name)?;
            self.last_row_had_brackets = self.open_brackets > 0;
            let mut values = self.spaced_digits(n - 1, max);
            while values.is_empty() || !self.is_at_end_of_row(values.len() == n) {
                values.push(self.number(name, 0..=max.into())? as u8);
            }
            Ok(values)
        }

        fn is_at_end_of_row(&self, is_full: bool) -> bool {
            if self.is_one_line { is_full || self.is_at_end() } else { self.gap.ends_row }
        }

        /// The fast path: reads `count` values if the text goes on as `1 0 1 `, and else none. Nearly
        /// all of a large input is like that, and tokens would take ten times as long over it.
        fn spaced_digits(&mut self, count: usize, max: u8) -> Vec<u8> {
            let bytes = self.tokens.0.as_bytes().get(..2 * count).unwrap_or(&[]);
            // The pair "7 " gives 7, and any pair that is no digit and a space gives more than 9.
            let value_of = |pair: &[u8]| u16::from_le_bytes([pair[0] ^ b'0', pair[1] ^ b' ']);
            let pairs = || bytes.chunks_exact(2).map(value_of);
            let mut values = Vec::with_capacity(count + 1);
            if !bytes.is_empty() && pairs().fold(0, u16::max) <= max.into() {
                values.extend(pairs().map(|value| value as u8));
                self.tokens.0 = &self.tokens.0[bytes.len()..];
                self.cross_gap();
            }
            values
        }

        /// Reads the row of an `n` by `n` grid that has `rows_above` it.
        pub fn row_of_grid(
            &mut self,
            name: &str,
            n: usize,
            rows_above: usize,
            max: u8,
        ) -> Result<Vec<u8>> {
            let line = self.line;
            if self.is_at_end() || rows_above > 0 && self.gap.ends_grid {
                return fail(line, &format!("{} rows of {}", n, name), rows_above);
            }
            if !self.gap.ends_row && !self.is_one_line {
                return fail(line, &format!("a row of {} on its own", name), "values before");
            }
            let values = self.row(name, n, max)?;
            if values.len() != n {
                return fail(line, &format!("{} values in a row", n), values.len());
            }
            Ok(values)
        }

        /// After a grid in brackets one more number may follow, such as the result of an example.
        pub fn finish(mut self) -> Result<Option<usize>> {
            let mut extra = None;
            if self.last_row_had_brackets && !self.is_at_end() {
                extra = Some(self.number("the result", 0..=MAX_RESULT)?);
            }
            if self.is_at_end() { Ok(extra) } else { fail(self.line, "no more values", "more") }
        }
    }

    /// The place in `NAMES` of the argument that a word names. Capitals, `_` and a number at the end
    /// do not matter, and a longer name may be the last part of a word, as in `my_table`.
    fn argument_named(word: &str) -> Option<usize> {
        let word = word.trim_end_matches(|c: char| !c.is_alphabetic());
        let is_named = |name: &&str| {
            word.replace('_', "").eq_ignore_ascii_case(&name.replace('_', ""))
                || name.len() > 1 && last_part(word).eq_ignore_ascii_case(last_part(name))
        };
        NAMES.iter().position(is_named)
    }

    /// `board` of `game_board`, and `Board` of `gameBoard`.
    fn last_part(word: &str) -> &str {
        let part = word.rsplit('_').next().unwrap_or(word);
        let has_small_letters = part.contains(char::is_lowercase);
        &part[part.rfind(char::is_uppercase).filter(|_| has_small_letters).unwrap_or(0)..]
    }
}
