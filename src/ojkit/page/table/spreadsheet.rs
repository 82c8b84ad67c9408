//! Reads a table as a spreadsheet saves it: with commas or semicolons, and quotes around cells.

use super::columns::is_result_name;

/// The text with tabs between plain cells, if it is such a table. Each line keeps its number.
pub fn with_tabs(text: &str) -> Option<String> {
    let (first, separator) =
        text.lines().enumerate().find_map(|(at, line)| Some((at, separator_of_header(line)?)))?;
    let header = text.lines().nth(first)?;
    let quotes_all = header.trim_start().starts_with('"');
    let has_doubled_quotes = |line: &str| {
        cells(line, separator)
            .iter()
            .any(|cell| cell.contains("\"\"") && unquoted(cell, false) != *cell)
    };
    if separator == '\t' && !quotes_all && !text.lines().any(has_doubled_quotes) {
        return None;
    }
    let plain = |(at, line): (usize, &str)| {
        if at < first {
            return line.trim_end_matches(separator).to_owned();
        }
        let cells = cells(line, separator).into_iter().map(|cell| unquoted(cell, quotes_all));
        cells.collect::<Vec<_>>().join("\t")
    };
    Some(text.lines().enumerate().map(plain).collect::<Vec<_>>().join("\n"))
}

/// The separator in a line, if it is a header: a few plain names, of which the last is the
/// result's.
fn separator_of_header(line: &str) -> Option<char> {
    ['\t', ',', ';'].into_iter().find(|&separator| {
        let names: Vec<&str> = line
            .trim_end_matches(separator)
            .split(separator)
            .map(|name| name.trim().trim_matches('"'))
            .collect();
        let is_name =
            |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        names.len() > 1 && names.iter().all(is_name) && is_result_name(names[names.len() - 1])
    })
}

/// The cells of a line, split outside quotes and, for a line that was typed by hand, outside
/// brackets.
fn cells(line: &str, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let mut depth = 0_usize;
    let is_border = |c: char| {
        match c {
            '"' => is_quoted = !is_quoted,
            '[' if !is_quoted => depth += 1,
            ']' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == separator && !is_quoted && depth == 0
    };
    line.split(is_border).map(str::trim).collect()
}

/// A cell without the spreadsheet's quotes. Unless every cell has quotes, they are a string's own
/// if what is inside needs none.
fn unquoted(cell: &str, quotes_all: bool) -> String {
    let Some(inner) = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return cell.into();
    };
    let doubles_every_quote = !inner.replace("\"\"", "").contains('"');
    let needs_quotes = inner.contains('"') || inner.starts_with('[') && inner.contains([',', ';']);
    if doubles_every_quote && (quotes_all || needs_quotes) {
        inner.replace("\"\"", "\"")
    } else {
        cell.into()
    }
}
