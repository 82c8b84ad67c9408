//! Compares an output with the expected one, and shows where they first differ.

use crate::base::text::{escaped, lines};

#[derive(Clone, Copy, PartialEq)]
pub enum Comparison {
    /// Ignores CRLF, white space at the ends of lines, and blank lines at the end.
    Lines,
    Exact,
    /// Compares each line word by word, and numbers within this absolute or relative error.
    Tolerance(f64),
}

/// Bytes of a long line that are shown on each side of the difference.
const CONTEXT: usize = 40;

impl Comparison {
    /// The first line that differs, or `None` if the output is right.
    pub fn difference(self, expected: &[u8], actual: &[u8]) -> Option<String> {
        let expected = match self {
            Comparison::Exact => expected,
            _ => expected.strip_prefix("\u{feff}".as_bytes()).unwrap_or(expected), // from an editor
        };
        let (mut expected, mut actual) = (self.lines(expected), self.lines(actual));
        let mut number = 0_usize;
        loop {
            number += 1;
            let (wanted, found) = (expected.next(), actual.next());
            let places = match (wanted, found) {
                (None, None) => return None,
                (Some(wanted), Some(found)) => self.mismatch(wanted, found),
                _ => Some((0, 0)),
            };
            if let Some(places) = places {
                let (wanted, found) = (visible(wanted, places.0), visible(found, places.1));
                return Some(format!(
                    "line {number} differs:\n  expected: {wanted}\n  actual:   {found}"
                ));
            }
        }
    }

    fn lines<'a>(self, text: &'a [u8]) -> Box<dyn Iterator<Item = &'a [u8]> + 'a> {
        match self {
            Comparison::Exact => Box::new(text.split_inclusive(|&byte| byte == b'\n')),
            _ => Box::new(lines(text.trim_ascii_end()).map(<[u8]>::trim_ascii_end)),
        }
    }

    /// Where in each of two lines the difference starts.
    fn mismatch(self, wanted: &[u8], found: &[u8]) -> Option<(usize, usize)> {
        let Comparison::Tolerance(error) = self else {
            let common = || wanted.iter().zip(found).take_while(|(a, b)| a == b).count();
            return (wanted != found).then(|| (common(), common()));
        };
        let (mut left, mut right) = (wanted.trim_ascii_start(), found.trim_ascii_start());
        while !left.is_empty() || !right.is_empty() {
            let places = (wanted.len() - left.len(), found.len() - right.len());
            if !is_close(take_word(&mut left), take_word(&mut right), error) {
                return Some(places);
            }
        }
        None
    }
}

fn take_word<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let end = text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len());
    let (word, rest) = text.split_at(end);
    *text = rest.trim_ascii_start();
    word
}

fn is_close(wanted: &[u8], found: &[u8], error: f64) -> bool {
    let number = |word| str::from_utf8(word).ok()?.parse().ok().filter(|x: &f64| x.is_finite());
    // Reading decimals rounds them, which must not push a value on the bound over it.
    let slack = if error > 0.0 { 2.0 * f64::EPSILON } else { 0.0 };
    let close = |(a, b): (f64, f64)| (a - b).abs() <= (error + slack) * a.abs().max(1.0);
    wanted == found || number(wanted).zip(number(found)).is_some_and(close)
}

/// The part of a line around `place`, with white space that can be seen.
fn visible(line: Option<&[u8]>, place: usize) -> String {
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
