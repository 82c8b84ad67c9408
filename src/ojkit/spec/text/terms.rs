//! The grammar of formulas, whose variables may be spelled in words: `2 × 10^5`, `|s|`, `s의 길이 - 1`.

use super::meaning::{Comparison, Meaning, Property};
use super::tokens::{Name, Token};
use crate::spec::formula::{Formula, Operator};

/// The most tokens in a formula. It keeps the work linear, and the recursion shallow.
const LONGEST_FORMULA: usize = 40;
/// The largest exponent whose power Python still prints.
const LARGEST_EXPONENT: i128 = 4000;

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Term(Term),
    Token(Token),
}

/// A formula, and what follows it as its unit.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub formula: Formula<Reference>,
    pub unit: Option<Meaning>,
}

/// The words that point to a value: `N`, `마을의 수 N`, `boxes의 길이` or `각 정수`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reference {
    pub name: Option<Name>,
    pub nouns: Vec<String>,
    /// What is meant of the thing, from the outside in: its items, and then their length.
    pub properties: Vec<Property>,
    /// What kind of thing it is said to be.
    pub qualities: Vec<Meaning>,
    /// Whether the name is only the owner of what is meant, as `A` is in `A의 크기`.
    pub is_owner: bool,
}

impl Reference {
    /// The same by its nouns alone, for a name that means nothing yet, as N in `행의 개수 N`.
    pub fn without_name(&self) -> Reference {
        let spelled = self.nouns.iter().filter_map(|noun| match super::meaning_of(noun)? {
            Meaning::Property(property) => Some(property),
            _ => None,
        });
        let properties = if self.is_owner { self.properties.clone() } else { spelled.collect() };
        Reference { name: None, properties, is_owner: false, ..self.clone() }
    }

    /// Whether it is only such a word as `길이`, which needs an owner.
    pub fn is_only_properties(&self) -> bool {
        self.name.is_none()
            && !self.properties.is_empty()
            && self.nouns.len() == self.properties.len()
    }
}

impl Piece {
    /// The reference, if that is all that it is.
    pub fn reference(&self) -> Option<&Reference> {
        self.term().filter(|term| term.unit.is_none())?.formula.as_variable()
    }

    pub fn term(&self) -> Option<&Term> {
        if let Piece::Term(term) = self { Some(term) } else { None }
    }

    pub fn meaning(&self) -> Option<Meaning> {
        if let Piece::Token(token) = self { token.meaning() } else { None }
    }

    /// Its own meaning, or those of its nouns and its unit.
    pub fn meanings(&self) -> Vec<Meaning> {
        let Piece::Term(term) = self else { return self.meaning().into_iter().collect() };
        let qualities =
            term.formula.variables().into_iter().flat_map(|reference| &reference.qualities);
        qualities.copied().chain(term.unit).collect()
    }

    pub fn is_sign(&self, signs: &str) -> bool {
        matches!(self, Piece::Token(Token::Sign(sign)) if signs.contains(*sign))
    }

    pub fn comparison(&self) -> Option<Comparison> {
        if let Piece::Token(Token::Sign(sign)) = self { Comparison::of_sign(*sign) } else { None }
    }

    /// Whether it parts the members of a list.
    pub fn is_comma(&self) -> bool {
        self.is_sign(",") || self.meaning() == Some(Meaning::And)
    }
}

pub fn pieces(mut tokens: &[Token]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    while let [first, ..] = tokens {
        let window = &tokens[..tokens.len().min(LONGEST_FORMULA)];
        let (piece, rest) = match term(window) {
            Some((term, rest)) => (Piece::Term(term), rest),
            None => (Piece::Token(first.clone()), &window[1..]),
        };
        pieces.push(piece);
        tokens = &tokens[window.len() - rest.len()..];
    }
    pieces
}

/// What was parsed, and the tokens after it.
type Parsed<'a, T = Formula<Reference>> = Option<(T, &'a [Token])>;

fn term(tokens: &[Token]) -> Parsed<'_, Term> {
    let (formula, mut rest) = sum(tokens).or_else(|| {
        let (nouns, rest) = reference(tokens)?;
        Some((Formula::Variable(nouns), rest))
    })?;
    let is_noun = formula.as_variable().is_some_and(|reference| reference.name.is_none());
    if let [Token::Sign('-'), Token::Phrase(Meaning::Ordinal, _), ..] = rest {
        rest = &rest[1..];
    }
    let unit =
        rest.first().and_then(Token::meaning).filter(|meaning| meaning.is_unit() && !is_noun);
    Some((Term { formula, unit }, &rest[usize::from(unit.is_some())..]))
}

fn sum(tokens: &[Token]) -> Parsed<'_> {
    let (mut formula, mut rest) = product(tokens)?;
    while let [Token::Sign(sign @ ('+' | '-')), after @ ..] = rest
        && let Some((right, after)) = product(after)
    {
        let operator = if *sign == '+' { Operator::Add } else { Operator::Subtract };
        (formula, rest) = (formula.with(operator, right), after);
    }
    Some((formula, rest))
}

fn product(tokens: &[Token]) -> Parsed<'_> {
    let (mut formula, mut rest) = power(tokens)?;
    loop {
        let (operator, factor) = match rest {
            [Token::Sign('×' | '*'), after @ ..] => (Operator::Multiply, after),
            [Token::Sign('/'), after @ ..] => (Operator::Divide, after),
            // As in `n(n-1)`, `n x (n-1)` and `2 x 10^5`.
            [Token::Sign('('), _, Token::Sign('+' | '-'), ..] => (Operator::Multiply, rest),
            [Token::Name(x), after @ ..]
                if x.base == "x"
                    && matches!(
                        after,
                        [Token::Sign('('), _, Token::Sign('+' | '-'), ..] | [Token::Number(10), ..]
                    ) =>
            {
                (Operator::Multiply, after)
            }
            _ => return Some((formula, rest)),
        };
        let Some((right, after)) = power(factor) else { return Some((formula, rest)) };
        (formula, rest) = (formula.with(operator, right), after);
    }
}

