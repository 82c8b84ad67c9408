//! The `Problem`, and the first phase of making one: reads every place once.

use super::case_files::{self, CaseFiles};
use super::helpers::{self, HelperFile};
use super::location::Location;
use super::named_case::{NamedCase, Storage};
use super::ownership::{Owner, Situation, SourceFiles, Treatment};
use super::page_file::{PageExamples, PageFile};
use super::place::Place;
use super::settings::Settings;
use super::shipped::Shipped;
use crate::base::error::{Result, fault};
use crate::base::text::{shown, some_of};
use crate::languages::{Language, Role};
use crate::process::system::shell_quoted;
use std::path::{Path, PathBuf};

pub struct Problem {
    pub name: String,
    pub solution: PathBuf,
    pub settings: Settings,
    /// What it brings with it, if it is a built-in problem.
    pub built_in: Option<Shipped>,
    /// Whether it gets a built-in problem's shipped cases.
    pub(super) has_shipped_cases: bool,
    pub(super) places: Vec<Place>,
    pub(super) situation: Situation,
    pub(super) helpers: Vec<HelperFile>,
    pub(super) pages: Vec<PageFile>,
    /// The cases that are kept in files, place by place.
    pub case_files: Vec<NamedCase>,
    /// The files that lack their other half.
    half_pairs: Vec<HalfPair>,
    /// The files that look like cases, and are not judged.
    pub(super) left_out: Vec<PathBuf>,
}

/// An input without its answer, or an answer without its input.
struct HalfPair {
    file: PathBuf,
    owner: Owner,
    missing: &'static str,
}

impl Problem {
    /// Reads a location's places. `named_page` is that of `--examples`.
    pub fn resolve(
        location: Location,
        settings: Settings,
        named_page: Option<PageFile>,
    ) -> Result<Problem> {
        let Location { name, solution, places, built_in, is_given } = location;
        let sources = SourceFiles::beside(&solution);
        let pages = match named_page {
            Some(page) => vec![page],
            None => places.iter().flat_map(|place| pages_in(place, &sources)).collect(),
        };
        let mut problem = Problem {
            name,
            solution,
            built_in,
            has_shipped_cases: built_in.is_some() && !is_given && !places.is_empty(),
            helpers: helpers::find(&places, &settings, built_in.is_some()),
            settings,
            pages,
            places: Vec::new(),
            situation: Situation::default(),
            case_files: Vec::new(),
            half_pairs: Vec::new(),
            left_out: Vec::new(),
        };
        for place in &places {
            problem.add_files_of(place, &sources)?;
        }
        problem.places = places;
        let has_own_cases = problem.owners_of_cases().any(|owner| owner == Owner::Solution);
        let has_neighbours = !sources.neighbours.is_empty();
        problem.situation = Situation { has_neighbours, has_own_cases };
        problem.leave_out_others_files();
        Ok(problem)
    }

    fn add_files_of(&mut self, place: &Place, sources: &SourceFiles) -> Result<()> {
        let owner_of = |file: &Path| sources.owner_of_file(file, place);
        let listing = case_files::list(place)?;
        self.left_out.extend(listing.unused);
        for file in listing.lone_answers {
            self.half_pairs.push(HalfPair { owner: owner_of(&file), file, missing: "input" });
        }
        for CaseFiles { input, answer, .. } in &listing.cases {
            if answer.is_none() && !self.is_interactive() {
                let (file, owner) = (input.clone(), owner_of(input));
                self.half_pairs.push(HalfPair { file, owner, missing: "answer" });
            }
        }
        // `stress` keeps the failures that have no answer there. A user may have added the answer.
        let mut saved = case_files::list(&Place::shared(&place.stress()))?.cases;
        saved.retain(|case| {
            case.answer.is_none() || case.name.as_encoded_bytes().starts_with(b"stress-")
        });
        for CaseFiles { name, input, answer } in listing.cases.into_iter().chain(saved) {
            let (source, owner) = (place.title(), owner_of(&input));
            let storage = Storage::Files { input, answer };
            self.case_files.push(NamedCase { name, source, owner, storage });
        }
        Ok(())
    }

