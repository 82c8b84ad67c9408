//! The names in a draft: the page's own, as far as Python allows them.

use crate::spec::shape::{Kind, Shape};

/// Python's keywords, and the names that a draft uses itself.
const RESERVED: &str = "False None True and as assert async await break class continue def del elif else except finally \
    for from global if import in is lambda nonlocal not or pass raise return try while with yield \
    _ dict divmod enumerate len list map max min next print range repr reversed set sorted str tuple zip \
    choice choices product randint sample \
    as_rows fill_border fill_diagonal more_edges other_than shuffled spaced_text symmetric tree unused \
    with_marks without_cycles without_repeats";

pub struct Names {
    pub of_variables: Vec<String>,
    pub of_parameters: Vec<String>,
    taken: Vec<String>,
}

impl Names {
    pub fn new(shape: &Shape) -> Names {
        let taken = RESERVED.split_whitespace().map(String::from).collect();
        let mut names = Names { of_variables: Vec::new(), of_parameters: Vec::new(), taken };
        for parameter in shape.parameters.iter().flatten() {
            let name = names.fresh(parameter);
            names.of_parameters.push(name);
        }
        for variable in &shape.variables {
            let parameter =
                shape.parameters.iter().flatten().position(|name| *name == variable.name);
            // The kinds of a query may use the same names.
            let is_of_a_query = |scope: usize| shape.scopes[scope].count.is_none() && scope != 0;
            let twin = shape.variables[..names.of_variables.len()].iter().position(|other| {
                other.name == variable.name
                    && other.scope != variable.scope
                    && is_of_a_query(other.scope)
                    && is_of_a_query(variable.scope)
            });
            let name = match (parameter, twin, variable.name.strip_prefix("len(")) {
                (Some(at), ..) if variable.scope == 0 => names.of_parameters[at].clone(),
                (_, Some(twin), _) => names.of_variables[twin].clone(),
                (.., Some(owner)) if variable.kind == Kind::Length => {
                    names.fresh(&format!("{owner}length"))
                }
                _ => names.fresh(column_letter(&variable.name).unwrap_or(&variable.name)),
            };
            names.of_variables.push(name);
        }
        names
    }

    /// A name that is new, and as close to the wanted one as can be.
    pub fn fresh(&mut self, wanted: &str) -> String {
        let pieces = wanted.split(|c| !is_in_a_name(c)).filter(|piece| !piece.is_empty());
        let mut stem = Vec::from_iter(pieces).join("_");
        if !stem.starts_with(|c: char| c.is_ascii_alphabetic()) {
            stem.insert_str(0, "value");
        }
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let name = [stem.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| !self.taken.contains(name))
            .unwrap_or_default();
        self.taken.push(name.clone());
        name
    }
}

/// A letter for a column that the page does not name: `a` for `roads[i][0]`.
fn column_letter(name: &str) -> Option<&'static str> {
    let column: usize = name.strip_suffix(']')?.rsplit('[').next()?.parse().ok()?;
    "abcdefgh".get(column..=column)
}

pub fn is_in_a_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}
