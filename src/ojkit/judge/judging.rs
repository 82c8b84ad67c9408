//! Judges one case, in two steps: the solution runs, and its output is checked.

use super::case::Case;
use super::checker::Checker;
use super::compare::Comparison;
use super::interaction::Interactor;
use super::outcome::{Outcome, PRINTED_LINES};
use super::program::{Launch, Program};
use super::verdict::Verdict;
use crate::base::error::{Result, fault};
use crate::base::text::tail;
use crate::process::Runner;
use std::time::Duration;

/// The time for a run that only shows what a solution prints before it hangs.
const TIME_TO_PRINT: Duration = Duration::from_secs(1);
const OF_THE_INTERACTOR: &str = "The output is what the interactor wrote to its OUTPUT file. If right solutions \
                                 may differ there, as in a count of questions, make it write nothing, or add a checker.";

/// The rule by which a problem's cases are judged. An output must satisfy each part that is there.
pub struct Judge {
    pub comparison: Option<Comparison>,
    pub checker: Option<Checker>,
    /// The program that talks with the solution. Its OUTPUT file is the output.
    pub interactor: Option<Interactor>,
}

impl Judge {
    pub fn helpers(&self) -> impl Iterator<Item = &Program> {
        let interactor = self.interactor.iter().map(|interactor| &interactor.program);
        interactor.chain(self.checker.iter().map(|checker| &checker.program))
    }

    /// Whether cases are to be left as they are, byte for byte.
    pub fn is_exact(&self) -> bool {
        self.comparison.is_some_and(|comparison| comparison.exact)
    }

    /// The first step, which needs no answer.
    pub fn run(
        &self,
        solution: &Program,
        case: &Case,
        runner: &Runner,
        launch: Launch,
    ) -> Result<Outcome> {
        match &self.interactor {
            Some(interactor) => interactor.judge(solution, case, runner, launch),
            None => Ok(Outcome::of_run(solution, solution.run(runner, &case.input, &[], launch)?)),
        }
    }

    /// Adds to a TLE what the solution had printed into a buffer. That takes a short second run.
    pub fn add_unflushed_output(
        &self,
        outcome: &mut Outcome,
        solution: &Program,
        case: &Case,
        runner: &Runner,
    ) -> Result<()> {
        let is_wanted = outcome.verdict == Verdict::TimeLimit && outcome.printed.is_empty();
        if is_wanted && self.interactor.is_none() {
            let time = solution.limits.time.min(TIME_TO_PRINT);
            let stdout = solution.unbuffered_stdout(&case.input, time, runner)?;
            outcome.printed = tail(&stdout.unwrap_or_default(), PRINTED_LINES);
        }
        Ok(())
    }

    /// Whether the first step has left nothing to check, since an interactor has ruled.
    pub fn is_settled(&self, outcome: &Outcome) -> bool {
        self.checker.is_none() && self.interactor_has_ruled(outcome)
    }

    fn interactor_has_ruled(&self, outcome: &Outcome) -> bool {
        self.interactor.as_ref().is_some_and(|interactor| interactor.has_ruled(outcome))
    }

    /// An error if the ACs so far rest on a checker that has not passed its trial.
    pub fn refuse_lax_checker(&self) -> Result<()> {
        match (&self.checker, self.comparison) {
            (Some(checker), None) => checker.refuse_if_lax(),
            _ => Ok(()),
        }
    }

    /// The second step. With no answer, no checker and no interactor, any output passes.
    pub fn check(
        &self,
        outcome: Outcome,
        solution: &Program,
        case: &Case,
        runner: &Runner,
        warm: bool,
    ) -> Result<Outcome> {
        let (true, Some(output)) = (outcome.passed(), &outcome.output) else { return Ok(outcome) };
        if self.is_settled(&outcome) {
            return Ok(outcome.without_output());
        }
        let stands_alone = self.comparison.is_none() && !self.interactor_has_ruled(&outcome);
        if let Some(checker) = &self.checker
            && let Some(reason) = checker.on(case, runner, warm).mismatch(output, stands_alone)?
        {
            return Ok(outcome.rejected(reason));
        }
        match self.difference(output, solution, case)? {
            Some(reason) => Ok(outcome.rejected(reason)),
            None => Ok(outcome.without_output()),
        }
    }

