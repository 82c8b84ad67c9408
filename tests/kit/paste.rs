//! Each solver, and the template for new ones, can be pasted into a judge as it is.

use crate::common::{CARD_SAMPLE, Folder, PROBLEMS, PUZZLE_SAMPLE, ROOT, fixture, names};
use assert_cmd::Command;
use predicates::str::{contains, is_match};
use std::fs;
use std::path::{Path, PathBuf};

const TEMPLATE: &str = "src/ojkit/languages/templates/template.rs";

fn read(file: &str) -> String {
    fs::read_to_string(format!("{ROOT}/{file}")).unwrap()
}

fn source(problem: &str) -> String {
    read(&format!("src/bin/{problem}.rs"))
}

/// Compiles a copy that has nothing beside it.
fn compile(folder: &Folder, source: &str, flags: &[&str]) -> PathBuf {
    folder.write("main.rs", source);
    Command::new("rustc")
        .current_dir(folder)
        .arg("main.rs")
        .args(flags)
        .assert()
        .success()
        .stderr("");
    folder.path("main").with_extension(std::env::consts::EXE_EXTENSION)
}

/// The solver as a learner leaves it: without `mod pasted` and the line that calls it.
fn without_pasted(problem: &str) -> String {
    let source = source(problem);
    let (head, module) = source.split_once("\nmod pasted {\n").unwrap();
    assert_eq!(module.find("\n}\n"), Some(module.len() - 3), "the module comes last");
    let (head, _its_comment) = head.rsplit_once("\n\n").unwrap();
    let (calls, kept): (Vec<_>, Vec<_>) = head.lines().partition(|line| line.contains("pasted::"));
    assert_eq!(calls.len(), 1);
    kept.join("\n")
}

#[test]
fn without_mod_pasted_a_solver_passes_the_shipped_cases_and_refuses_bad_input() {
    for (problem, sample_answer) in PROBLEMS.into_iter().zip(["14\n", "6\n"]) {
        let folder = Folder::new();
        let program = compile(&folder, &without_pasted(problem), &[]);
        let run = |input: &Path| Command::new(&program).pipe_stdin(input).unwrap().assert();

        let cases = Path::new(ROOT).join("testdata").join(problem);
        let mut inputs = names(&cases);
        inputs.retain(|name| name.ends_with(".in"));
        assert!(inputs.len() >= 30);
        for input in inputs.iter().map(|name| cases.join(name)) {
            run(&input).success().stdout(fs::read_to_string(input.with_extension("out")).unwrap());
        }

        for kind in ["accepted", "ambiguous", "refused"] {
            let saved = fixture("inputs").join(kind);
            for name in names(&saved).iter().filter(|name| name.starts_with(problem)) {
                let outcome = run(&saved.join(name)).append_context("input", name.clone());
                if kind != "refused" && outcome.get_output().status.success() {
                    outcome.stdout(sample_answer);
                } else {
                    outcome.code(1).stdout("").stderr(is_match(r"\A.+\n\z").unwrap());
                }
            }
        }
    }
}

#[test]
fn both_solvers_end_in_the_same_helpers() {
    let [one, other] = PROBLEMS.map(|problem| {
        source(problem).split_once("// The rest is the same in both solvers.").unwrap().1.to_owned()
    });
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
#[ignore = "slow: .ci/release runs it"]
fn each_file_compiles_alone_without_warnings_in_every_edition() {
    for (file, input, answer) in [
        ("src/bin/card_match.rs", CARD_SAMPLE, "14\n"),
        ("src/bin/puzzle_fill.rs", PUZZLE_SAMPLE, "6\n"),
        (TEMPLATE, "2\r\n-9000000000 1", "-8999999999\n"),
    ] {
        for flags in [&[][..], &["--edition=2018"], &["--edition=2021"], &["--edition=2024"]] {
            let folder = Folder::new();
            Command::new(compile(&folder, &read(file), flags))
                .write_stdin(input)
                .assert()
                .stdout(answer);
        }
    }
}

#[test]
fn the_template_names_the_token_that_it_cannot_read() {
    let folder = Folder::new();
    let program = compile(&folder, &read(TEMPLATE), &[]);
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
