//! Asks a checker about an output, and trusts it only as far as it has been tried.
//!
//! Before its AC counts, it must have rejected spoiled outputs. Before its WA counts, it must have
//! accepted the answer.

use super::case::Case;
use super::checker_trial::{Spoil, Trials};
use super::program::{Launch, Program};
use super::ruling::{ONLY_PRINTS_WRONG, Ruling, kattis_advice};
use crate::base::error::{Result, fault};
use crate::base::lock;
use crate::base::text::{head, section, tail};
use crate::process::{End, Runner};
use std::ffi::OsString;
use std::sync::Mutex;

const LINES_SHOWN: usize = 10;
const EXPECTED: &str = "ojkit runs a checker as `FILE INPUT OUTPUT ANSWER`, with three paths. \
                        It must exit with 0 if OUTPUT is right, and with 1 if it is wrong.";
const BLAMES_THE_ANSWER: &str = " Either the output is better than the answer, or this checker takes its paths as \
                                 Baekjoon's do. In that case, swap its second and third paths.";

pub struct Checker {
    pub program: Program,
    trials: Mutex<Trials>,
}

/// What came of one run of the checker.
struct Reply {
    ruling: Ruling,
    end: End,
    /// The end of what it printed, fit to show.
    said: String,
}

/// A checker with a case, ready to be asked about outputs.
pub struct CaseChecker<'a> {
    checker: &'a Checker,
    case: &'a Case,
    runner: &'a Runner,
    warm: bool,
}

impl Checker {
    pub fn new(program: Program) -> Checker {
        Checker { program, trials: Mutex::default() }
    }

    pub fn on<'a>(&'a self, case: &'a Case, runner: &'a Runner, warm: bool) -> CaseChecker<'a> {
        CaseChecker { checker: self, case, runner, warm }
    }

    /// Whether it has rejected each kind of spoiled output.
    pub fn is_trusted(&self) -> bool {
        lock(&self.trials).is_passed()
    }

    /// An error if there is a kind of spoiled output that it has accepted every time.
    pub fn refuse_if_lax(&self) -> Result<()> {
        match lock(&self.trials).never_rejected() {
            Some(complaint) => fault(complaint),
            None => Ok(()),
        }
    }
}

