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

use std::collections::HashMap;
use std::fmt::Display;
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

const MAX_BYTES: usize = 64 << 20;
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
        let bytes = read_all(source)?;
        std::str::from_utf8(&bytes)
            .map_err(|cause| cause.to_string())
            .and_then(|text| Puzzle::parse(lines_of(text)))
            .or_else(|_| pasted::read(&bytes)) // optional: see `mod pasted`
    }

    fn parse(mut lines: impl Iterator<Item = Line>) -> Result<Puzzle> {
        let n = parse_size(lines.next().unwrap_or_default())?;
        let holes = parse_grid(&mut lines, n, b'0')?;
        let pieces = parse_grid(&mut lines, n, b'1')?;
        match lines.find(|(_, text)| !text.trim().is_empty()) {
            Some((line, _)) => fail(line, "no more values", "more"),
            None => Ok(Puzzle { holes, pieces }),
        }
    }
}

fn parse_size((line, text): Line) -> Result<usize> {
    match text.trim().parse() {
        Ok(n @ 2..=MAX_N) => Ok(n),
        _ => fail(line, "2 to 2000 for n", format!("{:?}", text)),
    }
}

/// `inside` is the digit of the cells that make up the regions.
fn parse_grid(lines: &mut impl Iterator<Item = Line>, n: usize, inside: u8) -> Result<Grid> {
    let width = (n + 1).next_power_of_two();
    let mut marks = vec![0; (n + 2) * width];
    for (rows_above, row) in marks.chunks_mut(width).skip(1).take(n).enumerate() {
        let (line, text) = lines.next().unwrap_or_default();
        if text.is_empty() {
            return fail(line, &format!("{} rows in a grid", n), rows_above);
        }
        // Each cell is a digit and a space. That is several times faster to read than words.
        let text = [text.trim(), " "].concat();
        let cells = text.as_bytes().chunks_exact(2);
        if text.len() != 2 * n || !cells.clone().all(|cell| matches!(cell, [b'0' | b'1', b' '])) {
            return match text.trim().split_terminator(' ').find(|word| !["0", "1"].contains(word)) {
                Some(word) => fail(line, "0 or 1", format!("{:?}", word)),
                None => fail(line, &format!("{} values in a row", n), text.len() / 2),
            };
        }
        for (mark, cell) in row.iter_mut().zip(cells) {
            *mark = u8::from(cell[0] == inside);
        }
    }
    Ok(Grid { n, width, marks })
}

fn read_all(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(10_240);
    match source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes) {
        Ok(0..=MAX_BYTES) => Ok(bytes),
        Ok(_) => Err("expected at most 64 MiB, found more".to_string()),
        Err(cause) => Err(format!("cannot read: {}", cause)),
    }
}

/// A line's number and its text.
type Line = (usize, String);

/// An empty line is added, so that an input that ends too soon is blamed at its end.
fn lines_of(text: &str) -> impl Iterator<Item = Line> + '_ {
    (1..).zip(text.lines().chain([""]).map(String::from))
}

fn fail<T>(line: usize, expected: &str, found: impl Display) -> Result<T> {
    Err(format!("line {}: expected {}, found {:.24}", line, expected, found))
}

/// Turns arguments that are pasted from a page or from code into the plain format. You can stop
/// reading here. To do without it, delete this module and the one line that calls it.
mod pasted {
    use super::{Line, MAX_N, Puzzle, Result, fail, parse_size};

    pub fn read(bytes: &[u8]) -> Result<Puzzle> {
        let cells_of_the_smallest_puzzle = 8;
        let text = clean_comments(&decode(bytes)?, cells_of_the_smallest_puzzle);
        let mut rows = rows(&text);
        let end = (text.matches('\n').count() + 1, String::new());
        let n = size(rows.first().unwrap_or(&end))?;
        check_names(&text, rows[0].0)?;
        let has_brackets = text.contains(BRACKETS);
        if rows.len() == 1 && !has_brackets {
            rows = cut(&rows[0], n);
        }
        let mut lines = with_one_size(rows, n);
        if has_brackets {
            drop_extra(&mut lines, n);
        }
        Puzzle::parse(lines.into_iter().chain([end]))
    }

    /// The numbers in each pair of brackets or, outside brackets, on each line. Where two brackets
    /// close, an empty row marks the end of a grid.
    fn rows(text: &str) -> Vec<Line> {
        let mut rows: Vec<Line> = Vec::new();
        let (mut line, mut depth, mut depth_of_row, mut in_row) = (1, 0, 0, false);
        for token in tokens(text) {
            match token {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth > 0 => depth -= 1,
                "\n" => line += 1,
                _ => {}
            }
            if is_number(token) {
                match rows.last_mut() {
                    Some((_, row)) if in_row => row.extend([" ", token]),
                    _ => rows.push((line, token.to_string())),
                }
                depth_of_row = depth;
                in_row = true;
            } else if depth + 2 == depth_of_row {
                rows.push((line, String::new()));
                depth_of_row = 0;
            } else if depth != depth_of_row || token == "\n" && depth == 0 {
                in_row = false;
            }
            if rows.len() > 3 * MAX_N {
                break; // too many already, and more would only fill the memory
            }
        }
        rows
    }

    /// As n is at least 2, a first number of 0 or 1 is a cell, and the length of its row is n.
    fn size((line, first_row): &Line) -> Result<usize> {
        let mut numbers = first_row.split(' ');
        match numbers.next().unwrap_or("") {
            "0" | "1" => parse_size((*line, (1 + numbers.count()).to_string())),
            n => parse_size((*line, n.to_string())),
        }
    }

