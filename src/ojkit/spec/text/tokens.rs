//! Cuts a sentence into numbers, names, signs and phrases.

use super::korean::{CONNECTIVES, MAGNITUDES, VERB_STEMS, ending, is_hangul};
use super::meaning::Meaning;
use super::{english, korean};
use crate::spec::shape::Kind;

/// The most bytes between two quotes.
const LONGEST_QUOTE: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(i128),
    Name(Name),
    Sign(char),
    Quoted(String),
    /// A word that no table has, without its particles.
    Word(String),
    Phrase(Meaning, String),
}

/// The name of a value, such as `N`, `a_i` or `board[i][0]`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Name {
    pub base: String,
    pub indices: Vec<String>,
    /// The name that counts its items, as `N` does in `A_1, …, A_N`.
    pub count: Option<String>,
}

impl Token {
    pub fn meaning(&self) -> Option<Meaning> {
        if let Token::Phrase(meaning, _) = self { Some(*meaning) } else { None }
    }

    pub fn means(&self, meaning: Meaning) -> bool {
        self.meaning() == Some(meaning)
    }
}

pub fn of(sentence: &str, parameters: &[String]) -> Vec<Token> {
    let is_korean = sentence.contains(is_hangul);
    let mut lexer = Lexer { rest: sentence, tokens: Vec::new(), parameters, is_korean };
    let mut previous = ' ';
    while let Some(letter) = lexer.rest.chars().next() {
        let before = lexer.rest;
        match letter {
            _ if letter.is_whitespace() => _ = lexer.take(letter.len_utf8()),
            's' if previous == '\'' => _ = lexer.take(1),
            _ if letter.is_ascii_digit() => lexer.number(),
            _ if letter.is_ascii_alphabetic() => lexer.latin(previous.is_ascii_digit()),
            _ if is_hangul(letter) => lexer.hangul(previous),
            _ if letter.is_alphabetic() => {
                let word = lexer.take_while(char::is_alphabetic);
                lexer.tokens.push(Token::Word(word.into()));
            }
            _ => lexer.quote_or_sign(letter, previous),
        }
        let taken = &before[..before.len() - lexer.rest.len()];
        if korean::is_all_that_is_given(taken, lexer.rest) {
            lexer.push_phrase(Meaning::Promises, "");
        }
        previous = taken.chars().next_back().unwrap_or(' ');
    }
    lexer.tokens
}

struct Lexer<'a> {
    rest: &'a str,
    tokens: Vec<Token>,
    parameters: &'a [String],
    is_korean: bool,
}

