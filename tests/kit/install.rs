//! The three ways to install, each tried outside any checkout and after the source is gone.

use crate::common::checkout::SharedCheckout;
use crate::common::tools::needs;
use crate::common::{CARD_SAMPLE, Folder, PUZZLE_SAMPLE, fixture, names, shell};
use assert_cmd::Command;
use predicates::str::contains;
use std::fs;

#[test]
#[ignore = "builds three times"]
fn every_install_works_outside_the_checkout() {
    needs!("git", "python3");
    let (source, home) = (SharedCheckout::take(), Folder::new());
    // Without -m the unpacked files would be so old that Cargo would not build them.
    let script = r#"
        export CARGO_TARGET_DIR="$PWD/target"
        git init -q . && git add . && git -c user.name=test -c user.email=test@example.com commit -qm kit
        cargo install --root "$TO/path" --path .
        cargo install --root "$TO/git" --git "file://$PWD"
        rm -rf target/package && cargo package --no-verify
        mkdir "$TO/unpacked" && tar -xmzf target/package/ojkit-*.crate -C "$TO/unpacked"
        cargo install --root "$TO/archive" --path "$TO"/unpacked/ojkit-*
        rm -r "$TO/unpacked"
    "#;
    shell(&source.root, script).env("TO", &home.0).assert().success();
    source.remove_source();
    let build_paths = [source.root.clone(), home.path("unpacked")];

    home.case("cases/1", CARD_SAMPLE, "14\n");
    fs::copy(fixture("card_match/right.py"), home.path("my.py")).unwrap();
    for way in ["path", "git", "archive"] {
        let bin = home.path(way).join("bin");
        assert_eq!(names(&bin), ["card_match", "ojkit", "puzzle_fill"]);
        let run = |name: &str, line: &str, input: &str| {
            let binary = fs::read(bin.join(name)).unwrap();
            let binary = String::from_utf8_lossy(&binary);
            assert!(!build_paths.iter().any(|path| binary.contains(path.to_str().unwrap())));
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
