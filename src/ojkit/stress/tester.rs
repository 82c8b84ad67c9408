//! Tests one input: runs the solution, gets the answer if it can, and compares the two.
//!
//! The solution runs first, so that a crash or a time-out never waits for a slow reference.

use super::answers::{Answer, Answers, SMALL_INPUT};
use super::failure::Failure;
use super::input::{Input, InputKind, ShapeName, SizeClass};
use super::programs::Programs;
use super::skip::{self, Skip, SkipReason};
use crate::base::error::{Error, Result};
use crate::base::hash::{checksum, fingerprint};
use crate::base::lock;
use crate::base::text::shown;
use crate::judge::{Case, CheckResult, Launch, Outcome, Program, Verdict};
use crate::languages::Checks;
use crate::process::Runner;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// The bytes above which an input gets a fresh process, since its time and memory are worth knowing.
const LARGEST_WARM_INPUT: usize = 32 << 10;
/// Of so many ordinary inputs, the checked build gets one. It starts ten times as slowly.
const INPUTS_PER_CHECKED: u32 = 16;
/// The time that any candidate of the shrinker may take.
const LEAST_WAIT: Duration = Duration::from_secs(2);
/// The time that the reference gets for an input that is there to test the limits.
const BRIEF_WAIT: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub enum TestResult {
    Passed(Success),
    Failed(Box<Failure>),
    Skipped { fingerprint: u128, size_class: SizeClass, generator: Option<PathBuf>, skip: Skip },
}

/// What is kept of an input that passed. It lacks the text, since many may wait behind a slow one.
#[derive(Clone)]
pub struct Success {
    pub fingerprint: u128,
    pub bytes: usize,
    pub size_class: SizeClass,
    /// The file of the generator that has made it.
    pub generator: Option<PathBuf>,
    pub shape: Option<ShapeName>,
    pub time: Duration,
    pub peak_kib: u64,
    pub check_result: CheckResult,
    /// Whether there was an answer to compare the output with.
    pub is_compared: bool,
    /// Whether the solution printed or returned anything.
    pub has_printed: bool,
    /// Whether the solution had a fresh process, which alone gives a true time and memory.
    pub is_fresh: bool,
}

/// The plain build's outcome on an input. The last two fields are those of a `Success`.
struct Compared {
    case: Case,
    outcome: Outcome,
    is_compared: bool,
    has_printed: bool,
}

/// How one input is tested.
#[derive(Clone, Copy)]
struct TestOptions {
    launch: Launch,
    /// Whether the reference is asked even if it may be too slow for the input.
    risks_slow_reference: bool,
    /// A time limit for the reference in place of its own, at which nothing is ruled out.
    reference_wait: Option<Duration>,
    /// Whether the checked build gets the input too, once the plain one has passed.
    is_checked: bool,
}

pub struct Tester<'a> {
    pub programs: &'a Programs,
    /// Those of each reference.
    pub answers: Vec<Answers<'a>>,
    allows_warm: bool,
    /// The result for each input so far, by its fingerprint. Each has a lock of its own.
    results: Mutex<HashMap<u128, Arc<Mutex<Option<TestResult>>>>>,
    /// The largest input that has passed in a warm process, which shows no true time or memory.
    largest_warm_input: Mutex<Option<Input>>,
}

