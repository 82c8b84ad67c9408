//! All the cases of a problem: its pairs, its shipped cases and its examples.

use super::case_files::{self, Depth, Listing};
use super::named_case::{self, NamedCase, Storage};
use super::ownership::Neighbours;
use super::page_file::{Content, PageFile};
use super::place::{Folder, FolderKind};
use super::resolve::Problem;
use super::supplier::Supplier;
use crate::base::error::{Result, fault};
use crate::base::files::inside;
use crate::base::text::{shown, some_of};
use crate::judge::{Case, Format, Preparation, Program, StyleHints};
use crate::page::samples::Sample;
use crate::page::table::{Example, Tables};
use crate::process::Runner;
use crate::value;
use crate::value::signature::Signature;
use std::ffi::OsString;
use std::path::Path;

/// The examples become cases only once a solution's signature has made sense of their tables.
#[derive(Default)]
pub struct Cases {
    pub listing: Listing,
    pub has_shipped: bool,
    pub example_files: Vec<PageFile>,
    /// Failures that `stress` has saved without an answer.
    pub saved_inputs: Vec<NamedCase>,
    /// The other solutions that the example files may be for.
    neighbours: Option<Neighbours>,
}

impl Cases {
    /// `named` takes the place of the folder's own examples.
    pub fn gather(problem: &Problem, named: Option<PageFile>) -> Result<Cases> {
        if problem.folder.is_none() && named.is_some() {
            return Ok(Cases { example_files: Vec::from_iter(named), ..Cases::default() });
        }
        let folder = problem.needed_folder()?;
        let mut listing = list(folder)?;
        let neighbours = (!folder.is_for_one_problem()).then(|| Neighbours::of(&problem.solution));
        if let Some(neighbours) = &neighbours {
            neighbours.leave_out_theirs(&mut listing);
        }
        let mut saved_inputs = saved_inputs(folder);
        if problem.is_interactive() {
            listing.pairs.append(&mut listing.unanswered);
            listing.pairs.append(&mut saved_inputs);
            named_case::sort(&mut listing.pairs);
        }
        let supplier = problem.supplier.filter(|_| !folder.is_for_one_problem());
        if let Some(supplier) = supplier {
            add_shipped(&mut listing.pairs, supplier);
        }
        let neighbours = neighbours.filter(|_| named.is_none());
        let mut example_files = named.map_or_else(|| PageFile::all_in(folder), |named| vec![named]);
        // Samples do not say which solution they are for, so where that is open the pairs decide.
        let is_shared = neighbours.as_ref().is_some_and(|others| !others.is_empty())
            && !listing.pairs.is_empty();
        let is_useless = is_shared || problem.is_interactive();
        let unused = example_files.extract_if(.., |file| file.content.is_samples() && is_useless);
        listing.left_out.extend(unused.map(|file| file.path));
        Ok(Cases {
            listing,
            has_shipped: supplier.is_some(),
            example_files,
            saved_inputs,
            neighbours,
        })
    }

    pub fn tables(&self) -> impl Iterator<Item = (&Path, &Tables)> {
        self.example_files.iter().filter_map(|file| match &file.content {
            Content::Tables(tables) => Some((file.path.as_path(), tables)),
            _ => None,
        })
    }

    /// Those that could be read, each with its file.
    fn samples(&self) -> impl Iterator<Item = (&Path, &Sample)> {
        let files = self.example_files.iter().filter_map(|file| match &file.content {
            Content::Samples(Ok(samples)) => Some((file.path.as_path(), samples)),
            _ => None,
        });
        files.flat_map(|(path, samples)| samples.iter().map(move |sample| (path, sample)))
    }

    /// Why the samples of each file that has unclear ones are not judged.
    fn unclear_samples(&self) -> impl Iterator<Item = String> {
        self.example_files.iter().filter_map(|file| match &file.content {
            Content::Samples(Err(why)) => Some(format!("{}: {why}", shown(&file.path))),
            _ => None,
        })
    }

