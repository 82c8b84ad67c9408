//! What a C or C++ compiler has to say of a file that it accepts.

use super::outline::Outline;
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

/// A line for a file that has a plain `long`, where that is narrower than on a judge.
pub fn about_long(outline: &Outline) -> &'static str {
    let warning = PerSystem {
        unix: "",
        windows: "\nlong has 32 bits on Windows and 64 on most judges; write long long",
    };
    let is_plain = |words: &[&str]| {
        words[1] == "long" && words[0] != "long" && !matches!(words[2], "long" | "double")
    };
    if outline.tokens.windows(3).any(is_plain) { warning.here() } else { "" }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_users_own_file_is_listed() {
        let stderr = "/x/a.cpp: In function 'f':\n/x/a.cpp:2:9: warning: no return\n  2 | int f() {}\n\
                      /tmp/driver.cpp:7:1: warning: ours";
        assert_eq!(super::about("/x/a.cpp".as_ref(), stderr.as_bytes()), "a.cpp:2:9: no return");
    }
}
