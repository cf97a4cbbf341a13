//! The stacks that a row describes, with how they are carried, labelled and owned.

use strum::VariantArray;

use super::row::{RowReader, quantity, yes_or_no};
use super::{coins, defined, described};
use crate::import::documents::titles::Title;
use crate::import::intake::delivery::{Parcel, Within};
use crate::import::intake::nest::FlatStack;
use crate::import::intake::{Intake, pieces};
use crate::model::{Carry, Game, HardLimit, OwnerTag, Party, Refusal, Stack};
use crate::report::spreadsheet::Heading;
use crate::text;
use crate::text::name::name_key;

fn carry(cell: &str) -> Result<Option<Carry>, Refusal> {
    Ok(match name_key(cell).split(' ').collect::<Vec<_>>()[..] {
        ["worn"] => Some(Carry::Worn),
        ["carried"] => Some(Carry::Carried),
        ["dragged"] => Some(Carry::Dragged),
        ["held"] => Some(Carry::Held(1)),
        ["held", hands] => Some(Carry::Held(quantity(hands)?)),
        ["attached" | "stowed"] => None,
        _ => {
            return Err(text::unknown_word_message(
                "carry",
                cell,
                ["worn", "held 1", "held 2", "carried", "dragged", "attached"],
            )
            .into());
        }
    })
}

