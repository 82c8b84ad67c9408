//! The clauses of a page as they are read, and the order in which their bounds count.

use super::Places;
use super::claims::{self, Claim, Subjects};
use super::reader::{Context, Reader, Reading};
use crate::page::statement::Section;
use crate::spec::text::{Clause, Comparison, Meaning, Piece, Reference, Sentence, Statement};

/// A bound in the story that is as large as this is a limit, if perhaps one on the answer.
const LARGE_BOUND: i128 = 1_000_000_000;

/// A clause, with what has been made of it so far.
pub struct Passage<'a> {
    pub sentence: &'a Sentence,
    pub clause: &'a Clause,
    /// The lines or the arguments that it speaks of.
    pub places: &'a [usize],
    pub subjects: Vec<Reference>,
    claims: Vec<Claim>,
    pub reading: Reading,
}

/// How sure a claim is. The surer ones are read first, and the last two kinds only fill gaps.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Certainty {
    ByName,
    ByNouns,
    /// It stands in the story, or after an `if`.
    Aside,
    Weak,
}

/// The passages of each sentence. Those that describe the input come first.
pub fn of<'a>(statement: &'a Statement, places: &'a Places) -> Vec<Vec<Passage<'a>>> {
    let of_sentence = |(sentence, places): (&'a Sentence, &'a Vec<Vec<usize>>)| {
        let mut subjects = Subjects::default();
        let passage = |(clause, places): (&'a Clause, &'a Vec<usize>)| {
            let in_words = subjects.bounds_in(&clause.0);
            let is_whole = in_words.is_some() && claims::has_whole_chains(&clause.0);
            let mut own = Passage {
                sentence,
                clause,
                places,
                subjects: subjects.latest.clone(),
                claims: in_words.unwrap_or_default(),
                reading: Reading::Nothing,
            };
            // `10 이상인 경우는 없다` says the opposite of its bound.
            let is_denied =
                clause.has(Meaning::Not) && own.claims.iter().any(|claim| !claim.is_weak);
            if is_denied {
                own.claims.clear();
            }
            if own.is_about_the_input() && (is_denied || !is_whole) {
                own.reading = Reading::NotUnderstood;
            }
            own
        };
        Vec::from_iter(sentence.clauses.iter().zip(places).map(passage))
    };
    // The limits of an example, or of `60% of the tests`, hold for that alone.
    let is_partial = |sentence: &Sentence| {
        let is_digit = |letter: char| letter.is_ascii_digit();
        let has_a_percentage =
            sentence.text.rsplit('%').skip(1).any(|before| before.ends_with(is_digit));
        sentence.has(Meaning::Example) || sentence.has(Meaning::Test) && has_a_percentage
    };
    let general =
        statement.sentences.iter().zip(places).filter(|(sentence, _)| !is_partial(sentence));
    let mut sentences = Vec::from_iter(general.map(of_sentence));
    sentences.sort_by_key(|passages| !passages.iter().all(Passage::is_about_the_input));
    sentences
}

impl<'a> Passage<'a> {
    pub fn is_about_the_input(&self) -> bool {
        matches!(self.sentence.section, Section::Input | Section::Constraints)
    }

    pub fn context(&self, was_bounded: &'a [bool]) -> Context<'a> {
        let is_story = !self.is_about_the_input();
        Context {
            sentence: &self.sentence.text,
            places: self.places,
            was_bounded,
            is_story,
            speaks_of_tests: self.sentence.has(Meaning::Test),
        }
    }

    pub fn only_explains(&self) -> bool {
        self.clause.has(Meaning::Explains) || self.clause.has(Meaning::If)
    }

    pub fn nouns(&self) -> Vec<String> {
        self.subjects
            .iter()
            .chain(self.clause.references())
            .flat_map(|own| own.nouns.clone())
            .collect()
    }

    fn is_conditional(&self) -> bool {
        self.sentence.has(Meaning::If) && !self.clause.has(Meaning::Promises)
    }

    /// Whether it is like `if t = 1, then x ≤ 5` among the constraints.
    fn is_a_limit_for_one_case(&self) -> bool {
        let has_a_sign = self.clause.0.iter().any(|piece| piece.is_sign("≤<≥>"));
        self.sentence.section == Section::Constraints
            && has_a_sign
            && !self.sentence.has(Meaning::Explains)
    }

    fn certainty(&self, claim: &Claim) -> Certainty {
        if claim.is_weak {
            Certainty::Weak
        } else if self.is_conditional() || !self.is_about_the_input() {
            Certainty::Aside
        } else if claim.references().iter().all(|reference| reference.name.is_some()) {
            Certainty::ByName
        } else {
            Certainty::ByNouns
        }
    }
}

impl Reader {
    /// Reads the comparisons and the lists of values.
    pub fn read_all_bounds(&mut self, sentences: &mut [Vec<Passage>]) {
        for passage in sentences.iter_mut().flatten() {
            self.name_the_sides(passage);
            self.add_chains(passage);
        }
        use Certainty::*;
        for certainty in [ByName, ByNouns, Aside, Weak] {
            for passages in sentences.iter_mut() {
                let has_values = |passage: &Passage| {
                    passage
                        .clause
                        .0
                        .iter()
                        .filter_map(Piece::term)
                        .any(|term| term.formula.constant().is_some())
                };
                if passages.iter().all(|passage| passage.claims.is_empty() && !has_values(passage))
                {
                    continue;
                }
                let was_bounded = self.bounded_variables();
                if certainty == ByNouns {
                    self.read_explained_values(passages);
                }
                for passage in passages {
                    let reading = self.read_bounds(passage, certainty, &was_bounded);
                    passage.reading = passage.reading.max(reading);
                }
            }
        }
    }

    /// Adds the claims of a clause's chains to those in words, and learns the names that they define.
    fn add_chains(&mut self, passage: &mut Passage) {
        let mut claims = Vec::new();
        for mut chain in claims::chains(&passage.clause.0) {
            if passage.is_about_the_input() {
                chain = self.without_definitions(chain);
            }
            claims.extend(chain.claims());
        }
        claims.append(&mut passage.claims);
        // `x = 0이면` is a case, and `x = 0 또는 1` a list.
        let has_no_equation = passage.is_conditional()
            || !passage.is_about_the_input()
            || passage.clause.has(Meaning::Or);
        claims.retain(|claim| claim.comparison != Comparison::Equal || !has_no_equation);
        passage.claims = claims;
    }

    fn read_bounds(
        &mut self,
        passage: &Passage,
        certainty: Certainty,
        was_bounded: &[bool],
    ) -> Reading {
        let context = passage.context(was_bounded);
        let mut reading = Reading::Nothing;
        if certainty == Certainty::ByNouns && passage.is_about_the_input() {
            reading = self.read_listed_values(passage, &context);
        }
        let is_sure = certainty < Certainty::Aside;
        for claim in passage.claims.iter().filter(|claim| passage.certainty(claim) == certainty) {
            let own =
                self.read_claim(claim, &context, !is_sure && claim.comparison != Comparison::Equal);
            let is_large = claim.references().iter().all(|own| own.name.is_none())
                && claim.right.formula.constant() >= Some(LARGE_BOUND);
            if is_sure || own == Reading::Understood || is_large && !passage.is_conditional() {
                reading = reading.max(own);
            } else if passage.is_a_limit_for_one_case() && !claim.is_weak {
                reading = Reading::NotUnderstood.max(reading);
            }
        }
        reading
    }
}
