//! An output that answers several tests, as a list of lines or words.

use crate::judge::Comparison;
use std::ops::Range;

/// The items that must agree before a place counts as the start of the later tests' answers.
const ENOUGH_ALIKE: usize = 8;
/// The items that are compared at each such place.
const MOST_ALIKE: usize = 64;

/// The lines of an output, or its words if only those count. Each keeps the white space after it.
#[derive(Clone)]
pub struct Answers {
    items: Vec<Vec<u8>>,
    comparison: Comparison,
}

impl Answers {
    pub fn new(text: &[u8], comparison: Comparison) -> Answers {
        let ends_an_item =
            |byte: &u8| *byte == b'\n' || comparison.tokens && byte.is_ascii_whitespace();
        let mut items: Vec<Vec<u8>> = Vec::new();
        for piece in text.split_inclusive(ends_an_item) {
            match (piece.trim_ascii().is_empty(), items.last_mut()) {
                (false, _) => items.push(piece.into()),
                (true, Some(last)) => last.extend(piece),
                (true, None) => {}
            }
        }
        Answers { items, comparison }
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    fn text(&self) -> Vec<u8> {
        self.items.concat()
    }

    pub fn part(&self, items: Range<usize>) -> Answers {
        Answers { items: self.items.get(items).unwrap_or_default().into(), ..*self }
    }

    pub fn append(&mut self, more: Answers) {
        self.items.extend(more.items);
    }

    pub fn is_same(&self, actual: &Answers) -> bool {
        self.len() == actual.len() && self.has_at(0, actual)
    }

    /// How an output differs from it by the problem's own rule, for which blank lines may count.
    pub fn mismatch(&self, actual: &Answers) -> Option<String> {
        self.comparison.mismatch_of_texts(&self.text(), &actual.text())
    }

    /// Whether it goes on with `actual` from this item.
    pub fn has_at(&self, start: usize, actual: &Answers) -> bool {
        self.alike_from(start, &actual.items) == actual.len()
    }

    /// Whether `actual` is what it has right before this item.
    pub fn has_before(&self, end: usize, actual: &Answers) -> bool {
        end.checked_sub(actual.len()).is_some_and(|start| self.has_at(start, actual))
    }

    /// The one place after `start` from which it goes on as `later` does, at least for a while.
    pub fn place_of(&self, later: &Answers, start: usize) -> Option<usize> {
        if self.has_before(self.len(), later) {
            return Some(self.len() - later.len()).filter(|&place| place > start);
        }
        let beginning = &later.items[..later.len().min(MOST_ALIKE)];
        let places = start + 1..self.len();
        let lengths = Vec::from_iter(places.clone().map(|at| self.alike_from(at, beginning)));
        let longest = *lengths.iter().max().filter(|&&length| length >= ENOUGH_ALIKE)?;
        let mut best = places.zip(lengths).filter(|&(_, length)| length == longest);
        match (best.next(), best.next()) {
            (Some((place, _)), None) => Some(place),
            _ => None,
        }
    }

    fn alike_from(&self, start: usize, actual: &[Vec<u8>]) -> usize {
        let is_same = |(wanted, found): &(&Vec<u8>, &Vec<u8>)| {
            self.comparison.is_same_item(wanted.trim_ascii_end(), found.trim_ascii_end())
        };
        self.items.iter().skip(start).zip(actual).take_while(is_same).count()
    }

    /// The first item of each line.
    pub fn line_starts(&self) -> Vec<usize> {
        let starts_a_line = |&at: &usize| at == 0 || self.items[at - 1].contains(&b'\n');
        (0..self.len()).filter(starts_a_line).collect()
    }

    /// The items of each test's answer, if each has its number or is one line.
    pub fn of_each_test(&self, tests: usize) -> Option<Vec<Range<usize>>> {
        let starts = [self.numbered_lines(), self.line_starts()]
            .into_iter()
            .find(|starts| starts.len() == tests)?;
        let ends = starts.iter().skip(1).copied().chain([self.len()]);
        Some(starts.iter().zip(ends).map(|(&start, end)| start..end).collect())
    }

    /// The starts of the lines that begin as `#1`, `#2` or as `Case 1:`, `Case 2:`, and so on.
    pub fn numbered_lines(&self) -> Vec<usize> {
        let Some((label, 1)) = self.label_at(0) else { return Vec::new() };
        let mut starts = Vec::new();
        for start in self.line_starts() {
            if self.label_at(start) == Some((label.clone(), starts.len() + 1)) {
                starts.push(start);
            }
        }
        starts
    }

    /// The words and the number that a line starts with, such as `Case #` and 7.
    fn label_at(&self, start: usize) -> Option<(String, usize)> {
        let bytes = self.items.get(start..)?.iter().flatten().take(40);
        let line = String::from_iter(bytes.map(|&byte| char::from(byte)));
        let (label, rest) = line.split_at(line.find(|letter: char| letter.is_ascii_digit())?);
        let number = rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()?;
        let is_a_label = label.contains(|letter: char| letter == '#' || letter.is_alphabetic());
        (is_a_label && !label.contains('\n')).then(|| (label.into(), number))
    }

    /// A numbered answer as it would be if its test were the first.
    pub fn as_the_first(&self, number: usize) -> Answers {
        let text = self.text();
        match self.label_at(0) {
            Some((label, own)) if own == number => {
                let (label, rest) = text.split_at(label.chars().count());
                let after_number =
                    &rest[rest.iter().take_while(|own| own.is_ascii_digit()).count()..];
                Answers::new(&[label, b"1", after_number].concat(), self.comparison)
            }
            _ => self.clone(),
        }
    }
}
