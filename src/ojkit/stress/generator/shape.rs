//! The shape of an input: its sizes, and the pattern of its values. The two vary independently.

use super::draws::ANY_SITE;
use super::plan::{DrawPlan, DrawStrategy, MOST_DRAWS};
use super::profile::{GeneratorProfile, KnownSite, SiteRole};
use crate::base::rng::Rng;
use std::fmt;

/// A size that takes a site to its upper bound, wherever that is.
pub const FULL: u64 = u32::MAX as u64;
/// How far small values go in an input of any size.
const SMALL_VALUES: u64 = 9;
/// The widest range that a tiny input may use whole. No brute force is slowed by such values.
const SHORT_RANGE: u64 = 1000;

/// What the values of an input look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValuePattern {
    /// At random, as the generator itself would draw them.
    Drawn,
    High,
    Low,
    Small,
    MostlyHigh,
    MostlyLow,
    Equal,
    Rising,
    Falling,
    /// Each site takes one of the patterns above, as the seed decides.
    Mixed,
    /// For small inputs: the sizes are upper bounds, and values are mostly about as small.
    Tiny,
}

const PATTERN_NAMES: [(ValuePattern, &str); 11] = [
    (ValuePattern::Drawn, "drawn"),
    (ValuePattern::High, "high"),
    (ValuePattern::Low, "low"),
    (ValuePattern::Small, "small"),
    (ValuePattern::MostlyHigh, "mostly-high"),
    (ValuePattern::MostlyLow, "mostly-low"),
    (ValuePattern::Equal, "equal"),
    (ValuePattern::Rising, "rising"),
    (ValuePattern::Falling, "falling"),
    (ValuePattern::Mixed, "mixed"),
    (ValuePattern::Tiny, "tiny"),
];

/// The patterns that treat all values alike, the likeliest to break a solution first.
pub const PLAIN_PATTERNS: [ValuePattern; 9] = [
    ValuePattern::Drawn,
    ValuePattern::High,
    ValuePattern::Low,
    ValuePattern::Rising,
    ValuePattern::Small,
    ValuePattern::MostlyHigh,
    ValuePattern::Falling,
    ValuePattern::Equal,
    ValuePattern::MostlyLow,
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub pattern: ValuePattern,
    /// How far each size is above its least. The last one stands for all that follow. Never empty.
    pub sizes: Vec<u64>,
}

impl Shape {
    /// A shape whose sizes are all the same.
    pub fn even(pattern: ValuePattern, size: u64) -> Shape {
        Shape { pattern, sizes: vec![size] }
    }

    /// The shape that a text spells, such as `high/300,max`.
    pub fn parse(text: &str) -> Option<Shape> {
        let (name, sizes) = text.split_once('/')?;
        let size = |word: &str| match word {
            "max" => Some(FULL),
            digits => digits.parse().ok().filter(|&size| size <= FULL),
        };
        Some(Shape {
            pattern: PATTERN_NAMES.iter().find(|(_, known)| *known == name)?.0,
            sizes: sizes.split(',').map(size).collect::<Option<_>>()?,
        })
    }

    /// The largest of the shapes that differ from it only in size. That stands for them all.
    pub fn series(&self) -> Shape {
        self.at_size(FULL)
    }

    /// The shape with another size in place of each that is not 0.
    pub fn at_size(&self, size: u64) -> Shape {
        let sizes = self.sizes.iter().map(|&own| if own == 0 { 0 } else { size });
        Shape { pattern: self.pattern, sizes: sizes.collect() }
    }

    pub fn largest_size(&self) -> u64 {
        self.sizes.iter().copied().max().unwrap_or(0)
    }

