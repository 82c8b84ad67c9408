//! Keeps the limits that have been read so far, and finds the variables that the page's words mean.

use super::Places;
use super::fields::Field;
use super::passages::Passage;
use crate::spec::draft::can_keep_both;
use crate::spec::formula::{Formula, Operator};
use crate::spec::parsed::ParsedInput;
use crate::spec::ranges::Ranges;
use crate::spec::rule::Rule;
use crate::spec::shape::{Kind, TOP, VariableId};
use crate::spec::text::{Meaning, Name, Piece, Property, Reference, Sentence, Statement};
use crate::spec::{InputSpec, Limit};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

/// The most limits that are read from one page. It keeps the work linear.
const MOST_LIMITS: usize = 400;
/// Nouns that fit anything.
const EMPTY_NOUNS: [&str; 11] =
    ["입력되", "수", "정수", "자연수", "모든", "주어지", "입력", "있", "줄", "두", "이"];

pub struct Reader {
    pub spec: InputSpec,
    pub samples: Vec<ParsedInput>,
    pub fields: Vec<Field>,
    /// The lines or the arguments that the page speaks of as edges.
    pub edge_places: HashSet<usize>,
    /// The names that the page uses as the number of something, as in `a번째`.
    pub ordinal_names: HashSet<String>,
    /// Further names that the page gives, as in `s의 길이 = n`.
    pub aliases: HashMap<String, Vec<VariableId>>,
}

/// Where on the page a clause stands.
pub struct Context<'a> {
    pub sentence: &'a str,
    /// The lines or the arguments that the page is speaking of.
    pub places: &'a [usize],
    /// For each variable, whether it had an upper bound before this sentence.
    pub was_bounded: &'a [bool],
    /// Whether it stands outside the description of the input, where most numbers are no limits.
    pub is_story: bool,
    pub speaks_of_tests: bool,
}

/// What came of a piece of a sentence, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reading {
    /// It says nothing about the input.
    Nothing,
    Understood,
    NotUnderstood,
    /// A sample breaks the rule that it was taken for.
    Refuted,
}

impl Reader {
    pub fn new(
        spec: InputSpec,
        samples: Vec<ParsedInput>,
        fields: Vec<Field>,
        statement: &Statement,
        places: &Places,
    ) -> Reader {
        let clauses = statement.sentences.iter().flat_map(|sentence| &sentence.clauses);
        let about_edges =
            clauses.zip(places.iter().flatten()).filter(|(clause, _)| clause.has(Meaning::Edge));
        let terms = statement.sentences.iter().flat_map(Sentence::pieces).filter_map(Piece::term);
        let ordinals = terms.filter(|term| term.unit == Some(Meaning::Ordinal));
        Reader {
            spec,
            samples,
            fields,
            edge_places: about_edges.flat_map(|(_, own)| own.iter().copied()).collect(),
            ordinal_names: ordinals
                .filter_map(|term| Some(term.formula.as_variable()?.name.clone()?.base))
                .collect(),
            aliases: HashMap::new(),
        }
    }

    pub fn variables(&self) -> Range<VariableId> {
        0..self.spec.shape.variables.len()
    }

    pub fn holds(&self, rule: &Rule) -> bool {
        self.samples.iter().all(|sample| rule.holds(&self.spec.shape, sample))
    }

    /// Adds a limit, unless a sample breaks it. One without a sentence is a guess.
    pub fn add(&mut self, rule: Rule, sentence: Option<&str>) -> Reading {
        if let Some(known) = self.spec.limits.iter_mut().find(|limit| limit.rule == rule) {
            known.sentence = known.sentence.take().or(sentence.map(String::from));
            return Reading::Understood;
        }
        if sentence.is_some() && self.spec.limits.len() >= MOST_LIMITS {
            return Reading::NotUnderstood;
        }
        if !self.holds(&rule) {
            return Reading::Refuted;
        }
        if !self.spec.limits.iter().all(|limit| can_keep_both(&limit.rule, &rule)) {
            return Reading::NotUnderstood;
        }
        self.spec.limits.push(Limit { rule, sentence: sentence.map(String::from) });
        Reading::Understood
    }

