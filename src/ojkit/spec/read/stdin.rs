//! The shape of a stdin problem: the layout that fits its samples and its statement best.

use super::descriptions::{Description, Descriptions, NewName, QueryForm, query_forms};
use super::fields::{Column, Field, ShapeBuilder};
use super::layout::{self, Count, Items, Layout, Line, Match, SampleLines};
use super::naming::Naming;
use super::reader::shared_nouns;
use super::{Places, ShapeReading};
use crate::page::statement::Section;
use crate::spec::formula::{Formula, Operator};
use crate::spec::shape::{Kind, Part, Query, ScopeId, TOP, VariableId};
use crate::spec::text::{Meaning, Statement};
use std::collections::{BTreeMap, HashMap, HashSet};

const MOST_KINDS_OF_QUERY: usize = 12;
const MANY_TESTS: usize = 3;

const COST_OF_A_MISSED_COUNT: i32 = 40;

pub fn shape(statement: &Statement, samples: &[String]) -> Option<ShapeReading> {
    let lines = Vec::from_iter(samples.iter().map(|sample| words_by_line(sample)));
    let descriptions = Descriptions::of(statement);
    let forms = query_forms(statement);
    let closing = closing_line(statement, &lines);

    let is_undescribed = statement.sentences.iter().all(|own| own.section != Section::Input);

    let candidates = layout::search(&lines, closing.is_some()).into_iter().filter_map(|layout| {
        let matches: Vec<Match> =
            lines.iter().map(|sample| layout.match_with(sample)).collect::<Option<_>>()?;
        let naming = Naming::of(&layout, &descriptions.all);
        let oddities: Option<i32> =
            (0..layout.lines.len()).map(|at| oddity(&layout, at, &matches, &forms)).sum();

        let evidence =
            naming.agreement + if is_undescribed { likelihood(&layout, &matches) } else { 0 };
        Some((layout.cost() + oddities? - evidence, layout, naming, matches))
    });
    let (_, layout, naming, matches) = candidates.min_by_key(|candidate| candidate.0)?;

    let mut builder = LineBuilder {
        builder: ShapeBuilder::new(statement, None),
        descriptions: &descriptions.all,
        naming: &naming,
        matches: &matches,
        forms: &forms,
        variables: HashMap::new(),
    };
    let first_of_a_test = layout.tests.map_or(layout.lines.len(), |tests| tests.0);
    let mut parts = builder.lines(&layout, 0..first_of_a_test, TOP)?;
    if let Some((first, count)) = layout.tests {
        let scope = builder.scope(count, "tests", first, TOP)?;
        parts.push(Part::Repeat(scope, builder.lines(&layout, first..layout.lines.len(), scope)?));
    }
    parts.extend(closing.filter(|_| layout.has_closing_line()).map(Part::Fixed));

    let ShapeBuilder { mut shape, fields, .. } = builder.builder;
    shape.parts = parts;
    let lines_of = |description: &Option<usize>| {
        // A description that has no line of its own goes on about the one before.
        let own =
            naming.lines.iter().filter_map(|line| line.0).rfind(|&own| Some(own) <= *description);
        let lines =
            naming.lines.iter().enumerate().filter(|(_, line)| own.is_some() && line.0 == own);
        lines.map(|(at, _)| at).collect()
    };
    let places: Places =
        descriptions.of_clauses.iter().map(|own| own.iter().map(lines_of).collect()).collect();
    Some(ShapeReading { shape, fields, places })
}

/// What speaks for a layout where no page describes the input, in the units of `Layout::cost`.
fn likelihood(layout: &Layout, matches: &[Match]) -> i32 {
    // The last lines more often have a count, or go on to the end, than have a fixed number.
    let ends_in_a_block =
        layout.lines.last().is_some_and(|line| matches!(line.rows, Some(Count::Constant(_))));
    100 * i32::from(has_many_tests(layout, matches)) - 30 * i32::from(ends_in_a_block)
}

/// Whether the samples have so many tests that it is hardly chance. Lines that are all alike could
/// be cut into tests anywhere, unless a count says how many there are.
fn has_many_tests(layout: &Layout, matches: &[Match]) -> bool {
    let Some((first, count)) = layout.tests else { return false };
    let of_line = |at: usize| matches.iter().flat_map(move |own| &own.rows[at]);
    let form = |row: &&[&str]| (row.len(), row[0].parse::<i64>().is_ok());
    let forms = HashSet::<_>::from_iter((first..layout.lines.len()).flat_map(of_line).map(form));
    let has_open_width =
        |line: &Line| line.items.list() == Some(Count::Rest) || line.items == Items::Sentence;
    matches.iter().map(|own| own.tests).sum::<usize>() >= MANY_TESTS
        && (matches!(count, Count::Given { line: 0, .. })
            || forms.len() > 1 && !has_open_width(&layout.lines[first]))
}

