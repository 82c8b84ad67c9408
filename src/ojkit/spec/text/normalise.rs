//! Undoes what TeX and copying have done to a page's formulas, and cuts the text into sentences.

/// What stands for a sign. Of two that start alike, the longer comes first.
const SPELLINGS: [(&str, &str); 18] = [
    ("≤", "<= =< ≦ ⩽"),
    ("≥", ">= ≧ ⩾"),
    ("≠", "!="),
    ("<", "＜"),
    (">", "＞"),
    ("=", "== ＝"),
    ("…", "...... .... ... ⋯ ⋮ ··· ……"),
    ("×", "⋅ · ∗ ✕"),
    ("-", "− –"),
    ("|", "∣"),
    ("~", "∼ ～"),
    ("(", "（"),
    (")", "）"),
    (",", "，"),
    ("'", "‘ ’"),
    ("\"", "“ ”"),
    (" ", "\u{a0} \u{2009} \u{202f} \u{2005} \u{2006} \u{200a} \u{3000}"),
    ("", "` ** \u{200b} \u{2061} \u{2062} \u{feff}"),
];
/// What each command of TeX stands for. Any other, such as `\left` or `\text`, is left out.
const COMMANDS: [(&str, &str); 11] = [
    ("≤", "le leq leqq leqslant"),
    ("≥", "ge geq geqq geqslant"),
    ("≠", "ne neq"),
    ("<", "lt"),
    (">", "gt"),
    ("×", "times cdot"),
    ("…", "dots ldots cdots vdots dotsc"),
    ("∈", "in"),
    ("|", "vert lvert rvert mid"),
    ("∑", "sum"),
    ("~", "sim"),
];
const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const LOWERED: [(char, char); 4] = [('ᵢ', 'i'), ('ⱼ', 'j'), ('ₙ', 'n'), ('ₘ', 'm')];
/// The most characters of a formula that is looked for twice.
const LONGEST_FORMULA: usize = 120;

/// The lines with plain formulas, and with those joined that a browser has broken at a formula.
pub fn lines(raw: &[String]) -> Vec<String> {
    let is_index_end = |at: usize| raw.get(at).is_some_and(|line| line.trim() == "\u{200b}");
    let mut lines: Vec<String> = Vec::new();
    for (at, line) in raw.iter().enumerate() {
        let text = plain_with_one_copy(line);
        let text = text.trim();
        let Some(last) = lines.last_mut().filter(|last| !last.is_empty()) else {
            lines.push(without_bullet(text).into());
            continue;
        };
        if is_index_end(at + 1) && !text.contains(' ') {
            last.extend(["_{", text, "}"]);
        } else if last.ends_with("10") && text.len() <= 2 && text.parse::<u8>().is_ok() {
            last.extend(["^", text]);
        } else if !text.is_empty() && continues(last, line) {
            last.extend([if text.starts_with([')', '.', ',']) { "" } else { " " }, text]);
        } else if !is_index_end(at) {
            lines.push(without_bullet(text).into());
        }
    }
    lines.retain(|line| !line.is_empty());
    lines
}

/// Whether a line goes on with the sentence of the one before.
fn continues(before: &str, line: &str) -> bool {
    let last_word = before.rsplit(' ').next().unwrap_or_default();
    let is_mid_sentence = last_word.len() > 1 && last_word.chars().all(|c| c.is_ascii_lowercase());
    let is_bullet = without_bullet(line.trim()) != line.trim();
    !is_bullet
        && (line.starts_with([' ', ')', '.', ','])
            && !line.starts_with("..")
            && !before.ends_with('.')
            || is_mid_sentence
                && last_word.len() < before.len()
                && !before.chars().rev().take(LONGEST_FORMULA).any(super::korean::is_hangul))
}

fn without_bullet(line: &str) -> &str {
    ["- ", "* ", "• ", "> "].iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line)
}

