//! What differs between Windows and Unix gives the same verdicts on both. `.ci/windows` runs these
//! under Wine. Every folder here has Hangul and a space in its name.

use crate::common::tools::needs;
use crate::common::{Folder, field, ojkit, stdout};
use assert_cmd::assert::Assert;
use predicates::str::contains;
use std::fs;

const TABLE: &str = "word\tcount\tresult\n\"가 \\\"나\"\t2\t[\"가 \\\"나\", \"가 \\\"나\"]\n";

/// A folder in which both the solution's path and the temporary folder's are not ASCII.
struct Home(Folder);

impl Home {
    fn new() -> Home {
        let folder = Folder::new();
        fs::create_dir(folder.path("임시 폴더")).unwrap();
        Home(folder)
    }

    fn write(&self, name: &str, content: &str) -> &Home {
        self.0.write(&format!("내 풀이/{name}"), content);
        self
    }

    fn typed(&self, line: &str) -> Assert {
        let temporary = ["TMPDIR", "TMP"].map(|name| (name, self.0.path("임시 폴더")));
        ojkit(self.0.path("내 풀이"), line).envs(temporary).assert()
    }

    fn left_files(&self) -> usize {
        fs::read_dir(self.0.path("임시 폴더")).unwrap().count()
    }
}

#[test]
fn each_verdict_is_given_and_nothing_is_left() {
    needs!("python3");
    let home = Home::new();
    let acts = [
        ("AC", "print('한글')"),
        ("WA", "print('?')"),
        ("RE", "1 / 0"),
        ("MLE", "held = b'x' * (300 << 20); __import__('time').sleep(60)"),
        ("OLE", "while True: print('x' * 100000)"),
    ];
    for (number, (_, act)) in acts.iter().enumerate() {
        home.write(&format!("{number}.in"), act).write(&format!("{number}.out"), "한글\n");
    }
    home.write("풀이.py", "exec(input())");
    let assert =
        home.typed("check 풀이.py --exact --json --memory-limit 200 --time-limit 60").code(1);
    assert_eq!(field(&assert, "verdict"), acts.map(|(verdict, _)| verdict));
    home.write("0.in", "while True: pass");
    home.typed("check 풀이.py --case 0 --time-limit 1").code(1).stdout(contains("1 TLE"));
    home.write("풀이.py", "print(").typed("check 풀이.py").code(1).stdout(contains("CE"));
    assert_eq!(home.left_files(), 0);
}

#[test]
fn a_child_that_is_left_running_neither_lives_on_nor_delays_the_verdict() {
    needs!("python3");
    let home = Home::new();
    // The child holds stdout, and would end only after the test's own time-out.
    let parent = "import subprocess, sys\n\
                  subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(1000)'])\nprint(1)";
    home.write("a.py", parent).write("1.in", "").write("1.out", "1");
    home.typed("check a.py --time-limit 1000").success();
    assert_eq!(home.left_files(), 0);
}

#[test]
fn python_takes_hangul_and_recurses_deeply() {
    needs!("python3");
    let home = Home::new();
    let source = "import functools, sys\nsys.setrecursionlimit(10**6)\n\
                  def depth(n): return n and depth(n - 1) + 1\n\
                  def solution(word, count):\n    return [word] * (count + depth(100000) - 100000)";
    home.write("examples.txt", TABLE).write("풀이.py", source);
    home.typed("check 풀이.py").success().stdout(contains("function style"));
    home.write("풀이.py", &source.replace("depth(n - 1)", "depth(n - 1) // 0"));
    home.typed("check 풀이.py").code(1).stdout(contains("ZeroDivisionError"));
}

#[test]
fn node_takes_hangul_and_reads_stdin_as_on_a_judge() {
    needs!("node");
    let home = Home::new();
    home.write("examples.txt", TABLE);
    home.write("풀이.js", "function solution(word, count) { return Array(count).fill(word); }");
    home.typed("check 풀이.js").success();

    let reader = "const path = process.platform === 'linux' ? '/dev/stdin' : './input.txt';\n\
                  console.log(require('fs').readFileSync(path).toString().trim() + '!');";
    home.write("b.js", reader).write("b/1.in", "가\n").write("b/1.out", "가!\n");
    home.typed("check b.js --dir b").success();
}

