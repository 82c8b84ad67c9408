//! Interactive problems: who is blamed, and what is shown. The problem is to guess a number.

use crate::common::tools::needs;
use crate::common::{Folder, copy, fixture, ojkit};
use assert_cmd::assert::Assert;
use predicates::str::contains;

fn problem() -> Folder {
    let folder = Folder::new();
    copy(fixture("guess"), &folder);
    folder
}

fn check(folder: &Folder, solution: &str, flags: &str) -> Assert {
    ojkit(folder.write("a.py", solution), &format!("check a.py {flags}")).assert()
}

#[test]
fn a_case_needs_only_its_input() {
    needs!("python3");
    let folder = problem();
    ojkit(&folder, "check right.py").assert().success().stdout(contains("1 of 1 case accepted"));
}

#[test]
fn a_wrong_guess_is_wa_even_if_the_solution_then_crashes() {
    needs!("python3");
    let folder = problem();
    let assert = check(&folder, "input()\nprint('! 3', flush=True)\ninput()", "").code(1);
    let assert = assert.stdout(contains("1 WA")).stdout(contains("answered 3, not 37"));
    assert.stdout(contains("interactor: 100\n         solution:   ! 3"));
}

#[test]
fn a_crash_is_re_even_if_the_interactor_then_meets_the_end_of_its_input() {
    needs!("python3");
    let folder = problem();
    let assert = check(&folder, "input()\n1 / 0", "").code(1);
    assert.stdout(contains("1 RE")).stdout(contains("ZeroDivisionError"));
}

#[test]
fn when_both_wait_the_tle_says_to_flush() {
    needs!("python3");
    let folder = problem();
    let solution = "import sys\ninput()\nprint('? 5')\nsys.stdin.readline()";
    let assert = check(&folder, solution, "--time-limit 2").code(1);
    assert.stdout(contains("1 TLE")).stdout(contains("Flush"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_deadlock_is_not_waited_out_but_a_program_that_sleeps_is() {
    needs!("python3");
    let folder = problem();
    // Waiting for the limit would outlast the command's own timeout.
    let unflushed = "import sys\ninput()\nprint('? 5')\nsys.stdin.readline()";
    check(&folder, unflushed, "--time-limit 1000").code(1).stdout(contains("Flush"));

    let asks_late = "import sys, threading\ninput()\n\
                     threading.Timer(1.5, lambda: print('! 37', flush=True)).start()\nsys.stdin.readline()";
    check(&folder, asks_late, "").success();
    let asks_at_an_alarm = "import signal, sys\ninput()\nsignal.alarm(2)\n\
                        signal.signal(signal.SIGALRM, lambda *_: print('! 37', flush=True))\nsys.stdin.readline()";
    check(&folder, asks_at_an_alarm, "").success();
    let interactor = folder.read("stress/interactor.py");
    folder.write("stress/interactor.py", format!("import time\ntime.sleep(1.5)\n{interactor}"));
    ojkit(&folder, "check right.py").assert().success();
}

#[test]
fn an_interactor_that_cannot_start_gives_no_verdict() {
    needs!("python3");
    let folder = problem();
    folder.write("stress/interactor.py", "import no_such_module");
    ojkit(&folder, "check right.py").assert().code(2).stderr(contains("interactor.py failed"));
}

#[test]
fn an_interactive_problem_without_an_interactor_is_not_judged() {
    needs!("python3");
    let folder = Folder::new();
    folder.case("1", "1\n", "1\n").write(".ojkit", "--interactive");
    check(&folder, "print(1)", "").code(2).stderr(contains("interactor"));
}

#[test]
fn stress_needs_no_reference_and_shrinks() {
    needs!("python3");
    let folder = problem();
    folder.write("a.py", folder.read("right.py").replace("int(input())", "int(input()) - 1"));
    ojkit(&folder, "stress a.py --cases 100 --shrink-seconds 200 --save").assert().code(1);
    assert_eq!(folder.read("stress-wa-1.in").replace('\r', ""), "2 2\n");
    ojkit(&folder, "check a.py").assert().code(1).stdout(contains("1 of 2 cases accepted"));
}
