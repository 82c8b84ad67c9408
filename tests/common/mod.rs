//! What the tests share: the real binaries, temporary folders and the rule for missing tools.
#![allow(dead_code)] // each test file uses a part

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, process};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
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

/// Whether `tool` is installed. If not, the test is skipped and says so, or fails under CI.
pub fn have(tool: &str) -> bool {
    let found = process::Command::new(tool).arg("--version").output();
    let found = found.is_ok_and(|output| output.status.success());
    if !found {
        assert!(env::var("CI").as_deref() != Ok("true"), "{tool} is required under CI=true");
        // Not eprintln, which the test runner hides for a passing test.
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        let _ = writeln!(std::io::stderr(), "skipped: {test} needs {tool}");
    }
    found
}

/// A temporary folder outside the checkout.
pub struct Folder(pub PathBuf);

impl Folder {
    pub fn new() -> Folder {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("ojkit-test-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::SeqCst));
        let path = env::temp_dir().join(name);
        fs::create_dir(&path).unwrap();
        Folder(path.canonicalize().unwrap())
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

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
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