impl CaseChecker<'_> {
    /// Why the checker rejects an output, if it does. If its AC `stands_alone`, it is tried first.
    pub fn mismatch(&self, output: &[u8], stands_alone: bool) -> Result<Option<String>> {
        let reply = self.ask(output, self.answer())?;
        if reply.ruling == Ruling::Accepts {
            if stands_alone {
                let right = if self.has_answer() { self.answer() } else { output };
                self.try_with_spoiled(right)?;
            }
            return Ok(None);
        }
        // The answer need not earn the full score either.
        if reply.ruling != Ruling::GivesPartialScore {
            self.refuse_own_fault(output, &reply)?;
        }
        Ok(Some(format!(
            "rejected by the checker\n{}{}{}",
            section("the checker says", &reply.said),
            section("output", &head(output, LINES_SHOWN)),
            section("one right answer", &head(self.answer(), LINES_SHOWN)),
        )))
    }

    /// Tries the checker on the case's answer, with no solution.
    pub fn try_with_answer(&self) -> Result<()> {
        let reply = self.ask(self.answer(), self.answer())?;
        if reply.ruling == Ruling::Accepts {
            return self.try_with_spoiled(self.answer());
        }
        if self.has_answer() {
            lock(&self.checker.trials).note_rejected_answer(self.rejects_the_answer(&reply));
        }
        Ok(())
    }

    fn answer(&self) -> &[u8] {
        self.case.answer.as_deref().unwrap_or_default()
    }

    /// Whether the answer holds anything. An empty file may only stand in for one.
    fn has_answer(&self) -> bool {
        !self.answer().trim_ascii().is_empty()
    }

    fn ask(&self, output: &[u8], answer: &[u8]) -> Result<Reply> {
        let program = &self.checker.program;
        let mut files: Vec<OsString> = Vec::new();
        for (name, content) in [("in", &self.case.input[..]), ("out", output), ("answer", answer)] {
            files.push(self.runner.write(name, content)?.into());
        }
        let run = program.run(self.runner, &[], &files, Launch { warm: self.warm, wait: None })?;
        let said = [run.output.as_deref().unwrap_or(&run.stdout), &run.stderr].concat();
        let ruling = Ruling::of(program, &run, &said);
        let reply = Reply { ruling, end: run.end, said: tail(&said, LINES_SHOWN) };
        if reply.ruling == Ruling::OnlyPrintsWrong {
            return fault(self.complaint(ONLY_PRINTS_WRONG, &reply, ""));
        }
        Ok(reply)
    }

    /// Gives the checker spoiled forms of a right output, unless it has rejected such ones already.
    /// It has its whole time limit, so that a slow acceptance is not taken for a rejection.
    fn try_with_spoiled(&self, right: &[u8]) -> Result<()> {
        let mut trials = lock(&self.checker.trials);
        for spoil in trials.due_for(right) {
            let spoiled = spoil.applied_to(right);
            let reply = self.ask(&spoiled, self.answer())?;
            if reply.ruling != Ruling::Accepts {
                trials.note_rejected(spoil);
            } else if self.ask(right, &spoiled)?.ruling != Ruling::Accepts {
                return fault(self.judges_the_answer(spoil, &reply));
            } else {
                trials.note_accepted(spoil, self.accepts_spoiled(spoil, &reply));
            }
        }
        match trials.never_rejected() {
            Some(complaint) if trials.are_used_up() => fault(complaint),
            _ => Ok(()),
        }
    }

    /// An error if the checker itself may be the cause of a reply that does not accept an output.
    fn refuse_own_fault(&self, output: &[u8], reply: &Reply) -> Result<()> {
        // A checker that accepts the answer works on this case, so the output is to blame.
        if self.case.answer.is_some() && reply.ruling != Ruling::Fails {
            let on_answer = self.ask(self.answer(), self.answer())?;
            if on_answer.ruling == Ruling::Accepts {
                return Ok(());
            }
            if self.has_answer() {
                return fault(self.rejects_the_answer(&on_answer));
            }
        }
        if self.lacks_an_answer(output)? {
            return fault(format!(
                "{} needs an answer file, and there is no reference to write one: add stress/brute.* or give --ref",
                self.checker.program.title()
            ));
        }
        if reply.ruling != Ruling::Rejects {
            let rejects_swapped =
                self.has_answer() && self.ask(self.answer(), output)?.ruling == Ruling::Rejects;
            let step = if rejects_swapped { BLAMES_THE_ANSWER } else { "" };
            return fault(self.complaint(&format!("failed: {}", reply.end), reply, step));
        }
        match lock(&self.checker.trials).rejected_every_answer() {
            Some(complaint) => fault(complaint),
            None => Ok(()),
        }
    }

    /// Whether the case has no answer, and the checker accepts the output once that is its answer.
    fn lacks_an_answer(&self, output: &[u8]) -> Result<bool> {
        if self.has_answer() || output.trim_ascii().is_empty() {
            return Ok(false);
        }
        Ok(self.ask(output, output)?.ruling == Ruling::Accepts)
    }

    fn rejects_the_answer(&self, reply: &Reply) -> String {
        let what = match reply.ruling {
            Ruling::Rejects | Ruling::GivesPartialScore => {
                "rejects the answer itself, so it gives no WA".into()
            }
            _ => format!("failed: {}, even when it is given the answer as the output", reply.end),
        };
        self.complaint(&what, reply, " Mend the checker, or the answer if that is wrong.")
    }

    fn accepts_spoiled(&self, spoil: Spoil, reply: &Reply) -> String {
        let what = format!("accepts {}, so it gives no AC", spoil.description());
        let step = " What it prints does not count. Make it read all of OUTPUT, and exit with 1 where it finds a fault. If that output is right here, add a case on which it is wrong.";
        self.complaint(&what, reply, step)
    }

    fn judges_the_answer(&self, spoil: Spoil, reply: &Reply) -> String {
        let what =
            format!("accepts {}, but not such an answer, so it gives no AC", spoil.description());
        let step = " This one seems to judge the answer file, as Baekjoon's do. If so, swap its second and third paths.";
        self.complaint(&what, reply, step)
    }

    /// The message that says what is wrong with the checker, what is expected of one, and the `step`
    /// that mends it.
    fn complaint(&self, what: &str, reply: &Reply, step: &str) -> String {
        let program = &self.checker.program;
        format!(
            "{} {what}\n{}{}{}{EXPECTED}{step}{}",
            program.title(),
            section("input", &head(&self.case.input, LINES_SHOWN)),
            section("answer", &head(self.answer(), LINES_SHOWN)),
            section("the checker says", &reply.said),
            kattis_advice(program, reply.end)
        )
    }
}
