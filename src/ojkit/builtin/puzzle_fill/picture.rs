//! Draws a best filling: board and table side by side, each piece marked like its hole.

use super::puzzle::Puzzle;
use super::reference::{Region, fill};
use crate::base::paint::{Colour, Palette};
use crate::base::text::counted;

const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const COLOURS: [Colour; 5] =
    [Colour::Green, Colour::Cyan, Colour::Yellow, Colour::Magenta, Colour::Blue];
const TURNS: [&str; 4] =
    ["not turned", "turned 90 clockwise", "turned 180", "turned 270 clockwise"];
/// The largest n at which both grids fit in 80 columns with a space between cells.
const MAX_SPACED: usize = 18;

pub fn draw(puzzle: &Puzzle, palette: Palette) -> String {
    let filling = fill(&puzzle.board, &puzzle.table);
    let unused = palette.paint(Colour::Red, "#");
    let mut hole_marks = vec![unused.clone(); filling.holes.len()];
    let mut piece_marks = vec![unused.clone(); filling.pieces.len()];
    let mut list = String::new();
    for (index, placement) in filling.placements.iter().enumerate() {
        let letter = char::from(LETTERS[index % LETTERS.len()]).to_string();
        let mark = palette.paint(COLOURS[index % COLOURS.len()], &letter);
        let (hole, piece) = (&filling.holes[placement.hole], &filling.pieces[placement.piece]);
        let (cells, turn) = (counted(hole.len(), "cell"), TURNS[placement.turns]);
        list += &format!(
            "{mark}  {cells}: piece at {:?}, {turn}, fills hole at {:?}\n",
            piece[0], hole[0]
        );
        hole_marks[placement.hole] = mark.clone();
        piece_marks[placement.piece] = mark;
    }
    let placed = filling.placements.len();
    if placed > LETTERS.len() {
        list += "Letters repeat; the list tells their places apart.\n";
    }
    let (holes, pieces) = (filling.holes.len() - placed, filling.pieces.len() - placed);
    let (holes, pieces) = (counted(holes, "hole"), counted(pieces, "piece"));
    list += &format!("{unused}  {holes} left open, {pieces} unused\n");

    let (n, title) = (puzzle.n(), "game_board");
    let space = if n <= MAX_SPACED { " " } else { "" };
    let width = n + (n - 1) * space.len();
    let gap = " ".repeat(title.len().saturating_sub(width) + 4);
    let mut text =
        format!("{} can be filled.\n\n{title:width$}    table\n", counted(filling.cells(), "cell"));
    let board = marked(n, &filling.holes, &hole_marks);
    for (left, right) in board.iter().zip(marked(n, &filling.pieces, &piece_marks)) {
        text += &format!("{}{gap}{}\n", left.join(space), right.join(space));
    }
    text + "\n" + &list
}

fn marked<'a>(n: usize, regions: &[Region], marks: &'a [String]) -> Vec<Vec<&'a str>> {
    let mut grid = vec![vec!["."; n]; n];
    for (region, mark) in regions.iter().zip(marks) {
        region.iter().for_each(|&(row, column)| grid[row as usize][column as usize] = mark);
    }
    grid
}