impl<'a> Lexer<'a> {
    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        taken
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.len() - self.rest.trim_start_matches(is_wanted).len())
    }

    fn push_phrase(&mut self, meaning: Meaning, text: &str) {
        if meaning != Meaning::Nothing {
            self.tokens.push(Token::Phrase(meaning, text.replace(' ', "").to_lowercase()));
        }
    }

    fn quote_or_sign(&mut self, letter: char, previous: char) {
        self.take(letter.len_utf8());
        let is_opening = ['"', '\''].contains(&letter) && !previous.is_ascii_alphanumeric();
        let mut inside =
            self.rest.char_indices().take_while(|&(at, _)| is_opening && at <= LONGEST_QUOTE);
        let Some((length, _)) = inside.find(|&(at, own)| at > 0 && own == letter) else {
            return self.tokens.push(Token::Sign(letter));
        };
        let text = self.take(length);
        self.take(1);
        self.tokens.push(Kind::Time.read(text).map_or(Token::Quoted(text.into()), Token::Number));
    }

    fn number(&mut self) {
        if let Some(time) = self.rest.get(..5).and_then(|text| Kind::Time.read(text)) {
            self.take(5);
            return self.tokens.push(Token::Number(time));
        }
        let is_digit = |c: char| c.is_ascii_digit();
        let mut digits = self.take_while(is_digit).to_owned();
        let may_have_groups = digits.len() <= 3;
        while let Some(after) = self.rest.strip_prefix([',', ' ']).filter(|_| may_have_groups)
            && after.len() - after.trim_start_matches(is_digit).len() == 3
            && (self.rest.starts_with(',') || after.starts_with('0'))
        {
            digits += &self.take(4)[1..];
        }
        let follows = |mark: char| {
            self.rest.strip_prefix(mark).is_some_and(|rest| rest.starts_with(is_digit))
        };
        if follows('.') {
            self.take(1);
            let fraction = self.take_while(is_digit);
            // `6.4 × 10^7` is whole, unlike most numbers with a point.
            let power = self
                .rest
                .trim_start()
                .strip_prefix('×')
                .and_then(|rest| rest.trim_start().strip_prefix("10^"));
            let whole = power.and_then(|rest| {
                format!("{digits}.{fraction}e{}", rest.get(..1)?).parse::<f64>().ok()
            });
            let Some((whole, rest)) =
                whole.zip(power).filter(|(_, rest)| !rest[1..].starts_with(is_digit))
            else {
                return self.tokens.push(Token::Word(format!("{digits}.{fraction}")));
            };
            self.rest = &rest[1..];
            return self.tokens.push(Token::Number(whole as i128));
        }
        let has_exponent = follows('e');
        self.tokens.push(digits.parse().map_or(Token::Word(digits), Token::Number));
        if has_exponent {
            self.take(1);
            self.tokens.extend([Token::Sign('×'), Token::Number(10), Token::Sign('^')]);
        } else if let Some(&(word, factor)) =
            MAGNITUDES.iter().find(|(word, _)| self.rest.starts_with(word))
            && !self.rest[word.len()..].starts_with(['으', '큼'])
            && !self.rest[word.len()..].trim_start().starts_with(['주', '있', '존', '입'])
        {
            self.take(word.len());
            self.tokens.extend([Token::Sign('×'), Token::Number(factor)]);
        }
    }

    /// A name, an English phrase or an English word.
    fn latin(&mut self, follows_a_digit: bool) {
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let word = &self.rest[..self.rest.len() - self.rest.trim_start_matches(is_in_name).len()];
        let is_parameter = self.parameters.iter().any(|parameter| parameter == word);
        if !is_parameter && follows_a_digit && ["kg", "cm", "mm", "km", "nm"].contains(&word) {
            self.take(word.len());
            return self.push_phrase(Meaning::OtherUnit, word);
        }
        // A function's page writes the size of a grid as `N x N`.
        let follows_a_name = matches!(self.tokens.last(), Some(Token::Name(_)));
        if !self.parameters.is_empty() && !is_parameter && word == "x" && follows_a_name {
            self.take(1);
            return self.tokens.push(Token::Sign('×'));
        }
        if is_parameter || self.is_name(word) {
            if follows_a_digit {
                self.tokens.push(Token::Sign('×'));
            }
            let name = self.name(word, is_parameter);
            return self.tokens.push(Token::Name(name));
        }
        let phrases = english::PHRASES
            .iter()
            .flat_map(|&(meaning, all)| all.split('|').map(move |one| (meaning, one)));
        let fitting = phrases.filter(|(_, phrase)| {
            self.rest.get(..phrase.len()).is_some_and(|start| start.eq_ignore_ascii_case(phrase))
                && !self.rest[phrase.len()..].starts_with(is_in_name)
        });
        match fitting.max_by_key(|(_, phrase)| phrase.len()) {
            Some((meaning, phrase)) => {
                self.take(phrase.len());
                self.push_phrase(meaning, phrase);
            }
            None => {
                self.take(word.len());
                self.tokens.push(Token::Word(word.into()));
            }
        }
    }

    /// Whether the next word names a value, where it might be one of English.
    fn is_name(&self, word: &str) -> bool {
        let after = self.rest[word.len()..].trim_start();
        let is_comparison = |c: char| "≤≥<>=≠…".contains(c);
        let follows_a_sign = match self.tokens[..] {
            [.., Token::Sign(sign), Token::Sign(',')] | [.., Token::Sign(sign)] => {
                is_comparison(sign)
            }
            _ => false,
        };
        let next_word = after.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        let is_article = ["a", "A", "I"].contains(&word)
            && next_word.len() > 2
            && !["and", "are"].contains(&next_word);
        match word.as_bytes() {
            _ if ["min", "max", "frac", "return"].contains(&word) => false,
            _ if self.is_korean => true,
            [_] => !is_article || follows_a_sign,
            [_, b'i' | b'j'] => true,
            _ => {
                word.contains(|c: char| !c.is_ascii_alphabetic())
                    || word.len() <= 3 && !word.contains(char::is_lowercase)
                    || word.len() <= 3 && follows_a_sign
                    || after.starts_with(is_comparison)
            }
        }
    }

    fn name(&mut self, word: &str, is_parameter: bool) -> Name {
        self.take(word.len());
        let is_lost_index =
            |index: &str| ["i", "j", "ij"].contains(&index) || index.parse::<u8>().is_ok();
        let (base, index) = match word.split_once('_') {
            _ if is_parameter => (word, ""),
            Some((base, index)) if index.len() <= 2 => (base, index),
            _ if is_lost_index(&word[1..]) => word.split_at(1),
            _ => (word, ""),
        };
        let mut indices = Vec::from_iter((!index.is_empty()).then(|| index.to_owned()));
        while let Some(index) = self.bracketed_index(word.ends_with('_')) {
            indices.extend(index.split(',').map(|index| index.replace(' ', "")));
        }
        let primes = if self.rest.starts_with("'s") {
            ""
        } else {
            self.take_while(|c| c == '\'' || c == '′')
        };
        Name { base: format!("{base}{primes}"), indices, count: None }
    }

    /// The inside of `[i]`, `(i)` or `{i}`, if that follows.
    fn bracketed_index(&mut self, follows_underscore: bool) -> Option<&'a str> {
        let closing = match self.rest.chars().next()? {
            '[' => ']',
            '{' if follows_underscore => '}',
            '(' if self.rest.starts_with("(i)") => ')',
            _ => return None,
        };
        let (end, _) = self.rest.char_indices().take(12).find(|&(_, letter)| letter == closing)?;
        Some(&self.take(end + 1)[1..end])
    }

    /// A Korean phrase or word with its particles. `previous` is the character before it.
    fn hangul(&mut self, previous: char) {
        let follows_a_value = matches!(
            self.tokens.last(),
            Some(Token::Name(_) | Token::Number(_) | Token::Sign(')'))
        );
        let is_attached = follows_a_value || previous != ' ' && !is_hangul(previous);
        let word = &self.rest[..word_length(self.rest, 1)];
        let phrase = korean_phrase(self.rest, &|_| true);
        let is_comparison = matches!(phrase, Some((Meaning::AfterBound(_), ..)));
        if is_attached
            && !is_comparison
            && let Some(particle) = ending(word)
        {
            self.take(word.len());
            return self.push_phrase(particle, "");
        }
        if let Some((meaning, stem, particle)) = phrase {
            let text = self.take(stem);
            self.take(word_length(self.rest, 0));
            self.push_phrase(meaning, text);
            return self.push_phrase(particle, "");
        }
        self.take(word.len());
        let cuts = word.char_indices().skip(1).map(|(at, _)| word.split_at(at)).chain([(word, "")]);
        let (noun, particle) = cuts
            .filter_map(|(noun, rest)| Some((noun, ending(rest)?)))
            .next()
            .unwrap_or((word, Meaning::Nothing));
        let is_verb = word.strip_suffix('는').is_some_and(|stem| stem.ends_with(VERB_STEMS));
        if previous.is_ascii_alphanumeric() {
            self.push_phrase(Meaning::OtherUnit, noun);
        } else if noun == "수" && self.tokens.last().is_some_and(|last| last.means(Meaning::Of)) {
            self.push_phrase(Meaning::Property(super::Property::Count), noun);
        } else {
            self.tokens.push(Token::Word(noun.into()));
        }
        self.push_phrase(
            if is_verb { Meaning::Nothing } else { verb_ending(word).unwrap_or(particle) },
            "",
        );
    }
}

