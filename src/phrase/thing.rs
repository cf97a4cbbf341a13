//! Reading one thing: its prefix, its name, and the asides after it.

use winnow::Parser;

use super::appraisal::appraise;
use super::facts::{self, Fact, NamePrefix, Tokens};
use super::grammar::Grammar;
use super::parts::ThingParts;
use super::piece::{Piece, StatedPrice};
use super::quantity::count;
use super::reading::Reading;
use super::tokens::{Token, TokenKind, trimmed, written};
use super::words::PURSES;
use super::{coins, name};
use crate::model::{Coin, Stack};
use crate::text::name::name_key;

/// Reads the thing that follows `prefix`. Its name may turn out to include words of the prefix,
/// whose facts are then removed.
fn named<'t, 'a>(
    tokens: Tokens<'t, 'a>,
    rest: Tokens<'t, 'a>,
    prefix: &mut NamePrefix<'t, 'a>,
    grammar: Grammar<'_>,
) -> (Piece, ThingParts<'t, 'a>) {
    let resolved =
        |parts: ThingParts<'t, 'a>| (name::resolve(parts.head, &parts.asides, grammar), parts);
    let catalog = grammar.catalog;
    let (mut piece, mut parts) = resolved(ThingParts::of(rest));
    // A measure word may be part of the name, as in `2 Bags of Holding`. It also stays in a name
    // that is unknown.
    if let Some(longer) = prefix.measured.map(ThingParts::of)
        && (piece.known.is_none() || catalog.by_spelling(written(longer.head)).is_some())
    {
        prefix.facts.retain(|fact| !matches!(fact, Fact::Measure(_)));
        (piece, parts) = resolved(longer);
    }
    // A number may be part of the name too: `Three-Section Naginata`, `Set of six ivory dice`.
    let led = tokens.len() - rest.len();
    let end = tokens.len().min(led + parts.head.len());
    let is_known_word = |token: &Token<'_>| {
        !token.is_word() || name_key(&token.word).split(' ').all(|word| catalog.has_word(word))
    };
    let longer = (0..led.min(2))
        .filter(|&start| {
            piece.known.is_none()
                && !tokens[start].is(&["a", "an"])
                && tokens[start..end].iter().all(is_known_word)
        })
        .map(|start| (start, resolved(ThingParts::of(&tokens[start..]))))
        .find(|(_, (found, _))| found.known.is_some() && found.guesses.is_empty());
    if let Some((start, longer)) = longer {
        prefix.facts.truncate(usize::from(start > 0 && tokens[0].is_number()));
        return longer;
    }
    // A comma between adjectives does not end the name: `a small, ornate box`.
    if let ([_, comma, _, ..], [_], None) = (rest, parts.head, &piece.known)
        && comma.is_mark(",")
        && tokens[0].is(&["a", "an"])
        && !piece.remarks.is_empty()
    {
        piece.name = format!("{}, {}", piece.name, piece.remarks.remove(0));
    }
    (piece, parts)
}

/// Why words that the catalog does not know are not the name of a new thing.
fn objection(tokens: Tokens<'_, '_>, head: Tokens<'_, '_>) -> Option<&'static str> {
    match head {
        _ if !head.iter().any(Token::is_word)
            || facts::facts_in_aside(tokens).is_some()
                && !PURSES.has_noun(&head[head.len() - 1].word) =>
        {
            Some("it names nothing")
        }
        [.., last] if is_coin_word(last, head) => Some("it gives no amount of the coin"),
        [Token { kind: TokenKind::Number(None), .. }, ..] if !is_weighed(head) => {
            Some("its quantity is not a whole number")
        }
        _ => None,
    }
}

/// Reads the thing, along with any others that its asides name: `Longbow (20 arrows)`.
pub fn read(
    tokens: Tokens<'_, '_>,
    grammar: Grammar<'_>,
    take_things_from_asides: impl Fn(&mut Piece, &[Tokens<'_, '_>]) -> Vec<Piece>,
) -> Reading {
    let tokens = trimmed(tokens);
    let game = grammar.catalog.game();
    if let Some(coins) = coins::read(tokens, game) {
        return coins;
    }
    if tokens.is_empty() {
        return Reading::default();
    }
    let (rest, mut prefix) =
        facts::name_prefix.parse_peek(tokens).unwrap_or((tokens, NamePrefix::default()));
    let (mut piece, parts) = named(tokens, rest, &mut prefix, grammar);
    if let Some(reason) = piece.known.is_none().then(|| objection(tokens, parts.head)).flatten() {
        return Reading::passing_over(tokens, reason);
    }
    let facts = [prefix.facts, parts.facts].concat();
    if let Some(Fact::Gone(why)) = facts.iter().find(|fact| matches!(fact, Fact::Gone(_))) {
        return Reading::passing_over(tokens, format!("it is marked \"{}\"", written(why)));
    }
    piece.is_counted = prefix.is_counted;
    count(&mut piece, &facts);
    if piece.qty == 0 {
        return Reading::passing_over(tokens, "its quantity is 0");
    }
    // What a kit's brackets list is in the kit already.
    let kit = grammar.catalog.kit(&piece.name);
    if let Some(kit) = kit.filter(|_| piece.known.is_none()) {
        let part = |stack: &Stack| Piece {
            known: Some(stack.copy(1)),
            qty: piece.qty.saturating_mul(stack.qty.into()),
            name: stack.title(),
            is_counted: true,
            ..Piece::default()
        };
        return kit.stacks.iter().map(part).collect::<Vec<_>>().into();
    }
    let mut pieces =
        if kit.is_some() { Vec::new() } else { take_things_from_asides(&mut piece, &parts.asides) };
    appraise(&mut piece, &facts, game);
    pieces.splice(..0, credits_on_credstick(&mut piece));
    pieces.insert(0, piece);
    pieces.into()
}

/// Turns a credstick's Price into the credits on it.
fn credits_on_credstick(piece: &mut Piece) -> Option<Piece> {
    piece.item().filter(|item| &*item.id == "credstick")?;
    let credits = match piece.price.take()? {
        StatedPrice::Each(each) => each.0.saturating_mul(piece.qty),
        StatedPrice::Total(total) => total.0,
    };
    Some(Piece {
        amount_positions: std::mem::take(&mut piece.amount_positions),
        ..Piece::coins(Coin::Credit, credits)
    })
}

/// Whether it is a coin with no readable amount: `Gold`, or `2d6 gp`.
fn is_coin_word(last: &Token<'_>, head: Tokens<'_, '_>) -> bool {
    Coin::named(written(head)).is_some()
        || (last.word.len() == 2 && Coin::named(&last.word).is_some())
}

/// Whether it starts with a weight: `1.5 lb of salt`.
fn is_weighed(head: Tokens<'_, '_>) -> bool {
    head.get(1).is_some_and(|unit| unit.is(&["lb", "lbs", "kg", "oz", "pounds"]))
}
