//! The forms of input that both solvers accept, and what they say of the rest.

use crate::common::{CARD_SAMPLE, PROBLEMS, PUZZLE_SAMPLE, assert_answer, solve, solver_path};
use predicates::str::{contains, is_match};
use std::io;
use std::process::Command;

const CARDS: &str = "[[1,0,0,3],[2,0,0,0],[0,0,0,2],[3,0,1,0]]";
const BOARD: &str = "[[0,0,1],[0,1,0],[1,0,0]]";
const TABLE: &str = "[[1,1,0],[1,0,1],[0,1,1]]";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[track_caller]
fn assert_refused(problem: &str, input: impl Into<Vec<u8>>, message: &str) {
    solve(problem, input).code(1).stdout("").stderr(format!("{problem}: line {message}\n"));
}

#[test]
fn plain_input_survives_editors_and_spreadsheets() {
    for (problem, plain, answer) in
        [(PROBLEMS[0], CARD_SAMPLE, 14), (PROBLEMS[1], PUZZLE_SAMPLE, 6)]
    {
        for separator in ["\t", ",", ";", "  ", " | ", "\u{a0}", "\u{3000}", "\",\""] {
            assert_answer(problem, plain.replace(' ', separator), answer);
        }
        for line_end in ["\r\n", "\r", " \n", "\n\n", "\n  ", ",,\n", " "] {
            assert_answer(problem, plain.replace('\n', line_end), answer);
        }
        assert_answer(problem, plain.trim_end(), answer);
        assert_answer(problem, format!("\u{feff}입력 case_7:\n{plain}"), answer);
        assert_answer(problem, format!("input\n{}\n", plain.replace('\n', " ")), answer);
        assert_answer(problem, utf16(plain, u16::to_le_bytes), answer);
        assert_answer(problem, utf16(plain, u16::to_be_bytes), answer);
    }
}

#[test]
fn card_match_takes_arguments_pasted_from_code() {
    for input in [
        format!("{CARDS}, 1, 0"),
        format!("board\tr\tc\tresult\n{CARDS}\t1\t0\t14"),
        format!("입력값 〉 {CARDS}, 1, 0\n기댓값 〉 14"),
        format!("board2 = {CARDS}\nr, c = 1, 0\nprint(solution(board2, r, c))"),
        format!("board = {CARDS}\nassert solution(board, 1, 0) == 14"),
        format!("solution(board, r, c)\nboard = {CARDS}\nr = 1\nc = 0"),
        format!("solution({}, 1, 0)", CARDS.replace('[', "new int[] {").replace(']', "}")),
        format!("{}\n1\n0", CARDS.replace('[', "(").replace(']', ")").replace(',', ",\n")),
    ] {
        assert_answer("card_match", input, 14);
    }
}

#[test]
fn a_word_between_the_numbers_of_the_cursor_must_name_the_column() {
    for cursor in [
        "1, c = 0",
        "Row: 1\nColumn: 0",
        "행 1, 열 0",
        "start_row = 1; startCol = 0",
        "let r1: usize = 1; let c1: usize = 0;",
    ] {
        assert_answer("card_match", format!("{CARDS}\n{cursor}"), 14);
    }
    for (cursor, word) in
        [("x = 0,\ny = 1", "y"), ("sc = 0\nsr = 1", "sr"), ("0 # across\n1 # down", "across")]
    {
        let message =
            format!("3: expected the name of the column (c, col or column), found {word}");
        assert_refused("card_match", format!("{CARDS}\n{cursor}"), &message);
    }
}

