//! What a program is judged on.

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Case {
    pub input: Vec<u8>,
    /// The right output, if it is known.
    pub answer: Option<Vec<u8>>,
}

impl Case {
    pub fn answered(input: &str, answer: &str) -> Case {
        Case { input: input.into(), answer: Some(answer.into()) }
    }
}
