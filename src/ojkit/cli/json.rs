//! Writes JSON objects, one to a line.

use std::fmt::Display;

pub fn string(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' => quoted.extend(c.escape_default()),
            _ if c.is_control() => quoted += &format!("\\u{:04x}", u32::from(c)),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

#[derive(Default)]
pub struct Object(Vec<String>);

impl Object {
    /// Adds a number, a Boolean or another object.
    pub fn value(mut self, key: &str, value: impl Display) -> Object {
        self.0.push(format!("{}:{value}", string(key)));
        self
    }

    pub fn text(self, key: &str, text: &str) -> Object {
        self.value(key, string(text))
    }

    pub fn text_or_null(self, key: &str, text: Option<&str>) -> Object {
        self.value(key, text.map_or("null".into(), string))
    }
}

impl Display for Object {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{{{}}}", self.0.join(","))
    }
}
