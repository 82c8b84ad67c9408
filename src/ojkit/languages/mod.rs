//! Turns a source file into a program. All that is known of a language is in its own file.
//!
//! A driver calls a function-style solution. It reads one argument per line from stdin, either a
//! number or `ROWS COLUMNS VALUES...`, and writes the return value to the file named by its last
//! command-line argument, apart from anything that the solution prints.

mod c;
mod java;
mod javascript;
mod python;
mod rust;
pub mod tokens;

use crate::base::error::{Context, Result, fault};
use crate::base::text::{head, shown};
use crate::problems::Parameter;
use crate::process::{Job, Limits, Program, Runner, is_executable};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

pub static LANGUAGES: [&Language; 6] =
    [&rust::RUST, &c::C, &c::CPP, &python::PYTHON, &java::JAVA, &javascript::JAVASCRIPT];

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub build: fn(&Build) -> Result<Built>,
    /// `None` if there is no driver for this language.
    pub function_style: Option<FunctionStyle>,
    /// What stderr holds after the runtime ran out of its own heap.
    pub out_of_memory: Option<&'static str>,
    /// What stderr holds after an uncaught exception, if that exits with status 1.
    pub uncaught: Option<&'static str>,
    /// Cuts stderr down to what is about the user's file, so that the cause stays near its end.
    pub shorten_crash: Option<ShortenCrash>,
    /// Whether mistakes can go unnoticed without `--debug`.
    pub has_undefined_behaviour: bool,
}

type ShortenCrash = for<'a> fn(lines: Vec<&'a [u8]>, file: &Path) -> Vec<&'a [u8]>;

pub struct FunctionStyle {
    pub quotes: &'static [tokens::Quotes],
    /// Every file that reads stdin has one of these in its code, if only as part of a word.
    pub reading_words: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Stdin,
    Function,
}

/// A program, or the compiler's complaints.
pub type Built<T = Program> = std::result::Result<T, String>;

pub struct Build<'a> {
    /// The user's file, as an absolute path.
    pub path: &'a Path,
    /// Its text without a byte-order mark. What is not UTF-8, such as a CP949 comment, is replaced.
    pub source: &'a str,
    pub style: Style,
    pub parameters: &'a [Parameter],
    pub debug: bool,
    pub limits: Limits,
    pub folder: PathBuf,
    pub runner: &'a Runner,
}

impl Build<'_> {
    fn write(&self, name: &str, content: &str) -> Result<PathBuf> {
        let path = self.folder.join(name);
        fs::write(&path, content).cannot("write", &path)?;
        Ok(path)
    }

    /// Runs `compiler`, and gives `program` if it had no complaints.
    fn compile(&self, compiler: Program, program: Program) -> Result<Built> {
        Ok(compile(self.runner, compiler)?.map(|_| program))
    }
}

/// Runs a compiler in the caller's folder, where relative paths in its flags make sense.
/// Gives what it printed.
pub fn compile(runner: &Runner, compiler: Program) -> Result<Built<Vec<u8>>> {
    let limits = Limits { time: Duration::from_secs(300), memory_mib: 8192 };
    let directory = env::current_dir().ok();
    let run = runner.run(&Job { directory, ..Job::new(compiler, limits) })?;
    Ok(match head(&run.stderr, 40) {
        _ if run.succeeded() => Ok(run.stdout),
        complaints if complaints.is_empty() => Err(format!("the compiler ended: {}", run.end)),
        complaints => Err(complaints),
    })
}

/// The words of an environment variable such as `CXXFLAGS`.
fn flags(variable: &str) -> Vec<OsString> {
    env::var(variable).unwrap_or_default().split_whitespace().map(OsString::from).collect()
}

/// The tool that `variable` names, or else the first of `defaults` that is installed.
pub fn tool(variable: &str, defaults: &[&str]) -> Result<Program> {
    let find = |name: &Path| {
        let search = env::var_os("PATH").filter(|_| name.components().count() == 1);
        let mut places = env::split_paths(search.as_deref().unwrap_or_default());
        let found = places.find(|place| is_executable(&place.join(name)))?;
        std::path::absolute(found.join(name)).ok().map(Program::new)
    };
    let words = flags(variable);
    let Some((name, extra)) = words.split_first() else {
        let found = defaults.iter().find_map(|name| find(Path::new(name)));
        let advice = format!("install it, or name another in {variable}");
        return found.map_or_else(|| fault(format!("cannot find {}: {advice}", defaults[0])), Ok);
    };
    let whole = env::var_os(variable).unwrap_or_default();
    match find(Path::new(&whole)).or_else(|| Some(find(Path::new(name))?.args(extra))) {
        Some(tool) => Ok(tool),
        None => fault(format!("cannot find {}, which {variable} names", shown(name))),
    }
}
