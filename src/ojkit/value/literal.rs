//! Reads a value as JSON, Python or a problem page spells it.

use super::Value;
use crate::base::text::escaped;

/// The deepest nesting of arrays.
pub const MAX_DEPTH: usize = 64;
/// What opens and what closes a string.
pub const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// What was read, or why it could not be, in words for the user.
pub type Parsed<T = Value> = Result<T, String>;

/// Reads a text that is one literal.
pub fn parse(text: &str) -> Parsed {
    Parser { rest: text, grammar: Grammar::Literal }.whole()
}

/// Reads what a function returned, which may hold NaN or an infinity.
pub fn parse_result(text: &str) -> Parsed {
    Parser { rest: text, grammar: Grammar::Result }.whole()
}

/// Reads text that has lost its quotes: everything but the arrays in it is a string.
pub fn parse_unquoted(text: &str) -> Parsed {
    match text.trim() {
        array if array.starts_with('[') => {
            Parser { rest: array, grammar: Grammar::Unquoted }.whole()
        }
        string => Ok(string.into()),
    }
}

/// The number that a word spells, if it has no leading zeros: `000` is rather a piece of `1,000`,
/// and `010` a string.
pub fn number(word: &str) -> Option<Value> {
    let digits = word.strip_prefix('-').unwrap_or(word).as_bytes();
    match digits {
        [b'0', b'0'..=b'9', ..] => None,
        [b'0'..=b'9', ..] => {
            if !digits.iter().all(u8::is_ascii_digit) {
                return word.parse().map(Value::Double).ok();
            }
            Some(word.parse().map_or_else(|_| Value::Huge(word.into()), Value::Integer))
        }
        _ => None,
    }
}

struct Parser<'a> {
    rest: &'a str,
    grammar: Grammar,
}

/// What a parser accepts: one variant for each of `parse`, `parse_unquoted` and `parse_result`.
#[derive(PartialEq)]
enum Grammar {
    Literal,
    Unquoted,
    Result,
}

