//! What the statement says of each line of stdin: the names in it, and how often it repeats.

use super::claims::chains;
use crate::page::statement::Section;
use crate::spec::formula::{Formula, Operator};
use crate::spec::text::{
    Clause, Meaning, Name, Piece, Property, Reference, Sentence, Statement, Term,
};
use std::collections::{HashMap, HashSet};

/// The most descriptions that are told apart. The last one gets all that follows.
const MOST_DESCRIPTIONS: usize = 40;

/// The words from one mention of a line, such as `둘째 줄에`, up to the next.
#[derive(Default)]
pub struct Description {
    /// The names that are new in it.
    pub names: Vec<NewName>,
    pub counts: Vec<StatedCount>,
    pub is_repeated: bool,
    pub nouns: Vec<String>,
    pub meanings: Vec<Meaning>,
    /// Whether it has said that something is given, so that another line may follow.
    is_complete: bool,
}

/// What is said to count something, as in `N-1개의 줄`.
pub struct StatedCount {
    /// The name in it, or else the number.
    pub name: String,
    pub is_of_lines: bool,
    /// Whether it is the bare name. `None` if that is not known, as in `N번째 줄까지`.
    pub is_plain: Option<bool>,
}

#[derive(Clone)]
pub struct NewName {
    pub name: String,
    pub reference: Reference,
    /// Whether it is said to be given, and not only mentioned.
    pub is_given: bool,
    /// Whether the page has it in a formula with a comparison.
    pub is_compared: bool,
}

pub struct Descriptions {
    pub all: Vec<Description>,
    /// For each sentence, the description that each of its clauses is part of.
    pub of_clauses: Vec<Vec<Option<usize>>>,
    /// The description in which each name was last given.
    seen: HashMap<String, usize>,
    compared: HashSet<String>,
}

impl Description {
    pub fn has(&self, meaning: Meaning) -> bool {
        self.meanings.contains(&meaning)
    }

    /// Its names, for a line with so many slots. If there are too many, those that are given win.
    pub fn names_for(&self, slots: usize) -> Vec<&NewName> {
        let choices: [fn(&NewName) -> bool; 4] = [
            |name| name.is_given && !name.reference.qualities.contains(&Meaning::List),
            |name| name.is_given,
            |name| name.is_compared,
            |_| true,
        ];
        let mut lists = choices
            .map(|is_chosen| Vec::from_iter(self.names.iter().filter(|name| is_chosen(name))));
        let at = lists.iter().position(|names| names.len() == slots).unwrap_or(lists.len() - 1);
        std::mem::take(&mut lists[at])
    }
}

impl Descriptions {
    pub fn of(statement: &Statement) -> Descriptions {
        let mut descriptions = Descriptions {
            all: vec![Description::default()],
            of_clauses: Vec::new(),
            seen: HashMap::new(),
            compared: compared_names(statement),
        };
        for sentence in &statement.sentences {
            let mut of_clauses = vec![None; sentence.clauses.len()];
            if sentence.section == Section::Input {
                if sentence.starts_a_line && sentence.text.starts_with("Line") {
                    descriptions.start_numbered_lines(sentence);
                }
                let is_format = is_line_of_a_format(sentence);
                for (clause, description) in sentence.clauses.iter().zip(&mut of_clauses) {
                    if is_format {
                        descriptions.add_format(clause);
                    } else {
                        descriptions.add_prose(clause);
                    }
                    *description = Some(descriptions.all.len() - 1);
                }
            }
            descriptions.of_clauses.push(of_clauses);
        }
        descriptions
    }

    fn current(&mut self) -> &mut Description {
        let last = self.all.len() - 1;
        &mut self.all[last]
    }

    fn start_next(&mut self) {
        if self.current().is_complete && self.all.len() < MOST_DESCRIPTIONS {
            self.all.push(Description::default());
        }
    }

    /// Starts a description such as `Lines 2..N+1: ...`, whose last name counts the lines.
    fn start_numbered_lines(&mut self, sentence: &Sentence) {
        self.start_next();
        let numbers =
            sentence.pieces().take_while(|piece| !piece.is_sign(":")).filter_map(Piece::term);
        if sentence.text.starts_with("Lines")
            && let Some(last) = numbers.last()
        {
            let names = last.formula.variables().into_iter().filter_map(|own| own.name.as_ref());
            let count = |name: &Name| StatedCount {
                name: name.base.clone(),
                is_of_lines: true,
                is_plain: None,
            };
            self.current().counts.extend(names.map(count));
            self.current().is_repeated = true;
        }
    }

