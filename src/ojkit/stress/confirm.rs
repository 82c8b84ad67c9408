//! Turns what the search has found into what is reported: shrunk, confirmed and ready to reproduce.

use super::candidates::{CandidateTester, Ending};
use super::input::Reproduction;
use super::search::Lead;
use super::shrink::shrink;
use super::subject::{Budget, Progress};
use super::tester::{Failure, FailureKind, Tester};
use crate::base::error::{Error, Result};
use crate::judge::Verdict;
use crate::process::{Pool, Runner};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// A failure that is as small as it could be made.
pub struct Counterexample {
    pub failure: Failure,
    /// The case that led to it, counted from 1.
    pub case: usize,
    pub was_shrunk: bool,
    pub ending: Ending,
    pub again: Reproduction,
}

pub enum Settled {
    Findings(Vec<Counterexample>),
    /// A failure only happens in a warm process, so the search must be done again without those.
    WarmRunsMisled,
}

pub fn shrink_and_confirm(
    tester: &Tester,
    leads: BTreeMap<FailureKind, Lead>,
    budget: &Budget,
    pool: &mut Pool,
    progress: Progress,
) -> Result<Settled> {
    let from_search: BTreeSet<FailureKind> = leads.keys().copied().collect();
    let mut seen = from_search.clone();
    let mut waiting: VecDeque<Lead> = leads.into_values().collect();
    let mut findings = Vec::new();
    while let Some(Lead { failure: first, case }) = waiting.pop_front() {
        let mut lab = CandidateTester::new(tester, pool, budget.shrinking, progress);
        // Each step towards a smaller TLE would cost a time limit, and end at one that is barely over.
        let is_kept = budget.only.is_some() || first.outcome.verdict == Verdict::TimeLimit;
        let smallest = if is_kept { first.clone() } else { shrink(&mut lab, first.clone())? };
        let CandidateTester { ending, others, .. } = lab;
        let new = others.into_values().filter(|other| seen.insert(other.kind()));
        waiting.extend(new.map(|failure| Lead { failure, case }));

        let runner = pool.runner()?;
        let is_from_search = from_search.contains(&first.kind());
        let Some(mut failure) = confirm_either(tester, smallest, &first, runner)? else {
            if is_from_search {
                return Ok(Settled::WarmRunsMisled);
            }
            continue;
        };
        add_answer(tester, &mut failure, budget, runner)?;
        findings.push(Counterexample {
            was_shrunk: !is_from_search || failure.input.text != first.input.text,
            again: again(&failure, runner)?,
            failure,
            case,
            ending,
        });
    }
    findings.sort_by_key(|finding| finding.failure.kind());
    Ok(Settled::Findings(findings))
}

fn confirm_either(
    tester: &Tester,
    smallest: Failure,
    first: &Failure,
    runner: &Runner,
) -> Result<Option<Failure>> {
    match tester.confirm(smallest, runner)? {
        None => tester.confirm(first.clone(), runner),
        confirmed => Ok(confirmed),
    }
}

/// A crash on a large input was found without the reference. A case to save is worth its time.
fn add_answer(
    tester: &Tester,
    failure: &mut Failure,
    budget: &Budget,
    runner: &Runner,
) -> Result<()> {
    let Some(reference) = tester.reference.as_ref().filter(|_| failure.case.answer.is_none())
    else {
        return Ok(());
    };
    let input = &failure.input;
    if reference.will_answer(input) || budget.saves_failures && reference.may_answer(input) {
        failure.case.answer = reference.answer(input, false, None, runner)?;
    }
    Ok(())
}

fn again(failure: &Failure, runner: &Runner) -> Result<Reproduction> {
    match failure.input.recipe.again(&failure.input.text, runner) {
        // It has made the input once, and now fails to.
        Err(Error::Fault(_)) => Ok(Reproduction::Never),
        again => again,
    }
}
