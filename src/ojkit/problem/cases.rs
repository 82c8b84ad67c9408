//! The second phase: all the cases of a problem, once the solution's signature is known.

use super::named_case::{NamedCase, Reading, Storage};
use super::ownership::Owner;
use super::page_file::{PageExamples, PageFile};
use super::readings::step_to_one_order;
use super::resolve::Problem;
use crate::base::error::{Error, Result, fault};
use crate::base::text::{shown, some_of};
use crate::judge::{Case, Format};
use crate::languages::Language;
use crate::page::samples::{Sample, SampleFlaw};
use crate::page::table::{ArgumentOrder, Example, Tables};
use crate::value::signature::Signature;
use crate::value::{self, literal};
use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

/// The cases to run, and what a user should know about them.
#[derive(Default)]
pub struct Cases {
    /// The examples, the cases in files and the shipped cases. The doubtful ones come last.
    pub list: Vec<NamedCase>,
    /// The lines that tell how the pages were read, and what is not judged.
    pub notes: Vec<String>,
    /// The lone inputs that the reference has answered.
    pub(super) answered_inputs: Vec<PathBuf>,
    /// Why each page that must give cases gives none.
    page_faults: Vec<String>,
}

impl Problem {
    /// The cases for a function with this signature, or else for a stdin program.
    pub fn cases(&self, function: Option<&Signature>) -> Cases {
        let mut cases = Cases::default();
        for page in &self.pages {
            let Err(why) = cases.add_page(page, self, function) else { continue };
            cases.notes.push(format!("not judged: {why}"));
            // A README need not be about this program's cases, unless it can be a function's table.
            if function.is_some() || !page.is_readme() {
                let doubtful =
                    Vec::from_iter(self.is_doubtful(page.owner).then(|| shown(&page.path)));
                cases.page_faults.push(self.with_doubt(why, &doubtful).to_string());
            }
        }
        cases.notes.extend(self.notes_on_files());
        cases.list.extend(self.case_files.iter().cloned());
        if let Some(shipped) = self.built_in
            && self.has_shipped_cases
        {
            cases.add_shipped((shipped.cases)());
        }
        cases.make_names_unique();
        cases.list.sort_by_key(|case| (self.is_doubtful(case.owner), !self.can_check(case)));
        cases
    }

    /// The lines that name the files which are not judged.
    fn notes_on_files(&self) -> Vec<String> {
        let names = |files: &[PathBuf]| some_of(&Vec::from_iter(files.iter().map(shown)));
        let mut notes = Vec::new();
        if !self.unused.is_empty() {
            notes.push(format!("not judged: {}", names(&self.unused)));
        }
        if !self.left_out.is_empty() {
            notes.push(format!("not judged: {}", self.doubt_about(&[names(&self.left_out)])));
        }
        notes
    }

    /// The error for a problem on which no verdict can be reached. It says what is missing.
    pub fn refuse_for_lack_of_cases<T>(&self, cases: &Cases) -> Result<T> {
        cases.refuse_page_faults()?;
        self.refuse_half_pairs(cases)?;
        let place = self.place_for_new_files()?;
        let mut lines = vec![format!(
            "no cases in {}: add NAME.in and NAME.out, or paste the examples into {}",
            place.title(),
            shown(place.path.join(PageFile::NAME))
        )];
        lines.extend(cases.notes.clone());
        fault(lines.join("\n"))
    }

    /// The arguments and results of the cases that fit the function, and are not doubtful.
    pub fn calls(&self, cases: &Cases, function: &Signature) -> Vec<Example> {
        let call = |named: &NamedCase| {
            let Case { input, answer } = named.read(false).ok()?;
            let result = literal::parse(str::from_utf8(&answer?).ok()?).ok()?;
            Some(Example { arguments: function.read(str::from_utf8(&input).ok()?).ok()?, result })
        };
        cases.list.iter().filter(|case| !self.is_doubtful(case.owner)).filter_map(call).collect()
    }
}

impl Cases {
    pub fn refuse_page_faults(&self) -> Result<()> {
        if self.page_faults.is_empty() { Ok(()) } else { fault(self.page_faults.join("\nojkit: ")) }
    }

    /// The case of this name. `1` will do for `example-1` or `sample-1`.
    pub fn named(&self, name: &OsStr) -> Result<&NamedCase> {
        let find = |start: &str| {
            let whole = OsString::from_iter([start.as_ref(), name]);
            self.list.iter().find(|case| case.name == whole)
        };
        if let Some(case) = ["", "example-", "sample-"].into_iter().find_map(find) {
            return Ok(case);
        }
        self.refuse_page_faults()?;
        let names: Vec<String> = self.list.iter().map(|case| shown(&case.name)).collect();
        let known = match &names[..] {
            [] => "there are none".into(),
            [only] => format!("the only one is called {only}"),
            _ => format!("there are {}", some_of(&names)),
        };
        fault(format!("no case is called {}; {known}", shown(name)))
    }

    /// Adds a page's examples, or says why it gives none.
    fn add_page(
        &mut self,
        page: &PageFile,
        problem: &Problem,
        function: Option<&Signature>,
    ) -> Result<()> {
        let stated = problem.format().map(Format::signature);
        match (&page.examples, stated.as_ref().or(function)) {
            (PageExamples::Tables(tables), Some(signature)) => {
                self.add_table(page, tables, signature, problem.format())?
            }
            (PageExamples::Tables(_), None) => {
                return fault(format!(
                    "{} is for a function called solution in {}, but {} reads stdin",
                    shown(&page.path),
                    Language::all_with_drivers(),
                    shown(&problem.solution)
                ));
            }
            (PageExamples::Samples(_), _) if page.rules.comparing.is_interactive => {
                return fault(format!(
                    "{} is for an interactive problem, so its samples show dialogues. Write {}, and put what it needs to know in 1.in",
                    shown(&page.path),
                    shown(problem.stress_folder().join("interactor.*"))
                ));
            }
            (PageExamples::Samples(samples), _) => self.add_samples(page, samples),
            (PageExamples::Unreadable(message), _) => return fault(message),
            (PageExamples::None, _) => {}
        }
        Ok(())
    }

