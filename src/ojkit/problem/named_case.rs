//! A case with its name and its owner, whether it is kept in files or in memory.

use super::case_files::{self, CaseFiles};
use super::ownership::Owner;
use super::place::{Place, Subfolders};
use crate::base::error::{Context, Result, fault};
use crate::base::files::cleaned;
use crate::base::text::shown;
use crate::judge::Case;
use crate::page::samples::SampleFlaw;
use crate::process::system::real_path;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct NamedCase {
    pub name: OsString,
    /// The place or the page that it comes from, fit to show.
    pub source: String,
    pub owner: Owner,
    /// Whether it is one of a page's examples.
    pub is_example: bool,
    pub storage: Storage,
    pub reading: Reading,
}

/// How a case was read, where its page allows another reading too.
#[derive(Clone)]
pub enum Reading {
    Plain,
    /// A sample, with the text below its answer.
    Sample {
        below: String,
        flaw: Option<SampleFlaw>,
    },
    /// A row of a table whose header has the parameters in another order.
    ByPosition {
        by_name: Case,
    },
}

#[derive(Clone)]
pub enum Storage {
    Files {
        input: PathBuf,
        answer: Option<PathBuf>,
    },
    /// An example or a shipped case. `location` says which, as in "examples.txt, row 2".
    Memory {
        location: String,
        case: Case,
    },
}

impl NamedCase {
    pub(super) fn of_files(files: CaseFiles, place: &Place, owner: Owner) -> NamedCase {
        let CaseFiles { name, input, answer } = files;
        let storage = Storage::Files { input, answer };
        NamedCase {
            name,
            source: place.title(),
            owner,
            is_example: false,
            storage,
            reading: Reading::Plain,
        }
    }

    /// An input file that the user has named, with the answer beside it if there is one.
    pub fn of_file(path: &Path) -> Result<NamedCase> {
        let real = real_path(path).cannot("read", path)?;
        let place = Place::shared(path.parent().unwrap_or(path), Subfolders::Ignored);
        let beside = case_files::list(&place).map(|listing| listing.cases).unwrap_or_default();
        let is_same = |files: &CaseFiles| real_path(&files.input).is_ok_and(|own| own == real);
        let answer = beside.into_iter().find(is_same).and_then(|files| files.answer);
        let answer =
            answer.or(Some(path.with_extension("out")).filter(|own| own != path && own.is_file()));
        let files = CaseFiles { name: path.into(), input: path.into(), answer };
        Ok(NamedCase::of_files(files, &place, Owner::Solution))
    }

    /// An input that the user has pasted.
    pub fn of_paste(input: Vec<u8>) -> NamedCase {
        let storage = Storage::Memory {
            location: "the pasted input".into(),
            case: Case { input, answer: None },
        };
        NamedCase {
            name: "-".into(),
            source: "stdin".into(),
            is_example: false,
            owner: Owner::Solution,
            storage,
            reading: Reading::Plain,
        }
    }

    /// The case's text. Unless `exact`, it is cleaned of what Windows adds.
    pub fn read(&self, exact: bool) -> Result<Case> {
        match &self.storage {
            Storage::Memory { case, .. } => Ok(case.clone()),
            Storage::Files { input, answer } => Ok(Case {
                input: read_file(input, exact)?,
                answer: answer.as_ref().map(|answer| read_file(answer, exact)).transpose()?,
            }),
        }
    }

    /// Where a user finds the input, fit to show.
    pub fn shown_location(&self) -> String {
        match &self.storage {
            Storage::Memory { location, .. } => location.clone(),
            Storage::Files { input, .. } => shown(input),
        }
    }

    /// Whether `stress` saved it as a WA. With no answer, only a checker can have rejected it.
    pub fn was_saved_as_wrong(&self) -> bool {
        let name = self.input_file().and_then(Path::file_name).unwrap_or_default();
        name.as_encoded_bytes().starts_with(b"stress-wa-")
    }

    pub fn has_answer(&self) -> bool {
        !matches!(self.storage, Storage::Files { answer: None, .. })
    }

    pub fn input_bytes(&self) -> u64 {
        match &self.storage {
            Storage::Memory { case, .. } => case.input.len() as u64,
            Storage::Files { input, .. } => input.metadata().map_or(0, |file| file.len()),
        }
    }

    pub fn input_file(&self) -> Option<&Path> {
        match &self.storage {
            Storage::Memory { .. } => None,
            Storage::Files { input, .. } => Some(input),
        }
    }
}

/// One file of a case. Unless `exact`, it is cleaned of what Windows adds.
pub fn read_file(path: &Path, exact: bool) -> Result<Vec<u8>> {
    if !path.metadata().cannot("read", path)?.is_file() {
        return fault(format!("{} is not a regular file", shown(path)));
    }
    let bytes = fs::read(path).cannot("read", path)?;
    Ok(if exact { bytes } else { cleaned(bytes) })
}
