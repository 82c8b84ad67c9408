//! The everyday loop in a folder of the user's own: `new`, `run`, `.ojkit` and short reports.

use crate::common::tools::{have, needs};
use crate::common::{Folder, field, names, ojkit, shell, stdout};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

const CAT: &str = "check any /bin/cat --dir .";

fn call(folder: &Folder, line: &str) -> Assert {
    ojkit(folder, line).assert()
}

#[test]
fn new_writes_a_template_or_the_users_own_and_overwrites_nothing() {
    let folder = Folder::new();
    folder.write("config/ojkit/template.py", "mine").case("work/testdata/b/1", "kept", "");
    let new = |line: &str| {
        ojkit(folder.path("work"), line)
            .envs(crate::common::CONFIG_VARIABLES.map(|name| (name, folder.path("config"))))
            .assert()
    };
    new("new a.cpp b.py").success().stdout(contains("ojkit check a.cpp"));
    assert!(folder.read("work/a.cpp").contains("int main"));
    assert_eq!([folder.read("work/b.py"), folder.read("work/testdata/b/1.in")], ["mine", "kept"]);
    new("new c.js b.py").code(2).stderr(contains("b.py already exists"));
    new("new c.js d.txt").code(2).stderr(contains("the languages are"));
    assert_eq!(names(folder.path("work")), ["a.cpp", "b.py", "testdata"]);
    assert_eq!(names(folder.path("work/testdata")), ["a", "b"]);
}

#[test]
#[ignore = "compiles every language"]
fn every_template_runs_as_it_is() {
    let tools = ["g++", "python3", "javac", "kotlinc", "node", "gcc", "rustc"];
    for (tool, end) in tools.into_iter().zip(["cpp", "py", "java", "kt", "js", "c", "rs"]) {
        if have(tool) {
            let folder = Folder::new();
            let script = format!("ojkit new a.{end}; echo 0 | ojkit run a.{end}");
            shell(&folder, &script).assert().success().stderr(contains("stdin style"));
        }
    }
}

#[test]
fn run_passes_on_what_a_program_prints_and_needs_no_answer() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("a.py", "import sys\nprint('seen', file=sys.stderr)\nprint(6 // int(input()))");
    folder.write("testdata/a/own.in", "2\n");
    let measured = predicate::str::is_match(r"seen\r?\n[\d.]+ s, [\d.]+ MiB\n$").unwrap();
    assert_eq!(stdout(&call(&folder, "run a.py own").success().stderr(measured)).trim_end(), "3");
    ojkit(&folder, "run a.py").write_stdin("0").assert().code(1).stderr(contains("RE: exit"));
    call(&folder, "run a.py other").code(2).stderr(contains("no case is called other"));

    folder.write("f.py", "def solution(a):\n    print('debug')\n    return [a, 'x']");
    folder.write("examples.txt", "a\tresult\n1\t0\n2\t0\n");
    assert_eq!(
        stdout(&call(&folder, "run f.py 2").success()).replace('\r', ""),
        "debug\n[2,\"x\"]\n"
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn three_failures_are_shown_in_full_and_the_rest_as_commands_that_show_them() {
    let folder = Folder::new();
    (1..=5).for_each(|number| _ = folder.case(&format!("case {number}"), "a", "b"));
    let report = stdout(&call(&folder, CAT).code(1).stdout(contains("expected:").count(3)));
    let command = &report[report.rfind("ojkit check").unwrap()..].lines().next().unwrap();
    let assert = shell(&folder, command).assert().code(1).stdout(contains("0 of 1 case"));
    assert.stdout(contains("case 5").and(contains("expected:")));

    let assert = call(&folder, &format!("{CAT} --fail-fast --json")).code(1);
    assert_eq!(field(&assert, "case"), ["case 1"]);
    assert.stderr(contains("4 not run"));
}

#[test]
fn a_crash_on_a_large_input_shows_it_once_and_cut_with_what_was_printed() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("my.py", "def solution(a, b):\n    print('so far')\n    assert len(a) < 50");
    let line = "stress puzzle_fill my.py --cases 30 --shrink-seconds 0.01 --json";
    let report = call(&folder, line).code(1).get_output().stderr.clone();
    let report = String::from_utf8(report).unwrap();
    let crash = report.split_once("\nRE on").unwrap().1;
    assert!(crash.contains("input, cut (--save") && crash.contains("so far"), "{crash}");
    assert!(crash.lines().count() < 45 && !crash.contains("why:"), "{crash}");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_crash_in_c_shows_its_line() {
    needs!("gcc");
    let folder = Folder::new();
    folder.case("1", "", "").write("a.c", "int main() { __builtin_trap(); }");
    call(&folder, "check a.c").code(1).stdout(contains("a.c:1"));
    call(&folder, "run a.c 1").code(1).stderr(contains("--debug to see the line"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_problem_remembers_its_flags_and_the_command_line_wins() {
    let folder = Folder::new();
    folder
        .case("p/1", "1.01", "1.0")
        .write("p/.ojkit", "# near\r\n--tolerance 0.1 --seed 5 # x\r\n");
    let check = |flags: &str| call(&folder, &format!("check any /bin/cat --dir p {flags}"));
    check("").success().stdout(contains("from p/.ojkit: --tolerance 0.1\n"));
    check("--tolerance 0.001").code(1).stdout(contains(".ojkit").not());
    check("--exact").code(1);

    folder
        .write("p/.ojkit", "--checker 'my checker'")
        .script("p/my checker", r#"grep -q '^1' "$2""#);
    check("").success().stdout(contains("checker: p/my checker"));
    for (line, cause) in [
        ("--fast", "unknown option --fast"),
        ("--time-limit soon", "--time-limit takes a number"),
        ("--case 1", "--case only goes on the command line"),
    ] {
        folder.write("p/.ojkit", format!("\n{line}"));
        check("").code(2).stderr(contains(format!("p/.ojkit: line 2: {cause}")));
    }
}

#[test]
fn a_bare_check_gives_each_problem_its_own_flags_and_checker() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("Cargo.toml", "name = \"ojkit\"").write("testdata/a/.ojkit", "--tolerance 0.1");
    for name in ["a", "b"] {
        folder.write(&format!("{name}.py"), "print(1.01)");
        folder.case(&format!("testdata/{name}/1"), "", "1.0");
    }
    call(&folder, "check").code(1).stdout(contains("Not passed: b\n"));
    let checker = "import sys\nassert abs(float(open(sys.argv[2]).read()) - 1) < 0.1";
    call(folder.write("testdata/b/stress/checker.py", checker), "check").success();
}
