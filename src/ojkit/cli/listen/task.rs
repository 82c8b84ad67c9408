//! A problem as the Competitive Companion browser extension sends it.
//!
//! Of its text, only letters and digits reach a path, and only numbers and plain file names a flag.

use crate::base::text::{clipped, is_plain_file_name};
use crate::cli::options::{MEMORY_MIB, SECONDS};
use crate::judge::{Case, NamedFiles};
use crate::page::site::Site;
use crate::value::Value;
use crate::value::literal::{Parsed, parse};

const MAX_SAMPLES: usize = 1000;
const MAX_STEM: usize = 40;

pub struct Task {
    /// The problem's title, fit to show.
    pub title: String,
    pub stem: String,
    /// A name for its contest's folder.
    pub contest: String,
    pub is_interactive: bool,
    /// Whether the judge uses files whose names the extension does not give.
    pub has_unnamed_files: bool,
    pub samples: Vec<Case>,
    /// The same for all problems that one click sent.
    pub batch_id: String,
    pub batch_size: usize,
    files: NamedFiles,
    url: String,
    seconds: Option<f64>,
    memory_mib: Option<u64>,
}

fn text(object: &Value, name: &str) -> Option<String> {
    object.field(name)?.as_text().map(String::from)
}

fn number(object: &Value, name: &str) -> Option<f64> {
    object.field(name)?.as_double()
}

impl Task {
    pub fn read(json: &str) -> Parsed<Task> {
        let task = parse(json)?;
        let (Some(name), Some(Value::Array(tests))) = (text(&task, "name"), task.field("tests"))
        else {
            return Err("it has no name or no tests".into());
        };
        let sample = |test| {
            Some(Case {
                input: text(test, "input")?.into(),
                answer: Some(text(test, "output")?.into()),
            })
        };
        let samples: Option<Vec<Case>> = tests.iter().map(sample).collect();
        let part = |name| task.field(name).unwrap_or(&Value::Null);
        let uses_file =
            |side| text(part(side), "type").is_some_and(|kind| !kind.starts_with("std"));
        // Meta Hacker Cup sends a pattern for the input, and a made-up name for the output. Its
        // judge takes any file, so a solution may print.
        let has_real_names = text(part("input"), "type").as_deref() != Some("regex");
        let file = |side| {
            let name = text(part(side), "fileName")?;
            (has_real_names && uses_file(side) && is_plain_file_name(&name)).then_some(name)
        };
        let url = text(&task, "url").unwrap_or_default();
        Ok(Task {
            title: clipped(name.as_bytes()),
            stem: stem(&name, &url),
            contest: contest(&text(&task, "group").unwrap_or_default()),
            is_interactive: *part("interactive") == Value::Bool(true),
            has_unnamed_files: ["input", "output"]
                .into_iter()
                .any(|side| uses_file(side) && file(side).is_none()),
            samples: samples
                .filter(|all| all.len() <= MAX_SAMPLES)
                .ok_or("its tests are malformed, or too many")?,
            batch_id: text(part("batch"), "id").unwrap_or_default(),
            batch_size: number(part("batch"), "size").unwrap_or(1.0) as usize,
            files: NamedFiles { input: file("input"), output: file("output") },
            url: clipped(url.as_bytes()),
            seconds: number(&task, "timeLimit")
                .map(|millis| millis / 1000.0)
                .filter(|limit| SECONDS.contains(limit)),
            memory_mib: number(&task, "memoryLimit")
                .map(|mib| mib as u64)
                .filter(|limit| MEMORY_MIB.contains(limit)),
        })
    }

    /// The first line of its `.ojkit`, which tells which problem that is for.
    pub fn identity(&self) -> String {
        format!("# {} {}", self.title, self.url)
    }