    /// Whether the samples keep a rule, and it leaves each value as large as the page allows.
    pub fn is_a_safe_guess(&self, rule: &Rule) -> bool {
        if !self.holds(rule) {
            return false;
        }
        let mut stricter = self.spec.clone();
        stricter.limits.push(Limit { rule: rule.clone(), sentence: None });
        let [before, after] = [&self.spec, &stricter].map(|spec| Ranges::new(spec).intervals);
        let mut stated = self.variables().filter(|&own| self.has_stated_upper_bound(own));
        // One less is the price of `a < b`.
        stated.all(|own| after[own].1 >= before[own].1.saturating_sub(1))
    }

    pub fn add_if_safe(&mut self, rule: Rule) {
        if self.is_a_safe_guess(&rule) {
            self.add(rule, None);
        }
    }

    /// Adds all the rules that a clause stands for. With none, it was not understood.
    pub fn add_all(&mut self, rules: impl IntoIterator<Item = Rule>, passage: &Passage) -> Reading {
        let readings = rules.into_iter().map(|rule| self.add(rule, Some(&passage.sentence.text)));
        readings.max().unwrap_or(Reading::NotUnderstood)
    }

    /// Adds the first of some readings of a clause that the samples keep.
    pub fn add_first(&mut self, rules: Vec<Rule>, passage: &Passage) -> Reading {
        let rule = rules.iter().find(|rule| self.holds(rule)).or(rules.first()).cloned();
        self.add_all(rule, passage)
    }

    pub fn kind(&self, variable: VariableId) -> &Kind {
        &self.spec.shape.variables[variable].kind
    }

    /// All the values that the samples have for a variable.
    pub fn seen(&self, variable: VariableId) -> impl Iterator<Item = i128> {
        self.samples.iter().flat_map(move |sample| sample.columns[variable].iter().copied())
    }

    /// The formulas that a variable is at most, or else at least.
    pub fn bounds(&self, variable: VariableId, are_upper: bool) -> impl Iterator<Item = &Formula> {
        self.spec.limits.iter().filter_map(move |limit| {
            let Rule::AtMost(low, high) = &limit.rule else { return None };
            let (own, other) = if are_upper { (low, high) } else { (high, low) };
            let is_own = own.variables().contains(&&variable) && !matches!(own, Formula::Binary(Operator::Subtract, ..) if own.variables().len() > 1);
            is_own.then_some(other)
        })
    }

    pub fn is_bounded(&self, variable: VariableId) -> bool {
        // In `a < b`, it is for b to say how large both get.
        let is_open = |&&other: &&VariableId| {
            self.is_repeated(other)
                && other != variable
                && self.bounds(other, true).next().is_none()
                && self.spec.shape.scope_of(other) == self.spec.shape.scope_of(variable)
        };
        self.bounds(variable, true).any(|high| !high.variables().iter().any(is_open))
            || self.spec.allowed_values(variable).is_some()
    }

    /// The limits that compare the bare variable with an upper bound, or else with a lower one.
    fn own_limits(&self, variable: VariableId, are_upper: bool) -> impl Iterator<Item = &Limit> {
        self.spec.limits.iter().filter(move |limit| {
            let Rule::AtMost(low, high) = &limit.rule else { return false };
            (if are_upper { low } else { high }).as_variable() == Some(&variable)
        })
    }

    /// Whether it has a lower bound of its own. `a ≤ n` alone is none for n, since a may have none.
    pub fn has_lower_bound(&self, variable: VariableId) -> bool {
        let is_bounded = self.bounds(variable, true).next().is_some();
        let passes_one_on =
            |other| is_bounded && self.bounds(other, false).any(|low| low.constant().is_some());
        self.own_limits(variable, false).any(|limit| {
            limit.rule.variables().into_iter().all(|own| own == variable || passes_one_on(own))
        })
    }

    pub fn has_stated_upper_bound(&self, variable: VariableId) -> bool {
        self.own_limits(variable, true).any(|limit| limit.sentence.is_some())
    }

    pub fn bounded_variables(&self) -> Vec<bool> {
        self.variables().map(|variable| self.is_bounded(variable)).collect()
    }

    /// The innermost field that holds a variable.
    pub fn field_of(&self, variable: VariableId) -> Option<&Field> {
        self.fields
            .iter()
            .find(|field| field.values.contains(&variable) || field.lengths.contains(&variable))
    }

