//! The rows of each `required.tsv` in tests/fixtures: a folder, the arguments for `ojkit`, its exit
//! status, and text that its output must hold. `|` parts alternatives.

mod common;

use common::{fixture, have, ojkit};
use std::fs;

/// The compilers that a row needs beside Python.
fn compilers(arguments: &str) -> Vec<&'static str> {
    let all = [(".c", "gcc"), (".cpp", "g++"), (".java", "javac"), (".js", "node")];
    let is_used = |end: &str| arguments.split(' ').any(|word| word.ends_with(end));
    all.into_iter().filter(|(end, _)| is_used(end)).map(|(_, tool)| tool).collect()
}

fn rows_hold(set: &str, with_compilers: bool, count: usize) {
    let table = fs::read_to_string(fixture(set).join("required.tsv")).unwrap();
    let mut rows: Vec<Vec<&str>> = table.lines().map(|row| row.split('\t').collect()).collect();
    rows.remove(0);
    rows.retain(|row| compilers(row[1]).is_empty() != with_compilers);
    assert_eq!(rows.len(), count);
    for row in rows.iter().filter(|row| have("python3") && compilers(row[1]).into_iter().all(have))
    {
        let done = ojkit(fixture(set).join(row[0]), row[1]).output().unwrap();
        let status = done.status.code().unwrap().to_string();
        let said = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
        assert!(row[2].split('|').any(|wanted| wanted == status), "{row:?}: {status}\n{said}");
        assert!(row[3].split('|').any(|wanted| said.contains(wanted)), "{row:?}\n{said}");
    }
}

#[test]
fn every_spelling_of_a_table_gives_the_same_examples() {
    rows_hold("tables", false, 18);
}

#[test]
fn ordinary_python_programs_and_test_data_get_no_false_verdict() {
    rows_hold("faults", false, 18);
}

#[test]
#[ignore = "compiles 15 programs: .ci/run runs it"]
fn ordinary_compiled_programs_get_no_false_verdict() {
    rows_hold("faults", true, 15);
}
