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

use std::fmt::Display;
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

const MAX_BYTES: usize = 64 << 20;
const MAX_LABEL: u8 = 8;

pub struct Game {
    pub board: [u8; 16],
    pub cursor: Cell,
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

impl Game {
    pub fn read(source: impl Read) -> Result<Game> {
        let bytes = read_all(source)?;
        std::str::from_utf8(&bytes)
            .map_err(|cause| cause.to_string())
            .and_then(|text| Game::parse(lines_of(text)))
            .or_else(|_| pasted::read(&bytes)) // optional: see `mod pasted`
    }

    fn parse(mut lines: impl Iterator<Item = Line>) -> Result<Game> {
        let (mut board, mut line_of_row, mut cursor) = ([0; 16], [0; 4], [0; 2]);
        for (at, row) in board.chunks_mut(4).enumerate() {
            line_of_row[at] = parse_line(lines.next(), row, "values in a row", MAX_LABEL)?;
        }
        for (cell, &label) in board.iter().enumerate().rev() {
            let count = board.iter().filter(|&&other| other == label).count();
            if label != 0 && count != 2 {
                return fail(line_of_row[cell / 4], &format!("2 cards labelled {}", label), count);
            }
        }
        parse_line(lines.next(), &mut cursor, "numbers for r and c", 3)?;
        match lines.find(|(_, text)| !text.trim().is_empty()) {
            Some((line, _)) => fail(line, "no more values", "more"),
            None => Ok(Game { board, cursor: Cell::from(4 * cursor[0] + cursor[1]) }),
        }
    }
}

/// Fills `values` from a line, and gives that line's number.
fn parse_line(line: Option<Line>, values: &mut [u8], what: &str, max: u8) -> Result<usize> {
    let (line, text) = line.unwrap_or_default();
    for (value, word) in values.iter_mut().zip(text.split_whitespace()) {
        match word.parse() {
            Ok(number) if number <= max => *value = number,
            _ => return fail(line, &format!("{} from 0 to {}", what, max), word),
        }
    }
    match text.split_whitespace().count() {
        count if count == values.len() => Ok(line),
        count => fail(line, &format!("{} {}", values.len(), what), count),
    }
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
    use super::{Game, Line, Result, fail};

    const ORDER: &str = "the arguments in the order board, r, c";
    const CLOSE: &[char] = &[')', ']', '}'];

    pub fn read(bytes: &[u8]) -> Result<Game> {
        let more_than_a_board = 17;
        let text = clean_comments(&decode(bytes)?, more_than_a_board);
        let numbers = numbers(&text);
        // If r and c come first, the board starts at the third number.
        if numbers.len() > 2 && words(&numbers[2].gap).last() == Some("board".to_string()) {
            return fail(numbers[2].line, ORDER, "board last");
        }
        let end = (text.matches('\n').count() + 1, String::new());
        let game = Game::parse(plain_lines(&numbers).into_iter().chain([end]))?;
        let (r, c) = (&numbers[16], &numbers[17]); // the parser has found both
        check_names(&text, r, c)?;
        match &numbers[18..] {
            [] => Ok(game),
            [extra] if r.gap.contains(CLOSE) => check_extra(&game, c, extra).and(Ok(game)),
            [.., last] => fail(last.line, "no more values", "more"),
        }
    }

    struct Number<'a> {
        /// The text between the previous number and this one.
        gap: String,
        digits: &'a str,
        line: usize,
        starts_row: bool,
    }

