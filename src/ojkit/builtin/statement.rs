//! What each built-in problem has to say of itself, as one type of input.

use crate::base::paint::Palette;
use crate::base::rng::Rng;
use crate::stress::input::SizeClass;
use crate::value::Value;
use crate::value::literal::Parsed;
use crate::value::signature::Type;
use std::hash::Hash;
use std::io::Read;

pub trait Statement: Clone + Hash + Send + Sync + 'static {
    const NAME: &str;
    /// Whether the pairs directly in a checkout's `testdata` are this problem's.
    const OWNS_LOOSE_CASES: bool = false;
    /// As the statement has them.
    fn parameters() -> Vec<(&'static str, Type)>;
    /// Any form that the solver takes, with the solver's own reader.
    fn read(source: &mut dyn Read) -> Parsed<Self>;
    fn plain(&self) -> String;
    fn arguments(&self) -> Vec<Value>;
    fn is_official(&self) -> bool;
    /// From the reference, never from the solver.
    fn answer(&self) -> usize;
    fn picture(&self, palette: Palette) -> Parsed<String>;
}

pub type Lazy<T> = Box<dyn Iterator<Item = T> + Send>;

/// What it takes to find an input that fails. The last five are as in `stress::input`.
pub trait Sought: Statement {
    /// Small ones first.
    fn shipped() -> Lazy<(String, Self)>;
    /// What `stress` starts with: all that the shipped cases probe, and what random inputs miss.
    fn directed() -> Lazy<Self>;
    /// An input of any size within the official limits.
    fn random(rng: &mut Rng) -> Self;
    fn size(&self) -> (SizeClass, String);
    fn complexity(&self) -> Vec<u64>;
    fn simpler(&self) -> Lazy<Self>;
    fn smaller(&self) -> Lazy<Self>;
    fn usual_form(&self) -> Option<(Self, &'static str)> {
        None
    }
}

pub fn answer_text(input: &impl Statement) -> Vec<u8> {
    format!("{}\n", input.answer()).into()
}

/// A grid as lines of the plain format.
pub fn plain_rows<'a>(rows: impl IntoIterator<Item = &'a [u8]>) -> String {
    let line = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + "\n";
    rows.into_iter().map(line).collect()
}

pub fn grid_value<'a>(rows: impl IntoIterator<Item = &'a [u8]>) -> Value {
    let row = |row: &[u8]| Value::Array(row.iter().map(|&cell| usize::from(cell).into()).collect());
    Value::Array(rows.into_iter().map(row).collect())
}
