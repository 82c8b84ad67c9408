//! How each site judges each language: its extra time and memory, its stack, its flags and its
//! comparison.
//!
//! The sites' own pages were read in other people's copies. Each row names its source. What is not
//! known of a site is as in `NO_SITE`.

use super::Language;
use super::c::{C, CPP};
use super::javascript::JAVASCRIPT;
use super::jvm::{JAVA, KOTLIN};
use super::python::PYTHON;
use super::rust::RUST;
use crate::page::site::Site;

#[derive(Clone, Copy)]
pub struct SiteRules {
    /// What is added to a problem's seconds, and to its MiB.
    pub extra_time: Extra,
    pub extra_memory: Extra,
    pub stack: Stack,
    /// The names that are defined for a program in C, C++, Java or Kotlin.
    pub definitions: &'static [&'static str],
    /// Further flags for the language's compiler or interpreter.
    pub flags: &'static [&'static str],
    /// Whether outputs are compared word by word, and whether in any letter case.
    pub compares_tokens: bool,
    pub ignores_case: bool,
    /// Whether it runs C and C++ on Windows, where a `long` has 32 bits.
    pub is_on_windows: bool,
}

/// A limit is multiplied by `times`, and then raised by `plus`.
#[derive(Clone, Copy, PartialEq)]
pub struct Extra {
    times: u32,
    plus: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stack {
    WholeMemory,
    Mib(u64),
    /// The small stack that the runtime has unless it is told otherwise.
    RuntimesOwn,
}

const NO_SITE: SiteRules = SiteRules {
    extra_time: Extra::NONE,
    extra_memory: Extra::NONE,
    stack: Stack::WholeMemory,
    definitions: &["ONLINE_JUDGE"],
    flags: &[],
    compares_tokens: false,
    ignores_case: false,
    is_on_windows: false,
};

/// Source: help.acmicpc.net/language/info.
const BAEKJOON: SiteRules = SiteRules { definitions: &["ONLINE_JUDGE", "BOJ"], ..NO_SITE };
/// Source: codeforces.com/blog/entry/121114, and the standard checkers of testlib.
const CODEFORCES: SiteRules = SiteRules { compares_tokens: true, is_on_windows: true, ..NO_SITE };
/// Source: img.atcoder.jp/file/language-update/2025-10/language-list.html.
const ATCODER: SiteRules = SiteRules { definitions: &["ONLINE_JUDGE", "ATCODER"], ..NO_SITE };
/// Source: open.kattis.com/languages, and languages.yaml and the default validator of problemtools.
const KATTIS: SiteRules =
    SiteRules { definitions: &[], compares_tokens: true, ignores_case: true, ..NO_SITE };
/// Source: reports of its users.
const PROGRAMMERS: SiteRules = SiteRules { definitions: &[], ..NO_SITE };

const JVM: &[&Language] = &[&JAVA, &KOTLIN];
const NODE: &[&Language] = &[&JAVASCRIPT];
const OTHERS: &[&Language] = &[];

/// The first row that fits holds. A site's rows have the source of the rules that they end in.
/// SWEA has no row, since each of its pages gives the times and the stack. Nor has Luogu, which
/// is as `NO_SITE` by github.com/luogu-dev/docs.
static TABLE: [(Site, &[&Language], SiteRules); 15] = [
    (
        Site::Baekjoon,
        JVM,
        SiteRules {
            extra_time: Extra { times: 2, plus: 1 },
            extra_memory: Extra { times: 2, plus: 16 },
            stack: Stack::Mib(512),
            ..BAEKJOON
        },
    ),
    (
        Site::Baekjoon,
        &[&PYTHON],
        SiteRules {
            extra_time: Extra { times: 3, plus: 2 },
            extra_memory: Extra { times: 2, plus: 32 },
            ..BAEKJOON
        },
    ),
    (
        Site::Baekjoon,
        NODE,
        SiteRules {
            extra_time: Extra { times: 3, plus: 2 },
            extra_memory: Extra { times: 2, plus: 0 },
            stack: Stack::Mib(64),
            ..BAEKJOON
        },
    ),
    (Site::Baekjoon, OTHERS, BAEKJOON),
    (Site::Codeforces, &[&C, &CPP, &RUST], SiteRules { stack: Stack::Mib(256), ..CODEFORCES }),
    (Site::Codeforces, JVM, SiteRules { stack: Stack::Mib(64), ..CODEFORCES }),
    (Site::Codeforces, OTHERS, CODEFORCES),
    (Site::AtCoder, &[&PYTHON], SiteRules { flags: &["-X", "int_max_str_digits=0"], ..ATCODER }),
    (Site::AtCoder, OTHERS, ATCODER),
    // Source: cses.fi/howto.
    (Site::Cses, OTHERS, SiteRules { definitions: &[], ..NO_SITE }),
    (Site::Kattis, JVM, SiteRules { stack: Stack::Mib(64), ..KATTIS }),
    (Site::Kattis, NODE, SiteRules { stack: Stack::RuntimesOwn, ..KATTIS }),
    (Site::Kattis, OTHERS, KATTIS),
    (Site::Programmers, NODE, SiteRules { stack: Stack::RuntimesOwn, ..PROGRAMMERS }),
    (Site::Programmers, OTHERS, PROGRAMMERS),
];

impl SiteRules {
    /// The rules for a language, or for an executable.
    pub fn of(site: Option<Site>, language: Option<&Language>) -> SiteRules {
        let is_meant = |own: &&Language| language.is_some_and(|language| language.name == own.name);
        let row = TABLE.iter().find(|(own, languages, _)| {
            Some(*own) == site && (languages.is_empty() || languages.iter().any(is_meant))
        });
        row.map_or(NO_SITE, |&(_, _, rules)| rules)
    }
}

impl Extra {
    pub const NONE: Extra = Extra { times: 1, plus: 0 };

    pub fn added_to(self, limit: f64) -> f64 {
        limit * f64::from(self.times) + f64::from(self.plus)
    }
}
