//! The Korean phrases. Spaces in them do not count. A phrase may be followed by particles, and one
//! that ends in `-` by any ending.

use super::meaning::Comparison::*;
use super::meaning::Meaning::{self, *};
use super::meaning::Property::*;
use super::meaning::{BOTH_CASES, DIGITS, LOWER_CASE, PhraseTable, UPPER_CASE};

pub const PHRASES: PhraseTable = &[
    (
        AfterBound(AtLeast),
        "이상|부터|에서부터|보다 크거나 같-|보다 같거나 크-|보다 많거나 같-|보다 작지 않-|보다 길거나 같-",
    ),
    (
        AfterBound(AtMost),
        "이하|이내|까지|보다 작거나 같-|보다 같거나 작-|보다 적거나 같-|보다 크지 않-|보다 짧거나 같-",
    ),
    (
        AfterBound(AtMost),
        "을 넘지 않-|를 넘지 않-|을 넘지 못-|를 넘지 못-|을 넘어가지 않-|를 넘어가지 않-|이 넘지 않-",
    ),
    (AfterBound(AtMost), "을 초과하지 않-|를 초과하지 않-|을 넘는 경우는 없-|를 넘는 경우는 없-"),
    (
        AfterBound(Less),
        "미만|보다 작-|보다 적-|보다 짧-|보다 빠-|보다 앞-|보다 이르-|보다 항상 작-|보다 항상 빠-",
    ),
    (
        AfterBound(Greater),
        "초과|보다 크-|보다 큰|보다 큽-|보다 많-|보다 늦-|보다 항상 크-|보다 항상 큽-",
    ),
    (AfterRange, "사이"),
    (BeforeBound(AtMost), "최대|많아야"),
    (BeforeBound(AtLeast), "최소|최소한|적어도"),
    (Property(Length), "길이|크기|자릿수|자리수|글자 수"),
    (Property(Count), "개수|갯수"),
    (Property(Item), "원소|요소|각 행|각 칸|각 열"),
    (
        Property(Height),
        "높이|행|세로 길이|세로 크기|세로|행의 개수|행의 수|행 길이|행의 길이|행의 크기",
    ),
    (Property(Width), "열|가로 길이|가로 크기|가로|열의 개수|열의 수|열 길이|열의 길이|열의 크기"),
    (Property(BothSides), "행과 열|한 변|가로와 세로|가로 세로"),
    (Property(Sum), "합|총합|합계"),
    (Property(Absolute), "절댓값|절대값"),
    (And, "그리고|및"),
    (Or, "또는|혹은|이나|이거나|거나"),
    (If, "경우|경우에는|이면|면|이라면|라면|만약|때"),
    (Example, "예를 들-|가령"),
    (Not, "않-|안 되-|안 된-|없-|아니-|아닌|아닙-|못-|경우는 없-|경우가 없-|경우도 없-"),
    (May, "수 있-|수도 있-|수가 있-|경우도 있-|경우가 있-|허용-|수 도 있-"),
    (
        Nothing,
        "공백 없이|띄어쓰기 없이|빈칸 없이|다음과 같-|아래와 같-|위와 같-|이와 같-|그림과 같-|예제와 같-|필요는 없-|제한사항 없-|제한사항이 없-|같은 식|같은 형-",
    ),
    (
        Nothing,
        "한 줄에 하나씩|한 줄에 한 개씩|한 줄씩|공백으로|공백을|공백과 함께|하나의 공백-|각|각각|각기|그|모두|총|범위|값|단|또한|즉|이는",
    ),
    (Lines, "줄|개의 줄|개 줄|개의 행|개의 각 줄"),
    (Items, "개|명|가지|종류|편|쌍|장|마리|대"),
    (Characters, "글자|자|자리|개의 글자|개의 문자"),
    (Ordinal, "번|번째|째"),
    (LineNumber, "번째 줄|째 줄"),
    (Positive, "자연수|양의 정수|양수"),
    (NotNegative, "음이 아닌 정수|음수가 아닌 정수|음이 아닌"),
    (Integer, "정수"),
    (Text, "문자열|단어|문장|문자|이름"),
    (List, "배열|수열|리스트|행렬"),
    (Index, "번호|정점|노드|인덱스"),
    (
        Edge,
        "간선|도로|케이블|회선|다리|통로|관계|경로|연결하-|연결된|잇는|친구 관계|적대 관계|이어진",
    ),
    (Test, "테스트 케이스|테스트|데이터 세트|테스트 데이터"),
    (ManyLines, "여러 줄|몇 개의 줄"),
    (All, "모든"),
    (Answer, "정답|답|결괏값|결과값"),
    (FirstLine, "첫째 줄|첫 줄|첫 번째 줄|첫 행|첫 째 줄"),
    (
        NextLine,
        "둘째 줄|두 번째 줄|셋째 줄|세 번째 줄|넷째 줄|네 번째 줄|다섯째 줄|다섯 번째 줄|다음 줄|두 째 줄",
    ),
    (LastLine, "마지막 줄|입력의 끝|입력의 마지막"),
    (NextLine, "다음|그 다음|이후|이어서|이어|이어지는|그 뒤|그 후|마지막으로"),
    (
        Given,
        "주어진다|주어집니다|주어지고|주어지며|주어지는데|주어져-|입력된다|입력되고|입력되며|입력됩니다|입력받-",
    ),
    (Given, "들어온다|들어오고|나온다|나오고|제공된다"),
    (Even, "짝수"),
    (Odd, "홀수"),
    (Multiple, "배수"),
    (Letters(LOWER_CASE), "소문자"),
    (Letters(UPPER_CASE), "대문자"),
    (Letters(BOTH_CASES), "대소문자|대, 소문자|대/소문자|대·소문자"),
    (Alphabet, "알파벳|영문자|영문|영어"),
    (Letters(DIGITS), "숫자"),
    (Letters(" "), "공백|띄어쓰기"),
    (OneOf, "중 하나|중 한-|중의 하나|이루어-|이뤄-|구성-"),
    (
        Same,
        "같-|똑같-|중복-|동일-|겹치-|겹칠|겹쳐-|두 번 이상|두 번|여러 번|여러 개|두 개 이상|둘 이상|다시 주어-",
    ),
    (
        Different,
        "서로 다-|다르-|다릅-|모두 다른|유일-|최대 한 개|최대 하나|최대 한 번|많아야 하나|많아야 한-",
    ),
    (
        Ascending,
        "오름차순으로 정렬-|오름차순 정렬-|오름차순|비내림차순|증가하는 순-|작은 것부터|짧은 것부터",
    ),
    (Descending, "내림차순으로 정렬-|내림차순 정렬-|내림차순|비오름차순|감소하는 순-|큰 것부터"),
    (Square, "정사각-"),
    (Permutation, "순열"),
    (Tree, "트리"),
    (Connected, "연결 그래프|연결되어 있-|연결돼 있-"),
    (SimpleGraph, "단순 그래프"),
    (Loop, "자기 자신|루프"),
    (
        NoCycle,
        "사이클이 없-|사이클은 없-|사이클이 존재하지 않-|사이클을 이루지 않-|사이클을 이루는 경우는 없-|순환이 없-|모순이 없-|모순은 없-",
    ),
    (
        Once,
        "하나씩|하나만|한 개씩|한 개만|한 개이-|하나이-|정확히 하나|정확히 한-|딱 하나|딱 한-|단 하나|단 한-",
    ),
    (
        AtLeastOnce,
        "하나 이상|한 개 이상|한 번 이상|한 명 이상|적어도 하나-|적어도 한-|최소 하나-|최소 한 개-|최소 한 번-|최소한 한-",
    ),
    (
        AtLeastOnce,
        "최소 하나 이상|최소 한 개 이상|최소 한 번 이상|적어도 하나 이상|적어도 한 개 이상|적어도 한 번 이상",
    ),
    (EachOnce, "한 번씩|한 번만|정확히 한 번-|딱 한 번-|단 한 번-"),
    (
        OtherCondition,
        "약수|소수|서로소|제곱수|거듭제곱|제곱꼴|실수|소수점|팰린드롬|볼록|사이클|부모|루트|대칭|인접 행렬|정렬되-|정렬된|올바른|유효-|모순-",
    ),
    (
        Explains,
        "의미-|뜻-|나타내-|나타낸-|나타냅-|나타냄|표현-|표시-|표기-|말한다|담겨-|담고|출력-|구분-|무시-",
    ),
    (Proves, "증명-|보일 수 있-"),
    (Stresses, "항상|반드시|무조건|언제나|오직|정확히|조건을 만족한-|조건에 맞는"),
    (
        Promises,
        "보장-|주어지지|입력만|경우만|경우로만|데이터만|가정해도|입력은 없-|입력으로 들어오지 않-|항상 가능-|항상 존재-",
    ),
];

