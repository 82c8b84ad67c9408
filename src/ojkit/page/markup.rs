//! Takes the markup off a line or a cell: comment marks, Markdown and HTML.

use crate::value::literal::QUOTES;

const INLINE_TAGS: [&str; 13] =
    ["code", "q", "b", "strong", "em", "i", "span", "p", "br", "sup", "sub", "a", "tt"];

/// A line without the marks of a comment or a quotation in front.
pub fn uncommented(line: &str) -> &str {
    let mut line = line.trim();
    while let Some(rest) = ["///", "//", "/**", "/*", "* ", "*\t", "# ", "#", "> "]
        .into_iter()
        .find_map(|mark| line.strip_prefix(mark))
    {
        line = rest.trim_start();
    }
    line.strip_suffix("*/").unwrap_or(line).trim_end()
}

/// Text without the HTML tags that `is_tag` knows by name, and with its entities spelled out.
pub fn without_tags(html: &str, is_tag: impl Fn(&str) -> bool) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let name = piece.trim_start_matches('/').split([' ', '>', '/']).next().unwrap_or_default();
        match piece.split_once('>') {
            // A browser draws the quotes around <q>.
            Some((_, after)) if is_tag(name) => {
                text.extend([if name == "q" { "\"" } else { "" }, after])
            }
            _ => text.extend(["<", piece]),
        }
    }
    decode_entities(&text)
}

/// The text of a statement without its HTML. An exponent gets a `^` in front, and an index a `_`.
pub fn without_markup(html: &str) -> String {
    let is_tag = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(|c| c.is_ascii_alphanumeric())
    };
    without_tags(&html.replace("<sup>", "^").replace("<sub>", "_"), is_tag)
}

/// Text with characters in place of entities such as `&lt;`, and with plain spaces only.
fn decode_entities(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once(';').and_then(|(name, after)| Some((entity(name)?, after))) {
            Some((c, after)) => plain.extend([c].into_iter().chain(after.chars())),
            None => plain.extend(["&", piece]),
        }
    }
    plain.replace('\u{a0}', " ")
}

/// The letters and digits of a line, in lower case: what is left of a heading in any markup.
pub fn heading_letters(line: &str) -> String {
    without_tags(line, |_| true).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// Whether the line starts as a heading does in Markdown or HTML.
pub fn is_marked_heading(line: &str) -> bool {
    line.trim_start().starts_with("##") || line.trim_start().starts_with("<h")
}

fn entity(name: &str) -> Option<char> {
    let named =
        [("nbsp", ' '), ("quot", '"'), ("apos", '\''), ("lt", '<'), ("gt", '>'), ("minus", '−')];
    match (name.strip_prefix("#x"), name.strip_prefix('#')) {
        (Some(hex), _) => char::from_u32(u32::from_str_radix(hex, 16).ok()?),
        (_, Some(decimal)) => char::from_u32(decimal.parse().ok()?),
        _ => named.into_iter().chain([("amp", '&')]).find(|e| e.0 == name).map(|e| e.1),
    }
}

/// The text of a cell of an HTML table.
pub fn html_cell(html: &str) -> String {
    without_tags(&html.replace('\n', " "), |name| INLINE_TAGS.contains(&name)).trim().to_owned()
}

/// The cells of a Markdown row.
pub fn between_pipes(line: &str) -> Vec<String> {
    let line = line.strip_prefix('|').unwrap_or(line);
    let mut cells = split_outside_quotes(line, false, |rest| usize::from(rest.starts_with('|')));
    if let [_, .., ""] = cells[..] {
        cells.pop();
    }
    cells.into_iter().map(markdown_cell).collect()
}

fn markdown_cell(mut cell: &str) -> String {
    let inside = |text, mark| str::strip_prefix(text, mark)?.strip_suffix(mark);
    cell = inside(cell, "**").or_else(|| inside(cell, "__")).unwrap_or(cell);
    if let Some(code) = inside(cell, "`") {
        return code.replace(r"\|", "|").trim().to_owned();
    }
    // `\\` and `\"` are left for the literal, which reads them as Markdown does.
    let (mut text, mut chars) = (String::new(), cell.chars().peekable());
    while let Some(c) = chars.next() {
        let is_markup = |next: &char| "[]()|*_#<>~`.!+-{}".contains(*next);
        match c {
            '\\' if chars.peek().is_some_and(is_markup) => text.extend(chars.next()),
            '\\' => text.extend([c].into_iter().chain(chars.next())),
            _ => text.push(c),
        }
    }
    without_tags(&text, |name| ["code", "br", "q"].contains(&name)).trim().to_owned()
}

/// The cells of a row whose columns are at least `gap` spaces apart.
pub fn between_spaces(line: &str, gap: usize) -> Vec<String> {
    let spaces = |rest: &str| match rest.len() - rest.trim_start_matches([' ', '\t']).len() {
        run if run >= gap => run,
        _ => 0,
    };
    split_outside_quotes(line, true, spaces).into_iter().map(String::from).collect()
}

/// Splits wherever `separator` gives a length, but not in a string, nor in brackets if so asked.
pub fn split_outside_quotes(
    line: &str,
    nests: bool,
    separator: impl Fn(&str) -> usize,
) -> Vec<&str> {
    let mut cells = Vec::new();
    let mut cell_start = 0;
    let mut depth = 0_usize;
    let mut closing_quote = None;
    let mut previous = ' ';
    let mut chars = line.char_indices();
    while let Some((at, c)) = chars.next() {
        let follows_a_word = std::mem::replace(&mut previous, c).is_alphanumeric();
        if at < cell_start {
            continue; // the rest of a separator
        }
        if c == '\\' {
            chars.next();
        } else if closing_quote.is_some() {
            closing_quote = closing_quote.filter(|&quote| quote != c);
        } else if c == '[' && nests {
            depth += 1;
        } else if c == ']' {
            depth = depth.saturating_sub(1);
        } else if depth == 0 && separator(&line[at..]) > 0 {
            cells.push(line[cell_start..at].trim());
            cell_start = at + separator(&line[at..]);
        } else if !follows_a_word {
            // The ' of "it's" opens nothing.
            closing_quote = QUOTES.iter().find(|quotes| quotes.0 == c).map(|quotes| quotes.1);
        }
    }
    cells.push(line[cell_start..].trim());
    cells
}
