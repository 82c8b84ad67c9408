//! The system calls that std lacks, for 64-bit Linux and macOS. All `unsafe` is in this file.
#![allow(unsafe_code)]

use std::ffi::{CString, OsString, c_char, c_int, c_long, c_ulong, c_void};
use std::fs::File;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{self, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
use std::time::Duration;

pub type Pid = i32;

const MAC: bool = cfg!(target_os = "macos");
const SIGHUP: c_int = 1;
/// SIGINT.
pub const CTRL_C: c_int = 2;
const SIGQUIT: c_int = 3;
const SIGKILL: c_int = 9;
/// The signal for a write to a pipe that nobody reads.
pub const BROKEN_PIPE: c_int = 13;
const SIGTERM: c_int = 15;
const SIGCHLD: c_int = if MAC { 20 } else { 17 };
const SIG_DFL: usize = 0;
const SIG_IGN: usize = 1;
const RLIMIT_STACK: c_int = 3;
const RLIMIT_CORE: c_int = 4;
const WNOHANG: c_int = 1;
const POLLIN: i16 = 1;

#[repr(C)]
struct PollFd {
    fd: RawFd,
    events: i16,
    revents: i16,
}

#[repr(C)]
#[derive(Default)]
struct Rlimit {
    soft: u64,
    hard: u64,
}

#[repr(C)]
#[derive(Default)]
struct Rusage {
    /// User and system time, as seconds and microseconds; macOS fills 32 bits of the latter.
    times: [[c_long; 2]; 2],
    max_rss: c_long,
    others: [c_long; 13],
}

mod libc {
    use super::*;

    unsafe extern "C" {
        pub safe fn kill(pid: Pid, signal: c_int) -> c_int;
        pub safe fn raise(signal: c_int) -> c_int;
        pub safe fn geteuid() -> u32;
        pub safe fn setsid() -> Pid;
        pub safe fn getrlimit(resource: c_int, limit: &mut Rlimit) -> c_int;
        pub safe fn setrlimit(resource: c_int, limit: &Rlimit) -> c_int;
        pub safe fn wait4(pid: Pid, status: &mut c_int, flags: c_int, usage: &mut Rusage) -> Pid;
        pub fn signal(signal: c_int, handler: usize) -> usize;
        pub fn fcntl(fd: RawFd, command: c_int, ...) -> c_int;
        pub fn poll(fds: *mut PollFd, count: c_ulong, milliseconds: c_int) -> c_int;
        pub fn mkfifo(path: *const c_char, mode: c_int) -> c_int;
        pub fn write(fd: RawFd, bytes: *const c_void, count: usize) -> isize;
    }
}

static STOP_SIGNAL: AtomicI32 = AtomicI32::new(0);
static CHILD_EXIT_FD: AtomicI32 = AtomicI32::new(-1);

extern "C" fn on_signal(signal: c_int) {
    if signal == SIGCHLD {
        // SAFETY: `write` may be called in a handler, and reads one byte of a live buffer.
        unsafe { libc::write(CHILD_EXIT_FD.load(SeqCst), [0_u8].as_ptr().cast(), 1) };
    } else {
        STOP_SIGNAL.store(signal, SeqCst);
    }
}

/// Sets a signal's handler, and returns the previous one.
fn set_handler(signal: c_int, handler: usize) -> usize {
    // SAFETY: callers pass SIG_DFL, SIG_IGN or `on_signal`, which is async-signal-safe.
    unsafe { libc::signal(signal, handler) }
}

/// Makes the signals that would end this process only set `stop_signal`.
pub fn defer_stop_signals() {
    for signal in [SIGHUP, CTRL_C, SIGQUIT, SIGTERM] {
        if set_handler(signal, on_signal as *const () as usize) == SIG_IGN && signal == SIGHUP {
            set_handler(signal, SIG_IGN); // under nohup
        }
    }
}

pub fn stop_signal() -> Option<i32> {
    Some(STOP_SIGNAL.load(SeqCst)).filter(|&signal| signal != 0)
}

/// Clears `stop_signal` if that is `CTRL_C`, and says whether it was.
pub fn forget_ctrl_c() -> bool {
    STOP_SIGNAL.compare_exchange(CTRL_C, 0, SeqCst, SeqCst).is_ok()
}

/// Ends this process the way `signal` would have, so that a calling shell stops too.
pub fn die_of(signal: i32) -> ! {
    set_handler(signal, SIG_DFL);
    libc::raise(signal);
    std::process::exit(128 + signal)
}

/// Writes a byte to `fd`, which must stay open and never block, whenever a child ends.
pub fn notify_of_child_exits(fd: RawFd) {
    CHILD_EXIT_FD.store(fd, SeqCst);
    set_handler(SIGCHLD, on_signal as *const () as usize);
}

pub fn signal_name(signal: i32) -> String {
    let name = match (signal, MAC) {
        (1..=6, _) => ["HUP", "INT", "QUIT", "ILL", "TRAP", "ABRT"][signal as usize - 1],
        (7, false) | (10, true) => "BUS",
        (8, _) => "FPE",
        (9, _) => "KILL",
        (11, _) => "SEGV",
        (13..=15, _) => ["PIPE", "ALRM", "TERM"][signal as usize - 13],
        _ => return format!("signal {signal}"),
    };
    format!("SIG{name}")
}

/// Which of `fds` can be read or are closed, after waiting for one up to `timeout`.
/// A negative descriptor is passed over.
pub fn readable<const N: usize>(fds: [RawFd; N], timeout: Duration) -> [bool; N] {
    let mut fds = fds.map(|fd| PollFd { fd, events: POLLIN, revents: 0 });
    // SAFETY: the pointer and the count describe `fds`. After an error, nothing is marked ready.
    unsafe { libc::poll(fds.as_mut_ptr(), N as c_ulong, timeout.as_millis() as c_int) };
    fds.map(|fd| fd.revents != 0)
}

/// `wanted` bytes of stack, or the hard limit if that is lower.
pub fn allowed_stack(wanted: u64) -> u64 {
    let mut limit = Rlimit::default();
    libc::getrlimit(RLIMIT_STACK, &mut limit);
    wanted.min(limit.hard)
}

/// The command with a session and process group of its own, this much stack, and no core file.
pub fn isolated(mut command: process::Command, stack_bytes: u64) -> process::Command {
    let prepare = move || {
        let mut limit = Rlimit::default();
        libc::getrlimit(RLIMIT_STACK, &mut limit);
        limit.soft = stack_bytes.min(limit.hard);
        libc::setrlimit(RLIMIT_STACK, &limit);
        libc::setrlimit(RLIMIT_CORE, &Rlimit::default());
        if libc::setsid() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
    };
    // SAFETY: between fork and exec, `prepare` only makes system calls and allocates nothing.
    unsafe { command.pre_exec(prepare) };
    command
}

/// Lets the child keep these descriptors, and tells it their numbers as arguments: -1 for none.
pub fn pass_descriptors(command: &mut process::Command, fds: [Option<RawFd>; 3]) {
    command.args(fds.map(|fd| fd.unwrap_or(-1).to_string()));
    let keep_open = move || {
        fds.into_iter().flatten().for_each(|fd| set_close_on_exec(fd, false));
        Ok(())
    };
    // SAFETY: between fork and exec, `keep_open` only makes system calls and allocates nothing.
    unsafe { command.pre_exec(keep_open) };
}

/// The descriptors that `pass_descriptors` left open. It must be called once, on this process's own
/// arguments.
pub fn passed_descriptors(words: &[OsString]) -> [Option<OwnedFd>; 3] {
    std::array::from_fn(|at| {
        let fd: RawFd = words.get(at)?.to_str()?.parse().ok().filter(|&fd| fd > 2)?;
        set_close_on_exec(fd, true);
        // SAFETY: the parent has left it open for us, and nothing else here knows of it.
        Some(unsafe { OwnedFd::from_raw_fd(fd) })
    })
}

fn set_close_on_exec(fd: RawFd, closes: bool) {
    const F_SETFD: c_int = 2;
    // SAFETY: this command takes one integer, whose lowest bit is FD_CLOEXEC.
    unsafe { libc::fcntl(fd, F_SETFD, c_int::from(closes)) };
}

pub fn make_named_pipe(path: &Path) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_encoded_bytes())?;
    // SAFETY: `path` is a live C string.
    if unsafe { libc::mkfifo(path.as_ptr(), 0o600) } < 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

