//! What every other layer needs: errors, text and random numbers.

pub mod error;
pub mod rng;
pub mod text;
