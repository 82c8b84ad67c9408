//! Stress testing: one search for failures and one shrinker, over any source of inputs.
//!
//! A `source` gives a plan. `search` follows it, with `tester` judging each input, and `shrink_and_confirm`
//! shrinks and confirms what fails.

mod candidates;
mod confirm;
pub mod generator;
pub mod input;
mod programs;
mod queue;
mod reference;
mod reference_limit;
mod search;
mod shrink;
mod stopping;
mod subject;
mod tally;
mod tester;
mod translate;

pub use candidates::Ending;
pub use confirm::Counterexample;
pub use programs::Programs;
pub use queue::Deadline;
pub use reference::GaveOut;
pub use subject::{Budget, Progress, Subject};
use tally::Tally;
pub use tester::Failure;

use crate::base::error::{Error, Result, fault};
use crate::process::{Pool, Runner};
use confirm::{Settled, shrink_and_confirm};
use input::{Source, Stage};
use search::Search;
use stopping::Stopping;
use tester::Tester;

/// One and the same input so often is a generator that ignores its seed.
const TOO_MANY_ALIKE: usize = 10;
/// Inputs that a reference gets to show that it can print.
const CHANCES_TO_PRINT: usize = 48;

/// All that came of one run of `stress`.
pub struct StressResult {
    pub tally: Tally,
    pub findings: Vec<Counterexample>,
    /// Whether the source ran out of new inputs.
    pub has_run_dry: bool,
    pub reference_gave_out: GaveOut,
    /// A helper's failure that ended the search after it had found something.
    pub late_fault: Option<Error>,
}

pub fn hunt(
    subject: Subject,
    source: &dyn Source,
    budget: &Budget,
    pool: &mut Pool,
    progress: Progress,
) -> Result<StressResult> {
    let mut allows_warm = budget.only.is_none() && subject.has_warm_programs();
    loop {
        let tester = Tester::new(subject, allows_warm);
        let mut search = Search::new(&tester, Stopping::new(budget.cases, source.further_cases()));
        match &budget.only {
            Some(step) => search.judge_only(step, pool.runner()?)?,
            None => search.follow(source.plan(budget.seed), budget, pool, progress)?,
        }
        refuse_a_generator_without_variety(subject, &search.tally, budget)?;
        refuse_a_reference_without_answers(&tester, &search.tally, source, budget, pool.runner()?)?;

        let has_run_dry = search.has_run_dry();
        let Search { tally, leads, late_fault, .. } = search;
        match shrink_and_confirm(&tester, leads, budget, pool, progress)? {
            Settled::WarmRunsMisled => allows_warm = false,
            Settled::Findings(findings) => {
                let reference_gave_out = tester.reference.map_or(GaveOut::No, |own| own.gave_out());
                return Ok(StressResult {
                    tally,
                    findings,
                    has_run_dry,
                    reference_gave_out,
                    late_fault,
                });
            }
        }
    }
}

/// A search that tried next to nothing must not look like a verdict.
fn refuse_a_generator_without_variety(
    subject: Subject,
    tally: &Tally,
    budget: &Budget,
) -> Result<()> {
    let Some(generator) = subject.generator else { return Ok(()) };
    let title = generator.title();
    if tally.judged() == 0 {
        return fault(format!("{title} gave no input"));
    }
    let tries = (1 + tally.repeats).min(budget.cases.unwrap_or(usize::MAX));
    if tally.failed() == 0 && tally.judged() == 1 && tries >= TOO_MANY_ALIKE {
        return fault(format!(
            "{title} gave one and the same input {tries} times; seed it with its first argument"
        ));
    }
    Ok(())
}

/// Nor must a search that compared nothing.
fn refuse_a_reference_without_answers(
    tester: &Tester,
    tally: &Tally,
    source: &dyn Source,
    budget: &Budget,
    runner: &Runner,
) -> Result<()> {
    let Some(reference) = &tester.reference else { return Ok(()) };
    let title = reference.program.title();
    if tally.failed() == 0 && !tally.has_compared() {
        // A large input that is replayed for its limits is expected to have no answer.
        if budget.only.as_ref().is_some_and(|step| step.stage == Stage::Medium) {
            return Ok(());
        }
        let count = tally.judged();
        return fault(format!(
            "{title} was over its limits on every input, {count} in all; make them smaller"
        ));
    }
    // A checker can do without answers.
    if tally.failed() == 0 && tester.subject.judge.checker.as_ref().is_some() {
        return Ok(());
    }
    let mut plan = source.plan(budget.seed);
    for _ in 0..CHANCES_TO_PRINT {
        if reference.has_printed() {
            return Ok(());
        }
        if let Some(input) = plan.next(runner)?.recipe.make(runner)?
            && reference.may_answer(&input)
        {
            reference.answer(&input, true, None, runner)?;
        }
    }
    if reference.has_printed() || !reference.has_answered() {
        return Ok(());
    }
    fault(format!("{title} never gave an answer: it prints or returns nothing"))
}
