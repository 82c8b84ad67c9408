//! C and C++.

use super::{Build, Built, FunctionStyle, Language, Style, flags, tokens, tool};
use crate::base::error::Result;
use crate::base::text::contains;
use crate::problems::Parameter;
use crate::process::Program;
use std::path::{Path, PathBuf};

pub static C: Language = Language {
    name: "C",
    extensions: &["c"],
    build: |build| {
        let compiler = tool("CC", &["gcc", "clang", "cc"])?.arg("-std=gnu17");
        compile(build, compiler, build.path, "CFLAGS")
    },
    function_style: None,
    out_of_memory: None,
    uncaught: None,
    shorten_crash: Some(shorten_sanitizer_report),
    has_undefined_behaviour: true,
};

pub static CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx"],
    build: build_cpp,
    function_style: Some(FunctionStyle {
        quotes: tokens::C_LIKE,
        reading_words: &["cin", "scanf", "getc", "gets", "read", "stdin"],
    }),
    out_of_memory: Some("std::bad_alloc"),
    uncaught: None,
    shorten_crash: Some(shorten_sanitizer_report),
    has_undefined_behaviour: true,
};

const DEBUG_FLAGS: [&str; 7] = [
    "-O0",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_DEBUG",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
    "-fno-omit-frame-pointer",
];

/// Judges allow leaks. Catching `abort` gives a checked container's complaint a line number.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:\
    print_stacktrace=1:quarantine_size_mb=16:stack_trace_format='  #%n %S'";

fn build_cpp(build: &Build) -> Result<Built> {
    let compiler = tool("CXX", &["g++", "clang++", "c++"])?.arg("-std=c++17");
    if build.style == Style::Stdin {
        return compile(build, compiler, build.path, "CXXFLAGS");
    }
    let types = build.parameters.iter().map(|parameter| match parameter {
        Parameter::Grid(_) => "std::vector<std::vector<int>>",
        Parameter::Number(_) => "int",
    });
    let types: Vec<&str> = types.collect();
    let compiler = compiler.arg("-iquote").arg(build.path.parent().unwrap_or(build.path));
    // As casts, which still parse after `#define int long long`.
    let values: Vec<String> = types.iter().map(|name| format!("({name})0")).collect();
    let with_types = compiler.clone().arg(format!("-DOJKIT_ARGUMENTS={}", values.join(",")));
    let copy = write_copy(build)?;
    let driver = build.write("ojkit_driver.cpp", include_str!("drivers/driver.cpp"))?;
    let built = compile(build, with_types, &driver, "CXXFLAGS")?;
    let Err(with_driver) = built else { return Ok(built) };
    // The file's own errors read better without those that they cause in the driver.
    let alone = compiler.args(["-fsyntax-only", "-w"]).arg(copy).args(flags("CXXFLAGS"));
    Ok(Err(super::compile(build.runner, alone)?
        .err()
        .unwrap_or_else(|| format!("cannot call solution({}):\n{with_driver}", types.join(", ")))))
}

/// Writes a copy of the solution that goes by the name of the original.
fn write_copy(build: &Build) -> Result<PathBuf> {
    let literal = |&byte: &u8| match byte {
        b'"' | b'\\' | b'?' | ..b' ' | 0x7f.. => format!("\\{byte:03o}"),
        _ => char::from(byte).to_string(),
    };
    let name: String = build.path.as_os_str().as_encoded_bytes().iter().map(literal).collect();
    build.write("ojkit_solution.cpp", &format!("#line 1 \"{name}\"\n{}\n", build.source))
}

fn compile(build: &Build, compiler: Program, source: &Path, variable: &str) -> Result<Built> {
    let binary = build.folder.join("solution");
    let mut compiler = compiler.args(["-O2", "-w", "-pthread"]);
    let mut program = Program::new(&binary);
    if build.debug {
        compiler = compiler.args(DEBUG_FLAGS);
        program = program.env("ASAN_OPTIONS", SANITIZER_OPTIONS);
        program = program.env("UBSAN_OPTIONS", SANITIZER_OPTIONS);
    }
    build.compile(
        compiler.arg(source).arg("-o").arg(binary).arg("-lm").args(flags(variable)),
        program,
    )
}

/// Keeps a sanitizer's report up to the first frame in the user's file, without the other frames.
fn shorten_sanitizer_report<'a>(mut lines: Vec<&'a [u8]>, file: &Path) -> Vec<&'a [u8]> {
    let name = format!("/{}:", file.file_name().unwrap_or_default().to_string_lossy());
    let is_frame = |line: &[u8]| line.starts_with(b"  #");
    let is_own = |line: &[u8]| is_frame(line) && contains(line, &name);
    let is_last = |line: &&[u8]| is_own(line) || line.starts_with(b"SUMMARY: ");
    if let Some(last) = lines.iter().position(is_last) {
        lines.truncate(last + 1);
        // "ABRT" only says that a checked container, which has spoken already, gave up.
        let noise = ["DEADLYSIGNAL", "=====", "Sanitizer: ABRT"];
        let is_noise =
            |line: &[u8]| line.is_empty() || noise.iter().any(|part| contains(line, part));
        lines.retain(|line| is_own(line) || !(is_frame(line) || is_noise(line)));
    }
    lines
}
