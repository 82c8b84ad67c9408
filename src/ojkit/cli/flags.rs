//! Every flag: how it is spelled, what it takes, and what `--help` says of it.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flag {
    TimeLimit,
    MemoryLimit,
    Site,
    Style,
    Debug,
    NoDebug,
    Dir,
    InputFile,
    OutputFile,
    Examples,
    Case,
    FailFast,
    Exact,
    Tokens,
    IgnoreCase,
    AnyOrder,
    Tolerance,
    Checker,
    Interactor,
    Interactive,
    Jobs,
    Json,
    Seed,
    Cases,
    Seconds,
    ShrinkSeconds,
    Save,
    Gen,
    GenArgs,
    Ref,
    Validator,
    From,
    Draws,
    Shape,
    Listen,
    Port,
    Contest,
    Stress,
    NewChecker,
}

/// The flags of every command that runs a solution.
pub const RUNNING: &[Flag] = &[
    Flag::TimeLimit,
    Flag::MemoryLimit,
    Flag::Site,
    Flag::Style,
    Flag::Debug,
    Flag::NoDebug,
    Flag::Dir,
    Flag::InputFile,
    Flag::OutputFile,
];
/// The flags of every command that gives verdicts.
pub const JUDGING: &[Flag] = &[
    Flag::Exact,
    Flag::Tokens,
    Flag::IgnoreCase,
    Flag::AnyOrder,
    Flag::Tolerance,
    Flag::Ref,
    Flag::Checker,
    Flag::Interactor,
    Flag::Interactive,
    Flag::Jobs,
    Flag::Json,
];
pub const CHECKING: &[Flag] = &[Flag::Examples, Flag::Case, Flag::FailFast];
pub const STRESSING: &[Flag] = &[
    Flag::From,
    Flag::Gen,
    Flag::GenArgs,
    Flag::Validator,
    Flag::Save,
    Flag::Seed,
    Flag::Cases,
    Flag::Seconds,
    Flag::ShrinkSeconds,
    Flag::Draws,
    Flag::Shape,
];
pub const STARTING: &[Flag] =
    &[Flag::Examples, Flag::Stress, Flag::NewChecker, Flag::Listen, Flag::Contest, Flag::Port];
pub const ALL: &[&[Flag]] = &[RUNNING, JUDGING, CHECKING, STRESSING, STARTING];

pub struct Description {
    pub name: &'static str,
    /// What its value is called; empty for a switch.
    pub value: &'static str,
    pub help: &'static str,
}

