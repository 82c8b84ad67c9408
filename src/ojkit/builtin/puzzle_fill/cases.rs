//! The shipped cases, named for what they probe, and the sweep over all shapes.

use super::puzzle::{MAX_N, Puzzle};
use super::reference::{Grid, Region};
use super::shapes::{SHAPES, dense, images, inverted};
use crate::base::rng::Rng;
use std::collections::BTreeSet;
use std::iter;

/// Name, then the rows of the board and of the table. `#` is a cell of a hole or of a piece.
const DRAWN: &[(&str, &str, &str)] = &[
    ("one-cell", "... .#. ...", "... ... ..#"),
    ("no-turn-two-corners", "##. #.# .##", "##. #.# .##"),
    ("no-turn", "##. #.. ...", "... .## .#."),
    ("quarter-turn", "##. .#. ...", "... .## .#."),
    ("half-turn", ".#. ##. ...", "... .## .#."),
    ("three-quarter-turn", "#.. ##. ...", "... .## .#."),
    ("mirrored-s", ".## ##. ...", "##. .## ..."),
    ("mirrored-l", "#.. #.. ##.", ".#. .#. ##."),
    ("more-holes-than-pieces", "#.# ... #.#", "... .#. ..."),
    ("more-pieces-than-holes", "... .#. ...", "#.# ... #.#"),
    ("diagonal-neighbours", "#.. .#. ...", "#.# ... ..."),
    ("same-count-other-shape", "### ... ...", "##. #.. ..."),
    ("same-box-other-shape", "### .#. ...", "### #.. ..."),
    ("piece-smaller-than-hole", "##. ##. ...", "##. #.. ..."),
    ("neighbour-inside-box", "### #.. #.#", "### #.. #.."),
    ("first-cell-not-leftmost", ".#. ### .#.", ".#. ### .#."),
    ("opposite-edges", "...# #... .... .##.", ".##. .... ...# #..."),
    (
        "longest-bars",
        "###### ...... #..... #..... #..... #.....",
        "#....# #....# #....# #....# .....# .....#",
    ),
    (
        "sample-1",
        "..##.# ##.#.# #..##. ..#... .###.# #...##",
        "#..##. #.#.#. .##.## ..#... ##.##. .#....",
    ),
    ("sample-2", "### ..# ...", "### #.. ..."),
];

/// The cases with their names. The large ones are only made when they are asked for.
pub fn named() -> impl Iterator<Item = (&'static str, Puzzle)> {
    let grid = |rows: &str| -> Grid {
        rows.split(' ')
            .map(|row| row.bytes().map(|mark| u8::from(mark == b'#')).collect())
            .collect()
    };
    let drawn =
        DRAWN.iter().map(move |&(name, holes, pieces)| (name, puzzle(grid(holes), grid(pieces))));
    drawn.chain(iter::once_with(large).flatten())
}

fn puzzle(holes: Grid, table: Grid) -> Puzzle {
    Puzzle { board: inverted(&holes), table }
}

fn large() -> [(&'static str, Puzzle); 11] {
    let by_rule = |inside: fn(usize, usize) -> bool| -> Grid {
        (0..MAX_N)
            .map(|row| (0..MAX_N).map(|column| inside(row, column).into()).collect())
            .collect()
    };
    let mut rng = Rng::new(84021);
    let mut packed = |n: usize| puzzle(dense(n, &mut rng), dense(n, &mut rng));
    [
        ("every-shape-not-turned", every_shape(0, 0)),
        ("every-shape-quarter-turn", every_shape(1, 1)),
        ("every-shape-half-turn", every_shape(4, 2)),
        ("every-shape-three-quarter-turn", every_shape(7, 3)),
        ("every-shape-mirrored", every_shape(0, 4)),
        ("dense-10", packed(10)),
        ("dense-25", packed(25)),
        ("dense-50", packed(MAX_N)),
        ("far-corners", puzzle(by_rule(|r, c| r > 47 && c > 46), by_rule(|r, c| r < 3 && c > 47))),
        (
            "most-regions",
            puzzle(by_rule(|r, c| (r + c) % 2 == 0), by_rule(|r, c| (r + c) % 2 == 1)),
        ),
        (
            "many-and-none-fit",
            puzzle(by_rule(|r, c| r % 2 == 0 && c % 3 < 2), by_rule(|r, c| (r + c) % 2 == 0)),
        ),
    ]
}

/// Eight cases that set every hole, as it lies, against every turn of its own shape.
///
/// A case has each of its shapes as a hole in all its turns, and as many pieces that all lie the
/// same way, so each hole must take a piece that lies so. Everything fits, and no shape shares a
/// case with its mirror image, so a missed match cannot be made up for by a wrong one.
pub fn every_turn() -> impl Iterator<Item = (String, Puzzle)> {
    (0..8).map(|number| {
        let (side, turn) = (number / 4, number % 4);
        let (mut holes, mut pieces) = (Vec::new(), Vec::new());
        for (index, images) in families().enumerate() {
            // A shape that is its own mirror image need only be in one of the two sets.
            if images[..4].contains(&images[4]) && index % 2 != side {
                continue;
            }
            let turns = &images[4 * side..4 * side + 4];
            let distinct: BTreeSet<&Region> = turns.iter().collect();
            if turn < distinct.len() {
                pieces.extend(distinct.iter().map(|_| turns[turn].clone()));
                holes.extend(distinct.into_iter().cloned());
            }
        }
        holes.reverse(); // large shapes pack best when they come first
        pieces.reverse();
        (format!("every-turn-{}", number + 1), Puzzle::packed(&holes, &pieces))
    })
}

/// The eight images of each family of shapes that turn or mirror into each other.
fn families() -> impl Iterator<Item = Vec<Region>> {
    SHAPES.iter().map(|shape| images(shape)).filter(|all| all.iter().all(|image| all[0] <= *image))
}

/// Every shape of hole, as it lies, against each of its turns and mirror images.
pub fn sweep() -> impl Iterator<Item = Puzzle> {
    (0..8).flat_map(|hole| (0..8).map(move |piece| every_shape(hole, piece)))
}

/// One hole from each family, in the family's image `hole`; its piece is image `piece` of that
/// hole. No piece resembles another's hole, and either all fit or none does, so a wrong
/// match and a missed one cannot cancel out.
fn every_shape(hole: usize, piece: usize) -> Puzzle {
    let families = families().filter(|all| piece < 4 || !all[..4].contains(&all[4]));
    let holes: Vec<Region> = families.map(|mut all| all.swap_remove(hole)).collect();
    let pieces: Vec<Region> =
        holes.iter().rev().map(|hole| images(hole).swap_remove(piece)).collect();
    Puzzle::packed(&holes, &pieces)
}
