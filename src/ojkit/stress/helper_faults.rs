//! Reports a generator that makes only one input, or a reference that gives no answer. A search
//! with such a helper must not look like a verdict.

use super::generator::Replay;
use super::input::Schedule;
use super::reference::Reference;
use super::settings::StressSettings;
use super::tally::Tally;
use super::tester::Tester;
use crate::base::error::{Result, fault};
use crate::judge::Program;
use crate::process::{Pool, Runner};

/// The number of equal inputs that shows a generator to ignore its seed.
const TOO_MANY_ALIKE: usize = 10;
/// The number of further inputs on which a silent reference may show that it can print.
const CHANCES_TO_PRINT: usize = 48;

/// An error if the generator had no variety, or the reference no answers. `schedule` is a new one.
pub fn refuse(
    tester: &Tester,
    tally: &Tally,
    schedule: Schedule,
    settings: &StressSettings,
    pool: &mut Pool,
) -> Result<()> {
    if let Some(generator) = tester.programs.generator_program() {
        refuse_one_input(generator, tally, settings)?;
    }
    let Some(reference) = &tester.reference else { return Ok(()) };
    if tally.failed() == 0 && !(tally.has_compared() && reference.has_safe_size()) {
        return refuse_no_answer(reference, settings);
    }
    // A checker can do without answers.
    if tally.failed() == 0 && tester.programs.judge.checker.is_some() {
        return Ok(());
    }
    refuse_empty_answers(tester, reference, schedule, pool.runner()?)
}

fn refuse_one_input(generator: &Program, tally: &Tally, settings: &StressSettings) -> Result<()> {
    let title = generator.title();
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

fn refuse_no_answer(reference: &Reference, settings: &StressSettings) -> Result<()> {
    // A large input that is replayed for its limits is expected to have no answer.
    if matches!(settings.replay, Some(Replay::Shape(_))) {
        return Ok(());
    }
    let report = reference.smallest_failure().map(|failure| failure.report).unwrap_or_default();
    fault(format!(
        "{report}It answered no input that is clearly smaller, so the others cannot be compared. \
         Make the generator's inputs smaller, or mend the reference."
    ))
}

fn refuse_empty_answers(
    tester: &Tester,
    reference: &Reference,
    mut schedule: Schedule,
    runner: &Runner,
) -> Result<()> {
    for _ in 0..CHANCES_TO_PRINT {
        if reference.has_printed() {
            return Ok(());
        }
        if let Some(input) = (schedule(runner)?.recipe)(runner)?
            && reference.may_answer(&input)
        {
            reference.answer(&input, tester.launch_for(&input), runner)?;
        }
    }
    if reference.has_printed() || !reference.has_answered() {
        return Ok(());
    }
    let title = reference.program.title();
    fault(format!("{title} never gave an answer: it prints or returns nothing"))
}
