//! An input of several tests: the report names the first that fails, and shows it alone.

use crate::common::tools::needs;
use crate::common::{Folder, ojkit, stdout};

/// Each test is a list on two lines. Its answer is the even values, one to a line, or else `none`.
const EVENS: &str = "\
for t in range(1, int(input()) + 1):
    input()
    evens = [v for v in map(int, input().split()) if v % 2 == 0]
    SLIP
    print(*evens or ['none'], sep='\\n')
";

/// The input and the answer of 30 tests of `EVENS`. Test k holds k, 2k + 1 and 3k + 100.
fn evens_case() -> (String, String) {
    let (mut input, mut answer) = (String::from("30\n"), String::new());
    for k in 1..=30 {
        input += &format!("3\n{k} {} {}\n", 2 * k + 1, 3 * k + 100);
        answer += &if k % 2 == 0 { format!("{k}\n{}\n", 3 * k + 100) } else { "none\n".into() };
    }
    (input, answer)
}

/// The report of `check`, without its indentation.
fn report(source: &str, (input, answer): (String, String), flags: &str) -> String {
    let folder = Folder::new();
    folder.write("a.py", source).case("1", input, answer);
    let text = stdout(&ojkit(&folder, &format!("check a.py {flags}")).assert().code(1));
    Vec::from_iter(text.lines().map(str::trim)).join("\n")
}

#[track_caller]
fn assert_has(report: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| report.contains(part)), "{report}");
}

#[test]
fn a_test_is_shown_with_its_whole_answer_where_answers_differ_in_length() {
    needs!("python3");
    let source = EVENS.replace("SLIP", "if 12 in evens or 24 in evens: evens = []");
    for flags in ["", "--tokens"] {
        let report = report(&source, evens_case(), flags);
        assert_has(&report, &["test 12 of 30 is", "alone:\n1\n3\n12 25 136\n", "expected: 12"]);
        assert!(flags == "--tokens" || report.contains("> 2  136        (none)"), "{report}");
    }
}

#[test]
fn a_missing_line_between_two_tests_is_blamed_on_neither_alone() {
    needs!("python3");
    let report = report(&EVENS.replace("SLIP", "if 136 in evens: evens.pop()"), evens_case(), "");
    assert_has(&report, &["test 12 or 13 of 30", "alone:\n2\n3\n12 25 136\n3\n13 27 139\n"]);
}

#[test]
fn a_test_that_passes_alone_is_put_down_to_left_over_state() {
    needs!("python3");
    for slip in ["seen += evens; evens = evens and seen", "seen += evens; assert len(seen) < 3"] {
        let report =
            report(&format!("seen = []\n{}", EVENS.replace("SLIP", slip)), evens_case(), "");
        assert_has(&report, &["test 4 of 30 fails only after other tests", "state is left over"]);
    }
}

#[test]
fn a_crash_and_a_hang_have_their_test_too() {
    needs!("python3");
    for (slip, cause) in
        [("assert 18 not in evens", "AssertionError"), ("while 18 in evens: pass", "TLE")]
    {
        let report = report(&EVENS.replace("SLIP", slip), evens_case(), "--time-limit 1");
        assert_has(&report, &["test 18 of 30 is", "alone:\n1\n3\n18 37 154\n", cause]);
    }
}

#[test]
fn numbered_answers_name_their_test_even_if_the_solution_always_reads_ten() {
    needs!("python3");
    let tests = String::from_iter((1..=10).map(|k| format!("2\n{k} 50\n")));
    let answer = String::from_iter((1..=10).map(|k| format!("#{k} {}\n", k + 50)));
    let body = "    input()\n    a = list(map(int, input().split()))\n    print(f'#{t}', sum(a) + (7 in a))";
    for (count, first_line) in [("int(input())", "10\n"), ("10", "")] {
        let source = format!("for t in range(1, {count} + 1):\n{body}");
        let report = report(&source, (format!("{first_line}{tests}"), answer.clone()), "");
        assert_has(&report, &["test 7 of 10 is", "2\n7 50\n", "·57\n", "·58\n"]);
    }
}

