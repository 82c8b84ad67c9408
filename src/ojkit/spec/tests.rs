//! Pages of each kind, with the limits that a reader of the page would write down.

use super::{InputSpec, draft, read};
use crate::base::rng::Rng;
use crate::value::literal;

fn of_stdin(input: &str, samples: &[&str]) -> InputSpec {
    let page = format!("Input\n{input}\nOutput\nThe answer.\n");
    read::of_stdin(&page, samples.iter().map(|&sample| sample.into()).collect()).expect(input)
}

/// Each example is the list of its arguments.
fn of_function(constraints: &str, parameters: &str, examples: &[&str]) -> InputSpec {
    let parameters = Vec::from_iter(parameters.split(' ').map(String::from));
    let examples = examples.iter().map(|text| literal::parse(text).unwrap().items().to_vec());
    read::of_function(&format!("제한사항\n{constraints}"), &parameters, examples.collect()).unwrap()
}

/// The stated limits, if all was understood.
#[track_caller]
fn limits(spec: InputSpec) -> String {
    assert_eq!(draft::Draft::recognise(draft::write(&spec)).unwrap().todos, []);
    spec.stated_limits().join("; ")
}

#[test]
fn a_bound_is_the_same_in_signs_and_in_words() {
    for sentence in [
        "첫째 줄에 N이 주어진다. (1 ≤ N ≤ 500)",
        "첫째 줄에 N이 주어진다. (0 < N < 501)",
        "첫째 줄에 N이 주어진다. N은 1 이상 500 이하이다.",
        "첫째 줄에 N이 주어진다. N은 1보다 크거나 같고, 500보다 작거나 같다.",
        "첫째 줄에 1이상 500이하의 정수 N이 주어진다.",
        "첫째 줄에 N이 주어진다. N은 1과 500 사이의 정수이다.",
        "첫째 줄에 자연수 N (≤ 500)이 주어진다.",
        "첫째 줄에 N$N$이 주어진다. (1≤N≤500$1 \\le N \\le 500$)",
        "첫째 줄에 사람의 수 N이 주어진다. 사람의 수는 최소 1명, 최대 500명이다.",
        "The only line contains an integer N, between 1 and 500.",
        "The only line contains an integer N. N is at least 1 and does not exceed 500.",
        "The only line contains $N$ ($500 \\ge N \\ge 1$).",
    ] {
        let spec = of_stdin(sentence, &["7\n"]);
        let is_legal = |text| {
            spec.limits.iter().all(|own| own.rule.holds(&spec.shape, &spec.parse(text).unwrap()))
        };
        assert_eq!(
            ["0", "1", "500", "501"].map(is_legal),
            [false, true, true, false],
            "{sentence}"
        );
        assert_eq!((spec.guessed_limits(), spec.todos), (vec![], vec![]), "{sentence}");
    }
}

#[test]
fn a_comma_joins_names_and_parts_chains() {
    let spec = of_stdin("첫째 줄에 a, b, n이 주어진다. (1 ≤ a, b ≤ n, n ≤ 9, a ≠ b)", &["1 2 3\n"]);
    assert_eq!(limits(spec), "1 ≤ a ≤ n; 1 ≤ b ≤ n ≤ 9; a ≠ b");
}

#[test]
fn the_page_decides_between_layouts_that_fit_the_sample() {
    let page = |count: &str| {
        format!(
            "첫째 줄에 N과 M이 주어진다. (1 ≤ N, M ≤ 9) 다음 {count}개의 줄에 x가 주어진다. (1 ≤ x ≤ 9)"
        )
    };
    let fits =
        |count: &str, text: &str| of_stdin(&page(count), &["2 2\n5\n6\n"]).parse(text).is_some();
    assert_eq!(
        [fits("N", "1 3\n5"), fits("M", "1 3\n5"), fits("M", "3 1\n5")],
        [true, false, true]
    );
}

