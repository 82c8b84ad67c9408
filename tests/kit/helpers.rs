//! A checker, an interactor or a reference is tried before a verdict rests on it.

use crate::common::tools::needs;
use crate::common::{Folder, field, ojkit};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

const ECHO: &str = "print(input())";
const DIGIT: &str = "import random\nprint(random.randint(0, 9))";
/// The start of a checker, which has the words of its three files.
const READS: &str =
    "import sys\ngiven, output, answer = (open(path).read().split() for path in sys.argv[1:])\n";
/// An interactor that only passes the input on, and the reply to its OUTPUT file.
const RELAY: &str = "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\n\
                     open(sys.argv[2], 'w').write(sys.stdin.readline())";

fn call(folder: &Folder, line: &str) -> Assert {
    ojkit(folder, line).assert()
}

/// The problem of printing the input, with a right solution and a generator.
fn problem() -> Folder {
    let folder = Folder::new();
    folder.write("a.py", ECHO).write("stress/gen.py", DIGIT);
    folder
}

fn with_checker(rule: &str) -> Folder {
    let folder = problem();
    folder.write("stress/checker.py", format!("{READS}{rule}"));
    folder
}

#[test]
fn a_checker_that_accepts_a_spoiled_output_gives_no_ac() {
    needs!("python3");
    for (rule, complaint) in [
        ("assert all(a == b for a, b in zip(output, given))", "accepts an empty output"),
        ("assert len(output) == 1", "one word is replaced"),
        ("print(int(int(output[0]) == int(given[0])))", "one word is replaced"),
        ("print('ok' if int(output[0]) == int(given[0]) else '[WA] differs')", "but exits with 0"),
    ] {
        let folder = with_checker(rule);
        call(&folder, "stress a.py --cases 9").code(2).stderr(contains(complaint));
        let assert = call(folder.case("1", "5", "5"), "check a.py").code(2);
        assert.stdout(contains("AC").not()).stderr(contains(complaint).and(contains("must exit")));
    }
}

#[test]
#[ignore = "waits for slow helpers"]
fn a_helper_that_is_slow_to_accept_a_wrong_solution_gives_no_ac() {
    needs!("python3");
    let checker = "import time\nif output != given: time.sleep(3)";
    let interactor = "import sys, time\nprint(5, flush=True)\nif sys.stdin.readline().strip() != '5': time.sleep(3)";
    let interactive = problem();
    interactive.write("stress/interactor.py", interactor);
    for folder in [with_checker(checker), interactive] {
        call(folder.case("1", "5", "5"), "check a.py").code(2).stderr(contains("gives no AC"));
    }
}

#[test]
fn a_checker_may_take_an_empty_output_for_a_zero() {
    needs!("python3");
    let folder = with_checker("assert (output or ['0']) == given");
    call(&folder, "stress a.py --cases 9").success();
    call(folder.case("1", "0", "0").case("2", "17", "17"), "check a.py --case 1").success();
}

#[test]
fn a_checker_in_baekjoons_order_is_found_out_on_a_longer_answer() {
    needs!("python3");
    let folder = with_checker("assert output[0] == answer[0] and answer == given");
    folder
        .case("1", "NO", "NO")
        .case("2", "YES 4 6", "YES 4 6")
        .write("a.py", "print(input()[:5])");
    call(&folder, "check a.py").code(2).stderr(contains("swap its second and third paths"));
}

#[test]
fn a_checker_must_reject_a_spoiled_form_of_the_longest_answer() {
    needs!("python3");
    let folder = with_checker("assert output[0] == answer[0]");
    folder.case("1", "NO", "NO").case("2", "YES 4 6", "YES 4 6");
    call(&folder, "check a.py").code(2).stderr(contains("one word is replaced"));
}

#[test]
fn a_checker_that_rejects_the_answer_gives_no_wa() {
    needs!("python3");
    let folder = with_checker("exit(1)");
    folder.case("1", "5", "5");
    for line in ["check a.py", "stress a.py --cases 3"] {
        call(&folder, line).code(2).stderr(contains("rejects the answer itself"));
    }
}

