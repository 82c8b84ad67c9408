//! Learns the further names that a page gives to a length.

use super::claims::Chain;
use super::passages::Passage;
use super::reader::Reader;
use crate::spec::formula::{Formula, Operator};
use crate::spec::rule::Rule;
use crate::spec::shape::VariableId;
use crate::spec::text::{Comparison, Piece, Reference};

impl Reader {
    /// Learns the names that a chain defines, as `s의 길이 = n` does. Gives it without them.
    pub fn without_definitions<'a>(&mut self, mut chain: Chain<'a>) -> Chain<'a> {
        let mut at = 0;
        while at < chain.comparisons.len() {
            let known = |side: usize| match chain.operands[side][..] {
                [term] => {
                    term.formula.as_variable().map(|own| (own, self.numbers_named(own, None)))
                }
                _ => None,
            };
            let (Comparison::Equal, Some(left), Some(right)) =
                (chain.comparisons[at], known(at), known(at + 1))
            else {
                at += 1;
                continue;
            };
            let is_new = |side: &(&Reference, Vec<VariableId>)| {
                side.1.is_empty()
                    && side.0.name.as_ref().is_none_or(|name| self.fields_named(name).is_empty())
            };
            let (side, new, meant) = if is_new(&right) && (right.0.name.is_some() || !is_new(&left))
                || !left.1.is_empty() && left.1 == right.1
            {
                (at + 1, right.0, left.1)
            } else if is_new(&left) && !right.1.is_empty() {
                (at, left.0, right.1)
            } else {
                at += 1;
                continue;
            };
            if let Some(name) = new
                .name
                .as_ref()
                .filter(|name| !meant.is_empty() && self.fields_named(name).is_empty())
            {
                self.aliases.insert(name.base.clone(), meant);
            }
            chain.operands.remove(side);
            chain.comparisons.remove(at);
        }
        chain
    }

    /// Learns the names in `board는 N x M 크기`, which are the sides of that grid.
    pub fn name_the_sides(&mut self, passage: &Passage) {
        let mut grids = self
            .fields
            .iter()
            .filter(|field| passage.places.contains(&field.place) && field.lengths.len() == 2);
        let (Some(grid), None) = (grids.next().cloned(), grids.next()) else { return };
        for term in passage.clause.0.iter().filter_map(Piece::term) {
            let Formula::Binary(Operator::Multiply, height, width) = &term.formula else {
                continue;
            };
            let new_name = |side: &Formula<Reference>| {
                side.as_variable()?.name.clone().filter(|name| self.fields_named(name).is_empty())
            };
            let (Some(height), Some(width)) = (new_name(height), new_name(width)) else { continue };
            if height == width {
                let [rows, columns] = [0, 1].map(|at| Formula::Variable(grid.lengths[at]));
                self.add_all(Rule::equation(columns, rows), passage);
            }
            self.aliases.insert(width.base, vec![grid.lengths[1]]);
            self.aliases.insert(height.base, vec![grid.lengths[0]]);
        }
    }
}
