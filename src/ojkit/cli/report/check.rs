//! What `check` prints: a heading, a line for each case, the first failures in full, and a summary.

use super::advice::{
    UNCHECKED_FILE, debug_advice, file_advice, lost_checks, style_advice, warnings,
};
use super::parts::{self, INPUT_LINES, arguments, memory, seconds, side_output, time, verdict};
use crate::base::error::{Result, Status, fault};
use crate::base::text::{counted, fits, head, indented, section, shown};
use crate::builtin;
use crate::cli::flags::Flag;
use crate::cli::options::Options;
use crate::cli::terminal::{Progress, palette, print_json, tell};
use crate::judge::{Case, Judge, Outcome, Program, Verdict};
use crate::problem::{Cases, NamedCase, Problem};
use crate::process::system::shell_quoted;
use crate::value::Value;
use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

const FAILURES_IN_FULL: usize = 3;
const OUTPUT_LINES: usize = 10;

/// A case with its outcome, as it is kept until its turn to be shown.
pub struct JudgedCase<'a> {
    case: &'a NamedCase,
    pub outcome: Outcome,
    is_checked: bool,
    input: String,
    caveat: Option<&'static str>,
}

pub struct CheckReport<'a> {
    pub problem: &'a Problem,
    pub options: &'a Options,
    pub solution: &'a Program,
    pub cases: &'a [NamedCase],
    name_width: usize,
    counts: BTreeMap<Verdict, usize>,
    /// The caveat of each failure so far.
    caveats: Vec<Option<&'static str>>,
    /// For each failure so far, the doubtful files on which it rests.
    doubts: Vec<Vec<String>>,
    lost_checks: usize,
    /// Inputs without an answer on which the solution ran to its end.
    only_ran: usize,
    has_unchecked_file: bool,
    progress: Progress,
}

/// The first lines of the report: what is judged, on what and by what rule, and what is not.
pub fn heading(
    problem: &Problem,
    options: &Options,
    cases: &Cases,
    solution: &Program,
    judge: &Judge,
) -> String {
    let sources = without_repeats(cases.list.iter().map(|case| case.source.clone()));
    let mut text = format!(
        "{}: {}, cases from {}\n",
        problem.title(),
        solution.description(),
        sources.join(" and ")
    );
    text += &options.remembered;
    text.extend(judge.helpers().map(parts::helper_line));
    text.extend(cases.notes.iter().map(|line| format!("  {line}\n")));
    text
}

/// Each of some names once, in the order in which they first come.
fn without_repeats(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    names.filter(|name| seen.insert(name.clone())).collect()
}

/// Reports a solution that does not compile. JSON gets a line for each case, as it would for any
/// other verdict.
pub fn compile_error<'a>(
    problem: &Problem,
    options: &Options,
    complaints: &str,
    cases: impl Iterator<Item = &'a NamedCase>,
) -> Result<()> {
    tell(options.json, &parts::compile_error(problem, complaints, palette(options.json)))?;
    let outcome = Outcome::new(Verdict::CompileError, Duration::ZERO, 0);
    if options.json {
        for case in cases {
            json(problem, case, &outcome)?;
        }
    }
    Ok(())
}

fn json(problem: &Problem, case: &NamedCase, outcome: &Outcome) -> Result<()> {
    print_json(vec![
        ("problem", problem.name.as_str().into()),
        ("case", (&*case.name.to_string_lossy()).into()),
        ("verdict", outcome.verdict.code().into()),
        ("seconds", seconds(outcome.time)),
        ("memory_kib", (outcome.peak_kib as usize).into()),
        ("doubtful", Value::Bool(!problem.doubtful_files(case).is_empty())),
    ])
}

impl<'a> JudgedCase<'a> {
    /// Whether it has no verdict, for want of an answer.
    fn has_only_run(&self) -> bool {
        self.outcome.passed() && !self.is_checked
    }

    pub fn new(
        problem: &Problem,
        solution: &Program,
        named: &'a NamedCase,
        case: &Case,
        outcome: Outcome,
    ) -> JudgedCase<'a> {
        let is_checked = problem.can_check(named);
        if outcome.passed() {
            return JudgedCase {
                case: named,
                outcome,
                is_checked,
                input: String::new(),
                caveat: None,
            };
        }
        let by_name =
            if solution.function.is_some() { arguments(solution, &case.input) } else { None };
        let text = by_name.as_ref().map_or(&case.input[..], String::as_bytes);
        let mut title = String::from(if by_name.is_some() { "arguments" } else { "input" });
        if !fits(text, INPUT_LINES) {
            title += &format!(", cut from {}", named.shown_location());
        }
        let caveat = builtin::find(&problem.name).and_then(|own| (own.caveat)(&case.input));
        JudgedCase {
            case: named,
            outcome,
            is_checked,
            input: section(&title, &head(text, INPUT_LINES)),
            caveat,
        }
    }
}