    /// A row is one pair of brackets or, outside brackets, one line.
    fn numbers(text: &str) -> Vec<Number<'_>> {
        let (mut numbers, mut gap) = (Vec::new(), String::new());
        let (mut line, mut depth, mut starts_row) = (1, 0, true);
        for token in tokens(text) {
            match token {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth > 0 => depth -= 1,
                "\n" => line += 1,
                _ => {}
            }
            // Twenty numbers are too many already, and more would only fill the memory.
            if is_number(token) && numbers.len() < 20 {
                numbers.push(Number { gap, digits: token, line, starts_row });
                gap = String::new();
                starts_row = false;
            } else {
                gap += token;
                starts_row |= token.contains(BRACKETS) || token == "\n" && depth == 0;
            }
        }
        numbers
    }

    /// The rows of the board, then r and c on one line. Plain input on one line is read in order.
    fn plain_lines(numbers: &[Number]) -> Vec<Line> {
        let numbers = &numbers[..numbers.len().min(18)];
        let is_one_line =
            numbers.iter().skip(1).all(|next| !next.starts_row && next.line == numbers[0].line);
        let mut lines: Vec<Line> = Vec::new();
        for (at, number) in numbers.iter().enumerate() {
            let is_c = at == 17;
            let starts_line = if is_one_line { at % 4 == 0 } else { number.starts_row && !is_c };
            match lines.last_mut() {
                Some((_, text)) if !starts_line => text.extend([" ", number.digits]),
                _ => lines.push((number.line, number.digits.to_string())),
            }
        }
        lines
    }

    /// Refuses a cursor whose words do not show the row first and the column second.
    fn check_names(text: &str, r: &Number, c: &Number) -> Result<()> {
        let between: Vec<String> = words(&c.gap).collect();
        if lone_names(&r.gap).contains('c') || lone_names(text).contains("cr") {
            fail(r.line, ORDER, "c first")
        } else if words(&r.gap).collect::<String>().ends_with("xy") {
            fail(r.line, ORDER, "x and y") // either may be the row
        } else if !between.is_empty() && !between.iter().any(|word| letter(word) == "c") {
            fail(c.line, "the name of the column (c, col or column)", between.join(" "))
        } else {
            Ok(())
        }
    }

    /// After a board in brackets, one more number may follow, such as an example's result.
    fn check_extra(game: &Game, c: &Number, extra: &Number) -> Result<()> {
        let cards = game.board.iter().filter(|&&label| label != 0).count();
        match extra.digits.parse::<u32>() {
            Err(_) => fail(extra.line, "a whole number for the result", extra.digits),
            Ok(4..) => Ok(()),
            // A smaller one could be the real c, after a stray number. Only two games end so soon.
            Ok(0) if cards == 0 => Ok(()),
            Ok(3) if cards == 2 && game.board[game.cursor] != 0 => Ok(()),
            Ok(_) if is_plain_to_see(&c.gap, &extra.gap) => Ok(()),
            Ok(_) => fail(c.line, "2 numbers for r and c", "3; one is a stray"),
        }
    }

    /// Whether the text on both sides of the second number shows that the cursor ends there.
    fn is_plain_to_see(before: &str, after: &str) -> bool {
        if words(before).count() > 0 {
            words(after).count() > 0 || after.contains(CLOSE) // c = 0; return 0;
        } else if before.contains(BRACKETS) || !lone_names(after).is_empty() {
            false // (2) 1 0, or 2, 1, c = 0
        } else if after.contains(CLOSE) {
            true // solution(board, 1, 0); return 0;
        } else {
            before.contains(',') && words(after).count() > 0 // 1, 0 in example 2
        }
    }

    fn words(text: &str) -> impl Iterator<Item = String> + '_ {
        tokens(text).map(name).filter(|word| !word.is_empty())
    }

    /// Which number of the cursor a word names, if any. The last name of each is Korean.
    fn letter(word: &str) -> &'static str {
        match word {
            "r" | "row" | "\u{d589}" => "r",
            "c" | "col" | "column" | "\u{c5f4}" => "c",
            _ => "",
        }
    }

    /// A letter for each name, except for two in their order, as in a call or a table's header.
    fn lone_names(text: &str) -> String {
        words(text).map(|word| letter(&word)).collect::<String>().replace("rc", "")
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