#[test]
fn cpp_gets_its_stack_and_its_own_header_and_a_crash_is_named() {
    needs!("g++");
    let home = Home::new();
    let source = "#include <cstdio>\n#include \"depth.h\"\n\
                  int main() { int n; scanf(\"%d\", &n); if (!n) *(volatile int *)0 = 1; printf(\"%d\\n\", depth(n)); }";
    let header =
        "int depth(int n) { volatile int kept = n; return n ? depth(n - 1) + (kept > 0) : 0; }";
    home.write("풀이.cpp", source).write("depth.h", header);
    home.write("1.in", "3000000").write("1.out", "3000000").write("2.in", "0").write("2.out", "0");
    let report = stdout(&home.typed("check 풀이.cpp").code(1).stdout(contains("1 of 2")));
    assert!(report.contains("SIGSEGV") || report.contains("access violation"), "{report}");
    home.typed("bundle 풀이.cpp").success().stdout(contains(header));
}

#[test]
fn java_takes_hangul() {
    needs!("javac");
    let home = Home::new();
    let source = "class Solution { String[] solution(String word, int count) {\n\
                  System.out.println(\"출력\"); return new String[] {word, word.replace('가', '다')}; } }";
    home.write("examples.txt", TABLE).write("풀이.java", source);
    let assert = home.typed("check 풀이.java --time-limit 60").code(1).stdout(contains("1 WA"));
    assert.stdout(contains("다 \\\"나")).stdout(contains("출력"));
}

#[test]
fn a_failure_is_shrunk_and_saved() {
    needs!("python3");
    let home = Home::new();
    home.write("stress/gen.py", "from random import randint\nprint(randint(1, 1000))");
    home.write("stress/brute.py", "print(input())").write("풀이.py", "print(min(int(input()), 6))");
    let assert = home.typed("stress 풀이.py --cases 40 --shrink-seconds 200 --save").code(1);
    assert.stdout(contains("reproduce: ojkit stress 풀이.py"));
    assert_eq!(home.0.read("내 풀이/stress-wa-1.in"), "7\n");
}

#[test]
fn a_missing_compiler_is_named_with_what_to_do() {
    let home = Home::new();
    home.write("a.cpp", "").write("1.in", "").write("1.out", "");
    let assert = ojkit(home.0.path("내 풀이"), "check a.cpp")
        .env("PATH", "")
        .env("WINEPATH", "")
        .env_remove("CXX")
        .assert();
    let advice = if cfg!(windows) { "winget install" } else { "install it" };
    assert.code(2).stderr(contains("cannot find g++")).stderr(contains(advice));
}

#[test]
fn a_failure_of_a_file_with_a_plain_long_is_in_doubt_only_on_windows() {
    needs!("g++");
    let home = Home::new();
    home.write("a.cpp", "int main() { long n = 0; return n; }")
        .write("1.in", "")
        .write("1.out", "1");
    let assert = home.typed("check a.cpp --no-debug");
    if cfg!(windows) {
        assert.code(2).stderr(contains("long, which has 32 bits"));
    } else {
        assert.code(1);
    }
    home.typed("check a.cpp --no-debug --site codeforces").code(1);
}

#[test]
#[cfg(windows)]
fn a_temporary_folder_that_has_no_ascii_name_is_not_used() {
    needs!("python3");
    let home = Home::new();
    home.write("a.py", "import os\nprint(os.getcwd().isascii())");
    // A folder that is not there has no short name, as on a disk that keeps none.
    let mut check =
        ojkit(home.write("1.in", "").write("1.out", "True").0.path("내 풀이"), "check a.py");
    check.env("TMP", home.0.path("없는 폴더")).assert().success();
}
