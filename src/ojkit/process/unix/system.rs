//! What the rest of the harness needs to know of Linux and macOS. Windows has the same list.

use crate::base::files::folder_named_by;
use crate::base::text::escaped;
use crate::process::End;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Permissions};
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, thread};

pub use super::sys::{
    BROKEN_PIPE, CTRL_C, allowed_stack, defer_stop_signals, die_of, forget_ctrl_c, stop_signal,
};

pub const END_OF_INPUT: &str = "Enter and Ctrl-D";
/// Whether the backend can hand a run to a warm server.
pub const RUNS_WARM: bool = true;

pub fn describe_crash(signal: i32) -> String {
    format!("killed by {}", super::sys::signal_name(signal))
}

/// Whether a crash says that the stack overflowed. No signal does.
pub fn is_stack_overflow(_: i32) -> bool {
    false
}

/// Whether an end shows a failed check by itself. Here only the sanitizer's report does.
pub fn is_failed_check(_: End) -> bool {
    false
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

pub fn cache_folder() -> Option<PathBuf> {
    user_folder(
        "XDG_CACHE_HOME",
        if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" },
    )
}

/// The folder in which to make a temporary one.
pub fn temporary_home() -> PathBuf {
    env::temp_dir()
}

pub fn config_folder() -> Option<PathBuf> {
    user_folder("XDG_CONFIG_HOME", ".config")
}

/// Our folder in the one that `variable` names, or else in `usual` below the home folder.
fn user_folder(variable: &str, usual: &str) -> Option<PathBuf> {
    let parent = match folder_named_by(variable) {
        Some(folder) => folder,
        None => env::home_dir()?.join(usual),
    };
    Some(parent.join("ojkit"))
}

/// Keeps other users out of a folder. It fails for one that is another user's.
pub fn make_private(folder: &Path) -> io::Result<()> {
    let metadata = folder.metadata()?;
    if metadata.uid() != super::sys::user_id() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    match metadata.mode() & 0o077 {
        0 => Ok(()),
        _ => fs::set_permissions(folder, Permissions::from_mode(metadata.mode() & 0o700)),
    }
}

/// The name that these bytes spell, which need not be UTF-8.
pub fn os_string(bytes: &[u8]) -> OsString {
    OsStr::from_bytes(bytes).to_owned()
}

/// A word of a command that the user may paste into a shell.
pub fn shell_quoted(word: impl AsRef<Path>) -> String {
    let bytes = word.as_ref().as_os_str().as_encoded_bytes();
    let text = escaped(bytes);
    if text.as_bytes() != bytes {
        format!("$'{}'", bytes.escape_ascii())
    } else if !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-./+,".contains(c))
    {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// The files that a command's name may stand for.
pub fn program_files(name: &Path) -> Vec<PathBuf> {
    vec![name.into()]
}

/// The path without links.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// A path to the folder that every tool takes. Here that is any path.
pub fn ascii_path(folder: &Path) -> PathBuf {
    folder.into()
}

/// What a program wrote, as it would have written it on a judge. Here that is the same.
pub fn with_judges_line_ends(text: Vec<u8>) -> Vec<u8> {
    text
}

/// Whether a terminal will obey escape sequences from now on.
pub fn turn_on_escapes() -> bool {
    true
}

/// Makes a pipe that a warm server's child can open by its path.
pub fn named_pipe(path: &Path) -> io::Result<(PipeReader, PipeWriter)> {
    super::sys::make_named_pipe(path)?;
    // Opening one end waits until the other is open.
    let _both_ends = File::options().read(true).write(true).open(path)?;
    let (reader, writer) = (File::open(path)?, File::options().write(true).open(path)?);
    Ok((OwnedFd::from(reader).into(), OwnedFd::from(writer).into()))
}

/// Waits until another process has read all that is in a pipe.
pub fn wait_until_empty(reader: &PipeReader, _: &PipeWriter) {
    while super::sys::readable([reader.as_raw_fd()], Duration::ZERO) == [true] {
        thread::sleep(Duration::from_millis(1));
    }
}
