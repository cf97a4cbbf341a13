//! Deciding what the amounts beside a thing mean: the Price of one, the Price of all, or coins
//! inside it.

use super::coins::{money, piles};
use super::facts::{self, Fact, PriceOf, Tokens};
use super::piece::{Piece, StatedPrice};
use super::tokens::{lex, trimmed};
use crate::model::{Game, Money};

pub fn appraise(piece: &mut Piece, all: &[Fact<'_, '_>], game: Game) {
    let prices = all.iter().filter_map(|fact| {
        if let Fact::Price(said, per) = *fact { Some((said, per)) } else { None }
    });
    let (bare, stated): (Vec<_>, Vec<_>) = prices.partition(|&(_, per)| per == PriceOf::Bare);
    let sum = |said: &[(Tokens<'_, '_>, PriceOf)]| {
        let all: Vec<_> = said.iter().flat_map(|(said, _)| money(said, game)).collect();
        let positions: Vec<usize> = all.iter().map(|&(position, ..)| position).collect();
        (all.iter().map(|&(.., worth)| worth).sum::<Money>(), positions)
    };
    let listed = |qty: u128| {
        let stack = piece.known.as_ref()?;
        Some(stack.value_of(qty.try_into().ok()?, game).rounded_down())
    };
    let one = listed(1);
    let all_of_them = listed(piece.qty);

    // Bare amounts are coins inside the thing if it is an ordinary purse, or if there are several
    // and the catalog does not know it.
    let is_alone =
        bare.iter().all(|(said, _)| said.first().is_some_and(|first| first.amount().is_some()));
    let is_magical = piece.item().is_some_and(|item| item.level > 0);
    let holds = piece.is_purse() && !is_magical || (piece.known.is_none() && bare.len() > 1);
    let is_inside =
        is_alone && holds && piece.qty == 1 && one != Some(sum(&bare).0) && !bare.is_empty();
    if is_inside {
        piece.contents.extend(bare.iter().flat_map(|(said, _)| piles(said, game)));
        piece
            .guesses
            .push(format!("{} is taken for coins in it, not its Price", sum(&bare).0.show(game)));
    }
    let each = stated.iter().position(|&(_, per)| per == PriceOf::Each).unwrap_or(0);
    let (said, per) = match stated.get(each) {
        Some(&(_, per)) => (&stated[each..=each], per),
        None if is_inside => return,
        None => (&bare[..], PriceOf::Bare),
    };
    let (amount, positions) = sum(said);
    if positions.is_empty() {
        return;
    }
    piece.amount_positions = positions;
    piece.is_appraised = said.iter().any(|(tokens, _)| {
        tokens.iter().any(|token| token.is(&["worth", "valued", "appraised", "value"]))
    });
    // `3 gems (10 gp each, 30 gp total)` says one thing twice.
    for other in stated.iter().chain(&bare).filter(|_| per == PriceOf::Each && !is_inside) {
        let (total, positions) = sum(std::slice::from_ref(other));
        if total.0 == amount.0.saturating_mul(piece.qty) {
            piece.amount_positions.extend(positions);
        }
    }
    let is_total = match per {
        PriceOf::Each | PriceOf::All => per == PriceOf::All,
        _ if one == Some(amount) || all_of_them == Some(amount) => one != Some(amount),
        _ if piece.qty == 1 => false,
        _ => {
            let whose = if per == PriceOf::Worth { "the total" } else { "the Price of each" };
            piece.guesses.push(format!("{} is read as {whose}", amount.show(game)));
            per == PriceOf::Worth
        }
    };
    piece.price =
        Some(if is_total { StatedPrice::Total(amount) } else { StatedPrice::Each(amount) });
}

/// Reads the Price in `5 gp each`, `~20 gp` or `60 gp total`.
pub fn price_in(text: &str, game: Game) -> Option<StatedPrice> {
    let tokens = lex(text);
    let [Fact::Price(said, per)] = facts::facts_in_aside(trimmed(&tokens))?[..] else {
        return None;
    };
    let amount = money(said, game).map(|(.., worth)| worth).reduce(|a, b| a + b)?;
    Some(if per == PriceOf::All { StatedPrice::Total(amount) } else { StatedPrice::Each(amount) })
}
