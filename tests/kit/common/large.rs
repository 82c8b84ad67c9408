//! Tables far beyond the official limits, each hard for some way of solving puzzle_fill.

use crate::rng::Rng;

type Grid = Vec<Vec<u8>>;

fn by_rule(n: usize, mut filled: impl FnMut(usize, usize) -> bool) -> Grid {
    (0..n).map(|row| (0..n).map(|column| u8::from(filled(row, column))).collect()).collect()
}

/// Rings, each cut below its top left corner and joined there to the next one.
fn spiral(n: usize) -> Grid {
    by_rule(n, |row, column| {
        let ring = row.min(column).min(n - 1 - row).min(n - 1 - column);
        (ring % 2 == 0) != (row == column + 1 && column == ring)
    })
}

pub fn tables(n: usize) -> [(&'static str, Grid); 5] {
    let mut rng = Rng::new(84021);
    [
        ("dots", by_rule(n, |row, column| (row + column) % 2 == 0)),
        ("one region", by_rule(n, |_, _| true)),
        ("spiral", spiral(n)),
        ("staircases", by_rule(n, |row, column| (n + column - row) % 4 < 2)),
        ("random noise", by_rule(n, |_, _| rng.below(2) == 0)),
    ]
}

/// The board that a table fills completely, with every piece turned a quarter.
pub fn board_for(table: &Grid) -> Grid {
    by_rule(table.len(), |row, column| table[table.len() - 1 - column][row] == 0)
}
