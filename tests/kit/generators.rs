//! `stress` on a user's own problem: steering and shrinking through a generator.

use crate::common::tools::needs;
use crate::common::{Folder, field, fixture, names, ojkit, shell, stdout};
use assert_cmd::assert::Assert;
use predicates::str::contains;
use std::fs;

const ECHO: &str = "import sys\nsys.stdout.write(sys.stdin.read())";
const LIST: &str = "from random import *\nn = randint(1, 10**4)\nprint(n)\n\
                    print(*(randint(-10**9, 10**9) for _ in range(n)))";

/// A problem whose answer is its input, and a solution that is wrong where `condition` holds of
/// the input's `words`.
fn problem(generator: &str, condition: &str) -> Folder {
    let folder = Folder::new();
    let solution =
        format!("text = open(0).read()\nwords = text.split()\nprint('' if {condition} else text)");
    folder.write("stress/gen.py", generator).write("stress/brute.py", ECHO).write("a.py", solution);
    folder
}

/// With no regard for the machine's speed.
fn stress(folder: &Folder, flags: &str) -> Assert {
    ojkit(folder, &format!("stress a.py --json --shrink-seconds 200 --cases 300 --jobs 3 {flags}"))
        .assert()
}

fn inputs(assert: &Assert) -> Vec<String> {
    field(assert, "input").iter().map(|input| input.replace("\\n", "\n")).collect()
}

