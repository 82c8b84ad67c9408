//! Builds a generator in C or C++ so that its draws can be steered, or else as it is.
//!
//! drivers/steering.h comes before the generator's first line, drivers/steering_random.h stands in
//! for `<random>`, and a copy of the user's testlib.h gets hooks. All three hand the draws to
//! drivers/steering.cpp.

use super::c_compiler::{CCompiler, is_c, write_copy};
use super::{Build, BuiltProgram, testlib, warnings};
use crate::base::error::{Context, Error, Result};
use crate::base::text::clipped;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

const DRIVER: &str = include_str!("drivers/steering.cpp");
const HEADER: &str = include_str!("drivers/steering.h");
const RANDOM_HEADER: &str = include_str!("drivers/steering_random.h");

/// The note in the build's folder that says why the generator is not steered.
const WHY_NOT_STEERED: &str = "why-not-steered";

/// A site is told by the calls that lead to it, so the compiler must report those, except
/// inside the standard library. At `-O2` it would also merge calls that look alike.
const GCC_FLAGS: [&str; 3] = [
    "-O1",
    "-finstrument-functions",
    r"-finstrument-functions-exclude-file-list=/include/,\include\",
];
const CLANG_FLAGS: [&str; 2] = ["-O1", "-finstrument-functions-after-inlining"];

/// The flag with which the driver sees the `n` of `rand() % n`. That takes C++, and a generator that
/// does not rely on the type of `rand()`.
const SEEING_REMAINDERS: &str = "-DOJKIT_SEES_REMAINDERS";
/// C may leave out a cast, and a `return` too. In C++ a program that lacks that one goes wrong.
const C_AS_CPP: [&str; 4] = ["-fpermissive", "-Werror=return-type", "-x", "c++"];

/// A pragma that unrolls loops, which would have a site for each copy of their bodies, and a macro
/// that must come before every header, also ours.
const TURNED_OFF: [&str; 2] = ["GCC optimize", "_GLIBCXX_DEBUG"];

/// Builds a generator. `plain` is the compiler of its language, and `cpp` that of C++, if there is one.
pub fn build(plain: &CCompiler, cpp: Result<CCompiler>) -> Result<BuiltProgram> {
    let cpp_key = cpp.as_ref().ok().map(CCompiler::key);
    let flags = (GCC_FLAGS, CLANG_FLAGS, C_AS_CPP);
    let key = (cpp_key, flags, DRIVER, HEADER, RANDOM_HEADER, &testlib::HOOKS, TURNED_OFF);
    let built = plain.build_by(&key, || {
        let why = match &cpp {
            Err(missing) => format!("steering needs a C++ compiler: {}", first_error(missing)),
            Ok(cpp) => match compile_steered(plain, cpp) {
                Err(error @ Error::Compile(_)) => {
                    format!("it does not compile for steering: {}", first_error(&error))
                }
                other => return other,
            },
        };
        plain.compile(&write_copy(plain.build, "")?, &[])?;
        plain.write_note(WHY_NOT_STEERED, why)
    })?;
    Ok(BuiltProgram { why_not_steered: plain.note(WHY_NOT_STEERED), ..built })
}

/// Compiles the generator so that remainders are seen, or else so that only its draws are.
fn compile_steered(plain: &CCompiler, cpp: &CCompiler) -> Result<()> {
    let copy = &copy_to_steer(plain.build)?;
    let steering = steering_flags(cpp, copy)?;
    let (mut seeing_remainders, mut seeing_draws) = (steering.clone(), steering);
    if is_c(plain.build) {
        seeing_remainders.extend(C_AS_CPP.map(OsString::from));
        seeing_draws.extend(warnings::C_FLAGS.iter().chain(&["-x", "c"]).map(OsString::from));
    }
    seeing_remainders.push(SEEING_REMAINDERS.into());

    // The driver needs the linker of C++, whichever language the generator has.
    let compiler = cpp.with_flags_of(plain);
    match compiler.compile(copy, &seeing_remainders) {
        Err(Error::Compile(_)) => compiler.with_standards_of(plain).compile(copy, &seeing_draws),
        other => other,
    }
}

/// A copy of the generator in which each of `TURNED_OFF` is misspelt, and so does nothing.
fn copy_to_steer(build: &Build) -> Result<PathBuf> {
    let copy = write_copy(build, "")?;
    let mut text = fs::read(&copy).cannot("read", &copy)?;
    for words in TURNED_OFF.map(str::as_bytes) {
        while let Some(at) = text.windows(words.len()).position(|window| window == words) {
            text[at] = b'X';
        }
    }
    build.write(copy, text)
}

/// Writes the driver's files, and gives the flags that bring them in.
fn steering_flags(cpp: &CCompiler, copy: &Path) -> Result<Vec<OsString>> {
    let build = cpp.build;
    let header = build.write("steering/ojkit_steering.h", HEADER)?;
    build.write("steering/random", RANDOM_HEADER)?;

    let own_flags: &[&str] = if cpp.is_gcc() { &GCC_FLAGS } else { &CLANG_FLAGS };
    let mut flags = Vec::from_iter(own_flags.iter().map(OsString::from));
    flags.extend(["-isystem".into(), build.folder.join("steering").into()]);
    flags.extend(["-include".into(), header.into()]);
    // The copy comes first, and so its include guard keeps the original out.
    if let Some(original) = included_testlib(cpp, copy)? {
        let hooked = testlib::with_hooks(&fs::read(&original).cannot("read", &original)?);
        flags.extend(["-include".into(), build.write("steering/ojkit_testlib.h", hooked)?.into()]);
    }
    flags.push(cpp.object_file("ojkit_steering.cpp", DRIVER, &["-std=gnu++11"])?.into());
    Ok(flags)
}

/// The testlib.h that the generator includes, wherever the compiler finds it.
fn included_testlib(cpp: &CCompiler, copy: &Path) -> Result<Option<PathBuf>> {
    if is_c(cpp.build) {
        return Ok(None);
    }
    Ok(cpp.included_files(copy)?.into_iter().find(|file| file.ends_with(testlib::FILE_NAME)))
}

/// The words of a compiler's first error, or else the first line of the message.
fn first_error(error: &Error) -> String {
    let message = error.to_string();
    let words = message.lines().find_map(|line| Some(line.split_once("error: ")?.1));
    clipped(words.or(message.lines().next()).unwrap_or_default().as_bytes())
}
