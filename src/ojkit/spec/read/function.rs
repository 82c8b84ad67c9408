//! The shape of a function's arguments, from its examples and the rows that the page spells out.

use super::ShapeReading;
use super::fields::{Column, Field, ShapeBuilder};
use crate::page::statement::Section;
use crate::spec::shape::{Kind, Part, ScopeId, TOP};
use crate::spec::text::{Meaning, Piece, Reference, Sentence, Statement};
use crate::value::Value;

/// The widest rows that are taken for columns though the page does not spell them out.
const WIDEST_UNNAMED_ROW: usize = 3;

/// The values in one place, in each example.
type Values<'a> = Vec<Vec<&'a Value>>;

/// The columns of a row as the page spells them, such as `[a, b, c]`.
struct RowForm<'a> {
    /// The parameters that it is said of.
    parameters: Vec<usize>,
    columns: Vec<&'a Reference>,
}

pub fn shape(
    statement: &Statement,
    parameters: &[String],
    examples: &[Vec<Value>],
) -> Option<ShapeReading> {
    let mentions = mentions(statement, parameters);
    let forms = Vec::from_iter(statement.sentences.iter().zip(&mentions).flat_map(
        |(sentence, parameters)| {
            row_forms(sentence)
                .into_iter()
                .map(|columns| RowForm { parameters: parameters.clone(), columns })
        },
    ));
    let mut builder = ArgumentBuilder {
        builder: ShapeBuilder::new(statement, Some(parameters.into())),
        forms,
        numbered: indexed_names(statement),
    };
    let mut parts = Vec::new();
    for (place, name) in parameters.iter().enumerate() {
        let values: Values = examples
            .iter()
            .map(|example| Some(vec![example.get(place)?]))
            .collect::<Option<_>>()?;
        let nouns = nouns_for(statement, name, parameters);
        let mut field = Field { name: Some(name.clone()), nouns, place, ..Field::default() };
        parts.push(builder.part(&mut field, name, &values, TOP)?);
        builder.builder.fields.push(field);
    }
    let ShapeBuilder { mut shape, fields, .. } = builder.builder;
    shape.parts = parts;
    let of_clauses = |(sentence, own): (&Sentence, Vec<usize>)| vec![own; sentence.clauses.len()];
    Some(ShapeReading {
        shape,
        fields,
        places: statement.sentences.iter().zip(mentions).map(of_clauses).collect(),
    })
}

/// The parameters that each sentence names. One that names none goes on about those before it.
fn mentions(statement: &Statement, parameters: &[String]) -> Vec<Vec<usize>> {
    let mut latest = (Section::Story, Vec::new());
    let of_sentence = |sentence: &Sentence| {
        let references =
            sentence.pieces().filter_map(Piece::term).flat_map(|term| term.formula.variables());
        let names = references.filter_map(|reference| reference.name.as_ref());
        let own = Vec::from_iter(
            names.filter_map(|name| parameters.iter().position(|own| *own == name.base)),
        );
        if !own.is_empty() || latest.0 != sentence.section {
            latest = (sentence.section, own);
        }
        latest.1.clone()
    };
    statement.sentences.iter().map(of_sentence).collect()
}

/// The nouns before a parameter's name, and those of a clause that says what it is.
fn nouns_for(statement: &Statement, parameter: &str, parameters: &[String]) -> Vec<String> {
    let is_named =
        |reference: &Reference| reference.name.as_ref().is_some_and(|name| name.base == parameter);
    let mut nouns = Vec::new();
    for clause in statement.sentences.iter().flat_map(|sentence| &sentence.clauses) {
        let Some(at) = clause.0.iter().position(|piece| piece.reference().is_some_and(is_named))
        else {
            continue;
        };
        let is_about_it = |piece: &&Piece| {
            let name = piece.reference().and_then(|reference| reference.name.as_ref());
            !piece.is_sign(",[")
                && name
                    .is_none_or(|name| name.base == parameter || !parameters.contains(&name.base))
        };
        let is_defined =
            at == 0 && clause.0.get(1).and_then(Piece::meaning) == Some(Meaning::Subject);
        let before = clause.0[..=at].iter().rev().take_while(is_about_it).take(4);
        let after = clause.0[at + 1..].iter().take_while(|piece| is_defined && is_about_it(piece));
        let references =
            before.chain(after).filter_map(Piece::reference).filter(|own| !own.is_owner);
        nouns.extend(references.flat_map(|reference| reference.nouns.clone()));
    }
    nouns
}

fn indexed_names(statement: &Statement) -> Vec<String> {
    let constraints =
        statement.sentences.iter().filter(|sentence| sentence.section != Section::Story);
    let names =
        constraints.flat_map(Sentence::pieces).filter_map(|piece| piece.reference()?.name.as_ref());
    names.map(|name| format!("{}[{}]", name.base, name.indices.join("]["))).collect()
}

