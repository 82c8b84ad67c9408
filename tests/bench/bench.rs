//! The benchmark behind scripts/bench.sh. Its methods and results are in docs/figures.md, for the
//! solvers, and in docs/benchmark.md, for the harness.
#![allow(dead_code)] // the included modules hold more than the benchmark needs

#[path = "../../src/bin/card_match.rs"]
mod card_match;
#[allow(unused_imports, unused_macros)] // `needs!` is for tests
#[path = "../kit/common/mod.rs"]
mod common;
mod cpp_pace;
mod harness;
#[path = "../kit/common/large.rs"]
mod large;
#[path = "../../src/bin/puzzle_fill.rs"]
mod puzzle_fill;
#[path = "../../src/ojkit/builtin/puzzle_fill/reference.rs"]
mod reference;
#[path = "../../src/ojkit/base/rng.rs"]
mod rng;
/// Where the included modules look for it.
mod base {
    pub(crate) use crate::rng;
}
mod pace;
#[path = "../../src/ojkit/builtin/puzzle_fill/shapes.rs"]
mod shapes;
mod timing;

use common::{Folder, PROBLEMS, plain_puzzle, solver_path};
use puzzle_fill::{Puzzle, most_cells_filled};
use std::fs::File;
use std::hint::black_box;
use std::io::{Write, stdout};
use std::path::Path;
use std::process::{Command, ExitCode};
use timing::{Hyperfine, Result, Seconds, in_process, median, output, take_turns};

const HELP: &str = "Measure both solvers, which needs hyperfine, and the harness.

Usage: scripts/bench.sh [--solvers] [PEER...] | --harness

A PEER is a command that reads the plain format. It must hold its problem's name, or be written
PROBLEM=COMMAND. A number on its stderr is taken as its time for solving alone, in microseconds.

Example:
  scripts/bench.sh peers/card_match 'puzzle_fill=python3 my.py'";

/// The input within the official limits that takes the most keys, 33.
const HARDEST_BOARD: &str = "1 2 3 4\n0 1 5 6\n6 4 2 0\n5 3 0 0\n2 3\n";

struct Peer {
    problem: &'static str,
    words: Vec<String>,
}

impl Peer {
    fn parse(text: &str) -> Result<Peer> {
        let named =
            PROBLEMS.into_iter().find_map(|p| Some((p, text.strip_prefix(p)?.strip_prefix('=')?)));
        let held = || {
            Some((
                PROBLEMS.into_iter().max_by_key(|p| text.rfind(p)).filter(|p| text.contains(p))?,
                text,
            ))
        };
        let (problem, line) = named
            .or_else(held)
            .filter(|(_, line)| !line.trim().is_empty())
            .ok_or(format!("write the peer {text:?} as PROBLEM=COMMAND"))?;
        let words = if Path::new(line).is_file() {
            vec![Path::new(".").join(line).to_string_lossy().into_owned()]
        } else {
            line.split_whitespace().map(String::from).collect()
        };
        Ok(Peer { problem, words })
    }

    /// The time that it says it took, if it says.
    fn own_time(&self, input: &Path) -> Result<Option<Seconds>> {
        let run =
            output(Command::new(&self.words[0]).args(&self.words[1..]).stdin(File::open(input)?))?;
        let stderr = String::from_utf8_lossy(&run.stderr);
        Ok(stderr
            .split_whitespace()
            .find_map(|word| word.parse::<f64>().ok())
            .map(|micros| micros / 1e6))
    }
}

