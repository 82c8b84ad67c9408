//! Games to try in place of one that a solution fails on.

use super::game::Game;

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
