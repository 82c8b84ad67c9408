//! What `check` prints: a heading, a line for each case, the first failures in full, and a summary.

use super::advice::{
    file_advice, no_checked_build, speed_advice, style_advice, unchecked, warnings_under,
};
use super::parts::{
    self, INPUT_LINES, arguments, lossy, memory, seconds, side_output, time, verdict,
};
use crate::base::count_each;
use crate::base::error::{Result, Status, fault};
use crate::base::text::{counted, fits, head, indented, section, shown};
use crate::builtin;
use crate::cli::flags::Flag;
use crate::cli::options::Options;
use crate::cli::terminal::{Progress, palette, print_json};
use crate::judge::{Case, Judge, Outcome, Program, Verdict};
use crate::problem::{Cases, FailingTest, Judgement, NamedCase, Problem};
use crate::process::system::shell_quoted;
use crate::value::Value;
use std::collections::HashSet;
use std::time::Duration;

const FAILURES_IN_FULL: usize = 3;
const OUTPUT_LINES: usize = 10;

/// A case with its outcome, as it is kept for the checked build and the summary.
#[derive(Clone)]
pub struct JudgedCase<'a> {
    named: &'a NamedCase,
    pub outcome: Outcome,
    /// An example as it was read in the end. A case in files is read again when it is needed.
    example: Option<Case>,
    /// Why its failure may be none, and the step that settles that.
    undecided: Option<String>,
    caveat: Option<&'static str>,
    failing_test: Option<FailingTest>,
}

pub struct CheckReport<'a> {
    pub problem: &'a Problem,
    pub options: &'a Options,
    pub solution: &'a Program,
    pub cases: &'a [NamedCase],
    pub judged: Vec<JudgedCase<'a>>,
    name_width: usize,
    failures_shown: usize,
    /// Whether the checked build has had its heading.
    has_checked_heading: bool,
    no_checked_build: String,
    progress: Progress,
}

/// The first lines of the report: what is judged, on what and by what rule, and what is not.
pub fn heading(problem: &Problem, cases: &Cases, solution: &Program, judge: &Judge) -> String {
    let sources = without_repeats(cases.list.iter().map(|case| case.source.clone()));
    let mut text = format!(
        "{}: {}, cases from {}\n",
        problem.title(),
        solution.description(),
        sources.join(" and ")
    );
    text += &parts::rule_lines(problem);
    text.extend(judge.helpers().map(parts::helper_line));
    text.extend(cases.notes.iter().map(|note| indented(note, 2)));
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
    options.tell(&parts::compile_error(problem, complaints, palette(options.json)))?;
    let reason = complaints.into();
    let outcome = Outcome { reason, ..Outcome::new(Verdict::CompileError, Duration::ZERO, 0) };
    if options.json {
        for named in cases {
            let judged = JudgedCase {
                named,
                outcome: outcome.clone(),
                example: None,
                undecided: None,
                caveat: None,
                failing_test: None,
            };
            json(problem, options, &judged)?;
        }
    }
    Ok(())
}

fn json(problem: &Problem, options: &Options, judged: &JudgedCase) -> Result<()> {
    let JudgedCase { named, outcome, undecided, failing_test, .. } = judged;
    let mut fields = vec![
        ("problem", problem.name.as_str().into()),
        ("case", lossy(named.name.as_encoded_bytes())),
        ("verdict", outcome.verdict.code().into()),
        ("seconds", seconds(outcome.time)),
        ("memory_kib", (outcome.peak_kib as usize).into()),
        ("doubtful", Value::Bool(undecided.is_some() || !problem.doubtful_files(named).is_empty())),
    ];
    if options.is_brief {
        fields.push(("solution", parts::lossy_path(&problem.solution)));
    }
    if !outcome.passed() {
        fields.extend(parts::failure_fields(&judged.read(false)?, outcome, failing_test.as_ref()));
    }
    print_json(fields)
}

impl JudgedCase<'_> {
    pub fn read(&self, exact: bool) -> Result<Case> {
        self.example.clone().map_or_else(|| self.named.read(exact), Ok)
    }
}

