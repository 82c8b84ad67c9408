//! What every other layer needs: errors, text, files and random numbers.

pub mod error;
pub mod files;
pub mod hash;
pub mod paint;
pub mod record;
pub mod rng;
pub mod solvers;
pub mod text;
