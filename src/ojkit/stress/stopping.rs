//! Decides when a search has had enough cases. With `--cases`, the machine's speed plays no part.

use std::time::Duration;

/// The longest that a search goes on after its first failure, for another kind of failure.
const FURTHER_TIME: Duration = Duration::from_secs(2);
/// The number of requests in a row without a new input, after which a generator has no more.
const MOST_REPEATS: usize = 300;

/// What came of one request.
#[derive(Clone, Copy, PartialEq)]
pub enum RequestEnd {
    /// No input, or one that had been judged before.
    NothingNew,
    /// A new input that gives no reason to stop.
    GoOn,
    Failed,
    TimedOut,
}

pub struct Stopping {
    most_cases: Option<usize>,
    further_cases: usize,
    /// The number of different inputs so far.
    pub cases: usize,
    repeats_in_a_row: usize,
    first_failure: Option<FirstFailure>,
    has_timed_out: bool,
}

#[derive(Clone, Copy)]
struct FirstFailure {
    case: usize,
    elapsed: Duration,
}

impl Stopping {
    pub fn new(most_cases: Option<usize>, further_cases: usize) -> Stopping {
        Stopping {
            most_cases,
            further_cases,
            cases: 0,
            repeats_in_a_row: 0,
            first_failure: None,
            has_timed_out: false,
        }
    }

    pub fn record(&mut self, end: RequestEnd, elapsed: Duration) {
        if end == RequestEnd::NothingNew {
            self.repeats_in_a_row += 1;
            return;
        }
        self.repeats_in_a_row = 0;
        self.cases += 1;
        if end != RequestEnd::GoOn {
            self.first_failure.get_or_insert(FirstFailure { case: self.cases, elapsed });
        }
        self.has_timed_out |= end == RequestEnd::TimedOut;
    }

    pub fn ran_out_of_inputs(&self) -> bool {
        self.repeats_in_a_row >= MOST_REPEATS
    }

    /// The most cases that are still wanted.
    pub fn cases_left(&self, elapsed: Duration) -> usize {
        // The cases after a TLE are likely to cost a whole time limit each.
        if self.ran_out_of_inputs() || self.has_timed_out {
            return 0;
        }
        let left = self.most_cases.unwrap_or(usize::MAX) - self.cases;
        let Some(failure) = self.first_failure else { return left };
        if self.most_cases.is_none() && elapsed >= failure.elapsed + FURTHER_TIME {
            return 0;
        }
        left.min((failure.case + self.further_cases).saturating_sub(self.cases))
    }
}

#[cfg(test)]
mod tests {
    use super::RequestEnd::{Failed, GoOn, NothingNew, TimedOut};
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    /// How many steps a search takes whose first goes as `first` and all others as `rest`.
    fn steps(
        most_cases: Option<usize>,
        first: RequestEnd,
        rest: RequestEnd,
        each: Duration,
    ) -> u32 {
        let mut stopping = Stopping::new(most_cases, 50);
        stopping.record(first, each);
        let mut steps = 1;
        while stopping.cases_left(steps * each) > 0 && steps < 9999 {
            steps += 1;
            stopping.record(rest, steps * each);
        }
        steps
    }

    #[test]
    fn a_clean_search_takes_all_its_cases_unless_no_new_input_comes() {
        assert_eq!(steps(Some(700), GoOn, GoOn, SECOND), 700);
        assert_eq!(steps(Some(700), GoOn, NothingNew, SECOND), 301);
    }

    #[test]
    fn a_failure_ends_the_search_soon_and_a_time_out_at_once() {
        assert_eq!(steps(None, Failed, GoOn, Duration::ZERO), 51);
        assert_eq!(steps(None, Failed, GoOn, SECOND), 3);
        assert_eq!(steps(None, TimedOut, GoOn, Duration::ZERO), 1);
    }

    #[test]
    fn with_a_number_of_cases_a_slow_machine_gets_as_far_as_a_fast_one() {
        for each in [Duration::ZERO, 9 * SECOND] {
            assert_eq!(steps(Some(700), Failed, GoOn, each), 51);
        }
    }
}
