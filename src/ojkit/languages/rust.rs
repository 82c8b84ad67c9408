//! Rust, as a judge compiles it: one file, std only.

use super::{Build, Built, Language, flags, tool};
use crate::base::error::Result;
use crate::process::Program;
use std::ffi::OsString;
use std::fs;

pub static RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    build,
    function_style: None,
    out_of_memory: Some("memory allocation of "),
    uncaught: None,
    shorten_crash: Some(|lines, _| {
        lines.into_iter().take_while(|&line| line != b"stack backtrace:").collect()
    }),
    has_undefined_behaviour: false,
};

fn build(build: &Build) -> Result<Built> {
    let binary = build.folder.join("solution");
    let extra = flags("RUSTFLAGS");
    // The crate is named because rustc refuses to derive a name from a file name with a space.
    let mut rustc = tool("RUSTC", &["rustc"])?.args(["--crate-name=solution", "-Awarnings"]);
    if !extra.iter().any(|flag| flag.as_encoded_bytes().starts_with(b"--edition")) {
        rustc = rustc.arg("--edition=2021");
    }
    if build.debug {
        rustc = rustc.args(["-g", "-Cdebug-assertions=on", "-Coverflow-checks=on"]);
    }
    if fs::read_to_string(build.path).is_ok() {
        rustc = rustc.arg(build.path);
    } else {
        let copy = build.write("solution.rs", build.source)?;
        let rename = [copy.as_os_str(), "=".as_ref(), build.path.as_os_str()];
        rustc = rustc.arg(&copy).arg("--remap-path-prefix").arg(OsString::from_iter(rename));
    }
    let rustc = rustc.args(["-Copt-level=3", "-o"]).arg(&binary).args(extra);
    build.compile(rustc, Program::new(binary))
}