impl<'a> CheckReport<'a> {
    pub fn new(
        problem: &'a Problem,
        options: &'a Options,
        solution: &'a Program,
        cases: &'a [NamedCase],
    ) -> CheckReport<'a> {
        CheckReport {
            problem,
            options,
            solution,
            cases,
            name_width: cases
                .iter()
                .map(|case| shown(&case.name).chars().count())
                .max()
                .unwrap_or(0),
            counts: BTreeMap::new(),
            caveats: Vec::new(),
            doubts: Vec::new(),
            lost_checks: 0,
            only_ran: 0,
            has_unchecked_file: false,
            progress: Progress::default(),
        }
    }

    pub fn add(&mut self, judged: &JudgedCase) -> Result<()> {
        let outcome = &judged.outcome;
        self.progress.clear();
        tell(self.options.json, &self.lines_for(judged))?;
        if self.options.json && !judged.has_only_run() {
            json(self.problem, judged.case, outcome)?;
        }
        if !outcome.passed() {
            self.caveats.push(judged.caveat);
            self.doubts.push(self.problem.doubtful_files(judged.case));
        }
        self.has_unchecked_file |= outcome.has_unchecked_file;
        self.lost_checks += usize::from(outcome.lost_checks);
        if judged.has_only_run() {
            self.only_ran += 1;
        } else {
            *self.counts.entry(outcome.verdict).or_default() += 1;
        }
        self.progress.show(&format!("{} of {} judged", self.done(), self.cases.len()));
        Ok(())
    }

    fn done(&self) -> usize {
        self.counts.values().sum::<usize>() + self.only_ran
    }

    fn lines_for(&self, judged: &JudgedCase) -> String {
        let JudgedCase { case, outcome, input, .. } = judged;
        let code = if judged.has_only_run() {
            "ran".into()
        } else {
            verdict(outcome.verdict, 3, palette(self.options.json))
        };
        let line = format!(
            "  {}  {:width$} {:>9} {:>10}",
            code,
            shown(&case.name),
            time(outcome.time),
            memory(outcome.peak_kib),
            width = self.name_width,
        );
        if judged.has_only_run() {
            let output = head(outcome.output.as_deref().unwrap_or_default(), OUTPUT_LINES);
            return format!(
                "{line}  no answer to compare\n{}",
                indented(&section("output", &output), 7)
            );
        }
        if outcome.passed() {
            return if self.options.json { String::new() } else { line + "\n" };
        }
        if self.caveats.len() >= FAILURES_IN_FULL {
            let command = self.options.repeated(&[Flag::Json, Flag::Jobs, Flag::FailFast]);
            return format!("{line}  {command} --case {}\n", shell_quoted(&case.name));
        }
        let details = format!("{input}{}{}", indented(&outcome.reason, 0), side_output(outcome));
        format!("{line}\n{}", indented(&details, 7))
    }

    /// Prints the summary. If only doubtful cases have failed, that is an error and no verdict.
    pub fn finish(mut self) -> Result<Status> {
        self.progress.clear();
        let unjudged = self.cases.len() - self.done();
        let accepted = self.counts.remove(&Verdict::Accepted).unwrap_or(0);
        let mut text = format!(
            "{}: {accepted} of {} accepted",
            self.problem.title(),
            counted(self.cases.len() - self.only_ran, "case")
        );
        for (verdict, count) in &self.counts {
            text += &format!(", {count} {}", verdict.code());
        }
        if unjudged > 0 {
            text += &format!(", {unjudged} not run");
        }
        if self.only_ran > 0 {
            text += &format!(
                "; {} ran with no answer to compare",
                counted(self.only_ran, "more input")
            );
        }
        text.push('\n');
        if !self.counts.is_empty() {
            text += &warnings(self.solution);
        }
        if accepted == 0 && !self.counts.is_empty() {
            text += style_advice(self.solution);
        } else if let Some(caveat) = self.caveat_of_every_failure() {
            text += &format!("{caveat}\n");
        }
        let verdicts: Vec<Verdict> = self.counts.keys().copied().collect();
        if accepted == 0 {
            text.extend(file_advice(self.solution, &verdicts));
        }
        if self.has_unchecked_file {
            text += UNCHECKED_FILE;
        }
        text += debug_advice(self.solution, self.problem.settings.debug, &verdicts);
        tell(self.options.json, &(text + &lost_checks(self.lost_checks)))?;
        if self.doubts.is_empty() {
            Ok(Status::Passed)
        } else if self.doubts.iter().any(Vec::is_empty) {
            Ok(Status::SolutionFailed)
        } else {
            fault(self.problem.doubt_about(&without_repeats(self.doubts.drain(..).flatten())))
        }
    }

    fn caveat_of_every_failure(&self) -> Option<&'static str> {
        if self.caveats.contains(&None) { None } else { *self.caveats.first()? }
    }
}
