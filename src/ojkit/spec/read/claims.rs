//! Finds the comparisons that a sentence makes, in signs or in words, and what each is about.

use crate::spec::formula::Formula;
use crate::spec::text::{Comparison, Meaning, Piece, Property, Reference, Term, Token};
use std::ops::Range;

/// The most pieces that are searched for a bound's subject.
const FARTHEST_SUBJECT: usize = 60;

/// One comparison, still in the page's words.
#[derive(Clone, Debug)]
pub struct Claim {
    pub left: Term,
    pub comparison: Comparison,
    pub right: Term,
    /// Whether it may as well describe something else, as `1부터 N까지` often does.
    pub is_weak: bool,
}

impl Claim {
    pub fn references(&self) -> Vec<&Reference> {
        [self.left.formula.variables(), self.right.formula.variables()].concat()
    }
}

/// Terms with a sign between each two, such as `1 ≤ a, b ≤ n`. Each operand is a list.
pub struct Chain<'a> {
    pub operands: Vec<Vec<&'a Term>>,
    pub comparisons: Vec<Comparison>,
}

impl Chain<'_> {
    pub fn claims(&self) -> Vec<Claim> {
        let mut claims = Vec::new();
        for (pair, &comparison) in self.operands.windows(2).zip(&self.comparisons) {
            for left in with_shared_properties(&pair[0]) {
                let claim = |right| Claim { left: left.clone(), comparison, right, is_weak: false };
                claims.extend(with_shared_properties(&pair[1]).into_iter().map(claim));
            }
        }
        claims
    }
}

/// The chains of a clause. A sign that lacks a side is in none.
pub fn chains(pieces: &[Piece]) -> Vec<Chain<'_>> {
    let is_constant = |term: &&Term| term.formula.variables().is_empty();
    let mut chains = Vec::new();
    let mut done = 0;
    while let Some(sign) = (done..pieces.len()).find(|&at| pieces[at].comparison().is_some()) {
        let mut first = list(pieces[done..sign].iter().rev());
        first.truncate(first.iter().position(is_constant).map_or(first.len(), |at| at.max(1)));
        first.reverse();
        let Some(nearest) = first.last() else {
            done = sign + 1;
            continue;
        };
        let starts_with_a_bound = nearest.formula.as_variable().is_none();
        let mut chain = Chain { operands: vec![first], comparisons: Vec::new() };
        done = sign;
        while let Some(comparison) = pieces.get(done).and_then(Piece::comparison) {
            let mut next = list(pieces[done + 1..].iter());
            // In `1 ≤ a, b ≤ n` the comma joins two names. In `a ≤ 9, b ≤ n` it parts two chains.
            if !starts_with_a_bound || chain.operands.len() > 1 {
                next.truncate(1);
            }
            next.truncate(next.iter().position(is_constant).map_or(next.len(), |at| at.max(1)));
            if next.is_empty() {
                done += 1;
                break;
            }
            done += 2 * next.len();
            chain.operands.push(next);
            chain.comparisons.push(comparison);
        }
        chains.push(chain);
    }
    chains
}

/// Whether each sign of a clause has both its sides. The grammar has no `%`, so of `N % 7 = 0` it
/// reads only `7 = 0`.
pub fn has_whole_chains(pieces: &[Piece]) -> bool {
    let read: usize = chains(pieces).iter().map(|chain| chain.comparisons.len()).sum();
    let has_a_remainder =
        pieces.windows(3).any(|run| run[0].is_sign("%") && run[2].comparison().is_some());
    read == pieces.iter().filter_map(Piece::comparison).count() && !has_a_remainder
}

/// The terms at the start of some pieces that have commas between them.
pub fn list<'a>(mut pieces: impl Iterator<Item = &'a Piece>) -> Vec<&'a Term> {
    let mut terms = Vec::new();
    while let Some(Piece::Term(term)) = pieces.next() {
        terms.push(term);
        if terms.len() == FARTHEST_SUBJECT || !pieces.next().is_some_and(Piece::is_comma) {
            break;
        }
    }
    terms
}

/// The terms of a list, where `A, B의 길이` is about the length of both.
fn with_shared_properties(terms: &[&Term]) -> Vec<Term> {
    let last =
        terms.last().and_then(|term| term.formula.as_variable()).filter(|last| last.is_owner);
    let with_properties = |&term: &&Term| match (&term.formula, last) {
        (Formula::Variable(own), Some(last)) if own.name.is_some() && !own.is_owner => {
            term_of(Reference {
                properties: last.properties.clone(),
                is_owner: true,
                ..own.clone()
            })
        }
        _ => term.clone(),
    };
    terms.iter().map(with_properties).collect()
}

pub fn term_of(reference: Reference) -> Term {
    Term { formula: Formula::Variable(reference), unit: None }
}

/// What a sentence is about so far. A clause without a subject of its own keeps the one before.
#[derive(Default)]
pub struct Subjects {
    pub latest: Vec<Reference>,
    /// The latest that had names.
    named: Vec<Reference>,
}

