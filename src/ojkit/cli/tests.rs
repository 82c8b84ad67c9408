//! A property of every layout: nothing that the kit writes stops `check` from running a case.

use super::options::NewOptions;
use super::start::Start;
use crate::base::files::{TemporaryFolder, create_file};
use crate::base::rng::Rng;
use crate::judge::{Case, Verdict};
use crate::problem::{Location, Problem, Settings, refuse_hiding_by_cases};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

const PLACES: [&str; 6] = ["", "testdata/a/", "test/", "tests/", "samples/", "testcases/"];
/// The files of one case. Each holds its own path, so that no two cases are alike.
const LAYOUTS: [&[&str]; 15] = [
    &["1.in", "1.out"],
    &["a_1.in", "a_1.ans"],
    &["b_1.in", "b_1.out"],
    &["c_1.in", "c_1.out"],
    &["input.txt", "output.txt"],
    &["in1.txt", "ans1.txt"],
    &["in/1.txt", "out/1.txt"],
    &["secret/1.in", "secret/1.ans"],
    &["01/SUM.INP", "01/SUM.OUT"],
    &["07", "07.a"],
    &["stress-wa-1.in", "stress-wa-1.out"],
    &["stress/stress-re-1.in"],
    &["examples.txt"],
    &["examples.md"],
    &["README.md"],
];

/// The commands that write into a user's folder.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Write {
    SaveCase,
    SaveInput,
    SaveInOwnFolder,
    Helpers,
    Page,
    OtherLanguage,
    OtherProblem,
}

fn page(input: &str) -> String {
    format!("예제 입력 1\n{input}\n예제 출력 1\n1\n")
}

fn lay_out(home: &Path, rng: &mut Rng) {
    let programs: [&[&str]; 3] = [&["a.py"], &["a.py", "b.py"], &["a.py", "b.py", "blog.cpp"]];
    for program in *rng.pick(&programs) {
        create_file(&home.join(program), b"").unwrap();
    }
    if rng.below(3) == 0 {
        fs::create_dir_all(home.join("testdata/a")).unwrap();
    }
    for _ in 0..rng.between(1, 3) {
        // The first two places are the usual ones.
        let place = PLACES[rng.below(PLACES.len()).min(rng.below(PLACES.len()))];
        let files = *rng.pick(&LAYOUTS);
        for name in files.iter().map(|file| format!("{place}{file}")) {
            let is_page = files.len() == 1 && !name.ends_with(".in");
            let text = if is_page { page(&name) } else { name.clone() };
            _ = create_file(&home.join(name), text.as_bytes()); // it may have come up before
        }
    }
}

fn location(home: &Path) -> Location {
    Location::of_file(&home.join("a.py"), None).unwrap()
}

fn resolved(location: Location) -> Problem {
    Problem::resolve(location, Settings::default(), None).unwrap()
}

fn problem(home: &Path) -> Problem {
    resolved(location(home))
}

/// The inputs that `check a.py` runs, each with whether it is doubtful.
fn inputs_run(home: &Path) -> BTreeMap<String, bool> {
    let problem = problem(home);
    let mut inputs = BTreeMap::new();
    for case in problem.cases(None).list {
        let input = String::from_utf8(case.read(false).unwrap().input).unwrap();
        inputs.insert(input, problem.is_doubtful(case.owner));
    }
    inputs
}

fn write(kind: Write, home: &Path) {
    let start = |name: &str, adds_cases: bool| {
        let start = Start::named(home.join(name).as_os_str()).unwrap();
        start.refuse_to_hide_a_case(adds_cases).map(|()| start)
    };
    let save = |problem: Problem, case: Case| {
        refuse_hiding_by_cases(&problem.place_for_new_files()?.path)?;
        problem.save(&case, Verdict::WrongAnswer).map(drop)
    };
    // A command may refuse, as it does where a file is there already.
    match kind {
        Write::SaveCase => save(problem(home), Case::answered("saved", "1")).unwrap(),
        Write::SaveInput => {
            save(problem(home), Case { input: "lone".into(), answer: None }).unwrap()
        }
        Write::SaveInOwnFolder => {
            let mut location = location(home);
            location.keep_only(&home.join("testdata/a"));
            _ = save(resolved(location), Case::answered("with --dir", "1"))
        }
        Write::Helpers => {
            _ = start("a.py", false).and_then(|new| {
                new.create_helpers(&NewOptions { helpers: true, ..NewOptions::default() })
            })
        }
        Write::Page => {
            _ = start("a.py", true).and_then(|new| new.create_from_page(&page("pasted"), home))
        }
        Write::OtherLanguage => _ = start("a.cpp", false).and_then(|new| new.create()),
        Write::OtherProblem => _ = start("c.py", false).and_then(|new| new.create()),
    }
}

#[test]
fn nothing_that_the_kit_writes_hides_a_case() {
    use Write::*;
    let mut cases_followed = 0;
    for seed in 0..200 {
        let (folder, mut rng) =
            (TemporaryFolder::new(&std::env::temp_dir()).unwrap(), Rng::new(seed));
        let home = &folder.path;
        lay_out(home, &mut rng);
        for _ in 0..3 {
            let kind = *rng.pick(&[
                SaveCase,
                SaveInput,
                SaveInOwnFolder,
                Helpers,
                Page,
                OtherLanguage,
                OtherProblem,
            ]);
            let before = inputs_run(home);
            write(kind, home);
            let after = inputs_run(home);

            let may_change_owners = matches!(kind, SaveInOwnFolder | Page | OtherProblem);
            for (input, &was_doubtful) in &before {
                // A doubt ends once a.py has its own cases, and the case is named after a neighbour.
                let is_named = input.ends_with("b_1.in") || input.ends_with("c_1.in");
                let is_settled = was_doubtful && is_named && may_change_owners;
                assert!(after.contains_key(input) || is_settled, "{seed}: {kind:?} hides {input}");
                if !may_change_owners {
                    assert_eq!(after[input], was_doubtful, "{seed}: {kind:?} on {input}");
                }
            }
            if kind == SaveCase {
                assert_eq!(
                    after.get("saved"),
                    Some(&false),
                    "{seed}: the saved case is not judged"
                );
            }
            cases_followed += before.len();
        }
    }
    assert!(cases_followed > 800, "{cases_followed}");
}