/// The plain text, without what a browser has copied right before a formula's TeX, as in `N$N$`.
fn plain_with_one_copy(line: &str) -> String {
    let mut text = String::new();
    for (at, piece) in line.replace("\\(", "$").replace("\\)", "$").split('$').enumerate() {
        let piece = plain(piece);
        let is_tex = at % 2 == 1;
        if is_tex && let Some(start) = start_of_copy(&text, &piece) {
            text.truncate(start);
        }
        text += &piece;
    }
    text
}

/// Where a formula starts at the very end of a text. Marks that only TeX has do not count.
fn start_of_copy(text: &str, formula: &str) -> Option<usize> {
    let is_shown = |letter: &char| !" ,^_{}\"".contains(*letter);
    text.chars().next_back().filter(is_shown)?;
    let mut before = text.char_indices().rev().filter(|(_, letter)| is_shown(letter));
    let mut start = None;
    for letter in formula.replace("frac", "").chars().rev().filter(is_shown) {
        start = Some(before.next().filter(|&(_, own)| own == letter)?.0);
    }
    let is_digit = |letter: char| letter.is_ascii_digit();
    start.filter(|&start| {
        !(text[..start].ends_with(is_digit) && text[start..].starts_with(is_digit))
    })
}

fn plain(line: &str) -> String {
    let mut text = String::new();
    let mut is_raised = false;
    for letter in without_tex(line).chars() {
        let raised = RAISED_DIGITS.chars().position(|digit| digit == letter);
        if let Some(digit) = raised {
            text += &format!("{}{digit}", if is_raised { "" } else { "^" });
        } else if let Some((_, index)) = LOWERED.iter().find(|lowered| lowered.0 == letter) {
            text.extend(['_', *index]);
        } else if ('₀'..='₉').contains(&letter) {
            text += &format!("_{}", u32::from(letter) - u32::from('₀'));
        } else {
            text.push(upright(letter));
        }
        is_raised = raised.is_some();
    }
    for (sign, spellings) in SPELLINGS {
        text = spellings.split(' ').fold(text, |text, spelling| text.replace(spelling, sign));
    }
    text.replace(". . .", "…").replace(" _ ", "_").replace(" ^ ", "^")
}

/// A letter of Unicode's mathematical alphabets as a plain one.
fn upright(letter: char) -> char {
    match letter {
        'ℎ' => 'h',
        '𝐀'..='𝚣' => {
            let place = (u32::from(letter) - u32::from('𝐀')) as usize % 52;
            ('A'..='Z').chain('a'..='z').nth(place).unwrap_or(letter)
        }
        _ => letter,
    }
}

fn without_tex(line: &str) -> String {
    let mut pieces = line.split('\\');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let mut rest = piece.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let command = &piece[..piece.len() - rest.len()];
        match (command, rest.chars().next()) {
            // A thin space between digits parts their thousands.
            ("", Some(',' | ' ' | ';' | '!')) => {
                rest = rest[1..].trim_start();
                text.truncate(text.trim_end().len());
                let is_digit = |c: char| c.is_ascii_digit();
                text.push(if text.ends_with(is_digit) && rest.starts_with(is_digit) {
                    ','
                } else {
                    ' '
                });
            }
            ("min" | "max" | "frac", _) => text += command,
            ("dfrac", _) => text += "frac",
            _ => {
                let sign =
                    COMMANDS.iter().find(|(_, names)| names.split(' ').any(|name| name == command));
                text.extend(sign.map(|sign| sign.0));
                if let Some((inside, after)) =
                    rest.strip_prefix('{').and_then(|rest| rest.split_once('}'))
                    && !command.is_empty()
                    && !inside.contains('{')
                {
                    // Typewriter text is a piece of the input.
                    let quote = if command.ends_with("tt") { "\"" } else { "" };
                    text.extend([quote, inside, quote]);
                    rest = after;
                }
            }
        }
        text += rest;
    }
    text.replace("{,}", ",")
}

