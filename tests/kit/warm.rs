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
#[ignore = "compiles eleven programs"]
fn java_that_reads_stdin_gets_the_same_verdicts_warm_and_fresh() {
    needs!("python3", "javac");
    let frame = "import java.io.*;\nclass Main { static int calls;\n\
                 static int read(InputStream in) { return new java.util.Scanner(in).nextInt(); }\n\
                 public static void main(String[] words) throws Exception { BODY } }";
    let habits = [
        habit(
            "System.out.println(read(System.in) + calls++); System.in.close(); System.out.close();",
            "AC",
        ),
        habit("System.out.println(read(new FileInputStream(FileDescriptor.in)));", "AC"),
        habit("System.out.println(read(System.in)); System.exit(0);", "AC"),
        habit("int n = read(System.in); System.out.println(n); if (n == 7) System.exit(1);", "RE"),
        habit(
            "new Thread(null, () -> System.out.println(read(System.in)), \"\", 1 << 26).start();",
            "AC",
        ),
        habit(
            "int n = read(System.in); Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(n)));",
            "AC",
        ),
        habit(
            "int n = read(System.in); System.out.write('0' + n); if (n != 7) System.out.flush();",
            "WA",
        ),
        habit(
            "int n = read(System.in); PrintWriter out = new PrintWriter(System.out); out.println(n); if (n != 7) out.flush();",
            "WA",
        ),
        habit(
            "int n = read(System.in); if (n == 7) System.out.close(); System.out.println(n);",
            "WA",
        ),
        habit("int n = read(System.in); System.out.println(n); System.setOut(System.err);", "AC"),
        habit("int n = read(System.in); System.out.println(n); calls = 1 / (n - 7);", "RE"),
    ];
    warm_and_fresh_agree("a.java", frame, &habits);
}

#[test]
#[ignore = "runs ten searches"]
fn javascript_that_reads_stdin_gets_the_same_verdicts_warm_and_fresh() {
    needs!("python3", "node");
    let frame = "const read = () => +require('fs').readFileSync('/dev/stdin');\n\
                 const lines = () => require('readline').createInterface({ input: process.stdin });\nBODY";
    let habits = [
        habit("calls = (globalThis.calls || 0) + 1; console.log(read() + calls - 1);", "AC"),
        habit(
            "lines().on('line', (n) => { console.log(n); process.exit(); }).on('close', () => console.log(0));",
            "AC",
        ),
        habit("(async () => { for await (const n of lines()) process.stdout.write(n); })();", "AC"),
        habit(
            "process.stdin.on('data', (n) => { console.log(+n); if (+n === 7) throw 1; });",
            "RE",
        ),
        habit(
            "const n = read(); try { if (n === 7) process.exit(); } finally { console.log(n); }",
            "WA",
        ),
        habit("const n = read(); console.log(n); if (n === 7) process.exitCode = 1;", "RE"),
        habit("if (require.main === module) console.log(read());", "AC"),
        habit(
            "const n = read(); console.log(n); if (n === 7) setTimeout(console.log, 1, n);",
            "WA",
        ),
        habit("require('fs').writeSync(1, `${read()}`);", "AC"),
        habit("const n = read(); console.log(n); if (n === 7) Promise.reject(1);", "RE"),
    ];
    warm_and_fresh_agree("a.js", frame, &habits);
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
#[ignore = "compiles Kotlin"]
fn kotlin_reads_each_case_from_its_start() {
    needs!("python3", "kotlinc");
    let habits = [
        habit("println(readln().toInt() + calls++)", "AC"),
        habit("println(readLine()!!.toInt() % 7)", "WA"),
    ];
    warm_and_fresh_agree("a.kt", "var calls = 0\nfun main() { BODY }", &habits);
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
fn what_goes_wrong_only_in_a_worker_blames_neither_the_solution_nor_the_reference() {
    needs!("python3", "node");
    let folder = Folder::new();
    folder.write("stress/gen.py", "import random\nprint(random.randint(1, 9))");
    folder.write("a.py", "print('true')");
    folder.write("a.js", "console.log(require('fs').readFileSync(0) instanceof Uint8Array)");
    for line in ["stress a.js --ref a.py --cases 3", "stress a.py --ref a.js --cases 3"] {
        ojkit(&folder, line).assert().success();
    }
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
