//! `check`: judges a solution on a problem's cases.

use crate::base::error::{Error, Result, Status, fault};
use crate::base::text::shown;
use crate::cli::flags::{CHECKING, Flag, JUDGING, RUNNING};
use crate::cli::options::Options;
use crate::cli::report::check::{self as report, Entry, Report};
use crate::cli::resolve::resolve;
use crate::cli::terminal::{complain, named_examples, tell};
use crate::cli::usage::Usage;
use crate::judge::{Judge, Launch, Program};
use crate::languages::Language;
use crate::problem::{Cases, Checkout, NamedCase, Problem, take_case};
use crate::process::system::shell_quoted;
use crate::process::{Pool, PoolEvent, Runner, WorkItem};
use crate::value::signature::Signature;

pub const USAGE: Usage = Usage {
    name: "check",
    summary: "Judge a solution on a problem's cases",
    synopsis: "[FILE | PROBLEM [SOLUTION]] [OPTIONS]",
    about: "FILE is a .cpp, .py, .java, .kt, .js, .c or .rs file, or an executable. The cases of a.cpp are in
testdata/a/, or in test/, or beside a.cpp. With no FILE, every problem of the checkout is judged.
Exit status: 0 all accepted, 1 a solution failed, 2 the call or the test data is at fault.",
    operands: 0..=2,
    flags: &[CHECKING, RUNNING, JUDGING],
    example: "a.cpp --time-limit 2",
};

pub fn run(options: &Options) -> Result<Status> {
    if !options.operands.is_empty() {
        return check(options, &mut Pool::new()?);
    }
    let is_for_one_problem = |flag: &Flag| matches!(flag, Flag::Dir | Flag::Examples | Flag::Case);
    if let Some(given) = options.typed.iter().find(|given| is_for_one_problem(&given.flag)) {
        return given.refuse("needs a PROBLEM or a FILE");
    }
    check_every_problem(options)
}

/// One that is broken does not stop the others.
fn check_every_problem(options: &Options) -> Result<Status> {
    let problems = Checkout::needed("to find problems; or name a FILE")?.problems();
    if problems.is_empty() {
        return fault("the checkout has no problems");
    }
    let mut pool = Pool::new()?;
    let mut worst = Status::Passed;
    let mut failed = Vec::new();
    for problem in &problems {
        let status = match check(
            &Options { operands: vec![problem.into()], ..options.clone() },
            &mut pool,
        ) {
            Err(Error::Fault(message)) => {
                complain(&format!("{}: {message}", shown(problem)));
                Status::Fault
            }
            other => other?,
        };
        tell(options.json, "\n")?;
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
    tell(options.json, &(summary + "\n")).map(|()| worst)
}

fn check(typed: &Options, pool: &mut Pool) -> Result<Status> {
    let (problem, options) = &resolve(&typed.operands, typed, &USAGE)?;
    let mut cases = Cases::gather(problem, named_examples(options.examples.as_deref())?)?;
    // Inputs without answers are run all the same, but they alone make no pass.
    let emptiness = cases.refuse_if_empty(problem);
    if !cases.has_unanswered() {
        emptiness.clone()?;
    }
    let judge = problem.judge(pool.runner()?)?;
    let solution = match cases.build_solution(problem, problem.preparation(), pool.runner()?) {
        Err(Error::Compile(complaints)) => {
            return does_not_compile(problem, options, &cases, &complaints);
        }
        built => built?,
    };

    let mut chosen = examples_for(&solution, problem, options, &cases)?;
    refuse_a_foreign_table(problem, &cases, &chosen, &solution, &judge, pool.runner()?)?;
    let halves = cases.listing.refuse_halves();
    let heading = report::heading(problem, options, &cases, &solution, &judge, !chosen.is_empty());
    chosen.append(&mut cases.listing.pairs);
    chosen.append(&mut cases.listing.unanswered);
    chosen.append(&mut cases.saved_inputs);
    if let Some(name) = &options.case {
        chosen = vec![take_case(chosen, name)?];
    }
    tell(options.json, &heading)?;
    let report = Report::new(problem, options, &solution, &chosen);
    pool.jobs = options.jobs().min(chosen.len());
    let status = judge_all(report, &judge, &chosen, pool)?;
    if options.case.is_none() {
        halves?;
    }
    if status == Status::Passed {
        emptiness?;
    }
    Ok(status)
}

/// A solution may have renamed its parameters, so a table that it passes is its own whatever the header.
fn refuse_a_foreign_table(
    problem: &Problem,
    cases: &Cases,
    examples: &[NamedCase],
    solution: &Program,
    judge: &Judge,
    runner: &Runner,
) -> Result<()> {
    let Some((table, owner)) = cases.foreign_table(problem) else { return Ok(()) };
    for example in examples {
        if !judge.judge(solution, &example.read(false)?, runner)?.passed() {
            return fault(format!(
                "{} seems to be for {}, whose parameters it names. If it is for {} too, give --examples {}",
                shown(table),
                shown(owner),
                shown(&solution.path),
                shell_quoted(table)
            ));
        }
    }
    Ok(())
}

/// A table is of no use to a stdin program. That is an error if it was asked for, or is all there is.
fn examples_for(
    solution: &Program,
    problem: &Problem,
    options: &Options,
    cases: &Cases,
) -> Result<Vec<NamedCase>> {
    let examples = cases.examples(problem, solution.function.as_ref())?;
    let were_needed = cases.listing.pairs.is_empty() || options.examples.is_some();
    match cases.tables().next() {
        Some((path, _)) if examples.is_empty() && were_needed => fault(format!(
            "{} is for a function called solution in {}, not for {}",
            shown(path),
            Language::all_with_drivers(),
            solution.description()
        )),
        _ => Ok(examples),
    }
}

fn does_not_compile(
    problem: &Problem,
    options: &Options,
    cases: &Cases,
    complaints: &str,
) -> Result<Status> {
    let examples = cases.examples(problem, Some(&Signature::unknown())).unwrap_or_default();
    report::compile_error(
        problem,
        options,
        complaints,
        examples.iter().chain(&cases.listing.pairs),
    )?;
    cases.listing.refuse_halves()?;
    Ok(Status::SolutionFailed)
}

fn judge_all(
    mut report: Report,
    judge: &Judge,
    cases: &[NamedCase],
    pool: &mut Pool,
) -> Result<Status> {
    let Report { problem, options, solution, .. } = report;
    let work = |runner: &Runner, named| {
        let case = NamedCase::read(named, judge.is_exact())?;
        let outcome = if case.answer.is_some()
            || judge.interactor.is_some()
            || named.was_rejected_by_a_checker()
        {
            judge.judge(solution, &case, runner)
        } else {
            judge.run(solution, &case, runner, Launch::default())
        };
        let outcome = outcome.map_err(|error| error.about(&named.origin()))?;
        Ok(Entry::new(problem, solution, named, &case, outcome))
    };
    let mut waiting = cases.iter().map(WorkItem::Ordered);
    pool.in_order(
        |_| waiting.next(),
        work,
        |event| {
            let PoolEvent::Done(entry) = event else { return Ok(true) };
            report.add(&entry)?;
            Ok(entry.outcome.passed() || !options.fail_fast)
        },
    )?;
    report.finish()
}
