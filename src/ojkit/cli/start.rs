//! Where a new problem goes, and the files that it starts with.

use super::options::NewOptions;
use super::usage::invocation;
use crate::base::error::{Context, Error, Result, fault};
use crate::base::files::{create_file, entries, folder_of, is_taken};
use crate::base::text::shown;
use crate::languages::Language;
use crate::languages::unsupported;
use crate::problem::{Checkout, PageExamples, PageFile, STRESS_FOLDER, own_folder};
use crate::problem::{refuse_hiding_by_cases, refuse_hiding_by_solution};
use crate::process::system::{config_folder, shell_quoted};
use crate::value::signature::Signature;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

/// The folders that Cargo keeps beside its binaries, and the harness itself. One solver with
/// such a name would break every build.
const RESERVED: [&str; 5] = ["build", "deps", "examples", "incremental", "ojkit"];

pub struct Start {
    pub file: PathBuf,
    pub folder: PathBuf,
    /// What `check` is to be given.
    operand: PathBuf,
}

impl Start {
    /// The start for a `FILE`, or for the bare `NAME` of a solver in a checkout.
    pub fn named(name: &OsStr) -> Result<Start> {
        let file = Path::new(name);
        if file.extension().is_none() {
            let checkout = Checkout::needed("for a bare NAME; or give a FILE, such as a.cpp")?;
            return Start::solver(&name.to_string_lossy(), &checkout);
        }
        unsupported::refuse(file)?;
        if Language::of(file).is_none() {
            return fault(format!(
                "cannot start {}: the languages are {}",
                shown(name),
                Language::all_extensions()
            ));
        }
        let home = folder_of(file);
        let stem = file.file_stem().unwrap_or_default();
        match Checkout::around(home).filter(|checkout| checkout.would_build(file)) {
            Some(checkout) => Start::solver(&stem.to_string_lossy(), &checkout),
            None => Ok(Start { file: file.into(), folder: own_folder(file), operand: file.into() }),
        }
    }

    fn solver(name: &str, checkout: &Checkout) -> Result<Start> {
        let refuse = |why: &str| fault(format!("cannot call a problem '{}': {why}", shown(name)));
        let is_allowed = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        if !name.chars().all(is_allowed)
            || name.starts_with('-')
            || !(1..=60).contains(&name.chars().count())
        {
            return refuse("use 1 to 60 letters, digits, '_' or inner '-'");
        }
        let file = checkout.solver_path(name);
        if RESERVED.iter().any(|reserved| reserved.eq_ignore_ascii_case(name))
            || is_taken(&file.with_extension(""))
        {
            return refuse("Cargo needs that name");
        }
        Ok(Start { file, folder: checkout.cases_folder(name), operand: name.into() })
    }

    fn language(&self) -> Option<&'static Language> {
        Language::of(&self.file)
    }

    /// An error if the file, or the cases that come with it, would hide a case that is judged now.
    pub fn refuse_to_hide_a_case(&self, has_cases: bool) -> Result<()> {
        if has_cases {
            refuse_hiding_by_cases(&self.folder)?;
        }
        refuse_hiding_by_solution(&self.file)
    }

    /// Writes the file from the user's template, or else from the language's.
    pub fn create(&self) -> Result<()> {
        let own = self
            .file
            .extension()
            .and_then(|end| Some(config_folder()?.join("template").with_extension(end)));
        match own.filter(|path| is_taken(path)) {
            Some(path) => self.create_with(&fs::read(&path).cannot("read", path)?),
            None => self
                .create_with(self.language().map_or("", |language| language.template).as_bytes()),
        }
    }

    pub fn create_with(&self, source: &[u8]) -> Result<()> {
        create_file(&self.file, source)?;
        fs::create_dir_all(&self.folder)
            .inspect_err(|_| _ = fs::remove_file(&self.file))
            .cannot("create", &self.folder)
    }

    /// Saves the page, and starts the file from its table if it has one. Gives a line for each.
    pub fn create_from_page(&self, page: &str, source: &Path) -> Result<String> {
        let function = match PageFile::of_paste(page, source)?.examples {
            PageExamples::Tables(tables) => {
                Some(tables.signature().map_err(|why| Error::Fault(why).about(&shown(source)))?)
            }
            PageExamples::Unreadable(message) => return fault(message),
            _ => None,
        };
        let stub = function.as_ref().map(|function| self.stub(function)).transpose()?;
        let saved = self.save_page(page)?;
        if is_taken(&self.file) {
            return Ok(saved);
        }
        let Some(stub) = stub else {
            return self.create().map(|()| format!("{saved}{}: started\n", shown(&self.file)));
        };
        self.create_with(stub.as_bytes())?;
        Ok(format!("{saved}{}: started with solution and its parameters\n", shown(&self.file)))
    }

    /// Saves the page, unless it is there already, as it is for a second language. Gives a line.
    fn save_page(&self, page: &str) -> Result<String> {
        let path = self.folder.join(PageFile::NAME);
        if !is_taken(&path) {
            return create_file(&path, page.as_bytes())
                .map(|()| format!("{}: saved\n", shown(path)));
        }
        if !PageFile::read(&path)?.split_whitespace().eq(page.split_whitespace()) {
            return fault(format!(
                "{} already exists, and holds another page. To replace it, delete it first; to keep it, leave out --examples",
                shown(path)
            ));
        }
        Ok(format!("{}: already there\n", shown(path)))
    }

    fn stub(&self, function: &Signature) -> Result<String> {
        match self.language().and_then(|language| language.stub) {
            Some(stub) => Ok(stub(function)),
            None => fault(format!(
                "the examples are for a function called solution in {}",
                Language::all_with_drivers()
            )),
        }
    }

    /// Writes the helpers that are asked for, unless there is one. Gives a line for each.
    pub fn create_helpers(&self, options: &NewOptions) -> Result<String> {
        let folder = self.folder.join(STRESS_FOLDER);
        let present = entries(&folder).unwrap_or_default();
        let mut lines = String::new();
        let for_stress = Language::HELPER_TEMPLATES.into_iter().filter(|_| options.helpers);
        for (name, text) in for_stress.chain(options.checker.then_some(Language::CHECKER_TEMPLATE))
        {
            let path = folder.join(name);
            if present.iter().all(|other| other.file_stem() != path.file_stem()) {
                create_file(&path, text.as_bytes())?;
                lines += &format!("{}: its comments say what to write\n", shown(path));
            }
        }
        Ok(lines)
    }

    pub fn next_step(&self) -> String {
        format!(
            "Write your solution, then judge it: {} {}\n",
            invocation("check"),
            shell_quoted(&self.operand)
        )
    }
}
