//! Turns the cells of one column into values.

use crate::value::Value;
use crate::value::literal::{Parsed, QUOTES, parse, parse_unquoted};
use crate::value::signature::Type;

/// The value in a cell: a literal, or a number with thousands commas.
pub fn literal(cell: &str) -> Parsed {
    let whole_part = cell.trim_start_matches('-').split('.').next().unwrap_or_default();
    let is_group = |(at, digits): (usize, &str)| {
        let length = if at == 0 { 1..=3 } else { 3..=3 };
        length.contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    if whole_part.split(',').enumerate().all(is_group) {
        return parse(&cell.replace(',', ""));
    }
    parse(cell)
}

pub fn is_literal(cell: &str) -> bool {
    literal(cell).is_ok()
}

/// Whether a cell holds a string in quotes.
pub fn has_quotes(cell: &str) -> bool {
    let opens_item =
        |item: &str| QUOTES.iter().any(|quotes| item.trim_start().starts_with(quotes.0));
    cell.contains(['"', '”']) || cell.split(['[', ',']).any(opens_item)
}

/// The cells of one column, and the type that they should have.
pub struct Column<'a> {
    pub texts: Vec<&'a str>,
    pub wanted: &'a Type,
    /// Whether it is the result's column. A result is compared as it stands; the type of the
    /// function only tells of lost quotes.
    pub is_result: bool,
    /// Whether any cell of the whole table has a string in quotes.
    pub has_quotes: bool,
}

impl Column<'_> {
    /// The values, or the first row that has none and why.
    pub fn values(&self) -> Result<Vec<Value>, (usize, String)> {
        let wanted = if self.is_result { &Type::Any } else { self.wanted };
        let read = |(row, text): (usize, &&str)| {
            literal(text).and_then(|value| wanted.fit(value)).map_err(|why| (row, why))
        };
        let literals: Result<Vec<Value>, _> = self.texts.iter().enumerate().map(read).collect();
        literals.or_else(|failure| self.as_strings().ok_or(failure))
    }

    /// The column as strings that have lost their quotes, if it can be nothing else.
    fn as_strings(&self) -> Option<Vec<Value>> {
        if self.texts.iter().any(|text| has_quotes(text) || text.is_empty()) {
            return None;
        }
        let read = |text: &&str| match self.wanted {
            Type::Text => Some(Value::from(*text)),
            _ if self.is_result => parse_unquoted(text).ok(),
            wanted => wanted.fit(parse_unquoted(text).ok()?).ok(),
        };
        let values: Vec<Value> = self.texts.iter().map(read).collect::<Option<_>>()?;
        let any_string = |test: fn(&str) -> bool| {
            values.iter().any(|value| value.any_leaf(&|leaf| leaf.as_text().is_some_and(test)))
        };
        let is_cut_short = any_string(|text| matches!(text, "..." | "…"));
        let is_clear = match self.wanted {
            // Without a type, a word among numbers may as well be a slip.
            Type::Any => !any_string(could_be_numbers),
            wanted if wanted.is_textual() => !self.has_quotes || !any_string(is_literal),
            _ => self.is_result && !any_string(could_be_numbers),
        };
        (is_clear && !is_cut_short).then_some(values)
    }
}

/// Whether a text may be a value and no string, such as `12`, `true`, `1 2` or `1,23`.
fn could_be_numbers(text: &str) -> bool {
    let is_numeric = text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || " ,.-".contains(c));
    is_numeric || text.starts_with(['[', '{']) || is_literal(text) && !text.starts_with('(')
}
