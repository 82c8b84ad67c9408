//! C and C++.

use super::c_compiler::CCompiler;
use super::lexer::Syntax;
use super::tools::{Tool, flags};
use super::{
    Build, BuiltProgram, Bundling, Checks, Language, Role, Style, c_steering, sanitizers, warnings,
};
use crate::base::error::Result;
use crate::process::PerSystem;

pub static C: Language = Language {
    name: "C",
    extensions: &["c"],
    template: include_str!("templates/template.c"),
    build: |build| build_with(c_compiler(build)?),
    has_driver: false,
    stub: None,
    out_of_memory: None,
    uncaught: &["Assertion"],
    bundling: Some(Bundling::Includes { flags_variable: "CFLAGS" }),
    ..CPP
};

pub static CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx"],
    template: include_str!("templates/template.cpp"),
    syntax: Syntax::C,
    build: |build| build_with(cpp_compiler(build)?),
    has_driver: true,
    stub: Some(super::stubs::cpp),
    runtime_mib: 4,
    out_of_memory: Some("std::bad_alloc"),
    uncaught: &["terminate called after throwing", "uncaught exception", "Assertion"],
    stack_overflow: Some("ojkit: stack overflow"),
    doubtful_crash: None,
    has_only_doubles: false,
    shorten_crash: Some(sanitizers::shorten_report),
    checked_from: Some(Checks::Usual),
    failed_check: &sanitizers::FAILED_CHECK,
    steers_draws: true,
    bundling: Some(Bundling::Includes { flags_variable: "CXXFLAGS" }),
    unbuffered_by: PerSystem { unix: Some("OJKIT_UNBUFFERED"), windows: None }.here(),
    hash_seed_by: None,
    after_tle: "",
};

/// Left alone, winget would put it below the user's name, which may be such a path.
const MINGW: Option<&str> = Some(r"BrechtSanders.WinLibs.POSIX.UCRT --location C:\mingw");
const CC: Tool = Tool { variable: "CC", names: &["gcc", "clang", "cc"], package: MINGW };
const CXX: Tool = Tool { variable: "CXX", names: &["g++", "clang++", "c++"], package: MINGW };

fn c_compiler<'a>(build: &'a Build) -> Result<CCompiler<'a>> {
    let program = CC.find()?.args(warnings::C_FLAGS);
    CCompiler::new(build, program, flags("CFLAGS"), &["gnu17", "gnu2x", "gnu11"])
}

fn cpp_compiler<'a>(build: &'a Build) -> Result<CCompiler<'a>> {
    // The judges' own standard, then the widest, then those that take what that one dropped.
    let standards: &[&str] = match build.style {
        Style::Stdin => &["gnu++17", "gnu++2b", "gnu++2a"],
        Style::Function => &["c++17", "gnu++2b", "gnu++2a", "gnu++17"],
    };
    CCompiler::new(build, CXX.find()?, flags("CXXFLAGS"), standards)
}

fn build_with(compiler: CCompiler) -> Result<BuiltProgram> {
    match compiler.build.role {
        Role::Generator => c_steering::build(&compiler, cpp_compiler(compiler.build)),
        _ => compiler.build(),
    }
}
