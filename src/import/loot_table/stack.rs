//! The stacks that a row describes.

use std::sync::Arc;

use super::coins;
use super::columns::Title;
use super::row::{Row, quantity, yes_or_no};
use crate::import::delivery::Parcel;
use crate::import::intake::{Intake, Thing};
use crate::import::pieces;
use crate::model::{Bulk, Carry, Game, Holder, Item, Limit, Money, Refusal, Stack, Tag};
use crate::phrase::{self, Piece, Price, Setting};
use crate::report::spreadsheet::Heading;
use crate::text::name::key;
use crate::{store, text};

fn carry(cell: &str) -> Result<Option<Carry>, Refusal> {
    Ok(match key(cell).split(' ').collect::<Vec<_>>()[..] {
        ["worn"] => Some(Carry::Worn),
        ["carried"] => Some(Carry::Carried),
        ["dragged"] => Some(Carry::Dragged),
        ["held"] => Some(Carry::Held(1)),
        ["held", hands] => Some(Carry::Held(quantity(hands)?)),
        ["attached" | "stowed"] => None,
        _ => {
            return Err(text::unknown(
                "carry",
                cell,
                ["worn", "held 1", "held 2", "carried", "dragged", "attached"],
            )
            .into());
        }
    })
}

/// The row's main cells as a phrase.
pub fn phrase(row: &Row<'_>, game: Game) -> String {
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

/// In notes, a cell that cannot be read is passed over, and the rest of its row is not.
fn lenient<T>(
    read: Result<Option<T>, Refusal>,
    cell: Option<&str>,
    is_strict: bool,
    intake: &mut Intake<'_>,
) -> Result<Option<T>, Refusal> {
    match read {
        Err(why) if !is_strict => {
            intake.rows.pass_over(cell.unwrap_or(""), why.to_string());
            Ok(None)
        }
        read => read,
    }
}

/// The row's Price: of one if it says, and otherwise of all.
fn price(
    row: &Row<'_>,
    is_strict: bool,
    intake: &mut Intake<'_>,
) -> Result<Option<Price>, Refusal> {
    let game = intake.game();
    let (each, total) = (Title::Plain(Heading::Price), Title::Total(Heading::Price));
    let in_coins = row.coins(game)?.into_iter().map(|(_, amount)| amount).reduce(|a, b| a + b);
    let mut read = |title, as_price: fn(Money) -> Price| {
        let (cell, money) = (row.under(title), row.money(title, game));
        let worded = || cell.and_then(|cell| phrase::price_in(cell, game)).map(Some);
        let price = money.map(|money| money.map(as_price)).or_else(|why| worded().ok_or(why));
        lenient(price, cell, is_strict, intake)
    };
    let (each, total) = (read(each, Price::Each)?, read(total, Price::Total)?);
    Ok(each.or(in_coins.map(Price::Each)).or(total))
}

/// What the item's cell says, read with the quantity's.
fn things(
    row: &Row<'_>,
    name: &str,
    is_strict: bool,
    intake: &mut Intake<'_>,
) -> Result<Vec<Piece>, Refusal> {
    let (cell, counted) = (row.stated(Heading::Qty), row.read(Heading::Qty, quantity));
    // `10 days`, `2 sets`
    let measure = cell.filter(|cell| {
        counted.is_err() && cell.contains(char::is_alphabetic) && phrase::is_fact(cell)
    });
    let qty = if measure.is_some() { None } else { lenient(counted, cell, is_strict, intake)? };
    if qty == Some(0) {
        intake.rows.pass_over(&row.cells.text(), "its quantity is 0");
        return Ok(Vec::new());
    }
    let text = measure.map_or(name.into(), |measure| format!("{name} ({measure})"));
    let mut all = pieces::account(intake.grammar().read(&text, Setting::Cell), intake)?;
    if let [piece] = &mut all[..]
        && !(piece.is_evident()
            || piece.is_counted
            || piece.is_unidentified
            || piece.bulk.is_some()
            || measure.is_some())
    {
        (piece.name, piece.remarks) = (name.into(), Vec::new());
    }
    for piece in &mut all {
        let (own, qty) = (piece.qty, qty.map_or(1, u128::from));
        // `Dagger x2` beside a 2 says one thing twice.
        piece.qty = if own == qty { own } else { own.saturating_mul(qty) };
        if own > 1 && qty > 1 {
            intake.rows.guess(format!("{name} with a quantity of {qty} is taken as {}", piece.qty));
        }
    }
    Ok(all)
}

/// By the grammar, with the row's Bulk and Price.
fn described(
    row: &Row<'_>,
    name: &str,
    is_strict: bool,
    intake: &mut Intake<'_>,
) -> Result<Vec<Stack>, Refusal> {
    let (mut all, game) = (things(row, name, is_strict, intake)?, intake.game());
    let mut price = if all.is_empty() { None } else { price(row, is_strict, intake)? };
    if let [piece] = &mut all[..]
        && piece.coin().is_none()
    {
        let qty = Limit::Quantity.admit(piece.qty)?;
        let bulk = lenient(row.bulk(qty), row.cell(Heading::Bulk), is_strict, intake)?;
        let mut usual = piece.known.as_ref().map(|known| known.copy(qty));
        usual.iter_mut().try_for_each(|usual| shape(usual, row, intake))?;
        let listed = usual.as_ref().filter(|usual| !intake.is_invented(usual));
        piece.known = usual.as_ref().map(|usual| usual.copy(1));
        piece.bulk = bulk
            .filter(|&bulk| listed.is_none_or(|usual| !is_bulk_of_all(usual, bulk)))
            .or(piece.bulk);
        if listed.zip(piece.bulk).is_some_and(|(usual, bulk)| {
            ![true, false].map(|worn| usual.unit_bulk(worn)).contains(&bulk)
        }) {
            intake.rows.guess(format!("{name} keeps the Bulk that is given, not the catalog's"));
        }
        let of_all = listed
            .filter(|usual| qty > 1 && !usual.sells_in_full())
            .map(|usual| usual.value(game).rounded_down());
        if let Some(total) = of_all.filter(|&total| price == Some(Price::Each(total))) {
            intake.rows.guess(format!(
                "{} is what the catalog asks for all {qty}, and is read so",
                total.show(game)
            ));
            price = Some(Price::Total(total));
        }
        piece.price = price.take().or(piece.price);
    }
    let coins: Money = all
        .iter()
        .filter_map(|own| {
            Some(Money(own.coin()?.worth().saturating_mul(own.qty).min(u64::MAX.into())))
        })
        .sum();
    if let Some(Price::Each(amount) | Price::Total(amount)) =
        price.filter(|&own| ![Price::Each(coins), Price::Total(coins)].contains(&own))
    {
        intake.rows.pass_over(&amount.show(game), "it is not the Price of one thing");
    }
    let mut stacks = Vec::new();
    for piece in all {
        let is_shaped = piece.known.is_some();
        for mut stack in pieces::stacks(piece, false, intake)? {
            if !is_shaped {
                shape(&mut stack, row, intake)?;
            }
            stacks.push(stack);
        }
    }
    Ok(stacks)
}

fn is_bulk_of_all(stack: &Stack, bulk: Bulk) -> bool {
    bulk.load() == stack.unit_bulk(false).load() * u64::from(stack.qty / stack.item.bulk_per)
}

/// By its id or its definition, as a report gives it.
fn defined(row: &Row<'_>, name: &str, intake: &mut Intake<'_>) -> Result<Vec<Stack>, Refusal> {
    let (game, qty) = (intake.game(), row.read(Heading::Qty, quantity)?.unwrap_or(1));
    if qty == 0 {
        intake.rows.pass_over(&row.cells.text(), "its quantity is 0");
        return Ok(Vec::new());
    }
    let (bulk, price) = (row.bulk(qty)?, row.money(Title::Plain(Heading::Price), game)?);
    let mut stack = match row.read(Heading::Definition, |cell| store::parse_item(cell, game))? {
        Some(item) => Stack::new(adopt(item, intake), qty),
        None => intake.stack(&Thing {
            slug: row.cell(Heading::Id),
            bulk,
            price,
            ..Thing::new(name, qty)
        })?,
    };
    if stack.item.coin.is_none() {
        shape(&mut stack, row, intake)?;
        overrule(&mut stack, bulk, price, row, intake);
    }
    Ok(vec![stack])
}

fn shape(stack: &mut Stack, row: &Row<'_>, intake: &mut Intake<'_>) -> Result<(), Refusal> {
    if stack.item.coin.is_none() {
        stack.size = row.word(Heading::Size)?.unwrap_or(stack.size);
        stack.grade = row.word(Heading::Grade)?.unwrap_or(stack.grade);
        row.stated(Heading::Material).into_iter().for_each(|made| intake.make_of(stack, made));
    }
    Ok(())
}

pub fn parcels(
    row: &Row<'_>,
    is_strict: bool,
    intake: &mut Intake<'_>,
) -> Result<Vec<Parcel>, Refusal> {
    if let Some(stated) = row.word(Heading::Game)? {
        intake.source_is_for(stated, "the spreadsheet");
    }
    let (carry, owner) = (row.read(Heading::Carry, carry)?.flatten(), tag(row, intake)?);
    let is_defined = row.cell(Heading::Id).or(row.cell(Heading::Definition)).is_some();
    let money = if row.is_of_report() { None } else { coins::read(row, intake)? };
    let stacks = match (money, row.name()) {
        (Some(piles), _) => {
            let piles = piles.into_iter().map(|pile| pieces::stacks(pile, false, intake));
            piles.collect::<Result<Vec<_>, _>>()?.concat()
        }
        (None, Some(name)) if is_defined => defined(row, name, intake)?,
        (None, Some(name)) => described(row, name, is_strict, intake)?,
        (None, None) if row.stated(Heading::Qty).is_some() && is_strict => {
            return Err(Refusal::new("it has a quantity but no item"));
        }
        (None, None) => {
            intake.rows.pass_over(&row.cells.text(), "it names no item");
            Vec::new()
        }
    };
    let parcel = |mut stack: Stack| {
        label(&mut stack, row);
        if stack.item.coin.is_none() {
            wear(&mut stack, row, intake);
        }
        Parcel {
            carry,
            is_attached: row.cell(Heading::Carry).is_some_and(|cell| key(cell) == "attached"),
            written: row.name().unwrap_or("").into(),
            number: row.cell(Heading::Row).map(String::from),
            is_of_report: row.is_of_report(),
            stack: Stack { owner, ..stack },
        }
    };
    Ok(stacks.into_iter().map(parcel).collect())
}

/// What it is called, to whom, and its note.
fn label(stack: &mut Stack, row: &Row<'_>) {
    if row.cell(Heading::Item).is_some() {
        let own_name = row
            .cell(Heading::Name)
            .filter(|&name| row.cell(Heading::Id).is_some() || key(name) != key(&stack.item.name));
        stack.name = own_name.map(String::from).or(stack.name.take());
    }
    let cell = row.cell(Heading::Unidentified);
    let answer = cell.filter(|_| !row.is_of_report()).and_then(yes_or_no);
    stack.unidentified =
        match answer.or(row.under(Title::Identified).and_then(yes_or_no).map(|is| !is)) {
            Some(is_unidentified) => is_unidentified.then(|| stack.item.disguise()),
            None => cell.map(String::from).or(stack.unidentified.take()),
        };
    stack.pinned = row.is_ticked(Heading::Pinned);
    let notes =
        [Some(stack.note.as_str()).filter(|note| !note.is_empty()), row.stated(Heading::Note)];
    stack.note = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
}

/// Whose the row says that it is. An owner may be written as "party", "fund" or "loot" too.
fn tag(row: &Row<'_>, intake: &mut Intake<'_>) -> Result<Option<Tag>, Refusal> {
    let common = |cell: &str| match key(cell).trim_start_matches("the ") {
        "party" | "fund" | "party fund" | "shared" | "group" => Some(Tag::Party),
        "loot" | "unclaimed" => Some(Tag::Loot),
        _ => None,
    };
    let belongs = row.read(Heading::Belongs, |cell| match common(cell) {
        None if key(cell) != "member" => {
            Err(text::unknown("value", cell, ["member", "party", "loot"]))
        }
        tag => Ok(tag),
    })?;
    let Some(cell) = row.stated(Heading::Owner) else { return Ok(belongs.flatten()) };
    let owner = intake.party.named(cell).filter(|own| own.creature().is_some());
    let tag = owner.map(|owner| Tag::Name(owner.id)).or(common(cell));
    if tag.is_none() && !row.is_of_report() {
        let names =
            intake.party.holders().filter(|own| own.creature().is_some()).map(|own| &own.name);
        let unknown = text::unknown("owner", cell, names);
        intake.rows.guess(format!("it gets the usual owner: {unknown}"));
    }
    Ok(tag.or(belongs.flatten()))
}

/// What is spent of it. Spreadsheets have columns of these names for their own ends, so a cell that
/// makes no sense is only remarked on.
fn wear(stack: &mut Stack, row: &Row<'_>, intake: &mut Intake<'_>) {
    let mut pass_over = |heading, why: Refusal| {
        intake.rows.pass_over(row.cell(heading).unwrap_or(""), why.to_string())
    };
    let [uses, used, fired, pair] = [Heading::Uses, Heading::Used, Heading::Fired, Heading::Pair]
        .map(|heading| {
            let count = |cell| Limit::Number("a count").admit::<u32>(quantity(cell)?);
            let count = row.cell(heading).map(count).transpose();
            count
                .map_err(|why| pass_over(heading, why.at(format_args!("column {heading}"))))
                .ok()?
                .filter(|&count| count > 0)
        });
    stack.when_spent = row
        .word(Heading::WhenSpent)
        .map_err(|why| pass_over(Heading::WhenSpent, why))
        .ok()
        .flatten();
    (stack.uses, stack.used) = (uses, used.unwrap_or(stack.used));
    (stack.fired, stack.pair) = (fired.unwrap_or(0), pair.unwrap_or(1));
    stack.invested = row.is_ticked(Heading::Invested);
}

/// The party's item with this definition, under another id if the party means something else by its own.
fn adopt(item: Item, intake: &mut Intake<'_>) -> Arc<Item> {
    let ids = [item.id.to_string()]
        .into_iter()
        .chain((2..).map(|number| format!("{}-{number}", item.id)));
    for id in ids {
        let renamed = Arc::new(Item { id: id.as_str().into(), ..item.clone() });
        match intake.catalog.by_id(&id) {
            Some(known) if *known == renamed => return known.clone(),
            _ if intake.has_invented(&id) => {}
            Some(known)
                if intake.catalog.is_own(known)
                    || intake
                        .party
                        .holders()
                        .flat_map(Holder::stacks)
                        .any(|s| s.item.id == known.id) => {}
            _ => {
                intake.define(vec![renamed.clone()]);
                return renamed;
            }
        }
    }
    Arc::new(item)
}

/// A Bulk or Price that is not the catalog's, for one or for all, is the game master's word.
fn overrule(
    stack: &mut Stack,
    bulk: Option<Bulk>,
    price: Option<Money>,
    row: &Row<'_>,
    intake: &mut Intake<'_>,
) {
    let game = intake.game();
    let is_stated =
        |what: &str| row.cell(Heading::Overrides).is_some_and(|cell| cell.contains(what));
    let is_usual_bulk = |bulk: &Bulk| {
        [stack.unit_bulk(true), stack.unit_bulk(false)].contains(bulk)
            || is_bulk_of_all(stack, *bulk)
    };
    let bulk = bulk.filter(|bulk| is_stated("bulk") || !is_usual_bulk(bulk));
    // The Price of a precious material follows from the Bulk.
    stack.bulk = bulk;
    let is_usual_price = |price: &Money| {
        [
            stack.quoted_price(game),
            stack.value_of(1, game).rounded_down(),
            stack.value(game).rounded_down(),
        ]
        .contains(price)
    };
    let price = price.filter(|price| is_stated("price") || !is_usual_price(price));
    if (bulk.is_some() && !is_stated("bulk")) || (price.is_some() && !is_stated("price")) {
        intake.rows.guess(format!("{} keeps the Bulk or Price that is given", stack.called()));
    }
    let is_whole = !is_stated("price");
    stack.price = price.map(|price| if is_whole { intake.bare_price(stack, price) } else { price });
}
