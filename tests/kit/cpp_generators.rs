//! `stress` with a generator in C or C++: what is steered, and what runs as it is.

use crate::common::tools::needs;
use crate::common::{Folder, copy, field, fixture, hunts, ojkit, shell, stdout};
use assert_cmd::assert::Assert;
use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;

const ECHO: &str = "print(input())";

/// A way to draw, the `words` on which the solution is wrong, and the smallest input that has them.
type Row<'a> = (&'a str, &'a str, &'a str);

/// A problem whose answer is its input, with one generator.
fn problem(file: &str, generator: &str) -> Folder {
    let folder = Folder::new();
    folder.write("stress/brute.py", ECHO).write(&format!("stress/{file}"), generator);
    folder
}

/// Tests a solution that is wrong where `condition` holds of the input's `words`.
fn stress(folder: &Folder, condition: &str, flags: &[&str]) -> Assert {
    let solution =
        format!("text = input()\nwords = text.split()\nprint('' if {condition} else text)");
    let line = "stress a.py --json --shrink-seconds 200 --cases 300";
    ojkit(folder.write("a.py", solution), line).args(flags).assert()
}

fn first_input(found: &Assert) -> String {
    field(found, "input")[0].replace("\\r", "").replace("\\n", "").trim_end().into()
}

/// Each way is shrunk to its smallest input. For one case, it gives what it gives without ojkit.
fn ways_hold(file: &str, rows: &[Row]) {
    needs!("python3", "g++");
    let folder = Folder::new();
    copy(fixture("steering"), &folder);
    folder.write("stress/brute.py", ECHO);
    shell(&folder, &format!("${{CXX:-g++}} -o plain {file}")).assert().success();
    for (way, condition, smallest) in rows {
        let flags = ["--gen", file, "--gen-args", way];
        assert_eq!(first_input(&stress(&folder, condition, &flags).code(1)), *smallest, "{way}");

        let plain = stdout(&shell(&folder, &format!("./plain {way} 5")).assert());
        let one_case = [&flags[..], &["--seed", "5", "--cases", "1"]].concat();
        assert_eq!(first_input(&stress(&folder, "True", &one_case)), plain.trim_end(), "{way}");
    }
}

#[test]
#[ignore = "takes a minute"]
fn every_way_to_draw_from_the_standard_library_is_steered() {
    ways_hold(
        "standard.cpp",
        &[
            ("rand", "words[0] == '99999'", "99999"),
            ("printf", "int(words[0]) > 70", "71"),
            ("enum", "words[0] == '999'", "999"),
            ("nested", "int(words[0]) > 70", "71"),
            ("wide", "int(words[0]) > 70", "71"),
            ("beyond-rand", "int(words[0]) >= 2**31 - 1", "2147483647"),
            ("wide-remainder", "int(words[0]) == 2**64 - 2", "18446744073709551614"),
            ("minstd", "True", "1"),
            ("int", "int(words[0]) <= -70", "-70"),
            ("widest", "int(words[0]) == -2**63", "-9223372036854775808"),
            ("widest", "int(words[0]) <= -70", "-70"),
            ("real", "int(words[0]) > 70", "71"),
            ("float", "int(words[0]) >= 999", "999"),
            ("bernoulli", "words.count('1') > 1", "1 1"),
            ("helper", "words.count('999') > 1", "999 999"),
            ("recursion", "'(())' in text", ".(())"),
            ("deep", "len(words) > 60 and words[-1] == '999'", &("0 ".repeat(60) + "999")),
            ("named", "words[1] == '7'", "0 7"),
            ("shuffle", "words[0] != '0'", "1 0"),
        ],
    );
}

