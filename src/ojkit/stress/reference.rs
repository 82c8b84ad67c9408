//! Gets answers from the user's reference, and remembers where it gave out.

use super::input::Input;
use super::reference_limit::{InputSize, ReferenceLimit};
use super::subject::Subject;
use super::translate::{answer_for, input_for};
use crate::base::error::{Result, fault};
use crate::base::lock;
use crate::base::text::{head, section};
use crate::judge::{Launch, Program};
use crate::process::{Run, Runner};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

/// A brute force is written for small inputs, and its stack or its arrays may end above this many
/// bytes. A crash on a smaller input is a fault.
pub const SMALL_INPUT: usize = 1000;

/// Whether the reference has met an input that was too much for it.
#[derive(Clone, Copy)]
pub enum GaveOut {
    No,
    OverLimit,
    Crashed,
}

pub struct Reference<'a> {
    pub program: &'a Program,
    subject: Subject<'a>,
    reach: Mutex<ReferenceLimit>,
    has_printed: AtomicBool,
    gave_out: Mutex<GaveOut>,
}

impl<'a> Reference<'a> {
    pub fn new(program: &'a Program, subject: Subject<'a>) -> Reference<'a> {
        Reference {
            program,
            subject,
            reach: Mutex::new(ReferenceLimit::new()),
            has_printed: false.into(),
            gave_out: Mutex::new(GaveOut::No),
        }
    }

    /// Whether it has not failed on an input as large.
    pub fn may_answer(&self, input: &Input) -> bool {
        lock(&self.reach).allows(InputSize::of(&input.text))
    }

    /// Whether it has answered an input as large.
    pub fn will_answer(&self, input: &Input) -> bool {
        lock(&self.reach).covers(InputSize::of(&input.text))
    }

    pub fn has_answered(&self) -> bool {
        lock(&self.reach).has_answered()
    }

    /// Whether any of its answers held anything.
    pub fn has_printed(&self) -> bool {
        self.has_printed.load(SeqCst)
    }

    pub fn gave_out(&self) -> GaveOut {
        *lock(&self.gave_out)
    }

    /// The answer in the solution's style, or `None` if the input is too much for the reference.
    /// It gets its real time limit, unless a shorter `wait` is given.
    pub fn answer(
        &self,
        input: &Input,
        warm: bool,
        wait: Option<Duration>,
        runner: &Runner,
    ) -> Result<Option<Vec<u8>>> {
        let text = input_for(self.program, input, self.subject)?;
        let limit = self.program.limits.time;
        let launch = Launch { warm, wait: Some(wait.unwrap_or(limit).min(limit)) };
        let mut run = self.program.run(runner, &text, &[], launch)?;
        let bulk = InputSize::of(&input.text);
        let Some(answer) = run.output.take() else {
            let how = if run.end.is_over_a_limit() {
                GaveOut::OverLimit
            } else {
                self.forgive_crash(input, &run)?
            };
            if wait.is_none() {
                *lock(&self.gave_out) = how;
                lock(&self.reach).note_failure(bulk);
            }
            return Ok(None);
        };
        lock(&self.reach).note_answer(bulk);
        let is_nothing =
            answer.is_empty() || self.program.function.is_some() && answer == b"null\n";
        self.has_printed.fetch_or(!is_nothing, SeqCst);
        Ok(Some(answer_for(answer, self.program, self.subject)))
    }

    fn forgive_crash(&self, input: &Input, run: &Run) -> Result<GaveOut> {
        if input.text.len() > SMALL_INPUT && self.has_answered() {
            return Ok(GaveOut::Crashed);
        }
        fault(format!(
            "{} failed: {}\nThis input may be illegal. If it is, mend the generator; if not, the reference.\n{}{}",
            self.program.title(),
            self.program.cause(run),
            section("input", &head(&input.text, 20)),
            section("stderr", &self.program.stderr(run)),
        ))
    }
}
