//! Function-style solutions to any problem: types, tables, styles and the problem's folder.

use crate::common::tools::{have, needs};
use crate::common::{Folder, copy, field, ojkit, solver_path};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

const SUM: &str = "def solution(a, b):\n    return a + b\n";
const SUM_TABLE: &str = "a\tb\tresult\n1\t2\t3\n[4]\t[5]\t[4, 5]\n";

/// Each type in C++, Java and Kotlin, and literals of it.
const TYPES: [([&str; 3], &[&str]); 12] = [
    (["int", "int", "Int"], &["-2147483648", "0"]),
    (["long long", "long", "Long"], &["9007199254740993", "-9223372036854775808", "1"]),
    (["double", "double", "Double"], &["0.1", "5", "-1e-7", "1.5e300"]),
    (["bool", "boolean", "Boolean"], &["true", "false"]),
    (["string", "String", "String"], &[r#""""#, r#"" a  \"b\" \\ 한글 😀\n\t[,]""#, r#""12""#]),
    (["vector<int>", "int[]", "IntArray"], &["[]", "[1, -2]"]),
    (["vector<long long>", "long[]", "LongArray"], &["[9223372036854775807, 9007199254740993]"]),
    (["vector<double>", "double[]", "DoubleArray"], &["[1, 2.5]"]),
    (["vector<bool>", "boolean[]", "BooleanArray"], &["[true, false]", "[]"]),
    (["vector<string>", "String[]", "Array<String>"], &[r#"["", "a, b", "]"]"#]),
    (["vector<vector<int>>", "int[][]", "Array<IntArray>"], &["[]", "[[], [1], [2, 3]]"]),
    (
        ["vector<vector<string>>", "String[][]", "Array<Array<String>>"],
        &[r#"[["가"], [], ["b", ""]]"#],
    ),
];

#[derive(Clone, Copy)]
enum Language {
    Cpp,
    Java,
    Kotlin,
    Python,
    JavaScript,
}

impl Language {
    fn tool_and_file(self) -> (&'static str, &'static str) {
        match self {
            Language::Cpp => ("g++", "a.cpp"),
            Language::Java => ("javac", "Solution.java"),
            Language::Kotlin => ("kotlinc", "a.kt"),
            Language::Python => ("python3", "a.py"),
            Language::JavaScript => ("node", "a.js"),
        }
    }

    /// A solution with a parameter of each of `TYPES`, which returns number `chosen` of them.
    fn echo(self, chosen: usize) -> String {
        let kind = |at: usize| TYPES[at].0.get(self as usize).copied().unwrap_or_default();
        let parameter = |at: usize| match self {
            Language::Kotlin => format!("p{at}: {}", kind(at)),
            _ => format!("{} p{at}", kind(at)),
        };
        let list = (0..TYPES.len()).map(parameter).collect::<Vec<_>>().join(", ");
        let typed = format!("{} solution({list}) {{ return p{chosen}; }}", kind(chosen));
        match self {
            Language::Cpp => {
                format!("#include <vector>\nusing namespace std;\n{typed}")
            }
            Language::Java => format!("class Solution {{ public {typed} }}"),
            Language::Kotlin => {
                // kotlinc is slow, so one build serves for all the types.
                let all =
                    (0..TYPES.len()).map(|at| format!("p{at}")).collect::<Vec<_>>().join(", ");
                format!(
                    "class Solution {{ fun solution({list}) = listOf<Any>({all})[System.getenv(\"CHOSEN\").toInt()] }}"
                )
            }
            Language::Python => format!("def solution({list}): return p{chosen}"),
            Language::JavaScript => format!("function solution({list}) {{ return p{chosen} }}"),
        }
    }

    fn passes_and_returns_every_type(self) {
        let (tool, file) = self.tool_and_file();
        needs!(tool);
        for (chosen, (_, literals)) in TYPES.iter().enumerate() {
            let folder = Folder::new();
            let case = |name: &str, literal: &str| {
                let mut arguments = TYPES.map(|(_, literals)| literals[0]);
                arguments[chosen] = literal;
                folder.case(name, arguments.join("\n"), literal);
            };
            literals.iter().enumerate().for_each(|(at, literal)| case(&at.to_string(), literal));
            match chosen {
                5 => case("large", &format!("[{}]", ["-123456789"; 1_000_000].join(","))),
                9 => case("large", &format!("[{}]", [r#""한 word""#; 200_000].join(","))),
                _ => {}
            }
            let mut check = ojkit(folder.write(file, self.echo(chosen)), "check");
            check.arg(file).env("CHOSEN", chosen.to_string()).assert().success();
        }
    }
}

fn check(folder: &Folder, line: &str) -> Assert {
    ojkit(folder, &format!("check {line}")).assert()
}

#[test]
#[ignore = "compiles Kotlin"]
fn every_type_goes_in_and_out_of_kotlin() {
    Language::Kotlin.passes_and_returns_every_type();
}

#[test]
#[ignore = "takes a minute"]
fn every_type_goes_in_and_out_of_the_other_languages() {
    for language in [Language::Python, Language::JavaScript, Language::Java, Language::Cpp] {
        language.passes_and_returns_every_type();
    }
}

#[test]
#[ignore = "compiles six programs"]
fn results_are_values_whatever_type_holds_them() {
    for (tool, file, source) in [
        ("python3", "a.py", "solution = lambda n: (n, 3.0)"),
        ("node", "a.js", "const solution = (n) => [BigInt(n), 3.0]"),
        (
            "javac",
            "a.java",
            "import java.util.*;\nclass Solution { static Stack solution(int n) {\n\
             Stack all = new Stack(); all.add(n); all.add(3L); return all; } }",
        ),
        (
            "g++",
            "a.cpp",
            "#include <vector>\nusing row = std::vector<unsigned long>;\n\
             row solution(const long &n) { return {row::value_type(n), 3}; }",
        ),
        (
            "kotlinc",
            "a.kt",
            "class Solution { fun solution(n: Int) = listOf(n, \"abc\".toUpperCase().length) }",
        ),
        ("kotlinc", "a.kt", "fun main() = println(\"[${readln()}, 3]\")"),
    ] {
        if have(tool) {
            check(Folder::new().case("1", "2\n", "[2, 3]\n").write(file, source), file).success();
        }
    }
}

#[test]
fn a_wrong_answer_names_the_element_and_shows_the_arguments() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("a.py", "def solution(rows, word):\n    print('debug')\n    return rows\n");
    folder.case("1", "[[1], [2]]\n'x'\n", "[[1], ['2']]\n");
    let assert = check(&folder, "a.py").code(1).stdout(contains("word = \"x\""));
    assert.stdout(contains("result[1][0] differs only in type").and(contains("debug")));
    folder.write("stress/checker.py", "import sys\nassert '[2]' in open(sys.argv[2]).read()");
    check(&folder, "a.py").success().stdout(contains("checker: stress/checker.py"));
}

#[test]
fn a_table_is_found_beside_the_file_named_or_pasted_and_judged_with_the_pairs() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("기능.py", SUM).write("README.md", "# Notes\n").case("1", "'a'\n'b'\n", "'ab'");
    check(&folder, "기능.py").success().stdout(contains("1 of 1 case"));
    let mut pasted = ojkit(&folder, "check 기능.py --examples -");
    pasted.write_stdin(SUM_TABLE).assert().success().stdout(contains("3 of 3"));
    folder.write("README.md", "### 입출력 예\n|a|b|return|\n|-|-|-|\n|1|1|3|\n");
    check(&folder, "기능.py").code(1).stdout(contains("README.md").and(contains("1 of 2")));
    folder.write("examples.txt", SUM_TABLE);
    let cases = ["example-1", "example-2", "example-3", "1"];
    assert_eq!(field(&check(&folder, "기능.py --json").code(1), "case"), cases);
    check(folder.write("README.md", SUM_TABLE), "기능.py").success().stdout(contains("3 of 3"));
}

#[test]
fn an_example_that_is_written_as_a_call_is_named() {
    needs!("python3");
    let table = format!("{SUM_TABLE}solution(5, 5) == 11");
    let assert = check(Folder::new().write("a.py", SUM).write("examples.txt", table), "a.py");
    assert.success().stdout(contains("not judged: line 4"));
}

#[test]
fn a_table_past_a_limit_or_unfit_for_the_function_is_never_the_solutions_fault() {
    needs!("python3");
    let deep = format!("a\tb\tresult\n{}{}\t1\t1\n", "[".repeat(65), "]".repeat(65));
    for (table, cause) in [
        (deep.as_str(), "row 1 (line 2): a: arrays are nested over 64 deep"),
        (&" ".repeat((16 << 20) + 1), "over 16 MiB"),
        ("a\tb\tc\tresult\n1\t2\t3\t6\n", "row 1 (line 2): solution(a, b) takes 2 arguments"),
    ] {
        let assert = check(Folder::new().write("a.py", SUM).write("examples.txt", table), "a.py");
        assert.code(2).stdout("").stderr(contains("examples.txt").and(contains(cause)));
    }
}

#[test]
fn a_file_called_after_a_built_in_problem_gets_its_cases_anywhere() {
    let folder = Folder::new();
    copy(solver_path("card_match"), folder.path("card_match.exe"));
    check(&folder, "card_match.exe").success().stdout(contains("30 of 30"));
}

#[test]
fn a_program_with_a_function_called_solution_stays_a_program() {
    needs!("python3");
    for (source, input) in [
        ("def solution(n): return n + 1\nprint(solution(int(input())))", "2\n"),
        ("def solution(): print(3)\nsolution()", ""),
        ("def solution(n): return n + 1\nprint(solution(2))", ""),
    ] {
        let assert = check(Folder::new().write("a.py", source).case("1", input, "3"), "a.py");
        assert.success().stdout(contains("stdin style"));
    }
}

#[test]
fn a_language_without_a_driver_or_a_compiler_gets_one_line() {
    for (file, words) in [
        ("a.c", "no driver for C,"),
        ("a.swift", "does not build Swift"),
        ("a.cs", "does not build C#"),
        ("a.go", "run go build -o a"),
    ] {
        let folder = Folder::new();
        folder.write(file, "int solution(int a, int b) { return a; }");
        let assert = check(folder.write("examples.txt", SUM_TABLE), file).code(2).stdout("");
        assert.stderr(contains(words).and(contains("\n").count(1)));
    }
}

#[test]
fn a_javascript_module_may_hold_a_function() {
    needs!("node");
    for (file, source) in [
        ("a.mjs", "export default function solution(a, b) { return a + b; }"),
        ("a.js", "import { format } from 'node:util';\nconst solution = (a, b) => a + b;"),
        ("a.mjs", "import { add } from './b.mjs';\nexport const solution = (a, b) => add(a, b);"),
    ] {
        let folder = Folder::new();
        folder.write(file, source).write("examples.txt", "a\tb\tresult\n1\t2\t3\n");
        check(folder.write("b.mjs", "export const add = (a, b) => a + b;"), file).success();
    }
}
