//! `check`: finding cases, comparing outputs and reporting. With `cat` as the solution, a case's
//! input is the output under test.

use crate::common::tools::needs;
use crate::common::{
    CARD_SAMPLE, Folder, copy, field, isolated, names, ojkit, solver_path, stdout,
};
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

const CAT: &str = "check any /bin/cat --dir .";

fn compare(expected: impl AsRef<[u8]>, actual: impl AsRef<[u8]>, flags: &str) -> Assert {
    ojkit(Folder::new().case("1", actual, expected), &format!("{CAT} {flags}")).assert()
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn line_ends_and_trailing_white_space_are_ignored_unless_exact() {
    for actual in ["a b\r\nc\r\n", "a b  \nc\t\n", "a b\nc", "a b\nc\n\n \n"] {
        compare("a b\nc\n", actual, "").success();
        compare(actual, "a b\nc\n", "").success();
        compare("a b\nc\n", actual, "--exact").code(1);
        compare(actual, actual, "--exact").success();
    }
    for actual in ["\na b\nc\n", " a b\nc\n", "a  b\nc\n", "a b\n\nc\n", "a b\n", "a b\nc\nd", ""] {
        compare("a b\nc\n", actual, "").code(1).stdout(contains("WA"));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_failure_shows_the_input_and_the_first_differing_line() {
    let assert = compare("same\na b\nlater\n", "same\na\t b\nother\n", "").code(1);
    let shown = stdout(&assert).lines().map(str::trim).collect::<Vec<_>>().join("\n");
    assert!(shown.contains("input:\nsame\n"), "{shown}");
    assert!(shown.contains("line 2 differs:\nexpected: a·b\nactual:   a\\t·b\n"), "{shown}");
    compare("1\n", "1\r\n", "--exact").stdout(contains(r"actual:   1\r\n"));
    compare("1\n2\n", "1\n", "").stdout(contains("actual:   (end of output)"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn long_text_is_cut_but_not_at_the_difference() {
    let text =
        |middle| format!("{}{}{middle}{}", "y\n".repeat(5000), "한".repeat(9000), "x".repeat(9000));
    let assert = compare(text("RIGHT"), text("WRONG"), "").code(1);
    let assert = assert.stdout(contains("line 5001 differs")).stdout(contains("한WRONGx"));
    assert!(stdout(&assert).len() < 2000 && !stdout(&assert).contains("\\x"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn tolerance_is_absolute_or_relative_and_only_for_numbers() {
    for (expected, actual, status) in [
        ("1.0 yes", "1.001  yes", 0),
        ("0", "-1e-3", 0),
        ("1000000", "1000999.5", 0),
        ("1.0", "1.0011", 1),
        ("1000000", "1001001", 1),
        ("1.0 yes", "1.0 Yes", 1),
        ("1.0", "1.0 1.0", 1),
        ("1.0", "nan", 1),
        ("1e308", "inf", 1),
        ("inf", "1", 1),
    ] {
        compare(expected, actual, "--tolerance 1e-3").code(status);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn escape_codes_and_invalid_utf8_are_shown_as_text() {
    let folder = Folder::new();
    folder.case("\x1b[2J\"", b"\x1b]0;title\x07\xff\xc2\x9b\n", "ok\n");
    let assert = ojkit(&folder, CAT).assert().code(1);
    let assert = assert.stdout(contains(r"\x1b]0;title\x07\xff\u{9b}"));
    assert!(!stdout(&assert).contains(|c: char| c.is_control() && c != '\n'));
    ojkit(&folder, CAT).arg("--json").assert().stdout(contains(r#""case":"\u001b[2J\"","#));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn paths_are_never_given_to_a_shell() {
    let (folder, name) = (Folder::new(), "a b '\"$(touch planted)`id`;*");
    folder.case(&format!("{name}/{name}"), CARD_SAMPLE, "14\n");
    let solution = folder.path(&format!("{name}/run {name}"));
    copy(solver_path("card_match"), &solution);
    ojkit(&folder, "check card_match").arg(solution).args(["--dir", name]).assert().success();
    assert_eq!(names(&folder), [name]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn half_a_pair_or_no_cases_is_a_fault_that_names_the_place() {
    for orphan in ["2.in", "2.out"] {
        let folder = Folder::new();
        folder.case("1", "", "").write(orphan, "");
        ojkit(&folder, CAT).assert().code(2).stdout(contains("1 of 1")).stderr(contains(orphan));
    }
    let folder = Folder::new();
    folder.write("empty/README.md", "");
    for name in ["empty", "missing"] {
        ojkit(&folder, "check any /bin/cat --dir")
            .arg(name)
            .assert()
            .code(2)
            .stderr(contains(name));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn cases_come_in_natural_order_and_stray_files_are_ignored() {
    let (folder, order) = (Folder::new(), ["1", "2", "10", "a.b", "sample-9", "sample-10"]);
    order.iter().for_each(|name| _ = folder.case(name, "x", "x"));
    for stray in ["README.md", "1.in.bak", "._1.in", ".DS_Store", ".old/3.in", "folder.in/x"] {
        folder.write(stray, "");
    }
    let assert = ojkit(&folder, CAT).args(["--json", "--jobs=4"]).assert().success();
    assert_eq!(field(&assert, "case"), order);
    let line = r#"\{"problem":"any","case":"[^"]+","verdict":"AC","seconds":[0-9.]+,"memory_kib":\d+,"doubtful":false\}\n"#;
    assert.stdout(predicate::str::is_match(format!("^({line}){{6}}$")).unwrap());
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_bad_call_is_a_fault_that_names_the_cause() {
    let folder = Folder::new();
    folder.case("1", "", "").write("notes.txt", "");
    for (line, cause) in [
        ("", "expected a command"),
        ("judge", "unknown command judge"),
        ("check --fast", "unknown option --fast"),
        ("check a b c", "unexpected argument c"),
        ("check --dir", "--dir needs DIR"),
        ("check --dir .", "--dir needs a PROBLEM"),
        ("check --jobs 0", "--jobs takes a number"),
        ("check --time-limit nan", "--time-limit takes a number"),
        ("check --memory-limit -1", "--memory-limit takes a number"),
        ("check --style c", "function or stdin"),
        ("check --exact --tolerance 1", "exclude each other"),
        ("check any missing.py --dir .", "missing.py"),
        ("check any notes.txt --dir .", "neither executable nor"),
        ("check any /bin/cat --dir . --style function", "no driver for an executable"),
        ("check", "not inside a checkout"),
        ("check card_match /bin/cat", "not inside a checkout"),
        ("check card_match --dir .", "not inside a checkout"),
        ("new abc", "not inside a checkout"),
        ("stress card_match /bin/cat --save", "not inside a checkout"),
        ("stress other /bin/cat", "needs --gen and --ref"),
        ("stress card_match /bin/cat --gen x", "go together"),
        ("explain other", "card_match and puzzle_fill"),
    ] {
        ojkit(&folder, line).assert().code(2).stdout("").stderr(contains(cause));
    }
}

#[test]
fn every_command_has_help_with_an_example() {
    for command in ["", "run", "check", "stress", "explain", "new", "bundle", "cases"] {
        let example = contains(format!("Example:\n  ojkit {command}"));
        ojkit("/", command).arg("--help").assert().success().stdout(example);
    }
    let version = concat!("ojkit ", env!("CARGO_PKG_VERSION"), "\n");
    ojkit("/", "--version").assert().success().stdout(version);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_terminal_gets_progress_and_colour_unless_no_color_is_set() {
    needs!("python3");
    let folder = Folder::new();
    folder.case("1", "", "");
    for (no_color, colours) in [("", 1), ("1", 0)] {
        let mut terminal = assert_cmd::Command::from_std(isolated("python3", &folder));
        terminal.args([
            "-c",
            "import pty, sys; pty.spawn(sys.argv[1:])",
            env!("CARGO_BIN_EXE_ojkit"),
        ]);
        terminal.args(CAT.split(' ')).env("TERM", "xterm");
        let assert = terminal.env("NO_COLOR", no_color).assert().stdout(contains("1 of 1 judged"));
        assert.stdout(contains("\x1b[1;32mAC").count(colours));
    }
    ojkit(&folder, CAT).assert().stdout(contains("\x1b").not()).stderr("");
}
