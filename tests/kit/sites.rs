//! A pasted page sets the rules: the limits, the stack and the comparison.

use crate::common::tools::needs;
use crate::common::{Folder, copy, field, fixture, ojkit, stdout};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

/// A folder with a page of Baekjoon: 1 s, 128 MB, a sentence on the output, and one sample.
fn baekjoon(sentence: &str, input: &str, answer: &str) -> Folder {
    let folder = Folder::new();
    let limits = "시간 제한\t메모리 제한\t제출\n1 초\t128 MB\t9";
    let page = format!("{limits}\n출력\n{sentence}\n예제 입력 1\n{input}\n예제 출력 1\n{answer}\n");
    folder.write("testdata/a/examples.txt", page);
    folder
}

/// Judges a Python program on a page.
fn check(page: &str, source: &str) -> Assert {
    ojkit(Folder::new().write("examples.txt", page).write("a.py", source), "check a.py").assert()
}

#[test]
fn the_report_names_the_rules_and_flags_win() {
    needs!("python3");
    let folder = baekjoon("절대 오차는 10-2까지 허용한다.", "1", "1000.5");
    let check = |source: &str, flags: &str| {
        ojkit(folder.write("a.py", source), &format!("check a.py {flags}")).assert()
    };
    let rules = "examples.txt: Baekjoon, 1 s, 128 MiB, a tolerance of 1e-2 (absolute)";
    check("print(1000.501)", "")
        .success()
        .stdout(contains(rules).and(contains("for Python, Baekjoon allows 5 s")));
    check("print(1000.6)", "").code(1);
    check("print(1000.6)", "--tolerance 1e-2").success();
    check("print(1000.501)", "--exact").code(1);
    check("print(1000.5)", "--site atcoder").success().stdout(contains("for Python").not());
    check("print(1000.5)", "--site nowhere")
        .code(2)
        .stderr(contains("one of programmers, baekjoon"));
}

#[test]
fn another_answer_waits_for_a_checker_that_the_user_fills_in() {
    needs!("python3");
    let folder = baekjoon("여럿이면 아무거나 출력한다.", "4", "2 2");
    folder
        .write("a.py", "print(1, int(input()) - 1)")
        .write("b.py", "n = int(input())\nprint(n // 2, n - n // 2)");
    folder.write("testdata/a/stress/gen.py", "import random\nprint(random.randint(2, 9))");
    let undecided = ojkit(&folder, "check a.py --json")
        .assert()
        .code(2)
        .stderr(contains("ojkit new a.py --checker"));
    assert_eq!(field(&undecided, "doubtful"), ["true"]);
    let search = ojkit(&folder, "stress a.py --ref b.py --cases 8 --save").assert();
    search.code(2).stdout(contains("Another answer").and(contains("saved").not()));

    ojkit(&folder, "new a.py --checker").assert().success();
    ojkit(&folder, "check a.py").assert().code(2).stderr(contains("Write is_right"));
    let path = "testdata/a/stress/checker.py";
    folder.write(path, folder.read(path).replace("# a, b", "a, b").replace("# return", "return"));
    ojkit(&folder, "check a.py").assert().success();
    ojkit(folder.write("a.py", "print(0, 4)"), "check a.py").assert().code(1);
}

#[test]
fn a_line_that_may_be_a_remark_is_right_to_print_and_undecided_to_leave_out() {
    needs!("python3");
    let page = "Sample Input 1\n1 2\nSample Output 1\n3\n1+2=3\n";
    check(page, "print(3)\nprint('1+2=3')").success();
    check(page, "print(3)").code(2).stderr(contains("line 5: cannot tell"));
    check(page, "print(4)").code(1);
    check("Sample Input 1\nb note\nSample Output 1\nb\nnote\n", "print('b')").code(1);
}

#[test]
fn a_sample_of_kattis_is_split_where_the_solution_shows() {
    needs!("python3");
    let page = "Sample Input 1\tSample Output 1\n2\n5\n7\n2\n12\n";
    let read = "values = [int(input()) for _ in range(int(input()))]\n";
    check(page, &format!("{read}print(len(values), 0)")).code(2).stderr(contains("---"));
    check(page, &format!("{read}print(len(values))\nprint(sum(values))")).success();
    check(page, &format!("{read}print(sum(values))")).code(2);
    check(page, "1 / 0").code(1).stdout(contains("1 RE"));
    check(&page.replace("7\n", "7\n---\n"), &format!("{read}print(sum(values))")).code(1);
}

