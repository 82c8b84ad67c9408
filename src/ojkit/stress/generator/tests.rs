//! Tests that run real generators: the table of plans and expected draws that every driver must
//! pass, and what the profile and the schedule make of a generator.

use super::draws::{ANY_SITE, Draw};
use super::plan::DrawStrategy::*;
use super::plan::{DrawPlan, DrawStrategy, Generated};
use super::profile::SiteRole;
use super::program::GeneratorProgram;
use super::{Generator, Replay, Shape};
use crate::judge::{Preparation, Program, StyleHints};
use crate::languages::{LANGUAGES, Language, Role};
use crate::process::Runner;
use crate::stress::input::InputKind;
use crate::stress::input::InputRequest;
use std::collections::BTreeSet;
use std::io::Write;

/// One generator for each driver. It draws `n` from 1 to 100 at one site, and
/// then `n` values from -5 to 14 at another, and prints them all with spaces between.
const LIST_GENERATORS: [(&str, &str); 2] = [
    (
        "list.cpp",
        r#"#include <cstdio>
        #include <random>
        std::mt19937 rng(std::random_device{}());
        int pick(int low, int high) { return std::uniform_int_distribution<>(low, high)(rng); }
        int main() {
            int n = pick(1, 100);
            for (printf("%d", n); n--;) printf(" %d", pick(-5, 14));
        }"#,
    ),
    (
        "list.py",
        "from random import randint\nn = randint(1, 100)\nprint(n, *(randint(-5, 14) for _ in range(n)))",
    ),
];

