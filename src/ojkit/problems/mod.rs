//! The built-in problems. Commands know them only through `Model`.

mod card_match;
mod input;
mod puzzle_fill;

pub use input::{Argument, Input, Parameter};

use crate::base::error::{Result, fault};
use crate::base::rng::Rng;
use crate::cli::terminal::Palette;
use crate::judge::cases::Test;
use std::io::Read;

const MODELS: [&dyn Model; 2] = [&card_match::CardMatch, &puzzle_fill::PuzzleFill];

pub fn model(name: &str) -> Option<&'static dyn Model> {
    MODELS.into_iter().find(|model| model.name() == name)
}

pub fn built_in(name: &str) -> Result<&'static dyn Model> {
    model(name).map_or_else(|| fault(format!("this works for {}, not for {name}", names())), Ok)
}

pub fn names() -> String {
    MODELS.map(|model| model.name()).join(" and ")
}

/// Inputs that are only made when they are asked for.
pub type Inputs = Box<dyn Iterator<Item = Input> + Send>;

/// A class of inputs, for counting those that passed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub rank: usize,
    pub name: String,
}

pub trait Model: Sync {
    fn name(&self) -> &'static str;
    fn parameters(&self) -> &'static [Parameter];
    /// Reads any form that the solver takes, with the solver's own reader.
    fn parse(&self, source: &mut dyn Read) -> std::result::Result<Input, String>;
    fn plain(&self, input: &Input) -> String;
    fn is_official(&self, input: &Input) -> bool;
    /// From the reference, never from the solver.
    fn answer(&self, input: &Input) -> usize;
    fn picture(&self, input: &Input, palette: Palette) -> Result<String>;

    /// The shipped cases, small ones first. Stress starts with them.
    fn named_cases(&self) -> Vec<(&'static str, Input)>;
    /// Inputs that together cover what random ones would miss.
    fn sweep(&self) -> Inputs {
        Box::new(std::iter::empty())
    }
    /// An input of any size within the official limits.
    fn random(&self, rng: &mut Rng) -> Input;
    fn size(&self, input: &Input) -> Size;
    /// Such as "2 pairs".
    fn describe(&self, input: &Input) -> String;

    /// Of two inputs, the one with the lower list is simpler.
    fn complexity(&self, input: &Input) -> Vec<usize>;
    /// The input with something taken away, boldest first. The shrinker drops those that are
    /// illegal or no simpler, here and for `smaller`.
    fn simpler(&self, input: &Input) -> Inputs;
    /// Unrelated inputs of smaller sizes, most promising first.
    fn smaller(&self, input: &Input) -> Inputs;
    /// For a legal input of a kind that the judge seems not to use: its usual twin, and what to
    /// say if a solution fails on the one but not on the other.
    fn usual_form(&self, _input: &Input) -> Option<(Input, &'static str)> {
        None
    }

    fn test(&self, input: &Input) -> Test {
        let answer = format!("{}\n", self.answer(input));
        Test { input: self.plain(input).into_bytes(), answer: answer.into_bytes() }
    }

    /// One `name = value` line for each field of the Programmers test-case form.
    fn arguments(&self, input: &Input) -> String {
        let line = |(parameter, argument): (&Parameter, &Argument)| {
            let (Parameter::Grid(name) | Parameter::Number(name)) = parameter;
            format!("{name} = {}\n", argument.literal())
        };
        self.parameters().iter().zip(&input.0).map(line).collect()
    }
}
