//! Gets answers from the user's reference, and remembers on which inputs it has failed.

use super::input::Input;
use super::programs::Programs;
use super::reference_limit::{InputSize, ReferenceLimit};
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
/// The items above which an input's length explains a failure, whatever its numbers are.
const LONG_INPUT: usize = 1000;

/// A failure of the reference on an input that was too large for it.
#[derive(Clone)]
pub struct ReferenceFailure {
    input_bytes: usize,
    pub was_over_limit: bool,
    /// The lines that name the reference, and show the cause, the input and stderr.
    pub report: String,
}

pub struct Reference<'a> {
    pub program: &'a Program,
    programs: &'a Programs,
    limit: Mutex<ReferenceLimit>,
    has_printed: AtomicBool,
    smallest_failure: Mutex<Option<ReferenceFailure>>,
}

impl<'a> Reference<'a> {
    pub fn new(program: &'a Program, programs: &'a Programs) -> Reference<'a> {
        Reference {
            program,
            programs,
            limit: Mutex::default(),
            has_printed: false.into(),
            smallest_failure: Mutex::default(),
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

    /// Whether it has answered an input that is smaller than those on which it failed.
    pub fn has_safe_size(&self) -> bool {
        lock(&self.limit).has_safe_size()
    }

    /// Whether any of its answers held anything.
    pub fn has_printed(&self) -> bool {
        self.has_printed.load(SeqCst)
    }

    pub fn smallest_failure(&self) -> Option<ReferenceFailure> {
        lock(&self.smallest_failure).clone()
    }

    /// The answer in the solution's style, or `None` if the input is too much for the reference.
    /// It gets its real time limit, unless the launch has a shorter wait.
    pub fn answer(
        &self,
        input: &Input,
        Launch { warm, wait }: Launch,
        runner: &Runner,
    ) -> Result<Option<Vec<u8>>> {
        let text = self.programs.input_for(self.program, input)?;
        let limit = self.program.limits.time;
        let launch = Launch { warm, wait: Some(wait.unwrap_or(limit).min(limit)) };
        let mut run = self.program.run(runner, &text, &[], launch)?;
        let Some(answer) = run.output.take() else {
            self.refuse_crash_on_small_input(input, &run)?;
            if wait.is_none() {
                self.note_failure(input, &run);
            }
            return Ok(None);
        };
        lock(&self.limit).note_answer(InputSize::of(&input.text));
        let is_nothing =
            answer.is_empty() || self.program.function.is_some() && answer == b"null\n";
        self.has_printed.fetch_or(!is_nothing, SeqCst);
        Ok(Some(self.programs.types.answer_for(answer, self.program, &self.programs.solution)))
    }

    fn refuse_crash_on_small_input(&self, input: &Input, run: &Run) -> Result<()> {
        if run.end.is_over_a_limit() || input.text.len() > SMALL_INPUT {
            return Ok(());
        }
        fault(format!(
            "{}This input may be illegal. If it is, mend the generator; if not, the reference.",
            self.report(input, run)
        ))
    }

    fn note_failure(&self, input: &Input, run: &Run) {
        let was_over_limit = run.end.is_over_a_limit();
        let mut size = InputSize::of(&input.text);
        // A crash is forgiven only for the input's length, so that is to blame.
        if !was_over_limit || size.items > LONG_INPUT {
            size.magnitude = 0;
        }
        lock(&self.limit).note_failure(size);

        let input_bytes = input.text.len();
        let mut smallest = lock(&self.smallest_failure);
        if smallest.as_ref().is_none_or(|known| input_bytes < known.input_bytes) {
            let report = self.report(input, run);
            *smallest = Some(ReferenceFailure { input_bytes, was_over_limit, report });
        }
    }

    fn report(&self, input: &Input, run: &Run) -> String {
        format!(
            "{} failed: {}\n{}{}",
            self.program.title(),
            self.program.cause(run),
            section("input", &head(&input.text, 20)),
            section("stderr", &self.program.stderr(run)),
        )
    }
}
