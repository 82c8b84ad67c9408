//! Stress for any problem, with the user's generator and reference.

use super::search::{Tally, Trial, search};
use super::{Budget, Failure, Replay, Subject};
use crate::base::error::{Error, Result, fault};
use crate::base::text::{counted, head, section, shown};
use crate::cli::report;
use crate::judge::cases::Test;
use crate::judge::solution::{Attempt, Solution};
use crate::problems::{Model, Size};
use crate::process::{Limits, Pool, Runner};
use std::path::Path;
use std::time::Instant;

pub struct Helpers {
    generator: Solution,
    reference: Solution,
}

impl Helpers {
    pub fn build(
        generator: &Path,
        reference: &Path,
        model: Option<&'static dyn Model>,
        limits: Limits,
        pool: &mut Pool,
    ) -> Result<Helpers> {
        Ok(Helpers {
            generator: Solution::helper("generator", generator, None, limits, pool)?,
            reference: Solution::helper("reference", reference, model, limits, pool)?,
        })
    }

    fn test(&self, seed: u64, runner: &Runner) -> Result<Test> {
        let output = |role: &str, helper: &Solution, input: &[u8], words| {
            let Attempt { run, output } = helper.run(runner, input, words)?;
            output.map(Ok).unwrap_or_else(|| {
                let input = section("input", &head(input, 20));
                let stderr = section("stderr", &report::stderr(&run.stderr, helper));
                let path = shown(&helper.path);
                fault(format!("the {role} {path} failed: {}\n{input}{stderr}", run.end))
            })
        };
        let words = [seed.to_string().into()];
        let input = output("generator", &self.generator, &[], &words[..])?;
        if input.trim_ascii().is_empty() {
            return fault(format!("the generator {} printed nothing", shown(&self.generator.path)));
        }
        let answer = output("reference", &self.reference, &input, &[])?;
        Ok(Test { input, answer })
    }
}

pub fn stress(
    helpers: &Helpers,
    subject: Subject,
    budget: Budget,
    pool: &mut Pool,
) -> Result<(Tally, Vec<Failure>)> {
    let attempt = |runner: &Runner, seed: u64| {
        let started = Instant::now();
        let test = helpers.test(seed, runner)?;
        let outcome = subject.judge.judge(subject.solution, &test, runner)?;
        let digits = test.input.len().saturating_sub(1).max(1).ilog10() + 1;
        let size =
            Size { rank: digits as usize, name: format!("up to {} bytes", 10_u64.pow(digits)) };
        Ok(Trial { origin: seed, size, test, outcome, caveat: None, cost: started.elapsed() })
    };
    let seeds = (0..).map(|index| budget.seed.wrapping_add(index));
    let (tally, found) = search(
        pool,
        budget,
        seeds,
        |runner, seed| {
            attempt(runner, seed).map_err(|error: Error| error.about(&format!("seed {seed}")))
        },
        |later, kept| later.test.input.len() < kept.test.input.len(),
    )?;
    let failure = |(_, Trial { origin: seed, test, outcome, .. })| {
        let length = counted(test.input.len(), "byte");
        let title = format!("an input of {length} (seed {seed}, the shortest found)");
        let replay = Replay { seed, cases: 1 };
        Failure { test, outcome, title, replay, insight: None }
    };
    Ok((tally, found.into_values().map(failure).collect()))
}
