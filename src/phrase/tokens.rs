//! Cutting a line into words, numbers, amounts of money, marks and brackets.

use winnow::ascii::{digit1, space0, space1};
use winnow::combinator::{alt, delimited, not, opt, peek, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, one_of, take_while};

use super::words::{AFTER_MONEY, MONEY};
use crate::model::{Coin, HardLimit, Money, Refusal};
use crate::text::number::{Decimal, parse_whole};

type Lexed<T> = winnow::Result<T, EmptyError>;

/// Brackets that are nested deeper than this are treated as ordinary marks.
const DEEPEST: usize = 3;

#[derive(Clone, Debug)]
pub struct Amount {
    pub coin: Coin,
    pub worth: Result<Money, Refusal>,
}

#[derive(Clone, Debug)]
pub enum TokenKind<'a> {
    Word,
    /// A number, which is `None` if it is not whole.
    Number(Option<u128>),
    Money(Amount),
    /// Punctuation. Every dash and arrow is `-`, and every sign for "times" is `×`.
    Mark(char),
    Bracket(Vec<Token<'a>>),
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind<'a>,
    pub text: &'a str,
    /// The word in lower case. It is empty for other kinds of token.
    pub word: String,
    /// The line from here on.
    rest: &'a str,
}

impl Token<'_> {
    pub fn is(&self, words: &[&str]) -> bool {
        words.contains(&self.word.as_str())
    }

    pub fn is_mark(&self, marks: &str) -> bool {
        matches!(self.kind, TokenKind::Mark(mark) if marks.contains(mark))
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, TokenKind::Word)
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, TokenKind::Number(_))
    }

    pub fn amount(&self) -> Option<&Amount> {
        if let TokenKind::Money(amount) = &self.kind { Some(amount) } else { None }
    }

    /// Whether a thing's name may follow it: a count, an article or an amount.
    pub fn can_precede_name(&self) -> bool {
        self.is_number() || self.amount().is_some() || self.is(&["a", "an", "some", "another"])
    }

    /// A number that tells this token from the line's others.
    pub fn position(&self) -> usize {
        self.rest.len()
    }
}

/// The text of these neighbouring tokens, as it was written.
pub fn written<'a>(tokens: &[Token<'a>]) -> &'a str {
    let Some((first, last)) = tokens.first().zip(tokens.last()) else { return "" };
    &first.rest[..first.rest.len() - last.rest.len() + last.text.len()]
}

/// The amounts of money among the tokens, including those in brackets.
pub fn amounts<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<&'t Token<'a>> {
    let within = |token: &'t Token<'a>| match &token.kind {
        TokenKind::Money(_) => vec![token],
        TokenKind::Bracket(inner) => amounts(inner),
        _ => Vec::new(),
    };
    tokens.iter().flat_map(within).collect()
}

/// The tokens without the punctuation at either end.
pub fn trimmed<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let is_stray = |token: &&Token<'_>| token.is_mark(",;:.!?-&+|");
    let tokens = &tokens[tokens.iter().take_while(is_stray).count()..];
    &tokens[..tokens.len() - tokens.iter().rev().take_while(is_stray).count()]
}

pub fn lex(mut line: &str) -> Vec<Token<'_>> {
    tokens(&mut line, 0)
}

/// Reads tokens to the end of the line, or to the closing bracket if they are inside one.
fn tokens<'a>(input: &mut &'a str, depth: usize) -> Vec<Token<'a>> {
    let mut all: Vec<Token<'a>> = Vec::new();
    loop {
        *input = input.trim_start();
        let rest = *input;
        let kind = match rest.chars().next() {
            None => return all,
            Some(')' | ']') if depth > 0 => {
                *input = &rest[1..];
                return all;
            }
            Some('(' | '[') if depth < DEEPEST => {
                *input = &rest[1..];
                TokenKind::Bracket(tokens(input, depth + 1))
            }
            Some(_) => {
                // `Crown of Gold: 2` is not 2 gold.
                let may_label = all.last().is_none_or(|last| {
                    last.is_mark(",;:|/-") || last.amount().is_some() || MONEY.has(&last.word)
                });
                let labelled = labelled_money.verify(|_| may_label);
                let Ok(kind) =
                    alt((alt((money, labelled)).map(TokenKind::Money), plain)).parse_next(input)
                else {
                    return all;
                };
                kind
            }
        };
        let text = rest[..rest.len() - input.len()].trim_end();
        let word = match kind {
            TokenKind::Word if text.ends_with('/') => "with".into(),
            TokenKind::Word => text.to_lowercase(),
            _ => String::new(),
        };
        all.push(Token { kind, text, word, rest });
    }
}

