//! Judges a solution by an interactor, which speaks as testlib's do, and blames the right side.

use super::case::Case;
use super::outcome::Outcome;
use super::program::{Launch, Program};
use super::ruling::Ruling;
use super::verdict::Verdict;
use crate::base::error::{Result, fault};
use crate::base::text::{clipped, counted, section, tail};
use crate::process::{Dialogue, End, Job, Runner, Speaker, Transcript};
use std::ffi::OsString;
use std::fs;
use std::time::Duration;

const LINES_SHOWN: usize = 10;
/// The least time for the second run of a time-out, which records the dialogue.
const LEAST_REPLAY: Duration = Duration::from_secs(1);
/// The time in which an interactor that was reading ends, once the solution has.
const TIME_TO_END: Duration = Duration::from_millis(250);
const FLUSH: &str = "Both programs were waiting. Flush after each line that you print: endl in C++, \
                     flush=True in Python, flush() in Java and Rust.";

/// A solution and an interactor, ready to run on one case.
struct InteractiveRun<'a> {
    solution: &'a Program,
    interactor: &'a Program,
    solution_job: Job,
    interactor_job: Job,
    runner: &'a Runner,
}

/// Judges a solution on one case. The output of an accepted one is what the interactor wrote to its
/// OUTPUT file.
pub fn judge(
    solution: &Program,
    interactor: &Program,
    case: &Case,
    runner: &Runner,
    launch: Launch,
) -> Result<Outcome> {
    let output = runner.fresh_path("out");
    let mut files: Vec<OsString> =
        vec![runner.write("in", &case.input)?.into(), output.clone().into()];
    if let Some(answer) = &case.answer {
        files.push(runner.write("answer", answer)?.into());
    }
    let mut solution_job = solution.bare_job(&case.input, &[]);
    solution_job.limits.time = launch.wait.unwrap_or(solution.limits.time);
    let mut interactor_job = interactor.bare_job(&case.input, &files);
    interactor_job.limits.time += solution_job.limits.time;
    let mut interactive =
        InteractiveRun { solution, interactor, solution_job, interactor_job, runner };

    let mut dialogue = interactive.run(launch)?;
    if waited_for_the_interactor(&dialogue) {
        interactive.solution_job.extra_wait = interactive.interactor_job.limits.time;
        dialogue = interactive.run(launch)?;
    }
    let outcome = interactive.outcome(&dialogue)?;
    if outcome.passed() {
        return Ok(Outcome { output: Some(fs::read(output).unwrap_or_default()), ..outcome });
    }
    interactive.with_transcript(outcome, &dialogue)
}

impl InteractiveRun<'_> {
    fn run(&self, launch: Launch) -> Result<Dialogue> {
        let rerun = launch.wait.is_none().then_some(&self.solution.is_too_slow_alone);
        self.runner.run_dialogue(&self.solution_job, &self.interactor_job, rerun)
    }

    /// The verdict on a dialogue, or a fault if the interactor is to blame.
    fn outcome(&self, dialogue: &Dialogue) -> Result<Outcome> {
        let own = self.solution_outcome(dialogue);
        let ruling = Ruling::of(self.interactor, &dialogue.interactor, &dialogue.interactor.stderr);
        let said = tail(&dialogue.interactor.stderr, LINES_SHOWN);
        // An interactor that only met the end of a failed solution's output has nothing to add.
        let ruling_counts = own.passed() || dialogue.interactor_ended_by_itself;

        if let Some(why) = self.interactor_failure(dialogue, &ruling, ruling_counts)? {
            return fault(format!("{} failed: {why}\n{said}", self.interactor.title()));
        }
        if ruling_counts && matches!(ruling, Ruling::Rejects | Ruling::GivesUp) {
            let reason =
                format!("rejected by the interactor\n{}", section("the interactor says", &said));
            return Ok(Outcome { output: None, ..own.rejected(reason) });
        }
        if both_were_waiting(dialogue) {
            return Ok(Outcome { reason: format!("{}\n{FLUSH}", own.reason), ..own });
        }
        Ok(own)
    }

    /// The verdict on the solution's run alone: accepted, unless it crashed or went over a limit.
    fn solution_outcome(&self, dialogue: &Dialogue) -> Outcome {
        let mut run = dialogue.solution.clone();
        self.solution.recognise_crash(&mut run);
        run.output = run.succeeded().then(Vec::new);
        Outcome::of_run(self.solution, run)
    }

    /// Why the interactor itself is at fault, if it is.
    fn interactor_failure(
        &self,
        dialogue: &Dialogue,
        ruling: &Ruling,
        ruling_counts: bool,
    ) -> Result<Option<String>> {
        let end = dialogue.interactor.end;
        Ok(match ruling {
            Ruling::Fails(why) if ruling_counts || end.is_over_a_limit() => Some(why.clone()),
            Ruling::GivesUp
                if dialogue.interactor_ended_by_itself && self.fails_before_reading()? =>
            {
                Some(end.to_string())
            }
            _ => None,
        })
    }

    /// Whether the interactor, run alone, fails before it has read a word. Such an exception is its
    /// own.
    fn fails_before_reading(&self) -> Result<bool> {
        let stdin = Some(self.runner.write("input", b"\n")?);
        let alone =
            self.runner.run(&Job { stdin, watch_stdin: true, ..self.interactor_job.clone() })?;
        Ok(!alone.read_stdin && !alone.succeeded())
    }

    /// Adds the last lines of the dialogue to a failure. Recording is too slow for the run that is
    /// judged, so the programs run once more.
    fn with_transcript(&self, outcome: Outcome, first: &Dialogue) -> Result<Outcome> {
        let mut job = self.solution_job.clone();
        job.limits.time = match outcome.verdict {
            Verdict::TimeLimit => job.limits.time.min(2 * first.solution.cpu + LEAST_REPLAY),
            _ => 3 * job.limits.time,
        };
        let replay = self.runner.record_dialogue(&job, &self.interactor_job)?;
        let again = self.outcome(&replay).ok().filter(|again| again.verdict == outcome.verdict);
        let reason = match again {
            Some(again) if outcome.verdict != Verdict::TimeLimit => {
                with_lines(&again.reason, &replay.transcript)
            }
            Some(_) => with_lines(&outcome.reason, &replay.transcript),
            None => format!(
                "{}\nA second run, to record the dialogue, did not fail in this way.",
                outcome.reason.trim_end()
            ),
        };
        Ok(Outcome { reason, ..outcome })
    }
}

