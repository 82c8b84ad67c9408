//! Reads which values a variable can have: a list of them, a sign, or the letters of a string.

use super::claims;
use super::passages::Passage;
use super::reader::{Context, Reader, Reading};
use crate::spec::formula::Formula;
use crate::spec::rule::Rule;
use crate::spec::shape::{Kind, Part, VariableId};
use crate::spec::text::{DIGITS, LOWER_CASE, Meaning, Piece, Reference, Token, UPPER_CASE};
use std::collections::BTreeSet;

impl Reader {
    /// Reads a list of numbers, such as `0 또는 1` or `x ∈ {1, 2, 5}`.
    pub fn read_listed_values(&mut self, passage: &Passage, context: &Context) -> Reading {
        let pieces = &passage.clause.0;
        let is_joint = |piece: &Piece| piece.is_comma() || piece.meaning() == Some(Meaning::Or);
        let constant =
            |piece: &Piece| piece.term().filter(|term| term.unit.is_none())?.formula.constant();
        let mut at = 0;
        for run in pieces.split(|piece| !is_joint(piece) && constant(piece).is_none()) {
            let (before, after) = (&pieces[..at], pieces.get(at + run.len()));
            at += run.len() + 1;
            let values = BTreeSet::from_iter(run.iter().filter_map(constant));
            let is_a_list = run.iter().any(|piece| piece.meaning() == Some(Meaning::Or))
                || before.last().is_some_and(|piece| piece.is_sign("{"))
                || [before.last(), after]
                    .iter()
                    .flatten()
                    .any(|piece| piece.meaning() == Some(Meaning::OneOf));
            if values.len() < 2
                || !is_a_list
                || after.is_some_and(|piece| {
                    piece.comparison().is_some() || piece.meaning() == Some(Meaning::If)
                })
            {
                continue;
            }
            let signed = before
                .iter()
                .rposition(|piece| !piece.is_sign("=∈{"))
                .filter(|last| last + 1 < before.len());
            let mut subjects = match signed {
                Some(last) => claims::list(before[..=last].iter().rev())
                    .iter()
                    .map_while(|term| term.formula.as_variable().cloned())
                    .collect(),
                None => passage.subjects.clone(),
            };
            subjects.resize(subjects.len().max(1), Reference::default());
            let readings =
                subjects.iter().map(|subject| self.add_listed(subject, &values, context));
            return readings.max().unwrap_or(Reading::Nothing);
        }
        Reading::Nothing
    }

    /// Reads `0은 빈 칸, 1은 벽`, which lists the values of the cells that the page is describing.
    pub fn read_explained_values(&mut self, passages: &[Passage]) {
        let Some(first) = passages.first().filter(|first| first.is_about_the_input()) else {
            return;
        };
        let explained = |pair: &[Piece]| match pair {
            [Piece::Term(value), particle] | [particle, Piece::Term(value)]
                if particle.meaning() == Some(Meaning::Subject) && value.unit.is_none() =>
            {
                value.formula.constant()
            }
            _ => None,
        };
        let pairs = passages.iter().flat_map(|passage| passage.clause.0.windows(2));
        let values = BTreeSet::from_iter(pairs.filter_map(explained));
        let has_bounds = first.sentence.pieces().any(|piece| {
            piece.comparison().is_some() || matches!(piece.meaning(), Some(Meaning::AfterBound(_)))
        });
        if values.len() < 2 || values.iter().any(|value| value.abs() > 9) || has_bounds {
            return;
        }
        for variable in self.variables() {
            let is_open = self.is_cell(variable)
                && *self.kind(variable) == Kind::Integer
                && !self.is_bounded(variable);
            let is_near = passages.iter().any(|own| self.is_in_one_of(variable, own.places));
            let rule = Rule::Among(variable, values.iter().copied().collect());
            if is_open && is_near && self.holds(&rule) {
                self.add(rule, Some(&first.sentence.text));
            }
        }
    }

