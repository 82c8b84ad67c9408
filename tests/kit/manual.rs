//! Every `console` block in the README and the docs prints what it shows, and exits with the
//! status that goes with it.

use crate::common::checkout::{SharedCheckout, copy_checkout};
use crate::common::manual::{assert_shows, blocks};
use crate::common::tools::have_tools_for;
use crate::common::{Folder, PROBLEMS, ROOT, names, shell, stdout};
use std::fs;
use std::path::Path;

fn pages() -> Vec<String> {
    let docs = names(format!("{ROOT}/docs")).into_iter().filter(|name| name.ends_with(".md"));
    let paths = docs.map(|name| format!("docs/{name}")).chain(["README.md".into()]);
    paths.map(|path| fs::read_to_string(format!("{ROOT}/{path}")).unwrap()).collect()
}

/// The exit status that a reader would expect from what an example shows.
fn status_for(shown: &str) -> i32 {
    let is_wrong_answer = shown.contains("expected: ");
    let is_refused_input =
        PROBLEMS.iter().any(|solver| shown.starts_with(&format!("{solver}: line ")));
    i32::from(is_wrong_answer || is_refused_input)
}

/// Runs each command in a fresh checkout, as `adapt` rewrites it.
fn examples_hold(checkout: &Path, adapt: fn(&str) -> String) {
    let pages = pages();
    let sessions = pages.iter().flat_map(|page| blocks(page, "console"));
    let mut examples: Vec<&str> = sessions.flat_map(|block| block.split("$ ").skip(1)).collect();
    assert!(examples.len() >= 12);
    examples.retain(|example| have_tools_for(example.lines().next().unwrap()));
    for example in examples {
        let (command, shown) = example.split_once('\n').unwrap();
        let done = shell(checkout, &format!("{} 2>&1", adapt(command))).assert();
        assert_shows(shown, &stdout(&done));
        done.append_context("example", command.to_owned()).code(status_for(shown));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_examples_hold_for_the_programs_under_test() {
    let checkout = Folder::new();
    copy_checkout(&checkout.0);
    examples_hold(&checkout.0, |command| match command.strip_prefix("scripts/") {
        // With these bounds, the result does not depend on the machine's speed.
        Some(script) if script.starts_with("stress") => {
            format!("ojkit {} --cases 12 --shrink-seconds 200", script.replacen(".sh", "", 1))
        }
        Some(script) => format!("ojkit {}", script.replacen(".sh", "", 1)),
        None => command.replace("cargo run -q --bin ", ""),
    });
}

#[test]
#[ignore = "builds the harness again"]
fn the_examples_hold_as_they_are_typed() {
    examples_hold(&SharedCheckout::take().root, str::to_owned);
}
