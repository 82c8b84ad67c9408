//! What compilers and runtimes do on other systems. A script stands in for the one that is not here.

use crate::common::tools::needs;
use crate::common::{Folder, ojkit};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

const PRINTS_3: &str =
    "#include <bits/stdc++.h>\nvoid print() { puts(\"3\"); }\nint main() { print(); }";

/// Judges a file on one case whose answer is 3, with the tool that `variable` names at `tool`.
fn judge(folder: &Folder, file: &str, variable: &str, tool: &str) -> Assert {
    let mut check = ojkit(folder.case("1", "", "3"), &format!("check {file} --no-debug"));
    check.env(variable, folder.path(tool)).env("XDG_CACHE_HOME", folder.path("cache")).assert()
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_linker_that_fails_under_its_own_path_is_no_ce_and_no_full_disk() {
    let folder = Folder::new();
    let linker = "echo 'ld.exe: cannot find C:/Users//mingw/lib/crt2.o: No space left on device' >&2; exit 1";
    folder.write("a.cpp", "int main() {}").script("한글/g++", linker);
    judge(&folder, "a.cpp", "CXX", "한글/g++").code(2).stderr(contains("a plain folder such as"));
}

#[test]
#[ignore = "compiles the precompiled header"]
fn a_precompiled_header_that_fails_without_a_word_is_left_out() {
    needs!("g++");
    let folder = Folder::new();
    folder.script(
        "g++",
        r#"case $* in *-include*ojkit_all.h*) touch "$0.failed"; exit 1 ;; esac; exec g++ "$@""#,
    );
    for edit in ["", "\n"] {
        judge(folder.write("a.cpp", format!("{PRINTS_3}{edit}")), "a.cpp", "CXX", "g++").success();
    }
    assert!(folder.path("g++.failed").exists());
}

#[test]
#[ignore = "compiles"]
fn print_gets_the_library_that_it_needs_on_windows() {
    needs!("g++");
    let folder = Folder::new();
    let compiler = r#"case $* in *-lstdc++exp | *--version | *" -c "*) ;;
        *) echo 'collect2.exe: error: ld returned 1 exit status' >&2; exit 1 ;; esac
        for word; do shift; [ "$word" = -lstdc++exp ] || set -- "$@" "$word"; done; exec g++ "$@""#;
    judge(folder.write("a.cpp", PRINTS_3).script("g++", compiler), "a.cpp", "CXX", "g++").success();
}

#[test]
#[ignore = "compiles"]
fn the_lg_that_libcxx_is_given_takes_128_bits() {
    needs!("g++");
    let folder = Folder::new();
    let compiler = r#"[ "$1" = --version ] && echo clang || exec g++ -D_LIBCPP_VERSION=1 "$@""#;
    let source = "#include <cstdio>\nstatic_assert(std::__lg((__int128)5 << 70) == 72 && std::__lg(1ULL << 63) == 63);\n\
                  int main() { printf(\"%d\", std::__lg(15)); }";
    judge(folder.write("a.cpp", source).script("clang", compiler), "a.cpp", "CXX", "clang")
        .success();
}

#[test]
#[ignore = "compiles"]
fn java_reads_and_prints_hangul_without_a_locale_for_it() {
    needs!("javac");
    let folder = Folder::new();
    let source = "public class Main { public static void main(String[] words) {\n\
                  System.out.println(new java.util.Scanner(System.in).next().replace('가', '나')); } }";
    folder
        .write("Main.java", source)
        .case("2", "가", "나")
        .script("java", r#"LC_ALL=POSIX exec java "$@""#);
    ojkit(&folder, "check Main.java").env("JAVA", folder.path("java")).assert().success();
}

#[test]
#[ignore = "compiles three programs"]
fn java_starts_an_inherited_main_and_no_private_one() {
    needs!("javac");
    for (source, status) in [
        (
            "abstract class Base { abstract int n(); void main() { System.out.print(n()); } }\n\
          public class Main extends Base { int n() { return 3; } }",
            0,
        ),
        (
            "public class Main { private static void main(String[] words) {}\n\
          void main() { System.out.print(3); } }",
            0,
        ),
        (
            "public class Main { private static void main(String[] words) { System.out.print(3); } }",
            1,
        ),
    ] {
        let folder = Folder::new();
        folder.write("Main.java", source).case("1", "", "3");
        ojkit(&folder, "check Main.java").assert().code(status);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn python_on_a_small_main_stack_recurses_in_a_thread_also_when_it_is_warm() {
    needs!("python3");
    let folder = Folder::new();
    let source = "import threading\nprint(threading.current_thread() is threading.main_thread())";
    folder.write("a.py", source).write("stress/brute.py", "print(False)");
    folder.write("stress/gen.py", "import random\nprint(random.randint(1, 9))");
    let mut stress = ojkit(&folder, "stress a.py --cases 5");
    stress.env("OJKIT_THREAD_STACK", (32 << 20).to_string()).assert().success();
}

#[test]
fn the_fixed_depth_of_python_3_13_is_named_and_gives_no_verdict() {
    needs!("python3");
    let folder = Folder::new();
    let source = "import sys\nsys.setrecursionlimit(10**6)\nsys.version_info = (3, MINOR)\nraise RecursionError";
    let check = |minor| {
        ojkit(folder.case("1", "", "3").write("a.py", source.replace("MINOR", minor)), "check a.py")
            .assert()
    };
    check("13").code(2).stderr(contains("may do otherwise on the judge").and(contains("@cache")));
    check("14").code(1).stdout(contains("1 RE"));
}
