//! The system calls that std lacks, for Windows. All `unsafe` is in this file.
//!
//! Every call gets handles that are open for as long as it lasts, and structures that are laid out as
//! in the Windows SDK, with their true sizes.
#![allow(unsafe_code)]

use std::ffi::{OsStr, OsString, c_void};
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::io::{
    AsRawHandle, BorrowedHandle, HandleOrInvalid, HandleOrNull, OwnedHandle, RawHandle,
};
use std::path::{Path, PathBuf};
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

type Bool = i32;

const BASIC_ACCOUNTING_INFORMATION: i32 = 1;
const BASIC_PROCESS_ID_LIST: i32 = 3;
const EXTENDED_LIMIT_INFORMATION: i32 = 9;
const LIMIT_DIE_ON_UNHANDLED_EXCEPTION: u32 = 0x400;
const LIMIT_KILL_ON_JOB_CLOSE: u32 = 0x2000;
const PROCESS_VM_READ: u32 = 0x10;
const PROCESS_QUERY_LIMITED_INFORMATION: u32 = 0x1000;
const SYNCHRONIZE: u32 = 0x10_0000;
const THREAD_SUSPEND_RESUME: u32 = 2;
const TH32CS_SNAPTHREAD: u32 = 4;
const SEM_FAILCRITICALERRORS: u32 = 1;
const SEM_NOGPFAULTERRORBOX: u32 = 2;
const ENABLE_PROCESSED_OUTPUT: u32 = 1;
const ENABLE_VIRTUAL_TERMINAL_PROCESSING: u32 = 4;
const CTRL_C_EVENT: u32 = 0;
const CTRL_BREAK_EVENT: u32 = 1;
const WAIT_OBJECT_0: u32 = 0;
const SDDL_REVISION_1: u32 = 1;
const DACL_SECURITY_INFORMATION: u32 = 4;
const MOST_LISTED: usize = 256;

/// JOBOBJECT_BASIC_LIMIT_INFORMATION
#[repr(C)]
#[derive(Default)]
struct BasicLimits {
    user_time_limits: [i64; 2],
    flags: u32,
    working_set_sizes: [usize; 2],
    active_process_limit: u32,
    affinity: usize,
    priority_and_scheduling_class: [u32; 2],
}

/// JOBOBJECT_EXTENDED_LIMIT_INFORMATION
#[repr(C)]
#[derive(Default)]
struct ExtendedLimits {
    basic: BasicLimits,
    io_counters: [u64; 6],
    memory_limits_and_peaks: [usize; 4],
}

/// JOBOBJECT_BASIC_ACCOUNTING_INFORMATION. Times are in units of 100 ns.
#[repr(C)]
#[derive(Default)]
struct Accounting {
    user_time: i64,
    kernel_time: i64,
    times_in_this_period: [i64; 2],
    counts: [u32; 4],
}

/// JOBOBJECT_BASIC_PROCESS_ID_LIST
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_LISTED],
}

/// PROCESS_MEMORY_COUNTERS. Sizes are in bytes.
#[repr(C)]
#[derive(Default)]
pub struct Memory {
    size: u32,
    page_faults: u32,
    pub peak_working_set: usize,
    pub working_set: usize,
    pools_and_page_file: [usize; 6],
}

/// THREADENTRY32
#[repr(C)]
#[derive(Default)]
struct ThreadEntry {
    size: u32,
    usage: u32,
    id: u32,
    owner: u32,
    priorities_and_flags: [u32; 3],
}