fn power(tokens: &[Token]) -> Parsed<'_> {
    if let [Token::Sign('-'), after @ ..] = tokens {
        return power(after).map(|(formula, rest)| (formula.negated(), rest));
    }
    let (base, rest) = atom(tokens)?;
    let [Token::Sign('^'), after @ ..] = rest else { return Some((base, rest)) };
    let (exponent, rest) = atom(after)?;
    (exponent.constant() <= Some(LARGEST_EXPONENT))
        .then(|| (base.with(Operator::Power, exponent), rest))
}

fn atom(tokens: &[Token]) -> Parsed<'_> {
    let with_property = |(mut reference, rest): (Reference, _), property| {
        reference.properties.push(property);
        (Formula::Variable(reference), rest)
    };
    match tokens {
        [Token::Number(number), rest @ ..] => Some((Formula::Number(*number), rest)),
        [Token::Sign('('), inside @ ..] => sum(inside).and_then(|parsed| closed(parsed, ')')),
        [Token::Sign('{'), inside @ ..] => sum(inside).and_then(|parsed| closed(parsed, '}')),
        [Token::Sign('|'), inside @ ..] => {
            closed(with_property(named(inside)?, Property::Absolute), '|')
        }
        [Token::Sign('∑' | 'Σ'), rest @ ..] => {
            Some(with_property(named(without_range(rest))?, Property::Sum))
        }
        [Token::Word(frac), rest @ ..] if frac == "frac" => {
            let (above, rest) = atom(rest)?;
            atom(rest).map(|(below, rest)| (above.with(Operator::Divide, below), rest))
        }
        [Token::Word(function), Token::Sign(opening @ ('(' | '{')), inside @ ..]
            if function == "min" || function == "max" =>
        {
            let operator = if function == "min" { Operator::Min } else { Operator::Max };
            let (first, rest) = closed(sum(inside)?, ',')?;
            closed(sum(rest)?, if *opening == '(' { ')' } else { '}' })
                .map(|(second, rest)| (first.with(operator, second), rest))
        }
        _ => named(tokens).map(|(reference, rest)| (Formula::Variable(reference), rest)),
    }
}

/// The tokens after the `_{i=1}^{N}` of a sum.
fn without_range(tokens: &[Token]) -> &[Token] {
    let raised = tokens.iter().position(|token| *token == Token::Sign('^'));
    match (tokens.first(), raised.map(|at| &tokens[at + 1..])) {
        (
            Some(Token::Sign('_')),
            Some([Token::Sign('{'), _, Token::Sign('}'), rest @ ..] | [_, rest @ ..]),
        ) => rest,
        _ => tokens,
    }
}

fn closed<'a>((formula, rest): (Formula<Reference>, &'a [Token]), sign: char) -> Parsed<'a> {
    Some((formula, rest.strip_prefix(&[Token::Sign(sign)])?))
}

fn named(tokens: &[Token]) -> Parsed<'_, Reference> {
    reference(tokens).filter(|(reference, _)| reference.name.is_some())
}

/// Some nouns, and perhaps a name with what it owns.
fn reference(tokens: &[Token]) -> Parsed<'_, Reference> {
    let mut reference = Reference::default();
    let rest = take_nouns(&mut reference, tokens);
    let [Token::Name(name), after @ ..] = rest else {
        return (rest.len() < tokens.len() && !reference.nouns.is_empty())
            .then_some((reference, rest));
    };
    // In `배열의 크기 N` the property is what N is, and in `the length of s` it is what s has.
    let owned = tokens[..tokens.len() - rest.len()].iter().rev().filter_map(|token| {
        match token.meaning() {
            Some(Meaning::PropertyOf(property)) => Some(property),
            _ => None,
        }
    });
    reference.properties = owned.filter(|property| *property != Property::Count).collect();
    reference.name = Some(name.clone());
    reference.is_owner = !reference.properties.is_empty();
    let meanings = Vec::from_iter(after.iter().take(2).map(Token::meaning));
    use Meaning::{List, Of, Text};
    if let [Some(Of | Meaning::Property(_)), ..] | [Some(List | Text), Some(Of)] = meanings[..] {
        reference.is_owner = true;
        let rest = take_nouns(&mut reference, after);
        return Some((reference, rest));
    }
    Some((reference, after))
}

fn take_nouns<'a>(reference: &mut Reference, mut tokens: &'a [Token]) -> &'a [Token] {
    while let [token, rest @ ..] = tokens {
        match token {
            Token::Word(word) if ["min", "max", "frac"].contains(&word.as_str()) => break,
            Token::Word(word) => reference.nouns.push(word.clone()),
            Token::Phrase(Meaning::Of, _) => {}
            Token::Phrase(meaning, text) => {
                match meaning {
                    Meaning::Property(own) | Meaning::PropertyOf(own) => {
                        reference.properties.push(*own)
                    }
                    _ if meaning.describes_a_noun() || meaning.is_unit() => {
                        reference.qualities.push(*meaning)
                    }
                    _ => break,
                }
                reference.nouns.push(text.clone());
            }
            _ => break,
        }
        tokens = rest;
    }
    tokens
}
