//! What `stress` prints of its programs and of each failure.

use super::limits;
use super::parts::{self, INPUT_LINES, arguments, lossy_path, side_output, verdict};
use super::summary::Summary;
use crate::base::error::Result;
use crate::base::text::{escape_controls, fits, head, indented, section, shown};
use crate::builtin::{self, BuiltIn};
use crate::cli::flags::Flag;
use crate::cli::options::Options;
use crate::cli::terminal::{Progress, palette, print_json, tell};
use crate::judge::Verdict;
use crate::problem::{FailingTest, Problem, Saved};
use crate::process::system::shell_quoted;
use crate::stress::input::Reproduction;
use crate::stress::{Counterexample, FRESH_RUNS, Failure, Programs, Screen, ShrinkEnd, Source};
use crate::value::Value;

const ANSWER_LINES: usize = 10;

pub struct StressReport<'a> {
    pub problem: &'a Problem,
    pub options: &'a Options,
    /// The text that was printed last, if that was a failure which was not shrunk yet.
    shown_early: String,
}

/// The report while the search runs.
struct LiveReport<'r, 'a> {
    report: &'r mut StressReport<'a>,
    programs: &'r Programs,
    progress: Progress,
}

impl Screen for LiveReport<'_, '_> {
    fn show_progress(&mut self, line: &str) {
        self.progress.show(line);
    }

    fn show_unshrunk(&mut self, found: &Counterexample) -> Result<()> {
        self.progress.clear();
        let report = &mut *self.report;
        report.shown_early = report.failure_text(found, self.programs, false);
        tell(report.options.json, &report.shown_early)
    }
}

