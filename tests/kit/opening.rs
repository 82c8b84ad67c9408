//! The opening compares what the reference can answer, and a pass claims no more than that.

use crate::common::tools::needs;
use crate::common::{Folder, field, ojkit};
use assert_cmd::assert::Assert;
use predicates::str::contains;

/// The problem is to add up a list. The reference gives out on a long list of one repeated value.
fn stress(solution: &str, flags: &str) -> Assert {
    let (folder, read) = (Folder::new(), "a = [int(word) for word in input().split()]\n");
    let generator =
        "from random import randint\nprint(*(randint(1, 10**6) for _ in range(randint(1, 9000))))";
    let reference = "assert len(a) < 2000 or min(a) < max(a)\nprint(sum(a))";
    folder.write("stress/gen.py", generator).write("stress/brute.py", format!("{read}{reference}"));
    folder.write("a.py", format!("{read}{solution}"));
    ojkit(&folder, &format!("stress a.py --cases 200 {flags}")).assert()
}

#[test]
fn a_reference_that_gives_out_on_one_pattern_still_answers_the_others() {
    needs!("python3");
    let wrong_if_long_and_falling =
        "print(sum(a) + (len(a) == 9000 and a == sorted(set(a))[::-1]))";
    stress(wrong_if_long_and_falling, "--shrink-seconds 0.1")
        .code(1)
        .stdout(contains("falling/max"));
}

#[test]
fn a_pass_claims_no_size_above_an_input_that_was_not_compared_and_names_its_shape() {
    needs!("python3");
    let assert = stress("print(sum(a))", "--json").success();
    // The shortest input without an answer is 3,000 times "1 ".
    let claimed: usize = field(&assert, "compared_up_to_bytes")[0].parse().unwrap();
    assert!((1000..6000).contains(&claimed), "{claimed}");
    assert.stderr(contains("not compared from these shapes up: low/2999 equal/2999 high/2999\n"));
}
