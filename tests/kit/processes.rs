//! Verdicts for programs that misbehave, and that nothing of them stays behind.

use crate::common::signals::{eventually, signal};
use crate::common::{Folder, field, names, ojkit, ojkit_in, stdout};
use assert_cmd::assert::Assert;
use predicates::str::contains;
use std::fs;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::LazyLock;

static ACTOR: LazyLock<PathBuf> = LazyLock::new(|| crate::common::compiled_fixture("actor"));

/// Judges the actor on one case for each act, with its temporary files in `folder/tmp`.
fn perform_in(folder: &Folder, acts: &[&str], flags: &str) -> Assert {
    for (number, act) in acts.iter().enumerate() {
        folder.case(&format!("cases/{number}"), format!("{act}\n"), "done\n");
    }
    fs::create_dir_all(folder.path("tmp")).unwrap();
    let mut check = ojkit(folder, &format!("check any --dir cases {flags}"));
    let assert = check.arg(&*ACTOR).env("TMPDIR", folder.path("tmp")).assert();
    assert_eq!(names(folder.path("tmp")), [""; 0]);
    assert
}

fn perform(acts: &[&str], flags: &str) -> Assert {
    perform_in(&Folder::new(), acts, flags)
}

/// Judges the cases of `perform_in` again, with the harness itself under a shell's `limits`.
fn verdicts_after(limits: &str, folder: &Folder) -> Vec<String> {
    let mut shell = assert_cmd::Command::from_std(crate::common::isolated("sh", folder));
    shell.args(["-ec", &format!(r#"{limits}; exec "$@""#), "sh", env!("CARGO_BIN_EXE_ojkit")]);
    shell.args(["check", "any", "--json", "--dir"]).arg(folder.path("cases")).arg(&*ACTOR);
    field(&shell.assert(), "verdict")
}

fn numbers(assert: &Assert, key: &str) -> Vec<f64> {
    field(assert, key).iter().map(|number| number.parse().unwrap()).collect()
}

/// Whether both the actor and its child, whose ids are in the file `pids`, have ended.
fn both_are_gone(folder: &Folder) -> bool {
    let pids = folder.read("pids");
    let (actor, child) = pids.trim_end().split_once(' ').unwrap();
    !signal("0", actor) && !signal("0", child)
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_loop_a_sleeper_and_one_that_ignores_sigterm_are_stopped_at_the_time_limit() {
    let assert =
        perform(&["spin", "sleep", "ignore-sigterm", "ok"], "--time-limit 0.5 --json").code(1);
    assert_eq!(field(&assert, "verdict"), ["TLE", "TLE", "TLE", "AC"]);
    assert!(numbers(&assert, "seconds")[..3].iter().all(|&seconds| seconds >= 0.5));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn endless_output_is_stopped_and_costs_little_memory_and_disk() {
    let folder = Folder::new();
    let assert = perform_in(&folder, &["flood-stdout", "flood-stderr"], "").code(1);
    let assert = assert.stdout(contains("0 of 2 cases accepted, 2 OLE"));
    assert!(stdout(&assert).len() < 4000);
    // Files of up to 72 MB, and 30 MB of memory.
    assert_eq!(verdicts_after("ulimit -f 140000; ulimit -d 30000", &folder), ["OLE", "OLE"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_memory_hog_is_stopped_while_it_runs() {
    let acts = ["hold 200", "touch 200", "touch 40", "ok"];
    let assert = perform(&acts, "--memory-limit 100 --time-limit 100 --jobs 1 --json").code(1);
    assert_eq!(field(&assert, "verdict"), ["MLE", "MLE", "AC", "AC"]);
    let peaks = numbers(&assert, "memory_kib");
    assert!((40e3..60e3).contains(&peaks[2]) && peaks[3] < 10e3, "{peaks:?}");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_large_case_does_not_inflate_the_memory_of_the_next() {
    let folder = Folder::new();
    folder.case("1", "ok\n".repeat(20_000_000), "done").case("2", "ok\n", "done");
    let assert =
        ojkit(&folder, "check any --dir . --jobs 1 --json").arg(&*ACTOR).assert().success();
    assert!(matches!(numbers(&assert, "memory_kib")[..], [..10e3, ..10e3]));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_child_left_running_is_killed_and_does_not_delay_the_verdict() {
    for act in ["child", "child-without-stdout", "child-in-own-group"] {
        let folder = Folder::new();
        let act = format!("{act} {}", folder.path("pids").display());
        // Waiting for the child would outlast the command's own timeout.
        perform_in(&folder, &[&act], "--time-limit 1000").success();
        assert!(both_are_gone(&folder), "{act}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn stopping_the_harness_leaves_no_process_and_no_file() {
    for (name, number) in [("INT", 2), ("TERM", 15), ("KILL", 9)] {
        let folder = Folder::new();
        folder.case("1", format!("child-then-sleep {}\n", folder.path("pids").display()), "");
        fs::create_dir(folder.path("tmp")).unwrap();
        let mut check = ojkit_in(&folder);
        check.args(["check", "any", "--dir", ".", "--time-limit", "1000"]).arg(&*ACTOR);
        let mut check =
            check.env("TMPDIR", folder.path("tmp")).stdout(Stdio::null()).spawn().unwrap();
        assert!(eventually(
            || fs::read(folder.path("pids")).is_ok_and(|pids| pids.ends_with(b"\n"))
        ));
        assert!(signal(name, &check.id().to_string()));
        assert!(check.wait().unwrap().to_string().starts_with(&format!("signal: {number} ")));

        if name == "KILL" {
            // The monitor outlives the harness to see to it.
            assert!(eventually(|| both_are_gone(&folder)));
        } else {
            assert!(both_are_gone(&folder));
            assert_eq!(names(folder.path("tmp")), [""; 0]);
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_deadlock_or_an_interrupt_leaves_no_process_of_a_dialogue() {
    for seconds in ["1", "1000"] {
        let folder = Folder::new();
        let waiter = r#"sleep 600 & echo $$ $! > "$0.new"; mv "$0.new" "$0.pids"; read -r never"#;
        folder.write("1.in", "").script("my", waiter).script("judge", waiter);
        let mut check = ojkit_in(&folder);
        check.args(["check", "./my", "--interactor", "./judge", "--time-limit", seconds]);
        let mut check = check.stdout(Stdio::null()).spawn().unwrap();
        assert!(eventually(
            || folder.path("my.pids").exists() && folder.path("judge.pids").exists()
        ));
        if seconds == "1000" {
            assert!(signal("INT", &check.id().to_string()));
        }
        assert!(!check.wait().unwrap().success());
        let pids = folder.read("my.pids") + &folder.read("judge.pids");
        assert_eq!(pids.split_whitespace().filter(|pid| !signal("0", pid)).count(), 4);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn large_input_and_output_and_a_program_that_never_reads_cause_no_deadlock() {
    let (folder, text) = (Folder::new(), "0123456789\n".repeat(500_000));
    folder.case("echo/1", &text, &text).case("deaf/1", &text, "");
    ojkit(&folder, "check any /bin/cat --dir echo").assert().success();
    ojkit(&folder, "check any /usr/bin/true --dir deaf").assert().success();
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn deep_recursion_gets_its_stack_but_no_more_than_the_hard_limit() {
    let folder = Folder::new();
    perform_in(&folder, &["recurse 500000", "recurse 10"], "").success();
    assert_eq!(verdicts_after("ulimit -s 4096", &folder), ["RE", "AC"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_crash_shows_its_status_or_signal_and_the_end_of_stderr() {
    let assert = perform(&["exit 3", "abort"], "").code(1).stdout(contains("2 RE"));
    let assert = assert.stdout(contains("exit status 3")).stdout(contains("killed by SIGABRT"));
    let assert = assert.stdout(contains("the last words"));
    assert!(stdout(&assert).matches("chatter").count() < 20);
}
