//! `stress --from`, and the problem's own cases: a failing input is judged and shrunk by the spec.
//!
//! Each `right.py` in tests/fixtures/from writes an illegal input to the file that `MARK` names.

use crate::common::tools::needs;
use crate::common::{Folder, copy, field, fixture, ojkit};
use crate::rng::Rng;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

const FROM: &str = "stress wrong.py --ref right.py --from big.txt --shrink-seconds 200";

fn line(values: impl IntoIterator<Item = usize>) -> String {
    Vec::from_iter(values.into_iter().map(|value| value.to_string())).join(" ") + "\n"
}

fn random(rng: &mut Rng, count: usize, most: usize) -> Vec<usize> {
    (0..count).map(|_| 1 + rng.below(most)).collect()
}

fn problem(name: &str, input: &str) -> Folder {
    let folder = Folder::new();
    copy(fixture("from").join(name), &folder);
    folder.write("big.txt", input);
    folder
}

fn run(folder: &Folder, line: &str) -> Assert {
    ojkit(folder, line).env("MARK", folder.path("illegal")).assert()
}

/// What an input shrinks to, both with the page and without it.
#[track_caller]
fn shrunk(name: &str, input: &str) -> String {
    let folder = problem(name, input);
    let sure = field(&run(&folder, &format!("{FROM} --json")).code(1), "input");
    assert!(!folder.path("illegal").exists(), "{}", folder.read("illegal"));

    std::fs::remove_file(folder.path("examples.txt")).unwrap();
    let guessed =
        run(&folder, &format!("{FROM} --json")).code(2).stderr(contains("Unconfirmed WA"));
    assert_eq!(field(&guessed, "input"), sure);
    sure.concat().replace(r"\n", "\n")
}

fn list_with_three_alike() -> String {
    let mut values = random(&mut Rng::new(1), 3000, 1_000_000_000);
    values[1777..1780].fill(918_273_645);
    line([3000]) + &line(values)
}

#[test]
fn a_list_of_3000_values_shrinks_to_the_three_that_matter() {
    needs!("python3");
    assert_eq!(shrunk("list", &list_with_three_alike()), "3\n1 1 1\n");
}

#[test]
fn a_square_grid_loses_rows_and_columns_at_different_places() {
    needs!("python3");
    let mut rng = Rng::new(1);
    let mut rows = Vec::from_iter((0..40).map(|_| random(&mut rng, 40, 700)));
    (rows[7][31], rows[8][32], rows[0][0]) = (777, 888, 0);
    let input = line([40]) + &String::from_iter(rows.into_iter().map(line));
    assert_eq!(shrunk("grid", &input), "2\n777 0\n0 888\n");
}

#[test]
fn a_tree_of_1000_vertices_stays_a_tree() {
    needs!("python3");
    let mut rng = Rng::new(1);
    let name = |vertex: usize| 1 + vertex * 373 % 1000;
    let edge = |child: usize| {
        let parent = if child > 980 { 500 } else { child - 1 - rng.below(child.min(30)) };
        line([name(child), name(parent)])
    };
    let input = line([1000]) + &String::from_iter((1..1000).map(edge));
    assert!(shrunk("tree", &input).starts_with("21\n"));
}

#[test]
fn of_500_tests_the_first_failing_one_is_named_and_shrunk() {
    needs!("python3");
    let mut rng = Rng::new(1);
    let mut tests = Vec::from_iter((0..500).map(|test| random(&mut rng, 5 + test % 40, 400_000)));
    for test in [336, 450] {
        (tests[test][1], tests[test][4]) = (424_242, 424_242);
    }
    let tests = tests.into_iter().map(|values| line([values.len()]) + &line(values));
    let input = line([500]) + &String::from_iter(tests);
    assert_eq!(shrunk("tests", &input), "1\n2\n424242 424242\n");
    run(&problem("tests", &input), FROM).stdout(contains("test 337 of 500"));
}

#[test]
fn a_file_that_does_not_fit_the_page_is_refused_with_its_line() {
    needs!("python3");
    for (input, cause) in [
        ("4\n1 1 1\n", "line 2 has too few values"),
        ("2\n1 1 1\n", "line 2 has too many values"),
        ("3\n\n1 x 1\n", "line 3 has `x` in place of a value of"),
        ("3\n", "ends too early, after line 1"),
        ("", "the input is empty"),
        ("3\r1 1 1\r", "end in CR alone"),
        ("3\n1 1 1\n3\n", "line 3 comes after the end"),
        ("3\n0 0 0\n", "line 2 breaks the limit `1 ≤ A"),
    ] {
        let folder = problem("list", input);
        run(&folder, FROM).code(2).stderr(contains(cause)).stdout(contains("WA").not());
    }
}

