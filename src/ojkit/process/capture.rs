//! What is kept of a program's stderr.

use std::io::{self, Write};

/// Bytes that are kept of each end.
const KEPT: usize = 32 << 10;

/// The start and the end of what is written to it: compilers lead with the cause, and crashes end
/// on it.
#[derive(Default)]
pub struct HeadAndTail {
    pub bytes: Vec<u8>,
}

impl Write for HeadAndTail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.extend(bytes);
        if self.bytes.len() > 2 * KEPT {
            self.bytes.splice(KEPT - 5..self.bytes.len() - KEPT, *b"\n...\n");
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
