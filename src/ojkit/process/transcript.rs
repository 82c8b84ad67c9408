//! The last lines of a dialogue, up to where the interactor ended.

use std::collections::VecDeque;

const LINES_KEPT: usize = 12;
const LONGEST_LINE: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

/// One line of a dialogue.
pub struct Utterance {
    pub speaker: Speaker,
    pub text: Vec<u8>,
    /// The bytes that the solution had said before it.
    start: u64,
}

#[derive(Default)]
pub struct Transcript {
    pub lines: VecDeque<Utterance>,
    pub lines_left_out: usize,
    /// All the bytes that the solution has said, also after the end.
    solution_bytes: u64,
    has_ended: bool,
}

impl Transcript {
    pub(super) fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if !self.has_ended {
                self.add_piece(speaker, piece);
            }
            if speaker == Speaker::Solution {
                self.solution_bytes += piece.len() as u64;
            }
        }
    }

    /// Takes no more lines, since the interactor has ended.
    pub(super) fn end(&mut self) {
        self.has_ended = true;
    }

    /// Drops the solution's lines that lie in its last so many bytes, unless nothing would be left.
    pub(super) fn leave_out_unread(&mut self, bytes: u64) {
        let read = self.solution_bytes.saturating_sub(bytes);
        let was_heard = |line: &Utterance| line.speaker == Speaker::Interactor || line.start < read;
        if self.lines.iter().any(was_heard) {
            self.lines.retain(was_heard);
        }
    }

    fn add_piece(&mut self, speaker: Speaker, piece: &[u8]) {
        match self.lines.back_mut() {
            Some(last) if last.speaker == speaker && !last.text.ends_with(b"\n") => {
                last.text.truncate(LONGEST_LINE);
                last.text.extend(piece);
            }
            _ => {
                let start = self.solution_bytes;
                self.lines.push_back(Utterance { speaker, text: piece.into(), start })
            }
        }
        if self.lines.len() > LINES_KEPT {
            self.lines.pop_front();
            self.lines_left_out += 1;
        }
    }
}
