//! An input that gets no verdict, since it may be illegal.

use crate::base::error::{Result, fault};
use crate::base::text::{head, section};
use crate::judge::{Launch, Program};
use crate::process::{End, Runner};

/// The exit status with which a validator of Kattis accepts an input. Others do with 0.
const KATTIS_ACCEPTS: i32 = 42;
const LINES_SHOWN: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SkipReason {
    Rejected,
    ReferencesDisagree,
    ReferenceCrashed,
}

#[derive(Clone)]
pub struct Skip {
    pub reason: SkipReason,
    /// The lines that show the input, and what was wrong with it.
    pub report: String,
}

impl SkipReason {
    pub const ALL: [SkipReason; 3] =
        [SkipReason::Rejected, SkipReason::ReferencesDisagree, SkipReason::ReferenceCrashed];

    /// Its name in JSON, and the same in words.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            SkipReason::Rejected => ("rejected", "the validator rejects"),
            SkipReason::ReferencesDisagree => ("references_disagree", "the references disagree on"),
            SkipReason::ReferenceCrashed => ("reference_crashed", "the reference crashes on"),
        }
    }
}

/// Asks the validator about an input, which it gets on stdin. `None` if the input is legal.
pub fn validate(
    validator: &Program,
    input: &[u8],
    warm: bool,
    runner: &Runner,
) -> Result<Option<Skip>> {
    let run = validator.run(runner, input, &[], Launch { warm, wait: None })?;
    if let End::Exit(0 | KATTIS_ACCEPTS) = run.end {
        return Ok(None);
    }
    let report = format!(
        "{} ended with {}\n{}{}",
        validator.title(),
        run.end,
        section("input", &head(input, LINES_SHOWN)),
        section("stderr", &validator.stderr(&run))
    );
    if run.end.is_over_a_limit() {
        return fault(format!(
            "{report}A validator must exit with 0 or 42 for a legal input, and with another status if not."
        ));
    }
    Ok(Some(Skip { reason: SkipReason::Rejected, report }))
}
