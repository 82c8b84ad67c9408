//! Python. Both styles go through the driver, which decodes the file and allows deep recursion.

use super::{Build, Built, FunctionStyle, Language, Style, compile, tool};
use crate::base::error::Result;
use crate::process::{Program, os_string};

pub static PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    build,
    function_style: Some(FunctionStyle {
        quotes: &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("\"", "\""), ("'", "'")],
        reading_words: &["input", "stdin", "open", "read"],
    }),
    out_of_memory: Some("\nMemoryError"),
    uncaught: Some("Traceback (most recent call last)"),
    shorten_crash: None,
    has_undefined_behaviour: false,
};

fn build(build: &Build) -> Result<Built> {
    let driver = build.write("ojkit_driver.py", include_str!("drivers/driver.py"))?;
    let start = |python: Program, mode: &str| {
        python.args(["-B", "-X", "utf8"]).arg(&driver).arg(mode).arg(build.path)
    };
    let mut python = tool("PYTHON", &["python3"])?;
    let interpreter = match compile(build.runner, start(python.clone(), "check"))? {
        Ok(printed) => printed,
        Err(complaints) => return Ok(Err(complaints)),
    };
    // The check prints the real interpreter's path. A version manager's wrapper around it can
    // take several times as long to start, and picks a version by the current folder.
    if python.words.len() == 1 && interpreter.starts_with(b"/") {
        python = Program::new(os_string(&interpreter));
    }
    Ok(Ok(start(python, if build.style == Style::Function { "function" } else { "stdin" })))
}
