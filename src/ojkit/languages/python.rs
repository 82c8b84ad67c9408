//! Python. Every role goes through the driver, which decodes the file and can be a fork server.

use super::lexer::Syntax;
use super::tools::{Tool, compile, version};
use super::{Build, BuiltProgram, Language, Role, Style};
use crate::base::error::{Error, Result};
use crate::base::text::contains;
use crate::process::system::os_string;
use crate::process::{Command, PerSystem, Runner, ServerKind};
use std::path::PathBuf;
use std::sync::OnceLock;

pub static PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    template: include_str!("templates/template.py"),
    syntax: Syntax::Python,
    build,
    has_driver: true,
    stub: Some(super::stubs::python),
    runtime_mib: 16,
    out_of_memory: Some("\nMemoryError"),
    stack_overflow: None,
    uncaught: &["Traceback (most recent call last)"],
    doubtful_crash: Some("Python 3.12 and 3.13 end"),
    has_only_doubles: false,
    shorten_crash: None,
    checked_from: None,
    failed_check: &[],
    steers_draws: true,
    bundling: None,
    unbuffered_by: Some("PYTHONUNBUFFERED"),
    hash_seed_by: Some("PYTHONHASHSEED"),
    after_tle: "If you submit it as PyPy, judge it in PyPy too: set the variable PYTHON to pypy3.\n",
};

/// The Python to run. On Windows `python3` is rarely more than a stub that offers to install
/// Python.
const INTERPRETER: Tool = Tool {
    variable: "PYTHON",
    names: PerSystem::<&[&str]> { unix: &["python3"], windows: &["python", "py", "python3"] }
        .here(),
    package: Some("Python.Python.3.14"),
};

/// Whether Python's main thread has a small stack, whatever the process is given. The driver then
/// runs deep recursion in another thread.
const HAS_FIXED_STACK: bool = cfg!(any(windows, target_os = "macos"));
/// The largest stack that Python gives a thread on Windows.
const MOST_THREAD_STACK_MIB: u64 = 255;

fn build(build: &Build) -> Result<BuiltProgram> {
    let driver = build.write("ojkit_driver.py", include_str!("drivers/driver.py"))?;
    if build.role == Role::Generator {
        build.write("ojkit_steering.py", include_str!("drivers/steering.py"))?;
    }
    let copy = build.copy_for_runs()?;
    let start = |python: &Command, mode: &str| {
        let python = python.clone().args(["-B", "-X", "utf8"]).args(build.site.flags).arg(&driver);
        // A judge buffers the output, and a program that prints much is several times slower without.
        python
            .env("PYTHONUNBUFFERED", "")
            .args([mode, build.role.name()])
            .args([build.path, &copy.copy_of])
    };
    let python = check(build.runner, &|python| start(python, "check"))?;
    let mut program =
        start(&python, if build.style == Style::Function { "function" } else { "stdin" });
    let may_recurse_deeply =
        build.role != Role::Solution || build.source.contains("setrecursionlimit");
    if HAS_FIXED_STACK && may_recurse_deeply {
        let bytes = build.limits.stack_mib.min(MOST_THREAD_STACK_MIB) << 20;
        program = program.env("OJKIT_THREAD_STACK", bytes.to_string());
    }
    // Few programs look for their own file, and putting it there takes time on every run.
    let seeks_itself =
        ["__file__", "argv", "multiprocessing"].iter().any(|word| build.source.contains(word));
    let files = Vec::from_iter((build.role.is_submission() && seeks_itself).then_some(copy));
    Ok(BuiltProgram { files, ..program.served(ServerKind::Forking).into() })
}

/// Checks the syntax, and gives the interpreter that did it.
///
/// That is the interpreter itself, which the driver names, and not a version manager's wrapper. The
/// wrapper's start would count towards the time of every case: pyenv's takes 100 ms or more, several
/// times Python's own. It also picks a version by the current folder, and cases run in another.
fn check(runner: &Runner, checker: &dyn Fn(&Command) -> Command) -> Result<Command> {
    static FOUND: OnceLock<Command> = OnceLock::new();
    let candidates = match FOUND.get() {
        Some(found) => vec![found.clone()],
        None => INTERPRETER.find_all()?,
    };
    for python in candidates {
        match compile(runner, checker(&python)) {
            Ok(printed) => {
                let path = PathBuf::from(os_string(&printed));
                let itself = if python.words.len() == 1 && path.is_absolute() {
                    Command::new(path)
                } else {
                    python
                };
                return Ok(FOUND.get_or_init(|| itself).clone());
            }
            // What is called Python but is not Python 3 says nothing about the file.
            Err(Error::Compile(_))
                if !contains(&version(runner, &python, "--version")?, "Python 3") => {}
            Err(error) => return Err(error),
        }
    }
    Err(INTERPRETER.missing_error())
}
