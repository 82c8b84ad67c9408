//! Gets answers from the user's reference, and remembers on which inputs it has failed.

use super::failure::Failure;
use super::input::{Input, ShapeName};
use super::programs::Programs;
use super::reference_limit::{InputSize, LONG_INPUT, ReferenceLimit};
use super::series_times::SeriesTimes;
use super::skip::{Skip, SkipReason};
use crate::base::error::{Error, Result, fault};
use crate::base::lock;
use crate::judge::{Case, Launch, Outcome, Verdict};
use crate::problem::Reference;
use crate::process::Runner;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

/// The bytes up to which a crash of the reference is a fault. A brute force is written for small
/// inputs, and its stack or its arrays may end above that.
pub const SMALL_INPUT: usize = 1000;

/// A failure of the reference on an input that was too large for it.
#[derive(Clone)]
pub struct ReferenceFailure {
    input_bytes: usize,
    pub was_over_limit: bool,
    /// The lines that name the reference, and show the cause, the input and stderr.
    pub report: String,
}

/// What a reference makes of an input.
pub enum Answer {
    /// The answer in the solution's style.
    Given(Vec<u8>),
    /// The input is too much for the reference.
    Missing,
    Skipped(Skip),
}

impl Answer {
    pub fn given(self) -> Option<Vec<u8>> {
        if let Answer::Given(answer) = self { Some(answer) } else { None }
    }
}

/// A reference, and what it has shown in one search.
pub struct Answers<'a> {
    reference: Reference<'a>,
    programs: &'a Programs,
    limit: Mutex<ReferenceLimit>,
    series_times: Mutex<SeriesTimes>,
    has_printed: AtomicBool,
    differs_in_a_worker: AtomicBool,
    /// The report on the first input for which its answer was empty.
    first_silence: OnceLock<String>,
    smallest_failure: Mutex<Option<ReferenceFailure>>,
}

