//! `explain`: its pictures are read back as a user would read them, and replayed under the rules.

use crate::common::{CARD_SAMPLE, PUZZLE_SAMPLE, names, ojkit, stdout};
use predicates::str::contains;
use std::collections::BTreeSet;
use std::fs;

type Cell = (i32, i32);

fn explain(problem: &str, input: &str) -> String {
    let picture = stdout(&ojkit("/", "explain").arg(problem).write_stdin(input).assert().success());
    assert!(picture.is_ascii());
    picture
}

fn numbers(text: &str) -> Vec<i32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

/// For each shipped case: its numbers, its answer and its picture.
fn explained(problem: &str) -> Vec<(Vec<i32>, usize, String)> {
    let folder = crate::common::shipped_cases(problem);
    let case = |name: String| {
        let input =
            fs::read_to_string(folder.path(&format!("{}.in", name.strip_suffix(".out")?))).ok()?;
        Some((numbers(&input), folder.read(&name).trim().parse().ok()?, explain(problem, &input)))
    };
    let cases: Vec<_> = names(&folder).into_iter().filter_map(case).collect();
    assert!(cases.len() >= 30);
    cases
}

/// Where a key other than Enter takes the cursor.
fn moved(board: &[i32], (mut row, mut column): Cell, key: &str) -> Cell {
    let (down, right) = match key.trim_start_matches("Ctrl+") {
        "Up" => (-1, 0),
        "Down" => (1, 0),
        "Left" => (0, -1),
        "Right" => (0, 1),
        other => panic!("no such key: {other}"),
    };
    while (0..4).contains(&(row + down)) && (0..4).contains(&(column + right)) {
        (row, column) = (row + down, column + right);
        if !key.starts_with("Ctrl+") || board[(4 * row + column) as usize] != 0 {
            break;
        }
    }
    (row, column)
}

#[test]
fn the_keys_clear_the_board_and_each_drawing_is_the_game_at_that_point() {
    for (values, answer, picture) in explained("card_match") {
        let (mut board, mut cursor, mut presses) =
            (values[..16].to_vec(), (values[16], values[17]), 0);
        let index = |(row, column): Cell| (4 * row + column) as usize;
        for block in picture.split("\n\n").skip(1) {
            let lines: Vec<&str> = block.lines().collect();
            for (at, label) in board.iter().enumerate() {
                let drawn = &lines[at / 4][at % 4 * 3..][..2];
                let bracket = if at == index(cursor) { '[' } else { ' ' };
                assert_eq!(drawn.replace('.', "0"), format!("{bracket}{label}"), "{picture}");
            }
            let mut turned = Vec::new();
            for key in lines[1..3]
                .iter()
                .flat_map(|line| line.split_once(')').unwrap().1.split_whitespace())
            {
                match key {
                    "Enter" => turned.push(index(cursor)),
                    _ => cursor = moved(&board, cursor, key),
                }
                presses += 1;
            }
            let [a, b] = turned[..] else { panic!("{block}") };
            assert!(a != b && board[a] != 0 && board[a] == board[b], "{picture}");
            (board[a], board[b]) = (0, 0);
        }
        assert_eq!((board, presses), (vec![0; 16], answer), "{picture}");
        assert!(picture.starts_with(&format!("{answer} keys")));
    }
}

/// Takes the whole region around `start` out of `marks`, and checks that it bears `letter`.
fn take(marks: &mut [Vec<char>], start: Cell, letter: char) -> Vec<Cell> {
    let (mut region, mut pending) = (Vec::new(), vec![start]);
    while let Some((row, column)) = pending.pop() {
        let mark = marks.get_mut(row as usize).and_then(|row| row.get_mut(column as usize));
        if let Some(mark) = mark.filter(|mark| **mark != '.') {
            assert_eq!(std::mem::replace(mark, '.'), letter);
            region.push((row, column));
            pending.extend([
                (row - 1, column),
                (row + 1, column),
                (row, column - 1),
                (row, column + 1),
            ]);
        }
    }
    region
}

fn outline(cells: &[Cell]) -> BTreeSet<Cell> {
    let first = cells.iter().min().expect("a region that is not used twice");
    cells.iter().map(|cell| (cell.0 - first.0, cell.1 - first.1)).collect()
}

#[test]
fn each_piece_turned_as_listed_fills_the_hole_with_its_letter() {
    for (values, answer, picture) in explained("puzzle_fill") {
        let (n, parts) = (values[0] as usize, picture.split("\n\n").collect::<Vec<_>>());
        let rows =
            parts[1].lines().skip(1).map(|line| line.replace(' ', "").chars().collect::<Vec<_>>());
        let (mut board, mut table): (Vec<_>, Vec<_>) =
            rows.map(|row| (row[..n].to_vec(), row[n..].to_vec())).unzip();
        let holes = board.iter().flatten().map(|&mark| i32::from(mark == '.'));
        let pieces = table.iter().flatten().map(|&mark| i32::from(mark != '.'));
        assert_eq!(holes.chain(pieces).collect::<Vec<_>>(), values[1..]);

        let mut filled = 0;
        for line in parts[2].lines().filter(|line| line.contains("fills hole")) {
            let (letter, listed) =
                (line.chars().next().unwrap(), numbers(&line.replace("not turned", "0")));
            let mut piece = take(&mut table, (listed[1], listed[2]), letter);
            for _ in 0..listed[3] / 90 {
                piece.iter_mut().for_each(|cell| *cell = (cell.1, -cell.0));
            }
            let hole = take(&mut board, (listed[4], listed[5]), letter);
            assert_eq!(
                (outline(&piece), piece.len()),
                (outline(&hole), listed[0] as usize),
                "{line}"
            );
            filled += hole.len();
        }
        assert_eq!(filled, answer, "{picture}");
        assert!(board.iter().chain(&table).flatten().all(|mark| ".#".contains(*mark)));
    }
}

#[test]
fn it_takes_what_the_solvers_take() {
    let pasted = "board = [[1,0,0,3],[2,0,0,0],[0,0,0,2],[3,0,1,0]], r = 1, c = 0";
    assert_eq!(explain("card_match", pasted), explain("card_match", CARD_SAMPLE));
    let pasted = "{{0,0,1},{0,1,0},{1,0,0}}\t{{1,1,0},{1,0,1},{0,1,1}}\t6";
    assert_eq!(explain("puzzle_fill", pasted), explain("puzzle_fill", PUZZLE_SAMPLE));
    assert!(explain("card_match", &"0 ".repeat(18)).starts_with("0 keys"));
    assert!(explain("card_match", "1 2 3 4 5 6 1 7 3 4 8 2 8 7 5 6 1 1").starts_with("44 keys"));
    assert!(explain("puzzle_fill", "2 1 1 1 1 0 0 0 0").starts_with("0 cells"));
}

#[test]
fn bad_input_and_a_grid_too_large_to_draw_are_refused() {
    let refusal = |problem, input: String| {
        ojkit("/", "explain").arg(problem).write_stdin(input).assert().code(2).stdout("")
    };
    refusal("card_match", "1 0 0 3\n2 0 0\n".into()).stderr(contains("line 2: expected 4 values"));
    refusal("puzzle_fill", format!("51 {}", "0 ".repeat(2 * 51 * 51)))
        .stderr(contains("too large"));
}
