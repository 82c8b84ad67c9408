//! Compares an output with the expected one, and finds their first difference.

use super::any_order::{CloseItems, Side, SortKey, Unpaired, among_equals};
use crate::base::hash::fingerprint;
use crate::base::text::{clipped, escaped, lines};
use crate::value::Value;
use crate::value::difference::{DEFAULT_TOLERANCE, ValueComparison, is_close};

/// Bytes of a long line that are shown on each side of the difference.
const CONTEXT: usize = 40;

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
    /// Whether two lines, or two words, count as the same.
    pub fn is_same_item(self, wanted: &[u8], found: &[u8]) -> bool {
        if self.tokens {
            self.among_words(wanted, found).is_none()
        } else {
            self.in_line(wanted, found).is_none()
        }
    }

    /// The first difference between two values, in words.
    pub(super) fn of_values(self, expected: &Value, actual: &Value) -> Option<String> {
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
    pub(super) fn of_texts(self, expected: &[u8], actual: &[u8]) -> Option<String> {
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

    pub(super) fn lines<'a>(self, text: &'a [u8]) -> Box<dyn Iterator<Item = &'a [u8]> + 'a> {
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

    pub(super) fn is_same(self, wanted: &[u8], found: &[u8]) -> bool {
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
