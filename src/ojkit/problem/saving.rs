//! Chooses where a new case goes, and writes it without overwriting another.

use super::checkout::Checkout;
use super::named_case::{NamedCase, read_file};
use super::place::Place;
use super::resolve::Problem;
use crate::base::error::Result;
use crate::base::files::{StagedFile, is_taken};
use crate::judge::{Case, Verdict};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

/// The files `NAME.in` and `NAME.out`, which are the one layout that the kit writes.
pub struct Pair {
    pub input: PathBuf,
    pub answer: PathBuf,
}

impl Pair {
    pub fn new(folder: &Path, name: impl AsRef<OsStr>) -> Pair {
        let file = |end: &str| folder.join(OsString::from_iter([name.as_ref(), end.as_ref()]));
        Pair { input: file(".in"), answer: file(".out") }
    }

    pub fn exists(&self) -> bool {
        is_taken(&self.input) || is_taken(&self.answer)
    }

    pub fn holds(&self, case: &Case) -> bool {
        let read = |path| read_file(path, true).ok();
        read(&self.input).as_ref() == Some(&case.input) && read(&self.answer) == case.answer
    }

    /// Writes the whole case or nothing. If the kit is killed between the two names, it leaves an
    /// answer and an unfinished input, which are no case and no half pair.
    pub fn create(&self, case: &Case) -> Result<()> {
        let input = StagedFile::new(&self.input, &case.input)?;
        let Some(answer) = &case.answer else { return input.publish() };
        let answer = StagedFile::new(&self.answer, answer)?;
        answer.publish()?;
        input.publish().inspect_err(|_| _ = fs::remove_file(&self.answer))
    }
}

/// The input file of a saved case.
pub enum Saved {
    New(PathBuf),
    AlreadyThere(PathBuf),
}

impl Saved {
    pub fn path(&self) -> &Path {
        let (Saved::New(path) | Saved::AlreadyThere(path)) = self;
        path
    }
}

impl Problem {
    /// The place for a new case.
    ///
    /// It is where the cases are already, since a first case in the own folder would make the loose
    /// ones doubtful. Once loose files are doubtful, it is the own folder.
    pub fn place_for_new_files(&self) -> Result<&Place> {
        let Some(own) = self.places.first() else {
            self.refuse_two_files()?;
            return Checkout::needed("for its cases; or give --dir DIR")?
                .refuse_unknown(&self.name);
        };
        if self.doubts_loose_files() {
            return Ok(own);
        }
        let inputs = self.case_files.iter().filter_map(NamedCase::input_file);
        let pages = self.pages.iter().filter(|page| page.has_examples()).map(|page| &*page.path);
        let files: Vec<&Path> = inputs.chain(pages).collect();
        let has_cases = |place: &&Place| files.iter().any(|file| file.starts_with(&place.path));
        let last = &self.places[self.places.len() - 1];
        let usual = if own.real_path().is_some() || last.is_own { own } else { last };
        Ok(self.places.iter().find(has_cases).unwrap_or(usual))
    }

    /// Adds a failing case as `stress-wa-N` or the like, with the first free N, unless it is there.
    pub fn save(&self, case: &Case, verdict: Verdict) -> Result<Saved> {
        let is_same = |other: &&NamedCase| {
            !self.is_doubtful(other.owner) && other.read(true).is_ok_and(|other| other == *case)
        };
        if let Some(input) = self.case_files.iter().find(is_same).and_then(NamedCase::input_file) {
            return Ok(Saved::AlreadyThere(input.into()));
        }
        let place = self.place_for_new_files()?;
        // Among the cases, an input without an answer would be half a pair.
        let is_whole = case.answer.is_some() || self.is_interactive();
        let folder = if is_whole { place.path.clone() } else { place.stress() };
        let mut number = 1;
        loop {
            let pair =
                Pair::new(&folder, format!("stress-{}-{number}", verdict.code().to_lowercase()));
            if !pair.exists() {
                return pair.create(case).map(|()| Saved::New(pair.input));
            }
            number += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::files::{TemporaryFolder, files_in};
    use crate::problem::case_files;

    #[test]
    fn a_save_that_is_killed_at_any_step_leaves_no_half_pair() {
        let folder = TemporaryFolder::new(&std::env::temp_dir()).unwrap();
        let pair = Pair::new(&folder.path, "1");
        let found = || {
            let listing = case_files::list(&Place::own(&folder.path)).unwrap();
            (listing.cases.len(), listing.lone_answers.len())
        };
        let [input, answer] =
            [&pair.input, &pair.answer].map(|path| StagedFile::new(path, b"1").unwrap());
        assert_eq!(found(), (0, 0));
        answer.publish().unwrap();
        assert_eq!(found(), (0, 0));
        input.publish().unwrap();
        assert_eq!(found(), (1, 0));

        drop([input, answer]);
        assert!(pair.create(&Case::answered("2", "2")).is_err());
        assert!(pair.holds(&Case::answered("1", "1")) && files_in(&folder.path).len() == 2);
    }
}
