//! Runs a solution and an interactor, each with its stdout joined to the other's stdin.
//!
//! We hold a copy of every end of the pipes, and let go only once we have seen its program end. So
//! neither program can notice the other's end before we do, and the order of the two ends is certain.

use super::backend::Pipes;
use super::dialogue_pipes::{PipeEnds, PipePaths, connect};
use super::fairness::Timed;
use super::job::{End, Job, Run};
use super::runner::Runner;
use super::system;
use super::transcript::{Speaker, Transcript};
use crate::base::error::{Context, Result};
use crate::base::lock;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);

/// The runs of a solution and of its interactor.
pub struct Dialogue {
    pub solution: Run,
    pub interactor: Run,
    /// Whether the interactor ended without asking for more than the solution had said.
    pub interactor_ended_by_itself: bool,
    /// The bytes of the solution's that an interactor which ended first did not read.
    pub unread_bytes: u64,
    /// Whether the interactor said more than the solution lived to read.
    pub has_unread_reply: bool,
    /// Whether both programs were seen to wait for their stdin, and were stopped for that.
    pub is_deadlocked: bool,
    pub transcript: Transcript,
}

impl Timed for Dialogue {
    /// Two programs that wait for each other do so alone too.
    fn may_be_quicker_alone(&self) -> bool {
        self.solution.end == End::OutOfTime
    }
}

impl Dialogue {
    pub fn new(solution: Run, interactor: Run) -> Dialogue {
        Dialogue {
            solution,
            interactor,
            interactor_ended_by_itself: false,
            unread_bytes: 0,
            has_unread_reply: false,
            is_deadlocked: false,
            transcript: Transcript::default(),
        }
    }
}

impl Runner {
    /// Runs two programs that are joined by pipes. With `is_too_slow_alone`, a time-out is run again
    /// as in `run_fairly`.
    pub fn run_dialogue(
        &self,
        solution: &Job,
        interactor: &Job,
        is_too_slow_alone: Option<&AtomicBool>,
    ) -> Result<Dialogue> {
        let start = || self.start_dialogue(solution, interactor, false);
        match is_too_slow_alone {
            Some(flag) => self.tracker().fairly(start, flag),
            None => self.tracker().beside_others(start),
        }
    }

    /// Runs two such programs once, and keeps a transcript. If the solution crashes, this run does
    /// not tell whether the interactor would have ended by itself.
    pub fn record_dialogue(&self, solution: &Job, interactor: &Job) -> Result<Dialogue> {
        self.tracker().beside_others(|| self.start_dialogue(solution, interactor, true))
    }

    /// Runs the two programs. With `records`, all that they say passes through us, which is several
    /// times slower.
    fn start_dialogue(&self, solution: &Job, interactor: &Job, records: bool) -> Result<Dialogue> {
        let transcript = Mutex::new(Transcript::default());
        let paths = (solution.warm || interactor.warm).then(|| PipePaths::new(self));
        let dialogue = thread::scope(|scope| {
            let recorder = if records { Some(&transcript) } else { None };
            let [solution_pipes, interactor_pipes] =
                connect(scope, recorder, paths.as_ref()).cannot("connect", "the interactor")?;
            let (sender, ended) = mpsc::channel();
            let start = |speaker: Speaker, job: &Job, pipes: PipeEnds| {
                let job = match &paths {
                    Some(paths) if job.warm => paths.named_in(job, speaker),
                    _ => job.clone(),
                };
                let [stop_flag, is_blocked]: [Arc<AtomicBool>; 2] = Default::default();
                let participant = Participant {
                    scope,
                    stop_flag: stop_flag.clone(),
                    is_blocked: is_blocked.clone(),
                    held: pipes.try_clone().ok(),
                };
                let pipes = Pipes {
                    stdin: Some(pipes.stdin),
                    stdout: pipes.stdout,
                    stderr: None,
                    is_blocked,
                };
                let sender = sender.clone();
                scope.spawn(move || {
                    _ = sender.send((speaker, self.start_piped(&job, pipes, &stop_flag)))
                });
                participant
            };
            let solution = start(Speaker::Solution, solution, solution_pipes);
            let interactor = start(Speaker::Interactor, interactor, interactor_pipes);
            drop(sender);
            let Some(first) = first_to_end(&ended, [&solution, &interactor]) else {
                return end_deadlock(&ended, solution, interactor);
            };
            let dialogue = match first {
                (Speaker::Interactor, run) => await_solution(&ended, run, solution, interactor),
                (Speaker::Solution, run) if has_crashed(&run) && !records => {
                    await_ruling(&ended, run, solution, interactor)
                }
                (Speaker::Solution, run) => await_interactor(&ended, run, solution, interactor),
            };
            dialogue.map(Some)
        });
        let Some(dialogue) = dialogue? else {
            return self.start_dialogue(solution, interactor, records);
        };
        let mut transcript = std::mem::take(&mut *lock(&transcript));
        transcript.leave_out_unread(dialogue.unread_bytes);
        Ok(Dialogue { transcript, ..dialogue })
    }
}

/// The runs of the two programs, in the order in which they end.
type EndedRuns = mpsc::Receiver<(Speaker, Result<Run>)>;

