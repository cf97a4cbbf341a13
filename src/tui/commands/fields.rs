//! The fields that several forms have.

use std::convert::Infallible;

use crate::model::{
    Bulk, Capacity, Game, HardLimit, Holder, HolderId, Money, Owner, Party, Refusal, SalePrice,
    Value,
};
use crate::text::number::{parse_signed, parse_whole};
use crate::tui::state::{App, numbered_holders};
use crate::tui::widgets::{Field, FieldId, Fields};

pub fn words(label: &str, text: Option<&str>) -> Field<Option<String>> {
    Field::parsed(label, text, |text| Ok::<_, Infallible>(text.to_owned()))
}

pub fn name(name: &str) -> Field<String> {
    words("Name", Some(name)).required()
}

pub fn number<T: TryFrom<i128> + 'static>(
    label: &str,
    shown: Option<impl ToString>,
    limit: HardLimit,
) -> Field<Option<T>> {
    Field::parsed(label, shown, move |text| {
        let number = parse_signed(text);
        limit.validate(
            number.ok_or_else(|| Refusal::new(format!("\"{text}\" is not a whole number")))?,
        )
    })
}

pub fn how_many(qty: Option<u32>) -> Field<Option<u32>> {
    number("How many", qty, HardLimit::Quantity)
}

/// A number with no unit is gp or credits.
pub fn money(label: &str, amount: Option<Money>, game: Game) -> Field<Option<Money>> {
    let parse = move |text: &str| Money::parse_with_default_coin(text, game, game.standard_coin());
    Field::parsed(label, amount.map(|amount| amount.show(game)), parse)
}

/// Reads a sum, or a percentage such as `60%`.
pub fn parse_rate(text: &str, game: Game) -> Result<SalePrice, Refusal> {
    let Some(percent) = text.strip_suffix('%') else {
        return Money::parse_with_default_coin(text, game, game.standard_coin())
            .map(SalePrice::Total);
    };
    let percent =
        parse_whole(percent).ok_or_else(|| format!("\"{text}\" is not a whole percentage"))?;
    HardLimit::Number("a percentage").validate(percent).map(SalePrice::Percent)
}

/// Adds a required total, which can be typed as a percentage if there is a `price`, and starts the
/// form's cursor there. `round` makes whole coins of a percentage.
pub fn add_total(
    fields: &mut Fields,
    usual: Option<Money>,
    price: Option<Money>,
    round: fn(Value) -> Money,
    game: Game,
) -> FieldId<Money> {
    let parse = move |text: &str| match (parse_rate(text, game)?, price) {
        (SalePrice::Total(total), _) => Ok(total),
        (SalePrice::Percent(percent), Some(price)) => {
            HardLimit::Price.validate(round(Value::from(price).percent(percent)).0).map(Money)
        }
        (SalePrice::Percent(_), None) => {
            Err(Refusal::new("there is no Price to take a percentage of"))
        }
    };
    let total = Field::parsed("Total", usual.map(|usual| usual.show_briefly(game)), parse);
    let total = fields.add(total.hint(game.standard_coin().id()).required());
    fields.start_at(&total);
    total
}

/// Adds a required amount, and starts the form's cursor there.
pub fn add_amount(
    fields: &mut Fields,
    label: &str,
    amount: Option<Money>,
    game: Game,
) -> FieldId<Money> {
    let amount = fields.add(money(label, amount, game).hint(game.standard_coin().id()).required());
    fields.start_at(&amount);
    amount
}

/// A note for the ledger.
pub fn note(note: &str) -> Field<String> {
    Field::text("Note", note).hint("optional")
}

/// Each owner, labelled with what is in their purse.
pub fn purses(app: &App) -> Vec<(String, Owner)> {
    let party = app.party();
    let worth = app.worth();
    let purse = |owner| {
        let owner_name = party.owner_name(owner);
        let money = worth.money(owner).show_briefly(party.game);
        (format!("{} ({money})", owner_name.as_purse_label()), owner)
    };
    party.owners().map(purse).collect()
}

/// Gives the digit that a holder has on the screen.
pub fn holder_digits(app: &App) -> impl Fn(HolderId) -> Option<char> + use<> {
    let ground = app.party().ground().map(|ground| (ground.id, '0'));
    let numbered = numbered_holders(app).into_iter().map(|holder| holder.id).zip('1'..='9');
    let digits: Vec<(HolderId, char)> = ground.into_iter().chain(numbered).collect();
    move |holder| digits.iter().find(|&&(id, _)| id == holder).map(|&(_, digit)| digit)
}

/// Gives a holder's name after its digit, for a list in which either can be typed.
pub fn numbered_names(app: &App) -> impl Fn(&Holder) -> String + use<> {
    let digit = holder_digits(app);
    move |holder| format!("{} {}", digit(holder.id).unwrap_or(' '), holder.name)
}

pub fn owner_digits(app: &App) -> impl Fn(Owner) -> Option<char> + use<> {
    let digit = holder_digits(app);
    move |owner| match owner {
        Owner::Member(id) => digit(id),
        Owner::Party | Owner::Loot => None,
    }
}

/// A choice among owners or their purses, in which a member's digit picks them.
pub fn owner(
    label: &str,
    options: impl IntoIterator<Item = (String, Owner)>,
    usual: Owner,
    app: &App,
) -> Field<Owner> {
    let digit = owner_digits(app);
    Field::numbered(label, options, |&owner| owner == usual, |&owner| digit(owner))
}

/// Each owner, labelled by name so that typing it picks them.
pub fn owners(party: &Party) -> impl Iterator<Item = (String, Owner)> {
    let word =
        |owner: Owner| party.member(owner).map_or(owner.word(), |holder| &holder.name).into();
    party.owners().map(move |owner| (word(owner), owner))
}

/// It also accepts a weight, such as `7 lb`.
pub fn bulk(label: &str, bulk: Option<Bulk>) -> Field<Option<Bulk>> {
    Field::parsed(label, bulk, Bulk::from_bulk_or_weight)
}

pub fn capacity(label: &str, capacity: Option<Capacity>) -> Field<Option<Capacity>> {
    Field::parsed(label, capacity, str::parse)
}
