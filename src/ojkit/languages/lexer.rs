//! Tells the code of a source file from its comments and strings, and cuts it into tokens.
//!
//! It works on bytes, so that a comment may be in any encoding.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    /// C and C++.
    C,
    Java,
    JavaScript,
    Kotlin,
    Python,
    Rust,
}

/// Where each word and each punctuation mark is, outside comments and strings.
pub fn token_ranges(source: &[u8], syntax: Syntax) -> Vec<Range<usize>> {
    let is_in_word =
        |c: char| c.is_alphanumeric() || c == '_' || c == '$' && syntax != Syntax::Rust;
    let mut ranges = Vec::new();
    let mut chunk_end = 0;
    for chunk in code_only(source, syntax).utf8_chunks() {
        chunk_end += chunk.valid().len();
        let mut rest = chunk.valid().trim_start();
        while let Some(first) = rest.chars().next() {
            let word = rest.len() - rest.trim_start_matches(is_in_word).len();
            let (start, length) = (chunk_end - rest.len(), word.max(first.len_utf8()));
            ranges.push(start..start + length);
            rest = rest[length..].trim_start();
        }
        chunk_end += chunk.invalid().len();
    }
    ranges
}

/// The source with a space for each byte of a comment or a string. Line feeds stay.
pub fn code_only(source: &[u8], syntax: Syntax) -> Vec<u8> {
    let mut code = Vec::with_capacity(source.len());
    while code.len() < source.len() {
        let rest = &source[code.len()..];
        if let Some(length) = comment_length(rest, syntax).or_else(|| string_length(rest, syntax)) {
            code.extend(
                rest.iter().take(length).map(|&byte| if byte == b'\n' { byte } else { b' ' }),
            );
        } else {
            code.extend(&rest[..word_length(rest, syntax).max(1)]);
        }
    }
    code
}

/// The length of the comment that `text` starts with.
fn comment_length(text: &[u8], syntax: Syntax) -> Option<usize> {
    match (syntax, text) {
        (Syntax::Python, [b'#', ..]) => Some(line_comment_length(text, syntax)),
        (Syntax::Python, _) => None,
        (_, [b'/', b'/', ..]) => Some(line_comment_length(text, syntax)),
        (_, [b'/', b'*', ..]) => Some(block_comment_length(text, syntax)),
        _ => None,
    }
}

fn line_comment_length(text: &[u8], syntax: Syntax) -> usize {
    // In C, a backslash at the end of the line carries the comment on.
    let goes_on = |at: usize| {
        syntax == Syntax::C && (text[..at].ends_with(b"\\") || text[..at].ends_with(b"\\\r"))
    };
    (0..text.len()).find(|&at| text[at] == b'\n' && !goes_on(at)).unwrap_or(text.len())
}

fn block_comment_length(text: &[u8], syntax: Syntax) -> usize {
    let nests = matches!(syntax, Syntax::Kotlin | Syntax::Rust);
    let mut depth = 1;
    let mut at = 2;
    while depth > 0 && at < text.len() {
        if text[at..].starts_with(b"*/") {
            depth -= 1;
            at += 2;
        } else if nests && text[at..].starts_with(b"/*") {
            depth += 1;
            at += 2;
        } else {
            at += 1;
        }
    }
    at
}

/// The length of the string or the character literal that `text` starts with.
fn string_length(text: &[u8], syntax: Syntax) -> Option<usize> {
    use Syntax::{Java, JavaScript, Kotlin, Python, Rust};
    match (syntax, text) {
        (Java | Kotlin | Python, [b'"', b'"', b'"', ..]) => Some(quoted_length(text, b"\"\"\"")),
        (Python, [b'\'', b'\'', b'\'', ..]) => Some(quoted_length(text, b"'''")),
        (JavaScript | Kotlin, [b'`', ..]) => Some(quoted_length(text, b"`")),
        (Rust, [b'"', ..]) => Some(quoted_length(text, b"\"")),
        (Rust, [b'\'', ..]) if is_lifetime(text) => None,
        (_, [b'"' | b'\'', ..]) => Some(one_line_string_length(text)),
        _ => raw_string_length(text, syntax),
    }
}

