//! Judges one solution on its problem's cases, and reports as it goes.

use crate::base::error::{Context, Error, Result, Status, fault};
use crate::base::text::shown;
use crate::cli::flags::Flag;
use crate::cli::options::Options;
use crate::cli::report::check::{self as report, CheckReport, JudgedCase};
use crate::cli::report::overview::Checked;
use crate::cli::words::Given;
use crate::judge::{Case, CheckResult, Judge, Outcome, Verdict};
use crate::problem::{CaseJudge, Cases, FailedCase, Judgement, NamedCase, Problem};
use crate::process::{Pool, PoolEvent};
use crate::value::signature::Signature;
use std::fs;
use std::slice;
use std::time::Duration;

pub fn judge(mut problem: Problem, options: &Options, pool: &mut Pool) -> Result<Checked> {
    if let Some(name) = &options.case {
        problem.add_case_if_a_file(name)?;
    }
    let problem = &problem;
    if problem.is_empty() {
        return problem.refuse_for_lack_of_cases(&problem.cases(None));
    }
    // A reference is built only for a lone input, so a slip in its name might go unseen.
    for Given { value: reference, .. } in
        options.typed.iter().filter(|given| given.flag == Flag::Ref)
    {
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
    let only = options
        .case
        .as_deref()
        .map(|name| cases.named(name))
        .transpose()?
        .map(|case| case.name.clone());
    problem.answer_lone_inputs(&mut cases, only.as_deref(), &solution, &judge, pool.runner()?)?;
    problem.try_checker(&judge, &cases, pool.runner()?)?;
    judge.refuse_lax_checker()?;
    let chosen = match &options.case {
        Some(name) => slice::from_ref(cases.named(name)?),
        None => &cases.list,
    };

    options.tell(&report::heading(problem, &cases, &solution, &judge))?;
    pool.jobs = options.jobs().min(chosen.len());
    let mut report = CheckReport::new(problem, options, &solution, chosen);
    let judged = judge_all(&mut report, &cases, &judge, pool)
        .and_then(|()| examine_with_checks(&mut report, &cases, &judge, pool));
    report.print_held_json()?;
    judged?;
    judge.refuse_lax_checker()?;
    let (verdict, counts) = (report.verdict(), report.counts());
    let status = report.finish()?;

    if options.case.is_none() {
        problem.refuse_half_pairs(&cases)?;
    }
    if status == Status::Passed {
        require_a_whole_pass(problem, options, &cases, chosen)?;
    }
    Ok(Checked { verdict, counts, status })
}

/// An error if no chosen case has an answer, or if a page's examples are missing from a run of all cases.
fn require_a_whole_pass(
    problem: &Problem,
    options: &Options,
    cases: &Cases,
    chosen: &[NamedCase],
) -> Result<()> {
    match (chosen.iter().any(|case| problem.can_check(case)), &options.case) {
        (true, Some(_)) => Ok(()),
        (true, None) => cases.refuse_page_faults(),
        (false, Some(name)) => fault(format!(
            "{} has no answer to compare: add its .out file, or give --ref",
            shown(name)
        )),
        (false, None) => problem.refuse_for_lack_of_cases(cases),
    }
}

fn does_not_compile(problem: &Problem, options: &Options, complaints: &str) -> Result<Checked> {
    let cases = problem.cases(Some(&Signature::unknown()));
    let checked = cases.list.iter().filter(|case| problem.can_check(case));
    report::compile_error(problem, options, complaints, checked)?;
    problem.refuse_half_pairs(&cases)?;
    Ok(Checked {
        verdict: Verdict::CompileError,
        counts: "does not compile".into(),
        status: Status::SolutionFailed,
    })
}

fn judge_all<'a>(
    report: &mut CheckReport<'a>,
    all: &Cases,
    judge: &Judge,
    pool: &mut Pool,
) -> Result<()> {
    let CheckReport { problem, options, solution, cases, .. } = *report;
    let mut waiting = cases.iter();
    pool.in_order(
        |_| waiting.next(),
        |runner, named| {
            let case_judge = CaseJudge { problem, solution, reference: None, judge, runner };
            Ok((named, judge_one(&case_judge, named)?))
        },
        |event| {
            let PoolEvent::Done((named, mut judged)) = event else { return Ok(true) };
            let has_passed = judged.outcome.passed();
            let mut test = None;
            if !has_passed && report.has_room_for_details() {
                // The pool's own runners are busy with the next cases.
                let (mut spare, Judgement { case, outcome, .. }) = (Pool::new()?, &mut judged);
                judge.add_unflushed_output(outcome, solution, case, spare.runner()?)?;
                let failed = FailedCase { solution, judge, case, outcome };
                test = problem.failing_test(&failed, all, spare.runner()?)?;
            }
            report.add(named, judged, test)?;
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
fn examine_with_checks(
    report: &mut CheckReport,
    all: &Cases,
    judge: &Judge,
    pool: &mut Pool,
) -> Result<()> {
    let checked = match report.problem.build_checked(report.solution, pool.runner()?) {
        Err(Error::Compile(complaints)) => {
            report.note_no_checked_build(&complaints);
            None
        }
        built => built?,
    };
    let Some(checked) = checked else { return Ok(()) };
    report.start_checked_build();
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
            let mut test = None;
            if outcome.check_result == CheckResult::FoundFault && report.has_room_for_details() {
                let failed = FailedCase {
                    solution: &checked.program,
                    judge,
                    case: &case,
                    outcome: &outcome,
                };
                test = report.problem.failing_test(&failed, all, Pool::new()?.runner()?)?;
            }
            report.revise(at, outcome, &case, test)?;
            Ok(has_passed || !fail_fast)
        },
    )
}
