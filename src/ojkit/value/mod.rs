//! The arguments and results of a function-style solution: values, their types and their text.

pub mod difference;
pub mod literal;
pub mod signature;

use std::fmt::{self, Display, Write};

/// An argument or a result.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Integer(i128),
    /// An integer that is too long for that, as its digits.
    Huge(String),
    Double(f64),
    Text(String),
    Array(Vec<Value>),
    /// A JSON object, which is never an argument. Drivers describe with one whatever else a
    /// function returns.
    Object(Vec<(String, Value)>),
}

impl Value {
    /// The kind of value in words, such as "a string".
    pub fn kind(&self) -> &'static str {
        match self {
            Value::Null => "nothing",
            Value::Bool(_) => "a Boolean",
            Value::Integer(_) | Value::Huge(_) | Value::Double(_) => "a number",
            Value::Text(_) => "a string",
            Value::Array(_) => "an array",
            Value::Object(_) => "an object",
        }
    }

    /// Whether `test` holds for any value in it that is no array.
    pub fn any_leaf(&self, test: &impl Fn(&Value) -> bool) -> bool {
        match self {
            Value::Array(items) => items.iter().any(|item| item.any_leaf(test)),
            leaf => test(leaf),
        }
    }

    /// The value in it that is no array and has so many such values before it.
    pub fn leaf(&self, index: usize) -> Option<&Value> {
        let mut open = vec![std::slice::from_ref(self).iter()];
        let mut leaves = std::iter::from_fn(|| {
            loop {
                match open.last_mut()?.next() {
                    Some(Value::Array(items)) => open.push(items.iter()),
                    Some(leaf) => return Some(leaf),
                    None => _ = open.pop(),
                }
            }
        });
        leaves.nth(index)
    }

    /// The items of an array. Any other value has none.
    pub fn items(&self) -> &[Value] {
        if let Value::Array(items) = self { items } else { &[] }
    }

    pub fn field(&self, name: &str) -> Option<&Value> {
        let Value::Object(fields) = self else { return None };
        fields.iter().find(|field| field.0 == name).map(|field| &field.1)
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_double(&self) -> Option<f64> {
        match *self {
            Value::Integer(integer) => Some(integer as f64),
            Value::Huge(ref digits) => digits.parse().ok(),
            Value::Double(double) => Some(double),
            _ => None,
        }
    }

    /// The digits of any number without a fraction, however long.
    pub fn whole_digits(&self) -> Option<String> {
        match self {
            Value::Huge(digits) => Some(digits.clone()),
            Value::Double(x) if x.is_finite() && x.abs() >= 1e38 => Some(format!("{x:.0}")),
            other => other.as_integer().map(|integer| integer.to_string()),
        }
    }

    /// The value of an integer, or of a double without a fraction.
    pub fn as_integer(&self) -> Option<i128> {
        match *self {
            Value::Integer(integer) => Some(integer),
            Value::Double(x) if x.fract() == 0.0 && x.abs() < 1e38 => Some(x as i128),
            _ => None,
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.into())
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Value {
        Value::Integer(count as i128)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Null, Into::into)
    }
}

/// JSON on one line, without spaces.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let comma = |at: usize| if at > 0 { "," } else { "" };
        match self {
            Value::Null => f.write_str("null"),
            Value::Bool(truth) => truth.fmt(f),
            Value::Integer(integer) => integer.fmt(f),
            Value::Huge(digits) => f.write_str(digits),
            Value::Double(double) => write!(f, "{double:?}"),
            Value::Text(text) => write_string(text, f),
            Value::Array(items) => {
                f.write_char('[')?;
                for (at, item) in items.iter().enumerate() {
                    f.write_str(comma(at))?;
                    item.fmt(f)?;
                }
                f.write_char(']')
            }
            Value::Object(fields) => {
                f.write_char('{')?;
                for (at, (name, value)) in fields.iter().enumerate() {
                    write!(f, "{}{}:{value}", comma(at), Value::from(name.as_str()))?;
                }
                f.write_char('}')
            }
        }
    }
}

/// Writes a string as JSON, with only the escapes that the drivers read.
fn write_string(text: &str, f: &mut fmt::Formatter) -> fmt::Result {
    f.write_char('"')?;
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' => write!(f, "{}", c.escape_default())?,
            _ if c.is_control() => write!(f, "\\u{:04x}", u32::from(c))?,
            _ => f.write_char(c)?,
        }
    }
    f.write_char('"')
}

/// The values with one literal to a line: the `.in` of a function-style case.
pub fn as_lines(values: &[Value]) -> String {
    values.iter().map(|value| format!("{value}\n")).collect()
}
