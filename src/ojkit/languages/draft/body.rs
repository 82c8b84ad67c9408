//! The function `make()` of a draft. Each rule that reads the examples is one function here.

use super::seen::{Seen, extent, least_gap};
use crate::page::table::Example;
use crate::value::Value;
use crate::value::signature::Signature;
use std::collections::BTreeSet;

/// Ends each line that is to be raised for a test of efficiency.
pub const SIZE_MARK: &str = "# size";

/// The names of a row's fields. A wider row is taken for one of a grid.
const FIELDS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];
/// Strings of one length with no more kinds of character than this are a grid.
const KINDS_OF_CELL: usize = 7;
const MOST_CHOICES: usize = 30;

/// Python's keywords, and what a draft calls.
const TAKEN_NAMES: &str = "False None True and as assert async await break class continue def del elif else \
    except finally for from global if import in is lambda nonlocal not or pass raise return try while with yield \
    choice distinct len max min need randint range round sample uniform _ first second third fourth fifth sixth";

/// An integer that is drawn before the rest: a parameter or a length.
struct Number {
    name: String,
    by_example: Vec<i128>,
    is_parameter: bool,
    is_size: bool,
}

/// The ends of `randint`, as Python.
struct Range {
    low: String,
    high: String,
}

#[derive(Default)]
pub struct Body {
    names: Vec<String>,
    numbers: Vec<Number>,
    /// Those that follow the numbers.
    lines: Vec<String>,
}

impl Body {
    pub fn of(function: &Signature, examples: &[Example]) -> Body {
        let count = examples.iter().map(|example| example.arguments.len()).min().unwrap_or(0);
        let seen =
            |at: usize| Seen(examples.iter().map(|example| vec![&example.arguments[at]]).collect());
        let names: Vec<String> = (0..count).map(|at| python_name(&function.name(at))).collect();
        let mut body = Body { names: names.clone(), ..Body::default() };
        let (integers, others): (Vec<usize>, Vec<usize>) =
            (0..count).partition(|&at| seen(at).are_integers());
        for at in integers {
            let by_example = seen(at).integers();
            body.numbers.push(Number {
                name: names[at].clone(),
                by_example,
                is_parameter: true,
                is_size: others.is_empty(),
            });
        }
        for at in others {
            let value = body.parameter(&names[at], &seen(at));
            body.lines.push(format!("{} = {value}", names[at]));
        }
        body
    }

    pub fn text(&self) -> String {
        let draw = |number: &Number| {
            let (least, most) = extent(&number.by_example);
            let mark = if number.is_size { format!("  {SIZE_MARK}") } else { String::new() };
            format!("{} = randint({least}, {most}){mark}", number.name)
        };
        let mut lines: Vec<String> = self.numbers.iter().map(draw).collect();
        lines.extend(self.bounds_between_numbers());
        lines.extend(self.lines.iter().cloned());
        lines.push("# Add a condition in one line, such as need(a != b). If it is false, all is drawn again.".into());
        lines.push(format!("return [{}]", self.names.join(", ")));
        format!("def make():\n    {}\n", lines.join("\n    "))
    }

    pub fn calls(&self, function: &str) -> bool {
        function == "randint"
            || self.lines.iter().any(|line| line.contains(&format!("{function}(")))
    }

    fn parameter(&mut self, name: &str, seen: &Seen) -> String {
        match seen.first() {
            Some(Value::Array(_)) => self.list(name, seen),
            Some(Value::Text(_)) => self.string(name, seen),
            _ => self.item(seen),
        }
    }

    /// A parameter that counts another, and lists of equal length: both use a number that is there.
    fn size(&mut self, name: String, by_example: Vec<i128>) -> String {
        let one_more: Vec<i128> = by_example.iter().map(|length| length + 1).collect();
        for (wanted, suffix) in [(&by_example, ""), (&one_more, " - 1")] {
            let fits = |number: &&mut Number| {
                number.by_example == *wanted
                    && (suffix.is_empty() || number.is_parameter && wanted.len() > 1)
            };
            if let Some(number) = self.numbers.iter_mut().find(fits) {
                number.is_size = true;
                return format!("{}{suffix}", number.name);
            }
        }
        let name = if self.names.contains(&name) { name + "_" } else { name };
        self.numbers.push(Number {
            name: name.clone(),
            by_example,
            is_parameter: false,
            is_size: true,
        });
        name
    }

    /// A parameter that never passes another number in the examples, though its range would let it.
    fn bounds_between_numbers(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for small in self.numbers.iter().filter(|number| number.is_parameter) {
            for large in self.numbers.iter().filter(|number| number.by_example != small.by_example)
            {
                let Some(gap) = least_gap(&small.by_example, &large.by_example) else { continue };
                if extent(&small.by_example).1 + gap > extent(&large.by_example).0 {
                    let sign = if gap == 0 { "<=" } else { "<" };
                    lines.push(format!(
                        "need({} {sign} {})  # as in every example",
                        small.name, large.name
                    ));
                }
            }
        }
        lines
    }

