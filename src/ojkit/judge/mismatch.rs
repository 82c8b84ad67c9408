//! Explains a wrong output: its first difference, its differing lines, and the likely cause.

use super::compare::Comparison;
use super::side_by_side::{LinePair, table};
use crate::base::error::{Result, fault};
use crate::base::files::cleaned;
use crate::base::text::{clipped, counted};
use crate::process::system::with_judges_line_ends;
use crate::value::Value;
use crate::value::literal::{parse, parse_result};
use std::iter;

/// The tolerances to suggest, as far as rounding can explain a difference.
const TOLERANCES: [f64; 4] = [1e-9, 1e-6, 1e-4, 1e-2];
/// The bytes of an output up to which its items are paired only for the sake of advice.
const MOST_BYTES_PAIRED: usize = 1 << 20;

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
}

fn one_below_another(parts: [Option<String>; 3]) -> String {
    Vec::from_iter(parts.into_iter().flatten()).join("\n")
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
