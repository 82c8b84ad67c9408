//! What `stress` prints, for people and as JSON.

use crate::base::error::Result;
use crate::base::text::{counted, head, indented, section, shown};
use crate::cli::json::Object;
use crate::cli::report;
use crate::cli::settings::Settings;
use crate::cli::terminal::{print, tell};
use crate::judge::Verdict;
use crate::judge::cases::Saved;
use crate::judge::solution::Solution;
use crate::stress::search::Tally;
use crate::stress::{Failure, Insight};

/// Enough for any input of a built-in problem.
const INPUT_LINES: usize = 101;

pub struct Report<'a> {
    pub problem: &'a str,
    pub settings: &'a Settings,
}

impl Report<'_> {
    fn emit(&self, text: &str, kind: &str, fill: impl FnOnce(Object) -> Object) -> Result<()> {
        tell(self.settings.json, text)?;
        if self.settings.json {
            let object = Object::default().text("type", kind).text("problem", self.problem);
            print(&format!("{}\n", fill(object)))?;
        }
        Ok(())
    }

    pub fn compile_error(&self, complaints: &str) -> Result<()> {
        let text = report::compile_error(self.problem, complaints, self.settings.palette);
        self.emit(&text, "failure", |object| {
            object.text("verdict", Verdict::CompileError.code()).text("reason", complaints)
        })
    }

    pub fn failure(
        &self,
        Failure { test, outcome, title, insight, .. }: &Failure,
        solution: &Solution,
        command: &str,
        saved: Option<Saved>,
    ) -> Result<()> {
        let palette = self.settings.palette;
        let arguments = insight.as_ref().map(|insight| insight.model.arguments(&insight.input));
        let picture = insight
            .as_ref()
            .and_then(|insight| insight.model.picture(&insight.input, palette).ok());
        let (caveat, stopped_at) = match insight {
            Some(Insight { caveat, stopped_at, .. }) => (*caveat, *stopped_at),
            None => (None, None),
        };

        let mut text = caveat.map_or(String::new(), |caveat| format!("{caveat}\n"));
        if let Some(bound) = stopped_at {
            text += &format!(
                "Shrinking hit its time bound of {} s, so a simpler input may fail too \
                 (--shrink-seconds).\n",
                bound.as_secs_f64()
            );
        }
        text += &section("input", &head(&test.input, INPUT_LINES));
        text += &section("arguments", arguments.as_deref().unwrap_or_default());
        let expected = head(&test.answer, 10);
        text += &match &outcome.output {
            Some(_) if insight.is_none() => indented(&outcome.reason, 0),
            None if insight.is_none() => {
                section("expected", &expected) + &indented(&outcome.reason, 0)
            }
            Some(output) if is_one_number(output) && head(output, 1) != expected => {
                format!("expected: {expected}\nactual:   {}\n", head(output, 1))
            }
            Some(_) => indented(&outcome.reason, 0),
            None => format!("expected: {expected}\nactual:   {}\n", outcome.reason),
        };
        text += &report::side_output(outcome, solution);
        text += &section("why", picture.as_deref().unwrap_or_default());
        text += &format!("reproduce: {command}\n");
        let saved = saved.map(|saved| {
            let (label, path) = match saved {
                Saved::New(path) => ("saved", path),
                Saved::AlreadyThere(path) => ("already saved", path),
            };
            text += &format!("{label}: {}\n", shown(&path));
            path.to_string_lossy().into_owned()
        });

        let code = report::verdict(outcome.verdict, 0, palette);
        let lossy = String::from_utf8_lossy;
        self.emit(&format!("\n{code} on {title}\n{}", indented(&text, 2)), "failure", |object| {
            object
                .text("verdict", outcome.verdict.code())
                .text("reason", &outcome.reason)
                .text("input", &lossy(&test.input))
                .text("expected", &lossy(&test.answer))
                .text_or_null("actual", outcome.output.as_deref().map(lossy).as_deref())
                .text_or_null("arguments", arguments.as_deref())
                .text_or_null("explanation", picture.as_deref())
                .text_or_null("caveat", caveat)
                .value("shrinking_timed_out", stopped_at.is_some())
                .text("reproduce", command)
                .text_or_null("saved", saved.as_deref())
        })
    }

    pub fn summary(&self, tally: &Tally, seed: u64) -> Result<()> {
        let (passed, seconds) = (tally.all_passed(), tally.time.as_secs_f64());
        let all = counted(passed + tally.failed, "case");
        let gap = if tally.failed > 0 { "\n" } else { "" };
        let mut text = format!("{gap}{passed} of {all} passed in {seconds:.1} s\n");
        let mut by_size = Object::default();
        let mut sizes = Vec::new();
        for (size, count) in &tally.passed {
            sizes.push(format!("{}: {count}", size.name));
            by_size = by_size.value(&size.name, count);
        }
        text += &indented(&sizes.join(", "), 2);
        self.emit(&text, "summary", |object| {
            let object = object.value("seed", seed).value("passed", passed);
            let object =
                object.value("failed", tally.failed).value("seconds", format!("{seconds:.3}"));
            object.value("passed_by_size", by_size)
        })
    }
}

/// Whether an output can stand beside the answer as it is, with no difference hidden.
fn is_one_number(output: &[u8]) -> bool {
    str::from_utf8(output.trim_ascii_end()).is_ok_and(|text| text.parse::<i64>().is_ok())
}
