//! `stress` on the built-in problems: what it tries, how far it shrinks, and what it reports.

use crate::common::tools::needs;
use crate::common::{Folder, PROBLEMS, field, names, ojkit, stdout, wrong_solutions};
use crate::puzzle_reference::{Grid, Region, all_turns, in_corner, regions};
use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::LazyLock;

static PLANTED: LazyLock<PathBuf> = LazyLock::new(|| crate::common::compiled_fixture("planted"));

fn stress(folder: &Folder, plant: &str, line: &str) -> Command {
    let mut command = ojkit(folder, &format!("stress {line}"));
    command.arg(&*PLANTED).env("PLANT", plant);
    command
}

/// The failing inputs, shrunk with no regard for the machine's speed.
fn failures(plant: &str, line: &str) -> (Assert, Vec<String>) {
    let mut stress = stress(&Folder::new(), plant, line);
    let assert = stress.current_dir("/").args(["--json", "--shrink-seconds=200"]).assert().code(1);
    assert_eq!(BTreeSet::from_iter(field(&assert, "shrinking_timed_out")), ["false".into()].into());
    let inputs = field(&assert, "input").iter().map(|input| input.replace("\\n", "\n")).collect();
    (assert, inputs)
}

/// The inputs that a right solution is given, in the order in which it started on them.
fn inputs(line: &str) -> Vec<String> {
    let log = Folder::new();
    stress(&log, "none", line).env("LOG", &log.0).assert().success();
    names(&log).iter().map(|name| log.read(name)).collect()
}

