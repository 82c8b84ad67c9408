//! Finds the pairs in a folder. `names` has the rule for their names.

use super::case_names::{CaseFileName, CaseHalf, marked, without_text_ending};
use super::named_case::{NamedCase, Storage};
use super::place::STRESS_FOLDER;
use crate::base::error::{Result, fault};
use crate::base::files::{entries, inside};
use crate::base::text::shown;
use crate::process::system::{is_executable, os_string};
use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Polygon's answer to the input `NAME` is `NAME.a`.
const POLYGON_ENDING: &[u8] = b".a";

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// Subfolders are never opened.
    Flat,
    /// Only a pair of folders such as `in` and `out` is opened, if there are no other cases.
    Beside,
    /// Subfolders are judged if the folder has no `NAME.in` of its own, and named otherwise.
    Downwards,
}

#[derive(Default)]
pub struct Listing {
    pub pairs: Vec<NamedCase>,
    /// Inputs whose answer is missing.
    pub unanswered: Vec<NamedCase>,
    pub lone_answers: Vec<PathBuf>,
    /// Files that look like cases.
    pub left_out: Vec<PathBuf>,
}

/// The files that share a key, the best of each side first.
#[derive(Default)]
struct Group {
    label: Vec<u8>,
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
    is_surely_a_case: bool,
}

type Groups = BTreeMap<Vec<u8>, Group>;

pub fn find(folder: &Path, depth: Depth) -> Result<Listing> {
    let groups = groups_in(folder)?;
    let has_sure_pairs = groups.values().any(|group| group.is_surely_a_case && group.is_whole());
    let mut own = Listing::of(groups, Path::new(""));
    match depth {
        Depth::Beside if own.pairs.is_empty() => {
            // A folder called `input` may be anything here, so only whole pairs count.
            let found = in_paired_folders(&mut subfolders(folder)?, Path::new(""));
            own.pairs = found.unwrap_or_default().pairs;
        }
        Depth::Flat | Depth::Beside => {}
        Depth::Downwards => {
            let below = below(folder, Path::new(""), &mut HashSet::new());
            if has_sure_pairs {
                own.left_out.extend(
                    below
                        .unwrap_or_default()
                        .pairs
                        .iter()
                        .filter_map(|case| Some(case.input_file()?.into())),
                );
            } else {
                own.append(below?);
            }
        }
    }
    Ok(own)
}

impl Listing {
    fn of(groups: Groups, prefix: &Path) -> Listing {
        let has_others = groups.values().filter(|group| group.is_whole()).count() > 1;
        let mut listing = Listing::default();
        for (key, group) in groups {
            // Beside real cases, `input.txt` and `output.txt` are what a program has read and written.
            if key == b"/" && has_others {
                listing.left_out.extend(group.inputs);
            } else {
                listing.add(group, prefix);
            }
        }
        listing
    }

    fn add(&mut self, group: Group, prefix: &Path) {
        let mut inputs = group.inputs.into_iter();
        let mut answers = group.answers.into_iter();
        let Some(input) = inputs.next() else {
            // `a.out` may be what a compiler has left.
            let is_answer = |file: &PathBuf| !(file.ends_with("a.out") && is_executable(file));
            self.lone_answers
                .extend(answers.next().filter(|file| group.is_surely_a_case && is_answer(file)));
            return;
        };
        let mut name: OsString = inside(prefix, os_string(&group.label)).into();
        if self.pairs.iter().chain(&self.unanswered).any(|other| other.name == name) {
            name = inside(prefix, input.file_name().unwrap_or_default()).into();
        }
        match answers.next() {
            None if group.is_surely_a_case => {
                self.unanswered.push(NamedCase::without_answer(name, input))
            }
            None => self.left_out.push(input),
            answer => {
                self.pairs.push(NamedCase { name, storage: Storage::Files { input, answer } })
            }
        }
        self.left_out.extend(inputs.chain(answers));
    }

    pub fn append(&mut self, other: Listing) {
        self.pairs.extend(other.pairs);
        self.unanswered.extend(other.unanswered);
        self.lone_answers.extend(other.lone_answers);
        self.left_out.extend(other.left_out);
    }

    /// The error that half a pair is, if there is one.
    pub fn refuse_halves(&self) -> Result<()> {
        let inputs = self
            .unanswered
            .iter()
            .map(|case| format!("{} has no matching answer file", case.origin()));
        let answers = self
            .lone_answers
            .iter()
            .map(|file| format!("{} has no matching input file", shown(file)));
        let halves: Vec<String> = inputs.chain(answers).collect();
        if halves.is_empty() { Ok(()) } else { fault(halves.join("\nojkit: ")) }
    }
}

impl Group {
    fn is_whole(&self) -> bool {
        !self.inputs.is_empty() && !self.answers.is_empty()
    }

    fn add(&mut self, side: CaseHalf, file: PathBuf) {
        match side {
            CaseHalf::Input => self.inputs.push(file),
            CaseHalf::Answer => self.answers.push(file),
        }
    }
}

