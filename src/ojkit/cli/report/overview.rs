//! What `check` prints for several solutions: a line for each, and a summary.

use super::parts::verdict;
use crate::base::error::{Result, Status};
use crate::base::text::{counted, shown, some_of};
use crate::cli::flags::Flag;
use crate::cli::options::Options;
use crate::cli::terminal::palette;
use crate::judge::Verdict;
use std::path::{Path, PathBuf};

/// How one solution has done.
pub struct Checked {
    pub verdict: Verdict,
    /// Such as "2 of 3 cases accepted, 1 WA".
    pub counts: String,
    pub status: Status,
}

pub struct OverviewReport<'a> {
    pub options: &'a Options,
    /// The worst status so far.
    pub status: Status,
    files: usize,
    name_width: usize,
    judged: usize,
    passed: usize,
    without_cases: Vec<String>,
}

impl<'a> OverviewReport<'a> {
    pub fn new(files: &[PathBuf], options: &'a Options) -> OverviewReport<'a> {
        OverviewReport {
            options,
            status: Status::Passed,
            files: files.len(),
            name_width: files.iter().map(|file| shown(file).chars().count()).max().unwrap_or(0),
            judged: 0,
            passed: 0,
            without_cases: Vec::new(),
        }
    }

    /// Shows the line for one solution. `own` are the options that name it alone.
    pub fn add(&mut self, own: &Options, checked: &Checked) -> Result<()> {
        let code = verdict(checked.verdict, 3, palette(self.options.json));
        self.add_line(own, &code, &checked.counts, checked.status)
    }

    /// The same for a solution that gets no verdict.
    pub fn add_fault(&mut self, own: &Options, why: &str) -> Result<()> {
        self.add_line(own, "?  ", why.lines().next().unwrap_or_default(), Status::Fault)
    }

    pub fn add_without_cases(&mut self, file: &Path) {
        self.without_cases.push(shown(file));
    }

    fn add_line(&mut self, own: &Options, code: &str, words: &str, status: Status) -> Result<()> {
        self.judged += 1;
        self.passed += usize::from(status == Status::Passed);
        self.status = self.status.max(status);
        let (name, width) = (shown(&own.operands[0]), self.name_width);
        let mut line = format!("  {code}  {name:width$}  {words}");
        if status != Status::Passed {
            line +=
                &format!("  (see: {})", own.repeated(&[Flag::Json, Flag::Jobs, Flag::FailFast]));
        }
        self.options.tell(&(line + "\n"))
    }

    pub fn has_judged_any(&self) -> bool {
        self.judged > 0
    }

    /// Prints the summary.
    pub fn finish(self) -> Result<Status> {
        let mut text = format!("{} of {} passed", self.passed, counted(self.judged, "solution"));
        if let not_run @ 1.. = self.files - self.judged - self.without_cases.len() {
            text += &format!("; {not_run} more not run");
        }
        if !self.without_cases.is_empty() {
            text += &format!("; no cases for {}", some_of(&self.without_cases));
        }
        self.options.tell(&(text + "\n")).map(|()| self.status)
    }
}