fn values(input: &str) -> Vec<u8> {
    input.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn labels(input: &str) -> Vec<u8> {
    let mut labels: Vec<u8> =
        values(input)[..16].iter().copied().filter(|&label| label != 0).collect();
    labels.sort_unstable();
    labels
}

fn outline(region: &Region) -> Region {
    in_corner(region.iter().copied())
}

/// n, the holes and the pieces.
fn puzzle(input: &str) -> (usize, Vec<Region>, Vec<Region>) {
    let rows: Grid = input.lines().skip(1).map(values).collect();
    let (board, table) = rows.split_at(rows.len() / 2);
    (board.len(), regions(&board.to_vec(), 0), regions(&table.to_vec(), 1))
}

#[test]
fn a_seed_fixes_the_inputs_whatever_the_number_of_jobs() {
    // Enough cases to get past those that no seed changes.
    for (problem, cases) in [("card_match", 60), ("puzzle_fill", 120)] {
        let with = |flags: &str| inputs(&format!("{problem} --cases {cases} {flags}"));
        let (mut serial, mut parallel) = (with("--seed 7 --jobs 1"), with("--seed 7 --jobs 5"));
        assert_eq!((serial.len(), &serial), (cases, &with("--seed 7 --jobs 1")));
        assert_ne!(serial, with("--seed 8 --jobs 1"));
        serial.sort();
        parallel.sort();
        assert_eq!(serial, parallel);
    }
}

#[test]
fn card_match_inputs_are_legal_and_of_every_size_from_the_start() {
    let inputs = inputs("card_match --cases 200 --jobs 1");
    for labels in inputs.iter().map(|input| labels(input)) {
        assert!(labels.chunk_by(u8::eq).all(|same| same.len() == 2 && same[0] <= 6));
    }
    for part in [&inputs[..30], &inputs[30..80]] {
        let sizes: BTreeSet<usize> = part.iter().map(|input| labels(input).len() / 2).collect();
        assert_eq!(sizes, (1..=6).collect());
    }
}

#[test]
fn puzzle_fill_inputs_are_legal_and_soon_set_every_hole_against_each_of_its_images() {
    let mut met: BTreeSet<(Region, Region)> = BTreeSet::new();
    let images = |hole: &Region| {
        let mirrored: Region = hole.iter().map(|&(row, column)| (row, -column)).collect();
        [all_turns(hole), all_turns(&mirrored)].concat()
    };
    for (number, input) in inputs("puzzle_fill --cases 200 --jobs 1").iter().enumerate() {
        let (n, holes, pieces) = puzzle(input);
        assert!((3..=50).contains(&n) && !holes.is_empty() && !pieces.is_empty(), "{input}");
        assert!(holes.iter().chain(&pieces).all(|region| region.len() <= 6), "{input}");
        // Errors cannot cancel where no two holes are alike, and all of them fit or none does.
        let families: BTreeSet<_> =
            holes.iter().map(|hole| images(hole).into_iter().min()).collect();
        let pieces: Vec<Region> = pieces.iter().map(outline).collect();
        let fitting =
            holes.iter().filter(|hole| all_turns(hole).iter().any(|turn| pieces.contains(turn)));
        if number < 100 && families.len() == holes.len() && fitting.count() % holes.len() == 0 {
            for hole in &holes {
                let present = images(hole).into_iter().filter(|image| pieces.contains(image));
                met.extend(present.map(|piece| (outline(hole), piece)));
            }
        }
    }
    let holes: BTreeSet<&Region> = met.iter().map(|pair| &pair.0).collect();
    assert_eq!(holes.len(), 307);
    for hole in holes {
        assert!(images(hole).into_iter().all(|piece| met.contains(&(hole.clone(), piece))));
    }
}

#[test]
fn the_shipped_cases_set_every_hole_against_each_turn_of_its_shape() {
    let (cases, mut met) = (crate::common::shipped_cases("puzzle_fill"), BTreeSet::new());
    for number in 1..=8 {
        let (_, holes, pieces) = puzzle(&cases.read(&format!("every-turn-{number}.in")));
        // Every hole is filled, so a wrong match cannot make up for a missed one.
        let answer = cases.read(&format!("every-turn-{number}.out"));
        assert_eq!(answer, format!("{}\n", holes.concat().len()));
        let pieces = BTreeSet::from_iter(pieces.iter().map(outline));
        for hole in holes.iter().map(outline) {
            let turns = BTreeSet::from_iter(all_turns(&hole));
            let [piece] = turns.intersection(&pieces).collect::<Vec<_>>()[..] else {
                panic!("the pieces for {hole:?} do not all lie the same way");
            };
            met.insert((hole, piece.clone()));
        }
    }
    let holes: BTreeSet<&Region> = met.iter().map(|pair| &pair.0).collect();
    assert_eq!(holes.len(), 307);
    for hole in holes {
        assert!(all_turns(hole).into_iter().all(|turn| met.contains(&(hole.clone(), turn))));
    }
}

#[test]
#[ignore = "shrinks through a great many inputs"]
fn each_kind_is_reported_at_its_smallest_and_a_label_gap_comes_last() {
    let (assert, inputs) = failures("many-kinds", "card_match --cases 60");
    assert_eq!(field(&assert, "verdict"), ["WA", "RE", "WA"]);
    let found: Vec<Vec<u8>> = inputs.iter().map(|input| labels(input)).collect();
    assert_eq!(found, [&[1, 1, 2, 2][..], &[1, 1, 2, 2, 3, 3, 4, 4], &[2, 2]]);
    let caveats = field(&assert, "caveat");
    assert!(caveats[..2] == ["null", "null"] && caveats[2].contains("gap in the labels"));
}

#[test]
#[ignore = "shrinks through a great many inputs"]
fn a_kind_that_only_turns_up_while_shrinking_is_reported_too() {
    let (assert, _) = failures("hidden-crash", "card_match --cases 11");
    assert_eq!(field(&assert, "verdict"), ["WA", "RE"]);
}

#[test]
fn shrinking_searches_smaller_sizes_when_removing_pairs_stalls() {
    let (_, inputs) = failures("island", "card_match --cases 30");
    assert_eq!(inputs, ["0 0 0 0\n0 0 0 1\n0 1 0 0\n0 0 0 0\n3 2\n"]);
}

#[test]
#[ignore = "shrinks through a great many inputs"]
fn a_fault_on_one_shape_shrinks_to_that_shape_on_the_smallest_grid() {
    let (n, holes, pieces) = puzzle(&failures("one-shape", "puzzle_fill --cases 100").1[0]);
    assert_eq!((n, holes.len(), pieces.len()), (4, 1, 1));
    assert_eq!(
        in_corner(pieces[0].iter().copied()),
        [(0, 0), (0, 1), (0, 2), (0, 3), (1, 1), (2, 1)]
    );
}

#[test]
fn a_fault_that_needs_a_large_grid_keeps_no_more_of_it_than_it_needs() {
    let (n, holes, pieces) = puzzle(&failures("large-grid", "puzzle_fill --cases 40").1[0]);
    assert_eq!((n, holes.concat().len(), pieces.concat().len()), (30, 1, 1));
}

#[test]
fn shrinking_says_when_it_runs_out_of_time() {
    // No machine starts the programs that this failure needs within the least bound that can be given.
    let line = "puzzle_fill --cases 40 --shrink-seconds 0.001";
    let assert = stress(&Folder::new(), "large-grid", line).current_dir("/").assert().code(1);
    assert.stdout(contains("hit its time bound of 0.001 s"));
}

#[test]
fn a_time_out_is_reported_as_it_was_found() {
    let line = "card_match --cases 11 --time-limit 0.5";
    let assert = stress(&Folder::new(), "slow", line).current_dir("/").assert().code(1);
    assert.stdout(contains("TLE on").and(contains("shrunk").not()));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_report_can_be_pasted_reproduced_and_saved() {
    let folder = Folder::new();
    folder.write("kept/stress-wa-1.out", "mine");
    let line = "card_match --cases 30 --shrink-seconds 200 --save --dir kept";
    let report = stdout(&stress(&folder, "island", line).assert().code(1));
    let between = |from: &str, to: &str| {
        report.split_once(from).unwrap().1.split_once(to).unwrap().0.to_owned()
    };
    let answer: usize = between("expected: ", "\n").parse().unwrap();
    crate::common::assert_answer("card_match", between("input:", "arguments:"), answer);
    crate::common::assert_answer("card_match", between("arguments:", "expected:"), answer);
    assert!(report.contains("actual:   0\n") && report.contains(&format!("{answer} keys clear")));

    let mut again = crate::common::shell(&folder, &between("reproduce: ", "\n"));
    again.env("PLANT", "island");
    again.assert().code(1).stdout(contains(between("input:", "reproduce:")));

    stress(&folder, "island", line).assert().stdout(contains("already saved: kept/stress-wa-2.in"));
    assert_eq!(
        names(folder.path("kept")),
        ["stress-wa-1.out", "stress-wa-2.in", "stress-wa-2.out"]
    );
    assert_eq!(folder.read("kept/stress-wa-1.out"), "mine");
    crate::common::assert_answer("card_match", folder.read("kept/stress-wa-2.in"), answer);
    assert_eq!(folder.read("kept/stress-wa-2.out"), format!("{answer}\n"));
}

#[test]
fn a_clean_run_ends_by_itself_and_counts_by_size() {
    let folder = Folder::new();
    stress(&folder, "none", "puzzle_fill --seconds 0.2").assert().success();
    let assert = stress(&folder, "none", "card_match --cases 12").assert().success();
    assert.stdout(contains("12 of 12 cases passed").and(contains("1 pair: 10, 2 pairs: 2")));
}

#[test]
#[ignore = "takes minutes"]
fn default_settings_catch_every_classic_mistake() {
    needs!("python3");
    for problem in PROBLEMS {
        for solution in wrong_solutions(problem) {
            ojkit("/", "stress")
                .arg(problem)
                .arg(solution)
                .assert()
                .code(1)
                .stdout(contains("WA on"));
        }
    }
}
