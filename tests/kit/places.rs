//! Which cases and helpers count for a solution: the table of docs/folder.md, row by row.

use crate::common::tools::needs;
use crate::common::{Folder, field, names, ojkit};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

const ECHO: &str = "print(input())";
const PAGE: &str = "예제 입력 1\nx\n예제 출력 1\nx\n";

fn call(folder: &Folder, line: &str) -> Assert {
    ojkit(folder, line).assert()
}

/// `a.py`, which prints its input, beside `b.py` and with a case of its own.
fn with_neighbour_and_own_case() -> Folder {
    let folder = Folder::new();
    folder.write("a.py", ECHO).write("b.py", "").case("testdata/a/1", "x", "x");
    folder
}

#[test]
fn a_failing_case_is_judged_doubtful_or_left_out_as_the_table_says() {
    needs!("python3");
    // The exit status when a.py is alone, has a neighbour, and has its own case as well.
    for (input, answer, statuses) in [
        ("a_7.in", "a_7.out", [1, 1, 1]),
        ("tests/7.in", "tests/7.out", [1, 1, 2]),
        ("input.txt", "output.txt", [1, 1, 0]),
        ("b_7.in", "b_7.out", [1, 2, 0]),
    ] {
        let folder = Folder::new();
        folder.write("a.py", ECHO).write(input, "x").write(answer, "y");
        let alone = call(&folder, "check a.py");
        let with_neighbour = call(folder.write("b.py", ""), "check a.py");
        let with_own = call(folder.case("testdata/a/1", "x", "x"), "check a.py");
        for (assert, status) in [alone, with_neighbour, with_own].into_iter().zip(statuses) {
            let assert = assert.append_context("case", input).code(status);
            match status {
                0 => assert.stdout(contains(format!("not judged: {input}"))),
                1 => assert.stdout(contains("expected: y")).stderr(""),
                _ => assert.stdout(contains("expected: y")).stderr(contains("into testdata")),
            };
        }
    }
}