    /// A line such as `A_1 B_1`. If its names are known, it shows how an earlier one repeats.
    fn add_format(&mut self, clause: &Clause) {
        let names = || {
            clause.references().filter_map(|reference| Some((reference.name.as_ref()?, reference)))
        };
        let is_new = names().any(|(name, _)| !self.seen.contains_key(&name.base));
        if is_new {
            self.start_next();
        }
        for (name, reference) in names() {
            if is_new {
                self.add_name(reference, true);
            }
            self.seen.entry(name.base.clone()).or_default();
            let count = name.count.clone().map(|name| StatedCount {
                name,
                is_of_lines: !is_new,
                is_plain: None,
            });
            self.current().counts.extend(count);
        }
        self.current().is_repeated |= !is_new;
        self.current().is_complete = true;
    }

    fn add_prose(&mut self, clause: &Clause) {
        let pieces = &clause.0;
        let gives = clause.has(Meaning::Given);
        // As in `알파벳 s와 t로만 이루어져 있다`.
        let lists_letters = clause.has(Meaning::Alphabet) && clause.has(Meaning::OneOf) && !gives;
        // In `an integer n — the length of a`, the names after the dash are only mentioned.
        let dash = pieces
            .windows(2)
            .position(|pair| pair[0].is_sign("—") || pair.iter().all(|piece| piece.is_sign("-")));
        for (at, piece) in pieces.iter().enumerate() {
            let is_count_of_lines =
                piece.term().is_some_and(|term| term.unit == Some(Meaning::Lines));
            let is_line = matches!(
                piece.meaning(),
                Some(Meaning::FirstLine | Meaning::NextLine | Meaning::LastLine)
            );
            let is_next_test = piece.meanings().contains(&Meaning::Test) && at == 0;
            let is_numbered_line = piece.term().is_some_and(|term| {
                term.unit == Some(Meaning::LineNumber)
                    && (term.formula.constant().is_some() || !counts_in(term).is_empty())
            });
            if is_line || is_count_of_lines || is_next_test || is_numbered_line {
                self.start_next();
            }
            let current = self.current();
            current.meanings.extend(piece.meanings());
            current.is_complete |=
                piece.meaning() == Some(Meaning::Given) && (at > 0 || !current.names.is_empty());
            let Some(term) = piece.term() else { continue };
            current.nouns.extend(term.formula.variables().iter().flat_map(|own| own.nouns.clone()));
            current.counts.extend(counts_in(term));
            current.is_repeated |= is_count_of_lines && term.formula.constant() != Some(1);
            let neighbours = [at.checked_sub(1).and_then(|at| pieces.get(at)), pieces.get(at + 1)];
            let is_compared = neighbours.iter().flatten().any(|piece| piece.comparison().is_some());
            let is_in_brackets =
                pieces[..at].iter().rev().take(12).find(|piece| piece.is_sign("()"));
            let is_in_brackets = is_in_brackets.is_some_and(|piece| piece.is_sign("("));
            // In `직원의 수 n명` the name is given, and counts nothing in its line.
            let is_a_count =
                |own: &&Reference| own.nouns.last().is_some_and(|noun| noun.ends_with('수'));
            if let Some(reference) =
                piece.reference().or(term.formula.as_variable().filter(is_a_count))
                && dash.is_none_or(|dash| at < dash)
                && !lists_letters
            {
                self.add_name(reference, gives && !(is_compared && is_in_brackets));
            }
        }
    }