fn plain<'a>(input: &mut &'a str) -> Lexed<TokenKind<'a>> {
    const UNITS: [&str; 14] = [
        "x", "ft", "feet", "foot", "lb", "lbs", "kg", "oz", "l", "bulk", "day", "days", "week",
        "weeks",
    ];
    let unit = || letters.verify(|word: &str| UNITS.contains(&word.to_lowercase().as_str()));
    let alone = not(alt((one_of(char::is_alphanumeric).void(), joint)));
    let number = terminated(digits, alt((alone, (opt('-'), peek(unit())).void())));
    let times = terminated(one_of(['x', 'X']), not(alt((letters.void(), joint))));
    let mark = any.map(|mark| match mark {
        '–' | '—' | '−' | '→' => '-',
        '*' => '×',
        '’' | '′' => '\'',
        mark => mark,
    });
    alt((
        number.map(|text| TokenKind::Number(parse_whole(text))),
        number_in_words.map(|count| TokenKind::Number(Some(count))),
        times.value(TokenKind::Mark('×')),
        alt(("w/", "W/", word)).value(TokenKind::Word),
        alt(("->", "=>", "--")).value(TokenKind::Mark('-')),
        mark.map(TokenKind::Mark),
    ))
    .parse_next(input)
}

fn letters<'a>(input: &mut &'a str) -> Lexed<&'a str> {
    take_while(1.., char::is_alphabetic).parse_next(input)
}

/// Parses the mark that holds `3rd-rank`, `Ann's` or `3/5` together.
fn joint(input: &mut &str) -> Lexed<()> {
    let in_words = (one_of(['-', '‑', '\'', '’', '_']), peek(one_of(char::is_alphanumeric)));
    alt((in_words.void(), ('/', peek(digit1)).void())).parse_next(input)
}

fn word<'a>(input: &mut &'a str) -> Lexed<&'a str> {
    let part = || take_while(1.., char::is_alphanumeric);
    let plus = opt(('+', peek(digit1)));
    let possessive = opt((one_of(['\'', '’']), peek(space1)));
    (plus, part(), repeat::<_, _, (), _, _>(0.., (joint, part())), possessive)
        .take()
        .parse_next(input)
}

fn digits<'a>(input: &mut &'a str) -> Lexed<&'a str> {
    let groups = repeat::<_, _, (), _, _>(0.., (one_of([',', '.', '_', '\'']), digit1));
    (digit1, groups).take().parse_next(input)
}

/// Parses `three`, `twenty-five`, `half a dozen` or `two hundred and fifty`.
fn number_in_words(input: &mut &str) -> Lexed<u128> {
    #[rustfmt::skip]
    const SMALL: [&str; 27] = [
        "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
        "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety",
    ];
    // Few words are numbers, so rule the others out quickly.
    let first = peek(letters).parse_next(input)?;
    if !SMALL.iter().chain(&["a", "half"]).any(|number| number.eq_ignore_ascii_case(first)) {
        return Err(EmptyError);
    }
    let said = |wanted: &'static str| {
        letters.verify(move |letters: &str| letters.eq_ignore_ascii_case(wanted))
    };
    let small = || {
        letters.verify_map(|word| {
            let nth =
                SMALL.iter().position(|number| number.eq_ignore_ascii_case(word))? as u128 + 1;
            Some(if nth > 20 { (nth - 18) * 10 } else { nth })
        })
    };
    let under_a_hundred = || {
        let unit = preceded(one_of(['-', ' ']), small().verify(|&unit| unit < 10));
        let tens = (small().verify(|&tens| tens >= 20), unit).map(|(tens, unit)| tens + unit);
        alt((tens, small()))
    };
    let scale =
        || alt((said("dozen").value(12), said("hundred").value(100), said("thousand").value(1000)));
    let more = preceded((' ', opt((said("and"), ' '))), under_a_hundred());
    let scaled = (alt((under_a_hundred(), said("a").value(1))), ' ', scale());
    let scaled = scaled.map(|(count, _, scale): (u128, _, u128)| count * scale);
    let hundreds = (scaled, opt(more)).map(|(scaled, more)| scaled + more.unwrap_or(0));
    let half = (opt((said("a"), ' ')), said("half"), one_of([' ', '-']), opt("a "), said("dozen"));
    terminated(alt((half.value(6), hundreds, under_a_hundred())), not(joint)).parse_next(input)
}

