//! `stress`: looks for a small input on which a solution fails.

use crate::base::error::{Result, Status, fault};
use crate::base::text::{shell_quoted, shown};
use crate::cli::args::{Args, Command, flag};
use crate::cli::report;
use crate::cli::settings::{self, Settings};
use crate::cli::stress_report::Report;
use crate::cli::terminal::tell;
use crate::judge::Judge;
use crate::judge::cases;
use crate::judge::checkout::Checkout;
use crate::judge::solution::Solution;
use crate::problems;
use crate::process::Pool;
use crate::stress::{Budget, Replay, Subject, built_in, generated};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const COMMAND: Command = Command {
    name: "stress",
    summary: "Find a small input on which a solution fails, and show why",
    usage: "PROBLEM [SOLUTION] [OPTIONS]",
    about:
        "SOLUTION is as for check. card_match and puzzle_fill bring their own inputs and reference;
any other problem needs --gen and --ref.
Exit status: 0 all accepted, 1 the solution failed, 2 the call or a helper is at fault.",
    operands: 1..=2,
    flags: &[
        &[
            flag("--seed", "N", "the same seed gives the same inputs (default 1)"),
            flag("--cases", "N", "stop after N cases"),
            flag("--seconds", "S", "start no case after S seconds (default 20, without --cases)"),
            flag("--shrink-seconds", "S", "bound on shrinking each failure (default 10)"),
            flag("--save", "", "add each failure to the problem's cases"),
            flag("--dir", "DIR", "where --save writes, instead of testdata/PROBLEM"),
            flag("--gen", "FILE", "prints an input, given a seed as its first argument"),
            flag("--ref", "FILE", "a solution that is right, such as a brute force"),
        ],
        settings::FLAGS,
    ],
    example: "card_match my.py --save",
    run,
};

fn run(args: &Args) -> Result<Status> {
    let (problem, settings) = (&shown(&args.operands[0]), &Settings::new(args)?);
    let seed = args.number("--seed", 0..=u64::MAX)?.unwrap_or(1);
    let cases = args.number("--cases", 1..=usize::MAX)?;
    let time = args.seconds("--seconds")?.or(cases.is_none().then_some(Duration::from_secs(20)));
    let budget = Budget { seed, cases, time, shrinking: args.seconds("--shrink-seconds")? };
    let helpers = args.path("--gen").zip(args.path("--ref"));
    let model = problems::model(problem);
    if args.has("--gen") != args.has("--ref") {
        return fault("--gen and --ref go together");
    } else if helpers.is_none() && model.is_none() {
        let known = problems::names();
        return fault(format!("{problem} needs --gen and --ref; only {known} have their own"));
    }
    let save_in = save_folder(problem, args)?;

    let pool = &mut Pool::new(settings.jobs)?;
    let judge = &Judge::new(settings, pool)?;
    let helpers = helpers.map(|(generator, reference)| {
        generated::Helpers::build(&generator, &reference, model, settings.setup.limits, pool)
    });
    let helpers = helpers.transpose()?;
    let path = args.operands.get(1).map(Path::new);
    let solution = &match Solution::for_problem(problem, path, settings.setup, pool)? {
        Ok(solution) => solution,
        Err(complaints) => {
            Report { problem, settings }.compile_error(&complaints)?;
            return Ok(Status::SolutionFailed);
        }
    };
    tell(settings.json, &format!("{problem}: {}, seed {seed}\n", solution.description()))?;

    let subject = Subject { solution, judge };
    let (tally, failures) = match helpers {
        Some(helpers) => generated::stress(&helpers, subject, budget, pool)?,
        None => built_in::stress(problems::built_in(problem)?, subject, budget, pool)?,
    };
    let (report, mut saving) = (Report { problem, settings }, Ok(()));
    for failure in &failures {
        let prefix = format!("stress-{}", failure.outcome.verdict.code().to_lowercase());
        let saved = save_in.as_ref().map(|folder| cases::save(folder, &prefix, &failure.test));
        // A failure that cannot be saved must still be shown.
        let saved = saved.transpose().map_err(|error| saving = Err(error)).unwrap_or(None);
        report.failure(failure, solution, &command_line(args, failure.replay), saved)?;
    }
    report.summary(&tally, seed)?;
    saving?;
    if failures.is_empty() {
        tell(settings.json, report::debug_advice(solution, settings))?;
        return Ok(Status::Passed);
    }
    Ok(Status::SolutionFailed)
}

fn save_folder(problem: &str, args: &Args) -> Result<Option<PathBuf>> {
    let folder = match args.path("--dir") {
        _ if !args.has("--save") => return Ok(None),
        Some(folder) => folder,
        None => {
            Checkout::with_problem(problem, "for --save; or give --dir DIR")?.case_folder(problem)
        }
    };
    if folder.exists() && !folder.is_dir() {
        return fault(format!("cannot save in {}: it is not a folder", shown(folder)));
    }
    Ok(Some(folder))
}

/// This call, cut down to the cases that lead to one failure.
fn command_line(args: &Args, Replay { seed, cases }: Replay) -> String {
    let left_out = ["--seed", "--cases", "--seconds", "--save", "--dir", "--json", "--jobs"];
    let mut words = vec![COMMAND.invocation()];
    words.extend(args.operands.iter().map(shell_quoted));
    for (name, value) in args.flags.iter().filter(|flag| !left_out.contains(&flag.0)) {
        words.push(name.to_string());
        words.extend((!value.is_empty()).then(|| shell_quoted(value)));
    }
    format!("{} --seed {seed} --cases {cases}", words.join(" "))
}