impl Flag {
    pub fn description(self) -> Description {
        let (name, value, help) = match self {
            Flag::TimeLimit => {
                ("--time-limit", "SECONDS", "time for each case (default: the page's, or 10)")
            }
            Flag::MemoryLimit => {
                ("--memory-limit", "MIB", "memory for each case (default: the page's, or 1024)")
            }
            Flag::Site => (
                "--site",
                "NAME",
                "judge as this site does, such as baekjoon (default: the page's)",
            ),
            Flag::Style => (
                "--style",
                "function|stdin",
                "call solution(...), or feed stdin (default: detected)",
            ),
            Flag::Debug => {
                ("--debug", "", "check every case for all that the compiler can, such as overflow")
            }
            Flag::NoDebug => ("--no-debug", "", "leave out the checked build of C and C++"),
            Flag::Dir => ("--dir", "DIR", "the problem's folder"),
            Flag::Examples => {
                ("--examples", "FILE", "examples from the problem's page; - reads a paste")
            }
            Flag::Case => {
                ("--case", "CASE", "judge only this case: its name, its number or an input file")
            }
            Flag::FailFast => ("--fail-fast", "", "stop at the first failure"),
            Flag::Exact => ("--exact", "", "compare every byte, line ends and spaces too"),
            Flag::Tokens => ("--tokens", "", "compare words, and ignore the space between them"),
            Flag::IgnoreCase => ("--ignore-case", "", "take upper and lower case as the same"),
            Flag::AnyOrder => {
                ("--any-order", "", "accept lines, or an array's items, in any order")
            }
            Flag::Tolerance => {
                ("--tolerance", "EPS", "accept numbers within this absolute or relative error")
            }
            Flag::Checker => ("--checker", "FILE", "let a program judge: FILE INPUT OUTPUT ANSWER"),
            Flag::Interactor => (
                "--interactor",
                "FILE",
                "a program that talks with the solution: FILE INPUT OUTPUT",
            ),
            Flag::Interactive => ("--interactive", "", "refuse to judge without an interactor"),
            Flag::InputFile => ("--input-file", "NAME", "the solution reads this file, not stdin"),
            Flag::OutputFile => {
                ("--output-file", "NAME", "the solution writes this file, not stdout")
            }
            Flag::Contest => {
                ("--contest", "", "with --listen: a folder for each contest, named after it")
            }
            Flag::Stress => {
                ("--stress", "", "also write a generator and a brute force to start from")
            }
            Flag::NewChecker => ("--checker", "", "also write a checker to fill in"),
            Flag::Jobs => ("--jobs", "N", "cases at a time (default: one per processor)"),
            Flag::Json => {
                ("--json", "", "print one JSON object per line; the report moves to stderr")
            }
            Flag::Seed => ("--seed", "N", "the same seed gives the same inputs (default 1)"),
            Flag::Cases => ("--cases", "N", "stop after N different inputs"),
            Flag::Seconds => ("--seconds", "S", "search for S seconds (default: about 20)"),
            Flag::ShrinkSeconds => {
                ("--shrink-seconds", "S", "time for making each failure smaller (default 10)")
            }
            Flag::Save => ("--save", "", "add each failure to the problem's folder as a case"),
            Flag::Gen => ("--gen", "FILE", "a generator: a program that prints one random input"),
            Flag::GenArgs => {
                ("--gen-args", "WORDS", "the generator's arguments, with {seed} for the seed")
            }
            Flag::Ref => ("--ref", "FILE", "a reference: a solution that is right, even if slow"),
            Flag::Validator => {
                ("--validator", "FILE", "a program that exits with 0 if its stdin is a legal input")
            }
            Flag::From => (
                "--from",
                "FILE",
                "judge this input and shrink it, with no search; - reads a paste",
            ),
            Flag::Draws => {
                ("--draws", "N,N,...", "judge the one input that a reproduce line names")
            }
            Flag::Shape => ("--shape", "STYLE/SIZE", "the same, for a large input"),
            Flag::Listen => {
                ("--listen", "", "wait for the browser; EXT is cpp unless you have one template")
            }
            Flag::Port => ("--port", "N", "listen on this port (default 27121)"),
        };
        Description { name, value, help }
    }

    pub fn name(self) -> &'static str {
        self.description().name
    }

    pub fn takes_path(self) -> bool {
        matches!(self.description().value, "FILE" | "DIR")
    }

    /// Whether no file may remember the flag, since every later run would then pass on one case.
    pub fn is_for_one_run(self) -> bool {
        matches!(self, Flag::Case | Flag::From | Flag::Draws | Flag::Shape)
    }

    /// Whether the flag can suit all the problems of a folder, as a limit can and a checker cannot.
    pub fn suits_any_problem(self) -> bool {
        use Flag::*;
        matches!(
            self,
            TimeLimit | MemoryLimit | Site | Debug | NoDebug | Dir | FailFast | Jobs | Json
        ) || matches!(self, Seed | Cases | Seconds | ShrinkSeconds | Save)
    }

    /// Whether two flags cannot go together. `--exact` and `--checker` go with no other comparison.
    pub fn excludes(self, other: Flag) -> bool {
        let stands_alone = |flag| matches!(flag, Flag::Exact | Flag::Checker);
        let is_rule = |flag| {
            stands_alone(flag)
                || matches!(
                    flag,
                    Flag::Tolerance | Flag::Tokens | Flag::IgnoreCase | Flag::AnyOrder
                )
        };
        let is_about_checks = |flag| matches!(flag, Flag::Debug | Flag::NoDebug);
        let are_rival_rules =
            is_rule(self) && is_rule(other) && (stands_alone(self) || stands_alone(other));
        let names_the_input = |flag| matches!(flag, Flag::From | Flag::Draws | Flag::Shape);
        let are_both = |is_so: fn(Flag) -> bool| is_so(self) && is_so(other);
        self != other && (are_rival_rules || are_both(is_about_checks) || are_both(names_the_input))
    }
}