    /// The owner of each case that can get a verdict, and of each page that has examples.
    fn owners_of_cases(&self) -> impl Iterator<Item = Owner> {
        let files = self.case_files.iter().filter(|case| self.can_check(case));
        let pages = self.pages.iter().filter(|page| page.has_examples());
        let shipped = self.has_shipped_cases.then_some(Owner::Solution);
        files.map(|case| case.owner).chain(pages.map(|page| page.owner)).chain(shipped)
    }

    fn leave_out_others_files(&mut self) {
        let situation = self.situation;
        let is_left_out = |owner: Owner| situation.treatment(owner) == Treatment::LeftOut;
        let cases = self.case_files.extract_if(.., |case| is_left_out(case.owner));
        self.left_out.extend(cases.filter_map(|case| Some(case.input_file()?.into())));
        let pages = self.pages.extract_if(.., |page| is_left_out(page.owner));
        self.left_out.extend(pages.map(|page| page.path));
        self.half_pairs.retain(|half| situation.treatment(half.owner) == Treatment::Judged);
    }

    /// The problem's name, fit to show.
    pub fn title(&self) -> String {
        shown(&self.name)
    }

    pub fn is_interactive(&self) -> bool {
        let is_interactor = |helper: &HelperFile| helper.role == Role::Interactor;
        self.settings.needs_interactor || self.helpers.iter().any(is_interactor)
    }

    /// Whether the output on a case can be found right or wrong.
    pub fn can_check(&self, case: &NamedCase) -> bool {
        case.has_answer() || self.is_interactive()
    }

    /// The file of the helper that has this role.
    pub fn helper(&self, role: Role) -> Result<Option<&Path>> {
        let mut files = self.helpers.iter().filter(|helper| helper.role == role);
        match (files.next(), files.next()) {
            (Some(one), Some(other)) => fault(format!(
                "both {} and {} could be the {}; name one, or move the other",
                shown(&one.path),
                shown(&other.path),
                role.name()
            )),
            (only, _) => Ok(only.map(|helper| helper.path.as_path())),
        }
    }

    /// The lines that state the problem's limits, from the nearest page that has any.
    pub fn stated_limits(&self) -> &[String] {
        let mut pages = self.pages.iter().filter(|page| !self.is_doubtful(page.owner));
        pages.find(|page| !page.limits.is_empty()).map_or(&[], |page| &page.limits)
    }

    /// An error unless there is a case that can get a verdict. It says what is missing.
    pub fn require_cases(&self) -> Result<()> {
        if self.owners_of_cases().next().is_some() {
            return Ok(());
        }
        if let Some(message) = self.pages.iter().find_map(PageFile::error) {
            return fault(message);
        }
        self.refuse_half_pairs()?;
        let place = self.place_for_new_files()?;
        let mut message = format!(
            "no cases in {}: add NAME.in and NAME.out, or paste the examples into {}",
            place.title(),
            shown(place.path.join(PageFile::NAME))
        );
        if !self.left_out.is_empty() {
            let names: Vec<String> = self.left_out.iter().map(shown).collect();
            message += &format!("\nLeft out, for lack of an answer: {}", some_of(&names));
        }
        fault(message)
    }

    pub fn refuse_half_pairs(&self) -> Result<()> {
        let message = |HalfPair { file, missing, .. }: &HalfPair| {
            format!("{} has no matching {missing} file", shown(file))
        };
        let messages: Vec<String> = self.half_pairs.iter().map(message).collect();
        if messages.is_empty() { Ok(()) } else { fault(messages.join("\nojkit: ")) }
    }

    /// An error if `PROBLEM` was a source file, which is most likely one of two to be compared.
    pub fn refuse_two_files(&self) -> Result<()> {
        if !self.places.is_empty() || Language::of(self.name.as_ref()).is_none() {
            return Ok(());
        }
        let (own, other) = (shell_quoted(&self.name), shell_quoted(&self.solution));
        fault(format!(
            "one solution is judged at a time. To compare two, use: ojkit stress {own} --ref {other}"
        ))
    }
}

fn pages_in(place: &Place, sources: &SourceFiles) -> Vec<PageFile> {
    let with_owner = |page: PageFile| {
        let owner = match &page.examples {
            _ if place.is_own => Owner::Solution,
            PageExamples::Tables(tables) => sources.owner_of_table(tables),
            _ => Owner::Loose,
        };
        PageFile { owner, ..page }
    };
    PageFile::all_in(place).into_iter().map(with_owner).collect()
}
