//! `new`: starts a problem of the user's own.

use crate::base::error::{Context, Result, Status, fault};
use crate::base::text::shown;
use crate::cli::args::{Args, Command};
use crate::cli::terminal::print;
use crate::judge::cases::create_file;
use crate::judge::checkout::Checkout;
use std::fs;

pub const COMMAND: Command = Command {
    name: "new",
    summary: "Start a problem: write src/bin/NAME.rs and testdata/NAME/",
    usage: "NAME",
    about: "NAME is up to 60 letters, digits, '-' and '_'. Nothing that exists is changed.",
    operands: 1..=1,
    flags: &[],
    example: "abc300-a",
    run,
};

/// The folders that Cargo keeps beside its binaries, and the harness itself. One solver with
/// such a name would break every build.
const RESERVED: [&str; 5] = ["build", "deps", "examples", "incremental", "ojkit"];

fn run(args: &Args) -> Result<Status> {
    let name = shown(&args.operands[0]);
    let allowed = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    if !name.chars().all(allowed)
        || name.starts_with('-')
        || !(1..=60).contains(&name.chars().count())
    {
        return fault(format!(
            "cannot call a problem '{name}': use 1 to 60 letters, digits, '_' or inner '-'"
        ));
    } else if RESERVED.iter().any(|reserved| reserved.eq_ignore_ascii_case(&name)) {
        return fault(format!("cannot call a problem '{name}': Cargo needs that name"));
    }
    let checkout = Checkout::find("to hold a new problem")?;
    let (solver, folder) = (checkout.solver(&name), checkout.case_folder(&name));
    let places = [&solver, &solver.with_extension(""), &folder];
    if let Some(taken) = places.iter().find(|path| path.symlink_metadata().is_ok()) {
        return fault(format!("{} already exists", shown(taken)));
    }
    create_file(&solver, include_bytes!("template.rs"))?;
    let created = fs::create_dir_all(&folder).inspect_err(|_| _ = fs::remove_file(&solver));
    created.cannot("create", &folder)?;
    let (solver, folder) = (shown(solver), shown(folder));
    print(&format!(
        "Write your solution in {solver}.\n\
         Put the samples in {folder}/ as 1.in and 1.out, and so on.\n\
         Then judge it: scripts/check.sh {name}\n"
    ))?;
    Ok(Status::Passed)
}