#[test]
fn a_doubtful_case_that_passes_counts_and_an_own_failure_is_still_a_verdict() {
    needs!("python3");
    let folder = with_neighbour_and_own_case();
    call(folder.case("hard", "x", "x"), "check a.py").success().stdout(contains("2 of 2"));
    call(folder.write("a.py", "print(0)"), "check a.py").code(1).stdout(contains("2 WA"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn every_place_counts_and_dir_names_the_only_one() {
    let folder = Folder::new();
    folder.script("at/a.sh", "cat").case("at/other/1", "", "");
    call(&folder, "check at/a.sh").code(2).stderr(contains("no cases in at/"));
    for place in ["testdata/a", "testdata/a/secret", "test", "tests", "samples", "testcases", "."] {
        folder.case(&format!("at/{place}/1"), "x", "x");
    }
    let names = field(&call(&folder, "check at/a.sh --json").success(), "case");
    let others = ["test/", "tests/", "samples/", "testcases/", ""].map(|at| format!("at/{at}1.in"));
    assert_eq!(names, [&["1".into(), "secret/1".into()][..], &others].concat());
    call(&folder, "check at/a.sh --case at/tests/1.in").success().stdout(contains("1 of 1"));
    call(&folder, "check at/a.sh --dir at/test").success().stdout(contains("1 of 1"));
}

#[test]
fn a_table_that_names_a_neighbours_parameters_is_named_after_that_neighbour() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("a.py", "def solution(n): return n").write("b.py", "def solution(m): return -m");
    folder.write("examples.txt", "m\tresult\n1\t-1\n");
    call(&folder, "check a.py").code(2).stderr(contains("examples.txt may be for another"));
    folder.write("testdata/a/examples.txt", "n\tresult\n1\t1\n");
    call(&folder, "check a.py").success().stdout(contains("not judged: examples.txt"));
}

#[test]
fn a_doubtful_checker_neither_passes_nor_fails_a_solution_by_itself() {
    needs!("python3");
    let folder = with_neighbour_and_own_case();
    call(folder.write("stress/checker.py", ""), "check a.py").success();
    let doubt = || contains("checker.py may be for another solution");
    call(folder.write("testdata/a/1.out", "y"), "check a.py").code(2).stderr(doubt());
    folder.write("testdata/a/1.out", "x").write("stress/checker.py", "exit(1)");
    call(&folder, "check a.py").code(2).stderr(doubt());
    let checker = "import sys\nassert open(sys.argv[2]).read().strip() == 'x'";
    call(folder.write("testdata/a/stress/checker.py", checker), "check a.py").success();
}

#[test]
fn a_failure_that_rests_on_doubtful_helpers_is_shown_but_not_saved() {
    needs!("python3");
    let folder = with_neighbour_and_own_case();
    folder.write("stress/gen.py", "import random\nprint(random.randint(1, 9))");
    let assert =
        call(folder.write("stress/brute.py", "print('x')"), "stress a.py --cases 3 --save");
    assert.code(2).stdout(contains("WA on").and(contains("saved:").not()));
    assert_eq!(names(folder.path("testdata/a")), ["1.in", "1.out"]);
}

#[test]
fn a_failure_is_saved_where_the_cases_are() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("a.py", ECHO).write("b.py", "print('x')").case("test/1", "x", "x");
    folder.write("testdata/a/stress/gen.py", "import random\nprint(random.randint(1, 9))");
    call(&folder, "stress a.py --ref b.py --cases 3 --save").code(1);
    assert_eq!(names(folder.path("test")), ["1.in", "1.out", "stress-wa-1.in", "stress-wa-1.out"]);
}

#[test]
fn new_refuses_to_turn_a_judged_input_txt_into_scratch() {
    let folder = Folder::new();
    folder.write("a.py", ECHO).write("b.py", "").write("input.txt", "x").write("output.txt", "y");
    let paste = || ojkit(&folder, "new a.py --examples -").write_stdin(PAGE).assert();
    paste().code(2).stderr(contains("input.txt is judged as a case of a.py"));
    assert_eq!(names(&folder), ["a.py", "b.py", "input.txt", "output.txt"]);

    std::fs::remove_file(folder.path("b.py")).unwrap();
    paste().success();
    call(&folder, "new b.py").code(2).stderr(contains("input.txt is judged as a case of a.py"));
    std::fs::remove_file(folder.path("output.txt")).unwrap();
    call(&folder, "new b.py").success();
}

#[test]
fn a_doubtful_interactor_or_only_the_samples_of_a_dialogue_give_no_pass() {
    needs!("python3");
    let folder = with_neighbour_and_own_case();
    let assert = call(folder.write("stress/interactor.py", ""), "check a.py").code(2);
    assert.stderr(contains("interactor.py may be for another solution"));

    let folder = Folder::new();
    folder.write("a.py", ECHO).write("stress/interactor.py", "").write("examples.txt", PAGE);
    call(&folder, "check a.py").code(2).stderr(contains("not judged: examples.txt"));
}

#[test]
fn a_doubtful_file_that_does_not_fit_the_function_hides_no_verdict() {
    needs!("python3");
    for (file, text) in [("2.in", "1\n2\n"), ("examples.txt", "x\ty\tresult\n1\t2\t3\n")] {
        let folder = Folder::new();
        folder.write("a.py", "def solution(n): return n").write("b.py", "");
        folder.write(file, text).write("2.out", "3").case("testdata/a/1", "1", "1");
        call(&folder, "check a.py").code(2).stderr(contains(format!("{file} may be for another")));
        call(folder.write("testdata/a/1.out", "2"), "check a.py").code(1);
    }
}

#[test]
fn a_paste_that_gives_no_case_is_a_fault_beside_other_cases_too_but_a_readme_is_not() {
    needs!("python3");
    for text in ["only prose", "n\tresult\n1\t1\n"] {
        let folder = Folder::new();
        folder.write("a.py", ECHO).case("1", "x", "x").write("README.md", text);
        call(&folder, "check a.py").success();
        let assert = call(folder.write("examples.txt", text), "check a.py").code(2);
        assert.stdout(contains("1 of 1")).stderr(contains("examples.txt"));
    }
}

#[test]
fn a_stray_half_of_a_pair_is_no_fault_of_a_solution_that_has_its_own_cases() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("a.py", ECHO).case("testdata/a/1", "x", "x");
    folder.write("nohup.out", "").write("big.in", "x");
    call(&folder, "check a.py").success().stdout(contains("not judged: nohup.out"));
    call(folder.write("big.in", ""), "check a.py").code(2).stderr(contains("big.in may be"));
}

