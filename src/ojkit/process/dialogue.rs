//! Runs a solution and an interactor, each with its stdout joined to the other's stdin.
//!
//! We hold a copy of every end of the pipes, and let go only once we have seen its program end. So
//! neither program can notice the other's end before we do, and the order of the two ends is certain.

use super::backend::Pipes;
use super::fairness::CpuAtTimeout;
use super::job::{End, Job, Run};
use super::runner::Runner;
use crate::base::error::{Context, Result};
use crate::base::lock;
use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, mpsc};
use std::thread::{self, Scope};
use std::time::Duration;

const LINES_KEPT: usize = 12;
const LONGEST_LINE: usize = 400;
/// A solution may crash on the interactor's last words. This is the interactor's time to end by itself.
const LAST_WORDS: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

pub struct Dialogue {
    pub solution: Run,
    pub interactor: Run,
    /// Whether the interactor ended before it could see that the solution had.
    pub interactor_ended_by_itself: bool,
    pub transcript: Transcript,
}

/// The last lines that were said.
#[derive(Default)]
pub struct Transcript {
    pub lines: VecDeque<(Speaker, Vec<u8>)>,
    pub lines_left_out: usize,
}

/// One program's ends of the pipes.
struct PipeEnds {
    stdin: PipeReader,
    stdout: PipeWriter,
}

impl AsRef<Run> for Dialogue {
    fn as_ref(&self) -> &Run {
        &self.solution
    }
}

impl Runner {
    /// Joins two programs by pipes. With `known`, a time-out is run again as in `run_fairly`.
    pub fn run_dialogue(
        &self,
        solution: &Job,
        interactor: &Job,
        known: Option<&CpuAtTimeout>,
    ) -> Result<Dialogue> {
        let start = || self.start_dialogue(solution, interactor, false);
        match known {
            Some(known) => self.tracker().fairly(start, known),
            None => self.tracker().beside_others(start),
        }
    }

    /// The same, once, and with a transcript.
    pub fn record_dialogue(&self, solution: &Job, interactor: &Job) -> Result<Dialogue> {
        self.tracker().beside_others(|| self.start_dialogue(solution, interactor, true))
    }

    /// With `records`, all that is said passes through us, which is several times slower.
    fn start_dialogue(&self, solution: &Job, interactor: &Job, records: bool) -> Result<Dialogue> {
        let transcript = Mutex::new(Transcript::default());
        let stop = [AtomicBool::new(false), AtomicBool::new(false)];
        let dialogue = thread::scope(|scope| {
            let recorder = records.then_some(&transcript);
            let ends = join(scope, recorder).cannot("connect", "the interactor")?;
            let (sender, ended) = mpsc::channel();
            let mut held = Vec::new();
            for (index, (job, ends)) in [solution, interactor].into_iter().zip(ends).enumerate() {
                held.push(ends.try_clone().ok());
                let pipes = Pipes { stdin: Some(ends.stdin), stdout: ends.stdout, stderr: None };
                let (sender, stop) = (sender.clone(), &stop[index]);
                scope.spawn(move || _ = sender.send((index, self.start_piped(job, pipes, stop))));
            }
            drop(sender);
            let release = |index: usize| {
                // What the other still says goes nowhere, and never into a closed pipe.
                if let Some(PipeEnds { mut stdin, .. }) = held[index].take() {
                    scope.spawn(move || io::copy(&mut stdin, &mut io::sink()));
                }
            };
            await_both(&ended, release, &stop)
        });
        Ok(Dialogue { transcript: std::mem::take(&mut lock(&transcript)), ..dialogue? })
    }
}

const SOLUTION: usize = 0;
const INTERACTOR: usize = 1;

fn await_both(
    ended: &mpsc::Receiver<(usize, Result<Run>)>,
    mut release: impl FnMut(usize),
    stop: &[AtomicBool; 2],
) -> Result<Dialogue> {
    let next = || ended.recv().unwrap_or_else(|_| (SOLUTION, Ok(Run::ended(End::Cancelled))));
    let (first_index, first) = next();
    let other_index = 1 - first_index;
    let first_end = first.as_ref().map_or(End::Cancelled, |run| run.end);
    let has_ruled = first_index == INTERACTOR && first_end != End::Exit(0);
    stop[other_index].store(has_ruled || first_end == End::Cancelled, SeqCst);

    let has_crashed =
        first_index == SOLUTION && first_end != End::Exit(0) && !first_end.is_over_a_limit();
    let unprompted = has_crashed.then(|| ended.recv_timeout(LAST_WORDS).ok()).flatten();
    let interactor_ended_by_itself = first_index == INTERACTOR || unprompted.is_some();
    release(first_index);
    let (_, second) = unprompted.unwrap_or_else(next);
    release(other_index);

    let (solution, interactor) =
        if first_index == SOLUTION { (first?, second?) } else { (second?, first?) };
    Ok(Dialogue {
        solution,
        interactor,
        interactor_ended_by_itself,
        transcript: Transcript::default(),
    })
}

/// The solution's ends, and the interactor's.
fn join<'scope>(
    scope: &'scope Scope<'scope, '_>,
    recorder: Option<&'scope Mutex<Transcript>>,
) -> io::Result<[PipeEnds; 2]> {
    let line_from = |speaker: Speaker| -> io::Result<(PipeReader, PipeWriter)> {
        let (heard, spoken) = io::pipe()?;
        let Some(transcript) = recorder else { return Ok((heard, spoken)) };
        let (passed_on, relay) = io::pipe()?;
        scope.spawn(move || record(speaker, heard, relay, transcript));
        Ok((passed_on, spoken))
    };
    let (interactor_hears, solution_says) = line_from(Speaker::Solution)?;
    let (solution_hears, interactor_says) = line_from(Speaker::Interactor)?;
    Ok([
        PipeEnds { stdin: solution_hears, stdout: solution_says },
        PipeEnds { stdin: interactor_hears, stdout: interactor_says },
    ])
}

fn record(
    speaker: Speaker,
    mut from: PipeReader,
    mut to: PipeWriter,
    transcript: &Mutex<Transcript>,
) -> io::Result<()> {
    let mut buffer = [0; 8192];
    while let count @ 1.. = from.read(&mut buffer)? {
        lock(transcript).add(speaker, &buffer[..count]);
        to.write_all(&buffer[..count])?;
    }
    Ok(())
}

impl PipeEnds {
    fn try_clone(&self) -> io::Result<PipeEnds> {
        Ok(PipeEnds { stdin: self.stdin.try_clone()?, stdout: self.stdout.try_clone()? })
    }
}

impl Transcript {
    fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            match self.lines.back_mut() {
                Some((last, line)) if *last == speaker && !line.ends_with(b"\n") => {
                    line.truncate(LONGEST_LINE);
                    line.extend(piece);
                }
                _ => self.lines.push_back((speaker, piece.into())),
            }
            if self.lines.len() > LINES_KEPT {
                self.lines.pop_front();
                self.lines_left_out += 1;
            }
        }
    }
}
