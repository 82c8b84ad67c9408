//! Picks the tables of a text that hold its examples.

use super::blocks::Block;
use super::columns::{is_result_name, is_vertical};
use super::row::{Row, Table};
use crate::page::markup::without_tags;

/// The tables that hold the examples. `is_statement` if the text need not be about examples at all.
pub fn example_tables(text: &str, blocks: &[Block], is_statement: bool) -> Vec<Table> {
    if let Some(at) = blocks.iter().position(|block| matches!(block, Block::ExamplesHeading)) {
        let section = blocks[at..].iter().take_while(|block| !matches!(block, Block::OtherHeading));
        let tables = like_the_first(section.filter_map(table_in).collect());
        return if tables.is_empty() { Vec::from_iter(labelled_examples(text)) } else { tables };
    }
    let mut tables: Vec<Table> = blocks.iter().filter_map(table_in).collect();
    if !is_statement && !tables.iter().any(|table| has_result_column(table)) {
        return tables;
    }
    tables.retain(|table| has_result_column(table) || !is_statement && table[0].is_data());
    like_the_first(tables)
}

fn table_in(block: &Block) -> Option<Table> {
    if let Block::Table(rows) = block { Some(rows.clone()) } else { None }
}

pub fn has_result_column(table: &[Row]) -> bool {
    is_vertical(table) || table[0].cells.iter().skip(1).any(|name| is_result_name(name))
}

/// The examples of a statement that has no table, but `입력: ARGUMENT` and `출력: RESULT` for each.
fn labelled_examples(text: &str) -> Option<Table> {
    let text = without_tags(text, |name| name.chars().all(|c| c.is_ascii_alphanumeric()));
    let mut pieces = text.split("입력:");
    let mut line = 1 + pieces.next()?.matches('\n').count();
    let mut rows = Vec::new();
    for piece in pieces {
        let (argument, rest) = piece.split_once("출력:")?;
        rows.push(Row::new(line, vec![argument.trim().into(), rest.lines().next()?.trim().into()]));
        line += piece.matches('\n').count();
    }
    rows.iter().any(Row::is_data).then_some(rows)
}

/// Drops the tables whose header shows that they are about something else than the first.
fn like_the_first(mut tables: Vec<Table>) -> Vec<Table> {
    let header = tables.first().map(|rows| rows[0].cells.clone());
    tables.retain(|rows| Some(&rows[0].cells) == header.as_ref() || rows[0].is_data());
    // A page that was rendered badly has its header in one table and the examples in the next.
    if let [header, examples, ..] = &mut tables[..]
        && header.len() == 1
        && !header[0].is_data()
        && examples[0].is_data()
    {
        header.append(examples);
        tables.remove(1);
    }
    tables
}
