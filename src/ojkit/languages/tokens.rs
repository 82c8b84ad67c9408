//! Just enough lexing to tell a source file's code from its comments and strings.

/// What opens and what closes one kind of comment or string.
pub type Quotes = (&'static str, &'static str);

pub const C_LIKE: &[Quotes] =
    &[("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'"), ("`", "`")];

/// The words and punctuation marks outside comments and strings.
pub fn tokens<'a>(source: &'a str, quotes: &[Quotes]) -> Vec<&'a str> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let (mut rest, mut found) = (source.trim_start(), Vec::new());
    while let Some(first) = rest.chars().next() {
        if let Some(&(open, close)) = quotes.iter().find(|(open, _)| rest.starts_with(open)) {
            rest = after_closing(&rest[open.len()..], open, close);
        } else {
            let word = rest.len() - rest.trim_start_matches(in_word).len();
            let (token, after) = rest.split_at(word.max(first.len_utf8()));
            found.push(token);
            rest = after;
        }
        rest = rest.trim_start();
    }
    found
}

fn after_closing<'a>(text: &'a str, open: &str, close: &str) -> &'a str {
    // A stray quote, as in a regular expression or in 1'000, spoils no more than its line.
    let (is_string, one_line) = (open == close, matches!(close, "\"" | "'"));
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        if let Some(after) = text[at..].strip_prefix(close) {
            return after;
        } else if c == '\n' && one_line {
            return &text[at..];
        } else if c == '\\' && is_string {
            chars.next();
        }
    }
    ""
}
