//! A problem: all that the user's files say about one solution.
//!
//! It is read in two phases. `location` lists the places to look in, and `resolve` reads them once
//! into a `Problem`. Then the solution is built, and `cases` turns the pages into cases, since an
//! example table needs the function's signature.

mod build;
mod case_files;
mod case_names;
mod cases;
mod checkout;
mod doubt;
mod failing_test;
mod helper_trials;
mod helpers;
mod hiding;
mod input_spec;
mod location;
mod lone_inputs;
mod named_case;
mod ownership;
mod page_file;
mod place;
mod readings;
mod reference;
mod resolve;
mod rules;
mod saving;
mod settings;
mod shipped;
mod translate;

pub use cases::Cases;
pub use checkout::Checkout;
pub use failing_test::{FailedCase, FailingTest};
pub use helpers::has_helpers_name;
pub use hiding::{refuse_hiding_by_cases, refuse_hiding_by_solution};
pub use location::Location;
pub use named_case::{NamedCase, read_file};
pub use page_file::{PageExamples, PageFile};
pub use place::{Place, STRESS_FOLDER, own_folder};
pub use readings::{CaseJudge, Judgement};
pub use reference::Reference;
pub use resolve::Problem;
pub use saving::{Pair, Saved};
pub use settings::{Debugging, GivenLimit, Settings};
pub use shipped::Shipped;
pub use translate::FunctionTypes;
