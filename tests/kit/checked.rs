//! The checked build of C and C++.

#[cfg(unix)]
use crate::common::field;
use crate::common::tools::needs;
use crate::common::{Folder, ojkit};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

/// Judges a `main` whose body is on line 4, and whose `n` is 3. It should print nothing.
fn check(body: &str, flags: &str) -> Assert {
    let start = "#include <cstdio>\n#include <vector>\nint main() { int n; scanf(\"%d\", &n);";
    let folder = Folder::new();
    folder.case("1", "3", "").write("a.cpp", format!("{start}\n{body}\n}}"));
    ojkit(&folder, &format!("check a.cpp {flags}")).assert()
}

#[test]
#[ignore = "compiles with sanitizers"]
#[cfg(unix)]
fn a_fault_is_one_re_with_its_line() {
    needs!("g++");
    for body in [
        "std::vector<int> v(3); v.reserve(9); v[n] = 1;",
        "int *p = new int[9]; delete[] p; volatile int x = p[n];",
        "int *p = new int[3]; p[n] = 1;",
        "volatile int hash = 2147483647; hash = hash * n; static int a[3]; a[n] = 1;",
    ] {
        let assert = check(body, "--json").code(1).stderr(contains("a.cpp:4"));
        assert_eq!(field(&assert, "verdict"), ["RE"], "{body}");
    }
}

#[test]
#[ignore = "compiles with sanitizers"]
#[cfg(unix)]
fn an_overflow_is_a_fault_only_with_debug_and_explains_a_wrong_answer() {
    needs!("g++");
    let overflow = "volatile int hash = 2147483647; hash = hash * n; int *leak = new int[n];";
    check("std::vector<int> v(n); std::vector<int> copy(&v[0], &v[n]);", "").success();
    check(overflow, "").success().stdout(contains("overflow").not());
    check(overflow, "--debug").code(1).stdout(contains("signed integer overflow"));
    let wrong = check(&format!("{overflow} puts(\"1\");"), "");
    wrong
        .code(1)
        .stdout(contains("1 WA").and(contains("a.cpp:4:").and(contains("integer overflow"))));
}

#[test]
#[ignore = "compiles with sanitizers"]
fn debug_keeps_the_warnings_of_the_judges_build() {
    needs!("g++");
    let uninitialised =
        "int x; if (n > 9) scanf(\"%d\", &n), x = n; if (getchar() == 7) printf(\"%d\", x);";
    check(uninitialised, "--debug").success().stdout(contains("may be used uninitialized"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_checked_build_that_cannot_be_made_or_run_is_said_and_blames_nobody() {
    needs!("gcc");
    let folder = Folder::new();
    folder.case("1", "", "").write("a.c", "int main() { return 0; }");
    folder.script(
        "cc",
        r#"case "$*" in *sanitize*) echo "cannot find -lasan" >&2; exit 1;; esac; exec gcc "$@""#,
    );
    let unbuilt = ojkit(&folder, "check a.c").env("CC", folder.path("cc")).assert();
    unbuilt.success().stdout(contains("Not checked").and(contains("cannot find -lasan")));

    folder.write("a.c", "int main() {\n#ifdef __SANITIZE_ADDRESS__\nreturn 1;\n#endif\n}");
    ojkit(&folder, "check a.c").assert().success().stdout(contains("Not checked: 1 case"));
}

#[test]
fn a_missing_return_in_c_is_warned_of_under_a_pass() {
    needs!("gcc");
    let folder = Folder::new();
    folder
        .case("1", "", "")
        .write("a.c", "int f(int n) { if (n) return 1; }\nint main() { f(0); return 0; }");
    ojkit(&folder, "check a.c").assert().success().stdout(contains("-Wreturn-type"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_reference_is_never_checked() {
    needs!("gcc", "python3");
    let folder = Folder::new();
    let bad_index = "#include <stdio.h>\nint a[2][1]; int main() { int n; scanf(\"%d\", &n); a[0][n > 0] = n; printf(\"%d\", n); }";
    folder.write("stress/brute.c", bad_index).write("a.py", "print(input())");
    folder.write("stress/gen.py", "import random\nprint(random.randint(1, 9))");
    ojkit(&folder, "stress a.py --cases 5 --debug").assert().success();
}

#[test]
#[ignore = "compiles with sanitizers"]
#[cfg(unix)]
fn an_answer_that_is_wrong_only_in_the_checked_build_is_in_doubt() {
    needs!("g++");
    let body = "int *unset = new int[n]; if (unset[1] != 0) puts(\"not zero\");";
    check(body, "").code(2).stderr(contains("a variable without a first value"));
    check(body, "--no-debug").success();
}