#[test]
#[ignore = "takes half a minute"]
fn every_way_to_draw_from_testlib_is_steered() {
    ways_hold(
        "with_testlib.cpp",
        &[
            ("below", "words[0] == '999999'", "999999"),
            ("long", "int(words[0]) > 70", "71"),
            ("between", "int(words[0]) <= -70", "-70"),
            ("weighted", "int(words[0]) <= -70", "-70"),
            ("fraction", "int(words[0]) > 70", "71"),
            ("real", "int(words[0]) > 70", "71"),
            ("distinct", "len(words) > 2", "1 2 3"),
            ("perm", "words[0] != '1'", "2 1"),
            ("shuffle", "text[0] == 'c'", "cabde"),
        ],
    );
}

#[test]
#[ignore = "compiles and searches"]
fn bugs_are_found_with_generators_as_contestants_write_them_and_their_reports_reproduce() {
    needs!("python3", "g++");
    for hunt in hunts::in_set("generators") {
        let found = hunt.stress(1).code(1);
        assert!(hunt.is_met_by(&found), "{}: {:?}", hunt.name, field(&found, "input"));
        let again = format!("{} --json", field(&found, "reproduce")[0]);
        assert_eq!(
            field(&shell(&hunt.folder, &again).assert().code(1), "input")[0],
            field(&found, "input")[0]
        );
        ojkit(&hunt.folder, "stress right.py --cases 150").assert().success();
    }
}

const IN_C: &str = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n";

#[test]
fn the_range_of_a_remainder_is_seen_whatever_the_seed() {
    needs!("python3", "gcc", "g++");
    let body = "int main() { srand(time(0)); printf(\"%d\\n\", rand() % 30000); }";
    let found = stress(&problem("gen.c", &format!("{IN_C}{body}")), "text == '29999'", &[]);
    assert_eq!(first_input(&found.code(1)), "29999");
}

#[test]
#[ignore = "compiles"]
fn a_generator_that_needs_plain_integers_or_plain_c_is_still_shrunk() {
    needs!("python3", "gcc", "g++");
    for (file, body) in [
        ("gen.c", "int main() { int new = rand(); printf(\"%d\\n\", new % 1000); }"),
        ("gen.c", "int show(int n) { printf(\"%d\\n\", n); } int main() { show(rand() % 1000); }"),
        ("gen.cpp", "int main() { auto n = rand(); n %= 1000; printf(\"%d\\n\", n); }"),
    ] {
        let found = stress(&problem(file, &format!("{IN_C}{body}")), "int(text) > 70", &[]);
        assert_eq!(first_input(&found.code(1)), "71", "{body}");
    }
}

#[test]
#[ignore = "compiles"]
fn a_generator_that_cannot_be_steered_gets_seed_after_seed_and_the_report_says_why() {
    needs!("python3", "g++");
    for (body, why) in [
        (
            "int ojkit_rand; int main(int, char **words) { puts(words[1]); }",
            "it does not compile for steering",
        ),
        (
            "int main(int, char **words) { puts(words[1]); }",
            "ojkit sees none of its random numbers",
        ),
        (
            "int main(int, char **words) { srand(atoi(words[1])); int a = rand() % 99; srand(atoi(words[1])); printf(\"%d %d\\n\", a, rand() % 99); }",
            "it makes no input when ojkit chooses its numbers (it uses its seed twice)",
        ),
    ] {
        let folder = problem("gen.cpp", &format!("{IN_C}{body}"));
        let passed = stress(&folder, "False", &["--cases", "20"]).success();
        assert_eq!(field(&passed, "distinct"), ["20"], "{body}");
        assert!(field(&passed, "why_not_steered")[0].starts_with(why), "{body}");
        passed.stderr(contains(format!("not steered: {why}")));
    }
}

#[test]
#[ignore = "compiles"]
fn a_pass_says_so_if_the_limit_of_a_size_is_hidden() {
    needs!("python3", "g++");
    for size in ["rand()", "atoi(words[1])"] {
        let body = format!(
            "int main(int, char **words) {{ int n = {size}; for (n = n % 1000 + 1; n--;) printf(\"%d \", rand() % 9); }}"
        );
        let passed = stress(&problem("gen.cpp", &format!("{IN_C}{body}")), "False", &[]).success();
        assert_eq!(field(&passed, "reached_largest"), ["false"], "{size}");
        passed.stderr(contains("hides the limit of a size"));
    }
}