#[link(name = "kernel32")]
unsafe extern "system" {
    fn CreateJobObjectW(attributes: *const c_void, name: *const u16) -> HandleOrNull;
    fn SetInformationJobObject(job: RawHandle, class: i32, from: *const c_void, size: u32) -> Bool;
    fn QueryInformationJobObject(
        job: RawHandle,
        class: i32,
        to: *mut c_void,
        size: u32,
        written: *mut u32,
    ) -> Bool;
    fn AssignProcessToJobObject(job: RawHandle, process: RawHandle) -> Bool;
    fn TerminateJobObject(job: RawHandle, status: u32) -> Bool;
    fn CreateToolhelp32Snapshot(flags: u32, process: u32) -> HandleOrInvalid;
    fn Thread32First(snapshot: RawHandle, entry: *mut ThreadEntry) -> Bool;
    fn Thread32Next(snapshot: RawHandle, entry: *mut ThreadEntry) -> Bool;
    fn OpenThread(access: u32, inherits: Bool, id: u32) -> HandleOrNull;
    fn ResumeThread(thread: RawHandle) -> u32;
    fn OpenProcess(access: u32, inherits: Bool, id: u32) -> HandleOrNull;
    fn K32GetProcessMemoryInfo(process: RawHandle, to: *mut Memory, size: u32) -> Bool;
    fn WaitForSingleObject(handle: RawHandle, millis: u32) -> u32;
    fn SetErrorMode(mode: u32) -> u32;
    fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> Bool, adds: Bool) -> Bool;
    fn GetConsoleMode(console: RawHandle, mode: *mut u32) -> Bool;
    fn SetConsoleMode(console: RawHandle, mode: u32) -> Bool;
    fn GetShortPathNameW(long: *const u16, short: *mut u16, length: u32) -> u32;
    fn LocalFree(memory: *mut c_void) -> *mut c_void;
}

#[link(name = "advapi32")]
unsafe extern "system" {
    fn ConvertStringSecurityDescriptorToSecurityDescriptorW(
        text: *const u16,
        revision: u32,
        descriptor: *mut *mut c_void,
        size: *mut u32,
    ) -> Bool;
    fn SetFileSecurityW(path: *const u16, parts: u32, descriptor: *mut c_void) -> Bool;
}

fn checked(result: Bool) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn opened(handle: impl TryInto<OwnedHandle>) -> io::Result<OwnedHandle> {
    handle.try_into().map_err(|_| io::Error::last_os_error())
}

pub struct JobObject(OwnedHandle);

impl JobObject {
    /// Makes a job object. Its processes end when it is dropped, and a crash in one opens no
    /// dialog.
    pub fn new() -> io::Result<JobObject> {
        let job = opened(unsafe { CreateJobObjectW(ptr::null(), ptr::null()) })?;
        let mut limits = ExtendedLimits::default();
        limits.basic.flags = LIMIT_KILL_ON_JOB_CLOSE | LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let size = size_of_val(&limits) as u32;
        let from = (&raw const limits).cast();
        checked(unsafe {
            SetInformationJobObject(job.as_raw_handle(), EXTENDED_LIMIT_INFORMATION, from, size)
        })?;
        Ok(JobObject(job))
    }

    pub fn add(&self, process: BorrowedHandle) -> io::Result<()> {
        checked(unsafe {
            AssignProcessToJobObject(self.0.as_raw_handle(), process.as_raw_handle())
        })
    }

    /// Kills its processes, and returns before they have ended.
    pub fn terminate(&self) {
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }

    /// The processor time of all the processes that it has had.
    pub fn processor_time(&self) -> Duration {
        let Accounting { user_time, kernel_time, .. } =
            self.query(BASIC_ACCOUNTING_INFORMATION, Accounting::default());
        Duration::from_nanos((user_time + kernel_time) as u64 * 100)
    }

    pub fn process_ids(&self) -> Vec<u32> {
        let list = self.query(
            BASIC_PROCESS_ID_LIST,
            ProcessList { assigned: 0, listed: 0, ids: [0; MOST_LISTED] },
        );
        list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
    }

    /// Asks about the job. `answer` is the structure for `class`, and holds only integers. A
    /// failure leaves it as it is.
    fn query<T>(&self, class: i32, mut answer: T) -> T {
        let to = (&raw mut answer).cast();
        unsafe {
            QueryInformationJobObject(
                self.0.as_raw_handle(),
                class,
                to,
                size_of::<T>() as u32,
                ptr::null_mut(),
            )
        };
        answer
    }
}

/// The threads of a process. std keeps the handle of a child's first thread to itself.
pub fn threads_of(process: u32) -> io::Result<Vec<OwnedHandle>> {
    let snapshot = snapshot_of_threads()?;
    let mut threads = Vec::new();
    let mut step: unsafe extern "system" fn(RawHandle, *mut ThreadEntry) -> Bool = Thread32First;
    loop {
        let mut entry =
            ThreadEntry { size: size_of::<ThreadEntry>() as u32, ..ThreadEntry::default() };
        if unsafe { step(snapshot.as_raw_handle(), &raw mut entry) } == 0 {
            break;
        }
        if entry.owner == process {
            threads.extend(opened(unsafe { OpenThread(THREAD_SUSPEND_RESUME, 0, entry.id) }));
        }
        step = Thread32Next;
    }
    if threads.is_empty() {
        Err(io::Error::other("its thread cannot be found"))
    } else {
        Ok(threads)
    }
}

