//! When a search ends. With a number of cases, that never depends on the machine's speed.

use std::time::Duration;

// After the first failure the search goes on, for another kind or a shorter input, until it has
// spent its further cases or one of these.
const FURTHER_RUN_TIME: Duration = Duration::from_secs(2);
const FURTHER_TIME_LIMITS: Duration = Duration::from_secs(20);
/// A reference that answers none of so many inputs in a row will hardly answer the next.
const HOPELESS_SKIPS: usize = 12;

#[derive(Clone, Copy)]
pub enum Event {
    /// With the time that its programs ran.
    Passed(Duration),
    Failed(Duration),
    /// With the time limit.
    TimedOut(Duration),
    /// The reference could not answer.
    Skipped,
}

pub struct Stopping {
    most_cases: Option<usize>,
    further_cases: usize,
    pub cases: usize,
    judged_any: bool,
    since_failure: Option<Spent>,
}

#[derive(Default)]
struct Spent {
    cases: usize,
    run_time: Duration,
    time_limits: Duration,
}

/// The first case always starts.
pub fn may_start(index: usize, elapsed: Duration, bound: Option<Duration>) -> bool {
    index == 0 || bound.is_none_or(|bound| elapsed < bound)
}

impl Stopping {
    pub fn new(most_cases: Option<usize>, further_cases: usize) -> Stopping {
        Stopping { most_cases, further_cases, cases: 0, judged_any: false, since_failure: None }
    }

    pub fn record(&mut self, event: Event) {
        self.cases += 1;
        self.judged_any |= !matches!(event, Event::Skipped);
        let Some(spent) = &mut self.since_failure else {
            self.since_failure =
                matches!(event, Event::Failed(_) | Event::TimedOut(_)).then(Spent::default);
            return;
        };
        spent.cases += 1;
        match event {
            Event::Passed(time) | Event::Failed(time) => spent.run_time += time,
            Event::TimedOut(limit) => spent.time_limits += limit,
            Event::Skipped => {}
        }
    }

    /// At most how many more cases are wanted.
    pub fn cases_left(&self) -> usize {
        let is_spent = self.since_failure.as_ref().is_some_and(|spent| {
            spent.cases >= self.further_cases
                || spent.time_limits >= FURTHER_TIME_LIMITS
                || spent.run_time >= FURTHER_RUN_TIME && self.most_cases.is_none()
        });
        let is_hopeless = !self.judged_any && self.cases >= HOPELESS_SKIPS;
        if is_spent || is_hopeless { 0 } else { self.most_cases.unwrap_or(usize::MAX) - self.cases }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    /// How many cases a search takes whose first goes as `first`, and all others as `rest`.
    fn length(most_cases: Option<usize>, first: Event, rest: Event) -> usize {
        let mut stopping = Stopping::new(most_cases, 50);
        stopping.record(first);
        while stopping.cases_left() > 0 && stopping.cases < 9999 {
            stopping.record(rest);
        }
        stopping.cases
    }

    #[test]
    fn no_case_but_the_first_starts_after_the_time_is_up() {
        assert!(may_start(0, 2 * SECOND, Some(SECOND)) && may_start(1, SECOND / 2, Some(SECOND)));
        assert!(!may_start(1, SECOND, Some(SECOND)) && may_start(1, 9999 * SECOND, None));
    }

    #[test]
    fn a_clean_search_takes_all_its_cases() {
        assert_eq!(length(Some(700), Event::Passed(SECOND), Event::Passed(SECOND)), 700);
        assert_eq!(length(Some(700), Event::Passed(SECOND), Event::Skipped), 700);
        assert_eq!(length(Some(700), Event::Skipped, Event::Skipped), HOPELESS_SKIPS);
    }

    #[test]
    fn a_failure_ends_the_search_soon() {
        let failed = Event::Failed(SECOND);
        assert_eq!(length(None, failed, Event::Passed(Duration::ZERO)), 51);
        assert_eq!(length(None, failed, Event::Passed(SECOND)), 3);
        assert_eq!(length(None, failed, Event::TimedOut(10 * SECOND)), 3);
    }

    #[test]
    fn with_a_number_of_cases_a_slow_machine_gets_as_far_as_a_fast_one() {
        for time in [Duration::ZERO, 9 * SECOND] {
            assert_eq!(length(Some(700), Event::Failed(time), Event::Passed(time)), 51);
        }
    }
}
