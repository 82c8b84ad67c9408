//! What is printed of verdicts, for people and as JSON.

pub mod advice;
pub mod check;
mod limits;
pub mod overview;
pub mod parts;
pub mod stress;
pub mod summary;
