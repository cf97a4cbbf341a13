//! Parsing what is said about a thing besides its name: how many, how much, and at what Price.

use winnow::combinator::{alt, eof, not, opt, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;

use super::tokens::{Token, TokenKind, lex, trimmed, written};
use super::words::{GONE, PACKS, PORTIONS};
use crate::model::Bulk;

pub type Tokens<'t, 'a> = &'t [Token<'a>];
type Parsed<T> = winnow::Result<T, EmptyError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Feet(u128),
    Days(u128),
    /// `Pairs` are two each, and `Packs` are the bundles that a shop sells.
    Pairs,
    Packs,
    /// A suit, a flask or a pound, which is one unit.
    Portions,
}

/// What an amount is the Price of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PriceOf {
    Each,
    All,
    /// The amount follows "worth", and nothing says whether that is for each or for all.
    Worth,
    /// The amount stands alone.
    Bare,
}

#[derive(Clone, Debug)]
pub enum Fact<'t, 'a> {
    Count(u128),
    /// The final count, which overrides any other: `3 left`, `40 total`.
    Remaining(u128),
    Measure(Measure),
    /// A Price, with the tokens that state it.
    Price(Tokens<'t, 'a>, PriceOf),
    Bulk(Bulk),
    Unidentified,
    Gone(Tokens<'t, 'a>),
}

fn token<'t, 'a: 't>(
    wanted: impl Fn(&Token<'a>) -> bool,
) -> impl Parser<Tokens<'t, 'a>, (), EmptyError> {
    move |input: &mut Tokens<'t, 'a>| {
        *input = input.split_first().filter(|(first, _)| wanted(first)).ok_or(EmptyError)?.1;
        Ok(())
    }
}

fn word<'t, 'a: 't>(words: &'static [&str]) -> impl Parser<Tokens<'t, 'a>, (), EmptyError> {
    token(move |token| token.is(words))
}

fn mark<'t, 'a: 't>(marks: &'static str) -> impl Parser<Tokens<'t, 'a>, (), EmptyError> {
    token(move |token| token.is_mark(marks))
}

fn number(input: &mut Tokens<'_, '_>) -> Parsed<u128> {
    let [Token { kind: TokenKind::Number(Some(whole)), .. }, rest @ ..] = *input else {
        return Err(EmptyError);
    };
    *input = rest;
    Ok(*whole)
}

fn roughly(input: &mut Tokens<'_, '_>) -> Parsed<()> {
    let words =
        word(&["about", "approx", "approximately", "around", "roughly", "nearly", "exactly"]);
    alt((terminated(words, opt(mark("."))), mark("~≈"))).parse_next(input)
}

/// Parses `50 ft`, `14 days` or `a week`.
fn length_or_days(input: &mut Tokens<'_, '_>) -> Parsed<Measure> {
    let count = preceded(opt(roughly), alt((number, word(&["a"]).value(1)))).parse_next(input)?;
    let feet = alt((terminated(word(&["ft", "feet", "foot"]), opt(mark("."))), mark("'")));
    let measure = alt((
        feet.value(Measure::Feet(count)),
        word(&["day", "days", "day's", "days'", "day’s", "days’"]).value(Measure::Days(count)),
        word(&["week", "weeks", "week's", "weeks'", "week’s", "weeks’"])
            .value(Measure::Days(count.saturating_mul(7))),
    ));
    terminated(measure, opt(word(&["worth", "supply"]))).parse_next(input)
}

fn portion(input: &mut Tokens<'_, '_>) -> Parsed<Measure> {
    alt((
        word(&["pair", "pairs"]).value(Measure::Pairs),
        token(|token| PACKS.has_noun(&token.word)).value(Measure::Packs),
        token(|token| PORTIONS.has_noun(&token.word)).value(Measure::Portions),
    ))
    .parse_next(input)
}

