//! Builds a shape from what the samples hold in each place, and keeps the page's words for its parts.

use crate::page::statement::Section;
use crate::spec::formula::Formula;
use crate::spec::parsed::split;
use crate::spec::shape::{Kind, Part, ScopeId, Shape, VariableId};
use crate::spec::text::{Meaning, Piece, Statement, Token, meaning_of};
use std::collections::{BTreeSet, HashSet};

/// What may stand between the pieces of a formatted string, such as `3,4` or `12:30 5961 IN`.
const SEPARATORS: [&str; 6] = [" ", ",", ":", "/", ".", "-"];
/// The most characters of a number. A longer one is a string, so that no sum of numbers overflows.
const LONGEST_NUMBER: usize = 30;
const MOST_PIECES: usize = 6;
/// The number of strings from which their equal lengths are taken for no chance.
const STRINGS_OF_A_GRID: usize = 3;

/// Something that the page can speak of: a value, a list, a string or a column.
#[derive(Clone, Debug, Default)]
pub struct Field {
    pub name: Option<String>,
    /// The nouns that the page uses for it.
    pub nouns: Vec<String>,
    /// The line or the argument that it is in.
    pub place: usize,
    /// Its lengths that the input does not spell out, from the outside in.
    pub lengths: Vec<VariableId>,
    pub values: Vec<VariableId>,
}

impl Field {
    pub fn is_called(&self, meaning: Meaning) -> bool {
        self.nouns.iter().any(|noun| meaning_of(noun) == Some(meaning))
    }
}

/// What stands in one place of the input, in each sample.
pub type Column<'a> = Vec<Vec<&'a str>>;

pub struct ShapeBuilder<'a> {
    pub shape: Shape,
    pub fields: Vec<Field>,
    statement: &'a Statement,
}

impl<'a> ShapeBuilder<'a> {
    pub fn new(statement: &'a Statement, parameters: Option<Vec<String>>) -> Self {
        ShapeBuilder { shape: Shape::new(parameters), fields: Vec::new(), statement }
    }

    /// A scope inside `parent` whose length is not spelled out. That has one value in each row of `shared`.
    pub fn open_list(
        &mut self,
        field: &mut Field,
        name: &str,
        parent: ScopeId,
        shared: ScopeId,
    ) -> ScopeId {
        let length = self.shape.add_variable(&format!("len({name})"), Kind::Length, shared);
        field.lengths.push(length);
        self.shape.add_scope(parent, Some(Formula::Variable(length)))
    }

    pub fn value(&mut self, field: &mut Field, name: &str, kind: Kind, scope: ScopeId) -> Part {
        let variable = self.shape.add_variable(name, kind, scope);
        field.values.push(variable);
        Part::Value(variable)
    }

    /// The part for a column that may hold numbers.
    pub fn number_or_text(
        &mut self,
        field: &mut Field,
        name: &str,
        column: &Column,
        scope: ScopeId,
    ) -> Part {
        let words = || column.iter().flatten();
        let places =
            words().filter_map(|word| word.split_once('.')).map(|(_, fraction)| fraction.len());
        let decimal = places
            .max()
            .filter(|&places| places < 20)
            .map(|places| Kind::Decimal { places: places as u32 });
        if words().any(|word| word.len() > LONGEST_NUMBER) {
            self.text(field, name, column, scope)
        } else if words()
            .all(|word| word.parse::<i128>().is_ok_and(|number| number.to_string() == *word))
        {
            self.value(field, name, Kind::Integer, scope)
        } else if let Some(kind) = decimal
            && words().all(|word| {
                word.ends_with(|c: char| c.is_ascii_digit()) && kind.read(word).is_some()
            })
        {
            self.value(field, name, kind, scope)
        } else {
            self.text(field, name, column, scope)
        }
    }

    /// The part for a column of strings.
    pub fn text(&mut self, field: &mut Field, name: &str, column: &Column, scope: ScopeId) -> Part {
        let words = Vec::from_iter(column.iter().flatten().copied());
        if words.iter().all(|word| Kind::Time.read(word).is_some()) {
            return self.value(field, name, Kind::Time, scope);
        }
        if words.iter().all(|word| Kind::Letter.read(word).is_some()) {
            return self.value(field, name, Kind::Letter, scope);
        }
        if let Some(keywords) = self.keywords(&words) {
            return self.value(field, name, Kind::Word(keywords), scope);
        }
        match SEPARATORS.into_iter().find(|separator| is_formatted(&words, separator)) {
            Some(separator) => self.pieces(field, name, column, separator, scope),
            None => self.letters(field, name, column, scope),
        }
    }

