//! What a function takes, and whether values fit it.

use super::Value;
use super::literal::{Parsed, number, parse};
use crate::base::text::{clipped, counted};
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

/// The type of a parameter or of a result.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Type {
    /// The language does not say.
    #[default]
    Any,
    Bool,
    Integer {
        bits: u32,
        signed: bool,
    },
    Double,
    Char,
    Text,
    Array(Box<Type>),
}

impl Type {
    pub const INT: Type = Type::Integer { bits: 32, signed: true };

    pub fn array(self) -> Type {
        Type::Array(Box::new(self))
    }

    /// The type that a driver's word stands for, such as `i32[]`.
    pub fn named(name: &str) -> Option<Type> {
        if let Some(item) = name.strip_suffix("[]") {
            return Type::named(item).map(Type::array);
        }
        Some(match (name, name.split_at_checked(1)?) {
            ("bool", _) => Type::Bool,
            ("double", _) => Type::Double,
            ("char", _) => Type::Char,
            ("string", _) => Type::Text,
            (_, (sign @ ("i" | "u"), bits @ ("8" | "16" | "32" | "64"))) => {
                Type::Integer { bits: bits.parse().ok()?, signed: sign == "i" }
            }
            _ => return None,
        })
    }

    /// Whether it is a string, or arrays of strings.
    pub fn is_textual(&self) -> bool {
        match self {
            Type::Array(item) => item.is_textual(),
            leaf => matches!(leaf, Type::Text | Type::Char),
        }
    }

    /// Whether it is a double, or arrays of doubles.
    pub fn holds_doubles(&self) -> bool {
        match self {
            Type::Array(item) => item.holds_doubles(),
            leaf => *leaf == Type::Double,
        }
    }

    /// The type as far as examples can show it: whether it is a string, or holds doubles.
    pub fn shown_by(examples: &[&Value]) -> Type {
        let items: Vec<&Value> = examples.iter().flat_map(|value| value.items()).collect();
        if examples.iter().any(|value| value.as_text().is_some()) {
            Type::Text
        } else if examples.iter().any(|value| matches!(value, Value::Double(_))) {
            Type::Double
        } else if !items.is_empty() && Type::shown_by(&items).holds_doubles() {
            Type::shown_by(&items).array()
        } else {
            Type::Any
        }
    }

    /// The narrowest type that holds all these values.
    pub fn holding(examples: &[&Value]) -> Type {
        let items: Vec<&Value> = examples.iter().flat_map(|value| value.items()).collect();
        let fits = |kind: &Type| {
            examples.iter().all(|&value| kind.fit(value.clone()).as_ref() == Ok(value))
        };
        if examples.iter().any(|value| matches!(value, Value::Array(_))) {
            return Type::holding(&items).array();
        }
        let kinds = [Type::INT, Type::Integer { bits: 64, signed: true }, Type::Bool, Type::Text];
        kinds.into_iter().find(fits).unwrap_or(Type::Double)
    }

    /// Reads a line as Python's `print` spells a value of this type: a string has no quotes.
    pub fn read_printed(&self, line: &str) -> Value {
        match (self, parse(line)) {
            (Type::Text | Type::Char, Ok(text @ Value::Text(_))) => text,
            (Type::Text | Type::Char, _) | (_, Err(_)) => line.into(),
            // `()` and `{}` are rather strings of brackets than a tuple and a dict.
            (Type::Any, _) if line.trim_matches(['(', ')', '{', '}']).is_empty() => line.into(),
            (_, Ok(value)) => value,
        }
    }

    /// The value as this type holds it: 5 is 5.0 for a double, and 5.0 is 5 for an integer.
    pub fn fit(&self, value: Value) -> Parsed {
        let fit_all = |item: &Type, items: Vec<Value>| {
            items.into_iter().map(|value| item.fit(value)).collect::<Parsed<_>>().map(Value::Array)
        };
        let fitted = match (self, value) {
            (Type::Array(item), Value::Array(items)) => return fit_all(item, items),
            (Type::Any, Value::Array(items)) => return fit_all(self, items),
            (_, odd @ (Value::Null | Value::Object(_))) => Err(odd),
            (_, odd @ Value::Double(x)) if !x.is_finite() => Err(odd),
            (Type::Any, value)
            | (Type::Bool, value @ Value::Bool(_))
            | (Type::Text, value @ Value::Text(_)) => Ok(value),
            (Type::Char, Value::Text(text)) if text.len() == 1 => Ok(Value::Text(text)),
            (Type::Double, value) => value.as_double().map(Value::Double).ok_or(value),
            (&Type::Integer { bits, signed }, value) => {
                let least = if signed { -1 << (bits - 1) } else { 0 };
                let in_range = |integer: &i128| (least..least + (1 << bits)).contains(integer);
                value.as_integer().filter(in_range).map(Value::Integer).ok_or(value)
            }
            (_, value) => Err(value),
        };
        fitted
            .map_err(|odd| format!("expected {self}, found {}", clipped(odd.to_string().as_ref())))
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Any => write!(f, "a number, Boolean, string or array"),
            Type::Bool => write!(f, "true or false"),
            Type::Integer { bits, signed: true } => write!(f, "an integer of {bits} bits"),
            Type::Integer { bits, .. } => write!(f, "an unsigned integer of {bits} bits"),
            Type::Double => write!(f, "a number"),
            Type::Char => write!(f, "one ASCII character"),
            Type::Text => write!(f, "a string"),
            Type::Array(_) => write!(f, "an array"),
        }
    }
}

