//! A user's file made ready to run: its language, its style and its program.

use crate::base::error::{Context, Result, fault};
use crate::base::text::{contains, shown};
use crate::cli::settings::Setup;
use crate::judge::checkout::Checkout;
use crate::languages::{Build, Built, LANGUAGES, Language, Style, tokens};
use crate::problems::{self, Model};
use crate::process::{
    CpuAtTimeout, End, Job, Limits, OUTPUT_LIMIT, Pool, Program, Run, Runner, is_executable,
};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

const MAX_SOURCE_BYTES: u64 = 16 << 20;

pub struct Solution {
    /// As the user gave it.
    pub path: PathBuf,
    /// `None` for an executable.
    pub language: Option<&'static Language>,
    /// The problem whose arguments it takes, if it is called as a function.
    pub function_of: Option<&'static dyn Model>,
    pub limits: Limits,
    program: Program,
    timeout: CpuAtTimeout,
}

pub struct Attempt {
    pub run: Run,
    /// Its stdout, or the value that its function returned. `None` if it did not get that far.
    pub output: Option<Vec<u8>>,
}

impl Solution {
    /// Builds `path`, or without one the checkout's own solver.
    pub fn for_problem(
        problem: &str,
        path: Option<&Path>,
        setup: Setup,
        pool: &mut Pool,
    ) -> Result<Built<Solution>> {
        let model = problems::model(problem);
        if let Some(path) = path {
            return Solution::build(path, model, setup, pool);
        }
        let checkout = Checkout::with_problem(problem, "for its solvers; name a SOLUTION file")?;
        let path = checkout.solver(problem);
        if !path.is_file() {
            return fault(format!("there is no solver {}; name a SOLUTION file", shown(path)));
        } else if setup.debug || setup.style == Some(Style::Function) {
            return Solution::build(&path, model, setup, pool);
        }
        let built = checkout.build_solver(problem, pool.runner()?)?;
        Ok(built.map(|program| Solution::new(&path, program, setup.limits)))
    }

    /// Builds a generator, a reference or a checker. Their failures are never the solution's.
    pub fn helper(
        role: &str,
        path: &Path,
        model: Option<&'static dyn Model>,
        limits: Limits,
        pool: &mut Pool,
    ) -> Result<Solution> {
        let setup = Setup { limits: limits.relaxed(), style: None, debug: false };
        Solution::build(path, model, setup, pool)?.or_else(|complaints| {
            fault(format!("the {role} {} does not compile:\n{complaints}", shown(path)))
        })
    }

    fn new(path: &Path, program: Program, limits: Limits) -> Solution {
        let (language, timeout) = (language_of(path), CpuAtTimeout::default());
        Solution { path: path.to_owned(), language, function_of: None, program, limits, timeout }
    }

