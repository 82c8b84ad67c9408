//! What the rest of the harness needs to know of Windows. Unix has the same list.

use super::sys;
use crate::base::files::{folder_named_by, with_line_feeds};
use crate::base::text::shown;
use crate::process::End;
use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::io::{AsHandle, OwnedHandle};
use std::path::{Path, PathBuf};
use std::sync::Once;

pub const END_OF_INPUT: &str = "Enter, Ctrl-Z and Enter";
/// Whether the backend can hand a run to a warm server.
pub const RUNS_WARM: bool = false;
/// The exit status after a write to a pipe that nobody reads, as a Unix shell shows it.
pub const BROKEN_PIPE: i32 = 141;

/// The variable that names a folder in which any user may make another.
const SHARED_FOLDER: &str = "ProgramData";
/// `STATUS_CONTROL_C_EXIT`, which stands for each event of the console.
pub const CTRL_C: i32 = 0xC000_013A_u32 as i32;
/// The extensions in `PATHEXT` that can be started without a shell of our own.
const PROGRAM_EXTENSIONS: [&str; 4] = ["com", "exe", "bat", "cmd"];

pub use sys::forget_ctrl_c;

pub fn defer_stop_signals() {
    static ONCE: Once = Once::new();
    ONCE.call_once(sys::defer_interrupts);
}

pub fn stop_signal() -> Option<i32> {
    sys::is_interrupted().then_some(CTRL_C)
}

pub fn die_of(status: i32) -> ! {
    std::process::exit(status)
}

/// `bytes` of stack, or less. Each thread reserves as much, and a 32-bit program has room for few.
pub fn allowed_stack(bytes: u64) -> u64 {
    bytes.min(512 << 20)
}

pub fn is_stack_overflow(status: i32) -> bool {
    status as u32 == 0xC000_00FD
}

/// Whether a crash is that of a failed check in a program without the sanitizers' library: an
/// illegal instruction, or `abort`.
pub fn is_failed_check(end: End) -> bool {
    [End::Crash(0xC000_001D_u32 as i32), End::Crash(0xC000_0409_u32 as i32), End::Exit(3)]
        .contains(&end)
}

pub fn describe_crash(status: i32) -> String {
    let cause = match status as u32 {
        0xC000_0005 => "access violation, as from a bad index or pointer",
        0xC000_00FD => "stack overflow",
        0xC000_0094 | 0xC000_008E => "division by zero",
        0xC000_0095 => "integer overflow in a division",
        0xC000_001D => "illegal instruction, as from a failed check or a missing return",
        0xC000_0374 => "heap corruption, as from a write past an array's end",
        0xC000_0409 => "aborted, or a write past a local array's end",
        0xC000_0017 => "out of memory",
        0xC000_0135 | 0xC000_0139 => "a DLL that it needs is missing, or of another version",
        0xE06D_7363 => "uncaught C++ exception",
        _ => "exception",
    };
    format!("crashed: {cause} ({status:#010X})")
}

pub fn is_executable(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    PROGRAM_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) && path.is_file()
}

/// The files that a command's name may stand for, in the order of `PATHEXT`.
pub fn program_files(name: &Path) -> Vec<PathBuf> {
    let endings = env::var("PATHEXT").unwrap_or(".com;.exe;.bat;.cmd".into()).to_lowercase();
    let with = |ending: &str| OsString::from_iter([name.as_os_str(), ending.as_ref()]).into();
    [""].into_iter().chain(endings.split(';')).map(with).collect()
}

pub fn cache_folder() -> Option<PathBuf> {
    Some(ascii_path(&folder_named_by("LOCALAPPDATA")?).join("ojkit"))
}

/// The folder in which to make a temporary one. MinGW's linker fails in a folder that is not ASCII,
/// and a short name can keep its Hangul. So a user with such a name gets the machine's folder.
pub fn temporary_home() -> PathBuf {
    let own = ascii_path(&env::temp_dir());
    folder_named_by(SHARED_FOLDER).filter(|_| !own.as_os_str().is_ascii()).unwrap_or(own)
}

pub fn config_folder() -> Option<PathBuf> {
    Some(folder_named_by("APPDATA")?.join("ojkit"))
}

/// Keeps other users out of a folder. They cannot read the user's profile, where most of ours lie.
pub fn make_private(folder: &Path) -> io::Result<()> {
    let is_shared = folder_named_by(SHARED_FOLDER).is_some_and(|shared| folder.starts_with(shared));
    if is_shared { sys::allow_only_owner(folder) } else { Ok(()) }
}

/// Waits until another process has read all that is in a pipe. Flushing one does just that here.
pub fn wait_until_empty(_: &PipeReader, writer: &PipeWriter) {
    if let Ok(writer) = writer.try_clone() {
        let _ = File::from(OwnedHandle::from(writer)).sync_all();
    }
}

pub fn os_string(bytes: &[u8]) -> OsString {
    String::from_utf8_lossy(bytes).into_owned().into()
}

/// The path without links, and without the `\\?\` in front that compilers refuse.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let real = path.canonicalize()?;
    let Some(rest) = real.to_str().and_then(|text| text.strip_prefix(r"\\?\")) else {
        return Ok(real);
    };
    Ok(rest.strip_prefix(r"UNC\").map_or(rest.into(), |share| format!(r"\\{share}")).into())
}

/// A folder's path in ASCII, if it has such a short form. GCC and Java read their arguments in the
/// code page, so a Hangul folder can reach them as `??`, which they cannot open. The tests in
/// tests/kit/systems.rs build in such a folder.
pub fn ascii_path(folder: &Path) -> PathBuf {
    if folder.as_os_str().is_ascii() {
        return folder.into();
    }
    sys::short_path(folder).unwrap_or(folder.into())
}

/// What a program wrote in text mode, as it would have written it on a judge.
pub fn with_judges_line_ends(text: Vec<u8>) -> Vec<u8> {
    with_line_feeds(&text)
}

/// Whether a terminal will obey escape sequences from now on.
pub fn turn_on_escapes() -> bool {
    sys::turn_on_escapes(io::stdout().as_handle()) && sys::turn_on_escapes(io::stderr().as_handle())
}

/// A word of a command that the user may paste into PowerShell. cmd takes it too, unless it needs
/// single quotes.
pub fn shell_quoted(word: impl AsRef<Path>) -> String {
    let text = shown(word);
    if !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || r"_-./\+:".contains(c)) {
        text
    } else if !text.contains(['$', '`', '"', '“', '”', '„', '%']) && !text.ends_with('\\') {
        format!("\"{text}\"")
    } else {
        let quotes = ['\'', '‘', '’', '‚', '‛'];
        format!(
            "'{}'",
            quotes
                .iter()
                .fold(text, |text, quote| text.replace(*quote, &format!("{quote}{quote}")))
        )
    }
}

/// Makes a pipe. Nothing runs warm here, so it needs no path.
pub fn named_pipe(_: &Path) -> io::Result<(PipeReader, PipeWriter)> {
    io::pipe()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_quoted_as_powershell_reads_them() {
        let quoted = [r".\풀이\a.py", "a b.py", "1,2", "it's $5"].map(shell_quoted);
        assert_eq!(quoted, [r".\풀이\a.py", r#""a b.py""#, r#""1,2""#, "'it''s $5'"]);
    }

    #[test]
    fn a_real_path_is_one_that_a_compiler_takes() {
        assert!(!shown(real_path(Path::new(".")).unwrap()).starts_with(r"\\?\"));
    }
}
