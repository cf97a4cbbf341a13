//! Reading amounts of money that are coins, rather than the Price of something.

use super::facts::{self, Fact, Tokens};
use super::piece::{Doubt, Piece};
use super::reading::Reading;
use super::tokens::{Token, TokenKind, amounts, lex, trimmed, written};
use super::words::is_site;
use super::words::{HEDGES, MONEY, PREPOSITIONS, is_money_itself};
use crate::model::{Coin, Game, Money};
use crate::text::name::name_key;

/// The amounts among the tokens that are this game's money.
pub fn money<'t>(
    tokens: Tokens<'t, '_>,
    game: Game,
) -> impl Iterator<Item = (usize, Coin, Money)> + 't {
    amounts(tokens).into_iter().filter_map(move |token| {
        let amount = token.amount().filter(|amount| Game::of_coin(amount.coin) == game)?;
        Some((token.position(), amount.coin, amount.worth.clone().ok()?))
    })
}

pub fn piles(tokens: Tokens<'_, '_>, game: Game) -> Vec<Piece> {
    let piles = money(tokens, game).flat_map(|(position, coin, worth)| {
        let piles = Piece::piles(worth, coin, game).into_iter();
        piles.map(move |pile| Piece { amount_positions: vec![position], ..pile })
    });
    piles.collect()
}

/// Reads a phrase that is only coins: `12 gp 3 sp`, `200 gp in loose coins`,
/// `50 gp from the mayor`.
pub fn read(tokens: Tokens<'_, '_>, game: Game) -> Option<Reading> {
    let is_filler = |token: &&Token<'_>| {
        matches!(token.kind, TokenKind::Mark(_))
            || MONEY.has(&token.word)
            || token.is(&["about", "roughly", "another"])
    };
    let (label, tokens) = tokens.split_at(tokens.iter().take_while(is_filler).count());
    let is_labelled = label.iter().any(|token| is_money_itself(&token.word));
    match tokens {
        // Amounts in brackets after a label: `Coins (350 gp, 4 sp)`.
        [Token { kind: TokenKind::Bracket(inner), .. }]
            if is_labelled && !amounts(inner).is_empty() =>
        {
            let is_money = |token: &Token<'_>| {
                token.amount().is_some() || token.is_mark(",;") || token.is(&["and"])
            };
            return inner.iter().all(is_money).then(|| piles(inner, game).into());
        }
        // A bare number after a label: `Money: 350`.
        [Token { kind: TokenKind::Number(Some(count)), .. }]
            if label.iter().any(Token::is_word)
                && label.last().is_some_and(|last| last.is_mark(":=-")) =>
        {
            let coin = game.standard_coin();
            let guesses = vec![format!("the coins are taken for {}", coin.id())];
            return Some(vec![Piece { guesses, ..Piece::coins(coin, *count) }].into());
        }
        _ => {}
    }
    let is_money = |token: &&Token<'_>| token.amount().is_some() || token.is_mark("/|");
    let (amount_tokens, rest) = tokens.split_at(tokens.iter().take_while(is_money).count());
    amount_tokens.first()?.amount()?;
    let words: Vec<&Token<'_>> = rest.iter().take_while(|token| token.is_word()).collect();
    let is_in_coin = |last: &&Token<'_>| MONEY.has(&last.word) || Coin::named(&last.word).is_some();
    let is_kept_in = |next: &&Token<'_>| {
        next.is(&["a", "an", "the", "his", "her", "its", "their", "our", "my", "total", "all"])
            || next.word.ends_with("'s")
            || words.iter().any(|word| is_site(&word.word))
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
    // An amount before a name is its Price: `25 gp "A History of Eels"`.
    if !is_remark || rest.first().is_some_and(|first| first.is_mark("\"“")) {
        return None;
    }
    let mut reading = Reading::from(piles(amount_tokens, game));
    let remark = match trimmed(rest) {
        [Token { kind: TokenKind::Bracket(inner), .. }] => trimmed(inner),
        rest => rest,
    };
    if let Some([Fact::Gone(why)]) = facts::facts_in_aside(remark).as_deref() {
        return Some(Reading::passing_over(tokens, format!("it is marked \"{}\"", written(why))));
    }
    if remark.iter().any(|token| HEDGES.has(&token.word) || token.is_mark("=")) {
        reading.doubt(Doubt::Purpose);
    }
    if let Some(last) = reading.pieces.last_mut() {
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

/// The amounts of money in a text, as they are written. It is for texts that are not read as loot.
pub fn amounts_in(text: &str) -> Vec<String> {
    amounts(&lex(text)).iter().map(|token| token.text.into()).collect()
}

/// Whether the text is only a word for money: `Coins`, `Party fund`.
pub fn names_money(text: &str) -> bool {
    name_key(text).split(' ').all(is_money_itself)
}
