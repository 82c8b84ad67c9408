//! Turns the comparisons of a sentence into limits.

use super::claims::{Chain, Claim};
use super::fields::Field;
use super::reader::{Context, Reader, Reading, shared_nouns};
use crate::spec::formula::{Formula, Operator};
use crate::spec::rule::Rule;
use crate::spec::shape::{Kind, VariableId};
use crate::spec::text::{Comparison, Meaning, Name, Property, Reference, Term};

/// The most rules that one comparison may stand for.
const MOST_COMBINATIONS: usize = 64;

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

    /// Adds the limits that a claim stands for. With `fills_gaps_only` it bounds no variable again.
    pub fn read_claim(
        &mut self,
        claim: &Claim,
        context: &Context,
        fills_gaps_only: bool,
    ) -> Reading {
        let references = claim.references();
        let is_index = |reference: &&Reference| {
            reference.name.as_ref().is_some_and(|name| {
                ["i", "j", "k"].contains(&&*name.base)
                    && self.numbers_named(reference, None).is_empty()
            })
        };
        let is_absolute = claim
            .right
            .formula
            .as_variable()
            .is_some_and(|own| own.properties == [Property::Absolute]);
        let is_always_true = is_absolute
            && claim.comparison == Comparison::AtMost
            && claim.left.formula.constant() == Some(0);
        if references.is_empty() || references.iter().any(is_index) || is_always_true {
            return Reading::Nothing;
        }
        if references.iter().any(|reference| {
            reference.qualities.contains(&Meaning::Answer) && reference.name.is_none()
        }) && context.places.is_empty()
        {
            return Reading::NotUnderstood;
        }
        let Some(rules) = self.rules_of(claim, context).filter(|rules| !rules.is_empty()) else {
            return Reading::NotUnderstood;
        };
        let is_open =
            |rule: &Rule| rule.variables().iter().any(|&variable| !context.was_bounded[variable]);
        let rules = rules.into_iter().filter(|rule| !fills_gaps_only || is_open(rule));
        rules.map(|rule| self.add(rule, Some(context.sentence))).max().unwrap_or(Reading::Nothing)
    }

    fn rules_of(&mut self, claim: &Claim, context: &Context) -> Option<Vec<Rule>> {
        let Claim { left, right, comparison, .. } = claim;
        let is_plain = |term: &Term| {
            term.formula.as_variable().is_none_or(|own| {
                own.name.is_some()
                    && !(self.numbers_named(own, None).is_empty()
                        && self.operands(own, context).is_empty())
            })
        };
        // The subject is the side that is in words, or else the one that is a lone name.
        let is_left_the_subject =
            !is_plain(left) || is_plain(right) && left.formula.as_variable().is_some();
        let (subject, comparison, bound) = if is_left_the_subject {
            (left, *comparison, right)
        } else {
            (right, mirrored(*comparison), left)
        };
        let bounds = self.formulas(&bound.formula, context)?;
        let Some(reference) = subject.formula.as_variable() else {
            let sides = self.formulas(&subject.formula, context)?;
            let pairs = sides.iter().flat_map(|side| bounds.iter().map(move |bound| (side, bound)));
            return self.known_together(
                pairs.map(|(side, bound)| compare(side, comparison, bound)).collect(),
            );
        };
        let indices = |term: &Term| {
            term.formula.as_variable().and_then(|own| Some(own.name.as_ref()?.indices.clone()))
        };
        let is_other_item =
            indices(subject).zip(indices(bound)).is_some_and(|(own, other)| own != other);
        let rules_for = |variable: VariableId| {
            let rules = bounds.iter().map(|bound| match bound {
                Formula::Variable(other) if *other == variable && is_other_item => {
                    self.among_items(variable, comparison)
                }
                _ => self.bound(variable, reference, comparison, bound),
            });
            self.known_together(rules.collect())
        };
        let mut variables = self.numbers_named(reference, bound.unit);
        let is_near = |variable: &VariableId| {
            self.field_of(*variable).is_some_and(|field| context.places.contains(&field.place))
        };
        if variables.iter().any(is_near) && self.spec.shape.parameters.is_none() {
            variables.retain(is_near);
        }
        let unknown_name =
            reference.name.as_ref().filter(|name| self.fields_named(name).is_empty());
        if variables.is_empty() && (reference.name.is_none() || unknown_name.is_some()) {
            let nouns = if unknown_name.is_some() { &reference.without_name() } else { reference };
            let is_upper = matches!(comparison, Comparison::Less | Comparison::AtMost)
                && bounds.iter().all(|bound| bound.constant().is_some());
            let fits = |field: &Field, number: VariableId| {
                let is_free = field.name.is_none()
                    || *self.kind(number) == Kind::Length
                    || !nouns.nouns.is_empty()
                    || self.spec.shape.parameters.is_some();
                // Nouns are too unsure a ground to lower a bound that the page has given.
                let is_welcome = |rule: &Rule| {
                    let is_known = self.spec.limits.iter().any(|limit| limit.rule == *rule);
                    is_known
                        || self.holds(rule)
                            && !(is_upper
                                && context.was_bounded[number]
                                && matches!(rule, Rule::AtMost(..)))
                };
                (unknown_name.is_none() || is_free)
                    && rules_for(number).is_some_and(|rules| rules.iter().all(is_welcome))
            };
            variables = self.meant_by_nouns(nouns, context, |field| {
                self.numbers_of(field, nouns, bound.unit)
                    .into_iter()
                    .filter(|&number| fits(field, number))
                    .collect()
            });
        }
        let rules: Vec<Rule> =
            variables.iter().filter_map(|&variable| rules_for(variable)).flatten().collect();
        if let Some(name) = unknown_name.filter(|_| variables.len() == 1 && !reference.is_owner) {
            self.aliases.insert(name.base.clone(), variables);
        }
        Some(rules)
    }

    /// The rules whose variables have a value in one row. `None` if there is none, or one is missing.
    fn known_together(&self, rules: Option<Vec<Vec<Rule>>>) -> Option<Vec<Rule>> {
        let mut rules = rules?.concat();
        rules.retain(|rule| self.spec.shape.common_scope(&rule.variables()).is_some());
        (!rules.is_empty()).then_some(rules)
    }

    /// The rules for a bound on a variable, on its sum or on its absolute value.
    fn bound(
        &self,
        variable: VariableId,
        reference: &Reference,
        comparison: Comparison,
        bound: &Formula,
    ) -> Option<Vec<Rule>> {
        let own = Formula::Variable(variable);
        if *bound == own {
            return None;
        }
        let bound = match (self.kind(variable), bound.constant()) {
            (Kind::Decimal { places }, Some(whole)) => {
                Formula::Number(whole.checked_mul(10_i128.pow(*places))?)
            }
            (Kind::Decimal { .. }, None) => return None,
            _ => bound.clone(),
        };
        let is_upper = matches!(comparison, Comparison::Less | Comparison::AtMost);
        if reference.properties.contains(&Property::Sum) {
            let shape = &self.spec.shape;
            let outer = shape.scopes[shape.scope_of(variable)].parent;
            let is_outside =
                bound.variables().iter().all(|&&other| shape.is_known_in(other, outer));
            let (total, is_exact) =
                (bound.plus(-i128::from(comparison == Comparison::Less)), !is_upper);
            let is_a_rule = (is_upper || comparison == Comparison::Equal)
                && is_outside
                && self.is_repeated(variable);
            return is_a_rule.then(|| vec![Rule::Sum { variable, total, is_exact }]);
        }
        if reference.properties.contains(&Property::Absolute)
            && *self.kind(variable) != Kind::Length
        {
            if !is_upper {
                return None;
            }
            let below = compare(&bound.clone().negated(), comparison, &own)?;
            return Some([below, compare(&own, comparison, &bound)?].concat());
        }
        compare(&own, comparison, &bound)
    }

    /// The rules for a comparison of one item with a later one, such as `A_i < A_j`.
    fn among_items(&self, variable: VariableId, comparison: Comparison) -> Option<Vec<Rule>> {
        let distinct =
            Rule::Distinct { list: self.spec.shape.scope_of(variable), variables: vec![variable] };
        let sorted = |is_descending| Rule::Sorted { variable, is_descending };
        Some(match comparison {
            Comparison::Less => vec![sorted(false), distinct],
            Comparison::AtMost => vec![sorted(false)],
            Comparison::Greater => vec![sorted(true), distinct],
            Comparison::AtLeast => vec![sorted(true)],
            Comparison::Unequal => vec![distinct],
            Comparison::Equal => return None,
        })
    }

    /// Each formula that a term can stand for, since a name may belong to several kinds of query.
    fn formulas(&self, formula: &Formula<Reference>, context: &Context) -> Option<Vec<Formula>> {
        let formulas = match formula {
            Formula::Number(number) => vec![Formula::Number(*number)],
            Formula::Variable(reference) => self.operands(reference, context),
            Formula::Binary(operator, left, right) => {
                let (lefts, rights) =
                    (self.formulas(left, context)?, self.formulas(right, context)?);
                let with_each = |left: &Formula| {
                    Vec::from_iter(
                        rights.iter().map(|right| left.clone().with(*operator, right.clone())),
                    )
                };
                lefts.iter().flat_map(with_each).collect()
            }
        };
        (1..=MOST_COMBINATIONS).contains(&formulas.len()).then_some(formulas)
    }

    /// What a reference stands for inside a formula.
    fn operands(&self, reference: &Reference, context: &Context) -> Vec<Formula> {
        let plain = |variables: Vec<VariableId>| {
            Vec::from_iter(variables.into_iter().map(Formula::Variable))
        };
        let numbers = self.numbers_named(reference, None);
        let is_length = numbers.iter().all(|&number| *self.kind(number) == Kind::Length);
        let has = |property| reference.properties.contains(&property);
        if has(Property::Sum) || has(Property::Absolute) && !is_length {
            return Vec::new();
        }
        let Some(name) = &reference.name else {
            let is_described = |field: &Field| shared_nouns(&reference.nouns, &field.nouns) > 0;
            let of_field = |field: &_| {
                if is_described(field) {
                    self.numbers_of(field, reference, None)
                } else {
                    Vec::new()
                }
            };
            let everywhere =
                Context { was_bounded: &vec![true; context.was_bounded.len()], ..*context };
            return plain(
                Some(self.meant_by_nouns(reference, &everywhere, of_field))
                    .filter(|one| one.len() == 1)
                    .unwrap_or_default(),
            );
        };
        // A copy turns N² into `N2`, and a page writes a product as `NM`.
        let letter = |letter: char| {
            let name = Some(Name { base: letter.into(), ..Name::default() });
            match (
                letter.to_digit(10),
                &self.numbers_named(&Reference { name, ..Reference::default() }, None)[..],
            ) {
                (Some(digit), _) => Some(Formula::Number(digit.into())),
                (_, [variable]) => Some(Formula::Variable(*variable)),
                _ => None,
            }
        };
        match name.base.chars().map(letter).collect::<Option<Vec<_>>>().as_deref() {
            _ if !numbers.is_empty() => plain(numbers),
            Some([base, exponent @ Formula::Number(2..=3)]) => {
                vec![base.clone().with(Operator::Power, exponent.clone())]
            }
            Some([left, right @ Formula::Variable(_)]) => {
                vec![left.clone().with(Operator::Multiply, right.clone())]
            }
            _ => Vec::new(),
        }
    }
}

fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::Greater,
        Comparison::AtMost => Comparison::AtLeast,
        Comparison::AtLeast => Comparison::AtMost,
        Comparison::Greater => Comparison::Less,
        same => same,
    }
}

fn compare(left: &Formula, comparison: Comparison, right: &Formula) -> Option<Vec<Rule>> {
    Some(match comparison {
        Comparison::Less if left.variables().is_empty() => {
            at_most(left.clone().plus(1), right.clone())
        }
        Comparison::Less => at_most(left.clone(), right.clone().plus(-1)),
        Comparison::AtMost => at_most(left.clone(), right.clone()),
        Comparison::Equal => {
            [at_most(right.clone(), left.clone()), at_most(left.clone(), right.clone())].concat()
        }
        Comparison::Unequal => vec![Rule::Differ(*left.as_variable()?, *right.as_variable()?)],
        Comparison::AtLeast | Comparison::Greater => {
            return compare(right, mirrored(comparison), left);
        }
    })
}

/// The rules for `low ≤ high`, with one for each member of a `min` or a `max`.
fn at_most(low: Formula, high: Formula) -> Vec<Rule> {
    match (low, high) {
        (low, Formula::Binary(Operator::Min, one, other)) => {
            [at_most(low.clone(), *one), at_most(low, *other)].concat()
        }
        (Formula::Binary(Operator::Max, one, other), high) => {
            [at_most(*one, high.clone()), at_most(*other, high)].concat()
        }
        (low, high) => vec![Rule::AtMost(low, high)],
    }
}