/// `seen` keeps a link from leading round in a circle.
fn below(folder: &Path, prefix: &Path, seen: &mut HashSet<PathBuf>) -> Result<Listing> {
    seen.extend(folder.canonicalize());
    let mut subfolders = subfolders(folder)?;
    let mut listing = in_paired_folders(&mut subfolders, prefix)?;
    for subfolder in subfolders {
        if subfolder.canonicalize().is_ok_and(|real| !seen.contains(&real)) {
            let prefix = inside(prefix, subfolder.file_name().unwrap_or_default());
            listing.append(Listing::of(groups_in(&subfolder)?, &prefix));
            listing.append(below(&subfolder, &prefix, seen)?);
        }
    }
    Ok(listing)
}

fn name_of(path: &Path) -> &[u8] {
    path.file_name().unwrap_or_default().as_encoded_bytes()
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(entries(folder)?.into_iter().filter(|path| !path.is_dir()).collect())
}

fn subfolders(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(entries(folder)?
        .into_iter()
        .filter(|path| path.is_dir() && !path.ends_with(STRESS_FOLDER))
        .collect())
}

fn groups_in(folder: &Path) -> Result<Groups> {
    let files = files_in(folder)?;
    // Backwards, so that lower case comes first.
    let mut named: Vec<(CaseFileName, &PathBuf)> =
        files.iter().rev().filter_map(|file| Some((marked(name_of(file))?, file))).collect();
    named.sort_by_key(|(name, _)| (!name.is_extension, name.rank));
    let mut groups = Groups::new();
    for (name, file) in named {
        let group = groups
            .entry(name.key)
            .or_insert_with(|| Group { label: name.label, ..Group::default() });
        group.is_surely_a_case |= name.is_extension;
        group.add(name.side, file.clone());
    }
    add_polygon_files(&mut groups, &files);
    Ok(with_letter_case_forgiven(groups))
}

fn add_polygon_files(groups: &mut Groups, files: &[PathBuf]) {
    let is_answer = |file: &&PathBuf| name_of(file).to_ascii_lowercase().ends_with(POLYGON_ENDING);
    let answers: Vec<&PathBuf> = files.iter().filter(is_answer).collect();
    let key_of = |label: &[u8]| [label, b"./"].concat();
    for input in files.iter().filter(|_| !answers.is_empty()) {
        // A `02` that has lost its `02.a` is still an input.
        let is_number = name_of(input).iter().all(u8::is_ascii_digit);
        if is_number || answers.iter().any(|answer| answer.with_extension("") == *input) {
            let label = name_of(input).to_vec();
            let group = groups.entry(key_of(&label)).or_insert(Group { label, ..Group::default() });
            group.is_surely_a_case = true;
            group.inputs.push(input.clone());
        }
    }
    // One with no input is a library.
    for answer in answers {
        if let Some(group) = groups.get_mut(&key_of(name_of(&answer.with_extension("")))) {
            group.answers.push(answer.clone());
        }
    }
}

/// Takes pairs of folders such as `in` and `out` out of `folders`, and lists their cases.
fn in_paired_folders(folders: &mut Vec<PathBuf>, prefix: &Path) -> Result<Listing> {
    let mut listing = Listing::default();
    let named: Vec<(CaseFileName, PathBuf)> =
        folders.iter().filter_map(|path| Some((marked(name_of(path))?, path.clone()))).collect();
    for (name, inputs) in named.iter().filter(|(name, _)| name.side == CaseHalf::Input) {
        let partners = named
            .iter()
            .filter(|(other, _)| other.side == CaseHalf::Answer && other.key == name.key);
        let Some((_, answers)) = partners.min_by_key(|(other, _)| other.rank) else { continue };
        let mut groups = Groups::new();
        for (side, folder) in [(CaseHalf::Input, inputs), (CaseHalf::Answer, answers)] {
            for file in files_in(folder)? {
                let own = marked(name_of(&file)).filter(|own| own.side == side || own.is_extension);
                let bare = without_text_ending(name_of(&file));
                let label = own
                    .map_or(bare.strip_suffix(POLYGON_ENDING).unwrap_or(bare).to_vec(), |own| {
                        own.label
                    });
                let new =
                    || Group { label: label.clone(), is_surely_a_case: true, ..Group::default() };
                groups.entry(label.clone()).or_insert_with(new).add(side, file);
            }
        }
        let prefix =
            if name.key == b"/" { prefix.into() } else { inside(prefix, os_string(&name.label)) };
        listing.append(Listing::of(with_letter_case_forgiven(groups), &prefix));
        folders.retain(|folder| folder != inputs && folder != answers);
    }
    Ok(listing)
}

/// Joins two halves whose names differ only in letter case, as Windows would.
fn with_letter_case_forgiven(groups: Groups) -> Groups {
    let (mut all, lone_answers): (Groups, Groups) =
        groups.into_iter().partition(|(_, group)| !group.inputs.is_empty());
    for (key, lone) in lone_answers {
        let mut unanswered = all.iter_mut().filter(|(_, group)| group.answers.is_empty());
        match unanswered.find(|(other, _)| other.eq_ignore_ascii_case(&key)) {
            Some((_, group)) => group.answers = lone.answers,
            None => _ = all.insert(key, lone),
        }
    }
    all
}
