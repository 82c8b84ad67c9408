//! `cases`: writes a built-in problem's shipped cases, with answers from the reference.

use crate::base::error::{Result, Status};
use crate::base::text::{counted, shown};
use crate::builtin;
use crate::cli::flags::Flag;
use crate::cli::options::Options;
use crate::cli::terminal::{complain, print};
use crate::cli::usage::Usage;
use crate::problem::Checkout;
use crate::problem::Pair;

pub const USAGE: Usage = Usage {
    name: "cases",
    summary: "Write the cases that ship with a built-in problem",
    synopsis: "PROBLEM [--dir DIR]",
    about: "The answers come from the reference. A case that is there but differs is named and left
alone, with exit status 2: delete it to get it back.",
    operands: 1..=1,
    flags: &[&[Flag::Dir]],
    example: "puzzle_fill --dir cases",
};

pub fn run(options: &Options) -> Result<Status> {
    let problem = builtin::named(&options.operands[0].to_string_lossy())?;
    let folder = match options.folder.clone() {
        Some(folder) => folder,
        None => {
            Checkout::needed("for its case folders; or give --dir DIR")?.cases_folder(problem.name)
        }
    };
    let (mut written, mut present, mut status) = (0, 0, Status::Passed);
    for (name, case) in (problem.shipped.cases)() {
        let pair = Pair::new(&folder, name);
        if !pair.exists() {
            pair.create(&case)?;
            written += 1;
        } else if pair.holds(&case) {
            present += 1;
        } else {
            let (input, answer) = (shown(&pair.input), shown(&pair.answer));
            complain(&format!("{input} or {answer} differs from the shipped case; left alone"));
            status = Status::Fault;
        }
    }
    let (folder, written) = (shown(folder), counted(written, "case"));
    print(format!("{folder}: wrote {written}, {present} already there\n"))?;
    Ok(status)
}