/// What is known of a function's parameters and result.
#[derive(Clone, Debug)]
pub struct Signature {
    /// The names of the first parameters, as far as they are known.
    pub names: Vec<String>,
    /// The parameters' types; empty where the language has no static types.
    pub types: Vec<Type>,
    /// How many arguments a call may have.
    pub arity: RangeInclusive<usize>,
    /// Whether the language lets a call pass arguments that the function leaves out.
    pub ignores_extras: bool,
    pub result: Type,
}

impl Signature {
    pub fn unknown() -> Signature {
        let (names, types) = (Vec::new(), Vec::new());
        Signature { names, types, arity: 0..=usize::MAX, ignores_extras: false, result: Type::Any }
    }

    pub fn typed(names: Vec<String>, types: Vec<Type>, result: Type) -> Signature {
        Signature { names, arity: types.len()..=types.len(), types, ignores_extras: false, result }
    }

    pub fn name(&self, index: usize) -> String {
        let known = self.names.get(index).filter(|name| !name.is_empty());
        known.cloned().unwrap_or_else(|| format!("argument {}", index + 1))
    }

    pub fn type_of(&self, index: usize) -> &Type {
        self.types.get(index).unwrap_or(&Type::Any)
    }

    /// The start of a message, such as "solution(a, b) takes 2 arguments".
    pub fn takes(&self) -> String {
        let arguments = counted(*self.arity.start(), "argument");
        format!("solution({}) takes {arguments}", clipped(self.names.join(", ").as_bytes()))
    }

    /// The arguments in a text that has one literal to a line.
    pub fn read(&self, text: &str) -> Parsed<Vec<Value>> {
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let mut values = Vec::new();
        for (number, line) in lines {
            values.push(self.fit(values.len(), number, parse(line))?);
        }
        self.check_count(values.len())?;
        Ok(values)
    }

    /// The same for a text that may also have `name = value` lines, or commas or tabs between the
    /// arguments, as Programmers shows them.
    pub fn read_pasted(&self, text: &str) -> Parsed<Vec<Value>> {
        let pieces = text.split(['\n', '\t']).map(|piece| {
            let named = piece
                .split_once('=')
                .filter(|(name, _)| self.names.iter().any(|own| own == name.trim()));
            named.map_or(piece, |(_, value)| value).trim().trim_end_matches(',')
        });
        let list = Vec::from_iter(pieces.filter(|piece| !piece.is_empty())).join(",");
        self.read(text).or_else(|why| {
            self.read(&super::as_lines(parse(&format!("[{list}]")).or(Err(why))?.items()))
        })
    }

    /// What a generator printed, as `read` takes it: with quotes around its bare strings. `hints`
    /// are the types of the arguments, where the function itself does not give them.
    pub fn with_quotes(&self, printed: &str, hints: &[Type]) -> Parsed<String> {
        let has_empty_string = self.arity.contains(&printed.lines().count());
        let lines = printed.lines().filter(|line| has_empty_string || !line.trim().is_empty());
        let mut text = String::new();
        for (index, line) in lines.enumerate() {
            let kind = self.types.get(index).or(hints.get(index)).unwrap_or(&Type::Any);
            let is_row = line.contains(' ') && line.split(' ').all(|word| number(word).is_some());
            if is_row && *kind == Type::Any {
                return Err(format!(
                    "line {}: print(values) for an array, or print(repr(text))",
                    index + 1
                ));
            }
            let value = kind.read_printed(line);
            text += &if value.as_text() == Some(line) {
                format!("{value}\n")
            } else {
                format!("{line}\n")
            };
            self.fit(index, index + 1, Ok(value))?;
        }
        self.check_count(text.lines().count())?;
        Ok(text)
    }

    fn fit(&self, index: usize, line: usize, value: Parsed) -> Parsed {
        let fitted = value.and_then(|value| self.type_of(index).fit(value));
        fitted.map_err(|why| format!("line {line}: {}: {why}", self.name(index)))
    }

    fn check_count(&self, count: usize) -> Parsed<()> {
        let has_extras = self.ignores_extras && count > *self.arity.end();
        if self.arity.contains(&count) || has_extras {
            return Ok(());
        }
        Err(format!("{}, one to a line; found {count}", self.takes()))
    }

    /// One `name = value` line for each argument.
    pub fn by_name(&self, arguments: &[Value]) -> String {
        let line = |(index, value)| format!("{} = {value}\n", self.name(index));
        arguments.iter().enumerate().map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_fits_its_type_or_is_named() {
        let fit = |name, text| Type::named(name).unwrap().fit(parse(text).unwrap());
        assert_eq!(fit("double[]", "[5, 0.5]").unwrap().to_string(), "[5.0,0.5]");
        assert_eq!(fit("i64[][]", "[[], [3.0]]").unwrap().to_string(), "[[],[3]]");
        assert!(fit("i32", "-2147483648").is_ok() && fit("u64", "18446744073709551615").is_ok());
        for (name, text) in [("i32", "2147483648"), ("i64", "1.5"), ("i32", "'1'"), ("i32[]", "1")]
        {
            assert!(fit(name, text).unwrap_err().starts_with("expected an "), "{name} {text}");
        }
    }
}
