//! `stress`: looks for a small input on which a solution fails.

use crate::base::error::{Error, Result, Status, fault};
use crate::base::text::shown;
use crate::builtin;
use crate::cli::drafting::{doubt, draft_behind, offer_a_draft, size_advice};
use crate::cli::flags::{JUDGING, RUNNING, STRESSING};
use crate::cli::options::{Options, StressOptions};
use crate::cli::report::advice::{debug_advice, file_advice, warnings};
use crate::cli::report::stress::Report;
use crate::cli::report::summary::{Inputs, Summary};
use crate::cli::resolve::resolve;
use crate::cli::terminal::Progress;
use crate::cli::usage::Usage;
use crate::judge::{Program, Verdict};
use crate::languages::Role;
use crate::problem::Problem;
use crate::process::Pool;
use crate::stress::generator::{Generator, Replay, SEED};
use crate::stress::input::{InputRequest, Source};
use crate::stress::{self, Budget, Deadline, Programs, StressResult};
use std::time::Duration;

pub const USAGE: Usage = Usage {
    name: "stress",
    summary: "Find a small input on which a solution fails",
    synopsis: "FILE | PROBLEM [SOLUTION] [OPTIONS]",
    about:
        "Your solution runs on many inputs, from the smallest to the largest. The inputs come from
stress/gen.py in the problem's folder, and the right answers from stress/brute.py or --ref.
For a function with examples, the first run drafts gen.py for you to check.
card_match and puzzle_fill need neither file.
Exit status: 0 all accepted, 1 the solution failed, 2 the call or a helper is at fault.",
    operands: 1..=2,
    flags: &[STRESSING, RUNNING, JUDGING],
    example: "a.py --ref blog.py --save",
};

const HELPER_ROLES: [Role; 4] = [Role::Generator, Role::Reference, Role::Checker, Role::Interactor];
const USUAL_TIME: Duration = Duration::from_secs(20);
const USUAL_SHRINKING: Duration = Duration::from_secs(10);

pub fn run(typed: &Options) -> Result<Status> {
    let (problem, options) = &resolve(&typed.operands, typed, &USAGE)?;
    let pool = &mut Pool::new()?;
    require_a_generator(problem, options, pool)?;
    if options.stress.save {
        problem.place_for_new_files()?;
    }
    let words = options.stress.generator_words.clone().unwrap_or_else(|| vec![SEED.into()]);
    let seed = options.stress.seed.unwrap_or(1);
    let report = Report {
        problem,
        options,
        seed,
        supplier: problem.supplier.filter(|_| problem.settings.generator.is_none()),
    };

    pool.jobs = options.jobs();
    let cast = match Programs::build(problem, words, seed, pool.runner()?) {
        Err(Error::Compile(complaints)) => {
            return report.compile_error(&complaints).map(|()| Status::SolutionFailed);
        }
        built => built?,
    };
    let generator = cast.generator.as_ref();
    let source: &dyn Source = match generator {
        Some(generator) => generator,
        None => builtin::named(&problem.name)?,
    };
    let budget = budget(&options.stress, seed, generator)?;

    report.heading(cast.subject())?;
    let mut progress = Progress::default();
    let hunt =
        stress::hunt(cast.subject(), source, &budget, pool, &mut |line| progress.show(&line))?;
    progress.clear();

    let doubtful = problem.doubtful_helpers(&HELPER_ROLES);
    let saves = options.stress.save && doubtful.is_empty();
    let saving = show_findings(&report, &hunt, &cast.solution, saves);
    let summary =
        Summary { hunt: &hunt, subject: cast.subject(), seed, inputs: inputs(generator, &budget) };
    report.summary(&summary, &notes(problem, &cast, &hunt))?;
    hunt.late_fault.map_or(saving, Err)?;
    if !hunt.findings.is_empty() && !doubtful.is_empty() {
        return fault(problem.doubt_about(&doubtful));
    }
    Ok(if hunt.findings.is_empty() { Status::Passed } else { Status::SolutionFailed })
}

