//! What the tests share: the real binaries, fixtures and temporary folders.

pub mod browser;
pub mod checkout;
pub mod hunts;
pub mod manual;
pub mod signals;
pub mod tools;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf, absolute};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, process};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// On Unix, and on Windows.
pub const CACHE_VARIABLES: [&str; 2] = ["XDG_CACHE_HOME", "LOCALAPPDATA"];
pub const CONFIG_VARIABLES: [&str; 2] = ["XDG_CONFIG_HOME", "APPDATA"];
pub const PROBLEMS: [&str; 2] = ["card_match", "puzzle_fill"];
pub const CARD_SAMPLE: &str = "1 0 0 3\n2 0 0 0\n0 0 0 2\n3 0 1 0\n1 0\n";
pub const PUZZLE_SAMPLE: &str = "3\n0 0 1\n0 1 0\n1 0 0\n1 1 0\n1 0 1\n0 1 1\n";

pub fn solver_path(problem: &str) -> &'static str {
    match problem {
        "card_match" => env!("CARGO_BIN_EXE_card_match"),
        "puzzle_fill" => env!("CARGO_BIN_EXE_puzzle_fill"),
        other => panic!("no solver for {other}"),
    }
}

pub fn solve(problem: &str, input: impl Into<Vec<u8>>) -> Assert {
    Command::new(solver_path(problem)).write_stdin(input).assert()
}

#[track_caller]
pub fn assert_answer(problem: &str, input: impl Into<Vec<u8>>, answer: usize) {
    let input = input.into();
    let shown = String::from_utf8_lossy(&input[..input.len().min(400)]).into_owned();
    let solved = solve(problem, input).append_context("input", shown);
    solved.success().stdout(format!("{answer}\n")).stderr("");
}

pub fn stdout(assert: &Assert) -> String {
    String::from_utf8(assert.get_output().stdout.clone()).expect("output is UTF-8")
}

/// A place in the target folder, for what all the tests share.
fn kept(name: &str) -> PathBuf {
    absolute(env!("CARGO_TARGET_TMPDIR")).unwrap().join(name)
}

/// A program started in `folder`, with nothing of the caller's that would steer the harness, and
/// with the tests' own cache.
pub fn isolated(program: &str, folder: impl AsRef<Path>) -> process::Command {
    let mut command = process::Command::new(program);
    command.current_dir(folder).env_remove("OJKIT_ROOT").env_remove("OJKIT_SCRIPT");
    command.env_remove("RUST_BACKTRACE"); // it makes each planted panic slow
    command.env("PATH", env::join_paths(tools::quick_search_path()).unwrap());
    command.envs(CACHE_VARIABLES.map(|name| (name, kept("cache"))));
    command.envs(CONFIG_VARIABLES.map(|name| (name, kept("no-config"))));
    command
}

pub fn ojkit_in(folder: impl AsRef<Path>) -> process::Command {
    isolated(env!("CARGO_BIN_EXE_ojkit"), folder)
}

/// Runs lines of shell, in which `ojkit` is the harness under test.
pub fn shell(folder: impl AsRef<Path>, script: &str) -> Command {
    let own = Path::new(env!("CARGO_BIN_EXE_ojkit")).parent().unwrap().to_owned();
    let search = [own].into_iter().chain(tools::quick_search_path());
    let mut shell = Command::from_std(isolated("sh", folder));
    shell
        .args(["-ec", script])
        .env("PATH", env::join_paths(search).unwrap())
        // A test that builds the harness waits less.
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
        .env("CARGO_INCREMENTAL", "1")
        .env_remove("CARGO_TARGET_DIR");
    shell
}

/// The same, with arguments that are the words of `line`.
pub fn ojkit(folder: impl AsRef<Path>, line: &str) -> Command {
    let mut command = Command::from_std(ojkit_in(folder));
    command.args(line.split_whitespace()).timeout(std::time::Duration::from_secs(300));
    command
}

