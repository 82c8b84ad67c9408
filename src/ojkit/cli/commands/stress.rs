//! `stress`: looks for a small input on which a solution fails.

use crate::base::error::{Error, Result, Status, fault};
use crate::base::text::{shown, some_of};
use crate::builtin;
use crate::cli::drafting::write_draft;
use crate::cli::flags::{JUDGING, RUNNING, STRESSING};
use crate::cli::options::{Options, StressOptions};
use crate::cli::report::advice::{
    file_advice, no_checked_build, speed_advice, unchecked, warnings_under,
};
use crate::cli::report::stress::StressReport;
use crate::cli::report::summary::Summary;
use crate::cli::resolve::resolve;
use crate::cli::terminal::{is_watched, read_stdin, tell};
use crate::cli::usage::Usage;
use crate::judge::Verdict;
use crate::languages::Role;
use crate::problem::{NamedCase, Problem, refuse_hiding_by_cases};
use crate::process::system::shell_quoted;
use crate::process::{Pool, interrupt};
use crate::stress::generator::{Replay, SEED_WORD};
use crate::stress::input::taking_turns;
use crate::stress::{
    self, Counterexample, Deadline, Inputs, KnownInputs, OwnCases, Programs, SMALL_INPUT, Screen,
    StressResult, StressSettings, Viewer,
};
use std::path::Path;
use std::time::Duration;

pub const USAGE: Usage = Usage {
    name: "stress",
    summary: "Find a small input on which a solution fails",
    synopsis: "FILE | PROBLEM [SOLUTION] [OPTIONS]",
    about:
        "Your solution runs on the problem's cases, and then on many inputs, from the smallest to the largest.
Those come from each stress/gen* in the problem's folder, and the right answers from stress/brute.py or --ref.
If there is no generator, one is drafted from the problem's page. --gen and --ref may be given several times.
card_match and puzzle_fill need neither file. If you have a failing input, --from shrinks it.
Exit status: 0 all accepted, 1 the solution failed, 2 the call or a helper is at fault.",
    operands: 1..=2,
    flags: &[STRESSING, RUNNING, JUDGING],
    example: "a.py --ref blog.py --save",
};

const HELPER_ROLES: [Role; 4] = [Role::Generator, Role::Validator, Role::Reference, Role::Checker];
const USUAL_TIME: Duration = Duration::from_secs(20);
const USUAL_SHRINKING: Duration = Duration::from_secs(10);

pub fn run(typed: &Options) -> Result<Status> {
    let (mut problem, options) = resolve(&typed.operands, typed, &USAGE)?;
    let given = options.stress.from.as_deref().map(given_input).transpose()?;
    let pool = &mut Pool::new()?;
    let built = build(&mut problem, &options, given.as_ref(), pool);
    let problem = &problem;
    let mut report = StressReport::new(problem, &options);
    let (settings, programs) = &match built {
        Err(Error::Compile(complaints)) => {
            return report.compile_error(&complaints).map(|()| Status::SolutionFailed);
        }
        built => built?,
    };
    report.heading(programs)?;
    let doubtful = problem.doubtful_helpers(&HELPER_ROLES);
    let cases = &mut problem.cases(programs.solution.function.as_ref());
    if given.is_none() && settings.replay.is_none() {
        problem.answer_lone_inputs(
            cases,
            None,
            &programs.solution,
            &programs.judge,
            pool.runner()?,
        )?;
    }
    let read_built_in = builtin::find(&problem.name).map(|own| own.read_input);
    let known = KnownInputs { problem, cases, programs, settings, read_built_in };
    let (own_cases, mut result) =
        test(&known, given.as_ref(), &options, pool, &mut report.screen(programs))
            .map_err(|error| problem.with_doubt(error, &doubtful))?;
    if !interrupt::was_caught() {
        refuse_unused_reference(problem, programs, &result)?;
    }
    let is_new_input =
        |found: &&mut Counterexample| found.source.is_none() || found.failure.was_shrunk;
    for found in result.counterexamples.iter_mut().filter(is_new_input) {
        found.failing_test =
            problem.failing_test(&programs.failed_case(&found.failure), cases, pool.runner()?)?;
    }

    // A failure that may come from another solution's helpers must not become a case.
    let saves = settings.saves_failures && doubtful.is_empty();
    let saving = show_counterexamples(&mut report, &result, programs, saves);
    let given = given.as_ref().map(NamedCase::shown_location);
    let summary =
        Summary { result: &result, own_cases: &own_cases, given, problem, programs, settings };
    report.summary(&summary, &notes(problem, programs, &result))?;

    if let Some(fault) = result.late_fault {
        return Err(fault);
    }
    saving?;
    status(problem, &result, &doubtful)
}

