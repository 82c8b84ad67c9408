//! Turns users' bytes into text that is safe and short enough to show.

use std::fmt::Write;
use std::path::{Path, is_separator};

pub const MAX_COLUMNS: usize = 200;

/// One line of text: control characters, direction overrides and invalid UTF-8 are escaped.
pub fn escaped(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\t' | '\n' | '\r' => text.extend(c.escape_default()),
                '\0'..='\x1f' | '\x7f' => _ = write!(text, "\\x{:02x}", c as u8),
                '\u{80}'..='\u{a0}'
                | '\u{200b}'..='\u{200f}'
                | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}'
                | '\u{feff}' => text.extend(c.escape_unicode()),
                _ => text.push(c),
            }
        }
        chunk.invalid().iter().for_each(|byte| _ = write!(text, "\\x{byte:02x}"));
    }
    text
}

/// A path or an argument, escaped.
pub fn shown(path: impl AsRef<Path>) -> String {
    escaped(path.as_ref().as_os_str().as_encoded_bytes())
}

/// A line, escaped and cut to a readable length.
pub fn clipped(line: &[u8]) -> String {
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let text = escaped(&line[..line.len().min(8 * MAX_COLUMNS)]);
    match text.char_indices().nth(MAX_COLUMNS) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text,
    }
}

pub fn lines(bytes: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> + Clone {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| line.strip_suffix(b"\n").unwrap_or(line))
}

/// The first `count` lines, clipped, and how many more there are.
pub fn head(bytes: &[u8], count: usize) -> String {
    let mut kept: Vec<String> = lines(bytes).take(count).map(clipped).collect();
    match lines(bytes).count() - kept.len() {
        0 => {}
        more => kept.push(format!("... ({})", counted(more, "more line"))),
    }
    kept.join("\n")
}

/// The last `count` lines of a message, clipped. Tabs that indent them become spaces.
pub fn tail(bytes: &[u8], count: usize) -> String {
    let mut last = lines(bytes.trim_ascii_end()).rev();
    let untabbed = |line: &[u8]| match line.strip_prefix(b"\t") {
        Some(rest) => format!("    {}", clipped(rest)),
        None => clipped(line),
    };
    let mut kept: Vec<String> = last.by_ref().take(count).map(untabbed).collect();
    kept.extend(last.next().map(|_| "...".to_owned()));
    kept.reverse();
    kept.join("\n")
}

/// Indents every line that is not blank, and ends each with a line feed.
pub fn indented(text: &str, spaces: usize) -> String {
    let indent = |line: &str| format!("{:spaces$}{line}", "").trim_end().to_owned() + "\n";
    text.lines().map(indent).collect()
}

/// `body` indented under `title`, or nothing if `body` is empty.
pub fn section(title: &str, body: &str) -> String {
    if body.is_empty() { String::new() } else { format!("{title}:\n{}", indented(body, 2)) }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn contains(bytes: &[u8], part: &str) -> bool {
    bytes.windows(part.len()).any(|window| window == part.as_bytes())
}

/// Whether `head` shows all of these bytes in `count` lines.
pub fn fits(bytes: &[u8], count: usize) -> bool {
    let is_short = |line: &[u8]| clipped(line).chars().count() <= MAX_COLUMNS;
    lines(bytes).nth(count).is_none() && lines(bytes).all(is_short)
}

/// Whole text with its control characters escaped, but for tabs and line ends.
pub fn escape_controls(bytes: &[u8]) -> String {
    let line = |line: &[u8]| -> String {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        line.split(|&byte| byte == b'\t').map(escaped).collect::<Vec<_>>().join("\t")
    };
    bytes.split(|&byte| byte == b'\n').map(line).collect::<Vec<_>>().join("\n")
}

/// The first few of many names, such as "a, b, c and 4 more".
pub fn some_of(names: &[String]) -> String {
    match names.split_at_checked(3) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// The words of a line, split at white space outside quotes, up to a word that starts with `#`.
/// Nothing is expanded.
pub fn words(line: &str) -> Result<Vec<String>, &'static str> {
    let (mut found, mut chars) = (Vec::new(), line.chars());
    let mut word: Option<String> = None;
    while let Some(c) = chars.next() {
        match c {
            '#' if word.is_none() => break,
            // Where it parts folders, it escapes only a space or a quote.
            '\\' if !is_separator(c) || chars.as_str().starts_with([' ', '\'', '"']) => {
                word.get_or_insert_default().extend(chars.next())
            }
            '\'' | '"' => {
                let (quoted, rest) = chars.as_str().split_once(c).ok_or("a quote is not closed")?;
                word.get_or_insert_default().push_str(quoted);
                chars = rest.chars();
            }
            _ if c.is_whitespace() => found.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    found.extend(word);
    Ok(found)
}

/// Such as "4,812".
pub fn thousands(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        rest => format!("{},{:03}", thousands(rest), number % 1000),
    }
}

/// Such as "12 bytes", "31 KB" or "1.9 MB".
pub fn bytes_in_words(bytes: usize) -> String {
    match bytes {
        ..10_000 => counted(bytes, "byte"),
        10_000..1_000_000 => format!("{} KB", bytes / 1000),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}

/// Whether it names a file in the current folder, and needs no quotes.
pub fn is_plain_file_name(name: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || "._-".contains(c);
    name.len() <= 100 && name.chars().all(is_plain) && name.contains(char::is_alphanumeric)
}

/// Whether it names a file in the current folder or below it, with `/` between such plain names.
pub fn is_plain_path(path: &str) -> bool {
    path.split('/').all(is_plain_file_name)
}