#[test]
fn a_page_that_gives_nothing_to_judge_says_why() {
    needs!("python3");
    let dialogue = "This is an interactive problem.\nSample Input 1\n1\nSample Output 1\n1\n";
    check(dialogue, "print(1)").code(2).stderr(contains("interactor.*"));
    let cut = "입력\n9\n1\ninput.txt\n출력\n#1 1\n...\noutput.txt\n";
    check(cut, "print('#1 1')").code(2).stderr(contains("cuts this sample short"));
    let no_samples =
        "재채점 결과\n채점 현황\n시간 제한\t메모리 제한\t제출\t정답\n1 초\t128 MB\t9\t5\n";
    check(no_samples, "print(1)").code(2).stderr(contains("Samples of stdin need their headings"));
}

#[test]
fn a_column_behind_the_result_may_hold_remarks() {
    needs!("python3");
    check("n\tresult\t왜\n1\t2\t가장 작은 \"n\"\n2\t3\n", "def solution(n): return n + 1")
        .success();
}

#[test]
fn a_second_language_never_replaces_the_page() {
    let folder = Folder::new();
    folder
        .write("testdata/a/examples.txt", "n\tresult\n1\t1\n")
        .write("other.txt", "n\tresult\n2\t2\n");
    ojkit(&folder, "new a.java --examples other.txt")
        .assert()
        .code(2)
        .stderr(contains("another page"));
    assert_eq!(folder.read("testdata/a/examples.txt"), "n\tresult\n1\t1\n");
}

#[test]
#[ignore = "fills a stack in four languages"]
#[cfg(unix)]
fn an_overflowed_stack_is_named_with_its_size() {
    needs!("g++", "javac", "node");
    let folder = baekjoon("", "1", "1");
    let cpp = "int f(int n) { volatile int a[9] = {n}; return f(n + 1) + a[0]; } int main() { return f(0); }";
    let java = "class A { static int f() { return f() + 1; } public static void main(String[] a) { f(); } }";
    let rust = "fn f(n: u64) -> u64 { std::hint::black_box(f(n + 1)) + 1 } fn main() { f(0); }";
    for (file, source, mib) in [
        ("a.cpp", cpp, 128),
        ("a.java", java, 272),
        ("a.js", "const f = () => f() + 1; f();", 64),
        ("a.rs", rust, 128),
    ] {
        let check =
            ojkit(folder.write(file, source), &format!("check {file} --time-limit 20")).assert();
        check.code(1).stdout(contains("1 RE").and(contains(format!("its stack of {mib} MiB"))));
    }
    folder.write("a.cpp", "int main() { return *(volatile int *)8; }");
    ojkit(&folder, "check a.cpp --no-debug")
        .assert()
        .stdout(contains("SIGSEGV").and(contains("overflow").not()));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn only_the_sites_own_names_are_defined() {
    needs!("gcc");
    let folder = Folder::new();
    folder
        .case("1", "", "")
        .write("a.c", "int main() {\n#ifdef ONLINE_JUDGE\nreturn 1;\n#endif\n}");
    ojkit(&folder, "check a.c --no-debug --site cses").assert().success();
    ojkit(&folder, "check a.c --no-debug").assert().code(1);
}

#[test]
fn a_failure_that_needs_one_order_of_a_set_repeats() {
    needs!("python3");
    let folder = Folder::new();
    copy(fixture("sites/hash-seed"), &folder);
    let found = ojkit(&folder, "stress a.py --save --json").assert().code(1);
    let command = field(&found, "reproduce").remove(0);
    for _ in 0..3 {
        ojkit(&folder, &command.replace("ojkit ", "").replace(['\'', '"', '\\'], ""))
            .assert()
            .code(1);
        ojkit(&folder, "check a.py").assert().code(1);
    }
}

#[test]
fn an_interactor_that_sleeps_before_each_reply_costs_the_solution_nothing() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("1.in", "7").write("a.py", "for _ in range(15): print(7, flush=True); input()");
    let interactor = "import time\nfor _ in range(15): assert input() == '7'; time.sleep(0.1); print('=', flush=True)";
    ojkit(folder.write("stress/interactor.py", interactor), "check a.py --time-limit 0.5")
        .assert()
        .success();
}

#[test]
fn a_program_that_only_waits_is_told_so() {
    needs!("python3");
    let folder = Folder::new();
    folder.case("1", "", "").write("a.py", "import time\ntime.sleep(600)");
    ojkit(&folder, "check a.py --time-limit 1").assert().code(1).stdout(contains("only waited"));
}

#[test]
fn a_slow_python_program_is_told_of_pypy_unless_it_is_a_function() {
    needs!("python3");
    let tells = |folder: &Folder| {
        let assert = ojkit(folder, "check a.py --time-limit 0.2").assert();
        stdout(&assert.code(1).stdout(contains("TLE"))).contains("PYTHON to pypy3")
    };
    assert!(tells(Folder::new().case("1", "", "").write("a.py", "while True: pass")));
    let function = "def solution(n):\n    while True: pass";
    assert!(!tells(Folder::new().write("examples.txt", "n\tresult\n1\t1").write("a.py", function)));
}
