//! Blanks out comments and strings, so that what is left of a source can be searched as code.

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    C,
    Rust,
}

/// As long as the source, with a space for each byte of a comment or a string. Line feeds stay.
pub fn code_only(source: &[u8], dialect: Dialect) -> Vec<u8> {
    let mut code = source.to_vec();
    let mut at = 0;
    while at < source.len() {
        let rest = &source[at..];
        match text_length(rest, dialect) {
            Some(length) => {
                let length = length.min(rest.len());
                code[at..at + length]
                    .iter_mut()
                    .filter(|byte| **byte != b'\n')
                    .for_each(|byte| *byte = b' ');
                at += length;
            }
            None => at += word_length(rest).max(1),
        }
    }
    code
}

pub fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x80
}

/// A number such as 1'000 takes its quotes with it.
fn word_length(text: &[u8]) -> usize {
    let is_number = text[0].is_ascii_digit();
    text.iter().take_while(|&&byte| is_in_word(byte) || is_number && byte == b'\'').count()
}

/// Of the comment or the string that `text` starts with.
fn text_length(text: &[u8], dialect: Dialect) -> Option<usize> {
    match text {
        [b'/', b'/', ..] => Some(line_comment_length(text, dialect)),
        [b'/', b'*', ..] => Some(block_comment_length(text, dialect)),
        [b'"', ..] => Some(quoted_length(text, dialect == Dialect::Rust)),
        [b'\'', ..] if dialect == Dialect::Rust && is_lifetime(text) => None,
        [b'\'', ..] => Some(quoted_length(text, false)),
        _ => raw_string_length(text, dialect),
    }
}

/// In C, a backslash at the end of the line carries the comment on.
fn line_comment_length(text: &[u8], dialect: Dialect) -> usize {
    let goes_on = |at: usize| {
        dialect == Dialect::C && (text[..at].ends_with(b"\\") || text[..at].ends_with(b"\\\r"))
    };
    (0..text.len()).find(|&at| text[at] == b'\n' && !goes_on(at)).unwrap_or(text.len())
}

/// In Rust, they nest.
fn block_comment_length(text: &[u8], dialect: Dialect) -> usize {
    let mut depth = 1;
    let mut at = 2;
    while depth > 0 && at < text.len() {
        match text[at..] {
            [b'*', b'/', ..] => depth -= 1,
            [b'/', b'*', ..] if dialect == Dialect::Rust => depth += 1,
            _ => {
                at += 1;
                continue;
            }
        }
        at += 2;
    }
    at
}

fn quoted_length(text: &[u8], spans_lines: bool) -> usize {
    let mut at = 1;
    while at < text.len() && text[at] != text[0] && (spans_lines || text[at] != b'\n') {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}

fn is_lifetime(text: &[u8]) -> bool {
    let name = text[1..].iter().take_while(|&&byte| is_in_word(byte)).count();
    name > 0 && text.get(1 + name) != Some(&b'\'')
}

/// `R"x(...)x"` in C++, and `r#"..."#` in Rust.
fn raw_string_length(text: &[u8], dialect: Dialect) -> Option<usize> {
    let (prefix, rest) = text.split_at(word_length(text));
    let (opening, closing) = match (dialect, prefix) {
        (Dialect::C, b"R" | b"u8R" | b"uR" | b"UR" | b"LR") => {
            let mark = rest.strip_prefix(b"\"")?.split(|&byte| byte == b'(').next()?;
            (mark.len() + 2, [b")", mark, b"\""].concat())
        }
        (Dialect::Rust, b"r" | b"br" | b"cr") => {
            let hashes = rest.iter().take_while(|&&byte| byte == b'#').count();
            rest[hashes..].strip_prefix(b"\"")?;
            (hashes + 1, [b"\"", &rest[..hashes]].concat())
        }
        _ => return None,
    };
    let inner = rest.get(opening..)?.windows(closing.len()).position(|window| window == closing)?;
    Some(prefix.len() + opening + inner + closing.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(source: &str, dialect: Dialect) -> String {
        let code = String::from_utf8(code_only(source.as_bytes(), dialect)).unwrap();
        code.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn only_code_is_left() {
        assert_eq!(
            words("a /* \" */ 1'000 '\"' R\"x( )\" )x\" b // c \\\n d\n\"\\\"\" e", Dialect::C),
            "a 1'000 b e"
        );
        assert_eq!(
            words("a /* /* */ b */ <'x> '\"' '한' r#\" \" \"# \"\n\" r#type", Dialect::Rust),
            "a <'x> r#type"
        );
    }
}
