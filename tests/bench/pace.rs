//! The benchmark of how many inputs `stress` gets through, and of how fast a dialogue goes.

use crate::common::tools::have;
use crate::common::{self, Folder, ojkit};
use crate::timing::{Result, Seconds, median, output, take_turns, timed};
use std::io::{Write, stdout};
use std::process::Command;
use std::thread;

const LOOP: &str = r#"for seed in 1 2 3 4 5; do
    "$0" stress/gen.py $seed > in; "$0" stress/brute.py < in > answer; "$0" a.py < in | cmp - answer
done"#;

/// The least that a harness which forks can do: the same three programs, with no input or output.
const FORKS: &str = r#"
import gc, io, os, random, sys
programs = [compile(open(name).read(), name, "exec") for name in ("stress/gen.py", "stress/brute.py", "a.py")]
cases, jobs = map(int, sys.argv[1:])
sys.stdin, sys.stdout = io.StringIO("1 2"), io.StringIO()
gc.freeze()
for _ in range(jobs):
    if not os.fork():
        for program in programs * (cases // jobs):
            if not os.fork():
                exec(program, {})
                os._exit(0)
            assert os.wait()[1] == 0
        os._exit(0)
assert all(os.wait()[1] == 0 for _ in range(jobs))
"#;

/// A solution to measure. `cold` is a line that keeps it from running warm.
struct Solution {
    tool: &'static str,
    file: &'static str,
    source: &'static str,
    cold: &'static str,
}

const fn python(source: &'static str) -> Solution {
    Solution { tool: "python3", file: "a.py", source, cold: "" }
}

const fn java(source: &'static str) -> Solution {
    Solution { tool: "javac", file: "a.java", source, cold: "static { new java.io.File(\"\"); }" }
}

const fn javascript(source: &'static str) -> Solution {
    Solution { tool: "node", file: "a.js", source, cold: "require('os');" }
}

/// Each gives back its number. The first of each three is the baseline for the others.
const SOLUTIONS: [(&str, [Solution; 3]); 2] = [
    (
        "function",
        [
            python("def solution(n): return n"),
            java("class Solution { COLD public int solution(int n) { return n; } }"),
            javascript("COLD function solution(n) { return n; }"),
        ],
    ),
    (
        "stdin",
        [
            python("print(input())"),
            java(
                "class Main { COLD public static void main(String[] words) { System.out.println(new java.util.Scanner(System.in).next()); } }",
            ),
            javascript("COLD console.log(require('fs').readFileSync(0, 'utf8'));"),
        ],
    ),
];
const MATH_LOOP: Solution = javascript(
    "COLD function solution(n) { let most = 0; for (let i = 0; i < 1e7; i++) most = Math.max(most, i % 7); return n + most - 6; }",
);

pub fn measure() -> Result<()> {
    against_a_shell_loop()?;
    warm_languages()?;
    wide_draws()?;
    python_interactor()?;
    dialogue()
}

/// The seconds for each case of a `stress` that passes.
fn per_case(folder: &Folder, file: &str, cases: usize) -> Seconds {
    let line = format!("stress {file} --cases {cases}");
    timed(|| ojkit(folder, &line).assert().success()).1 / cases as f64
}

fn against_a_shell_loop() -> Result<()> {
    const CASES: usize = 800;
    let (folder, echo) = (Folder::new(), "print(input())");
    // No two inputs are alike, so that every case runs all three programs.
    folder.write("stress/gen.py", "import random, sys\nprint(sys.argv[1], random.randint(1, 9))");
    folder.write("stress/brute.py", echo).write("a.py", echo);
    // The loop gets the interpreter itself, not a version manager's slow wrapper.
    let python = output(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]))?;
    let python = String::from_utf8(python.stdout)?;
    let (python, jobs) = (python.trim(), thread::available_parallelism()?);
    let time = |command: &mut Command, cases: usize| {
        let (done, time) = timed(|| output(command.current_dir(&folder)));
        done.map(|_| time / cases as f64)
    };
    let ways = ["shell loop", "stress", "bare forks"];
    let times = take_turns(&ways, |&way| match way {
        "shell loop" => time(Command::new("sh").args(["-ec", LOOP, python]), 5),
        "stress" => Ok(per_case(&folder, "a.py", CASES)),
        _ => time(
            Command::new(python).args(["-c", FORKS]).arg(CASES.to_string()).arg(jobs.to_string()),
            CASES,
        ),
    })?;
    writeln!(stdout(), "\n| trivial Python | cases per second | × loop |\n|---|---|---|")?;
    for (way, own) in ways.iter().zip(&times) {
        writeln!(stdout(), "| {way} | {:.0} | {:.1} |", 1.0 / own.seconds(), times[0].over(own))?;
    }
    Ok(())
}

