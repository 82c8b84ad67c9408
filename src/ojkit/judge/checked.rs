//! Runs a solution's checked build on a case that its plain build has been judged on.
//!
//! The plain build is the judge's, so it gives the verdict, the time and the memory. The checked
//! build turns that verdict into an RE if one of its checks fails, and puts an AC in doubt if its
//! own output is wrong.

use super::case::Case;
use super::judging::Judge;
use super::outcome::{CheckResult, Outcome};
use super::prepare::Preparation;
use super::program::{Launch, Program};
use super::style::StyleHints;
use super::verdict::Verdict;
use crate::base::error::{Error, Result};
use crate::base::lock;
use crate::languages::{Checks, OVERFLOW, Style};
use crate::process::{Limits, Runner};
use std::sync::Mutex;
use std::time::Duration;

/// How many times the plain build's time, memory and stack a checked build may take.
const SLOWDOWN: u32 = 40;
const GROWTH: u64 = 4;
/// The time that it gets on any case. A sanitizer takes a moment to name a line.
const LEAST_TIME: Duration = Duration::from_secs(2);
/// The plain time from which a case counts as slow.
const SLOW_CASE: Duration = Duration::from_millis(20);
/// The processor time that the usual checks get for all the slow cases together.
const TIME_FOR_SLOW_CASES: Duration = Duration::from_secs(10);

pub struct CheckedBuild {
    pub program: Program,
    /// The time that is left for slow cases.
    time_left: Mutex<Duration>,
}

impl CheckedBuild {
    /// Builds a solution again with checks. `None` if its language has none of that level, and
    /// `Error::Compile` if the compiler cannot add them.
    pub fn of(
        plain: &Program,
        preparation: Preparation,
        checks: Option<Checks>,
        runner: &Runner,
    ) -> Result<Option<CheckedBuild>> {
        if !plain.has_checks_for(checks) {
            return Ok(None);
        }
        let Limits { time, memory_mib, .. } = preparation.limits.relaxed();
        let memory_mib = memory_mib.max(GROWTH * plain.limits.memory_mib);
        let limits = Limits { time, memory_mib, stack_mib: Limits::DEFAULT.stack_mib };
        let style = Some(if plain.function.is_some() { Style::Function } else { Style::Stdin });
        let preparation = Preparation { checks, style, limits, ..preparation };
        let program = preparation.program(&plain.path, StyleHints::default(), runner)?;
        let time = if checks == Some(Checks::All) { Duration::MAX } else { TIME_FOR_SLOW_CASES };
        Ok(Some(CheckedBuild { program, time_left: Mutex::new(time) }))
    }

    /// The plain build's outcome on a case, as the checks leave it.
    pub fn examine(
        &self,
        plain: Outcome,
        judge: &Judge,
        case: &Case,
        runner: &Runner,
    ) -> Result<Outcome> {
        let Some(checked) = self.run(&plain, judge, case, runner)? else {
            return Ok(Outcome { check_result: CheckResult::OverLimit, ..plain });
        };
        let overflow = checked.stderr.lines().find(|line| line.contains(OVERFLOW));
        let check_result = match (checked.check_result, checked.verdict) {
            (CheckResult::FoundFault, _) => return Ok(with_fault(plain, checked)),
            (_, Verdict::WrongAnswer) if plain.passed() && overflow.is_some() => {
                return Ok(with_fault(plain, checked));
            }
            (_, Verdict::WrongAnswer) if plain.passed() => {
                return Ok(with_another_answer(plain, checked));
            }
            (_, Verdict::Accepted | Verdict::WrongAnswer) => CheckResult::Clean,
            (_, Verdict::RuntimeError) => CheckResult::CouldNotRun,
            _ => CheckResult::OverLimit,
        };
        let mut outcome = Outcome { check_result, ..plain };
        if let (false, Some(line)) = (outcome.passed(), overflow) {
            outcome.reason =
                format!("{}\nThe checked build saw: {line}", outcome.reason.trim_end());
        }
        Ok(outcome)
    }

    /// The checked build's own outcome. `None` if there is no time left for the case.
    fn run(
        &self,
        plain: &Outcome,
        judge: &Judge,
        case: &Case,
        runner: &Runner,
    ) -> Result<Option<Outcome>> {
        let is_slow = plain.time > SLOW_CASE;
        let mut wait = LEAST_TIME;
        if plain.verdict != Verdict::TimeLimit {
            wait = (wait + SLOWDOWN * plain.time).min(self.program.limits.time);
        }
        if is_slow {
            wait = wait.min(*lock(&self.time_left));
        }
        if wait < plain.time.min(LEAST_TIME) {
            return Ok(None);
        }
        let outcome =
            judge.run(&self.program, case, runner, Launch { warm: false, wait: Some(wait) });
        if is_slow && let Ok(ran) = &outcome {
            let mut left = lock(&self.time_left);
            *left = left.saturating_sub(ran.time);
        }
        let outcome = match outcome {
            Ok(ran) if case.answer.is_some() => {
                judge.check(ran, &self.program, case, runner, false)
            }
            other => other,
        };
        match outcome {
            // A helper that fails on this second output must not cost the verdict in hand.
            Err(Error::Fault(_)) => {
                Ok(Some(Outcome::new(Verdict::RuntimeError, Duration::ZERO, 0)))
            }
            other => other.map(Some),
        }
    }
}

/// The RE for a failed check, with the plain build's time and memory.
fn with_fault(plain: Outcome, checked: Outcome) -> Outcome {
    let what =
        if checked.stderr.is_empty() { format!(" ({})", checked.reason) } else { String::new() };
    let without = match plain.verdict {
        Verdict::Accepted => "it passes here, but a judge may fail it".into(),
        verdict => format!("it gets {}", verdict.code()),
    };
    Outcome {
        check_result: CheckResult::FoundFault,
        reason: format!("the checked build found a fault{what}; without the checks {without}"),
        doubt: checked.doubt,
        stderr: checked.stderr,
        ..Outcome::new(Verdict::RuntimeError, plain.time, plain.peak_kib)
    }
}

/// The doubtful WA for an output that is wrong only in the checked build.
fn with_another_answer(plain: Outcome, checked: Outcome) -> Outcome {
    let doubt = "the plain build is right, but the checked build gives a wrong answer. Look for a variable \
                 without a first value. If the solution goes by the clock or by chance, give --no-debug.";
    Outcome {
        check_result: CheckResult::Differed,
        doubt: Some(doubt.into()),
        reason: format!("only the checked build is wrong: {}", checked.reason),
        time: plain.time,
        peak_kib: plain.peak_kib,
        ..checked
    }
}
