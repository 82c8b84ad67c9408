//! `run`: runs a solution once, and shows what it prints as it comes.

use crate::base::error::{Error, Result, Status};
use crate::cli::flags::{Flag, RUNNING};
use crate::cli::options::Options;
use crate::cli::report::advice::{file_advice, no_checked_build, unchecked, warnings};
use crate::cli::report::parts::{compile_error, memory, rule_lines, time};
use crate::cli::resolve::resolve;
use crate::cli::terminal::{self, Screen, palette, print_to_stderr};
use crate::cli::usage::Usage;
use crate::judge::{CheckedBuild, Feed, Preparation, Program, StyleHints, Verdict, Watched};
use crate::languages::Checks;
use crate::problem::{Debugging, Problem, read_file};
use crate::process::{Channel, End, Limits, Pool, Run, Runner};
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::{self, IsTerminal};
use std::path::Path;

pub const USAGE: Usage = Usage {
    name: "run",
    summary: "Run a solution once, and show what it prints",
    synopsis: "FILE [CASE] [OPTIONS]",
    about: "CASE is a case's name or an input file. It needs no .out file. Without CASE, you type the input.
What the program prints or returns goes to stdout. Everything else goes to stderr.
With --debug, LOCAL is defined and ONLINE_JUDGE is not, so your debug macros print.
Exit status: 0 the program ran to its end, 1 it did not, 2 the call is at fault.",
    operands: 1..=2,
    flags: &[&[Flag::Examples], RUNNING],
    example: "a.cpp 1",
};

/// A solution, and what it is to run on.
struct Ready {
    solution: Program,
    /// The input, or `None` if the user is to type it.
    input: Option<Vec<u8>>,
}

pub fn run(typed: &Options) -> Result<Status> {
    let (problem, _) = &resolve(&typed.operands[..1], typed, &USAGE)?;
    let debugging = problem.settings.debugging;
    let preparation = Preparation { is_local: debugging == Debugging::On, ..problem.preparation() };
    let mut pool = Pool::new()?;
    let runner = pool.runner()?;
    let built = match typed.operands.get(1) {
        Some(case) => with_case(problem, preparation, case, runner),
        None if io::stdin().is_terminal() => with_keyboard(problem, preparation, runner),
        None => with_input(problem, preparation, terminal::read_stdin("the input")?, runner),
    };
    let Ready { solution, input } = match built {
        Err(Error::Compile(complaints)) => {
            print_to_stderr(&compile_error(problem, &complaints, palette(true)));
            return Ok(Status::SolutionFailed);
        }
        built => built?,
    };
    print_to_stderr(&format!(
        "{}: {}\n{}{}",
        problem.title(),
        solution.description(),
        rule_lines(problem),
        warnings(&solution)
    ));

    if debugging == Debugging::On {
        print_to_stderr(&unchecked(&solution, debugging, &BTreeMap::new()));
        if let Some(status) = run_checked(&solution, preparation, input.as_deref(), runner)? {
            return Ok(status);
        }
    }
    let run = show_run(&solution, input.as_deref(), runner)?;
    Ok(report_end(&run, &solution, debugging))
}

/// Runs the build that has all checks. `None` if there is none, or if it goes over a limit.
fn run_checked(
    solution: &Program,
    preparation: Preparation,
    input: Option<&[u8]>,
    runner: &Runner,
) -> Result<Option<Status>> {
    let checked = match CheckedBuild::of(solution, preparation, Some(Checks::All), runner) {
        Err(Error::Compile(complaints)) => {
            print_to_stderr(&no_checked_build(&complaints));
            return Ok(None);
        }
        built => built?,
    };
    let Some(CheckedBuild { mut program, .. }) = checked else { return Ok(None) };
    program.limits = Limits { stack_mib: program.limits.stack_mib, ..solution.limits };
    let run = show_run(&program, input, runner)?;
    if matches!(run.end, End::OutOfTime | End::OutOfMemory) && input.is_some() {
        print_to_stderr("Over a limit with --debug, and so run again without it.\n");
        return Ok(None);
    }
    Ok(Some(report_end(&run, &program, Debugging::On)))
}

fn with_input(
    problem: &Problem,
    preparation: Preparation,
    input: Vec<u8>,
    runner: &Runner,
) -> Result<Ready> {
    let hints =
        StyleHints { sample: Some(&input), answers_all: Some(&|_| false), ..StyleHints::default() };
    let solution = preparation.program(&problem.solution, hints, runner)?;
    Ok(Ready { solution, input: Some(input) })
}

/// Builds a solution whose input is typed. Only a stdin program can read it as it comes.
fn with_keyboard(problem: &Problem, preparation: Preparation, runner: &Runner) -> Result<Ready> {
    let hints = StyleHints { sample: Some(b"1\n"), ..StyleHints::default() };
    let solution = preparation.program(&problem.solution, hints, runner)?;
    let reads_stdin = solution.function.is_none() && solution.files.input.is_none();
    let input = if reads_stdin { None } else { Some(terminal::read_stdin("the input")?) };
    Ok(Ready { solution, input })
}

/// Builds a solution for a named input: a case in files, or else any file, or else an example.
fn with_case(
    problem: &Problem,
    preparation: Preparation,
    name: &OsStr,
    runner: &Runner,
) -> Result<Ready> {
    let in_files = problem.case_files.iter().find(|case| case.name == name);
    if in_files.is_none() && Path::new(name).is_file() {
        return with_input(problem, preparation, read_file(name.as_ref(), false)?, runner);
    }
    let solution = problem.build_solution(preparation, runner)?;
    let case = match in_files {
        Some(case) => case.read(false)?,
        None => problem.cases(solution.function.as_ref()).named(name)?.read(false)?,
    };
    Ok(Ready { solution, input: Some(case.input) })
}

/// Runs the solution, and shows what it prints, and then what it returns or writes to its file.
fn show_run(solution: &Program, input: Option<&[u8]>, runner: &Runner) -> Result<Run> {
    let feed = match input {
        Some(input) => Feed::Whole(input),
        None => Feed::Typed(terminal::keyboard()?),
    };
    let mut screen = Screen::default();
    let watched = match (io::stdout().is_terminal(), io::stderr().is_terminal()) {
        (false, _) => Watched::Nothing,
        (true, false) => Watched::Stdout,
        (true, true) => Watched::Both,
    };
    let run =
        solution.run_live(runner, feed, watched, &mut |channel, bytes| screen.show(channel, bytes));
    let run = run.map_err(|error| error.about("the input"))?;
    screen.show(Channel::Stdout, &solution.as_output(run.output.clone().unwrap_or_default()))?;
    screen.end_lines()?;
    Ok(run)
}

fn report_end(run: &Run, solution: &Program, debugging: Debugging) -> Status {
    let mut text = String::new();
    if run.output.is_none() {
        let verdict = solution.verdict_without_output(run);
        text = format!("{}: {}\n", verdict.code(), solution.cause(run));
        if verdict == Verdict::RuntimeError {
            let checked_from = solution.language.and_then(|language| language.checked_from);
            if debugging != Debugging::On && checked_from == Some(Checks::Usual) {
                text += "Run it with --debug to see the line that crashes.\n";
            }
            text.extend(file_advice(solution, &[verdict]));
        }
    }
    print_to_stderr(&format!("{text}{}, {}\n", time(run.time()), memory(run.peak_kib)));
    if run.output.is_some() { Status::Passed } else { Status::SolutionFailed }
}
