//! Turns `FILE` or `PROBLEM [SOLUTION]` into a name, a solution and a folder.

use super::case_files::{self, Depth};
use super::checkout::Checkout;
use super::page_file::PageFile;
use super::place::{Folder, FolderKind};
use super::supplier::Supplier;
use crate::base::error::{Result, fault};
use crate::base::files::{folder_of, inside};
use crate::base::text::shown;
use crate::languages::Language;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};

pub struct Location {
    pub name: String,
    pub solution: PathBuf,
    /// `None` for a problem that is known only by its name, outside a checkout that has it.
    pub folder: Option<Folder>,
    pub supplier: Option<&'static dyn Supplier>,
}

type FindSupplier = fn(&str) -> Option<&'static dyn Supplier>;

impl Location {
    /// A problem's name wins over a file's.
    pub fn of(operands: &[OsString], find_supplier: FindSupplier) -> Result<Location> {
        let first = Path::new(&operands[0]);
        let name = first.to_string_lossy();
        let is_problem = find_supplier(&name).is_some()
            || Checkout::find().is_some_and(|own| own.has_problem(&name));
        let looks_like_file =
            first.is_file() || Language::of(first).is_some() || name.contains(path::is_separator);
        if operands.len() == 1 && looks_like_file && !is_problem {
            return Location::of_file(first, find_supplier);
        }
        let supplier = find_supplier(&name);
        let solution = match operands.get(1) {
            Some(path) => path.into(),
            None => solver_of(&name, is_problem)?,
        };
        let checkout = Checkout::find().filter(|_| is_problem);
        let folder = checkout.map(|checkout| folder_in(&checkout, first.as_os_str(), supplier));
        Ok(Location { name: name.into(), solution, folder, supplier })
    }

    fn of_file(file: &Path, find_supplier: FindSupplier) -> Result<Location> {
        if !file.exists() {
            return fault(format!("cannot read {}: there is no such file", shown(file)));
        }
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let supplier = find_supplier(&name);
        Ok(Location {
            name,
            solution: file.into(),
            folder: Some(folder_beside(file, supplier)),
            supplier,
        })
    }

    /// With the folder that the user has named, if any.
    pub fn in_folder(self, given: Option<&Path>) -> Location {
        let given = given.map(|path| Folder::new(path.into(), FolderKind::Given));
        Location { folder: given.or(self.folder), ..self }
    }
}

fn solver_of(problem: &str, is_known: bool) -> Result<PathBuf> {
    let checkout = Checkout::needed("for its solvers; name a SOLUTION file")?;
    if !is_known {
        return checkout.refuse_unknown(problem);
    }
    let path = checkout.solver(problem);
    if !path.is_file() {
        return fault(format!("there is no solver {}; name a SOLUTION file", shown(path)));
    }
    Ok(path)
}

fn folder_in(checkout: &Checkout, problem: &OsStr, supplier: Option<&dyn Supplier>) -> Folder {
    let owns_loose_cases = supplier.is_some_and(Supplier::owns_loose_cases);
    let loose = owns_loose_cases.then(|| checkout.path("testdata"));
    Folder { loose, ..Folder::new(checkout.cases_folder(problem), FolderKind::Named) }
}

/// The first of `testdata/STEM`, `test` and the file's own folder that exists.
fn folder_beside(file: &Path, supplier: Option<&dyn Supplier>) -> Folder {
    let home = folder_of(file);
    let stem = file.file_stem().unwrap_or_default();
    let named = inside(&inside(home, "testdata"), stem);
    if let Some(checkout) = Checkout::around(home) {
        let folder = folder_in(&checkout, stem, supplier);
        let is_named = named
            .canonicalize()
            .is_ok_and(|named| folder.path.canonicalize().is_ok_and(|own| own == named));
        if checkout.is_solver(file) && folder.path.is_dir() || is_named {
            return folder;
        }
    }
    let usual = [
        Folder::new(named, FolderKind::Named),
        Folder::new(inside(home, "test"), FolderKind::Test),
    ];
    let existing = usual.into_iter().find(|folder| folder.path.is_dir());
    existing
        .or_else(|| other_tools_folder(home))
        .unwrap_or_else(|| Folder::new(home.into(), FolderKind::Own))
}

/// A folder of such a name may hold anything, so it counts only if it has pairs and `home` has no cases.
fn other_tools_folder(home: &Path) -> Option<Folder> {
    let has_pairs = |path: &Path| {
        case_files::find(path, Depth::Beside).is_ok_and(|listing| !listing.pairs.is_empty())
    };
    let path = ["tests", "samples", "testcases"]
        .into_iter()
        .map(|name| inside(home, name))
        .find(|path| has_pairs(path))?;
    let has_examples = !PageFile::all_in(&Folder::new(home.into(), FolderKind::Own)).is_empty();
    (!has_pairs(home) && !has_examples).then(|| Folder::new(path, FolderKind::Test))
}
