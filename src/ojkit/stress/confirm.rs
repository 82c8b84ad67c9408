//! Turns the failures of a search into counterexamples: shrinks each, and confirms it in fresh
//! processes.

use super::candidate_tester::{CandidateTester, add_if_new_kind};
use super::failure::{Counterexample, FRESH_RUNS, Failure};
use super::input::Reproduction;
use super::programs::Programs;
use super::settings::StressSettings;
use super::shrink::shrink;
use super::tester::Tester;
use super::viewer::Viewer;
use crate::base::error::{Error, Result};
use crate::base::text::shown;
use crate::judge::{Case, Launch, Outcome, Verdict};
use crate::process::{Pool, Runner, interrupt};

const ONLY_WARM: &str = "failed only in a process that ojkit had kept running. Look for what differs from run to run, \
                         such as chance, the clock or a file. If there is nothing, the solution may be right.";

/// One counterexample for each kind of failure, also for the kinds that only shrinking meets.
pub fn shrink_and_confirm(
    tester: &Tester,
    mut failures: Vec<Failure>,
    settings: &StressSettings,
    pool: &mut Pool,
    viewer: &mut Viewer,
) -> Result<Vec<Counterexample>> {
    let mut counterexamples = Vec::new();
    let mut done = 0;
    while let Some(first) = failures.get(done).cloned() {
        done += 1;
        let mut candidates = CandidateTester::new(tester, pool, settings.shrink_time, viewer);
        let mut smallest = first.clone();
        if is_worth_shrinking(&first, settings) {
            smallest = shrink(&mut candidates, smallest)?;
        }
        let CandidateTester { end: shrink_end, other_failures, .. } = candidates;
        // An illegal input is a likelier cause of another failure than a second bug is.
        if !first.input.origin.may_be_illegal() {
            other_failures.into_iter().for_each(|other| add_if_new_kind(&mut failures, other));
        }

        viewer.show_stoppable("confirming");
        let runner = pool.runner()?;
        let mut failure = confirm_either(tester, smallest, first, runner)?;
        add_answer(tester, &mut failure, settings, runner)?;
        let Programs { solution, judge, .. } = tester.programs;
        judge.add_unflushed_output(&mut failure.outcome, solution, &failure.case, runner)?;
        if !failure.outcome.check_result.has_failed() {
            failure.outcome = tester.with_checks(failure.outcome, &failure.case, runner)?;
        }

        let reproduction = reproduction(&failure, runner)?;
        counterexamples
            .push(Counterexample { shrink_end, ..Counterexample::new(failure, reproduction) });
    }
    // The checked build may have turned several kinds into RE.
    counterexamples.sort_by_key(|found| (found.failure.kind(), found.failure.input.text.len()));
    counterexamples.dedup_by_key(|found| found.failure.kind());
    Ok(counterexamples)
}

/// Whether a failure is shrunk. A TLE is not: each step would cost a time limit, and the last would
/// be barely over it.
fn is_worth_shrinking(failure: &Failure, settings: &StressSettings) -> bool {
    settings.replay.is_none() && failure.outcome.verdict != Verdict::TimeLimit
}

/// The smallest failure, unless only the first one repeats.
fn confirm_either(
    tester: &Tester,
    smallest: Failure,
    first: Failure,
    runner: &Runner,
) -> Result<Failure> {
    let smallest = confirm(tester, smallest, runner)?;
    if smallest.fresh_passes < FRESH_RUNS || !smallest.was_shrunk {
        return Ok(smallest);
    }
    let first = confirm(tester, first, runner)?;
    Ok(if first.fresh_passes < FRESH_RUNS { first } else { smallest })
}

/// Tries a WA or an RE again in fresh processes. A run that is over a limit has had one already,
/// and so has the checked build.
pub fn confirm(tester: &Tester, mut failure: Failure, runner: &Runner) -> Result<Failure> {
    let Outcome { verdict, check_result, .. } = failure.outcome;
    if failure.was_repeated || verdict.is_over_a_limit() || check_result.has_failed() {
        return Ok(failure);
    }
    if let (Some(answers), None, Some(_), Some(_)) = (
        tester.answers.first(),
        &failure.input.answer,
        &failure.case.answer,
        &failure.outcome.output,
    ) {
        answers.refuse_second_answer(&failure, runner)?;
    }
    for _ in 0..FRESH_RUNS {
        // After Ctrl-C, one failure in a fresh process is enough.
        if interrupt::was_caught() && !failure.outcome.is_warm {
            break;
        }
        let outcome = tester.run_again(&failure.case, Launch::FRESH, runner)?;
        if outcome.passed() {
            failure.fresh_passes += 1;
        } else if failure.outcome.is_warm {
            failure.outcome = outcome;
        }
    }
    failure.was_repeated = true;
    if failure.is_unconfirmed() {
        let name = shown(&tester.programs.solution.path);
        failure.outcome.doubt = Some(format!("{name} {ONLY_WARM}"));
        failure.is_caused_by_worker = always_fails_in_a_worker(tester, &failure.case, runner)?;
    }
    Ok(failure)
}

fn always_fails_in_a_worker(tester: &Tester, case: &Case, runner: &Runner) -> Result<bool> {
    if !tester.programs.solution.has_worker() {
        return Ok(false);
    }
    for _ in 0..FRESH_RUNS {
        if tester.run_again(case, Launch::WARM, runner)?.passed() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Gets the answer for a crash that was found without the reference. A case to save is worth a wait.
fn add_answer(
    tester: &Tester,
    failure: &mut Failure,
    settings: &StressSettings,
    runner: &Runner,
) -> Result<()> {
    let (Some(answers), None) = (tester.answers.first(), &failure.case.answer) else {
        return Ok(());
    };
    let input = &failure.input;
    if answers.will_answer(input)
        || settings.saves_failures
            && answers.may_answer(input)
            && tester.programs.judge.interactor.is_none()
    {
        failure.case.answer = answers.answer(input, None, Launch::FRESH, runner)?.given();
    }
    Ok(())
}

fn reproduction(failure: &Failure, runner: &Runner) -> Result<Reproduction> {
    match failure.input.origin.reproduction(&failure.input.text, runner) {
        // The generator has made the input once, and now fails to.
        Err(Error::Fault(_)) => Ok(Reproduction::Impossible),
        other => other,
    }
}