impl Solution {
    /// The seconds for each case, if `line` stands in its source.
    fn per_case(&self, line: &str, cases: usize, folder: &Folder) -> Seconds {
        folder.write(self.file, self.source.replace("COLD", line));
        per_case(folder, self.file, cases)
    }

    /// The cell that says how many times as fast as cold it is, at so many seconds for each case.
    fn times_cold(&self, warm: Seconds, folder: &Folder) -> String {
        if self.cold.is_empty() {
            return String::new();
        }
        format!("{:.1}", self.per_case(self.cold, 100, folder) / warm)
    }
}

fn warm_languages() -> Result<()> {
    const CASES: usize = 1000;
    let folder = Folder::new();
    folder.write(
        "stress/gen.py",
        "import random, sys\nprint(int(sys.argv[1]) % 10**9 + random.randint(0, 1) * 10**9)",
    );
    folder.write("stress/brute.py", "def solution(n): return n");
    writeln!(stdout(), "\n| solution | cases per second | × Python | × cold |\n|---|---|---|---|")?;
    for (style, solutions) in &SOLUTIONS {
        let solutions = Vec::from_iter(solutions.iter().filter(|solution| have(solution.tool)));
        let round = |_| solutions.iter().map(|own| own.per_case("", CASES, &folder)).collect();
        let rounds: Vec<Vec<Seconds>> = (0..3).map(round).collect();
        for (at, solution) in solutions.iter().enumerate() {
            let time = median(rounds.iter().map(|round| round[at]).collect());
            let ratio = median(rounds.iter().map(|round| round[0] / round[at]).collect());
            let (file, gain) = (solution.file, solution.times_cold(time, &folder));
            writeln!(stdout(), "| {file}, {style} | {:.0} | {ratio:.2} | {gain} |", 1.0 / time)?;
        }
    }
    if have(MATH_LOOP.tool) {
        let time = MATH_LOOP.per_case("", 100, &folder);
        let gain = MATH_LOOP.times_cold(time, &folder);
        writeln!(stdout(), "| a.js, 10⁷ calls of `Math.max` | {:.0} | | {gain} |", 1.0 / time)?;
    }
    Ok(())
}

fn wide_draws() -> Result<()> {
    let (folder, count) = (Folder::new(), "print(input().count('1'))");
    folder.write("stress/brute.py", count).write("a.py", count);
    let time = |bits: &usize| {
        let generator =
            format!("import random, sys\nprint(sys.argv[1], bin(random.getrandbits({bits})))");
        Ok(per_case(folder.write("stress/gen.py", generator), "a.py", 50))
    };
    let widths = [10, 100_000, 1_000_000];
    let times = take_turns(&widths, time)?;
    writeln!(stdout(), "\n| `getrandbits` | for each case | × 10 bits |\n|---|---|---|")?;
    for (bits, own) in widths.iter().zip(&times) {
        writeln!(
            stdout(),
            "| {bits} | {:.0} ms | {:.1} |",
            1000.0 * own.seconds(),
            own.over(&times[0])
        )?;
    }
    Ok(())
}

/// `check` starts both programs afresh for each case, and so is the baseline.
fn python_interactor() -> Result<()> {
    const CASES: usize = 200;
    let folder = Folder::new();
    common::copy(common::fixture("guess"), &folder);
    folder.write("stress/gen.py", "import random\nprint(1000, random.randint(1, 1000))");
    folder.write("a.py", "import sys\ninput()\nprint('? 5')\nsys.stdin.readline()");
    for secret in 1..=CASES {
        folder.write(&format!("many/{secret}.in"), format!("1000 {secret}\n"));
    }
    let check = "check right.py --dir many --interactor stress/interactor.py";
    let fresh = timed(|| ojkit(&folder, check).assert().success()).1 / CASES as f64;
    let warm = per_case(&folder, "right.py", CASES);
    writeln!(stdout(), "\n| Python interactor | cases per second | × `check` |\n|---|---|---|")?;
    writeln!(
        stdout(),
        "| `check` | {:.0} | 1 |\n| `stress` | {:.0} | {:.1} |",
        1.0 / fresh,
        1.0 / warm,
        fresh / warm
    )?;

    let time = timed(|| ojkit(&folder, "stress a.py --time-limit 10").assert().code(1)).1;
    writeln!(stdout(), "\n| missing flush | time | × time limit |\n|---|---|---|")?;
    Ok(writeln!(stdout(), "| `stress` | {time:.1} s | {:.2} |", time / 10.0)?)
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
