//! `explain`: draws why an input has its answer.

use crate::base::error::{Result, Status, fault};
use crate::base::text::{escaped, shown};
use crate::cli::args::{Args, Command};
use crate::cli::terminal::{Palette, print, print_to_stderr};
use crate::problems;
use std::io::{self, IsTerminal};

pub const COMMAND: Command = Command {
    name: "explain",
    summary: "Draw why the input on stdin has its answer",
    usage: "PROBLEM < INPUT",
    about: "PROBLEM is card_match or puzzle_fill. Any input that its solver reads will do.",
    operands: 1..=1,
    flags: &[],
    example: "card_match < testdata/1.in",
    run,
};

fn run(args: &Args) -> Result<Status> {
    let model = problems::built_in(&shown(&args.operands[0]))?;
    if io::stdin().is_terminal() {
        print_to_stderr("Paste the input, then press Enter and Ctrl-D.\n");
    }
    let input = model.parse(&mut io::stdin()).or_else(|why| fault(escaped(why.as_bytes())))?;
    print(&model.picture(&input, Palette::for_stdout())?)?;
    Ok(Status::Passed)
}