/// The bytes of the Hangul at the start of a text, up to any comparison after the first few letters.
fn word_length(text: &str, letters_at_least: usize) -> usize {
    let is_comparison = |meaning| matches!(meaning, Meaning::AfterBound(_));
    let is_end = |&(at, letter): &(usize, char)| {
        !is_hangul(letter) || korean_phrase(&text[at..], &is_comparison).is_some()
    };
    text.char_indices().skip(letters_at_least).find(is_end).map_or(text.len(), |(at, _)| at)
}

/// The longest Korean phrase at the start of a text: its meaning, its bytes and its ending's meaning.
fn korean_phrase(
    text: &str,
    is_wanted: &dyn Fn(Meaning) -> bool,
) -> Option<(Meaning, usize, Meaning)> {
    let rows = korean::PHRASES.iter().filter(|(meaning, _)| is_wanted(*meaning));
    let phrases = rows.flat_map(|&(meaning, all)| all.split('|').map(move |one| (meaning, one)));
    let fitting = phrases.filter_map(|(meaning, phrase)| {
        let mut letters = phrase.trim_end_matches('-').chars().filter(|&letter| letter != ' ');
        let rest = letters
            .try_fold(text, |rest, letter| rest.trim_start_matches(' ').strip_prefix(letter))?;
        let stem = text.len() - rest.len();
        let length = match meaning {
            Meaning::AfterBound(_) => rest.len() - rest.trim_start_matches(is_hangul).len(),
            _ => word_length(rest, 0),
        };
        let of_verb = verb_ending(&text[..stem + length]);
        let particle = match phrase.ends_with('-') {
            true => of_verb.unwrap_or(Meaning::Nothing),
            false => {
                of_verb.or(ending(&rest[..length])).filter(|_| ending(&rest[..length]).is_some())?
            }
        };
        Some((meaning, stem, particle))
    });
    fitting.max_by_key(|&(_, stem, _)| stem)
}

fn verb_ending(word: &str) -> Option<Meaning> {
    if word.chars().count() > 1 && CONNECTIVES.iter().any(|connective| word.ends_with(connective)) {
        Some(Meaning::ClauseEnd)
    } else {
        (word.chars().count() > 2 && word.ends_with('면')).then_some(Meaning::If)
    }
}
