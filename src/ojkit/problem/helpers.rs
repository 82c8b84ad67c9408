//! Finds a problem's helper programs: its generator, validator, reference, checker and interactor.

use super::ownership::Owner;
use super::place::Place;
use super::resolve::Problem;
use super::settings::Settings;
use crate::base::files::entries;
use crate::judge::Comparison;
use crate::languages::{Language, Role, read_source, unsupported};
use crate::process::system::real_path;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// How the names of programs start that are for another role than the reference's.
const NO_REFERENCES: [&str; 4] = ["gen", "valid", "check", "interact"];

/// The source file of a helper.
pub struct HelperFile {
    pub role: Role,
    pub path: PathBuf,
    pub owner: Owner,
}

/// For each role that is of use, the file that a flag names, or else those in the nearest `stress/`
/// that has any. A built-in problem has a generator and a reference of its own.
pub fn find(places: &[Place], settings: &Settings, is_built_in: bool) -> Vec<HelperFile> {
    let named_or_nearest = |role: Role, named: &[PathBuf], places: &[Place]| match named {
        [] => nearest(role, places),
        _ => named
            .iter()
            .map(|path| HelperFile { role, path: path.clone(), owner: Owner::Solution })
            .collect(),
    };
    let places_for_inputs = if is_built_in { &[] } else { places };

    let mut helpers = named_or_nearest(Role::Interactor, settings.interactor.as_slice(), places);
    helpers.extend(named_or_nearest(Role::Reference, &settings.references, places_for_inputs));
    helpers.extend(named_or_nearest(
        Role::Generator,
        settings.generator.as_slice(),
        places_for_inputs,
    ));
    helpers.extend(named_or_nearest(
        Role::Validator,
        settings.validator.as_slice(),
        places_for_inputs,
    ));
    // A flag that says how to compare turns the checker off.
    if settings.comparison == Comparison::default() {
        helpers.extend(named_or_nearest(Role::Checker, settings.checker.as_slice(), places));
    }
    helpers
}

fn nearest(role: Role, places: &[Place]) -> Vec<HelperFile> {
    for place in places {
        let mut files = entries(&place.stress()).unwrap_or_default();
        files.retain(|file| file.file_stem() == Some(role.stem().as_ref()) && is_source(file));
        // One that the kit does not build is taken only so that the user is told.
        if files.iter().any(|file| Language::of(file).is_some()) {
            files.retain(|file| Language::of(file).is_some());
        }
        if !files.is_empty() {
            let owner = if place.is_own { Owner::Solution } else { Owner::Loose };
            return files.into_iter().map(|path| HelperFile { role, path, owner }).collect();
        }
    }
    Vec::new()
}

impl Problem {
    /// The programs in `stress/` that may have been meant as the reference: no role has their name,
    /// and no helper imports them.
    pub fn unused_helpers(&self) -> Vec<PathBuf> {
        let used: Vec<&Path> =
            self.helpers.iter().map(|helper| &*helper.path).chain([&*self.solution]).collect();
        let sources: String = used.iter().filter_map(|file| read_source(file).ok()).collect();
        let words: HashSet<&str> = sources
            .lines()
            .filter(|line| is_import(line))
            .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .collect();
        let is_unused = |file: &PathBuf| {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            // As in brute.exe, or in the brute.py.txt that Notepad saves.
            (is_source(file) || stem.starts_with(Role::Reference.stem()))
                && !NO_REFERENCES.iter().any(|start| stem.to_lowercase().starts_with(start))
                && !words.contains(&*stem)
                && !used.iter().any(|own| real_path(own).ok() == real_path(file).ok())
        };
        let places = self.places.iter().filter(|place| place.is_own || !self.doubts_loose_files());
        places
            .flat_map(|place| entries(&place.stress()).unwrap_or_default())
            .filter(is_unused)
            .collect()
    }
}

/// Whether a program's name says that it is no solution, as `gen.py` and `checker.cpp` do.
pub fn has_helpers_name(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let first_word = stem.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    let roles =
        [Role::Generator, Role::Reference, Role::Validator, Role::Checker, Role::Interactor];
    roles.into_iter().any(|role| [role.stem(), role.name()].contains(&first_word))
}

fn is_import(line: &str) -> bool {
    ["import ", "require(", "include"].iter().any(|word| line.contains(word))
        || line.starts_with("mod ") && !line.contains('=')
}

fn is_source(file: &Path) -> bool {
    Language::of(file).is_some() || unsupported::is_source(file)
}