#[test]
fn names_in_another_order_are_refused() {
    let order = "expected the arguments in the order board, r, c, found";
    for cursor in [
        "c = 0\nr = 1",
        "C, R = 0, 1",
        "col = 0, row = 1",
        "열 0, 행 1",
        "0 col, 1 row",
        "0 # column\n1 # row",
        "col: 0, 1",
    ] {
        for head in ["", "solution(board, r, c): "] {
            let input = format!("{head}{CARDS}\n{cursor}");
            assert_refused("card_match", input, &format!("2: {order} c first"));
        }
    }
    let flat = CARD_SAMPLE[..32].replace('\n', " ");
    for (input, line, found) in [
        (format!("board c r\n{CARDS} 0 1"), 2, "c first"),
        (format!("{CARDS}\nx, y = 0, 1"), 2, "x and y"),
        (format!("r = 1, c = 0\nboard = {CARDS}"), 2, "board last"),
        (format!("r 1 c 0 board {flat}"), 1, "board last"),
    ] {
        assert_refused("card_match", input, &format!("{line}: {order} {found}"));
    }

    let order = "expected the arguments in the order game_board, table, found table first";
    for (input, line) in [
        (format!("table1 = {TABLE}\nboard1 = {BOARD}"), 1),
        (format!("테이블 = {TABLE}\n게임보드 = {BOARD}"), 1),
        (format!("my_table = {TABLE}\nb = {BOARD}"), 1),
        (format!("# myTable\n{TABLE}\n# myBoard\n{BOARD}"), 2),
        (format!("{TABLE} # table\n{BOARD} # board"), 1),
        (format!("table game_board\n{TABLE} {BOARD}"), 2),
    ] {
        assert_refused("puzzle_fill", input, &format!("{line}: {order}"));
    }
}

#[test]
fn no_stray_number_shifts_the_cursor() {
    let cause = || is_match("one is a stray|the name of the column").unwrap();
    for (r, c) in [("r = 1", "c = 0"), ("1", "0"), ("row: 1", "col: 0")] {
        for stray in ["2 pairs", "(2)", "2", "2,"] {
            for gap in [" ", "\n"] {
                for parts in [[CARDS, stray, r, c], [CARDS, r, stray, c]] {
                    let refused = solve("card_match", parts.join(gap));
                    refused.code(1).stdout("").stderr(cause());
                }
            }
        }
    }
}

#[test]
fn a_number_in_a_comment_is_no_argument() {
    for comment in ["# example 2\n", "// 2 (of 3\n", "/* 2 */"] {
        for parts in [
            [comment, CARDS, "1", "0"],
            [CARDS, comment, "1", "0"],
            [CARDS, "r = 1", comment, "c = 0"],
            [CARDS, "1", "0", comment],
        ] {
            assert_answer("card_match", parts.join(" "), 14);
        }
        assert_answer("puzzle_fill", format!("{comment}{BOARD} {comment}{TABLE}"), 6);
    }
}

#[test]
fn an_input_that_stands_in_comments_is_read() {
    for input in [
        format!("# {CARDS}, 1, 0  # 2"),
        format!("/* {CARDS}\n * 1 0 */"),
        format!("{CARDS} // r = 1, c = 0"),
    ] {
        assert_answer("card_match", input, 14);
    }
    assert_answer(
        "puzzle_fill",
        PUZZLE_SAMPLE.lines().map(|line| format!("// {line}\n")).collect::<String>(),
        6,
    );
}

#[test]
fn a_small_number_may_follow_a_cursor_that_is_plain_to_see() {
    for cursor in [
        ", 1, 0); return 0;",
        "; int r = 1; int c = 0; return 0;",
        "); r = 1; // row\nc = 0; // column\nreturn 0;",
        ", 1, 0 is example 2",
    ] {
        assert_answer("card_match", format!("solution({CARDS}{cursor}"), 14);
    }
    assert_answer("card_match", "[[1,1,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]\t0\t0\t3", 3);
    assert_answer("card_match", format!("{}0 0 0", "[0,0,0,0]\n".repeat(4)), 0);
}

#[test]
fn saved_inputs_get_the_answer_or_an_error_as_their_folder_says() {
    for kind in ["accepted", "ambiguous", "refused"] {
        let folder = crate::common::fixture("inputs").join(kind);
        assert!(crate::common::names(&folder).len() >= 5);
        for name in crate::common::names(&folder) {
            let problem = name.split('.').next().unwrap();
            let input = std::fs::read(folder.join(&name)).unwrap();
            if kind == "accepted" || name == "card_match.digit-in-comment.in" {
                assert_answer(problem, input, if problem == PROBLEMS[0] { 14 } else { 6 });
            } else {
                solve(problem, input).code(1).stdout("").stderr(contains(": expected "));
            }
        }
    }
}

