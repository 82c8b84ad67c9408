//! A problem as plain values, and the programs that are built from them.

use super::checkout::Checkout;
use super::location::Location;
use super::place::{Folder, STRESS_FOLDER};
use super::supplier::Supplier;
use crate::base::error::{Result, fault};
use crate::base::text::shown;
use crate::judge::{Comparison, Format, Judge, NamedFiles, Preparation, Rule, StyleHints};
use crate::languages::{Language, Role, Style};
use crate::process::system::shell_quoted;
use crate::process::{Limits, Runner};
use std::path::{Path, PathBuf};

/// What flags can say of a problem.
#[derive(Clone, Default)]
pub struct Settings {
    pub limits: Limits,
    /// `None` to tell from the file.
    pub style: Option<Style>,
    pub debug: bool,
    pub comparison: Comparison,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    /// Whether it cannot be judged without an interactor.
    pub is_interactive: bool,
    pub files: NamedFiles,
}

pub struct Problem {
    pub name: String,
    pub solution: PathBuf,
    pub folder: Option<Folder>,
    pub supplier: Option<&'static dyn Supplier>,
    pub settings: Settings,
}

impl Problem {
    pub fn new(location: Location, settings: Settings) -> Problem {
        let Location { name, solution, folder, supplier } = location;
        Problem { name, solution, folder, supplier, settings }
    }

    /// Its name, fit to show.
    pub fn title(&self) -> String {
        shown(&self.name)
    }

    /// For a command that cannot do without one.
    pub fn needed_folder(&self) -> Result<&Folder> {
        if let Some(folder) = &self.folder {
            return Ok(folder);
        }
        self.refuse_two_files()?;
        Checkout::needed("for its cases; or give --dir DIR")?.refuse_unknown(&self.name)
    }

    /// A source file in the place of `PROBLEM` is most likely one of two that are to be compared.
    pub fn refuse_two_files(&self) -> Result<()> {
        if self.folder.is_some() || Language::of(self.name.as_ref()).is_none() {
            return Ok(());
        }
        let (own, other) = (shell_quoted(&self.name), shell_quoted(&self.solution));
        fault(format!(
            "one solution is judged at a time. To compare two, use: ojkit stress {own} --ref {other}"
        ))
    }

    pub fn format(&self) -> Option<&'static dyn Format> {
        self.supplier.map(|supplier| supplier as &dyn Format)
    }

    /// How its solution is built.
    pub fn preparation(&self) -> Preparation<'_> {
        let Settings { limits, style, debug, ref files, .. } = self.settings;
        // A function has no dialogue and no files.
        let has_files = files.input.is_some() || files.output.is_some();
        let style = style.or((has_files || self.is_interactive()).then_some(Style::Stdin));
        Preparation {
            limits,
            style,
            debug,
            format: self.format(),
            files: Some(files),
            ..Preparation::default()
        }
    }

    pub fn is_interactive(&self) -> bool {
        self.settings.is_interactive || !matches!(self.interactor(), Ok(None))
    }

    fn interactor(&self) -> Result<Option<PathBuf>> {
        self.helper(Role::Interactor, self.settings.interactor.as_deref())
    }

    /// The file that a flag has `named`, or else the one in the folder.
    pub fn helper(&self, role: Role, named: Option<&Path>) -> Result<Option<PathBuf>> {
        match (named, &self.folder) {
            (None, Some(folder)) => folder.helper(role),
            _ => Ok(named.map(PathBuf::from)),
        }
    }

    /// A flag that says how to compare turns the folder's checker off.
    pub fn judge(&self, runner: &Runner) -> Result<Judge> {
        let build = |role: Role, path: PathBuf| {
            self.preparation().helper(role, &path, StyleHints::default(), runner)
        };
        let interactor =
            self.interactor()?.map(|path| build(Role::Interactor, path)).transpose()?;
        if interactor.is_none() && self.settings.is_interactive {
            let folder = self.folder.as_ref().map_or(STRESS_FOLDER.into(), Folder::stress);
            return fault(format!(
                "{} is interactive, so it needs {}/interactor.* or --interactor FILE. To play the judge by hand: ojkit run {}",
                self.title(),
                shown(folder),
                shell_quoted(&self.solution)
            ));
        }
        let Settings { comparison, ref checker, .. } = self.settings;
        let has_own_rule = comparison != Comparison::default();
        let checker =
            if has_own_rule { None } else { self.helper(Role::Checker, checker.as_deref())? };
        let rule = match checker {
            Some(path) => Rule::Checker(Box::new(build(Role::Checker, path)?)),
            None => Rule::Compare(comparison),
        };
        Ok(Judge { rule, interactor })
    }
}