    fn add_name(&mut self, reference: &Reference, is_given: bool) {
        let Some(Name { base: name, .. }) = &reference.name else { return };
        let is_compared = self.compared.contains(name);
        let is_meant = !reference.is_owner || reference.properties.last() == Some(&Property::Item);
        // Korean prose has words in Latin letters too.
        let is_a_word = name.chars().filter(char::is_ascii_alphabetic).count()
            > 1 + usize::from(name.ends_with(char::is_lowercase))
            && !is_compared
            && name.chars().any(|letter| letter != name.chars().next().unwrap_or(letter));
        // The rows of two tables may use the same names.
        let current = self.all.len() - 1;
        let is_new = self.seen.get(name).is_none_or(|&earlier| {
            earlier < current
                && is_given
                && self.all[earlier].is_repeated
                && self.all[current].is_repeated
        });
        if is_meant && !is_a_word && is_new && (is_given || !is_index_letter(name)) {
            self.seen.insert(name.clone(), current);
            self.current().names.push(NewName {
                name: name.clone(),
                reference: reference.clone(),
                is_given,
                is_compared,
            });
            self.current().is_complete = true;
        }
    }
}

fn counts_in(term: &Term) -> Vec<StatedCount> {
    let names =
        Vec::from_iter(term.formula.variables().into_iter().filter_map(|own| own.name.as_ref()));
    let is_plain = Some(term.formula.as_variable().is_some() || names.len() != 1);
    let (is_of_lines, is_plain) = match term.unit {
        // `N+1줄까지` is more often the number of a line than a count.
        Some(Meaning::Lines) if matches!(term.formula, Formula::Binary(Operator::Add, ..)) => {
            (true, None)
        }
        Some(Meaning::Lines) => (true, is_plain),
        Some(Meaning::LineNumber) => (true, None),
        Some(Meaning::Items | Meaning::Characters) => (false, is_plain),
        _ => {
            let counts = names.iter().filter_map(|name| name.count.clone());
            return counts
                .map(|name| StatedCount { name, is_of_lines: false, is_plain: None })
                .collect();
        }
    };
    let number = term.formula.constant().filter(|&number| number > 2 && is_plain.is_some());
    let names = names.iter().map(|name| name.base.clone()).filter(|name| !is_index_letter(name));
    names
        .chain(number.map(|number| number.to_string()))
        .map(|name| StatedCount { name, is_of_lines, is_plain })
        .collect()
}

fn compared_names(statement: &Statement) -> HashSet<String> {
    let clauses = statement.sentences.iter().flat_map(|sentence| &sentence.clauses);
    let chains = clauses.flat_map(|clause| chains(&clause.0));
    let references =
        chains.flat_map(|chain| chain.operands.concat()).flat_map(|term| term.formula.variables());
    references.filter_map(|reference| Some(reference.name.as_ref()?.base.clone())).collect()
}

fn is_index_letter(name: &str) -> bool {
    name.len() == 1 && Name::is_any_index(name)
}

/// Whether a sentence is a line of names, as in AtCoder's block below `Input`.
fn is_line_of_a_format(sentence: &Sentence) -> bool {
    let is_name = |piece: &Piece| {
        piece.reference().is_some_and(|own| own.name.is_some() && own.nouns.is_empty())
    };
    sentence.starts_a_line && sentence.pieces().all(|piece| is_name(piece) || piece.is_sign("…:"))
}

/// A kind of query as the page spells it, such as `1 i x`.
pub struct QueryForm {
    pub word: String,
    pub names: Vec<String>,
    /// Whether it heads a line that explains it.
    pub is_heading: bool,
}

pub fn query_forms(statement: &Statement) -> Vec<QueryForm> {
    let is_in_form = |c: char| c.is_ascii_alphanumeric() || "_{} ".contains(c);
    let mut forms = Vec::new();
    for sentence in
        statement.sentences.iter().filter(|sentence| sentence.section != Section::Output)
    {
        for (at, run) in sentence.text.split_inclusive(|c| !is_in_form(c)).enumerate() {
            let text = run.trim_end_matches(|c| !is_in_form(c));
            let name =
                |word: &str| word.strip_suffix("_i").unwrap_or(word).replace(['_', '{', '}'], "");
            let words = Vec::from_iter(text.split_whitespace().map(name));
            let Some((word, names)) = words.split_first() else { continue };
            let is_heading = at == 0 && sentence.starts_a_line && run.ends_with(':');
            let is_name = |name: &String| name.starts_with(|c: char| c.is_ascii_alphabetic());
            if names.iter().all(is_name) && (is_heading || !names.is_empty()) && names.len() <= 8 {
                forms.push(QueryForm { word: word.clone(), names: names.into(), is_heading });
            }
        }
    }
    forms.sort_by_key(|form| !form.is_heading);
    forms
}
