//! `explain`: draws why an input has its answer.

use crate::base::error::{Result, Status, fault};
use crate::base::text::escaped;
use crate::builtin;
use crate::cli::options::Options;
use crate::cli::terminal::{ask_to_paste, palette, print};
use crate::cli::usage::Usage;
use std::io;

pub const USAGE: Usage = Usage {
    name: "explain",
    summary: "Draw why the input on stdin has its answer",
    synopsis: "PROBLEM < INPUT",
    about: "PROBLEM is card_match or puzzle_fill. Any input that its solver reads will do.",
    operands: 1..=1,
    flags: &[],
    example: "card_match < testdata/1.in",
};

pub fn run(options: &Options) -> Result<Status> {
    let problem = builtin::named(&options.operands[0].to_string_lossy())?;
    ask_to_paste("the input");
    let picture = (problem.picture)(&mut io::stdin(), palette(false));
    print(picture.or_else(|why| fault(escaped(why.as_bytes())))?)?;
    Ok(Status::Passed)
}
