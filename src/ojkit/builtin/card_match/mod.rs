//! card_match as a built-in problem.

mod cases;
mod game;
mod picture;
mod reference;
mod shrink;

pub use game::Game;

use super::problem::{BuiltInProblem, Lazy, grid_value, plain_rows};
use crate::base::error::Result;
use crate::base::paint::Palette;
use crate::base::rng::Rng;
use crate::base::text::counted;
use crate::builtin::solvers::card_match as solver;
use crate::stress::input::{FailsAlike, SizeClass};
use crate::value::Value;
use crate::value::literal::Parsed;
use crate::value::signature::Type;
use game::MAX_PAIRS;
use std::io::Read;

const GAP: &str = "This failure needs a gap in the labels. The statement allows gaps, but the \
                   judge's tests seem to have none.";

impl BuiltInProblem for Game {
    const NAME: &str = "card_match";
    const EXTRA_FOLDER: Option<&str> = Some("testdata");

    fn parameters() -> Vec<(&'static str, Type)> {
        vec![("board", Type::INT.array().array()), ("r", Type::INT), ("c", Type::INT)]
    }

    fn read(source: &mut dyn Read) -> Parsed<Game> {
        let solver::Game { board, cursor } = solver::Game::read(source)?;
        Ok(Game { board, cursor })
    }

    fn plain(&self) -> String {
        format!("{}{} {}\n", plain_rows(self.board.chunks(4)), self.cursor / 4, self.cursor % 4)
    }

    fn arguments(&self) -> Vec<Value> {
        vec![grid_value(self.board.chunks(4)), (self.cursor / 4).into(), (self.cursor % 4).into()]
    }

    fn is_legal(&self) -> bool {
        self.labels().iter().max().is_some_and(|&label| usize::from(label) <= MAX_PAIRS)
    }

    fn answer(&self) -> usize {
        reference::shortest_game(self.board, self.cursor).len()
    }

    fn picture(&self, palette: Palette) -> Parsed<String> {
        Ok(picture::draw(*self, palette))
    }

    fn shipped() -> Lazy<(String, Game)> {
        Box::new(cases::named().map(|(name, game)| (name.into(), game)))
    }

    fn directed() -> Lazy<Game> {
        Box::new(cases::named().map(|(_, game)| game))
    }

    fn random(rng: &mut Rng) -> Game {
        let mut labels = [1, 2, 3, 4, 5, 6];
        if rng.below(8) == 0 {
            rng.shuffle(&mut labels); // leaves gaps
        }
        let pairs = rng.between(1, MAX_PAIRS);
        Game::dealt(&labels[..pairs], rng)
    }

    fn size(&self) -> (SizeClass, String) {
        let pairs = self.labels().len();
        (SizeClass { rank: pairs, name: counted(pairs, "pair") }, counted(pairs, "pair"))
    }

    fn complexity(&self) -> Vec<u64> {
        let labels: Vec<u64> = self.labels().into_iter().map(u64::from).collect();
        [vec![labels.len() as u64, labels.iter().sum()], labels].concat()
    }

    fn simpler(&self) -> Lazy<Game> {
        Box::new(shrink::simpler(*self).into_iter())
    }

    fn unrelated(&self) -> Lazy<Game> {
        Box::new(shrink::unrelated(*self).into_iter())
    }

    /// The note that a failure needs a gap in the labels, unless the game fails alike without one.
    fn caveat(&self, fails_alike: FailsAlike<Game>) -> Result<Option<&'static str>> {
        Ok((self.has_gap() && !fails_alike(self.without_gaps())?).then_some(GAP))
    }
}
