//! Reads the examples in the README and the docs.

/// The contents of a page's code blocks in one language.
pub fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// Without the figures that depend on the machine: times, memory, and how far a search came.
fn steady(text: &str) -> String {
    let varies =
        |line: &str| ["MiB", "from case", "--draws"].iter().any(|mark| line.contains(mark));
    let line = |line: &str| {
        if varies(line) {
            line.replace(|c: char| c.is_ascii_digit() || c == ' ', "") + "\n"
        } else {
            format!("{line}\n")
        }
    };
    text.lines().map(line).collect()
}

/// `printed` is what a page has `shown`, where a line `...` stands for any lines.
#[track_caller]
pub fn assert_shows(shown: &str, printed: &str) {
    let literal =
        |c: char| if c.is_alphanumeric() { c.into() } else { format!("\\u{{{:x}}}", c as u32) };
    let part = |part: &str| part.chars().map(literal).collect::<String>();
    let parts: Vec<String> = steady(shown).split("...\n").map(part).collect();
    let pattern = predicates::str::is_match(format!("^{}$", parts.join("(.*\n)*"))).unwrap();
    let is_same = predicates::Predicate::eval(&pattern, &steady(printed));
    assert!(is_same, "the page shows:\n{shown}\nbut this is printed:\n{printed}");
}