/// Whether the solution was stopped while the interactor worked or slept. An interactor that was
/// reading has waited about as long, has no reply, and ends right after the solution.
fn waited_for_the_interactor(dialogue: &Dialogue) -> bool {
    let Dialogue { solution, interactor, .. } = dialogue;
    let was_reading = !dialogue.has_unread_reply
        && interactor.waited > solution.waited * 3 / 4
        && interactor.wall < solution.wall + TIME_TO_END;
    solution.end == End::WaitedTooLong && !dialogue.interactor_ended_by_itself && !was_reading
}

/// Whether time ran out while neither program was working.
fn both_were_waiting(dialogue: &Dialogue) -> bool {
    dialogue.solution.end == End::WaitedTooLong && !dialogue.interactor_ended_by_itself
}

/// The reason, and the transcript below it.
fn with_lines(reason: &str, transcript: &Transcript) -> String {
    let line = |(speaker, text): &(Speaker, Vec<u8>)| {
        let name = if *speaker == Speaker::Solution { "solution:  " } else { "interactor:" };
        format!("{name} {}\n", clipped(text.trim_ascii_end()))
    };
    let mut text = match transcript.lines_left_out {
        0 if transcript.lines.is_empty() => "(nothing was said)".into(),
        0 => String::new(),
        count => format!("... ({})\n", counted(count, "earlier line")),
    };
    text.extend(transcript.lines.iter().map(line));
    format!("{}\n{}", reason.trim_end(), section("dialogue", &text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::languages::Role;
    use crate::process::{Command, Limits, Run};

    fn outcome(
        solution: End,
        interactor: End,
        interactor_ended_by_itself: bool,
    ) -> Result<Outcome> {
        let program =
            Program::new("a".as_ref(), Role::Solution, Command::new("a"), Limits::DEFAULT);
        let runner = Runner::fake(|_| Ok(Run::printing("")));
        let job = program.bare_job(b"", &[]);
        let interactive = InteractiveRun {
            solution: &program,
            interactor: &program,
            solution_job: job.clone(),
            interactor_job: job,
            runner: &runner,
        };
        interactive.outcome(&Dialogue {
            solution: Run::ended(solution),
            interactor: Run::ended(interactor),
            interactor_ended_by_itself,
            has_unread_reply: false,
            transcript: Transcript::default(),
        })
    }

    #[test]
    fn the_side_that_failed_first_is_blamed() {
        let verdict = |solution, interactor, by_itself| {
            outcome(solution, interactor, by_itself).ok().map(|own| own.verdict)
        };
        assert_eq!(verdict(End::Exit(0), End::Exit(0), true), Some(Verdict::Accepted));
        assert_eq!(verdict(End::Exit(0), End::Exit(1), false), Some(Verdict::WrongAnswer));
        assert_eq!(verdict(End::Crash(13), End::Exit(1), true), Some(Verdict::WrongAnswer));
        assert_eq!(verdict(End::Crash(11), End::Exit(1), false), Some(Verdict::RuntimeError));
        assert_eq!(verdict(End::Exit(1), End::Exit(0), true), Some(Verdict::RuntimeError));
        assert_eq!(verdict(End::Cancelled, End::Exit(3), true), None);
    }

    #[test]
    fn a_time_out_in_which_neither_side_worked_says_to_flush() {
        assert!(outcome(End::WaitedTooLong, End::Exit(1), false).unwrap().reason.contains("Flush"));
    }
}