pub fn user_id() -> u32 {
    libc::geteuid()
}

pub fn kill(pid: Pid) {
    libc::kill(pid, SIGKILL);
}

pub fn kill_group(leader: Pid) {
    kill(-leader);
}

pub struct ExitedProcess {
    pub pid: Pid,
    pub status: ExitStatus,
    pub cpu: Duration,
    pub peak_kib: u64,
}

pub enum Reaped {
    Child(ExitedProcess),
    AllRunning,
    NoChildren,
}

/// Collects one child that has ended, without waiting.
pub fn reap() -> Reaped {
    let (mut status, mut usage) = (0, Rusage::default());
    let time = |[seconds, micros]: [c_long; 2]| Duration::new(seconds as u64, micros as u32 * 1000);
    match libc::wait4(-1, &mut status, WNOHANG, &mut usage) {
        ..0 => Reaped::NoChildren,
        0 => Reaped::AllRunning,
        pid => Reaped::Child(ExitedProcess {
            pid,
            status: ExitStatus::from_raw(status),
            cpu: time(usage.times[0]) + time(usage.times[1]),
            peak_kib: usage.max_rss as u64 / if MAC { 1024 } else { 1 },
        }),
    }
}

pub fn wait_for(child: Pid) {
    libc::wait4(child, &mut 0, 0, &mut Rusage::default());
}