#[test]
fn puzzle_fill_takes_its_size_never_once_or_twice() {
    let rows = &PUZZLE_SAMPLE[2..];
    for input in [
        rows.to_owned(),
        format!("3 3\n{rows}"),
        format!("3\n{}3\n{}", &rows[..18], &rows[18..]),
        format!("{BOARD} {TABLE} 6"),
        format!("게임 보드, 테이블: {BOARD}, {TABLE}"),
        format!("n = 3; gameBoard, table = {BOARD}, {TABLE}"),
        format!("int game_board[3][3] = {BOARD};\nint table[3][3] = {TABLE};"),
        format!("{{\"game_board\": {BOARD}, \"table\": {TABLE}}}").replace(',', ",\n  "),
    ] {
        assert_answer("puzzle_fill", input, 6);
    }
}

#[test]
fn card_match_says_where_and_what_it_expected() {
    let cursor = |text: &str| format!("{}{text}", &CARD_SAMPLE[..32]);
    for (input, message) in [
        (String::new(), "1: expected 4 values in a row, found 0"),
        (cursor(""), "5: expected 2 numbers for r and c, found 0"),
        (cursor("1"), "5: expected 2 numbers for r and c, found 1"),
        (cursor("1 4"), "5: expected numbers for r and c from 0 to 3, found 4"),
        (cursor("-1 0"), "5: expected numbers for r and c from 0 to 3, found -1"),
        (cursor("1 \u{2212}0"), "5: expected numbers for r and c from 0 to 3, found \u{2212}0"),
        (cursor("1.0"), "5: expected numbers for r and c from 0 to 3, found 1.0"),
        (cursor("1 .0"), "5: expected numbers for r and c from 0 to 3, found .0"),
        (cursor("1e0 0"), "5: expected numbers for r and c from 0 to 3, found 1e0"),
        (cursor("\u{ff11} 0 2"), "5: expected numbers for r and c from 0 to 3, found \u{ff11}"),
        (cursor("1 0\n14"), "6: expected no more values, found more"),
        (CARD_SAMPLE.replace('3', "9"), "1: expected values in a row from 0 to 8, found 9"),
        (CARD_SAMPLE.replace("0 0 0 2", "0 0 2 2"), "3: expected 2 cards labelled 2, found 3"),
        (CARD_SAMPLE.replace("2 0 0 0", "2 0 0"), "2: expected 4 values in a row, found 3"),
        (CARD_SAMPLE.replace("0\n1 0", "0 1 0"), "4: expected 4 values in a row, found 6"),
        (format!("Case 1\n{}", cursor("1")), "1: expected 4 values in a row, found 1"),
        (
            format!("({})", CARD_SAMPLE.replace("3\n2", "\n3 2")),
            "1: expected 4 values in a row, found 18",
        ),
        (format!("{CARDS} 1 0 14 14"), "1: expected no more values, found more"),
        (format!("{CARDS} 1 0\n3x"), "2: expected a whole number for the result, found 3x"),
        (
            format!("/* a\nb */\r\n{} 1 0", CARDS.replace("],", "],\r").replace("0,2", "2,2")),
            "5: expected 2 cards labelled 2, found 3",
        ),
    ] {
        assert_refused("card_match", input, message);
    }
}

