//! The ways of measuring: whole processes with hyperfine, and functions in this process.

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
pub type Seconds = f64;

/// Contestants take turns this often, so that a machine's changes of pace hit them all.
const ROUNDS: usize = 15;

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Seconds) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

pub fn output(command: &mut Command) -> Result<Output> {
    let name = command.get_program().to_owned();
    match command.output().map_err(|cause| format!("cannot run {name:?}: {cause}"))? {
        output if output.status.success() => Ok(output),
        failed => Err(format!("{name:?} failed: {}", failed.stderr.escape_ascii()).into()),
    }
}

/// One median per round.
pub struct Rounds(Vec<Seconds>);

impl Rounds {
    pub fn seconds(&self) -> Seconds {
        median(self.0.clone())
    }

    /// The median, over the rounds, of this time divided by the other's.
    pub fn over(&self, other: &Rounds) -> f64 {
        median(self.0.iter().zip(&other.0).map(|(own, other)| own / other).collect())
    }
}

/// Lets each contestant measure itself once per round.
pub fn take_turns<T>(all: &[T], measure: impl Fn(&T) -> Result<Seconds>) -> Result<Vec<Rounds>> {
    let mut results: Vec<Rounds> = all.iter().map(|_| Rounds(Vec::new())).collect();
    for _ in 0..ROUNDS {
        for (contestant, rounds) in all.iter().zip(&mut results) {
            rounds.0.push(measure(contestant)?);
        }
    }
    Ok(results)
}

/// The median time of a call, warm. Calls are timed in batches, which hides the clock's own cost.
pub fn in_process<R>(work: impl Fn() -> R) -> Seconds {
    let batch = |calls: u32| {
        let started = Instant::now();
        (0..calls).for_each(|_| drop(black_box(work())));
        (started.elapsed() / calls).max(Duration::from_nanos(1)).as_secs_f64()
    };
    let once = batch(1);
    let calls = (0.001 / once).ceil() as u32;
    median((0..if once > 0.001 { 1 } else { 15 }).map(|_| batch(calls)).collect())
}

pub struct Hyperfine {
    /// Before version 1.16 only a shell can feed stdin; hyperfine then subtracts the shell's time.
    pub feeds_stdin: bool,
}

impl Hyperfine {
    pub fn find() -> Result<Hyperfine> {
        let help = output(Command::new("hyperfine").arg("--help"))?.stdout;
        Ok(Hyperfine { feeds_stdin: String::from_utf8_lossy(&help).contains("--input") })
    }

    /// The median time of a process that reads `input`.
    pub fn time(&self, words: &[String], input: &Path, runs: usize) -> Result<Seconds> {
        let quoted = |word: &String| format!("'{}'", word.replace('\'', r"'\''"));
        let line = words.iter().map(quoted).collect::<Vec<_>>().join(" ");
        let table = input.with_extension("csv");
        let mut hyperfine = Command::new("hyperfine");
        hyperfine
            .args(["--style=none", "--warmup=1", "--command-name=it", "--export-csv"])
            .arg(&table);
        hyperfine.arg(format!("--runs={runs}")).env("LC_ALL", "C");
        // Cargo's search path would slow every start alike, and so flatter the ratios.
        hyperfine.env_remove("LD_LIBRARY_PATH").env_remove("DYLD_FALLBACK_LIBRARY_PATH");
        if self.feeds_stdin {
            hyperfine.args(["--shell=none", "--input"]).arg(input).arg(line);
        } else {
            hyperfine.env("INPUT", input).arg(line + r#" < "$INPUT""#);
        }
        output(&mut hyperfine)?;
        let table = std::fs::read_to_string(table)?;
        let mut columns = table.lines().map(|line| line.split(','));
        let mut columns =
            columns.next().zip(columns.next()).into_iter().flat_map(|(a, b)| a.zip(b));
        Ok(columns
            .find(|column| column.0 == "median")
            .ok_or("hyperfine gave no median")?
            .1
            .parse()?)
    }
}
