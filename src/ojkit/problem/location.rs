//! Turns `FILE` or `PROBLEM [SOLUTION]` into a name, a solution and the places to look in.

use super::checkout::Checkout;
use super::place::{Place, Subfolders, own_folder};
use super::shipped::Shipped;
use crate::base::error::{Result, fault};
use crate::base::files::folder_of;
use crate::base::text::shown;
use crate::languages::{Language, unsupported};
use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};

/// The folder that oj makes. Some tools sort its cases into subfolders.
const TEST_FOLDER: &str = "test";
/// The folders that other tools make. A project's `tests` may hold anything.
const OTHER_FOLDERS: [&str; 3] = ["tests", "samples", "testcases"];

/// Where a problem is, before any of its files is read.
pub struct Location {
    pub name: String,
    pub solution: PathBuf,
    /// The places, nearest first; the first is the solution's own. A problem that is known only by
    /// its name, outside a checkout that has it, has none.
    pub places: Vec<Place>,
    pub built_in: Option<Shipped>,
    /// Whether the shipped cases are to be added. A checkout has them as files.
    pub has_shipped_cases: bool,
}

type FindShipped = fn(&str) -> Option<Shipped>;

impl Location {
    /// The location that a command's operands name. A problem's name wins over a file's.
    pub fn of(operands: &[OsString], find_shipped: FindShipped) -> Result<Location> {
        let first = Path::new(&operands[0]);
        let name = first.to_string_lossy();
        let built_in = find_shipped(&name);
        let checkout = Checkout::find();
        let is_problem = is_problem(&name, find_shipped);
        if operands.len() == 1 && Location::is_file(&operands[0], find_shipped) {
            let stem = first.file_stem().unwrap_or_default().to_string_lossy();
            return Location::of_file(first, find_shipped(&stem));
        }

        let solution = match operands.get(1) {
            Some(path) => path.into(),
            None => solver_of(&name, is_problem)?,
        };
        let places = match checkout {
            Some(checkout) if is_problem => places_in(&checkout, first.as_os_str(), built_in),
            _ => Vec::new(),
        };
        Ok(Location { name: name.into(), solution, places, built_in, has_shipped_cases: false })
    }

    /// Whether a command's first operand is a FILE, and no PROBLEM.
    pub fn is_file(operand: &OsStr, find_shipped: FindShipped) -> bool {
        let (path, name) = (Path::new(operand), operand.to_string_lossy());
        let looks_like_file =
            path.is_file() || Language::of(path).is_some() || name.contains(path::is_separator);
        looks_like_file && !is_problem(&name, find_shipped)
    }

    pub fn of_file(file: &Path, built_in: Option<Shipped>) -> Result<Location> {
        if !file.exists() {
            return fault(format!("cannot read {}: there is no such file", shown(file)));
        }
        unsupported::refuse(file)?;
        let stem = file.file_stem().unwrap_or_default();
        let mut places = match Checkout::around(folder_of(file)) {
            Some(checkout) if checkout.keeps_cases_of(file) => places_in(&checkout, stem, built_in),
            _ => Vec::new(),
        };
        let has_shipped_cases = built_in.is_some() && places.is_empty();
        places.extend(places_beside(file));
        let name = stem.to_string_lossy().into();
        let mut location =
            Location { name, solution: file.into(), places, built_in, has_shipped_cases };
        location.drop_repeated_places();
        Ok(location)
    }

    /// Makes the folder of `--dir` the only place.
    pub fn keep_only(&mut self, folder: &Path) {
        self.places = vec![Place::own(folder)];
        self.has_shipped_cases = false;
    }

    /// Adds the folder that a place's `.ojkit` names, right before that place. Whose the cases in it
    /// are follows from that place too.
    pub fn add_before(&mut self, index: usize, folder: &Path) {
        let place = Place { is_own: self.places[index].is_own, ..Place::own(folder) };
        self.places.insert(index, place);
        self.drop_repeated_places();
    }

    /// Keeps each folder once. A link, such as from `test` to `testdata/a`, makes two places of one.
    fn drop_repeated_places(&mut self) {
        let mut seen = HashSet::new();
        self.places.retain(|place| place.real_path().is_none_or(|real| seen.insert(real)));
    }
}

fn is_problem(name: &str, find_shipped: FindShipped) -> bool {
    find_shipped(name).is_some() || Checkout::find().is_some_and(|own| own.has_problem(name))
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

fn places_in(checkout: &Checkout, problem: &OsStr, built_in: Option<Shipped>) -> Vec<Place> {
    let mut places = vec![Place::own(&checkout.cases_folder(problem))];
    if let Some(folder) = built_in.and_then(|built_in| built_in.extra_folder) {
        places
            .push(Place { subfolders: Subfolders::Ignored, ..Place::own(&checkout.path(folder)) });
    }
    places
}

fn places_beside(file: &Path) -> Vec<Place> {
    let home = file.parent().unwrap_or(file);
    let test = Place::shared(&home.join(TEST_FOLDER), Subfolders::Searched);
    let mut places = vec![Place::own(&own_folder(file)), test];
    places.extend(OTHER_FOLDERS.map(|name| Place::shared(&home.join(name), Subfolders::Reported)));
    places.push(Place::shared(home, Subfolders::Ignored));
    places
}
