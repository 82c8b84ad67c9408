//! A user's own problem: `new`, generators, references and checkers. The example code is taken
//! from docs/own-problems.md, so that page is tested too.

use crate::common::checkout::SharedCheckout;
use crate::common::manual::{assert_shows, blocks};
use crate::common::tools::needs;
use crate::common::{Folder, field, names, ojkit};
use predicates::prelude::*;
use predicates::str::contains;
use std::fs;

const PAGE: &str = include_str!("../../docs/own-problems.md");

#[test]
#[ignore = "builds the harness again"]
fn a_newcomer_finds_saves_and_fixes_a_bug_by_following_the_page() {
    needs!("python3");
    let checkout = SharedCheckout::take();
    let root = &checkout.root;
    let shell = |script: &str| crate::common::shell(root, script).assert();
    let (steps, python) = (blocks(PAGE, "sh"), blocks(PAGE, "python"));

    shell(steps[0]).success();
    let solver = root.join("src/bin/max-sum.rs");
    let template = fs::read_to_string(&solver).unwrap();
    let (before, rest) = template.split_once("fn solve").unwrap();
    let buggy = [before, blocks(PAGE, "rust")[0], rest.split_once("\n}\n").unwrap().1].concat();
    fs::write(&solver, &buggy).unwrap();
    shell(steps[1]).success().stdout(contains("1 of 1 case accepted"));
    shell(steps[2]).success();
    fs::write(root.join("testdata/max-sum/stress/gen.py"), python[0]).unwrap();
    fs::write(root.join("testdata/max-sum/stress/brute.py"), python[1]).unwrap();
    assert_shows(blocks(PAGE, "text")[0], &crate::common::stdout(&shell(steps[3]).code(1)));
    shell("scripts/check.sh max-sum").code(1);
    fs::write(&solver, buggy.replace("(0, 0)", "(i64::MIN, 0)")).unwrap();
    shell("cd / && \"$OLDPWD/scripts/check.sh\"").success().stdout(contains("max-sum: 2 of 2"));

    // A problem that is broken, or has no cases, counts but does not stop the others.
    let others = || contains("card_match: 31 of 31").and(contains("puzzle_fill: 39 of 39"));
    fs::write(&solver, "fn main() { oops }").unwrap();
    shell("scripts/check.sh").code(1).stdout(contains("max-sum: CE").and(others()));
    let assert = shell("scripts/new.sh 1000; scripts/check.sh").code(2).stdout(others());
    assert.stderr(contains("no cases in testdata/1000"));

    fs::write(root.join("testdata/1.out"), "15\n").unwrap();
    shell("cd testdata && ../scripts/check.sh card_match").code(1).stdout(contains("expected: 15"));

    fs::write(root.join("src/bin/card_match.rs"), "fn main() { oops }").unwrap();
    shell("scripts/check.sh")
        .stdout(contains("card_match: CE").and(contains("puzzle_fill: 39 of 39")));
}

#[test]
fn new_takes_the_names_that_judges_use_and_refuses_others_without_a_trace() {
    let folder = Folder::new();
    folder.write("Cargo.toml", "[package]\nname = \"ojkit\"\nedition = \"2024\"\n");
    folder.write("src/bin/taken.rs", "fn main() {}").case("testdata/has-cases/1", "", "");
    let long = "x".repeat(61);
    for name in ["taken", "build", "deps", "ojkit", "", "a.b", "a b", "../a", "-a", &long] {
        ojkit(&folder, "new --").arg(name).assert().code(2).stdout("");
    }
    assert_eq!(names(folder.path("src/bin")), ["taken.rs"]);
    assert_eq!(names(folder.path("testdata")), ["has-cases"]);
    assert_eq!(folder.read("src/bin/taken.rs"), "fn main() {}");

    for name in ["1000", "1900A", "abc300-a", "test", "main", "self", "std", "카드"] {
        ojkit(folder.path("src"), "new").arg(name).assert().success();
        folder.case(&format!("testdata/{name}/sample-1"), "2\n3 -4\n", "-1\n");
        ojkit(&folder, "check").arg(name).env("RUSTFLAGS", "-Copt-level=0").assert().success();
    }
}

/// A folder with a generator of ever shorter lines, and `cat` for a reference.
fn with_generator(solution: &str) -> (Folder, &'static str) {
    let folder = Folder::new();
    folder.write("gen.py", "import sys\nprint('x' * (20 - int(sys.argv[1]) % 20))");
    folder.write("my.py", solution).write("crash.py", "1 / 0").write("broken.py", "(");
    (folder, "stress any my.py --gen gen.py --ref /bin/cat --cases 20")
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_shortest_failing_input_is_reported_with_its_seed() {
    needs!("python3");
    let (folder, line) = with_generator("line = input()\nprint(line if len(line) < 5 else '')");
    let assert = ojkit(&folder, line).arg("--json").assert().code(1);
    assert_eq!(field(&assert, "input"), [r"xxxxx\n"]);
    assert!(field(&assert, "reproduce")[0].ends_with("--seed 18000055 --cases 1"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_failing_helper_is_named_and_the_solution_is_not_blamed() {
    needs!("python3");
    let (folder, line) = with_generator("print(input())");
    ojkit(&folder, line).assert().success();
    for (flags, message) in [
        ("--gen crash.py", "seed 1: the generator crash.py failed"),
        ("--gen /usr/bin/true", "printed nothing"),
        ("--ref crash.py", "seed 1: the reference crash.py failed"),
        ("--ref broken.py", "the reference broken.py does not compile"),
        ("--checker crash.py", "the checker crash.py failed"),
    ] {
        let assert = ojkit(&folder, &format!("{line} {flags}")).assert().code(2);
        assert.stderr(contains(message)).stdout(contains("RE").not());
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn stress_takes_a_tolerance_and_a_checker() {
    needs!("python3");
    let (folder, line) = with_generator("print(1.001, 2)");
    folder.write("near.py", "print(1, 2)").write("swapped.py", "print(2, 1.001)");
    folder.write("checker.py", blocks(include_str!("../../docs/comparing.md"), "python")[0]);
    for (reference, flag) in [("near", "--tolerance 0.01"), ("swapped", "--checker checker.py")] {
        let line = line.replace("/bin/cat", &format!("{reference}.py")) + " --cases 2";
        ojkit(&folder, &line).assert().code(1);
        ojkit(&folder, &format!("{line} {flag}")).assert().success();
    }
}

#[test]
fn a_checker_gets_three_files_and_speaks_through_its_exit_status() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("my.py", "print(input().split()[1])");
    folder.write(
        "checker.py",
        "import sys\ngiven, output, answer = (open(path).read() for path in sys.argv[1:])\n\
         print('saw', given[:5], answer)\nsys.exit(int(output))",
    );
    for (output, status) in [("0", 0), ("1", 1), ("2", 1), ("garbage", 1), ("3", 2)] {
        folder.case("1", format!("input {output}"), "0");
        let assert = ojkit(&folder, "check any my.py --dir . --checker checker.py").assert();
        assert.code(status).stdout(contains("saw input 0").count((status == 1).into()));
    }
}
