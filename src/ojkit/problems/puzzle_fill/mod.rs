//! The model of puzzle_fill.

mod cases;
mod picture;
mod puzzle;
mod reference;
mod shapes;
mod shrink;
#[allow(dead_code)] // only its reader is used
#[path = "../../../bin/puzzle_fill.rs"]
mod solver;

use super::{Input, Inputs, Model, Parameter, Size};
use crate::base::error::{Result, fault};
use crate::base::rng::Rng;
use crate::base::text::counted;
use crate::cli::terminal::Palette;
use puzzle::{MAX_N, MIN_N, Puzzle};
use std::io::Read;

pub struct PuzzleFill;

impl Model for PuzzleFill {
    fn name(&self) -> &'static str {
        "puzzle_fill"
    }

    fn parameters(&self) -> &'static [Parameter] {
        &[Parameter::Grid("game_board"), Parameter::Grid("table")]
    }

    fn parse(&self, source: &mut dyn Read) -> std::result::Result<Input, String> {
        let solver::Puzzle { holes, pieces } = solver::Puzzle::read(source)?;
        let rows = |grid: solver::Grid| -> reference::Grid {
            let rows = grid.marks.chunks(grid.width).skip(1).take(grid.n);
            rows.map(|row| row[..grid.n].to_vec()).collect()
        };
        Ok(Puzzle { board: shapes::inverted(&rows(holes)), table: rows(pieces) }.input())
    }

    fn plain(&self, input: &Input) -> String {
        format!("{}\n{}\n{}\n", Puzzle::of(input).n(), input.0[0].plain(), input.0[1].plain())
    }

    fn is_official(&self, input: &Input) -> bool {
        let puzzle = Puzzle::of(input);
        let allowed = |regions: &Vec<reference::Region>| {
            !regions.is_empty() && regions.iter().all(|region| region.len() <= shapes::MAX_CELLS)
        };
        (MIN_N..=MAX_N).contains(&puzzle.n()) && puzzle.regions().iter().all(allowed)
    }

    fn answer(&self, input: &Input) -> usize {
        let Puzzle { board, table } = Puzzle::of(input);
        reference::fill(&board, &table).cells()
    }

    fn picture(&self, input: &Input, palette: Palette) -> Result<String> {
        match Puzzle::of(input) {
            puzzle if puzzle.n() <= MAX_N => Ok(picture::draw(&puzzle, palette)),
            puzzle => {
                fault(format!("n = {} is too large to draw; the most is {MAX_N}", puzzle.n()))
            }
        }
    }

    fn named_cases(&self) -> Vec<(&'static str, Input)> {
        cases::named().into_iter().map(|(name, puzzle)| (name, puzzle.input())).collect()
    }

    fn sweep(&self) -> Inputs {
        Box::new(cases::sweep().map(Puzzle::input))
    }

    fn random(&self, rng: &mut Rng) -> Input {
        Puzzle::random(rng).input()
    }

    fn size(&self, input: &Input) -> Size {
        let n = Puzzle::of(input).n();
        let (first, last) = puzzle::SIZES.into_iter().rfind(|size| size.0 <= n).unwrap_or_default();
        Size { rank: first, name: format!("n {first} to {last}") }
    }

    fn describe(&self, input: &Input) -> String {
        let puzzle = Puzzle::of(input);
        let [holes, pieces] = puzzle.regions().map(|regions| regions.len());
        format!("{} and {}, n = {}", counted(holes, "hole"), counted(pieces, "piece"), puzzle.n())
    }

    fn complexity(&self, input: &Input) -> Vec<usize> {
        let puzzle = Puzzle::of(input);
        let regions = puzzle.regions().concat();
        vec![regions.len(), regions.iter().map(Vec::len).sum(), puzzle.n()]
    }

    fn simpler(&self, input: &Input) -> Inputs {
        Box::new(shrink::simpler(&Puzzle::of(input)).map(Puzzle::input))
    }

    fn smaller(&self, input: &Input) -> Inputs {
        Box::new(shrink::smaller(&Puzzle::of(input)).map(Puzzle::input))
    }
}