    fn add_listed(
        &mut self,
        subject: &Reference,
        values: &BTreeSet<i128>,
        context: &Context,
    ) -> Reading {
        let rule = |variable: VariableId| {
            let read = values.iter().map(|value| self.kind(variable).read(&value.to_string()));
            Some(Rule::Among(variable, read.collect::<Option<_>>()?))
        };
        let mut variables = self.values_named(subject);
        if variables.is_empty() {
            variables = self.meant_by_nouns(subject, context, |field| {
                let fits =
                    |variable: &VariableId| rule(*variable).is_some_and(|rule| self.holds(&rule));
                field.values.iter().copied().filter(fits).collect()
            });
        }
        let rules = Vec::from_iter(variables.into_iter().filter_map(rule));
        let reading = rules.into_iter().map(|rule| self.add(rule, Some(context.sentence))).max();
        reading.unwrap_or(Reading::NotUnderstood)
    }

    pub fn values_named(&self, reference: &Reference) -> Vec<VariableId> {
        let fields = reference.name.iter().flat_map(|name| self.fields_named(name));
        fields.flat_map(|field| field.values.clone()).collect()
    }

    /// Reads `자연수` and the like, for the variables that have no other lower bound.
    pub fn read_signs<'a>(&mut self, passages: impl Iterator<Item = &'a Passage<'a>>) {
        for passage in passages.filter(|passage| passage.is_about_the_input()) {
            let pieces = &passage.clause.0;
            for (at, reference) in
                pieces.iter().enumerate().filter_map(|(at, piece)| Some((at, piece.reference()?)))
            {
                let least = match &reference.qualities {
                    qualities if qualities.contains(&Meaning::Positive) => 1,
                    qualities if qualities.contains(&Meaning::NotNegative) => 0,
                    _ => continue,
                };
                let own = claims::list(pieces[at..].iter())
                    .into_iter()
                    .filter_map(|term| term.formula.as_variable());
                let named = if reference.name.is_some() {
                    own.collect()
                } else {
                    Vec::from_iter(&passage.subjects)
                };
                let mut variables =
                    Vec::from_iter(named.iter().flat_map(|name| self.numbers_named(name, None)));
                let of_sentence = self
                    .spec
                    .limits
                    .iter()
                    .filter(|limit| limit.sentence.as_ref() == Some(&passage.sentence.text));
                if variables.is_empty() {
                    variables = of_sentence
                        .filter_map(|limit| match &limit.rule {
                            Rule::AtMost(Formula::Variable(variable), _) => Some(*variable),
                            _ => None,
                        })
                        .collect();
                }
                for variable in variables {
                    let is_whole = matches!(self.kind(variable), Kind::Integer | Kind::Length);
                    if is_whole && !self.has_lower_bound(variable) {
                        let rule =
                            Rule::AtMost(Formula::Number(least), Formula::Variable(variable));
                        self.add(rule, Some(&passage.sentence.text));
                    }
                }
            }
        }
    }

    /// Gives each string the letters that the page names for it, if those are all that the samples have.
    pub fn read_alphabets<'a>(&mut self, passages: impl Iterator<Item = &'a Passage<'a>> + Clone) {
        let variables = 0..self.spec.shape.variables.len();
        for variable in
            Vec::from_iter(variables.filter(|&variable| *self.kind(variable) == Kind::Letter))
        {
            let seen = BTreeSet::from_iter(self.seen(variable));
            let mut letters = BTreeSet::new();
            let mut sentences = Vec::new();
            for passage in passages.clone().filter(|passage| self.may_be_about(passage, variable)) {
                let is_whole = !letters.is_empty() && seen.is_subset(&letters);
                let named = self.letters_named(passage, &seen);
                if !named.is_subset(&letters)
                    && (passage.is_about_the_input() || !is_whole && !named.is_disjoint(&seen))
                {
                    letters.extend(named);
                    sentences.push(&*passage.sentence.text);
                }
            }
            sentences.dedup();
            if let Some(Part::Fixed(closing)) = self.spec.shape.parts.last() {
                letters.retain(|&letter| {
                    seen.contains(&letter) || Kind::Letter.read(closing) != Some(letter)
                });
            }
            if self.spec.allowed_values(variable).is_none() && !letters.is_empty() {
                self.add(
                    Rule::Among(variable, letters.into_iter().collect()),
                    Some(&sentences.join(" ")),
                );
            }
        }
    }

    /// Whether a clause may speak of a string: it names that, or no other.
    fn may_be_about(&self, passage: &Passage, variable: VariableId) -> bool {
        let is_letter = |variable: &VariableId| *self.kind(*variable) == Kind::Letter;
        let references = passage.subjects.iter().chain(passage.clause.references());
        let named = Vec::from_iter(
            references.flat_map(|reference| self.values_named(reference)).filter(is_letter),
        );
        let near = self.fields.iter().filter(|field| passage.places.contains(&field.place));
        let near =
            Vec::from_iter(near.flat_map(|field| field.values.iter().copied()).filter(is_letter));
        let is_own =
            |variables: &[VariableId]| variables.is_empty() || variables.contains(&variable);
        let is_general = passage.clause.has(Meaning::All)
            || self.spec.shape.parameters.is_none() && !passage.clause.has(Meaning::Given);
        is_own(&named)
            && (!named.is_empty() || is_general || is_own(&near))
            && passage.sentence.section != crate::page::statement::Section::Output
    }

    /// The letters that a clause names. If none of them is in the samples, it is about something else.
    fn letters_named(&self, passage: &Passage, seen: &BTreeSet<i128>) -> BTreeSet<i128> {
        let codes = |letters: &str| {
            BTreeSet::from_iter(letters.chars().map(|letter| i128::from(u32::from(letter))))
        };
        let is_seen = |letters: &&str| !codes(letters).is_disjoint(seen);
        let pieces = &passage.clause.0;
        let marks = self.marks_named(pieces.iter(), &Kind::Letter).into_iter();
        let is_listed =
            |mark| passage.clause.has(Meaning::OneOf) && codes(UPPER_CASE).contains(&mark);
        let mut letters = BTreeSet::from_iter(
            marks
                .filter(|(mark, is_quoted)| *is_quoted || seen.contains(mark) || is_listed(*mark))
                .map(|mark| mark.0),
        );
        let mut classes =
            Vec::from_iter(passage.clause.meanings().filter_map(|meaning| match meaning {
                Meaning::Letters(class) if class != " " || is_seen(&class) => Some(class),
                _ => None,
            }));
        if passage.clause.has(Meaning::Alphabet)
            && classes.iter().all(|class| [DIGITS, " "].contains(class))
        {
            classes.extend([LOWER_CASE, UPPER_CASE].into_iter().filter(is_seen));
        }
        // In `대문자 A와 B` the class only says what the letters are. In `'a'부터 'z'` they do not say all.
        let is_spelled_out = |class: &BTreeSet<i128>| {
            !class.is_disjoint(&letters)
                && class.intersection(seen).all(|own| letters.contains(own))
        };
        let classes =
            Vec::from_iter(classes.into_iter().map(codes).filter(|class| !is_spelled_out(class)));
        letters.extend(classes.into_iter().flatten());
        let is_denied = passage.clause.has(Meaning::Not) && !passage.clause.has(Meaning::OneOf);
        let is_lone_mark =
            letters.len() == 1 && passage.is_about_the_input() && !passage.clause.has(Meaning::If);
        if is_denied || letters.is_disjoint(seen) && !is_lone_mark {
            BTreeSet::new()
        } else {
            letters
        }
    }

    /// The values of a kind that some pieces spell, each with whether it is in quotes.
    pub fn marks_named<'a>(
        &self,
        pieces: impl Iterator<Item = &'a Piece>,
        kind: &Kind,
    ) -> Vec<(i128, bool)> {
        // Punctuation is a letter only as a member of a list, as in `# or .`.
        let mut is_member = false;
        let spelling = |piece: &Piece, is_member: bool| match piece {
            Piece::Token(Token::Quoted(text)) => Some((text.clone(), true)),
            Piece::Token(Token::Sign(sign))
                if !",.()".contains(*sign) || is_member && *sign == '.' =>
            {
                Some((sign.to_string(), false))
            }
            Piece::Term(term) if term.unit.is_none() => match &term.formula {
                Formula::Number(number) => Some((number.to_string(), false)),
                formula => {
                    let name = formula.as_variable()?.name.as_ref();
                    name.filter(|name| self.fields_named(name).is_empty())
                        .map(|name| (name.base.clone(), false))
                }
            },
            _ => None,
        };
        let mut marks = Vec::new();
        for piece in pieces {
            marks.extend(
                spelling(piece, is_member)
                    .and_then(|(text, is_quoted)| Some((kind.read(&text)?, is_quoted))),
            );
            is_member = piece.is_comma() || piece.meaning() == Some(Meaning::Or);
        }
        marks
    }
}
