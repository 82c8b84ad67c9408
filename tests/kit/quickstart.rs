//! The Korean quick start, followed step by step with the page's own files and commands.

use crate::common::manual::{assert_shows, blocks};
use crate::common::tools::needs;
use crate::common::{Folder, ojkit, stdout};

const PAGE: &str = include_str!("../../docs/quickstart.ko.md");
const SOLUTION: &str = "구명보트.py";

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
    let [wrong, right] = blocks(PAGE, "python")[..] else { panic!("the page has two solutions") };

    typed(blocks(PAGE, "sh")[1]).write_stdin(blocks(PAGE, "text")[1]).assert().success();
    folder.write(SOLUTION, wrong).write("blog.py", right);
    follow(0, 0);
    follow(1, 1);
    folder.write(SOLUTION, right);
    follow(2, 0);
    typed("ojkit run 구명보트.py 1").assert().success().stdout("3\n");
}
