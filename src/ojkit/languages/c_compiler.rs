//! Runs a C or C++ compiler on a user's file.

use super::cache::{self, cached};
use super::native::{binary_in, links_as_microsoft, stack_flag};
use super::outline::Parameter;
use super::tools::{self, first_standard};
use super::{Build, BuiltProgram, Role, Style, headers, sanitizers, testlib, warnings};
use crate::base::error::{Context, Error, Result, fault};
use crate::base::text::{contains, shown};
use crate::process::system::ascii_path;
use crate::process::{Command, Job, Limits, PerSystem};
use crate::value::signature::Type;
use std::ffi::OsString;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::{env, fs};

const DRIVER: &str = include_str!("drivers/driver.cpp");

/// What the driver says to a compiler that cannot build it.
const TOO_OLD: &str = "calling a C++ function needs C++17";

/// The advice for a compiler that fails, and whose path has a space or is not ASCII.
const ODD_PATH: &str = r". MinGW's linker fails if its own path has Hangul or a space, so install it in a plain folder such as C:\mingw";

/// The flags that the system calls for. On Windows a program must not load another program's
/// libstdc++ from the path, and needs MinGW's own printf for `%Lf` and `%zu`.
const SYSTEM_FLAGS: PerSystem<&[&str]> =
    PerSystem { unix: &["-pthread"], windows: &["-static", "-D__USE_MINGW_ANSI_STDIO=1"] };
const LIBRARIES: PerSystem<&[&str]> = PerSystem { unix: &["-lm"], windows: &[] };

/// The source that names a stack overflow, which Windows does itself, and unbuffers stdout.
const PRELUDE: PerSystem<Option<&str>> =
    PerSystem { unix: Some(include_str!("drivers/prelude.c")), windows: None };

/// A C or C++ compiler, set up for one build.
#[derive(Clone)]
pub struct CCompiler<'a> {
    pub build: &'a Build<'a>,
    /// The compiler with all our flags but the standard.
    program: Command,
    version: Vec<u8>,
    /// The user's flags, which come last and so win.
    flags: Vec<String>,
    /// The standards to try, in order.
    standards: Vec<String>,
    /// The folder that is cached: the binary, and notes of its standard, warnings and function.
    out: PathBuf,
}

impl<'a> CCompiler<'a> {
    pub fn new(
        build: &'a Build,
        tool: Command,
        mut flags: Vec<String>,
        standards: &[&str],
    ) -> Result<Self> {
        if build.bundled_from.is_some() {
            flags = headers::without_own_folders(flags);
        }
        let version = tools::version(build.runner, &tool, "--version")?;
        let standards = match chosen_standard(&tool, &flags) {
            Some(chosen) => vec![chosen.into()],
            None => standards.iter().map(|&standard| standard.into()).collect(),
        };
        let program = tool.arg("-O2").args(SYSTEM_FLAGS.here()).args(warnings::FLAGS);
        let mut program = program.args(build.definitions().iter().map(|name| format!("-D{name}")));
        if let Some(checks) = build.checks {
            program = sanitizers::with_flags(program, checks, build.outline);
        }
        Ok(CCompiler { build, program, version, flags, standards, out: build.folder.join("out") })
    }

    pub fn with_flags_of(&self, other: &CCompiler) -> Self {
        CCompiler { flags: other.flags.clone(), ..self.clone() }
    }

    pub fn with_standards_of(&self, other: &CCompiler) -> Self {
        CCompiler { standards: other.standards.clone(), ..self.clone() }
    }

    /// The cache key of all that decides a build but its sources.
    pub fn key(&self) -> impl Hash {
        // The user's flags may hold relative paths.
        let start = if self.flags.is_empty() { None } else { env::current_dir().ok() };
        let search = tools::variables(&headers::SEARCH_VARIABLES);
        (
            &self.program,
            tools::stamp(&self.program.words[0]),
            &self.version,
            &self.flags,
            start,
            search,
        )
    }

    pub fn build(&self) -> Result<BuiltProgram> {
        if self.build.style == Style::Stdin {
            return self.build_by(&(), || self.compile(&write_copy(self.build, "")?, &[]));
        }
        let function_types = function_types(self.build);
        self.build_by(&(&function_types, DRIVER), || self.compile_with_driver(&function_types))
    }