#[test]
fn every_shape_is_parsed_and_printed_again() {
    for (page, sample) in [
        (
            "첫째 줄에 테스트 케이스의 수 T가 주어진다. 각 테스트 케이스는 N과 수열이다.",
            "2\n2\n5 6\n3\n7 8 9\n",
        ),
        ("입력의 마지막 줄에는 0 0이 주어진다.", "1 2\n3 4\n5 -6\n0 0\n"),
        ("push X: 넣는다.\npop: 뺀다.\n첫째 줄에 N이 주어진다.", "3\npush 4\npop\npush 5\n"),
        ("첫째 줄에 N, M이 주어진다. 다음 N개의 줄에 지도가 주어진다.", "2 3\n010\n110\n"),
        ("첫째 줄에 N이 주어진다.", "3\n2 7 8\n0\n1 9\n"),
        ("첫째 줄에 N이 주어진다.", "2\n09:30 1.25 kim\n12:00 -0.50 park\n"),
        ("첫째 줄에 N이 주어진다.", "2\n1,2\n30,4\n"),
    ] {
        let spec = of_stdin(page, &[sample]);
        assert_eq!(spec.parse(sample).unwrap().print(&spec.shape), sample);
        assert!(spec.parse(&format!("{sample}1 2 3 4 5\n")).is_none(), "{sample}");
    }
    let arguments = "[[1,2],[3,4],[5,6]]\n[\"ab\",\"c\"]\n\"\"\ntrue\n";
    let spec = of_function("", "a b c d", &[r#"[[[1,2]], ["x","yz"], "abc", false]"#]);
    assert_eq!(spec.parse(arguments).unwrap().print(&spec.shape), arguments);
}

#[test]
fn structure_is_read_by_its_name() {
    let list = |sentence: &str| {
        let page = format!(
            "첫째 줄에 N이 주어진다. 둘째 줄에 A1, ..., AN이 주어진다. (1 ≤ N ≤ 9, 1 ≤ Ai ≤ 99) {sentence}"
        );
        limits(of_stdin(&page, &["3\n2 4 6\n"])).replace("1 ≤ N ≤ 9; 1 ≤ A ≤ 99; ", "")
    };
    assert_eq!(list("수는 중복되지 않는다."), "A distinct");
    assert_eq!(list("A1 < A2 < ... < AN"), "A ascending; A distinct");
    assert_eq!(list("수열은 오름차순으로 정렬되어 있다."), "A ascending");
    assert_eq!(list("Ai는 짝수이다."), "A % 2 = 0");
    assert_eq!(list("The sum of Ai does not exceed 50."), "sum of A ≤ 50");
    assert_eq!(list("같은 수가 여러 번 나올 수 있다."), "1 ≤ N ≤ 9; 1 ≤ A ≤ 99");

    let graph = |sentence: &str| {
        let page = format!(
            "N M\nu_1 v_1\n⋮\nu_M v_M\nConstraints\n2 ≤ N, M ≤ 9\n1 ≤ u_i, v_i ≤ N\n{sentence}"
        );
        limits(of_stdin(&page, &["4 3\n1 2\n3 2\n3 4\n"])).rsplit("; ").next().unwrap().to_owned()
    };
    assert_eq!(graph("The given graph is a tree."), "u, v form a tree");
    assert_eq!(graph("The graph is connected."), "u, v form a connected graph");
    assert_eq!(graph("There are no multiple edges."), "u, v form a simple graph");
    assert_eq!(graph("There are no self-loops."), "u ≠ v");
}

#[test]
fn a_grid_keeps_what_its_samples_show_where_the_page_leaves_doubt() {
    let guessed = |sentence: &str, sample: &str| {
        let page = format!(
            "첫째 줄에 N이 주어진다. (3 ≤ N ≤ 9) 다음 N개의 줄에 N개의 수 A가 주어진다. {sentence}"
        );
        of_stdin(&page, &[sample]).guessed_limits().join("; ")
    };
    let walls = "4\n1 1 1 1\n1 0 0 1\n1 0 1 1\n1 1 1 1\n";
    assert_eq!(guessed("0은 빈 칸, 1은 벽이다.", walls), "");
    assert_eq!(
        guessed("0은 빈 칸, 1은 벽이다. 가장자리는 항상 벽이다.", walls),
        "A = 1 on the border"
    );
    assert_eq!(
        guessed("(0 ≤ A ≤ 99)", "4\n0 1 2 3\n1 0 4 5\n2 4 0 6\n3 5 6 0\n"),
        "A symmetric; A = 0 on the diagonal"
    );
    let numbered = "4\n1 2 3 4\n8 7 6 5\n9 10 11 12\n16 15 14 13\n";
    assert_eq!(guessed("(1 ≤ A ≤ N^2)", numbered), "A distinct in the whole grid");
    // It would not leave room for 81 cells, and a fixed 4 would not be at most N.
    assert_eq!(guessed("(1 ≤ A ≤ 20) 항상 풀 수 있는 입력만 주어진다.", numbered), "");
    assert_eq!(guessed("(0 ≤ A ≤ N) 가장자리는 항상 벽이다.", &walls.replace('1', "4")), "");
}

#[test]
fn points_that_differ_are_read_unless_the_clause_says_more() {
    let spec = |sentence: &str| {
        of_stdin(
            &format!("첫째 줄에 a, b, c, d가 주어진다. (1 ≤ a, b, c, d ≤ 9)\n{sentence}"),
            &["2 1 3 4\n"],
        )
    };
    assert!(
        draft::write(&spec("(a, b) ≠ (c, d)"))
            .contains("d = other_than([b] if a == c else [], 1, 9)")
    );
    assert_eq!(spec("(a, b) ≠ (c, d)").todos, [""; 0]);
    assert_eq!(spec("(a, b) ≠ (c, d), (1, 1)").todos, ["(a, b) ≠ (c, d), (1, 1)"]);
}

#[test]
fn no_repeats_in_a_list_of_strings_may_be_said_of_their_letters() {
    let sentence = "a의 원소는 문자열이며, 스킬이 중복해 주어지지 않습니다.";
    let todos = |example: &str| of_function(sentence, "a", &[example]).todos;
    assert!(todos(r#"[["ABC", "CBDA"]]"#).contains(&sentence.into()));
    assert!(!todos(r#"[["ABA", "CBDA"]]"#).contains(&sentence.into()));
}

#[test]
fn nouns_that_fit_a_column_and_its_table_mean_the_column() {
    let page =
        "선반 a가 주어집니다.\na의 원소는 [높이, 하중] 형태입니다.\n선반의 높이는 모두 다릅니다.";
    assert_eq!(
        of_function(page, "a", &["[[[3, 5], [1, 2], [2, 9]]]"]).stated_limits(),
        ["a[i][0] distinct"]
    );
}

#[test]
fn the_limits_of_the_efficiency_test_are_the_limits() {
    let parts = "정확성 테스트 제한 사항\n1 ≤ n ≤ 9\n효율성 테스트 제한 사항\n1 ≤ n ≤ 999";
    assert_eq!(limits(of_function(parts, "n", &["[3]"])), "1 ≤ n ≤ 999");
}

#[test]
fn a_function_has_lengths_items_columns_and_letters() {
    let spec = of_function(
        "2 ≤ grid의 길이 = n ≤ 9\n1 ≤ grid[i]의 길이 ≤ 8\ngrid의 원소는 0 또는 1입니다.\n\
         moves는 길이 1 이상 n 이하인 배열입니다.\nmoves의 원소는 [r, k] 형태입니다.\n0 ≤ r < n, |k| ≤ 5\n\
         name의 길이는 3입니다.\nname은 알파벳 대문자로만 이루어져 있습니다.",
        "grid moves name",
        &[r#"[[[0,1,1,0],[1,0,0,0]], [[1,-2]], "ABC"]"#],
    );
    assert_eq!(
        limits(spec),
        "2 ≤ len(grid) ≤ 9; 1 ≤ len(grid[i]) ≤ 8; 1 ≤ len(moves) ≤ len(grid); 0 ≤ r ≤ len(grid) - 1; \
         -5 ≤ k ≤ 5; len(name) = 3; grid[i][j] in {0 1}; name in {A-Z}"
    );
}

#[test]
fn a_reading_that_a_sample_breaks_is_dropped_and_said() {
    let spec = of_stdin("첫째 줄에 N이 주어진다. (1 ≤ N ≤ 5)", &["7\n"]);
    assert_eq!(spec.stated_limits(), ["1 ≤ N"]);
    assert_eq!(spec.notes, ["A reading was dropped, since a sample breaks it: (1 ≤ N ≤ 5)"]);
    assert_eq!(spec.todos[0], "(1 ≤ N ≤ 5)");
}

#[test]
fn a_sentence_that_may_restrict_the_input_is_a_todo() {
    let todos = |sentence: &str| {
        of_stdin(&format!("첫째 줄에 N이 주어진다. (1 ≤ N ≤ 99)\n{sentence}"), &["7\n"]).todos
    };
    for sentence in [
        "N은 소수이다.",
        "항상 답이 존재하는 입력만 주어진다.",
        "나눌 수 있는 수만 주어진다.",
        "N은 10으로 나누어떨어지지 않는다.",
        "N ≠ 50",
        "모든 테스트 케이스에서 N % 7 = 0이다.",
        "N % 2 ≠ 0",
        "(1 ≤ N ≤ 99, N이 50인 경우는 없다)",
        "It is guaranteed that an answer exists.",
    ] {
        assert_eq!(todos(sentence), [sentence]);
    }
    for sentence in [
        "입력으로 주어지는 모든 수는 정수이다.",
        "N은 사람의 수를 의미한다.",
        "All input values are integers.",
    ] {
        assert_eq!(todos(sentence), [""; 0]);
    }
}

#[test]
fn a_limit_is_kept_or_else_is_a_todo() {
    let has_a_todo = |sentence: &str| {
        let page = format!("N K\nA_1 … A_N\nConstraints\n1 ≤ N, K ≤ 9\n1 ≤ A_i ≤ 99\n{sentence}");
        !draft::Draft::recognise(draft::write(&of_stdin(&page, &["3 6\n2 3 4\n"])))
            .unwrap()
            .todos
            .is_empty()
    };
    for sentence in [
        "A_i ≠ i",
        "If N is 3, then A_i ≤ 5.",
        "K는 짝수이다. K는 3의 배수이다.",
        "A_i ≠ K. All A_i are distinct.",
        "The sum of A_i is at most 30. The sum of A_i is at most 10 × N.",
    ] {
        assert!(has_a_todo(sentence), "{sentence}");
    }
    for sentence in [
        "|A_i| ≤ 5",
        "•\tA_i ≤ 5",
        "1 ≤ i ≤ N",
        "For example, N = 1 if K > 5.",
        "In 60% of the test cases, N ≤ 2.",
    ] {
        assert!(!has_a_todo(sentence), "{sentence}");
    }
}

#[test]
fn the_wordings_of_english_pages_are_read() {
    let tests = |lines: &str, sample: &str| {
        let page =
            format!("The first line contains the number of test cases t (1≤t≤104).\n{lines}");
        limits(of_stdin(&page, &[sample])).replace("1 ≤ t ≤ 10**4; 1 ≤ n ≤ 2 * 10**5; ", "")
    };
    let array = "The first line of each test case contains an integer n (1≤n≤2⋅105) — the length of the array a.\n\
                 The second line contains n integers a1, a2, …, an (0≤ai≤n).\n\
                 The sum of n values for all testcases does not exceed 1 000 000.";
    assert_eq!(tests(array, "2\n2\n1 2\n3\n0 0 1\n"), "0 ≤ a ≤ n; sum of n ≤ 1_000_000");
    let string = "The first line of each test case contains an integer n (1≤n≤2⋅105).\n\
                  The second line contains a string s of length n, consisting of uppercase letters 'L' and 'R'.";
    assert_eq!(tests(string, "2\n2\nLR\n3\nRRL\n"), "len(s) = n; s in {L R}");
    let parents = "The first line of each test case contains an integer n (1≤n≤2⋅105).\n\
                   The second line contains n−1 integers p2, …, pn (1≤pi<i) — the parents.";
    assert_eq!(
        tests(parents, "2\n4\n1 2 1\n3\n1 1\n"),
        "1 ≤ p; p are parents, each before its child"
    );
}

#[test]
fn a_draw_leaves_room_for_the_later_ones() {
    let spec =
        of_stdin("첫째 줄에 a, b, c가 주어진다. (1 ≤ a < b < c ≤ 10, a × c ≤ 50)", &["1 2 3\n"]);
    let text = draft::write(&spec);
    for line in ["a = randint(1, 8)", "c = randint(b + 1, min(10, 50 // a))"] {
        assert!(text.contains(line), "{text}");
    }
    let spec = of_stdin("첫째 줄에 n, m이 주어진다. (0 ≤ n, m ≤ 99, n × m ≤ 50)", &["1 2\n"]);
    assert!(draft::write(&spec).contains("50 // max(n, 1)"));
}

#[test]
fn no_page_makes_the_reader_panic() {
    let pieces = Vec::from_iter(
        "N|M|A_i|A1|AN|s[i][0]|i|1|0|105|10^|2^{|99999999999999999999999999999999999999|170141183460469231731687303715884105727|\
         ≤|<|=|≠|,|…|(|)|{|}|[|]|'|\"|-|×|/|~|\\frac|\\le|\\,|min(|6.4×10^|12:30|.| | | |\n|\n|은|의 길이|의 합|개의 줄|이하|이상|\
         첫째 줄에|주어진다|서로 다르다|트리|순열|짝수|배수|하나씩|오름차순|소문자|또는|최대|보다|만|정사각|at most|between|and|\u{200b}|𝑁"
            .split('|'),
    );
    let samples = [
        "2 3\n1 2 3\n1 2\n2 1\n",
        "3\nab\ncd\n.#\n",
        "2\n1\n5\n2\n6 7\n",
        "1 2\n0 0\n",
        "0\n",
        "-170141183460469231731687303715884105728\n",
    ];
    let examples =
        [r#"[2, [[1,2],[2,1]], ["ab","c"]]"#, r#"[-1, [], "1 2"]"#, "[1.5, [[], [1]], [true]]"];
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let page = String::from_iter((0..rng.below(40)).map(|_| *rng.pick(&pieces)));
        let sample = *rng.pick(&samples);
        for spec in
            [of_stdin(&page, &[sample]), of_function(&page, "N A s", &[*rng.pick(&examples)])]
        {
            assert!(draft::write(&spec).contains("print("), "{page}");
            spec.stated_limits();
        }
    }
}

#[test]
fn a_page_that_is_too_long_is_cut_and_that_is_said() {
    let spec = of_stdin(&"첫째 줄에 N이 주어진다. (1 ≤ N ≤ 9)\n".repeat(3000), &["7\n"]);
    assert_eq!(spec.todos, ["The page is too long, and its end was not read."]);
}
