//! Cuts a text into headings and tables, and picks the tables that hold examples.

use super::Row;
use super::cells::is_literal;
use super::columns::{is_result_name, is_upright};
use super::markup::{between_pipes, between_spaces, html_cell, uncommented, without_tags};

/// Without their spaces and punctuation.
const HEADINGS: [&str; 5] = ["입출력예", "입출력예제", "입출력예시", "예제입출력", "입출력의예"];

enum Block {
    ExamplesHeading,
    /// Such as the heading of the explanations, which ends the examples.
    OtherHeading,
    Table(Vec<Row>),
}

pub fn example_tables(text: &str, is_statement: bool) -> Vec<Vec<Row>> {
    let blocks = blocks(text);
    let table = |block: &Block| match block {
        Block::Table(rows) => Some(rows.clone()),
        _ => None,
    };
    let is_marked = |rows: &Vec<Row>| {
        is_upright(rows) || rows[0].cells.iter().skip(1).any(|name| is_result_name(name))
    };
    if let Some(at) = blocks.iter().position(|block| matches!(block, Block::ExamplesHeading)) {
        let section = blocks[at..].iter().take_while(|block| !matches!(block, Block::OtherHeading));
        let tables = like_the_first(section.filter_map(table).collect());
        return if tables.is_empty() { Vec::from_iter(labelled_examples(text)) } else { tables };
    }
    let all: Vec<Vec<Row>> = blocks.iter().filter_map(table).collect();
    if is_statement || all.iter().any(is_marked) {
        let goes_on = |rows: &Vec<Row>| !is_statement && is_data(&rows[0].cells);
        return like_the_first(all.into_iter().filter(|t| is_marked(t) || goes_on(t)).collect());
    }
    all
}

/// A few statements have no table, but `입력: ARGUMENT` and `출력: RESULT` for each example.
fn labelled_examples(text: &str) -> Option<Vec<Row>> {
    let text = without_tags(text, |name| name.chars().all(|c| c.is_ascii_alphanumeric()));
    let mut pieces = text.split("입력:");
    let (mut line, mut rows) = (1 + pieces.next()?.matches('\n').count(), Vec::new());
    for piece in pieces {
        let (argument, rest) = piece.split_once("출력:")?;
        let cells = [argument, rest.lines().next()?].map(|cell| cell.trim().to_owned());
        rows.push(Row { line, cells: cells.into() });
        line += piece.matches('\n').count();
    }
    Some(rows).filter(|rows| rows.iter().any(|row| is_data(&row.cells)))
}

/// Drops the tables whose header shows that they are about something else than the first.
fn like_the_first(mut tables: Vec<Vec<Row>>) -> Vec<Vec<Row>> {
    let header = tables.first().map(|rows| rows[0].cells.clone());
    tables.retain(|rows| Some(&rows[0].cells) == header.as_ref() || is_data(&rows[0].cells));
    // A page that was rendered badly has its header in one table and the examples in the next.
    if let [header, examples, ..] = &mut tables[..]
        && header.len() == 1
        && !is_data(&header[0].cells)
        && is_data(&examples[0].cells)
    {
        header.append(examples);
        tables.remove(1);
    }
    tables
}

fn is_data(cells: &[String]) -> bool {
    cells.iter().any(|cell| is_literal(cell))
}

fn blocks(text: &str) -> Vec<Block> {
    let (mut blocks, mut line, mut rest) = (Vec::new(), 1, text);
    let lines_in = |text: &str| text.matches('\n').count();
    while let Some((before, after)) = rest.split_once("<table") {
        // A page that was cut off has no end tag.
        let (html, after) = after.split_once("</table>").unwrap_or((after, ""));
        blocks.extend(text_blocks(before, line));
        line += lines_in(before);
        let mut rows = Vec::new();
        for piece in html.split("<tr") {
            let cells = html_cells(piece);
            rows.extend((!cells.is_empty()).then_some(Row { line, cells }));
            line += lines_in(piece);
        }
        blocks.extend((!rows.is_empty()).then_some(Block::Table(rows)));
        rest = after;
    }
    blocks.extend(text_blocks(rest, line));
    blocks
}

fn html_cells(row: &str) -> Vec<String> {
    let row = row.replace("<thead", "").replace("<th", "<td").replace("</th>", "</td>");
    let content = |cell: &str| {
        let inner = cell.split_once('>').map_or("", |(_, inner)| inner);
        html_cell(inner.split("</td").next().unwrap_or_default())
    };
    row.split("<td").skip(1).map(content).collect()
}