    /// Takes the program from the cache, or else has `compile` make it. `own_key` is what decides the
    /// work of that function.
    pub fn build_by(
        &self,
        own_key: &impl Hash,
        compile: impl FnOnce() -> Result<()>,
    ) -> Result<BuiltProgram> {
        let Build { path, source, .. } = *self.build;
        let key = (
            self.key(),
            self.stack_flags(),
            &self.standards,
            path,
            source,
            self.prelude(),
            own_key,
        );
        cached(&key, &self.out, || {
            compile()?;
            let read = headers::dependencies(self.build, &self.dependency_file(), &self.flags);
            let is_known = !self.names_files() && self.build.is_unchanged();
            Ok(if is_known { read } else { None })
        })?;
        let standard = self.note("standard").map(|flag| standard_name(&flag));
        let signature =
            self.note("signature").map(|types| self.build.signature(&types)).transpose()?;
        let warnings = self.note("warnings").unwrap_or_default();
        let doubt = warnings::about_long(self.build.outline, self.build.site);
        Ok(BuiltProgram { standard, signature, warnings, doubt, ..self.binary().into() })
    }

    /// Keeps a fact about the build beside the binary, and so in the cache.
    pub fn write_note(&self, name: &str, text: impl AsRef<[u8]>) -> Result<()> {
        self.build.write(self.out.join(name), text).map(drop)
    }