    /// Its `.ojkit`, which suits a solution in any language.
    pub fn flags(&self) -> String {
        let mut text = format!("{}\n{}", self.identity(), self.limits());
        text.extend(self.files.input.iter().map(|name| format!("--input-file {name}\n")));
        text.extend(self.files.output.iter().map(|name| format!("--output-file {name}\n")));
        if self.is_interactive {
            text += "--interactive\n";
        }
        text
    }

    fn limits(&self) -> String {
        let site = Site::of_address(&self.url);
        let mut text = String::new();
        if site == Some(Site::Baekjoon) {
            text += "# Baekjoon gives some languages more than these limits. If the problem says 추가 시간 없음, paste its page into examples.txt.\n";
        }
        text.extend(site.map(|site| format!("--site {}\n", site.name().to_lowercase())));
        text.extend(self.seconds.map(|seconds| format!("--time-limit {seconds}\n")));
        text.extend(self.memory_mib.map(|mib| format!("--memory-limit {mib}\n")));
        text
    }
}

/// The letter of "B1. Title" or "B - Title", else the number that ends the address, else the title.
fn stem(name: &str, url: &str) -> String {
    let is_label = |label: &&str| {
        (1..=3).contains(&label.len()) && label.chars().all(|c| c.is_ascii_alphanumeric())
    };
    let label =
        [". ", " - "].iter().filter_map(|mark| Some(name.split_once(mark)?.0)).find(is_label);
    let number = url.rsplit('/').next().filter(|end| end.parse::<u32>().is_ok());
    slug(label.or(number).unwrap_or(name), MAX_STEM).unwrap_or("problem".into())
}

/// The contest's name in a group. That is "Judge - Contest", where the contest's name often starts
/// with the judge's again.
fn contest(group: &str) -> String {
    let repeats_the_judge =
        group.split_once(" - ").filter(|(judge, contest)| contest.starts_with(judge));
    slug(repeats_the_judge.map_or(group, |(_, contest)| contest), 2 * MAX_STEM)
        .unwrap_or("contest".into())
}

/// Its words in lower case, with hyphens between them.
fn slug(text: &str, most_characters: usize) -> Option<String> {
    let words: Vec<&str> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    Some(words.join("-").to_lowercase().chars().take(most_characters).collect::<String>())
        .filter(|slug| !slug.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stem_is_the_label_the_number_or_the_title() {
        for (name, url, stem) in [
            ("B1. Two - Parts", "https://codeforces.com/contest/9/problem/B1", "b1"),
            ("Ex - Mr. Tree", "https://atcoder.jp/contests/abc1/tasks/abc1_h", "ex"),
            ("A+B", "https://www.acmicpc.net/problem/1000", "1000"),
            ("--카드 ../Game", "", "카드-game"),
            ("../..", "", "problem"),
        ] {
            assert_eq!(super::stem(name, url), stem);
        }
    }

    #[test]
    fn only_a_judge_that_names_its_files_gets_flags_for_them() {
        let flags = |input: &str| {
            let output = r#"{"type":"file","fileName":"a_output.txt"}"#;
            let json = format!(r#"{{"name":"A","tests":[],"input":{input},"output":{output}}}"#);
            Task::read(&json).unwrap().flags()
        };
        assert!(flags(r#"{"type":"file","fileName":"a.in"}"#).contains("--output-file"));
        assert!(!flags(r#"{"type":"regex","pattern":"a_.*input[.]txt"}"#).contains("-file"));
    }

    #[test]
    fn the_flags_name_the_site_and_the_problems_own_limits() {
        let flags = |host: &str| {
            let json = format!(
                r#"{{"name":"A","url":"https://{host}/problem/1","tests":[],"timeLimit":2000,"memoryLimit":128}}"#
            );
            Task::read(&json).unwrap().flags()
        };
        for host in ["www.acmicpc.net", "acmicpc.net"] {
            assert!(
                flags(host).ends_with("\n--site baekjoon\n--time-limit 2\n--memory-limit 128\n")
            );
        }
        assert!(flags("notacmicpc.net").ends_with("/1\n--time-limit 2\n--memory-limit 128\n"));
    }
}