/// The value of `key` in each JSON line of stdout that has it. Strings lose only their quotes.
pub fn field(assert: &Assert, key: &str) -> Vec<String> {
    let value = |line: &str| {
        let rest = line.split_once(&format!("\"{key}\":"))?.1;
        let Some(text) = rest.strip_prefix('"') else {
            return Some(rest.split([',', '}']).next()?.to_owned());
        };
        Some(text.split("\",\"").next()?.trim_end_matches("\"}").to_owned())
    };
    stdout(assert).lines().filter_map(value).collect()
}

/// A fresh copy of a problem's shipped cases, without any that a user has added.
pub fn shipped_cases(problem: &str) -> Folder {
    let folder = Folder::new();
    ojkit(&folder, &format!("cases {problem} --dir .")).assert().success();
    folder
}

pub fn fixture(name: &str) -> PathBuf {
    absolute(Path::new(ROOT).join("tests/fixtures").join(name)).unwrap()
}

/// Compiles `NAME.rs`. Keep the result in a `LazyLock`, so that this happens once.
pub fn compiled_fixture(name: &str) -> PathBuf {
    let path = kept(&format!("{name}{EXE_SUFFIX}"));
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--edition=2024", "-Copt-level=1", "-o"])
        .arg(&path)
        .arg(fixture(&format!("{name}.rs")));
    rustc.assert().success();
    path
}

/// The fixtures that each make one classic mistake.
pub fn wrong_solutions(problem: &str) -> Vec<PathBuf> {
    let wrong = names(fixture(problem)).into_iter().filter(|name| name.starts_with("wrong_"));
    wrong.map(|name| fixture(problem).join(name)).collect()
}

/// A temporary folder outside the checkout.
pub struct Folder(pub PathBuf);

impl Folder {
    pub fn new() -> Folder {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("ojkit-test-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::SeqCst));
        let path = env::temp_dir().join(name);
        fs::create_dir(&path).unwrap();
        Folder(if cfg!(windows) { path } else { path.canonicalize().unwrap() })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Folder {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Writes a shell script that can be run. `copy` says why another process writes it.
    pub fn script(&self, name: &str, lines: &str) -> &Folder {
        let mut write = Command::new("sh");
        write
            .args(["-ec", r#"mkdir -p "${0%/*}"; cat > "$0"; chmod +x "$0""#])
            .arg(self.path(name));
        write.write_stdin(format!("#!/bin/sh\n{lines}")).assert().success();
        self
    }

    /// Writes `NAME.in` and `NAME.out`.
    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Folder {
        self.write(&format!("{name}.in"), input).write(&format!("{name}.out"), answer)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

impl AsRef<Path> for Folder {
    fn as_ref(&self) -> &Path {
        &self.0
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// Copies a file or a folder.
///
/// On Unix another process does it. If this one had a program open for writing, a child that
/// another test is starting would inherit that, and the program would be a "text file busy".
pub fn copy(from: impl AsRef<Path>, to: impl AsRef<Path>) {
    let (from, to) = (from.as_ref(), to.as_ref());
    fs::create_dir_all(to.parent().unwrap()).unwrap();
    if cfg!(unix) {
        let contents = if from.is_dir() { from.join(".") } else { from.into() };
        Command::new("cp").arg("-R").arg(contents).arg(to).assert().success();
    } else if from.is_dir() {
        names(from).iter().for_each(|name| copy(from.join(name), to.join(name)));
    } else {
        fs::copy(from, to).unwrap();
    }
}

/// The names in a folder, sorted.
pub fn names(folder: impl AsRef<Path>) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// A grid as lines of the plain format.
pub fn rows<'a>(grid: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut text = String::new();
    for row in grid {
        row.iter().for_each(|value| text.extend([char::from(b'0' + value), ' ']));
        text.pop();
        text.push('\n');
    }
    text
}

/// A puzzle_fill input in the plain format.
pub fn plain_puzzle(board: &[Vec<u8>], table: &[Vec<u8>]) -> String {
    format!("{}\n{}", board.len(), rows(board.iter().chain(table).map(Vec::as_slice)))
}
