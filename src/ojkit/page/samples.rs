//! The samples of a stdin problem, under their headings on a page that was pasted or saved.

use super::markup::{heading_letters, is_marked_heading, without_tags};
use crate::value::literal::Parsed;

/// Headings as `heading_letters` gives them, without their number.
const INPUT_HEADINGS: [&str; 5] =
    ["예제입력", "입력예제", "입력예시", "sampleinput", "exampleinput"];
const OUTPUT_HEADINGS: [&str; 5] =
    ["예제출력", "출력예제", "출력예시", "sampleoutput", "exampleoutput"];
/// The headings that may follow the samples on a page.
const LATER_HEADINGS: [&str; 10] = [
    "힌트",
    "노트",
    "출처",
    "알고리즘분류",
    "입출력예설명",
    "예제설명",
    "hint",
    "note",
    "explanation",
    "source",
];
const COPY_BUTTONS: [&str; 2] = ["복사", "copy"];
/// The fewest words that are taken for prose.
const WORDS_OF_PROSE: usize = 3;

/// An input and its answer, as a page gives them.
#[derive(Debug, PartialEq)]
pub struct Sample {
    pub input: String,
    pub answer: String,
    /// The line from which the text below the answer was taken for prose, if any was.
    pub prose_from: Option<usize>,
}

/// A line of the page, with its number from 1.
#[derive(Clone, Copy)]
struct PageLine<'a> {
    number: usize,
    text: &'a str,
}

/// Which half of a sample a heading stands for.
#[derive(Clone, Copy, PartialEq)]
enum SampleSide {
    Input,
    Output,
}

/// A heading and the lines below it.
struct SampleSection<'a> {
    side: SampleSide,
    heading: PageLine<'a>,
    lines: Vec<PageLine<'a>>,
}

/// The samples of a page. `None` if it has no heading of a sample.
pub fn find(page: &str) -> Option<Parsed<Vec<Sample>>> {
    let sections = sections(page);
    let has_inputs = sections.iter().any(|section| section.side == SampleSide::Input);
    let mut rest = &sections[..];
    let mut samples = Vec::new();
    while let [first, others @ ..] = rest {
        let sample = match (first.side, others.first()) {
            (SampleSide::Input, Some(output)) if output.side == SampleSide::Output => {
                rest = &others[1..];
                output.as_answer_to(first.as_input())
            }
            (SampleSide::Output, _) if !has_inputs => {
                rest = others;
                first.as_answer_to(String::new())
            }
            _ => {
                return Some(Err(format!(
                    "line {}: this is only half a sample",
                    first.heading.number
                )));
            }
        };
        samples.push(sample);
    }
    (!samples.is_empty()).then(|| samples.into_iter().collect())
}

fn sections(page: &str) -> Vec<SampleSection<'_>> {
    let mut sections: Vec<SampleSection> = Vec::new();
    for line in lines(page) {
        let awaits_output =
            sections.last().is_some_and(|section| section.side == SampleSide::Input);
        if let Some(side) = side_headed_by(line.text, awaits_output) {
            sections.push(SampleSection { side, heading: line, lines: Vec::new() });
        } else if let Some(section) = sections.last_mut() {
            section.lines.push(line);
        }
    }
    sections
}

/// The lines of a page. A block of HTML starts a line of its own, even if its heading stands before
/// it.
fn lines(page: &str) -> impl Iterator<Item = PageLine<'_>> {
    (1..).zip(page.lines()).flat_map(|(number, text)| {
        let pieces = match text.find("<pre") {
            Some(at @ 1..) => vec![&text[..at], &text[at..]],
            _ => vec![text],
        };
        pieces.into_iter().map(move |text| PageLine { number, text })
    })
}

/// The half of a sample that a line is the heading of, if it is one.
fn side_headed_by(line: &str, awaits_output: bool) -> Option<SampleSide> {
    let letters = heading_letters(line);
    let bare =
        COPY_BUTTONS.iter().find_map(|button| letters.strip_suffix(button)).unwrap_or(&letters);
    let name = bare.trim_end_matches(char::is_numeric);
    // Without a number, these two also head the description of the format.
    let is_numbered = name != bare && line.contains('#');
    if INPUT_HEADINGS.contains(&name) || name == "입력" && is_numbered {
        return Some(SampleSide::Input);
    }
    let is_output =
        OUTPUT_HEADINGS.contains(&name) || name == "출력" && (is_numbered || awaits_output);
    is_output.then_some(SampleSide::Output)
}

impl<'a> SampleSection<'a> {
    fn as_input(&self) -> String {
        self.block().unwrap_or_else(|| joined(self.body()))
    }