/// The length of a string that `quote` opens and closes, and that may span lines.
fn quoted_length(text: &[u8], quote: &[u8]) -> usize {
    let mut at = quote.len();
    while at < text.len() && !text[at..].starts_with(quote) {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    at + quote.len()
}

/// The length of a string that ends with its line at the latest. So a stray quote, as in a regular
/// expression, hides no other line.
fn one_line_string_length(text: &[u8]) -> usize {
    let mut at = 1;
    while at < text.len() && text[at] != text[0] && text[at] != b'\n' {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}

fn is_lifetime(text: &[u8]) -> bool {
    let name = word_length(&text[1..], Syntax::Rust);
    name > 0 && text.get(1 + name) != Some(&b'\'')
}

/// The length of `R"x(...)x"` in C++, or of `r#"..."#` in Rust.
fn raw_string_length(text: &[u8], syntax: Syntax) -> Option<usize> {
    let (prefix, rest) = text.split_at(word_length(text, syntax));
    let (opening, closing) = match (syntax, prefix) {
        (Syntax::C, b"R" | b"u8R" | b"uR" | b"UR" | b"LR") => {
            let mark = rest.strip_prefix(b"\"")?.split(|&byte| byte == b'(').next()?;
            (mark.len() + 2, [b")", mark, b"\""].concat())
        }
        (Syntax::Rust, b"r" | b"br" | b"cr") => {
            let hashes = rest.iter().take_while(|&&byte| byte == b'#').count();
            rest[hashes..].strip_prefix(b"\"")?;
            (hashes + 1, [b"\"", &rest[..hashes]].concat())
        }
        _ => return None,
    };
    let inner = rest.get(opening..)?.windows(closing.len()).position(|window| window == closing)?;
    Some(prefix.len() + opening + inner + closing.len())
}

/// The length of the word that `text` starts with. In C, a number such as 1'000 is one word.
fn word_length(text: &[u8], syntax: Syntax) -> usize {
    let takes_quotes = syntax == Syntax::C && text.first().is_some_and(u8::is_ascii_digit);
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x80;
    text.iter().take_while(|&&byte| is_in_word(byte) || takes_quotes && byte == b'\'').count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(source: &str, syntax: Syntax) -> String {
        let code = String::from_utf8(code_only(source.as_bytes(), syntax)).unwrap();
        code.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn only_code_is_left() {
        for (syntax, source, code) in [
            (
                Syntax::C,
                "a /* \" */ 1'000 '\"' R\"x( )\" )x\" b // c \\\n d\n\"\\\"\" e",
                "a 1'000 b e",
            ),
            (
                Syntax::Rust,
                "a /* /* */ b */ <'x> '\"' '한' r#\" \" \"# \"\n\" r#type",
                "a <'x> r#type",
            ),
            (Syntax::Python, "a // b # c\n'''d\n'e''' \"#\" f", "a // b f"),
            (Syntax::JavaScript, "a `b\nc` /'/ d\ne", "a / e"),
            (Syntax::Java, "a \"\"\"\n\"b\n\"\"\" // c \\\nd /* /* */ e", "a d e"),
        ] {
            assert_eq!(words(source, syntax), code);
        }
    }

    #[test]
    fn tokens_keep_their_places_after_bytes_that_are_not_utf_8() {
        let source = b"/* \xb0\xa1 */ a_1\xc2\xa0+= \xff b";
        let ranges = token_ranges(source, Syntax::C);
        let tokens: Vec<&[u8]> = ranges.into_iter().map(|range| &source[range]).collect();
        assert_eq!(tokens, ["a_1", "+", "=", "b"].map(str::as_bytes));
    }
}
