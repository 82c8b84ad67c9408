//! From a pasted page to a counterexample: `new --examples`, samples, and the drafted generator.

use crate::common::tools::needs;
use crate::common::{Folder, copy, field, fixture, names, ojkit};
use assert_cmd::assert::Assert;
use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;

const PAGE: &str = "제한사항\n0 ≤ k < values의 길이 ≤ 1,000\n입출력 예\nvalues\tk\tresult\n\
                    [5, 1, 1, 7]\t3\t7\n[2, 9]\t0\t2\n";
const DRAFT: &str = "testdata/a/stress/gen.py";
const RIGHT: &str = "def solution(values, k):\n    return sorted(values)[k]\n";

fn pasted(file: &str, page: &str) -> Folder {
    let folder = Folder::new();
    ojkit(&folder, &format!("new {file} --examples -")).write_stdin(page).assert().success();
    folder
}

#[test]
fn a_pasted_table_starts_the_function_in_its_language() {
    for (file, start) in [
        ("a.py", "def solution(values, k):"),
        ("a.js", "function solution(values, k) {"),
        ("a.cpp", "int solution(vector<int> values, int k) {"),
        ("a.java", "public int solution(int[] values, int k) {"),
        ("a.kt", "fun solution(values: IntArray, k: Int): Int {"),
    ] {
        let folder = pasted(file, PAGE);
        assert!(folder.read(file).contains(start), "{}", folder.read(file));
        assert_eq!(folder.read("testdata/a/examples.txt"), PAGE);
    }
}

#[test]
fn a_paste_overwrites_nothing_and_a_bad_one_writes_nothing() {
    let folder = Folder::new();
    let paste = |page: &str| ojkit(&folder, "new a.py --examples -").write_stdin(page).assert();
    paste("only prose").code(2).stderr(contains("no example table"));
    assert_eq!(names(&folder), [""; 0]);
    folder.write("a.py", RIGHT);
    paste(PAGE).success();
    paste(&PAGE.replace('7', "8")).code(2).stderr(contains("examples.txt"));
    assert_eq!([folder.read("a.py"), folder.read("testdata/a/examples.txt")], [RIGHT, PAGE]);
}

#[test]
fn samples_of_stdin_are_cases_and_prose_is_no_answer() {
    needs!("python3");
    let page = "시간 제한\t제출\t정답\n2 초\t9\t4\n예제 입력 1 복사\n1 2\n예제 출력 1 복사\n3\n두 수를 더하면 3이다.\n예제 입력 2\n5 5\n예제 출력 2\n10\n";
    let folder = pasted("a.py", page);
    folder.write("a.py", "print(sum(map(int, input().split())))");
    let assert = ojkit(&folder, "check a.py").assert().success();
    assert.stdout(contains("2 of 2").and(contains("line 7 was taken for prose")));
    folder.write("testdata/a/examples.txt", page.replace("이다.", "임"));
    ojkit(&folder, "check a.py").assert().code(2).stderr(contains("line 7: cannot tell"));
}

/// A problem whose page is `PAGE` with one more sentence, and whose solution does not sort.
fn unsorted(sentence: &str) -> Folder {
    let folder = pasted(
        "a.py",
        &PAGE.replace("입출력 예", &format!("1 ≤ values[i] ≤ 9\n{sentence}\n입출력 예")),
    );
    folder
        .write("blog.py", RIGHT)
        .write("a.py", "def solution(values, k):\n    return values[k]\n");
    folder
}

fn stress(folder: &Folder, words: &str) -> Assert {
    ojkit(folder, &format!("stress {words} --dir testdata/a --cases 40")).assert()
}

#[test]
fn stress_drafts_a_generator_and_goes_on_to_a_counterexample() {
    needs!("python3");
    let folder = unsorted("");
    let found = stress(&folder, "a.py --ref blog.py --json").code(1);
    assert_eq!(field(&found, "arguments"), ["values = [2,1]\\nk = 0\\n"]);
    found.stderr(
        contains("drafted").and(contains("read from the page:\n    0 ≤ k ≤ len(values) - 1\n")),
    );

    let edited = folder.read(DRAFT).replace("1000", "5");
    folder.write(DRAFT, &edited);
    let passed = stress(&folder, "blog.py --ref blog.py").success();
    passed.stdout(
        contains("no input reached: len(values) = 1000 (only ")
            .and(contains("read from the page").not()),
    );
    assert_eq!(folder.read(DRAFT), edited);
}

