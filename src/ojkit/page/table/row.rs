//! The rows of a table, as text.

use super::cells::is_literal;

#[derive(Clone, Debug)]
pub struct Row {
    /// In the file, from 1.
    pub line: usize,
    pub cells: Vec<String>,
    /// The line without its comment marks. Empty for a row of HTML.
    pub text: String,
}

/// Never empty.
pub type Table = Vec<Row>;

impl Row {
    pub fn new(line: usize, cells: Vec<String>) -> Row {
        Row { line, cells, text: String::new() }
    }

    pub fn is_from_html(&self) -> bool {
        self.text.is_empty()
    }

    /// Whether it holds a value, which a header does not.
    pub fn is_data(&self) -> bool {
        self.cells.iter().any(|cell| is_literal(cell))
    }
}

pub fn place(rows: &[Row], index: usize) -> String {
    format!("row {} (line {})", index + 1, rows[index].line)
}