fn given_input(path: &Path) -> Result<NamedCase> {
    if path == Path::new("-") {
        return read_stdin("the input").map(NamedCase::of_paste);
    }
    NamedCase::of_file(path)
}

fn build(
    problem: &mut Problem,
    options: &Options,
    given: Option<&NamedCase>,
    pool: &mut Pool,
) -> Result<(StressSettings, Programs)> {
    let inputs = match given {
        Some(given) => Inputs::Given(given.read(false)?.input),
        None => {
            require_a_generator(problem, options, pool)?;
            let words = options.stress.generator_words.clone();
            Inputs::Generated(words.unwrap_or_else(|| vec![SEED_WORD.into()]))
        }
    };
    let settings = settings(&options.stress, problem)?;
    pool.jobs = options.jobs();
    let programs = Programs::build(problem, inputs, &settings, pool.runner()?)?;
    Ok((settings, programs))
}

/// How the command ends. If no failure is sure, that is an error and no verdict.
fn status(problem: &Problem, result: &StressResult, doubtful: &[String]) -> Result<Status> {
    if result.counterexamples.is_empty() && result.tally.has_skipped_most() {
        return fault(
            "most inputs of a generator were skipped, so this is no pass. Mend it if the input above is \
             illegal, and else the program that it names.",
        );
    }
    if result.counterexamples.is_empty() {
        return Ok(Status::Passed);
    }
    let is_from_own_case =
        |found: &Counterexample| found.source.as_ref().is_some_and(|source| source.is_own_case);
    if result.counterexamples.iter().any(is_from_own_case) {
        return Ok(Status::SolutionFailed);
    }
    if !doubtful.is_empty() {
        return fault(problem.doubt_about(doubtful));
    }
    let doubt = |found: &Counterexample| problem.doubt_about_outcome(&found.failure.outcome);
    let Some(mut steps) = result.counterexamples.iter().map(doubt).collect::<Option<Vec<_>>>()
    else {
        return Ok(Status::SolutionFailed);
    };
    steps.dedup();
    fault(steps.join("\nojkit: "))
}

/// An error unless there is a source of inputs. A problem with examples gets a draft.
fn require_a_generator(problem: &mut Problem, options: &Options, pool: &mut Pool) -> Result<()> {
    if problem.built_in.is_some() {
        if problem.settings.generators.is_empty() != problem.settings.references.is_empty() {
            return fault(format!("for {}, --gen and --ref go together", problem.title()));
        }
        return Ok(());
    }
    if !problem.generators().is_empty() {
        return Ok(());
    }
    problem.refuse_two_files()?;
    let solution = problem.build_solution(problem.preparation(), pool.runner()?)?;
    if let Some(path) = write_draft(problem, solution.function.as_ref(), &problem.stress_folder())?
    {
        tell(options.json, &format!("{}: drafted {}\n", problem.title(), shown(&path)))?;
        problem.add_generator(path);
        return Ok(());
    }
    fault(format!(
        "{} needs --gen and --ref, or gen.* and brute.* in {}; only {} have their own. \
         To have a generator drafted, paste the problem's page: ojkit new {} --examples -",
        problem.title(),
        shown(problem.stress_folder().join("")),
        builtin::names(),
        shell_quoted(&problem.solution)
    ))
}

fn settings(options: &StressOptions, problem: &Problem) -> Result<StressSettings> {
    if options.save {
        refuse_hiding_by_cases(&problem.place_for_new_files()?.path)?;
    }
    let deadline = match (options.time, options.cases) {
        (Some(time), _) => Deadline::At(time),
        (None, Some(_)) => Deadline::Never,
        (None, None) => Deadline::AfterOpening(USUAL_TIME),
    };
    // `--cases 1` stands for what the generator prints for the seed when it is not steered.
    let is_one_seed =
        options.cases == Some(1) && options.from.is_none() && problem.generators().len() == 1;
    Ok(StressSettings {
        seed: options.seed(),
        cases: options.cases,
        deadline,
        shrink_time: options.shrinking.unwrap_or(USUAL_SHRINKING),
        saves_failures: options.save,
        replay: options.replay.clone().or(is_one_seed.then_some(Replay::Unsteered)),
    })
}

