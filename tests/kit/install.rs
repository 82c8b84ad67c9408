//! The three ways to install, each tried outside any checkout and after the source is gone.

use crate::common::tools::needs;
use crate::common::{CARD_SAMPLE, Folder, PUZZLE_SAMPLE, copy_checkout, fixture, names};
use assert_cmd::Command;
use predicates::str::contains;
use std::fs;

#[test]
#[ignore = "builds three times: .ci/run runs it"]
fn every_install_works_outside_the_checkout() {
    needs!("git", "python3");
    let (source, home) = (Folder::new(), Folder::new());
    copy_checkout(&source.path("kit"));
    let script = r#"
        git init -q . && git add . && git -c user.name=test -c user.email=test@example.com commit -qm kit
        cargo install --root "$0/path" --path .
        cargo install --root "$0/git" --git "file://$PWD"
        cargo package --no-verify && tar -xzf target/package/ojkit-*.crate -C ..
        cargo install --root "$0/archive" --path ../ojkit-*
    "#;
    let mut shell = Command::new("sh");
    shell.args(["-ec", script]).arg(&home.0).current_dir(source.path("kit"));
    shell
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
        .env_remove("CARGO_TARGET_DIR")
        .assert()
        .success();
    let build_path = source.0.to_str().unwrap().to_owned();
    drop(source);

    home.case("cases/1", CARD_SAMPLE, "14\n");
    fs::copy(fixture("card_match/right.py"), home.path("my.py")).unwrap();
    for way in ["path", "git", "archive"] {
        let bin = home.path(way).join("bin");
        assert_eq!(names(&bin), ["card_match", "ojkit", "puzzle_fill"]);
        let run = |name: &str, line: &str, input: &str| {
            let binary = fs::read(bin.join(name)).unwrap();
            assert!(!String::from_utf8_lossy(&binary).contains(&build_path));
            let mut command = Command::new(bin.join(name));
            command.args(line.split_whitespace()).current_dir(&home).write_stdin(input).assert()
        };
        run("card_match", "", CARD_SAMPLE).success().stdout("14\n");
        run("puzzle_fill", "", PUZZLE_SAMPLE).success().stdout("6\n");
        run("ojkit", "stress card_match my.py --cases 5", "").success();
        run("ojkit", "check card_match my.py --dir cases", "").success();
        run("ojkit", "explain card_match", CARD_SAMPLE).success().stdout(contains("14 keys"));
        run("ojkit", "check", "").code(2).stderr(contains("not inside a checkout"));
    }
}
