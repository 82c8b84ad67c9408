//! Runs one job after another, with a temporary folder for their files.

use super::backend::{Backend, Cancel, Pipes, WORK_FOLDER};
use super::fairness::RunTracker;
use super::interrupt;
use super::job::{End, GivenFile, Job, OUTPUT_LIMIT, Run};
use crate::base::error::{Context, Error, Result, fault};
use crate::base::files::bytes_in;
use crate::base::lock;
use crate::base::text::{contains, lines, shown};
use std::fs;
use std::path::{Path, PathBuf, is_separator};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// How long a run that is no longer wanted may last. Its result may be asked for again.
const GRACE: Duration = Duration::from_millis(300);

/// What a failing program says if the disk is full, on Unix and on Windows.
const FULL_DISK: [&str; 3] =
    ["No space left on device", "Disk quota exceeded", "not enough space on the disk"];
/// The free bytes without which a disk counts as full.
const LEAST_ROOM: usize = 2 << 20;

/// What the runners of one pool share.
#[derive(Default)]
pub struct Shared {
    tracker: RunTracker,
    folders: AtomicUsize,
    /// Whether the results of the runs under way are no longer wanted.
    pub cancelled: AtomicBool,
    cutoff: Mutex<Option<Instant>>,
}

impl Shared {
    fn has_given_up(&self, job: &Job) -> bool {
        self.cancelled.load(SeqCst) || !job.gives_verdict && self.is_past_cutoff()
    }

    fn is_past_cutoff(&self) -> bool {
        lock(&self.cutoff).is_some_and(|cutoff| Instant::now() > cutoff)
    }
}

/// The cutoff of a pool, which holds until this is dropped.
pub struct Cutoff(Arc<Shared>);

impl Drop for Cutoff {
    fn drop(&mut self) {
        *lock(&self.0.cutoff) = None;
    }
}

/// A backend with a temporary folder, for one job at a time.
pub struct Runner {
    backend: Box<dyn Backend>,
    folder: PathBuf,
    shared: Arc<Shared>,
}

impl Runner {
    /// Makes a runner. `folder` is empty, and the runner's own.
    pub(super) fn new(backend: Box<dyn Backend>, folder: PathBuf, shared: Arc<Shared>) -> Runner {
        Runner { backend, folder, shared }
    }

    /// The path of a temporary file, which does not exist yet.
    pub fn fresh_path(&self, name: &str) -> PathBuf {
        let path = self.folder.join(name);
        let _ = fs::remove_file(&path);
        path
    }

    pub fn write(&self, name: &str, content: &[u8]) -> Result<PathBuf> {
        let path = self.fresh_path(name);
        fs::write(&path, content).cannot("write", &path)?;
        Ok(path)
    }

    /// An empty folder that lasts as long as the pool.
    pub fn new_folder(&self) -> Result<PathBuf> {
        let number = self.shared.folders.fetch_add(1, SeqCst);
        let folder = self.folder.join(format!("folder-{number}"));
        fs::create_dir(&folder).cannot("create", &folder)?;
        Ok(folder)
    }

    /// Sets the time after which the runs of the whole pool end in `Error::Cancelled`, unless they
    /// are short or give a verdict.
    pub fn set_cutoff(&self, cutoff: Option<Instant>) -> Cutoff {
        *lock(&self.shared.cutoff) = cutoff;
        Cutoff(self.shared.clone())
    }

    pub fn is_past_cutoff(&self) -> bool {
        self.shared.is_past_cutoff()
    }

    /// Runs the job once, for a caller that blames nobody if time runs out.
    pub fn run(&self, job: &Job) -> Result<Run> {
        self.shared.tracker.beside_others(|| self.start(job))
    }

    /// Runs the job, and again alone if it ran out of time and other jobs may be to blame.
    pub fn run_fairly(&self, job: &Job, is_too_slow_alone: &AtomicBool) -> Result<Run> {
        self.shared.tracker.fairly(|| self.start(job), is_too_slow_alone)
    }

    pub(super) fn tracker(&self) -> &RunTracker {
        &self.shared.tracker
    }

    fn start(&self, job: &Job) -> Result<Run> {
        let folder = match &job.directory {
            Some(folder) => folder.clone(),
            None => self.empty_work_folder()?,
        };
        self.in_folder(job, &folder, |cancel| self.backend.run(job, &folder, cancel))
    }