impl<'a> StressReport<'a> {
    pub fn new(problem: &'a Problem, options: &'a Options) -> StressReport<'a> {
        StressReport { problem, options, shown_early: String::new() }
    }

    pub fn screen<'r>(&'r mut self, programs: &'r Programs) -> impl Screen {
        LiveReport { report: self, programs, progress: Progress::default() }
    }

    pub fn heading(&self, programs: &Programs) -> Result<()> {
        let mut text = format!(
            "{}: {}, seed {}\n",
            self.problem.title(),
            programs.solution.description(),
            self.options.stress.seed()
        );
        text += &parts::rule_lines(self.problem);
        for generator in &programs.generators {
            text += &parts::helper_line(generator.program());
            text.extend(generator.why_not_steered().map(|why| format!("    not steered: {why}\n")));
            text += &limits::of_draft(generator, programs);
        }
        let helpers =
            programs.validator.iter().chain(&programs.references).chain(programs.judge.helpers());
        text.extend(helpers.map(parts::helper_line));
        tell(self.options.json, &text)
    }

    pub fn compile_error(&self, complaints: &str) -> Result<()> {
        let text = parts::compile_error(self.problem, complaints, palette(self.options.json));
        let fields =
            vec![("verdict", Verdict::CompileError.code().into()), ("reason", complaints.into())];
        self.emit(&text, "failure", fields)
    }

    pub fn counterexample(
        &mut self,
        found: &Counterexample,
        programs: &Programs,
        saved: Option<&Saved>,
    ) -> Result<()> {
        let Failure { input, case, outcome, caveat, .. } = &found.failure;
        let arguments = arguments(&programs.solution, &case.input);
        let picture = self.picture(&case.input, programs);
        let command = self.command_for(found, programs);
        let is_undecided = self.problem.doubt_about_outcome(outcome).is_some();

        let mut text = self.failure_text(found, programs, saved.is_some());
        if text == std::mem::take(&mut self.shown_early) {
            text.clear();
        }
        text += &indented(&(note_on_shrinking(found) + &how_to_keep(command.as_deref(), saved)), 2);

        let mut fields = vec![
            ("verdict", outcome.verdict.code().into()),
            ("doubtful", Value::Bool(is_undecided)),
            ("repeats", Value::Bool(found.failure.fresh_passes == 0)),
            ("from", found.source.as_ref().map(|source| source.location.as_str()).into()),
            ("generator", input.origin.generator().map(lossy_path).into()),
            ("arguments", arguments.as_deref().into()),
            ("explanation", picture.as_deref().into()),
            ("caveat", (*caveat).into()),
            (
                "shrinking_timed_out",
                Value::Bool(matches!(
                    found.shrink_end,
                    ShrinkEnd::OutOfTime(_) | ShrinkEnd::Interrupted
                )),
            ),
            ("reproduce", command.as_deref().into()),
            ("saved", saved.map(|saved| lossy_path(saved.path())).into()),
        ];
        fields.extend(parts::failure_fields(case, outcome, found.failing_test.as_ref()));
        self.emit(&text, "failure", fields)
    }

    /// A failure with its heading, but without the lines on how to get it again.
    fn failure_text(&self, found: &Counterexample, programs: &Programs, is_saved: bool) -> String {
        let Failure { case, outcome, caveat, .. } = &found.failure;
        let mut text = caveat.map_or(String::new(), |caveat| format!("{caveat}\n"));
        text += &note_on_repeating(&found.failure);
        text += &lines_on_tests(found);
        // Two short tests show left-over state better than the second alone.
        let is_shown_whole =
            |test: &FailingTest| test.passes_alone && fits(&case.input, INPUT_LINES);
        match &found.failing_test {
            Some(test) if !is_shown_whole(test) => text += &parts::test_alone(test, outcome),
            _ => {
                let arguments = arguments(&programs.solution, &case.input);
                text += &self.input(&case.input, arguments.as_deref(), is_saved);
                text += &answers(&found.failure, self.built_in(programs).is_some());
            }
        }
        text += &side_output(outcome);
        if outcome.verdict == Verdict::WrongAnswer && fits(&case.input, INPUT_LINES) {
            text += &section("why", &self.picture(&case.input, programs).unwrap_or_default());
        }
        text.extend(found.source.as_ref().map(|source| limits::not_understood(&source.todos)));
        let generator = programs.generator_of(&found.failure.input);
        text.extend(generator.map(|generator| limits::todos(generator, programs)));
        // Such a failure is sure all the same, so no error will give the step.
        if let (Some(Source { is_own_case: true, .. }), Some(step)) =
            (&found.source, &outcome.doubt)
        {
            text += &format!("{step}\n");
        }
        text += &limits::broken_by(&case.input, programs);
        format!(
            "\n{} on {}\n{}",
            self.verdict_of(found),
            title(found, programs),
            indented(&text, 2)
        )
    }

    fn verdict_of(&self, found: &Counterexample) -> String {
        let outcome = &found.failure.outcome;
        if self.problem.step_to_a_checker(outcome).is_some() {
            "Another answer".into()
        } else if found.failure.is_unconfirmed() || found.may_be_illegal {
            format!("Unconfirmed {}", outcome.verdict.code())
        } else if self.problem.doubt_about_outcome(outcome).is_some() {
            format!("Doubtful {}", outcome.verdict.code())
        } else {
            verdict(outcome.verdict, 0, palette(self.options.json))
        }
    }

    /// The built-in problem, if the inputs are its own.
    fn built_in(&self, programs: &Programs) -> Option<&'static BuiltIn> {
        if programs.generators.is_empty() { builtin::find(&self.problem.name) } else { None }
    }

    fn picture(&self, mut input: &[u8], programs: &Programs) -> Option<String> {
        (self.built_in(programs)?.picture)(&mut input, palette(self.options.json)).ok()
    }

    /// Prints the summary, with some whole lines of `notes` below it.
    pub fn summary(&self, summary: &Summary, notes: &str) -> Result<()> {
        self.emit(&(summary.text() + notes), "summary", summary.fields())
    }

    fn emit(&self, text: &str, kind: &str, fields: Vec<(&str, Value)>) -> Result<()> {
        tell(self.options.json, text)?;
        if !self.options.json {
            return Ok(());
        }
        let start = [("type", kind.into()), ("problem", self.problem.name.as_str().into())];
        print_json(start.into_iter().chain(fields).collect())
    }

    /// The command that reproduces one failure: this one, cut down to what leads to it.
    fn command_for(&self, found: &Counterexample, programs: &Programs) -> Option<String> {
        let mut left_out =
            vec![Flag::Seed, Flag::Cases, Flag::Seconds, Flag::Save, Flag::Json, Flag::Jobs];
        let mut ending = match &found.reproduction {
            Reproduction::Impossible => return None,
            Reproduction::SameCommand => return Some(self.options.repeated(&left_out)),
            // With a generator, `--cases 1` is no search.
            Reproduction::SameSearch => {
                format!(
                    "--seed {} --cases {}",
                    self.options.stress.seed(),
                    found.failure.case_number.max(2)
                )
            }
            Reproduction::Seed(seed) => format!("--seed {seed} --cases 1"),
            Reproduction::Draws { seed, draws } => {
                format!("--seed {seed} --draws {}", shell_quoted(draws))
            }
            Reproduction::Shape { seed, shape } => {
                format!("--seed {seed} --shape {}", shell_quoted(shape))
            }
        };
        if found.reproduction != Reproduction::SameSearch {
            left_out.extend([Flag::Draws, Flag::Shape]);
            if let Some(generator) = programs.generator_to_name(&found.failure.input) {
                left_out.push(Flag::Gen);
                ending = format!("--gen {} {ending}", shell_quoted(generator));
            }
        }
        Some(format!("{} {ending}", self.options.repeated(&left_out)))
    }

    /// The input, fit to show. A small one of a built-in problem comes in both its forms.
    fn input(&self, input: &[u8], arguments: Option<&str>, is_saved: bool) -> String {
        let has_plain_format = self.problem.built_in.is_some();
        let (title, text) = match arguments {
            Some(arguments) if !has_plain_format => ("arguments", arguments.as_bytes()),
            Some(arguments) if fits(input, INPUT_LINES) => {
                return section("input", &head(input, INPUT_LINES))
                    + &section("arguments", &escape_controls(arguments.as_bytes()));
            }
            _ => ("input", input),
        };
        let whole = if is_saved {
            "the saved file has it whole"
        } else {
            "--save or --json gives it whole"
        };
        let title =
            if fits(text, INPUT_LINES) { title.into() } else { format!("{title}, cut ({whole})") };
        section(&title, &head(text, INPUT_LINES))
    }
}

