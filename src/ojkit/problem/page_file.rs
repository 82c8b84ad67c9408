//! Files that hold what was pasted or saved from a problem's page.

use super::place::Folder;
use crate::base::error::{Context, Error, Result, fault};
use crate::base::files::read_limited;
use crate::base::text::shown;
use crate::page::limits;
use crate::page::samples::{self, Sample};
use crate::page::table::{self, Tables};
use crate::value::literal::Parsed;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

const USUAL_NAMES: [&str; 2] = [PageFile::NAME, "examples.md"];
const README: &str = "README.md";

pub struct PageFile {
    pub path: PathBuf,
    pub content: Content,
    /// A README need not be about examples, so it is no loss if nothing of it is judged.
    pub is_readme: bool,
}

pub enum Content {
    Tables(Tables),
    /// Those of a stdin problem.
    Samples(Parsed<Vec<Sample>>),
    /// With the reason. That only matters to a solution that would have used the file.
    Unreadable(String),
}

impl PageFile {
    pub const NAME: &str = "examples.txt";

    /// `examples.txt` and `examples.md`, or else a README that has examples.
    pub fn all_in(folder: &Folder) -> Vec<PageFile> {
        let usual = folder.files_called(&USUAL_NAMES);
        if usual.is_empty() {
            return folder
                .files_called(&[README])
                .pop()
                .and_then(PageFile::readme)
                .into_iter()
                .collect();
        }
        let open = |path: PathBuf| {
            PageFile::open(&path).unwrap_or_else(|error| unreadable(path, error, false))
        };
        usual.into_iter().map(open).collect()
    }

    fn open(path: &Path) -> Result<PageFile> {
        PageFile::of_text(&PageFile::text_of(File::open(path).cannot("read", path)?, path)?, path)
    }

    pub fn text_of(source: impl Read, path: &Path) -> Result<String> {
        read_limited(source, path, table::MAX_MIB)
    }

    pub fn of_text(text: &str, path: &Path) -> Result<PageFile> {
        let Some(content) =
            Content::samples_in(text).or_else(|| Tables::find(text, false).map(Content::Tables))
        else {
            return fault(format!(
                "{}: no example table; it needs a row for each example, with the arguments and then the result. \
                 Samples of stdin need their headings, such as 예제 입력 1 and 예제 출력 1",
                shown(path)
            ));
        };
        Ok(PageFile { path: path.into(), content, is_readme: false })
    }

    /// One that has no examples, or is no text, is not about us.
    fn readme(path: PathBuf) -> Option<PageFile> {
        let file = File::open(&path).ok()?;
        let is_too_long = file.metadata().ok()?.len() > table::MAX_MIB << 20;
        match PageFile::text_of(file, &path) {
            Ok(text) => {
                Some(PageFile { content: Content::of_statement(&text)?, path, is_readme: true })
            }
            Err(error) => is_too_long.then(|| unreadable(path, error, true)),
        }
    }

    /// The lines that state the problem's limits, from the first of the folder's pages that has any.
    pub fn limits_in(folder: &Folder) -> Vec<String> {
        let pages =
            [USUAL_NAMES.as_slice(), &[README]].map(|names| folder.files_called(names)).concat();
        let text = |path: &PathBuf| PageFile::text_of(File::open(path).ok()?, path).ok();
        pages
            .iter()
            .filter_map(text)
            .map(|page| limits::find(&page))
            .find(|lines| !lines.is_empty())
            .unwrap_or_default()
    }
}

impl Content {
    /// Only what a heading or a column's name marks as examples.
    fn of_statement(text: &str) -> Option<Content> {
        Content::samples_in(text).or_else(|| Tables::find(text, true).map(Content::Tables))
    }

    /// A page with samples may have a table of its limits, and an input can look like a table too.
    /// So only a table that is plainly of examples wins over them.
    fn samples_in(text: &str) -> Option<Content> {
        let samples = samples::find(text)?;
        let has_examples =
            Tables::find(text, true).is_some_and(|tables| tables.is_plainly_of_examples());
        (!has_examples).then_some(Content::Samples(samples))
    }

    pub fn is_samples(&self) -> bool {
        matches!(self, Content::Samples(_))
    }
}

fn unreadable(path: PathBuf, error: Error, is_readme: bool) -> PageFile {
    PageFile { path, content: Content::Unreadable(error.to_string()), is_readme }
}
