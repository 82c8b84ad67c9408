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

use reader::{Gap, Reader, fail};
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
        let more_than_a_board = 17;
        let text = reader::read_text(source, more_than_a_board)?;
        let mut reader = Reader::new(&text);
        let board = read_board(&mut reader)?;
        let r = reader.number("r", 0..=3)?;
        let before_c = reader.gap;
        let c = reader.number("c", 0..=3)?;
        let game = Game { board, cursor: 4 * r + c };

        // A third number that is small could be the real c, with a stray number before it.
        let (after_c, line) = (reader.gap, reader.line);
        match reader.finish()? {
            Some(third) if game.may_take(third) && !before_c.has_word => Ok(game),
            Some(0..=3) if !ends_cursor(before_c, after_c) => {
                fail(line, "2 numbers for r and c", "3; one is a stray")
            }
            _ => Ok(game),
        }
    }

    /// Whether so few presses could be an example's result: a pair takes 3 at best, from one of its cards.
    fn may_take(&self, presses: usize) -> bool {
        let pairs = self.board.iter().filter(|&&label| label != 0).count() / 2;
        presses == 3 * pairs && (pairs == 0 || self.board[self.cursor] != 0)
    }
}

fn read_board(reader: &mut Reader) -> Result<[u8; 16]> {
    let mut board = [0; 16];
    let mut lines = [0; 4];
    for (at, row) in board.chunks_mut(4).enumerate() {
        lines[at] = reader.line;
        row.copy_from_slice(&reader.row_of_grid("board", 4, at, MAX_LABEL)?);
    }
    for (cell, &label) in board.iter().enumerate().rev() {
        let count = board.iter().filter(|&&other| other == label).count();
        if label != 0 && count != 2 {
            return fail(lines[cell / 4], &format!("2 cards labelled {}", label), count);
        }
    }
    Ok(board)
}

/// Whether the text around the second number shows that it is `c`.
fn ends_cursor(before: Gap, after: Gap) -> bool {
    let names_c = |gap: Gap| gap.argument.map(|at| NAMES[at]) == Some("c");
    let is_named = names_c(before) && (after.has_word || after.has_bracket); // c = 0; return 0;
    let closes_a_call = after.has_bracket && !before.has_bracket; // solution(board, 1, 0); return 0;
    let ends_a_pair = before.has_comma && !before.has_word && !before.has_bracket && after.has_word; // 1, 0 in case 2
    is_named || (closes_a_call || ends_a_pair) && !names_c(after)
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