    /// Runs a job with pipes, in a folder of its own. Setting `stop` ends the run as
    /// `End::Cancelled`.
    pub(super) fn start_piped(&self, job: &Job, pipes: Pipes, stop: &AtomicBool) -> Result<Run> {
        let folder = self.new_folder()?;
        let run = self.in_folder(job, &folder, |cancel| {
            self.backend.run_piped(job, &folder, pipes, &|| cancel() || stop.load(SeqCst))
        });
        let _ = fs::remove_dir_all(folder);
        run
    }

    /// Lays out the job's files, has `run` do it, and collects its output file.
    fn in_folder(
        &self,
        job: &Job,
        folder: &Path,
        run: impl FnOnce(Cancel) -> Result<Run>,
    ) -> Result<Run> {
        interrupt::stop_if_fatal()?;
        let given_names = job.files.iter().map(|file| file.name.as_path());
        for name in given_names.chain(job.output_file.as_deref().map(Path::new)) {
            if let Some(parent) = name.parent().filter(|parent| *parent != Path::new("")) {
                fs::create_dir_all(folder.join(parent)).cannot("create", parent)?;
            }
        }
        for GivenFile { name, copy_of, .. } in &job.files {
            fs::copy(copy_of, folder.join(name)).cannot("write", name)?;
        }
        // A tool runs in the user's folder, whose files are not its output.
        let is_measured = job.directory.is_none();
        let given = if is_measured && !job.files.is_empty() { bytes_in(folder) } else { 0 };
        let written = || if is_measured { bytes_in(folder).saturating_sub(given) } else { 0 };
        let started = Instant::now();
        let is_unwanted = || started.elapsed() > GRACE && self.shared.has_given_up(job);
        let run = run(&|| {
            is_unwanted() || interrupt::fatal_signal().is_some() || written() > OUTPUT_LIMIT
        });
        interrupt::stop_if_fatal()?;
        let mut run = Run { is_warm: job.warm, ..run? };
        if run.end == End::Cancelled && is_unwanted() {
            return Err(Error::Cancelled);
        }
        if written() + run.stdout.len() as u64 > OUTPUT_LIMIT {
            run.end = End::TooMuchOutput;
        } else if !run.succeeded() && self.is_disk_to_blame(job, &run) {
            let temporary = self.folder.ancestors().nth(2).unwrap_or(&self.folder);
            return fault(format!(
                "the disk that holds {} is full; free some space",
                shown(temporary)
            ));
        }
        run.stderr = self.with_users_paths(job, run.stderr);
        if run.succeeded()
            && let Some(name) = &job.output_file
        {
            run.take_output_from(&folder.join(name));
        }
        Ok(run)
    }

    /// Whether a run failed for a full disk. A tool may say so in any language, and deletes what it
    /// had written. A user's program may say anything.
    fn is_disk_to_blame(&self, job: &Job, run: &Run) -> bool {
        // MinGW's linker gives this cause for a file that it cannot find, too.
        let mut causes = lines(&run.stderr).filter(|line| !contains(line, "cannot find"));
        let says_so = causes.any(|line| FULL_DISK.iter().any(|words| contains(line, words)));
        let lacks_room = || {
            let has_room = self.write("room", &vec![0; LEAST_ROOM]).is_ok();
            self.fresh_path("room");
            !has_room
        };
        if job.directory.is_some() { says_so || lacks_room() } else { says_so && lacks_room() }
    }

    /// A program's message with the user's own paths in place of those of the job's copies.
    pub(super) fn with_users_paths(&self, job: &Job, message: Vec<u8>) -> Vec<u8> {
        let copy = job.files.iter().find_map(|file| Some((&file.name, file.shown_as.as_ref()?)));
        let (Some((name, own)), Ok(text)) = (copy, str::from_utf8(&message)) else {
            return message;
        };
        let ours = self.folder.join("").display().to_string();
        let mut pieces = text.split(&ours);
        let mut result = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            // The folder in which it ran stands between ours and the name.
            let in_folder = piece.split_once(is_separator).map_or("", |(_, rest)| rest);
            match in_folder.strip_prefix(&*name.to_string_lossy()) {
                Some(rest) => result.extend([&own.to_string_lossy(), rest]),
                None => result.extend([&ours, piece]),
            }
        }
        result.into()
    }

    fn empty_work_folder(&self) -> Result<PathBuf> {
        let work = self.folder.join(WORK_FOLDER);
        if fs::read_dir(&work).is_ok_and(|mut entries| entries.next().is_none()) {
            return Ok(work);
        }
        if work.exists() && fs::remove_dir_all(&work).is_err() {
            // A program can leave behind what we have no right to delete.
            return self.new_folder();
        }
        fs::create_dir(&work).cannot("create", &work)?;
        Ok(work)
    }
}
