//! Compares a result with the expected one, as values.

use super::Value;
use crate::base::text::{clipped, counted};

/// The error allowed where the expected value has a fraction, unless the user gives another.
pub const DEFAULT_TOLERANCE: f64 = 1e-6;

/// Whether two numbers agree within an absolute or relative error. Two integers must be equal.
pub fn is_close(expected: &Value, actual: &Value, error: f64) -> bool {
    let is_integer = |value: &Value| matches!(value, Value::Integer(_) | Value::Huge(_));
    if is_integer(expected) && is_integer(actual) || error == 0.0 {
        return expected == actual
            || expected.whole_digits().is_some_and(|digits| actual.whole_digits() == Some(digits));
    }
    // Reading decimals rounds them, which must not push a value on the bound over it.
    let error = error + 2.0 * f64::EPSILON;
    let close = |(a, b): (f64, f64)| a.is_finite() && (a - b).abs() <= error * a.abs().max(1.0);
    expected.as_double().zip(actual.as_double()).is_some_and(close)
}

/// The rules by which two numbers, or two strings, count as the same.
pub struct ValueComparison<'a> {
    pub tolerance: Option<f64>,
    pub same_text: &'a dyn Fn(&str, &str) -> bool,
}

/// The first place where two values differ.
struct FirstDifference<'a> {
    /// The way to it, such as `[2][0]`.
    indices: String,
    expected: Option<&'a Value>,
    actual: Option<&'a Value>,
}

impl ValueComparison<'_> {
    /// Says where the values first differ, if they do.
    pub fn difference(&self, expected: &Value, actual: &Value) -> Option<String> {
        let FirstDifference { indices, expected: wanted, actual: found } =
            self.find(expected, actual)?;
        let mut text = format!("result{indices} differs{}:\n", remark(wanted, found));
        text += &format!("  expected: {}\n  actual:   {}", brief(wanted), brief(found));
        if !indices.is_empty() {
            let (expected, actual) = (brief(Some(expected)), brief(Some(actual)));
            text += &format!("\nthe whole result:\n  expected: {expected}\n  actual:   {actual}");
        }
        Some(text)
    }

    fn find<'a>(&self, expected: &'a Value, actual: &'a Value) -> Option<FirstDifference<'a>> {
        let (Value::Array(wanted), Value::Array(found)) = (expected, actual) else {
            let here = FirstDifference {
                indices: "".into(),
                expected: Some(expected),
                actual: Some(actual),
            };
            return (!self.is_same(expected, actual)).then_some(here);
        };
        (0..wanted.len().max(found.len())).find_map(|at| {
            let inner = match (wanted.get(at), found.get(at)) {
                (Some(expected), Some(actual)) => self.find(expected, actual)?,
                (expected, actual) => FirstDifference { indices: String::new(), expected, actual },
            };
            Some(FirstDifference { indices: format!("[{at}]{}", inner.indices), ..inner })
        })
    }

    fn is_same(&self, expected: &Value, actual: &Value) -> bool {
        if expected == actual {
            return true;
        }
        let are_whole = expected.whole_digits().is_some() && actual.whole_digits().is_some();
        let error = match (expected, actual) {
            (Value::Text(expected), Value::Text(actual)) => {
                return (self.same_text)(expected, actual);
            }
            (Value::Double(x), _) if !are_whole || x.abs() >= 1e38 => {
                self.tolerance.unwrap_or(DEFAULT_TOLERANCE)
            }
            (Value::Integer(_) | Value::Huge(_), _) if are_whole => 0.0,
            _ => self.tolerance.unwrap_or(0.0),
        };
        is_close(expected, actual, error)
    }
}

/// A value on one short line.
fn brief(value: Option<&Value>) -> String {
    let Some(value) = value else { return "(end of the array)".into() };
    match (clipped(value.to_string().as_bytes()), value) {
        (cut, Value::Array(items)) if cut.ends_with("...") => {
            format!("{cut} ({})", counted(items.len(), "item"))
        }
        (text, _) => text,
    }
}

/// A remark on a difference that the two values alone would not make plain.
fn remark(expected: Option<&Value>, actual: Option<&Value>) -> String {
    let spelling = |value: &Value| match (value, value.as_integer()) {
        (Value::Text(text), _) => text.clone(),
        (Value::Bool(truth), _) => u8::from(*truth).to_string(),
        (_, Some(integer)) => integer.to_string(),
        _ => value.to_string(),
    };
    match expected.zip(actual) {
        Some((Value::Text(a), Value::Text(b))) if a.len().min(b.len()) > 40 => {
            let common = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
            format!(" from character {} on", common + 1)
        }
        Some((a, b)) if a.kind() != b.kind() => {
            let only = if spelling(a) == spelling(b) { " only" } else { "" };
            format!("{only} in type, {} for {}", b.kind(), a.kind())
        }
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::literal::parse;

    fn first_line(expected: &str, actual: &str, tolerance: Option<f64>) -> Option<String> {
        let rules = ValueComparison { tolerance, same_text: &|a, b| a == b };
        let text = rules.difference(&parse(expected).unwrap(), &parse(actual).unwrap())?;
        text.lines().next().map(String::from)
    }

    #[test]
    fn equal_values_are_equal_however_they_are_spelled() {
        for (a, b) in [("[3, [1]]", "(3.0, (1,))"), ("0.5", "0.5000009"), ("5.0", "4.9999999")] {
            assert_eq!(first_line(a, b, None), None);
        }
        assert_eq!(first_line("0.5", "0.51", Some(0.1)), None);
    }

    #[test]
    fn the_first_difference_is_named() {
        for (expected, actual, line) in [
            ("[[1],[2],[3,4]]", "[[1],[2],[0,0]]", "result[2][0] differs:"),
            ("[1]", "[1,2]", "result[1] differs:"),
            ("9007199254740993", "9007199254740992.0", "result differs:"),
            ("1e15", "1000000000000001", "result differs:"),
            (
                "815915283247897734345611269596115894272000000000",
                "815915283247897734345611269596115894272000000001",
                "result differs:",
            ),
            ("3", "3.0000001", "result differs:"),
            ("0.5", "0.500002", "result differs:"),
            ("[14]", "['14']", "result[0] differs only in type, a string for a number:"),
            ("[]", "null", "result differs in type, nothing for an array:"),
        ] {
            assert_eq!(first_line(expected, actual, None).as_deref(), Some(line));
        }
        assert!(first_line("1000000007", "1000000008", Some(1e-6)).is_some());
    }
}
