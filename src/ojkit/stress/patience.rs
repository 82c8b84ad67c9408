//! How long to wait for the reference, so that inputs it cannot answer do not eat the search.

use std::collections::HashMap;
use std::time::Duration;

pub struct Patience {
    /// The reference's time limit.
    limit: Duration,
    /// Whether every input must get its chance, as with `--cases`.
    tries_all: bool,
    fastest: Option<Duration>,
    /// Spent on inputs that got no answer.
    lost: Duration,
    by_weight: HashMap<u32, Record>,
}

#[derive(Clone, Copy, Default)]
struct Record {
    answered: usize,
    unanswered: usize,
    longest_wait: Duration,
}

impl Patience {
    pub fn new(limit: Duration, tries_all: bool) -> Patience {
        Patience {
            limit,
            tries_all,
            fastest: None,
            lost: Duration::ZERO,
            by_weight: HashMap::new(),
        }
    }

    /// The wait for an input of this weight, at `least` so long. `None` to skip it untried.
    pub fn wait(&self, weight: u32, least: Duration, elapsed: Duration) -> Option<Duration> {
        let record = self.by_weight.get(&weight).copied().unwrap_or_default();
        let (doubled, credit) = (2 * record.longest_wait, (elapsed / 2).saturating_sub(self.lost));
        let wait = match self.fastest {
            None if self.tries_all => self.limit,
            None => doubled.max(least),
            // The reference may only need a little longer.
            Some(fastest) if credit >= doubled => doubled.max(least).max(10 * fastest),
            Some(_) if 4 * record.unanswered > record.answered && !self.tries_all => return None,
            Some(fastest) => least.max(10 * fastest),
        };
        Some(wait.min(self.limit))
    }

    pub fn answered(&mut self, weight: u32, time: Duration) {
        self.by_weight.entry(weight).or_default().answered += 1;
        self.fastest = Some(self.fastest.unwrap_or(time).min(time));
    }

    /// `cost` includes the making of the input.
    pub fn unanswered(&mut self, weight: u32, wait: Duration, cost: Duration) {
        let record = self.by_weight.entry(weight).or_default();
        record.unanswered += 1;
        record.longest_wait = record.longest_wait.max(wait);
        self.lost += cost;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heavy_inputs_rest_until_the_search_can_afford_a_longer_wait() {
        let second = Duration::from_secs(1);
        let mut patience = Patience::new(10 * second, false);
        patience.answered(0, second / 100);
        patience.unanswered(9, second, second);
        assert_eq!(patience.wait(0, second, 2 * second), Some(second));
        assert_eq!(patience.wait(9, second, 2 * second), None);
        assert_eq!(patience.wait(9, second, 6 * second), Some(2 * second));
        patience.tries_all = true;
        assert_eq!(patience.wait(9, second, 2 * second), Some(second));
    }
}