/// An error unless there is a source of inputs. A function with examples gets a draft first.
fn require_a_generator(problem: &Problem, options: &Options, pool: &mut Pool) -> Result<()> {
    if problem.supplier.is_some() {
        if problem.settings.generator.is_some() != problem.settings.reference.is_some() {
            return fault(format!("for {}, --gen and --ref go together", problem.title()));
        }
        return Ok(());
    }
    if problem.helper(Role::Generator)?.is_some() {
        return Ok(());
    }
    problem.refuse_two_files()?;
    offer_a_draft(problem, options, pool.runner()?)?;
    fault(format!(
        "{} needs --gen and --ref, or gen.* and brute.* in {}; only {} have their own",
        problem.title(),
        shown(problem.stress_folder().join("")),
        builtin::names()
    ))
}

fn budget(options: &StressOptions, seed: u64, generator: Option<&Generator>) -> Result<Budget> {
    let usual =
        if options.cases.is_some() { Deadline::Never } else { Deadline::AfterOpening(USUAL_TIME) };
    Ok(Budget {
        seed,
        cases: options.cases,
        deadline: options.time.map_or(usual, Deadline::At),
        shrinking: options.shrinking.unwrap_or(USUAL_SHRINKING),
        saves_failures: options.save,
        only: only_step(options, seed, generator)?,
    })
}

/// `--cases 1` stands for what the generator prints for the seed when it is left alone.
fn only_step(
    options: &StressOptions,
    seed: u64,
    generator: Option<&Generator>,
) -> Result<Option<InputRequest>> {
    let own = (options.cases == Some(1) && generator.is_some()).then_some(Replay::Own);
    let Some(replay) = options.replay.clone().or(own) else { return Ok(None) };
    match generator.and_then(|generator| generator.replay(&replay, seed)) {
        None => fault("--draws and --shape need a Python generator that draws from random"),
        step => Ok(step),
    }
}

/// A failure that cannot be saved is shown all the same, and the error comes after it.
fn show_findings(
    report: &Report,
    hunt: &StressResult,
    solution: &Program,
    saves: bool,
) -> Result<()> {
    let mut result = Ok(());
    for finding in &hunt.findings {
        let saved = saves
            .then(|| report.problem.save(&finding.failure.case, finding.failure.outcome.verdict))
            .transpose();
        report.finding(finding, solution, saved.as_ref().ok().and_then(Option::as_ref))?;
        result = result.and(saved.map(drop));
    }
    result
}

fn inputs(generator: Option<&Generator>, budget: &Budget) -> Inputs {
    match generator {
        None => Inputs::BuiltIn,
        Some(_) if budget.only.is_some() => Inputs::Replayed,
        Some(generator) if generator.is_steered() => Inputs::Steered,
        Some(_) => Inputs::Seeded,
    }
}

fn notes(problem: &Problem, cast: &Programs, hunt: &StressResult) -> String {
    let verdicts: Vec<Verdict> =
        hunt.findings.iter().map(|finding| finding.failure.outcome.verdict).collect();
    let unsteered =
        cast.generator.as_ref().filter(|generator| !generator.is_steered() && !verdicts.is_empty());
    let why_not_shrunk = match unsteered.map(|generator| generator.program().can_be_steered()) {
        None => "",
        Some(true) => "The input was not shrunk, since the generator draws nothing from random.\n",
        Some(false) => "The input was not shrunk; that of a generator in Python would be.\n",
    };
    let warnings = if verdicts.is_empty() { String::new() } else { warnings(&cast.solution) };
    let files = file_advice(&cast.solution, &verdicts)
        .filter(|_| hunt.tally.all_passed() == 0)
        .unwrap_or_default();
    let about_draft = |generator: &Program| {
        let draft = draft_behind(generator)?;
        Some(if verdicts.is_empty() { size_advice(&draft, generator) } else { doubt(&draft) })
    };
    [
        &cast.subject().generator.and_then(about_draft).unwrap_or_default(),
        &warnings,
        &files,
        why_not_shrunk,
        debug_advice(&cast.solution, problem.settings.debug, &verdicts),
    ]
    .concat()
}