impl<'a> Tester<'a> {
    pub fn new(programs: &'a Programs, allows_warm: bool) -> Tester<'a> {
        Tester {
            programs,
            answers: programs.references().map(|own| Answers::new(own, programs)).collect(),
            allows_warm,
            results: Mutex::default(),
            largest_warm_input: Mutex::default(),
        }
    }

    /// Tests an input of the search.
    pub fn test(&self, input: &Input, kind: InputKind, runner: &Runner) -> Result<TestResult> {
        let launch = match kind {
            InputKind::Ordinary | InputKind::Early => self.launch_for(input),
            InputKind::Thorough | InputKind::ForLimits => Launch::FRESH,
        };
        let checks = self.programs.checked.as_ref().and_then(|checked| checked.program.checks);
        let is_checked = kind != InputKind::Ordinary
            || checks == Some(Checks::All)
            || (checksum(&input.text) >> 16).is_multiple_of(INPUTS_PER_CHECKED);
        let reference_wait = (kind == InputKind::ForLimits).then_some(BRIEF_WAIT);
        let options =
            TestOptions { launch, risks_slow_reference: true, reference_wait, is_checked };
        self.test_with_caveat(input, options, runner)
    }

    /// Tests a candidate of the shrinker, which is of no use if it takes much longer than `best`.
    pub fn test_candidate(
        &self,
        input: &Input,
        best: &Failure,
        runner: &Runner,
    ) -> Result<TestResult> {
        let wait = Some(LEAST_WAIT + 3 * best.test_time);
        let launch = Launch { wait, ..self.launch_for(input) };
        let risks_slow_reference =
            best.outcome.verdict == Verdict::WrongAnswer || input.text.len() <= SMALL_INPUT;
        let is_checked = best.outcome.verdict == Verdict::RuntimeError
            || best.outcome.check_result == CheckResult::Differed;
        let options =
            TestOptions { launch, risks_slow_reference, reference_wait: wait, is_checked };
        self.test_with_caveat(input, options, runner)
    }

    /// Tests the largest warm input again in fresh processes, if it has more than so many bytes.
    pub fn measure_above(&self, bytes: usize, runner: &Runner) -> Result<Option<TestResult>> {
        let input = lock(&self.largest_warm_input).take().filter(|input| input.text.len() > bytes);
        let options = TestOptions {
            launch: Launch::FRESH,
            risks_slow_reference: false,
            reference_wait: None,
            is_checked: false,
        };
        input.map(|input| self.run(&input, options, runner)).transpose()
    }

    /// Finds out whether the references can answer an input, and so tell which smaller ones are legal.
    pub fn try_references(&self, input: &Input, runner: &Runner) -> Result<()> {
        let launch = Launch { wait: Some(LEAST_WAIT), ..Launch::FRESH };
        for answers in &self.answers {
            if let Err(interrupted @ Error::Interrupted(_)) =
                answers.answer(input, None, launch, runner)
            {
                return Err(interrupted);
            }
        }
        Ok(())
    }

    /// The solution's outcome on a case that it has had before.
    pub fn run_again(&self, case: &Case, launch: Launch, runner: &Runner) -> Result<Outcome> {
        let Programs { solution, judge, .. } = self.programs;
        self.check(judge.run(solution, case, runner, launch)?, case, false, runner)
    }

    /// Whether the solution and its helpers run warm on an input.
    pub fn launch_for(&self, input: &Input) -> Launch {
        let Programs { solution, references, judge, .. } = self.programs;
        let mut programs = [solution].into_iter().chain(references).chain(judge.helpers());
        let warm = self.allows_warm
            && input.text.len() <= LARGEST_WARM_INPUT
            && programs.any(Program::can_run_warm);
        Launch { warm, wait: None }
    }

    fn test_with_caveat(
        &self,
        input: &Input,
        options: TestOptions,
        runner: &Runner,
    ) -> Result<TestResult> {
        let mut result = self.run_unless_known(input, options, runner)?;
        if let TestResult::Failed(failure) = &mut result {
            let verdict = failure.outcome.verdict;
            failure.caveat = input.origin.caveat(&|other| {
                let other = self.run_unless_known(&other, options, runner)?;
                Ok(matches!(other, TestResult::Failed(other) if other.outcome.verdict == verdict))
            })?;
        }
        Ok(result)
    }

    /// Runs the solution only once on each text. A second job with the same text waits for the first.
    fn run_unless_known(
        &self,
        input: &Input,
        options: TestOptions,
        runner: &Runner,
    ) -> Result<TestResult> {
        let entry = lock(&self.results).entry(fingerprint(&input.text)).or_default().clone();
        let mut known = lock(&entry);
        match known.clone() {
            Some(TestResult::Failed(mut failure)) => {
                // Other draws may have made the same text, and they shrink in other ways.
                failure.input = input.clone();
                Ok(TestResult::Failed(failure))
            }
            Some(TestResult::Passed(success)) if !self.may_show_more(&success, input, options) => {
                Ok(TestResult::Passed(success))
            }
            Some(skipped @ TestResult::Skipped { .. }) => Ok(skipped),
            _ => Ok(known.insert(self.run(input, options, runner)?).clone()),
        }
    }

    /// Whether a pass is worth another run, since it lacks an answer or checks that it can now get.
    fn may_show_more(&self, success: &Success, input: &Input, options: TestOptions) -> bool {
        let lacks_checks =
            self.programs.checked.is_some() && success.check_result == CheckResult::NotRun;
        lacks_checks && options.is_checked
            || !success.is_compared && self.references_for(input, options).next().is_some()
    }

    /// An outcome as the checked build leaves it, if there is one.
    pub fn with_checks(&self, plain: Outcome, case: &Case, runner: &Runner) -> Result<Outcome> {
        match &self.programs.checked {
            Some(checked) => checked.examine(plain, &self.programs.judge, case, runner),
            None => Ok(plain),
        }
    }

    /// The references that are asked about an input.
    fn references_for(
        &self,
        input: &Input,
        options: TestOptions,
    ) -> impl Iterator<Item = &Answers<'a>> {
        self.answers.iter().filter(move |answers| {
            answers.will_answer(input) || options.risks_slow_reference && answers.may_answer(input)
        })
    }

