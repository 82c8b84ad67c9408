//! The parts of a report that `check` and `stress` share.

use crate::base::text::{indented, lines, section, tail};
use crate::cli::settings::Settings;
use crate::cli::terminal::{Colour, Palette};
use crate::judge::solution::Solution;
use crate::judge::{Outcome, Verdict};

const STDERR_LINES: usize = 15;

/// The verdict's code in its colour, padded to `width`.
pub fn verdict(verdict: Verdict, width: usize, palette: Palette) -> String {
    let colour = match verdict {
        Verdict::Accepted => Colour::Green,
        Verdict::WrongAnswer | Verdict::CompileError => Colour::Red,
        Verdict::RuntimeError => Colour::Magenta,
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => Colour::Yellow,
    };
    palette.paint(colour, &format!("{:width$}", verdict.code()))
}

pub fn compile_error(problem: &str, complaints: &str, palette: Palette) -> String {
    let code = verdict(Verdict::CompileError, 0, palette);
    format!("{problem}: {code}, the solution does not compile\n{}", indented(complaints, 2))
}

/// What a failing solution wrote beside its result.
pub fn side_output(outcome: &Outcome, solution: &Solution) -> String {
    section("printed", &outcome.printed)
        + &section("stderr", &stderr(&outcome.run.stderr, solution))
}

/// The end of stderr, without what the language's runtime adds that is not about the solution.
pub fn stderr(stderr: &[u8], solution: &Solution) -> String {
    match solution.language.and_then(|language| language.shorten_crash) {
        Some(shorten) => {
            tail(&shorten(lines(stderr).collect(), &solution.path).join(&b'\n'), STDERR_LINES)
        }
        None => tail(stderr, STDERR_LINES),
    }
}

/// Advice for a solution that passed, but may only have been lucky.
pub fn debug_advice(solution: &Solution, settings: &Settings) -> &'static str {
    let risky = solution.language.is_some_and(|language| language.has_undefined_behaviour);
    match risky && !settings.setup.debug {
        true => "Run it with --debug too: a bad index can pass here and fail on the judge.\n",
        false => "",
    }
}
