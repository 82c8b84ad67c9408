//! Refuses a search that has checked nothing, as when the generator makes only one input or the
//! reference gives no answer. Such a search must not look like a verdict.

use super::answers::{Answers, ReferenceFailure};
use super::generator::{Generator, Replay};
use super::input::Schedule;
use super::programs::Programs;
use super::settings::{Deadline, StressSettings};
use super::tally::Tally;
use super::tester::Tester;
use crate::base::error::{Result, fault};
use crate::base::text::shown;
use crate::process::{Pool, Runner};

/// The number of equal inputs that shows a generator to ignore its seed.
const TOO_MANY_ALIKE: usize = 10;
/// The number of further inputs on which a silent reference may show that it can print.
const CHANCES_TO_PRINT: usize = 48;

/// An error if the search has checked nothing. `schedule` is a new one.
pub fn refuse(
    tester: &Tester,
    tally: &Tally,
    schedule: Schedule,
    settings: &StressSettings,
    pool: &mut Pool,
) -> Result<()> {
    let has_barely_begun = matches!(settings.deadline, Deadline::At(_))
        && (1..TOO_MANY_ALIKE).contains(&tally.declined);
    if tally.judged() == 0 && (tally.cut_off > 0 || has_barely_begun) {
        return fault(
            "--seconds ran out before the first input was judged. The generator or another helper is slow, or loops.",
        );
    }
    let judge = &tester.programs.judge;
    let has_passed = tally.failed() == 0;
    // The command ends in an error of its own, below the report that shows such an input.
    if has_passed && tally.has_skipped_most() {
        return Ok(());
    }
    if !tester.programs.generators.is_empty() {
        refuse_one_input(&tester.programs.generators, tally, settings)?;
    }
    if has_passed {
        judge.refuse_lax_checker()?;
    }
    let Some(answers) = tester.answers.first() else {
        return refuse_silent_solution(tester.programs, tally);
    };
    // An interactor may have decided each case by itself.
    if judge.interactor.is_some() && !answers.was_asked() {
        return Ok(());
    }
    if has_passed && !(tally.has_compared && answers.has_safe_size()) {
        return refuse_no_answer(answers, settings);
    }
    // A checker can do without answers.
    if has_passed && judge.checker.is_some() {
        return Ok(());
    }
    refuse_empty_answers(tester, answers, schedule, pool.runner()?)
}

/// An error if the pass of one input, which is at `location`, has checked no answer.
pub fn refuse_for_one_input(tester: &Tester, tally: &Tally, location: &str) -> Result<()> {
    let Programs { solution, judge, .. } = tester.programs;
    judge.refuse_lax_checker()?;
    let reference = tester.answers.first();
    reference.map(Answers::refuse_silence).transpose()?;
    if tally.uncompared() == 0 || reference.is_none() && judge.checker.is_some() {
        return Ok(());
    }
    let step = match reference.and_then(Answers::smallest_failure) {
        Some(failure) => failure.report + "Give a reference that can answer this input.",
        None => "Give a reference (stress/brute.* or --ref).".into(),
    };
    let name = shown(&solution.path);
    fault(format!(
        "{name} runs to its end on {location}, but there is no answer to compare.\n{step}"
    ))
}

/// An error if a pass only shows that a program which does nothing takes no time.
fn refuse_silent_solution(programs: &Programs, tally: &Tally) -> Result<()> {
    let Programs { solution, judge, .. } = programs;
    if tally.failed() > 0 || tally.has_printed || tally.has_compared || judge.interactor.is_some() {
        return Ok(());
    }
    let step = if solution.function.is_some() {
        "A function must return its answer, and not print it."
    } else {
        "If it buffers its output, flush that. If it only defines a function or a class, call that and print the result, or name the function solution."
    };
    let name = shown(&solution.path);
    fault(format!(
        "{name} prints or returns nothing on any input, so a pass would show nothing. {step}"
    ))
}

fn refuse_one_input(
    generators: &[Generator],
    tally: &Tally,
    settings: &StressSettings,
) -> Result<()> {
    let title = Vec::from_iter(generators.iter().map(|own| own.program().title())).join(" and ");
    if tally.judged() == 0 {
        return fault(format!("{title} gave no input"));
    }
    let tries = (1 + tally.repeats).min(settings.cases.unwrap_or(usize::MAX));
    if tally.failed() == 0 && tally.judged() == 1 && tries >= TOO_MANY_ALIKE {
        return fault(format!(
            "{title} gave one and the same input {tries} times; seed it with its first argument"
        ));
    }
    Ok(())
}

fn refuse_no_answer(answers: &Answers, settings: &StressSettings) -> Result<()> {
    // A large input that is replayed for its limits is expected to have no answer.
    if matches!(settings.replay, Some(Replay::Shape(_))) {
        return Ok(());
    }
    let Some(ReferenceFailure { report, .. }) = answers.smallest_failure() else {
        return fault(
            "--seconds ran out before the reference had answered any input, so nothing was compared",
        );
    };
    fault(format!(
        "{report}It answered no input that is clearly smaller, so the others cannot be compared. \
         Make the generator's inputs smaller, or mend the reference."
    ))
}

fn refuse_empty_answers(
    tester: &Tester,
    answers: &Answers,
    mut schedule: Schedule,
    runner: &Runner,
) -> Result<()> {
    for _ in 0..CHANCES_TO_PRINT {
        if answers.has_printed() {
            break;
        }
        if let Some(request) = schedule(runner)?
            && let Some(input) = (request.recipe)(runner)?
            && answers.may_answer(&input)
        {
            answers.answer(&input, None, tester.launch_for(&input), runner)?;
        }
    }
    answers.refuse_silence()
}
