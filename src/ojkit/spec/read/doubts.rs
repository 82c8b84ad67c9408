//! Finds the sentences that may restrict the input and gave no limit. Each becomes a TODO.

use super::passages::Passage;
use super::reader::{Reader, Reading};
use crate::page::statement::Section;
use crate::spec::ranges::Ranges;
use crate::spec::rule::Rule;
use crate::spec::shape::{Kind, Part, TOP, VariableId};
use crate::spec::text::{Comparison, Meaning, Piece, Sentence, Statement};
use std::collections::HashSet;

/// No judge gives more items than this.
const LONGEST_LIST: i128 = 100_000_000;

impl Reader {
    /// The lines or the arguments for which the page was not understood, or gave no limit.
    pub fn doubtful_places(
        &self,
        sentences: &[Vec<Passage>],
        open_values: &[VariableId],
    ) -> Vec<usize> {
        let passages = sentences.iter().flatten();
        let doubtful = passages
            .filter(|passage| may_hide_a_limit(passage, self.gave_a_limit(passage.sentence)));
        let everywhere = Vec::from_iter(self.fields.iter().map(|field| field.place));
        let places =
            doubtful.flat_map(
                |passage| if passage.places.is_empty() { &everywhere } else { passage.places },
            );
        places
            .copied()
            .chain(open_values.iter().filter_map(|&value| Some(self.field_of(value)?.place)))
            .collect()
    }

    fn gave_a_limit(&self, sentence: &Sentence) -> bool {
        self.spec
            .limits
            .iter()
            .any(|limit| limit.sentence.as_ref().is_some_and(|own| own.contains(&sentence.text)))
    }

    /// `open_values` are the variables for which the page gave no upper bound or no letters.
    pub fn note_doubts(
        &mut self,
        statement: &Statement,
        sentences: &[Vec<Passage>],
        open_values: &[VariableId],
    ) {
        for passages in sentences {
            let Some(Passage { sentence, .. }) = passages.first() else { continue };
            let gave_a_limit = self.gave_a_limit(sentence);
            if gave_a_limit {
                let notes = sentence.restored_powers.iter();
                self.spec.notes.extend(notes.map(|(number, power)| {
                    format!("{number} was read as {power}, since a copy loses exponents.")
                }));
            }
            if passages
                .iter()
                .any(|passage| passage.is_about_the_input() && passage.reading == Reading::Refuted)
            {
                self.spec.notes.push(format!(
                    "A reading was dropped, since a sample breaks it: {}",
                    sentence.text
                ));
            }
            let has_closing_line = matches!(self.spec.shape.parts.last(), Some(Part::Fixed(_)));
            let gave_parents = self.spec.limits.iter().any(|limit| {
                matches!(limit.rule, Rule::Parents { .. })
                    && limit.sentence.as_ref() == Some(&sentence.text)
            });
            let is_whole = passages.iter().all(|passage| passage.reading <= Reading::Understood);
            if has_closing_line && sentence.has(Meaning::LastLine) || gave_parents && is_whole {
                continue;
            }
            if passages.iter().any(|passage| may_hide_a_limit(passage, gave_a_limit)) {
                self.spec.todos.push(sentence.text.clone());
            }
        }
        let unsafe_guesses =
            open_values.iter().filter(|&&variable| !self.is_mostly_left_open(variable, statement));
        let names = Vec::from_iter(
            unsafe_guesses.map(|&variable| &*self.spec.shape.variables[variable].name),
        );
        if !names.is_empty() {
            self.spec.todos.push(format!(
                "No limit was found for {}, so the examples stand in for it.",
                names.join(", ")
            ));
        }
        self.note_odd_shapes();
        if statement.is_cut {
            self.spec.todos.push("The page is too long, and its end was not read.".into());
        }
        for list in [&mut self.spec.notes, &mut self.spec.todos] {
            let mut seen = HashSet::new();
            list.retain(|line| seen.insert(line.clone()));
        }
    }