/// The children of this process, which must have one thread.
pub fn children() -> Vec<Pid> {
    let own = std::process::id() as Pid;
    match std::fs::read_to_string(format!("/proc/self/task/{own}/children")) {
        Ok(list) => list.split_whitespace().filter_map(|pid| pid.parse().ok()).collect(),
        Err(_) => all_pids().into_iter().filter(|&pid| parent_of(pid) == Some(own)).collect(),
    }
}

/// What a living process has used so far.
pub struct Usage {
    pub resident_kib: u64,
    /// Its processor time, with that of the children which it has waited for.
    pub cpu: Duration,
}

pub use platform::{adopt_orphans, all_pids, parent_of, usage_of, watch_reads};

#[cfg(not(target_os = "macos"))]
mod platform {
    use super::*;

    use std::fs;

    unsafe extern "C" {
        fn prctl(option: c_int, ...) -> c_int;
        safe fn getpagesize() -> c_int;
        safe fn inotify_init1(flags: c_int) -> RawFd;
        fn inotify_add_watch(events: RawFd, path: *const c_char, mask: u32) -> c_int;
    }

    /// A file that becomes readable once `path` is opened or read.
    pub fn watch_reads(path: &Path) -> Option<File> {
        const IN_CLOEXEC: c_int = 0o2_000_000;
        const IN_ACCESS_OR_OPEN: u32 = 0x21;
        let path = CString::new(path.as_os_str().as_encoded_bytes()).ok()?;
        let events = Some(inotify_init1(IN_CLOEXEC)).filter(|&fd| fd >= 0)?;
        // SAFETY: `path` is a live C string, and nothing else owns the new descriptor.
        unsafe {
            inotify_add_watch(events, path.as_ptr(), IN_ACCESS_OR_OPEN);
            Some(File::from_raw_fd(events))
        }
    }

