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
            let [_, width] = shape.sides(cell);
            let has_one_width = width.variables().iter().all(|&&own| shape.scope_of(own) != rows);
            if has_one_width && self.seen(cell).count() >= ENOUGH_CELLS {
                for property in self.likeliest_properties(cell, is_doubtful) {
                    self.add_if_safe(Rule::Grid(cell, property));
                }
            }
        }
    }

    /// Takes a value that every sample's grid has once for a mark, such as the start.
    fn guess_marks(&mut self, variable: VariableId, list: ScopeId) {
        let values = BTreeSet::from_iter(self.seen(variable));
        // With two kinds of cell, the rare one is mostly a wall.
        if (3..=MOST_KINDS_OF_CELL).contains(&values.len())
            && self.seen(variable).count() >= 2 * values.len()
        {
            for value in values {
                self.add_if_safe(Rule::Mark { list, variable, value, is_single: true });
            }
        }
    }

    fn likeliest_properties(&self, cell: VariableId, is_doubtful: bool) -> Vec<GridProperty> {
        let ranges = Ranges::new(&self.spec);
        let sides = self.spec.shape.sides(cell).map(|side| {
            let tied = side.as_variable().and_then(|&length| ranges.of[length].only_value());
            tied.cloned().unwrap_or(side)
        });
        let (least, most) = ranges.intervals[cell];
        let is_a_map = self.spec.allowed_values(cell).is_some()
            || most.saturating_sub(least) < MOST_KINDS_OF_CELL as i128;

        let fixed = |cells| GridProperty::Fixed(cells, self.seen(cell).next().unwrap_or_default());
        let holds = |property| self.holds(&Rule::Grid(cell, property));
        let has_diagonal = sides[0] == sides[1] && holds(fixed(Cells::Diagonal));
        let has_room =
            most.saturating_sub(least) >= ranges.interval(&self.spec.shape.area(cell)).1 - 1;
        let may_be_distinct =
            !is_a_map && (is_doubtful && has_room || self.is_at_most_the_area(cell, &sides));
        if may_be_distinct && holds(GridProperty::Distinct) {
            vec![GridProperty::Distinct]
        } else if has_diagonal && holds(GridProperty::Symmetric) && (is_doubtful || !is_a_map) {
            // A table of distances is hardly chance, though the page may not say what it is.
            vec![GridProperty::Symmetric, fixed(Cells::Diagonal)]
        } else if is_doubtful {
            let places: &[Cells] = match (is_a_map, has_diagonal) {
                (true, _) if self.samples.len() > 1 => &[Cells::Border, Cells::Ends],
                (false, true) => &[Cells::Diagonal],
                _ => &[Cells::Border],
            };
            Vec::from_iter(places.iter().copied().map(fixed).find(|&property| holds(property)))
        } else {
            Vec::new()
        }
    }

    /// Whether the page limits the cells as if they were numbered.
    fn is_at_most_the_area(&self, cell: VariableId, [height, width]: &[Formula; 2]) -> bool {
        let areas = [
            height.clone().with(Operator::Multiply, width.clone()),
            height.clone().with(Operator::Power, Formula::Number(2)),
        ];
        self.bounds(cell, true).any(|high| areas.contains(high))
    }
}
