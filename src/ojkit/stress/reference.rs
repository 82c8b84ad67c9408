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
/// The size up to which a reference that is over a limit is at fault, since it most likely loops.
/// It is that of four numbers below 8.
const TINY_INPUT: InputSize = InputSize { items: 8, bits: 3 };

/// A failure of the reference on an input that was too large for it.
#[derive(Clone)]
pub struct ReferenceFailure {
    pub was_over_limit: bool,
    /// The lines that name the reference, and show the cause, the input and stderr.
    pub report: String,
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
            limit: Mutex::default(),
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

    /// Whether it is still asked about inputs as small as those that it has answered.
    pub fn has_safe_size(&self) -> bool {
        lock(&self.limit).has_safe_size()
    }

    /// Whether any of its answers held anything.
    pub fn has_printed(&self) -> bool {
        self.has_printed.load(SeqCst)
    }

    pub fn last_failure(&self) -> Option<ReferenceFailure> {
        lock(&self.last_failure).clone()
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
        let Some(answer) = run.output.take() else {
            if wait.is_none() {
                self.note_failure(input, &run)?;
            }
            return Ok(None);
        };
        lock(&self.limit).note_answer(InputSize::of(&input.text));
        let is_nothing =
            answer.is_empty() || self.program.function.is_some() && answer == b"null\n";
        self.has_printed.fetch_or(!is_nothing, SeqCst);
        Ok(Some(answer_for(answer, self.program, self.programs)))
    }

    /// Rules out inputs like this one. An error if its size cannot explain the failure.
    fn note_failure(&self, input: &Input, run: &Run) -> Result<()> {
        let was_over_limit = run.end.is_over_a_limit();
        let report = format!(
            "{} failed: {}\n{}{}",
            self.program.title(),
            self.program.cause(run),
            section("input", &head(&input.text, 20)),
            section("stderr", &self.program.stderr(run)),
        );
        let mut size = InputSize::of(&input.text);
        if input.text.len() > SMALL_INPUT {
            // Its length is to blame, whatever its numbers are.
            size.bits = 0;
        } else if !was_over_limit || size.is_within(TINY_INPUT) {
            return fault(format!(
                "{report}This input may be illegal. If it is, mend the generator; if not, the reference."
            ));
        }
        lock(&self.limit).note_failure(size);
        *lock(&self.last_failure) = Some(ReferenceFailure { was_over_limit, report });
        Ok(())
    }
}