fn bulk(input: &mut Tokens<'_, '_>) -> Parsed<Bulk> {
    let figure =
        || alt((token(Token::is_number), word(&["l", "light", "negligible"]), mark("-"))).take();
    let weight = (
        token(Token::is_number),
        word(&["lb", "lbs", "pound", "pounds", "kg", "oz", "g"]),
        opt(mark(".")),
    )
        .take();
    let after = preceded((word(&["bulk"]), opt(mark(":="))), figure());
    // The dash in `Idol - Bulk: 3` does not mean negligible Bulk.
    let ends = not(alt(((mark(":="), figure()).void(), token(Token::is_number), word(&["l"]))));
    let text = alt((terminated(figure(), (word(&["bulk"]), ends)), after, weight));
    let bulk = text.verify_map(|text| Bulk::from_bulk_or_weight(written(text)).ok());
    terminated(bulk, opt(word(&["each", "ea"]))).parse_next(input)
}

fn per(input: &mut Tokens<'_, '_>) -> Parsed<PriceOf> {
    let of_one = (alt((word(&["per"]), mark("/"))), opt(token(Token::is_word))).void();
    let each =
        alt((word(&["each", "ea", "apiece"]), (word(&["a"]), word(&["piece"])).void(), of_one));
    let in_all = (word(&["in"]), word(&["total", "all"])).void();
    let as_a_lot =
        (word(&["for", "as"]), word(&["the", "a"]), word(&["set", "lot", "pair", "whole"])).void();
    let all = alt((word(&["total", "altogether", "together", "combined"]), in_all, as_a_lot));
    alt((each.value(PriceOf::Each), all.value(PriceOf::All))).parse_next(input)
}

/// Parses `worth 25 gp each`, `20 gp total`, `@ 3 gp 5 sp` or `valued at a total of 60 gp`.
pub fn price<'t, 'a>(input: &mut Tokens<'t, 'a>) -> Parsed<Fact<'t, 'a>> {
    let worth = (
        opt(word(&["is", "are"])),
        word(&["worth", "valued", "appraised", "value"]),
        opt(word(&["at"])),
    );
    let keyword = alt((
        worth.value(PriceOf::Worth),
        word(&["totaling", "totalling"]).value(PriceOf::All),
        (word(&["price", "priced", "cost", "costs", "costing"]), opt(word(&["at"])))
            .value(PriceOf::Bare),
        mark("@").value(PriceOf::Each),
        mark("=").value(PriceOf::All),
    ));
    let a_total =
        opt((word(&["a"]), word(&["total", "combined"]), opt(word(&["of"]))).value(PriceOf::All));
    let money = repeat::<_, _, (), _, _>(1.., token(|token| token.amount().is_some()));
    let said = (opt(per), opt(keyword), opt(mark(":")), a_total, opt(roughly), money);
    let ((before, keyword, _, total, ..), tokens) = said.with_taken().parse_next(input)?;
    let after =
        opt(alt((per, word(&["worth", "value"]).value(PriceOf::Worth)))).parse_next(input)?;
    Ok(Fact::Price(tokens, after.or(before).or(total).or(keyword).unwrap_or(PriceOf::Bare)))
}

/// What stands before a name.
#[derive(Clone, Default)]
pub struct NamePrefix<'t, 'a> {
    pub facts: Vec<Fact<'t, 'a>>,
    /// Whether there was a count or an article.
    pub is_counted: bool,
    /// The name including its measure word, which is used if the catalog lacks the thing:
    /// `bolts of silk`.
    pub measured: Option<Tokens<'t, 'a>>,
}

