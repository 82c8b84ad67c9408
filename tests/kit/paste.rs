//! Each solver, and the template for new ones, can be pasted into a judge as it is.

use crate::common::{CARD_SAMPLE, Folder, PROBLEMS, PUZZLE_SAMPLE, ROOT};
use assert_cmd::Command;
use predicates::str::contains;
use std::fs;
use std::path::PathBuf;

const TEMPLATE: &str = "src/ojkit/languages/templates/template.rs";

fn source(problem: &str) -> String {
    fs::read_to_string(format!("{ROOT}/src/bin/{problem}.rs")).unwrap()
}

/// Compiles a copy that has nothing beside it.
fn compile(folder: &Folder, file: &str, flags: &[&str]) -> PathBuf {
    fs::copy(format!("{ROOT}/{file}"), folder.path("main.rs")).unwrap();
    Command::new("rustc")
        .current_dir(folder)
        .arg("main.rs")
        .args(flags)
        .assert()
        .success()
        .stderr("");
    folder.path("main").with_extension(std::env::consts::EXE_EXTENSION)
}

#[test]
fn both_solvers_end_in_the_same_reader() {
    let [one, other] = PROBLEMS.map(|problem| {
        source(problem)
            .split_once("\n/// Reads arguments in the plain format")
            .unwrap()
            .1
            .to_owned()
    });
    assert!(one.contains("\nmod reader {\n"));
    assert_eq!(one, other);
}

#[test]
fn the_solvers_are_small_safe_ascii() {
    for source in PROBLEMS.map(source) {
        assert!(source.is_ascii() && source.len() < 32_000);
        assert!(!source.contains("unsafe") && !source.contains("#[test]"));
    }
}

#[test]
fn each_file_compiles_alone_without_warnings_in_every_edition() {
    for (file, input, answer) in [
        ("src/bin/card_match.rs", CARD_SAMPLE, "14\n"),
        ("src/bin/puzzle_fill.rs", PUZZLE_SAMPLE, "6\n"),
        (TEMPLATE, "2\r\n-9000000000 1", "-8999999999\n"),
    ] {
        for flags in [&[][..], &["--edition=2018"], &["--edition=2021"], &["--edition=2024"]] {
            let folder = Folder::new();
            Command::new(compile(&folder, file, flags)).write_stdin(input).assert().stdout(answer);
        }
    }
}

#[test]
fn the_template_names_the_token_that_it_cannot_read() {
    let folder = Folder::new();
    let program = compile(&folder, TEMPLATE, &[]);
    for (input, found) in
        [("3 1 2", "token 4: expected i64, found the end"), ("1 x", "found \"x\"")]
    {
        Command::new(&program)
            .write_stdin(input)
            .assert()
            .code(1)
            .stdout("")
            .stderr(contains(found));
    }
}
