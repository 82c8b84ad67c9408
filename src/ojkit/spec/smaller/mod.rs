//! The smaller inputs that a given one leads to, each of which keeps to the spec.
//!
//! `sizes` finds what can be cut, `cut` takes some tests, items, rows or vertices out, and `values`
//! lowers what is left. Each repairs what it can, and a result that still breaks a limit is dropped.

mod cut;
mod sizes;
#[cfg(test)]
mod tests;
mod values;

use super::InputSpec;
use super::parsed::ParsedInput;
use super::ranges::Ranges;
use super::rule::Rule;
use crate::value::literal::Parsed;
use cut::Cut;
use sizes::Size;
use std::sync::Arc;
use values::Lowering;

/// An input that keeps to a spec.
#[derive(Clone)]
pub struct LegalInput {
    rules: Arc<Rules>,
    parsed: Arc<ParsedInput>,
}

/// A spec, and what follows from it for making inputs smaller.
struct Rules {
    spec: InputSpec,
    ranges: Ranges,
    sizes: Vec<Size>,
}

/// One way to make an input smaller.
pub enum Change {
    Cut(Cut),
    Lowering(Lowering),
}

/// A sequence of changes of one kind. A step that does not apply is `None`.
pub type Changes = Box<dyn Iterator<Item = Option<Change>> + Send>;

impl LegalInput {
    /// The error says where the input breaks the page.
    pub fn new(mut spec: InputSpec, text: &str) -> Parsed<LegalInput> {
        let parsed = spec.fit_to(text)?;
        let ranges = Ranges::new(&spec);
        let sizes = sizes::all(&spec, &ranges, &parsed);
        Ok(LegalInput { rules: Arc::new(Rules { spec, ranges, sizes }), parsed: Arc::new(parsed) })
    }

    /// What may restrict the input, and is in no limit.
    pub fn todos(&self) -> &[String] {
        &self.rules.spec.todos
    }

    pub fn text(&self) -> String {
        self.parsed.print(&self.rules.spec.shape)
    }

    /// The measure that each change lowers: the number of values, and then their sum.
    pub fn complexity(&self) -> Vec<u64> {
        let values = || self.parsed.columns.iter().flatten().map(|value| value.unsigned_abs());
        let sum = values().fold(0, u128::saturating_add);
        vec![values().count() as u64, (sum >> 64) as u64, sum as u64]
    }

    /// All the changes, boldest first. Every input of one spec has as many sequences.
    pub fn changes(&self) -> Vec<Changes> {
        let mut all = sizes::cuts(self);
        all.extend(values::lowerings(self));
        all
    }

    /// The input after a change. `None` if that breaks a limit.
    pub fn changed(&self, change: &Change) -> Option<LegalInput> {
        let rules = &*self.rules;
        let mut parsed = match change {
            Change::Cut(cut) => cut.apply(rules, &self.parsed)?,
            Change::Lowering(lowering) => lowering.apply(rules, &self.parsed)?,
        };
        rules.restore_sums(&mut parsed);
        let InputSpec { shape, limits, .. } = &rules.spec;
        let is_legal = limits.iter().all(|limit| limit.rule.holds(shape, &parsed))
            && rules.spec.parse(&parsed.print(shape)).as_ref() == Some(&parsed);
        is_legal.then(|| LegalInput { rules: self.rules.clone(), parsed: Arc::new(parsed) })
    }
}

impl Rules {
    /// Gives each variable that must equal a formula its new value, as for the `n - 1` edges of a tree.
    fn restore_equations(&self, input: &mut ParsedInput) -> Option<()> {
        let shape = &self.spec.shape;
        for &variable in &self.ranges.order {
            let Some(formula) = self.ranges.of[variable].only_value() else { continue };
            for row in 0..input.columns[variable].len() {
                input.columns[variable][row] =
                    input.value(shape, formula, shape.scope_of(variable), row)?;
            }
        }
        Some(())
    }

    /// Lets the first item of each list make up for what its exact sum lacks.
    fn restore_sums(&self, input: &mut ParsedInput) {
        let shape = &self.spec.shape;
        for limit in &self.spec.limits {
            let Rule::Sum { variable, total, is_exact: true } = &limit.rule else { continue };
            let list = shape.scope_of(*variable);
            let outer = shape.scopes[list].parent;
            for row in 0..input.row_count(outer) {
                let (total, rows) =
                    (input.value(shape, total, outer, row), input.rows_in(list, row));
                if let (Some(total), [first, others @ ..]) =
                    (total, &mut input.columns[*variable][rows])
                {
                    *first = others.iter().copied().fold(total, i128::saturating_sub);
                }
            }
        }
    }
}