    pub fn limits(&self, problem: &Problem) -> Vec<String> {
        problem.folder.as_ref().map(PageFile::limits_in).unwrap_or_default()
    }

    /// Says what is missing if there is nothing to judge.
    pub fn refuse_if_empty(&self, problem: &Problem) -> Result<()> {
        if !self.listing.pairs.is_empty()
            || self.tables().next().is_some()
            || self.samples().next().is_some()
        {
            return Ok(());
        }
        self.unclear_samples().next().map_or(Ok(()), fault)?;
        self.refuse_unreadable_examples()?;
        self.listing.refuse_halves()?;
        let folder = &problem.needed_folder()?.path;
        let table = shown(inside(folder, PageFile::NAME));
        let mut message = format!(
            "no cases in {}: add NAME.in and NAME.out, or paste the examples into {table}",
            shown(folder)
        );
        if !self.listing.left_out.is_empty() {
            let names: Vec<String> = self.listing.left_out.iter().map(shown).collect();
            message += &format!(
                "\nLeft out, as another solution's or as having no answer: {}",
                some_of(&names)
            );
        }
        fault(message)
    }

    /// Whether there are inputs to run that have no answer.
    pub fn has_unanswered(&self) -> bool {
        !self.saved_inputs.is_empty() || !self.listing.unanswered.is_empty()
    }

    /// A table whose header names the parameters of another solution beside this one, and that one.
    pub fn foreign_table(&self, problem: &Problem) -> Option<(&Path, &Path)> {
        let neighbours = self.neighbours.as_ref()?;
        self.tables().find_map(|(path, tables)| {
            Some((path, neighbours.owner_of(tables, &problem.solution)?))
        })
    }

    /// What a user should know of how the examples were read, each with its file in front.
    pub fn notes(&self, function: Option<&Signature>) -> Vec<String> {
        let mut notes = Vec::new();
        for (path, tables) in self.tables() {
            let own = function.map_or(Vec::new(), |function| tables.notes(function));
            notes.extend(own.iter().map(|note| format!("{}: {note}", shown(path))));
        }
        notes.extend(self.unclear_samples().map(|why| format!("not judged: {why}")));
        for (path, sample) in self.samples() {
            notes.extend(sample.prose_from.map(|line| {
                format!("{}: line {line} was taken for prose, and ends an answer", shown(path))
            }));
        }
        notes
    }

    fn refuse_unreadable_examples(&self) -> Result<()> {
        for file in &self.example_files {
            if let Content::Unreadable(why) = &file.content {
                return fault(why);
            }
        }
        Ok(())
    }

    /// Builds the solution in the style that the cases point to.
    pub fn build_solution(
        &self,
        problem: &Problem,
        preparation: Preparation,
        runner: &Runner,
    ) -> Result<Program> {
        let pairs = || {
            let pairs = self.listing.pairs.iter().filter_map(|case| case.read(false).ok());
            pairs.chain(self.samples().map(|(_, sample)| case_of_sample(sample)))
        };
        let unanswered = || {
            self.listing
                .unanswered
                .iter()
                .chain(&self.saved_inputs)
                .find_map(|case| case.read(false).ok())
        };
        let sample =
            pairs().find(|case| !case.input.trim_ascii().is_empty()).or_else(|| pairs().next());
        let sample = sample.or_else(|| unanswered().filter(|_| self.tables().next().is_none()));
        let answers = |case: Case, output: &[u8]| {
            let mismatch = problem.settings.comparison.mismatch(
                &case.answer.unwrap_or_default(),
                output,
                false,
            );
            matches!(mismatch, Ok(None))
        };
        let answers_all = |output: &[u8]| {
            self.tables().next().is_none()
                && pairs().next().is_some()
                && pairs().all(|case| answers(case, output))
        };
        let clues = StyleHints {
            sample: sample.as_ref().map(|case| &case.input[..]),
            answers_all: Some(&answers_all),
            ..StyleHints::default()
        };
        preparation.program(&problem.solution, clues, runner)
    }