    /// The part for a string whose letters are all alike.
    pub fn letters(
        &mut self,
        field: &mut Field,
        name: &str,
        column: &Column,
        scope: ScopeId,
    ) -> Part {
        let length = |word: &&str| word.chars().count();
        let is_grid = column
            .iter()
            .all(|words| words.iter().all(|word| length(word) == length(&words[0])))
            && column.iter().filter(|words| words.len() > 1).flatten().count() >= STRINGS_OF_A_GRID;
        let shared = if is_grid { self.shape.scopes[scope].parent } else { scope };
        let letters = self.open_list(field, name, scope, shared);
        Part::Joined(
            "",
            vec![Part::Repeat(letters, vec![self.value(field, name, Kind::Letter, letters)])],
        )
    }

    fn pieces(
        &mut self,
        field: &mut Field,
        name: &str,
        column: &Column,
        separator: &'static str,
        scope: ScopeId,
    ) -> Part {
        let all_pieces = |words: &Vec<&'_ str>| -> Vec<usize> {
            words.iter().map(|word| split(word, separator).len()).collect()
        };
        let widths = Vec::from_iter(column.iter().flat_map(all_pieces));
        let pieces_at = |wanted: Option<usize>| -> Column {
            let of_word = |word| split(word, separator).into_iter().enumerate();
            let is_wanted =
                move |(at, piece)| wanted.is_none_or(|wanted| wanted == at).then_some(piece);
            column
                .iter()
                .map(|words| {
                    words.iter().copied().flat_map(of_word).filter_map(is_wanted).collect()
                })
                .collect()
        };
        if widths.iter().any(|&width| width != widths[0] || width > MOST_PIECES)
            || widths.len() == 1 && widths[0] > 3
        {
            let list = self.open_list(field, name, scope, scope);
            let item = self.number_or_text(field, &format!("{name}[j]"), &pieces_at(None), list);
            return Part::Joined(separator, vec![Part::Repeat(list, vec![item])]);
        }
        let piece = |at: usize| {
            let build = |this: &mut Self, own: &mut Field| {
                this.number_or_text(own, &format!("{name}[{at}]"), &pieces_at(Some(at)), scope)
            };
            self.column_of(field, build)
        };
        Part::Joined(separator, (0..widths[0]).map(piece).collect())
    }

    /// Builds a part that is a field of its own, and also a column of `whole`.
    pub fn column_of(
        &mut self,
        whole: &mut Field,
        build: impl FnOnce(&mut Self, &mut Field) -> Part,
    ) -> Part {
        let mut own = Field { place: whole.place, nouns: whole.nouns.clone(), ..Field::default() };
        let part = build(self, &mut own);
        whole.values.extend(&own.values);
        self.fields.push(own);
        part
    }

    /// The different words, if there are several and the description of the input spells each of them.
    fn keywords(&self, words: &[&str]) -> Option<Vec<String>> {
        let described =
            self.statement.sentences.iter().filter(|sentence| {
                matches!(sentence.section, Section::Input | Section::Constraints)
            });
        let mut spelled = HashSet::new();
        for sentence in described.filter(|sentence| !sentence.has(Meaning::Example)) {
            spelled.extend(sentence.text.split(|letter: char| !letter.is_ascii_alphabetic()));
            spelled.extend(sentence.pieces().filter_map(|piece| match piece {
                Piece::Token(Token::Quoted(text)) => Some(text.as_str()),
                _ => None,
            }));
        }
        let keywords = BTreeSet::from_iter(words.iter().copied());
        (keywords.len() > 1 && keywords.iter().all(|word| spelled.contains(word)))
            .then(|| keywords.into_iter().map(String::from).collect())
    }
}

/// Whether all the words are pieces with this separator between them. Only a space may part pieces
/// that are no numbers, and only if every word has as many.
fn is_formatted(words: &[&str], separator: &str) -> bool {
    let pieces = Vec::from_iter(words.iter().map(|word| split(word, separator)));
    let is_number = |piece: &&str| piece.parse::<i128>().is_ok();
    let is_table = separator == " "
        && pieces.len() > 2
        && pieces.iter().all(|own| own.len() == pieces[0].len());
    pieces.iter().any(|own| own.len() > 1)
        && pieces.iter().zip(words).all(|(own, word)| own.join(separator) == *word)
        && (is_table || pieces.iter().flatten().all(is_number))
}
