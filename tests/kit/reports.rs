//! What the report of one failure shows: the differences, what was printed, and its JSON.

use crate::common::tools::needs;
use crate::common::{Folder, field, ojkit, stdout};
use predicates::prelude::*;
use predicates::str::contains;

/// The report on a program that prints `output` where `answer` is right, without its indentation.
fn report(answer: &str, output: &str) -> String {
    let folder = Folder::new();
    folder.write("a.py", format!("print({output:?})")).case("1", "0\n", answer);
    stdout(&ojkit(&folder, "check a.py").assert().code(1)).replace("\n       ", "\n")
}

#[test]
fn a_small_grid_is_shown_whole_with_its_differing_cells_marked() {
    needs!("python3");
    let table = "\
1 of 2 lines differs:
       expected   actual
    1  1 2 3      1 2 3
  > 2  4 5 6      4 50 6
                    ^^
";
    let numbers = report("1 2 3\n4 5 6\n", "1 2 3\n4 50 6");
    assert!(numbers.contains(table), "{numbers}");
    let letters = report("#..\n.#.\n", "#.#\n.#.");
    assert!(letters.contains("  > 1  #..        #.#\n                    ^\n"), "{letters}");
}

#[test]
fn a_long_output_shows_its_first_differences_with_their_neighbours() {
    needs!("python3");
    let lines = |wrong: fn(usize) -> bool| {
        String::from_iter((1..=900).map(|k| format!("{}\n", if wrong(k) { 0 } else { k })))
    };
    let report = report(&lines(|_| false), &lines(|k| k % 100 == 0));
    assert!(report.contains("9 of 900 lines differ:") && report.lines().count() < 40, "{report}");
    assert!(["199  199", "> 200  200        0", "201  201"].iter().all(|row| report.contains(row)));
}

#[test]
fn a_returned_grid_is_shown_row_by_row() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("a.py", "def solution(n):\n    return [[1, 2], [3, 0]]");
    folder.case("1", "2\n", "[[1,2],[3,4]]\n");
    ojkit(&folder, "check a.py").assert().code(1).stdout(contains("> 1  [3,4]      [3,0]"));
}

#[test]
fn other_lines_around_the_whole_answer_are_called_debug_prints() {
    needs!("python3");
    assert!(
        report("1\n2\n", "dp = [0]\n1\ndp = [1]\n2").contains("2 other lines such as `dp = [0]`")
    );
    for output in ["dp = [0]\n1\n3", "1\n\n2"] {
        assert!(!report("1\n2\n", output).contains("debug"));
    }
}

#[test]
fn a_time_out_shows_even_what_was_not_flushed() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("a.py", "print('so far')\nwhile True: pass").case("1", "", "1\n");
    let assert = ojkit(&folder, "check a.py --time-limit 1").assert().code(1);
    assert.stdout(contains("TLE").and(contains("so far")));
}

#[test]
fn the_json_of_a_failing_case_has_all_that_an_editor_shows() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("a.py", "import sys\nprint(input())\nsys.stderr.write('note')");
    folder.case("1", "1\n", "1\n").case("2", "2\n", "4\n");
    let assert = ojkit(&folder, "check a.py --json").assert().code(1);
    for (key, value) in
        [("input", r"2\n"), ("expected", r"4\n"), ("actual", r"2\n"), ("stderr", "note")]
    {
        assert_eq!(field(&assert, key), [value]);
    }
    assert!(field(&assert, "reason")[0].starts_with("line 1 differs"));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "compiles"]
fn on_a_terminal_stdout_and_stderr_keep_their_order() {
    needs!("python3", "gcc", "script");
    let folder = Folder::new();
    folder.write("1.in", "");
    folder.write(
        "a.py",
        "import sys\nfor i in range(200):\n    print(i, file=sys.stderr if i % 2 else sys.stdout)",
    );
    folder.write("a.c", "#include <stdio.h>\nint main(void) { for (int i = 0; i < 200; i++) fprintf(i % 2 ? stderr : stdout, \"%d\\n\", i); }");
    for file in ["a.py", "a.c", "a.c --debug"] {
        let assert =
            crate::common::shell(&folder, &format!("script -qec 'ojkit run {file} 1' /dev/null"))
                .assert();
        let screen = stdout(&assert.success());
        let numbers = screen.lines().filter_map(|line| line.trim().parse::<usize>().ok());
        assert!(numbers.eq(0..200), "{screen}");
    }
}
