//! Makes a user's file ready to run: tells its language and its style, and builds it.

use super::format::Format;
use super::program::{NamedFiles, Program};
use super::style::{self, StyleHints};
use crate::base::error::{Context, Error, Result, fault};
use crate::base::text::shown;
use crate::languages::outline::Outline;
use crate::languages::sites::SiteRules;
use crate::languages::{
    Build, BuiltProgram, Checks, Language, Role, Style, read_source, unsupported,
};
use crate::page::site::Site;
use crate::process::system::is_executable;
use crate::process::{Command, Job, Limits, Runner};
use crate::value::signature::Signature;
use std::path::{Path, PathBuf};

/// What a process gets beyond the stack of its runtime, which needs room to report an overflow.
const STACK_MARGIN_MIB: u64 = 16;

/// How a file is to be built and run.
#[derive(Clone, Copy, Default)]
pub struct Preparation<'a> {
    pub role: Role,
    pub limits: Limits,
    /// The style that the user has named. `None` to tell it from the file and the hints.
    pub style: Option<Style>,
    /// The checks to build in, or `None` for the judge's own build.
    pub checks: Option<Checks>,
    /// The site, where it is known. A function is otherwise for Programmers.
    pub site: Option<Site>,
    pub format: Option<Format>,
    pub files: Option<&'a NamedFiles>,
    /// Whether it gets the definitions of the user's own machine, in place of the judge's.
    pub is_local: bool,
    /// The file of which this is a bundle. That must compile without the user's own headers.
    pub bundled_from: Option<&'a Path>,
}

/// A file in one of the kit's languages, read and about to be built.
struct SourceFile<'a> {
    /// The path as the user gave it.
    given: &'a Path,
    absolute: PathBuf,
    language: &'static Language,
    source: &'a str,
    outline: Outline<'a>,
    preparation: Preparation<'a>,
    runner: &'a Runner,
}

impl Preparation<'_> {
    /// Builds a generator, a reference, a checker or an interactor. One that does not compile is a
    /// fault, since it is not the solution.
    pub fn helper(
        self,
        role: Role,
        path: &Path,
        hints: StyleHints,
        runner: &Runner,
    ) -> Result<Program> {
        let mut preparation =
            Preparation { role, limits: self.limits.relaxed(), style: None, ..self };
        // Only a reference is written as a solution is. The other helpers are plain programs.
        if role != Role::Reference {
            preparation.style = Some(Style::Stdin);
            preparation.site = None;
            preparation.format = None;
            preparation.files = None;
        }
        let heading = format!("the {} {} does not compile", role.name(), shown(path));
        let built = preparation.program(path, hints, runner);
        let mut program = built.map_err(|error| error.into_fault(&heading))?;
        if role == Role::Generator && !program.language.is_some_and(|own| own.steers_draws) {
            let able = Language::names_of(|language| language.steers_draws);
            program.why_not_steered = Some(format!("that needs one of {able}"));
        }
        Ok(program)
    }

    /// Builds a file. It fails with `Error::Compile` if the file does not compile.
    pub fn program(self, given: &Path, hints: StyleHints, runner: &Runner) -> Result<Program> {
        let absolute = std::path::absolute(given).cannot("find", given)?;
        if !absolute.metadata().cannot("read", given)?.is_file() {
            return fault(format!("{} is not a file", shown(given)));
        }
        let Some(language) = Language::of(given) else {
            return self.executable(given, &absolute);
        };
        let source = read_source(given)?;
        let outline = Outline::new(&source, language.syntax);
        SourceFile {
            given,
            absolute,
            language,
            source: &source,
            outline,
            preparation: self,
            runner,
        }
        .program(hints)
    }

    /// Takes a file that is in none of the kit's languages as a program that is built already.
    fn executable(self, given: &Path, absolute: &Path) -> Result<Program> {
        unsupported::refuse(given)?;
        if !is_executable(absolute) {
            let all = Language::all_extensions();
            return fault(format!(
                "{} is neither executable nor one of {all}. For another language, build an executable and give that.",
                shown(given)
            ));
        }
        if self.style == Some(Style::Function) {
            return no_driver(given, "an executable");
        }
        Ok(Program {
            format: self.format,
            files: self.files.cloned().unwrap_or_default(),
            ..Program::new(given, self.role, Command::new(absolute), self.limits)
        })
    }
}

