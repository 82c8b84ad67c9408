//! The shape of an input: its variables, and how they are laid out and repeated.

use super::formula::{Formula, Operator};

pub type VariableId = usize;
pub type ScopeId = usize;
/// The scope of what comes once in an input.
pub const TOP: ScopeId = 0;

#[derive(Clone, Debug)]
pub struct Shape {
    pub variables: Vec<Variable>,
    pub scopes: Vec<Scope>,
    /// The lines of stdin, or the arguments of a function.
    pub parts: Vec<Part>,
    /// The names of the arguments, if the input is a function's.
    pub parameters: Option<Vec<String>>,
}

/// One value for each row of its scope. Every value is held as a whole number.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub kind: Kind,
    pub scope: ScopeId,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Integer,
    /// A number of items or letters that the input does not spell out.
    Length,
    /// It counts in units of its last place.
    Decimal {
        places: u32,
    },
    /// `HH:MM`, as minutes.
    Time,
    Boolean,
    /// A character, as its code.
    Letter,
    /// One of these words, as its index.
    Word(Vec<String>),
}

/// Something that repeats, such as the items of a list or the tests. Each repetition is a *row*.
#[derive(Clone, Debug)]
pub struct Scope {
    pub parent: ScopeId,
    /// The number of its rows in each row of its parent. The top and a kind of query have none.
    pub count: Option<Formula>,
}

#[derive(Clone, Debug)]
pub enum Part {
    Value(VariableId),
    /// Text that never changes, such as a query's first word or a closing line.
    Fixed(String),
    /// A function's array.
    Array(Vec<Part>),
    /// Text whose parts have a separator between them: a line, or the letters of a string.
    Joined(&'static str, Vec<Part>),
    /// These parts, once for each row of the scope.
    Repeat(ScopeId, Vec<Part>),
    /// A line that is one of some kinds of query.
    OneOf(Vec<Query>),
}

#[derive(Clone, Debug)]
pub struct Query {
    pub scope: ScopeId,
    pub word: String,
    pub values: Vec<Part>,
}

impl Shape {
    pub fn new(parameters: Option<Vec<String>>) -> Shape {
        let top = Scope { parent: TOP, count: None };
        Shape { variables: Vec::new(), scopes: vec![top], parts: Vec::new(), parameters }
    }

    pub fn add_variable(&mut self, name: &str, kind: Kind, scope: ScopeId) -> VariableId {
        self.variables.push(Variable { name: name.into(), kind, scope });
        self.variables.len() - 1
    }

    pub fn add_scope(&mut self, parent: ScopeId, count: Option<Formula>) -> ScopeId {
        self.scopes.push(Scope { parent, count });
        self.scopes.len() - 1
    }

    pub fn scope_of(&self, variable: VariableId) -> ScopeId {
        self.variables[variable].scope
    }

    pub fn variables_in(&self, scope: ScopeId) -> Vec<VariableId> {
        (0..self.variables.len()).filter(|&variable| self.scope_of(variable) == scope).collect()
    }

    /// The most rows that a scope has in one row of its parent.
    pub fn count(&self, scope: ScopeId) -> Formula {
        self.scopes[scope].count.clone().unwrap_or(Formula::Number(1))
    }

    /// The height and the width of the grid that a variable is a cell of.
    pub fn sides(&self, cell: VariableId) -> [Formula; 2] {
        let row = self.scope_of(cell);
        [self.scopes[row].parent, row].map(|scope| self.count(scope))
    }

    pub fn area(&self, cell: VariableId) -> Formula {
        let [height, width] = self.sides(cell);
        height.with(Operator::Multiply, width)
    }

    /// The scope and those around it, from the inside out.
    pub fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&inner| {
            (inner != TOP).then(|| self.scopes[inner].parent)
        })
    }

    /// Whether each row of `scope` has one value of the variable.
    pub fn is_known_in(&self, variable: VariableId, scope: ScopeId) -> bool {
        self.outwards(scope).any(|outer| outer == self.scope_of(variable))
    }

    /// The scope in whose rows all these variables have a value. Items of two lists have none.
    pub fn common_scope(&self, variables: &[VariableId]) -> Option<ScopeId> {
        let mut scopes = variables.iter().map(|&variable| self.scope_of(variable)).chain([TOP]);
        scopes.find(|&scope| variables.iter().all(|&variable| self.is_known_in(variable, scope)))
    }

    /// Whether the variable decides how often something repeats.
    pub fn is_count(&self, variable: VariableId) -> bool {
        let mut counts = self.scopes.iter().filter_map(|scope| scope.count.as_ref());
        counts.any(|count| count.variables().contains(&&variable))
    }
}

impl Kind {
    /// The value that a piece of an input spells.
    pub fn read(&self, text: &str) -> Option<i128> {
        match self {
            Kind::Integer | Kind::Length => text.parse().ok(),
            Kind::Decimal { places } => {
                let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
                let zeros = (*places as usize).checked_sub(fraction.len())?;
                format!("{whole}{fraction}{}", "0".repeat(zeros)).parse().ok()
            }
            Kind::Time => {
                let (hours, minutes) = text.split_once(':')?;
                let two_digits = |part: &str| part.parse::<u8>().ok().filter(|_| part.len() == 2);
                let minutes = two_digits(minutes).filter(|&minutes| minutes < 60)?;
                Some(i128::from(two_digits(hours)?) * 60 + i128::from(minutes))
            }
            Kind::Boolean => text.parse::<bool>().ok().map(i128::from),
            Kind::Letter => text.parse::<char>().ok().map(|letter| u32::from(letter).into()),
            Kind::Word(words) => words.iter().position(|word| word == text).map(|at| at as i128),
        }
    }

    pub fn spell(&self, value: i128) -> String {
        match self {
            Kind::Integer | Kind::Length => value.to_string(),
            Kind::Decimal { places } => {
                let width = *places as usize + 1;
                let mut digits = format!("{:0width$}", value.unsigned_abs());
                digits.insert(digits.len() + 1 - width, '.');
                if value < 0 { format!("-{digits}") } else { digits }
            }
            Kind::Time => format!("{:02}:{:02}", value / 60, value % 60),
            Kind::Boolean => (value != 0).to_string(),
            Kind::Letter => char::from_u32(value as u32).into_iter().collect(),
            Kind::Word(words) => words.get(value as usize).cloned().unwrap_or_default(),
        }
    }

    /// Whether its values have an order and bounds, where others are picked from a list.
    pub fn is_number(&self) -> bool {
        matches!(self, Kind::Integer | Kind::Length | Kind::Decimal { .. } | Kind::Time)
    }
}