/// The row's main cells as a phrase.
pub fn phrase(row: &RowReader<'_>, game: Game) -> String {
    let price = |title, per: &str| match row.money(title, game) {
        Ok(price) => price.map(|price| format!("{} {per}", price.show(game))),
        Err(_) => row.under(title).map(String::from),
    };
    let price = price(Title::Plain(Heading::Price), "each")
        .or(price(Title::Total(Heading::Price), "total"));
    let facts: Vec<String> = row
        .cell(Heading::Bulk)
        .map(|bulk| format!("{bulk} Bulk"))
        .into_iter()
        .chain(price)
        .collect();
    let facts = (!facts.is_empty()).then(|| format!("({})", facts.join(", ")));
    let words = [row.cell(Heading::Qty), row.name(), facts.as_deref()];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub fn parcels(
    row: &RowReader<'_>,
    is_strict: bool,
    intake: &mut Intake<'_>,
) -> Result<Vec<Parcel>, Refusal> {
    if let Some(stated) = row.word(Heading::Game)? {
        intake.source_is_for(stated, "the spreadsheet");
    }
    let carry = row.read(Heading::Carry, carry)?.flatten();
    let owner = tag(row, intake)?;
    let is_defined = row.cell(Heading::Id).or(row.cell(Heading::Definition)).is_some();
    let money = if row.is_of_report() { None } else { coins::read(row, intake)? };
    let stacks = match (money, row.name()) {
        (Some(piles), _) => pieces::all_stacks(piles, intake)?,
        (None, Some(name)) if is_defined => defined::read(row, name, intake)?,
        (None, Some(name)) => described::read(row, name, is_strict, intake)?,
        (None, None) if row.stated(Heading::Qty).is_some() && is_strict => {
            return Err(Refusal::new("it has a quantity but no item"));
        }
        (None, None) => {
            intake.rows.pass_over(&row.cells.text(), "it names no item");
            Vec::new()
        }
    };
    let parcel = |mut stack: Stack| {
        apply_name_and_note(&mut stack, row);
        stack.hidden = row.is_ticked(Title::Plain(Heading::Hidden));
        if stack.item.coin.is_none() {
            apply_disguise(&mut stack, row, intake);
            for &heading in Heading::VARIANTS {
                apply_column(&mut stack, heading, row)?;
            }
        }
        let is_investment_stated = row.columns.index(Title::Plain(Heading::Invested)).is_some();
        Ok(Parcel {
            flat: FlatStack { carry, is_investment_stated, ..Stack { owner, ..stack }.into() },
            within: Within::Nothing,
            opened_by: None,
            is_attached: row.cell(Heading::Carry).is_some_and(|cell| name_key(cell) == "attached"),
            written: row.name().unwrap_or("").into(),
            number: row.cell(Heading::Row).map(String::from),
        })
    };
    stacks.into_iter().map(parcel).collect()
}

/// Sets the stack's name, disguise, pin and note from the row.
fn apply_name_and_note(stack: &mut Stack, row: &RowReader<'_>) {
    if row.cell(Heading::Item).is_some() {
        let own_name = row.cell(Heading::Name).filter(|&name| {
            row.cell(Heading::Id).is_some() || name_key(name) != name_key(&stack.item.name)
        });
        stack.name = own_name.map(String::from).or(stack.name.take());
    }
    let cell = row.cell(Heading::Unidentified);
    let answer = cell.filter(|_| !row.is_of_report()).and_then(yes_or_no);
    // Only a clear yes marks a thing as identified.
    let is_known = (row.columns.is_identified_in_use && stack.item.coin.is_none())
        .then(|| row.is_ticked(Title::Identified));
    stack.unidentified = match answer.or(is_known.map(|is_known| !is_known)) {
        Some(is_unidentified) => is_unidentified.then(|| stack.item.default_disguise()),
        None => cell.map(String::from).or(stack.unidentified.take()),
    };
    stack.pinned = row.is_ticked(Title::Plain(Heading::Pinned));
    let notes =
        [Some(stack.note.as_str()).filter(|note| !note.is_empty()), row.stated(Heading::Note)];
    stack.note = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
}

/// Sets the item that the stack passes for. If that item is not known, the stack is still
/// unidentified.
fn apply_disguise(stack: &mut Stack, row: &RowReader<'_>, intake: &mut Intake<'_>) {
    let Some(name) = row.stated(Heading::LooksLike) else { return };
    stack.looks_like = intake.catalog.item(name).filter(|item| item.coin.is_none()).cloned();
    if stack.looks_like.is_some() {
        stack.unidentified = Some(String::new());
    } else {
        stack.unidentified.get_or_insert_with(|| name.into());
    }
}

/// Stock that went to any other holder would become the party's loot.
fn check_is_in_shop(row: &RowReader<'_>, party: &Party) -> Result<(), String> {
    let name = row.stated(Heading::Holder).ok_or("a shop's stock needs a holder")?;
    match party.holder_named(name) {
        Some(known) if !known.is_shop() => {
            Err(format!("{} is not a shop: make it one first", known.name))
        }
        _ => Ok(()),
    }
}

/// Who the row says owns it. The owner may also be written as "party", "fund" or "loot".
fn tag(row: &RowReader<'_>, intake: &mut Intake<'_>) -> Result<Option<OwnerTag>, Refusal> {
    let common = |cell: &str| match name_key(cell).trim_start_matches("the ") {
        "party" | "fund" | "party fund" | "shared" | "group" => Some(OwnerTag::Party),
        "loot" | "unclaimed" => Some(OwnerTag::Loot),
        _ => None,
    };
    let belongs = row.read(Heading::Belongs, |cell| match common(cell) {
        None if name_key(cell) == "shop" => check_is_in_shop(row, intake.party()).map(|()| None),
        None if name_key(cell) != "member" => {
            Err(text::unknown_word_message("value", cell, ["member", "party", "loot", "shop"]))
        }
        tag => Ok(tag),
    })?;
    let Some(cell) = row.stated(Heading::Owner) else { return Ok(belongs.flatten()) };
    let owner = intake.party().holder_named(cell).filter(|holder| holder.creature().is_some());
    let tag = owner.map(|owner| OwnerTag::Creature(owner.id)).or(common(cell));
    if tag.is_none() {
        let names = intake
            .party()
            .holders()
            .filter(|holder| holder.creature().is_some())
            .map(|holder| &holder.name);
        let unknown = text::unknown_word_message("owner", cell, names);
        intake.rows.guess(format!("it gets the usual owner: {unknown}"));
    }
    Ok(tag.or(belongs.flatten()))
}

/// Sets the field of the stack that this column holds, if it is one that coins lack and that needs
/// nothing but its cell. Every column is named here, so that a new one cannot go unread.
fn apply_column(stack: &mut Stack, heading: Heading, row: &RowReader<'_>) -> Result<(), Refusal> {
    use Heading::*;
    let count = || {
        let count = row
            .read(heading, |cell| HardLimit::Number("a count").validate::<u32>(quantity(cell)?))?;
        Ok::<_, Refusal>(count.filter(|&count| count > 0))
    };
    match heading {
        Uses => stack.uses = count()?,
        WhenSpent => stack.when_spent = row.word(heading)?,
        Used => stack.used = count()?.unwrap_or(stack.used),
        Fired => stack.fired = count()?.unwrap_or(0),
        Pair => stack.pair = count()?.unwrap_or(1),
        DamageTaken => stack.condition.damage = count()?.unwrap_or(0),
        Broken => stack.condition.broken |= row.is_ticked(Title::Plain(heading)),
        Shoddy => stack.condition.shoddy |= row.is_ticked(Title::Plain(heading)),
        Temporary => stack.condition.temporary |= row.is_ticked(Title::Plain(heading)),
        Keep => stack.keep = row.is_ticked(Title::Plain(heading)),
        Invested => stack.invested = row.is_ticked(Title::Plain(heading)),
        // The rest of this file reads these.
        Name | Note | Pinned | Hidden | Unidentified | LooksLike | Carry | Owner | Belongs
        | Game => {}
        // These say what the item is. `defined` and `described` read them.
        Item | Id | Definition | Qty | Bulk | Price | Overrides | Size | Material | Grade => {}
        // These say where the stack goes.
        Row | InRow | Container | Holder | HolderKind | HolderSize | HolderStrength
        | HolderHidden | HolderAway | PlaceLevel | ShopLevel | ShopSellsAt | ShopBuysAt => {}
    }
    Ok(())
}
