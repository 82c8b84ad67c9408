//! `check`: judges a solution on a folder of cases.

use crate::base::error::{Error, Result, Status, fault};
use crate::base::text::{counted, head, indented, section, shown};
use crate::cli::args::{Args, Command, flag};
use crate::cli::json::Object;
use crate::cli::report;
use crate::cli::settings::{self, Settings};
use crate::cli::terminal::{Progress, complain, print, tell};
use crate::judge::cases::{self, Case};
use crate::judge::checkout::Checkout;
use crate::judge::solution::Solution;
use crate::judge::{Judge, Outcome, Verdict};
use crate::process::{Pool, Run, Runner};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::Path;

pub const COMMAND: Command = Command {
    name: "check",
    summary: "Judge a solution on pairs of .in and .out files",
    usage: "[PROBLEM [SOLUTION]] [OPTIONS]",
    about: "SOLUTION is a .rs, .c, .cpp, .py, .java or .js file, or an executable. Without it, the
kit's own solver is judged; without PROBLEM, every problem's.
Exit status: 0 all accepted, 1 a solution failed, 2 the call or the test data is at fault.",
    operands: 0..=2,
    flags: &[
        &[flag("--dir", "DIR", "take the pairs from DIR, not from testdata")],
        settings::FLAGS,
    ],
    example: "card_match my.py --time-limit 2",
    run,
};

const INPUT_LINES: usize = 20;

fn run(args: &Args) -> Result<Status> {
    let settings = Settings::new(args)?;
    let problems = match args.operands.first() {
        Some(problem) => vec![shown(problem)],
        None if args.has("--dir") => return fault("--dir needs a PROBLEM"),
        None => {
            let checkout = Checkout::find("to find problems; or give PROBLEM SOLUTION --dir DIR")?;
            checkout.problems().iter().map(shown).collect()
        }
    };
    let mut pool = Pool::new(settings.jobs)?;
    let judge = Judge::new(&settings, &mut pool)?;
    let (mut worst, mut failed) = (Status::Passed, Vec::new());
    for problem in &problems {
        let status =
            match (Check { problem, settings: &settings, judge: &judge }).run(args, &mut pool) {
                Err(Error::Fault(message)) if problems.len() > 1 => {
                    complain(&format!("{problem}: {message}"));
                    Status::Fault
                }
                other => other?,
            };
        worst = worst.max(status);
        failed.extend((status != Status::Passed).then_some(problem.as_str()));
        tell(settings.json, if problems.len() > 1 { "\n" } else { "" })?;
    }
    match problems.len() {
        0 => return fault("the checkout has no problems"),
        1 => {}
        _ if failed.is_empty() => tell(settings.json, "Every problem passes.\n")?,
        _ => tell(settings.json, &format!("Not passed: {}\n", failed.join(", ")))?,
    }
    Ok(worst)
}

fn find_cases(problem: &str, folder: Option<&Path>) -> Result<Vec<Case>> {
    let (found, folder) = match folder {
        Some(folder) => (cases::in_folder(folder)?, folder.to_owned()),
        None => {
            let checkout = Checkout::with_problem(problem, "for its cases; or give --dir DIR")?;
            let in_folder =
                |f: &Path| if f.exists() { cases::in_folder(f) } else { Ok(Vec::new()) };
            let folder = checkout.case_folder(problem);
            let mut found = in_folder(&folder)?;
            let loose = checkout.loose_case_folder(problem).map(|folder| in_folder(&folder));
            for mut case in loose.transpose()?.unwrap_or_default() {
                if found.iter().any(|other| other.name == case.name) {
                    case.name = OsString::from_iter(["../".as_ref(), case.name.as_os_str()]);
                }
                found.push(case);
            }
            cases::sort(&mut found);
            (found, folder)
        }
    };
    if found.is_empty() {
        return fault(format!("no cases in {}: add NAME.in and NAME.out", shown(folder)));
    }
    Ok(found)
}

