//! The plain format of a built-in problem, which its cases have in either style.

use crate::value::Value;
use crate::value::literal::Parsed;
use crate::value::signature::Signature;

/// An input in the plain format, and as a function's arguments.
type BothForms = (String, Vec<Value>);

#[derive(Clone, Copy)]
pub struct Format {
    pub signature: fn() -> Signature,
    pub sample: fn() -> Vec<u8>,
    pub read: fn(&[u8]) -> Parsed<BothForms>,
}

impl Format {
    /// The function as the statement has it.
    pub fn signature(self) -> Signature {
        (self.signature)()
    }

    /// Any one input.
    pub fn sample(self) -> Vec<u8> {
        (self.sample)()
    }

    /// Reads any text that the problem's solver reads.
    pub fn read(self, text: &[u8]) -> Parsed<BothForms> {
        (self.read)(text)
    }
}
