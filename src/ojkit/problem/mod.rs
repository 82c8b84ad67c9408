//! A problem, resolved once from what the user has named: its folder, its rule, its cases.

mod case_files;
mod case_names;
mod cases;
mod checkout;
mod location;
mod named_case;
mod ownership;
mod page_file;
mod place;
mod resolve;
mod saving;
mod supplier;

pub use cases::Cases;
pub use checkout::Checkout;
pub use location::Location;
pub use named_case::{NamedCase, take_case};
pub use page_file::{Content, PageFile};
pub use place::{Folder, STRESS_FOLDER};
pub use resolve::{Problem, Settings};
pub use saving::{Pair, Saved, save};
pub use supplier::Supplier;
