//! What a source file defines: a `main`, a `solution`, its parameters.

use super::lexer::{Syntax, token_ranges};
use crate::base::text::is_plain_path;
use crate::value::signature::Signature;

const READING_WORDS: [&str; 8] =
    ["stdin", "cin", "scanf", "freopen", "Scanner", "BufferedReader", "readFileSync", "readLine"];
const OPENING_WORDS: [&str; 10] = [
    "freopen",
    "fopen",
    "ifstream",
    "ofstream",
    "open",
    "File",
    "FileReader",
    "FileInputStream",
    "readFileSync",
    "read_to_string",
];

/// A parameter of `solution`.
pub struct Parameter<'a> {
    /// The name; empty for a pattern such as `[a, b]`.
    pub name: &'a str,
    /// The declaration, without a default value.
    pub text: &'a str,
    pub is_optional: bool,
    takes_the_rest: bool,
}

/// A source file's tokens, and its definitions of `solution`.
pub struct Outline<'a> {
    source: &'a str,
    syntax: Syntax,
    /// The words and punctuation marks outside comments and strings.
    pub tokens: Vec<&'a str>,
    /// The parameters of each definition of `solution`; `None` where they cannot be seen.
    pub definitions: Vec<Option<Vec<Parameter<'a>>>>,
}