impl Parser<'_> {
    fn whole(mut self) -> Parsed {
        let value = self.value(0)?;
        if self.rest.trim_start().is_empty() { Ok(value) } else { self.expected("nothing more") }
    }

    fn expected<T>(&self, what: &str) -> Parsed<T> {
        let found: String = self.rest.trim_start().chars().take(24).collect();
        let found = if found.is_empty() { "the end".into() } else { escaped(found.as_bytes()) };
        Err(format!("expected {what}, found {found}"))
    }

    /// Moves past `mark` if it comes next.
    fn takes(&mut self, mark: char) -> bool {
        let after = self.rest.trim_start().strip_prefix(mark);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn value(&mut self, depth: usize) -> Parsed {
        self.rest = self.rest.trim_start();
        if let Some(integer) = self.plain_integer() {
            Ok(integer)
        } else if depth == MAX_DEPTH && self.rest.starts_with(['[', '(', '{']) {
            Err(format!("arrays are nested over {MAX_DEPTH} deep"))
        } else if self.takes('[') {
            self.list(']', |parser| parser.value(depth + 1)).map(Value::Array)
        } else if self.grammar == Grammar::Unquoted {
            self.unquoted_item()
        } else if self.takes('(') {
            self.list(')', |parser| parser.value(depth + 1)).map(Value::Array)
        } else if self.takes('{') {
            self.list('}', |parser| parser.field(depth + 1)).map(Value::Object)
        } else if let Some((_, close)) = QUOTES.into_iter().find(|quotes| self.takes(quotes.0)) {
            self.string(close).map(Value::Text)
        } else {
            self.word()
        }
    }

    /// Reads a few digits before a comma. It is a short cut for what large arrays are made of.
    fn plain_integer(&mut self) -> Option<Value> {
        let length = self.rest.bytes().position(|byte| !byte.is_ascii_digit())?;
        let (digits, rest) = self.rest.split_at(length);
        if self.grammar == Grammar::Unquoted
            || !rest.starts_with(',')
            || length > 1 && digits.starts_with('0')
        {
            return None;
        }
        let integer: i64 = digits.parse().ok()?;
        self.rest = rest;
        Some(Value::Integer(integer.into()))
    }

    fn list<T>(&mut self, close: char, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.takes(close) {
            items.push(item(self)?);
            if !self.takes(',') && !self.rest.trim_start().starts_with(close) {
                return self.expected(&format!("',' or '{close}'"));
            }
        }
        Ok(items)
    }

    fn field(&mut self, depth: usize) -> Parsed<(String, Value)> {
        match self.value(depth)? {
            Value::Text(name) if self.takes(':') => Ok((name, self.value(depth)?)),
            _ => self.expected("an array in square brackets, or a name and ':'"),
        }
    }

    fn unquoted_item(&mut self) -> Parsed {
        let (item, rest) = self.rest.split_at(self.rest.find([',', ']']).unwrap_or(0));
        if item.is_empty() {
            return self.expected("a value");
        }
        self.rest = rest;
        Ok(item.trim_end().into())
    }

    fn word(&mut self) -> Parsed {
        let ends = |c: char| !c.is_alphanumeric() && !matches!(c, '.' | '+' | '-' | '−');
        let (word, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        let mut value = match word {
            "true" | "True" | "TRUE" => Some(Value::Bool(true)),
            "false" | "False" | "FALSE" => Some(Value::Bool(false)),
            "null" | "None" => Some(Value::Null),
            _ => number(&word.replace('−', "-")),
        };
        if value.is_none() && self.grammar == Grammar::Result {
            value = word.parse().ok().map(Value::Double); // NaN or an infinity
        }
        let Some(value) = value else { return self.expected("a value") };
        self.rest = rest;
        Ok(value)
    }

    fn string(&mut self, close: char) -> Parsed<String> {
        let mut text = String::new();
        while let Some(at) = self.rest.find([close, '\\']) {
            text.push_str(&self.rest[..at]);
            self.rest = &self.rest[at..];
            if self.takes(close) {
                return Ok(text);
            }
            text.push(self.escape()?);
        }
        Err(format!("a string has no closing {close}"))
    }

    fn escape(&mut self) -> Parsed<char> {
        let (meaning, length) = match self.rest.as_bytes().get(1) {
            Some(&mark @ (b'"' | b'\'' | b'\\' | b'/')) => (Some(u32::from(mark)), 2),
            Some(b'b') => (Some(8), 2),
            Some(b't') => (Some(9), 2),
            Some(b'n') => (Some(10), 2),
            Some(b'f') => (Some(12), 2),
            Some(b'r') => (Some(13), 2),
            Some(b'x') => (self.hex(2..4), 4),
            Some(b'u') => self.utf16(),
            Some(b'U') => (self.hex(2..10), 10),
            _ => (None, 0),
        };
        let Some(code) = meaning else { return self.expected(r"an escape such as \\ or \n") };
        self.rest = &self.rest[length..];
        Ok(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    /// The code and the length of one `\uXXXX`, or of two that are a surrogate pair.
    fn utf16(&self) -> (Option<u32>, usize) {
        match (self.hex(2..6), self.rest.get(6..8), self.hex(8..12)) {
            (Some(high @ 0xd800..0xdc00), Some(r"\u"), Some(low @ 0xdc00..0xe000)) => {
                (Some(0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00)), 12)
            }
            (single, ..) => (single, 6),
        }
    }

    fn hex(&self, digits: std::ops::Range<usize>) -> Option<u32> {
        u32::from_str_radix(self.rest.get(digits)?, 16).ok()
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::base::rng::Rng;

    pub fn random_value(rng: &mut Rng, depth: usize) -> Value {
        let chars: Vec<char> = "a1 ,[]\"'\\|\t\n\u{85}한😀“<&#*`".chars().collect();
        match rng.below(if depth == 0 { 4 } else { 6 }) {
            0 => Value::Bool(rng.below(2) == 0),
            1 => Value::Integer((rng.below(usize::MAX) as i64 >> rng.below(64)).into()),
            2 => Value::Double(rng.below(9999) as f64 * 10_f64.powi(rng.below(40) as i32 - 20)),
            3 => Value::Text((0..rng.below(6)).map(|_| *rng.pick(&chars)).collect()),
            _ => Value::Array((0..rng.below(4)).map(|_| random_value(rng, depth - 1)).collect()),
        }
    }

    #[test]
    fn what_is_printed_reads_back_and_no_part_of_it_panics() {
        let mut rng = Rng::new(1);
        for _ in 0..3000 {
            let value = random_value(&mut rng, 3);
            let text = value.to_string();
            assert_eq!(parse(&text), Ok(value));
            if !text.starts_with(['[', '"']) {
                continue;
            }
            for (at, _) in text.char_indices() {
                assert!(parse(&text[..at]).is_err(), "{}", &text[..at]);
            }
        }
    }

    #[test]
    fn other_spellings_mean_the_same() {
        for (text, json) in [
            (r"[('it\'s', True), (-1,), '\x41\U0001f600']", r#"[["it's",true],[-1],"A😀"]"#),
            (r#" [ “a  b” , ‘c’, "\ud83d\ude00", −2, 1e3 ] "#, r#"["a  b","c","😀",-2,1000.0]"#),
            ("9007199254740993", "9007199254740993"),
        ] {
            assert_eq!(parse(text).unwrap().to_string(), json);
        }
        let unquoted = parse_unquoted("[[red apple, 1], []]").unwrap();
        assert_eq!(unquoted.to_string(), r#"[["red apple","1"],[]]"#);
    }

    #[test]
    fn what_is_unclear_is_refused() {
        for text in ["", "[1 2]", "[1,,2]", "[1,000]", "1 2", "12x", r#""\d""#, "[1, ...]", "inf"] {
            assert!(parse(text).is_err(), "{text}");
        }
        let nested = |depth: usize| parse(&("[".repeat(depth) + &"]".repeat(depth)));
        assert!(nested(64).is_ok() && nested(65).unwrap_err().contains("64 deep"));
    }
}