fn words_by_line(sample: &str) -> SampleLines<'_> {
    let lines = sample.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    lines.filter(|words| !words.is_empty()).collect()
}

/// The last line of every sample, if it may be one that only ends the input.
fn closing_line(statement: &Statement, samples: &[SampleLines]) -> Option<String> {
    let last = samples.first()?.last()?;
    let text = last.join(" ");
    let is_usual = last.iter().all(|word| ["0", "-1"].contains(word));
    let mut described =
        statement.sentences.iter().filter(|sentence| sentence.section == Section::Input);
    let is_mentioned =
        text.parse::<i128>().is_err() && described.any(|sentence| sentence.text.contains(&text));
    (samples.iter().all(|sample| sample.last() == Some(last)) && (is_usual || is_mentioned))
        .then_some(text)
}

/// What it costs that the samples hold something unlikely for a line. `None` if it is impossible.
fn oddity(layout: &Layout, at: usize, matches: &[Match], forms: &[QueryForm]) -> Option<i32> {
    let rows = Vec::from_iter(matches.iter().flat_map(|own| own.rows[at].iter().copied()));
    let first = *rows.first()?;
    let is_alone_in_a_test =
        layout.tests.is_some_and(|tests| tests.0 == at && at + 1 == layout.lines.len());
    let line = layout.lines[at];
    if is_alone_in_a_test && !matches!(line.rows, Some(Count::Constant(_))) {
        return None;
    }
    if line.rows.is_some()
        && at == 0
        && matches.iter().all(|own| starts_with_a_count(&own.rows[at]))
    {
        return Some(COST_OF_A_MISSED_COUNT);
    }
    let has_one_width = rows.iter().all(|row| row.len() == first.len());
    let is_number = |word: &str| word.parse::<f64>().is_ok();
    Some(match line.items {
        Items::Values { fixed, list } => {
            let is_mixed = |row: &&[&str]| {
                let model = |column: usize| first.get(column.min(fixed)).copied().unwrap_or("0");
                row.iter()
                    .enumerate()
                    .any(|(column, word)| is_number(word) != is_number(model(column)))
            };
            let is_short_list = list.is_some()
                && has_one_width
                && first.len() - fixed <= 2 + usize::from(line.rows.is_some());
            let of_short_list = if line.rows.is_some() || fixed > 0 { 25 } else { 8 };
            // Rows of many widths do not agree with a count by chance.
            let of_count = match (list, has_one_width) {
                (Some(Count::Rest), true) if rows.len() > 1 => 20,
                // Rows that differ only in the first or the last are two kinds of line.
                (Some(Count::Rest), false)
                    if matches.iter().all(|own| differs_at_one_end(&own.rows[at])) =>
                {
                    45
                }
                (Some(Count::Rest), false) => 15,
                (Some(Count::Given { .. }), false) => -15,
                _ => 0,
            };
            of_count
                + 25 * i32::from(rows.iter().any(is_mixed))
                + of_short_list * i32::from(is_short_list)
        }
        Items::Sentence => 30 * i32::from(has_one_width && (rows.len() > 2 || first.len() < 3)),
        Items::Query => {
            let kinds = kinds_of_query(&rows)?;
            let is_listed = |(word, rows): (&&str, &Vec<&[&str]>)| {
                form_of(forms, word, rows[0].len()).is_some()
            };
            let has_several =
                kinds.len() > 1 || forms.iter().filter(|form| form.is_heading).count() > 1;
            match (kinds.iter().all(is_listed) && has_several, has_one_width) {
                (true, _) => -80,
                (false, true) => return None,
                (false, false) => 10 + 40 * i32::from(is_number(first[0])),
            }
        }
    })
}

/// Whether the first of some rows is the number of the others, which is hardly chance.
fn starts_with_a_count(rows: &[&[&str]]) -> bool {
    matches!(rows, [[count], others @ ..] if others.len() > 1 && count.parse() == Ok(others.len()))
}

fn differs_at_one_end(rows: &[&[&str]]) -> bool {
    let are_alike = |rows: &[&[&str]]| rows.iter().all(|row| row.len() == rows[0].len());
    rows.len() > 3 && (are_alike(&rows[1..]) || are_alike(&rows[..rows.len() - 1]))
}