/// The expected answer and the actual one. Those of a built-in problem are single numbers.
fn answers(Failure { case, outcome, .. }: &Failure, is_built_in: bool) -> String {
    let expected = head(case.answer.as_deref().unwrap_or_default(), ANSWER_LINES);
    // Only a bare number can stand beside the answer as it is, with no difference hidden.
    let is_number = |output: &[u8]| {
        str::from_utf8(output.trim_ascii_end()).is_ok_and(|text| text.parse::<i64>().is_ok())
    };
    match (&outcome.output, is_built_in) {
        (Some(output), true) if is_number(output) && head(output, 1) != expected => {
            format!("expected: {expected}\nactual:   {}\n", head(output, 1))
        }
        (Some(_), _) => indented(&outcome.reason, 0),
        (None, true) => format!("expected: {expected}\nactual:   {}\n", outcome.reason),
        (None, false) => section("expected", &expected) + &indented(&outcome.reason, 0),
    }
}

fn title(found: &Counterexample, programs: &Programs) -> String {
    let origin = match (found.failure.was_shrunk, &found.source, &found.reproduction) {
        (true, Some(source), _) => format!("shrunk from {}", source.location),
        (false, Some(source), _) => source.location.clone(),
        (true, None, _) => format!("shrunk from case {}", found.failure.case_number),
        (false, None, Reproduction::Seed(seed)) => format!("seed {seed}, the shortest found"),
        (false, None, _) => format!("case {}", found.failure.case_number),
    };
    let input = &found.failure.input;
    let generator = programs.generator_to_name(input).map(|path| format!(" from {}", shown(path)));
    format!("{}{} ({origin})", input.description, generator.unwrap_or_default())
}

/// The lines that name the failing test: in the user's input, and in the one that is shown.
fn lines_on_tests(found: &Counterexample) -> String {
    let in_source = found.source.as_ref().and_then(|source| {
        let test = parts::failing_test_line(source.failing_test.as_ref()?);
        Some(format!("In {}, {test}", source.location))
    });
    let in_shown = found.failing_test.as_ref().map(parts::failing_test_line);
    match (in_source, in_shown) {
        (Some(first), Some(second)) => format!("{first}In the smaller input, {second}"),
        (first, second) => first.or(second).unwrap_or_default(),
    }
}

fn note_on_repeating(failure: &Failure) -> String {
    let passes = failure.fresh_passes;
    if passes == 0 {
        return String::new();
    }
    let step = if failure.is_unconfirmed() {
        ""
    } else {
        " Look for a variable without a first value, or for chance."
    };
    format!(
        "It does not fail every time: {passes} of {FRESH_RUNS} further runs on this input passed.{step}\n"
    )
}

fn note_on_shrinking(found: &Counterexample) -> String {
    if let Some(why) = found.source.as_ref().and_then(|source| source.why_not_shrunk.as_ref()) {
        return format!("It was not shrunk, since {why}\n");
    }
    match found.shrink_end {
        ShrinkEnd::Done => String::new(),
        ShrinkEnd::Interrupted => {
            "Ctrl-C ended the shrinking, so a simpler input may fail too.\n".into()
        }
        ShrinkEnd::OutOfTime(bound) => format!(
            "Shrinking hit its time bound of {} s, so a simpler input may fail too (--shrink-seconds).\n",
            bound.as_secs_f64()
        ),
    }
}

fn how_to_keep(command: Option<&str>, saved: Option<&Saved>) -> String {
    let mut text = match command {
        Some(command) => format!("reproduce: {command}\n"),
        None => {
            "The generator does not repeat itself for a seed, so only --save keeps this input.\n"
                .into()
        }
    };
    text.extend(saved.map(|saved| match saved {
        Saved::New(path) => format!("saved: {}\n", shown(path)),
        Saved::AlreadyThere(path) => format!("already saved: {}\n", shown(path)),
    }));
    text
}
