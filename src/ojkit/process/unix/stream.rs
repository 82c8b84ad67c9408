//! A program's standard streams, as its monitor handles them.

use super::sys;
use crate::process::job::OUTPUT_LIMIT;
use std::fs::{File, FileTimes};
use std::io::{self, PipeReader, Read, Seek, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

/// One of the program's output pipes, copied to `sink` up to the output limit.
pub struct Stream<W> {
    pipe: Option<PipeReader>,
    pub sink: W,
    bytes: u64,
}

impl<W: Write> Stream<W> {
    pub fn new(pipe: PipeReader, sink: W) -> Stream<W> {
        Stream { pipe: Some(pipe), sink, bytes: 0 }
    }

    pub fn overflowed(&self) -> bool {
        self.bytes > OUTPUT_LIMIT
    }

    /// The descriptor to wait on; negative once there is nothing more to take.
    pub fn fd(&self) -> RawFd {
        match &self.pipe {
            Some(pipe) if !self.overflowed() => pipe.as_raw_fd(),
            _ => -1,
        }
    }

    /// Copies what one read gives.
    pub fn copy_once(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        let Some(pipe) = &mut self.pipe else { return Ok(()) };
        match pipe.read(buffer)? {
            0 => self.pipe = None,
            count => {
                self.bytes += count as u64;
                self.sink.write_all(&buffer[..count])?;
            }
        }
        Ok(())
    }

    /// Copies all that is in the pipe now.
    pub fn drain(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        while sys::readable([self.fd()], Duration::ZERO) == [true] {
            self.copy_once(buffer)?;
        }
        Ok(())
    }
}

/// A watch on whether a program reads its stdin, which stays the plain file that every run gets.
pub struct StdinWatch {
    file: File,
    events: Option<File>,
}

impl StdinWatch {
    pub fn new(stdin: &File, path: &Path) -> io::Result<StdinWatch> {
        stdin.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?;
        Ok(StdinWatch { file: stdin.try_clone()?, events: sys::watch_reads(path) })
    }

    /// Whether the program has read the file. Reading moves the offset that we share. Opening
    /// `/dev/stdin` anew does not, but raises an event; mapping the file does neither, but sets its
    /// time of access.
    pub fn was_read(mut self) -> io::Result<bool> {
        let events = self.events.as_ref().map_or(-1, AsRawFd::as_raw_fd);
        Ok(self.file.stream_position()? > 0
            || sys::readable([events], Duration::ZERO) == [true]
            || self.file.metadata()?.accessed()? != UNIX_EPOCH)
    }
}
