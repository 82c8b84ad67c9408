//! Reads a problem's `InputSpec`: from its page, and from its cases if the page has no examples.

use super::cases::Cases;

use super::page_file::{PageExamples, PageFile};
use super::resolve::Problem;
use crate::page::table::ArgumentOrder;
use crate::spec::{InputSpec, read};
use crate::value::Value;
use crate::value::signature::Signature;

impl Problem {
    /// `None` if there is no example, or if no shape fits them all. `function` is the solution's.
    pub fn input_spec(&self, cases: &Cases, function: Option<&Signature>) -> Option<InputSpec> {
        self.spec_from(self.example_inputs(cases), function)
    }

    /// The spec to hold one input against. Where no page and examples give one, the input itself is
    /// an example too.
    pub fn spec_for(
        &self,
        input: &str,
        cases: &Cases,
        function: Option<&Signature>,
    ) -> Option<InputSpec> {
        let mut examples = self.example_inputs(cases);
        let of_examples = self.spec_from(examples.clone(), function);
        if self.has_statement() && of_examples.is_some() {
            return of_examples;
        }
        examples.retain(|example| example != input);
        examples.push(input.into());
        let fitting =
            |examples| self.spec_from(examples, function).filter(|spec| spec.has_shape_of(input));
        let with_input = fitting(examples).or_else(|| fitting(vec![input.into()]));
        // An input with a wrong count would fit too, if that were not taken for a count.
        of_examples.into_iter().chain(with_input).max_by_key(InputSpec::spelled_counts)
    }

    /// Whether `spec_for` has a statement and examples to go by.
    pub fn has_page(&self, cases: &Cases) -> bool {
        self.has_statement() && !self.example_inputs(cases).is_empty()
    }

    fn has_statement(&self) -> bool {
        self.page().is_some_and(|page| !page.statement.trim().is_empty())
    }

    fn page(&self) -> Option<&PageFile> {
        self.trusted_pages().find(|page| page.has_examples()).or(self.trusted_pages().next())
    }

    fn spec_from(&self, inputs: Vec<String>, function: Option<&Signature>) -> Option<InputSpec> {
        let page = self.page();
        let text = page.map_or("", |page| &page.statement);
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
        if sure.iter().any(|case| case.is_example) {
            sure.retain(|case| case.is_example);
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
