//! How large an input the reference can answer, as far as the search has found out.

/// An input's size, in the two ways that make it hard for a brute force.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InputSize {
    /// The number of bytes, with each number counted as one.
    pub items: usize,
    /// The digits of its longest number.
    pub digits: usize,
}

impl InputSize {
    pub fn of(text: &[u8]) -> InputSize {
        /// The length above which a run of digits is a string.
        const LONGEST_NUMBER: usize = 20;
        let is_numeric = |byte: &u8| byte.is_ascii_digit() || *byte == b'-';
        let mut size = InputSize::default();
        for run in text.chunk_by(|a, b| is_numeric(a) && is_numeric(b)) {
            if is_numeric(&run[0]) && run.len() <= LONGEST_NUMBER {
                size.items += 1;
                size.digits = size.digits.max(run.iter().filter(|&&byte| byte != b'-').count());
            } else {
                size.items += run.len();
            }
        }
        size
    }

    fn is_within(self, most: InputSize) -> bool {
        self.items <= most.items && self.digits <= most.digits
    }
}

pub struct ReferenceLimit {
    /// The largest size that the reference has answered, in each of the two ways.
    answered: InputSize,
    /// The largest size that the reference is still asked.
    allowed: InputSize,
}

impl ReferenceLimit {
    pub fn new() -> ReferenceLimit {
        ReferenceLimit {
            answered: InputSize::default(),
            allowed: InputSize { items: usize::MAX, digits: usize::MAX },
        }
    }

    pub fn allows(&self, size: InputSize) -> bool {
        size.is_within(self.allowed)
    }

    /// Whether asking is unlikely to cost a whole time limit.
    pub fn covers(&self, size: InputSize) -> bool {
        self.allows(size) && size.is_within(self.answered)
    }

    pub fn has_answered(&self) -> bool {
        self.answered.items > 0
    }

    pub fn note_answer(&mut self, size: InputSize) {
        self.answered.items = self.answered.items.max(size.items);
        self.answered.digits = self.answered.digits.max(size.digits);
    }

    /// Lowers the allowed size after a failure.
    ///
    /// The input's numbers are blamed only if it was no longer than one that got an answer, or than
    /// twice that. Each failure costs a time limit, so the bound drops halfway to what is safe.
    pub fn note_failure(&mut self, size: InputSize) {
        let halfway = |safe: usize, failed: usize| (safe + failed).min(2 * failed - 1) / 2;
        let InputSize { items, digits } = self.answered;
        if size.digits > digits && size.items <= 2 * items {
            self.allowed.digits = self.allowed.digits.min(halfway(digits, size.digits));
        } else {
            self.allowed.items = self.allowed.items.min(halfway(items, size.items.max(1)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size(items: usize, digits: usize) -> InputSize {
        InputSize { items, digits }
    }

    #[test]
    fn a_number_is_one_item_however_long() {
        assert_eq!(InputSize::of(b"2\n-1000 7\n"), size(6, 4));
        assert_eq!(InputSize::of(&[b'1'; 50]), size(50, 0));
    }

    #[test]
    fn above_a_size_that_was_too_much_the_reference_is_not_asked() {
        let mut limit = ReferenceLimit::new();
        limit.note_answer(size(1000, 9));
        limit.note_failure(size(3000, 9));
        assert!(limit.allows(size(1500, 9)) && !limit.allows(size(3000, 1)));
        assert!(limit.covers(size(1000, 9)) && !limit.covers(size(1500, 9)));
    }

    #[test]
    fn one_large_number_does_not_rule_out_longer_inputs() {
        let mut limit = ReferenceLimit::new();
        limit.note_answer(size(4, 1));
        limit.note_failure(size(4, 19));
        assert!(limit.allows(size(500, 3)) && !limit.allows(size(4, 18)));
    }
}
