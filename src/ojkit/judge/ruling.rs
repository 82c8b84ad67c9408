//! What a checker or an interactor says by the way it ends. Both speak as testlib's do.

use super::program::Program;
use crate::base::text::{contains, lines};
use crate::languages::LANGUAGES;
use crate::process::{End, Run};

/// What the end of a checker or an interactor says of the solution.
#[derive(Debug, PartialEq)]
pub enum Ruling {
    Accepts,
    Rejects,
    /// It ended by an exception, a failed assertion or `exit(-1)`, which may be the output's doing
    /// or its own.
    GivesUp,
    /// It is at fault itself, for this reason.
    Fails(String),
}

impl Ruling {
    /// The ruling of a helper that has ended. `said` is what it printed.
    pub fn of(helper: &Program, run: &Run, said: &[u8]) -> Ruling {
        // testlib's _pc(N) exits with N, which may be 0 or look like any other verdict.
        let is_partial = lines(said).any(|line| line.starts_with(b"partially correct"));
        match run.end {
            End::Exit(_) if is_partial => Ruling::Rejects,
            End::Exit(0) => Ruling::Accepts,
            End::Exit(-1 | 255) | End::Crash(_) | End::StackOverflow(_) => Ruling::GivesUp,
            End::Exit(_) if threw(helper, run) => Ruling::GivesUp,
            // testlib: 1 is a wrong answer; 2, 4 and 8 are malformed output; 7 is a score.
            End::Exit(1 | 2 | 4 | 7 | 8) => Ruling::Rejects,
            End::Exit(42 | 43) => Ruling::Fails(format!(
                "{}, which is how Kattis's validators answer; here 0 accepts and 1 rejects, and the output comes as a file",
                run.end
            )),
            end => Ruling::Fails(end.to_string()),
        }
    }
}

/// Whether a helper ended with an uncaught exception. An executable may be in any language.
fn threw(helper: &Program, run: &Run) -> bool {
    let languages = helper.language.as_ref().map_or(&LANGUAGES[..], std::slice::from_ref);
    languages.iter().flat_map(|language| language.uncaught).any(|sign| contains(&run.stderr, sign))
}
