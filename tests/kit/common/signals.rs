//! For tests that act on a program while it runs.

use std::process::Command;
use std::thread;
use std::time::Duration;

/// Sends a signal, and says whether the process was there.
pub fn signal(name: &str, pid: &str) -> bool {
    let mut kill = Command::new("sh");
    kill.args(["-c", r#"kill -"$0" "$1""#, name, pid]).output().unwrap().status.success()
}

/// Whether a condition comes to hold within half a minute.
pub fn eventually(mut condition: impl FnMut() -> bool) -> bool {
    (0..3000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        condition()
    })
}
