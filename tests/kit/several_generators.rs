//! `stress` with more than one generator.

use crate::common::tools::needs;
use crate::common::{Folder, field, ojkit, shell};
use assert_cmd::assert::Assert;
use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;

const ECHO: &str = "print(input())";

/// A generator of up to 500 copies of a letter.
fn copies_of(letter: char) -> String {
    format!("from random import randint\nprint('{letter}' * randint(1, 500))")
}

/// A problem whose answer is its input, with generators of `a` and of `b`.
fn problem() -> Folder {
    let folder = Folder::new();
    folder.write("stress/gen.py", copies_of('a')).write("stress/gen b.py", copies_of('b'));
    folder.write("stress/brute.py", ECHO).write("a.py", ECHO);
    folder
}

fn stress(folder: &Folder, flags: &str) -> Assert {
    ojkit(folder, &format!("stress a.py --json {flags}")).assert()
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn each_gets_its_largest_input_and_the_report_names_the_one_that_failed() {
    needs!("python3");
    let folder = problem();
    folder.write("a.py", "text = input()\nprint(text.replace('b' * 500, ''))");
    for flags in ["", "--gen stress/gen.py --gen stress/b.py"] {
        let name = if flags.is_empty() { "stress/gen b.py" } else { "stress/b.py" };
        folder.write(name, copies_of('b'));
        let found = stress(&folder, &format!("--cases 300 {flags}")).code(1);
        assert_eq!(field(&found, "generator"), [name]);
        let again = format!("{} --json", field(&found, "reproduce")[0]);
        assert_eq!(
            field(&shell(&folder, &again).assert().code(1), "input"),
            field(&found, "input")
        );
        found.stderr(contains(format!("WA on an input of 501 bytes from {name} (")));
    }
}

#[test]
fn a_pass_counts_the_inputs_of_each_and_is_through_the_largest_only_when_all_are() {
    needs!("python3");
    let folder = problem();
    let early = stress(&folder, "--cases 10").success();
    assert_eq!(field(&early, "reached_largest"), ["false"]);
    early.stderr(contains("gen b.py: 5, ").and(contains("gen.py: 5\n")));

    folder.write("stress/gen b.py", "print('always the same')");
    let passed = stress(&folder, "--cases 100").success();
    passed.stderr(contains("gen b.py: 1, ").and(contains("gen b.py is not steered")));
}

#[test]
fn a_library_and_an_untouched_template_are_no_generators() {
    needs!("python3");
    let folder = Folder::new();
    ojkit(&folder, "new a.py --stress").assert().success();
    folder.write("a.py", ECHO).write("testdata/a/stress/brute.py", ECHO);
    folder.write("testdata/a/stress/gen_tools.py", "from random import randint");
    folder.write(
        "testdata/a/stress/Generator.py",
        "from gen_tools import randint\nprint(randint(1, 99))",
    );
    let passed = stress(&folder, "--cases 5").success();
    passed.stderr(contains("generator: ").count(1).and(contains("Generator.py")));

    let unfilled = "# TODO(page): The code below is only an example. Make it print this problem's input, and delete this line.";
    stress(folder.write("testdata/a/stress/gen.py", unfilled), "--cases 5").success();
}

#[test]
fn a_generator_whose_inputs_are_mostly_illegal_is_named_and_gives_no_pass() {
    needs!("python3");
    let folder = problem();
    folder
        .write("stress/gen b.py", "print('b')")
        .write("stress/validator.py", "assert input() != 'b'");
    let refused = stress(&folder, "--cases 20").code(2);
    refused.stderr(contains("gen b.py: the validator").and(contains("this is no pass")));
}

#[test]
fn draws_are_for_one_generator() {
    needs!("python3");
    stress(&problem(), "--draws 5").code(2).stderr(contains("name it with --gen"));
}

#[test]
fn a_drafts_todo_casts_no_doubt_on_the_inputs_of_another_generator() {
    needs!("python3");
    let folder = problem();
    folder
        .write("stress/gen.py", format!("# TODO(page): no letter comes twice\n{}", copies_of('a')));
    stress(folder.write("a.py", "print(input().replace('bb', ''))"), "--cases 50").code(1);
    stress(folder.write("a.py", "print(input().replace('aa', ''))"), "--cases 50").code(2);
}
