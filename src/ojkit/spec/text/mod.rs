//! Cuts a page into sentences, and each sentence into formulas and known phrases.
//!
//! `normalise` undoes what copying did to the formulas. `tokens` finds the words by the tables in
//! `korean` and `english`, `names` gathers `A_1 … A_N` into one name, and `terms` parses formulas.

mod english;
mod korean;
mod meaning;
mod names;
mod normalise;
mod terms;
mod tokens;

pub use meaning::{Comparison, DIGITS, LOWER_CASE, Meaning, Property, UPPER_CASE};
pub use terms::{Piece, Reference, Term};
pub use tokens::{Name, Token};

use crate::page::statement::{Section, sections};

/// The characters of prose that are read. No problem has so many.
const LONGEST_STATEMENT: usize = 50_000;

pub struct Statement {
    pub sentences: Vec<Sentence>,
    /// Whether some of it was too much to read.
    pub is_cut: bool,
}

pub struct Sentence {
    /// Its text with plain formulas.
    pub text: String,
    pub section: Section,
    pub starts_a_line: bool,
    /// The numbers that were read as powers, such as `105` with `10^5`.
    pub restored_powers: Vec<(String, String)>,
    pub clauses: Vec<Clause>,
}

pub struct Clause(pub Vec<Piece>);

impl Statement {
    /// `parameters` are the names of a function's parameters.
    pub fn of(page: &str, parameters: &[String]) -> Statement {
        let mut room = LONGEST_STATEMENT;
        let mut lines = Vec::new();
        for (section, mut raw) in sections(page) {
            raw.retain(|line| {
                room = room.saturating_sub(line.chars().count());
                room > 0
            });
            lines.extend(normalise::lines(&raw).into_iter().map(|line| (section, line)));
        }
        normalise::drop_copies(lines.iter_mut().map(|(_, line)| line).collect());
        let keeps_powers = lines.iter().any(|(_, line)| line.contains('^'));

        let has_lost_powers =
            lines.iter().any(|(_, line)| !normalise::with_powers(line, false).1.is_empty());

        let mut sentences = Vec::new();
        for (section, line) in &lines {
            for (at, text) in normalise::sentences(line).into_iter().enumerate() {
                let (text, restored_powers) = if keeps_powers {
                    (text.into(), Vec::new())
                } else {
                    normalise::with_powers(text, has_lost_powers)
                };
                let (section, starts_a_line) = (*section, at == 0);
                sentences.push(Sentence {
                    text,
                    section,
                    starts_a_line,
                    restored_powers,
                    clauses: Vec::new(),
                });
            }
        }
        let tokens = sentences.iter().map(|sentence| tokens::of(&sentence.text, parameters));
        let tokens = names::gather(tokens.collect(), parameters);
        for (sentence, tokens) in sentences.iter_mut().zip(tokens) {
            let clauses = tokens.split(|token| token.means(Meaning::ClauseEnd));
            sentence.clauses = clauses.map(|clause| Clause(terms::pieces(clause))).collect();
        }
        Statement { sentences, is_cut: room == 0 }
    }
}

/// The meaning of a noun of a `Reference`, if it is a phrase of the tables.
pub fn meaning_of(noun: &str) -> Option<Meaning> {
    let is_noun =
        |phrase: &str| phrase.chars().filter(|letter| !" -".contains(*letter)).eq(noun.chars());
    let mut rows = korean::PHRASES.iter().chain(english::PHRASES);
    rows.find(|(_, phrases)| phrases.split('|').any(is_noun)).map(|row| row.0)
}

impl Sentence {
    pub fn has(&self, meaning: Meaning) -> bool {
        self.clauses.iter().any(|clause| clause.has(meaning))
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.clauses.iter().flat_map(|clause| &clause.0)
    }
}

impl Clause {
    pub fn has(&self, meaning: Meaning) -> bool {
        self.meanings().any(|own| own == meaning)
    }

    pub fn meanings(&self) -> impl Iterator<Item = Meaning> {
        self.0.iter().flat_map(Piece::meanings)
    }

    pub fn references(&self) -> impl DoubleEndedIterator<Item = &Reference> {
        self.0.iter().filter_map(Piece::reference)
    }
}
