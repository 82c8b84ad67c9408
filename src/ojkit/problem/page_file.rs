//! A file that holds what was pasted or saved from a problem's page.

use super::ownership::Owner;
use super::place::Place;
use crate::base::error::{Context, Result, fault};
use crate::base::files::read_limited;
use crate::base::text::shown;
use crate::page::rules::{PageRules, describes_an_output};
use crate::page::samples::{self, Sample};
use crate::page::site::Site;
use crate::page::table::{self, Tables};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// The names of a paste. Notepad adds `.txt` to the name that a user types.
const PASTE_NAMES: [&str; 3] = [PageFile::NAME, "examples.txt.txt", "examples.md"];
const README: &str = "README.md";

pub struct PageFile {
    pub path: PathBuf,
    pub owner: Owner,
    pub examples: PageExamples,
    /// Its whole text, if it is a problem's page.
    pub statement: String,
    pub rules: PageRules,
}

/// The examples on a page, or why it gives none.
pub enum PageExamples {
    Tables(Tables),
    /// The samples of a stdin problem.
    Samples(Vec<Sample>),
    /// The message that says why its examples cannot be read.
    Unreadable(String),
    /// A README that has no examples.
    None,
}

impl PageFile {
    pub const NAME: &str = "examples.txt";

    /// The pages in a place, as the solution's own.
    pub fn all_in(place: &Place) -> Vec<PageFile> {
        let paste = |path: PathBuf| {
            let page = PageFile::read(&path).and_then(|text| PageFile::of_paste(&text, &path));
            page.unwrap_or_else(|error| PageFile::unreadable(&path, error.to_string()))
        };
        let readmes = place.files_called(&[README]).into_iter().filter_map(PageFile::of_readme);
        place.files_called(&PASTE_NAMES).into_iter().map(paste).chain(readmes).collect()
    }

    pub fn read(path: &Path) -> Result<String> {
        PageFile::read_from(File::open(path).cannot("read", path)?, path)
    }

    pub fn read_from(source: impl Read, name: &Path) -> Result<String> {
        read_limited(source, name, table::MAX_MIB)
    }

    /// A text that is meant to hold examples, so that any table in it will do.
    pub fn of_paste(text: &str, path: &Path) -> Result<PageFile> {
        match examples_in(text, path, describes_an_output(text)) {
            Some(examples) => Ok(PageFile::new(path, text, examples)),
            None => fault(format!(
                "{}: no example table; it needs a row for each example, with the arguments and then the result. \
                 Samples of stdin need their headings, such as 예제 입력 1 and 예제 출력 1",
                shown(path)
            )),
        }
    }

    /// A README, in which only a heading or a column's name marks examples. One that is no text is
    /// no page.
    fn of_readme(path: PathBuf) -> Option<PageFile> {
        let text = match PageFile::read(&path) {
            Ok(text) => text,
            Err(error) => {
                let is_too_long = path.metadata().ok()?.len() > table::MAX_MIB << 20;
                return is_too_long.then(|| PageFile::unreadable(&path, error.to_string()));
            }
        };
        let examples = examples_in(&text, &path, true).unwrap_or(PageExamples::None);
        Some(PageFile::new(&path, &text, examples))
    }

    fn new(path: &Path, text: &str, examples: PageExamples) -> PageFile {
        // A README may be about anything, such as a whole repository.
        let is_statement = !matches!(examples, PageExamples::None) || describes_an_output(text);
        let rules = if is_statement { PageRules::find(text) } else { PageRules::default() };
        let statement = if is_statement { text.into() } else { String::new() };
        PageFile { path: path.into(), owner: Owner::Solution, examples, statement, rules }
    }

    fn unreadable(path: &Path, message: String) -> PageFile {
        PageFile::new(path, "", PageExamples::Unreadable(message))
    }

    pub fn has_examples(&self) -> bool {
        match &self.examples {
            PageExamples::Tables(_) => true,
            PageExamples::Samples(samples) => !samples.iter().all(Sample::is_cut_short),
            PageExamples::Unreadable(_) | PageExamples::None => false,
        }
    }

    pub fn is_readme(&self) -> bool {
        self.path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(README))
    }
}

/// A page's samples or its tables. `is_statement` if only a heading or a column's name marks a table.
///
/// A stdin problem's limits, its menus and its inputs can look like tables. So the page of a stdin
/// site has none, and on any other only a table that is plainly of examples wins over samples.
fn examples_in(text: &str, path: &Path, is_statement: bool) -> Option<PageExamples> {
    let may_have_tables = Site::of_layout(text).is_none();
    let tables =
        |is_statement| if may_have_tables { Tables::find(text, is_statement) } else { None };
    let has_plain_table = || tables(true).is_some_and(|tables| tables.is_plainly_of_examples());
    match samples::find(text) {
        Some(Ok(samples)) if !has_plain_table() => Some(PageExamples::Samples(samples)),
        Some(Err(why)) if !has_plain_table() => {
            Some(PageExamples::Unreadable(format!("{}: {why}", shown(path))))
        }
        _ => tables(is_statement).map(PageExamples::Tables),
    }
}
