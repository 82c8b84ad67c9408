//! Example tables, as people paste or save them.
//!
//! Reading takes three steps: `find` cuts a text into tables of cells and picks those that hold
//! examples, `columns` says which column is which argument, and `cells` turns a column into values.

mod cells;
mod columns;
mod find;
mod markup;

use super::Value;
use super::literal::Parsed;
use super::signature::{Signature, Type};

pub const MAX_MIB: u64 = 16;

#[derive(Clone, Debug)]
struct Row {
    /// In the file, from 1.
    line: usize,
    cells: Vec<String>,
}

/// The tables of one file that hold examples. None of them is empty.
pub struct Tables(Vec<Vec<Row>>);

#[derive(Debug, PartialEq)]
pub struct Example {
    pub arguments: Vec<Value>,
    pub result: Value,
}

impl Tables {
    /// `is_statement` if the file need not be about examples, so that only a heading or a column
    /// called `result` marks them.
    pub fn find(text: &str, is_statement: bool) -> Option<Tables> {
        Some(Tables(find::example_tables(text, is_statement))).filter(|found| !found.0.is_empty())
    }

    pub fn examples(&self, signature: &Signature) -> Parsed<Vec<Example>> {
        let mut examples = Vec::new();
        for table in &self.0 {
            examples.extend(read(table, signature)?);
        }
        Ok(examples)
    }
}

fn read(table: &[Row], signature: &Signature) -> Parsed<Vec<Example>> {
    let columns::Layout { rows, arguments, result } = columns::layout(table, signature)?;
    let has_quotes = rows.iter().flat_map(|row| &row.cells).any(|cell| cells::has_quotes(cell));
    let column = |at: usize, name: &str, wanted: &Type| {
        let texts: Vec<&str> = rows.iter().map(|row| row.cells[at].as_str()).collect();
        let column = cells::Column { texts, wanted, is_result: at == result, has_quotes };
        column.values().map_err(|(row, why)| format!("{}: {name}: {why}", place(&rows, row)))
    };
    let mut by_row = vec![Vec::new(); rows.len()];
    for (index, &at) in arguments.iter().enumerate() {
        let values = column(at, &signature.name(index), signature.type_of(index))?;
        by_row.iter_mut().zip(values).for_each(|(row, value)| row.push(value));
    }
    let examples = by_row.into_iter().zip(column(result, "result", &signature.result)?);
    Ok(examples.map(|(arguments, result)| Example { arguments, result }).collect())
}

fn place(rows: &[Row], index: usize) -> String {
    format!("row {} (line {})", index + 1, rows[index].line)
}

#[cfg(test)]
mod tests;
