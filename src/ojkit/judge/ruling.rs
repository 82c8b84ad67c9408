//! What a checker or an interactor says by the way it ends. Both speak as testlib's do.

use super::program::Program;
use crate::base::text::{contains, lines};
use crate::languages::{LANGUAGES, read_source};
use crate::process::{End, Run};

/// The exceptions that mostly show a slip in a helper's own source, and no wrong output.
const OWN_BUGS: &[&str] = &[
    "AttributeError:",
    "ImportError:",
    "ModuleNotFoundError:",
    "NameError:",
    "ReferenceError:",
    "TypeError:",
    "UnboundLocalError:",
];
/// The words with which a helper's line starts when it tells of a wrong answer.
const WORDS_FOR_WRONG: [&str; 5] = ["wa", "wrong", "incorrect", "틀렸습니다", "오답"];
const FOR_KATTIS: &str = "\nIt seems to be one of Kattis's validators. Make it take those paths, in place of \
                          stdin and a feedback folder, and exit with 0 in place of 42 and with 1 in place of 43.";

/// What is wrong with a helper whose ruling is `OnlyPrintsWrong`.
pub const ONLY_PRINTS_WRONG: &str =
    "tells of a wrong answer, but exits with 0, so it gives no verdict";

/// What the end of a checker or an interactor says of the solution.
#[derive(Debug, PartialEq)]
pub enum Ruling {
    Accepts,
    Rejects,
    /// It prints that the solution is wrong, and yet exits with 0.
    OnlyPrintsWrong,
    /// It gives a score that is plainly not the full one.
    GivesPartialScore,
    /// It ended by an exception, a failed assertion or `exit(-1)`, which may be the output's doing
    /// or its own.
    GivesUp,
    /// It is at fault itself.
    Fails,
}

impl Ruling {
    /// The ruling of a helper that has ended. `said` is what it printed.
    pub fn of(helper: &Program, run: &Run, said: &[u8]) -> Ruling {
        // testlib's _pc(N) exits with N, which may be 0 or look like any other verdict.
        let says = |start: &[u8]| lines(said).any(|line| line.starts_with(start));
        match run.end {
            End::Exit(_) if says(b"partially correct") => Ruling::GivesPartialScore,
            End::Exit(7) if says(b"points 0") => Ruling::GivesPartialScore,
            End::Exit(0) if says_wrong(said) => Ruling::OnlyPrintsWrong,
            End::Exit(0) => Ruling::Accepts,
            End::Exit(_) if has_own_bug(&run.stderr) => Ruling::Fails,
            End::Exit(-1 | 255) => Ruling::GivesUp,
            end if !end.is_over_a_limit() && threw(helper, run) => Ruling::GivesUp,
            // testlib: 1 is a wrong answer; 2, 4 and 8 are malformed output; 7 is a score.
            End::Exit(1 | 2 | 4 | 7 | 8) => Ruling::Rejects,
            _ => Ruling::Fails,
        }
    }
}

/// Whether a helper ended with an uncaught exception. An executable may be in any language.
fn threw(helper: &Program, run: &Run) -> bool {
    let languages = helper.language.as_ref().map_or(&LANGUAGES[..], std::slice::from_ref);
    languages.iter().flat_map(|language| language.uncaught).any(|sign| contains(&run.stderr, sign))
}

fn says_wrong(said: &[u8]) -> bool {
    String::from_utf8_lossy(said).to_lowercase().lines().any(|line| {
        let first_word = line.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
        first_word.is_some_and(|word| WORDS_FOR_WRONG.contains(&word))
    })
}

fn has_own_bug(stderr: &[u8]) -> bool {
    lines(stderr).any(|line| OWN_BUGS.iter().any(|name| line.starts_with(name.as_bytes())))
}

/// The line for a helper that seems to be written for Kattis. One may die before it can exit with 42.
pub fn kattis_advice(helper: &Program, end: End) -> &'static str {
    let source = helper.language.and_then(|_| read_source(&helper.path).ok()).unwrap_or_default();
    let has = |word: &str| source.split(|c: char| !c.is_alphanumeric()).any(|own| own == word);
    let is_for_kattis = matches!(end, End::Exit(42 | 43))
        || has("42") && has("43")
        || has("judgemessage")
        || source.contains("validate.h");
    if is_for_kattis { FOR_KATTIS } else { "" }
}
