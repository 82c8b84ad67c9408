//! Reads a user's text as an input that can be shrunk.

use super::KnownInputs;
use super::origin::{shrinkable, unshrinkable};
use crate::spec::draft::Draft;
use crate::spec::smaller::LegalInput;
use crate::stress::failure::Source;
use crate::stress::generator::draft_in;
use crate::stress::input::Input;
use crate::value::as_lines;
use crate::value::literal::Parsed;

const NO_PAGE: &str =
    "There is no page with examples, so the shape and the limits of the input are guessed.";

/// A user's text as an input, and what its smaller forms may break.
pub struct ReadText {
    pub input: Input,
    todos: Vec<String>,
    why_not_shrunk: Option<String>,
}

impl KnownInputs<'_> {
    /// A text as an input. The error says where it breaks the problem's limits.
    pub(super) fn read(&self, text: &[u8]) -> Parsed<ReadText> {
        if let Some(read) = self.read_built_in {
            return Ok(ReadText { input: read(text)?, todos: Vec::new(), why_not_shrunk: None });
        }
        let function = self.programs.solution.function.as_ref();
        let mut spelled = str::from_utf8(text).or(Err("it is not UTF-8"))?.to_owned();
        if spelled.contains('\r') && !spelled.contains('\n') {
            return Err("its lines end in CR alone; save it with LF or CRLF".into());
        }
        if let Some(function) = function {
            spelled = as_lines(&function.read_pasted(&spelled)?);
        }
        let text = spelled.as_bytes();
        let Some(mut spec) = self.problem.spec_for(&spelled, self.cases, function) else {
            return Ok(ReadText::as_it_is(text, "the shape of the input is not known".into()));
        };
        // The user has looked at each TODO, and found that it does not matter.
        let is_settled = |draft: Draft| draft.todos.is_empty() && draft.has_code_of(&spec);
        if self.problem.generators().into_iter().filter_map(draft_in).any(is_settled) {
            spec.todos.clear();
        }
        let legal = LegalInput::new(spec, &spelled)?;
        let todos = match (&self.programs.validator, self.problem.has_page(self.cases)) {
            (Some(_), _) => Vec::new(),
            (None, true) => legal.todos().into(),
            (None, false) => vec![NO_PAGE.into()],
        };
        Ok(ReadText { input: shrinkable(text.into(), legal), todos, why_not_shrunk: None })
    }
}

impl ReadText {
    pub fn as_it_is(text: &[u8], why: String) -> ReadText {
        ReadText { input: unshrinkable(text.into()), todos: Vec::new(), why_not_shrunk: Some(why) }
    }

    pub fn source(self, location: String, is_own_case: bool) -> Source {
        let ReadText { todos, why_not_shrunk, .. } = self;
        Source { location, is_own_case, failing_test: None, why_not_shrunk, todos }
    }
}