    fn add_samples(&mut self, page: &PageFile, samples: &[Sample]) {
        let path = shown(&page.path);
        let prose: Vec<String> =
            samples.iter().filter_map(|sample| Some(sample.prose_from?.to_string())).collect();
        match &prose[..] {
            [] => {}
            [line] => self
                .notes
                .push(format!("{path}: line {line} was taken for prose, and ends an answer")),
            lines => self.notes.push(format!(
                "{path}: lines {} were taken for prose, and end answers",
                lines.join(", ")
            )),
        }
        let mut cases = Vec::new();
        for Sample { input, answer, below, flaw, .. } in samples.iter().cloned() {
            match flaw {
                Some(SampleFlaw::CutShort { line }) => self.notes.push(format!(
                    "not judged: {path}: line {line}: the page cuts this sample short; download its input and its output"
                )),
                _ => cases.push((Case::answered(&input, &answer), Reading::Sample { below, flaw })),
            }
        }
        self.add_examples(page, "sample", cases);
    }

    fn add_table(
        &mut self,
        page: &PageFile,
        tables: &Tables,
        signature: &Signature,
        format: Option<Format>,
    ) -> Result<()> {
        let path = shown(&page.path);
        let read = |order| rows_as_cases(tables, signature, order, format, &path);
        self.notes.extend(tables.note().map(|note| format!("{path}: {note}")));
        // A built-in problem's signature is the site's own, so its names settle the order.
        if format.is_some() || !tables.reorders_the_parameters(signature) {
            let cases = read(ArgumentOrder::ByName)?.into_iter().map(|case| (case, Reading::Plain));
            self.add_examples(page, "row", cases.collect());
            return Ok(());
        }
        let note = "the header has the parameters in another order; they are passed by position, as on Programmers";
        let step = step_to_one_order(&signature.names.join(", "), &path);
        let by_position = read(ArgumentOrder::ByPosition)
            .map_err(|error| error.and(&format!("\n{note}. {step}")))?;
        let mut by_name = read(ArgumentOrder::ByName).unwrap_or_default().into_iter();
        let mut reading =
            || by_name.next().map_or(Reading::Plain, |by_name| Reading::ByPosition { by_name });
        self.notes.push(format!("{path}: {note}"));
        self.add_examples(
            page,
            "row",
            by_position.into_iter().map(|case| (case, reading())).collect(),
        );
        Ok(())
    }

    /// Adds a page's examples, but for those that a nearer page has too, as a paste of a README does.
    fn add_examples(&mut self, page: &PageFile, noun: &str, cases: Vec<(Case, Reading)>) {
        let known: HashSet<Case> =
            self.list.iter().filter_map(|example| example.read(true).ok()).collect();
        for (number, (case, reading)) in
            (1..).zip(cases).filter(|(_, (case, _))| !known.contains(case))
        {
            let location = format!("{}, {noun} {number}", shown(&page.path));
            self.list.push(NamedCase {
                name: format!("example-{}", self.list.len() + 1).into(),
                source: shown(&page.path),
                owner: page.owner,
                is_example: true,
                storage: Storage::Memory { location, case },
                reading,
            });
        }
    }

    /// Adds the shipped cases, but for those that are there as files.
    fn add_shipped(&mut self, shipped: Vec<(String, Case)>) {
        for (name, case) in shipped {
            let is_same = |other: &NamedCase| {
                other.name == name.as_str()
                    && other.owner == Owner::Solution
                    && other.read(false).is_ok_and(|other| other.input == case.input)
            };
            if !self.list.iter().any(is_same) {
                self.list.push(NamedCase {
                    storage: Storage::Memory { location: format!("the shipped case {name}"), case },
                    name: name.into(),
                    source: "the shipped ones".into(),
                    is_example: false,
                    owner: Owner::Solution,
                    reading: Reading::Plain,
                });
            }
        }
    }

    /// A case whose name a nearer one has goes by its location, such as `test/1.in`.
    fn make_names_unique(&mut self) {
        let mut taken = HashSet::new();
        for case in &mut self.list {
            if !taken.insert(case.name.clone()) {
                case.name = case.shown_location().into();
            }
        }
    }
}

/// The rows of the tables on the page at `path`, in the problem's format if it has one.
fn rows_as_cases(
    tables: &Tables,
    signature: &Signature,
    order: ArgumentOrder,
    format: Option<Format>,
    path: &str,
) -> Result<Vec<Case>> {
    let examples =
        tables.examples(signature, order).map_err(|why| Error::Fault(why).about(path))?;
    let mut cases = Vec::new();
    for (row, Example { arguments, result }) in (1..).zip(examples) {
        let mut input = value::as_lines(&arguments);
        if let Some(format) = format {
            let plain = format.read(input.as_bytes());
            input = plain.or_else(|why| fault(format!("{path}, row {row}: {why}")))?.0;
        }
        cases.push(Case::answered(&input, &format!("{result}\n")));
    }
    Ok(cases)
}