fn heading(raw: &str) -> Option<Block> {
    let text = without_tags(raw, |_| true);
    let letters: String = text.chars().filter(|c| c.is_alphanumeric()).collect();
    let is_marked = raw.trim_start().starts_with("##") || raw.trim_start().starts_with("<h");
    if HEADINGS.contains(&letters.as_str()) {
        Some(Block::ExamplesHeading)
    } else if letters.ends_with("설명")
        && letters.chars().count() < 10
        && !raw.contains(['|', '\t'])
    {
        Some(Block::OtherHeading)
    } else {
        let is_one_example = letters.contains('예') && letters.ends_with(char::is_numeric);
        (is_marked && !is_one_example).then_some(Block::OtherHeading)
    }
}

/// The blocks of text that is not an HTML table. Blank lines do not end a table.
fn text_blocks(text: &str, first_line: usize) -> Vec<Block> {
    let text = text.replace('\u{a0}', " ");
    let text = text.replace("<p>|", "|").replace("|<br>\n", "|\n").replace("|</p>", "|");
    let lines = (first_line..).zip(text.lines()).filter(|(_, raw)| !uncommented(raw).is_empty());
    let lines: Vec<(usize, &str)> = lines.collect();
    let (mut blocks, mut rows) = (Vec::new(), Vec::<Row>::new());
    for (at, &(line, raw)) in lines.iter().enumerate() {
        let (text, next) = (uncommented(raw), lines.get(at + 1).map_or("", |l| uncommented(l.1)));
        if is_rule(text) && !rows.is_empty() {
            continue;
        }
        let heading = heading(raw).filter(|_| !is_rule(next) || !text.contains('|'));
        let cells = if heading.is_some() { None } else { cells_of(text, next, rows.last(), line) };
        let starts_anew = text.contains('|') && next.contains('|') && is_rule(next);
        if (cells.is_none() || starts_anew) && !rows.is_empty() {
            blocks.push(Block::Table(std::mem::take(&mut rows)));
        }
        blocks.extend(heading);
        rows.extend(cells.map(|cells| Row { line, cells }));
    }
    blocks.extend((!rows.is_empty()).then_some(Block::Table(rows)));
    blocks
}

/// Such as `|---|:--|` under a Markdown header.
fn is_rule(line: &str) -> bool {
    line.contains('-') && line.chars().all(|c| "|-:+ \t".contains(c))
}

/// The cells of line `number`, if it is a row. `above` is the row before it in the same table.
fn cells_of(line: &str, next: &str, above: Option<&Row>, number: usize) -> Option<Vec<String>> {
    let width = above.map(|row| row.cells.len());
    if line.contains('|') && (line.starts_with('|') || !line.contains('\t')) {
        let cells = between_pipes(line);
        if line.starts_with('|') || cells.len() > 1 && (is_rule(next) || width.is_some()) {
            return Some(cells);
        }
    }
    if line.contains('\t') {
        let cells = line.split('\t').map(str::trim).filter(|cell| !cell.is_empty());
        return Some(cells.map(String::from).collect());
    }
    // Spaces part the words of prose too, so such a line must look like a row.
    let (wide, narrow) = (between_spaces(line, 2), between_spaces(line, 1));
    let all_literals = |cells: &[String]| cells.len() > 1 && cells.iter().all(|c| is_literal(c));
    let Some(above) = above else {
        let below = [between_spaces(next, 2), between_spaces(next, 1)];
        let heads = |cells: &[String]| {
            below.iter().any(|row| row.len() == cells.len() && all_literals(row))
                || cells.len() > 1
                    && cells.last().is_some_and(|name| is_result_name(name))
                    && below.iter().any(|row| row.len() == cells.len() || is_data(row))
        };
        return [wide, narrow].into_iter().find(|cells| all_literals(cells) || heads(cells));
    };
    // A damaged row counts too: it must be refused, not skipped.
    let is_adjacent = above.line + 1 == number;
    let starts_like_data = is_literal(&narrow[0]) || line.starts_with(['[', '"']);
    let is_aligned = Some(wide.len()) == width;
    let is_row = all_literals(&narrow)
        || is_aligned
        || is_adjacent && (starts_like_data || Some(narrow.len()) == width && is_data(&narrow));
    is_row.then_some(if is_aligned { wide } else { narrow })
}