#[test]
fn a_slip_in_a_checker_is_not_the_outputs_fault() {
    needs!("python3");
    for (slip, error) in [("is_rigth(output)", "NameError"), ("output.length", "AttributeError")] {
        let folder = with_checker(&format!("assert output == answer or {slip}"));
        call(folder.case("1", "5", "6"), "check a.py").code(2).stderr(contains(error));
    }
}

#[test]
fn a_kattis_checker_that_dies_early_is_told_how_to_change() {
    needs!("python3");
    let folder = with_checker("open(sys.argv[3] + '/judgemessage.txt', 'w')\nexit(42)");
    call(folder.case("1", "5", "5"), "check a.py").code(2).stderr(contains("0 in place of 42"));
}

#[test]
fn what_an_interactor_writes_needs_an_answer() {
    needs!("python3");
    let folder = problem();
    folder.write("stress/interactor.py", RELAY).write("1.in", "5");
    for line in ["check a.py", "stress a.py --cases 5"] {
        call(&folder, line).code(2).stderr(contains("no answer to compare that with"));
        call(folder.write("b.py", ECHO), &format!("{line} --ref b.py")).success();
        call(folder.write("b.py", "print(77)"), &format!("{line} --ref b.py")).code(1);
    }
    folder.write("1.out", "5").write("a.py", "");
    call(&folder, "check a.py").code(1);
}

#[test]
fn an_interactor_that_decides_alone_asks_no_reference() {
    needs!("python3");
    let folder = problem();
    let interactor = "import sys\nn = open(sys.argv[1]).read().strip()\nprint(n, flush=True)\nassert input() == n";
    folder.write("stress/interactor.py", interactor).write("stress/brute.py", "exit(1)");
    call(&folder, "stress a.py --cases 5").success();
    call(folder.write("1.in", "5"), "check a.py").success();
}

#[test]
fn an_interactors_speed_does_not_decide_between_wa_and_re() {
    needs!("python3");
    let folder = problem();
    folder.write("1.in", "").write("a.py", "print(1, flush=True)\n1 / 0");
    for (then, verdict) in [("exit(1)", "WA"), ("input()\ninput()", "RE")] {
        folder.write(
            "stress/interactor.py",
            format!("import time\ninput()\ntime.sleep(0.6)\n{then}"),
        );
        assert_eq!(field(&call(&folder, "check a.py --json").code(1), "verdict"), [verdict]);
    }
}

#[test]
fn an_interactor_that_reads_nothing_gives_no_verdict() {
    needs!("python3");
    for status in [0, 1] {
        let folder = problem();
        folder.write("1.in", "").write("stress/interactor.py", format!("print(1)\nexit({status})"));
        call(&folder, "check a.py").code(2).stderr(contains("before it read anything"));
    }
}

#[test]
fn an_interactor_that_only_prints_its_verdict_gives_no_ac() {
    needs!("python3");
    for said in ["'AC' if is_right else 'WA'", "int(is_right)"] {
        let folder = problem();
        let interactor = format!(
            "import sys\nprint(1, flush=True)\nis_right = int(input()) == 2\nprint({said}, file=sys.stderr)"
        );
        folder.write("1.in", "").write("stress/interactor.py", interactor);
        call(&folder, "check a.py").code(2).stderr(contains("interactor.py"));
    }
}

#[test]
fn an_interactor_that_accepts_silence_gives_no_ac() {
    needs!("python3");
    let folder = problem();
    let interactor = "import sys\nfor line in sys.stdin:\n    exit(int(line) != 7)";
    folder.write("1.in", "").write("a.py", "").write("stress/interactor.py", interactor);
    call(&folder, "check a.py").code(2).stderr(contains("accepts a solution that says nothing"));
}

#[test]
fn a_checker_that_blames_the_answer_is_told_of_baekjoons_order() {
    needs!("python3");
    let folder = with_checker("exit(3 if output != given else answer != given)");
    folder.case("1", "5", "5").write("a.py", "print(6)");
    call(&folder, "check a.py").code(2).stderr(contains("swap its second and third paths"));
}

#[test]
fn a_reference_with_a_second_extension_is_named() {
    needs!("python3");
    let assert = call(problem().write("stress/brute.py.txt", ECHO), "stress a.py --cases 3");
    assert.code(2).stderr(contains("brute.py.txt"));
}

