//! Cuts an input of several tests into inputs that hold only some of them.

use super::shape::{Part, Scope, ScopeId};
use super::{InputSpec, parser};
use std::ops::Range;

/// An input that is a list of things which may be tests.
pub struct Tests<'a> {
    /// The lines of each test, as the input has them.
    texts: Vec<&'a str>,
    /// Whether the first line counts them.
    has_count: bool,
    closing_line: &'a str,
    /// Whether the page calls them tests, or they have a count and each has one too. Others may be items of a list.
    pub are_surely_tests: bool,
}

impl InputSpec {
    /// `None` unless the input is nothing but two or more things of one shape, with their count or a
    /// closing line.
    pub fn tests_in<'a>(&self, text: &'a str) -> Option<Tests<'a>> {
        let (scope, has_count) = self.scope_of_tests()?;
        let (_, numbers) = parser::parse(&self.shape, text).ok()?;
        let lines = Vec::from_iter(text.split_inclusive('\n'));
        let offset = |number: usize| lines[number - 1].as_ptr().addr() - text.as_ptr().addr();
        let end = match self.shape.parts.last()? {
            Part::Fixed(_) => text.trim_end().rfind('\n')? + 1,
            _ => text.len(),
        };
        let starts = Vec::from_iter(numbers.of_rows[scope].iter().map(|&line| offset(line)));
        let ends = starts.iter().skip(1).chain([&end]);
        let texts = Vec::from_iter(starts.iter().zip(ends).map(|(&start, &end)| &text[start..end]));
        let has_own_count =
            self.shape.variables_in(scope).into_iter().any(|own| self.is_spelled_count(own));
        let are_surely_tests = self.speaks_of_tests || has_count && has_own_count;
        let tests = Tests { texts, has_count, closing_line: &text[end..], are_surely_tests };
        (tests.count() > 1).then_some(tests)
    }

    /// The scope that may be the tests, and whether a line counts them.
    fn scope_of_tests(&self) -> Option<(ScopeId, bool)> {
        let (header, scope) = match &self.shape.parts[..] {
            [Part::Repeat(scope, _)] | [Part::Repeat(scope, _), Part::Fixed(_)] => (None, *scope),
            [Part::Joined(_, header), Part::Repeat(scope, _)] => (Some(&header[..]), *scope),
            _ => return None,
        };
        let count = *self.shape.scopes[scope].count.as_ref()?.as_variable()?;
        let has_count = matches!(header, Some(&[Part::Value(own)]) if own == count);
        let counts_more = |(other, own): (ScopeId, &Scope)| {
            other != scope && own.count.iter().any(|own| own.variables().contains(&&count))
        };
        let is_only_for_tests = !self.shape.scopes.iter().enumerate().any(counts_more);
        (is_only_for_tests && has_count == header.is_some() && self.shape.parameters.is_none())
            .then_some((scope, has_count))
    }
}

impl Tests<'_> {
    pub fn count(&self) -> usize {
        self.texts.len()
    }

    /// The input that has only some of the tests, counted from 0.
    pub fn only(&self, tests: Range<usize>) -> String {
        self.input_of(&self.texts[tests])
    }

    /// The input that has all the tests, with one of them moved to the front.
    pub fn starting_with(&self, test: usize) -> String {
        let mut texts = self.texts.clone();
        texts[..=test].rotate_right(1);
        self.input_of(&texts)
    }

    fn input_of(&self, texts: &[&str]) -> String {
        let count = if self.has_count { format!("{}\n", texts.len()) } else { String::new() };
        let mut input = count;
        for text in texts.iter().chain([&self.closing_line]).filter(|text| !text.is_empty()) {
            input.extend([*text, if text.ends_with('\n') { "" } else { "\n" }]);
        }
        input
    }
}
