//! The reference's times on each series of shapes.
//!
//! A brute force may be slow on one pattern of values and quick on another. So these times may still
//! speak for an input that its `ReferenceLimit` rules out.

use super::reference_limit::{InputSize, LONG_INPUT};
use std::collections::{HashMap, HashSet};
use std::time::Duration;

#[derive(Default)]
pub struct SeriesTimes {
    /// The items of the longest input that got an answer, and the processor time for it.
    longest_answered: HashMap<String, (usize, Duration)>,
    failed: HashSet<String>,
}

impl SeriesTimes {
    /// Whether an input of a series takes at most `limit`, if the time grows with the square of the
    /// length. A short input tells nothing, since the time may grow exponentially there.
    pub fn fits(&self, series: &str, size: InputSize, limit: Duration) -> bool {
        let Some(&(items, time)) = self.longest_answered.get(series) else { return false };
        let expected_seconds = time.as_secs_f64() * (size.items as f64 / items as f64).powi(2);
        items > LONG_INPUT
            && !self.failed.contains(series)
            && expected_seconds <= limit.as_secs_f64()
    }

    pub fn note_answer(&mut self, series: String, size: InputSize, time: Duration) {
        let longest = self.longest_answered.entry(series).or_default();
        *longest = (size.items, time).max(*longest);
    }

    pub fn note_failure(&mut self, series: String) {
        self.failed.insert(series);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size(items: usize) -> InputSize {
        InputSize { items, magnitude: 0 }
    }

    #[test]
    fn a_long_input_that_was_quick_speaks_for_its_own_series_until_that_fails() {
        let (mut times, second) = (SeriesTimes::default(), Duration::from_secs(1));
        times.note_answer("long".into(), size(2000), second);
        times.note_answer("short".into(), size(900), Duration::ZERO);
        let fits =
            |times: &SeriesTimes, series, items| times.fits(series, size(items), 10 * second);
        assert!(fits(&times, "long", 6000) && !fits(&times, "long", 7000));
        assert!(!fits(&times, "short", 2700) && !fits(&times, "other", 10));
        times.note_failure("long".into());
        assert!(!fits(&times, "long", 6000));
    }
}