fn row_forms(sentence: &Sentence) -> Vec<Vec<&Reference>> {
    let mut forms = Vec::new();
    for clause in &sentence.clauses {
        for after_bracket in clause.0.split(|piece| piece.is_sign("[")).skip(1) {
            let Some(end) = after_bracket.iter().position(|piece| piece.is_sign("]")) else {
                continue;
            };
            let cells = after_bracket[..end].split(|piece| piece.is_sign(","));
            let columns: Option<Vec<&Reference>> =
                cells.map(|cell| cell.iter().find_map(Piece::reference)).collect();
            forms.extend(columns.filter(|columns| columns.len() > 1));
        }
    }
    forms
}

struct ArgumentBuilder<'a> {
    builder: ShapeBuilder<'a>,
    forms: Vec<RowForm<'a>>,
    /// The items that the constraints give by number, such as `size[1]`.
    numbered: Vec<String>,
}

impl ArgumentBuilder<'_> {
    fn part(
        &mut self,
        field: &mut Field,
        name: &str,
        values: &Values,
        scope: ScopeId,
    ) -> Option<Part> {
        let all = || values.iter().flatten();
        let texts = Vec::from_iter(
            values.iter().map(|own| Vec::from_iter(own.iter().map(|value| value.to_string()))),
        );
        Some(match all().next() {
            Some(Value::Array(_)) => Part::Array(self.array(field, name, values, scope)?),
            Some(Value::Text(_)) => {
                let of_example =
                    |own: &Vec<&'_ Value>| own.iter().all(|value| value.as_text().is_some());
                values.iter().all(of_example).then_some(())?;
                let column: Column = values
                    .iter()
                    .map(|own| own.iter().filter_map(|value| value.as_text()).collect())
                    .collect();
                self.builder.text(field, name, &column, scope)
            }
            Some(Value::Bool(_)) => self.builder.value(field, name, Kind::Boolean, scope),
            _ => {
                let column =
                    texts.iter().map(|own| own.iter().map(String::as_str).collect()).collect();
                let part = self.builder.number_or_text(field, name, &column, scope);
                matches!(part, Part::Value(_)).then_some(part)?
            }
        })
    }

    fn array(
        &mut self,
        field: &mut Field,
        name: &str,
        arrays: &Values,
        scope: ScopeId,
    ) -> Option<Vec<Part>> {
        let width = |array: &&Value| array.items().len();
        let items = |wanted: Option<usize>| -> Values {
            let of_array = |array: &&'_ Value| -> std::ops::Range<usize> {
                wanted.map_or(0..width(array), |at| at..at + 1)
            };
            arrays
                .iter()
                .map(|own| own.iter().flat_map(|array| &array.items()[of_array(array)]).collect())
                .collect()
        };
        let first = arrays.iter().flatten().next().map_or(0, width);
        let is_innermost = !arrays
            .iter()
            .flatten()
            .flat_map(|array| array.items())
            .any(|item| matches!(item, Value::Array(_)));
        let has_one_width =
            is_innermost && arrays.iter().flatten().all(|array| width(array) == first);
        let forms =
            Vec::from_iter(self.forms.iter().filter(|form| {
                form.columns.len() == first && form.parameters.contains(&field.place)
            }));
        let is_square = arrays.iter().all(|rows| rows.len() == first);
        let is_row = scope != TOP && (2..=WIDEST_UNNAMED_ROW).contains(&first) && !is_square
            || first > 1 && self.numbered.contains(&format!("{name}[{}]", first - 1));
        if has_one_width && (is_row || !forms.is_empty()) {
            let spelled = Vec::from_iter(
                (0..first)
                    .map(|at| Vec::from_iter(forms.iter().map(|form| form.columns[at].clone()))),
            );
            let mut parts = Vec::new();
            for (at, spellings) in spelled.into_iter().enumerate() {
                parts.push(self.column(
                    field,
                    &format!("{name}[{at}]"),
                    &spellings,
                    &items(Some(at)),
                    scope,
                )?);
            }
            return Some(parts);
        }
        let is_grid =
            arrays.iter().all(|rows| rows.iter().all(|row| width(row) == width(&rows[0])));
        let shared = if is_grid { self.builder.shape.scopes[scope].parent } else { scope };
        let list = self.builder.open_list(field, name, scope, shared);
        let item = format!("{name}[{}]", if scope == TOP { 'i' } else { 'j' });
        Some(vec![Part::Repeat(list, vec![self.part(field, &item, &items(None), list)?])])
    }

    /// One column of a row. It is a field of its own, with the name and the nouns that the page gives it.
    fn column(
        &mut self,
        whole: &mut Field,
        name: &str,
        spellings: &[Reference],
        values: &Values,
        scope: ScopeId,
    ) -> Option<Part> {
        let own_name = spellings
            .iter()
            .find_map(|spelling| spelling.name.as_ref())
            .map(|name| name.base.clone());
        let nouns = spellings.iter().flat_map(|spelling| spelling.nouns.clone()).collect();
        let mut field =
            Field { name: own_name.clone(), nouns, place: whole.place, ..Field::default() };
        let part = self.part(&mut field, own_name.as_deref().unwrap_or(name), values, scope)?;
        whole.values.extend(&field.values);
        self.builder.fields.push(field);
        Some(part)
    }
}