#[test]
fn a_saved_input_still_counts_once_it_has_an_answer() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("a.py", ECHO).case("1", "x", "x").case("stress/hard", "x", "y");
    call(&folder, "check a.py").code(1).stdout(contains("expected: y"));
}

#[test]
fn a_remembered_folder_or_page_adds_to_the_others_and_a_missing_folder_is_a_fault() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("a.py", ECHO).write(".ojkit", "--dir data --examples page.txt");
    folder.case("data/1", "x", "x").write("page.txt", PAGE).case("testdata/a/2", "x", "x");
    folder.write("testdata/a/examples.txt", PAGE.replace('x', "y"));
    call(&folder, "check a.py").success().stdout(contains("4 of 4"));
    call(&folder, "check a.py --examples page.txt").success().stdout(contains("3 of 3"));
    call(&folder, "check a.py --dir typo --examples page.txt").code(2).stderr(contains("typo"));
}

#[test]
fn a_doubtful_flags_file_may_set_limits_but_no_rule() {
    needs!("python3");
    let folder = with_neighbour_and_own_case();
    call(folder.write(".ojkit", "--time-limit 9"), "check a.py").success();
    let assert = call(folder.write(".ojkit", "--ignore-case"), "check a.py").code(2);
    assert.stderr(contains(".ojkit may be for another solution"));
}

#[test]
fn a_compiled_program_is_no_answer() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("a.py", ECHO).case("testdata/a/1", "x", "x").write("a.in", "x");
    folder.write("a.out", b"\x7fELF\x02").write("main.out", b"\x7fELF\x02");
    call(&folder, "check a.py").success().stdout(contains("not judged: a.in"));
}

#[test]
fn new_refuses_a_name_that_would_take_a_judged_case_away() {
    let folder = Folder::new();
    folder.write("a.py", ECHO).case("a1", "x", "x").case("a2", "x", "y").write("0.py", "");
    call(&folder, "new a2.py").code(2).stderr(contains("a2.in is judged as a case of a.py"));
    call(&folder, "new b.py").success();
}

#[test]
fn no_first_own_case_is_written_while_it_would_hide_the_scratch_input() {
    let folder = Folder::new();
    folder.write("Cargo.toml", "name = \"ojkit\"").write("page.txt", PAGE).write("gen.py", "");
    folder.write("a.py", ECHO).write("input.txt", "x").write("output.txt", "y");
    for line in [
        "new a.py --examples page.txt",
        "new a --examples page.txt",
        "stress a.py --gen gen.py --save --dir testdata/a",
        "stress a.py --gen gen.py --save --dir ./testdata/a/found/",
    ] {
        call(&folder, line).code(2).stderr(contains("input.txt is judged as a case of"));
        assert!(!folder.path("testdata").exists(), "{line}");
    }
    folder.write("testdata/a/.keep", "");
    let line = "stress ../../a.py --gen ../../gen.py --save --dir .";
    let assert = ojkit(folder.path("testdata/a"), line).assert().code(2);
    assert.stderr(contains("input.txt is judged as a case of"));
}

#[test]
fn a_subfolder_that_is_not_searched_is_named_and_notepads_ending_hides_no_page() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("a.py", ECHO).write("examples.txt.txt", PAGE).case("samples/big/1", "x", "y");
    folder.write("tests/__pycache__/a.pyc", "");
    let assert = call(&folder, "check a.py").success().stdout(contains("1 of 1"));
    assert.stdout(contains(format!("not judged: samples{}big\n", std::path::MAIN_SEPARATOR)));
}

#[test]
fn json_says_which_cases_are_doubtful() {
    needs!("python3");
    let folder = with_neighbour_and_own_case();
    let assert = call(folder.case("hard", "x", "y"), "check a.py --json").code(2);
    assert_eq!(field(&assert, "doubtful"), ["false", "true"]);
}
