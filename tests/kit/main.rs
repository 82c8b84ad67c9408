//! The tests of the real binaries. They are one program, so that they all run in parallel.

mod bundle;
mod cache;
mod card_match;
mod check;
mod checked;
mod common;
mod compilers;
mod contest;
mod cpp_generators;
mod drafts;
mod everyday;
mod exhaustive;
mod explain;
mod failing_test;
mod from;
mod functions;
mod generators;
mod helpers;
mod input;
mod install;
mod interactive;
mod isolation;
mod languages;
mod listen;
mod manual;
mod opening;
mod own_problem;
mod paste;
mod places;
mod processes;
mod puzzle_fill;
mod quickstart;
mod reports;
mod required;
mod several;
mod several_generators;
mod shipped;
mod sites;
mod stopping;
mod stress;
mod systems;
mod verdicts;
mod warm;

// Parts of the harness, which has no library target. The tests use only some of each.
#[allow(dead_code)]
#[path = "../../src/ojkit/builtin/card_match/reference.rs"]
mod card_reference;
#[allow(dead_code)]
#[path = "../../src/ojkit/builtin/puzzle_fill/reference.rs"]
mod puzzle_reference;
#[path = "../../src/ojkit/base/rng.rs"]
mod rng;
/// Where the included modules of the harness look for `rng`.
mod base {
    pub(crate) use crate::rng;
}