/// Waits for the solution after the interactor has ended. Only an accepted one may go on.
fn await_solution(
    ended: &EndedRuns,
    interactor_run: Result<Run>,
    solution: Participant,
    interactor: Participant,
) -> Result<Dialogue> {
    if end_of(&interactor_run) != End::Exit(0) {
        solution.stop();
    }
    let unread = interactor.release_pipes();
    let (_, solution_run) = next_to_end(ended);
    solution.release_pipes();
    Ok(Dialogue {
        interactor_ended_by_itself: true,
        unread_bytes: bytes_left(unread),
        ..Dialogue::new(solution_run?, interactor_run?)
    })
}

/// Waits for the interactor after the solution has ended.
fn await_interactor(
    ended: &EndedRuns,
    solution_run: Result<Run>,
    solution: Participant,
    interactor: Participant,
) -> Result<Dialogue> {
    if end_of(&solution_run) == End::Cancelled {
        interactor.stop();
    }
    let unread = solution.release_pipes();
    let (_, interactor_run) = next_to_end(ended);
    interactor.release_pipes();
    Ok(Dialogue {
        has_unread_reply: bytes_left(unread) > 0,
        ..Dialogue::new(solution_run?, interactor_run?)
    })
}

/// Waits for the interactor after the solution has crashed. The crash may have come from the
/// interactor's last line, such as a `-1` for a wrong guess.
///
/// Once the interactor has read all that was said, one more line end goes into its pipe. If that is
/// still there when it ends, it has ruled without asking for more, however long it took.
fn await_ruling(
    ended: &EndedRuns,
    solution_run: Result<Run>,
    solution: Participant,
    interactor: Participant,
) -> Result<Dialogue> {
    if let (Some(from), Some(to)) = (&solution.held, &interactor.held)
        && let (Ok(mut writer), Ok(reader)) = (from.stdout.try_clone(), to.stdin.try_clone())
    {
        solution.scope.spawn(move || {
            system::wait_until_empty(&reader, &writer);
            writer.write_all(b"\n")
        });
    }
    solution.release_pipes();
    let (_, interactor_run) = next_to_end(ended);
    Ok(Dialogue {
        interactor_ended_by_itself: bytes_left(interactor.release_pipes()) > 0,
        ..Dialogue::new(solution_run?, interactor_run?)
    })
}

/// Stops two programs that wait for each other. The solution has then waited too long. `None` if one
/// has ended by itself meanwhile, and so was not blocked after all.
fn end_deadlock(
    ended: &EndedRuns,
    solution: Participant,
    interactor: Participant,
) -> Result<Option<Dialogue>> {
    solution.stop();
    interactor.stop();
    let mut runs = [next_to_end(ended), next_to_end(ended)];
    solution.release_pipes();
    interactor.release_pipes();
    runs.sort_by_key(|(speaker, _)| *speaker == Speaker::Interactor);
    let [(_, solution_run), (_, interactor_run)] = runs;
    let mut dialogue = Dialogue::new(solution_run?, interactor_run?);
    dialogue.is_deadlocked =
        [dialogue.solution.end, dialogue.interactor.end] == [End::Cancelled; 2];
    dialogue.solution.end = End::WaitedTooLong;
    Ok(dialogue.is_deadlocked.then_some(dialogue))
}

/// The run that ends first, or `None` if both programs are blocked before that.
fn first_to_end(ended: &EndedRuns, both: [&Participant; 2]) -> Option<(Speaker, Result<Run>)> {
    while !both.iter().all(|program| program.is_blocked.load(SeqCst)) {
        match ended.recv_timeout(TICK) {
            Ok(first) => return Some(first),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Some(next_to_end(ended)),
        }
    }
    None
}

/// The bytes that were left in a pipe that was released.
fn bytes_left(count: Option<ScopedJoinHandle<u64>>) -> u64 {
    count.and_then(|count| count.join().ok()).unwrap_or(0)
}

fn has_crashed(run: &Result<Run>) -> bool {
    let end = end_of(run);
    matches!(end, End::Exit(_) | End::Crash(_)) && end != End::Exit(0)
}

/// The next run to end. None comes from a thread that has panicked, and that counts as cancelled.
fn next_to_end(ended: &EndedRuns) -> (Speaker, Result<Run>) {
    ended.recv().unwrap_or_else(|_| (Speaker::Solution, Ok(Run::ended(End::Cancelled))))
}

fn end_of(run: &Result<Run>) -> End {
    run.as_ref().map_or(End::Cancelled, |run| run.end)
}

/// One of the two programs, while it runs.
struct Participant<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    stop_flag: Arc<AtomicBool>,
    is_blocked: Arc<AtomicBool>,
    /// Our copies of its pipes, which keep the other program from seeing its end.
    held: Option<PipeEnds>,
}

impl<'scope> Participant<'scope, '_> {
    fn stop(&self) {
        self.stop_flag.store(true, SeqCst);
    }

    /// Lets the other program see the end of this one's output. What the other still prints is
    /// counted and thrown away, so that it never meets a closed pipe.
    fn release_pipes(self) -> Option<ScopedJoinHandle<'scope, u64>> {
        let PipeEnds { mut stdin, stdout } = self.held?;
        drop(stdout);
        Some(self.scope.spawn(move || io::copy(&mut stdin, &mut io::sink()).unwrap_or(0)))
    }
}