    fn build(
        given: &Path,
        model: Option<&'static dyn Model>,
        Setup { limits, style, debug }: Setup,
        pool: &mut Pool,
    ) -> Result<Built<Solution>> {
        let path = &std::path::absolute(given).cannot("find", given)?;
        let file = path.metadata().cannot("read", given)?;
        let language = language_of(path);
        let function = language.and_then(|language| language.function_style.as_ref()).zip(model);
        if !file.is_file() {
            return fault(format!("{} is not a file", shown(given)));
        } else if style == Some(Style::Function) && function.is_none() {
            let able = LANGUAGES.iter().filter(|language| language.function_style.is_some());
            let able = able.map(|language| language.name).collect::<Vec<_>>().join(", ");
            return fault(format!("--style function needs a built-in problem and one of {able}"));
        }
        let Some(language) = language else {
            if is_executable(path) {
                return Ok(Ok(Solution::new(given, Program::new(path), limits)));
            }
            let known = LANGUAGES.map(|language| language.extensions[0]).join(", .");
            return fault(format!("{} is neither executable nor one of .{known}", shown(given)));
        };
        if file.len() > MAX_SOURCE_BYTES {
            return fault(format!("{} is over {} MiB", shown(given), MAX_SOURCE_BYTES >> 20));
        }
        let bytes = fs::read(path).cannot("read", given)?;
        let source = String::from_utf8_lossy(&bytes);
        let source = source.trim_start_matches('\u{feff}');

        let build_as = |style: Style, pool: &mut Pool| -> Result<Built<Solution>> {
            let parameters = model.map_or(&[][..], |model| model.parameters());
            let (folder, runner) = (pool.new_folder()?, pool.runner()?);
            let build = Build { path, source, style, parameters, debug, limits, folder, runner };
            let function_of = model.filter(|_| style == Style::Function);
            let solution =
                |program| Solution { function_of, ..Solution::new(given, program, limits) };
            Ok((language.build)(&build)?.map(solution))
        };
        let (None, Some((function, model))) = (style, function) else {
            return build_as(style.unwrap_or(Style::Stdin), pool);
        };
        let words = tokens::tokens(source, function.quotes);
        if !words.windows(2).any(|pair| matches!(pair, ["solution", "(" | "="])) {
            return build_as(Style::Stdin, pool);
        }
        // Words cannot tell a reader from dead code or a variable called `input`; a run can.
        if words.iter().any(|word| function.reading_words.iter().any(|part| word.contains(part)))
            && let Ok(solution) = build_as(Style::Stdin, pool)?
            && solution.reads_stdin(model, pool.runner()?)?
        {
            return Ok(Ok(solution));
        }
        build_as(Style::Function, pool)
    }

    fn reads_stdin(&self, model: &dyn Model, runner: &Runner) -> Result<bool> {
        let sample = model.plain(&model.named_cases()[0].1);
        let time = self.limits.time.max(Duration::from_secs(2));
        let job = Job::new(self.program.clone(), Limits { time, ..self.limits.relaxed() });
        let job = job.reading(runner.write("input", sample.as_bytes())?);
        Ok(runner.run(&Job { watch_stdin: true, ..job })?.read_stdin)
    }

    /// Runs it on one input, with `words` on its command line.
    pub fn run(&self, runner: &Runner, mut input: &[u8], words: &[PathBuf]) -> Result<Attempt> {
        let mut program = self.program.clone().args(words);
        let (stdin, result_file) = match self.function_of {
            None => (runner.write("input", input)?, None),
            Some(model) => {
                let arguments = model.parse(&mut input).or_else(fault)?.for_driver();
                let result_file = runner.fresh_path("result");
                program = program.arg(&result_file);
                (runner.write("input", arguments.as_bytes())?, Some(result_file))
            }
        };
        let job = Job::new(program, self.limits).reading(stdin);
        let mut run = runner.run_fairly(&job, &self.timeout)?;
        let heap_is_full = self.language.and_then(|language| language.out_of_memory);
        if matches!(run.end, End::Exit(1..) | End::Signal(_))
            && heap_is_full.is_some_and(|sign| contains(&run.stderr, sign))
        {
            run.end = End::OutOfMemory;
        }
        let output = match result_file {
            _ if !run.succeeded() => None,
            None => Some(std::mem::take(&mut run.stdout)),
            Some(path) => read_result(&path),
        };
        Ok(Attempt { run, output })
    }

    /// Such as `my.py (Python, function style)`.
    pub fn description(&self) -> String {
        let language = self.language.map_or("executable", |language| language.name);
        let style = if self.function_of.is_some() { "function" } else { "stdin" };
        format!("{} ({language}, {style} style)", shown(&self.path))
    }
}

fn language_of(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?.to_str()?;
    LANGUAGES.into_iter().find(|language| language.extensions.contains(&extension))
}

fn read_result(path: &Path) -> Option<Vec<u8>> {
    let mut value = Vec::new();
    File::open(path).ok()?.take(OUTPUT_LIMIT).read_to_end(&mut value).ok()?;
    Some(value)
}