pub fn name_prefix<'t, 'a>(input: &mut Tokens<'t, 'a>) -> Parsed<NamePrefix<'t, 'a>> {
    let mut prefix = NamePrefix::default();
    let unidentified =
        || opt(word(&["unidentified", "unid", "unidentifed"]).value(Fact::Unidentified));
    let count = || {
        let before = preceded(mark("×"), number);
        preceded(opt(roughly), alt((terminated(number, opt(mark("×"))), before)))
    };
    prefix.facts.extend(unidentified().parse_next(input)?);
    for _ in 0..2 {
        let start = *input;
        if let Some(extent) =
            opt(terminated(length_or_days, opt(word(&["of"])))).parse_next(input)?
        {
            prefix.facts.push(Fact::Measure(extent));
            prefix.is_counted = true;
            prefix.measured = Some(start);
        } else if !prefix.is_counted {
            let article =
                word(&["a", "an", "the", "some", "another", "his", "her", "its", "their"])
                    .value(None);
            let is_weight = bulk.parse_peek(*input).is_ok();
            let mut counted = opt(alt((count().map(Some), article)).verify(|_| !is_weight));
            if let Some(count) = counted.parse_next(input)? {
                prefix.facts.extend(count.map(Fact::Count));
                prefix.is_counted = true;
            }
        }
    }
    let start = *input;
    if let Some(measure) = opt(terminated(portion, word(&["of"]))).parse_next(input)? {
        match opt(alt((
            terminated(length_or_days, opt(word(&["of"]))).map(Fact::Measure),
            number.map(Fact::Count),
        )))
        .parse_next(input)?
        {
            Some(fact) => prefix.facts.push(fact),
            None => {
                prefix.facts.push(Fact::Measure(measure));
                prefix.measured = prefix.measured.or(Some(start));
            }
        }
    }
    let money = price
        .verify(|fact| matches!(fact, Fact::Price([first, ..], _) if first.amount().is_some()));
    if let Some((Fact::Price(tokens, per), of)) =
        opt((money, opt(word(&["of", "in"])))).parse_next(input)?
    {
        let per = if of.is_some() || per == PriceOf::Worth { PriceOf::All } else { PriceOf::Each };
        prefix.facts.push(Fact::Price(tokens, per));
    }
    prefix.facts.extend(unidentified().parse_next(input)?);
    Ok(prefix)
}

/// Parses a fact that may follow a name directly: `x2`, `worth 5 gp`, `Bulk: 1`.
pub fn trailing_fact<'t, 'a>(input: &mut Tokens<'t, 'a>) -> Parsed<Fact<'t, 'a>> {
    let times = alt((
        preceded(mark("×"), alt((length_or_days.map(Fact::Measure), number.map(Fact::Count)))),
        terminated(number, mark("×")).map(Fact::Count),
        preceded((word(&["qty", "quantity"]), opt(mark(":."))), number).map(Fact::Count),
    ));
    alt((times, price, bulk.map(Fact::Bulk), length_or_days.map(Fact::Measure))).parse_next(input)
}

/// The facts in an aside that holds nothing else: `3`, `4 sets`, `unidentified`, `x2 worth 5 gp`.
pub fn facts_in_aside<'t, 'a>(tokens: Tokens<'t, 'a>) -> Option<Vec<Fact<'t, 'a>>> {
    if tokens.first().is_some_and(|first| GONE.has(&first.word))
        && tokens.get(1).is_none_or(|next| !next.is_word() || next.is(&["to", "for", "in", "at"]))
    {
        return Some(vec![Fact::Gone(tokens)]);
    }
    let left = opt(word(&["left", "remaining", "total"]));
    let counted = (preceded(opt(roughly), number), opt(portion), left);
    let counted = counted.map(|(count, measure, left)| match (measure, left) {
        (Some(measure), _) => vec![Fact::Count(count), Fact::Measure(measure)],
        (None, Some(())) => vec![Fact::Remaining(count)],
        (None, None) => vec![Fact::Count(count)],
    });
    let unknown = alt((
        word(&["unidentified", "unid"]),
        (word(&["not"]), opt(word(&["yet"])), word(&["identified"])).void(),
    ));
    let alone =
        alt((unknown.value(Fact::Unidentified), word(&["l"]).value(Fact::Bulk(Bulk::Light))));
    let facts = terminated(
        repeat(1.., alt((trailing_fact, alone))),
        (opt(word(&["left", "remaining"])), eof),
    );
    alt((facts, terminated(counted, eof))).parse_next(&mut &*tokens).ok()
}

/// Whether the text only counts, measures or prices: `10 days`, `Price: 5 gp`.
pub fn is_fact(text: &str) -> bool {
    facts_in_aside(trimmed(&lex(text))).is_some()
}
