//! Judges an example that its page lets be read in several ways. A solution is blamed only if it
//! fails in each of them.

use super::helper_trials::REFERENCE_TRIAL_TIME;
use super::named_case::{NamedCase, Reading};
use super::reference::Reference;
use super::resolve::Problem;
use crate::base::error::Result;
use crate::base::text::{clipped, lines, shown};
use crate::judge::{Case, Judge, Launch, Outcome, Program, Verdict};
use crate::page::samples::SampleFlaw;
use crate::process::Runner;

/// The most lines of a sample that are tried as its answer, where nothing shows its start.
const MOST_SPLITS: usize = 40;

/// A case as it was read in the end, and the outcome on it.
pub struct Judgement {
    pub case: Case,
    pub outcome: Outcome,
    /// Why a failure may be none, and the step that settles that.
    pub undecided: Option<String>,
}

/// A solution, and what it is judged with.
pub struct CaseJudge<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Program,
    /// The reference, if that is to run in the solution's place.
    pub reference: Option<Reference<'a>>,
    pub judge: &'a Judge,
    pub runner: &'a Runner,
}

impl CaseJudge<'_> {
    pub fn judge(&self, named: &NamedCase) -> Result<Judgement> {
        let case = named.read(self.judge.is_exact())?;
        if !self.problem.can_check(named) && !named.was_saved_as_wrong() {
            let outcome = self.run(&case)?;
            return Ok(Judgement { case, outcome, undecided: None });
        }
        match &named.reading {
            Reading::Plain => self.judge_as(case),
            Reading::ByPosition { by_name } => self.judge_by_position(case, by_name, &named.source),
            Reading::Sample { flaw: Some(SampleFlaw::UnclearStart { line }), .. } => {
                self.judge_each_split(case, &format!("{}: line {line}", named.source))
            }
            Reading::Sample { below, flaw } => self.judge_sample(case, below, *flaw, &named.source),
        }
    }

    fn run(&self, case: &Case) -> Result<Outcome> {
        let Some(reference) = self.reference else {
            return self.judge.run(self.solution, case, self.runner, Launch::FRESH);
        };
        let ran = reference.run_case(case, Some(REFERENCE_TRIAL_TIME), self.runner)?;
        Ok(Outcome { output: ran.output.map(|output| self.solution.as_output(output)), ..ran })
    }

    fn judge_as(&self, case: Case) -> Result<Judgement> {
        let ran = self.run(&case)?;
        self.check_as(case, ran)
    }

    fn check_as(&self, case: Case, ran: Outcome) -> Result<Judgement> {
        let outcome = self.judge.check(ran, self.solution, &case, self.runner, false)?;
        Ok(Judgement { case, undecided: self.problem.doubt_about_outcome(&outcome), outcome })
    }

    fn judge_by_position(&self, case: Case, by_name: &Case, page: &str) -> Result<Judgement> {
        let mut judged = self.judge_as(case)?;
        if !judged.outcome.passed() && self.judge_as(by_name.clone())?.outcome.passed() {
            let names = self.solution.function.as_ref().map(|function| function.names.join(", "));
            judged.undecided = Some(format!(
                "{} passes only with the arguments in the order of their names, but Programmers passes them by position. {}",
                shown(&self.solution.path),
                step_to_one_order(&names.unwrap_or_default(), page)
            ));
        }
        Ok(judged)
    }

    /// Judges by the usual answer, and else by as many of the page's lines as the output has.
    fn judge_sample(
        &self,
        case: Case,
        below: &str,
        flaw: Option<SampleFlaw>,
        page: &str,
    ) -> Result<Judgement> {
        let ran = self.run(&case)?;
        let mut judged = self.check_as(case.clone(), ran.clone())?;
        let (Verdict::WrongAnswer, Some(output), Some(answer)) =
            (judged.outcome.verdict, &ran.output, &case.answer)
        else {
            return Ok(judged);
        };
        let (printed, usual) = (lines(output.trim_ascii_end()).count(), lines(answer).count());
        let text = [answer, below.as_bytes()].concat();
        let alike = Case { input: case.input.clone(), answer: Some(first_lines(&text, printed)) };
        if printed > usual && !below.is_empty() {
            let longer = self.check_as(alike, ran)?;
            return Ok(if longer.outcome.passed() { longer } else { judged });
        }
        if let Some(SampleFlaw::UnclearEnd { line, least }) = flaw
            && (least..usual).contains(&printed)
            && self.check_as(alike, ran)?.outcome.passed()
        {
            judged.undecided = Some(format!(
                "{page}: line {line}: cannot tell whether this is part of the answer; delete it, or put the answer between two lines of ```"
            ));
        }
        Ok(judged)
    }

    /// Takes more and more of a sample's last lines for its answer. A split is the true one if the
    /// solution passes on it, and needs its last line of input to do so.
    fn judge_each_split(&self, case: Case, place: &str) -> Result<Judgement> {
        let text = [&case.input[..], case.answer.as_deref().unwrap_or_default()].concat();
        let mut first = None;
        let mut crashes = 0;
        for length in (1..lines(&text).count()).rev().take(MOST_SPLITS) {
            let input = first_lines(&text, length);
            let answer = Some(text[input.len()..].to_vec());
            let judged = self.judge_as(Case { input, answer: answer.clone() })?;
            let shorter = Case { input: first_lines(&text, length - 1), answer };
            if judged.outcome.passed() && !self.judge_as(shorter)?.outcome.passed() {
                return Ok(judged);
            }
            crashes += usize::from(judged.outcome.verdict == Verdict::RuntimeError);
            let is_slow = judged.outcome.verdict == Verdict::TimeLimit;
            first.get_or_insert(judged);
            if is_slow {
                break;
            }
        }
        let mut judged = first.map_or_else(|| self.judge_as(case), Ok)?;
        let has_crashed_on_each = crashes + 1 == lines(&text).count();
        if has_crashed_on_each {
            return Ok(judged);
        }
        if judged.outcome.passed() {
            judged.outcome =
                judged.outcome.rejected("it prints the same without its last line of input".into());
        }
        judged.undecided = Some(format!(
            "{place}: the copy does not show where this sample's answer starts, and no start makes the solution right; put a line of --- above the answer"
        ));
        Ok(judged)
    }
}

/// The step for a table whose header has the parameters in another order.
pub fn step_to_one_order(parameters: &str, page: &str) -> String {
    format!(
        "Compare solution({}) with the site's own code. If that has another order, take it; if not, reorder the columns in {page}.",
        clipped(parameters.as_bytes())
    )
}

fn first_lines(text: &[u8], count: usize) -> Vec<u8> {
    text.split_inclusive(|&byte| byte == b'\n').take(count).flatten().copied().collect()
}
