//! Compares an output with the expected one, and says where they differ.

use super::any_order::{CloseItems, Side, SortKey, Unpaired, among_equals};
use super::side_by_side::{LinePair, table};
use crate::base::error::{Result, fault};
use crate::base::files::cleaned;
use crate::base::hash::fingerprint;
use crate::base::text::{clipped, counted, escaped, lines};
use crate::process::system::with_judges_line_ends;
use crate::value::Value;
use crate::value::difference::{DEFAULT_TOLERANCE, ValueComparison, is_close};
use crate::value::literal::{parse, parse_result};
use std::iter;

/// Bytes of a long line that are shown on each side of the difference.
const CONTEXT: usize = 40;
/// The tolerances to suggest, as far as rounding can explain a difference.
const TOLERANCES: [f64; 4] = [1e-9, 1e-6, 1e-4, 1e-2];
/// The bytes of an output up to which its items are paired only for the sake of advice.
const MOST_BYTES_PAIRED: usize = 1 << 20;

/// The rules for comparing an output with the answer. By default they ignore CRLF, white space at
/// the ends of lines, and blank lines at the end.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Comparison {
    pub exact: bool,
    pub tokens: bool,
    pub ignore_case: bool,
    /// Whether the order is free: of lines, of words with `tokens`, or of the items of an array
    /// that a function returns.
    pub any_order: bool,
    /// The absolute or relative error that numbers may have. With one, lines are compared word by
    /// word.
    pub tolerance: Option<f64>,
    /// Whether that error may only be absolute, in a program's output.
    pub is_only_absolute: bool,
}

/// A place in a text, such as where it starts to differ from another.
#[derive(Clone, Copy, Default)]
struct TextPosition<'a> {
    /// The line's number, from 1.
    line_number: usize,
    /// The whole line; `None` at the end of the text.
    line: Option<&'a [u8]>,
    column: usize,
}

struct Word<'a> {
    text: &'a [u8],
    position: TextPosition<'a>,
}

impl Comparison {
    /// The first difference, the differing lines, and the likely cause. A function's result is
    /// compared `as_value`.
    pub fn mismatch(
        self,
        expected: &[u8],
        actual: &[u8],
        as_value: bool,
    ) -> Result<Option<String>> {
        if !as_value {
            return Ok(self.mismatch_of_texts(expected, actual));
        }
        let expected = parse(&String::from_utf8_lossy(&cleaned(expected.into())));
        let expected =
            expected.or_else(|why| fault(format!("its answer is not one literal: {why}")))?;
        Ok(match parse_result(&String::from_utf8_lossy(actual)) {
            Ok(result) => self.mismatch_of_values(&expected, &result, actual.len()),
            Err(why) => Some(format!("the result cannot be compared: {why}")),
        })
    }

    pub fn mismatch_of_texts(self, expected: &[u8], actual: &[u8]) -> Option<String> {
        // Where a program's line ends are not its own choice, the answer's do not count either.
        let plain = self.exact.then(|| with_judges_line_ends(expected.into()));
        let expected = plain.as_deref().unwrap_or(expected);
        let difference = |rule: Comparison| rule.of_texts(expected, actual);
        let first = difference(self)?;
        let advice = self
            .advice(self.looser_for_text(), actual.len(), difference)
            .or_else(|| self.advice_on_other_lines(expected, actual));
        Some(one_below_another([Some(first), self.table_of_lines(expected, actual), advice]))
    }

    fn mismatch_of_values(self, expected: &Value, actual: &Value, bytes: usize) -> Option<String> {
        let difference = |rule: Comparison| rule.of_values(expected, actual);
        let first = difference(self)?;
        let advice = self.advice(self.looser_for_numbers(), bytes, difference);
        Some(one_below_another([Some(first), self.table_of_rows(expected, actual), advice]))
    }

