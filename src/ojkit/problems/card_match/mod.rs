//! The model of card_match.

mod cases;
mod game;
mod picture;
mod reference;
mod shrink;
#[allow(dead_code)] // only its reader is used
#[path = "../../../bin/card_match.rs"]
mod solver;

use super::{Input, Inputs, Model, Parameter, Size};
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::text::counted;
use crate::cli::terminal::Palette;
use game::{Game, MAX_PAIRS};
use std::io::Read;

const GAP: &str = "This failure needs a gap in the labels. The statement allows gaps, but the \
                   judge's tests seem to have none.";

pub struct CardMatch;

fn inputs(games: Vec<Game>) -> Inputs {
    Box::new(games.into_iter().map(Game::input))
}

impl Model for CardMatch {
    fn name(&self) -> &'static str {
        "card_match"
    }

    fn parameters(&self) -> &'static [Parameter] {
        &[Parameter::Grid("board"), Parameter::Number("r"), Parameter::Number("c")]
    }

    fn parse(&self, source: &mut dyn Read) -> std::result::Result<Input, String> {
        let solver::Game { board, cursor } = solver::Game::read(source)?;
        Ok(Game { board, cursor }.input())
    }

    fn plain(&self, Input(arguments): &Input) -> String {
        format!("{}\n{} {}\n", arguments[0].plain(), arguments[1].plain(), arguments[2].plain())
    }

    fn is_official(&self, input: &Input) -> bool {
        Game::of(input).labels().iter().max().is_some_and(|&label| usize::from(label) <= MAX_PAIRS)
    }

    fn answer(&self, input: &Input) -> usize {
        let Game { board, cursor } = Game::of(input);
        reference::shortest_game(board, cursor).len()
    }

    fn picture(&self, input: &Input, palette: Palette) -> Result<String> {
        Ok(picture::draw(Game::of(input), palette))
    }

    fn named_cases(&self) -> Vec<(&'static str, Input)> {
        cases::named().map(|(name, game)| (name, game.input())).collect()
    }

    fn random(&self, rng: &mut Rng) -> Input {
        let mut labels = [1, 2, 3, 4, 5, 6];
        if rng.below(8) == 0 {
            rng.shuffle(&mut labels); // leaves gaps
        }
        let pairs = rng.between(1, MAX_PAIRS);
        Game::random(&labels[..pairs], rng).input()
    }

    fn size(&self, input: &Input) -> Size {
        Size { rank: Game::of(input).labels().len(), name: self.describe(input) }
    }

    fn describe(&self, input: &Input) -> String {
        counted(Game::of(input).labels().len(), "pair")
    }

    fn complexity(&self, input: &Input) -> Vec<usize> {
        let labels: Vec<usize> = Game::of(input).labels().into_iter().map(usize::from).collect();
        [vec![labels.len(), labels.iter().sum()], labels].concat()
    }

    fn simpler(&self, input: &Input) -> Inputs {
        inputs(shrink::simpler(Game::of(input)))
    }

    fn smaller(&self, input: &Input) -> Inputs {
        inputs(shrink::smaller(Game::of(input)))
    }

    fn usual_form(&self, input: &Input) -> Option<(Input, &'static str)> {
        let game = Game::of(input);
        (game.without_gaps() != game).then(|| (game.without_gaps().input(), GAP))
    }
}
