//! Rust, as a judge compiles it: one file, with crates only if it needs them.

use super::cache::{self, Dependencies, cached};
use super::cargo::{Crate, Project};
use super::headers::prerequisites;
use super::lexer::Syntax;
use super::native::{binary_in, stack_flag};
use super::tools::{self, Tool, first_standard, flags};
use super::{Build, BuiltProgram, Bundling, Checks, Language};
use crate::base::error::{Error, Result};
use crate::base::text::contains;
use crate::process::Command;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

pub static RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    template: include_str!("templates/template.rs"),
    syntax: Syntax::Rust,
    build,
    has_driver: false,
    stub: None,
    runtime_mib: 4,
    out_of_memory: Some("memory allocation of "),
    stack_overflow: Some("has overflowed its stack"),
    uncaught: &["panicked at"],
    doubtful_crash: None,
    has_only_doubles: false,
    shorten_crash: Some(|lines, _| {
        lines.into_iter().take_while(|&line| line != b"stack backtrace:").collect()
    }),
    checked_from: Some(Checks::All),
    failed_check: &["panicked at", "unsafe precondition"],
    steers_draws: false,
    bundling: Some(Bundling::Modules),
    unbuffered_by: None,
    hash_seed_by: None,
    after_tle: "",
};

const RUSTC: Tool = Tool { variable: "RUSTC", names: &["rustc"], package: Some("Rustlang.Rustup") };

/// The codes of rustc's errors about a crate that it was not given.
const MISSING_CRATE: [&str; 3] = ["E0432", "E0433", "E0463"];

/// rustc, set up for one build.
struct RustCompiler<'a> {
    build: &'a Build<'a>,
    rustc: Command,
    version: String,
    /// The user's flags, which come last and so win.
    flags: Vec<String>,
    /// The editions to try, in order. Empty if the user's flags name one.
    editions: Vec<&'static str>,
}

/// Builds the file alone, and again with its project's crates if it lacks one.
fn build(build: &Build) -> Result<BuiltProgram> {
    let project = Project::around(
        &std::path::absolute(build.bundled_from.unwrap_or(build.path)).unwrap_or_default(),
    );
    let compiler = RustCompiler::new(build, project.as_ref())?;
    let alone = compiler.build(&[]);
    if let Err(Error::Compile(complaints)) = &alone
        && MISSING_CRATE.iter().any(|code| complaints.contains(code))
        && let Some(project) = project.filter(Project::has_crates)
    {
        return compiler.build(&project.build_crates(compiler.host(), build.runner)?);
    }
    alone
}

impl<'a> RustCompiler<'a> {
    fn new(build: &'a Build, project: Option<&Project>) -> Result<RustCompiler<'a>> {
        let rustc = RUSTC.find()?;
        let version: String =
            String::from_utf8_lossy(&tools::version(build.runner, &rustc, "-vV")?).into();
        // The crate is named because rustc refuses to derive a name from a file name with a space.
        let mut rustc = rustc.args(["--crate-name=solution", "-Awarnings", "-Copt-level=3"]);
        rustc =
            rustc.args(stack_flag(&version, build.limits).map(|flag| format!("-Clink-arg={flag}")));
        if build.checks.is_some() {
            rustc = rustc.args(["-g", "-Cdebug-assertions=on", "-Coverflow-checks=on"]);
        }
        let flags = flags("RUSTFLAGS");
        let mut editions = Vec::new();
        if !flags.iter().any(|flag| flag.starts_with("--edition")) {
            let own = project.and_then(Project::edition);
            editions.extend(own);
            editions.extend(["2021", "2024"].into_iter().filter(|&edition| Some(edition) != own));
        }
        Ok(RustCompiler { build, rustc, version, flags, editions })
    }

    fn host(&self) -> &str {
        self.version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or_default()
    }

    fn build(&self, crates: &[Crate]) -> Result<BuiltProgram> {
        let Build { path, source, .. } = *self.build;
        let rustc = crates.iter().fold(self.rustc.clone(), with_crate);
        let out = self.build.folder.join("out");
        let key = (
            tools::stamp(&rustc.words[0]),
            &self.version,
            &rustc,
            &self.flags,
            &self.editions,
            path,
            source,
        );
        cached(&key, &out, || {
            self.compile(rustc.clone())?;
            Ok(self.dependencies(crates))
        })?;
        let standard = fs::read_to_string(out.join("standard")).ok();
        let names = crates.iter().map(|used| used.name.clone());
        let crates =
            names.filter(|name| self.build.outline.tokens.contains(&name.as_str())).collect();
        Ok(BuiltProgram { standard, crates, ..Command::new(binary_in(&out)).into() })
    }

    fn compile(&self, rustc: Command) -> Result<()> {
        let build = self.build;
        let rustc = self.with_source(rustc)?;
        let rustc = rustc.args(["--emit=link,dep-info", "--out-dir"]).arg(build.folder.join("out"));
        let compile =
            |rustc: Command| tools::compile(build.runner, rustc.args(&self.flags)).map(drop);
        if self.editions.is_empty() {
            return compile(rustc);
        }
        let in_edition = |edition: &str| compile(rustc.clone().arg(format!("--edition={edition}")));
        let edition = first_standard(&self.editions, build.path, in_edition)?;
        build.write("out/standard", format!("Rust {edition}")).map(drop)
    }

    /// Adds the file to compile. rustc refuses a file that is not UTF-8, so it gets a copy of such
    /// a one.
    fn with_source(&self, rustc: Command) -> Result<Command> {
        let Build { path, source, .. } = *self.build;
        if fs::read_to_string(path).is_ok() {
            return Ok(rustc.arg(path));
        }
        let copy = self.build.write("solution.rs", source)?;
        let rename = OsString::from_iter([copy.as_os_str(), "=".as_ref(), path.as_os_str()]);
        Ok(rustc.arg(&copy).arg("--remap-path-prefix").arg(rename))
    }

    fn dependencies(&self, crates: &[Crate]) -> Dependencies {
        let build = self.build;
        let rule = fs::read(build.folder.join("out/solution.d")).ok()?;
        let mut read: Vec<PathBuf> = prerequisites(&rule);
        let is_known =
            !read.is_empty() && read.iter().all(|path| path.is_file()) && build.is_unchanged();
        let reads_more =
            contains(&rule, "# env-dep:") || cache::flags_name_files(&self.rustc, &self.flags);
        read.retain(|path| !path.starts_with(&build.folder) && path != build.path);
        read.extend(crates.iter().map(|used| used.library.clone()));
        (is_known && !reads_more).then_some(read)
    }
}

fn with_crate(rustc: Command, Crate { name, library }: &Crate) -> Command {
    let setting = |key: &str, path: &std::path::Path| {
        OsString::from_iter([format!("{key}=").as_ref(), path.as_os_str()])
    };
    // Cargo puts a library that it was asked for above the folder that has those which it needs.
    let folder = library.parent().unwrap_or(library);
    let needed = if folder.ends_with("deps") { folder.into() } else { folder.join("deps") };
    rustc.arg("--extern").arg(setting(name, library)).arg("-L").arg(setting("dependency", &needed))
}
