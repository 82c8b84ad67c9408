//! Tells an item of a list, such as `A_1` in `A_1, …, A_N`, from a value of its own, such as `x1`.

use super::meaning::{Comparison, Meaning};
use super::tokens::{Name, Token};
use std::collections::HashSet;

/// The most tokens in brackets that are taken for an aside.
const LONGEST_ASIDE: usize = 8;

impl Name {
    /// Whether an index stands for any item, as `i` does.
    pub fn is_any_index(index: &str) -> bool {
        index.starts_with(['i', 'j'])
    }
}

/// The sentences with each run of items as one name, and with every other index as part of its name.
pub fn gather(sentences: Vec<Vec<Token>>, parameters: &[String]) -> Vec<Vec<Token>> {
    let mut sentences: Vec<Vec<Token>> = sentences
        .into_iter()
        .map(without_dots)
        .map(with_bounds_attached)
        .map(|tokens| without_asides(tokens, parameters))
        .map(with_clause_ends)
        .collect();
    let names = || {
        sentences.iter().flatten().filter_map(|token| match token {
            Token::Name(name) => Some(name),
            _ => None,
        })
    };
    let bare: HashSet<String> =
        names().filter(|name| name.indices.is_empty()).map(|name| name.base.clone()).collect();
    let is_of_a_list = |name: &&Name| {
        name.base.len() > 1 && !name.indices.is_empty()
            || name.indices.iter().any(|index| Name::is_any_index(index))
    };
    let lists: HashSet<String> =
        names().filter(is_of_a_list).map(|name| name.base.clone()).collect();

    for token in sentences.iter_mut().flatten() {
        let Token::Name(name) = token else { continue };
        let is_lost_index =
            |(base, index): &(&str, &str)| lists.contains(*base) && bare.contains(*index);
        if let Some((base, index)) = name.base.split_at_checked(1).filter(is_lost_index) {
            (name.base, name.indices) = (base.into(), vec![index.into()]);
        }
        if !lists.contains(&name.base) {
            name.base.extend(name.indices.drain(..));
        } else if let Some(count) = name.indices.last().and_then(|index| counting_name(index)) {
            name.count.get_or_insert(count);
        }
    }
    sentences
}

/// The tokens without the brackets that only say a word again, as in `세로(행) 길이`. A value's name
/// in such brackets stays, as in `표(board)의 크기`.
fn without_asides(tokens: Vec<Token>, parameters: &[String]) -> Vec<Token> {
    let is_of_a_value = |name: &Name| {
        parameters.contains(&name.base) || parameters.is_empty() && name.base.len() <= 2
    };
    let mut kept: Vec<Token> = Vec::new();
    for token in tokens {
        let opening =
            kept.iter().rev().take(LONGEST_ASIDE).position(|own| *own == Token::Sign('('));
        let Some(start) =
            opening.filter(|_| token == Token::Sign(')')).map(|inside| kept.len() - 1 - inside)
        else {
            kept.push(token);
            continue;
        };
        let follows_a_noun = kept[..start].last().is_some_and(is_noun);
        match &kept[start + 1..] {
            [Token::Name(name)] if follows_a_noun && is_of_a_value(name) => _ = kept.remove(start),
            [Token::Name(_)] if follows_a_noun => kept.truncate(start),
            [Token::Sign('='), words @ ..] | words if words.iter().all(is_noun) => {
                kept.truncate(start)
            }
            _ => kept.push(token),
        }
    }
    kept
}

/// The tokens with `T (≤ 10` as `T ≤ 10`.
fn with_bounds_attached(tokens: Vec<Token>) -> Vec<Token> {
    let mut kept = Vec::new();
    for token in tokens {
        if let ([.., Token::Name(_), Token::Sign('(')], Token::Sign('≤' | '<')) =
            (&kept[..], &token)
        {
            kept.pop();
        }
        kept.push(token);
    }
    kept
}

fn is_noun(token: &Token) -> bool {
    use Meaning::{Edge, Index, List, Of, Property, Text};
    matches!(
        token,
        Token::Word(_) | Token::Phrase(Of | Property(_) | Text | List | Index | Edge, _)
    )
}

/// `… and may have loops` starts a clause of its own, so that `may` holds for that alone.
fn with_clause_ends(mut tokens: Vec<Token>) -> Vec<Token> {
    for at in 1..tokens.len() {
        if tokens[at].means(Meaning::May)
            && (tokens[at - 1].means(Meaning::And) || tokens[at - 1] == Token::Sign(','))
        {
            tokens[at - 1] = Token::Phrase(Meaning::ClauseEnd, String::new());
        }
    }
    tokens
}

/// The name in an index such as `N-1`.
fn counting_name(index: &str) -> Option<String> {
    let name: String = index.chars().filter(char::is_ascii_alphabetic).collect();
    (!name.is_empty() && !Name::is_any_index(&name)).then_some(name)
}

/// The tokens with `A1, A2, …, AN` as one name, and with `A1 < … < AN` as `A_i < A_j`.
fn without_dots(tokens: Vec<Token>) -> Vec<Token> {
    let is_separator = |token: &Token| match token {
        Token::Sign(sign) => *sign == ',' || Comparison::of_sign(*sign).is_some(),
        _ => false,
    };
    let mut kept: Vec<Token> = Vec::new();
    let mut rest = &tokens[..];
    while let [token, after @ ..] = rest {
        rest = after;
        let first = kept.iter().rev().take(2).find(|token| !is_separator(token));
        let gap = usize::from(after.first().is_some_and(is_separator));
        let (Token::Sign('…'), Some(Token::Name(first)), Some(Token::Name(last))) =
            (token, first.cloned(), after.get(gap))
        else {
            kept.push(token.clone());
            continue;
        };
        let Some(lost_index) =
            last.base.strip_prefix(&first.base).filter(|_| !first.indices.is_empty())
        else {
            kept.push(token.clone());
            continue;
        };
        let is_item = |token: &Token| matches!(token, Token::Name(name) if name.base == first.base && !name.indices.is_empty());
        let run =
            kept.iter().rev().take_while(|token| is_item(token) || is_separator(token)).count();
        let start = (kept.len() - run..kept.len()).find(|&at| is_item(&kept[at]));
        kept.truncate(start.unwrap_or(kept.len()));

        let count = counting_name(last.indices.last().map_or(lost_index, String::as_str));
        let item = |index: &str| {
            Token::Name(Name {
                base: first.base.clone(),
                indices: vec![index.into()],
                count: count.clone(),
            })
        };
        kept.push(item("i"));
        if gap == 1 && after[0] != Token::Sign(',') {
            kept.extend([after[0].clone(), item("j")]);
        }
        rest = &after[gap + 1..];
    }
    kept
}
