//! puzzle_fill as a built-in problem.

mod cases;
mod picture;
mod puzzle;
mod reference;
mod shapes;
mod shrink;

pub use puzzle::Puzzle;

use super::problem::{BuiltInProblem, Lazy, grid_value, plain_rows};
use crate::base::paint::Palette;
use crate::base::rng::Rng;
use crate::base::text::counted;
use crate::builtin::solvers::puzzle_fill as solver;
use crate::stress::input::SizeClass;
use crate::value::Value;
use crate::value::literal::Parsed;
use crate::value::signature::Type;
use puzzle::{MAX_N, MIN_N};
use reference::{Grid, Region};
use std::io::Read;

impl BuiltInProblem for Puzzle {
    const NAME: &str = "puzzle_fill";

    fn parameters() -> Vec<(&'static str, Type)> {
        ["game_board", "table"].map(|name| (name, Type::INT.array().array())).into()
    }

    fn read(source: &mut dyn Read) -> Parsed<Puzzle> {
        let solver::Puzzle { holes, pieces } = solver::Puzzle::read(source)?;
        let rows = |grid: solver::Grid| -> Grid {
            let rows = grid.marks.chunks(grid.width).skip(1).take(grid.n);
            rows.map(|row| row[..grid.n].to_vec()).collect()
        };
        Ok(Puzzle { board: shapes::inverted(&rows(holes)), table: rows(pieces) })
    }

    fn plain(&self) -> String {
        format!(
            "{}\n{}",
            self.n(),
            plain_rows(self.board.iter().chain(&self.table).map(Vec::as_slice))
        )
    }

    fn arguments(&self) -> Vec<Value> {
        [&self.board, &self.table].map(|grid| grid_value(grid.iter().map(Vec::as_slice))).into()
    }

    fn is_legal(&self) -> bool {
        let allowed = |regions: &Vec<Region>| {
            !regions.is_empty() && regions.iter().all(|region| region.len() <= shapes::MAX_CELLS)
        };
        (MIN_N..=MAX_N).contains(&self.n()) && self.regions().iter().all(allowed)
    }

    fn answer(&self) -> usize {
        reference::fill(&self.board, &self.table).cells()
    }

    fn picture(&self, palette: Palette) -> Parsed<String> {
        match self.n() {
            ..=MAX_N => Ok(picture::draw(self, palette)),
            n => Err(format!("n = {n} is too large to draw; the most is {MAX_N}")),
        }
    }

    fn shipped() -> Lazy<(String, Puzzle)> {
        Box::new(
            cases::named().map(|(name, puzzle)| (name.into(), puzzle)).chain(cases::every_turn()),
        )
    }

    fn directed() -> Lazy<Puzzle> {
        Box::new(cases::named().map(|(_, puzzle)| puzzle).chain(cases::sweep()))
    }

    fn random(rng: &mut Rng) -> Puzzle {
        Puzzle::scattered(rng)
    }

    fn size(&self) -> (SizeClass, String) {
        let (n, [holes, pieces]) = (self.n(), self.regions().map(|regions| regions.len()));
        let (first, last) = puzzle::SIZES.into_iter().rfind(|size| size.0 <= n).unwrap_or_default();
        let description =
            format!("{} and {}, n = {n}", counted(holes, "hole"), counted(pieces, "piece"));
        (SizeClass { rank: first, name: format!("n {first} to {last}") }, description)
    }

    fn complexity(&self) -> Vec<u64> {
        let regions = self.regions().concat();
        [regions.len(), regions.iter().map(Vec::len).sum(), self.n()]
            .map(|count| count as u64)
            .into()
    }

    fn simpler(&self) -> Lazy<Puzzle> {
        Box::new(shrink::simpler(self))
    }

    fn unrelated(&self) -> Lazy<Puzzle> {
        Box::new(shrink::unrelated(self))
    }
}
