//! One thing: what leads its name, the name, and the asides after it.

use winnow::Parser;

use super::facts::{self, Fact, Measure, Per, Tokens};
use super::tokens::{Kind, Token, amounts, trimmed, written};
use super::words::{MONEY, PREPOSITIONS, PURSES};
use super::{Grammar, Piece, Price, Reading, name};
use crate::model::{Coin, Game, Money, Supply};
use crate::text::name::{key, unbracketed};
use crate::text::number::{counted, grouped};

/// A thing's tokens, sorted.
#[derive(Default)]
struct Parts<'t, 'a> {
    head: Tokens<'t, 'a>,
    /// What is in brackets or after a mark, and is no fact.
    asides: Vec<Tokens<'t, 'a>>,
    facts: Vec<Fact<'t, 'a>>,
}

impl<'t, 'a> Parts<'t, 'a> {
    fn of(tokens: Tokens<'t, 'a>) -> Self {
        let (mut parts, mut start, mut at) = (Self::default(), 0, 0);
        while let Some(token) = tokens.get(at) {
            let is_head = parts.head.is_empty();
            let fact = facts::trailing.parse_peek(&tokens[at..]).ok().filter(|(rest, fact)| {
                let ends = rest.first().is_none_or(|next| !next.is_word());
                match fact {
                    _ if is_head && at == start => false,
                    Fact::Price(_, Per::Bare) if at > start => {
                        is_head && ends && !PREPOSITIONS.has(&tokens[at - 1].word)
                    }
                    Fact::Price(_, Per::Bare) => ends,
                    Fact::Price(..) => true,
                    Fact::Count(_) => is_head || at == start,
                    _ => ends && (is_head || at == start),
                }
            });
            let next = tokens.get(at + 1);
            let end = match (&token.kind, fact) {
                (_, Some((rest, fact))) => {
                    parts.close(&tokens[start..at]);
                    parts.facts.push(fact);
                    tokens.len() - rest.len()
                }
                // `Silver (Low-Grade) Dagger`
                (Kind::Bracket(inner), _) if !(is_head && is_amid(inner, &tokens[at + 1..])) => {
                    parts.close(&tokens[start..at]);
                    inner.split(|own| own.is_mark(",;")).for_each(|aside| parts.aside(aside));
                    at + 1
                }
                (Kind::Mark(',' | ';' | ':' | '-' | '|'), _) if next.is_some() => {
                    parts.close(&tokens[start..at]);
                    at + 1
                }
                _ => {
                    at += 1;
                    continue;
                }
            };
            (start, at) = (end, end);
        }
        parts.close(&tokens[start..]);
        parts
    }

    fn close(&mut self, run: Tokens<'t, 'a>) {
        if self.head.is_empty() { self.head = trimmed(run) } else { self.aside(run) }
    }

    fn aside(&mut self, tokens: Tokens<'t, 'a>) {
        let tokens = trimmed(tokens);
        // `lesser x3`, `a gift worth 5 gp`
        let starts = (0..tokens.len()).filter(|&at| {
            at == 0 || tokens[at].is_mark("×") || tokens[at].is(&["worth", "valued"])
        });
        let (words, facts) = starts
            .take(3)
            .find_map(|at| Some((&tokens[..at], facts::aside(&tokens[at..])?)))
            .unwrap_or((tokens, Vec::new()));
        self.asides.extend(Some(words).filter(|words| !words.is_empty()));
        self.facts.extend(facts);
    }
}

/// Whether a bracket has more of the name after it.
fn is_amid(inner: Tokens<'_, '_>, after: Tokens<'_, '_>) -> bool {
    after.first().is_some_and(|next| next.is_word() && !PREPOSITIONS.has(&next.word))
        && facts::aside(inner).is_none()
        && facts::trailing.parse_peek(after).is_err()
}

