//! The rows of each `required.tsv` in tests/fixtures: a folder, the arguments for `ojkit`, its exit
//! status, and text that its output must hold. `|` parts alternatives, and after `!` stands text that
//! it must lack.

use crate::common::{fixture, have, ojkit};
use std::fs;

/// The compilers that a row needs beside Python.
fn compilers(arguments: &str) -> Vec<&'static str> {
    let all = [(".c", "gcc"), (".cpp", "g++"), (".java", "javac"), (".js", "node")];
    let is_used = |end: &str| arguments.split(' ').any(|word| word.ends_with(end));
    all.into_iter().filter(|(end, _)| is_used(end)).map(|(_, tool)| tool).collect()
}

fn is_slow(arguments: &str) -> bool {
    !compilers(arguments).is_empty()
        || arguments.starts_with("stress") && !arguments.contains("--gen")
}

fn rows_hold(set: &str, is_wanted: fn(&str) -> bool, count: usize) {
    let table = fs::read_to_string(fixture(set).join("required.tsv")).unwrap();
    let mut rows: Vec<Vec<&str>> =
        table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    rows.retain(|row| is_wanted(row[1]));
    assert_eq!(rows.len(), count);
    for row in rows.iter().filter(|row| have("python3") && compilers(row[1]).into_iter().all(have))
    {
        let done = ojkit(fixture(set).join(row[0]), row[1]).output().unwrap();
        let status = done.status.code().unwrap().to_string();
        let said = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
        let holds = |wanted: &str| {
            wanted
                .strip_prefix('!')
                .map_or(said.contains(wanted), |unwanted| !said.contains(unwanted))
        };
        assert!(row[2].split('|').any(|wanted| wanted == status), "{row:?}: {status}\n{said}");
        assert!(row[3].split('|').any(holds), "{row:?}\n{said}");
    }
}

#[test]
fn every_spelling_of_a_table_gives_the_same_examples() {
    rows_hold("tables", |_| true, 18);
}

#[test]
fn ordinary_python_programs_and_test_data_get_no_false_verdict() {
    rows_hold("faults", |row| !is_slow(row), 18);
}

#[test]
fn added_rows_odd_values_and_other_tools_cases_are_judged_or_named() {
    rows_hold("traps", |row| !is_slow(row), 21);
}

#[test]
#[ignore = "compiles 15 programs: .ci/run runs it"]
fn ordinary_compiled_programs_get_no_false_verdict() {
    rows_hold("faults", is_slow, 15);
}

#[test]
#[ignore = "compiles and searches: .ci/run runs it"]
fn compilers_and_searches_behave_as_a_judge_would_have_them() {
    rows_hold("traps", is_slow, 17);
}