#[test]
fn left_over_state_is_seen_in_a_solution_that_always_reads_ten() {
    needs!("python3");
    let input = String::from_iter((1..=10).map(|k| format!("2\n{k} 50\n")));
    let answer = String::from_iter((1..=10).map(|k| format!("#{k} {}\n", k + 50)));
    let source = "total = 0\nfor t in range(1, 11):\n    input()\n    total += sum(map(int, input().split()))\n    print(f'#{t}', total)";
    assert_has(
        &report(source, (input, answer), ""),
        &["test 2 of 10 fails only after other tests"],
    );
}

#[test]
fn items_of_two_lines_are_not_taken_for_tests_either() {
    needs!("python3");
    let source = "a = [(input(), int(input()))[1] for _ in range(int(input()))]\nfor v in a: print(1 + sum(w > v for w in set(a)))";
    let report =
        report(source, ("4\nab\n90\ncd\n70\nef\n70\ngh\n50\n".into(), "1\n2\n2\n4\n".into()), "");
    assert!(!report.contains("test "), "{report}");
}

#[test]
fn tests_before_a_closing_line_keep_that_line() {
    needs!("python3");
    let input = String::from_iter((1..=9).map(|k| format!("{k} 20\n"))) + "0 0\n";
    let answer = String::from_iter((1..=9).map(|k| format!("{}\n", k + 20)));
    let source = "while (line := input()) != '0 0':\n    print(sum(map(int, line.split())) * (line[0] != '6'))";
    assert_has(&report(source, (input, answer), ""), &["test 6 of 9 is", "alone:\n6 20\n0 0\n"]);
}

#[test]
fn tests_may_go_on_to_the_end_of_the_input() {
    needs!("python3");
    let input = String::from_iter((1..=40).map(|k| format!("{k} {}\n", 7 * k)));
    let answer = String::from_iter((1..=40).map(|k| format!("{}\n", 8 * k)));
    let source = "for line in open(0):\n    print(sum(map(int, line.split())) % 200)";
    assert_has(&report(source, (input, answer), ""), &["test 25 of 40 is", "alone:\n25 175\n"]);
}

#[test]
fn the_items_of_a_list_are_not_taken_for_tests() {
    needs!("python3");
    let input = "8\n10\n9\n30\n20\n70\n40\n100\n50\n";
    let read = "a = [input() for _ in range(int(input()))]\n";
    for (source, answer) in [
        ("print(*sorted(a), sep='\\n')", "9 10 20 30 40 50 70 100"),
        ("print(*a, sep='\\n')", "9 10 20 30 40 50 70 100"),
        (
            "for i in range(len(a)): print(sum(map(int, a[:i + 1])) % 200)",
            "10 19 49 69 139 179 279 329",
        ),
    ] {
        let report =
            report(&format!("{read}{source}"), (input.into(), answer.replace(' ', "\n")), "");
        assert!(!report.contains("test "), "{report}");
    }
}

#[test]
fn stress_names_the_test_in_what_a_generator_prints() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("right.py", EVENS.replace("SLIP", ""));
    folder.write("a.py", EVENS.replace("SLIP", "if 12 in evens: evens = []"));
    folder.write("gen.py", format!("print({:?}, end='')", evens_case().0));
    let assert =
        ojkit(&folder, "stress a.py --ref right.py --gen gen.py --cases 2").assert().code(1);
    assert_has(&stdout(&assert), &["test 12 of 30", "alone:\n    1\n    3\n    12 25 136\n"]);
}

#[test]
fn a_difference_in_white_space_alone_is_not_put_down_to_state() {
    needs!("python3");
    let source = EVENS.replace("SLIP", "").replace(r"sep='\n'", r"sep='\n\n'");
    assert!(!report(&source, evens_case(), "").contains("state"));
}
