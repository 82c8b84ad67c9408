//! JavaScript on Node.

use super::lexer::Syntax;
use super::sites::Stack;
use super::tools::{Tool, compile};
use super::{Build, BuiltProgram, Language, Role, Style};
use crate::base::error::{Error, Result};
use crate::base::text::{contains, shown};
use crate::process::{Command, GivenFile, Limits, PerSystem, ServerKind};
use std::path::{Path, PathBuf};

pub static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    template: include_str!("templates/template.js"),
    syntax: Syntax::JavaScript,
    build,
    has_driver: true,
    stub: Some(super::stubs::javascript),
    runtime_mib: 48,
    out_of_memory: Some("JavaScript heap out of memory"),
    stack_overflow: Some("RangeError: Maximum call stack size exceeded"),
    uncaught: &["\nNode.js v", "(node:internal/", "(internal/modules/"],
    doubtful_crash: None,
    has_only_doubles: true,
    shorten_crash: Some(|mut lines, _| {
        let foreign = ["node:internal", "ojkit_driver", "ojkit_prelude", "Node.js v"];
        lines.retain(|line| !line.is_empty() && !foreign.iter().any(|part| contains(line, part)));
        lines
    }),
    checked_from: None,
    failed_check: &[],
    steers_draws: false,
    bundling: None,
    unbuffered_by: None,
    hash_seed_by: None,
    after_tle: "",
};

const NODE: Tool =
    Tool { variable: "NODE", names: &["node", "nodejs"], package: Some("OpenJS.NodeJS.LTS") };

/// The largest stack that Node can have. On Windows its size is part of node.exe.
const MOST_STACK_BYTES: PerSystem<u64> = PerSystem { unix: u64::MAX, windows: 8_000_000 };
/// The stack that Node has unless it is told otherwise. `Math.max(...big)` overflows it.
const OWN_STACK_KIB: u64 = 984;

fn build(build: &Build) -> Result<BuiltProgram> {
    let node = NODE.find()?;
    let stack_kib = stack_kib(build);
    let prelude = build.write("ojkit_prelude.cjs", include_str!("drivers/prelude.js"))?;
    let program = node.clone().arg(format!("--stack-size={stack_kib}"));
    let program = program.arg(format!("--max-old-space-size={}", build.limits.memory_mib));
    let program = program.arg("--require").arg(prelude).env("OJKIT_SOURCE", build.path);
    let driver = write_driver(build)?;
    let bare = program.clone();
    let mut built = if build.style == Style::Function {
        with_driver(build, node, program, &driver)?.into()
    } else if build.role.is_submission() && !imports_a_neighbour(build) {
        with_copy(build, node, program)?
    } else {
        check_syntax(build, node, build.path)?;
        program.arg(build.path).into()
    };
    // Node loads a module only once, so it cannot run warm.
    if !is_module(build) && build.path.extension() != Some("mjs".as_ref()) {
        built.command = built.command.served_by(ServerKind::Worker, worker(build, bare)?);
    }
    Ok(BuiltProgram { stack_kib: Some(stack_kib), ..built })
}

/// The command that starts a worker, to run the file warm. The worker lies beside the driver, which it uses.
fn worker(build: &Build, program: Command) -> Result<Command> {
    let worker = build.write("ojkit_driver/worker.js", include_str!("drivers/worker.js"))?;
    let style = if build.style == Style::Function { "function" } else { "stdin" };
    Ok(program.arg(worker).arg(build.path).arg(style))
}

fn write_driver(build: &Build) -> Result<PathBuf> {
    // Node takes its rules from the nearest package.json, which must not be a stray one.
    build.write("ojkit_driver/package.json", "{}")?;
    build.write("ojkit_driver/driver.js", include_str!("drivers/driver.js"))
}

/// The command that calls the file's `solution`.
fn with_driver(build: &Build, node: Command, program: Command, driver: &Path) -> Result<Command> {
    let program = program.arg(driver).arg(build.path);
    if !is_module(build) {
        compile(build.runner, node.arg(driver).arg(build.path))?;
        return Ok(program);
    }
    let module = if imports_a_neighbour(build) {
        build.path.into()
    } else {
        let name = Path::new(build.path.file_name().unwrap_or_default()).with_extension("mjs");
        build.write(name, format!("{}\nexport {{ solution as ojkitSolution }};", build.source))?
    };
    check_syntax(build, node, &module)?;
    Ok(program.env("OJKIT_MODULE", module))
}

/// Whether the file has a statement of an ES module.
fn is_module(build: &Build) -> bool {
    build.outline.tokens.windows(3).any(|words| {
        words[0] != "." && matches!(words[1], "import" | "export") && !matches!(words[2], "(" | ":")
    }) || matches!(build.outline.tokens[..], ["import" | "export", ..])
}

/// Checks the user's file or a copy of it. The complaints name the user's.
fn check_syntax(build: &Build, node: Command, file: &Path) -> Result<()> {
    match compile(build.runner, node.arg("--check").arg(file)) {
        Err(Error::Compile(complaints)) => {
            Err(Error::Compile(complaints.replace(&shown(file), &shown(build.path))))
        }
        other => other.map(drop),
    }
}

fn stack_kib(build: &Build) -> u64 {
    if build.site.stack == Stack::RuntimesOwn && build.role == Role::Solution {
        return OWN_STACK_KIB;
    }
    // V8 must notice an overflow while the real stack still has room to report it.
    let real =
        Limits { stack_mib: u64::MAX, ..build.limits }.stack_bytes().min(MOST_STACK_BYTES.here());
    build.limits.stack_bytes().min(real / 8 * 7) >> 10
}

/// Whether the file has an `import` of one of the user's own. The prelude lets a copy find only
/// what it `require`s, so such a file runs where it is.
fn imports_a_neighbour(build: &Build) -> bool {
    let is_such = |line: &str| {
        let quoted = line.split(['"', '\'']).nth(1).unwrap_or_default();
        (line.contains("import") || line.contains("} from")) && quoted.starts_with('.')
    };
    build.outline.tokens.contains(&"import") && build.source.lines().any(is_such)
}

/// The program that runs a copy of the file.
fn with_copy(build: &Build, node: Command, program: Command) -> Result<BuiltProgram> {
    let copy = build.copy_for_runs()?;
    // Node takes its rules from the nearest package.json, which must not be a stray one.
    let copy_of = build.write("package.json", "{}")?;
    let package = GivenFile { name: "../package.json".into(), copy_of, shown_as: None };
    check_syntax(build, node, &copy.copy_of)?;
    let command = program.arg(Path::new(".").join(&copy.name));
    Ok(BuiltProgram { files: vec![copy, package], ..command.into() })
}
