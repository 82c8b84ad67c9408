//! The `Problem`, and the first phase of making one: reads every place once.

use super::case_files;
use super::case_names::CaseHalf;
use super::cases::Cases;
use super::helpers::{self, HelperFile};
use super::location::Location;
use super::named_case::NamedCase;
use super::ownership::{Owner, Situation, SourceFiles, Treatment};
use super::page_file::{PageExamples, PageFile};
use super::place::{Place, Subfolders};
use super::rules::Rules;
use super::settings::Settings;
use super::shipped::Shipped;
use crate::base::error::{Result, fault};
use crate::base::text::shown;
use crate::languages::{Language, Role};
use crate::process::system::shell_quoted;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub struct Problem {
    pub name: String,
    pub solution: PathBuf,
    pub settings: Settings,
    pub rules: Rules,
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
    /// The files that look like cases, and are of no use as such.
    pub(super) unused: Vec<PathBuf>,
    /// The cases and pages that seem to be for another solution.
    pub(super) left_out: Vec<PathBuf>,
}

/// An input without its answer, or an answer without its input.
struct HalfPair {
    file: PathBuf,
    owner: Owner,
    half: CaseHalf,
}

impl Problem {
    /// Reads a location's places. `named_page` is that of `--examples`.
    pub fn resolve(
        location: Location,
        settings: Settings,
        named_page: Option<PageFile>,
    ) -> Result<Problem> {
        let sources = SourceFiles::beside(&location.solution);
        Problem::resolve_among(&sources, false, location, settings, named_page)
    }

    /// The same among given source files, which need not exist yet. Nor need an own case.
    pub(super) fn resolve_among(
        sources: &SourceFiles,
        assumes_own_case: bool,
        location: Location,
        settings: Settings,
        named_page: Option<PageFile>,
    ) -> Result<Problem> {
        let Location { name, solution, places, built_in, has_shipped_cases } = location;
        let mut pages = Vec::from_iter(named_page);
        if !settings.has_one_page {
            pages.extend(places.iter().flat_map(|place| pages_in(place, sources)));
        }
        let mut problem = Problem {
            name,
            solution,
            built_in,
            has_shipped_cases,
            helpers: helpers::find(&places, &settings, built_in.is_some()),
            settings,
            rules: Rules::default(),
            pages,
            places: Vec::new(),
            situation: Situation::default(),
            case_files: Vec::new(),
            half_pairs: Vec::new(),
            unused: Vec::new(),
            left_out: Vec::new(),
        };
        for place in &places {
            problem.add_files_of(place, sources)?;
        }
        problem.places = places;
        if problem.is_interactive() {
            problem.leave_out_samples();
        }
        let has_own_cases =
            assumes_own_case || problem.owners_of_cases().any(|owner| owner == Owner::Solution);
        let has_neighbours = !sources.neighbours.is_empty();
        problem.situation = Situation { has_neighbours, has_own_cases };
        problem.leave_out_others_files();
        let pages: Vec<&PageFile> = problem.trusted_pages().collect();
        problem.rules = Rules::of(&problem.settings, &pages, Language::of(&problem.solution));
        Ok(problem)
    }

    fn add_files_of(&mut self, place: &Place, sources: &SourceFiles) -> Result<()> {
        let owner_of = |file: &Path| sources.owner_of_file(file, place);
        let owner_of_half = |file: &Path| match owner_of(file) {
            Owner::Loose => Owner::Stray,
            owner => owner,
        };
        let listing = case_files::list(place)?;
        self.unused.extend(listing.unused);
        for file in listing.lone_answers {
            self.half_pairs.push(HalfPair {
                owner: owner_of_half(&file),
                file,
                half: CaseHalf::Answer,
            });
        }
        for files in listing.cases {
            let mut owner = owner_of(&files.input);
            if files.answer.is_none() && !self.is_interactive() {
                owner = owner_of_half(&files.input);
                self.half_pairs.push(HalfPair {
                    file: files.input.clone(),
                    owner,
                    half: CaseHalf::Input,
                });
            }
            self.case_files.push(NamedCase::of_files(files, place, owner));
        }
        // `stress` keeps the failures that have no answer there, so that they are no half pairs.
        for files in case_files::list(&Place::shared(&place.stress(), Subfolders::Ignored))?.cases {
            if files.input.extension() == Some("in".as_ref()) {
                let owner = owner_of(&files.input);
                self.case_files.push(NamedCase::of_files(files, place, owner));
            }
        }
        Ok(())
    }

