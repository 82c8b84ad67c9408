//! What a phrase can mean, in any language.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
    Unequal,
}

/// Something that a list, a string or a number has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Property {
    Length,
    Count,
    Item,
    Height,
    Width,
    BothSides,
    Sum,
    Absolute,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// A comparison that follows its bound, as in `10 이하`.
    AfterBound(Comparison),
    /// A comparison that its bound follows, as in `at most 10`.
    BeforeBound(Comparison),
    /// `between 1 and 10`.
    Between,
    /// `1과 10 사이`.
    AfterRange,
    /// A word that follows its owner, as in `s의 길이`.
    Property(Property),
    /// A word that its owner follows, as in `the length of s`.
    PropertyOf(Property),

    // Grammar.
    /// What stands before it is the subject.
    Subject,
    Of,
    And,
    Or,
    If,
    Example,
    Not,
    May,
    ClauseEnd,
    /// It is left out. Such a phrase keeps its words from meaning something else.
    Nothing,

    // What follows a number.
    Lines,
    Items,
    Characters,
    Ordinal,
    /// As in `N+1번째 줄`.
    LineNumber,
    OtherUnit,

    // What a noun is.
    Positive,
    NotNegative,
    Integer,
    Text,
    List,
    /// The number of a vertex, a person or the like.
    Index,
    /// What joins two vertices, people or the like.
    Edge,
    Test,
    All,
    Answer,

    // The layout.
    FirstLine,
    NextLine,
    LastLine,
    ManyLines,
    Given,

    // Conditions.
    Even,
    Odd,
    Multiple,
    Letters(&'static str),
    /// The Latin letters, in a case that it does not say.
    Alphabet,
    OneOf,
    Same,
    Different,
    Ascending,
    /// Ascending, with no two alike.
    Increasing,
    Descending,
    Square,
    Permutation,
    Tree,
    Connected,
    SimpleGraph,
    Loop,
    /// It may be said of directed edges or of a forest, so it stays a TODO.
    NoCycle,
    /// `하나씩`, which is as often said of the layout.
    Once,
    /// `한 번씩`, which is said of values.
    EachOnce,
    AtLeastOnce,
    /// A condition that no rule stands for, such as that a number is prime.
    OtherCondition,

    // What a clause is for.
    Explains,
    /// It follows from the limits, and adds none.
    Proves,
    /// It may be a condition, if it stands where the input is described.
    Stresses,
    /// It is a promise about the input, wherever it stands.
    Promises,
}

pub const LOWER_CASE: &str = "abcdefghijklmnopqrstuvwxyz";
pub const UPPER_CASE: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const BOTH_CASES: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const DIGITS: &str = "0123456789";

/// Each meaning with its phrases, between bars.
pub type PhraseTable = &'static [(Meaning, &'static str)];

impl Meaning {
    pub fn is_unit(self) -> bool {
        use Meaning::*;
        matches!(self, Lines | Items | Characters | Ordinal | LineNumber | OtherUnit)
    }

    /// Whether it says what kind of thing a noun or a name is.
    pub fn describes_a_noun(self) -> bool {
        use Meaning::*;
        matches!(
            self,
            Positive
                | NotNegative
                | Integer
                | Text
                | List
                | Index
                | Edge
                | Test
                | All
                | Answer
                | Letters(DIGITS)
        )
    }
}

impl Comparison {
    pub fn of_sign(sign: char) -> Option<Comparison> {
        use Comparison::*;
        let signs = [
            ('<', Less),
            ('≤', AtMost),
            ('=', Equal),
            ('≥', AtLeast),
            ('>', Greater),
            ('≠', Unequal),
        ];
        signs.into_iter().find(|known| known.0 == sign).map(|known| known.1)
    }
}