    /// Doubts what no sentence has raised: a list that is too long, or that may be a tree.
    fn note_odd_shapes(&mut self) {
        let ranges = Ranges::new(&self.spec);
        for variable in self.variables() {
            let shape = &self.spec.shape;
            let name = &shape.variables[variable].name;
            let count = shape.count(shape.scope_of(variable));
            let is_of_vertices = |own: &VariableId| {
                self.bounds(*own, true)
                    .any(|high| high.clone().plus(-1) == count && count.constant().is_none())
            };

            let mut row = shape.variables_in(shape.scope_of(variable));
            row.retain(is_of_vertices);
            if shape.is_count(variable) && ranges.intervals[variable].1 > LONGEST_LIST {
                self.spec.todos.push(format!(
                    "No input is as long as the limit on {name} allows, so that may be misread."
                ));
            } else if row == [variable] && !self.has_parents(variable) {
                self.spec.todos.push(format!("The values of {name} may be the parents in a tree."));
            }
        }
    }

    /// Whether pages mostly leave such a variable open: the number of tests, or a cell of a few kinds.
    fn is_mostly_left_open(&self, variable: VariableId, statement: &Statement) -> bool {
        let shape = &self.spec.shape;
        let is_of_tests =
            self.field_of(variable).is_some_and(|field| field.is_called(Meaning::Test));
        let counts_lines = |part: &Part| matches!(part, Part::Repeat(lines, _) if shape.count(*lines).as_variable() == Some(&variable));
        let is_count_of_lines =
            *self.kind(variable) == Kind::Length && shape.parts.iter().any(counts_lines);
        let marks = statement
            .sentences
            .iter()
            .flat_map(|sentence| self.marks_named(sentence.pieces(), self.kind(variable)));
        let explained = HashSet::<i128>::from_iter(marks.map(|mark| mark.0));
        is_count_of_lines
            || is_of_tests && shape.is_count(variable) && shape.scope_of(variable) == TOP
            || self.is_cell(variable) && self.seen(variable).all(|value| explained.contains(&value))
    }
}

fn may_hide_a_limit(passage: &Passage, sentence_gave_a_limit: bool) -> bool {
    use Meaning::*;
    let Passage { sentence, clause, reading, .. } = passage;
    let has_any =
        |meanings: &[Meaning]| clause.meanings().any(|meaning| meanings.contains(&meaning));
    if sentence.has(Proves) {
        return false;
    }
    let is_unread = *reading == Reading::Nothing && !sentence_gave_a_limit;
    let is_about_types = has_any(&[Integer, Items]) && has_any(&[All])
        || has_any(&[Stresses])
            && clause.0.iter().rev().take(2).any(|last| last.meanings() == [Integer]);
    // As in `두 수 사이에는 공백이 하나 이상 있다`.
    if has_any(&[Letters(" ")]) && has_any(&[AfterRange]) {
        return false;
    }
    let has_a_number =
        clause.0.iter().filter_map(Piece::term).any(|term| term.formula.constant().is_some())
            && clause.0.iter().all(|piece| piece.comparison().is_none());
    if has_any(&[Promises]) && (is_unread || has_any(&[Answer])) && !is_about_types {
        return true;
    }
    if !passage.is_about_the_input() {
        // A sentence of the story that gives a limit may well give another.
        return *reading > Reading::Understood
            || has_any(&[NoCycle]) && !sentence.has(Tree)
            || sentence_gave_a_limit && has_any(&[Not, OtherCondition]);
    }
    let only_explains = sentence.has(Explains) || sentence.has(If) || has_any(&[May]);
    let only_describes =
        has_any(&[Integer, List, Text]) || clause.0.iter().any(|piece: &Piece| piece.is_sign("["));
    *reading > Reading::Understood
        || has_any(&[OtherCondition, NoCycle]) && !has_any(&[May])
        || *reading == Reading::Nothing
            && (has_any(&[Stresses, Not, EachOnce, AtLeastOnce])
                || has_any(&[BeforeBound(Comparison::AtLeast)]) && !has_any(&[Given]))
            && !only_explains
            && !is_about_types
        || is_unread
            && sentence.section == Section::Constraints
            && (has_a_number || has_any(&[Given, Same]))
            && !only_explains
            && !only_describes
            && !is_about_types
}
