//! The harness: runs, judges and stresses solutions. docs/source.md is a map of it.
#![deny(unsafe_code)]

#[cfg(not(any(
    windows,
    all(any(target_os = "linux", target_os = "macos"), target_pointer_width = "64")
)))]
compile_error!(
    "the ojkit harness needs Windows, or 64-bit Linux or macOS. \
     The solvers build anywhere: cargo run --bin card_match"
);

mod base;
mod builtin;
mod bundle;
mod cli;
mod judge;
mod languages;
mod page;
mod problem;
mod process;
mod spec;
mod stress;
mod value;

fn main() {
    std::process::exit(cli::main() as i32);
}
