//! Finding compilers, and running them.

use crate::base::error::{Error, Result, fault};
use crate::base::lock;
use crate::base::text::{contains, head, lines, shown};
use crate::process::system::{is_executable, program_files};
use crate::process::{Command, Job, Limits, PerSystem, Run, Runner};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

const COMPLAINT_LINES: usize = 40;

/// The words of an environment variable such as `CXXFLAGS`.
pub fn flags(variable: &str) -> Vec<String> {
    env::var(variable).unwrap_or_default().split_whitespace().map(String::from).collect()
}

/// A compiler or an interpreter.
pub struct Tool {
    /// The environment variable that may name it.
    pub variable: &'static str,
    /// Its usual names, best first.
    pub names: &'static [&'static str],
    /// What follows `winget install` to get it on Windows.
    pub package: Option<&'static str>,
}

impl Tool {
    pub fn find(&self) -> Result<Command> {
        self.find_all()?.into_iter().next().ok_or_else(|| self.missing_error())
    }

    /// The tool that the variable names, or else those of the usual names that are installed.
    pub fn find_all(&self) -> Result<Vec<Command>> {
        let words = flags(self.variable);
        let Some((name, extra)) = words.split_first() else {
            return Ok(self.names.iter().filter_map(|name| on_the_path(name.as_ref())).collect());
        };
        // The whole value may be one path with spaces in it.
        let whole = env::var_os(self.variable).unwrap_or_default();
        if let Some(tool) = on_the_path(whole.as_ref()) {
            return Ok(vec![tool]);
        }
        match on_the_path(name.as_ref()) {
            Some(tool) => Ok(vec![tool.args(extra)]),
            None => fault(format!("cannot find {}, which {} names", shown(name), self.variable)),
        }
    }

    pub fn missing_error(&self) -> Error {
        let mut message = format!(
            "cannot find {}: install it, or name another in {}",
            self.names[0], self.variable
        );
        if let Some(package) = (PerSystem { unix: None, windows: self.package }).here() {
            message += &format!(
                "\nTo install it, run: winget install {package}\nThen open a new terminal."
            );
        }
        Error::Fault(message)
    }
}

fn on_the_path(name: &Path) -> Option<Command> {
    // A name with a folder in it is looked for in one place: the empty path.
    let is_bare_name = name.components().count() == 1;
    let search = if is_bare_name { env::var_os("PATH") } else { None };
    let places = env::split_paths(search.as_deref().unwrap_or_default());
    let found = places
        .flat_map(|place| program_files(&place.join(name)))
        .find(|file| is_executable(file))?;
    std::path::absolute(found).ok().map(Command::new)
}

/// Runs a tool in the caller's folder, where relative paths in its flags make sense.
fn run(runner: &Runner, tool: Command) -> Result<Run> {
    let limits = Limits { time: Duration::from_secs(300), memory_mib: 8192, ..Limits::DEFAULT };
    runner.run(&Job { directory: env::current_dir().ok(), ..Job::new(tool, limits) })
}

/// Runs a compiler, and gives its stdout. If it fails, the error is `Error::Compile`.
pub fn compile(runner: &Runner, compiler: Command) -> Result<Vec<u8>> {
    Ok(accepted(run(runner, compiler)?)?.stdout)
}

/// Runs a compiler as `compile` does, but gives its stderr.
pub fn compile_with_warnings(runner: &Runner, compiler: Command) -> Result<Vec<u8>> {
    Ok(accepted(run(runner, compiler)?)?.stderr)
}

/// The run if it succeeded, and else the compiler's complaints as an error.
fn accepted(run: Run) -> Result<Run> {
    if run.succeeded() {
        return Ok(run);
    }
    // Warnings must not push the first error out of sight.
    let all: Vec<&[u8]> = lines(&run.stderr).collect();
    let first_error = all.iter().position(|line| contains(line, "error: ")).unwrap_or(0);
    let has_warnings = all[..first_error].iter().any(|line| contains(line, ": warning: "));
    let complaints =
        head(&all[if has_warnings { first_error } else { 0 }..].join(&b'\n'), COMPLAINT_LINES);
    if complaints.is_empty() {
        return Err(Error::Compile(format!("the compiler ended: {}", run.end)));
    }
    Err(Error::Compile(complaints))
}

/// What a tool prints when `flag` asks for its version. It is asked once.
pub fn version(runner: &Runner, tool: &Command, flag: &str) -> Result<Vec<u8>> {
    static ANSWERS: Mutex<Vec<(Command, Vec<u8>)>> = Mutex::new(Vec::new());
    let mut answers = lock(&ANSWERS);
    if let Some((_, answer)) = answers.iter().find(|(asked, _)| asked == tool) {
        return Ok(answer.clone());
    }
    let Run { stdout, stderr, .. } = run(runner, tool.clone().arg(flag))?;
    let answer = [stdout, stderr].concat();
    answers.push((tool.clone(), answer.clone()));
    Ok(answer)
}

/// A file's real path, size and time. They change when the file does, or a link on the way to it.
pub fn stamp(file: impl AsRef<Path>) -> Option<(PathBuf, u64, SystemTime)> {
    let real = file.as_ref().canonicalize().ok()?;
    let metadata = real.metadata().ok()?;
    Some((real, metadata.len(), metadata.modified().ok()?))
}

pub fn variables(names: &[&str]) -> Vec<Option<OsString>> {
    names.iter().map(env::var_os).collect()
}

/// Tries the standards of a language in order, and gives the first that takes the file. If none
/// does, the complaints are those of the one that found the least to complain about in `file`.
pub fn first_standard<'a>(
    standards: &[&'a str],
    file: &Path,
    compile: impl Fn(&str) -> Result<()>,
) -> Result<&'a str> {
    let first_error =
        |text: &str| text.lines().find(|line| line.contains("error")).map(String::from);
    let mut refusals: Vec<String> = Vec::new();
    for &standard in standards {
        let complaints = match compile(standard) {
            Ok(()) => return Ok(standard),
            Err(Error::Compile(complaints)) => complaints,
            Err(other) => return Err(other),
        };
        // What the oldest and the newest standard both refuse is the file's own mistake.
        let is_own_mistake =
            refusals.len() == 1 && first_error(&refusals[0]) == first_error(&complaints);
        refusals.push(complaints);
        if is_own_mistake {
            break;
        }
    }
    let about_file = refusals.iter().filter(|text| text.contains(&shown(file)));
    let fewest_errors = about_file.min_by_key(|text| text.matches("error").count());
    Err(Error::Compile(fewest_errors.or(refusals.first()).cloned().unwrap_or_default()))
}