impl<'a> Outline<'a> {
    pub fn new(source: &'a str, syntax: Syntax) -> Outline<'a> {
        let tokens = token_ranges(source.as_bytes(), syntax)
            .into_iter()
            .map(|range| &source[range])
            .collect();
        let mut outline = Outline { source, syntax, tokens, definitions: Vec::new() };
        let mut depth = 0;
        for at in 0..outline.tokens.len() {
            match outline.tokens[at] {
                "{" => depth += 1,
                "}" => depth -= 1,
                "solution" if outline.is_definition(at, depth) => {
                    outline.definitions.push(outline.parameters(at));
                }
                _ => {}
            }
        }
        outline
    }

    pub fn mentions_solution(&self) -> bool {
        self.tokens.windows(2).any(|pair| matches!(pair, ["solution", "(" | "="]))
    }

    pub fn mentions_reading(&self) -> bool {
        // `input` alone is as often the name of a parameter.
        let calls_input = self.tokens.windows(2).any(|pair| pair == ["input", "("]);
        calls_input || self.tokens.iter().any(|token| READING_WORDS.contains(token))
    }

    pub fn mentions_opening(&self) -> bool {
        self.tokens.iter().any(|token| OPENING_WORDS.contains(token))
    }

    /// The strings in it that are names of input or output files, such as "cow.in" or ".out".
    pub fn file_names(&self) -> Vec<String> {
        let is_name = |text: &&str| {
            is_plain_path(text) && [".in", ".out", ".txt"].iter().any(|end| text.ends_with(end))
        };
        // Code that is only for the author's own machine opens nothing here.
        let is_guarded = self.tokens.iter().any(|token| ["ONLINE_JUDGE", "LOCAL"].contains(token));
        if is_guarded {
            return Vec::new();
        }
        let in_code = self.source.lines().filter(|line| !line.trim_start().starts_with(['#', '/']));
        in_code
            .flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2))
            .map(|text| text.trim_start_matches("./"))
            .filter(is_name)
            .map(String::from)
            .collect()
    }

    /// Whether it could run as a program of its own.
    pub fn can_start(&self) -> bool {
        matches!(self.syntax, Syntax::Python | Syntax::JavaScript) || self.tokens.contains(&"main")
    }

    /// The parameters' names in the last definition that takes `count` arguments.
    pub fn names(&self, count: usize) -> Vec<String> {
        let required = |all: &[Parameter]| all.iter().filter(|one| !one.is_optional).count();
        let mut all = self.definitions.iter().flatten();
        let found = all.rfind(|all| (required(all)..=all.len()).contains(&count));
        found.map_or(Vec::new(), |all| all[..count].iter().map(|one| one.name.into()).collect())
    }

    /// The function without its types, as in a language where the last definition wins.
    pub fn signature(&self) -> Signature {
        let Some(Some(all)) = self.definitions.last() else { return Signature::unknown() };
        let named = all.iter().take_while(|one| !one.takes_the_rest);
        let required = named.clone().filter(|one| !one.is_optional).count();
        let is_open = named.clone().count() < all.len()
            || self.tokens.contains(&"arguments") && all.is_empty();
        Signature {
            names: named.map(|one| one.name.into()).collect(),
            arity: required..=if is_open { usize::MAX } else { all.len() },
            ignores_extras: self.syntax == Syntax::JavaScript,
            ..Signature::unknown()
        }
    }

    fn token(&self, at: usize) -> &'a str {
        self.tokens.get(at).copied().unwrap_or_default()
    }

    /// Where a token starts in the source.
    fn offset(&self, token: &str) -> usize {
        token.as_ptr().addr() - self.source.as_ptr().addr()
    }

    /// Whether the `solution` at this token is being defined. `depth` counts the open braces.
    fn is_definition(&self, at: usize, depth: i32) -> bool {
        let (before, after) = (self.token(at.wrapping_sub(1)), self.token(at + 1));
        let starts_line = |token| {
            let lead = &self.source[..self.offset(token)];
            lead.is_empty() || lead.ends_with(['\n', '\r'])
        };
        match self.syntax {
            Syntax::Python if before == "def" => starts_line(before),
            Syntax::Python => after == "=" && starts_line(self.token(at)),
            Syntax::JavaScript => depth == 0 && (before == "function" || after == "="),
            Syntax::Kotlin | Syntax::Rust => matches!(before, "fun" | "fn"),
            Syntax::C | Syntax::Java => {
                let next = self.token(self.list(at + 2, ")").1 + 1);
                let has_body = matches!(next, "{" | "throws" | "noexcept") || before == "auto";
                after == "(" && before != ":" && has_body
            }
        }
    }

    /// The parameters of the `solution` at this token, if they can be seen.
    fn parameters(&self, at: usize) -> Option<Vec<Parameter<'a>>> {
        let (start, end) = match self.tokens[at + 1..] {
            ["(", ..] => (at + 2, ")"),
            ["=", "lambda", ..] => (at + 3, ":"),
            ["=", "function", "(", ..] => (at + 4, ")"),
            ["=", "(", ..] if self.token(self.list(at + 3, ")").1 + 1) == "=" => (at + 3, ")"),
            ["=", _, "=", ">", ..] => {
                return Some(vec![self.parameter(&self.tokens[at + 2..at + 3])]);
            }
            _ => return None,
        };
        let items = self.list(start, end).0.into_iter();
        let items = items.filter(|item| !matches!(item, [] | ["/" | "void"]));
        Some(items.map(|item| self.parameter(item)).collect())
    }

    /// The items between commas from `start` on, and the place of the `end` that closes them.
    fn list(&self, start: usize, end: &str) -> (Vec<&[&'a str]>, usize) {
        let has_generics = !matches!(self.syntax, Syntax::Python | Syntax::JavaScript);
        let (mut items, mut first, mut depth) = (Vec::new(), start, 0);
        for (at, &token) in self.tokens.iter().enumerate().skip(start) {
            if depth <= 0 && (token == "," || token == end) {
                items.push(&self.tokens[first..at]);
                first = at + 1;
            }
            match token {
                _ if depth <= 0 && token == end => return (items, at),
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                "<" if has_generics => depth += 1,
                ">" if has_generics && depth > 0 => depth -= 1,
                _ => {}
            }
        }
        (items, self.tokens.len())
    }

    fn parameter(&self, tokens: &[&'a str]) -> Parameter<'a> {
        let declared = tokens.split(|&token| token == "=").next().unwrap_or(tokens);
        let name = match self.syntax {
            Syntax::C | Syntax::Java => {
                declared.iter().rfind(|token| token.starts_with(char::is_alphabetic))
            }
            _ => declared.first(),
        };
        let (first, last) = (tokens[0], declared.last().unwrap_or(&tokens[0]));
        let starts_name = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
        Parameter {
            name: name.filter(|name| name.starts_with(starts_name)).copied().unwrap_or_default(),
            text: &self.source[self.offset(first)..self.offset(last) + last.len()],
            is_optional: declared.len() < tokens.len(),
            takes_the_rest: matches!(first, "*" | "."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Outline, Syntax};

    #[test]
    fn the_names_are_those_of_the_definition_that_counts() {
        for (syntax, source) in [
            (
                Syntax::Python,
                "def solution(x, y): 0\ndef solution(a: d[i, j], b, c={}):\n solution = 1",
            ),
            (Syntax::Python, "# def solution(x, y)\nsolution = lambda a, b: solution(b, a)"),
            (Syntax::JavaScript, "const solution = (a, b) => { let solution = (x, y) => 1 }"),
            (Syntax::JavaScript, "function solution(a, b = f(1, 2)) {}\nsolution(x, y)"),
            (Syntax::C, "int solution(map<int, int> &a, int b[]) { if (x < y) solution(x, y); }"),
            (Syntax::Kotlin, "class S { fun solution(a: Map<Int, Int>, b: Int) = 1 }"),
        ] {
            assert_eq!(Outline::new(source, syntax).names(2), ["a", "b"], "{source}");
        }
    }
}
