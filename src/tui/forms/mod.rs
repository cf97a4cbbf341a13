//! Each form that the UI has: its fields, and the edit that it makes of them.

pub mod holder;
pub mod item;
pub mod party;
pub mod stack;
pub mod trade;

use crate::model::{Game, Money, Refusal};

/// A Price as typed in a field, where a bare number is gp or credits.
fn money(game: Game) -> impl Fn(&str) -> Result<Money, Refusal> {
    move |text| Money::parse_counting(text, game, game.standard_coin())
}
