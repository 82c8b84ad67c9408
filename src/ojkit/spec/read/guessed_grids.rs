//! Guesses from the samples what holds for a grid: its marks, its fixed cells and its symmetry.

use super::reader::Reader;
use crate::spec::formula::{Formula, Operator};
use crate::spec::grid::{Cells, GridProperty};
use crate::spec::ranges::Ranges;
use crate::spec::rule::Rule;
use crate::spec::shape::{Kind, ScopeId, VariableId};
use std::collections::BTreeSet;

/// The most kinds of cell in a map. With more, a value that comes once is no mark.
const MOST_KINDS_OF_CELL: usize = 6;
/// The number of cells from which the samples do not show a property by chance.
const ENOUGH_CELLS: usize = 9;

impl Reader {
    /// `doubtful_places` are those for which the page was not understood.
    pub fn guess_grids(&mut self, doubtful_places: &[usize]) {
        for cell in self.variables() {
            let &[rows, _] = &self.lists_around(cell)[..] else { continue };
            let is_doubtful = self.is_in_one_of(cell, doubtful_places);
            if *self.kind(cell) == Kind::Letter || self.samples.len() > 2 || is_doubtful {
                self.guess_marks(cell, rows);
            }
            let shape = &self.spec.shape;
            let width = shape.count(shape.scope_of(cell));
            let has_one_width = width.variables().iter().all(|&&own| shape.scope_of(own) != rows);
            if has_one_width && self.seen(cell).count() >= ENOUGH_CELLS {
                self.guess_properties(cell, rows, is_doubtful);
            }
        }
    }

    /// Takes a value that every sample's grid has once for a mark, such as the start.
    fn guess_marks(&mut self, variable: VariableId, list: ScopeId) {
        let values = BTreeSet::from_iter(self.seen(variable));
        if values.len() <= MOST_KINDS_OF_CELL && self.seen(variable).count() >= 2 * values.len() {
            for value in values {
                self.add(Rule::Mark { list, variable, value, is_single: true }, None);
            }
        }
    }

    fn guess_properties(&mut self, cell: VariableId, rows: ScopeId, is_doubtful: bool) {
        let ranges = Ranges::new(&self.spec);
        let [height, width] = [rows, self.spec.shape.scope_of(cell)].map(|scope| {
            let count = self.spec.shape.count(scope);
            let tied = count.as_variable().and_then(|&own| ranges.of[own].only_value());
            tied.cloned().unwrap_or(count)
        });
        let is_square = height == width;
        let squared = height.clone().with(Operator::Power, Formula::Number(2));
        let area = height.with(Operator::Multiply, width);
        let is_numbered = self.bounds(cell, true).any(|high| [&area, &squared].contains(&high));
        let (least, most) = ranges.intervals[cell];
        let has_room = most.saturating_sub(least) >= ranges.interval(&area).1 - 1;

        let Some(first) = self.seen(cell).next() else { return };
        let fixed = |cells| GridProperty::Fixed(cells, first);
        let holds = |property| self.holds(&Rule::Grid(cell, property));
        let is_symmetric = is_square && holds(GridProperty::Symmetric);
        let has_diagonal = is_square && holds(fixed(Cells::Diagonal));
        let is_a_map = most.saturating_sub(least) < MOST_KINDS_OF_CELL as i128
            || *self.kind(cell) == Kind::Letter;

        let guesses = if holds(GridProperty::Distinct) && (is_numbered || is_doubtful && has_room) {
            vec![GridProperty::Distinct]
        } else if is_symmetric && has_diagonal && (is_doubtful || !is_a_map) {
            // A table of distances is hardly chance, though the page may not say what it is.
            vec![GridProperty::Symmetric, fixed(Cells::Diagonal)]
        } else if !is_doubtful {
            Vec::new()
        } else if has_diagonal && !is_a_map {
            vec![fixed(Cells::Diagonal)]
        } else if holds(fixed(Cells::Border)) {
            vec![fixed(Cells::Border)]
        } else {
            vec![fixed(Cells::Ends)]
        };
        guesses.into_iter().for_each(|property| self.guess(Rule::Grid(cell, property)));
    }
}
