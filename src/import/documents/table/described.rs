//! A row whose item is read by the grammar, with the quantity, Bulk and Price of its other cells.

use super::row::{RowReader, quantity};
use crate::import::documents::titles::Title;
use crate::import::intake::Intake;
use crate::import::intake::pieces;
use crate::model::{Bulk, HardLimit, Money, Refusal, Stack};
use crate::phrase::{self, Piece, StatedPrice};
use crate::report::spreadsheet::Heading;

/// In notes, a cell that cannot be read is passed over and the rest of its row is still imported.
fn lenient<T>(
    read: Result<Option<T>, Refusal>,
    cell: Option<&str>,
    is_strict: bool,
    intake: &mut Intake<'_>,
) -> Result<Option<T>, Refusal> {
    match read {
        Err(refusal) if !is_strict => {
            intake.rows.pass_over(cell.unwrap_or(""), refusal.to_string());
            Ok(None)
        }
        read => read,
    }
}

/// The row's Price: for one unit if it gives that, and otherwise for all.
fn price(
    row: &RowReader<'_>,
    is_strict: bool,
    intake: &mut Intake<'_>,
) -> Result<Option<StatedPrice>, Refusal> {
    let game = intake.game();
    let each = Title::Plain(Heading::Price);
    let total = Title::Total(Heading::Price);
    let in_coins = row.coins(game)?.into_iter().map(|(_, amount)| amount).reduce(|a, b| a + b);
    let mut read = |title, as_price: fn(Money) -> StatedPrice| {
        let cell = row.under(title);
        let money = row.money(title, game);
        let worded = || cell.and_then(|cell| phrase::price_in(cell, game)).map(Some);
        let price =
            money.map(|money| money.map(as_price)).or_else(|refusal| worded().ok_or(refusal));
        lenient(price, cell, is_strict, intake)
    };
    let each = read(each, StatedPrice::Each)?;
    let total = read(total, StatedPrice::Total)?;
    Ok(each.or(in_coins.map(StatedPrice::Each)).or(total))
}

/// Reads the item's cell together with the quantity's.
fn things(
    row: &RowReader<'_>,
    name: &str,
    is_strict: bool,
    intake: &mut Intake<'_>,
) -> Result<Vec<Piece>, Refusal> {
    let cell = row.stated(Heading::Qty);
    let counted = row.read(Heading::Qty, quantity);
    // The quantity may be a measure: `10 days`, `2 sets`.
    let measure = cell.filter(|cell| {
        counted.is_err() && cell.contains(char::is_alphabetic) && phrase::is_fact(cell)
    });
    let qty = if measure.is_some() { None } else { lenient(counted, cell, is_strict, intake)? };
    if qty == Some(0) {
        intake.rows.pass_over(&row.cells.text(), "its quantity is 0");
        return Ok(Vec::new());
    }
    let text = measure.map_or(name.into(), |measure| format!("{name} ({measure})"));
    let mut all = pieces::record_reading(intake.grammar().read_cell(&text), intake)?;
    if let [piece] = &mut all[..]
        && !(piece.is_evident()
            || piece.is_counted
            || piece.is_unidentified
            || piece.bulk.is_some()
            || measure.is_some())
    {
        piece.name = name.into();
        piece.remarks = Vec::new();
    }
    for piece in &mut all {
        let piece_qty = piece.qty;
        let qty = qty.map_or(1, u128::from);
        // `Dagger x2` beside a 2 says one thing twice.
        piece.qty = if piece_qty == qty { piece_qty } else { piece_qty.saturating_mul(qty) };
        if piece_qty > 1 && qty > 1 {
            intake.rows.guess(format!("{name} with a quantity of {qty} is taken as {}", piece.qty));
        }
    }
    Ok(all)
}

pub fn read(
    row: &RowReader<'_>,
    name: &str,
    is_strict: bool,
    intake: &mut Intake<'_>,
) -> Result<Vec<Stack>, Refusal> {
    let mut all = things(row, name, is_strict, intake)?;
    let game = intake.game();
    let mut price = if all.is_empty() { None } else { price(row, is_strict, intake)? };
    if let [piece] = &mut all[..]
        && piece.coin().is_none()
    {
        let qty = HardLimit::Quantity.validate(piece.qty)?;
        let bulk = lenient(row.bulk(qty), row.cell(Heading::Bulk), is_strict, intake)?;
        let mut usual = piece.known.as_ref().map(|known| known.copy(qty));
        usual.iter_mut().try_for_each(|usual| apply_size_grade_and_material(usual, row, intake))?;
        let listed = usual.as_ref().filter(|usual| !intake.is_invented(&usual.item.id));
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
        if let Some(total) = of_all.filter(|&total| price == Some(StatedPrice::Each(total))) {
            intake.rows.guess(format!(
                "{} is what the catalog asks for all {qty}, and is read so",
                total.show(game)
            ));
            price = Some(StatedPrice::Total(total));
        }
        if let Some(price) = piece.price.filter(|&other| price.is_some_and(|price| price != other))
        {
            intake.rows.pass_over(&price.amount().show(game), "the row has another Price");
        }
        piece.price = price.take().or(piece.price);
    }
    let coins: Money = all.iter().filter_map(Piece::money).sum();
    if let Some(amount) = price.map(StatedPrice::amount).filter(|&amount| amount != coins) {
        intake.rows.pass_over(&amount.show(game), "it is not the Price of one thing");
    }
    let mut stacks = Vec::new();
    for piece in all {
        let is_shaped = piece.known.is_some();
        for mut stack in pieces::stacks(piece, false, intake)? {
            if !is_shaped {
                apply_size_grade_and_material(&mut stack, row, intake)?;
            }
            stacks.push(stack);
        }
    }
    Ok(stacks)
}

pub fn is_bulk_of_all(stack: &Stack, bulk: Bulk) -> bool {
    bulk.load() == stack.unit_bulk(false).load() * u64::from(stack.qty / stack.item.bulk_per)
}

pub fn apply_size_grade_and_material(
    stack: &mut Stack,
    row: &RowReader<'_>,
    intake: &mut Intake<'_>,
) -> Result<(), Refusal> {
    if stack.item.coin.is_none() {
        stack.size = row.word(Heading::Size)?.unwrap_or(stack.size);
        stack.grade = row.word(Heading::Grade)?.unwrap_or(stack.grade);
        row.stated(Heading::Material).into_iter().for_each(|made| intake.set_material(stack, made));
    }
    Ok(())
}
