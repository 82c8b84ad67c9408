//! What a built-in problem ships in place of the files of a user's folder.

use crate::judge::{Case, Format};

#[derive(Clone, Copy)]
pub struct Shipped {
    pub format: Format,
    /// Makes the shipped cases, each with its name.
    pub cases: fn() -> Vec<(String, Case)>,
    /// A folder of the checkout whose pairs are the problem's, beside `testdata/NAME`.
    pub extra_folder: Option<&'static str>,
}