#[test]
#[ignore = "takes a minute"]
fn each_hunt_ends_at_its_smallest_input() {
    needs!("python3");
    let table = fs::read_to_string(fixture("hunts/smallest.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 7);
    for row in rows {
        let line = "stress wrong.py --json --cases 3000 --shrink-seconds 200";
        let found = inputs(&ojkit(fixture("hunts").join(row[0]), line).assert().code(1));
        assert!(found[0].len() <= row[1].parse().unwrap(), "{row:?}: {found:?}");
    }
}

#[test]
#[ignore = "takes two minutes"]
fn bugs_that_need_large_or_rare_inputs_are_found_with_default_settings() {
    for hunt in crate::common::hunts::hard().iter().filter(|hunt| hunt.has_its_tools()) {
        let found = hunt.stress(1).code(1);
        assert!(hunt.is_met_by(&found), "{}: {:?}", hunt.name, field(&found, "verdict"));
    }
}

#[test]
fn a_call_that_the_real_random_refuses_is_refused_when_it_is_steered() {
    needs!("python3");
    for call in [
        "randint(1, 2.5)",
        "randint('1', '5')",
        "randrange(0.5, 9)",
        "choice(range(10**20))",
        "sample({1: 2}, 1)",
        "sample([1, 2], 1, counts=[1])",
        "shuffle({1, 2})",
        "getrandbits(1.0)",
    ] {
        let folder = Folder::new();
        folder
            .write("stress/gen.py", format!("from random import *\nprint(randint(1, 9), {call})"));
        let stress = ojkit(folder.write("a.py", "print(1)"), "stress a.py --cases 2").assert();
        stress.append_context("call", call).code(2).stderr(contains("Error"));
    }
}

#[test]
#[ignore = "takes a minute"]
fn every_function_of_random_is_steered_shrunk_and_left_as_it_is_for_one_case() {
    needs!("python3");
    for (draw, condition, smallest) in [
        ("randint(-10**9, 10**9)", "int(words[0]) <= -70", "-70"),
        ("randrange(5, 10**30, 5)", "int(words[0]) > 70", "75"),
        ("Random(sys.argv[1]).randint(9, 999)", "int(words[0]) > 70", "71"),
        ("getrandbits(64)", "int(words[0]) > 70", "71"),
        ("*sample('ab', 2, counts=[10**12, 10**12])", "words[0] == 'b'", "b a"),
        ("choice('abcdef')", "words[0] > 'c'", "d"),
        ("*choices('abc', k=randint(1, 999))", "words.count('b') > 1", "b b"),
        ("*choices('abc', [1, 1, 8], k=randint(1, 999))", "words.count('b') > 1", "b b"),
        ("*sample(range(1, 10**6), randint(1, 999))", "len(words) > 2", "1 2 3"),
        ("*(lambda a: shuffle(a) or a)([*range(randint(1, 999))])", "words[0] != '0'", "1 0"),
        ("int(random() * 1000)", "int(words[0]) > 70", "71"),
        ("int(uniform(-1000, 1000))", "int(words[0]) > 70", "71"),
    ] {
        let start = "import sys\nfrom random import *\nseed(int(sys.argv[1]))";
        let folder = problem(&format!("{start}\nprint({draw})"), condition);
        assert_eq!(inputs(&stress(&folder, "").code(1)), [format!("{smallest}\n")], "{draw}");
        let own = stdout(&shell(&folder, "python3 stress/gen.py 5").assert());
        assert_eq!(inputs(&stress(folder.write("a.py", ""), "--seed 5 --cases 1")), [own]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn an_unseeded_generator_that_loops_is_shrunk_and_its_report_reproduces() {
    needs!("python3");
    let generator = "import random\na = b = 0\nwhile a == b:\n    \
                     a, b = random.randint(1, 10**9), random.randint(1, 10**9)\nprint(a, b)";
    let folder = problem(generator, "int(words[0]) > 3");
    let found = stress(&folder, "").code(1);
    assert_eq!(inputs(&found), ["4 1\n"]);
    let again = shell(&folder, &format!("{} --json --jobs 1", field(&found, "reproduce")[0]));
    assert_eq!(inputs(&{ again }.assert().code(1)), ["4 1\n"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_solution_never_runs_twice_on_one_input_but_to_confirm_the_failure() {
    needs!("python3");
    let folder = problem(LIST, "print(repr(text), file=open(LOG, 'a')) or len(words) > 2");
    let log = format!("LOG = {:?}\n", folder.path("log"));
    stress(folder.write("a.py", log + &folder.read("a.py")), "--jobs 1").code(1);
    let mut runs: Vec<String> = folder.read("log").lines().map(String::from).collect();
    assert_eq!(runs.split_off(runs.len() - 3), [r"'2\n0 0\n'"; 3]);
    let count = runs.len();
    runs.sort();
    runs.dedup();
    // On a busy machine, one run may be cancelled and so be needed again.
    assert!(count > 3 && count - runs.len() <= 1, "{count} runs on {} inputs", runs.len());
}

#[test]
fn a_warm_run_keeps_nothing_of_the_one_before() {
    needs!("python3");
    let condition = "hasattr(__import__('os'), 'seen') or setattr(__import__('os'), 'seen', 1) \
                     or __import__('os').listdir() or open('left', 'w').close()";
    stress(&problem(LIST, condition), "--cases 12").success();
}

#[test]
fn without_a_reference_a_crash_is_found_and_no_answer_is_made_up() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("stress/gen.py", LIST).write("a.py", "assert int(input()) < 10**4");
    let assert = stress(&folder, "--cases 150 --shrink-seconds 0.01 --save").code(1);
    assert!(inputs(&assert)[0].starts_with("10000\n"));
    assert.stderr(contains("Answers were not compared"));
    assert_eq!(names(folder.path("stress")), ["gen.py", "stress-re-1.in"]);
    assert_eq!(names(&folder), ["a.py", "stress"]);
}

#[test]
fn a_brute_force_may_crash_on_a_large_input_but_not_on_a_small_one() {
    needs!("python3");
    for (limit, status, message) in [(1000, 0, "crashes there"), (9, 2, "may be illegal")] {
        let folder = problem(LIST, "False");
        let brute = format!("text = open(0).read()\nassert len(text) <= {limit}\nprint(text)");
        let assert = stress(folder.write("stress/brute.py", brute), "--cases 150");
        assert.code(status).stderr(contains(message));
    }
}

#[test]
fn a_crash_is_not_shrunk_to_an_input_on_which_the_reference_crashes_too() {
    needs!("python3");
    let folder =
        problem("from random import *\nprint(randint(1, 10**6))", "1 / (words == ['1']) < 0");
    folder.write("stress/brute.py", "n = int(input())\nassert n != 2\nprint(n)");
    assert_eq!(inputs(&stress(&folder, "--cases 2").code(1)), ["3\n"]);
}

/// A reference that echoes its input, but is over its limit where `condition` holds.
fn reference_over_its_limit(condition: &str) -> String {
    format!(
        "text = open(0).read()\nwords = text.split()\nif {condition}: raise MemoryError\nprint(text)"
    )
}

#[test]
fn a_reference_that_fails_before_its_first_answer_still_answers_smaller_inputs() {
    needs!("python3");
    // The solution holds the first input back, until the second job is past the reference's failure.
    let solution = "import os, time\ntext = open(0).read()\n\
                    if text.count('1000000000'): open(os.environ['LOG'], 'a').write('x')\n\
                    while text == '1\\n0\\n' and os.path.getsize(os.environ['LOG']) < 2: time.sleep(0.01)\n\
                    print(text)";
    let folder = problem(LIST, "False");
    folder.write("a.py", solution).write("log", "");
    folder.write("stress/brute.py", reference_over_its_limit("len(text) > 12"));
    let mut stress = ojkit(&folder, "stress a.py --json --cases 30 --jobs 2 --time-limit 200");
    let assert = stress.env("LOG", folder.path("log")).assert().success();
    let skipped: usize = field(&assert, "skipped")[0].parse().unwrap();
    assert!((1..15).contains(&skipped), "{skipped}");
}

#[test]
fn a_reference_that_fails_on_large_numbers_still_answers_small_ones() {
    needs!("python3");
    let generator = "from random import *\na = randint(1, 10**9)\nprint(a, randint(a, 10**9))";
    let folder = problem(generator, "words[0] == '3'");
    folder.write("stress/brute.py", reference_over_its_limit("int(words[1]) > int(words[0]) + 99"));
    assert_eq!(inputs(&stress(&folder, "").code(1)), ["3 3\n"]);
}

#[test]
fn a_reference_that_fails_on_a_small_number_still_answers_those_well_below_it() {
    needs!("python3");
    let folder = problem("from random import *\nprint(randint(1, 15))", "words == ['9']");
    folder.write("stress/brute.py", reference_over_its_limit("int(text) > 10"));
    assert_eq!(inputs(&stress(&folder, "--jobs 1").code(1)), ["9\n"]);
}

#[test]
fn a_reference_that_is_over_its_limit_on_one_of_the_smallest_inputs_is_at_fault() {
    needs!("python3");
    let one_size = "from random import *\nprint(*(randint(12, 15) for _ in range(9)))";
    for condition in ["True", "words[0] == '15'"] {
        let folder = problem(one_size, "False");
        folder.write("stress/brute.py", reference_over_its_limit(condition));
        let assert = stress(&folder, "--cases 30").code(2);
        let assert = assert.stderr(contains("brute.py failed: over the memory limit"));
        assert.stderr(contains("the others cannot be compared"));
    }
}

/// A generator that is no Python, and a solution that prints nothing.
fn stress_script(generator: &str, words: &[&str]) -> Assert {
    let folder = Folder::new();
    folder.script("gen", generator);
    let line = "stress any /usr/bin/true --gen ./gen --ref /bin/cat --seed 7 --cases 2 --json";
    ojkit(&folder, line).args(words).assert().code(1)
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn another_generator_gets_its_arguments_and_is_not_shrunk() {
    let assert = stress_script(r#"echo "$1|$2""#, &["--gen-args", "'a b' x{seed}"]);
    assert_eq!(inputs(&assert), ["a b|x7\n"]);
    assert.stderr(contains("its generator is not steered"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn no_command_is_offered_where_the_generator_does_not_repeat_itself() {
    let assert = stress_script("echo $$", &[]).stderr(contains("does not repeat itself"));
    assert_eq!(field(&assert, "reproduce"), ["null"]);
}

#[test]
fn no_case_starts_after_the_seconds_are_up() {
    let line = "stress card_match --cases 5000 --seconds 0.001 --json";
    let assert = ojkit("/", line).arg(crate::common::solver_path("card_match")).assert().success();
    assert!(field(&assert, "passed")[0].parse::<usize>().unwrap() < 5000);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_search_ends_soon_after_a_failure() {
    let line = "stress any /usr/bin/true --gen /bin/echo --ref /bin/cat --cases 600 --json";
    assert_eq!(field(&ojkit("/", line).assert().code(1), "failed"), ["501"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_run_that_is_no_longer_wanted_is_cancelled() {
    // Case 1 ends the search once case 2, which would never end, has started.
    let folder = Folder::new();
    let solution = r#"
        if [ "$(cat)" != 1 ]; then touch "$STARTED"; exec sleep 9999; fi
        until [ -e "$STARTED" ]; do sleep 0.01; done"#;
    folder.script("my", solution).script("checker", "exit 9");
    let line = "stress any ./my --gen /bin/echo --checker ./checker --time-limit 9999 --jobs 2";
    let assert = ojkit(&folder, line).env("STARTED", folder.path("started")).assert();
    assert.code(2).stderr(contains("the checker ./checker failed"));
}
