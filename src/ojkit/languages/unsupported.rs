//! The languages that judges offer and the kit does not build, and how to judge them all the same.

use crate::base::error::{Result, fault};
use crate::base::text::shown;
use crate::process::system::{is_executable, shell_quoted};
use std::env::consts::EXE_EXTENSION;
use std::fs;
use std::path::Path;

struct UnsupportedLanguage {
    extension: &'static str,
    name: &'static str,
    /// The step that makes an executable, with `FILE` and `PROGRAM` for the two paths.
    step: &'static str,
}

const fn row(
    extension: &'static str,
    name: &'static str,
    step: &'static str,
) -> UnsupportedLanguage {
    UnsupportedLanguage { extension, name, step }
}

static TABLE: [UnsupportedLanguage; 5] = [
    row("go", "Go", "run go build -o PROGRAM FILE"),
    row("swift", "Swift", "run swiftc -O -o PROGRAM FILE"),
    row("cs", "C#", "build it with dotnet publish"),
    row("scala", "Scala", "run scala --power package -o PROGRAM FILE"),
    row(
        "rb",
        "Ruby",
        "on Linux or macOS, make #!/usr/bin/env ruby its first line and run chmod +x FILE",
    ),
];

fn language_of(path: &Path) -> Option<&'static UnsupportedLanguage> {
    TABLE.iter().find(|language| path.extension() == Some(language.extension.as_ref()))
}

pub fn is_source(path: &Path) -> bool {
    language_of(path).is_some()
}

/// An error if the file is in such a language, unless it is a script that runs by itself.
pub fn refuse(path: &Path) -> Result<()> {
    // On a disk of Windows every file is executable.
    let is_script =
        || is_executable(path) && fs::read(path).is_ok_and(|text| text.starts_with(b"#!"));
    let Some(language) = language_of(path).filter(|_| !is_script()) else { return Ok(()) };
    let program = shell_quoted(path.with_extension(EXE_EXTENSION));
    let pieces = language.step.split("FILE").map(|piece| piece.replace("PROGRAM", &program));
    fault(format!(
        "{}: ojkit does not build {}. It can judge an executable that reads stdin: {}, and give the result in place of this file.",
        shown(path),
        language.name,
        Vec::from_iter(pieces).join(&shell_quoted(path))
    ))
}