/// Keeps one copy of each formula that a browser has copied two or three times in a row. On a page
/// that has such, the same goes for a lone name or number.
pub fn drop_copies(mut lines: Vec<&mut String>) {
    let copies = lines.iter_mut().filter_map(|line| keep_one_copy(line, None)).max();
    if copies.is_some() {
        lines.iter_mut().for_each(|line| _ = keep_one_copy(line, copies));
    }
}

/// Does that for the formulas with a comparison or dots, or else for whatever is a word and has so
/// many copies. Gives the most copies that it has met.
fn keep_one_copy(line: &mut String, known_copies: Option<usize>) -> Option<usize> {
    // The copies differ only in spaces and in the marks of TeX.
    let (offsets, letters): (Vec<usize>, Vec<char>) =
        line.char_indices().filter(|(_, c)| !" ^_{}".contains(*c)).unzip();
    let end_of = |at: usize| offsets[at] + letters[at].len_utf8();
    let mut text = String::new();
    let (mut at, mut done, mut most) = (0, 0, None);
    while at < letters.len() {
        let copies_of = |period: usize| {
            let chunks = letters[at..].chunks(period).take(3);
            1 + chunks.skip(1).take_while(|chunk| *chunk == &letters[at..at + period]).count()
        };
        let is_in_word = |c: char| c.is_ascii_alphanumeric();
        let starts_a_word = is_in_word(letters[at]) && !line[..offsets[at]].ends_with(is_in_word);
        let first_sign =
            letters[at + 1..].iter().take(LONGEST_FORMULA).position(|c| "≤≥<>=≠…".contains(*c));
        let is_copied = |&period: &usize| match known_copies {
            None => first_sign.is_some_and(|sign| sign + 2 < period) && copies_of(period) > 1,
            // Copies have no space between them, as the groups of `1 000 000` have.
            Some(copies) => {
                starts_a_word
                    && copies_of(period) == copies
                    && !line[..offsets[at + period]].ends_with(' ')
                    && !line[end_of(at + copies * period - 1)..].starts_with(is_in_word)
            }
        };
        let longest = LONGEST_FORMULA.min((letters.len() - at) / 2);
        let Some(period) = (1..=longest).rfind(is_copied) else {
            at += 1;
            continue;
        };
        let copies = copies_of(period);
        let starts = (0..copies).map(|copy| at + copy * period);
        let with_brace =
            |end: usize| end + line[end..].len() - line[end..].trim_start_matches('}').len();
        let texts =
            starts.map(|start| &line[offsets[start]..with_brace(end_of(start + period - 1))]);
        let richest = texts.max_by_key(|copy| copy.matches(['^', '_']).count());
        text.extend([&line[done..offsets[at]], richest.unwrap_or_default()]);
        at += copies * period;
        (done, most) = (with_brace(end_of(at - 1)), most.max(Some(copies)));
    }
    *line = text + &line[done..];
    most
}

