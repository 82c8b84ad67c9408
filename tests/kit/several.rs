//! `check` on the folder of a contest, on several files, and on one case of the user's choice.

use crate::common::tools::needs;
use crate::common::{Folder, field, ojkit};
use predicates::prelude::*;
use predicates::str::contains;

const ECHO: &str = "print(input())";

fn contest() -> Folder {
    let folder = Folder::new();
    folder
        .write("a.py", ECHO)
        .case("testdata/a/1", "1", "1")
        .write("testdata/a/.ojkit", "--site codeforces");
    folder.write("b.py", ECHO).case("b_1", "1", "1").case("b_2", "2", "4");
    folder.write("c.py", "(").case("testdata/c/1", "1", "1");
    folder.write("d.py", ECHO).write("gen.py", "print(1)");
    folder
}

#[test]
fn with_no_file_each_solution_that_has_cases_gets_one_line() {
    needs!("python3");
    let folder = contest();
    ojkit(&folder, "check").assert().code(1).stdout(
        "  AC   a.py    1 of 1 case accepted
  WA   b.py    1 of 2 cases accepted, 1 WA  (see: ojkit check b.py)
  CE   c.py    does not compile  (see: ojkit check c.py)
1 of 3 solutions passed; no cases for d.py, gen.py
",
    );
}

#[test]
fn named_files_are_all_judged_and_one_without_a_verdict_is_no_pass() {
    needs!("python3");
    let folder = contest();
    let assert = ojkit(&folder, "check a.py b.py --json").assert().code(1);
    assert_eq!(field(&assert, "solution"), ["a.py", "b.py", "b.py"]);
    let assert = ojkit(&folder, "check missing.py a.py").assert().code(2);
    assert
        .stdout(contains("?    missing.py  cannot read").and(contains("1 of 2 solutions passed")));
    ojkit(&folder, "check b.py a.py --fail-fast")
        .assert()
        .code(1)
        .stdout(contains("1 more not run"));
}

#[test]
fn loose_cases_blame_a_solution_only_if_it_is_the_only_one() {
    needs!("python3");
    let folder = Folder::new();
    folder
        .write("valid.py", "print(0)")
        .write("gen.py", ECHO)
        .write("brute.py", ECHO)
        .case("1", "1", "1");
    ojkit(&folder, "check").assert().code(1).stdout(contains("0 of 1 solution passed"));
    folder.write("b.py", ECHO);
    ojkit(&folder, "check").assert().code(2).stdout(contains("may be another solution's"));
}

#[test]
fn a_case_is_chosen_as_run_chooses_it() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("a.py", ECHO).write("right.py", "print(2 * int(input()))");
    folder.case("testdata/a/sample-1", "1", "2").case("other/x", "3", "6").write("post.txt", "5");
    for (case, output, answer) in
        [("1", 1, 2), ("testdata/a/sample-1.in", 1, 2), ("other/x.in", 3, 6), ("post.txt", 5, 10)]
    {
        ojkit(&folder, &format!("run a.py {case}")).assert().stdout(format!("{output}\n"));
        let assert = ojkit(&folder, &format!("check a.py --ref right.py --case {case}")).assert();
        assert.code(1).stdout(contains(format!("expected: {answer}")).and(contains("0 of 1 case")));
    }
    ojkit(&folder, "check a.py --case post.txt")
        .assert()
        .code(2)
        .stderr(contains("no answer to compare"));
}
