//! The puzzle_fill solver against published answers and the try-every-piece reference.

// These modules hold more than the tests need.
#[allow(dead_code)]
#[path = "common/large.rs"]
mod large;
#[allow(dead_code)]
#[path = "../../src/ojkit/builtin/puzzle_fill/shapes.rs"]
mod shapes;
#[allow(dead_code)]
#[path = "../../src/bin/puzzle_fill.rs"]
mod solver;

use crate::common::{assert_answer, plain_puzzle};
use crate::puzzle_reference as reference;
use crate::rng::Rng;
use reference::{Grid, Region, all_turns, in_corner, neighbours};
use shapes::{SHAPES, draw, images, inverted};
use std::collections::BTreeSet;

/// Compares in this process, for tests with too many inputs to start the binary on each.
fn assert_agrees(board: &Grid, table: &Grid) -> usize {
    let input = plain_puzzle(board, table);
    let answer = solver::most_cells_filled(solver::Puzzle::read(input.as_bytes()).unwrap());
    assert_eq!(answer, reference::fill(board, table).cells(), "{input}");
    answer
}

#[test]
fn solver_and_reference_give_the_known_answers() {
    let grid = |text: &str| -> Grid {
        text.split(' ').map(|row| row.bytes().map(|digit| digit - b'0').collect()).collect()
    };
    for (board, table, answer) in [
        (
            "110010 001010 011001 110111 100010 011100",
            "100110 101010 011011 001000 110110 010000",
            14,
        ),
        ("000 110 111", "111 100 000", 0),
        ("001 010 100", "110 101 011", 6),
        ("11 11", "00 00", 0),
        ("00 00", "11 11", 4),
    ] {
        assert_answer("puzzle_fill", plain_puzzle(&grid(board), &grid(table)), answer);
        assert_eq!(reference::fill(&grid(board), &grid(table)).cells(), answer);
    }
}

#[test]
#[ignore = "slow: .ci/release runs it"]
fn every_hole_meets_every_piece_of_up_to_six_cells() {
    let classes: BTreeSet<_> = SHAPES.iter().map(|s| all_turns(s).into_iter().min()).collect();
    assert_eq!((SHAPES.len(), classes.len()), (307, 89));
    let tables: Vec<Grid> = SHAPES.chunks(1).map(|shape| draw(6, shape)).collect();
    for board in tables.iter().map(inverted) {
        let fitting = tables.iter().filter(|table| assert_agrees(&board, table) > 0).count();
        assert!([1, 2, 4].contains(&fitting), "{fitting} pieces fit {board:?}");
    }
}

#[test]
fn larger_shapes_fit_their_turns_and_no_near_miss() {
    try_grown_shapes(9);
}

#[test]
fn the_binary_agrees_with_the_reference_on_random_grids() {
    try_random_grids(100);
}

#[test]
#[ignore = "slow: .ci/release runs it"]
fn the_same_holds_for_many_more_shapes_and_grids() {
    try_grown_shapes(60);
    try_random_grids(400);
}

fn try_grown_shapes(rounds: i32) {
    let mut rng = Rng::new(1);
    let mut grow = |shape: &Region| loop {
        let around = neighbours(*rng.pick(shape));
        let cell = *rng.pick(&around);
        if !shape.contains(&cell) {
            break in_corner(shape.iter().copied().chain([cell]));
        }
    };
    for round in 0..rounds {
        // Some start as long bars, which test the limits of the solver's bit patterns.
        let mut shape: Region = (0..=round % 9).map(|column| (0, column)).collect();
        while shape.len() < 24 {
            let (hole, near_miss) = (grow(&shape), grow(&shape));
            let board = inverted(&draw(hole.len(), std::slice::from_ref(&hole)));
            for (i, piece) in [images(&hole), images(&near_miss)].concat().chunks(1).enumerate() {
                let filled = assert_agrees(&board, &draw(hole.len(), piece));
                assert!(i >= 4 || filled == hole.len());
            }
            shape = hole;
        }
    }
}

fn try_random_grids(rounds: usize) {
    let mut rng = Rng::new(84021);
    for round in 0..rounds {
        let (n, percent) = (rng.between(2, 66), rng.between(10, 70));
        let mut noise = || -> Grid {
            (0..n).map(|_| (0..n).map(|_| u8::from(rng.below(100) < percent)).collect()).collect()
        };
        let mut table = noise();
        let board = if round % 2 == 0 { inverted(&noise()) } else { large::board_for(&table) };
        table[rng.below(n)][rng.below(n)] ^= 1;
        assert_answer(
            "puzzle_fill",
            plain_puzzle(&board, &table),
            reference::fill(&board, &table).cells(),
        );
    }
}

#[test]
#[ignore = "slow: .ci/release runs it"]
fn the_largest_grids_are_filled_whatever_their_shapes() {
    for (_, table) in large::tables(2000) {
        let cells = table.iter().flatten().filter(|&&value| value == 1).count();
        assert_answer("puzzle_fill", plain_puzzle(&large::board_for(&table), &table), cells);
    }
}

#[test]
fn a_mirrored_spiral_does_not_fit() {
    let (_, spiral) = large::tables(301).into_iter().find(|(name, _)| *name == "spiral").unwrap();
    assert_eq!(reference::regions(&spiral, 1).len(), 1);
    let upside_down = spiral.iter().rev().cloned().collect();
    assert_eq!(assert_agrees(&inverted(&upside_down), &spiral), 0);
}
