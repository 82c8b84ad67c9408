//! Turns a source file into a program. Each language is one `Language`.
//!
//! A driver calls a function-style solution. It reads one argument per line from stdin, as JSON.
//! To the file that its last command-line argument names it writes two lines: the returned value
//! as JSON, and the microseconds that reading and writing took. The driver of a statically typed
//! language can also describe the function, as its result's type and then its parameters', in the
//! words of `Type::named`.

mod c;
mod c_compiler;
mod c_steering;
mod cache;
mod cargo;
mod headers;
mod java_sources;
mod javascript;
mod jvm;
pub mod lexer;
mod native;
pub mod outline;
mod python;
mod rust;
mod sanitizers;
pub mod sites;
mod stubs;
mod testlib;
mod tools;
pub mod unsupported;
mod warnings;

use crate::base::error::{Context, Result, fault};
use crate::base::text::shown;
use crate::process::{Command, GivenFile, Limits, Runner};
use crate::value::signature::{Signature, Type};
pub use headers::{is_standard_header, user_header_folders};
use lexer::Syntax;
use outline::Outline;
pub use sanitizers::OVERFLOW;
use sites::SiteRules;
use std::fs;
use std::path::{Path, PathBuf};

pub static LANGUAGES: [&Language; 7] = [
    &c::CPP,
    &python::PYTHON,
    &jvm::JAVA,
    &jvm::KOTLIN,
    &javascript::JAVASCRIPT,
    &c::C,
    &rust::RUST,
];

/// All that the kit knows of one language.
pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub template: &'static str,
    pub syntax: Syntax,
    /// Builds a file. It fails with `Error::Compile` if the file is at fault.
    pub build: fn(&Build) -> Result<BuiltProgram>,
    /// Whether it can be called in function style.
    pub has_driver: bool,
    /// Whether its numbers are all doubles, so that a returned 1 may stand for 1.0.
    pub has_only_doubles: bool,
    /// Writes an empty `solution` to start from.
    pub stub: Option<fn(&Signature) -> String>,
    /// The memory that a program takes here before it has done anything, with some room to spare.
    pub runtime_mib: u64,
    /// What stderr holds after the runtime ran out of its own heap.
    pub out_of_memory: Option<&'static str>,
    /// What stderr holds after its stack overflowed.
    pub stack_overflow: Option<&'static str>,
    /// What stderr holds, one or another, after an uncaught exception.
    pub uncaught: &'static [&'static str],
    /// How a line of stderr starts that tells of a crash which a judge may not have.
    pub doubtful_crash: Option<&'static str>,
    /// Cuts stderr down to what is about the user's file, so that the cause stays near its end.
    pub shorten_crash: Option<ShortenCrash>,
    /// The least checks for which it has a checked build, if it has one.
    pub checked_from: Option<Checks>,
    /// What stderr holds, one or another, after one of those checks has failed.
    pub failed_check: &'static [&'static str],
    /// Whether its driver can put a generator's random draws under the harness's control.
    pub steers_draws: bool,
    /// How `bundle` finds the user's own library, if it can.
    pub bundling: Option<Bundling>,
    /// An environment variable that makes it print at once what it would hold back.
    pub unbuffered_by: Option<&'static str>,
    /// The environment variable that decides the order of its sets, where that can vary.
    pub hash_seed_by: Option<&'static str>,
    /// The advice under a TLE, where judges offer a faster way to run the same file.
    pub after_tle: &'static str,
}

/// How a source file names the other files that it is made of.
#[derive(Clone, Copy)]
pub enum Bundling {
    /// By `#include`. The compiler flags in this environment variable name the folders to search.
    Includes { flags_variable: &'static str },
    /// By `mod x;`.
    Modules,
}

/// How much a checked build looks for.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Checks {
    /// What is a bug in any program, such as a bad index.
    Usual,
    /// Also what a right program may do on purpose, such as an overflow.
    All,
}

type ShortenCrash = for<'a> fn(lines: Vec<&'a [u8]>, file: &Path) -> Vec<&'a [u8]>;

impl Language {
    pub const GENERATOR_TEMPLATE: &str = include_str!("templates/gen.py");

    /// The name and the text of a generator and of a brute force to start from.
    pub const HELPER_TEMPLATES: [(&str, &str); 2] = [
        ("gen.py", Language::GENERATOR_TEMPLATE),
        ("brute.py", include_str!("templates/brute.py")),
    ];

    pub const CHECKER_TEMPLATE: (&str, &str) = ("checker.py", include_str!("templates/checker.py"));

    pub fn of(path: &Path) -> Option<&'static Language> {
        let extension = path.extension()?.to_str()?;
        LANGUAGES.into_iter().find(|language| language.extensions.contains(&extension))
    }

    /// The `solution` that a source file defines, as far as its words show.
    pub fn signature_in(path: &Path) -> Option<Signature> {
        let source = read_source(path).ok()?;
        Some(Outline::new(&source, Language::of(path)?.syntax).signature())
    }

    /// A list of the languages' extensions, such as ".cpp, .py".
    pub fn all_extensions() -> String {
        format!(".{}", LANGUAGES.map(|language| language.extensions[0]).join(", ."))
    }

    /// The language for a user who has named none.
    pub fn usual() -> &'static Language {
        LANGUAGES[0]
    }

    pub fn all_with_drivers() -> String {
        Language::names_of(|language| language.has_driver)
    }

    /// A list of the names of the languages that pass a test.
    pub fn names_of(is_able: fn(&Language) -> bool) -> String {
        let able = LANGUAGES.iter().filter(|language| is_able(language));
        able.map(|language| language.name).collect::<Vec<_>>().join(", ")
    }
}