    pub fn note(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.out.join(name)).ok()
    }

    fn prelude(&self) -> Option<&'static str> {
        let is_wanted = self.build.role == Role::Solution
            && (self.build.checks.is_none() || self.build.is_local);
        PRELUDE.here().filter(|_| is_wanted)
    }

    /// The object file of the prelude. A program goes without if the compiler does not take it.
    fn prelude_object(&self) -> Result<Option<PathBuf>> {
        let Some(source) = self.prelude() else { return Ok(None) };
        match self.object_file(&file_name(self.build, "prelude"), source, &[]) {
            Err(Error::Compile(_)) => Ok(None),
            built => built.map(Some),
        }
    }

    /// Compiles a source of our own, for linking with the user's file.
    pub fn object_file(&self, name: &str, source: &str, flags: &[&str]) -> Result<PathBuf> {
        let out = self.build.folder.join("object");
        let object = out.join(name).with_extension("o");
        cached(&(self.key(), name, source, flags), &out, || {
            let source = self.build.write(name, source)?;
            let compiler = self.program.clone().args(flags).args(&self.flags);
            tools::compile(
                self.build.runner,
                compiler.arg("-c").arg(source).arg("-o").arg(&object),
            )?;
            Ok(Some(Vec::new()))
        })?;
        Ok(object)
    }

    /// The headers that a file includes, and those that they include.
    pub fn included_files(&self, file: &Path) -> Result<Vec<PathBuf>> {
        let compiler = self.program.clone().arg(format!("-std={}", self.standards[0]));
        let compiler = self.with_headers(compiler)?.arg("-M").arg(file).args(&self.flags);
        Ok(headers::prerequisites(&tools::compile(self.build.runner, compiler)?))
    }

    fn stack_flags(&self) -> Vec<String> {
        let version = String::from_utf8_lossy(&self.version);
        match stack_flag(&version, self.build.limits) {
            None => Vec::new(),
            Some(flag) if links_as_microsoft(&version) => vec!["-Xlinker".into(), flag],
            Some(flag) => vec![flag],
        }
    }

    fn names_files(&self) -> bool {
        cache::flags_name_files(&self.program, &self.flags)
    }

    pub fn is_gcc(&self) -> bool {
        contains(&self.version, "Free Software Foundation")
    }

    fn binary(&self) -> Command {
        let program = Command::new(binary_in(&self.out));
        if self.build.checks.is_some() { sanitizers::with_options(program) } else { program }
    }

    /// Where the compiler lists the files that it has read.
    fn dependency_file(&self) -> PathBuf {
        self.build.folder.join("solution.d")
    }

    /// Compiles `file` in the first standard that takes it, and notes which one that was.
    pub fn compile(&self, file: &Path, extra_flags: &[OsString]) -> Result<()> {
        let standards: Vec<&str> = self.standards.iter().map(String::as_str).collect();
        let compile_in = |standard: &str| self.compile_in(standard, file, extra_flags);
        let standard = first_standard(&standards, self.build.path, compile_in);
        // A checked build may only lack the sanitizers, and the plain one has worked by then.
        if let (Err(Error::Compile(complaints)), None) = (&standard, self.build.checks)
            && !self.is_about_the_file(complaints)
        {
            self.refuse_broken_compiler()?;
        }
        match standard {
            Err(Error::Compile(complaints)) => {
                Err(Error::Compile(testlib::with_advice(complaints)))
            }
            standard => self.write_note("standard", standard?),
        }
    }

    /// Compiles `file` in one standard, with the precompiled header if there is one and it works.
    fn compile_in(&self, standard: &str, file: &Path, extra_flags: &[OsString]) -> Result<()> {
        let compiler = self.program.clone().arg(format!("-std={standard}"));
        let precompiled = self.precompiled_header(&compiler)?;
        let compiler = compiler.args(extra_flags);
        if let Some(header) = precompiled {
            // MinGW's complaints about such a header need not name it, or anything at all.
            match self.run_compiler(compiler.clone().arg("-include").arg(header), file) {
                Err(Error::Compile(complaints)) if !self.is_about_the_file(&complaints) => {}
                result => return result,
            }
        }
        self.run_compiler(compiler, file)
    }

    /// Whether a compiler's complaints point at a line of the user's file.
    fn is_about_the_file(&self, complaints: &str) -> bool {
        let name = shown(self.build.path.file_name().unwrap_or_default());
        complaints.contains(&format!("{name}:")) && !complaints.contains(headers::PRECOMPILED)
    }

    /// An error if the compiler cannot build an empty program either, so that no file is to blame.
    fn refuse_broken_compiler(&self) -> Result<()> {
        let build = self.build;
        let empty = build.write(file_name(build, "empty"), "int main(void) { return 0; }\n")?;
        let compiler = self.program.clone().arg(empty).arg("-o").arg(binary_in(&build.folder));
        let path = &self.program.words[0];
        let advice =
            if path.is_ascii() && !contains(path.as_encoded_bytes(), " ") { "" } else { ODD_PATH };
        let heading = format!("{} cannot build even an empty program{advice}", shown(path));
        tools::compile(build.runner, compiler).map(drop).map_err(|error| error.into_fault(&heading))
    }

    /// Runs the compiler once, and notes its warnings.
    fn run_compiler(&self, compiler: Command, file: &Path) -> Result<()> {
        let build = self.build;
        let compiler = self
            .with_headers(compiler)?
            .args(self.prelude_object()?)
            .args(["-MD", "-MF"])
            .arg(self.dependency_file())
            .arg(file)
            .arg("-o")
            .arg(binary_in(&self.out))
            .args(LIBRARIES.here())
            .args(self.stack_flags())
            .args(&self.flags);
        let stderr = match tools::compile_with_warnings(build.runner, compiler.clone()) {
            // On Windows, a part of std::print is in a library that only GCC 14 and later have.
            Err(Error::Compile(complaints)) if may_lack_print(build, &complaints) => {
                match tools::compile_with_warnings(build.runner, compiler.arg("-lstdc++exp")) {
                    Err(Error::Compile(_)) => return Err(Error::Compile(complaints)),
                    other => other?,
                }
            }
            other => other?,
        };
        self.write_note("warnings", warnings::about(build.path, &stderr))
    }

    /// Adds the headers beside the user's file, and ours for what only GCC's library has.
    fn with_headers(&self, compiler: Command) -> Result<Command> {
        let build = self.build;
        // Given a neighbour such as math.h, the user's headers come after the standard ones.
        let search = if headers::hides_a_standard_header(build) { "-idirafter" } else { "-iquote" };
        let mut compiler = compiler.arg(search).arg(ascii_path(build.source_folder()));
        if !self.is_gcc()
            && let Some(header) = headers::gcc_extensions(build)?
        {
            compiler = compiler.arg("-include").arg(header);
        }
        Ok(compiler.arg("-idirafter").arg(headers::fallback_include_folder(build)?))
    }

    /// The precompiled `bits/stdc++.h`, if this build may use it.
    fn precompiled_header(&self, compiler: &Command) -> Result<Option<PathBuf>> {
        // A folder of the user's may hold another bits/stdc++.h, whose changes must be seen.
        let own_folders = self.flags.iter().filter_map(|flag| flag.strip_prefix("-I"));
        let mut own_folders = own_folders.chain(self.flags.iter().map(String::as_str));
        let is_replaced =
            own_folders.any(|folder| Path::new(folder).join("bits/stdc++.h").exists());
        // A steered generator has a <random> of its own.
        let is_generator = self.build.role == Role::Generator;
        if !self.is_gcc() || is_replaced || is_generator || self.names_files() {
            return Ok(None);
        }
        headers::precompiled(self.build, &compiler.clone().args(&self.flags), &self.key())
    }

    /// Compiles the driver around the solution, with the first of the types that fits.
    fn compile_with_driver(&self, function_types: &[String]) -> Result<()> {
        let copy = write_copy(self.build, &implied_includes(self.build))?;
        let mut first_complaints = None;
        for function_type in function_types {
            let driver = self
                .build
                .write("ojkit_driver.cpp", DRIVER.replace("OJKIT_FUNCTION_TYPE", function_type))?;
            let complaints = match self.compile(&driver, &[]) {
                Ok(()) => return self.describe(),
                Err(Error::Compile(complaints)) => complaints,
                Err(other) => return Err(other),
            };
            if complaints.contains(TOO_OLD) {
                return fault(format!(
                    "{TOO_OLD}, as in GCC 7 or later; name such a compiler in CXX"
                ));
            }
            // The file's own errors read better without those that they cause in the driver.
            if first_complaints.is_none() {
                self.compile(&copy, &["-fsyntax-only".into()])?;
            }
            first_complaints.get_or_insert(complaints);
        }
        Err(Error::Compile(format!(
            "cannot call solution:\n{}",
            first_complaints.unwrap_or_default()
        )))
    }

    /// Asks the built driver for the function's types, and notes them.
    fn describe(&self) -> Result<()> {
        let stdin = self.build.write("question", "?")?;
        let run = self
            .build
            .runner
            .run(&Job { stdin: Some(stdin), ..Job::new(self.binary(), Limits::DEFAULT) })?;
        let types = if run.succeeded() { Ok(run.stdout) } else { Err(run.end) };
        let types = types.cannot("start the program built from", self.build.path)?;
        self.write_note("signature", types)
    }
}

