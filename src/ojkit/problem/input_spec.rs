//! Reads a problem's `InputSpec`: from its page, and from its cases if the page has no examples.

use super::cases::Cases;
use super::named_case::NamedCase;
use super::page_file::{PageExamples, PageFile};
use super::resolve::Problem;
use crate::page::table::ArgumentOrder;
use crate::spec::{InputSpec, read};
use crate::value::Value;
use crate::value::signature::Signature;

impl Problem {
    /// `None` if there is no example, or if no shape fits them all. `function` is the solution's.
    pub fn input_spec(&self, cases: &Cases, function: Option<&Signature>) -> Option<InputSpec> {
        let page =
            self.trusted_pages().find(|page| page.has_examples()).or(self.trusted_pages().next());
        let text = page.map_or("", |page| &page.statement);
        let inputs = self.example_inputs(cases);
        let Some(function) = function else { return read::of_stdin(text, inputs) };
        let examples = Vec::from_iter(inputs.iter().filter_map(|input| function.read(input).ok()));
        let first = examples.first()?;
        let own_names = || (0..first.len()).map(|at| function.name(at)).collect();
        let names = page.and_then(|page| names_in_header(page, first)).unwrap_or_else(own_names);
        read::of_function(text, &names, examples)
    }

    /// The examples of the nearest page that has any.
    pub fn page_examples(&self) -> Option<&PageExamples> {
        self.trusted_pages().find(|page| page.has_examples()).map(|page| &page.examples)
    }

    /// The inputs of the page's examples, which are surely legal, or else those of the small files.
    pub fn example_inputs(&self, cases: &Cases) -> Vec<String> {
        let mut sure =
            Vec::from_iter(cases.list.iter().filter(|case| !self.is_doubtful(case.owner)));
        let is_on_a_page = |case: &&NamedCase| case.input_file().is_none();
        if sure.iter().any(is_on_a_page) {
            sure.retain(is_on_a_page);
        }
        sure.retain(|case| case.input_bytes() <= read::MOST_SAMPLE_BYTES as u64);
        let inputs = sure
            .into_iter()
            .filter_map(|case| String::from_utf8(case.read(false).ok()?.input).ok());
        inputs.filter(|input| !input.trim().is_empty()).collect()
    }
}

/// The page's names for the arguments, if its table has them in this order. A solution may rename them.
fn names_in_header(page: &PageFile, arguments: &[Value]) -> Option<Vec<String>> {
    let PageExamples::Tables(tables) = &page.examples else { return None };
    let header = tables.signature().ok()?;
    let examples = tables.examples(&header, ArgumentOrder::ByPosition).ok()?;
    examples.iter().any(|example| example.arguments == arguments).then_some(header.names)
}