    /// Makes descendants that lose their parent our children, so that none gets out of sight.
    pub fn adopt_orphans() {
        const PR_SET_CHILD_SUBREAPER: c_int = 36;
        // SAFETY: this option takes one integer.
        unsafe { prctl(PR_SET_CHILD_SUBREAPER, 1 as c_ulong) };
    }

    pub fn all_pids() -> Vec<Pid> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
    }

    /// The fields of `/proc/PID/stat` that have these numbers in its manual.
    fn stat_fields<const N: usize>(pid: Pid, numbers: [usize; N]) -> Option<[u64; N]> {
        let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
        let after_name = stat.rsplit(|&byte| byte == b')').next()?;
        let from_third: Vec<&str> = str::from_utf8(after_name).ok()?.split_whitespace().collect();
        let fields = numbers.iter().map(|number| from_third.get(number - 3)?.parse().ok());
        fields.collect::<Option<Vec<u64>>>()?.try_into().ok()
    }

    pub fn parent_of(pid: Pid) -> Option<Pid> {
        stat_fields(pid, [4]).map(|[parent]| parent as Pid)
    }

    pub fn usage_of(pid: Pid) -> Option<Usage> {
        const MILLIS_PER_TICK: u64 = 10;
        let [ticks @ .., pages] = stat_fields(pid, [14, 15, 16, 17, 24])?;
        Some(Usage {
            resident_kib: pages * getpagesize() as u64 / 1024,
            cpu: Duration::from_millis(ticks.iter().sum::<u64>() * MILLIS_PER_TICK),
        })
    }
}

#[cfg(target_os = "macos")]
mod platform {
    use super::*;

    unsafe extern "C" {
        safe fn mach_timebase_info(ratio: &mut [u32; 2]) -> c_int;
        fn proc_listallpids(buffer: *mut c_void, bytes: c_int) -> c_int;
        fn proc_pidinfo(
            pid: Pid,
            kind: c_int,
            arg: u64,
            buffer: *mut c_void,
            bytes: c_int,
        ) -> c_int;
    }

    /// No watch is needed: here `/dev/stdin` shares its offset with stdin.
    pub fn watch_reads(_: &Path) -> Option<File> {
        None
    }

    /// Does nothing, since macOS cannot adopt. A process that leaves its group and loses its parent
    /// between two looks is lost.
    pub fn adopt_orphans() {}

    pub fn all_pids() -> Vec<Pid> {
        let mut pids: Vec<Pid> = vec![0; 16384];
        // SAFETY: the pointer and the size describe `pids`.
        let count = unsafe { proc_listallpids(pids.as_mut_ptr().cast(), 16384 * 4) };
        pids.truncate(count.max(0) as usize);
        pids
    }

    fn info<T: Copy + Default, const N: usize>(pid: Pid, kind: c_int) -> Option<[T; N]> {
        let (mut words, bytes) = ([T::default(); N], size_of::<[T; N]>() as c_int);
        // SAFETY: the pointer and the size describe `words`, which are plain integers.
        let filled = unsafe { proc_pidinfo(pid, kind, 0, words.as_mut_ptr().cast(), bytes) };
        (filled == bytes).then_some(words)
    }

    pub fn parent_of(pid: Pid) -> Option<Pid> {
        const PROC_PIDT_SHORTBSDINFO: c_int = 13;
        Some(info::<Pid, 16>(pid, PROC_PIDT_SHORTBSDINFO)?[1])
    }

    /// macOS leaves the children's time out until the process ends.
    pub fn usage_of(pid: Pid) -> Option<Usage> {
        const PROC_PIDTASKINFO: c_int = 4;
        let [_, resident_bytes, user, system, ..] = info::<u64, 12>(pid, PROC_PIDTASKINFO)?;
        let mut nanos_per_unit = [1, 1];
        mach_timebase_info(&mut nanos_per_unit);
        let [numerator, denominator] = nanos_per_unit.map(u64::from);
        let cpu = Duration::from_nanos((user + system) * numerator / denominator);
        Some(Usage { resident_kib: resident_bytes / 1024, cpu })
    }
}
