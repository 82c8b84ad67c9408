//! The built-in problems. Each is one type of input that knows its `Statement` and how to be
//! `Sought`. The rest of the harness sees only a `Supplier` of cases and a `Source` of inputs.

mod card_match;
mod puzzle_fill;
mod solvers;
mod source;
mod statement;
mod supply;

use crate::base::error::{Result, fault};
use crate::base::text::shown;
use crate::problem::Supplier;
use crate::stress::input::Source;
use std::marker::PhantomData;
use supply::Of;

pub trait BuiltIn: Supplier + Source {}

impl<T: Supplier + Source> BuiltIn for T {}

const ALL: [&dyn BuiltIn; 2] =
    [&Of::<card_match::Game>(PhantomData), &Of::<puzzle_fill::Puzzle>(PhantomData)];

pub fn named(name: &str) -> Result<&'static dyn BuiltIn> {
    let refusal = || fault(format!("this works for {}, not for {}", names(), shown(name)));
    ALL.into_iter().find(|problem| problem.name() == name).map_or_else(refusal, Ok)
}

pub fn supplier(name: &str) -> Option<&'static dyn Supplier> {
    named(name).ok().map(|problem| problem as &dyn Supplier)
}

pub fn names() -> String {
    ALL.map(|problem| problem.name()).join(" and ")
}