/// The sentences of a line. Brackets that follow a full stop are a sentence of their own.
pub fn sentences(line: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let (mut start, mut depth) = (0, 0_usize);
    for (at, letter) in line.char_indices() {
        let end = at + letter.len_utf8();
        let (before, after) = (&line[start..at], &line[end..]);
        depth =
            depth.saturating_add_signed(isize::from(letter == '(') - isize::from(letter == ')'));
        let is_end = match letter {
            '.' | '。' if before.ends_with('다') => true,
            '.' => after.starts_with(' ') && before.trim().parse::<u8>().is_err(),
            ')' => {
                is_bracketed_statement(before)
                    && after.starts_with(' ')
                    && !after.trim_start().starts_with(['×', '/', '+', '-', '≤', '='])
            }
            _ => false,
        };
        if is_end && depth == 0 {
            sentences.push(line[start..end].trim());
            start = end;
        }
    }
    sentences.push(line[start..].trim());
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

/// Whether a text opens a bracket and says something in it, unlike `(x, y`.
fn is_bracketed_statement(text: &str) -> bool {
    text.trim_start().starts_with('(')
        && text.contains(|c| "≤≥<>=≠∈".contains(c) || super::korean::is_hangul(c))
}

/// A text whose exponents were lost in the copy, with `105` as `10^5`. Also gives each such pair.
/// `102` counts only if the page `has_lost_others`.
pub fn with_powers(text: &str, has_lost_others: bool) -> (String, Vec<(String, String)>) {
    let is_in_number = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut restored = Vec::new();
    let mut result = String::new();
    let mut rest = text;
    for piece in text.split_inclusive(|c| !is_in_number(c)) {
        rest = &rest[piece.len()..];
        let digits = piece.trim_end_matches(|c| !is_in_number(c));
        let is_digit = |c: char| c.is_ascii_digit();
        let follows_a_group =
            result.strip_suffix([',', '.']).is_some_and(|before| before.ends_with(is_digit));
        let next_digits = rest.len() - rest.trim_start_matches(is_digit).len();
        let is_group = follows_a_group && digits.len() == 3
            || piece.ends_with(',') && next_digits == 3
            || piece.ends_with('.') && next_digits > 0;
        let power = match digits.parse::<u32>() {
            Ok(103..=109 | 1010..=1019 | 10100) => Some(digits.split_at(2)),
            Ok(102) if has_lost_others => Some(digits.split_at(2)),
            Ok(230..=232 | 260..=264) => Some(digits.split_at(1)),
            _ => None,
        };
        match power.filter(|_| !is_group && !digits.starts_with('0')) {
            Some((base, exponent)) => {
                restored.push((digits.to_owned(), format!("{base}^{exponent}")));
                result.extend([base, "^", exponent, &piece[digits.len()..]]);
            }
            None => result += piece,
        }
    }
    (result, restored)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn normalised(page: &str) -> String {
        let mut lines = lines(&Vec::from_iter(page.lines().map(String::from)));
        drop_copies(lines.iter_mut().collect());
        lines.join("\n")
    }

    #[test]
    fn every_way_to_copy_a_formula_gives_the_same() {
        for page in [
            r"$1 \le a_i \le 2 \times 10^5$",
            r"\(1 \leq a_i \leq 2 \cdot 10^5\)",
            "1 <= aᵢ <= 2·10⁵",
            r"1≤ai≤2×105$1 \le a_i \le 2 \times 10^5$",
            "1≤𝑎 \n𝑖\n\u{200b}\n ≤2×10 \n5",
            r"1≤ai≤2⋅1051 \le a_i \le 2 \cdot 10^51≤ai≤2⋅105",
        ] {
            assert_eq!(normalised(page).replace([' ', '{', '}'], ""), "1≤a_i≤2×10^5", "{page}");
        }
    }

    #[test]
    fn names_are_doubled_only_where_formulas_are() {
        assert_eq!(normalised("an integer nn (1≤n≤91≤n≤9)"), "an integer n (1≤n≤9)");
        assert_eq!(normalised("11 or nn (1≤n≤9)"), "11 or nn (1≤n≤9)");
        assert_eq!(normalised(r"N$N$, N $N$, 1000$1\,000$"), "N, N N, 1,000");
    }

    #[test]
    fn curly_quotes_are_plain_ones_whichever_way_they_face() {
        assert_eq!(normalised("’S’ ‘E’ “a”"), "'S' 'E' \"a\"");
    }

    #[test]
    fn a_lost_exponent_is_restored_and_a_plain_number_is_not() {
        let text = "-109 ≤ x ≤ 2×105, 231-1, 100, 1,105, 105,000, a105, 105,1 ≤ k";
        assert_eq!(
            with_powers(text, false).0,
            "-10^9 ≤ x ≤ 2×10^5, 2^31-1, 100, 1,105, 105,000, a105, 10^5,1 ≤ k"
        );
        assert_eq!([false, true].map(|others| with_powers("102", others).0), ["102", "10^2"]);
    }
}