fn no_driver<T>(path: &Path, name: &str) -> Result<T> {
    let able = Language::all_with_drivers();
    fault(format!("{}: function style has no driver for {name}, only for {able}", shown(path)))
}

impl SourceFile<'_> {
    fn program(&self, hints: StyleHints) -> Result<Program> {
        let Preparation { style: given_style, format, .. } = self.preparation;
        let can_only_be_called = !self.outline.definitions.is_empty() && !self.outline.can_start();
        let needs_driver = match given_style {
            Some(style) => style == Style::Function,
            None => can_only_be_called,
        };
        if needs_driver && !self.language.has_driver {
            return no_driver(self.given, self.language.name);
        }
        let own_sample = format.map(Format::sample);
        let hints = StyleHints {
            sample: own_sample.as_deref().or(hints.sample),
            expects_function: format.is_some(),
            ..hints
        };
        let style = match given_style {
            Some(style) => style,
            None => self.detect_style(hints)?,
        };

        let mut program = self.program_in(style)?;
        let has_two_readings = self.language.has_driver
            && self.outline.mentions_solution()
            && self.outline.can_start();
        program.style_is_guessed =
            given_style.is_none() && has_two_readings && hints.sample.is_some();
        Ok(program)
    }

    /// Tells the style from the source, or else from a trial run.
    fn detect_style(&self, hints: StyleHints) -> Result<Style> {
        if let Some(style) = style::from_source(&self.outline, self.language.has_driver, hints) {
            return Ok(style);
        }
        let BuiltProgram { command, files, .. } = match self.build(Style::Stdin) {
            Err(Error::Compile(_)) => return Ok(Style::Function),
            built => built?,
        };
        let limits = self.preparation.limits.relaxed();
        let stdin = Some(self.runner.write("input", hints.sample.unwrap_or_default())?);
        let job = Job { stdin, files, watch_stdin: true, ..Job::new(command, limits) };
        let trial = self.runner.run(&job)?;
        Ok(style::from_trial(&self.outline, hints, &trial))
    }

    fn build(&self, style: Style) -> Result<BuiltProgram> {
        let Preparation { role, limits, checks, site, format, is_local, bundled_from, .. } =
            self.preparation;
        let site = site.or((style == Style::Function).then_some(Site::Programmers));
        (self.language.build)(&Build {
            path: &self.absolute,
            source: self.source,
            outline: &self.outline,
            role,
            style,
            stated: format.map(Format::signature).as_ref(),
            checks,
            site: SiteRules::of(site, Some(self.language)),
            is_local,
            bundled_from,
            limits,
            folder: self.runner.new_folder()?,
            runner: self.runner,
        })
    }

    fn program_in(&self, style: Style) -> Result<Program> {
        let Preparation { role, mut limits, checks, format, files, .. } = self.preparation;
        let built = self.build(style)?;
        let stack_kib = built.stack_kib.unwrap_or(limits.stack_bytes() >> 10);
        if built.stack_kib.is_some() {
            limits.stack_mib = (stack_kib >> 10) + STACK_MARGIN_MIB;
        }
        let BuiltProgram { command, standard, signature, warnings, crates, .. } = built;
        let base = Program::new(self.given, role, command, limits);
        let mut program = Program {
            language: Some(self.language),
            standard,
            warnings,
            doubt: built.doubt,
            why_not_steered: built.why_not_steered,
            format,
            crates,
            checks,
            stack_kib,
            given_files: built.files,
            files: files.cloned().unwrap_or_default(),
            may_open_files: self.outline.mentions_opening(),
            file_names: self.outline.file_names(),
            ..base
        };
        if style == Style::Function {
            let own = signature.unwrap_or_else(|| self.outline.signature());
            program.function = Some(as_stated(own, &program)?);
        }
        Ok(program)
    }
}

/// The function as a problem with a format states it. The user's only has to take those arguments.
fn as_stated(own: Signature, program: &Program) -> Result<Signature> {
    let Some(format) = program.format else { return Ok(own) };
    let stated = format.signature();
    let takes_them = || {
        own.types.len() == stated.types.len() && program.arguments(&own, &format.sample()).is_ok()
    };
    if !own.types.is_empty() && !takes_them() {
        return Err(Error::Compile(format!(
            "cannot call solution({}): the types do not fit",
            stated.names.join(", ")
        )));
    }
    Ok(Signature { types: own.types, ..stated })
}
