//! `bundle`: prints a solution and the user's own library as one file.

use crate::base::error::{Error, Result, Status};
use crate::base::text::{indented, shown};
use crate::bundle::Bundle;
use crate::cli::options::Options;
use crate::cli::terminal::{Screen, complain, print_to_stderr};
use crate::cli::usage::Usage;
use crate::judge::{Preparation, StyleHints};
use crate::process::{Channel, Pool};
use std::path::Path;

pub const USAGE: Usage = Usage {
    name: "bundle",
    summary: "Print a solution with your own library in it, as one file to submit",
    synopsis: "FILE",
    about: "In C and C++, each header of your own replaces its #include line. Headers are found beside the
file and in the -I folders of CXXFLAGS or CFLAGS. In Rust, each mod x; gets the text of its file.
Exit status: 0 the result compiles, 1 it does not, 2 the call is at fault.",
    operands: 1..=1,
    flags: &[],
    example: "a.cpp > submit.cpp",
};

pub fn run(options: &Options) -> Result<Status> {
    let path = Path::new(&options.operands[0]);
    let mut bundle = Bundle::of(path)?;

    let mut pool = Pool::new()?;
    let runner = pool.runner()?;
    let copy = runner
        .write(&format!("bundled.{}", shown(path.extension().unwrap_or_default())), &bundle.text)?;
    let preparation = Preparation { bundled_from: Some(path), ..Preparation::default() };
    let built = preparation.program(
        &copy,
        StyleHints { sample: Some(b""), ..StyleHints::default() },
        runner,
    );
    if let Ok(program) = &built {
        bundle.not_inlined.extend(
            program
                .crates
                .iter()
                .map(|name| format!("the crate {name}, which the judge must have")),
        );
    }
    for thing in &bundle.not_inlined {
        complain(&format!("not inlined: {thing}"));
    }
    if let Err(Error::Compile(complaints)) = &built {
        let complaints = complaints.replace(&shown(&copy), "(the bundle)");
        print_to_stderr(&format!(
            "{}: CE, the bundle does not compile\n{}",
            shown(path),
            indented(&complaints, 2)
        ));
        return Ok(Status::SolutionFailed);
    }
    built?;
    Screen::default().show(Channel::Stdout, &bundle.text).map(|()| Status::Passed)
}