    /// The sentence that names the first of the `looser` rules that would see no difference.
    fn advice(
        self,
        looser: Vec<(Comparison, String)>,
        output_bytes: usize,
        difference: impl Fn(Comparison) -> Option<String>,
    ) -> Option<String> {
        let looser = if self.exact {
            vec![(Comparison::default(), "Leaving out --exact".into())]
        } else {
            looser
        };
        let accepts = |rule: Comparison| {
            (!rule.any_order || output_bytes <= MOST_BYTES_PAIRED) && difference(rule).is_none()
        };
        if let Some((_, flags)) = looser.into_iter().find(|(rule, _)| accepts(*rule)) {
            return Some(format!("{flags} would accept it, if the judge is as mild."));
        }
        (!self.exact && accepts(Comparison { any_order: true, ..self })).then(|| {
            "Only the order differs. If the statement allows any order, give --any-order.".into()
        })
    }

    /// The sentence for an output that has the whole answer, and other lines that are not blank.
    fn advice_on_other_lines(self, expected: &[u8], actual: &[u8]) -> Option<String> {
        let is_filled = |line: &&[u8]| !line.trim_ascii().is_empty();
        let mut missing = self.lines(expected).filter(is_filled).peekable();
        missing.peek()?;
        let mut others = self
            .lines(actual)
            .filter(is_filled)
            .filter(|line| missing.next_if(|wanted| self.is_same_item(wanted, line)).is_none());
        let first = others.next()?;
        let count = 1 + others.count();
        missing.next().is_none().then(|| {
            format!(
                "The answer is there, among {} such as `{}`. These look like debug prints, which belong on stderr. If they are not, it prints too much.",
                counted(count, "other line"),
                clipped(first.trim_ascii())
            )
        })
    }

    /// The differing lines of two texts, if lines of the same number belong together.
    fn table_of_lines(self, expected: &[u8], actual: &[u8]) -> Option<String> {
        let has_other_lines = || self.lines(expected).count() != self.lines(actual).count();
        if self.any_order || self.tokens && has_other_lines() {
            return None;
        }
        let pairs = || {
            let (mut expected, mut actual) = (self.lines(expected), self.lines(actual));
            iter::from_fn(move || {
                let (expected, actual) = (expected.next(), actual.next());
                let is_same = expected.zip(actual).is_some_and(|(a, b)| self.is_same_item(a, b));
                expected.or(actual).map(|_| LinePair { expected, actual, differs: !is_same })
            })
        };
        table(pairs, ("line", 1), &|a, b| self.is_same(a.as_bytes(), b.as_bytes()))
    }

    /// The differing rows of two results that are grids.
    fn table_of_rows(self, expected: &Value, actual: &Value) -> Option<String> {
        let grids = [expected, actual].map(Value::items);
        let is_row = |row: &Value| matches!(row, Value::Array(_) | Value::Text(_));
        if self.any_order || !grids.iter().all(|rows| !rows.is_empty() && rows.iter().all(is_row)) {
            return None;
        }
        let texts = grids.map(|rows| Vec::from_iter(rows.iter().map(Value::to_string)));
        let pair = |at: usize| {
            let [expected, actual] = texts.each_ref().map(|rows| Some(rows.get(at)?.as_bytes()));
            let rows = grids[0].get(at).zip(grids[1].get(at));
            let differs = rows.is_none_or(|(a, b)| self.of_values(a, b).is_some());
            LinePair { expected, actual, differs }
        };
        let pairs = || (0..grids[0].len().max(grids[1].len())).map(pair);
        table(pairs, ("row", 0), &|a, b| self.is_same(a.as_bytes(), b.as_bytes()))
    }

    /// Whether two lines, or two words, count as the same.
    pub fn is_same_item(self, wanted: &[u8], found: &[u8]) -> bool {
        if self.tokens {
            self.among_words(wanted, found).is_none()
        } else {
            self.in_line(wanted, found).is_none()
        }
    }

    /// The looser rules to suggest for a program's output, each with its flags.
    fn looser_for_text(self) -> Vec<(Comparison, String)> {
        let mut all = vec![
            (Comparison { tokens: true, ..self }, "--tokens".into()),
            (Comparison { ignore_case: true, ..self }, "--ignore-case".into()),
            (
                Comparison { tokens: true, ignore_case: true, ..self },
                "--tokens --ignore-case".into(),
            ),
        ];
        all.extend(self.looser_for_numbers());
        all
    }