    /// The arguments and results of those examples and pairs that fit the function.
    pub fn calls(&self, problem: &Problem, function: &Signature) -> Vec<Example> {
        let call = |named: &NamedCase| {
            let Case { input, answer } = named.read(false).ok()?;
            let arguments = function.read(str::from_utf8(&input).ok()?).ok()?;
            Some(Example {
                arguments,
                result: value::literal::parse(str::from_utf8(&answer?).ok()?).ok()?,
            })
        };
        let examples = self.examples(problem, Some(function)).unwrap_or_default();
        examples.iter().chain(&self.listing.pairs).filter_map(call).collect()
    }

    /// The examples as cases, for a function with this signature or for a stdin program.
    pub fn examples(
        &self,
        problem: &Problem,
        function: Option<&Signature>,
    ) -> Result<Vec<NamedCase>> {
        if function.is_some() {
            self.refuse_unreadable_examples()?;
        }
        let stated = problem.format().map(Format::signature);
        let mut cases = Vec::new();
        for (number, (path, sample)) in (1..).zip(self.samples()) {
            let storage = Storage::Memory {
                origin: format!("{}, sample {number}", shown(path)),
                case: case_of_sample(sample),
            };
            cases.push(NamedCase { name: format!("example-{number}").into(), storage });
        }
        let Some(signature) = stated.as_ref().or(function) else { return Ok(cases) };
        for (path, tables) in self.tables() {
            let examples = tables
                .examples(signature)
                .or_else(|why| fault(format!("{}: {why}", shown(path))))?;
            for (row, example) in (1..).zip(examples) {
                let origin = format!("{}, row {row}", shown(path));
                let case =
                    case_of(example, problem.format()).map_err(|error| error.about(&origin))?;
                let name = format!("example-{}", cases.len() + 1).into();
                cases.push(NamedCase { name, storage: Storage::Memory { origin, case } });
            }
        }
        Ok(cases)
    }
}

/// In natural order.
fn list(folder: &Folder) -> Result<Listing> {
    let mut listing = match folder.kind {
        FolderKind::Named if !folder.path.exists() => Listing::default(),
        FolderKind::Own => case_files::find(&folder.path, Depth::Beside)?,
        _ => case_files::find(&folder.path, Depth::Downwards)?,
    };
    if let Some(loose) = folder.loose.as_ref().filter(|loose| loose.exists()) {
        let mut loose = case_files::find(loose, Depth::Flat)?;
        for case in &mut loose.pairs {
            if listing.pairs.iter().any(|other| other.name == case.name) {
                case.name = OsString::from_iter(["../".as_ref(), case.name.as_os_str()]);
            }
        }
        listing.append(loose);
    }
    named_case::sort(&mut listing.pairs);
    Ok(listing)
}

fn saved_inputs(folder: &Folder) -> Vec<NamedCase> {
    let mut inputs = case_files::find(&folder.stress(), Depth::Flat).unwrap_or_default().unanswered;
    named_case::sort(&mut inputs);
    inputs
}

/// A pair of the user's wins over a shipped case of its name.
fn add_shipped(pairs: &mut Vec<NamedCase>, supplier: &dyn Supplier) {
    for (name, case) in supplier.shipped() {
        if pairs.iter().all(|own| own.name != name.as_str()) {
            let storage = Storage::Memory { origin: format!("the shipped case {name}"), case };
            pairs.push(NamedCase { name: name.into(), storage });
        }
    }
}

fn case_of_sample(sample: &Sample) -> Case {
    Case { input: sample.input.clone().into(), answer: Some(sample.answer.clone().into()) }
}

fn case_of(example: Example, format: Option<&dyn Format>) -> Result<Case> {
    let mut input = value::as_lines(&example.arguments);
    if let Some(format) = format {
        input = format.read(input.as_bytes()).or_else(fault)?.0;
    }
    Ok(Case { input: input.into(), answer: Some(format!("{}\n", example.result).into()) })
}