    /// Whether a variable is in one of these lines or arguments.
    pub fn is_in_one_of(&self, variable: VariableId, places: &[usize]) -> bool {
        self.field_of(variable).is_some_and(|field| places.contains(&field.place))
    }

    /// Whether a variable comes many times in an input.
    pub fn is_repeated(&self, variable: VariableId) -> bool {
        self.spec.shape.scope_of(variable) != TOP
    }

    /// The fields that have a name. Several kinds of query may share one.
    pub fn fields_named(&self, name: &Name) -> Vec<&Field> {
        let named =
            |is_same: fn(&str, &str) -> bool| {
                Vec::from_iter(self.fields.iter().filter(|field| {
                    field.name.as_ref().is_some_and(|own| is_same(own, &name.base))
                }))
            };
        let exact = named(|own, other| own == other);
        if exact.is_empty() && !self.aliases.contains_key(&name.base) {
            named(str::eq_ignore_ascii_case)
        } else {
            exact
        }
    }

    /// The numbers that a reference means by its name. `unit` is that of the number it is compared with.
    pub fn numbers_named(&self, reference: &Reference, unit: Option<Meaning>) -> Vec<VariableId> {
        let Some(name) = &reference.name else { return Vec::new() };
        match self.aliases.get(&name.base) {
            Some(variables) => variables.clone(),
            None => self
                .fields_named(name)
                .into_iter()
                .flat_map(|field| self.numbers_of(field, reference, unit))
                .collect(),
        }
    }

    /// The numbers of a field that a reference means: its values, or one of its lengths.
    pub fn numbers_of(
        &self,
        field: &Field,
        reference: &Reference,
        unit: Option<Meaning>,
    ) -> Vec<VariableId> {
        let indices = reference.name.as_ref().map_or(&[][..], |name| &name.indices);
        let is_one_item = |index: &String| match self.spec.shape.parameters {
            Some(_) => index.parse::<usize>().is_ok(),
            None => !Name::is_any_index(index),
        };
        if indices.last().is_some_and(is_one_item) {
            return Vec::from_iter(column_by_index(field, indices));
        }
        // Lines that go on to the end are meant only if the page counts lines, items or tests.
        let counts_lines = unit.is_some()
            || reference.qualities.iter().any(|own| [Meaning::Test, Meaning::Lines].contains(own));
        if field.values.is_empty() && !counts_lines {
            return Vec::new();
        }
        let numbers =
            || field.values.iter().copied().filter(|&value| self.kind(value).is_number()).collect();
        self.lengths_meant(field, reference, indices.len(), unit).unwrap_or_else(numbers)
    }

    /// The lengths that a reference with so many indices means. `None` if it means the values.
    fn lengths_meant(
        &self,
        field: &Field,
        reference: &Reference,
        indices: usize,
        unit: Option<Meaning>,
    ) -> Option<Vec<VariableId>> {
        let Field { lengths, values, .. } = field;
        let is_text =
            matches!(values[..], [only] if *self.kind(only) == Kind::Letter) && !lengths.is_empty();
        let has = |property| reference.properties.contains(&property);
        let depth = (indices + usize::from(has(Property::Item)))
            .max(usize::from(is_text && reference.name.is_none()));
        let one = |length: Option<&VariableId>| length.map(|&length| vec![length]);
        match unit {
            _ if has(Property::BothSides) => Some(lengths.clone()),
            _ if has(Property::Height) && lengths.len() > 1 => one(lengths.first()),
            _ if has(Property::Width) && !lengths.is_empty() => {
                Some(Vec::from_iter(lengths.get(1).copied()))
            }
            Some(Meaning::Characters) => {
                Some(Vec::from_iter(lengths.last().copied().filter(|_| is_text)))
            }
            _ if has(Property::Count) || has(Property::Height) => one(lengths.first()),
            _ if is_text && (has(Property::Length) || has(Property::Absolute)) => {
                one(lengths.get(depth).or(lengths.last()))
            }
            // The length of a number that has a name is its digits, which no rule counts.
            _ if has(Property::Length)
                && lengths.is_empty()
                && depth == 0
                && reference.name.is_some()
                && reference.is_owner =>
            {
                Some(self.count_of(values))
            }
            _ if has(Property::Length) => one(lengths.get(depth)),
            Some(Meaning::Items | Meaning::Lines) if !has(Property::Item) && indices == 0 => {
                let is_a_column = self.spec.shape.parameters.is_some()
                    && values.iter().any(|&value| self.is_repeated(value));
                one(lengths.first()).or((is_a_column && reference.name.is_none()).then(Vec::new))
            }
            _ => None,
        }
    }