    /// The tolerances to suggest, each with its flag. They are all that is suggested for a
    /// function's result, since no judge forgives a string there.
    fn looser_for_numbers(self) -> Vec<(Comparison, String)> {
        let within = |error| {
            (
                Comparison { tolerance: Some(error), is_only_absolute: false, ..self },
                format!("--tolerance {error:e}"),
            )
        };
        TOLERANCES.map(within).into()
    }

    /// The first difference between two values, in words.
    fn of_values(self, expected: &Value, actual: &Value) -> Option<String> {
        if self.any_order
            && let (Value::Array(expected), Value::Array(actual)) = (expected, actual)
        {
            return Comparison { any_order: false, ..self }.unpaired_values([expected, actual]);
        }
        let for_text = Comparison { tolerance: None, any_order: false, ..self };
        let same_text = |a: &str, b: &str| {
            let (a, b) = (a.as_bytes(), b.as_bytes());
            if self.tokens { for_text.of_texts(a, b).is_none() } else { for_text.is_same(a, b) }
        };
        let tolerance = if self.exact { Some(0.0) } else { self.tolerance };
        ValueComparison { tolerance, same_text: &same_text }.difference(expected, actual)
    }

    /// The first difference between two texts, in words.
    fn of_texts(self, expected: &[u8], actual: &[u8]) -> Option<String> {
        if self.any_order {
            return Comparison { any_order: false, ..self }.unpaired_texts([expected, actual]);
        }
        let [wanted, found] = if self.tokens {
            self.among_words(expected, actual)?
        } else {
            self.among_lines(expected, actual)?
        };
        let number = if found.line.is_some() { found.line_number } else { wanted.line_number };
        Some(format!(
            "line {number} differs:\n  expected: {}\n  actual:   {}",
            visible(wanted),
            visible(found)
        ))
    }

    /// The items of two arrays that have no partners, in words.
    fn unpaired_values(self, arrays: [&[Value]; 2]) -> Option<String> {
        let item = |side: Side, index: u32| &arrays[side as usize][index as usize];
        let key = |side, index, column| match item(side, index).leaf(column) {
            None => SortKey::EndOfItem,
            Some(Value::Text(text)) if !self.tokens => self.key_of_word(text.as_bytes()),
            Some(leaf) => {
                let number = leaf.as_double().filter(|number| number.is_finite());
                number.map_or(SortKey::Other(0), SortKey::Number)
            }
        };
        let rules = CloseItems {
            error: self.tolerance.unwrap_or(DEFAULT_TOLERANCE),
            key: &key,
            is_same: &|a, b| {
                self.of_values(item(Side::Expected, a), item(Side::Actual, b)).is_none()
            },
        };
        let [mut expected, mut actual] = arrays.map(|items| Vec::from_iter(0..items.len() as u32));
        let unpaired = rules.unpaired(&mut expected, &mut actual)?;
        Some(in_words(unpaired, |side, index| clipped(item(side, index).to_string().as_bytes())))
    }

    /// The lines of two texts, or with `tokens` their words, that have no partners, in words.
    fn unpaired_texts(self, texts: [&[u8]; 2]) -> Option<String> {
        let show = |item| visible(TextPosition { line: Some(item), ..TextPosition::default() });
        let items = |side: Side| self.items(texts[side as usize]);
        let unequal = among_equals(items, |item| self.fingerprint(item))?;
        let Some(error) = self.tolerance else {
            return Some(in_words(unequal, |_, item| show(item)));
        };
        // An item goes by its offset, which takes a quarter of the memory of a slice.
        let [mut expected, mut actual] = texts.map(|text| {
            let offset = |item: &[u8]| (item.as_ptr().addr() - text.as_ptr().addr()) as u32;
            Vec::from_iter(self.items(text).map(offset))
        });
        let item = |side: Side, offset: u32| {
            let is_end = |&byte: &u8| byte == b'\n' || self.tokens && byte.is_ascii_whitespace();
            texts[side as usize][offset as usize..].split(is_end).next().unwrap_or_default()
        };
        let key = |side, offset, column| {
            let Some(word) = words(item(side, offset)).nth(column) else {
                return SortKey::EndOfItem;
            };
            let number = str::from_utf8(word.text).ok().and_then(number);
            number
                .and_then(|own| own.as_double())
                .map_or(self.key_of_word(word.text), SortKey::Number)
        };
        let is_same = |a, b| self.in_line(item(Side::Expected, a), item(Side::Actual, b)).is_none();
        let unpaired = CloseItems { error, key: &key, is_same: &is_same }
            .unpaired(&mut expected, &mut actual)?;
        Some(in_words(unpaired, |side, offset| show(item(side, offset).trim_ascii_end())))
    }

