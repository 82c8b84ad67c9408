//! Ordinary programs and test data that invite a false verdict, beyond those of required.rs.

use crate::common::checkout::SharedCheckout;
use crate::common::tools::{have, needs};
use crate::common::{Folder, field, fixture, ojkit, shell, stdout};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use std::fs;

const CAT: &str = "check any /bin/cat --dir .";

/// Judges a file on one case whose answer is 3.
fn judge(file: &str, source: &str, flags: &str) -> Assert {
    let folder = Folder::new();
    folder.case("1", "1 2\n", "3\n").write(file, source);
    ojkit(&folder, &format!("check {file} {flags}")).assert()
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_wrong_answer_names_the_flag_that_would_accept_it() {
    for (expected, actual, flags) in [
        ("1 2\n3", "1\n2  3", "--tokens"),
        ("YES", "Yes", "--ignore-case"),
        ("YES 1", "yes\n1", "--tokens --ignore-case"),
        ("0.333333333", "0.3333333", "--tolerance 1e-6"),
    ] {
        let folder = Folder::new();
        folder.case("1", actual, expected);
        ojkit(&folder, CAT).assert().code(1).stdout(contains(format!("{flags} would accept")));
        ojkit(&folder, &format!("{CAT} {flags}")).assert().success();
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn exact_leaves_the_bytes_of_a_case_alone() {
    let folder = Folder::new();
    folder.case("1", "\u{feff}a\r\n", "a\n");
    ojkit(&folder, CAT).assert().success();
    ojkit(&folder, CAT).arg("--exact").assert().code(1).stdout(contains(r"\u{feff}a\r\n"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn an_answer_file_that_is_not_used_is_named() {
    let folder = Folder::new();
    folder.case("1", "a", "a").write("1.ans", "b");
    ojkit(&folder, CAT).assert().success().stdout(contains("not judged: 1.ans"));
}

#[test]
fn a_run_that_ends_before_the_directed_cases_says_so() {
    let stress = |cases: &str| {
        let mut stress = ojkit("/", &format!("stress card_match --cases {cases}"));
        stress.arg(crate::common::solver_path("card_match")).assert().success()
    };
    stress("5").stdout(contains("directed cases were through").and(contains("5 distinct inputs")));
    stress("99").stdout(contains("directed").not());
}

#[test]
fn check_tells_of_gaps_in_the_labels_if_only_such_cases_fail() {
    needs!("python3");
    let folder = Folder::new();
    let game = |label: u8| format!("0 0 0 {label}\n0 0 0 0\n0 {label} 0 0\n0 0 0 0\n1 2\n");
    folder.case("no-gap", game(1), "6").case("gap", game(2), "6");
    for (mistake, notes) in [("labels_one_to_k", 1), ("nearer_card_first", 0)] {
        let mut check = ojkit(&folder, "check card_match --dir .");
        let assert = check.arg(fixture(&format!("card_match/wrong_{mistake}.py"))).assert();
        assert.code(1).stdout(contains("gap in the labels").count(notes));
    }
}

#[test]
#[ignore = "fills a million frames"]
fn endless_recursion_in_python_is_a_crash_as_on_a_judge() {
    needs!("python3");
    let endless = "import sys\nsys.setrecursionlimit(10**6)\ndef f(): f()\nf()";
    assert_eq!(field(&judge("a.py", endless, "--json --time-limit 200"), "verdict"), ["RE"]);
}

#[test]
fn a_helper_in_python_may_recurse_deeply() {
    needs!("python3");
    let folder = Folder::new();
    let deep = "f = lambda n: n and f(n - 1)\nprint(f(5000))";
    // A generator that has only one input would be tried hundreds of times for a second one.
    folder.write("stress/gen.py", format!("{deep}\nimport random\nprint(random.randint(1, 9))"));
    folder.write("stress/brute.py", deep).write("a.py", "print(0)");
    ojkit(&folder, "stress a.py --cases 2").assert().success();
}

#[test]
fn a_rust_file_gets_one_verdict_in_src_bin_and_elsewhere() {
    let sources = [
        "static mut N: u8 = 3;\nfn main() { unsafe { println!(\"{}\", &N) } }",
        "fn main() { if let Some(n) = Some(3) && n > 0 { println!(\"{n}\") } }",
    ];
    for source in sources {
        let folder = Folder::new();
        folder.write("Cargo.toml", "[package]\nname = \"ojkit\"\nedition = \"2024\"\n");
        folder.write("src/bin/p.rs", source).write("own.rs", source).case("testdata/p/1", "", "3");
        ojkit(&folder, "check p").assert().success();
        ojkit(&folder, "check p own.rs").assert().success();
    }
}

#[test]
#[ignore = "compiles five programs"]
fn only_a_stdin_program_gets_online_judge_and_the_standard_is_named() {
    needs!("g++", "javac");
    let guarded = |body: &str| format!("#ifdef ONLINE_JUDGE\n{body}\n#endif\n");
    let main = guarded("#include <stdio.h>\nint main() { puts(\"3\"); }");
    judge("a.c", &main, "").success().stdout(contains("C17"));
    judge("a.cpp", &main, "").success().stdout(contains("(GNU C++17,"));
    let concept = format!("template <class T> concept any = true;\n{main}");
    judge("a.cpp", &concept, "").success().stdout(contains("C++2"));
    let java = "public class A { public static void main(String[] words) {\n\
                System.out.println(System.getProperty(\"ONLINE_JUDGE\") == null ? 0 : 3); } }";
    judge("a.java", java, "").success();

    let folder = Folder::new();
    folder.write("a.cpp", guarded("#error") + "int solution(int n) { return n; }");
    ojkit(folder.case("1", "3", "3"), "check a.cpp").assert().success();
}

#[test]
#[ignore = "compiles six programs"]
fn a_checkers_exception_rejects_the_output_only_if_it_accepts_the_answer() {
    for (tool, file, source) in [
        ("python3", "c.py", "import sys\nexit(int(open(sys.argv[2]).read()) != 3)"),
        (
            "node",
            "c.js",
            "process.exit(+(JSON.parse(require('fs').readFileSync(process.argv[3], 'utf8')) != 3))",
        ),
        (
            "g++",
            "c.cpp",
            "#include <fstream>\nint main(int, char **words) { std::string word;\n\
             std::ifstream(words[2]) >> word; return std::stoi(word) != 3; }",
        ),
        (
            "javac",
            "C.java",
            "public class C { public static void main(String[] words) throws Exception {\n\
             System.exit(new java.util.Scanner(new java.io.File(words[1])).nextInt() == 3 ? 0 : 1); } }",
        ),
        (
            "rustc",
            "c.rs",
            "fn main() { let path = std::env::args().nth(2).unwrap();\n\
             std::fs::read_to_string(path).unwrap().parse::<u8>().unwrap(); }",
        ),
    ] {
        for (answer, status) in [("3", 1), ("nonsense", 2)].into_iter().filter(|_| have(tool)) {
            let folder = Folder::new();
            folder.case("1", "oops", answer).write(file, source);
            ojkit(&folder, &format!("{CAT} --checker {file}")).assert().code(status);
        }
    }
}

#[test]
#[ignore = "waits out a time limit"]
fn what_is_only_too_slow_with_debug_is_judged_without_it() {
    needs!("g++");
    let source = "#include <cstdio>\nint main() {\n#ifdef _GLIBCXX_DEBUG\n\
                  for (volatile bool slow = true; slow;);\n#endif\nputs(\"3\"); }";
    let assert = judge("a.cpp", source, "--debug --time-limit 2").success();
    assert.stdout(contains("Not checked: 1 case, since the checked build is too slow"));
}

#[test]
#[ignore = "waits out a time limit"]
fn a_checker_that_times_out_beside_another_is_run_again_alone() {
    let folder = Folder::new();
    folder.case("1", "a", "").case("2", "b", "");
    let checker = r#"[ -e "$0-$(cat "$1")" ] || { touch "$0-$(cat "$1")"; exec sleep 9999; }
                     cmp -s "$1" "$2""#;
    folder.script("checker", checker);
    ojkit(&folder, &format!("{CAT} --checker ./checker --jobs 2")).assert().success();
}

#[test]
#[ignore = "builds the harness again"]
fn with_a_build_target_set_no_stale_program_is_judged() {
    let checkout = SharedCheckout::take();
    let typed = |line: &str| shell(&checkout.root, line).assert();
    let version = stdout(&typed("rustc -vV"));
    let host = version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
    typed(&format!(r#"mkdir .cargo; echo 'build.target = "{host}"' > .cargo/config.toml"#))
        .success();
    typed("scripts/check.sh card_match").success();

    let solver = checkout.root.join("src/bin/card_match.rs");
    let source = fs::read_to_string(&solver).unwrap();
    fs::write(solver, source.replace("to_b[a] + 2", "to_b[a] + 1")).unwrap();
    typed("scripts/check.sh card_match").code(1).stdout(contains("WA"));
}