/// The amounts among the tokens that are this game's money.
pub fn money<'t>(
    tokens: Tokens<'t, '_>,
    game: Game,
) -> impl Iterator<Item = (usize, Coin, Money)> + 't {
    amounts(tokens).into_iter().filter_map(move |token| {
        let amount = token.amount().filter(|amount| Game::of(amount.coin) == game)?;
        Some((token.place(), amount.coin, amount.worth.clone().ok()?))
    })
}

/// Each amount as a pile of its coin, and smaller ones for a fraction. An amount of 0 is an empty pile.
fn piles(tokens: Tokens<'_, '_>, game: Game) -> Vec<Piece> {
    let piles = money(tokens, game).flat_map(|(place, coin, worth)| {
        let none = (worth == Money::ZERO).then_some((coin, 0));
        let piles = worth.in_coins(game, coin).into_iter().chain(none);
        piles.map(move |(coin, count)| Piece { amounts: vec![place], ..Piece::coins(coin, count) })
    });
    piles.collect()
}

/// `12 gp 3 sp`, `200 gp in loose coins`, `50 gp from the mayor`.
fn coins(tokens: Tokens<'_, '_>, game: Game) -> Option<Reading> {
    let is_filler = |token: &&Token<'_>| {
        matches!(token.kind, Kind::Mark(_))
            || MONEY.has(&token.word)
            || token.is(&["about", "roughly", "another"])
    };
    let (label, tokens) = tokens.split_at(tokens.iter().take_while(is_filler).count());
    let is_labelled = label.iter().any(|own| MONEY.has(&own.word) && !PURSES.has(&own.word));
    match tokens {
        // `Coins (350 gp, 4 sp)`
        [Token { kind: Kind::Bracket(inner), .. }] if is_labelled && !amounts(inner).is_empty() => {
            let is_money =
                |own: &Token<'_>| own.amount().is_some() || own.is_mark(",;") || own.is(&["and"]);
            return inner
                .iter()
                .all(is_money)
                .then(|| Reading { pieces: piles(inner, game), ..Reading::default() });
        }
        // `Money: 350`
        [Token { kind: Kind::Number(Some(count)), .. }]
            if label.iter().any(Token::is_word)
                && label.last().is_some_and(|last| last.is_mark(":=-")) =>
        {
            let coin = game.standard_coin();
            let guesses = vec![format!("the coins are taken for {}", coin.id())];
            return Some(Reading {
                pieces: vec![Piece { guesses, ..Piece::coins(coin, *count) }],
                ..Reading::default()
            });
        }
        _ => {}
    }
    let is_money = |token: &&Token<'_>| token.amount().is_some() || token.is_mark("/|");
    let (piles_said, rest) = tokens.split_at(tokens.iter().take_while(is_money).count());
    piles_said.first()?.amount()?;
    let words: Vec<&Token<'_>> = rest.iter().take_while(|token| token.is_word()).collect();
    let is_in_coin = |last: &&Token<'_>| MONEY.has(&last.word) || Coin::named(&last.word).is_some();
    let is_kept_in = |next: &&Token<'_>| {
        next.is(&["a", "an", "the", "his", "her", "its", "their", "total", "all"])
    };
    let is_remark = match words.first().map(|first| first.word.as_str()) {
        None
        | Some(
            "each" | "apiece" | "total" | "reward" | "left" | "remaining" | "found" | "hidden"
            | "stashed",
        ) => true,
        Some("in" | "worth" | "of") => {
            words.last().is_some_and(is_in_coin)
                || (words[0].word == "in" && words.get(1).is_some_and(is_kept_in))
        }
        Some(word) => PREPOSITIONS.has(word) || MONEY.has(word),
    };
    if !is_remark {
        return None;
    }
    let mut reading = Reading { pieces: piles(piles_said, game), ..Reading::default() };
    let remark = match trimmed(rest) {
        [Token { kind: Kind::Bracket(inner), .. }] => trimmed(inner),
        rest => rest,
    };
    if let Some([Fact::Gone(why)]) = facts::aside(remark).as_deref() {
        reading.pieces.clear();
        reading.pass_over(tokens, format!("it is marked \"{}\"", written(why)));
    } else if let Some(last) = reading.pieces.last_mut() {
        match remark.first().map(|first| first.word.as_str()) {
            Some("each" | "apiece" | "per") => {
                last.guesses.push(format!("\"{}\" is counted once", written(tokens)));
                reading.pieces.iter_mut().for_each(|pile| pile.is_each = true);
            }
            Some("in" | "worth" | "of") if words.last().is_some_and(is_in_coin) => {}
            Some("total") | None => {}
            Some(_) => last.remarks.push(written(remark).into()),
        }
    }
    Some(reading)
}