impl<'a> Answers<'a> {
    pub fn new(reference: Reference<'a>, programs: &'a Programs) -> Answers<'a> {
        Answers {
            reference,
            programs,
            limit: Mutex::default(),
            series_times: Mutex::default(),
            has_printed: false.into(),
            differs_in_a_worker: false.into(),
            first_silence: OnceLock::new(),
            smallest_failure: Mutex::default(),
        }
    }

    /// Whether it has not failed on an input as large, or has been quick on one that is much alike.
    pub fn may_answer(&self, input: &Input) -> bool {
        let (size, time) = (InputSize::of(&input.text), self.reference.program.limits.time);
        let is_quick_on =
            |shape: ShapeName| lock(&self.series_times).fits(&shape.series, size, time);
        lock(&self.limit).allows(size) || input.origin.shape().is_some_and(is_quick_on)
    }

    /// Whether it has answered an input as large.
    pub fn will_answer(&self, input: &Input) -> bool {
        lock(&self.limit).covers(InputSize::of(&input.text))
    }

    /// Whether it has run on any input to the end, or to a limit.
    pub fn was_asked(&self) -> bool {
        lock(&self.limit).has_answered() || lock(&self.smallest_failure).is_some()
    }

    /// Whether it has answered an input that is smaller than those on which it failed.
    pub fn has_safe_size(&self) -> bool {
        lock(&self.limit).has_safe_size()
    }

    /// Whether any of its answers held anything.
    pub fn has_printed(&self) -> bool {
        self.has_printed.load(SeqCst)
    }

    /// An error if it has answered, and each answer was empty.
    pub fn refuse_silence(&self) -> Result<()> {
        match self.first_silence.get() {
            Some(report) if !self.has_printed() => fault(report.trim_end()),
            _ => Ok(()),
        }
    }

    /// Why its answers may be wrong here, though it is right on the judge.
    pub fn doubt(&self) -> Option<String> {
        self.reference.program.doubt(b"")
    }

    pub fn smallest_failure(&self) -> Option<ReferenceFailure> {
        lock(&self.smallest_failure).clone()
    }

    /// Runs the reference. It gets its real time limit, unless the launch has a shorter wait. `own` is the solution's outcome.
    pub fn answer(
        &self,
        input: &Input,
        own: Option<&Outcome>,
        Launch { warm, wait }: Launch,
        runner: &Runner,
    ) -> Result<Answer> {
        let program = self.reference.program;
        let text = self.programs.input_for(program, input)?;
        let limit = program.limits.time;
        let launch = Launch { warm, wait: Some(wait.unwrap_or(limit).min(limit)) };
        let output = own.and_then(|own| own.output.as_deref()).unwrap_or_default();
        let outcome = match self.reference.run(&text, output, launch, runner) {
            // What the solution has done on the input still counts.
            Err(Error::Cancelled) if runner.is_past_cutoff() => return Ok(Answer::Missing),
            other => other?,
        };
        let Some(answer) = &outcome.output else {
            let is_within_reach = input.text.len() <= SMALL_INPUT
                || input.origin.may_be_illegal() && self.will_answer(input);
            if !outcome.verdict.is_over_a_limit() && is_within_reach {
                return self.unexpected_crash(input, &outcome).map(Answer::Skipped);
            }
            if wait.is_none() {
                self.note_failure(input, &outcome);
            }
            return Ok(Answer::Missing);
        };
        self.note_answer(input, &outcome);
        if self.reference.is_blank(answer) {
            let what = "never gave an answer: it prints nothing, on this input or on any other";
            self.first_silence.get_or_init(|| self.reference.report(what, &input.text, &outcome));
        } else {
            self.has_printed.store(true, SeqCst);
        }
        Ok(outcome.output.map_or(Answer::Missing, Answer::Given))
    }

    /// An error if a fresh run of the reference gives an answer that its first one rules out.
    pub fn refuse_second_answer(&self, failure: &Failure, runner: &Runner) -> Result<()> {
        let Failure { input, case, outcome, .. } = failure;
        let fresh = || Ok(self.answer(input, Some(outcome), Launch::FRESH, runner)?.given());
        let Some(again) = fresh()? else { return Ok(()) };
        let what = "gave two different answers for one input";
        let Some(report) = self.difference(again.clone(), case, what, runner)? else {
            return Ok(());
        };
        if self.reference.program.has_worker() && fresh()? == Some(again) {
            self.differs_in_a_worker.store(true, SeqCst);
        }
        fault(format!("{report}Look in it for a variable without a first value, or for chance."))
    }

    /// Whether two fresh runs have agreed against one of its answers, which a worker may have given.
    pub fn differs_in_a_worker(&self) -> bool {
        self.differs_in_a_worker.load(SeqCst)
    }

    /// The report that says `what` it did, if one of its answers is wrong by that of a case.
    pub fn difference(
        &self,
        answer: Vec<u8>,
        case: &Case,
        what: &str,
        runner: &Runner,
    ) -> Result<Option<String>> {
        let Programs { solution, judge, .. } = self.programs;
        let own =
            Outcome { output: Some(answer), ..Outcome::new(Verdict::Accepted, Duration::ZERO, 0) };
        let judged = judge.check(own, solution, case, runner, false)?;
        Ok((!judged.passed()).then(|| self.reference.report(what, &case.input, &judged)))
    }

    /// A draft may make an illegal input, and a user may give one. The user's own generator is at fault if it does.
    fn unexpected_crash(&self, input: &Input, outcome: &Outcome) -> Result<Skip> {
        let report = self.reference.report("failed", &input.text, outcome);
        if self.programs.generator_of(input).is_none_or(|generator| generator.draft.is_some()) {
            return Ok(Skip { reason: SkipReason::ReferenceCrashed, report });
        }
        fault(format!(
            "{report}This input may be illegal. If it is, mend the generator; if not, the reference."
        ))
    }

    fn note_answer(&self, input: &Input, outcome: &Outcome) {
        let size = InputSize::of(&input.text);
        lock(&self.limit).note_answer(size);
        if let Some(shape) = input.origin.shape() {
            lock(&self.series_times).note_answer(shape.series, size, outcome.time);
        }
    }

    fn note_failure(&self, input: &Input, outcome: &Outcome) {
        let was_over_limit = outcome.verdict.is_over_a_limit();
        let mut size = InputSize::of(&input.text);
        // A crash is forgiven only for the input's length, so that is to blame.
        if !was_over_limit || size.items > LONG_INPUT {
            size.magnitude = 0;
        }
        lock(&self.limit).note_failure(size);
        if let Some(shape) = input.origin.shape() {
            lock(&self.series_times).note_failure(shape.series);
        }

        let input_bytes = input.text.len();
        let mut smallest = lock(&self.smallest_failure);
        if smallest.as_ref().is_none_or(|known| input_bytes < known.input_bytes) {
            let report = self.reference.report("failed", &input.text, outcome);
            *smallest = Some(ReferenceFailure { input_bytes, was_over_limit, report });
        }
    }
}
