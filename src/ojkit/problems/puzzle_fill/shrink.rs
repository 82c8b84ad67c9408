//! Puzzles to try in place of one that a solution fails on.

use super::puzzle::{MIN_N, Puzzle};
use super::reference::{Cell, Grid, Region};
use super::shapes::{SHAPES, draw, images, inverted};
use std::iter;

/// Cells are taken from regions only once there are this few regions.
const FEW_REGIONS: usize = 8;

pub fn simpler(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> + use<> {
    let (n, [holes, pieces]) = (puzzle.n(), puzzle.regions());
    let mut near = vec![Puzzle::packed(&holes, &pieces)];
    near.extend(on_smaller_grids(n, &holes, &pieces));
    if holes.len() + pieces.len() <= FEW_REGIONS {
        let (fewer_holes, fewer_pieces) = (less_one_cell(&holes), less_one_cell(&pieces));
        for holes in fewer_holes.iter().chain([&holes]) {
            let all = fewer_pieces.iter().chain([&pieces]);
            near.extend(all.map(|pieces| Puzzle::drawn(n, holes, pieces)));
        }
    }
    with_fewer_regions(n, holes, pieces).chain(near)
}

fn halves(whole: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(whole), |&part| (part > 1).then(|| part.div_ceil(2)))
}

/// Keeps or drops a run of regions: a half, then a quarter, and so on. Regions of like shape
/// stand together, because a hole mostly matters along with its piece.
fn with_fewer_regions(
    n: usize,
    holes: Vec<Region>,
    pieces: Vec<Region>,
) -> impl Iterator<Item = Puzzle> {
    let holes = holes.into_iter().map(|hole| (hole, true));
    let mut all: Vec<_> = holes.chain(pieces.into_iter().map(|piece| (piece, false))).collect();
    all.sort_by_cached_key(|(region, _)| (region.len(), images(region).into_iter().min()));
    let count = all.len();
    let runs = halves(count).skip(1).flat_map(move |length| {
        let starts = (0..count).step_by(if length == 2 { 1 } else { length });
        [true, false]
            .into_iter()
            .flat_map(move |keep| starts.clone().map(move |start| (start..start + length, keep)))
    });
    runs.map(move |(run, keep)| {
        let kept = |holes: bool| -> Vec<Region> {
            let places = (0..count).filter(|at| run.contains(at) == keep && all[*at].1 == holes);
            places.map(|at| all[at].0.clone()).collect()
        };
        Puzzle::drawn(n, &kept(true), &kept(false))
    })
}

/// Takes out empty rows and columns, from the start or from the end. Regions keep their order,
/// and stay on the edges that they touch.
fn on_smaller_grids(n: usize, holes: &[Region], pieces: &[Region]) -> Vec<Puzzle> {
    let squeezed = |regions: &[Region], count: usize, from_end: bool| -> Option<Grid> {
        let kept = |line_of: fn(&Cell) -> i32| {
            let used = |line: i32| regions.iter().flatten().any(|cell| line_of(cell) == line);
            let parts = |line: i32| used(line - 1) && (line..n as i32).any(used);
            let mut spare: Vec<i32> =
                (0..n as i32).filter(|&line| !used(line) && !parts(line)).collect();
            if from_end {
                spare.reverse();
            }
            let gone = spare.get(..count)?;
            Some((0..n).filter(|&line| !gone.contains(&(line as i32))).collect::<Vec<_>>())
        };
        let (grid, rows, columns) = (draw(n, regions), kept(|cell| cell.0)?, kept(|cell| cell.1)?);
        Some(
            rows.iter()
                .map(|&row| columns.iter().map(|&column| grid[row][column]).collect())
                .collect(),
        )
    };
    let ways = halves(n - MIN_N).flat_map(|count| [(count, true), (count, false)]);
    ways.filter_map(|(count, from_end)| {
        let board = inverted(&squeezed(holes, count, from_end)?);
        Some(Puzzle { board, table: squeezed(pieces, count, from_end)? })
    })
    .collect()
}

fn less_one_cell(regions: &[Region]) -> Vec<Vec<Region>> {
    let without = |gone: &Cell| {
        let rest = |region: &Region| region.iter().filter(|&cell| cell != gone).copied().collect();
        regions.iter().map(rest).collect()
    };
    regions.iter().flatten().map(without).collect()
}

/// Fewest cells first: each shape against its turns and mirror images, any two shapes of up to
/// four cells, and a small shape with a spare hole or piece.
pub fn smaller(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> + use<> {
    let mut lists: Vec<[Vec<Region>; 2]> = Vec::new();
    for hole in SHAPES.iter() {
        let small = SHAPES.iter().filter(|piece| hole.len().max(piece.len()) <= 4).cloned();
        lists.extend(
            images(hole).into_iter().chain(small).map(|piece| [vec![hole.clone()], vec![piece]]),
        );
        if hole.len() <= 3 {
            lists.extend(
                [[2, 1], [1, 2], [2, 2]]
                    .map(|counts| counts.map(|count| vec![hole.clone(); count])),
            );
        }
    }
    let size = |list: &[Vec<Region>; 2]| {
        (list[0].len() + list[1].len(), list.iter().flatten().map(Vec::len).sum::<usize>())
    };
    let limit = size(&puzzle.regions());
    lists.retain(|list| size(list) <= limit);
    lists.sort_by_key(|list| size(list).1);
    lists.into_iter().map(|[holes, pieces]| Puzzle::packed(&holes, &pieces))
}
