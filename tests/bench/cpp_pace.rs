//! The benchmark of `stress` with all its programs in C++, and of what steering costs a generator.

use crate::common::{Folder, ojkit, shell};
use crate::timing::{Result, Seconds, output, take_turns, timed};
use std::fs;
use std::io::{Write, stdout};
use std::process::{Command, Stdio};
use std::thread;

const START: &str = "#include <bits/stdc++.h>\nusing namespace std;\n";

/// No two inputs are alike, so that every case runs all three programs.
const GENERATOR: &str = "int main(int, char **words) { cout << words[1] << ' ' << rand() % 9; }";
const ECHO: &str = "int main() { string line; getline(cin, line); cout << line << endl; }";

const CASES: usize = 2000;
const LOOP: &str = "for seed in $(seq 200); do
    ./gen $seed > in; ./brute < in > answer; ./a < in | cmp - answer
done";

/// Notes all the processor time that a generator has taken, in the file that its first argument names.
const TIMER: &str = r#"const char *times_file;
__attribute__((destructor)) void note_time() { ofstream(times_file) << clock() / double(CLOCKS_PER_SEC); }
int main(int, char **words) { times_file = words[1]; mt19937 rng(1); vector<int> all(200000);"#;
const PRINT_ALL: &str = "for (int value : all) cout << value << ' '; }";

const LARGE_INPUTS: [(&str, &str); 4] = [
    ("`rand() % n`", "for (int &value : all) value = rand() % 1000000;"),
    (
        "`uniform_int_distribution`",
        "for (int &value : all) value = uniform_int_distribution<>(1, 1e9)(rng);",
    ),
    ("`shuffle`", "iota(all.begin(), all.end(), 1); shuffle(all.begin(), all.end(), rng);"),
    (
        "`rng() % n`, sorted by a lambda",
        "for (int &value : all) value = rng() % 1000000; sort(all.begin(), all.end(), [](int a, int b) { return a > b; });",
    ),
];

pub fn measure() -> Result<()> {
    against_a_shell_loop()?;
    large_inputs()
}

fn against_a_shell_loop() -> Result<()> {
    let folder = Folder::new();
    for (file, source) in [("stress/gen", GENERATOR), ("stress/brute", ECHO), ("a", ECHO)] {
        folder.write(&format!("{file}.cpp"), format!("{START}{source}"));
        let name = file.trim_start_matches("stress/");
        shell(&folder, &format!("g++ -O2 -o {name} {file}.cpp")).assert().success();
    }
    let stress = |flags: &str| {
        let line = format!("stress a.cpp --cases {CASES} {flags}");
        timed(|| ojkit(&folder, &line).env_remove("LD_LIBRARY_PATH").assert().success()).1
            / CASES as f64
    };
    stress(""); // fills the cache
    let ways = ["shell loop", "`stress`", "`stress --no-debug`", "three bare starts"];
    let times = take_turns(&ways, |&way| match way {
        "shell loop" => {
            Ok(timed(|| shell(&folder, LOOP).env_remove("LD_LIBRARY_PATH").assert().success()).1
                / 200.0)
        }
        "`stress`" => Ok(stress("")),
        "`stress --no-debug`" => Ok(stress("--no-debug")),
        _ => bare_starts(&folder),
    })?;
    writeln!(
        stdout(),
        "\n| trivial C++ | cases per second | × loop | time × bare |\n|---|---|---|---|"
    )?;
    for (way, own) in ways.iter().zip(&times) {
        let (pace, gain, cost) = (1.0 / own.seconds(), times[0].over(own), own.over(&times[3]));
        writeln!(stdout(), "| {way} | {pace:.0} | {gain:.1} | {cost:.2} |")?;
    }
    Ok(())
}

/// The least that a case can take: the same three programs on every core, with no input or output.
fn bare_starts(folder: &Folder) -> Result<Seconds> {
    let jobs = thread::available_parallelism()?.get();
    let start = |name: &str| {
        let mut program = Command::new(folder.path(name));
        program.arg("1").env_remove("LD_LIBRARY_PATH").stdin(Stdio::null()).stdout(Stdio::null());
        assert!(program.status().unwrap().success());
    };
    let job = || ["gen", "brute", "a"].repeat(CASES / jobs).into_iter().for_each(start);
    let ((), time) = timed(|| thread::scope(|scope| (0..jobs).for_each(|_| _ = scope.spawn(job))));
    Ok(time / CASES as f64)
}

fn large_inputs() -> Result<()> {
    writeln!(stdout(), "\n| 200,000 values | plain | steered | × plain |\n|---|---|---|---|")?;
    for (name, fill) in LARGE_INPUTS {
        let folder = Folder::new();
        folder.write("stress/gen.cpp", format!("{START}{TIMER}{fill}{PRINT_ALL}"));
        shell(&folder, "g++ -O2 -o gen stress/gen.cpp").assert().success();
        let noted = folder.path("time");
        let times = take_turns(&[false, true], |&is_steered| {
            if is_steered {
                let line = "stress any /bin/cat --ref /bin/cat --gen stress/gen.cpp --shape drawn/max --gen-args";
                ojkit(&folder, line).arg(&noted).assert().success();
            } else {
                output(Command::new(folder.path("gen")).arg(&noted))?;
            }
            Ok(fs::read_to_string(&noted)?.parse()?)
        })?;
        let [plain, steered] = [0, 1].map(|at| 1000.0 * times[at].seconds());
        let cost = times[1].over(&times[0]);
        writeln!(stdout(), "| {name} | {plain:.0} ms | {steered:.0} ms | {cost:.1} |")?;
    }
    Ok(())
}
