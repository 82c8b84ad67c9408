//! The Korean quick start, followed step by step with the page's own files and commands.

use crate::common::manual::{assert_shows, blocks};
use crate::common::tools::needs;
use crate::common::{Folder, ojkit, stdout};

const PAGE: &str = include_str!("../../docs/quickstart.ko.md");
const SOLUTION: &str = "구명보트.py";
const GENERATOR: &str = "testdata/구명보트/stress/gen.py";

#[test]
#[ignore = "searches for 20 s"]
fn a_learner_goes_from_a_paste_to_a_counterexample_and_a_test_of_efficiency() {
    needs!("python3");
    let folder = Folder::new();
    let typed =
        |line: &str| ojkit(&folder, line.trim_start_matches("$ ").strip_prefix("ojkit ").unwrap());
    let follow = |step: usize, status: i32| {
        let (line, shown) = blocks(PAGE, "shellsession")[step].split_once('\n').unwrap();
        assert_shows(shown, &stdout(&typed(line).assert().code(status)));
    };
    let edit = |step: usize| {
        let (old, new) = blocks(PAGE, "diff")[step].split_once('\n').unwrap();
        let generator = folder.read(GENERATOR);
        assert!(generator.contains(&old[1..]), "{generator}");
        folder.write(GENERATOR, generator.replace(&old[1..], new[1..].trim_end()));
    };
    let [wrong, right] = blocks(PAGE, "python")[..] else { panic!("the page has two solutions") };

    typed(blocks(PAGE, "sh")[1]).write_stdin(blocks(PAGE, "text")[0]).assert().success();
    folder.write(SOLUTION, wrong).write("blog.py", right);
    follow(0, 0);
    follow(1, 2);
    edit(0);
    follow(2, 1);
    folder.write(SOLUTION, right);
    edit(1);
    follow(3, 0);
    typed("ojkit run 구명보트.py 1").assert().success().stdout("3\n");
}
