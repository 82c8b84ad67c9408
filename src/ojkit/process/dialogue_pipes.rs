//! The two pipes between a solution and its interactor.

use super::job::Job;
use super::runner::Runner;
use super::system;
use super::transcript::{Speaker, Transcript};
use crate::base::lock;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::PathBuf;
use std::sync::Mutex;
use std::thread::Scope;

/// One program's ends of the pipes.
pub struct PipeEnds {
    pub stdin: PipeReader,
    pub stdout: PipeWriter,
}

/// The paths of named pipes. A warm program needs them, since its server has started before there
/// were pipes to inherit.
pub struct PipePaths {
    from_solution: PathBuf,
    from_interactor: PathBuf,
}

impl PipePaths {
    pub fn new(runner: &Runner) -> PipePaths {
        PipePaths {
            from_solution: runner.fresh_path("from-solution"),
            from_interactor: runner.fresh_path("from-interactor"),
        }
    }

    /// The paths that a program reads from and prints to.
    fn of(&self, speaker: Speaker) -> [&PathBuf; 2] {
        match speaker {
            Speaker::Solution => [&self.from_interactor, &self.from_solution],
            Speaker::Interactor => [&self.from_solution, &self.from_interactor],
        }
    }

    /// A program's job, with its pipes as stdin and stdout.
    pub fn named_in(&self, job: &Job, speaker: Speaker) -> Job {
        let [stdin, stdout] = self.of(speaker).map(|path| Some(path.clone()));
        Job { stdin, stdout, ..job.clone() }
    }
}

/// Makes the pipes, and gives the solution's ends and the interactor's.
pub fn connect<'scope>(
    scope: &'scope Scope<'scope, '_>,
    recorder: Option<&'scope Mutex<Transcript>>,
    paths: Option<&PipePaths>,
) -> io::Result<[PipeEnds; 2]> {
    let pipe_from = |speaker: Speaker| -> io::Result<(PipeReader, PipeWriter)> {
        let (reader, writer) = match paths.map(|paths| paths.of(speaker)) {
            Some([_, stdout]) => system::named_pipe(stdout)?,
            None => io::pipe()?,
        };
        let Some(transcript) = recorder else { return Ok((reader, writer)) };
        let (recorded_reader, relay) = io::pipe()?;
        scope.spawn(move || record(speaker, reader, relay, transcript));
        Ok((recorded_reader, writer))
    };
    let (interactor_stdin, solution_stdout) = pipe_from(Speaker::Solution)?;
    let (solution_stdin, interactor_stdout) = pipe_from(Speaker::Interactor)?;
    Ok([
        PipeEnds { stdin: solution_stdin, stdout: solution_stdout },
        PipeEnds { stdin: interactor_stdin, stdout: interactor_stdout },
    ])
}

/// Copies one pipe to another, and adds what passes to the transcript.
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
    if speaker == Speaker::Interactor {
        lock(transcript).end();
    }
    Ok(())
}

impl PipeEnds {
    pub fn try_clone(&self) -> io::Result<PipeEnds> {
        Ok(PipeEnds { stdin: self.stdin.try_clone()?, stdout: self.stdout.try_clone()? })
    }
}
