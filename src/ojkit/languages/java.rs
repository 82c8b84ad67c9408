//! Java. Both styles go through the driver, which finds the class to start by reflection.

use super::{Build, Built, FunctionStyle, Language, Style, compile, flags, tokens, tool};
use crate::base::error::Result;
use crate::base::text::shown;
use std::fs;
use std::path::Path;

pub static JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    build,
    function_style: Some(FunctionStyle {
        quotes: tokens::C_LIKE,
        reading_words: &["Scanner", "Stream", "Reader", "read", "console"],
    }),
    out_of_memory: Some("java.lang.OutOfMemoryError"),
    uncaught: Some("Exception in thread"),
    shorten_crash: None,
    has_undefined_behaviour: false,
};

const DRIVER: &str = "ojkit.OjkitDriver";
/// Without a UTF-8 locale, Java cannot open a file whose name is not ASCII.
const LOCALE: &str = "C.UTF-8";

fn build(build: &Build) -> Result<Built> {
    let (javac, java) = (tool("JAVAC", &["javac"])?, tool("JAVA", &["java"])?);
    // javac insists that a public class lives in a file of its name.
    let stem = build.path.file_stem().unwrap_or_default().to_string_lossy();
    let name = format!("{}.java", public_class(build.source).unwrap_or(&stem));
    let copy = build.write(&name, build.source)?;
    let driver = build.write("OjkitDriver.java", include_str!("drivers/OjkitDriver.java"))?;
    let classes = build.folder.join("classes");
    let javac = javac.env("LC_ALL", LOCALE).args(["-J-XX:-UsePerfData", "-J-XX:+UseSerialGC"]);
    let javac = javac.args(["-encoding", "UTF-8", "-nowarn", "-d"]).arg(&classes);
    let javac = javac.arg("-cp").arg(&classes).args(flags("JAVACFLAGS")).arg(&copy).arg(driver);
    if let Err(complaints) = compile(build.runner, javac)? {
        return Ok(Err(complaints.replace(&shown(copy), &shown(build.path))));
    }

    // Unbounded, the heap fills with garbage far past the limit. The JVM itself needs the rest.
    let memory = build.limits.memory_mib;
    let heap = memory.saturating_sub(64).max(memory / 2).max(8);
    // Reporting an overflow takes the JVM several times the stack's size.
    let stack = (build.limits.stack_bytes() >> 20).min(memory / 8);
    let java = java.env("LC_ALL", LOCALE).args(["-XX:+UseSerialGC", "-XX:-UsePerfData"]);
    let java = java.args([format!("-Xmx{heap}m"), format!("-Xmn{}m", heap / 8)]);
    let java = java.arg(format!("-Xss{}m", stack.max(1))).args(build.debug.then_some("-ea"));
    let java = java.args(flags("JAVAFLAGS")).arg("-cp").arg(&classes).arg(DRIVER);
    let method = if build.style == Style::Function { "solution" } else { "main" };
    Ok(Ok(java.arg(method).arg(build.path).arg(name).arg(class_names(&classes, "").join(","))))
}

fn public_class(source: &str) -> Option<&str> {
    let (mut depth, mut public) = (0, false);
    for pair in tokens::tokens(source, tokens::C_LIKE).windows(2) {
        match pair[0] {
            "{" => depth += 1,
            "}" => depth -= 1,
            "public" if depth == 0 => public = true,
            "class" | "interface" | "enum" | "record" if public => return Some(pair[1]),
            _ => {}
        }
    }
    None
}

/// The qualified names of the solution's classes, in a fixed order.
fn class_names(folder: &Path, package: &str) -> Vec<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = format!("{package}{}", entry.file_name().to_string_lossy());
        match name.strip_suffix(".class") {
            Some(DRIVER) => {}
            Some(class) => names.push(class.to_owned()),
            None => names.extend(class_names(&entry.path(), &format!("{name}."))),
        }
    }
    names.sort();
    names
}