/// The rows by their first word. `None` unless that decides their width.
fn kinds_of_query<'a>(rows: &[&'a [&'a str]]) -> Option<BTreeMap<&'a str, Vec<&'a [&'a str]>>> {
    let mut kinds: BTreeMap<&str, Vec<&[&str]>> = BTreeMap::new();
    rows.iter().for_each(|row| kinds.entry(row[0]).or_default().push(row));
    let has_one_width =
        |rows: &Vec<&[&str]>| rows.iter().all(|row| row.len() == rows[0].len() && row.len() < 10);
    (kinds.len() <= MOST_KINDS_OF_QUERY && kinds.values().all(has_one_width)).then_some(kinds)
}

fn form_of<'a>(forms: &'a [QueryForm], word: &str, width: usize) -> Option<&'a QueryForm> {
    forms.iter().find(|form| form.word == word && form.names.len() + 1 == width)
}

struct LineBuilder<'a> {
    builder: ShapeBuilder<'a>,
    descriptions: &'a [Description],
    naming: &'a Naming,
    matches: &'a [Match<'a>],
    forms: &'a [QueryForm],
    /// The variable in each line and column so far.
    variables: HashMap<(usize, usize), VariableId>,
}

impl<'a> LineBuilder<'a> {
    fn lines(
        &mut self,
        layout: &Layout,
        lines: std::ops::Range<usize>,
        scope: ScopeId,
    ) -> Option<Vec<Part>> {
        lines.map(|at| self.rows(layout.lines[at], at, scope)).collect()
    }

    fn rows(&mut self, line: Line, at: usize, outer: ScopeId) -> Option<Part> {
        let Some(count) = line.rows else { return self.line(line, at, outer) };
        let scope = self.scope(count, "lines", at, outer)?;
        Some(Part::Repeat(scope, vec![self.line(line, at, scope)?]))
    }

    /// A new scope. If the input does not give its count, that is a field of its own.
    fn scope(
        &mut self,
        count: Count,
        name: &str,
        place: usize,
        parent: ScopeId,
    ) -> Option<ScopeId> {
        let formula = match count {
            Count::Given { line, column, times, plus } => {
                let value = Formula::Variable(*self.variables.get(&(line, column))?);
                Formula::Number(times).with(Operator::Multiply, value).plus(plus)
            }
            Count::Constant(count) => Formula::Number(count as i128),
            Count::Rest | Count::UntilClosingLine => {
                let mut field = self.field(None, place);
                let scope = self.builder.open_list(&mut field, name, parent, parent);
                self.builder.fields.push(field);
                return Some(scope);
            }
        };
        Some(self.builder.shape.add_scope(parent, Some(formula)))
    }

    fn line(&mut self, line: Line, at: usize, scope: ScopeId) -> Option<Part> {
        let (fixed, list) = match line.items {
            Items::Values { fixed, list } => (fixed, list),
            Items::Query => return self.queries(at, scope),
            Items::Sentence => return Some(self.sentence(at, scope)),
        };
        let mut parts = Vec::new();
        for column in 0..fixed {
            let part = self.slot(at, column, &self.column(at, |row| &row[column..=column]), scope);
            if let Part::Value(variable) = part {
                self.variables.insert((at, column), variable);
            }
            parts.push(part);
        }
        if let Some(count) = list {
            let list = self.scope(count, "items", at, scope)?;
            parts.push(Part::Repeat(
                list,
                vec![self.slot(at, fixed, &self.column(at, |row| &row[fixed..]), list)],
            ));
        }
        Some(Part::Joined(" ", parts))
    }

