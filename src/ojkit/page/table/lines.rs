//! Tells whether a line of text is a row of a table, and cuts it into cells.

use super::cells::is_literal;
use super::columns::is_result_name;
use super::row::Row;
use crate::page::markup::{between_pipes, between_spaces};

/// A line without its comment marks, and the one that follows it.
pub struct CandidateRow<'a> {
    pub number: usize,
    pub text: &'a str,
    pub next: &'a str,
}

/// Whether a line is a rule, such as `|---|:--|` under a Markdown header.
pub fn is_rule(line: &str) -> bool {
    line.contains('-') && line.chars().all(|c| "|-:+ \t".contains(c))
}

impl CandidateRow<'_> {
    /// The line as a row, if it is one. `above` is the row before it in the same table.
    pub fn as_row(&self, above: Option<&Row>) -> Option<Row> {
        let by_spaces = || match above {
            Some(above) => self.spaced_row_below(above),
            None => self.first_spaced_row(),
        };
        let cells =
            self.piped_row(above.is_some()).or_else(|| self.tabbed_row()).or_else(by_spaces)?;
        Some(Row { line: self.number, cells, text: self.text.into() })
    }

    /// Whether it is the header of a Markdown table.
    pub fn has_rule_below(&self) -> bool {
        self.text.contains('|') && is_rule(self.next)
    }

    fn piped_row(&self, is_in_table: bool) -> Option<Vec<String>> {
        if self.text.starts_with('|') {
            return Some(between_pipes(self.text));
        }
        let may_be_row = !self.text.contains('\t') && (is_in_table || is_rule(self.next));
        may_be_row.then(|| between_pipes(self.text)).filter(|cells| cells.len() > 1)
    }

    fn tabbed_row(&self) -> Option<Vec<String>> {
        let cells = self.text.split('\t').map(str::trim).filter(|cell| !cell.is_empty());
        self.text.contains('\t').then(|| cells.map(String::from).collect())
    }

    /// The cells of a table's first row, between spaces. Spaces stand between the words of prose
    /// too, so the line must be all values, or head a line of them.
    fn first_spaced_row(&self) -> Option<Vec<String>> {
        let below = spaced_readings(self.next);
        let heads_values =
            |cells: &[String]| below.iter().any(|row| row.len() == cells.len() && are_values(row));
        let heads_by_name = |cells: &[String]| {
            let ends_in_result = cells.len() > 1 && is_result_name(&cells[cells.len() - 1]);
            ends_in_result && below.iter().any(|row| row.len() == cells.len() || has_value(row))
        };
        spaced_readings(self.text)
            .into_iter()
            .find(|cells| are_values(cells) || heads_values(cells) || heads_by_name(cells))
    }

    /// The cells of a later row, between spaces. A damaged row counts too: it must be refused, not
    /// skipped.
    fn spaced_row_below(&self, above: &Row) -> Option<Vec<String>> {
        let [aligned, words] = spaced_readings(self.text);
        let width = above.cells.len();
        if aligned.len() == width {
            return Some(aligned);
        }
        let starts_like_a_value = is_literal(&words[0]) || self.text.starts_with(['[', '"']);
        let looks_like_a_row = starts_like_a_value || words.len() == width && has_value(&words);
        let is_adjacent = above.line + 1 == self.number;
        (are_values(&words) || is_adjacent && looks_like_a_row).then_some(words)
    }
}

/// A line's cells in two readings: with columns two spaces apart or more, and with every space as a
/// border.
fn spaced_readings(line: &str) -> [Vec<String>; 2] {
    [between_spaces(line, 2), between_spaces(line, 1)]
}

fn are_values(cells: &[String]) -> bool {
    cells.len() > 1 && cells.iter().all(|cell| is_literal(cell))
}

fn has_value(cells: &[String]) -> bool {
    cells.iter().any(|cell| is_literal(cell))
}
