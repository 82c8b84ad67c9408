//! The rule by which two file names are a pair, whichever tool has named them.
//!
//! The names differ only in one word: `in`, `inp` or `input` against `out`, `output`, `ans` or `answer`.

use std::ops::Range;

const INPUT_WORDS: [&str; 3] = ["in", "inp", "input"];
/// The words for an answer. Of two answers to one input, the one whose word comes first counts.
const ANSWER_WORDS: [&str; 4] = ["out", "output", "ans", "answer"];
/// The ending that Notepad adds to any name.
const TEXT_ENDING: &[u8] = b".txt";
const SEPARATORS: &[u8] = b".-_ ";

/// Which file of a pair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CaseHalf {
    Input,
    Answer,
}

/// The name of a case's file, cut at the word that tells which half it is.
#[derive(Debug, PartialEq)]
pub struct CaseFileName {
    pub half: CaseHalf,
    /// What the names of both files of a pair have in common.
    pub key: Vec<u8>,
    /// The case's name: the file's, without that word.
    pub label: Vec<u8>,
    /// The spelling's priority where a half has two files. The lowest wins.
    pub rank: usize,
    /// Whether the word is the extension, as in `1.in`. No other file is so surely meant as a case
    /// that the lack of its partner is an error.
    pub is_extension: bool,
}

pub fn without_text_ending(name: &[u8]) -> &[u8] {
    let has_ending = name.to_ascii_lowercase().ends_with(TEXT_ENDING);
    &name[..name.len() - if has_ending { TEXT_ENDING.len() } else { 0 }]
}

/// The half that a word stands for, and the word's rank among those for that half.
fn meaning_of(word: &[u8]) -> Option<(CaseHalf, usize)> {
    let rank = |all: &[&str]| all.iter().position(|own| word.eq_ignore_ascii_case(own.as_bytes()));
    let input = rank(&INPUT_WORDS).map(|rank| (CaseHalf::Input, rank));
    input.or(rank(&ANSWER_WORDS).map(|rank| (CaseHalf::Answer, rank)))
}

/// Whether a name is only such a word, as `input.txt` is.
pub fn is_bare_name(name: &str) -> bool {
    meaning_of(without_text_ending(name.as_bytes())).is_some()
}

/// A path without such a word at its start: `a_1.txt` for `input_a_1.txt` or `in/a_1.txt`.
pub fn without_first_word(path: &str) -> &str {
    match words(path.as_bytes()).first() {
        Some(first) if meaning_of(&path.as_bytes()[first.clone()]).is_some() => {
            path[first.end..].trim_start_matches(|c: char| !c.is_alphanumeric())
        }
        _ => path,
    }
}

/// A file's name as that of a case, if it is one. The last such word counts, as in `log-in.out`.
pub fn parse(whole_name: &[u8]) -> Option<CaseFileName> {
    let name = without_text_ending(whole_name);
    let with_meaning = |span: Range<usize>| Some((meaning_of(&name[span.clone()])?, span));
    let ((half, rank), span) = words(name).into_iter().rev().find_map(with_meaning)?;
    let (before, after) = (&name[..span.start], &name[span.end..]);
    if !is_data_ending(after) {
        return None;
    }
    let is_extension = after.is_empty() && before.ends_with(b".") && span.len() <= 3;
    Some(CaseFileName {
        half,
        key: [before, b"/", after].concat(),
        label: if is_extension { before[..before.len() - 1].into() } else { label(before, after) },
        rank: 2 * rank + usize::from(name.len() < whole_name.len()),
        is_extension,
    })
}

/// The spans of a name's words, which are runs of letters. A capital after a small letter starts another, as in `sampleInput`.
fn words(name: &[u8]) -> Vec<Range<usize>> {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic();
    let goes_on = |a: &u8, b: &u8| {
        is_letter(a) && is_letter(b) && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    let mut start = 0;
    let mut spans = Vec::new();
    for run in name.chunk_by(goes_on) {
        spans.push(start..start + run.len());
        start += run.len();
    }
    spans
}

/// Whether a case may end so: `in.1` and `input.dat` are cases, and `input.py` and `1.in.bak` not.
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

/// One byte of a name, or one run of digits. The fields are in the order in which they decide.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortKey {
    byte: u8,
    digit_count: usize,
    digits: Vec<u8>,
}

/// A key that sorts names with runs of digits taken as numbers: 2 comes before 10.
pub fn natural_order(name: &[u8]) -> impl Ord + use<> {
    let key = |run: &[u8]| {
        if !run[0].is_ascii_digit() {
            return SortKey { byte: run[0], digit_count: 0, digits: Vec::new() };
        }
        let digits: Vec<u8> = run.iter().copied().skip_while(|&digit| digit == b'0').collect();
        SortKey { byte: b'0', digit_count: digits.len(), digits }
    };
    let in_one_run = |a: &u8, b: &u8| a.is_ascii_digit() && b.is_ascii_digit();
    name.chunk_by(in_one_run).map(key).collect::<Vec<_>>()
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
            ("SUM.INP", "SUM.OUT", "SUM"),
            ("a.in1", "a.out1", "a-1"),
            ("sampleInput.txt", "sampleOutput.txt", "sample"),
            ("input.txt", "answer.txt", "input"),
        ] {
            let [input, answer] = [input, answer].map(|name| parse(name.as_bytes()).unwrap());
            assert_eq!((input.half, answer.half), (CaseHalf::Input, CaseHalf::Answer));
            assert_eq!((&input.key, &input.label[..]), (&answer.key, label.as_bytes()));
        }
    }

    #[test]
    fn other_files_are_no_cases() {
        for name in ["main.txt", "about.txt", "input.py", "1.in.bak", "1.in~", "inputs.txt"] {
            assert_eq!(parse(name.as_bytes()), None, "{name}");
        }
    }
}