impl Subjects {
    /// Takes the subject that ends these pieces. One such as `길이는` adds to the one before.
    fn take(&mut self, pieces: &[Piece]) {
        let pieces = &pieces[pieces.len().saturating_sub(FARTHEST_SUBJECT)..];
        let mut terms = list(pieces.iter().rev());
        terms.truncate(
            terms
                .iter()
                .position(|term| term.unit.is_some() || term.formula.as_variable().is_none())
                .unwrap_or(terms.len()),
        );
        terms.reverse();
        let terms = with_shared_properties(&terms);
        let mut own =
            Vec::from_iter(terms.iter().filter_map(|term| term.formula.as_variable().cloned()));
        if own.last().is_some_and(Reference::is_only_properties) {
            // As in `배열로, 길이는`.
            own.retain(Reference::is_only_properties);
        } else if own.iter().any(|reference| reference.name.is_some()) {
            own.retain(|reference| reference.name.is_some());
        }
        match &own[..] {
            [] => {}
            [only] if only.is_only_properties() && !self.latest.is_empty() => {
                let owners = if self.named.is_empty() { &self.latest } else { &self.named };
                self.latest =
                    owners.iter().map(|owner| with_properties(owner, &only.properties)).collect();
            }
            [first, ..] => {
                if first.name.is_some() {
                    self.named = own.clone();
                }
                self.latest = own;
            }
        }
    }

    /// The claim of a clause such as `행의 개수는 4개`, whose subject has been taken.
    fn equality(&self, predicate: &[Piece]) -> Vec<Claim> {
        let ([Piece::Term(value)] | [Piece::Term(value), Piece::Token(Token::Sign('.'))]) =
            predicate
        else {
            return Vec::new();
        };
        let is_a_value = value
            .formula
            .variables()
            .iter()
            .all(|own| own.name.is_some() && (own.is_owner || own.nouns.is_empty()));
        let measured = self.latest.iter().filter(|own| {
            is_a_value && own.properties.last().is_some_and(|last| *last != Property::Item)
        });
        let claim = |own: &Reference| Claim {
            left: term_of(own.clone()),
            comparison: Comparison::Equal,
            right: value.clone(),
            is_weak: false,
        };
        measured.map(claim).collect()
    }

    /// Goes through a clause, and gives the bounds that it states in words. `None` if one lacks its number.
    pub fn bounds_in(&mut self, pieces: &[Piece]) -> Option<Vec<Claim>> {
        let mut claims = Vec::new();
        let mut is_whole = true;
        let mut at = 0;
        while let Some(piece) = pieces.get(at) {
            self.take_measure(pieces, at);
            let (bounds, length) = bounds_at(&pieces[at..]);
            if bounds.is_empty() {
                is_whole &= at == 0 || !lacks_its_number(piece);
                if piece.meaning() == Some(Meaning::Subject) || piece.is_sign(":") {
                    self.take(&pieces[..at]);
                    claims.extend(self.equality(&pieces[at + 1..]));
                }
                at += 1;
                continue;
            }
            let subjects = self.of_bounds(pieces, at..at + length);
            // `0부터` alone says where something starts.
            let is_a_start = matches!(bounds[..], [(Comparison::AtLeast, _, true)]);
            for (comparison, right, is_weak) in bounds {
                if !is_weak || !is_a_start && !is_a_place(&right, &subjects) {
                    let claim = |subject: &Reference| Claim {
                        left: term_of(subject.clone()),
                        comparison,
                        right: right.clone(),
                        is_weak,
                    };
                    claims.extend(subjects.iter().map(claim));
                }
            }
            at += length;
        }
        is_whole.then_some(claims)
    }

    /// Takes `the sum of n` or `a string of length` for the subject, whatever words follow.
    fn take_measure(&mut self, pieces: &[Piece], at: usize) {
        let next = pieces.get(at + 1).and_then(Piece::reference).filter(|next| next.name.is_some());
        match (pieces[at].term().and_then(|term| term.formula.as_variable()), next) {
            (Some(own), _) if own.name.is_some() && own.properties.contains(&Property::Sum) => {
                self.latest = vec![own.clone()]
            }
            (Some(own), Some(next)) if own.properties == [Property::Sum] => {
                self.latest = vec![Reference {
                    properties: [&next.properties[..], &own.properties].concat(),
                    ..next.clone()
                }];
            }
            _ if pieces[at].meaning() == Some(Meaning::BeforeBound(Comparison::Equal)) => {
                let is_named_here =
                    at > 0 && pieces[at - 1].reference().is_some_and(|own| own.name.is_some());
                if is_named_here || self.latest.is_empty() {
                    self.take(&pieces[..at]);
                }
                self.latest = self
                    .latest
                    .iter()
                    .map(|owner| with_properties(owner, &[Property::Length]))
                    .collect();
            }
            _ => {}
        }
    }