/// Whether the linker has failed on a file that may use `std::print`.
fn may_lack_print(build: &Build, complaints: &str) -> bool {
    complaints.contains("ld returned")
        && build.outline.tokens.iter().any(|token| matches!(*token, "print" | "println"))
}

/// The last `-std=` that the user has given, with the compiler's name or among the flags.
fn chosen_standard<'a>(tool: &'a Command, flags: &'a [String]) -> Option<&'a str> {
    let words = tool.words.iter().filter_map(|word| word.to_str());
    words.chain(flags.iter().map(String::as_str)).rev().find_map(|word| word.strip_prefix("-std="))
}

/// A standard's name for the report: "GNU C++23" for `gnu++2b`.
fn standard_name(flag: &str) -> String {
    let name = flag.replace("2a", "20").replace("2b", "23").replace("2x", "23");
    name.replace("gnu", "GNU c").replace('c', "C")
}

/// Expressions from whose type the driver may deduce the parameters, best first. `solution` itself
/// will do unless it has overloads or default arguments, or is a template.
fn function_types(build: &Build) -> Vec<String> {
    let pointer = |types: Vec<&str>| format!("(void (*)({}))0", types.join(", "));
    let required = |all: &[Parameter<'_>]| -> Vec<String> {
        all.iter().filter(|one| !one.is_optional).map(|one| one.text.to_owned()).collect()
    };
    let definitions: Vec<&Vec<Parameter>> = build.outline.definitions.iter().flatten().collect();
    let mut function_types = match definitions[..] {
        [] => vec!["solution".into()],
        [only] if required(only).len() == only.len() => vec!["solution".into()],
        [.., last] => vec![pointer(required(last).iter().map(String::as_str).collect())],
    };
    if let Some(stated) = build.stated {
        let name = |kind: &Type| {
            if *kind == Type::INT { "int &" } else { "std::vector<std::vector<int>> &" }
        };
        let at = if function_types[0] == "solution" { 1 } else { 0 };
        function_types.insert(at, pointer(stated.types.iter().map(name).collect()));
    }
    function_types
}

/// The line that makes a copy go by the name of the original.
fn line_marker(original: &Path) -> String {
    let literal = |&byte: &u8| match byte {
        b'"' | b'\\' | b'?' | ..b' ' | 0x7f.. => format!("\\{byte:03o}"),
        _ => char::from(byte).to_string(),
    };
    let name: String = original.as_os_str().as_encoded_bytes().iter().map(literal).collect();
    format!("#line 1 \"{name}\"\n")
}

pub fn is_c(build: &Build) -> bool {
    build.path.extension() == Some("c".as_ref())
}

/// A name for a file in the language of the user's.
fn file_name(build: &Build, stem: &str) -> String {
    format!("ojkit_{stem}.{}", if is_c(build) { "c" } else { "cpp" })
}

/// Writes the copy that is compiled, with some lines in front. The user's file has neighbours that
/// could hide a standard header, and GCC on Windows cannot open it if its path is not ASCII.
pub fn write_copy(build: &Build, first_lines: &str) -> Result<PathBuf> {
    let bytes = build.bytes()?;
    let source = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let text = [first_lines.as_bytes(), line_marker(build.path).as_bytes(), source, b"\n"].concat();
    build.write(file_name(build, "solution"), text)
}

/// On Programmers, a function gets std::string and std::vector without asking for them.
fn implied_includes(build: &Build) -> String {
    let tokens = &build.outline.tokens;
    let has_vector = tokens.windows(2).any(|pair| pair == ["vector", "<"]);
    let string = if tokens.contains(&"string") { "#include <string>\n" } else { "" };
    format!("{string}{}", if has_vector { "#include <vector>\n" } else { "" })
}
