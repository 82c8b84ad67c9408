//! The one trait through which a built-in problem supplies what a user's folder would.

use crate::base::error::Result;
use crate::base::paint::Palette;
use crate::base::rng::Rng;
use crate::judge::Case;
use crate::stress::input::{FailsAlike, SizeClass};
use crate::value::Value;
use crate::value::literal::Parsed;
use crate::value::signature::Type;
use std::hash::Hash;
use std::io::Read;

/// Inputs that are only made when they are asked for.
pub type Lazy<T> = Box<dyn Iterator<Item = T> + Send>;

/// A built-in problem, as the type of its inputs.
pub trait BuiltInProblem: Clone + Hash + Send + Sync + 'static {
    const NAME: &str;
    /// A folder of the checkout whose pairs are this problem's, beside `testdata/NAME`.
    const EXTRA_FOLDER: Option<&str> = None;

    // In place of the problem's page:

    fn parameters() -> Vec<(&'static str, Type)>;
    /// An input from any text that the solver takes, with the solver's own reader.
    fn read(source: &mut dyn Read) -> Parsed<Self>;
    /// The input in the plain format.
    fn plain(&self) -> String;
    fn arguments(&self) -> Vec<Value>;
    /// Whether the input is within the official limits.
    fn is_legal(&self) -> bool;

    // In place of the pairs and the reference:

    /// The shipped cases with their names, small ones first.
    fn shipped() -> Lazy<(String, Self)>;
    /// The answer, from the reference and never from the solver.
    fn answer(&self) -> usize;
    /// A drawing of why the input has its answer.
    fn picture(&self, palette: Palette) -> Parsed<String>;

    // In place of the generator:

    /// The opening of `stress`: all that the shipped cases probe, and what random inputs miss.
    fn directed() -> Lazy<Self>;
    /// A legal input of any size.
    fn random(rng: &mut Rng) -> Self;
    /// The input's class of sizes, and its size in words.
    fn size(&self) -> (SizeClass, String);
    /// The measure that shrinking lowers.
    fn complexity(&self) -> Vec<u64>;
    /// Inputs that differ a little from this one, and may be simpler.
    fn simpler(&self) -> Lazy<Self>;
    /// Unrelated inputs that may be simpler.
    fn unrelated(&self) -> Lazy<Self>;
    /// Why a judge may never meet a failure on this input.
    fn caveat(&self, _: FailsAlike<Self>) -> Result<Option<&'static str>> {
        Ok(None)
    }
}

/// An input as a case, with the reference's answer.
pub fn case_of(input: &impl BuiltInProblem) -> Case {
    Case::answered(&input.plain(), &format!("{}\n", input.answer()))
}

/// A grid as lines of the plain format.
pub fn plain_rows<'a>(rows: impl IntoIterator<Item = &'a [u8]>) -> String {
    let line = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + "\n";
    rows.into_iter().map(line).collect()
}

/// A grid as a function's argument.
pub fn grid_value<'a>(rows: impl IntoIterator<Item = &'a [u8]>) -> Value {
    let row = |row: &[u8]| Value::Array(row.iter().map(|&cell| usize::from(cell).into()).collect());
    Value::Array(rows.into_iter().map(row).collect())
}
