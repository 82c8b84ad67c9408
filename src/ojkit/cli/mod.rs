//! Commands, flags and reports: all that is printed.

mod args;
pub mod commands;
mod companion;
mod http;
mod report;
mod settings;
mod target;
pub mod terminal;
