//! A program and all the processes that it starts.

use super::sys::{self, JobObject};
use std::collections::HashMap;
use std::io;
use std::os::windows::io::{AsHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

const CREATE_SUSPENDED: u32 = 4;
/// The flag that keeps Ctrl+C from the program, so that it never looks like its crash.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
const KILL_TIMEOUT: Duration = Duration::from_secs(5);

pub struct ProcessTree {
    pub leader: Child,
    pub started: Instant,
    pub peak_kib: u64,
    job: JobObject,
    /// A handle to each process, which keeps its figures after its end. `py` and `java` may only
    /// start the real one.
    members: HashMap<u32, OwnedHandle>,
}

impl ProcessTree {
    /// Starts a program. It takes the command, whose copies of the pipes must close once the
    /// program has its own.
    pub fn start(mut command: Command) -> io::Result<ProcessTree> {
        let job = JobObject::new()?;
        let mut leader =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let assign_and_resume = || {
            job.add(leader.as_handle())?;
            let members = HashMap::from([(leader.id(), sys::open_process(leader.id())?)]);
            let threads = sys::threads_of(leader.id())?;
            let started = Instant::now();
            threads.iter().try_for_each(sys::resume).map(|()| (started, members))
        };
        let (started, members) = assign_and_resume().inspect_err(|_| _ = leader.kill())?;
        Ok(ProcessTree { leader, started, peak_kib: 0, job, members })
    }

    pub fn leader_ends_within(&self, time: Duration) -> bool {
        sys::ends_within(self.leader.as_handle(), time)
    }

    /// Updates the peak: that of the largest process, or of all together at one of these moments.
    pub fn measure_memory(&mut self) {
        self.find_members();
        let all: Vec<sys::Memory> =
            self.members.values().map(|member| sys::memory_of(member.as_handle())).collect();
        let together: usize = all.iter().map(|memory| memory.working_set).sum();
        let bytes = all.iter().map(|memory| memory.peak_working_set).fold(together, usize::max);
        self.peak_kib = self.peak_kib.max(bytes as u64 >> 10);
    }

    /// Kills every process, and waits for its end, since a process keeps its files from being
    /// deleted.
    pub fn kill(&mut self) {
        self.find_members();
        self.job.terminate();
        for member in self.members.values() {
            sys::ends_within(member.as_handle(), KILL_TIMEOUT);
        }
    }

    pub fn processor_time(&self) -> Duration {
        self.job.processor_time()
    }

    fn find_members(&mut self) {
        let new: Vec<u32> = self
            .job
            .process_ids()
            .into_iter()
            .filter(|id| !self.members.contains_key(id))
            .collect();
        self.members
            .extend(new.into_iter().filter_map(|id| Some((id, sys::open_process(id).ok()?))));
    }
}
