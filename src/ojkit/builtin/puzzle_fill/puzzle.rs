//! A board with its table.

use super::reference::{Grid, Region, regions};
use super::shapes::{SHAPES, draw, images, inverted, pack, place, random_shape};
use crate::base::rng::Rng;

pub const MIN_N: usize = 3;
pub const MAX_N: usize = 50;
/// The classes of n, which random puzzles take equally often.
pub const SIZES: [(usize, usize); 4] = [(MIN_N, 5), (6, 10), (11, 20), (21, MAX_N)];

#[derive(Clone, Hash)]
pub struct Puzzle {
    pub board: Grid,
    pub table: Grid,
}

impl Puzzle {
    /// A puzzle with the regions where their cells say.
    pub fn drawn(n: usize, holes: &[Region], pieces: &[Region]) -> Puzzle {
        Puzzle { board: inverted(&draw(n, holes)), table: draw(n, pieces) }
    }

    /// A puzzle with the regions moved together on a small grid.
    pub fn packed(holes: &[Region], pieces: &[Region]) -> Puzzle {
        let (board, table) = pack(holes, pieces);
        Puzzle { board, table }
    }

    /// A random puzzle. Both grids draw on the same few shapes, so that fits and near misses are
    /// common.
    pub fn scattered(rng: &mut Rng) -> Puzzle {
        let &(first, last) = rng.pick(&SIZES);
        let n = rng.between(first, last);
        let shapes: Vec<Region> =
            (0..rng.between(1, 2 * n)).flat_map(|_| images(random_shape(rng))).collect();
        let mut scatter = || {
            let mut grid = draw(n, &[]);
            let spot = |rng: &mut Rng| (rng.below(n) as i32, rng.below(n) as i32);
            let mut placed = false;
            for _ in 0..rng.between(1, 2 * n * n) {
                placed |= place(&mut grid, &shapes[rng.below(shapes.len())], spot(rng));
            }
            if !placed {
                place(&mut grid, &SHAPES[0], spot(rng));
            }
            grid
        };
        Puzzle { board: inverted(&scatter()), table: scatter() }
    }

    pub fn n(&self) -> usize {
        self.board.len()
    }

    /// The holes and the pieces.
    pub fn regions(&self) -> [Vec<Region>; 2] {
        [regions(&self.board, 0), regions(&self.table, 1)]
    }
}
