//! What one run of `stress` is given: the programs, and how long it may take.

use super::input::InputRequest;
use super::queue::Deadline;
use crate::judge::Judge;
use crate::judge::Program;
use crate::value::signature::Type;
use std::time::Duration;

/// The solution under test, and the programs around it.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub solution: &'a Program,
    pub judge: &'a Judge,
    pub reference: Option<&'a Program>,
    pub generator: Option<&'a Program>,
    pub hints: &'a TypeHints,
}

/// What is known of a function's types from either program or from the examples. A bare `12` may
/// be a number or a string, and a returned `34` an integer or a double.
#[derive(Default)]
pub struct TypeHints {
    pub arguments: Vec<Type>,
    pub result: Type,
}

/// Which cases to try, and for how long.
pub struct Budget {
    pub seed: u64,
    pub cases: Option<usize>,
    pub deadline: Deadline,
    /// For each failure.
    pub shrinking: Duration,
    pub saves_failures: bool,
    /// One input to judge as it is, in place of a search.
    pub only: Option<InputRequest>,
}

/// Takes a line that says how far the work has come.
pub type Progress<'a> = &'a mut dyn FnMut(String);

impl Subject<'_> {
    pub fn has_warm_programs(&self) -> bool {
        let programs = [Some(self.solution), self.reference, self.judge.checker.as_ref()];
        programs.into_iter().flatten().any(Program::can_run_warm)
    }
}