    /// A number that bounds the values: none is above it, and one example reaches it.
    fn bound(&self, seen: &Seen) -> Option<String> {
        let greatest =
            |values: &Vec<&Value>| values.iter().filter_map(|value| value.as_integer()).max();
        let starts_at_zero = extent(&seen.integers()).0 == 0;
        let bound_by = |number: &Number| {
            let gaps = seen
                .0
                .iter()
                .zip(&number.by_example)
                .filter_map(|(values, own)| Some(own - greatest(values)?));
            let gaps: Vec<i128> = gaps.collect();
            // A length is reached by chance more easily than a parameter is.
            let (least, most) = extent(&gaps);
            if gaps.is_empty() || !number.is_parameter && least != most {
                return None;
            }
            match least {
                0 => Some(number.name.clone()),
                1 if starts_at_zero => Some(format!("{} - 1", number.name)),
                _ => None,
            }
        };
        self.numbers.iter().filter(|_| extent(&seen.integers()).1 > 1).find_map(bound_by)
    }

    fn range(&self, seen: &Seen) -> Range {
        let (least, most) = extent(&seen.integers());
        Range { low: least.to_string(), high: self.bound(seen).unwrap_or(most.to_string()) }
    }

    /// A value with no size of its own.
    fn item(&self, seen: &Seen) -> String {
        match seen.first() {
            Some(Value::Bool(_)) => "choice([False, True])".into(),
            Some(Value::Text(_)) => word(seen),
            Some(Value::Array(_)) => {
                let (least, most) = extent(&seen.lengths());
                repeated(&self.item(&seen.items()), &format!("randint({least}, {most})"))
            }
            _ if seen.are_integers() => {
                let Range { low, high } = self.range(seen);
                format!("randint({low}, {high})")
            }
            _ => {
                let doubles = || seen.all().filter_map(Value::as_double);
                let (least, most) =
                    (doubles().fold(f64::MAX, f64::min), doubles().fold(f64::MIN, f64::max));
                format!("round(uniform({least:?}, {most:?}), 2)")
            }
        }
    }

    /// A string with spaces is made of the examples' words, and any other of their characters.
    fn string(&mut self, name: &str, seen: &Seen) -> String {
        if !seen.characters().contains(&' ') {
            return characters(seen, &self.size(format!("{name}_length"), seen.lengths()));
        }
        let texts = || seen.all().filter_map(Value::as_text);
        let count = self.size(
            format!("{name}_words"),
            texts().map(|text| text.split(' ').count() as i128).collect(),
        );
        let word = one_of(texts().flat_map(|text| text.split(' ')));
        format!("\" \".join({word} for _ in range({count}))")
    }

    fn list(&mut self, name: &str, seen: &Seen) -> String {
        let length = self.size(format!("{name}_length"), seen.lengths());
        let items = seen.items();
        let item = match items.first() {
            Some(Value::Array(_)) if has_fixed_width(&items, seen) => self.row(name, &items),
            Some(Value::Array(_) | Value::Text(_)) if is_grid(&items) => {
                return repeated(&self.row_of_grid(name, &items), &length);
            }
            Some(Value::Integer(_)) if items.are_integers() && items.are_distinct() => {
                let Range { low, high } = self.range(&items);
                self.lines.push(
                    "# All different, as in the examples: a longer list needs a wider range."
                        .into(),
                );
                return format!("sample(range({low}, {high} + 1), {length})");
            }
            _ => self.item(&items),
        };
        if items.are_distinct() && !matches!(items.first(), Some(Value::Bool(_))) {
            let draw = item
                .strip_suffix("_row()")
                .map_or(format!("lambda: {item}"), |name| format!("{name}_row"));
            return format!("distinct({length}, {draw})");
        }
        repeated(&item, &length)
    }

    fn row_of_grid(&mut self, name: &str, rows: &Seen) -> String {
        let width = self.size(format!("{name}_width"), rows.common_lengths().unwrap_or_default());
        match rows.first() {
            Some(Value::Text(_)) => characters(rows, &width),
            _ => repeated(&self.item(&rows.items()), &width),
        }
    }

    /// A row of a fixed width gets a function, with a line for each field.
    fn row(&mut self, name: &str, rows: &Seen) -> String {
        let fields = &FIELDS[..extent(&rows.lengths()).0 as usize];
        self.lines.push(format!("def {name}_row():"));
        for (at, field) in fields.iter().enumerate() {
            let column = rows.column(at);
            let draw = if column.are_integers() {
                self.integer_field(rows, at)
            } else {
                self.item(&column)
            };
            self.lines.push(format!("    {field} = {draw}"));
        }
        if let [first, second, ..] = fields
            && are_different_ends(rows)
        {
            self.lines.push(format!("    need({first} != {second})"));
        }
        self.lines.push(format!("    return [{}]", fields.join(", ")));
        format!("{name}_row()")
    }

