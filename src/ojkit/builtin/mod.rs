//! The built-in problems. Each is a folder with one type that implements `BuiltInProblem`. The rest
//! of the harness sees only its row, a `BuiltIn`.

mod card_match;
mod inputs;
mod problem;
mod puzzle_fill;
mod solvers;

use crate::base::error::{Result, fault};
use crate::base::paint::Palette;
use crate::base::text::shown;
use crate::judge::Format;
use crate::problem::Shipped;
use crate::stress::ReadInput;
use crate::stress::input::Schedule;
use crate::value::literal::Parsed;
use crate::value::signature::{Signature, Type};
use problem::{BuiltInProblem, case_of};
use std::io::Read;

static ALL: [BuiltIn; 2] =
    [BuiltIn::of::<card_match::Game>(), BuiltIn::of::<puzzle_fill::Puzzle>()];

/// A built-in problem, as functions on text.
pub struct BuiltIn {
    pub name: &'static str,
    pub shipped: Shipped,
    /// The inputs of `stress` for a seed.
    pub schedule: fn(u64) -> Schedule,
    pub read_input: ReadInput,
    /// Draws why an input has its answer.
    pub picture: fn(&mut dyn Read, Palette) -> Parsed<String>,
    /// Why a judge may never meet an input like this one.
    pub caveat: fn(&[u8]) -> Option<&'static str>,
}

impl BuiltIn {
    const fn of<T: BuiltInProblem>() -> BuiltIn {
        let format = Format {
            signature: signature::<T>,
            sample: || T::shipped().take(1).flat_map(|(_, own)| own.plain().into_bytes()).collect(),
            read: |mut text| T::read(&mut text).map(|own| (own.plain(), own.arguments())),
        };
        let cases = || T::shipped().map(|(name, own)| (name, case_of(&own))).collect();
        BuiltIn {
            name: T::NAME,
            shipped: Shipped { format, cases, extra_folder: T::EXTRA_FOLDER },
            schedule: inputs::schedule::<T>,
            read_input: inputs::read::<T>,
            picture: |source, palette| T::read(source)?.picture(palette),
            caveat: |mut text| T::read(&mut text).ok()?.caveat(&|_| Ok(false)).ok()?,
        }
    }
}

fn signature<T: BuiltInProblem>() -> Signature {
    let (names, types) =
        T::parameters().into_iter().map(|(name, kind)| (name.into(), kind)).unzip();
    Signature::typed(names, types, Type::INT)
}

pub fn find(name: &str) -> Option<&'static BuiltIn> {
    ALL.iter().find(|problem| problem.name == name)
}

pub fn shipped(name: &str) -> Option<Shipped> {
    Some(find(name)?.shipped)
}

/// The problem of this name, for a command that works for no other problem.
pub fn named(name: &str) -> Result<&'static BuiltIn> {
    match find(name) {
        Some(problem) => Ok(problem),
        None => fault(format!("this works for {}, not for {}", names(), shown(name))),
    }
}

pub fn names() -> String {
    ALL.each_ref().map(|problem| problem.name).join(" and ")
}