    /// The lines of a text, or with `tokens` its words.
    fn items<'a>(self, text: &'a [u8]) -> Box<dyn Iterator<Item = &'a [u8]> + 'a> {
        if self.tokens { Box::new(words(text).map(|word| word.text)) } else { self.lines(text) }
    }

    fn key_of_word(self, word: &[u8]) -> SortKey {
        SortKey::Other(self.fingerprint(word))
    }

    /// A fingerprint that two texts share if they count as the same without a tolerance.
    fn fingerprint(self, text: &[u8]) -> u128 {
        if !self.ignore_case {
            return fingerprint(text);
        }
        match str::from_utf8(text) {
            Ok(text) => fingerprint(text.to_lowercase().as_bytes()),
            Err(_) => fingerprint(&text.to_ascii_lowercase()[..]),
        }
    }

    /// Where in each text the first line differs.
    fn among_lines<'a>(
        self,
        expected: &'a [u8],
        actual: &'a [u8],
    ) -> Option<[TextPosition<'a>; 2]> {
        let (mut expected, mut actual) = (self.lines(expected), self.lines(actual));
        let mut line_number = 0;
        loop {
            line_number += 1;
            let (wanted, found) = (expected.next(), actual.next());
            let columns = match (wanted, found) {
                (None, None) => return None,
                (Some(wanted), Some(found)) => self.in_line(wanted, found),
                _ => Some([0, 0]),
            };
            if let Some([left, right]) = columns {
                return Some([
                    TextPosition { line_number, line: wanted, column: left },
                    TextPosition { line_number, line: found, column: right },
                ]);
            }
        }
    }

    fn lines<'a>(self, text: &'a [u8]) -> Box<dyn Iterator<Item = &'a [u8]> + 'a> {
        if self.exact {
            return Box::new(text.split_inclusive(|&byte| byte == b'\n'));
        }
        Box::new(lines(text.trim_ascii_end()).map(<[u8]>::trim_ascii_end))
    }

    /// Where in each of two lines the difference starts.
    fn in_line(self, wanted: &[u8], found: &[u8]) -> Option<[usize; 2]> {
        if self.tolerance.is_some() {
            return Some(self.among_words(wanted, found)?.map(|position| position.column));
        }
        let is_alike =
            |(a, b): &(&u8, &u8)| a == b || self.ignore_case && a.eq_ignore_ascii_case(b);
        let common = || wanted.iter().zip(found).take_while(is_alike).count();
        (!self.is_same(wanted, found)).then(|| [common(); 2])
    }

    /// Where in each text the first word differs.
    fn among_words<'a>(
        self,
        expected: &'a [u8],
        actual: &'a [u8],
    ) -> Option<[TextPosition<'a>; 2]> {
        let (mut expected, mut actual) = (words(expected), words(actual));
        loop {
            match [expected.next(), actual.next()] {
                [None, None] => return None,
                [Some(wanted), Some(found)] if self.is_same(wanted.text, found.text) => {}
                differing => {
                    return Some(
                        differing
                            .map(|word| word.map_or(TextPosition::default(), |word| word.position)),
                    );
                }
            }
        }
    }

    fn is_same(self, wanted: &[u8], found: &[u8]) -> bool {
        let texts = || str::from_utf8(wanted).ok().zip(str::from_utf8(found).ok());
        let in_any_case = |(a, b): (&str, &str)| a.to_lowercase() == b.to_lowercase();
        let within = |error: f64| {
            let numbers = texts().and_then(|(a, b)| number(a).zip(number(b)));
            numbers.is_some_and(|(a, b)| {
                let size = a.as_double().filter(|_| self.is_only_absolute).unwrap_or(1.0);
                is_close(&a, &b, error / size.abs().max(1.0))
            })
        };
        wanted == found
            || self.ignore_case && texts().map_or(wanted.eq_ignore_ascii_case(found), in_any_case)
            || self.tolerance.is_some_and(within)
    }
}

