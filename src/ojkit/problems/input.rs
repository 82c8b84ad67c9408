//! An input of a built-in problem: the arguments of `solution`.

/// A parameter of `solution`, with its name in the statement.
pub enum Parameter {
    Grid(&'static str),
    Number(&'static str),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Argument {
    Grid(Vec<Vec<u8>>),
    Number(usize),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Input(pub Vec<Argument>);

impl Argument {
    fn joined(&self, between_values: &str, between_rows: &str) -> String {
        let row =
            |row: &Vec<u8>| row.iter().map(u8::to_string).collect::<Vec<_>>().join(between_values);
        match self {
            Argument::Grid(rows) => rows.iter().map(row).collect::<Vec<_>>().join(between_rows),
            Argument::Number(value) => value.to_string(),
        }
    }

    /// As in the plain format, without a line feed at the end.
    pub fn plain(&self) -> String {
        self.joined(" ", "\n")
    }

    /// As on the problem page.
    pub fn literal(&self) -> String {
        match self {
            Argument::Grid(_) => format!("[[{}]]", self.joined(",", "],[")),
            Argument::Number(_) => self.plain(),
        }
    }
}

impl Input {
    /// As the drivers in `languages` read it.
    pub fn for_driver(&self) -> String {
        let line = |argument: &Argument| match argument {
            Argument::Grid(rows) => {
                format!("{} {} {}\n", rows.len(), rows[0].len(), argument.joined(" ", " "))
            }
            Argument::Number(value) => format!("{value}\n"),
        };
        self.0.iter().map(line).collect()
    }
}
