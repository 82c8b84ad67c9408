//! `check`: judges one solution, several that are named, those of a folder, or those of the checkout.

use crate::base::error::{Error, Result, Status, fault};
use crate::base::files::entries;
use crate::base::text::shown;
use crate::builtin;
use crate::cli::checking::judge;
use crate::cli::flags::{CHECKING, Flag, JUDGING, RUNNING};
use crate::cli::options::Options;
use crate::cli::report::overview::{Checked, OverviewReport};
use crate::cli::resolve::resolve;
use crate::cli::terminal::complain;
use crate::cli::usage::Usage;
use crate::judge::Verdict;
use crate::languages::Language;
use crate::problem::{Checkout, Location, has_helpers_name};
use crate::process::Pool;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub const USAGE: Usage = Usage {
    name: "check",
    summary: "Judge a solution on a problem's cases",
    synopsis: "[FILE... | PROBLEM [SOLUTION]] [OPTIONS]",
    about: "FILE is a .cpp, .py, .java, .kt, .js, .c or .rs file, or an executable. The cases of a.cpp are in
testdata/a/, in test/ and beside a.cpp. Several files get one line each.
With no FILE, every solution in this folder that has cases is judged, or every problem of the checkout.
Exit status: 0 all accepted, 1 a solution failed, 2 the call or the test data is at fault.",
    operands: 0..=usize::MAX,
    flags: &[CHECKING, RUNNING, JUDGING],
    example: "a.cpp --time-limit 2",
};

pub fn run(options: &Options) -> Result<Status> {
    match &options.operands[..] {
        [] => without_operands(options),
        [first, _, ..] if Location::is_file(first, builtin::shipped) => files(options),
        [_] | [_, _] => Ok(check(options, &mut Pool::new()?)?.status),
        [_, _, extra, ..] => fault(format!(
            "unexpected argument {}; see {} --help",
            shown(extra),
            options.invocation
        )),
    }
}

fn check(typed: &Options, pool: &mut Pool) -> Result<Checked> {
    let (problem, options) = resolve(&typed.operands, typed, &USAGE)?;
    judge(problem, &options, pool)
}

/// Judges the solutions in the current folder, or else the problems of the checkout.
fn without_operands(options: &Options) -> Result<Status> {
    refuse(
        &[Flag::Dir, Flag::Examples, Flag::Case, Flag::Ref],
        "needs a PROBLEM or a FILE",
        options,
    )?;
    let checkout = Checkout::find();
    if !checkout.as_ref().is_some_and(Checkout::is_current_folder) {
        let mut programs = entries(Path::new(""))?;
        programs.retain(|file| Language::of(file).is_some() && file.is_file());
        let mut report = OverviewReport::new(&programs, options);
        let stems =
            programs.iter().filter(|file| !has_helpers_name(file)).map(|file| file.file_stem());
        let are_several = HashSet::<_>::from_iter(stems).len() > 1;
        judge_each(&programs, Choice::ThoseWithCases { are_several }, &mut report)?;
        if report.has_judged_any() {
            return report.finish();
        }
    }
    match checkout {
        Some(checkout) => every_problem(&checkout, options),
        None => fault(
            "no solution in this folder has cases, and it is not inside a checkout of ojkit; name a FILE",
        ),
    }
}

/// Judges the files that the command names.
fn files(options: &Options) -> Result<Status> {
    refuse(&[Flag::Examples], "goes with one FILE", options)?;
    let files = Vec::from_iter(options.operands.iter().map(PathBuf::from));
    let mut report = OverviewReport::new(&files, options);
    judge_each(&files, Choice::All, &mut report)?;
    report.finish()
}

fn refuse(flags: &[Flag], why: &str, options: &Options) -> Result<()> {
    match options.typed.iter().find(|given| flags.contains(&given.flag)) {
        Some(given) => given.refuse(why),
        None => Ok(()),
    }
}

/// Which of some programs are judged.
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    All,
    /// The user has named none. If there `are_several`, loose cases may be for only one of them.
    ThoseWithCases {
        are_several: bool,
    },
}

/// Judges each solution. One that is broken does not stop the others.
fn judge_each(files: &[PathBuf], choice: Choice, report: &mut OverviewReport) -> Result<()> {
    let mut pool = Pool::new()?;
    for file in files {
        let typed =
            Options { operands: vec![file.into()], is_brief: true, ..report.options.clone() };
        match judge_if_chosen(file, &typed, choice, &mut pool) {
            Ok(None) => report.add_without_cases(file),
            Ok(Some(checked)) => report.add(&typed, &checked)?,
            Err(Error::Fault(why)) => report.add_fault(&typed, &why)?,
            Err(other) => return Err(other),
        }
        if typed.fail_fast && report.status != Status::Passed {
            break;
        }
    }
    Ok(())
}

fn judge_if_chosen(
    file: &Path,
    typed: &Options,
    choice: Choice,
    pool: &mut Pool,
) -> Result<Option<Checked>> {
    let (problem, options) = resolve(&typed.operands, typed, &USAGE)?;
    let (Choice::ThoseWithCases { are_several }, false) = (choice, problem.has_own_cases()) else {
        return judge(problem, &options, pool).map(Some);
    };
    if has_helpers_name(file) || !problem.has_judged_cases() {
        return Ok(None);
    }
    let checked = judge(problem, &options, pool)?;
    if are_several && !matches!(checked.verdict, Verdict::Accepted | Verdict::CompileError) {
        return fault(format!("{}, but they may be another solution's", checked.counts));
    }
    Ok(Some(checked))
}

/// Judges each problem of the checkout. One that is broken does not stop the others.
fn every_problem(checkout: &Checkout, options: &Options) -> Result<Status> {
    let problems = checkout.problems();
    if problems.is_empty() {
        return fault("the checkout has no problems");
    }
    let mut pool = Pool::new()?;
    let mut worst = Status::Passed;
    let mut failed = Vec::new();
    for problem in &problems {
        let options = Options { operands: vec![problem.into()], ..options.clone() };
        let status = match check(&options, &mut pool) {
            Err(Error::Fault(message)) => {
                complain(&format!("{}: {message}", shown(problem)));
                Status::Fault
            }
            other => other?.status,
        };
        options.tell("\n")?;
        if status != Status::Passed {
            worst = worst.max(status);
            failed.push(shown(problem));
            if options.fail_fast {
                break;
            }
        }
    }
    let summary = if failed.is_empty() {
        "Every problem passes.".into()
    } else {
        format!("Not passed: {}", failed.join(", "))
    };
    options.tell(&(summary + "\n")).map(|()| worst)
}