    fn as_answer_to(&self, input: String) -> Parsed<Sample> {
        if let Some(answer) = self.block() {
            return Ok(Sample { input, answer, prose_from: None });
        }
        let body = self.body();
        let body =
            &body[..body.iter().position(|line| is_later_heading(line.text)).unwrap_or(body.len())];
        let length = length_of_answer(body, &input).map_err(|line| {
            format!("line {line}: cannot tell whether this is part of the answer; delete it, or put the answer between two lines of ```")
        })?;
        let prose_from = body.get(length).map(|line| line.number);
        Ok(Sample { answer: joined(&body[..length]), input, prose_from })
    }

    /// The lines from the first that is not blank, a tag or a copy button.
    fn body(&self) -> &[PageLine<'a>] {
        let is_filler = |line: &&PageLine| {
            let text = line.text.trim();
            let is_tag = text.starts_with('<')
                && text.contains(char::is_alphabetic)
                && !text.starts_with("<pre");
            let shown = if is_tag { without_tags(text, |_| true) } else { text.into() };
            shown.trim().is_empty() || COPY_BUTTONS.contains(&shown.trim().to_lowercase().as_str())
        };
        &self.lines[self.lines.iter().take_while(is_filler).count()..]
    }

    /// The text of the code block or the comment that the section starts with.
    fn block(&self) -> Option<String> {
        let (first, rest) = self.body().split_first()?;
        let is_fence = |line: &PageLine| line.text.trim_start().starts_with("```");
        if is_fence(first) {
            return Some(joined(&rest[..rest.iter().position(is_fence).unwrap_or(rest.len())]));
        }
        if let Some(margin) = self.margin_of(first.text) {
            let inside = |line: &PageLine<'a>| {
                let text = line
                    .text
                    .strip_prefix(margin)
                    .or((line.text.trim() == margin.trim()).then_some(""))?;
                Some(PageLine { text, ..*line })
            };
            return Some(joined(&self.body().iter().map_while(inside).collect::<Vec<_>>()));
        }
        if !first.text.starts_with("<pre") {
            return None;
        }
        let html = joined(self.body());
        let text = without_tags(html.split("</pre>").next()?, |name| {
            ["pre", "code", "span"].contains(&name)
        });
        Some(text.trim_matches('\n').to_owned() + "\n")
    }

    /// What stands in front of each line: Markdown's indent, or the heading's own comment mark.
    fn margin_of(&self, first_line: &str) -> Option<&'static str> {
        let is_markdown = self.heading.text.starts_with(['#', '*']);
        let indents: &[&str] = if is_markdown { &["    ", "\t"] } else { &[] };
        let marks = ["# ", "// ", " * ", "> "]
            .into_iter()
            .filter(|mark| self.heading.text.starts_with(mark));
        indents.iter().copied().chain(marks).find(|margin| first_line.starts_with(margin))
    }
}

fn is_later_heading(line: &str) -> bool {
    let letters = heading_letters(line);
    let is_marked =
        is_marked_heading(line) && line.contains(' ') && line.contains(char::is_alphabetic);
    is_marked || LATER_HEADINGS.contains(&letters.trim_end_matches(char::is_numeric))
}

/// How many of the lines are the answer. The error is the number of a line that may be either.
fn length_of_answer(lines: &[PageLine], input: &str) -> Result<usize, usize> {
    let is_sentence =
        |line: &PageLine| is_prose(line.text, input) && line.text.trim_end().ends_with(['.', ':']);
    let length = match lines.iter().position(|line| is_prose(line.text, input)) {
        None => lines.len(),
        // An answer in words may go on in words, but not in sentences.
        Some(0) => {
            return match lines[1..].iter().find(|line| is_sentence(line)) {
                Some(sentence) => Err(sentence.number),
                None => Ok(lines.len()),
            };
        }
        Some(at) if is_sentence(&lines[at]) => at,
        Some(at) => return Err(lines[at].number),
    };
    match first_odd_line(&lines[..length]) {
        Some(number) => Err(number),
        None => Ok(length),
    }
}

