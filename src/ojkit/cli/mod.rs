//! Commands, flags and reports: all that is printed.

pub mod args;
pub mod commands;
pub mod json;
pub mod report;
pub mod settings;
pub mod stress_report;
pub mod terminal;
