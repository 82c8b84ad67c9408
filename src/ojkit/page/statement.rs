//! The prose of a page, in the sections that say something about the input.

use super::headings::Heading;
use super::markup::without_markup;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Section {
    /// The problem itself, and whatever stands above it.
    Story,
    Input,
    Output,
    Constraints,
}

/// The lines below each heading, without markup. Samples, tables and subtasks are left out.
pub fn sections(page: &str) -> Vec<(Section, Vec<String>)> {
    let is_html = page.contains("</");
    let mut sections = vec![(Some(Section::Story), Vec::new())];
    let mut met = Vec::new();
    let mut has_had_samples = false;
    let mut lines = page.lines().peekable();
    while let Some(line) = lines.next() {
        let heading = Heading::of(line);
        // Codeforces names its streams at the top: `input`, and below it `standard input`.
        if heading.is_some() && lines.next_if(|next| next.trim().starts_with("standard ")).is_some()
        {
            continue;
        }
        let Some(heading) = heading else {
            if let (false, Some((_, prose))) = (is_row_of_a_table(line), sections.last_mut()) {
                prose.push(if is_html { without_markup(line) } else { line.into() });
            }
            continue;
        };
        let has = |section| met.contains(&section);
        let section = match heading {
            Heading::Constraints => Some(Section::Constraints),
            Heading::Input | Heading::InputFormat if !has_had_samples && !has(Section::Input) => {
                Some(Section::Input)
            }
            Heading::Output | Heading::OutputFormat
                if !has_had_samples && !has(Section::Output) =>
            {
                Some(Section::Output)
            }
            // The menus above a problem have such words too.
            Heading::Later if sections.len() == 1 => continue,
            _ => None,
        };
        has_had_samples |= section.is_none() && has(Section::Input);
        met.extend(section.filter(|section| !met.contains(section)));
        sections.push((section, Vec::new()));
    }
    sections.into_iter().filter_map(|(section, lines)| Some((section?, lines))).collect()
}

/// A tab after a bullet parts no cells, and `|x| ≤ 9` starts no row.
fn is_row_of_a_table(line: &str) -> bool {
    let text = line.trim().trim_start_matches(['•', '-', '*', '·']).trim_start();
    text.contains('\t')
        || text.starts_with('|') && text.ends_with('|') && !text.contains(['≤', '<', '\\'])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_of(wanted: Section, page: &str) -> Vec<String> {
        let found = sections(page).into_iter().filter(|(section, _)| *section == wanted);
        found.flat_map(|(_, lines)| lines).filter(|line| !line.is_empty()).collect()
    }

    #[test]
    fn the_constraints_end_at_the_examples_and_hold_no_table() {
        for page in [
            "<h5>제한사항</h5>\n<ul>\n<li>1 &lt; <code>n</code> ≤ 10<sup>9</sup></li>\n<li>홀수</li></ul>\n<h5>입출력 예</h5>\nx",
            "문제\n[제한 사항]\n1 < n ≤ 10^9\n\n홀수\n테스트 케이스 구성 안내\nn = 3",
            "제한 조건\n1 < n ≤ 10^9\n홀수\nn\tresult",
        ] {
            assert_eq!(lines_of(Section::Constraints, page), ["1 < n ≤ 10^9", "홀수"]);
        }
    }

    #[test]
    fn the_input_is_neither_a_stream_nor_a_sample() {
        let page =
            "input\nstandard input\nAdd.\nInput\nTwo numbers.\nOutput\nOne.\nExample\nInput\n1 2";
        assert_eq!(lines_of(Section::Input, page), ["Two numbers."]);
        assert_eq!(lines_of(Section::Story, page), ["Add."]);
    }
}