/// A snapshot of the system's threads. Microsoft's advice for `ERROR_BAD_LENGTH` is to call again.
fn snapshot_of_threads() -> io::Result<OwnedHandle> {
    const ERROR_BAD_LENGTH: i32 = 24;
    let take = || opened(unsafe { CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0) });
    let is_final = |taken: &io::Result<_>| {
        taken.as_ref().err().and_then(io::Error::raw_os_error) != Some(ERROR_BAD_LENGTH)
    };
    std::iter::repeat_with(take).take(100).find(is_final).unwrap_or_else(take)
}

pub fn resume(thread: &OwnedHandle) -> io::Result<()> {
    checked((unsafe { ResumeThread(thread.as_raw_handle()) } != u32::MAX).into())
}

/// A handle with which to wait for a process, and to measure it.
pub fn open_process(id: u32) -> io::Result<OwnedHandle> {
    opened(unsafe {
        OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ | SYNCHRONIZE, 0, id)
    })
}

/// The memory figures of a process; all zeros if they cannot be had.
pub fn memory_of(process: BorrowedHandle) -> Memory {
    let size = size_of::<Memory>() as u32;
    let mut memory = Memory { size, ..Memory::default() };
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &raw mut memory, size) };
    memory
}

pub fn ends_within(process: BorrowedHandle, time: Duration) -> bool {
    unsafe {
        WaitForSingleObject(process.as_raw_handle(), time.as_millis() as u32) == WAIT_OBJECT_0
    }
}

/// Turns off the dialogs for a crash and for a missing DLL, which wait for a click. Children
/// inherit this.
pub fn turn_off_error_dialogs() {
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static HAS_OTHER_EVENT: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl+C and Ctrl+Break only set `is_interrupted`, so that we can clean up first.
pub fn defer_interrupts() {
    extern "system" fn note(event: u32) -> Bool {
        HAS_OTHER_EVENT.fetch_or(event != CTRL_C_EVENT, SeqCst);
        IS_INTERRUPTED.store(true, SeqCst);
        (event <= CTRL_BREAK_EVENT).into()
    }
    unsafe { SetConsoleCtrlHandler(note, 1) };
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(SeqCst)
}

/// Clears `is_interrupted` after a Ctrl+C, and says whether it did. The other events reach the
/// children too, so no run can be believed after one.
pub fn forget_ctrl_c() -> bool {
    !HAS_OTHER_EVENT.load(SeqCst) && IS_INTERRUPTED.swap(false, SeqCst)
}

/// Makes a console obey escape sequences. False only for one that is too old for them.
pub fn turn_on_escapes(stream: BorrowedHandle) -> bool {
    let mut mode = 0;
    let is_console = unsafe { GetConsoleMode(stream.as_raw_handle(), &raw mut mode) } != 0;
    let wanted = mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING;
    !is_console || unsafe { SetConsoleMode(stream.as_raw_handle(), wanted) } != 0
}

/// The 8.3 form of a path that exists. A disk without such names gives the path back.
pub fn short_path(path: &Path) -> Option<PathBuf> {
    let long = wide(path);
    let mut short = vec![0; 1 << 15];
    let length =
        unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) };
    short
        .get(..length as usize)
        .filter(|name| !name.is_empty())
        .map(|name| OsString::from_wide(name).into())
}

/// Lets only its owner, the administrators and the system into a folder, and into what it will hold.
pub fn allow_only_owner(folder: &Path) -> io::Result<()> {
    let rules = wide("D:P(A;OICI;FA;;;OW)(A;OICI;FA;;;BA)(A;OICI;FA;;;SY)");
    let mut descriptor = ptr::null_mut();
    checked(unsafe {
        ConvertStringSecurityDescriptorToSecurityDescriptorW(
            rules.as_ptr(),
            SDDL_REVISION_1,
            &mut descriptor,
            ptr::null_mut(),
        )
    })?;
    let path = wide(folder);
    let done =
        checked(unsafe { SetFileSecurityW(path.as_ptr(), DACL_SECURITY_INFORMATION, descriptor) });
    unsafe { LocalFree(descriptor) };
    done
}

/// A text in UTF-16, with a zero at its end.
fn wide(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}