/// The thing, and any that its asides name beside it: `Longbow (20 arrows)`.
pub fn read(tokens: Tokens<'_, '_>, grammar: Grammar<'_>) -> Reading {
    let (tokens, catalog) = (trimmed(tokens), grammar.catalog);
    if let Some(coins) = coins(tokens, catalog.game()) {
        return coins;
    }
    let mut reading = Reading::default();
    if tokens.is_empty() {
        return reading;
    }
    let (rest, lead) = facts::lead.parse_peek(tokens).unwrap_or((tokens, Default::default()));
    let mut parts = Parts::of(rest);
    let mut piece = name::resolve(parts.head, &parts.asides, grammar);
    let mut all_facts = lead.facts;
    // A measure word may be part of the name, and stays in one that is unknown: `2 Bags of Holding`.
    if let Some(longer) = lead.measured.map(Parts::of)
        && (piece.known.is_none() || catalog.spelled(written(longer.head)).is_some())
    {
        all_facts.retain(|fact| !matches!(fact, Fact::Measure(_)));
        (piece, parts) = (name::resolve(longer.head, &longer.asides, grammar), longer);
    }
    // So may a number: `Three-Section Naginata`, `Set of six ivory dice`.
    let starts = (0..tokens.len() - rest.len()).take(2).filter(|_| piece.known.is_none());
    let end = tokens.len() - rest.len() + parts.head.len();
    let has_words = |&start: &usize| {
        tokens[start..end.min(tokens.len())].iter().all(|own| {
            !own.is_word() || key(&own.word).split(' ').all(|word| catalog.has_word(word))
        })
    };
    let longer = starts.filter(has_words).map(|start| (start, Parts::of(&tokens[start..])));
    let mut named =
        longer.map(|(start, own)| (start, name::resolve(own.head, &own.asides, grammar), own));
    if let Some((start, found, longer)) =
        named.find(|(_, found, _)| found.known.is_some() && found.guesses.is_empty())
    {
        all_facts.truncate(usize::from(start > 0 && tokens[0].is_number()));
        (piece, parts) = (found, longer);
    }
    // `a small, ornate box`
    if let ([_, comma, _, ..], [_], None) = (rest, parts.head, &piece.known)
        && comma.is_mark(",")
        && tokens[0].is(&["a", "an"])
        && !piece.remarks.is_empty()
    {
        piece.name = format!("{}, {}", piece.name, piece.remarks.remove(0));
    }
    let first = parts.head.first();
    let reason = match parts.head.last() {
        _ if !parts.head.iter().any(Token::is_word) && piece.known.is_none() => {
            Some("it names nothing")
        }
        _ if facts::aside(tokens).is_some() && piece.known.is_none() => Some("it names nothing"),
        Some(last) if piece.known.is_none() && is_coin_word(last, parts.head) => {
            Some("it gives no amount of the coin")
        }
        _ if first.is_some_and(|first| matches!(first.kind, Kind::Number(None)))
            && !is_weighed(parts.head) =>
        {
            Some("its quantity is not a whole number")
        }
        _ => None,
    };
    all_facts.append(&mut parts.facts);
    let gone =
        all_facts.iter().find_map(|fact| if let Fact::Gone(why) = fact { Some(why) } else { None });
    if let Some(reason) =
        reason.map(String::from).or(gone.map(|why| format!("it is marked \"{}\"", written(why))))
    {
        reading.pass_over(tokens, reason);
        return reading;
    }
    piece.is_counted = lead.is_counted;
    count(&mut piece, &all_facts);
    let beside = furnish(&mut piece, &parts.asides, grammar);
    appraise(&mut piece, &all_facts, catalog.game());
    if piece.qty == 0 {
        reading.pass_over(tokens, "its quantity is 0");
    } else {
        reading.pieces = [piece].into_iter().chain(beside).collect();
    }
    reading
}