    /// The variable that counts a list on stdin.
    fn count_of(&self, values: &[VariableId]) -> Vec<VariableId> {
        let shape = &self.spec.shape;
        let list = values.first().map(|&value| &shape.scopes[shape.scope_of(value)]);
        let is_item = |value: &VariableId| !shape.is_count(*value) && shape.parameters.is_none();
        let is_in_a_line =
            values.iter().all(is_item) && list.is_some_and(|list| list.parent != TOP);
        Vec::from_iter(
            list.and_then(|list| list.count.as_ref()?.as_variable().copied())
                .filter(|_| is_in_a_line),
        )
    }

    /// The variables that some nouns most likely mean, of those that `variables_of` gives for each field.
    pub fn meant_by_nouns(
        &self,
        reference: &Reference,
        context: &Context,
        variables_of: impl Fn(&Field) -> Vec<VariableId>,
    ) -> Vec<VariableId> {
        let is_about_all = reference.qualities.contains(&Meaning::All);
        let likelihood = |field: &Field, variables: &[VariableId]| {
            let is_open = variables.iter().any(|&variable| !context.was_bounded[variable]);
            let shared = shared_nouns(&reference.nouns, &field.nouns);
            let is_near = context.places.contains(&field.place) && !is_about_all;
            (is_open && (shared > 0 || is_near), shared, is_open, is_near)
        };
        let candidates = self.fields.iter().map(|field| (field, variables_of(field)));
        let candidates = candidates.filter(|(_, variables)| !variables.is_empty());
        let candidates = Vec::from_iter(
            candidates
                .map(|(field, variables)| (likelihood(field, &variables), field.place, variables)),
        );
        let Some(best) = candidates.iter().map(|candidate| candidate.0).max() else {
            return Vec::new();
        };
        let mut best_ones =
            Vec::from_iter(candidates.into_iter().filter(|candidate| candidate.0 == best));
        if best.1 > 0 {
            prefer_columns(&mut best_ones, |candidate| &candidate.2);
        }
        let is_clear = match best {
            (_, 0, ..) if context.is_story => false,
            (_, 0, false, false) => false,
            (false, 0, true, _) => {
                is_about_all || best_ones.iter().all(|candidate| candidate.1 == best_ones[0].1)
            }
            _ => true,
        };
        if is_clear {
            sorted_once(best_ones.into_iter().flat_map(|candidate| candidate.2))
        } else {
            Vec::new()
        }
    }
}

/// The column that a name such as `roads[i][2]` means.
fn column_by_index(field: &Field, indices: &[String]) -> Option<VariableId> {
    let is_in_a_row = field.values.len() > 1 && indices.len() == field.lengths.len() + 1;
    if is_in_a_row {
        field.values.get(indices.last()?.parse::<usize>().ok()?).copied()
    } else {
        None
    }
}

/// Nouns that fit a column as well as its whole table mean the column.
pub fn prefer_columns<T>(candidates: &mut Vec<T>, variables_of: fn(&T) -> &[VariableId]) {
    let is_a_column = |candidate: &T| variables_of(candidate).len() == 1;
    if candidates.iter().any(is_a_column) {
        candidates.retain(is_a_column);
    }
}

pub fn sorted_once(variables: impl Iterator<Item = VariableId>) -> Vec<VariableId> {
    BTreeSet::from_iter(variables).into_iter().collect()
}

pub fn shared_nouns(nouns: &[String], others: &[String]) -> usize {
    let is_same =
        |one: &str, other: &str| one.trim_end_matches('이') == other.trim_end_matches('이');
    let telling = nouns.iter().filter(|noun| !EMPTY_NOUNS.contains(&noun.as_str()));
    telling.filter(|noun| others.iter().any(|other| is_same(noun, other))).count()
}
