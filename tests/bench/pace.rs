//! The benchmark of how many inputs `stress` gets through, and of how fast a dialogue goes.

use crate::common::tools::have;
use crate::common::{self, Folder, ojkit};
use crate::timing::{Result, Seconds, median, output, take_turns, timed};
use std::io::{Write, stdout};
use std::process::Command;

const LOOP: &str = r#"for seed in 1 2 3 4 5; do
    "$0" stress/gen.py $seed > in; "$0" stress/brute.py < in > answer; "$0" a.py < in | cmp - answer
done"#;

pub fn measure() -> Result<()> {
    pace()?;
    warm_languages()?;
    dialogue()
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
