//! From a pasted page to a counterexample: `new --examples`, samples, and the drafted generator.

use crate::common::tools::needs;
use crate::common::{Folder, names, ojkit};
use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;

const PAGE: &str = "제한사항\n0 ≤ k < values의 길이 ≤ 1,000\n입출력 예\nvalues\tk\tresult\n\
                    [5, 1, 1, 7]\t3\t7\n[2, 9]\t0\t2\n";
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

#[test]
fn a_draft_is_shown_before_it_is_used_and_says_what_it_does_not_know() {
    needs!("python3");
    let folder = pasted("a.py", PAGE);
    folder.write("blog.py", RIGHT).write("a.py", RIGHT.replace("sorted(values)", "values"));
    let stress = |file: &str| {
        ojkit(&folder, &format!("stress {file} --ref blog.py --dir testdata/a --cases 20")).assert()
    };
    stress("a.py").code(2).stdout(contains("input 3:")).stderr(contains("nothing is tested yet"));
    let draft = folder.read("testdata/a/stress/gen.py");
    assert!(draft.contains("need(k < values_length)"), "{draft}");

    stress("a.py").code(1).stdout(contains("unedited draft").and(contains("≤ 1,000")));
    stress("blog.py").success().stdout(contains("sizes are still those of the examples"));
    folder.write("testdata/a/stress/gen.py", draft.replace("randint(2, 4)", "randint(2, 9)"));
    stress("a.py").code(1).stdout(contains("draft").not());
    stress("blog.py").success().stdout(contains("sizes are still").not());
}