/// `Gold`, or `2d6 gp`.
fn is_coin_word(last: &Token<'_>, head: Tokens<'_, '_>) -> bool {
    Coin::named(written(head)).is_some()
        || (last.word.len() == 2 && Coin::named(&last.word).is_some())
}

/// `1.5 lb of salt`.
fn is_weighed(head: Tokens<'_, '_>) -> bool {
    head.get(1).is_some_and(|unit| unit.is(&["lb", "lbs", "kg", "oz", "pounds"]))
}

fn count(piece: &mut Piece, all: &[Fact<'_, '_>]) {
    piece.qty = 1;
    for fact in all {
        match *fact {
            Fact::Count(count) => {
                (piece.qty, piece.is_counted) = (piece.qty.saturating_mul(count), true)
            }
            Fact::Bulk(bulk) => piece.bulk = Some(bulk),
            Fact::Unidentified => piece.is_unidentified = true,
            _ => {}
        }
    }
    for fact in all {
        if let Fact::Measure(measure) = *fact {
            measure_out(piece, measure);
        }
    }
}

/// How long one is: a rope is 50 feet, and a chain says so in its name.
fn length(name: &str) -> Option<u128> {
    let stated = name.strip_suffix(" feet)").and_then(|name| name.rsplit_once('('));
    stated.and_then(|(_, feet)| feet.parse().ok()).or((name == "Rope").then_some(50))
}

fn measure_out(piece: &mut Piece, measure: Measure) {
    let item = piece.item();
    let units = match measure {
        Measure::Portions => 1,
        Measure::Packs => item.map_or(1, |item| item.price_per.into()),
        // Boots come in pairs, and daggers do not.
        Measure::Pairs => {
            let name = key(item.map_or("s", |item| unbracketed(&item.name)));
            if name.split(' ').any(|word| word.ends_with('s') && !word.ends_with("ss")) {
                1
            } else {
                2
            }
        }
        Measure::Feet(feet) => match item.and_then(|item| length(&item.name)) {
            Some(each) => {
                let units = feet.div_ceil(each);
                if feet % each > 0 {
                    let lengths = counted(units as usize, "length");
                    piece
                        .guesses
                        .push(format!("{} feet are taken as {lengths} of {each}", grouped(feet)));
                }
                units
            }
            None => return piece.remarks.push(format!("{} feet", grouped(feet))),
        },
        Measure::Days(days) => match item
            .and_then(Supply::listed)
            .filter(|_| item.is_some_and(|item| key(&item.name).contains("ration")))
        {
            Some(each) => {
                let days = piece.qty.saturating_mul(days);
                let each = u128::from(each.max(1));
                (piece.qty, piece.used) =
                    (days.div_ceil(each), ((each - days % each) % each) as u32);
                1
            }
            None => return piece.remarks.push(counted(days as usize, "day")),
        },
    };
    piece.qty = piece.qty.saturating_mul(units);
}

