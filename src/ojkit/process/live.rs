//! Runs a program whose output is shown as it comes.

use super::backend::Pipes;
use super::capture::HeadAndTail;
use super::job::{End, Job, OUTPUT_LIMIT, Run};
use super::runner::Runner;
use crate::base::error::{Context, Result};
use std::io::{self, PipeReader, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::thread;

#[derive(Clone, Copy, PartialEq)]
pub enum Channel {
    Stdout,
    Stderr,
}

/// A function that takes each piece of output. An error from it ends the run.
pub type Show<'a> = &'a mut dyn FnMut(Channel, &[u8]) -> Result<()>;

impl Runner {
    /// Runs a job, and shows its output as it comes. The program reads `stdin` if there is one, and
    /// else what the job names. The run comes without its stdout. If it `joins_channels`, all
    /// comes as stderr, in the order in which it was written.
    pub fn run_live(
        &self,
        job: &Job,
        stdin: Option<PipeReader>,
        joins_channels: bool,
        show: Show,
    ) -> Result<Run> {
        let name = &job.command.words[0];
        let (stdout, mut stdout_end) = io::pipe().cannot("connect to", name)?;
        let (stderr, stderr_end) = io::pipe().cannot("connect to", name)?;
        if joins_channels {
            stdout_end = stderr_end.try_clone().cannot("connect to", name)?;
        }
        let pipes = Pipes {
            stdin,
            stdout: stdout_end,
            stderr: Some(stderr_end),
            is_blocked: Arc::default(),
        };
        let stop = &AtomicBool::new(false);
        thread::scope(|scope| {
            // A slow terminal must not hold the program up, so the pieces wait in a queue.
            let (sender, pieces) = mpsc::channel();
            let readers =
                [(Channel::Stdout, stdout), (Channel::Stderr, stderr)].map(|(channel, pipe)| {
                    let sender = sender.clone();
                    scope.spawn(move || {
                        forward(pipe, stop, |piece| _ = sender.send((channel, piece)))
                    })
                });
            drop(sender);
            let running = scope.spawn(move || self.start_piped(job, pipes, stop));

            let mut kept = HeadAndTail::default();
            let shown = pieces.into_iter().try_for_each(|(channel, mut piece)| {
                if channel == Channel::Stderr {
                    piece = self.with_users_paths(job, piece);
                    let _ = kept.write_all(&piece);
                }
                show(channel, &piece).inspect_err(|_| stop.store(true, SeqCst))
            });
            let overflowed = readers.map(|reader| reader.join().unwrap_or(false)).contains(&true);
            let run = running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            shown?;
            let run = Run { stderr: kept.bytes, ..run? };
            Ok(if overflowed { Run { end: End::TooMuchOutput, output: None, ..run } } else { run })
        })
    }
}

/// Passes on what comes through the pipe. If that is too much, it stops the run and returns true.
fn forward(pipe: PipeReader, stop: &AtomicBool, pass_on: impl Fn(Vec<u8>)) -> bool {
    let mut pipe = pipe.take(OUTPUT_LIMIT + 1);
    let mut buffer = vec![0; 1 << 16];
    while let Ok(count @ 1..) = pipe.read(&mut buffer) {
        pass_on(buffer[..count].to_vec());
    }
    let overflowed = pipe.limit() == 0;
    stop.fetch_or(overflowed, SeqCst);
    overflowed
}