/// The values that a strategy must draw.
#[derive(Debug)]
enum Expected {
    /// These, in this order, again and again.
    Cycle(&'static [i64]),
    /// Each of these and no other, in any order.
    Set(&'static [i64]),
    /// At least so many different ones.
    Varied(usize),
    /// One and the same.
    Constant,
}

const STRATEGIES: [(DrawStrategy, Expected); 14] = [
    (Simplest, Expected::Cycle(&[0])),
    (Low, Expected::Cycle(&[-5])),
    (High, Expected::Cycle(&[14])),
    (Any, Expected::Varied(17)),
    (Near(2), Expected::Set(&[-2, -1, 0, 1, 2])),
    (Size(3), Expected::Cycle(&[3])),
    (Size(99), Expected::Cycle(&[14])),
    (Bounds(8), Expected::Set(&[-5, 14])),
    (Bounds(16), Expected::Cycle(&[14])),
    (Equal, Expected::Constant),
    (Rising(4), Expected::Cycle(&[-5, 0, 5, 10])),
    (Falling(4), Expected::Cycle(&[14, 9, 4, -1])),
    (Rising(1), Expected::Cycle(&[-5])),
    (
        Counting,
        Expected::Cycle(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, -5, -4, -3, -2, -1, 0]),
    ),
];

impl Expected {
    fn fits(&self, values: &[i64]) -> bool {
        let different = BTreeSet::from_iter(values);
        match self {
            Expected::Cycle(cycle) => values.iter().eq(cycle.iter().cycle().take(values.len())),
            Expected::Set(set) => different == BTreeSet::from_iter(*set),
            Expected::Varied(least) => different.len() >= *least,
            Expected::Constant => different.len() == 1,
        }
    }
}

/// Builds a generator. Without its compiler the test is skipped and says so, or fails under CI.
fn build(name: &str, source: &str, runner: &Runner) -> Option<Program> {
    let path = runner.write(name, source.as_bytes()).unwrap();
    match Preparation::default().helper(Role::Generator, &path, StyleHints::default(), runner) {
        Ok(program) => Some(program),
        Err(error) => {
            let is_missing = error.to_string().starts_with("cannot find");
            assert!(is_missing && std::env::var("CI").as_deref() != Ok("true"), "{error}");
            // Not eprintln, which the test runner hides for a passing test.
            _ = writeln!(std::io::stderr(), "skipped: a test of {name}: {error}");
            None
        }
    }
}

/// Calls `test` once for each driver, with a function that runs its list generator.
fn for_each_driver(test: impl Fn(&dyn Fn(&DrawPlan) -> Generated)) {
    for (name, source) in LIST_GENERATORS {
        let runner = Runner::plain();
        if let Some(program) = build(name, source, &runner) {
            let program = GeneratorProgram::new(program, Vec::new());
            test(&|plan| program.run_steered(plan, &runner).unwrap());
        }
    }
}

fn values(draws: &[Draw]) -> Vec<i64> {
    draws.iter().map(|draw| draw.value).collect()
}

fn given(values: &[i64], then: DrawStrategy) -> DrawPlan {
    let values = values.iter().map(|&value| (ANY_SITE, value)).collect();
    DrawPlan { values, ..DrawPlan::uniform(1, then, 1000) }
}

#[test]
fn every_language_that_is_steered_has_a_list_generator() {
    let tested = LIST_GENERATORS.map(|(name, _)| Language::of(name.as_ref()).unwrap().name);
    let steered = LANGUAGES.iter().filter(|language| language.steers_draws);
    // A generator in C has the driver of C++, and can only draw from 0 up.
    assert!(steered.map(|language| language.name).filter(|&name| name != "C").eq(tested));
}

#[test]
fn each_strategy_draws_what_the_table_says_and_the_text_shows_those_draws() {
    for_each_driver(|run| {
        for (strategy, expected) in STRATEGIES {
            let generated = run(&given(&[100], strategy));
            let drawn = values(&generated.draws);
            assert_eq!((generated.draw_count, drawn[0]), (101, 100), "{strategy:?}");
            assert!(expected.fits(&drawn[1..]), "{strategy:?}: {drawn:?} is not {expected:?}");
            let words: Vec<String> = drawn.iter().map(i64::to_string).collect();
            assert_eq!(generated.text.unwrap().trim_ascii_end(), words.join(" ").as_bytes());
        }
    });
}

#[test]
fn each_site_has_its_own_bounds_strategy_and_values() {
    for_each_driver(|run| {
        let sites = run(&given(&[], Simplest)).sites;
        let bounds = Vec::from_iter(sites.iter().map(|site| (site.bounds.low, site.bounds.high)));
        assert_eq!(bounds, [(1, 100), (-5, 14)]);

        let (count, value) = (sites[0].site, sites[1].site);
        let plan = DrawPlan { values: vec![(value, 7), (value, 99)], ..given(&[], Low) };
        let generated = run(&plan.with(count, High).with(count, Size(3)));
        assert_eq!(values(&generated.draws), [4, 7, 14, -5, -5]);
        assert_eq!(generated.sites[0].reached, 3);
    });
}

#[test]
fn the_seed_decides_the_random_draws() {
    for_each_driver(|run| {
        let text = |seed, plan: &DrawPlan| run(&DrawPlan { seed, ..plan.clone() }).text.unwrap();
        for plan in [given(&[100], Any), DrawPlan::unsteered(0)] {
            assert_eq!(text(7, &plan), text(7, &plan));
            assert_ne!(text(7, &plan), text(8, &plan));
        }
    });
}

#[test]
fn a_run_keeps_to_its_budget_and_records_only_so_many_draws() {
    for_each_driver(|run| {
        let over = run(&DrawPlan { budget: 50, ..given(&[], High) });
        assert_eq!((over.text, over.draw_count), (None, 51));

        let relaxed = run(&DrawPlan { budget: 102, relaxes: true, ..given(&[], High) });
        let drawn = values(&relaxed.draws);
        assert!(Expected::Cycle(&[14]).fits(&drawn[1..51]), "{drawn:?}");
        assert!(Expected::Varied(10).fits(&drawn[51..]), "{drawn:?}");

        let cut = run(&DrawPlan { recorded: 2, ..given(&[], High) });
        assert_eq!((values(&cut.draws), cut.draw_count), (vec![100, 14], 101));
    });
}

const LARGE_LIST: &str = "n = randint(1, 100000)
print(n, randint(0, 50), *(randint(1, 1000000) for _ in range(n)))";

fn python_generator(body: &str, runner: &Runner) -> Option<Generator> {
    let program = build("gen.py", &format!("from random import randint\n{body}"), runner)?;
    Some(Generator::new(program, Vec::new(), 1, runner).unwrap())
}

fn text_of(request: InputRequest, runner: &Runner) -> String {
    let input = (request.recipe)(runner).unwrap().unwrap();
    String::from_utf8(input.text).unwrap().trim_end().into()
}

#[test]
fn the_profile_tells_sizes_from_values() {
    use SiteRole::{Size, Value, VaryingValue};
    let must_differ =
        "a = b = 0\nwhile a == b:\n    a, b = randint(1, 900), randint(1, 900)\nprint(a, b)";
    let picks_a_branch = "for _ in range(50):\n    print('0' if randint(1, 100) < 10 else '0 0 0')";
    for (body, roles, top_size) in [
        (LARGE_LIST, &[Size, Value, Value][..], 99_999),
        (must_differ, &[Value, VaryingValue], 0),
        (picks_a_branch, &[Value], 0),
    ] {
        let Some(generator) = python_generator(body, &Runner::plain()) else { return };
        let profile = &generator.steered.unwrap().profile;
        assert!(profile.sites.iter().map(|known| &known.role).eq(roles), "{body}: {profile:?}");
        assert_eq!(profile.top_size(), top_size, "{body}");
    }
}

#[test]
fn the_edges_come_first_and_a_seed_fixes_the_inputs_that_follow() {
    let runner = Runner::plain();
    let Some(generator) = python_generator(LARGE_LIST, &runner) else { return };
    let inputs = |seed: u64| {
        let mut schedule = generator.schedule(seed);
        let requests = (0..25).map(|_| schedule(&runner).unwrap().unwrap());
        let requests = requests.inspect(|request| assert!(request.kind == InputKind::Early));
        Vec::from_iter(requests.map(|request| text_of(request, &runner)))
    };
    let (seven, eight) = (inputs(7), inputs(8));
    assert_eq!(seven[..5], ["1 0 1", "1 0 1", "1 50 1", "1 0 1000000", "1 50 1000000"]);
    assert_eq!(seven, inputs(7));
    let random = Vec::from_iter(seven[6..].iter().step_by(2));
    assert!(random.iter().filter(|input| eight.contains(input)).count() <= 1, "{seven:?}");
}

#[test]
fn the_sizes_and_the_pattern_of_a_shape_vary_independently() {
    let runner = Runner::plain();
    let Some(generator) = python_generator(LARGE_LIST, &runner) else { return };
    let made = |shape: &str| {
        text_of(generator.replay(&Replay::Shape(Shape::parse(shape).unwrap()), 1).unwrap(), &runner)
    };
    assert_eq!(made("high/1"), "2 50 1000000 1000000");
    assert!(made("low/max").starts_with("100000 0 1 1 1"));
}
