//! Puzzles to try in place of one that a solution fails on.

use super::puzzle::{MIN_N, Puzzle};
use super::reference::{Cell, Grid, Region};
use super::shapes::{SHAPES, draw, images, inverted};
use std::iter;
use std::ops::Range;

/// The number of regions up to which cells are taken from them.
const FEW_REGIONS: usize = 8;

/// A puzzle's holes and its pieces.
type Regions = [Vec<Region>; 2];

pub fn simpler(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> + use<> {
    let (n, [holes, pieces]) = (puzzle.n(), puzzle.regions());
    let mut near = vec![Puzzle::packed(&holes, &pieces)];
    near.extend(on_smaller_grids(n, &holes, &pieces));
    if holes.len() + pieces.len() <= FEW_REGIONS {
        near.extend(with_fewer_cells(n, &holes, &pieces));
    }
    with_fewer_regions(n, [holes, pieces]).chain(near)
}

fn halves(whole: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(whole), |&part| (part > 1).then(|| part.div_ceil(2)))
}

/// Which of a list of regions stay.
enum Choice {
    Keep(Range<usize>),
    Drop(Range<usize>),
}

/// Runs of half the regions, then of a quarter, and so on.
fn choices(count: usize) -> Vec<Choice> {
    let mut all = Vec::new();
    for length in halves(count).skip(1) {
        let step = if length == 2 { 1 } else { length }; // a hole and its piece may start anywhere
        let runs = (0..count).step_by(step).map(|start| start..start + length);
        all.extend(runs.clone().map(Choice::Keep));
        all.extend(runs.map(Choice::Drop));
    }
    all
}

/// Regions of like shape stand together, because a hole mostly matters along with its piece.
fn with_fewer_regions(n: usize, regions: Regions) -> impl Iterator<Item = Puzzle> {
    let mut all: Vec<(usize, Region)> = Vec::new();
    for (grid, regions) in regions.into_iter().enumerate() {
        all.extend(regions.into_iter().map(|region| (grid, region)));
    }
    all.sort_by_cached_key(|(_, region)| (region.len(), images(region).into_iter().min()));
    choices(all.len()).into_iter().map(move |choice| {
        let mut kept = Regions::default();
        for (at, (grid, region)) in all.iter().enumerate() {
            let stays = match &choice {
                Choice::Keep(run) => run.contains(&at),
                Choice::Drop(run) => !run.contains(&at),
            };
            kept[*grid].extend(stays.then(|| region.clone()));
        }
        Puzzle::drawn(n, &kept[0], &kept[1])
    })
}

/// Takes out empty rows and columns, from the end or from the start. Regions keep their order, and
/// stay on the edges that they touch.
fn on_smaller_grids(n: usize, holes: &[Region], pieces: &[Region]) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    for count in halves(n - MIN_N) {
        for from_end in [true, false] {
            let grids =
                squeezed(n, holes, count, from_end).zip(squeezed(n, pieces, count, from_end));
            puzzles.extend(grids.map(|(holes, table)| Puzzle { board: inverted(&holes), table }));
        }
    }
    puzzles
}

/// The regions on a grid with `count` fewer rows and columns, if that many can be spared.
fn squeezed(n: usize, regions: &[Region], count: usize, from_end: bool) -> Option<Grid> {
    let grid = draw(n, regions);
    let rows = lines_kept(n, regions.iter().flatten().map(|cell| cell.0), count, from_end)?;
    let columns = lines_kept(n, regions.iter().flatten().map(|cell| cell.1), count, from_end)?;
    let row = |&row: &usize| columns.iter().map(|&column| grid[row][column]).collect();
    Some(rows.iter().map(row).collect())
}

/// All but `count` of `n` lines. One that is `used` stays, as does one that parts two such.
fn lines_kept(
    n: usize,
    used: impl Iterator<Item = i32>,
    count: usize,
    from_end: bool,
) -> Option<Vec<usize>> {
    let mut is_used = vec![false; n];
    used.for_each(|line| is_used[line as usize] = true);
    let parts = |line: usize| line > 0 && is_used[line - 1] && is_used[line..].contains(&true);
    let mut spare: Vec<usize> = (0..n).filter(|&line| !is_used[line] && !parts(line)).collect();
    if from_end {
        spare.reverse();
    }
    let gone = spare.get(..count)?;
    Some((0..n).filter(|line| !gone.contains(line)).collect())
}

/// The puzzles with a cell less in the holes, in the pieces, or in both.
fn with_fewer_cells(n: usize, holes: &[Region], pieces: &[Region]) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    for holes in less_one_cell_or_none(holes) {
        for pieces in less_one_cell_or_none(pieces) {
            puzzles.push(Puzzle::drawn(n, &holes, &pieces));
        }
    }
    puzzles
}

fn less_one_cell_or_none(regions: &[Region]) -> Vec<Vec<Region>> {
    let without = |gone: &Cell| {
        let rest = |region: &Region| region.iter().filter(|&cell| cell != gone).copied().collect();
        regions.iter().map(rest).collect()
    };
    regions.iter().flatten().map(without).chain([regions.to_vec()]).collect()
}

/// Small puzzles, fewest cells first: each shape against its images, any two shapes of up to
/// four cells, and a small shape with a spare hole or piece.
pub fn unrelated(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> + use<> {
    let mut all: Vec<Regions> = Vec::new();
    for hole in SHAPES.iter() {
        let small = SHAPES.iter().filter(|piece| hole.len().max(piece.len()) <= 4).cloned();
        for piece in images(hole).into_iter().chain(small) {
            all.push([vec![hole.clone()], vec![piece]]);
        }
        if hole.len() <= 3 {
            for (holes, pieces) in [(2, 1), (1, 2), (2, 2)] {
                all.push([vec![hole.clone(); holes], vec![hole.clone(); pieces]]);
            }
        }
    }
    let cells = |regions: &Regions| regions.iter().flatten().map(Vec::len).sum::<usize>();
    let size = |regions: &Regions| (regions[0].len() + regions[1].len(), cells(regions));
    let limit = size(&puzzle.regions());
    all.retain(|regions| size(regions) <= limit);
    all.sort_by_key(cells);
    all.into_iter().map(|[holes, pieces]| Puzzle::packed(&holes, &pieces))
}