    fn run(&self, input: &Input, options: TestOptions, runner: &Runner) -> Result<TestResult> {
        let started = Instant::now();
        let with_seed = |error: Error| match (input.seed, self.programs.generator_to_name(input)) {
            (Some(seed), Some(generator)) => {
                error.about(&format!("{}, seed {seed}", shown(generator)))
            }
            (Some(seed), None) => error.about(&format!("seed {seed}")),
            (None, _) => error,
        };

        let (fingerprint, size_class) = (fingerprint(&input.text), input.size_class.clone());
        let generator = input.origin.generator().map(PathBuf::from);
        let Compared { case, mut outcome, is_compared, has_printed } =
            match self.run_and_compare(input, options, runner).map_err(with_seed)? {
                Ok(compared) => compared,
                Err(mut skip) => {
                    if let Some(generator) = self.programs.generator_to_name(input) {
                        skip.report = format!("from {}: {}", shown(generator), skip.report);
                    }
                    return Ok(TestResult::Skipped { fingerprint, size_class, generator, skip });
                }
            };
        if outcome.passed() && options.is_checked {
            outcome = self.with_checks(outcome, &case, runner)?;
        }
        if !outcome.passed() {
            let failure = Failure::new(input.clone(), case, outcome);
            let failure = Failure { test_time: started.elapsed(), ..failure };
            return Ok(TestResult::Failed(Box::new(failure)));
        }
        if outcome.is_warm {
            self.keep_if_largest(input);
        }
        if let Some(reach) = &self.programs.reach {
            reach.add(&case.input);
        }
        Ok(TestResult::Passed(Success {
            fingerprint,
            bytes: input.text.len(),
            size_class,
            generator,
            shape: input.origin.shape(),
            time: outcome.time,
            peak_kib: outcome.peak_kib,
            check_result: outcome.check_result,
            is_compared,
            has_printed,
            is_fresh: !outcome.is_warm,
        }))
    }

    fn keep_if_largest(&self, input: &Input) {
        // The fingerprint breaks ties, so that the order of the jobs does not.
        let size =
            |input: &Input| (input.size_class.rank, input.text.len(), fingerprint(&input.text));
        let mut largest = lock(&self.largest_warm_input);
        if largest.as_ref().is_none_or(|largest| size(largest) < size(input)) {
            *largest = Some(input.clone());
        }
    }

    fn run_and_compare(
        &self,
        input: &Input,
        options: TestOptions,
        runner: &Runner,
    ) -> Result<std::result::Result<Compared, Skip>> {
        let Programs { solution, judge, .. } = self.programs;
        let Launch { warm, wait } = options.launch;
        let text = self.programs.input_for(solution, input)?;
        if let Some(validator) = &self.programs.validator
            && let Some(skip) = skip::validate(validator, &text, warm, runner)?
        {
            return Ok(Err(skip));
        }
        let mut case = Case { input: text, answer: input.answer.clone() };
        let wait = wait.map(|wait| wait.min(solution.limits.time));
        let outcome = judge.run(solution, &case, runner, Launch { warm, wait })?;
        let has_printed =
            outcome.output.as_ref().is_some_and(|output| !solution.is_nothing(output));

        // After a crash, the reference only tells whether the input is legal. An interactor has read
        // the input itself.
        let is_settled = judge.is_settled(&outcome);
        let has_use = if outcome.passed() {
            !is_settled
        } else {
            (input.text.len() <= SMALL_INPUT || input.origin.may_be_illegal())
                && judge.interactor.is_none()
        };
        if has_use
            && let Some(skip) = self.add_answer(&mut case, input, &outcome, options, runner)?
        {
            return Ok(Err(skip));
        }
        let outcome = self.check(outcome, &case, warm, runner)?;
        let is_compared = is_settled || case.answer.is_some();
        Ok(Ok(Compared { case, outcome, is_compared, has_printed }))
    }

    /// Gives a case the answer that the references agree on, or else says why it is skipped.
    fn add_answer(
        &self,
        case: &mut Case,
        input: &Input,
        own: &Outcome,
        options: TestOptions,
        runner: &Runner,
    ) -> Result<Option<Skip>> {
        let launch = Launch { wait: options.reference_wait, ..options.launch };
        for answers in self.references_for(input, options) {
            match answers.answer(input, Some(own), launch, runner)? {
                Answer::Missing => {}
                Answer::Skipped(skip) => return Ok(Some(skip)),
                Answer::Given(answer) if case.answer.is_none() => case.answer = Some(answer),
                Answer::Given(answer) => {
                    let what = "differs from an earlier reference";
                    if let Some(report) = answers.difference(answer, case, what, runner)? {
                        return Ok(Some(Skip { reason: SkipReason::ReferencesDisagree, report }));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Checks an output, unless the reference has failed to answer the input.
    fn check(&self, ran: Outcome, case: &Case, warm: bool, runner: &Runner) -> Result<Outcome> {
        if !self.answers.is_empty() && case.answer.is_none() {
            return Ok(ran.without_output());
        }
        let Programs { solution, judge, .. } = self.programs;
        let has_run_well = ran.passed();
        let mut outcome = judge.check(ran, solution, case, runner, warm)?;
        if has_run_well && outcome.doubt.is_none() {
            outcome.doubt = self.answers.iter().find_map(Answers::doubt);
        }
        Ok(outcome)
    }
}
