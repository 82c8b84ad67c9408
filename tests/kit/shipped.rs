//! The cases in testdata: right, reproducible, and strong enough to reject the classic mistakes.

use crate::common::tools::needs;
use crate::common::{PROBLEMS, ROOT, names, ojkit, shipped_cases, solver_path, wrong_solutions};
use predicates::str::contains;
use std::fs;
use std::path::Path;

#[test]
fn the_solvers_pass_every_pair_in_testdata() {
    for problem in PROBLEMS {
        ojkit(ROOT, "check").args([problem, solver_path(problem)]).assert().success();
    }
    let sample = Path::new(ROOT).join("testdata/1.in");
    assert!(sample.symlink_metadata().unwrap().is_file());
    crate::common::assert_answer("card_match", fs::read(sample).unwrap(), 14);
}

#[test]
fn the_shipped_cases_are_those_that_the_reference_gives() {
    for problem in PROBLEMS {
        let fresh = shipped_cases(problem);
        assert!(names(&fresh).len() >= 2 * 30);
        for name in names(&fresh) {
            let shipped = fs::read_to_string(format!("{ROOT}/testdata/{problem}/{name}"));
            assert_eq!(shipped.ok(), Some(fresh.read(&name)), "{problem}/{name}");
        }
    }
}

#[test]
fn regenerating_leaves_a_changed_case_alone() {
    let folder = shipped_cases("card_match");
    folder.write("sample-1.out", "15\n");
    ojkit(&folder, "cases card_match --dir .").assert().code(2).stderr(contains("sample-1.out"));
    assert_eq!(folder.read("sample-1.out"), "15\n");
}

fn rejects_each_mistake(problem: &str, mistakes: usize) {
    let (cases, wrong) = (shipped_cases(problem), wrong_solutions(problem));
    assert_eq!(wrong.len(), mistakes);
    for solution in wrong {
        let assert = ojkit(&cases, &format!("check {problem} --dir .")).arg(solution).assert();
        // Some cases pass and none crashes, so it is the mistake that is caught.
        assert.code(1).stdout(
            predicates::str::is_match(r": [1-9]\d* of \d+ cases accepted, \d+ WA\n").unwrap(),
        );
    }
}

#[test]
#[ignore = "takes 15 s"]
fn the_card_match_cases_reject_each_classic_mistake() {
    needs!("python3");
    rejects_each_mistake("card_match", 9);
}

#[test]
#[ignore = "takes 15 s"]
fn the_puzzle_fill_cases_reject_each_classic_mistake() {
    needs!("python3");
    rejects_each_mistake("puzzle_fill", 8);
}
