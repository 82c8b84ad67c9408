//! The harness's part of the benchmark: the pace of `stress` and of a dialogue, hunts for bugs, and the build cache.

use crate::common::tools::have;
use crate::common::{self, Folder, PROBLEMS, field, fixture, ojkit, wrong_solutions};
use crate::timing::{Result, Seconds, median, output, take_turns};
use assert_cmd::assert::Assert;
use std::fs;
use std::io::{Write, stdout};
use std::process::Command;
use std::time::Instant;

const SEEDS: u64 = 10;
const HARD_SEEDS: u64 = 3;
const LOOP: &str = r#"for seed in 1 2 3 4 5; do
    "$0" stress/gen.py $seed > in; "$0" stress/brute.py < in > answer; "$0" a.py < in | cmp - answer
done"#;

pub fn measure() -> Result<()> {
    if have("python3") {
        pace()?;
        warm_languages()?;
        dialogue()?;
        hunts()?;
        hard_hunts()?;
        wrong_fixtures()?;
    }
    builds()
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Seconds) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

fn median_and_worst(times: Vec<Seconds>) -> String {
    let worst = times.iter().copied().fold(0.0, f64::max);
    format!("{:.1} s | {worst:.1} s", median(times))
}

fn pace() -> Result<()> {
    let (folder, echo) = (Folder::new(), "print(input())");
    // No two inputs are alike, so that every case runs all three programs.
    folder.write("stress/gen.py", "import random, sys\nprint(sys.argv[1], random.randint(1, 9))");
    folder.write("stress/brute.py", echo).write("a.py", echo);
    // The loop gets the interpreter itself, not a version manager's slow wrapper.
    let python = output(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]))?;
    let python = String::from_utf8(python.stdout)?;
    let per_case = take_turns(&["loop", "ojkit"], |&way| {
        if way == "ojkit" {
            let stress = || ojkit(&folder, "stress a.py --cases 400").assert().success();
            return Ok(timed(stress).1 / 400.0);
        }
        let mut shell = Command::new("sh");
        let (done, time) =
            timed(|| output(shell.args(["-ec", LOOP, python.trim()]).current_dir(&folder)));
        done.map(|_| time / 5.0)
    })?;
    let [looped, ours] = [0, 1].map(|way| 1.0 / per_case[way].seconds());
    let ratio = per_case[0].over(&per_case[1]);
    writeln!(stdout(), "\n| trivial Python | cases per second | × loop |\n|---|---|---|")?;
    Ok(writeln!(stdout(), "| shell loop | {looped:.0} | 1 |\n| stress | {ours:.0} | {ratio:.1} |")?)
}

fn warm_languages() -> Result<()> {
    const CASES: usize = 1000;
    let folder = Folder::new();
    folder.write(
        "stress/gen.py",
        "import random, sys\nprint(int(sys.argv[1]) % 10**9 + random.randint(0, 1) * 10**9)",
    );
    folder.write("stress/brute.py", "def solution(n): return n");
    let mut solutions = vec![
        ("python3", "a.py", "def solution(n): return n"),
        ("javac", "a.java", "class Solution { public int solution(int n) { return n; } }"),
        ("node", "a.js", "function solution(n) { return n; }"),
    ];
    solutions.retain(|(tool, ..)| have(tool));
    let time = |&(_, file, source): &(&str, &str, &str)| {
        let line = format!("stress {file} --cases {CASES}");
        timed(|| ojkit(folder.write(file, source), &line).assert().success()).1
    };
    let rounds: Vec<Vec<Seconds>> = (0..3).map(|_| solutions.iter().map(time).collect()).collect();
    writeln!(stdout(), "\n| trivial function | cases per second | × Python |\n|---|---|---|")?;
    for (at, (_, file, _)) in solutions.iter().enumerate() {
        let pace = CASES as f64 / median(rounds.iter().map(|round| round[at]).collect());
        let ratio = median(rounds.iter().map(|round| round[0] / round[at]).collect());
        writeln!(stdout(), "| {file} | {pace:.0} | {ratio:.2} |")?;
    }
    Ok(())
}

/// The interactor asks, and the solution answers, 100,000 times.
fn dialogue() -> Result<()> {
    let folder = Folder::new();
    let asker = "fn main() { let mut line = String::new(); for n in 0..100_000 { println!(\"{n}\"); line.clear(); std::io::stdin().read_line(&mut line).unwrap(); assert_eq!(line.trim().parse(), Ok(n)); } }";
    let echo =
        "fn main() { for line in std::io::stdin().lines() { println!(\"{}\", line.unwrap()); } }";
    folder.write("asker.rs", asker).write("echo.rs", echo).write("1.in", "");
    common::shell(&folder, "rustc -O asker.rs; rustc -O echo.rs; mkfifo back").assert().success();
    let ways = [
        "./asker < back | ./echo > back",
        "ojkit check ./echo --interactor ./asker --time-limit 100",
    ];
    let times =
        take_turns(&ways, |line| Ok(timed(|| common::shell(&folder, line).assert().success()).1))?;
    writeln!(stdout(), "\n| 100,000 exchanges | time | × pipes |\n|---|---|---|")?;
    for (name, time) in ["a shell's pipes", "`check`"].iter().zip(&times) {
        writeln!(stdout(), "| {name} | {:.2} s | {:.2} |", time.seconds(), time.over(&times[0]))?;
    }
    Ok(())
}

