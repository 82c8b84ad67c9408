//! The rows of each `required.tsv` in tests/fixtures: a folder, the arguments for `ojkit`, its exit
//! status, and text that its output must hold. `|` parts alternatives, and after `!` stands text that
//! it must lack. A row's programs find the path of a new file in `MARK`.

use crate::common::tools::{have_tools_for, needs};
use crate::common::{Folder, copy, fixture, ojkit};
use std::fs;

fn is_slow(arguments: &str) -> bool {
    let is_compiled =
        |word: &str| [".c", ".cpp", ".java", ".js", ".mjs"].iter().any(|end| word.ends_with(end));
    arguments.split(' ').any(is_compiled)
        || arguments.starts_with("stress") && !arguments.contains("--gen")
}

fn rows_hold(set: &str, is_wanted: fn(&str) -> bool, count: usize) {
    needs!("python3");
    let table = fs::read_to_string(fixture(set).join("required.tsv")).unwrap();
    let mut rows: Vec<Vec<&str>> =
        table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    rows.retain(|row| is_wanted(row[1]));
    assert_eq!(rows.len(), count);
    let can_run = |row: &&Vec<&str>| {
        let helpers = fs::read_dir(fixture(set).join(row[0]).join("stress")).into_iter().flatten();
        let mut names = helpers.map(|helper| helper.unwrap().file_name().into_string().unwrap());
        have_tools_for(row[1]) && names.all(|name| have_tools_for(&name))
    };
    for row in rows.iter().filter(can_run) {
        let (mut folder, scratch) = (fixture(set).join(row[0]), Folder::new());
        if row[1].starts_with("new") {
            copy(&folder, &scratch);
            folder = scratch.0.clone();
        }
        let done = ojkit(folder, row[1]).env("MARK", scratch.path("mark")).output().unwrap();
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
    rows_hold("faults", |row| !is_slow(row), 19);
}

#[test]
fn added_rows_odd_values_and_other_tools_cases_are_judged_or_named() {
    rows_hold("traps", |row| !is_slow(row), 21);
}

#[test]
fn no_case_hides_another() {
    rows_hold("places", |_| true, 9);
}

#[test]
#[ignore = "compiles 15 programs"]
fn ordinary_compiled_programs_get_no_false_verdict() {
    rows_hold("faults", is_slow, 17);
}

#[test]
#[ignore = "compiles and searches"]
fn compilers_and_searches_behave_as_a_judge_would_have_them() {
    rows_hold("traps", is_slow, 17);
}

#[test]
fn a_pasted_page_gives_its_samples_and_its_rules() {
    rows_hold("sites", |row| !is_slow(row), 12);
}

#[test]
#[ignore = "compiles and searches"]
fn limits_stacks_and_checks_are_the_sites() {
    rows_hold("sites", is_slow, 8);
}

#[test]
fn a_helper_is_tried_before_it_is_trusted() {
    rows_hold("verdicts", |row| !is_slow(row), 12);
}

#[test]
#[ignore = "compiles and searches"]
fn a_search_reports_what_it_saw_and_passes_only_what_it_checked() {
    rows_hold("verdicts", is_slow, 15);
}

#[test]
#[ignore = "compiles and searches"]
fn large_inputs_are_compared_and_wide_draws_steered() {
    rows_hold("stress", |_| true, 2);
}

#[test]
fn a_report_shows_the_part_that_fails() {
    rows_hold("failures", |row| !is_slow(row), 4);
}

#[test]
#[ignore = "compiles"]
fn a_dialogue_ends_where_the_interactor_ended() {
    rows_hold("failures", is_slow, 1);
}
