//! JavaScript on Node.

use super::lexer::Syntax;
use super::tools::{Tool, compile};
use super::{Build, BuiltProgram, Debugging, Language, Role, Style};
use crate::base::error::Result;
use crate::base::text::contains;
use crate::process::{PerSystem, ServerKind};

pub static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    template: include_str!("templates/template.js"),
    syntax: Syntax::JavaScript,
    build,
    has_driver: true,
    stub: Some(super::stubs::javascript),
    out_of_memory: Some("JavaScript heap out of memory"),
    uncaught: &["\nNode.js v", "(node:internal/", "(internal/modules/"],
    shorten_crash: Some(|mut lines, _| {
        let foreign = ["node:internal", "ojkit_driver", "ojkit_prelude", "Node.js v"];
        lines.retain(|line| !line.is_empty() && !foreign.iter().any(|part| contains(line, part)));
        lines
    }),
    debugging: Debugging::Nothing,
    steers_draws: false,
    bundling: None,
    unbuffered_by: None,
    allowance: None,
};

const NODE: Tool =
    Tool { variable: "NODE", names: &["node", "nodejs"], package: Some("OpenJS.NodeJS.LTS") };

/// The largest stack that Node can have. On Windows its size is part of node.exe.
const MOST_STACK_BYTES: PerSystem<u64> = PerSystem { unix: u64::MAX, windows: 8_000_000 };

fn build(build: &Build) -> Result<BuiltProgram> {
    let node = NODE.find()?;
    // V8 must notice an overflow while the real stack still has room to report it.
    let stack = format!(
        "--stack-size={}",
        build.limits.stack_bytes().min(MOST_STACK_BYTES.here()) / 1024 * 7 / 8
    );
    let heap = format!("--max-old-space-size={}", build.limits.memory_mib);
    let prelude = build.write("ojkit_prelude.cjs", include_str!("drivers/prelude.js"))?;
    // Programmers calls a function on Node's own stack, on which `Math.max(...big)` is an error.
    let is_raised = build.style == Style::Stdin || build.role != Role::Solution;
    let program =
        node.clone().args(is_raised.then_some(stack)).arg(heap).arg("--require").arg(prelude);
    let (check, program) = match build.style {
        Style::Stdin => (node.arg("--check"), program),
        Style::Function => {
            let driver = build.write("ojkit_driver.cjs", include_str!("drivers/driver.js"))?;
            (node.arg(&driver), program.arg(driver))
        }
    };
    let program = program.arg(build.path);
    let program =
        if build.style == Style::Function { program.served(ServerKind::Worker) } else { program };
    compile(build.runner, check.arg(build.path))?;
    Ok(program.into())
}
