//! The end of what `stress` prints: what the run has shown, and what it has not.

use super::advice::style_advice;
use super::limits;
use super::parts::{lossy_path, seconds};
use crate::base::text::{bytes_in_words, counted, indented, section, shown, some_of};
use crate::judge::CheckResult;
use crate::problem::Problem;
use crate::process::interrupt;
use crate::stress::generator::{Coverage, Generator, Replay};
use crate::stress::{OwnCases, Programs, SkipReason, StressResult, StressSettings};
use crate::value::Value;

pub struct Summary<'a> {
    pub result: &'a StressResult,
    pub own_cases: &'a OwnCases,
    /// Where the input of `--from` is, fit to show.
    pub given: Option<String>,
    pub problem: &'a Problem,
    pub programs: &'a Programs,
    pub settings: &'a StressSettings,
}

impl Summary<'_> {
    pub fn text(&self) -> String {
        let (tally, name) = (&self.result.tally, shown(&self.programs.solution.path));
        let source = self.result.counterexamples.first().and_then(|found| found.source.as_ref());
        match (&self.given, source) {
            (Some(_), Some(_)) => String::new(),
            (Some(given), None) => {
                format!("{name} does not fail on {given}, so there is nothing to shrink.\n")
            }
            (None, Some(source)) if tally.judged() == 1 => {
                format!(
                    "\n{name} fails a case of its own ({}), so there was no search.\n",
                    source.location
                )
            }
            (None, _) => self.of_search(),
        }
    }

    fn of_search(&self) -> String {
        let tally = &self.result.tally;
        let gap = if tally.failed() > 0 { "\n" } else { "" };
        let mut text = format!(
            "{gap}{} of {} passed in {:.1} s; {}\n",
            tally.passed(),
            counted(tally.judged(), "case"),
            tally.time.as_secs_f64(),
            counted(tally.judged(), "distinct input"),
        );
        let classes =
            tally.passed_by_size.iter().map(|(class, count)| format!("{}: {count}", class.name));
        let lines = [
            Some(classes.collect::<Vec<_>>().join(", ")),
            self.by_generator(),
            self.compared(),
            self.not_compared(),
            self.largest(),
            self.reach(),
            self.checked(),
            self.declined(),
            self.cut_off(),
            self.own_cases(),
        ];
        text.extend(lines.into_iter().flatten().map(|line| indented(&line, 2)));
        text += &indented(&self.skipped(), 2);
        if self.result.counterexamples.is_empty() {
            text.extend(self.generators().map(|own| limits::todos(own, self.programs)));
        }
        if !self.has_answers() && self.programs.judge.interactor.is_none() {
            text += "Answers were not compared, since there is no reference (stress/brute.* or --ref).\n";
        }
        if tally.passed() == 0 && tally.judged() > 1 {
            text += style_advice(&self.programs.solution);
        }
        text + &self.how_far()
    }

    pub fn fields(&self) -> Vec<(&'static str, Value)> {
        let tally = &self.result.tally;
        let measured = tally.measured.unwrap_or_default();
        let limits = self.programs.solution.limits;
        let by_size =
            tally.passed_by_size.iter().map(|(class, &count)| (class.name.clone(), count.into()));
        let skipped =
            SkipReason::ALL.map(|reason| (reason.names().0, tally.skipped_for(reason).into()));
        let own = [
            ("seed", Value::Integer(self.settings.seed.into())),
            ("passed", tally.passed().into()),
            ("failed", tally.failed().into()),
            ("seconds", seconds(tally.time)),
            ("passed_by_size", Value::Object(by_size.collect())),
            (
                "generators",
                Value::Array(self.generators().map(|own| self.generator_fields(own)).collect()),
            ),
            ("distinct", tally.judged().into()),
            ("skipped", if self.has_answers() { tally.uncompared() } else { 0 }.into()),
            ("compared", Value::Bool(self.has_answers())),
            ("slowest_seconds", seconds(measured.time)),
            ("memory_kib", (measured.peak_kib as usize).into()),
            ("compared_up_to_bytes", tally.compared_up_to().into()),
            (
                "shapes_not_compared",
                Value::Array(
                    self.generators()
                        .flat_map(|own| self.uncompared_shapes(own))
                        .map(Value::Text)
                        .collect(),
                ),
            ),
            ("largest_bytes", measured.bytes.into()),
            ("reached_largest", Value::Bool(self.has_reached_largest())),
            ("why_not_largest", self.generators().find_map(why_not_largest).as_deref().into()),
            ("checked", self.clean_inputs().into()),
            ("declined", tally.declined.into()),
            ("cut_off", tally.cut_off.into()),
            ("interrupted", Value::Bool(interrupt::was_caught())),
            ("own_cases_passed", self.own_cases.passed.into()),
            ("own_cases_undecided", self.own_cases.undecided.len().into()),
            ("time_limit_seconds", seconds(limits.time)),
            ("memory_limit_mib", (limits.memory_mib as usize).into()),
        ];
        own.into_iter().chain(skipped).chain(limits::fields(self.programs)).collect()
    }

    fn has_answers(&self) -> bool {
        self.problem.built_in.is_some() || !self.programs.references.is_empty()
    }

    fn generators(&self) -> impl Iterator<Item = &Generator> {
        self.programs.generators.iter()
    }

    fn generator_fields(&self, generator: &Generator) -> Value {
        let path = &generator.program().path;
        let fields = [
            ("file", lossy_path(path)),
            ("why_not_steered", generator.why_not_steered().into()),
            ("passed", self.result.tally.passed_from(path).into()),
        ];
        Value::Object(fields.map(|(name, value)| (name.into(), value)).into())
    }

    /// Whether every generator got seed after seed, so that the largest inputs are not known.
    fn is_unsteered(&self) -> bool {
        !self.programs.generators.is_empty() && !self.generators().any(Generator::is_steered)
    }

    fn has_reached_largest(&self) -> bool {
        self.result.tally.is_past_opening
            && self.generators().all(|own| own.coverage().has_made_largest)
    }

    /// The line that says how many of the inputs that passed came from each of several generators.
    fn by_generator(&self) -> Option<String> {
        let count = |generator: &Generator| {
            let path = &generator.program().path;
            format!("{}: {}", shown(path), self.result.tally.passed_from(path))
        };
        let counts = Vec::from_iter(self.generators().map(count));
        self.programs.has_several_generators().then(|| format!("from {}", counts.join(", ")))
    }

    fn compared(&self) -> Option<String> {
        let tally = &self.result.tally;
        let (Some(reference), 1..) = (self.programs.references.first(), tally.passed()) else {
            return None;
        };
        let up_to = match (tally.compared_up_to(), tally.passed() - tally.uncompared()) {
            (_, 0) => "no answer compared".into(),
            (0, count) => format!("answers compared on {}", counted(count, "input")),
            (bytes, _) => format!("answers compared up to {}", bytes_in_words(bytes)),
        };
        if tally.uncompared() == 0 {
            return Some(up_to);
        }
        let name = shown(reference.path.file_name().unwrap_or_default());
        let why = match &self.result.reference_failure {
            None => format!("the run ended before {name} got that far"),
            Some(failure) if failure.was_over_limit => format!("{name} is over its limit there"),
            Some(_) => format!("{name} crashes there"),
        };
        Some(format!(
            "{up_to}; {} ran with no answer to compare ({why})",
            counted(tally.uncompared(), "input")
        ))
    }

    fn uncompared_shapes(&self, generator: &Generator) -> Vec<String> {
        let path = &generator.program().path;
        if self.has_answers() { self.result.tally.uncompared_shapes(path) } else { Vec::new() }
    }

    /// The lines that name the shapes on which a pass says nothing of the answers.
    fn not_compared(&self) -> Option<String> {
        let line = |generator: &Generator| {
            let shapes = self.uncompared_shapes(generator).join(" ");
            let of = if self.programs.has_several_generators() {
                format!(" of {}", shown(&generator.program().path))
            } else {
                String::new()
            };
            (!shapes.is_empty())
                .then(|| format!("not compared from these shapes{of} up: {shapes}\n"))
        };
        self.result.counterexamples.is_empty().then(|| self.generators().filter_map(line).collect())
    }

    /// The line on the largest inputs, which stands for a judge's tests of efficiency.
    fn largest(&self) -> Option<String> {
        let (Some(measured), []) = (self.result.tally.measured, &self.result.counterexamples[..])
        else {
            return None;
        };
        let limits = self.programs.solution.limits;
        Some(format!(
            "largest inputs{}, {}: slowest {:.2} s of {} s, {} MiB of {}",
            if self.has_reached_largest() { "" } else { " tried" },
            bytes_in_words(measured.bytes),
            measured.time.as_secs_f64(),
            limits.time.as_secs_f64(),
            measured.peak_kib.div_ceil(1024),
            limits.memory_mib,
        ))
    }

    fn reach(&self) -> Option<String> {
        let is_a_search = self.result.counterexamples.is_empty() && self.settings.replay.is_none();
        if is_a_search { limits::reach(self.programs) } else { None }
    }

    /// For each reason to skip an input, how many were, and the shortest of them.
    fn skipped(&self) -> String {
        let tally = &self.result.tally;
        let lines = tally.shortest_skips.values().map(|skip| {
            let count = counted(tally.skipped_for(skip.reason), "input");
            section(
                &format!("skipped {count} that {}, such as", skip.reason.names().1),
                &skip.report,
            )
        });
        lines.collect()
    }

    /// The number of inputs on which the checked build found nothing.
    fn clean_inputs(&self) -> usize {
        self.result.tally.check_results().get(&CheckResult::Clean).copied().unwrap_or(0)
    }

    fn checked(&self) -> Option<String> {
        let count = Some(self.clean_inputs()).filter(|&count| count > 0)?;
        Some(format!("{} also passed the checked build", counted(count, "input")))
    }

    fn declined(&self) -> Option<String> {
        let count = Some(self.result.tally.declined).filter(|&count| count > 0)?;
        let error = self.generators().find_map(|own| own.coverage().first_error);
        Some(format!(
            "{} made no input: the generator looped, drew too much or failed on steered draws{}",
            counted(count, "attempt"),
            error.map(|error| format!(" ({error})")).unwrap_or_default()
        ))
    }

    fn cut_off(&self) -> Option<String> {
        let count = Some(self.result.tally.cut_off).filter(|&count| count > 0)?;
        Some(format!("{} still running at the end, and not judged", counted(count, "input")))
    }

    fn own_cases(&self) -> Option<String> {
        let OwnCases { passed, undecided } = self.own_cases;
        let mut line = format!("before the search, {} of its own passed", counted(*passed, "case"));
        if !undecided.is_empty() {
            line += &format!("; no verdict on {} (ojkit check says why)", some_of(undecided));
        }
        (passed + undecided.len() > 0).then_some(line)
    }

    /// The lines that say what a pass has left untried, if anything.
    fn how_far(&self) -> String {
        if !self.result.counterexamples.is_empty() {
            return String::new();
        }
        if interrupt::was_caught() {
            return "Ctrl-C ended the search before it had found a failure. That is no pass.\n"
                .into();
        }
        match self.settings.replay {
            None => self.why_it_ended().to_owned() + &String::from_iter(self.generators().filter_map(untried)),
            Some(Replay::Unsteered) => "--cases 1 judges one input only; without that flag the edges and the largest inputs run too.\n".into(),
            Some(_) => String::new(),
        }
    }

    fn why_it_ended(&self) -> &'static str {
        let tally = &self.result.tally;
        if !tally.is_past_opening && self.programs.generators.is_empty() {
            "It ended before the directed cases were through; without --cases and --seconds it runs them all.\n"
        } else if !tally.is_past_opening && !self.is_unsteered() {
            "It ended before the largest inputs were through; without --cases and --seconds it runs them all.\n"
        } else if self.result.ran_out_of_inputs {
            "It ended early, because the generator made no new input any more.\n"
        } else if self.is_unsteered()
            && self.settings.cases.is_some_and(|most| tally.judged() >= most)
        {
            "It ended at the number of --cases; without that flag it runs for about 20 s.\n"
        } else {
            ""
        }
    }
}

/// Why a generator has made no input at its largest draws, though it was steered to them.
fn why_not_largest(generator: &Generator) -> Option<String> {
    let Coverage { has_made_largest, why_not_largest, .. } = generator.coverage();
    if has_made_largest { None } else { why_not_largest }
}

/// The line that says which inputs of a generator a pass may have missed.
fn untried(generator: &Generator) -> Option<String> {
    let title = generator.program().title();
    if !generator.is_steered() {
        return Some(format!(
            "Edges and largest inputs may not have come up, since {title} is not steered.\n"
        ));
    }
    let why = why_not_largest(generator)?;
    Some(format!("The largest inputs were not tried, since {title} {why}\n"))
}
