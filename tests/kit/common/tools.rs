//! The tools that tests need beside Rust. Each is looked up once.

use std::io::{Write, stderr};
use std::path::PathBuf;
use std::process::Command;
use std::sync::{LazyLock, OnceLock};
use std::{env, thread};

struct Tool {
    name: &'static str,
    /// How the files end that it builds or runs.
    ending: Option<&'static str>,
    is_installed: OnceLock<bool>,
}

const fn tool(name: &'static str, ending: Option<&'static str>) -> Tool {
    Tool { name, ending, is_installed: OnceLock::new() }
}

static TOOLS: [Tool; 9] = [
    tool("gcc", Some(".c")),
    tool("g++", Some(".cpp")),
    tool("javac", Some(".java")),
    tool("node", Some(".js")),
    tool("kotlinc", Some(".kt")),
    tool("python3", Some(".py")),
    tool("rustc", Some(".rs")),
    tool("git", None),
    tool("script", None),
];

/// Ends the test, as skipped, unless all these tools are installed.
macro_rules! needs {
    ($($tool:expr),+) => {
        if ![$($tool),+].into_iter().all($crate::common::tools::have) {
            return;
        }
    };
}
pub(crate) use needs;

/// Whether a tool is installed. If not, the test says that it is skipped, or fails under CI.
pub fn have(name: &str) -> bool {
    let tool = TOOLS.iter().find(|tool| tool.name == name).expect("a name in TOOLS");
    let is_installed = *tool.is_installed.get_or_init(|| look_up(name));
    if !is_installed {
        assert!(env::var("CI").as_deref() != Ok("true"), "{name} is required under CI=true");
        // Not eprintln, which the test runner hides for a passing test.
        let test = thread::current().name().unwrap_or("a test").to_owned();
        let _ = stderr().write_all(format!("skipped: {test} needs {name}\n").as_bytes());
    }
    is_installed
}

/// The same, for the tools of all the source files that `line` names.
pub fn have_tools_for(line: &str) -> bool {
    let is_named = |ending: &str| line.split(' ').any(|word| word.ends_with(ending));
    TOOLS.iter().filter(|tool| tool.ending.is_some_and(is_named)).all(|tool| have(tool.name))
}

fn look_up(name: &str) -> bool {
    let answers = |program: &str, flag: &str| succeeds(Command::new(program).arg(flag));
    match name {
        "python3" if cfg!(windows) => answers("python", "--version") || answers("py", "--version"),
        "javac" => answers(name, "-version"),
        // It would take seconds to answer.
        "kotlinc" => search_path().iter().any(|place| place.join(name).is_file()),
        // macOS and Windows have stubs that only offer to install a tool, so a file is no proof.
        _ => answers(name, "--version"),
    }
}

fn succeeds(command: &mut Command) -> bool {
    command.output().is_ok_and(|done| done.status.success())
}

/// `PATH`, with a bare Python first.
///
/// The tests start Python thousands of times. A version manager's wrapper, and the start-up hooks
/// of installed packages, can each take several times as long as the interpreter. An empty virtual
/// environment has neither. Where none can be made, the usual `python3` serves.
pub fn quick_search_path() -> Vec<PathBuf> {
    static BARE_PYTHON: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
        let home = super::kept("python");
        let mut venv = Command::new("python3");
        venv.args(["-m", "venv", "--clear", "--without-pip"]).arg(&home);
        succeeds(&mut venv).then(|| home.join("bin"))
    });
    // The benchmark measures the Python that the user has.
    if cfg!(windows) || env!("CARGO_CRATE_NAME") == "bench" {
        return search_path();
    }
    BARE_PYTHON.iter().cloned().chain(search_path()).collect()
}

fn search_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}
