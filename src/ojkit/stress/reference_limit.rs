//! How large an input the reference can answer, as far as the search has found out.

/// What makes an input hard for a brute force: many things, or large numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InputSize {
    /// Its bytes, with each number counted as one.
    pub items: usize,
    /// Those of its longest number.
    pub digits: usize,
}

impl InputSize {
    pub fn of(text: &[u8]) -> InputSize {
        /// A longer run of digits is a string.
        const LONGEST_NUMBER: usize = 20;
        let is_numeric = |byte: &u8| byte.is_ascii_digit() || *byte == b'-';
        let mut bulk = InputSize::default();
        for run in text.chunk_by(|a, b| is_numeric(a) && is_numeric(b)) {
            if is_numeric(&run[0]) && run.len() <= LONGEST_NUMBER {
                bulk.items += 1;
                bulk.digits = bulk.digits.max(run.iter().filter(|&&byte| byte != b'-').count());
            } else {
                bulk.items += run.len();
            }
        }
        bulk
    }

    fn is_within(self, most: InputSize) -> bool {
        self.items <= most.items && self.digits <= most.digits
    }
}

pub struct ReferenceLimit {
    /// The most that it has answered, in each of the two ways.
    answered: InputSize,
    /// The most that it is still asked.
    allowed: InputSize,
}

impl ReferenceLimit {
    pub fn new() -> ReferenceLimit {
        ReferenceLimit {
            answered: InputSize::default(),
            allowed: InputSize { items: usize::MAX, digits: usize::MAX },
        }
    }

    pub fn allows(&self, bulk: InputSize) -> bool {
        bulk.is_within(self.allowed)
    }

    /// Whether asking is unlikely to cost a whole time limit.
    pub fn covers(&self, bulk: InputSize) -> bool {
        self.allows(bulk) && bulk.is_within(self.answered)
    }

    pub fn has_answered(&self) -> bool {
        self.answered.items > 0
    }

    pub fn note_answer(&mut self, bulk: InputSize) {
        self.answered.items = self.answered.items.max(bulk.items);
        self.answered.digits = self.answered.digits.max(bulk.digits);
    }

    /// The input's numbers are blamed only if it was no longer than one that got an answer, or than
    /// twice that. Each failure costs a time limit, so the bound drops halfway to what is safe.
    pub fn note_failure(&mut self, bulk: InputSize) {
        let halfway = |safe: usize, failed: usize| (safe + failed).min(2 * failed - 1) / 2;
        let InputSize { items, digits } = self.answered;
        if bulk.digits > digits && bulk.items <= 2 * items {
            self.allowed.digits = self.allowed.digits.min(halfway(digits, bulk.digits));
        } else {
            self.allowed.items = self.allowed.items.min(halfway(items, bulk.items.max(1)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bulk(items: usize, digits: usize) -> InputSize {
        InputSize { items, digits }
    }

    #[test]
    fn a_number_is_one_item_however_long() {
        assert_eq!(InputSize::of(b"2\n-1000 7\n"), bulk(6, 4));
        assert_eq!(InputSize::of(&[b'1'; 50]), bulk(50, 0));
    }

    #[test]
    fn above_a_size_that_was_too_much_the_reference_is_not_asked() {
        let mut reach = ReferenceLimit::new();
        reach.note_answer(bulk(1000, 9));
        reach.note_failure(bulk(3000, 9));
        assert!(reach.allows(bulk(1500, 9)) && !reach.allows(bulk(3000, 1)));
        assert!(reach.covers(bulk(1000, 9)) && !reach.covers(bulk(1500, 9)));
    }

    #[test]
    fn one_large_number_does_not_rule_out_longer_inputs() {
        let mut reach = ReferenceLimit::new();
        reach.note_answer(bulk(4, 1));
        reach.note_failure(bulk(4, 19));
        assert!(reach.allows(bulk(500, 3)) && !reach.allows(bulk(4, 18)));
    }
}
