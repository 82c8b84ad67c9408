//! Runs one job, and enforces its limits.

use super::system::with_judges_line_ends;
use super::tree::ProcessTree;
use crate::base::error::{Context, Result};
use crate::process::backend::{Backend, Cancel, Pipes, WORK_FOLDER};
use crate::process::capture::HeadAndTail;
use crate::process::job::{End, Job, OUTPUT_LIMIT, OVERFLOW_KEPT, Run};
use crate::process::stopwatch::Stopwatch;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(10);

pub struct WindowsBackend {
    /// The folder for programs that want a temporary one.
    temporary: PathBuf,
}

impl Backend for WindowsBackend {
    fn run(&self, job: &Job, folder: &Path, cancel: Cancel) -> Result<Run> {
        self.launch(job, folder, None, cancel).cannot("run", &job.command.words[0])
    }

    fn run_piped(&self, job: &Job, folder: &Path, pipes: Pipes, cancel: Cancel) -> Result<Run> {
        self.launch(job, folder, Some(pipes), cancel).cannot("run", &job.command.words[0])
    }
}

impl WindowsBackend {
    pub fn new(folder: &Path) -> WindowsBackend {
        WindowsBackend { temporary: folder.join(WORK_FOLDER) }
    }

    fn launch(
        &self,
        job: &Job,
        folder: &Path,
        pipes: Option<Pipes>,
        cancel: Cancel,
    ) -> io::Result<Run> {
        let input = job.stdin.as_ref().map(File::open).transpose()?;
        let mut command = job.command.to_std();
        command.current_dir(folder).env("TMP", &self.temporary).env("TEMP", &self.temporary);
        connect(&mut command, input.as_ref(), pipes)?;

        let mut run = watch(ProcessTree::start(command)?, job, cancel)?;
        if job.watch_stdin
            && let Some(mut file) = input
        {
            // The program's handle shares its position with ours.
            run.read_stdin = file.stream_position()? > 0;
        }
        Ok(run)
    }
}

fn connect(command: &mut Command, input: Option<&File>, pipes: Option<Pipes>) -> io::Result<()> {
    let input = input.map(File::try_clone).transpose()?;
    command
        .stdin(input.map_or(Stdio::null(), Stdio::from))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let Some(Pipes { stdin, stdout, stderr, .. }) = pipes else { return Ok(()) };
    command.stdout(stdout);
    if let Some(pipe) = stdin {
        command.stdin(pipe);
    }
    if let Some(pipe) = stderr {
        command.stderr(pipe);
    }
    Ok(())
}

fn watch(mut tree: ProcessTree, job: &Job, cancel: Cancel) -> io::Result<Run> {
    let overflowed = AtomicBool::new(false);
    let mut stdout = Vec::new();
    let mut stderr = HeadAndTail::default();
    let (stdout_pipe, stderr_pipe) = (tree.leader.stdout.take(), tree.leader.stderr.take());
    let mut stopwatch = job.stopwatch();
    let (has_ended, wall) = thread::scope(|scope| {
        scope.spawn(|| collect(stdout_pipe, &mut stdout, &overflowed));
        scope.spawn(|| collect(stderr_pipe, &mut stderr, &overflowed));
        let stop =
            wait_for(&mut tree, job, &mut stopwatch, &|| overflowed.load(SeqCst) || cancel());
        tree.kill(); // which also ends the pipes
        stop
    });

    let status = tree.leader.wait()?;
    let own_end = if has_ended { status.code().map(end_of) } else { None };
    let overflowed = overflowed.into_inner();
    let was_cancelled = !has_ended && !overflowed && job.limits.allow(&stopwatch, tree.peak_kib);
    let end = if was_cancelled {
        End::Cancelled
    } else {
        job.limits.end_of(own_end, &stopwatch, tree.peak_kib, overflowed)
    };
    if overflowed {
        stdout.truncate(OVERFLOW_KEPT as usize);
    }
    Ok(Run {
        wall,
        cpu: tree.processor_time(),
        waited: stopwatch.waited,
        peak_kib: tree.peak_kib,
        stdout: with_judges_line_ends(stdout),
        stderr: with_judges_line_ends(stderr.bytes),
        ..Run::ended(end)
    })
}

/// Waits until the program ends or must stop. Gives whether it ended by itself, and how long it
/// ran.
fn wait_for(
    tree: &mut ProcessTree,
    job: &Job,
    stopwatch: &mut Stopwatch,
    must_stop: Cancel,
) -> (bool, Duration) {
    loop {
        let has_ended = tree.leader_ends_within(TICK);
        let wall = tree.started.elapsed();
        tree.measure_memory();
        stopwatch.record(wall, tree.processor_time());
        if has_ended || must_stop() || !job.limits.allow(stopwatch, tree.peak_kib) {
            return (has_ended, wall);
        }
    }
}

fn collect(pipe: Option<impl Read>, sink: &mut impl Write, overflowed: &AtomicBool) {
    let copied = pipe.and_then(|pipe| io::copy(&mut pipe.take(OUTPUT_LIMIT + 1), sink).ok());
    overflowed.fetch_or(copied.is_some_and(|bytes| bytes > OUTPUT_LIMIT), SeqCst);
}

/// The end that an exit status stands for. A crash leaves the code of its exception there. `return
/// -1` is none of those.
fn end_of(status: i32) -> End {
    if (0x8000_0000..0xF000_0000).contains(&(status as u32)) {
        End::Crash(status)
    } else {
        End::Exit(status)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_is_told_from_an_exit_and_named_in_words() {
        assert_eq!([0, 3, -1].map(end_of), [0, 3, -1].map(End::Exit));
        for (code, words) in [
            (0xC000_0005_u32, "access violation"),
            (0xC000_00FD, "stack overflow"),
            (0xC000_0094, "division by zero"),
        ] {
            assert!(end_of(code as i32).to_string().contains(words));
        }
    }
}
