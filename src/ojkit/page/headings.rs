//! The headings of every site's pages, in one table.

use super::markup::heading_letters;

/// What a heading stands above.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heading {
    Constraints,
    /// The description of the input, or a sample's input. Only the rest of the page tells which.
    Input,
    Output,
    /// The description of the input, and never a sample.
    InputFormat,
    /// The description of the output, and never a sample.
    OutputFormat,
    /// All the samples.
    Samples,
    SampleInput,
    SampleOutput,
    /// A sample whose two halves stand side by side, as on Kattis.
    SampleColumns,
    ExampleTable,
    /// Limits that hold for some of the tests only.
    Subtasks,
    /// Something that follows the samples.
    Later,
}

/// Each heading's spellings as `heading_letters` gives them, without numbers and copy buttons.
const HEADINGS: [(Heading, &str); 17] = [
    (Heading::Constraints, "제한사항 재한사항 제한조건 제한 제약조건 제약사항 constraints 制約"),
    (Heading::Constraints, "효율성테스트제한사항 효율성테스트케이스제한사항"),
    (Heading::Input, "입력 input 入力 输入"),
    (Heading::Output, "출력 output 出力 输出"),
    (Heading::InputFormat, "입력형식 입력설명 inputformat inputspecification 输入格式"),
    (Heading::OutputFormat, "출력형식 outputformat outputspecification 输出格式"),
    (Heading::Samples, "예제 example examples sample samples sampletests 输入输出样例 样例"),
    (
        Heading::SampleInput,
        "예제입력 입력예제 입력예시 sampleinput exampleinput 入力例 样例输入 输入样例",
    ),
    (
        Heading::SampleOutput,
        "예제출력 출력예제 출력예시 sampleoutput exampleoutput 出力例 样例输出 输出样例",
    ),
    (Heading::SampleColumns, "sampleinputsampleoutput"),
    (Heading::ExampleTable, "입출력예 입출력예제 입출력예시 예제입출력 입출력의예"),
    (Heading::Subtasks, "서브태스크 부분문제 테스트케이스구성안내 subtasks partialscore"),
    (Heading::Subtasks, "정확성테스트제한사항 정확성테스트케이스제한사항"),
    (
        Heading::Later,
        "힌트 노트 출처 메모 알고리즘분류 입출력예설명 예제설명 시간제한 메모리제한 비슷한문제 채점및기타정보",
    ),
    (Heading::Later, "hint note notes explanation scoring source 说明提示 提示 样例解释"),
    // The sidebars of Kattis and of CSES.
    (Heading::Later, "metadata cputimelimit editsubmit mysubmissions footnotes"),
    (
        Heading::Later,
        "introductoryproblems sortingandsearching dynamicprogramming graphalgorithms rangequeries \
         treealgorithms mathematics stringalgorithms geometry advancedtechniques slidingwindowproblems \
         bitwiseoperations constructionproblems advancedgraphproblems countingproblems \
         additionalproblems additionalproblemsi additionalproblemsii",
    ),
];

/// The words on the button beside a sample, which a browser copies too.
pub const COPY_BUTTONS: [&str; 3] = ["복사", "copy", "复制"];
/// The most bytes of a line that is a heading, with its markup.
const LONGEST: usize = 400;

impl Heading {
    pub fn of(line: &str) -> Option<Heading> {
        if line.len() > LONGEST || !line.contains(char::is_alphabetic) {
            return None;
        }
        let mut name = heading_letters(line).replace(char::is_numeric, "");
        for button in COPY_BUTTONS {
            name = name.replace(button, "");
        }
        let mut rows = HEADINGS.into_iter();
        rows.find(|(_, names)| names.split(' ').any(|known| known == name)).map(|row| row.0)
    }
}

/// Whether a heading has a copy button or a `#1`, as only that of a sample does.
pub fn has_mark_of_a_sample(line: &str) -> bool {
    let letters = heading_letters(line);
    COPY_BUTTONS.iter().any(|button| letters.ends_with(button))
        || line.split('#').skip(1).any(|after| after.starts_with(char::is_numeric))
}