impl<'a> CheckReport<'a> {
    pub fn new(
        problem: &'a Problem,
        options: &'a Options,
        solution: &'a Program,
        cases: &'a [NamedCase],
    ) -> CheckReport<'a> {
        let widths = cases.iter().map(|case| shown(&case.name).chars().count());
        CheckReport {
            problem,
            options,
            solution,
            cases,
            judged: Vec::new(),
            name_width: widths.max().unwrap_or(0),
            failures_shown: 0,
            has_checked_heading: false,
            no_checked_build: String::new(),
            progress: Progress::default(),
        }
    }

    /// Shows the plain verdict on a case.
    pub fn add(
        &mut self,
        named: &'a NamedCase,
        judgement: Judgement,
        failing_test: Option<FailingTest>,
    ) -> Result<()> {
        let Judgement { case, outcome, undecided } = judgement;
        let built_in = builtin::find(&self.problem.name).filter(|_| !outcome.passed());
        let caveat = built_in.and_then(|own| (own.caveat)(&case.input));
        let mut judged =
            JudgedCase { named, outcome, example: None, undecided, caveat, failing_test };
        self.show(&judged, &case)?;
        judged.example = named.input_file().is_none().then_some(case);
        if self.is_verdict_final() {
            self.print_json(&judged)?;
        }
        if self.is_verdict_final() || !self.options.json {
            judged.outcome.output = None;
        }
        self.judged.push(judged);
        self.progress.show(&format!("{} of {} judged", self.judged.len(), self.cases.len()));
        Ok(())
    }

    /// Takes a case's outcome as the checked build leaves it, and shows what that has found.
    pub fn revise(
        &mut self,
        at: usize,
        outcome: Outcome,
        case: &Case,
        failing_test: Option<FailingTest>,
    ) -> Result<()> {
        let plain = &self.judged[at];
        let has_news = outcome.reason != plain.outcome.reason;
        let undecided = if outcome.check_result.has_failed() {
            self.problem.doubt_about_outcome(&outcome)
        } else {
            plain.undecided.clone()
        };
        let failing_test = if outcome.check_result.has_failed() {
            failing_test
        } else {
            plain.failing_test.clone()
        };
        let judged = JudgedCase { outcome, undecided, failing_test, ..plain.clone() };
        if has_news {
            self.progress.clear();
            if !std::mem::replace(&mut self.has_checked_heading, true) {
                self.options.tell("with the checked build:\n")?;
            }
            self.show(&judged, case)?;
        }
        self.judged[at] = judged;
        self.progress.show(&format!("{} of {} checked", at + 1, self.judged.len()));
        Ok(())
    }

    /// Whether the next failure will be shown in full.
    pub fn has_room_for_details(&self) -> bool {
        !self.options.is_brief && self.failures_shown < FAILURES_IN_FULL
    }

    /// Starts the part for the checked build, which has room for failures of its own.
    pub fn start_checked_build(&mut self) {
        self.failures_shown = 0;
    }

    pub fn note_no_checked_build(&mut self, complaints: &str) {
        self.no_checked_build = no_checked_build(complaints);
    }

    /// Whether no checked build is to come. JSON has one line for a case, so it waits for that.
    fn is_verdict_final(&self) -> bool {
        !self.solution.has_checks_for(self.problem.settings.debugging.checks())
    }

    /// Whether a case has no verdict, for want of an answer.
    fn has_only_run(&self, judged: &JudgedCase) -> bool {
        judged.outcome.passed() && !self.problem.can_check(judged.named)
    }

    /// Prints the JSON that has waited for the checked build.
    pub fn print_held_json(&mut self) -> Result<()> {
        self.progress.clear();
        if self.is_verdict_final() {
            return Ok(());
        }
        self.judged.iter().try_for_each(|judged| self.print_json(judged))
    }

    fn print_json(&self, judged: &JudgedCase) -> Result<()> {
        if !self.options.json || self.has_only_run(judged) {
            return Ok(());
        }
        json(self.problem, self.options, judged)
    }

    fn show(&mut self, judged: &JudgedCase, case: &Case) -> Result<()> {
        self.progress.clear();
        self.options.tell(&self.lines_for(judged, case))?;
        self.failures_shown += usize::from(!judged.outcome.passed());
        Ok(())
    }

    fn lines_for(&self, judged: &JudgedCase, case: &Case) -> String {
        let JudgedCase { named, outcome, .. } = judged;
        let code = if self.has_only_run(judged) {
            "ran".into()
        } else if judged.undecided.is_some() {
            "?  ".into()
        } else {
            verdict(outcome.verdict, 3, palette(self.options.json))
        };
        let line = format!(
            "  {}  {:width$} {:>9} {:>10}",
            code,
            shown(&named.name),
            time(outcome.time),
            memory(outcome.peak_kib),
            width = self.name_width,
        );
        if self.has_only_run(judged) {
            let output = head(outcome.output.as_deref().unwrap_or_default(), OUTPUT_LINES);
            return format!(
                "{line}  no answer to compare\n{}",
                indented(&section("output", &output), 7)
            );
        }
        if outcome.passed() {
            return if self.options.json { String::new() } else { line + "\n" };
        }
        if !self.has_room_for_details() {
            let command = self.options.repeated(&[Flag::Json, Flag::Jobs, Flag::FailFast]);
            return format!("{line}  {command} --case {}\n", shell_quoted(&named.name));
        }
        let details = match &judged.failing_test {
            Some(test) => parts::failing_test_line(test) + &parts::test_alone(test, outcome),
            None => self.input(named, case) + &indented(&outcome.reason, 0),
        };
        format!("{line}\n{}", indented(&(details + &side_output(outcome)), 7))
    }

    /// The section that shows a failing case's input.
    fn input(&self, named: &NamedCase, case: &Case) -> String {
        let is_function = self.solution.function.is_some();
        let by_name = if is_function { arguments(self.solution, &case.input) } else { None };
        let text = by_name.as_ref().map_or(&case.input[..], String::as_bytes);
        let mut title = String::from(if by_name.is_some() { "arguments" } else { "input" });
        if !fits(text, INPUT_LINES) {
            title += &format!(", cut from {}", named.shown_location());
        }
        section(&title, &head(text, INPUT_LINES))
    }

    /// Prints the summary. If no failure is sure, that is an error and no verdict.
    pub fn finish(mut self) -> Result<Status> {
        self.progress.clear();
        self.options.tell(&format!(
            "{}: {}\n{}",
            self.problem.title(),
            self.counts(),
            self.advice()
        ))?;

        let (mut steps, mut doubtful_files) = (Vec::new(), Vec::new());
        for judged in self.failures() {
            let files = self.problem.doubtful_files(judged.named);
            if files.is_empty() && judged.undecided.is_none() {
                return Ok(Status::SolutionFailed);
            }
            steps.extend(judged.undecided.clone());
            doubtful_files.extend(files);
        }
        if !doubtful_files.is_empty() {
            steps.push(self.problem.doubt_about(&without_repeats(doubtful_files.into_iter())));
        }
        if steps.is_empty() {
            Ok(Status::Passed)
        } else {
            fault(without_repeats(steps.into_iter()).join("\nojkit: "))
        }
    }

    fn failures(&self) -> impl Iterator<Item = &JudgedCase<'a>> {
        self.judged.iter().filter(|judged| !judged.outcome.passed())
    }

    fn accepted(&self) -> usize {
        self.judged
            .iter()
            .filter(|judged| judged.outcome.passed() && !self.has_only_run(judged))
            .count()
    }

    /// The verdict of the first failure that is sure.
    pub fn verdict(&self) -> Verdict {
        let sure = self.failures().find(|judged| judged.undecided.is_none());
        sure.map_or(Verdict::Accepted, |judged| judged.outcome.verdict)
    }

    /// The words that count the verdicts.
    pub fn counts(&self) -> String {
        let only_ran = self.judged.iter().filter(|judged| self.has_only_run(judged)).count();
        let (undecided, sure): (Vec<&JudgedCase>, Vec<_>) =
            self.failures().partition(|judged| judged.undecided.is_some());
        let cases = counted(self.cases.len() - only_ran, "case");
        let mut text = format!("{} of {cases} accepted", self.accepted());
        for (verdict, count) in count_each(sure.iter().map(|judged| judged.outcome.verdict)) {
            text += &format!(", {count} {}", verdict.code());
        }
        for (count, words) in
            [(undecided.len(), "undecided"), (self.cases.len() - self.judged.len(), "not run")]
        {
            if count > 0 {
                text += &format!(", {count} {words}");
            }
        }
        if only_ran > 0 {
            text += &format!("; {} ran with no answer to compare", counted(only_ran, "more input"));
        }
        text
    }

    /// The lines below the counts: what may explain the failures, and what was not checked.
    fn advice(&self) -> String {
        let verdicts: Vec<Verdict> = self.failures().map(|judged| judged.outcome.verdict).collect();
        let debugging = self.problem.settings.debugging;
        let mut text = warnings_under(!verdicts.is_empty(), self.solution, debugging);
        text += speed_advice(self.solution, &verdicts);
        if self.accepted() == 0 && !verdicts.is_empty() {
            text += style_advice(self.solution);
            text.extend(file_advice(self.solution, &verdicts));
        } else if let Some(caveat) = self.caveat_of_every_failure() {
            text += &format!("{caveat}\n");
        }
        let check_results =
            count_each(self.judged.iter().map(|judged| judged.outcome.check_result));
        text + &self.no_checked_build + &unchecked(self.solution, debugging, &check_results)
    }

    fn caveat_of_every_failure(&self) -> Option<&'static str> {
        let caveats: Option<Vec<_>> = self.failures().map(|judged| judged.caveat).collect();
        caveats?.first().copied()
    }
}