/// Tries the helpers, and then judges the given input, or else the own cases and those of a search.
fn test(
    known: &KnownInputs,
    given: Option<&NamedCase>,
    options: &Options,
    pool: &mut Pool,
    screen: &mut dyn Screen,
) -> Result<(OwnCases, StressResult)> {
    let KnownInputs { problem, cases, programs, settings, .. } = *known;
    for note in programs.try_helpers(problem, cases, pool.runner()?)? {
        options.tell(&(note + "\n"))?;
    }
    let runner = is_watched(options.json).then(|| pool.new_runner("viewer")).transpose()?;
    let viewer = &mut Viewer::new(screen, runner);

    if let Some(given) = given {
        return Ok((OwnCases::default(), known.file(given, pool, viewer)?));
    }
    let (own_cases, failed) = match settings.replay {
        Some(_) => Default::default(),
        None => known.own_cases(pool, viewer)?,
    };
    let is_small = |found: &Counterexample| found.failure.input.text.len() <= SMALL_INPUT;
    let result = match failed {
        None => search(known, pool, viewer)?,
        Some(failed) if failed.counterexamples.iter().any(is_small) || interrupt::was_caught() => {
            failed
        }
        // The search may well find a smaller input.
        Some(failed) => failed.followed_by(search(known, pool, viewer))?,
    };
    Ok((own_cases, result))
}

/// Searches the inputs of the user's generators, or else those of the built-in problem.
fn search(known: &KnownInputs, pool: &mut Pool, viewer: &mut Viewer) -> Result<StressResult> {
    let schedule: &dyn Fn(u64) -> _ = match &known.programs.generators[..] {
        [] => &builtin::named(&known.problem.name)?.schedule,
        generators => {
            &|seed| taking_turns(generators.iter().map(|own| own.schedule(seed)).collect())
        }
    };
    stress::run(known.programs, schedule, known.settings, pool, viewer)
}

/// An error for a pass that has compared nothing, while a program that may be the reference lies unused.
fn refuse_unused_reference(
    problem: &Problem,
    programs: &Programs,
    result: &StressResult,
) -> Result<()> {
    let has_checked = result.tally.has_compared || programs.judge.helpers().next().is_some();
    if has_checked || !programs.references.is_empty() || !result.counterexamples.is_empty() {
        return Ok(());
    }
    let unused = problem.unused_helpers();
    let Some(first) = unused.first() else { return Ok(()) };
    fault(format!(
        "no answer was compared, and nothing uses {}. If that is the reference, name it brute.py, brute.cpp or the like, or give --ref {}. If not, move it out of its folder.",
        some_of(&Vec::from_iter(unused.iter().map(shown))),
        shell_quoted(first)
    ))
}

/// Shows each counterexample, also one that cannot be saved. That error comes after the last.
fn show_counterexamples(
    report: &mut StressReport,
    result: &StressResult,
    programs: &Programs,
    saves: bool,
) -> Result<()> {
    let problem = report.problem;
    let save = |Counterexample { failure, .. }: &Counterexample| {
        let is_wanted = saves && problem.doubt_about_outcome(&failure.outcome).is_none();
        is_wanted.then(|| problem.save(&failure.case, failure.outcome.verdict)).transpose()
    };
    // All are saved first, since Ctrl-C may have ended the program that reads the output.
    let saved = Vec::from_iter(result.counterexamples.iter().map(save));
    for (counterexample, saved) in result.counterexamples.iter().zip(&saved) {
        report.counterexample(counterexample, programs, saved.iter().flatten().next())?;
    }
    saved.into_iter().try_for_each(|saved| saved.map(drop))
}

/// The lines at the end of the report that say what to try next.
fn notes(problem: &Problem, programs: &Programs, result: &StressResult) -> String {
    let solution = &programs.solution;
    let verdicts: Vec<Verdict> =
        result.counterexamples.iter().map(|found| found.failure.outcome.verdict).collect();
    let has_failed = !verdicts.is_empty();
    let mut text = String::new();
    let debugging = problem.settings.debugging;
    text += &warnings_under(has_failed, solution, debugging);
    text += speed_advice(solution, &verdicts);
    if result.tally.passed() == 0 {
        text.extend(file_advice(solution, &verdicts));
    }
    let is_unshrunk = |found: &Counterexample| {
        programs.generator_of(&found.failure.input).is_some_and(|own| !own.is_steered())
    };
    if result.counterexamples.iter().any(is_unshrunk) {
        text += "The input was not shrunk, since its generator is not steered.\n";
    }
    text.extend(programs.no_checked_build.as_deref().map(no_checked_build));
    text + &unchecked(solution, debugging, &result.tally.check_results())
}
