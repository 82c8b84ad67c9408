//! The end of what `stress` prints: what the run has shown, and what it has not.

use super::advice::{UNCHECKED_FILE, lost_checks, style_advice};
use super::parts::seconds;
use crate::base::text::{bytes_in_words, counted, indented, shown};
use crate::stress::{GaveOut, StressResult, Subject};
use crate::value::Value;

pub struct Summary<'a> {
    pub hunt: &'a StressResult,
    pub subject: Subject<'a>,
    pub seed: u64,
    pub inputs: Inputs,
}

/// Where the inputs came from.
#[derive(Clone, Copy, PartialEq)]
pub enum Inputs {
    BuiltIn,
    Steered,
    /// From a generator that got seed after seed, so that its largest inputs are not known.
    Seeded,
    /// One input was judged as it is.
    Replayed,
}

impl Summary<'_> {
    pub fn text(&self) -> String {
        let tally = &self.hunt.tally;
        let gap = if tally.failed() > 0 { "\n" } else { "" };
        let mut text = format!(
            "{gap}{} of {} passed in {:.1} s; {}\n",
            tally.all_passed(),
            counted(tally.judged(), "case"),
            tally.time.as_secs_f64(),
            counted(tally.judged(), "distinct input"),
        );
        let classes = tally.passed.iter().map(|(class, count)| format!("{}: {count}", class.name));
        let lines = [
            Some(classes.collect::<Vec<_>>().join(", ")),
            self.compared(),
            self.largest(),
            self.declined(),
        ];
        text.extend(lines.into_iter().flatten().map(|line| indented(&line, 2)));
        if tally.has_unchecked_file {
            text += UNCHECKED_FILE;
        }
        if !self.has_answers() && self.subject.judge.interactor.is_none() {
            text += "Answers were not compared, since there is no reference (stress/brute.* or --ref).\n";
        }
        if tally.all_passed() == 0 && tally.judged() > 1 {
            text += style_advice(self.subject.solution);
        }
        text + self.how_far() + &lost_checks(tally.lost_checks)
    }

    pub fn fields(&self) -> Vec<(&'static str, Value)> {
        let tally = &self.hunt.tally;
        let measured = tally.measured.unwrap_or_default();
        let limits = self.subject.solution.limits;
        let by_size = tally.passed.iter().map(|(class, &count)| (class.name.clone(), count.into()));
        vec![
            ("seed", Value::Integer(self.seed.into())),
            ("passed", tally.all_passed().into()),
            ("failed", tally.failed().into()),
            ("seconds", seconds(tally.time)),
            ("passed_by_size", Value::Object(by_size.collect())),
            ("distinct", tally.judged().into()),
            ("skipped", if self.has_answers() { tally.uncompared() } else { 0 }.into()),
            ("compared", Value::Bool(self.has_answers())),
            ("slowest_seconds", seconds(measured.time)),
            ("memory_kib", (measured.peak_kib as usize).into()),
            ("compared_up_to_bytes", tally.largest_compared_bytes.into()),
            ("largest_bytes", measured.bytes.into()),
            ("reached_largest", Value::Bool(self.has_reached_largest())),
            ("declined", tally.declined.into()),
            ("time_limit_seconds", seconds(limits.time)),
            ("memory_limit_mib", (limits.memory_mib as usize).into()),
        ]
    }

    fn has_answers(&self) -> bool {
        self.inputs == Inputs::BuiltIn || self.subject.reference.is_some()
    }

    fn has_reached_largest(&self) -> bool {
        self.hunt.tally.is_past_opening && matches!(self.inputs, Inputs::BuiltIn | Inputs::Steered)
    }

    fn compared(&self) -> Option<String> {
        let tally = &self.hunt.tally;
        let reference = self.subject.reference.filter(|_| tally.all_passed() > 0)?;
        let up_to = match tally.largest_compared_bytes {
            0 => "no answer compared".into(),
            bytes => format!("answers compared up to {}", bytes_in_words(bytes)),
        };
        if tally.uncompared() == 0 {
            return Some(up_to);
        }
        let name = shown(reference.path.file_name().unwrap_or_default());
        let why = match self.hunt.reference_gave_out {
            GaveOut::No => format!("the run ended before {name} got that far"),
            GaveOut::OverLimit => format!("{name} is over its limit there"),
            GaveOut::Crashed => format!("{name} crashes there"),
        };
        Some(format!(
            "{up_to}; {} ran with no answer to compare ({why})",
            counted(tally.uncompared(), "input")
        ))
    }

    /// The answer to a judge's tests of efficiency.
    fn largest(&self) -> Option<String> {
        let measured = self.hunt.tally.measured.filter(|_| self.hunt.findings.is_empty())?;
        let limits = self.subject.solution.limits;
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

    fn declined(&self) -> Option<String> {
        let count = Some(self.hunt.tally.declined).filter(|&count| count > 0)?;
        Some(format!(
            "{} made no input: the generator looped or raised on steered draws",
            counted(count, "attempt")
        ))
    }

    fn how_far(&self) -> &'static str {
        if !self.hunt.findings.is_empty() {
            return "";
        }
        match (self.inputs, self.hunt.tally.is_past_opening) {
            (Inputs::Replayed, _) => "",
            (Inputs::BuiltIn, false) => {
                "It ended before the directed cases were through; without --cases and --seconds it runs them all.\n"
            }
            (Inputs::Steered, false) => {
                "It ended before the largest inputs were through; without --cases and --seconds it runs them all.\n"
            }
            (Inputs::Seeded, _) => {
                "The generator is not steered, so its edges and its largest inputs may not have come up.\n"
            }
            _ if self.hunt.has_run_dry => {
                "It ended early, because the generator made no new input any more.\n"
            }
            _ => "",
        }
    }
}
