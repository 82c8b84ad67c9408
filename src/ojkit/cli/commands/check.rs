//! `check`: judges a solution on a problem's cases.

use crate::base::error::{Context, Error, Result, Status, fault};
use crate::base::text::shown;
use crate::cli::flags::{CHECKING, Flag, JUDGING, RUNNING};
use crate::cli::options::Options;
use crate::cli::report::check::{self as report, CheckReport, JudgedCase};
use crate::cli::resolve::resolve;
use crate::cli::terminal::{complain, tell};
use crate::cli::usage::Usage;
use crate::judge::{Case, Judge, Outcome, Verdict};
use crate::problem::{CaseJudge, Cases, Checkout, Judgement, NamedCase, Problem};
use crate::process::{Pool, PoolEvent};
use crate::value::signature::Signature;
use std::fs;
use std::slice;
use std::time::Duration;

pub const USAGE: Usage = Usage {
    name: "check",
    summary: "Judge a solution on a problem's cases",
    synopsis: "[FILE | PROBLEM [SOLUTION]] [OPTIONS]",
    about: "FILE is a .cpp, .py, .java, .kt, .js, .c or .rs file, or an executable. The cases of a.cpp are in
testdata/a/, in test/ and beside a.cpp. With no FILE, every problem of the checkout is judged.
Exit status: 0 all accepted, 1 a solution failed, 2 the call or the test data is at fault.",
    operands: 0..=2,
    flags: &[CHECKING, RUNNING, JUDGING],
    example: "a.cpp --time-limit 2",
};

pub fn run(options: &Options) -> Result<Status> {
    if !options.operands.is_empty() {
        return check(options, &mut Pool::new()?);
    }
    let is_for_one_problem =
        |flag: &Flag| matches!(flag, Flag::Dir | Flag::Examples | Flag::Case | Flag::Ref);
    if let Some(given) = options.typed.iter().find(|given| is_for_one_problem(&given.flag)) {
        return given.refuse("needs a PROBLEM or a FILE");
    }
    check_every_problem(options)
}

/// Judges each problem of the checkout. One that is broken does not stop the others.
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
    if problem.is_empty() {
        return problem.refuse_for_lack_of_cases(&problem.cases(None));
    }
    // A reference is built only for a lone input, so a slip in its name might go unseen.
    for reference in &typed.settings.references {
        fs::metadata(reference).cannot("read", reference)?;
    }
    let judge = problem.build_judge(pool.runner()?)?;
    let solution = match problem.build_solution(problem.preparation(), pool.runner()?) {
        Err(Error::Compile(complaints)) => return does_not_compile(problem, options, &complaints),
        built => built?,
    };
    let mut cases = problem.cases(solution.function.as_ref());
    if cases.list.is_empty() {
        return problem.refuse_for_lack_of_cases(&cases);
    }
    problem.answer_lone_inputs(
        &mut cases,
        options.case.as_deref(),
        &solution,
        &judge,
        pool.runner()?,
    )?;
    problem.try_checker(&judge, &cases, pool.runner()?)?;
    judge.refuse_lax_checker()?;
    let chosen = match &options.case {
        Some(name) => slice::from_ref(cases.named(name)?),
        None => &cases.list,
    };

    tell(options.json, &report::heading(problem, &cases, &solution, &judge))?;
    pool.jobs = options.jobs().min(chosen.len());
    let mut report = CheckReport::new(problem, options, &solution, chosen);
    let judged = judge_all(&mut report, &judge, pool)
        .and_then(|()| examine_with_checks(&mut report, &judge, pool));
    report.print_held_json()?;
    judged?;
    judge.refuse_lax_checker()?;
    let status = report.finish()?;

    if options.case.is_none() {
        problem.refuse_half_pairs(&cases)?;
    }
    if status == Status::Passed {
        require_a_whole_pass(problem, options, &cases)?;
    }
    Ok(status)
}

/// An error if no case has an answer, or if a page's examples are missing from a run of all cases.
fn require_a_whole_pass(problem: &Problem, options: &Options, cases: &Cases) -> Result<()> {
    if !cases.list.iter().any(|case| problem.can_check(case)) {
        return problem.refuse_for_lack_of_cases(cases);
    }
    if options.case.is_some() { Ok(()) } else { cases.refuse_page_faults() }
}

fn does_not_compile(problem: &Problem, options: &Options, complaints: &str) -> Result<Status> {
    let cases = problem.cases(Some(&Signature::unknown()));
    let checked = cases.list.iter().filter(|case| problem.can_check(case));
    report::compile_error(problem, options, complaints, checked)?;
    problem.refuse_half_pairs(&cases)?;
    Ok(Status::SolutionFailed)
}

fn judge_all<'a>(report: &mut CheckReport<'a>, judge: &Judge, pool: &mut Pool) -> Result<()> {
    let CheckReport { problem, options, solution, cases, .. } = *report;
    let mut waiting = cases.iter();
    pool.in_order(
        |_| waiting.next(),
        |runner, case| {
            Ok((
                case,
                judge_one(&CaseJudge { problem, solution, reference: None, judge, runner }, case)?,
            ))
        },
        |event| {
            let PoolEvent::Done((case, judgement)) = event else { return Ok(true) };
            let has_passed = judgement.outcome.passed();
            report.add(case, judgement)?;
            Ok(has_passed || !options.fail_fast)
        },
    )
}

fn judge_one(case_judge: &CaseJudge, named: &NamedCase) -> Result<Judgement> {
    match case_judge.judge(named) {
        // Another solution's case may not even fit the function, which must not end the run.
        Err(Error::Fault(why)) if !case_judge.problem.doubtful_files(named).is_empty() => {
            let outcome = Outcome::new(Verdict::WrongAnswer, Duration::ZERO, 0).rejected(why);
            Ok(Judgement { case: named.read(false)?, outcome, undecided: None })
        }
        other => other.map_err(|error| error.about(&named.shown_location())),
    }
}

/// Builds the solution with checks, and runs that on the cases which have their plain verdicts.
fn examine_with_checks(report: &mut CheckReport, judge: &Judge, pool: &mut Pool) -> Result<()> {
    let checked = match report.problem.build_checked(report.solution, pool.runner()?) {
        Err(Error::Compile(complaints)) => {
            report.note_no_checked_build(&complaints);
            None
        }
        built => built?,
    };
    let Some(checked) = checked else { return Ok(()) };
    let fail_fast = report.options.fail_fast;
    let mut waiting = report.judged.clone().into_iter().enumerate();
    pool.in_order(
        |_| waiting.next(),
        |runner, (at, judged): (usize, JudgedCase)| {
            let case: Case = judged.read(judge.is_exact())?;
            Ok((at, checked.examine(judged.outcome, judge, &case, runner)?, case))
        },
        |event| {
            let PoolEvent::Done((at, outcome, case)) = event else { return Ok(true) };
            let has_passed = outcome.passed();
            report.revise(at, outcome, &case)?;
            Ok(has_passed || !fail_fast)
        },
    )
}
