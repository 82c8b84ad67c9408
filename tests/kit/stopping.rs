//! Watching a run of `stress`, and ending it early: by Ctrl-C, `--seconds` or `--cases`.

use crate::common::signals::{eventually, signal};
use crate::common::tools::needs;
use crate::common::{Folder, field, names, ojkit, ojkit_in};
use predicates::str::contains;
use std::process::{Child, Stdio};
use std::time::Duration;
use std::{fs, thread};

/// It is wrong from 100,000 on. The shrinker gets there, and then meets inputs on which this hangs.
const HANGS_WHILE_SHRUNK: &str = "import os, time
n = int(input())
def hang(mark):
    open(os.path.join(os.environ['MARKS'], mark), 'w').close()
    time.sleep(600)
if 2000 < n < 100000:
    hang('shrinking')
if n == 100000 and os.path.exists(os.path.join(os.environ['MARKS'], 'hang-again')):
    hang('confirming')
print(n if n < 100000 else 0)";

/// The problem is to print the number that is given.
fn problem(solution: &str) -> Folder {
    let folder = Folder::new();
    folder.write("stress/gen.py", "import random\nprint(random.randint(1, 10**6))");
    folder.write("stress/brute.py", "print(input())").write("a.py", solution);
    folder
}

/// Starts `stress`, and waits until the solution has left a mark.
fn run_until(mark: &str, folder: &Folder) -> Child {
    fs::create_dir(folder.path("tmp")).unwrap();
    let mut stress = ojkit_in(folder);
    stress.args("stress a.py --save --time-limit 1000 --shrink-seconds 1000".split(' '));
    stress.env("MARKS", &folder.0).env("TMPDIR", folder.path("tmp"));
    let stress = stress.stdout(Stdio::piped()).spawn().unwrap();
    assert!(eventually(|| folder.path(mark).exists()));
    stress
}

/// Presses Ctrl-C, and gives what was printed.
fn interrupt(stress: Child, folder: &Folder) -> String {
    assert!(signal("INT", &stress.id().to_string()));
    let done = stress.wait_with_output().unwrap();
    assert!(done.status.to_string().starts_with("signal: 2 "), "{}", done.status);
    assert_eq!(names(folder.path("tmp")), [""; 0]);
    String::from_utf8(done.stdout).unwrap()
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn ctrl_c_while_shrinking_prints_and_saves_the_smallest_failure_so_far() {
    needs!("python3");
    let folder = problem(HANGS_WHILE_SHRUNK);
    let report = interrupt(run_until("shrinking", &folder), &folder);
    for wanted in ["WA on", "    100000\n", "Ctrl-C ended the shrinking", "saved: "] {
        assert!(report.contains(wanted), "{wanted}: {report}");
    }
    assert_eq!([folder.read("stress-wa-1.in"), folder.read("stress-wa-1.out")], ["100000\n"; 2]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_second_ctrl_c_waits_for_nothing() {
    needs!("python3");
    let folder = problem(HANGS_WHILE_SHRUNK);
    let stress = run_until("shrinking", &folder);
    folder.write("hang-again", "");
    assert!(signal("INT", &stress.id().to_string()));
    assert!(eventually(|| folder.path("confirming").exists()));
    thread::sleep(Duration::from_millis(200)); // two signals at once are one press
    assert!(!interrupt(stress, &folder).contains("WA on"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn ctrl_c_before_any_failure_gives_a_report_that_is_no_pass() {
    needs!("python3");
    let folder = problem(&HANGS_WHILE_SHRUNK.replace("2000 < n < 100000", "n == 10**6"));
    let report = interrupt(run_until("shrinking", &folder), &folder);
    assert!(report.contains("That is no pass") && report.contains("not judged"), "{report}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_shows_a_failure_before_it_is_shrunk_and_no_failure_twice() {
    use crate::common::{shell, stdout};
    needs!("python3", "script");
    let headings = |solution: &str, command: &str| {
        let folder = problem(solution);
        let screen = stdout(&shell(&folder, command).env("TERM", "dumb").assert().code(1));
        Vec::from_iter(screen.lines().filter(|line| line.starts_with("WA on")).map(String::from))
    };
    let (piped, watched) = ("ojkit stress a.py", "script -qec 'ojkit stress a.py' /dev/null");
    let [first, shrunk] =
        ["WA on an input of 8 bytes (case 2)", "WA on an input of 5 bytes (shrunk from case 2)"];
    assert_eq!(headings("print(min(5000, int(input())))", watched), [first, shrunk]);
    assert_eq!(headings("print(min(5000, int(input())))", piped), [shrunk]);
    assert_eq!(headings("print(int(input()) % 10**6)", watched), [first]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn seconds_end_a_generator_that_hangs() {
    let folder = Folder::new();
    folder.script("gen", "[ $1 -lt 3000000 ] || sleep 600; echo $1").script("a", "cat");
    let stress = "stress ./a --gen ./gen --ref ./a --seconds 4 --time-limit 2 --jobs 1 --json";
    let assert = ojkit(&folder, stress).assert().success();
    assert_eq!([field(&assert, "passed"), field(&assert, "cut_off")], [["3"], ["1"]]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_crash_counts_even_if_seconds_end_the_reference_on_its_input() {
    let folder = Folder::new();
    folder.script("gen", "echo $1").script("a", "exit 3").script("ref", "sleep 600");
    let stress = "stress ./a --gen ./gen --ref ./ref --seconds 2 --time-limit 2 --jobs 1";
    ojkit(&folder, stress).assert().code(1).stdout(contains("RE on"));
}

#[test]
fn a_run_that_cases_cut_short_says_so() {
    needs!("python3");
    let folder = problem("print(input())");
    let says = |flags: &str, wanted: &str| {
        ojkit(&folder, &format!("stress a.py {flags}")).assert().success().stdout(contains(wanted))
    };
    says("--cases 1", "--cases 1 judges one input only");
    says("--cases 2", "It ended before the largest inputs were through");
    folder.write("stress/gen.py", "import sys\nprint(sys.argv[1])");
    says("--cases 2", "It ended at the number of --cases");
}