#[test]
fn puzzle_fill_says_where_and_what_it_expected() {
    for (input, message) in [
        ("", "1: expected 2 to 2000 for n, found \"\""),
        ("2001\n0 1", "1: expected 2 to 2000 for n, found \"2001\""),
        ("4294967299\n", "1: expected 2 to 2000 for n, found \"4294967299\""),
        ("1\n0\n1\n", "1: expected 2 to 2000 for n, found \"1\""),
        ("2\n0 1\n1 0\n1 0\n0 2\n", "5: expected 0 or 1, found \"2\""),
        ("2\n0 1\n1 0\n1 0\n", "5: expected 2 rows in a grid, found 1"),
        ("2\n0 1\n1 0\n2 1 0\n0 1", "4: expected 0 or 1, found \"2\""),
        ("2\n01\n10\n10\n01\n", "2: expected 0 or 1, found \"01\""),
        ("[[0,1]], [[1,0],[1,0],[0,1]]", "1: expected 2 rows in a grid, found 1"),
        ("[[0,1],[1,0],[1,0]], [[0,1]]", "1: expected 2 rows in a grid, found 1"),
        (&format!("{BOARD}, [[1,0],[0,1]]"), "1: expected 3 values in a row, found 2"),
        (&format!("{PUZZLE_SAMPLE}6"), "8: expected no more values, found more"),
        (&format!("{BOARD} {TABLE}\n6\n6"), "3: expected no more values, found more"),
        (&format!("2 {}", "1 ".repeat(18)), "1: expected no more values, found more"),
        ("2 (0\n1 1 0\n1 0\n0 1)", "1: expected 2 values in a row, found 8"),
        ("(2\n0\n1 1 0\n1 0\n0 1)", "1: expected 0 or 1, found \"2\""),
    ] {
        assert_refused("puzzle_fill", input, message);
    }
}

#[test]
fn other_encodings_are_refused() {
    let message = "expected UTF-8, or UTF-16 with a byte-order mark, found other bytes";
    let text = utf16("3\n", u16::to_le_bytes);
    for problem in PROBLEMS {
        assert_refused(problem, *b"3\n\xc0\xd4\xb7\xc2", &format!("2: {message}"));
        assert_refused(problem, &text[2..], &format!("1: {message}"));
        assert_refused(problem, &text[..5], &format!("1: {message}"));
        assert_refused(problem, [&text[..], &[0, 0xd8]].concat(), &format!("2: {message}"));
    }
}

#[test]
fn a_cut_or_damaged_input_never_panics() {
    let input = format!("\u{feff}보드 = {BOARD}\r\ntable = {TABLE}");
    for (problem, input) in [(PROBLEMS[0], CARD_SAMPLE), (PROBLEMS[1], &input)] {
        for at in 0..input.len() {
            let (head, tail) = input.as_bytes().split_at(at);
            for damaged in
                [head.to_vec(), [head, &tail[1..]].concat(), [head, b"]]", tail].concat()]
            {
                solve(problem, damaged).code(predicates::iter::in_iter([0, 1]));
            }
        }
    }
}

#[test]
#[ignore = "slow: .ci/release runs it"]
fn the_size_limit_is_exactly_64_mib_and_ends_an_endless_stream() {
    let mut input = CARD_SAMPLE.as_bytes().to_vec();
    input.resize(64 << 20, b' ');
    assert_answer("card_match", input.clone(), 14);
    input.push(b' ');
    let refused = solve("card_match", input).code(1).stdout("");
    refused.stderr("card_match: expected at most 64 MiB, found more\n");

    let (endless, mut writer) = io::pipe().unwrap();
    std::thread::spawn(move || io::copy(&mut io::repeat(b' '), &mut writer));
    let output = Command::new(solver_path("puzzle_fill")).stdin(endless).output().unwrap();
    assert_eq!(output.stderr, b"puzzle_fill: expected at most 64 MiB, found more\n");
}

#[test]
#[cfg(unix)] // only a socket stays closed while other tests start programs
fn a_closed_stdout_is_an_error_and_no_panic() {
    use std::io::Write;
    use std::process::Stdio;
    for (problem, input) in PROBLEMS.into_iter().zip([CARD_SAMPLE, PUZZLE_SAMPLE]) {
        let (closed, peer) = std::os::unix::net::UnixStream::pair().unwrap();
        closed.shutdown(std::net::Shutdown::Write).unwrap();
        let mut command = Command::new(solver_path(problem));
        command.stdin(Stdio::piped()).stdout(std::os::fd::OwnedFd::from(closed));
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        drop(peer);
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(output.stderr.starts_with(format!("{problem}: cannot print").as_bytes()));
    }
}