#[test]
fn a_reference_that_prints_only_blanks_gives_no_verdict() {
    needs!("python3");
    for solution in ["def solution(n):\n    return n", "input()"] {
        for reference in ["input()", "input()\nprint()"] {
            let folder = problem();
            folder.write("a.py", solution).write("stress/brute.py", reference);
            call(&folder, "stress a.py --cases 5").code(2).stderr(contains("prints nothing"));
            call(folder.write("1.in", "5"), "check a.py").code(2);
        }
    }
}

#[test]
fn a_mistyped_reference_is_refused_though_no_case_needs_it() {
    needs!("python3");
    call(problem().case("1", "5", "5"), "check a.py --ref b.py").code(2).stderr(contains("b.py"));
}

#[test]
fn a_reference_that_only_crashes_on_a_case_is_still_used() {
    needs!("python3");
    let folder = problem();
    folder.case("big", "1000", "1000").write("b.py", "print('0123456789'[int(input())])");
    let assert = call(&folder, "stress a.py --ref b.py --cases 5").success();
    assert.stdout(contains("b.py is right on 0 of 1 case"));
}

#[test]
fn a_lone_input_gets_no_answer_from_a_wrong_reference() {
    needs!("python3");
    let folder = problem();
    folder.case("1", "5", "5").write("mine.in", "7").write("stress/brute.py", ECHO);
    call(&folder, "check a.py").success().stdout(contains("2 of 2").and(contains("answered by")));
    let assert = call(folder.write("stress/brute.py", "print(1)"), "check a.py").code(2);
    assert.stdout(contains("brute.py gives a wrong answer on 1").and(contains("WA").not()));
}

#[test]
fn a_reference_with_two_answers_for_an_input_gives_no_wa() {
    needs!("python3");
    let folder = problem();
    folder.write("stress/brute.py", "import os\nprint(os.urandom(8).hex())");
    call(&folder, "stress a.py --cases 3").code(2).stderr(contains("two different answers"));
}

#[test]
fn a_named_file_may_lie_in_a_folder_and_a_reference_may_read_stdin() {
    needs!("python3");
    let folder = problem();
    folder.write("a.py", "open('out/b.txt', 'w').write(open('res/input.txt').read())");
    let line = "stress a.py --cases 5 --input-file ./res/input.txt --output-file out/b.txt";
    call(folder.write("stress/brute.py", ECHO), line).success();
    call(&folder, "check a.py --input-file ../input.txt").code(2).stderr(contains("or below it"));
}

#[test]
#[ignore = "compiles C"]
fn a_reference_whose_freopen_fails_in_silence_gives_no_wa() {
    needs!("python3", "gcc");
    let source = "#include <stdio.h>\nint n = -1;\n\
                  int main() { freopen(\"in\", \"r\", stdin); scanf(\"%d\", &n); printf(\"%d\", n); }";
    let assert = call(problem().write("b.c", source), "stress a.py --ref b.c --cases 3");
    assert.code(2).stderr(contains("b.c reads nothing from stdin"));
}

#[test]
fn a_module_or_a_second_generator_is_no_unused_reference() {
    needs!("python3");
    let folder = problem();
    folder.write("stress/gen.py", format!("import trees\n{DIGIT}")).write("stress/trees.py", "");
    call(folder.write("stress/gen_big.py", DIGIT), "stress a.py --cases 3").success();
}

#[test]
fn a_failure_that_does_not_always_repeat_says_so() {
    needs!("python3");
    let folder = problem();
    let log = folder.path("log");
    // Of the runs on a 0, every second one is wrong.
    let solution = format!(
        "n = input()\nlog = open({log:?}, 'a')\nprint(n + '1' * (n == '0' and log.tell() % 2 == 0))\n\
         log.write('x' * (n == '0'))\nlog.close()"
    );
    folder.write("a.py", solution).write("stress/brute.py", ECHO);
    let assert = call(&folder, "stress a.py --cases 3 --jobs 1 --json").code(1);
    assert_eq!(field(&assert, "repeats"), ["false"]);
    assert.stderr(contains("2 of 3 further runs on this input passed"));
}
