//! What C, C++ and Rust share: a program in machine code.

use crate::process::{Limits, PerSystem};
use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};

pub fn binary_in(folder: &Path) -> PathBuf {
    folder.join("solution").with_extension(EXE_EXTENSION)
}

/// Whether the compiler that printed this `version` uses Microsoft's linker.
pub fn links_as_microsoft(version: &str) -> bool {
    version.contains("windows-msvc")
}

/// The linker's flag for the size of the stack. Only on Windows is that part of the program.
pub fn stack_flag(version: &str, limits: Limits) -> Option<String> {
    let windows = if links_as_microsoft(version) { "/STACK:" } else { "-Wl,--stack," };
    let flag = PerSystem { unix: None, windows: Some(windows) }.here()?;
    Some(format!("{flag}{}", limits.stack_bytes()))
}
