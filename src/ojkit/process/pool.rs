//! Runners for parallel work, and the temporary folder that goes when they do.

use super::backend::WORK_FOLDER;
use super::runner::{Runner, Shared};
use super::{interrupt, os, system};
use crate::base::error::{Context, Result};
use crate::base::files::TemporaryFolder;
use crate::base::lock;
use std::collections::BTreeMap;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, thread};

const TICK: Duration = Duration::from_millis(100);

/// What `in_order` has to tell, at least once in every tick.
pub enum PoolEvent<R> {
    Done(R),
    /// The result that is due next is not there yet.
    Waiting,
}

/// The runners of one command, one for each parallel job.
pub struct Pool {
    /// How many items `in_order` works on at a time.
    pub jobs: usize,
    runners: Vec<Runner>,
    shared: Arc<Shared>,
    /// The folder of all temporary files. It is the last field, so that it is dropped after the
    /// runners.
    root: TemporaryFolder,
}

impl Pool {
    pub fn new() -> Result<Pool> {
        system::defer_stop_signals();
        let root = TemporaryFolder::new(&system::temporary_home())?;
        system::make_private(&root.path).cannot("create", &root.path)?;
        Ok(Pool { jobs: 1, runners: Vec::new(), shared: Arc::default(), root })
    }

    fn runners(&mut self, count: usize) -> Result<&[Runner]> {
        while self.runners.len() < count {
            self.runners.push(self.new_runner(&self.runners.len().to_string())?);
        }
        Ok(&self.runners[..count])
    }

    /// A runner that `in_order` leaves free. It must not outlive the pool, and its name is its own.
    pub fn new_runner(&self, name: &str) -> Result<Runner> {
        let folder = self.root.path.join(name);
        fs::create_dir_all(folder.join(WORK_FOLDER)).cannot("create", &folder)?;
        Ok(Runner::new(os::start_backend(&folder)?, folder, self.shared.clone()))
    }

    /// A runner for work that is not parallel.
    pub fn runner(&mut self) -> Result<&Runner> {
        Ok(&self.runners(1)?[0])
    }

    /// Does `work` in parallel on the items that `next` gives up to its first `None`, and hands the
    /// results to `take` in the items' order while it asks for more, whatever the number of jobs.
    /// After a caught Ctrl-C no item starts, and the runs under way are cancelled.
    pub fn in_order<T, R: Send>(
        &mut self,
        mut next: impl FnMut(&Runner) -> Option<T> + Send,
        work: impl Fn(&Runner, T) -> Result<R> + Sync,
        mut take: impl FnMut(PoolEvent<R>) -> Result<bool>,
    ) -> Result<()> {
        let shared = self.shared.clone();
        let runners = self.runners(self.jobs)?;
        let (mut count, mut has_ended) = (0, false);
        let next = Mutex::new(|runner: &Runner| {
            let item = if has_ended { None } else { next(runner) };
            has_ended = item.is_none();
            count += 1;
            Some((count - 1, item?))
        });
        let taken = thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for runner in runners {
                let (sender, next, work, shared) = (sender.clone(), &next, &work, &shared);
                let is_over = || shared.cancelled.load(SeqCst) || interrupt::was_caught();
                let next = move || if is_over() { None } else { lock(next)(runner) };
                scope.spawn(move || {
                    while let Some((index, item)) = next() {
                        let result = work(runner, item);
                        let has_failed = result.is_err();
                        if sender.send((index, result)).is_err() || has_failed {
                            break;
                        }
                    }
                });
            }
            drop(sender);
            let taken = take_in_order(results, |event| {
                shared.cancelled.fetch_or(interrupt::was_caught(), SeqCst);
                take(event)
            });
            shared.cancelled.store(true, SeqCst);
            taken
        });
        shared.cancelled.store(false, SeqCst);
        taken
    }
}

fn take_in_order<R>(
    results: mpsc::Receiver<(usize, Result<R>)>,
    mut take: impl FnMut(PoolEvent<R>) -> Result<bool>,
) -> Result<()> {
    let mut early = BTreeMap::new();
    let mut due = 0;
    loop {
        let event = match early.remove(&due) {
            Some(result) => {
                due += 1;
                PoolEvent::Done(result?)
            }
            None => match results.recv_timeout(TICK) {
                Ok((index, result)) => {
                    early.insert(index, result);
                    if index == due {
                        continue;
                    }
                    PoolEvent::Waiting
                }
                Err(RecvTimeoutError::Timeout) => PoolEvent::Waiting,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            },
        };
        if !take(event)? {
            return Ok(());
        }
    }
}
