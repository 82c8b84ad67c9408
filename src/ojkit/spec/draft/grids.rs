//! Writes the statements that build a whole grid before its rows are printed.

use super::writer::{Extras, Writer};
use crate::spec::grid::{Cells, GridProperty};
use crate::spec::rule::Rule;
use crate::spec::shape::{ScopeId, VariableId};

impl Writer<'_> {
    /// Builds the grid that a variable is a cell of, and gives its name.
    pub fn grid(&mut self, cell: VariableId, rows: ScopeId) -> Option<String> {
        let area = self.spec.shape.area(cell);
        let bounds = self.bounds(cell);
        if !bounds.iter().chain([&area]).all(|formula| self.is_known_before(formula, rows)) {
            return None;
        }
        let [height, width] = self.spec.shape.sides(cell).map(|side| self.spelled(&side));
        let properties = Vec::from_iter(self.spec.rules_on(cell).filter_map(|rule| match rule {
            Rule::Grid(_, property) => Some(*property),
            _ => None,
        }));
        let code = if self.spec.rules_on(cell).any(|rule| matches!(rule, Rule::Mark { .. })) {
            format!("as_rows({}, {width})", self.with_marks(cell, &area)?)
        } else if properties.contains(&GridProperty::Distinct) {
            format!("as_rows(sample({}, {}), {width})", self.population(cell), self.spelled(&area))
        } else {
            let draw = self.draw(cell, &Extras::default());
            format!("[[{draw} for _ in range({width})] for _ in range({height})]")
        };
        let grid = self.names.fresh("grid");
        self.cite(cell);
        self.statement(format!("{grid} = {code}"));
        for property in properties {
            match property {
                GridProperty::Distinct => {}
                GridProperty::Symmetric => self.statement(format!("{grid} = symmetric({grid})")),
                GridProperty::Fixed(cells, value) => {
                    self.fix(&grid, cells, &self.literal(cell, value))
                }
            }
        }
        Some(grid)
    }

    fn fix(&mut self, grid: &str, cells: Cells, value: &str) {
        self.statement(match cells {
            Cells::Border => format!("fill_border({grid}, {value})"),
            Cells::Diagonal => format!("fill_diagonal({grid}, {value})"),
            Cells::Ends => format!("{grid}[0][0] = {grid}[-1][-1] = {value}"),
        });
    }
}
