//! What flags say about a problem, on the command line or in its `.ojkit`.

use crate::judge::{Comparison, NamedFiles};
use crate::languages::Style;
use crate::process::Limits;
use std::path::PathBuf;

#[derive(Clone, Default)]
pub struct Settings {
    pub limits: Limits,
    /// The solution's style, or `None` to tell it from the file.
    pub style: Option<Style>,
    pub debug: bool,
    pub comparison: Comparison,
    pub generator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    /// Whether the problem cannot be judged without an interactor.
    pub needs_interactor: bool,
    pub files: NamedFiles,
    /// Whether the page of `--examples` is the only one. That of a `.ojkit` adds to the others.
    pub has_one_page: bool,
}