/// How a solution gets its input: from stdin, or as a function's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Style {
    Stdin,
    Function,
}

/// What a program is there for.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Solution,
    Reference,
    Generator,
    Validator,
    Checker,
    Interactor,
}

impl Role {
    /// Whether it is written to be submitted to a judge.
    pub fn is_submission(self) -> bool {
        matches!(self, Role::Solution | Role::Reference)
    }

    /// What such a helper's file is called in a problem's `stress` folder.
    pub fn stem(self) -> &'static str {
        match self {
            Role::Generator => "gen",
            Role::Reference => "brute",
            other => other.name(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Role::Solution => "solution",
            Role::Reference => "reference",
            Role::Generator => "generator",
            Role::Validator => "validator",
            Role::Checker => "checker",
            Role::Interactor => "interactor",
        }
    }
}

/// What a build gives: the command to run, and what was learned on the way.
pub struct BuiltProgram {
    pub command: Command,
    /// The standard that took the file, such as "C++17", where there was a choice.
    pub standard: Option<String>,
    /// The function as its driver describes it, where the language has static types.
    pub signature: Option<Signature>,
    /// The compiler's first warnings, fit to show.
    pub warnings: String,
    /// Why it may fail here and not on its judge, and the step that settles that.
    pub doubt: Option<&'static str>,
    /// The libraries of others that the file names.
    pub crates: Vec<String>,
    /// The size of the stack, where the runtime keeps to one of its own.
    pub stack_kib: Option<u64>,
    /// The files that it needs in the folder in which it runs.
    pub files: Vec<GivenFile>,
    /// For a generator, why it was built without its language's driver.
    pub why_not_steered: Option<String>,
}

impl From<Command> for BuiltProgram {
    fn from(command: Command) -> BuiltProgram {
        BuiltProgram {
            command,
            standard: None,
            signature: None,
            warnings: String::new(),
            doubt: None,
            crates: Vec::new(),
            stack_kib: None,
            files: Vec::new(),
            why_not_steered: None,
        }
    }
}

/// One file to build, and how to build it.
pub struct Build<'a> {
    /// The user's file, as an absolute path.
    pub path: &'a Path,
    /// Its text without a byte-order mark. What is not UTF-8, such as a CP949 comment, is replaced.
    pub source: &'a str,
    pub outline: &'a Outline<'a>,
    pub role: Role,
    pub style: Style,
    /// The function as a built-in problem's statement has it, to choose between overloads.
    pub stated: Option<&'a Signature>,
    /// The checks to build in, or `None` for the judge's own build.
    pub checks: Option<Checks>,
    pub site: SiteRules,
    /// Whether it gets `LOCAL` in place of the site's definitions.
    pub is_local: bool,
    /// The file of which this is a bundle. That must compile without the user's own headers.
    pub bundled_from: Option<&'a Path>,
    pub limits: Limits,
    /// An empty folder for this build's files.
    pub folder: PathBuf,
    pub runner: &'a Runner,
}

impl Build<'_> {
    /// Writes a file into the build's folder, and gives its path.
    fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.folder.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(&path));
        written.and_then(|()| fs::write(&path, content)).cannot("write", &path)?;
        Ok(path)
    }

    /// The names that are defined for the program, to tell it where it runs.
    fn definitions(&self) -> &'static [&'static str] {
        if self.is_local { &["LOCAL"] } else { self.site.definitions }
    }

    /// The user's file as it is, in whichever encoding.
    fn bytes(&self) -> Result<Vec<u8>> {
        fs::read(self.path).cannot("read", self.path)
    }

    /// A copy of the user's file, to be put in the folder in which it runs.
    fn copy_for_runs(&self) -> Result<GivenFile> {
        let name = self.path.file_name().unwrap_or_default();
        let copy_of = self.write(Path::new("copy").join(name), self.bytes()?)?;
        Ok(GivenFile { name: name.into(), copy_of, shown_as: Some(self.path.into()) })
    }

    /// The folder of the user's file.
    fn source_folder(&self) -> &Path {
        self.path.parent().unwrap_or(self.path)
    }

    /// Whether the user's file still is what we read, and so what a compiler has just read.
    fn is_unchanged(&self) -> bool {
        fs::read(self.path).is_ok_and(|bytes| source_text(&bytes) == self.source)
    }

    /// The function that a driver has described. The names come from the source.
    fn signature(&self, description: &str) -> Result<Signature> {
        let mut words = description.split_whitespace();
        let result = words.next().and_then(Type::named).unwrap_or_default();
        let types: Option<Vec<Type>> = words.map(Type::named).collect();
        let passed = "only numbers, Booleans, strings and arrays of these can be passed";
        let types = types.ok_or(passed).cannot("call solution in", shown(self.path))?;
        Ok(Signature::typed(self.outline.names(types.len()), types, result))
    }
}

/// A source file's text, without a byte-order mark. What is not UTF-8 is replaced.
pub fn read_source(path: &Path) -> Result<String> {
    const MAX_MIB: u64 = 16;
    if path.metadata().cannot("read", path)?.len() > MAX_MIB << 20 {
        return fault(format!("{} is over {MAX_MIB} MiB", shown(path)));
    }
    Ok(source_text(&fs::read(path).cannot("read", path)?))
}

fn source_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned()
}
