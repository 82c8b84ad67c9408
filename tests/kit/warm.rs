//! A warm process gives the verdict that a fresh one gives, whatever the solution leaves behind.

use crate::common::tools::needs;
use crate::common::{Folder, field, ojkit};

/// What a solution to "return n" does, and the verdict of a fresh process on n from 1 to 9.
struct Habit {
    body: &'static str,
    verdict: &'static str,
}

const fn habit(body: &'static str, verdict: &'static str) -> Habit {
    Habit { body, verdict }
}

/// `stress` runs the solution warm, and `check` runs it fresh.
fn warm_and_fresh_agree(file: &str, frame: &str, habits: &[Habit]) {
    for Habit { body, verdict } in habits {
        let folder = Folder::new();
        folder.write("stress/gen.py", "import random\nprint(random.randint(1, 9))");
        folder.write("stress/brute.py", "def solution(n): return n");
        folder.write(file, frame.replace("BODY", body));
        folder.case("1", "1", "1").case("7", "7", "7");
        let limit = if *verdict == "TLE" { "--time-limit=2" } else { "--time-limit=200" };
        let failures = |line: &str| {
            let mut verdicts =
                field(&ojkit(&folder, line).args([file, "--json", limit]).assert(), "verdict");
            verdicts.retain(|verdict| verdict != "AC");
            verdicts.dedup();
            if verdicts.is_empty() { "AC".into() } else { verdicts.join(" ") }
        };
        assert_eq!([failures("check"), failures("stress --cases 9")], [*verdict; 2], "{body}");
    }
}

#[test]
#[ignore = "compiles nine programs"]
fn java_gets_the_same_verdicts_warm_and_fresh() {
    needs!("python3", "javac");
    let frame = "class Solution { static int calls; int deep(int n) { return n > 0 ? deep(n - 1) + 1 : 0; }\n\
                 public int solution(int n) throws Exception { BODY } }";
    let habits = [
        habit("return n + calls++;", "AC"),
        habit("return n == 7 && calls++ == 0 ? 0 : n;", "WA"),
        habit("System.out.println(n); System.out.close(); return n;", "AC"),
        habit("return n == 7 && System.setProperty(\"seen\", \"\") == null ? 0 : n;", "WA"),
        habit("if (n == 7) System.exit(0); return n;", "RE"),
        habit("while (n == 7); return n;", "TLE"),
        habit("return deep(300000) - 300000 + n;", "AC"),
        habit("return n == 7 ? deep(1 << 30) : n;", "RE"),
        habit(
            "if (n == 7) new Thread(() -> { for (;;) java.util.concurrent.locks.LockSupport.park(); }).start(); return n;",
            "TLE",
        ),
    ];
    warm_and_fresh_agree("a.java", frame, &habits);
}

#[test]
#[ignore = "compiles Kotlin"]
fn kotlin_gets_new_top_level_variables_for_each_case() {
    needs!("python3", "kotlinc");
    let frame =
        "val seen = mutableListOf<Int>()\nclass Solution { fun solution(n: Int): Int { BODY } }";
    warm_and_fresh_agree(
        "a.kt",
        frame,
        &[habit("seen.add(n); return if (seen == listOf(7)) 0 else n", "WA")],
    );
}

#[test]
#[ignore = "waits out time limits"]
fn javascript_gets_the_same_verdicts_warm_and_fresh() {
    needs!("python3", "node");
    let frame = "const deep = (n) => (n ? deep(n - 1) + 1 : 0);\nfunction solution(n) { BODY }";
    let habits = [
        habit("globalThis.calls = (globalThis.calls || 0) + 1; return n + calls - 1;", "AC"),
        habit(
            "const was = [].mine; Array.prototype.mine = 1; return n == 7 && !was ? 0 : n;",
            "WA",
        ),
        habit(
            "console.log([] instanceof Array); return require('util').types.isMap(new Map()) ? n : 0;",
            "AC",
        ),
        habit("if (n == 7) process.exit(0); return n;", "RE"),
        habit("while (n == 7); return n;", "TLE"),
        habit("return deep(5000) - 5000 + n;", "AC"),
        habit("return n == 7 ? deep(50000) - 50000 + n : n;", "RE"),
        habit("if (n == 7) setInterval(() => {}, 9); return n;", "TLE"),
        habit("if (n == 7) Promise.reject(new Error()); return n;", "RE"),
    ];
    warm_and_fresh_agree("a.js", frame, &habits);
}

#[test]
fn a_javascript_argument_is_an_array_of_the_solutions_own_context() {
    needs!("python3", "node");
    let folder = Folder::new();
    folder.write("stress/gen.py", "import random\nprint([random.randint(1, 99)])");
    folder
        .write("stress/brute.js", "const solution = (a) => [a instanceof Array, Array.isArray(a)]");
    folder.write("a.py", "def solution(a): return [True, True]");
    ojkit(&folder, "stress a.py --cases 20").assert().success();
}

#[test]
fn python_ends_the_same_way_warm_and_fresh() {
    needs!("python3");
    let habits = [
        habit("import atexit; atexit.register(print, n)", "AC"),
        habit("import threading; threading.Timer(0.01, print, [n]).start()", "AC"),
        habit(
            "files = [open(1, 'w', closefd=False)]; print(n); n == '7' and files[0].write('left')",
            "WA",
        ),
        habit("print(n); raise SystemExit(None if n != '7' else '')", "RE"),
    ];
    warm_and_fresh_agree("a.py", "n = input()\nBODY", &habits);
}