/// Parses a coin's name, and says whether it can only mean the coin. `silver` may be what a dagger
/// is made of.
fn coin(input: &mut &str) -> Lexed<(Coin, bool)> {
    let is_piece = |word: &str| {
        ["piece", "pieces", "coin", "coins", "pcs"]
            .iter()
            .any(|coin_word| coin_word.eq_ignore_ascii_case(word))
    };
    let (word, coin) = terminated(letters, not(('-', letters)))
        .verify_map(|word| Some((word, Coin::named(word)?)))
        .parse_next(input)?;
    let pieces = opt((space1, letters.verify(is_piece))).parse_next(input)?;
    Ok((coin, word.len() <= 3 || coin == Coin::Credit || pieces.is_some()))
}

fn amount(coin: Coin, number: Result<Decimal, String>, times: u128, text: &str) -> Amount {
    let exact = number.and_then(|number| {
        number
            .times_exactly(coin.worth() * times)
            .ok_or(format!("\"{text}\" is finer than any coin"))
    });
    Amount {
        coin,
        worth: exact.map_err(Refusal::new).and_then(|cp| HardLimit::Price.validate(cp).map(Money)),
    }
}

/// Parses `12 gp`, `1 200gp`, `2k gp`, `150g` or `fifty gold`.
fn money(input: &mut &str) -> Lexed<Amount> {
    let start = *input;
    let has_plus = opt('+').parse_next(input)?.is_some();
    let spaced = (digit1, repeat::<_, _, (), _, _>(1..5, (' ', digit1))).take();
    let figures =
        alt((spaced.verify(|text| parse_whole(text).is_some()), digits, ('.', digit1).take()));
    let number =
        alt((figures.map(Decimal::parse), number_in_words.map(|count| Ok(Decimal::whole(count)))))
            .parse_next(input)?;
    let thousands = opt(terminated(one_of(['k', 'K']), space1)).parse_next(input)?;
    let short = terminated('g', not(one_of(char::is_alphanumeric))).value((Coin::Gp, true));
    let (coin, is_sure) = alt((preceded(space0, coin), short)).parse_next(input)?;

    let mut following = input.split_whitespace().map(str::to_lowercase);
    let is_money = match following.next().filter(|next| next.starts_with(char::is_alphabetic)) {
        _ if is_sure => true,
        _ if has_plus => false,
        // `2 gold and ivory combs` is not money.
        Some(next) if next == "and" => {
            let is_many = number.as_ref().is_ok_and(|number| number.times(1) > 9);
            is_many
                || following
                    .next()
                    .is_some_and(|next| lex(&next).iter().any(Token::can_precede_name))
        }
        Some(next) => AFTER_MONEY.has(next.trim_end_matches(|c: char| !c.is_alphabetic())),
        None => true,
    };
    let times = if thousands.is_some() { 1000 } else { 1 };
    let text = &start[..start.len() - input.len()];
    is_money.then(|| amount(coin, number, times, text)).ok_or(EmptyError)
}

/// Parses an amount that follows its coin: `Gold: 120`, `GP 120`, `Gold pieces (gp) x120`.
fn labelled_money(input: &mut &str) -> Lexed<Amount> {
    let (named, _) = coin.parse_next(input)?;
    let again = opt((space0, '(', letters, ')'));
    let sign = opt(one_of([':', '=', 'x', '×', '-', '–', '—']));
    let bare = preceded((sign, space0), digits);
    let number =
        preceded((again, space0), alt((bare, delimited('(', digits, ')')))).parse_next(input)?;
    // In `GP 5 SP 3` a coin follows, with a number of its own.
    let next_label = (
        coin,
        space0,
        opt(':'),
        space0,
        digits,
        not((space0, coin, not((space0, opt(':'), space0, digit1)))),
    );
    let ends = alt((next_label.void(), not(alt((one_of(char::is_alphanumeric).void(), joint)))));
    peek((space0, ends)).parse_next(input)?;
    Ok(amount(named, Decimal::parse(number), 1, number))
}
