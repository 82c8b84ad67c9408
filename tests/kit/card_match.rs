//! The card_match binary against published answers and the search over single keys.

use crate::card_reference as reference;
use crate::common::{assert_answer, rows};

fn plain(board: &reference::Board, cursor: usize) -> String {
    format!("{}{} {}\n", rows(board.chunks(4)), cursor / 4, cursor % 4)
}

#[test]
fn solver_and_reference_give_the_known_answers() {
    for (board, cursor, answer) in [
        ([1, 0, 0, 3, 2, 0, 0, 0, 0, 0, 0, 2, 3, 0, 1, 0], 4, 14),
        ([3, 0, 0, 2, 0, 0, 1, 0, 0, 1, 0, 0, 2, 0, 0, 3], 1, 16),
        ([0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0], 6, 6),
        ([1, 2, 3, 4, 0, 1, 5, 6, 6, 4, 2, 0, 5, 3, 0, 0], 11, 33),
        ([1, 2, 3, 4, 5, 6, 1, 7, 3, 4, 8, 2, 8, 7, 5, 6], 5, 44),
        ([0; 16], 9, 0),
    ] {
        assert_answer("card_match", plain(&board, cursor), answer);
        assert_eq!(reference::shortest_game(board, cursor).len(), answer);
    }
}

#[test]
fn solver_agrees_with_the_reference_on_random_boards_of_up_to_eight_pairs() {
    try_random_boards(135);
}

#[test]
#[ignore = "slow: .ci/release runs it"]
fn the_same_holds_for_many_more_boards() {
    try_random_boards(450);
}

fn try_random_boards(rounds: usize) {
    let mut rng = crate::rng::Rng::new(72415);
    for round in 0..rounds {
        let mut labels = [1, 2, 3, 4, 5, 6, 7, 8];
        rng.shuffle(&mut labels);
        let mut board = std::array::from_fn(|i| if i / 2 < round % 9 { labels[i / 2] } else { 0 });
        rng.shuffle(&mut board);
        let cursor = rng.below(16);
        let answer = reference::shortest_game(board, cursor).len();
        assert_answer("card_match", plain(&board, cursor), answer);
    }
}