/// The work on one problem.
struct Check<'a> {
    problem: &'a str,
    settings: &'a Settings,
    judge: &'a Judge,
}

impl Check<'_> {
    fn run(&self, args: &Args, pool: &mut Pool) -> Result<Status> {
        let Check { problem, settings, .. } = *self;
        let cases = find_cases(problem, args.path("--dir").as_deref())?;
        let path = args.operands.get(1).map(Path::new);
        let solution = match Solution::for_problem(problem, path, settings.setup, pool)? {
            Ok(solution) => solution,
            Err(complaints) => {
                let report = report::compile_error(problem, &complaints, settings.palette);
                tell(settings.json, &report)?;
                cases.iter().try_for_each(|case| self.json(case, Verdict::CompileError, None))?;
                return Ok(Status::SolutionFailed);
            }
        };
        tell(settings.json, &format!("{problem}: {}\n", solution.description()))?;

        let width = cases.iter().map(|case| shown(&case.name).chars().count()).max().unwrap_or(0);
        let (mut counts, mut progress) = (BTreeMap::<Verdict, usize>::new(), Progress::default());
        let work = |runner: &Runner, case| Ok((case, self.try_case(&solution, case, runner)?));
        pool.in_order(cases.iter(), work, |(case, (outcome, details))| {
            let Outcome { verdict, run, .. } = &outcome;
            progress.clear();
            let code = report::verdict(*verdict, 3, settings.palette);
            let (name, seconds) = (shown(&case.name), run.wall.as_secs_f64());
            let mib = run.peak_kib as f64 / 1024.0;
            let line = format!("  {code}  {name:width$} {seconds:7.3} s {mib:6.1} MiB\n");
            if !settings.json || *verdict != Verdict::Accepted {
                tell(settings.json, &(line + &indented(&details, 7)))?;
            }
            self.json(case, *verdict, Some(run))?;
            *counts.entry(*verdict).or_default() += 1;
            progress
                .show(|| format!("{} of {} judged", counts.values().sum::<usize>(), cases.len()));
            Ok(ControlFlow::Continue(()))
        })?;
        drop(progress);

        let accepted = counts.remove(&Verdict::Accepted).unwrap_or(0);
        let others: String =
            counts.iter().map(|(v, count)| format!(", {count} {}", v.code())).collect();
        let advice = if counts.is_empty() { report::debug_advice(&solution, settings) } else { "" };
        let all = counted(cases.len(), "case");
        tell(settings.json, &format!("{problem}: {accepted} of {all} accepted{others}\n{advice}"))?;
        Ok(if counts.is_empty() { Status::Passed } else { Status::SolutionFailed })
    }

    /// The outcome, and what there is to say about a failure.
    fn try_case(
        &self,
        solution: &Solution,
        case: &Case,
        runner: &Runner,
    ) -> Result<(Outcome, String)> {
        let test = case.read()?;
        let outcome = self.judge.judge(solution, &test, runner);
        let outcome = outcome.map_err(|error| error.about(&shown(&case.input)))?;
        if outcome.verdict == Verdict::Accepted {
            return Ok((outcome, String::new()));
        }
        let input = section("input", &head(&test.input, INPUT_LINES));
        let details =
            input + &indented(&outcome.reason, 0) + &report::side_output(&outcome, solution);
        Ok((outcome, details))
    }

    fn json(&self, case: &Case, verdict: Verdict, run: Option<&Run>) -> Result<()> {
        if !self.settings.json {
            return Ok(());
        }
        let object = Object::default()
            .text("problem", self.problem)
            .text("case", &case.name.to_string_lossy())
            .text("verdict", verdict.code())
            .value("seconds", format!("{:.6}", run.map_or(0.0, |run| run.wall.as_secs_f64())))
            .value("memory_kib", run.map_or(0, |run| run.peak_kib));
        print(&format!("{object}\n"))
    }
}
