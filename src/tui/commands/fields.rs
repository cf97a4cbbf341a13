//! The fields that several forms have.

use std::convert::Infallible;

use crate::model::{Bulk, Capacity, Game, Limit, Money, Refusal};
use crate::text::number::parse_signed;
use crate::tui::widgets::Field;

pub fn words(label: &str, text: Option<&str>) -> Field<Option<String>> {
    Field::parsed(label, text, |text| Ok::<_, Infallible>(text.to_owned()))
}

pub fn name(name: &str) -> Field<String> {
    words("Name", Some(name)).required()
}

pub fn number<T: TryFrom<i128> + 'static>(
    label: &str,
    shown: Option<impl ToString>,
    limit: Limit,
) -> Field<Option<T>> {
    Field::parsed(label, shown, move |text| {
        let number = parse_signed(text);
        limit
            .admit(number.ok_or_else(|| Refusal::new(format!("\"{text}\" is not a whole number")))?)
    })
}

pub fn how_many(qty: Option<u32>) -> Field<Option<u32>> {
    number("How many", qty, Limit::Quantity)
}

/// A bare number is gp or credits.
pub fn money(label: &str, amount: Option<Money>, game: Game) -> Field<Option<Money>> {
    let parse = move |text: &str| Money::parse_counting(text, game, game.standard_coin());
    Field::parsed(label, amount.map(|amount| amount.show(game)), parse)
}

/// It takes a weight too.
pub fn bulk(label: &str, bulk: Option<Bulk>) -> Field<Option<Bulk>> {
    Field::parsed(label, bulk, Bulk::from_bulk_or_weight)
}

pub fn capacity(label: &str, capacity: Option<Capacity>) -> Field<Option<Capacity>> {
    Field::parsed(label, capacity, str::parse)
}