    /// The plan of draws that gives an input of this shape.
    pub fn plan(&self, profile: &GeneratorProfile, seed: u64) -> DrawPlan {
        let mut rng = Rng::new(seed);
        let mut picker = StrategyPicker {
            pattern: self.pattern,
            size: self.largest_size().min(profile.top_size().max(SMALL_VALUES)),
            is_narrow: rng.below(5) == 0,
            rng,
        };
        let mut plan = DrawPlan::unsteered(seed).with(ANY_SITE, picker.of_unknown_site());
        let last_size = self.sizes.last().copied().unwrap_or(0);
        let mut sizes = self.sizes.iter().copied();
        for known in &profile.sites {
            let strategy = match known.role {
                SiteRole::Size => picker.of_size(sizes.next().unwrap_or(last_size)),
                SiteRole::Value => picker.of_value(known),
                SiteRole::VaryingValue => picker.of_varying_value(),
            };
            plan.strategies.push((known.site, strategy));
        }
        if self.pattern == ValuePattern::Tiny {
            return DrawPlan { budget: profile.small_budget(), ..plan };
        }
        DrawPlan { budget: MOST_DRAWS, relaxes: true, ..plan }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name =
            PATTERN_NAMES.iter().find(|(pattern, _)| *pattern == self.pattern).map_or("", |s| s.1);
        let size = |&size: &u64| if size == FULL { "max".into() } else { size.to_string() };
        write!(f, "{name}/{}", self.sizes.iter().map(size).collect::<Vec<_>>().join(","))
    }
}

/// Picks the strategies for one input.
struct StrategyPicker {
    pattern: ValuePattern,
    size: u64,
    /// Whether every site of a tiny input keeps to two or three values, so that equal ones meet.
    is_narrow: bool,
    rng: Rng,
}

impl StrategyPicker {
    /// The strategy for a site that the profile does not know, and that may be a size.
    fn of_unknown_site(&self) -> DrawStrategy {
        match self.pattern {
            ValuePattern::Tiny => DrawStrategy::Near(self.size),
            _ => DrawStrategy::Any,
        }
    }

    fn of_size(&mut self, size: u64) -> DrawStrategy {
        match self.pattern {
            // Half of the time a size that is drawn for each test differs from test to test.
            ValuePattern::Tiny if self.rng.below(2) == 0 => DrawStrategy::Near(size),
            ValuePattern::Tiny => {
                DrawStrategy::Size(self.rng.between(size as usize / 2, size as usize) as u64)
            }
            _ => DrawStrategy::Size(size),
        }
    }

    fn of_value(&mut self, known: &KnownSite) -> DrawStrategy {
        if self.pattern != ValuePattern::Tiny {
            return self.in_pattern(self.pattern);
        }
        if known.bounds.is_fraction() {
            return *self.rng.pick(&[
                DrawStrategy::Any,
                DrawStrategy::Any,
                DrawStrategy::Any,
                DrawStrategy::Near(self.size),
            ]);
        }
        let two_or_three = DrawStrategy::Near(self.rng.between(1, 2) as u64);
        if self.is_narrow {
            return two_or_three;
        }
        let is_short_range = known.bounds.high.abs_diff(known.bounds.low) <= SHORT_RANGE;
        match self.rng.below(8) {
            0 => two_or_three,
            1 => DrawStrategy::Near(10 * self.size),
            2 if is_short_range => self.in_pattern(ValuePattern::Mixed),
            _ => DrawStrategy::Near(self.size + 1),
        }
    }

    fn of_varying_value(&mut self) -> DrawStrategy {
        match self.pattern {
            ValuePattern::Tiny => DrawStrategy::Near(*self.rng.pick(&[2, 2, 20]) * (self.size + 1)),
            _ => DrawStrategy::Any,
        }
    }

    fn in_pattern(&mut self, pattern: ValuePattern) -> DrawStrategy {
        match pattern {
            ValuePattern::Drawn | ValuePattern::Tiny => DrawStrategy::Any,
            ValuePattern::High => DrawStrategy::High,
            ValuePattern::Low => DrawStrategy::Low,
            ValuePattern::Small => DrawStrategy::Near(SMALL_VALUES),
            ValuePattern::MostlyHigh => DrawStrategy::Bounds(14),
            ValuePattern::MostlyLow => DrawStrategy::Bounds(2),
            ValuePattern::Equal => DrawStrategy::Equal,
            ValuePattern::Rising => DrawStrategy::Rising(self.size + 1),
            ValuePattern::Falling => DrawStrategy::Falling(self.size + 1),
            ValuePattern::Mixed => {
                let picked = *self.rng.pick(&PLAIN_PATTERNS);
                self.in_pattern(picked)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_reads_back_from_its_text() {
        for text in ["high/300,max", "mostly-low/0", "tiny/4"] {
            assert_eq!(Shape::parse(text).unwrap().to_string(), text);
        }
        assert_eq!(
            [Shape::parse("high"), Shape::parse("high/"), Shape::parse("x/1")],
            [None, None, None]
        );
    }
}
