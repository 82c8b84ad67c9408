//! From a user's file and a case to a verdict.
//!
//! `prepare` makes a `Program` of the file, in the `style` that it finds. A `Judge` runs that on a
//! `Case`, and gives an `Outcome`.

mod any_order;
mod case;
mod cause;
mod checked;
mod checker;
mod checker_trial;
mod compare;
mod format;
mod interaction;
mod judging;
mod mismatch;
mod outcome;
mod prepare;
mod program;
mod ruling;
mod side_by_side;
mod style;
mod verdict;
mod warm;

pub use case::Case;
pub use checked::CheckedBuild;
pub use checker::Checker;
pub use compare::Comparison;
pub use format::Format;
pub use interaction::Interactor;
pub use judging::Judge;
pub use outcome::{CheckResult, Outcome};
pub use prepare::Preparation;
pub use program::{Feed, Launch, NamedFiles, Program, Watched};
pub use style::StyleHints;
pub use verdict::Verdict;
