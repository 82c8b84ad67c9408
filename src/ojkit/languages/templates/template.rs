use std::io::{self, BufWriter, Read, Write};
use std::str::{FromStr, SplitAsciiWhitespace};

/// An example to replace: reads `n`, then `n` numbers, and prints their sum.
fn solve(input: &mut Scanner, out: &mut impl Write) -> io::Result<()> {
    let n: usize = input.read();
    let values: Vec<i64> = (0..n).map(|_| input.read()).collect();
    writeln!(out, "{}", values.iter().sum::<i64>())
}

fn main() -> io::Result<()> {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text)?;
    let tokens = text.trim_start_matches('\u{feff}').split_ascii_whitespace();
    let mut out = BufWriter::new(io::stdout());
    solve(&mut Scanner { tokens, count: 0 }, &mut out)?;
    out.flush()
}

struct Scanner<'a> {
    tokens: SplitAsciiWhitespace<'a>,
    count: usize,
}

impl Scanner<'_> {
    /// The next token as any type that parses: `i64`, `u64`, `f64`, `char`, `String`.
    fn read<T: FromStr>(&mut self) -> T {
        self.count += 1;
        let found = match self.tokens.next().map(|token| (token, token.parse())) {
            Some((_, Ok(value))) => return value,
            Some((token, Err(_))) => format!("{:?}", token),
            None => String::from("the end of the input"),
        };
        let expected = std::any::type_name::<T>();
        eprintln!("token {}: expected {}, found {}", self.count, expected, found);
        std::process::exit(1)
    }
}