    /// What the bounds in some pieces are about: a name right after them, or else the subject.
    fn of_bounds(&mut self, pieces: &[Piece], bounds: Range<usize>) -> Vec<Reference> {
        let is_measured = self.latest.iter().any(|own| own.properties.contains(&Property::Sum))
            || pieces[bounds.start].meaning() == Some(Meaning::BeforeBound(Comparison::Equal));
        let before = pieces[..bounds.start].last().and_then(Piece::reference);
        if !is_measured
            && before.is_some_and(|own| {
                own.is_only_properties() || self.latest.is_empty() || own.name.is_some()
            })
        {
            self.take(&pieces[..bounds.start]);
        }
        if let [Piece::Token(_), named, Piece::Token(Token::Phrase(Meaning::Subject, _)), ..] =
            &pieces[bounds.clone()]
        {
            self.take(std::slice::from_ref(named));
        }
        let after =
            list(pieces[bounds.end..].iter()).into_iter().take_while(|term| term.unit.is_none());
        let after = Vec::from_iter(after.map_while(|term| term.formula.as_variable().cloned()));
        let is_named_after = after.first().is_some_and(|first| first.name.is_some())
            && pieces[bounds.end - 1].term().is_none();
        match &self.latest[..] {
            // As in `길이가 9 이하인 문자열 S`.
            [only] if is_named_after && only.is_only_properties() => {
                after.iter().map(|owner| with_properties(owner, &only.properties)).collect()
            }
            [] if after.is_empty() => vec![Reference::default()],
            latest if is_named_after || latest.is_empty() => after,
            latest => latest.into(),
        }
    }
}

fn lacks_its_number(piece: &Piece) -> bool {
    matches!(piece, Piece::Token(Token::Phrase(Meaning::AfterBound(_), text)) if !is_end_of_a_range(text))
}

/// `2번째 줄부터` and `1번부터` point to a place, unless the numbers of things are the subject.
fn is_a_place(bound: &Term, subjects: &[Reference]) -> bool {
    match bound.unit {
        Some(Meaning::Lines | Meaning::LineNumber) => true,
        Some(Meaning::Ordinal) => {
            !subjects.iter().any(|own| own.qualities.contains(&Meaning::Index))
        }
        _ => false,
    }
}

fn with_properties(owner: &Reference, properties: &[Property]) -> Reference {
    let items = owner.properties.iter().filter(|property| **property == Property::Item);
    Reference {
        properties: items.chain(properties).copied().collect(),
        is_owner: true,
        ..owner.clone()
    }
}

fn is_end_of_a_range(text: &str) -> bool {
    text.ends_with("부터") || text.ends_with("까지")
}

/// The bounds that stand side by side at the start, each with whether it is weak, and their pieces.
fn bounds_at(pieces: &[Piece]) -> (Vec<(Comparison, Term, bool)>, usize) {
    use {Comparison::*, Meaning::*, Piece::Term as Of, Token::Phrase};
    let is_plain = |term: &Term| {
        term.formula
            .variables()
            .iter()
            .all(|own| own.name.is_some() && own.nouns.is_empty() || own.is_owner)
    };
    let mut bounds = Vec::new();
    let mut length = 0;
    loop {
        let gap = usize::from(length > 0 && pieces.get(length).is_some_and(Piece::is_comma));
        length += gap
            + match &pieces[length + gap..] {
                [Of(bound), Piece::Token(Phrase(AfterBound(comparison), text)), ..] => {
                    bounds.push((*comparison, bound.clone(), is_end_of_a_range(text)));
                    2
                }
                [Piece::Token(Phrase(BeforeBound(comparison), _)), Of(bound), ..]
                    if is_plain(bound) =>
                {
                    bounds.push((*comparison, bound.clone(), *comparison == Equal));
                    2
                }
                // As in `최대 길이는 100`.
                [
                    Piece::Token(Phrase(BeforeBound(comparison), _)),
                    Of(_),
                    Piece::Token(Phrase(Subject, _)),
                    Of(bound),
                    ..,
                ] if bound.formula.variables().is_empty() => {
                    bounds.push((*comparison, bound.clone(), false));
                    4
                }
                [
                    Piece::Token(Phrase(Between, _)),
                    Of(low),
                    Piece::Token(Phrase(And, _)),
                    Of(high),
                    ..,
                ] => {
                    bounds.extend([(AtLeast, low.clone(), true), (AtMost, high.clone(), true)]);
                    4
                }
                [
                    Of(low),
                    Piece::Token(Phrase(And, _)),
                    Of(high),
                    Piece::Token(Phrase(AfterRange, _)),
                    ..,
                ]
                | [Of(low), Of(high), Piece::Token(Phrase(AfterRange, _)), ..]
                    if low.formula.constant().is_some() && is_plain(high) =>
                {
                    bounds.extend([(AtLeast, low.clone(), true), (AtMost, high.clone(), true)]);
                    3 + usize::from(pieces[length + gap + 1].term().is_none())
                }
                [Of(low), Piece::Token(Token::Sign('~')), Of(high), ..] => {
                    bounds.extend([
                        (AtLeast, Term { unit: low.unit.or(high.unit), ..low.clone() }, true),
                        (AtMost, high.clone(), true),
                    ]);
                    3
                }
                _ => return (bounds, length),
            };
    }
}