/// What may follow a word, one after another. The last one gives the meaning.
pub const PARTICLES: PhraseTable = &[
    (Subject, "은|는|이|가"),
    (Of, "의"),
    (And, "와|과"),
    (Or, "이나|나|이거나|거나"),
    (If, "면|이면|라면|이라면"),
    (ClauseEnd, "고|며|이고|이며|이므로|이지만"),
    (
        Nothing,
        "을|를|에|에서|에서부터|부터|까지|로|으로|로서|도|만|인|임|일|씩|들|마다|엔|다|이다|입니다|여야|이어야|라고|이라고",
    ),
];

/// How a verb ends that is followed by another clause.
pub const CONNECTIVES: [&str; 5] = ["고", "며", "지만", "는데", "므로"];
/// The syllables before a 는 that makes a verb, and no subject.
pub const VERB_STEMS: [char; 9] = ['지', '있', '하', '되', '없', '치', '내', '잇', '오'];
/// The words for large numbers, as in `10만`.
pub const MAGNITUDES: [(&str, i128); 5] =
    [("천만", 10_000_000), ("백만", 1_000_000), ("천", 1000), ("만", 10_000), ("억", 100_000_000)];

pub fn is_hangul(letter: char) -> bool {
    ('가'..='힣').contains(&letter)
}

/// Whether a word and what follows it say that nothing else is given, as in `배열만 주어진다`.
pub fn is_all_that_is_given(word: &str, rest: &str) -> bool {
    let is_a_but = word.ends_with("지만") || word == "다만";
    word.ends_with('만')
        && !is_a_but
        && ["주어", "입력", "들어"].iter().any(|verb| rest.trim_start().starts_with(verb))
}

/// The meaning of a run of particles. `None` if it is something else.
pub fn ending(text: &str) -> Option<Meaning> {
    if text.is_empty() {
        return Some(Nothing);
    }
    // No word has so many, and trying every way to cut them would take long.
    if text.chars().count() > 6 {
        return None;
    }
    let particles =
        PARTICLES.iter().flat_map(|&(meaning, all)| all.split('|').map(move |one| (meaning, one)));
    let fitting = particles.filter(|(_, one)| text.strip_suffix(one).and_then(ending).is_some());
    fitting.max_by_key(|(_, one)| one.len()).map(|(meaning, _)| meaning)
}
