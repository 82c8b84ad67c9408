//! What a C or C++ compiler has to say of a file that it accepts.

use super::outline::Outline;
use super::sites::SiteRules;
use crate::base::text::{clipped, counted};
use crate::process::PerSystem;
use std::path::Path;

const MOST_SHOWN: usize = 5;

/// The usual warnings, without those that contest code raises on every other line.
pub const FLAGS: [&str; 7] = [
    "-Wall",
    "-Wno-sign-compare",
    "-Wno-unused",
    "-Wno-unused-result",
    "-Wno-unknown-pragmas",
    "-Wno-char-subscripts",
    "-Wno-misleading-indentation",
];

/// The flags that keep old C a warning, as it is on judges. The newest compilers make errors of it.
pub const C_FLAGS: [&str; 4] = [
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
];

/// A line for each of the first warnings about `file`, without its folder.
pub fn about(file: &Path, stderr: &[u8]) -> String {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let stderr = String::from_utf8_lossy(stderr);
    let own = |line: &str| {
        let (place, message) = line.split_once(": warning: ")?;
        let start = place.rfind(&format!("{name}:"))?;
        Some(clipped(format!("{}: {message}", &place[start..]).as_bytes()))
    };
    let mut lines: Vec<String> = stderr.lines().filter_map(own).collect();
    lines.dedup();
    if lines.len() > MOST_SHOWN {
        let more = lines.split_off(MOST_SHOWN).len();
        lines.push(format!("... ({})", counted(more, "more warning")));
    }
    lines.join("\n")
}

/// Why a file with a plain `long` may fail here and not on its judge, if it has one.
pub fn about_long(outline: &Outline, site: SiteRules) -> Option<&'static str> {
    let doubt = PerSystem {
        unix: None,
        windows: Some(
            "it uses long, which has 32 bits on Windows and 64 on Programmers, Baekjoon and most other judges. Write long long, or int.",
        ),
    };
    doubt.here().filter(|_| !site.is_on_windows && has_plain_long(&outline.tokens))
}

fn has_plain_long(tokens: &[&str]) -> bool {
    let is_in_a_type = |word: &&str| ["long", "int", "double", "signed", "unsigned"].contains(word);
    tokens.split(|word| !is_in_a_type(word)).any(|words| {
        words.iter().filter(|&&word| word == "long").count() == 1 && !words.contains(&"double")
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_plain_long_is_told_from_wider_types() {
        let has_one = |code: &str| super::has_plain_long(&Vec::from_iter(code.split(' ')));
        assert!(["long n ;", "( unsigned long int )", "vector < long >"].into_iter().all(has_one));
        assert!(!["long long n", "long double x", "long unsigned long"].into_iter().any(has_one));
    }

    #[test]
    fn only_the_users_own_file_is_listed() {
        let stderr = "/x/a.cpp: In function 'f':\n/x/a.cpp:2:9: warning: no return\n  2 | int f() {}\n\
                      /tmp/driver.cpp:7:1: warning: ours";
        assert_eq!(super::about("/x/a.cpp".as_ref(), stderr.as_bytes()), "a.cpp:2:9: no return");
    }
}
