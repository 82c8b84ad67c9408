//! Gets answers from the user's reference, and remembers on which inputs it has failed.

use super::input::Input;
use super::programs::Programs;
use super::reference_limit::{InputSize, ReferenceLimit};
use super::translate::{answer_for, input_for};
use crate::base::error::{Result, fault};
use crate::base::lock;
use crate::base::text::{head, section};
use crate::judge::{Launch, Program};
use crate::process::{Run, Runner};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// The bytes up to which a crash of the reference is a fault. A brute force is written for small
/// inputs, and its stack or its arrays may end above that.
pub const SMALL_INPUT: usize = 1000;

/// How the reference failed on an input that was too large for it.
#[derive(Clone, Copy)]
pub enum ReferenceFailure {
    OverLimit,
    Crashed,
}

pub struct Reference<'a> {
    pub program: &'a Program,
    programs: &'a Programs,
    limit: Mutex<ReferenceLimit>,
    has_printed: AtomicBool,
    last_failure: Mutex<Option<ReferenceFailure>>,
}

impl<'a> Reference<'a> {
    pub fn new(program: &'a Program, programs: &'a Programs) -> Reference<'a> {
        Reference {
            program,
            programs,
            limit: Mutex::new(ReferenceLimit::new()),
            has_printed: false.into(),
            last_failure: Mutex::default(),
        }
    }

    /// Whether it has not failed on an input as large.
    pub fn may_answer(&self, input: &Input) -> bool {
        lock(&self.limit).allows(InputSize::of(&input.text))
    }

    /// Whether it has answered an input as large.
    pub fn will_answer(&self, input: &Input) -> bool {
        lock(&self.limit).covers(InputSize::of(&input.text))
    }

    pub fn has_answered(&self) -> bool {
        lock(&self.limit).has_answered()
    }

    /// Whether any of its answers held anything.
    pub fn has_printed(&self) -> bool {
        self.has_printed.load(SeqCst)
    }

    pub fn last_failure(&self) -> Option<ReferenceFailure> {
        *lock(&self.last_failure)
    }

    /// The answer in the solution's style, or `None` if the input is too much for the reference.
    /// It gets its real time limit, unless the launch has a shorter wait.
    pub fn answer(
        &self,
        input: &Input,
        Launch { warm, wait }: Launch,
        runner: &Runner,
    ) -> Result<Option<Vec<u8>>> {
        let text = input_for(self.program, input, self.programs)?;
        let limit = self.program.limits.time;
        let launch = Launch { warm, wait: Some(wait.unwrap_or(limit).min(limit)) };
        let mut run = self.program.run(runner, &text, &[], launch)?;
        let size = InputSize::of(&input.text);
        let Some(answer) = run.output.take() else {
            let how = if run.end.is_over_a_limit() {
                ReferenceFailure::OverLimit
            } else {
                self.forgive_crash(input, &run)?
            };
            if wait.is_none() {
                *lock(&self.last_failure) = Some(how);
                lock(&self.limit).note_failure(size);
            }
            return Ok(None);
        };
        lock(&self.limit).note_answer(size);
        let is_nothing =
            answer.is_empty() || self.program.function.is_some() && answer == b"null\n";
        self.has_printed.fetch_or(!is_nothing, SeqCst);
        Ok(Some(answer_for(answer, self.program, self.programs)))
    }

    fn forgive_crash(&self, input: &Input, run: &Run) -> Result<ReferenceFailure> {
        if input.text.len() > SMALL_INPUT && self.has_answered() {
            return Ok(ReferenceFailure::Crashed);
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
