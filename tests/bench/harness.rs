//! The harness's part of the benchmark: its pace, hunts for bugs, and the build cache.

use crate::common::hunts::Hunt;
use crate::common::tools::have;
use crate::common::{self, Folder, PROBLEMS, field, fixture, ojkit, wrong_solutions};
use crate::timing::{Result, Seconds, median, timed};
use assert_cmd::assert::Assert;
use std::fs;
use std::io::{self, BufRead, BufReader, Write, stdout};
use std::process::Stdio;

const SEEDS: u64 = 10;
const HARD_SEEDS: u64 = 3;

pub fn measure() -> Result<()> {
    if have("g++") {
        crate::cpp_pace::measure()?;
    }
    if have("python3") {
        crate::pace::measure()?;
        hunts()?;
        hard_hunts()?;
        wrong_fixtures()?;
    }
    builds()
}

fn median_and_worst(times: Vec<Seconds>) -> String {
    let worst = times.iter().copied().fold(0.0, f64::max);
    format!("{:.1} s | {worst:.1} s", median(times))
}

/// The time until a hunt's failure is on a terminal, which `script` stands in for.
fn time_to_show(hunt: &Hunt, seed: u64) -> Result<Seconds> {
    let line =
        format!(r#""$OJKIT" stress {} --seed {seed} --shrink-seconds 0.1"#, hunt.wrong_file());
    let mut script = common::isolated("script", &hunt.folder);
    script.args(["-qec", &line, "/dev/null"]).env("OJKIT", env!("CARGO_BIN_EXE_ojkit"));
    let mut script =
        script.env("TERM", "dumb").stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
    let mut screen =
        BufReader::new(script.stdout.take().ok_or("no stdout")?).lines().map_while(io::Result::ok);
    let (shown, time) =
        timed(|| screen.any(|line| line.starts_with(&format!("{} on ", hunt.verdict))));
    screen.for_each(drop);
    script.wait()?;
    if shown { Ok(time) } else { Err(format!("{} was not shown", hunt.name).into()) }
}

fn hard_hunts() -> Result<()> {
    writeln!(
        stdout(),
        "\n| hard hunt | verdict | seeds that find it | first shown | median | worst |"
    )?;
    writeln!(stdout(), "|---|---|---|---|---|---|")?;
    for hunt in common::hunts::hard().iter().filter(|hunt| hunt.has_its_tools()) {
        let (found, times): (Vec<Assert>, Vec<Seconds>) =
            (1..=HARD_SEEDS).map(|seed| timed(|| hunt.stress(seed))).unzip();
        let met = found.iter().filter(|found| hunt.is_met_by(found)).count();

        let shown =
            median((1..=HARD_SEEDS).map(|seed| time_to_show(hunt, seed)).collect::<Result<_>>()?);
        let times = median_and_worst(times);
        writeln!(
            stdout(),
            "| {} | {} | {met} of {HARD_SEEDS} | {shown:.1} s | {times} |",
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
