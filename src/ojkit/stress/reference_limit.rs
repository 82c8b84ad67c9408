//! How large an input the reference can answer, as far as the search has found out.
//!
//! A failure rules out only inputs that are about as large in both ways. So it cannot cost the small
//! inputs their answers, in whichever order parallel jobs end.

/// An input's size, in the two ways that make it hard for a brute force.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InputSize {
    /// The number of bytes, with each number counted as one.
    pub items: usize,
    /// The bits of its largest number.
    pub bits: u32,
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
                size.bits = size.bits.max(bits_of(run));
            } else {
                size.items += run.len();
            }
        }
        size
    }

    pub fn is_within(self, most: InputSize) -> bool {
        self.items <= most.items && self.bits <= most.bits
    }

    fn min(self, other: InputSize) -> InputSize {
        InputSize { items: self.items.min(other.items), bits: self.bits.min(other.bits) }
    }

    fn max(self, other: InputSize) -> InputSize {
        InputSize { items: self.items.max(other.items), bits: self.bits.max(other.bits) }
    }
}

/// The bits that a number in decimal needs, without its sign.
fn bits_of(number: &[u8]) -> u32 {
    let digits = number.iter().filter(|byte| byte.is_ascii_digit());
    let value = digits.fold(0, |value: u128, digit| 10 * value + u128::from(digit - b'0'));
    u128::BITS - value.leading_zeros()
}

#[derive(Default)]
pub struct ReferenceLimit {
    /// The least and the most that the reference has answered, in each of the two ways.
    smallest_answered: Option<InputSize>,
    largest_answered: InputSize,
    /// For each failure, the size from which on the reference is not asked.
    too_large: Vec<InputSize>,
}

impl ReferenceLimit {
    pub fn allows(&self, size: InputSize) -> bool {
        !self.too_large.iter().any(|bound| bound.is_within(size))
    }

    /// Whether asking is unlikely to cost a whole time limit.
    pub fn covers(&self, size: InputSize) -> bool {
        self.allows(size) && size.is_within(self.largest_answered)
    }

    /// Whether some size has had an answer, and is still allowed.
    pub fn has_safe_size(&self) -> bool {
        self.smallest_answered.is_some_and(|size| self.allows(size))
    }

    pub fn note_answer(&mut self, size: InputSize) {
        self.smallest_answered = Some(self.smallest_answered.unwrap_or(size).min(size));
        self.largest_answered = self.largest_answered.max(size);
    }

    /// Rules out a size. Each failure costs a time limit, so somewhat smaller ones go with it: down
    /// to halfway from the most items that got an answer, and to two thirds of the bits.
    pub fn note_failure(&mut self, InputSize { items, bits }: InputSize) {
        let safe = self.largest_answered.items;
        let items = if (1..items).contains(&safe) { (safe + items).div_ceil(2) } else { items };
        self.too_large.push(InputSize { items, bits: bits - bits / 3 });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size(items: usize, bits: u32) -> InputSize {
        InputSize { items, bits }
    }

    #[test]
    fn a_number_is_one_item_however_long() {
        assert_eq!(InputSize::of(b"2\n-1000 7\n"), size(6, 10));
        assert_eq!(InputSize::of(&[b'1'; 50]), size(50, 0));
    }

    /// The limit after one answer and one failure, in each of their two orders.
    fn limits(answered: InputSize, failed: InputSize) -> [ReferenceLimit; 2] {
        let [mut one, mut other] = [ReferenceLimit::default(), ReferenceLimit::default()];
        one.note_answer(answered);
        one.note_failure(failed);
        other.note_failure(failed);
        other.note_answer(answered);
        [one, other]
    }

    #[test]
    fn above_a_size_that_was_too_much_the_reference_is_not_asked() {
        for limit in limits(size(1000, 9), size(3000, 9)) {
            assert!(limit.allows(size(1500, 9)) && !limit.allows(size(3000, 7)));
            assert!(limit.covers(size(1000, 9)) && !limit.covers(size(1500, 9)));
        }
    }

    #[test]
    fn one_large_number_does_not_rule_out_longer_inputs() {
        for limit in limits(size(4, 1), size(4, 19)) {
            assert!(limit.allows(size(500, 3)) && !limit.allows(size(4, 18)));
            assert!(limit.covers(size(4, 1)) && limit.has_safe_size());
        }
    }

    #[test]
    fn a_failure_at_a_size_that_had_an_answer_leaves_smaller_numbers_allowed() {
        for limit in limits(size(4, 10), size(4, 10)) {
            assert!(limit.covers(size(4, 6)) && !limit.allows(size(4, 7)));
        }
    }

    #[test]
    fn no_size_is_safe_before_an_answer_or_after_a_failure_at_the_smallest() {
        assert!(!ReferenceLimit::default().has_safe_size());
        assert!(limits(size(40, 2), size(40, 2)).iter().all(|limit| !limit.has_safe_size()));
        assert!(limits(size(39, 2), size(40, 2)).iter().all(ReferenceLimit::has_safe_size));
    }
}
