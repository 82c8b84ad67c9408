//! The one rule by which two files are a pair, whichever tool has named them.
//!
//! Their names differ only in one word: `in` or `input` against `out`, `output`, `ans` or `answer`.

use std::ops::Range;

const INPUT_WORDS: [&str; 2] = ["in", "input"];
/// Of two answers to one input, the one whose word comes first here counts.
const ANSWER_WORDS: [&str; 4] = ["out", "output", "ans", "answer"];
/// Notepad adds this to any name.
const TEXT_ENDING: &[u8] = b".txt";
const SEPARATORS: &[u8] = b".-_ ";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CaseHalf {
    Input,
    Answer,
}

/// A name that is cut at the word which tells its side.
#[derive(Debug, PartialEq)]
pub struct CaseFileName {
    pub side: CaseHalf,
    /// The same for both files of a pair.
    pub key: Vec<u8>,
    /// The name without that word, for the case to go by.
    pub label: Vec<u8>,
    /// Lower for the spelling that wins where a side has two files.
    pub rank: usize,
    /// Whether the word is the extension, as in `1.in`. No other file is so surely meant as a case
    /// that the lack of its partner is an error.
    pub is_extension: bool,
}

pub fn without_text_ending(name: &[u8]) -> &[u8] {
    let has_ending = name.to_ascii_lowercase().ends_with(TEXT_ENDING);
    &name[..name.len() - if has_ending { TEXT_ENDING.len() } else { 0 }]
}

/// The last such word counts, as in `log-in.out`.
pub fn marked(whole_name: &[u8]) -> Option<CaseFileName> {
    let name = without_text_ending(whole_name);
    let with_side = |place: Range<usize>| {
        let rank = |words: &[&str]| {
            words.iter().position(|word| name[place.clone()].eq_ignore_ascii_case(word.as_bytes()))
        };
        let input = rank(&INPUT_WORDS).map(|rank| (CaseHalf::Input, rank));
        Some((input.or(rank(&ANSWER_WORDS).map(|rank| (CaseHalf::Answer, rank)))?, place))
    };
    let ((side, rank), place) = words(name).into_iter().rev().find_map(with_side)?;
    let (before, after) = (&name[..place.start], &name[place.end..]);
    if !is_data_ending(after) {
        return None;
    }
    let is_extension = after.is_empty() && before.ends_with(b".") && place.len() <= 3;
    Some(CaseFileName {
        side,
        key: [before, b"/", after].concat(),
        label: if is_extension { before[..before.len() - 1].into() } else { label(before, after) },
        rank: 2 * rank + usize::from(name.len() < whole_name.len()),
        is_extension,
    })
}

/// The runs of letters. A capital after a small letter starts another, as in `sampleInput`.
fn words(name: &[u8]) -> Vec<Range<usize>> {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic();
    let goes_on = |a: &u8, b: &u8| {
        is_letter(a) && is_letter(b) && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    let mut start = 0;
    let mut places = Vec::new();
    for run in name.chunk_by(goes_on) {
        places.push(start..start + run.len());
        start += run.len();
    }
    places
}

/// `input.py` and `1.in.bak` are no cases, and `in.1` and `input.dat` are.
fn is_data_ending(after_the_word: &[u8]) -> bool {
    let Some(dot) = after_the_word.iter().rposition(|&byte| byte == b'.') else {
        return !after_the_word.ends_with(b"~");
    };
    let extension = &after_the_word[dot + 1..];
    extension.eq_ignore_ascii_case(b"dat") || extension.iter().any(u8::is_ascii_digit)
}

fn label(before: &[u8], after: &[u8]) -> Vec<u8> {
    let parts =
        [before, after].into_iter().flat_map(|part| part.split(|byte| SEPARATORS.contains(byte)));
    let label = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&b'-');
    if label.is_empty() { b"input".into() } else { label }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_names_that_differ_in_one_such_word_are_a_pair() {
        for (input, answer, label) in [
            ("1.in", "1.ANS", "1"),
            ("a.b.in.txt", "a.b.out", "a.b"),
            ("log-in.in", "log-in.out", "log-in"),
            ("in1.txt", "ans1.txt", "1"),
            ("a_input0.txt", "a_output0.txt", "a-0"),
            ("a.in1", "a.out1", "a-1"),
            ("sampleInput.txt", "sampleOutput.txt", "sample"),
            ("input.txt", "answer.txt", "input"),
        ] {
            let [input, answer] = [input, answer].map(|name| marked(name.as_bytes()).unwrap());
            assert_eq!((input.side, answer.side), (CaseHalf::Input, CaseHalf::Answer));
            assert_eq!((&input.key, &input.label[..]), (&answer.key, label.as_bytes()));
        }
    }

    #[test]
    fn other_files_are_no_cases() {
        for name in ["main.txt", "about.txt", "input.py", "1.in.bak", "1.in~", "inputs.txt"] {
            assert_eq!(marked(name.as_bytes()), None, "{name}");
        }
    }
}
