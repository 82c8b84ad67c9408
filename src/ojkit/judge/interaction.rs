//! Judges a solution by an interactor, which speaks as testlib's do, and blames the right side.

use super::case::Case;
use super::checker_trial::WRONG_NUMBER;
use super::outcome::Outcome;
use super::program::{Launch, Program};
use super::ruling::{ONLY_PRINTS_WRONG, Ruling, kattis_advice};
use super::verdict::Verdict;
use super::warm::LONGEST_WARM_RUN;
use crate::base::error::{Error, Result, fault};
use crate::base::text::{clipped, counted, section, tail};
use crate::process::system::with_judges_line_ends;
use crate::process::{Dialogue, End, Job, Run, Runner, Speaker, Transcript, Utterance};
use std::ffi::OsString;
use std::fs;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

const LINES_SHOWN: usize = 10;
/// The least time for a further run, which records the dialogue or tries the interactor alone.
const LEAST_REPLAY: Duration = Duration::from_secs(1);
/// The time in which an interactor that was reading ends, once the solution has.
const TIME_TO_END: Duration = Duration::from_millis(250);
/// The number of wrong replies that an interactor gets when it is tried alone.
const WRONG_REPLIES: usize = 10_000;
const FLUSH: &str = "Both programs were waiting. Flush after each line that you print: endl in C++, \
                     flush=True in Python, flush() in Java and Rust.";

const CRASH_AFTER_THE_END: &str =
    "An error in stderr below may only come from the end of the dialogue.";

const EXPECTED: &str = "ojkit runs an interactor as `FILE INPUT OUTPUT [ANSWER]`, with its stdin and stdout joined \
                        to the solution. It must exit with 0 if the solution is right, and with 1 if it is wrong.";

pub struct Interactor {
    pub program: Program,
    /// Whether it has rejected both silence and wrong replies, and so gives verdicts of its own.
    rejects_wrong_solutions: AtomicBool,
}

/// A solution and an interactor, ready to run on one case.
struct InteractiveRun<'a> {
    solution: &'a Program,
    interactor: &'a Program,
    solution_job: Job,
    interactor_job: Job,
    runner: &'a Runner,
}

impl Interactor {
    pub fn new(program: Program) -> Interactor {
        Interactor { program, rejects_wrong_solutions: AtomicBool::new(false) }
    }

    /// Whether its own verdict is all that it has left of a dialogue.
    pub fn has_ruled(&self, outcome: &Outcome) -> bool {
        outcome.output.as_ref().is_none_or(Vec::is_empty)
            && self.rejects_wrong_solutions.load(SeqCst)
    }

    /// Judges a solution on one case. The output of an accepted one is what the interactor wrote to
    /// its OUTPUT file.
    pub fn judge(
        &self,
        solution: &Program,
        case: &Case,
        runner: &Runner,
        launch: Launch,
    ) -> Result<Outcome> {
        let output_file = runner.fresh_path("out");
        let mut files: Vec<OsString> =
            vec![runner.write("in", &case.input)?.into(), output_file.clone().into()];
        if let Some(answer) = &case.answer {
            files.push(runner.write("answer", answer)?.into());
        }
        let interactor = &self.program;
        let mut solution_job = solution.bare_job(&case.input, &[]);
        solution_job.limits.time = launch.wait.unwrap_or(solution.limits.time);
        let mut interactor_job = interactor.bare_job(&case.input, &files);
        interactor_job.limits.time += solution_job.limits.time;
        let mut interactive =
            InteractiveRun { solution, interactor, solution_job, interactor_job, runner };

        let mut dialogue = match interactive.accepted_warm(launch)? {
            Some(dialogue) => dialogue,
            None => interactive.run(launch)?,
        };
        if waited_for_the_interactor(&dialogue) {
            interactive.solution_job.extra_wait = interactive.interactor_job.limits.time;
            dialogue = interactive.run(launch)?;
        }
        let outcome = interactive.outcome(&dialogue)?;
        if outcome.verdict == Verdict::WrongAnswer {
            // A rejection counts only from an interactor that reads what it is told.
            interactive.run_on_wrong_replies(2 * dialogue.interactor.wall + LEAST_REPLAY)?;
        }
        if !outcome.passed() {
            return interactive.with_transcript(outcome, &dialogue);
        }
        let written = fs::read(output_file).ok();
        if written.as_ref().is_none_or(Vec::is_empty) {
            self.refuse_if_lax(&interactive, &dialogue, written.is_some())?;
        }
        let output = with_judges_line_ends(written.unwrap_or_default());
        Ok(Outcome { output: Some(output), ..outcome })
    }