    /// The order within a row: a field keeps to the side of an earlier one on which it always is.
    fn integer_field(&self, rows: &Seen, at: usize) -> String {
        let column = rows.column(at);
        let Range { mut low, mut high } = self.range(&column);
        // The two ends of an edge or a span have one bound, though only one of them may reach it.
        if at < 2 {
            let ends = Seen(
                rows.column(0)
                    .0
                    .into_iter()
                    .zip(rows.column(1).0)
                    .map(|(a, b)| [a, b].concat())
                    .collect(),
            );
            high = self.bound(&ends).unwrap_or(high);
        }
        let least = extent(&column.integers()).0;
        let follows = |earlier: usize| {
            let values = rows.column(earlier).integers();
            let gap = least_gap(&values, &column.integers())
                .filter(|gap| extent(&values).1 + gap > least)?;
            Some(format!("{}{}", FIELDS[earlier], if gap == 0 { "" } else { " + 1" }))
        };
        let earlier: Vec<String> = (0..at).filter_map(follows).collect();
        if !earlier.is_empty() {
            low = format!("max({low}, {})", earlier.join(", "));
        }
        let most = extent(&column.integers()).1;
        let precedes = |earlier: usize| {
            let values = rows.column(earlier).integers();
            let is_below =
                least_gap(&column.integers(), &values).is_some() && values != column.integers();
            (is_below && (most > extent(&values).0 || high != most.to_string()))
                .then_some(FIELDS[earlier])
        };
        if let Some(earlier) = (0..at).find_map(precedes) {
            high = format!("min({high}, {earlier})");
        }
        format!("randint({low}, {high})")
    }
}

fn has_fixed_width(rows: &Seen, lists: &Seen) -> bool {
    let (narrowest, widest) = extent(&rows.lengths());
    let is_square =
        rows.common_lengths() == Some(lists.lengths()) && (lists.0.len() > 1 || widest > 3);
    let is_of_marks =
        widest > 2 && rows.items().are_integers() && extent(&rows.items().integers()).1 <= 1;
    narrowest == widest
        && (1..=FIELDS.len() as i128).contains(&widest)
        && !is_square
        && !is_of_marks
}

fn is_grid(rows: &Seen) -> bool {
    let is_wide = rows.common_lengths().is_some_and(|widths| extent(&widths).1 > 1);
    let is_cell = |c: &char| !" :".contains(*c);
    is_wide && rows.characters().len() <= KINDS_OF_CELL && rows.characters().iter().all(is_cell)
}

/// Whether the first two fields are of one kind, in no order, and never equal.
fn are_different_ends(rows: &Seen) -> bool {
    let (firsts, seconds) = (rows.column(0), rows.column(1));
    let is_shared = firsts.all().any(|value| seconds.all().any(|other| other == value));
    let is_ordered = least_gap(&firsts.integers(), &seconds.integers()).is_some();
    is_shared
        && !is_ordered
        && firsts.all().zip(seconds.all()).all(|(first, second)| first != second)
}

/// Strings of one kind of letter are made anew. Others may have a form, so they come from the examples.
fn word(seen: &Seen) -> String {
    let kinds: [fn(&char) -> bool; 3] =
        [char::is_ascii_lowercase, char::is_ascii_uppercase, char::is_ascii_digit];
    if seen.are_distinct() && kinds.iter().any(|kind| seen.characters().iter().all(kind)) {
        let (least, most) = extent(&seen.lengths());
        return characters(seen, &format!("randint({least}, {most})"));
    }
    one_of(seen.all().filter_map(Value::as_text))
}

fn characters(seen: &Seen, length: &str) -> String {
    let alphabet = Value::Text(seen.characters().into_iter().collect());
    format!("\"\".join(choice({alphabet}) for _ in range({length}))")
}

fn one_of<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    let texts: BTreeSet<&str> = texts.collect();
    let literals: Vec<String> =
        texts.into_iter().take(MOST_CHOICES).map(|text| Value::from(text).to_string()).collect();
    format!("choice([{}])", literals.join(", "))
}

fn repeated(item: &str, length: &str) -> String {
    format!("[{item} for _ in range({length})]")
}

fn python_name(name: &str) -> String {
    let name = name.replace(|c: char| !c.is_alphanumeric(), "_");
    if TAKEN_NAMES.split_whitespace().any(|taken| taken == name) { name + "_" } else { name }
}
