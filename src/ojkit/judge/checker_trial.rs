//! The spoiled outputs on which a checker is tried, and what it has made of them so far.
//!
//! A sound checker may accept one on some case: an empty list can be right, and a failed read
//! leaves the 0 that is the answer. So it only has to reject each kind once.

use crate::base::text::lines;
use std::collections::BTreeMap;

/// A number that is beyond the usual limits. It fits an `int`, so that a helper cannot reject it
/// merely by failing to read it.
pub const WRONG_NUMBER: &str = "-2109876543";
/// The number of spoiled outputs that a checker may accept before it is given up.
const MOST_ACCEPTED: usize = 200;

/// A way to make a right output wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spoil {
    Emptied,
    /// The last word of the longest line is replaced. That is more often data than a count or a YES.
    WordReplaced,
}

#[derive(Default)]
pub struct Trials {
    /// For each spoil that was tried, `None` once it was rejected, and until then the complaint.
    complaints: BTreeMap<Spoil, Option<String>>,
    accepted_count: usize,
    /// The most words in a right output so far.
    most_words: usize,
    /// Whether it has accepted an answer or an output.
    has_accepted: bool,
    /// The complaint about an answer that it has rejected.
    rejected_answer: Option<String>,
}

impl Spoil {
    pub fn applied_to(self, output: &[u8]) -> Vec<u8> {
        if self == Spoil::Emptied {
            return Vec::new();
        }
        let (mut start, mut most_words, mut word_end) = (0, 0, 0);
        for line in lines(output) {
            if word_count(line) >= most_words {
                most_words = word_count(line);
                word_end = start + line.trim_ascii_end().len();
            }
            start += line.len() + 1;
        }
        let before = output[..word_end].iter().rposition(u8::is_ascii_whitespace);
        let word_start = before.map_or(0, |space| space + 1);
        [&output[..word_start], WRONG_NUMBER.as_bytes(), &output[word_end..]].concat()
    }

    pub fn description(self) -> String {
        match self {
            Spoil::Emptied => "an empty output".into(),
            Spoil::WordReplaced => {
                format!("an output in which one word is replaced by {WRONG_NUMBER}")
            }
        }
    }
}

fn word_count(text: &[u8]) -> usize {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count()
}

impl Trials {
    /// The spoils to try on an output that the checker has accepted. A replaced word must be rejected
    /// in the longest output, since a short one, such as a NO, leaves most of a checker unused.
    pub fn due_for(&mut self, right: &[u8]) -> Vec<Spoil> {
        let words = word_count(right);
        if words > self.most_words {
            self.most_words = words;
            self.complaints.remove(&Spoil::WordReplaced);
        }
        self.has_accepted = true;
        let mut due = Vec::new();
        if words > 0 && !self.has_rejected(Spoil::Emptied) {
            due.push(Spoil::Emptied);
        }
        if words == self.most_words && !self.has_rejected(Spoil::WordReplaced) {
            due.push(Spoil::WordReplaced);
        }
        due
    }

    pub fn note_rejected(&mut self, spoil: Spoil) {
        self.complaints.insert(spoil, None);
    }

    pub fn note_accepted(&mut self, spoil: Spoil, complaint: String) {
        self.accepted_count += 1;
        self.complaints.entry(spoil).or_insert(Some(complaint));
    }

    pub fn note_rejected_answer(&mut self, complaint: String) {
        self.rejected_answer.get_or_insert(complaint);
    }

    fn has_rejected(&self, spoil: Spoil) -> bool {
        self.complaints.get(&spoil).is_some_and(Option::is_none)
    }

    pub fn is_passed(&self) -> bool {
        self.has_rejected(Spoil::Emptied) && self.has_rejected(Spoil::WordReplaced)
    }

    pub fn are_used_up(&self) -> bool {
        self.accepted_count >= MOST_ACCEPTED
    }

    /// The complaint about a spoil that was accepted every time, if there is one.
    pub fn never_rejected(&self) -> Option<String> {
        self.complaints.values().flatten().next().cloned()
    }

    /// The complaint about a checker that has rejected an answer, and has accepted nothing.
    pub fn rejected_every_answer(&self) -> Option<String> {
        self.rejected_answer.clone().filter(|_| !self.has_accepted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_word_of_the_longest_line_is_replaced() {
        for (right, spoiled) in [
            ("YES\n1 2 3 \r\n4\n", "YES\n1 2 X \r\n4\n"),
            ("1\n2\n\n", "1\nX\n\n"),
            ("7", "X"),
            ("", "X"),
        ] {
            let made = Spoil::WordReplaced.applied_to(right.as_bytes());
            assert_eq!(String::from_utf8(made).unwrap(), spoiled.replace('X', WRONG_NUMBER));
        }
    }

    #[test]
    fn one_rejection_of_each_spoil_is_enough_until_a_longer_output_comes() {
        let mut trials = Trials::default();
        assert_eq!(trials.due_for(b"0"), [Spoil::Emptied, Spoil::WordReplaced]);
        trials.note_accepted(Spoil::Emptied, "lax".into());
        trials.note_rejected(Spoil::WordReplaced);
        assert_eq!(trials.never_rejected().as_deref(), Some("lax"));

        assert_eq!(trials.due_for(b"5"), [Spoil::Emptied]);
        trials.note_rejected(Spoil::Emptied);
        assert_eq!((trials.is_passed(), trials.never_rejected()), (true, None));
        assert_eq!(trials.due_for(b"6"), []);
        assert_eq!(trials.due_for(b"6 7"), [Spoil::WordReplaced]);
        trials.note_accepted(Spoil::WordReplaced, "lax".into());
        assert_eq!(trials.due_for(b"6"), []);
        assert_eq!(trials.never_rejected().as_deref(), Some("lax"));
    }
}
