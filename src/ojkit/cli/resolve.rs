//! Joins the command line with the flags that a problem remembers, and resolves the problem.

use super::flags::{self, Flag};
use super::options::{Options, has_site};
use super::terminal::{named_examples, tell};
use super::usage::Usage;
use super::words::{Given, Words};
use crate::base::error::{Context, Result, fault};
use crate::base::files::read_limited;
use crate::base::text::{shown, words};
use crate::builtin;
use crate::problem::{Location, Place, Problem};
use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};

/// The file in which a problem remembers flags.
pub const FLAGS_FILE: &str = ".ojkit";

/// The problem that `FILE` or `PROBLEM [SOLUTION]` names, and all the options that hold for it.
pub fn resolve(
    operands: &[OsString],
    typed: &Options,
    usage: &Usage,
) -> Result<(Problem, Options)> {
    let mut location = Location::of(operands, builtin::shipped)?;
    if let Some(folder) = &typed.folder {
        location.keep_only(folder);
    }
    let mut options = typed.clone();
    let loose_rules = follow_nearest_flags_file(&mut location, &mut options, usage)?;
    require_named_folder(&options)?;

    let page = named_examples(options.examples.as_deref())?;
    options.settings.has_one_page = typed.examples.is_some();
    let problem = Problem::resolve(location, options.settings.clone(), page)?;
    match loose_rules {
        // Another problem's tolerance or checker could pass a wrong output.
        Some(file) if problem.doubts_loose_files() => fault(problem.doubt_about(&[shown(file)])),
        _ => Ok((problem, options)),
    }
}

/// Adds the flags of the nearest `.ojkit` to the options, and its `--dir` to the places. Gives the
/// file if it is loose and sets a rule that suits only one problem.
fn follow_nearest_flags_file(
    location: &mut Location,
    options: &mut Options,
    usage: &Usage,
) -> Result<Option<PathBuf>> {
    let flags_file = |place: &Place| place.path.join(FLAGS_FILE);
    let Some(index) = location.places.iter().position(|place| flags_file(place).is_file()) else {
        return Ok(None);
    };
    let (path, is_own) = (flags_file(&location.places[index]), location.places[index].is_own);
    let flags = take_remembered(options, usage, &path)?;
    if let Some(folder) = &options.folder
        && flags.contains(&Flag::Dir)
    {
        location.add_before(index, folder);
    }
    let has_rules = !flags.into_iter().all(Flag::suits_any_problem);
    Ok((has_rules && !is_own).then_some(path))
}

/// An error if the folder of `--dir` is missing, unless `--save` is going to make it.
fn require_named_folder(options: &Options) -> Result<()> {
    match &options.folder {
        Some(folder) if !folder.is_dir() && (folder.exists() || !options.stress.save) => {
            fault(format!("cannot read {}: there is no such folder", shown(folder)))
        }
        _ => Ok(()),
    }
}

/// Adds a file's flags, but for those of other commands, and those that the command line overrules.
/// Shows and gives those that it has added. A flag may name a program, so this comes before any run.
fn take_remembered(options: &mut Options, usage: &Usage, path: &Path) -> Result<Vec<Flag>> {
    let mut flags = read_flags(path)?;
    let are_beside_site = has_site(&flags);
    flags.retain(|&Given { flag, .. }| {
        let overrules = |typed: &Given| typed.flag == flag || typed.flag.excludes(flag);
        usage.takes(flag) && !options.typed.iter().any(overrules)
    });
    options.take(&flags, are_beside_site)?;
    if flags.iter().any(|given| !options.is_brief || given.flag.takes_path()) {
        let words: Vec<String> = flags.iter().map(Given::typed).collect();
        // The stdout of `run`, which has no JSON, is the program's alone.
        let is_stdout_taken = options.json || !usage.takes(Flag::Json);
        tell(is_stdout_taken, &format!("from {}: {}\n", shown(path), words.join(" ")))?;
    }
    Ok(flags.iter().map(|given| given.flag).collect())
}

fn read_flags(path: &Path) -> Result<Vec<Given>> {
    let folder = path.parent().unwrap_or(path);
    let text = read_limited(File::open(path).cannot("read", path)?, path, 1)?;
    let mut flags = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let origin = format!("{}: line {number}", shown(path));
        for mut given in flags_in(line).map_err(|error| error.about(&origin))? {
            if given.flag.takes_path() {
                given.value = folder.join(&given.value).into();
            }
            flags.push(Given { origin: Some(origin.clone()), ..given });
        }
    }
    Ok(flags)
}

fn flags_in(line: &str) -> Result<Vec<Given>> {
    let words = Words::parse(words(line).or_else(fault)?.into_iter().map(Into::into), flags::ALL)?;
    if words.asks_for_help {
        return fault("--help does not belong here");
    }
    if let Some(word) = words.operands.first() {
        return fault(format!("expected a flag, found {}", shown(word)));
    }
    match words.flags.iter().find(|given| given.flag.is_for_one_run()) {
        Some(given) => given.refuse("only goes on the command line"),
        None => Ok(words.flags),
    }
}
