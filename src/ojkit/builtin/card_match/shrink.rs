//! Games to try in place of one that a solution fails on.

use super::game::Game;
use crate::base::rng::Rng;

/// Random games per size, for the sizes that have too many games to try them all.
const SAMPLES: usize = 1000;
/// The games of one pair that do not turn or mirror into each other.
const FAMILIES: usize = 252;

/// The game with fewer pairs, or with lower labels. No gap is opened where there was none.
pub fn simpler(game: Game) -> Vec<Game> {
    let labels = game.labels();
    let keep =
        |kept: &dyn Fn(u8) -> bool| game.relabelled(|label| if kept(label) { label } else { 0 });
    let mut games: Vec<Game> = labels.iter().map(|&only| keep(&|label| label == only)).collect();
    games.extend(labels.iter().map(|&gone| keep(&|label| label != gone)));
    // The game as it stands after a pair has been played.
    for cursor in (0..16).filter(|&cell| game.board[cell] != 0) {
        games.push(Game { cursor, ..keep(&|label| label != game.board[cursor]) });
    }
    games.extend(games.clone().into_iter().map(Game::without_gaps));

    let place = |label: u8| labels.iter().take_while(|&&other| other != label).count() as u8;
    games.push(game.relabelled(|label| place(label) + 1));
    for &high in labels.iter().filter(|&&label| !labels.contains(&(label - 1))) {
        games.push(game.relabelled(|label| label - u8::from(label == high)));
    }
    games.retain(|other| game.has_gap() || !other.has_gap());
    games
}

/// Every game of one pair, and random ones of each further size below the game's. The search may
/// end early, so the random ones come right after one game of each family.
pub fn unrelated(game: Game) -> Vec<Game> {
    let mut labels = game.labels();
    labels.sort_unstable();
    let first_labels = |pairs: usize| {
        if game.has_gap() {
            labels[labels.len() - pairs..].to_vec()
        } else {
            labels[..pairs].to_vec()
        }
    };
    let mut games = one_pair(first_labels(1)[0]);
    let mut rng = Rng::new(0);
    let sizes = (0..SAMPLES).flat_map(|_| 2..labels.len());
    games
        .splice(FAMILIES..FAMILIES, sizes.map(|pairs| Game::dealt(&first_labels(pairs), &mut rng)));
    games
}

/// All 1,920 games. One of each family that turns or mirrors into itself comes first, so a
/// mistake that does not depend on direction shows within about an eighth of the runs.
fn one_pair(label: u8) -> Vec<Game> {
    let game = |[a, b, cursor]: [usize; 3]| Game {
        board: std::array::from_fn(|cell| if cell == a || cell == b { label } else { 0 }),
        cursor,
    };
    let image = |cell: usize, symmetry: usize| {
        let flipped = cell ^ [0, 3, 12, 15][symmetry % 4];
        if symmetry < 4 { flipped } else { flipped % 4 * 4 + flipped / 4 }
    };
    let mut all: Vec<[usize; 3]> = (0..4096).map(|i| [i / 256, i / 16 % 16, i % 16]).collect();
    all.retain(|[a, b, _]| a < b);
    all.sort_by_cached_key(|&cells| {
        (1..8).any(|symmetry| game(cells.map(|cell| image(cell, symmetry))) < game(cells))
    });
    all.into_iter().map(game).collect()
}
