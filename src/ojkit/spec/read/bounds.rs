//! Turns the comparisons of a sentence into limits.

use super::claims::Claim;
use super::fields::Field;
use super::reader::{Context, Reader, Reading, shared_nouns};
use crate::spec::formula::{Formula, Operator};
use crate::spec::rule::Rule;
use crate::spec::shape::{Kind, TOP, VariableId};
use crate::spec::text::{Comparison, Meaning, Name, Property, Reference, Term};

/// The most rules that one comparison may stand for.
const MOST_COMBINATIONS: usize = 64;

/// A claim about one reference, whose other side has been resolved.
struct Bound<'a> {
    reference: &'a Reference,
    comparison: Comparison,
    /// The other side, and each formula that it stands for.
    term: &'a Term,
    formulas: Vec<Formula>,
    context: &'a Context<'a>,
}

impl Reader {
    /// Adds the limits that a claim stands for. With `fills_gaps_only` it bounds no variable again.
    pub fn read_claim(
        &mut self,
        claim: &Claim,
        context: &Context,
        fills_gaps_only: bool,
    ) -> Reading {
        if let Some(rule) = self.as_parents(claim) {
            return self.add(rule, Some(context.sentence));
        }
        if let Some(reading) = self.reading_without_rules(claim, context) {
            return reading;
        }
        let Some(rules) = self.rules_of(claim, context).filter(|rules| !rules.is_empty()) else {
            return Reading::NotUnderstood;
        };
        let is_open =
            |rule: &Rule| rule.variables().iter().any(|&variable| !context.was_bounded[variable]);
        let rules = rules.into_iter().filter(|rule| !fills_gaps_only || is_open(rule));
        rules.map(|rule| self.add(rule, Some(context.sentence))).max().unwrap_or(Reading::Nothing)
    }

    /// The rule for `p_i < i`, if the samples have parents there.
    fn as_parents(&self, claim: &Claim) -> Option<Rule> {
        let item = claim.left.formula.as_variable()?;
        let index = claim.right.formula.as_variable()?.name.as_ref()?;
        let [variable] = self.numbers_named(item, None)[..] else { return None };
        let rule = Rule::Parents { variable, root: None };
        let is_own_index = item.name.as_ref()?.indices == [index.base.as_str()];
        (claim.comparison == Comparison::Less && is_own_index && self.holds(&rule)).then_some(rule)
    }

    /// The reading of a claim that is always true, or that is about an index or about the answer.
    fn reading_without_rules(&self, claim: &Claim, context: &Context) -> Option<Reading> {
        let references = claim.references();
        let is_index = |own: &&Reference| {
            own.name.as_ref().is_some_and(|name| ["i", "j", "k"].contains(&&*name.base))
                && self.numbers_named(own, None).is_empty()
        };
        let is_item = |own: &&Reference| {
            let shape = &self.spec.shape;
            let has_an_index = own.name.as_ref().is_some_and(|name| !name.indices.is_empty());
            has_an_index
                && self.numbers_named(own, None).into_iter().any(|number| !shape.is_count(number))
        };
        let is_answer =
            |own: &&Reference| own.qualities.contains(&Meaning::Answer) && own.name.is_none();
        let is_absolute = claim
            .right
            .formula
            .as_variable()
            .is_some_and(|own| own.properties == [Property::Absolute]);
        let is_always_true = is_absolute
            && claim.comparison == Comparison::AtMost
            && claim.left.formula.constant() == Some(0);
        if self.is_width_of_a_row(claim) {
            Some(Reading::Understood)
        } else if references.iter().any(is_index) {
            // `1 ≤ i ≤ N` only says where i runs, but `p_i < i` is a limit.
            Some(if references.iter().any(is_item) {
                Reading::NotUnderstood
            } else {
                Reading::Nothing
            })
        } else if references.iter().any(is_answer) && context.places.is_empty() {
            Some(Reading::NotUnderstood)
        } else {
            (references.is_empty() || is_always_true).then_some(Reading::Nothing)
        }
    }

    /// Whether a claim only says how many columns a function's rows have.
    fn is_width_of_a_row(&self, claim: &Claim) -> bool {
        let Some(Reference { name: Some(name), properties, .. }) = claim.left.formula.as_variable()
        else {
            return false;
        };
        let is_meant = |field: &&Field| {
            let width = if field.lengths.is_empty() { Property::Length } else { Property::Width };
            properties.contains(&width)
                && claim.right.formula.constant() == Some(field.values.len() as i128)
        };
        claim.comparison == Comparison::Equal
            && self.fields_named(name).iter().any(|field| field.values.len() > 1 && is_meant(field))
    }

    fn rules_of(&mut self, claim: &Claim, context: &Context) -> Option<Vec<Rule>> {
        let (subject, comparison, term) = self.subject_first(claim, context);
        let formulas = self.formulas(&term.formula, context)?;
        let Some(reference) = subject.formula.as_variable() else {
            let sides = self.formulas(&subject.formula, context)?;
            let pairs =
                sides.iter().flat_map(|side| formulas.iter().map(move |bound| (side, bound)));
            return self.known_together(
                pairs.map(|(side, bound)| compare(side, comparison, bound)).collect(),
            );
        };
        let bound = Bound { reference, comparison, term, formulas, context };
        let is_known = reference.name.as_ref().is_some_and(|name| {
            self.aliases.contains_key(&name.base) || !self.fields_named(name).is_empty()
        });
        let variables =
            if is_known { self.subjects_by_name(&bound) } else { self.subjects_by_nouns(&bound) };
        let rules = variables
            .iter()
            .filter_map(|&variable| self.rules_for(variable, &bound))
            .flatten()
            .collect();
        if let (Some(name), false, [_]) =
            (&reference.name, is_known || reference.is_owner, &variables[..])
        {
            self.aliases.insert(name.base.clone(), variables);
        }
        Some(rules)
    }