fn one_below_another(parts: [Option<String>; 3]) -> String {
    Vec::from_iter(parts.into_iter().flatten()).join("\n")
}

fn in_words<T>(unpaired: Unpaired<T>, show: impl Fn(Side, T) -> String) -> String {
    let mut text = String::from("it differs in any order:");
    text.extend(
        unpaired.missing.map(|item| format!("\n  missing: {}", show(Side::Expected, item))),
    );
    text.extend(unpaired.extra.map(|item| format!("\n  extra:   {}", show(Side::Actual, item))));
    text
}

/// The number that a word spells. An integer too long for `Value::Integer` is none: it is compared
/// as text, never as a double.
fn number(word: &str) -> Option<Value> {
    if word.contains(['.', 'e', 'E']) {
        return word.parse().ok().filter(|x: &f64| x.is_finite()).map(Value::Double);
    }
    word.parse().ok().map(Value::Integer)
}

fn words(text: &[u8]) -> impl Iterator<Item = Word<'_>> {
    (1..).zip(lines(text)).flat_map(|(line_number, line)| {
        let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        words.map(move |text| {
            let column = text.as_ptr().addr() - line.as_ptr().addr();
            Word { text, position: TextPosition { line_number, line: Some(line), column } }
        })
    })
}

/// The part of a line around a position, with white space that can be seen.
fn visible(TextPosition { line, column: place, .. }: TextPosition) -> String {
    let Some(line) = line else { return "(end of output)".into() };
    if line.is_empty() {
        return "(empty line)".into();
    }
    let starts_character = |at: &usize| line.get(*at).is_none_or(|byte| byte & 0xc0 != 0x80);
    let boundary =
        |at: usize| (at..at + 3).find(starts_character).unwrap_or(at + 3).min(line.len());
    let start = if place > CONTEXT { boundary(place - CONTEXT) } else { 0 };
    let end = boundary(start + 2 * CONTEXT);
    let dots = |cut: bool| if cut { "..." } else { "" };
    let text = escaped(&line[start..end]).replace(' ', "·");
    format!("{}{text}{}", dots(start > 0), dots(end < line.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_any_order_each_item_must_still_come_as_often() {
        let rule = Comparison { any_order: true, ..Comparison::default() };
        let accepts = |rule: Comparison, expected: &str, actual: &str, as_value| {
            rule.mismatch(expected.as_bytes(), actual.as_bytes(), as_value).unwrap().is_none()
        };
        assert!(
            accepts(rule, "1 2\n3\n", "3\r\n1 2", false)
                && !accepts(rule, "1 2\n3", "2 1\n3", false)
        );
        assert!(!accepts(rule, "1\n1\n2", "1\n2\n2", false));
        assert!(accepts(Comparison { tokens: true, ..rule }, "1 2\n3", "3 2 1", false));
        assert!(
            accepts(rule, "[[1,2],[10],[9]]", "[[9.0],[1,2],[10]]", true)
                && !accepts(rule, "[[1,2]]", "[[2,1]]", true)
        );
        assert!(accepts(rule, "[[1.0,5],[1.0,3]]", "[[0.9999999,5],[1.0000001,3]]", true));
        let close = Comparison { tolerance: Some(1e-6), ignore_case: true, ..rule };
        assert!(accepts(
            close,
            "a 1.0 5\nA 1.0 3\n\nb",
            "B\n\nA 0.9999999 5\na 1.0000001 3",
            false
        ));
        assert!(!accepts(close, "1.0 5\n2.0 3", "1.0 3\n2.0 5", false));
        assert!(!accepts(close, "1000000000\n1000000001", "1000000001\n1000000001", false));
    }

    #[test]
    fn a_result_is_shown_as_it_is_and_no_hint_forgives_a_string() {
        let mismatch = |expected: &str, actual: &str| {
            Comparison::default()
                .mismatch(expected.as_bytes(), actual.as_bytes(), true)
                .unwrap()
                .unwrap()
        };
        assert!(mismatch("[1, 0]", "[1,NaN]").contains("actual:   [1,NaN]"));
        assert!(!mismatch("'A  B'", "\"a b\"").contains("--"));
    }
}
