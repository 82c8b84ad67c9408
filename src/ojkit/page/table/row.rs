//! The rows of a table, as text.

use super::cells::is_literal;

/// A line of a table, cut into cells.
#[derive(Clone, Debug)]
pub struct Row {
    /// The line's number in the file, from 1.
    pub line: usize,
    pub cells: Vec<String>,
    /// The line without its comment marks. Empty for a row of HTML.
    pub text: String,
}

/// The rows of a table, with any header. Never empty.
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

/// A row's place for a message, such as "row 2 (line 5)".
pub fn place(rows: &[Row], index: usize) -> String {
    format!("row {} (line {})", index + 1, rows[index].line)
}
