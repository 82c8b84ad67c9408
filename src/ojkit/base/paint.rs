//! Colour, for those who want it.

#[derive(Clone, Copy)]
pub enum Colour {
    Red = 31,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

#[derive(Clone, Copy)]
pub struct Palette {
    pub enabled: bool,
}

impl Palette {
    pub fn paint(self, colour: Colour, text: &str) -> String {
        if self.enabled { format!("\x1b[1;{}m{text}\x1b[0m", colour as u8) } else { text.into() }
    }
}
