//! A board with its cursor.

use super::reference::Board;
use crate::base::rng::Rng;

/// The official limit, on pairs and on labels.
pub const MAX_PAIRS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Game {
    pub board: Board,
    pub cursor: usize,
}

impl Game {
    pub fn dealt(labels: &[u8], rng: &mut Rng) -> Game {
        let mut board = std::array::from_fn(|cell| labels.get(cell / 2).copied().unwrap_or(0));
        rng.shuffle(&mut board);
        Game { board, cursor: rng.below(16) }
    }

    /// The labels in the order in which they first appear.
    pub fn labels(self) -> Vec<u8> {
        let is_first = |&cell: &usize| !self.board[..cell].contains(&self.board[cell]);
        (0..16).filter(is_first).map(|cell| self.board[cell]).filter(|&label| label != 0).collect()
    }

    /// The game with each card's label changed; 0 takes the card away.
    pub fn relabelled(self, change: impl Fn(u8) -> u8) -> Game {
        Game { board: self.board.map(|label| if label == 0 { 0 } else { change(label) }), ..self }
    }

    /// Whether its labels are other than 1 to k.
    pub fn has_gap(self) -> bool {
        self.without_gaps() != self
    }

    /// The game with labels 1 to k, in their old order.
    pub fn without_gaps(self) -> Game {
        let labels = self.labels();
        self.relabelled(|label| labels.iter().filter(|&&other| other <= label).count() as u8)
    }
}