    /// Leaves out an interactive problem's samples, which show a dialogue and not its secret.
    fn leave_out_samples(&mut self) {
        for page in &mut self.pages {
            if let PageExamples::Samples(_) = page.examples {
                page.examples = PageExamples::None;
                self.unused.push(page.path.clone());
            }
        }
    }

    /// The owner of each case that can get a verdict, and of each page that has examples.
    fn owners_of_cases(&self) -> impl Iterator<Item = Owner> {
        let files = self.case_files.iter().filter(|case| self.can_check(case));
        let pages = self.pages.iter().filter(|page| page.has_examples());
        files.map(|case| case.owner).chain(pages.map(|page| page.owner))
    }

    fn leave_out_others_files(&mut self) {
        let situation = self.situation;
        let is_left_out = |owner: Owner| situation.treatment(owner) == Treatment::LeftOut;
        let cases = self.case_files.extract_if(.., |case| is_left_out(case.owner));
        self.left_out.extend(cases.filter_map(|case| Some(case.input_file()?.into())));
        let pages = self.pages.extract_if(.., |page| is_left_out(page.owner));
        self.left_out.extend(pages.map(|page| page.path));
        let is_no_fault =
            |lone: &mut HalfPair| situation.treatment(lone.owner) != Treatment::Judged;
        // The inputs among them are cases, and have been dealt with.
        let answers = self
            .half_pairs
            .extract_if(.., is_no_fault)
            .filter(|lone| lone.half == CaseHalf::Answer);
        self.unused.extend(answers.map(|lone| lone.file));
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

    /// The files of all the references. Only flags can name several.
    pub fn references(&self) -> Result<Vec<&Path>> {
        match &self.settings.references[..] {
            [] => Ok(Vec::from_iter(self.helper(Role::Reference)?)),
            named => Ok(named.iter().map(PathBuf::as_path).collect()),
        }
    }

    /// Takes a generator that has just been written for it.
    pub fn add_generator(&mut self, path: PathBuf) {
        self.helpers.push(HelperFile { role: Role::Generator, path, owner: Owner::Solution });
    }

    /// Makes a case of the file that a user has named, unless a case has that name already.
    pub fn add_case_if_a_file(&mut self, name: &OsStr) -> Result<()> {
        let path = Path::new(name);
        if !path.is_file() || self.case_files.iter().any(|case| case.name == name) {
            return Ok(());
        }
        let case = NamedCase::of_file(path)?;
        if !case.has_answer() {
            self.half_pairs.push(HalfPair {
                file: path.into(),
                owner: case.owner,
                half: CaseHalf::Input,
            });
        }
        self.case_files.push(case);
        Ok(())
    }

    /// Whether it has a case or a page that is surely for this solution, even one that is of no use.
    pub fn has_own_cases(&self) -> bool {
        let mut owners = self
            .case_files
            .iter()
            .map(|case| case.owner)
            .chain(self.pages.iter().map(|page| page.owner));
        owners.any(|owner| owner == Owner::Solution) || self.has_shipped_cases
    }

    /// Whether it has a case that can get a verdict, and that no other solution is named for.
    pub fn has_judged_cases(&self) -> bool {
        self.has_shipped_cases || self.owners_of_cases().any(|owner| !self.is_doubtful(owner))
    }

    /// The pages that are not doubtful, nearest first.
    pub(super) fn trusted_pages(&self) -> impl Iterator<Item = &PageFile> {
        self.pages.iter().filter(|page| !self.is_doubtful(page.owner))
    }

    /// Whether it has nothing to run, whatever the solution turns out to be.
    pub fn is_empty(&self) -> bool {
        self.case_files.is_empty()
            && self.owners_of_cases().next().is_none()
            && !self.has_shipped_cases
    }

    /// Whether a case is an input of this problem's whose answer file is missing.
    pub(super) fn is_lone_input(&self, case: &NamedCase) -> bool {
        let is_half_pair =
            self.half_pairs.iter().any(|lone| Some(&*lone.file) == case.input_file());
        is_half_pair || self.is_interactive() && !case.has_answer()
    }

    /// An error for each file that still lacks its other half.
    pub fn refuse_half_pairs(&self, cases: &Cases) -> Result<()> {
        let message = |HalfPair { file, half, .. }: &HalfPair| {
            let missing = if *half == CaseHalf::Input { "answer" } else { "input" };
            format!("{} has no matching {missing} file", shown(file))
        };
        let left =
            self.half_pairs.iter().filter(|lone| !cases.answered_inputs.contains(&lone.file));
        let messages: Vec<String> = left.map(message).collect();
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
