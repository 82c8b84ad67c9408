//! From a user's file and a case to a verdict.
//!
//! `prepare` makes a `Program` of the file, in the `style` that it finds. A `Judge` runs that on a
//! `Case`, and gives an `Outcome`.

mod case;
mod checker;
mod compare;
mod format;
mod interaction;
mod outcome;
mod prepare;
mod program;
mod rule;
mod style;
mod verdict;
mod warm;

pub use case::Case;
pub use compare::Comparison;
pub use format::Format;
pub use outcome::Outcome;
pub use prepare::Preparation;
pub use program::{Feed, Launch, NamedFiles, Program};
pub use rule::Judge;
pub use style::StyleHints;
pub use verdict::Verdict;
