//! Finds a problem's helper programs: its generators, validator, reference, checker and interactor.

use super::ownership::Owner;
use super::place::Place;
use super::resolve::Problem;
use super::settings::Settings;
use crate::base::files::entries;
use crate::judge::Comparison;
use crate::languages::{Language, Role, read_source, unsupported};
use crate::process::system::real_path;
use crate::spec::draft::Draft;
use std::borrow::Cow;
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
    helpers.extend(named_or_nearest(Role::Generator, &settings.generators, places_for_inputs));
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
        let files = files_for(role, &place.stress());
        if !files.is_empty() {
            let owner = if place.is_own { Owner::Solution } else { Owner::Loose };
            return files.into_iter().map(|path| HelperFile { role, path, owner }).collect();
        }
    }
    Vec::new()
}

/// The source files in a folder that are named for a role.
fn files_for(role: Role, folder: &Path) -> Vec<PathBuf> {
    let mut sources = entries(folder).unwrap_or_default();
    sources.retain(|file| is_source(file));
    let is_named = |file: &&PathBuf| {
        stem_of(file) == role.stem()
            || role == Role::Generator && is_further_generator(file, &sources)
    };
    let mut files: Vec<PathBuf> = sources.iter().filter(is_named).cloned().collect();
    // The others are taken only so that the user is told what is wrong with them.
    let is_usable = |file: &PathBuf| Language::of(file).is_some() && !is_generator_template(file);
    if files.iter().any(is_usable) {
        files.retain(is_usable);
    }
    files
}

/// Whether a file is the template of a generator, as `new` or a draft has written it.
fn is_generator_template(file: &Path) -> bool {
    let Ok(source) = read_source(file) else { return false };
    source.lines().eq(Language::GENERATOR_TEMPLATE.lines())
        || Draft::recognise(source).is_some_and(|draft| draft.is_unfilled())
}

/// Whether a file such as `gen_tree.py` is a generator, and not a library that a neighbour imports.
fn is_further_generator(file: &Path, neighbours: &[PathBuf]) -> bool {
    let others = neighbours.iter().map(PathBuf::as_path).filter(|&other| other != file);
    stem_of(file).to_lowercase().starts_with(Role::Generator.stem())
        && !imported_names(others).contains(&*stem_of(file))
}

impl Problem {
    pub fn generators(&self) -> Vec<&Path> {
        let generators = self.helpers.iter().filter(|helper| helper.role == Role::Generator);
        generators.map(|helper| helper.path.as_path()).collect()
    }

    /// The programs in `stress/` that may have been meant as the reference: no role has their name,
    /// and no helper imports them.
    pub fn unused_helpers(&self) -> Vec<PathBuf> {
        let used: Vec<&Path> =
            self.helpers.iter().map(|helper| &*helper.path).chain([&*self.solution]).collect();
        let imported = imported_names(used.iter().copied());
        let is_unused = |file: &PathBuf| {
            let stem = stem_of(file);
            // As in brute.exe, or in the brute.py.txt that Notepad saves.
            (is_source(file) || stem.starts_with(Role::Reference.stem()))
                && !NO_REFERENCES.iter().any(|start| stem.to_lowercase().starts_with(start))
                && !imported.contains(&*stem)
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
    let stem = stem_of(file).to_lowercase();
    let first_word = stem.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    let roles =
        [Role::Generator, Role::Reference, Role::Validator, Role::Checker, Role::Interactor];
    roles.into_iter().any(|role| [role.stem(), role.name()].contains(&first_word))
}

fn stem_of(file: &Path) -> Cow<'_, str> {
    file.file_stem().unwrap_or_default().to_string_lossy()
}

/// The words in the lines with which some source files import others.
fn imported_names<'a>(files: impl Iterator<Item = &'a Path>) -> HashSet<String> {
    let sources = Vec::from_iter(files.filter_map(|file| read_source(file).ok()));
    let imports = sources.iter().flat_map(|source| source.lines()).filter(|line| is_import(line));
    let words = imports.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.map(String::from).collect()
}

fn is_import(line: &str) -> bool {
    ["import ", "require(", "include"].iter().any(|word| line.contains(word))
        || line.starts_with("mod ") && !line.contains('=')
}

fn is_source(file: &Path) -> bool {
    Language::of(file).is_some() || unsupported::is_source(file)
}