    /// An error if it accepts a solution that is surely wrong. One that `has_output_file` may do so,
    /// since it leaves the verdict to that file.
    fn refuse_if_lax(
        &self,
        interactive: &InteractiveRun,
        dialogue: &Dialogue,
        has_output_file: bool,
    ) -> Result<()> {
        if self.rejects_wrong_solutions.load(SeqCst) {
            return Ok(());
        }
        let Some(solution) = interactive.accepted_wrong_solution()? else {
            self.rejects_wrong_solutions.store(true, SeqCst);
            return Ok(());
        };
        if has_output_file {
            return Ok(());
        }
        let what = format!("accepts {solution}, so it gives no AC");
        interactive.blame_interactor(&what, &dialogue.interactor)
    }
}

impl InteractiveRun<'_> {
    fn run(&self, launch: Launch) -> Result<Dialogue> {
        let rerun = launch.wait.is_none().then_some(&self.solution.is_too_slow_alone);
        let dialogue = self.runner.run_dialogue(&self.solution_job, &self.interactor_job, rerun)?;
        for program in [self.solution, self.interactor] {
            program.note_fresh_run(&dialogue.solution);
        }
        Ok(dialogue)
    }

    /// The dialogue with each program warm that can be, if both end well. Only fresh ones can fail.
    fn accepted_warm(&self, launch: Launch) -> Result<Option<Dialogue>> {
        let warm = |program: &Program| {
            program.can_fork() && program.tries_warm(Launch { wait: None, ..launch })
        };
        let mut solution = Job { warm: warm(self.solution), ..self.solution_job.clone() };
        let interactor = Job { warm: warm(self.interactor), ..self.interactor_job.clone() };
        if !solution.warm && !interactor.warm {
            return Ok(None);
        }
        solution.limits.time = solution.limits.time.min(LONGEST_WARM_RUN);
        let dialogue = match self.runner.run_dialogue(&solution, &interactor, None) {
            Err(Error::Fault(_)) => None,
            other => Some(other?),
        };
        // A dialogue takes as long for the one as for the other.
        for program in [self.solution, self.interactor] {
            program.note_warm_run(dialogue.as_ref().map(|dialogue| &dialogue.solution));
        }
        Ok(dialogue.filter(|both| both.solution.succeeded() && both.interactor.succeeded()))
    }

    /// The verdict on a dialogue, or a fault if the interactor is to blame.
    fn outcome(&self, dialogue: &Dialogue) -> Result<Outcome> {
        let own = self.solution_outcome(dialogue);
        let interactor = &dialogue.interactor;
        let ruling = Ruling::of(self.interactor, interactor, &interactor.stderr);
        // An interactor that only met the end of a failed solution's output has nothing to add.
        let ruling_counts = own.passed() || dialogue.interactor_ended_by_itself;

        if interactor.end.is_over_a_limit() || ruling_counts && ruling == Ruling::Fails {
            return self.blame_interactor(&format!("failed: {}", interactor.end), interactor);
        }
        if ruling_counts && ruling == Ruling::OnlyPrintsWrong {
            return self.blame_interactor(ONLY_PRINTS_WRONG, interactor);
        }
        if ruling_counts && ruling != Ruling::Accepts {
            let said = section("the interactor says", &tail(&interactor.stderr, LINES_SHOWN));
            let has_failed_too = !own.passed() && !own.stderr.is_empty();
            let remark = if has_failed_too { CRASH_AFTER_THE_END } else { "" };
            let reason = format!("rejected by the interactor\n{said}{remark}");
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

    /// The words for a solution that is surely wrong and that the interactor accepts, if there is one.
    /// It has its whole time limit, so that a slow acceptance is not taken for a rejection.
    fn accepted_wrong_solution(&self) -> Result<Option<String>> {
        let time = self.interactor_job.limits.time;
        if self.run_on_wrong_replies(time)?.succeeded() {
            return Ok(Some(format!("a solution that says only {WRONG_NUMBER}")));
        }
        let accepts_silence = self.run_alone("", time)?.succeeded();
        Ok(accepts_silence.then(|| "a solution that says nothing".into()))
    }

    /// Runs the interactor with some `replies` in place of a solution.
    fn run_alone(&self, replies: &str, time: Duration) -> Result<Run> {
        let stdin = Some(self.runner.write("input", replies.as_bytes())?);
        let mut job = Job { stdin, watch_stdin: true, ..self.interactor_job.clone() };
        job.limits.time = time;
        self.runner.run(&job)
    }

    /// The interactor is at fault if it ends without reading these, as after a usage error.
    fn run_on_wrong_replies(&self, time: Duration) -> Result<Run> {
        let alone = self.run_alone(&format!("{WRONG_NUMBER}\n").repeat(WRONG_REPLIES), time)?;
        if alone.read_stdin || alone.end.is_over_a_limit() {
            return Ok(alone);
        }
        let what = format!("failed: {}, before it read anything from the solution", alone.end);
        self.blame_interactor(&what, &alone)
    }

    fn blame_interactor<T>(&self, what: &str, run: &Run) -> Result<T> {
        fault(format!(
            "{} {what}\n{}{EXPECTED}{}",
            self.interactor.title(),
            section("the interactor says", &tail(&run.stderr, LINES_SHOWN)),
            kattis_advice(self.interactor, run.end)
        ))
    }

    /// Adds the last lines of the dialogue to a failure. Recording is too slow for the run that is
    /// judged, so the programs run once more.
    fn with_transcript(&self, outcome: Outcome, first: &Dialogue) -> Result<Outcome> {
        let mut job = self.solution_job.clone();
        job.limits.time = match outcome.verdict {
            Verdict::TimeLimit => job.limits.time.min(2 * first.solution.cpu + LEAST_REPLAY),
            _ => 3 * job.limits.time,
        };
        let mut replay = self.runner.record_dialogue(&job, &self.interactor_job)?;
        replay.interactor_ended_by_itself |= first.interactor_ended_by_itself;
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
    both_were_waiting(dialogue) && !dialogue.is_deadlocked && !was_reading
}

/// Whether time ran out while neither program was working.
fn both_were_waiting(dialogue: &Dialogue) -> bool {
    dialogue.solution.end == End::WaitedTooLong && !dialogue.interactor_ended_by_itself
}

/// The reason, and the transcript below it.
fn with_lines(reason: &str, transcript: &Transcript) -> String {
    let line = |Utterance { speaker, text, .. }: &Utterance| {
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
    use crate::process::{Command, Limits};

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
            interactor_ended_by_itself,
            ..Dialogue::new(Run::ended(solution), Run::ended(interactor))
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
        assert_eq!(verdict(End::Exit(0), End::Crash(11), false), None);
        assert_eq!(verdict(End::Exit(1), End::Crash(11), false), Some(Verdict::RuntimeError));
    }

    #[test]
    fn a_time_out_in_which_neither_side_worked_says_to_flush() {
        assert!(outcome(End::WaitedTooLong, End::Exit(1), false).unwrap().reason.contains("Flush"));
    }
}
