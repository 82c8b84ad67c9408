//! Writes the statements that build a whole grid before its rows are printed.

use super::writer::{Extras, Writer};
use crate::spec::formula::Operator;
use crate::spec::grid::{Cells, GridProperty};
use crate::spec::rule::Rule;
use crate::spec::shape::{ScopeId, VariableId};

impl Writer<'_> {
    /// Builds the grid that a variable is a cell of, and gives its name.
    pub fn grid(&mut self, cell: VariableId, rows: ScopeId) -> Option<String> {
        let shape = &self.spec.shape;
        let [height, width] = [rows, shape.scope_of(cell)].map(|scope| shape.count(scope));
        let area = height.clone().with(Operator::Multiply, width.clone());
        let bounds = self.bounds(cell);
        if !bounds.iter().chain([&area]).all(|formula| self.is_known_before(formula, rows)) {
            return None;
        }
        let (height, width) = (self.spelled(&height), self.spelled(&width));
        let properties = Vec::from_iter(self.spec.rules_on(cell).filter_map(|rule| match rule {
            Rule::Grid(_, property) => Some(*property),
            _ => None,
        }));
        let code = match properties[..] {
            [] => format!("as_rows({}, {width})", self.with_marks(cell, &area)?),
            [GridProperty::Distinct] => {
                format!(
                    "as_rows(sample({}, {}), {width})",
                    self.population(cell),
                    self.spelled(&area)
                )
            }
            _ => {
                let draw = self.draw(cell, &Extras::default());
                format!("[[{draw} for _ in range({width})] for _ in range({height})]")
            }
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
