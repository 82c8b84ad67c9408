//! `new`: starts problems, by name or as the browser sends them.

use crate::base::error::{Result, Status, fault};
use crate::base::files::is_taken;
use crate::base::text::shown;
use crate::cli::drafting::write_draft;
use crate::cli::flags::{Flag, STARTING};
use crate::cli::listen;
use crate::cli::options::Options;
use crate::cli::resolve::resolve;
use crate::cli::start::Start;
use crate::cli::terminal::{page_name, print, read_page};
use crate::cli::usage::Usage;
use crate::problem::{PageExamples, STRESS_FOLDER};
use crate::process::system::shell_quoted;
use std::ffi::OsString;
use std::path::PathBuf;
use std::slice;

pub const USAGE: Usage = Usage {
    name: "new",
    summary: "Start problems: write a solution file and its folder for cases",
    synopsis: "FILE... | NAME... | --listen [EXT]",
    about: "ojkit new a.cpp writes a.cpp from a template, and makes testdata/a/ for its cases.
With --examples -, you paste the problem's page, and it is saved there.
In a checkout, a bare NAME is src/bin/NAME.rs. With --listen, the Competitive Companion browser
extension sends a problem or a contest, with samples and limits. No file that exists is changed.",
    operands: 0..=usize::MAX,
    flags: &[STARTING],
    example: "a.cpp b.py",
};

pub fn run(options: &Options) -> Result<Status> {
    if options.examples.is_some() && (options.new.listen || options.operands.len() > 1) {
        return fault("--examples is for one FILE");
    }
    if options.new.listen {
        return listen::receive_problems(options).map(|()| Status::Passed);
    }
    if options.operands.is_empty() {
        return fault(format!("expected {}", USAGE.synopsis));
    }
    if let Some(given) =
        options.typed.iter().find(|given| matches!(given.flag, Flag::Port | Flag::Contest))
    {
        return given.refuse("needs --listen");
    }
    let starts =
        options.operands.iter().map(|name| Start::named(name)).collect::<Result<Vec<_>>>()?;
    refuse_taken_names(&starts, options)?;
    for start in &starts {
        start.refuse_to_hide_a_case(options.examples.is_some())?;
    }
    if let Some(source) = &options.examples {
        print(starts[0].create_from_page(&read_page(source)?, page_name(source))?)?;
    }
    for (start, name) in starts.iter().zip(&options.operands) {
        if !is_taken(&start.file) {
            start.create()?;
            print(format!(
                "{}: its samples go in {}/ as 1.in and 1.out, and so on\n",
                shown(&start.file),
                shown(&start.folder)
            ))?;
        }
        if options.new.helpers
            && let Some(path) = draft_from_page(name, start)
        {
            print(format!("{}: drafted from the page\n", shown(path)))?;
        }
        print(start.create_helpers(&options.new)?)?;
    }
    print(starts[0].next_step())?;
    if !adds_files(options) {
        let file = shell_quoted(&options.operands[0]);
        print(format!(
            "For a generator and a brute force to start from: {} {file} --stress\n",
            options.invocation
        ))?;
    }
    Ok(Status::Passed)
}

/// Drafts the generator, if there is a page and none yet. The page's table stands in for the solution.
/// What is wrong with the problem's files is for `check` and `stress` to say.
fn draft_from_page(name: &OsString, start: &Start) -> Option<PathBuf> {
    let (problem, _) = resolve(slice::from_ref(name), &Options::default(), &USAGE).ok()?;
    if !problem.generators().is_empty() {
        return None;
    }
    let function = match problem.page_examples()? {
        PageExamples::Tables(tables) => Some(tables.signature().ok()?),
        _ => None,
    };
    write_draft(&problem, function.as_ref(), &start.folder.join(STRESS_FOLDER)).ok()?
}

/// An error if a file exists, unless something else is to be added to its problem.
fn refuse_taken_names(starts: &[Start], options: &Options) -> Result<()> {
    for (at, start) in starts.iter().enumerate() {
        let is_repeated = starts[..at].iter().any(|earlier| earlier.file == start.file);
        if is_repeated || is_taken(&start.file) && !adds_files(options) {
            return fault(format!("{} already exists", shown(&start.file)));
        }
    }
    Ok(())
}

/// Whether more than the solution's file is to be written.
fn adds_files(options: &Options) -> bool {
    options.new.helpers || options.new.checker || options.examples.is_some()
}