/// Takes out of its remarks the things that they name, which are in it or else beside it.
fn furnish(piece: &mut Piece, asides: &[Tokens<'_, '_>], grammar: Grammar<'_>) -> Vec<Piece> {
    let (mut beside, mut has_contents) = (Vec::new(), false);
    for aside in asides {
        let is_link = |token: &&Token<'_>| {
            token.is(&["contains", "containing", "holds", "holding", "with", "has", "and"])
        };
        let said = &aside[aside.iter().take_while(is_link).count()..];
        let Some(remark) = piece.remarks.iter().position(|remark| remark == written(aside)) else {
            continue;
        };
        let is_listed = said.len() < aside.len() || said.first().is_some_and(Token::is_number);
        let inner = super::list::read(said, grammar);
        let is_loot = |own: &Piece| match piece.can_hold() {
            true => own.is_evident() || has_contents,
            false if is_listed => own.known.is_some(),
            false => {
                piece.item().is_some_and(|host| own.as_part_of(host, grammar.catalog).is_some())
            }
        };
        if inner.passed.is_empty() && !inner.pieces.is_empty() && inner.pieces.iter().all(is_loot) {
            piece.remarks.remove(remark);
            beside.extend(super::list::add_to(piece, inner.pieces, grammar.catalog));
            has_contents = true;
        }
    }
    beside
}

fn appraise(piece: &mut Piece, all: &[Fact<'_, '_>], game: Game) {
    let prices = all.iter().filter_map(|fact| {
        if let Fact::Price(said, per) = *fact { Some((said, per)) } else { None }
    });
    let (bare, stated): (Vec<_>, Vec<_>) = prices.partition(|&(_, per)| per == Per::Bare);
    let sum = |said: &[(Tokens<'_, '_>, Per)]| {
        let all: Vec<_> = said.iter().flat_map(|(said, _)| money(said, game)).collect();
        let places: Vec<usize> = all.iter().map(|&(place, ..)| place).collect();
        (all.iter().map(|&(.., worth)| worth).sum::<Money>(), places)
    };
    let listed = |qty: u128| {
        let stack = piece.known.as_ref()?;
        Some(stack.value_of(qty.try_into().ok()?, game).rounded_down())
    };
    let (one, all_of_them) = (listed(1), listed(piece.qty));

    // Amounts alone are inside a purse. Several are inside anything that the catalog does not know.
    let is_alone =
        bare.iter().all(|(said, _)| said.first().is_some_and(|first| first.amount().is_some()));
    let holds = piece.is_purse() || (piece.known.is_none() && bare.len() > 1);
    let is_inside =
        is_alone && holds && piece.qty == 1 && one != Some(sum(&bare).0) && !bare.is_empty();
    if is_inside {
        piece.contents.extend(bare.iter().flat_map(|(said, _)| piles(said, game)));
        piece
            .guesses
            .push(format!("{} is taken for coins in it, not its Price", sum(&bare).0.show(game)));
    }
    let each = stated.iter().position(|&(_, per)| per == Per::Each).unwrap_or(0);
    let (said, per) = match stated.get(each) {
        Some(&(_, per)) => (&stated[each..=each], per),
        None if is_inside => return,
        None => (&bare[..], Per::Bare),
    };
    let (amount, places) = sum(said);
    if places.is_empty() {
        return;
    }
    piece.amounts = places;
    // `3 gems (10 gp each, 30 gp total)` says one thing twice.
    for other in stated.iter().chain(&bare).filter(|_| per == Per::Each && !is_inside) {
        let (total, places) = sum(std::slice::from_ref(other));
        if total.0 == amount.0.saturating_mul(piece.qty) {
            piece.amounts.extend(places);
        }
    }
    let is_total = match per {
        Per::Each | Per::All => per == Per::All,
        _ if one == Some(amount) || all_of_them == Some(amount) => one != Some(amount),
        _ if piece.qty == 1 => false,
        _ => {
            let whose = if per == Per::Worth { "the total" } else { "the Price of each" };
            piece.guesses.push(format!("{} is read as {whose}", amount.show(game)));
            per == Per::Worth
        }
    };
    piece.price = Some(if is_total { Price::Total(amount) } else { Price::Each(amount) });
}
