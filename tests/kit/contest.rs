//! What a contest needs beside stdin and stdout, and a whole contest from an empty folder.

use crate::common::browser::{EXTENSION, Listener, task};
use crate::common::tools::needs;
use crate::common::{Folder, copy, fixture, ojkit, stdout};
use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;

const DOUBLES_A_FILE: &str = "print(2 * int(open('twice.in').read()), file=open('twice.out', 'w'))";

#[test]
fn files_are_used_only_when_they_are_named() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("a.py", DOUBLES_A_FILE).write("silent.py", "print(8)").case("1", "4\n", "8\n");
    ojkit(&folder, "check a.py").assert().code(1).stdout(contains("--input-file"));
    folder.write(".ojkit", "--input-file twice.in --output-file twice.out");
    ojkit(&folder, "check a.py").assert().success();
    ojkit(&folder, "check silent.py").assert().code(1).stdout(contains("twice.out"));
}

#[test]
fn only_run_with_debug_defines_local() {
    needs!("gcc");
    let folder = Folder::new();
    let source = "#include <stdio.h>\nint main(void) {\n#ifdef LOCAL\nputs(\"local\");\n#endif\n\
                  #ifdef ONLINE_JUDGE\nputs(\"judge\");\n#endif\n}\n";
    folder.write("a.c", source).case("1", "", "judge\n");
    assert_eq!(stdout(&ojkit(&folder, "run a.c 1 --debug").assert().success()).trim(), "local");
    ojkit(&folder, "check a.c --debug").assert().success();
}

#[test]
fn an_input_without_an_answer_is_run_and_is_no_pass() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("a.py", "print(int(input()) * 2)").case("1", "4", "8").write("2.in", "617");
    let assert = ojkit(&folder, "check a.py").assert().code(2);
    assert.stdout(contains("1234")).stderr(contains("2.in has no matching answer"));
}

/// A package as cargo-compete lays it out, with a crate that needs no download.
fn write_package(folder: &Folder, home: &str) {
    let package = |name: &str| {
        format!("[package]\nname = {name:?}\nversion = \"0.1.0\"\nedition = \"2021\"\n")
    };
    let manifest = package("round") + "[dependencies]\nscan = { path = \"scan\" }\n";
    folder.write(&format!("{home}/Cargo.toml"), manifest);
    folder.write(&format!("{home}/scan/Cargo.toml"), package("scan"));
    let scan = "pub fn number() -> i64 { std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap() }";
    folder.write(&format!("{home}/scan/src/lib.rs"), scan);
    folder.write(&format!("{home}/src/main.rs"), "fn main() {}");
}

#[test]
fn a_rust_file_gets_the_crates_of_the_nearest_package() {
    let folder = Folder::new();
    write_package(&folder, ".");
    folder.write("src/bin/a.rs", "fn main() { println!(\"{}\", scan::number() * 2); }");
    folder.case("cases/1", "4", "8").case("large/1", i64::MAX.to_string(), "-2");
    ojkit(&folder, "check src/bin/a.rs --dir cases").assert().success();
    ojkit(&folder, "check src/bin/a.rs --dir large --debug").assert().stdout(contains("overflow"));
    ojkit(&folder, "bundle src/bin/a.rs").assert().success().stderr(contains("the crate scan"));
}

#[test]
#[ignore = "compiles six programs"]
fn a_newcomer_receives_a_contest_and_solves_it() {
    needs!("g++", "python3");
    let home = Folder::new();
    let listener = Listener::start(&home, "cpp --contest");
    let file = |name: &str| format!(r#"{{"type":"file","fileName":"twice.{name}"}}"#);
    let with_files = task("C. Twice", "4\n", "8\n", 5)
        .replace(r#"{"type":"stdin"}"#, &file("in"))
        .replace(r#"{"type":"stdout"}"#, &file("out"));
    for body in [
        task("A. Third", "1\n", "0.333333333\n", 5),
        task("B. Largest", "2\n3 5\n", "5\n", 5),
        with_files,
        task("D. Guess", "100 37\n", "", 5).replace("false", "true"),
        task("E. Square", "3\n", "9\n", 5),
    ] {
        assert_eq!(listener.post(EXTENSION, &body), "200");
    }
    assert!(listener.finish().contains("ojkit check round/a.cpp"));
    let folder = Folder(home.path("round"));
    let solve = |file: &str, body: &str| {
        folder.write(file, folder.read(file).replace("cin.tie(nullptr);", body));
    };
    let typed = |line: &str| ojkit(&folder, line).assert();

    solve("a.cpp", "double x; cin >> x; cout << third(x);");
    folder.write("a.cpp", "#include \"lib/third.h\"\n".to_owned() + &folder.read("a.cpp"));
    folder.write("lib/third.h", "double third(double x) { return x / 3; }");
    typed("check a.cpp").code(1).stdout(contains("--tolerance 1e-6 would accept it"));
    typed("check a.cpp --tolerance 1e-6").success();
    typed("bundle a.cpp").success().stdout(contains("x / 3").and(contains("#include \"").not()));

    solve(
        "b.cpp",
        "int n, x, best = 0; for (cin >> n; cin >> x;) best = max(best, x); cout << best;",
    );
    typed("check b.cpp").success();
    typed("new b.cpp --stress").success();
    let generator =
        folder.read("testdata/b/stress/gen.py").replace("(1, 10**9)", "(-10**9, 10**9)");
    folder.write("testdata/b/stress/gen.py", generator);
    folder.write("testdata/b/stress/brute.py", "input()\nprint(max(map(int, input().split())))");
    typed("stress b.cpp --save --cases 200 --shrink-seconds 200").code(1);
    assert_eq!(folder.read("testdata/b/stress-wa-1.in"), "1\n-1\n");

    solve("c.cpp", r#"int x; ifstream("twice.in") >> x; ofstream("twice.out") << 2 * x;"#);
    typed("check c.cpp").success();
    typed("run c.cpp 1").success().stdout("8");

    copy(fixture("guess/right.py"), folder.path("d.py"));
    typed("check d.py").code(2).stderr(contains("interactor"));
    copy(fixture("guess/stress"), folder.path("testdata/d/stress"));
    typed("check d.py").success();

    write_package(&folder, ".");
    folder.write("e.rs", "fn main() { println!(\"{}\", scan::number().pow(2)); }");
    typed("check e.rs").success();
}
