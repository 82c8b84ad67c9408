//! Judges one case, in two steps: the solution runs, and its output is checked.

use super::case::Case;
use super::checker;
use super::compare::Comparison;
use super::interaction;
use super::outcome::Outcome;
use super::program::{Launch, Program};
use super::verdict::Verdict;
use crate::base::error::Result;
use crate::process::Runner;

/// The rule by which a problem's cases are judged. An output must satisfy each part that is there.
pub struct Judge {
    pub comparison: Option<Comparison>,
    pub checker: Option<Program>,
    /// The program that talks with the solution. Its OUTPUT file is the output, for a checker only.
    pub interactor: Option<Program>,
}

impl Judge {
    pub fn helpers(&self) -> impl Iterator<Item = &Program> {
        self.interactor.iter().chain(&self.checker)
    }

    /// Whether cases are to be left as they are, byte for byte.
    pub fn is_exact(&self) -> bool {
        self.comparison.is_some_and(|comparison| comparison.exact)
    }

    /// Judges a case: both steps, in fresh processes.
    pub fn judge(&self, solution: &Program, case: &Case, runner: &Runner) -> Result<Outcome> {
        let outcome = self.run(solution, case, runner, Launch::FRESH)?;
        self.check(outcome, solution, case, runner, false)
    }

    /// The first step, which needs no answer.
    pub fn run(
        &self,
        solution: &Program,
        case: &Case,
        runner: &Runner,
        launch: Launch,
    ) -> Result<Outcome> {
        let Some(ordinary) = &solution.without_checks else {
            return self.run_as_built(solution, case, runner, launch);
        };
        // No time-out of a debug build counts, so none is worth a second try.
        let once = Launch { wait: launch.wait.or(Some(solution.limits.time)), ..launch };
        let checked = self.run_as_built(solution, case, runner, once)?;
        if !matches!(checked.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            return Ok(checked);
        }
        Ok(Outcome { lost_checks: true, ..self.run_as_built(ordinary, case, runner, launch)? })
    }

    fn run_as_built(
        &self,
        solution: &Program,
        case: &Case,
        runner: &Runner,
        launch: Launch,
    ) -> Result<Outcome> {
        match &self.interactor {
            Some(interactor) => interaction::judge(solution, interactor, case, runner, launch),
            None => Ok(Outcome::of_run(solution, solution.run(runner, &case.input, &[], launch)?)),
        }
    }

    /// The second step. With neither an answer nor a checker, any output passes.
    pub fn check(
        &self,
        outcome: Outcome,
        solution: &Program,
        case: &Case,
        runner: &Runner,
        warm: bool,
    ) -> Result<Outcome> {
        let (true, Some(output)) = (outcome.passed(), &outcome.output) else { return Ok(outcome) };
        if let Some(checker) = &self.checker
            && let Some(reason) = checker::mismatch(checker, case, output, runner, warm)?
        {
            return Ok(outcome.rejected(reason));
        }
        // Two right dialogues need not leave the same file.
        if self.interactor.is_some() {
            let has_unchecked_file = self.checker.is_none() && !output.trim_ascii().is_empty();
            return Ok(Outcome { has_unchecked_file, ..outcome.without_output() });
        }
        if let (Some(comparison), Some(answer)) = (self.comparison, &case.answer)
            && let Some(reason) =
                comparison.mismatch(answer, output, solution.function.is_some())?
        {
            return Ok(outcome.rejected(reason));
        }
        Ok(outcome.without_output())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::languages::Role;
    use crate::process::{Command, End, Limits, Run};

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
        Judge { comparison, checker, interactor: None }.judge(
            &solution,
            &Case { input: Vec::new(), answer: Some("3\n".into()) },
            &runner,
        )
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
    fn what_is_only_too_slow_with_checks_is_judged_without_them() {
        let solution =
            Program { without_checks: Some(Box::new(program("plain"))), ..program("checked") };
        let act = |name: &str| {
            if name == "plain" { Run::printing("3") } else { Run::ended(End::OutOfTime) }
        };
        let outcome = judge(None, solution, act).unwrap();
        assert!(outcome.passed() && outcome.lost_checks);
    }

    #[test]
    fn a_checker_speaks_through_its_exit_status() {
        let verdict_on = |status: i32| {
            let act =
                move |name: &str| Run::ended(End::Exit(if name == "checker" { status } else { 0 }));
            judge(Some(program("checker")), program("a"), act).ok().map(|outcome| outcome.verdict)
        };
        assert_eq!(verdict_on(0), Some(Verdict::Accepted));
        assert_eq!([1, 2, 4, 7, 8].map(verdict_on), [Some(Verdict::WrongAnswer); 5]);
        assert_eq!(verdict_on(3), None);
    }
}
