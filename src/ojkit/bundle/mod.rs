//! Puts a source file and the user's own library into one text.

mod c;
mod rust;

use crate::base::error::{Context, Result, fault};
use crate::base::text::shown;
use crate::languages::{Bundling, Language, user_header_folders};
use std::path::Path;

/// A source file with the user's library in it.
#[derive(Default)]
pub struct Bundle {
    /// The source, as bytes, so that a comment in any encoding stays as it is.
    pub text: Vec<u8>,
    /// A line for each thing that could not be inlined, fit to show.
    pub not_inlined: Vec<String>,
}

impl Bundle {
    /// Bundles a file in the way of its language.
    pub fn of(path: &Path) -> Result<Bundle> {
        match Language::of(path).and_then(|language| language.bundling) {
            Some(Bundling::Includes { flags_variable }) => {
                c::bundle(path, &user_header_folders(flags_variable))
            }
            Some(Bundling::Modules) => rust::bundle(path),
            None => {
                let able = Language::names_of(|language| language.bundling.is_some());
                fault(format!("cannot bundle {}: that works for {able}", shown(path)))
            }
        }
    }
}

/// A source file without its byte-order mark, and with a line feed at its end.
fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = std::fs::read(path).cannot("read", path)?;
    let mut bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).to_vec();
    if !bytes.ends_with(b"\n") {
        bytes.push(b'\n');
    }
    Ok(bytes)
}