    /// A claim with its subject on the left. That is the side in words, or else the lone name.
    fn subject_first<'a>(
        &self,
        claim: &'a Claim,
        context: &Context,
    ) -> (&'a Term, Comparison, &'a Term) {
        let Claim { left, right, comparison, .. } = claim;
        let is_in_words = |term: &Term| {
            term.formula.as_variable().is_some_and(|own| {
                own.name.is_none()
                    || self.numbers_named(own, None).is_empty()
                        && self.operands(own, context).is_empty()
            })
        };
        if is_in_words(left) || !is_in_words(right) && left.formula.as_variable().is_some() {
            (left, *comparison, right)
        } else {
            (right, mirrored(*comparison), left)
        }
    }

    /// Of two lines that use one name, a sentence means the one that it describes.
    fn subjects_by_name(&self, bound: &Bound) -> Vec<VariableId> {
        let mut variables = self.numbers_named(bound.reference, bound.term.unit);
        let is_near = |&variable: &VariableId| self.is_in_one_of(variable, bound.context.places);
        if variables.iter().any(is_near) && self.spec.shape.parameters.is_none() {
            variables.retain(is_near);
        }
        variables
    }

    fn subjects_by_nouns(&self, bound: &Bound) -> Vec<VariableId> {
        let has_a_name = bound.reference.name.is_some();
        let nouns = if has_a_name { &bound.reference.without_name() } else { bound.reference };
        // On stdin, a bare name that is new is no second name for a value.
        let needs_no_name =
            has_a_name && nouns.nouns.is_empty() && self.spec.shape.parameters.is_none();
        let counts_tests =
            nouns.qualities.contains(&Meaning::Test) && nouns.properties == [Property::Count];
        self.meant_by_nouns(nouns, bound.context, |field| {
            let is_described = shared_nouns(&nouns.nouns, &field.nouns) > 0
                || bound.context.places.contains(&field.place);
            // A count that the input gives is meant only by its own name or nouns.
            let may_mean_a_count =
                has_a_name || is_described && !nouns.properties.contains(&Property::Absolute);
            let may_be_meant = |&number: &VariableId| {
                let is_count = self.spec.shape.is_count(number);
                let is_length = *self.kind(number) == Kind::Length;
                (is_length || !needs_no_name || field.name.is_none())
                    && (is_length || !is_count || may_mean_a_count)
                    && (!counts_tests || is_count && !self.is_repeated(number))
                    && self.may_take(number, bound)
            };
            self.numbers_of(field, nouns, bound.term.unit)
                .into_iter()
                .filter(may_be_meant)
                .collect()
        })
    }

    /// Whether the samples keep a bound on a variable. Nouns are too unsure a ground to lower an upper
    /// bound that the page has given.
    fn may_take(&self, variable: VariableId, bound: &Bound) -> bool {
        let is_second_maximum = matches!(bound.comparison, Comparison::Less | Comparison::AtMost)
            && bound.formulas.iter().all(|formula| formula.constant().is_some())
            && bound.context.was_bounded[variable];
        let is_welcome = |rule: &Rule| {
            self.spec.limits.iter().any(|limit| limit.rule == *rule)
                || self.holds(rule) && !(is_second_maximum && matches!(rule, Rule::AtMost(..)))
        };
        self.rules_for(variable, bound).is_some_and(|rules| rules.iter().all(is_welcome))
    }

    fn rules_for(&self, variable: VariableId, bound: &Bound) -> Option<Vec<Rule>> {
        let indices = |own: &Reference| own.name.as_ref().map(|name| name.indices.clone());
        let other = bound.term.formula.as_variable().and_then(indices);
        let is_other_item =
            indices(bound.reference).zip(other).is_some_and(|(own, other)| own != other);
        // A sum over all the tests of what each test has many of is more than a draft can keep.
        let shape = &self.spec.shape;
        let is_deep = shape.scopes[shape.scope_of(variable)].parent != TOP;
        if is_deep
            && bound.context.speaks_of_tests
            && bound.reference.properties.contains(&Property::Sum)
        {
            return None;
        }
        let rules = bound.formulas.iter().map(|formula| match formula {
            Formula::Variable(other) if *other == variable && is_other_item => {
                self.among_items(variable, bound.comparison)
            }
            _ => self.bound(variable, bound.reference, bound.comparison, formula),
        });
        self.known_together(rules.collect())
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
        // The page's division does not round down.
        (Formula::Binary(Operator::Divide, above, below), high)
            if !above.variables().is_empty() =>
        {
            at_most(*above, high.with(Operator::Multiply, *below))
        }
        (low, high) => vec![Rule::AtMost(low, high)],
    }
}
