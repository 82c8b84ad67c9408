//! The card_match solver on every board and cursor, against a table filled from fewer pairs to
//! more. The table takes its moves from the reference and its distances from Floyd-Warshall.

#[allow(dead_code)]
#[path = "../../src/bin/card_match.rs"]
mod solver;

use crate::card_reference::{Board, KEYS, State, shortest_game};
use std::sync::Mutex;
use std::thread;

type Pair = (usize, usize);
/// `table[occupied cells][number of the pairing][cursor]`, for one number of pairs.
type Table = Vec<Vec<[u8; 16]>>;

#[derive(Debug, Default, PartialEq)]
struct Totals {
    inputs: u64,
    sum: u64,
    largest: u8,
}

fn pairings(pairs: usize) -> usize {
    (1..2 * pairs).step_by(2).product()
}

/// Pairing `number` of the occupied cells: its mixed-radix digits choose each first cell's twin.
fn pairing(occupied: usize, mut number: usize) -> Vec<Pair> {
    let mut cells: Vec<usize> = (0..16).filter(|cell| occupied >> cell & 1 == 1).collect();
    let mut pairs = Vec::with_capacity(6);
    while !cells.is_empty() {
        let (first, choices) = (cells.remove(0), cells.len());
        pairs.push((first, cells.remove(number % choices)));
        number /= choices;
    }
    pairs
}

/// The inverse of `pairing`.
fn number_of(mut occupied: usize, pairs: impl Iterator<Item = Pair>) -> usize {
    let (mut number, mut weight) = (0, 1);
    for (first, twin) in pairs {
        occupied ^= 1 << first;
        number += weight * (occupied & ((1 << twin) - 1)).count_ones() as usize;
        weight *= occupied.count_ones() as usize;
        occupied ^= 1 << twin;
    }
    number
}

fn labelled(pairs: &[Pair]) -> Board {
    let mut board = [0; 16];
    for (label, &(a, b)) in (1..).zip(pairs) {
        (board[a], board[b]) = (label, label);
    }
    board
}

fn distances(board: Board) -> [[u8; 16]; 16] {
    let mut distance = [[100; 16]; 16];
    for (from, row) in distance.iter_mut().enumerate() {
        KEYS.iter().for_each(|key| row[State::new(board, from).after(key.1).cursor] = 1);
        row[from] = 0;
    }
    for (via, from, to) in (0..4096).map(|i| (i / 256, i / 16 % 16, i % 16)) {
        distance[from][to] = distance[from][to].min(distance[from][via] + distance[via][to]);
    }
    distance
}

/// The answers for every pairing of the occupied cells, each compared with the solver's.
fn check_pairings(occupied: usize, fewer: &Table) -> Vec<[u8; 16]> {
    let distance = distances(labelled(&pairing(occupied, 0)));
    let check = |number| {
        let pairs = pairing(occupied, number);
        let mut answers = [u8::MAX; 16];
        for &(a, b) in &pairs {
            let rest = occupied ^ 1 << a ^ 1 << b;
            let then = fewer[rest][number_of(rest, pairs.iter().copied().filter(|p| p.0 != a))];
            for (first, second) in [(a, b), (b, a)] {
                let from_first = 1 + distance[first][second] + 1 + then[second];
                for (answer, row) in answers.iter_mut().zip(&distance) {
                    *answer = (row[first] + from_first).min(*answer);
                }
            }
        }
        let board = labelled(&pairs);
        assert_eq!(solver::fewest_presses(&board), answers.map(i16::from), "{board:?}");
        // The table assumes that unequal cards are never worth turning; the search does not.
        if pairs.len() <= 2 || (occupied * 31 + number).is_multiple_of(1009) {
            let cursor = (occupied + number) % 16;
            assert_eq!(shortest_game(board, cursor).len(), answers[cursor].into());
        }
        answers
    };
    (0..pairings(occupied.count_ones() as usize / 2)).map(check).collect()
}

fn check_up_to(most_pairs: u32) -> Vec<Totals> {
    let mut fewer: Table = vec![vec![[0; 16]]];
    let mut all_totals = Vec::new();
    println!("| pairs | inputs | sum of answers | largest answer |\n|---|---|---|---|");
    for pairs in 1..=most_pairs {
        let mut table: Table = vec![Vec::new(); 1 << 16];
        let todo =
            table.iter_mut().enumerate().filter(|(cells, _)| cells.count_ones() == 2 * pairs);
        let todo = Mutex::new(todo);
        let next = || todo.lock().unwrap().next();
        thread::scope(|scope| {
            for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
                scope.spawn(|| {
                    while let Some((occupied, answers)) = next() {
                        *answers = check_pairings(occupied, &fewer);
                    }
                });
            }
        });
        let mut totals = Totals::default();
        for &answer in table.iter().flatten().flatten() {
            totals.inputs += 1;
            totals.sum += u64::from(answer);
            totals.largest = totals.largest.max(answer);
        }
        println!("| {pairs} | {} | {} | {} |", totals.inputs, totals.sum, totals.largest);
        all_totals.push(totals);
        fewer = table;
    }
    all_totals
}

#[test]
fn every_input_of_up_to_three_pairs_is_solved_exactly() {
    let known = [(1_920, 9_188, 6), (87_360, 815_396, 12), (1_921_920, 26_547_068, 17)];
    assert_eq!(check_up_to(3), known.map(|(inputs, sum, largest)| Totals { inputs, sum, largest }));
}

#[test]
#[ignore = "takes over a minute: scripts/prove.sh runs it"]
fn every_legal_input_is_solved_exactly() {
    let totals = check_up_to(6);
    assert_eq!(totals.iter().map(|totals| totals.inputs).sum::<u64>(), 447_416_160);
    assert_eq!(totals[5].largest, 33);
}