#[test]
fn the_report_tells_the_limits_that_were_read_from_those_that_were_guessed() {
    needs!("python3");
    let folder =
        pasted("a.py", &PAGE.replace("입출력 예", "values의 원소는 105 이하입니다.\n입출력 예"));
    folder.write("a.py", RIGHT);
    let passed = stress(&folder, "a.py --json").success();
    passed.stdout(
        contains(r#""limits_guessed":["1 ≤ values[i]"]"#)
            .and(contains("values[i] ≤ 10**5"))
            .and(contains("105 was read as 10^5")),
    );
}

#[test]
fn a_failure_is_unconfirmed_and_not_saved_until_its_todo_is_settled() {
    needs!("python3");
    let folder = unsorted("values의 원소는 소수입니다.");
    let unconfirmed = stress(&folder, "a.py --ref blog.py --save").code(2);
    unconfirmed
        .stdout(contains("Unconfirmed WA").and(contains(": values의 원소는 소수입니다.")))
        .stderr(contains("TODO"));
    assert_eq!(names(folder.path("testdata/a")), ["examples.txt", "stress"]);
    stress(&folder, "blog.py --ref blog.py").success().stdout(contains("not understood"));

    folder.write("legal.py", "");
    stress(&folder, "a.py --ref blog.py --validator legal.py").code(1);
    let draft = folder.read(DRAFT);
    let settled = draft.lines().filter(|line| !line.contains("TODO"));
    folder.write(DRAFT, Vec::from_iter(settled).join("\r\n") + "\n# TODO: my own note\n");
    stress(&folder, "a.py --ref blog.py --save").code(1).stdout(contains("saved: "));
}

#[test]
fn a_validator_filters_every_input_and_shrunk_ones_too() {
    needs!("python3");
    let folder = unsorted("");
    for status in [0, 42] {
        let validator =
            format!("import sys\nsys.exit({status} if len(eval(input())) != 2 else 43)\n");
        folder.write("testdata/a/stress/validator.py", validator);
        let found = stress(&folder, "a.py --ref blog.py --json").code(1);
        assert_eq!(field(&found, "arguments")[0].matches(',').count(), 2);
        found.stderr(contains("that the validator rejects"));
    }
    folder.write("testdata/a/stress/validator.py", "assert eval(input()) == [1]");
    stress(&folder, "blog.py --ref blog.py")
        .code(2)
        .stderr(contains("most inputs of a generator were skipped"));
}

#[test]
fn an_input_is_skipped_if_the_references_disagree_or_one_crashes() {
    needs!("python3");
    let folder = unsorted("");
    let but_for_one_value = |code: &str| {
        RIGHT
            .replace("    return", &format!("    if len(values) == 1:\n        {code}\n    return"))
    };
    folder
        .write("other.py", but_for_one_value("return -1"))
        .write("crash.py", but_for_one_value("1 / 0"));
    stress(&folder, "other.py --ref blog.py").code(1);
    let skipped = stress(&folder, "other.py --ref blog.py --ref other.py --json").success();
    assert_ne!(field(&skipped, "references_disagree"), ["0"]);
    skipped.stderr(contains("that the references disagree on"));
    let skipped = stress(&folder, "crash.py --ref crash.py").success();
    skipped.stdout(contains("that the reference crashes on").and(contains("ZeroDivisionError")));
    stress(&folder, "a.py --ref blog.py --ref other.py").code(1);
}

#[test]
fn a_page_without_a_shape_gets_a_template_that_proves_nothing_until_it_is_filled_in() {
    needs!("python3");
    let folder = pasted("a.py", "rows\tresult\n[1, [2, \"x\"]]\t1\n");
    folder.write("a.py", "def solution(rows):\n    return 1\n");
    stress(&folder, "a.py")
        .code(2)
        .stderr(contains("cannot tell the shape").and(contains("gen.py")));
    stress(&folder, "a.py").code(2).stderr(contains("nothing was tested"));
    folder.write(DRAFT, "from random import randint\nprint([randint(1, 99)])\n");
    stress(&folder, "a.py").success();
}

#[test]
fn text_from_the_page_stays_text_in_the_draft() {
    needs!("python3");
    let page = "제한사항\nprint는 '\"', '\\'로만 이루어져 있습니다.\n1 ≤ print의 길이 ≤ 5\rraise SystemExit(9) \x1b[2J 보장\n\
                입출력 예\nprint\tresult\n\"\\\"\\\\\"\t2\n";
    let folder = pasted("a.py", page);
    folder.write(
        "a.py",
        "def solution(text):\n    assert set(text) <= set('\"\\\\')\n    return len(text)\n",
    );
    stress(&folder, "a.py").success().stdout(contains("\x1b").not());
    assert!(!folder.read(DRAFT).contains(['\x1b', '\r']));
}

#[test]
fn new_drafts_the_generator_if_it_has_the_page() {
    let folder = Folder::new();
    ojkit(&folder, "new a.py --examples - --stress").write_stdin(PAGE).assert().success();
    assert!(folder.read(DRAFT).contains("k = randint(0, values_length - 1)"));
}

#[test]
fn a_draft_builds_walls_distances_parents_and_edges_without_cycles() {
    needs!("python3");
    let grid = "첫째 줄에 N이 주어진다. (3 ≤ N ≤ 9) 다음 N개의 줄에 N개의 수 A가 주어진다.";
    let graph = "첫째 줄에 정점의 수 N과 간선의 수 M이 주어진다. (2 ≤ N, M ≤ 9) \
                 다음 M개의 줄에 간선 u, v가 주어진다. (1 ≤ u, v ≤ N) 그래프에는 사이클이 없다.";
    for (input, sample, check) in [
        (
            format!("{grid} 0은 빈 칸, 1은 벽이다. 가장자리는 항상 벽이다."),
            "4\n1 1 1 1\n1 0 0 1\n1 0 1 1\n1 1 1 1",
            "assert all(rows[0] + rows[-1]) and all(row[0] and row[-1] for row in rows)",
        ),
        (
            format!("{grid} (0 ≤ A ≤ 99)"),
            "4\n0 1 2 3\n1 0 4 5\n2 4 0 6\n3 5 6 0",
            "assert rows == [list(row) for row in zip(*rows)] and rows[-1][-1] == 0",
        ),
        (
            "첫째 줄에 트리의 크기 N이 주어진다. (2 ≤ N ≤ 9) 둘째 줄에 N개의 정점의 번호가 주어진다.".into(),
            "5\n-1 1 1 3 2",
            "assert rows[0][0] == -1 and all(1 <= p <= i for i, p in enumerate(rows[0]) if i)",
        ),
        (
            graph.into(),
            "4 4\n1 2\n3 2\n3 4\n2 4",
            "for _ in range(9):\n    rows = [[u, v] for u, v in rows if any(u == w for _, w in rows)]\nassert not rows",
        ),
    ] {
        let folder = pasted(
            "a.py",
            &format!("입력\n{input}\n출력\n예제 입력 1\n{sample}\n예제 출력 1\n0\n"),
        );
        let rows = "rows = [list(map(int, line.split())) for line in open(0)][1:]";
        folder.write("a.py", format!("{rows}\n{check}\nprint(0)\n"));
        stress(&folder, "a.py").success();
    }
}

/// Stresses one file of each page in tests/fixtures/pages, with nothing but the page to go by.
fn stress_pages(file: &str, flags: &str, status: i32, verdicts: &[&str]) {
    needs!("python3");
    for page in names(fixture("pages")).into_iter().filter(|name| !name.ends_with(".tsv")) {
        let folder = Folder::new();
        copy(fixture("pages").join(&page), &folder);
        let done = ojkit(&folder, &format!("stress {file} --ref right.py --json {flags}")).assert();
        let done = done.append_context("page", page.clone()).code(status);
        assert_eq!(field(&done, "verdict"), verdicts, "{page}");
    }
}

#[test]
fn the_first_inputs_of_each_page_are_legal() {
    stress_pages("strict.py", "--cases 30", 0, &[]);
}

#[test]
#[ignore = "runs the largest inputs"]
fn each_page_gives_legal_inputs_up_to_its_largest_and_finds_its_bug() {
    stress_pages("strict.py", "", 0, &[]);
    stress_pages("wrong.py", "--shrink-seconds 2", 1, &["WA"]);
    stress_pages("small.py", "--shrink-seconds 1", 1, &["RE"]);
}