    /// How the output differs from the answer, if the two are to be compared.
    fn difference(&self, output: &[u8], solution: &Program, case: &Case) -> Result<Option<String>> {
        let Some(comparison) = self.comparison else { return Ok(None) };
        match (&case.answer, &self.interactor) {
            (None, None) => Ok(None),
            (Some(answer), None) => {
                comparison.mismatch(answer, output, solution.function.is_some())
            }
            (Some(answer), Some(_)) => {
                let reason = comparison.mismatch(answer, output, false)?;
                Ok(reason.map(|reason| format!("{}\n{OF_THE_INTERACTOR}", reason.trim_end())))
            }
            (None, Some(interactor)) => fault(format!(
                "{} leaves the verdict to its OUTPUT file, and there is no answer to compare that with. \
                 Add a reference (stress/brute.* or --ref), a checker or, for check, a .out file. If the interactor is \
                 to decide alone, make it write nothing to OUTPUT, and exit with 1 for a wrong solution.",
                interactor.program.title()
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::languages::Role;
    use crate::process::{Command, End, Limits, Run};
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    fn program(name: &str) -> Program {
        Program::new(name.as_ref(), Role::Solution, Command::new(name), Limits::DEFAULT)
    }

    /// On a case whose answer is 3, with `act` saying what the program of each name does.
    fn judge(
        checker: Option<Program>,
        solution: Program,
        act: impl Fn(&str) -> Run + Send + Sync + 'static,
    ) -> Result<Outcome> {
        let runner = Runner::fake(move |job| Ok(act(job.command.words[0].to_str().unwrap())));
        let comparison = checker.is_none().then(Comparison::default);
        let judge = Judge { comparison, checker: checker.map(Checker::new), interactor: None };
        let case = Case::answered("", "3\n");
        let ran = judge.run(&solution, &case, &runner, Launch::FRESH)?;
        judge.check(ran, &solution, &case, &runner, false)
    }

    #[test]
    fn each_way_to_end_has_its_verdict() {
        for (run, verdict) in [
            (Run::printing("3 \r\n"), Verdict::Accepted),
            (Run::printing("4\n"), Verdict::WrongAnswer),
            (Run { end: End::Exit(1), ..Run::printing("3\n") }, Verdict::RuntimeError),
            (Run::ended(End::Crash(11)), Verdict::RuntimeError),
            (Run { end: End::OutOfTime, ..Run::printing("3\n") }, Verdict::TimeLimit),
            (Run::ended(End::OutOfMemory), Verdict::MemoryLimit),
            (Run::ended(End::TooMuchOutput), Verdict::OutputLimit),
        ] {
            let outcome = judge(None, program("a"), move |_| run.clone());
            assert_eq!(outcome.unwrap().verdict, verdict);
        }
    }

    #[test]
    fn a_checker_speaks_through_its_exit_status() {
        // Its first run is on the output, and the second on the answer or on a spoiled one.
        let verdict_on = |status: i32| {
            let runs = AtomicUsize::new(0);
            let act = move |name: &str| match name {
                "checker" if runs.fetch_add(1, SeqCst) == 0 => Run::ended(End::Exit(status)),
                "checker" => Run::ended(End::Exit(i32::from(status == 0))),
                _ => Run::printing("4\n"),
            };
            judge(Some(program("checker")), program("a"), act).ok().map(|outcome| outcome.verdict)
        };
        assert_eq!(verdict_on(0), Some(Verdict::Accepted));
        assert_eq!([1, 2, 4, 7, 8].map(verdict_on), [Some(Verdict::WrongAnswer); 5]);
        assert_eq!(verdict_on(3), None);
    }
}