/// The number of the first line that has a mark of a short remark, such as `1 + 2 = 3.`, which the
/// first line lacks.
fn first_odd_line(lines: &[PageLine]) -> Option<usize> {
    let first = lines.first()?.text.trim_end();
    let is_odd = |above: &str, line: &str| {
        let is_row_of_a_grid = line.len() == above.len();
        let has_full_stop =
            line.ends_with('.') && !first.ends_with('.') && line.contains(char::is_alphanumeric);
        let has_equation =
            line.contains('=') && !first.contains('=') && line.contains(char::is_numeric);
        let starts_paragraph = above.is_empty()
            && line.contains(char::is_alphabetic)
            && !first.contains(char::is_alphabetic);
        !is_row_of_a_grid && (has_full_stop || has_equation || starts_paragraph)
    };
    let odd =
        lines.windows(2).find(|pair| is_odd(pair[0].text.trim_end(), pair[1].text.trim_end()));
    odd.map(|pair| pair[1].number)
}

/// Whether a line reads as prose. Words that the input has too are data, and do not count.
fn is_prose(line: &str, input: &str) -> bool {
    let is_word = |word: &&str| {
        let letters = word.chars().filter(|c| c.is_alphabetic());
        letters.map(char::len_utf8).sum::<usize>() > 1 && !input.contains(word)
    };
    let words: std::collections::BTreeSet<&str> = line.split_whitespace().filter(is_word).collect();
    words.len() >= WORDS_OF_PROSE || line.trim_end().ends_with("다.")
}

/// The lines as one text, without blank lines at the end.
fn joined(lines: &[PageLine]) -> String {
    let length =
        lines.iter().rposition(|line| !line.text.trim().is_empty()).map_or(0, |last| last + 1);
    lines[..length].iter().map(|line| line.text.replace('\u{a0}', " ") + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(page: &str) -> Vec<[String; 2]> {
        let samples = find(page).unwrap().unwrap();
        samples.into_iter().map(|sample| [sample.input, sample.answer]).collect()
    }

    #[test]
    fn every_kind_of_page_gives_the_same_samples() {
        for page in [
            "입력\n두 수\n출력\n합\n예제 입력 1  복사\n1 2\n예제 출력 1  복사\n3\n1과 2를 더하면 3이다.\n\n예제 입력 2 \n0\n예제 출력 2 \n *\n출처\n대회",
            "입력 #1\n\n1 2\n출력 #1\n\n3\n입력 #2\n\n0\n출력\n\n *\n입출력 예 설명\n입출력 예 #1\n",
            "Sample Input 1\nCopy\n1 2\nSample Output 1\nCopy\n3\nThe sum of the two is 3.\n\nSample Input 2\n0\nSample Output 2\n *",
            "### 예제 입력 1\n```\n1 2\n```\n### 예제 출력 1\n\n```text\n3\n```\n설명\n**예제 입력 2**\n0\n**예제 출력 2**\n *\n## 풀이\n1",
            "## 예제 입력 1\n\n    1 2\n\n## 예제 출력 1\n\n    3\n\n끝\n// 예제 입력 2\n// 0\n// 예제 출력 2\n//  *\nint main() {}",
            "<h3>Sample Input 1</h3><pre>1 2\n</pre>\n<h3>Sample Output 1</h3><pre>\n3</pre>\n<p>입력 #2</p>\n<div><pre><code>0\n</code></pre>\n<p>출력 #2</p>\n<pre>&nbsp;*</pre>",
        ] {
            assert_eq!(pairs(page), [["1 2\n", "3\n"], ["0\n", " *\n"]], "{page}");
        }
    }

    #[test]
    fn an_answer_may_be_words_or_marks() {
        let answer = |text: &str| {
            pairs(&format!("예제 입력\nred green blue\n예제 출력\n{text}")).remove(0)[1].clone()
        };
        for text in [
            "3\nblue red green\n",
            "No such way exists.\n",
            "##.\n###\n",
            "<>\n<<\n",
            "2\nYES NO YES\n",
        ] {
            assert_eq!(answer(text), text);
        }
        assert_eq!(pairs("출력 예시\nHello"), [["", "Hello\n"]]);
    }

    #[test]
    fn what_cannot_be_told_is_said() {
        let error = |page: &str| find(page).unwrap().unwrap_err();
        assert!(
            error("예제 입력 1\n1\n예제 출력 1\n3\nsee the picture below")
                .starts_with("line 5: cannot tell")
        );
        assert!(
            error("예제 입력 1\n1\n예제 출력 1\nIt is odd.\nThat is plain.").starts_with("line 5")
        );
        assert!(error("예제 입력 1\n1\n예제 입력 2\n1\n예제 출력 2\n1").contains("half a sample"));
        for remark in ["1+2=3", "Thus 3.", "\n(see above)"] {
            assert!(
                error(&format!("예제 입력 1\n1\n예제 출력 1\n3\n{remark}")).contains("cannot tell")
            );
        }
        assert!(find("### 입력\n수\n### 출력\n합").is_none());
    }
}