#[test]
fn without_a_page_a_wrong_count_is_still_seen_by_the_cases() {
    needs!("python3");
    let folder = problem("list", "5\n1 1 1 2\n");
    std::fs::remove_file(folder.path("examples.txt")).unwrap();
    folder.case("1", "5\n4 7 7 2 9\n", "2\n");
    run(&folder, FROM).code(2).stderr(contains("line 2 has too few values"));
}

#[test]
fn a_file_that_does_not_fail_passes_only_if_its_answer_was_compared() {
    needs!("python3");
    let folder = problem("list", "\u{feff}3\r\n1 1 2\r\n");
    run(&folder, FROM).success().stdout(contains("wrong.py does not fail on big.txt"));
    run(&folder, "stress wrong.py --from big.txt").code(2).stderr(contains("no answer to compare"));
    folder.write("crash.py", "1 / 0");
    run(&folder, "stress wrong.py --from big.txt --ref crash.py")
        .code(2)
        .stderr(contains("no verdict"));
    assert!(!folder.path("stress").exists());
}

#[test]
fn a_functions_arguments_are_pasted_shrunk_and_saved() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("examples.txt", "제한사항\nnumbers의 길이는 1 이상 100 이하입니다.\nnumbers의 원소는 0 이상 1,000 이하입니다.\n입출력 예\nnumbers\treturn\n[1, 2, 3]\t6\n");
    folder.write("right.py", "def solution(numbers):\n    return sum(numbers)");
    folder.write("a.py", "def solution(numbers):\n    return sum(set(numbers))");
    let mut pasted = ojkit(&folder, "stress a.py --ref right.py --from - --save");
    pasted
        .write_stdin("numbers = [5, 31, 8, 31, 900]")
        .assert()
        .code(1)
        .stdout(contains("numbers = [1,1]"));
    assert_eq!(folder.read("stress-wa-1.out"), "2\n");
}

#[test]
fn an_input_of_a_built_in_problem_needs_no_reference() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("a.py", "def solution(board, r, c):\n    return 99");
    folder.write("post.txt", "[[1,0,0,3],[2,0,0,0],[0,0,0,2],[3,0,1,0]], 1, 0");
    let assert = run(&folder, "stress card_match a.py --from post.txt").code(1);
    assert.stdout(contains("WA on 1 pair (shrunk from post.txt)"));
}

#[test]
fn a_failing_case_of_the_problem_is_shrunk_before_any_search() {
    needs!("python3");
    let folder = problem("list", "");
    folder.case("post", list_with_three_alike(), "3\n");
    let assert = run(&folder, "stress wrong.py --ref right.py --shrink-seconds 200").code(1);
    assert.stdout(contains("(shrunk from post.in)\n  input:\n    3\n    1 1 1\n"));

    let assert = run(&folder, "stress wrong.py --cases 2").code(1);
    assert.stdout(contains("It was not shrunk, since there is no reference"));
    let assert = run(&folder, "stress right.py --ref right.py --cases 2").success();
    assert.stdout(contains("2 cases of its own passed"));
}

#[test]
fn a_crash_on_a_smaller_input_that_the_reference_shares_is_no_failure() {
    needs!("python3");
    let folder = Folder::new();
    let right = "for t in range(10):\n    input()\n    a = list(map(int, input().split()))\n    print(sum(a))";
    folder
        .write("right.py", right)
        .write("wrong.py", format!("{right}\n    assert 424242 not in a"));
    let mut rng = Rng::new(1);
    let mut tests = Vec::from_iter((0..10).map(|test| random(&mut rng, 100 + test, 400_000)));
    tests[9][50] = 424_242;
    folder.write(
        "big.txt",
        String::from_iter(tests.into_iter().map(|own| line([own.len()]) + &line(own))),
    );
    let assert = run(&folder, &format!("{FROM} --json")).code(2);
    assert_eq!(field(&assert, "input"), [r"1\n1\n".repeat(9) + r"1\n424242\n"]);
}

#[test]
fn with_no_reference_the_answer_beside_the_input_is_taken() {
    needs!("python3");
    let folder = problem("list", "3\n5 5 5\n");
    folder.write("big.out", "3\n");
    run(&folder, "stress wrong.py --from big.txt").code(1).stdout(contains("not shrunk"));
}

#[test]
fn without_a_page_values_are_not_taken_for_indices_only_for_being_below_the_count() {
    needs!("python3");
    let folder = Folder::new();
    folder
        .write("right.py", "print(0)")
        .write("wrong.py", "input()\nprint(int('1777' in input().split()))");
    folder.write("big.txt", line([3000]) + &line((0..3000).map(|at| 1 + at * 7 % 2000)));
    assert_eq!(field(&run(&folder, &format!("{FROM} --json")), "input"), [r"1\n1777\n"]);
}