    /// Plain input on one line is read in order.
    fn cut((line, row): &Line, n: usize) -> Vec<Line> {
        let cells = row.split(' ').filter(|number| number.parse() != Ok(n));
        let cells: Vec<&str> = cells.take(2 * n * n + 1).collect(); // at most one too many
        cells.chunks(n).map(|cells| (*line, cells.join(" "))).collect()
    }

    /// Puts n first, and drops the rows before each grid that hold nothing or only n.
    fn with_one_size(rows: Vec<Line>, n: usize) -> Vec<Line> {
        let mut lines = vec![(1, n.to_string())];
        for (line, row) in rows {
            let is_before_a_grid = lines.len() == 1 || lines.len() == 1 + n;
            if !is_before_a_grid || row.split_whitespace().any(|number| number.parse() != Ok(n)) {
                lines.push((line, row));
            }
        }
        lines
    }

    /// After grids in brackets, one more number may follow, such as an example's result.
    fn drop_extra(lines: &mut [Line], n: usize) {
        match lines.iter_mut().skip(1 + 2 * n).find(|(_, row)| !row.is_empty()) {
            Some((_, extra)) if extra.parse::<u32>().is_ok() => extra.clear(),
            _ => {}
        }
    }

    /// Refuses a text whose words show the table first.
    fn check_names(text: &str, line: usize) -> Result<()> {
        let before_cells = tokens(text).take_while(|token| !["0", "1"].contains(token));
        if lone_names(before_cells).contains('t') || lone_names(tokens(text)).contains("tb") {
            return fail(line, "the arguments in the order game_board, table", "table first");
        }
        Ok(())
    }

    /// A `b` for each name of the board and a `t` for each name of the table. Two names in their
    /// order, as in a call or a table's header, are left out.
    fn lone_names<'a>(tokens: impl Iterator<Item = &'a str>) -> String {
        let letter = |token| match name(token).as_str() {
            "board" | "gameboard" => "b",
            "table" => "t",
            "\u{bcf4}\u{b4dc}" | "\u{ac8c}\u{c784}\u{bcf4}\u{b4dc}" => "b", // the same in Korean
            "\u{d14c}\u{c774}\u{be14}" => "t",
            _ => "",
        };
        let words = tokens.filter(|token| token.contains(char::is_alphabetic));
        words.map(letter).collect::<String>().replace("bt", "")
    }

    // The rest is the same in both solvers.

    const BRACKETS: &[char] = &['(', '[', '{', '}', ']', ')'];
    /// They belong to a number, so that `-1` and `.5` are refused rather than misread.
    const SIGNS: &[char] = &['.', '-', '\u{2212}', '\u{2013}'];

    /// The text, with `\n` for every kind of line end.
    fn decode(bytes: &[u8]) -> Result<String> {
        let utf16 = |unit: fn([u8; 2]) -> u16| {
            let units = bytes.chunks(2).map(|two| if let [a, b] = *two { unit([a, b]) } else { 0 });
            String::from_utf16_lossy(&units.collect::<Vec<u16>>())
        };
        let text = match bytes {
            [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
            [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
            _ => String::from_utf8_lossy(bytes).into_owned(),
        };
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        match text.lines().position(|line| line.contains('\0') || line.contains('\u{fffd}')) {
            Some(at) => fail(at + 1, "UTF-8, or UTF-16 with a byte-order mark", "other bytes"),
            None => Ok(text),
        }
    }

    /// Takes digits and brackets out of comments. Their words stay, as they may name an argument.
    /// If fewer than `enough` numbers would be left, the input itself stands in comments.
    fn clean_comments(text: &str, enough: usize) -> String {
        let clean = |comment: &str| comment.replace(char::is_numeric, "").replace(BRACKETS, " ");
        let uncomment = |comment: &str| comment.trim_start_matches(&['#', '/'][..]).to_string();
        let code = rewrite_comments(text, clean);
        if tokens(&code).filter(|token| is_number(token)).take(enough).count() == enough {
            return code;
        }
        rewrite_comments(&rewrite_comments(text, uncomment), clean)
    }

    /// A comment is `#` or `//` to the end of the line, or `/* */`.
    fn rewrite_comments(mut text: &str, rewrite: fn(&str) -> String) -> String {
        let mut rewritten = String::new();
        while let Some(start) = text.find(&['#', '/'][..]) {
            let (code, rest) = text.split_at(start);
            let length = match rest.as_bytes() {
                [b'/', b'*', ..] => rest.find("*/").map_or(rest.len(), |end| end + 2),
                [b'/', b'/', ..] | [b'#', ..] => rest.find('\n').unwrap_or(rest.len()),
                _ => 1, // a single `/`
            };
            rewritten = rewritten + code + " " + &rewrite(&rest[..length]);
            text = &rest[length..];
        }
        rewritten + text
    }

    /// Cuts a text into words, numbers, and the single characters between them.
    fn tokens(text: &str) -> impl Iterator<Item = &str> {
        let separates = |c: char| !c.is_alphanumeric() && c != '_' && !SIGNS.contains(&c);
        text.split_inclusive(separates).flat_map(move |piece| {
            let (word, separator) = piece.split_at(piece.trim_end_matches(separates).len());
            [word, separator]
        })
    }

    fn is_number(token: &str) -> bool {
        token.trim_start_matches(SIGNS).starts_with(char::is_numeric)
    }

    /// The last part of a word, in small letters: `table` for `my_table` or `myTable2`.
    fn name(word: &str) -> String {
        let word = word.trim_end_matches(|c: char| !c.is_alphabetic());
        let part = word.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or(word);
        match part.rfind(char::is_uppercase) {
            Some(capital) if part.contains(char::is_lowercase) => part[capital..].to_lowercase(),
            _ => part.to_lowercase(),
        }
    }
}
