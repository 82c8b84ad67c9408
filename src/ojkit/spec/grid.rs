//! What may hold for a grid as a whole, and the check of that.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GridProperty {
    /// No two cells are alike.
    Distinct,
    /// It is the same when its rows are taken for its columns.
    Symmetric,
    /// These cells always have this value.
    Fixed(Cells, i128),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cells {
    Border,
    Diagonal,
    /// The top left cell and the bottom right one.
    Ends,
}

impl GridProperty {
    pub fn holds(self, rows: &[Vec<i128>]) -> bool {
        let (height, width) = (rows.len(), rows.first().map_or(0, Vec::len));
        if rows.iter().any(|row| row.len() != width) {
            return false;
        }
        let mut places = (0..height).flat_map(|i| (0..width).map(move |j| (i, j)));
        match self {
            GridProperty::Distinct => {
                let mut seen = std::collections::HashSet::new();
                places.all(|(i, j)| seen.insert(rows[i][j]))
            }
            GridProperty::Symmetric => {
                height == width && places.all(|(i, j)| rows[i][j] == rows[j][i])
            }
            GridProperty::Fixed(cells, value) => {
                places.all(|(i, j)| rows[i][j] == value || !cells.has(i, j, height, width))
            }
        }
    }
}

impl Cells {
    fn has(self, i: usize, j: usize, height: usize, width: usize) -> bool {
        match self {
            Cells::Border => i == 0 || j == 0 || i + 1 == height || j + 1 == width,
            Cells::Diagonal => i == j,
            Cells::Ends => (i, j) == (0, 0) || (i + 1, j + 1) == (height, width),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Cells::Border => "the border",
            Cells::Diagonal => "the diagonal",
            Cells::Ends => "the first and the last cell",
        }
    }
}
