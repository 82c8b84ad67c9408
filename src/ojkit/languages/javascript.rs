//! JavaScript on Node.

use super::{Build, Built, FunctionStyle, Language, Style, tokens, tool};
use crate::base::error::Result;
use crate::base::text::contains;

pub static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    build,
    function_style: Some(FunctionStyle {
        quotes: tokens::C_LIKE,
        reading_words: &["read", "stdin"],
    }),
    out_of_memory: Some("JavaScript heap out of memory"),
    uncaught: Some("\nNode.js v"),
    shorten_crash: Some(|mut lines, _| {
        let foreign = ["node:internal", "ojkit_driver", "Node.js v"];
        lines.retain(|line| !line.is_empty() && !foreign.iter().any(|part| contains(line, part)));
        lines
    }),
    has_undefined_behaviour: false,
};

fn build(build: &Build) -> Result<Built> {
    let node = tool("NODE", &["node", "nodejs"])?;
    // V8 must notice an overflow while the real stack still has room to report it.
    let stack = format!("--stack-size={}", build.limits.stack_bytes() / 1024 * 7 / 8);
    let heap = format!("--max-old-space-size={}", build.limits.memory_mib);
    let program = node.clone().args([stack, heap]);
    match build.style {
        Style::Stdin => build.compile(node.arg("--check").arg(build.path), program.arg(build.path)),
        Style::Function => {
            let driver = build.write("ojkit_driver.cjs", include_str!("drivers/driver.js"))?;
            let check = node.arg(&driver).arg(build.path);
            build.compile(check, program.arg(driver).arg(build.path))
        }
    }
}