fn main() -> ExitCode {
    // Cargo adds --bench at the end, and starts us elsewhere than in the caller's folder.
    let words: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    let [caller, peers @ .., _] = &words[..] else { return help() };
    if !Path::new(caller).is_absolute() || peers.iter().any(|word| word == "--help" || word == "-h")
    {
        return help();
    }
    run(caller, peers).map_or_else(
        |cause| {
            eprintln!("bench: {cause}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn help() -> ExitCode {
    println!("{HELP}");
    ExitCode::SUCCESS
}

fn run(caller: &str, peers: &[String]) -> Result<()> {
    std::env::set_current_dir(caller)?;
    match peers {
        [only] if only == "--harness" => harness::measure(),
        [only, peers @ ..] if only == "--solvers" => solvers(peers),
        _ => solvers(peers).and_then(|()| harness::measure()),
    }
}

fn solvers(peers: &[String]) -> Result<()> {
    let peers = peers.iter().map(|peer| Peer::parse(peer)).collect::<Result<Vec<_>>>()?;
    let bench = Bench { hyperfine: Hyperfine::find()?, folder: Folder::new(), peers };
    if !bench.hyperfine.feeds_stdin {
        writeln!(
            stdout(),
            "This hyperfine needs a shell to feed stdin; 1.16 or later is more exact.\n"
        )?;
    }
    bench.official_sizes()?;
    bench.large_grids()?;
    growth_with_pairs()
}

fn shown(seconds: Seconds) -> String {
    if seconds < 0.001 {
        format!("{:.1} µs", seconds * 1e6)
    } else {
        format!("{:.1} ms", seconds * 1e3)
    }
}

fn dense(n: usize) -> String {
    let mut rng = rng::Rng::new(1);
    plain_puzzle(&shapes::inverted(&shapes::dense(n, &mut rng)), &shapes::dense(n, &mut rng))
}

/// The solver's own step, without reading. For puzzle_fill that includes a copy of the grids.
fn solving_alone(problem: &str, input: &str) -> Result<Seconds> {
    if problem == "card_match" {
        let game = card_match::Game::read(input.as_bytes())?;
        return Ok(in_process(|| card_match::fewest_presses(black_box(&game.board))));
    }
    let puzzle = Puzzle::read(input.as_bytes())?;
    Ok(in_process(|| most_cells_filled(black_box(puzzle.clone()))))
}

struct Bench {
    hyperfine: Hyperfine,
    folder: Folder,
    peers: Vec<Peer>,
}

impl Bench {
    fn official_sizes(&self) -> Result<()> {
        self.folder.write("empty.rs", "fn main() {}");
        output(
            Command::new("rustc")
                .args(["-O", "-Cstrip=debuginfo", "empty.rs"])
                .current_dir(&self.folder),
        )?;
        let empty = self.folder.path("empty").to_string_lossy().into_owned();

        writeln!(
            stdout(),
            "| input | program | whole process | × empty program | solving alone | × ours |"
        )?;
        writeln!(stdout(), "|---|---|---|---|---|---|")?;
        for (problem, title, text) in [
            ("card_match", "33-key board", HARDEST_BOARD.to_owned()),
            ("puzzle_fill", "dense 50×50", dense(50)),
        ] {
            let input = self.folder.write("small.in", &text).path("small.in");
            let peers: Vec<&Peer> =
                self.peers.iter().filter(|peer| peer.problem == problem).collect();
            let mut programs =
                vec![(vec![empty.clone()], 200), (vec![solver_path(problem).into()], 200)];
            programs.extend(peers.iter().map(|peer| (peer.words.clone(), 20)));
            let whole =
                take_turns(&programs, |(words, runs)| self.hyperfine.time(words, &input, *runs))?;

            let solvers: Vec<Option<&Peer>> =
                [None].into_iter().chain(peers.into_iter().map(Some)).collect();
            let alone = take_turns(&solvers, |solver| match solver {
                None => solving_alone(problem, &text),
                Some(peer) => {
                    let times = (0..5).map(|_| Ok(peer.own_time(&input)?.unwrap_or(f64::NAN)));
                    times.collect::<Result<_>>().map(median)
                }
            })?;

            writeln!(stdout(), "| {title} | empty | {} | 1.00 | | |", shown(whole[0].seconds()))?;
            for ((solver, process), step) in solvers.iter().zip(&whole[1..]).zip(&alone) {
                let name = solver.map_or(problem.into(), |peer| {
                    peer.words.join(" ").replace(char::is_control, "?")
                });
                let (time, ratio) = (shown(process.seconds()), process.over(&whole[0]));
                let step = match step.seconds() {
                    unknown if unknown.is_nan() => "|".into(),
                    seconds => format!("{} | {:.0}", shown(seconds), step.over(&alone[0])),
                };
                writeln!(stdout(), "| {title} | {name} | {time} | {ratio:.2} | {step} |")?;
            }
        }
        Ok(())
    }

    fn large_grids(&self) -> Result<()> {
        let inputs = |n: usize| {
            let tables = large::tables(n)
                .map(|(name, table)| (name, plain_puzzle(&large::board_for(&table), &table)));
            [("dense", dense(n))].into_iter().chain(tables)
        };
        writeln!(
            stdout(),
            "\n| puzzle_fill, n = 2,000 | whole process | × `wc -w` | peak memory | × n = 632 |"
        )?;
        writeln!(stdout(), "|---|---|---|---|---|")?;
        // 632 squared is a tenth of 2,000 squared.
        for ((name, text), (_, tenth)) in inputs(2000).zip(inputs(632)) {
            self.folder.case("large/1", text, "").write("tenth.in", tenth);
            let (large, tenth) = (self.folder.path("large/1.in"), self.folder.path("tenth.in"));
            let (solver, wc) = ([solver_path("puzzle_fill").into()], ["wc".into(), "-w".into()]);
            let runs: [(&[String], &Path); 3] =
                [(&solver, &large), (&wc, &large), (&solver, &tenth)];
            let times = take_turns(&runs, |(words, input)| self.hyperfine.time(words, input, 3))?;

            let mut check = common::ojkit(&self.folder, "check any --dir large --json");
            let kib: f64 =
                common::field(&check.arg(&solver[0]).assert(), "memory_kib").concat().parse()?;
            let (time, to_wc, growth) =
                (shown(times[0].seconds()), times[0].over(&times[1]), times[0].over(&times[2]));
            writeln!(
                stdout(),
                "| {name} | {time} | {to_wc:.1} | {:.0} MiB | {growth:.1} |",
                kib / 1024.0
            )?;
        }
        Ok(())
    }
}

fn growth_with_pairs() -> Result<()> {
    writeln!(stdout(), "\n| card_match, pairs | solving alone | × 2 pairs |\n|---|---|---|")?;
    let (mut rng, mut first) = (rng::Rng::new(1), None);
    for pairs in [2, 4, 6, 8] {
        let mut board = std::array::from_fn(|i| if i / 2 < pairs { i as u8 / 2 + 1 } else { 0 });
        rng.shuffle(&mut board);
        let time = in_process(|| card_match::fewest_presses(black_box(&board)));
        writeln!(
            stdout(),
            "| {pairs} | {} | {:.0} |",
            shown(time),
            time / *first.get_or_insert(time)
        )?;
    }
    Ok(())
}