#[test]
#[ignore = "compiles"]
fn a_seed_that_is_drawn_may_equal_the_argument() {
    needs!("python3", "g++");
    let body = "int main(int, char **words) { srand(atoi(words[1])); srand(rand()); printf(\"%d\\n\", rand() % 1000); }";
    let passed = stress(&problem("gen.cpp", &format!("{IN_C}{body}")), "False", &[]).success();
    assert_eq!(field(&passed, "declined"), ["0"]);
    assert_eq!(field(&passed, "reached_largest"), ["true"]);
}

#[test]
#[ignore = "compiles"]
fn a_number_that_is_scaled_by_rand_max_stays_in_its_range() {
    needs!("python3", "gcc", "g++");
    let body = "int main() { printf(\"%d\\n\", (int)((float)rand() / RAND_MAX * 1000)); }";
    let folder = problem("gen.c", &format!("{IN_C}{body}"));
    assert_eq!(first_input(&stress(&folder, "int(text) >= 999", &[]).code(1)), "999");
    stress(&folder, "int(text) > 999", &[]).success();
}

#[test]
#[ignore = "compiles"]
fn no_command_is_offered_where_the_clock_has_a_part_in_the_input() {
    needs!("python3", "gcc", "g++");
    let body = "int main() { printf(\"%d %d\\n\", rand() % 9, (int)time(0)); }";
    let found = stress(&problem("gen.c", &format!("{IN_C}{body}")), "True", &[]).code(1);
    assert_eq!(field(&found, "reproduce"), ["null"]);
}

#[test]
#[ignore = "compiles"]
fn the_first_lines_of_a_contest_template_do_not_hinder_steering() {
    needs!("python3", "g++");
    let body =
        "int main() { for (int n = rand() % 1000 + 1; n--;) printf(\"%d \", rand() % 1000); }";
    let source = format!(
        "#define _GLIBCXX_DEBUG\n#pragma GCC optimize(\"O3,unroll-loops\")\n#include <vector>\n{IN_C}{body}"
    );
    let found = stress(&problem("gen.cpp", &source), "words[10:11] == ['999']", &[]).code(1);
    assert_eq!(first_input(&found), "0 0 0 0 0 0 0 0 0 0 999");
}

#[test]
#[ignore = "compiles"]
fn a_crash_on_steered_draws_is_counted_and_named() {
    needs!("python3", "g++");
    let body = "int main() { int n = rand() % 1000; if (n == 0) abort(); printf(\"%d\\n\", n); }";
    let folder = problem("gen.cpp", &format!("{IN_C}{body}"));
    let passed = stress(&folder, "False", &["--cases", "20"]).success();
    passed.stderr(contains("failed on steered draws (").and(contains("not steered").not()));
}

#[test]
fn a_missing_testlib_is_named_with_where_to_get_it() {
    needs!("python3", "g++");
    let folder = problem("gen.cpp", "#include \"missing/testlib.h\"\nint main() {}");
    stress(&folder, "False", &[]).code(2).stderr(contains("github.com/MikeMirzayanov/testlib"));
}

#[test]
#[ignore = "compiles"]
fn a_change_to_the_users_testlib_is_seen() {
    needs!("python3", "g++");
    let header = |bound: u32| {
        format!(
            "#ifndef T\n#define T\nconst int BOUND = {bound};\nstruct {{ int next(int n) {{ return n; }} }} rnd;\n#endif"
        )
    };
    let body = "#include \"testlib.h\"\nint main() { printf(\"%d\\n\", rnd.next(BOUND)); }";
    let folder = problem("gen.cpp", &format!("{IN_C}{body}"));
    stress(folder.write("stress/testlib.h", header(70)), "int(text) > 70", &[]).success();
    stress(folder.write("stress/testlib.h", header(99)), "int(text) > 70", &[]).code(1);
}
