//! The two pipes between a solution and its interactor.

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

/// Makes the pipes, and gives the solution's ends and the interactor's.
pub fn connect<'scope>(
    scope: &'scope Scope<'scope, '_>,
    recorder: Option<&'scope Mutex<Transcript>>,
    paths: Option<&[PathBuf; 2]>,
) -> io::Result<[PipeEnds; 2]> {
    let pipe_from = |speaker: Speaker| -> io::Result<(PipeReader, PipeWriter)> {
        let (reader, writer) = match (paths, speaker) {
            (None, _) => io::pipe()?,
            (Some([path, _]), Speaker::Solution) | (Some([_, path]), Speaker::Interactor) => {
                system::named_pipe(path)?
            }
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