    fn column(&self, line: usize, words: impl Fn(&'a [&'a str]) -> &'a [&'a str]) -> Column<'a> {
        let of_sample =
            |own: &Match<'a>| own.rows[line].iter().flat_map(|&row| words(row)).copied().collect();
        self.matches.iter().map(of_sample).collect()
    }

    fn slot(&mut self, line: usize, slot: usize, column: &Column, scope: ScopeId) -> Part {
        let mut field = self.field(self.naming.lines[line].1[slot].as_ref(), line);
        let name = self.name_for(&field);
        let part = if self.is_row_of_digits(line, slot, column) {
            self.builder.letters(&mut field, &name, column, scope)
        } else {
            self.builder.number_or_text(&mut field, &name, column, scope)
        };
        self.builder.fields.push(field);
        part
    }

    /// Whether words that look like numbers are strings: the page says so, or each is as long as
    /// a value of the first line says.
    fn is_row_of_digits(&self, line: usize, slot: usize, column: &Column) -> bool {
        let (description, names) = &self.naming.lines[line];
        let has = |meaning| description.is_some_and(|at| self.descriptions[at].has(meaning));
        let is_text = match &names[slot] {
            Some(name) => name.reference.qualities.contains(&Meaning::Text),
            None => has(Meaning::Text) && line > 0,
        };
        let has_given_length = |(words, own): (&Vec<&str>, &Match)| {
            let given =
                Vec::from_iter(own.rows[..line].iter().flatten().take(50).copied().flatten());
            words.iter().all(|word| given.contains(&&&*word.len().to_string()))
        };
        let is_alone =
            self.matches.iter().all(|own| own.rows[line].iter().all(|row| row.len() == 1));
        let words = || column.iter().flatten();
        words().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
            && is_alone
            && words().any(|word| word.len() > 2)
            && (is_text
                || !has(Meaning::Integer) && column.iter().zip(self.matches).all(has_given_length))
    }

    fn sentence(&mut self, line: usize, scope: ScopeId) -> Part {
        let texts = Vec::from_iter(
            self.matches
                .iter()
                .map(|own| Vec::from_iter(own.rows[line].iter().map(|row| row.join(" ")))),
        );
        let column = texts.iter().map(|rows| rows.iter().map(String::as_str).collect()).collect();
        let mut field = self.field(self.naming.lines[line].1[0].as_ref(), line);
        let name = self.name_for(&field);
        let part = self.builder.letters(&mut field, &name, &column, scope);
        self.builder.fields.push(field);
        part
    }

    /// The kinds of query that the samples show, and those that only the page lists.
    fn queries(&mut self, line: usize, parent: ScopeId) -> Option<Part> {
        let rows =
            Vec::from_iter(self.matches.iter().flat_map(|own| own.rows[line].iter().copied()));
        let mut kinds = kinds_of_query(&rows)?;
        let is_number = |word: &str| word.parse::<u8>().is_ok();
        let headings = || self.forms.iter().filter(|form| form.is_heading);
        if headings().any(|form| form.word == rows[0][0]) {
            for form in headings()
                .filter(|form| is_number(&form.word) == is_number(rows[0][0]))
                .take(MOST_KINDS_OF_QUERY)
            {
                kinds.entry(&form.word).or_default();
            }
        }
        let mut queries = Vec::new();
        for (word, rows) in kinds {
            let form = match rows.first() {
                Some(row) => form_of(self.forms, word, row.len()),
                None => headings().find(|form| form.word == word),
            };
            let width =
                rows.first().map(|row| row.len() - 1).or(form.map(|form| form.names.len()))?;
            let scope = self.builder.shape.add_scope(parent, None);
            let mut values = Vec::new();
            for column in 0..width {
                let mut field = Field {
                    name: form.map(|form| form.names[column].clone()),
                    ..self.field(None, line)
                };
                let (name, words) =
                    (self.name_for(&field), rows.iter().map(|row| row[column + 1]).collect());
                values.push(self.builder.number_or_text(&mut field, &name, &vec![words], scope));
                self.builder.fields.push(field);
            }
            queries.push(Query { scope, word: word.into(), values });
        }
        Some(Part::OneOf(queries))
    }

    fn field(&self, name: Option<&NewName>, line: usize) -> Field {
        let of_line = self.naming.lines[line].0.map(|at| self.descriptions[at].nouns.clone());
        let own = name
            .map(|name| name.reference.nouns.clone())
            .filter(|nouns| shared_nouns(nouns, nouns) > 0);
        let nouns = own.or(of_line).unwrap_or_default();
        Field { name: name.map(|name| name.name.clone()), nouns, place: line, ..Field::default() }
    }

    /// Its name on the page, or else the first letter that is free.
    fn name_for(&self, field: &Field) -> String {
        let is_free = |name: &String| {
            let mut on_page = self.naming.lines.iter().flat_map(|line| line.1.iter().flatten());
            on_page.all(|own| !own.name.eq_ignore_ascii_case(name))
                && self
                    .builder
                    .shape
                    .variables
                    .iter()
                    .all(|own| own.name != *name || own.kind == Kind::Length)
        };
        let letters = if field.place == 0 { "nmkabcdefgh" } else { "abcdefghpqr" };
        field
            .name
            .clone()
            .or(letters.chars().map(String::from).find(is_free))
            .unwrap_or("value".into())
    }
}
