//! What flags say about a problem, on the command line or in its `.ojkit`.

use crate::judge::{Comparison, NamedFiles};
use crate::languages::{Checks, Style};
use crate::page::site::Site;
use std::path::PathBuf;

#[derive(Clone, Default)]
pub struct Settings {
    pub seconds: Option<GivenLimit>,
    pub memory_mib: Option<GivenLimit>,
    pub site: Option<Site>,
    /// The solution's style, or `None` to tell it from the file.
    pub style: Option<Style>,
    pub debugging: Debugging,
    pub comparison: Comparison,
    pub generators: Vec<PathBuf>,
    pub references: Vec<PathBuf>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    /// Whether the problem cannot be judged without an interactor.
    pub needs_interactor: bool,
    pub files: NamedFiles,
    /// Whether the page of `--examples` is the only one. That of a `.ojkit` adds to the others.
    pub has_one_page: bool,
}

/// A limit on time or on memory.
#[derive(Clone, Copy)]
pub struct GivenLimit {
    pub amount: f64,
    /// Whether it is the problem's limit, to which the site adds its extra for the language.
    pub gets_extra: bool,
}

/// What `--debug` and `--no-debug` ask for.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Debugging {
    Off,
    #[default]
    Usual,
    On,
}

impl Debugging {
    pub fn checks(self) -> Option<Checks> {
        match self {
            Debugging::Off => None,
            Debugging::Usual => Some(Checks::Usual),
            Debugging::On => Some(Checks::All),
        }
    }
}
