//! How large an input the reference can answer, as far as the search has found out.
//!
//! A failure rules out only inputs that are about as long, with numbers about as large. The limit
//! follows from the sizes that were answered and those that failed, in whichever order they came.

/// The items above which an input's length explains a failure, whatever its numbers are.
pub const LONG_INPUT: usize = 1000;
/// The magnitude of the numbers below 64, which a failure on larger ones never rules out.
const SMALL_MAGNITUDE: u32 = 12;

/// An input's size, in the two ways that make it hard for a brute force.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InputSize {
    /// The number of bytes, with each number counted as one.
    pub items: usize,
    /// The magnitude of its largest number, which rises by two each time that the number doubles.
    pub magnitude: u32,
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
                size.magnitude = size.magnitude.max(magnitude_of(run));
            } else {
                size.items += run.len();
            }
        }
        size
    }

    fn is_within(self, most: InputSize) -> bool {
        self.items <= most.items && self.magnitude <= most.magnitude
    }

    fn least_of_each(self, other: InputSize) -> InputSize {
        InputSize {
            items: self.items.min(other.items),
            magnitude: self.magnitude.min(other.magnitude),
        }
    }

    fn most_of_each(self, other: InputSize) -> InputSize {
        InputSize {
            items: self.items.max(other.items),
            magnitude: self.magnitude.max(other.magnitude),
        }
    }
}

/// The bits of a number's square. Those of the number would not tell 8 from 15, and a brute force
/// over permutations does.
fn magnitude_of(number: &[u8]) -> u32 {
    let digits = number.iter().filter(|byte| byte.is_ascii_digit());
    let value = digits.fold(0, |value: u128, digit| 10 * value + u128::from(digit - b'0'));
    u128::BITS - value.saturating_mul(value).leading_zeros()
}

#[derive(Default)]
pub struct ReferenceLimit {
    /// The least and the most that the reference has answered, in each of the two ways.
    smallest_answered: Option<InputSize>,
    largest_answered: InputSize,
    failures: Vec<InputSize>,
}

impl ReferenceLimit {
    pub fn allows(&self, size: InputSize) -> bool {
        !self.failures.iter().any(|&failed| self.least_ruled_out(failed).is_within(size))
    }

    /// Whether asking is unlikely to cost a whole time limit.
    pub fn covers(&self, size: InputSize) -> bool {
        self.allows(size) && size.is_within(self.largest_answered)
    }

    pub fn has_answered(&self) -> bool {
        self.smallest_answered.is_some()
    }

    /// Whether some input that got an answer is smaller, in either way, than each that failed.
    pub fn has_safe_size(&self) -> bool {
        self.smallest_answered.is_some_and(|size| self.allows(size))
    }

    pub fn note_answer(&mut self, size: InputSize) {
        self.smallest_answered = Some(self.smallest_answered.unwrap_or(size).least_of_each(size));
        self.largest_answered = self.largest_answered.most_of_each(size);
    }

    pub fn note_failure(&mut self, size: InputSize) {
        self.failures.push(size);
    }

    /// The smallest size that a failure rules out. Each failure costs a time limit, so that size lies
    /// halfway down to the smallest answered, but above every length that got an answer.
    fn least_ruled_out(&self, failed: InputSize) -> InputSize {
        let Some(safe) = self.smallest_answered else { return failed };
        let items = (safe.items + failed.items).div_ceil(2).max(self.largest_answered.items + 1);
        let magnitude = (safe.magnitude.max(SMALL_MAGNITUDE) + failed.magnitude).div_ceil(2);
        InputSize { items, magnitude }.least_of_each(failed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size(items: usize, magnitude: u32) -> InputSize {
        InputSize { items, magnitude }
    }

    #[test]
    fn a_number_is_one_item_however_long() {
        assert_eq!(InputSize::of(b"2\n-1000 7\n"), size(6, 20));
        assert_eq!(InputSize::of(&[b'1'; 50]), size(50, 0));
    }

    /// The limit after some answers and one failure, with the failure first and with it last.
    fn limits(answered: &[InputSize], failed: InputSize) -> [ReferenceLimit; 2] {
        let [mut first, mut last] = [ReferenceLimit::default(), ReferenceLimit::default()];
        first.note_failure(failed);
        for &size in answered {
            first.note_answer(size);
            last.note_answer(size);
        }
        last.note_failure(failed);
        [first, last]
    }

    #[test]
    fn a_failure_rules_out_somewhat_shorter_inputs_but_no_length_that_got_an_answer() {
        for limit in limits(&[size(4, 1), size(1000, 30)], size(3000, 30)) {
            assert!(limit.allows(size(1500, 30)) && !limit.allows(size(1600, 30)));
            assert!(limit.covers(size(1000, 30)) && !limit.covers(size(1500, 30)));
        }
        for limit in limits(&[size(4, 1), size(2900, 30)], size(3000, 30)) {
            assert!(limit.covers(size(2900, 30)) && !limit.allows(size(2901, 30)));
        }
    }

    #[test]
    fn a_large_number_rules_out_no_input_with_small_ones_even_if_its_size_had_an_answer() {
        for limit in limits(&[size(4, 1), size(4, 30)], size(4, 30)) {
            assert!(limit.allows(size(500, 20)) && !limit.allows(size(4, 21)));
        }
    }

    #[test]
    fn a_small_number_rules_out_no_smaller_one() {
        for limit in limits(&[size(2, 1)], size(2, 6)) {
            assert!(limit.allows(size(2, 5)) && !limit.allows(size(2, 6)));
        }
    }

    #[test]
    fn a_size_is_safe_if_it_got_an_answer_and_is_smaller_than_what_failed() {
        assert!(!ReferenceLimit::default().has_safe_size());
        for (answered, is_safe) in
            [(size(40, 30), false), (size(39, 30), true), (size(40, 29), true)]
        {
            for limit in limits(&[answered], size(40, 30)) {
                assert_eq!(limit.has_safe_size(), is_safe, "{answered:?}");
            }
        }
    }
}