fn hard_hunts() -> Result<()> {
    writeln!(stdout(), "\n| hard hunt | verdict | seeds that find it | median | worst |")?;
    writeln!(stdout(), "|---|---|---|---|---|")?;
    for hunt in common::hunts::hard().iter().filter(|hunt| hunt.has_its_tools()) {
        let (found, times): (Vec<Assert>, Vec<Seconds>) =
            (1..=HARD_SEEDS).map(|seed| timed(|| hunt.stress(seed))).unzip();
        let met = found.iter().filter(|found| hunt.is_met_by(found)).count();

        let times = median_and_worst(times);
        writeln!(
            stdout(),
            "| {} | {} | {met} of {HARD_SEEDS} | {times} |",
            hunt.name,
            hunt.verdict
        )?;
    }
    Ok(())
}

fn hunts() -> Result<()> {
    writeln!(stdout(), "\n| hunt | smallest | seeds that reach it | longest | median | worst |")?;
    writeln!(stdout(), "|---|---|---|---|---|---|")?;
    for row in fs::read_to_string(fixture("hunts/smallest.tsv"))?.lines().skip(1) {
        let row: Vec<&str> = row.split('\t').collect();
        let (name, smallest) = (row[0], row[1].parse::<usize>()?);
        let hunt = |seed: u64| {
            let line = format!("stress wrong.py --json --seed {seed}");
            let (found, time) =
                timed(|| ojkit(fixture("hunts").join(name), &line).assert().code(1));
            (field(&found, "input")[0].replace("\\n", "\n").len(), time)
        };
        let (sizes, times): (Vec<usize>, Vec<Seconds>) = (1..=SEEDS).map(hunt).unzip();
        let reached = sizes.iter().filter(|&&size| size <= smallest).count();
        let (longest, times) = (sizes.iter().max().unwrap_or(&0), median_and_worst(times));
        writeln!(
            stdout(),
            "| {name} | {smallest} B | {reached} of {SEEDS} | {longest} B | {times} |"
        )?;
    }
    Ok(())
}

fn wrong_fixtures() -> Result<()> {
    writeln!(stdout(), "\n| wrong fixtures | shrunk within the bound | median | worst |")?;
    writeln!(stdout(), "|---|---|---|---|")?;
    for problem in PROBLEMS {
        let stress =
            |file| timed(|| ojkit("/", "stress --json").arg(problem).arg(file).assert().code(1));
        let (found, times): (Vec<Assert>, Vec<Seconds>) =
            wrong_solutions(problem).into_iter().map(stress).unzip();
        let is_done =
            |found: &&Assert| !field(found, "shrinking_timed_out").contains(&"true".into());
        let (done, times) = (found.iter().filter(is_done).count(), median_and_worst(times));
        writeln!(stdout(), "| {problem} | {done} of {} | {times} |", found.len())?;
    }
    Ok(())
}

fn builds() -> Result<()> {
    writeln!(stdout(), "\n| template | bare compile | `check`, unchanged | `check`, edited |")?;
    writeln!(stdout(), "|---|---|---|---|")?;
    for (file, compile) in [
        ("a.cpp", "g++ -std=gnu++17 -O2 a.cpp"),
        ("Main.java", "javac Main.java"),
        ("a.kt", "kotlinc a.kt"),
        ("a.rs", "rustc -O a.rs"),
    ] {
        if !have(compile.split(' ').next().unwrap_or_default()) {
            continue;
        }
        let folder = Folder::new();
        ojkit(folder.case("test/1", "0\n", ""), "new").arg(file).assert().success();
        fs::remove_dir_all(folder.path("testdata"))?;
        // Only the time matters, so whatever the template prints is the answer.
        let printed = ojkit(&folder, &format!("run {file} 1")).assert().success();
        folder.write("test/1.out", &printed.get_output().stdout);
        let unchanged = format!("XDG_CACHE_HOME=$PWD/cache ojkit check {file}");
        let edit = format!("echo >> {file}; {unchanged}");
        let time = |line: &str| timed(|| common::shell(&folder, line).assert().success()).1;
        let rounds: Vec<[Seconds; 3]> =
            (0..5).map(|_| [compile, &edit, &unchanged].map(time)).collect();
        let bare = median(rounds.iter().map(|round| round[0]).collect());
        let ratio = |way: usize| median(rounds.iter().map(|round| round[way] / round[0]).collect());
        writeln!(stdout(), "| {file} | {bare:.2} s | {:.2}× | {:.2}× |", ratio(2), ratio(1))?;
    }
    Ok(())
}
