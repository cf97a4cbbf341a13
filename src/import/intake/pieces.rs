//! Turning the grammar's pieces into stacks.

use super::items::SourceItem;
use super::state::Intake;
use crate::model::{Category, HardLimit, Money, Refusal, Stack, Value};
use crate::phrase::{Piece, Reading, StatedPrice};

/// Records a reading's doubts and what it passes over. Returns the pieces that are taken.
pub fn record_reading(
    mut reading: Reading,
    intake: &mut Intake<'_>,
) -> Result<Vec<Piece>, Refusal> {
    reading.game.into_iter().for_each(|game| intake.money_is_for(game));
    for passed in reading.passed_over {
        intake.rows.pass_over(&passed.text, passed.reason);
    }
    let game = intake.game();
    reading.pieces.retain(|piece| {
        piece.doubt.is_none_or(|doubt| intake.rows.doubt(piece.label(game), doubt))
    });
    reading.fault.map_or(Ok(reading.pieces), Err)
}

pub fn all_stacks(pieces: Vec<Piece>, intake: &mut Intake<'_>) -> Result<Vec<Stack>, Refusal> {
    let mut all = Vec::new();
    for piece in pieces {
        all.extend(stacks(piece, false, intake)?);
    }
    Ok(all)
}

/// The stacks for a piece, which is usually one. A total Price that does not divide evenly makes
/// two, and 0 coins make none.
pub fn stacks(
    mut piece: Piece,
    is_host: bool,
    intake: &mut Intake<'_>,
) -> Result<Vec<Stack>, Refusal> {
    piece.guesses.iter().for_each(|guess| intake.rows.guess(guess.clone()));
    match piece.coin() {
        Some(coin) if piece.qty == 0 => {
            intake.rows.pass_over(&format!("0 {}", coin.id()), "its quantity is 0");
            return Ok(Vec::new());
        }
        Some(coin) => {
            let piles = intake.coins(coin, piece.qty)?.into_iter();
            return Ok(piles
                .map(|pile| Stack { note: piece.remarks.join(", "), ..pile })
                .collect());
        }
        None => {}
    }
    let qty: u32 = HardLimit::Quantity.validate(piece.qty)?;
    let looks_like = piece.take_disguise(&intake.catalog);
    let is_host = is_host || !piece.contents.is_empty();
    // An item's Price can be for several units, which keeps "three for 100 gp" exact.
    let (price, price_per) = match piece.price {
        Some(StatedPrice::Total(total)) if total.0 % u128::from(qty) == 0 => {
            (Some(Money(total.0 / u128::from(qty))), None)
        }
        Some(StatedPrice::Total(total)) => (Some(total), HardLimit::Number("").validate(qty).ok()),
        Some(StatedPrice::Each(each)) => (Some(each), None),
        None => (None, None),
    };
    let category =
        if is_host { Some(Category::Container) } else { price.map(|_| Category::Treasure) };
    let source_item = SourceItem {
        bulk: piece.bulk,
        price,
        price_per,
        category,
        ..SourceItem::new(&piece.name, qty)
    };
    let known = piece.known.map(|known| known.copy(1));
    let mut stack = intake.stack_of(known, &source_item)?;
    stack.bulk =
        piece.bulk.filter(|&bulk| bulk != stack.unit_bulk(false) && bulk != stack.unit_bulk(true));
    let notes = Some(stack.note).filter(|note| !note.is_empty()).into_iter().chain(piece.remarks);
    stack.used = piece.used;
    stack.note = notes.collect::<Vec<_>>().join(", ");
    stack.material = piece.material.or(stack.material);
    stack.unidentified = piece.is_unidentified.then(|| stack.item.default_disguise());
    if let Some(item) = looks_like {
        intake.rows.guess(format!("players take it for {}", item.name));
        stack.unidentified = Some(String::new());
        stack.looks_like = Some(item);
    }
    let mut all = match piece.price {
        // Each kit has a pack of its own.
        price if !stack.contents.is_empty() => {
            if let Some(amount) = price.map(StatedPrice::amount) {
                intake
                    .rows
                    .pass_over(&amount.show(intake.game()), "what is in a kit has its own Prices");
            }
            if qty > 100 {
                return Err(format!("{qty} is more kits than can be added at once").into());
            }
            (0..qty).map(|_| stack.copy(1)).collect()
        }
        Some(price) => priced(stack, price, intake),
        None => vec![stack],
    };
    if !piece.contents.is_empty() {
        let contents = all_stacks(piece.contents, intake)?;
        let spare = (all[0].qty > 1).then(|| all[0].clone().split_off(all[0].qty - 1));
        all[0].qty = 1;
        all.extend(spare);
        intake.make_container(&mut all[0])?;
        all[0].contents.extend(contents);
    }
    Ok(all)
}

/// Gives the stack its stated Price, unless that is already the catalog's.
fn priced(mut stack: Stack, price: StatedPrice, intake: &mut Intake<'_>) -> Vec<Stack> {
    let game = intake.game();
    let qty = u128::from(stack.qty);
    let (each, odd) = match price {
        StatedPrice::Each(each)
            if stack.item.price_per > 1
                && each == stack.quoted_price(game)
                && !intake.is_invented(&stack.item.id) =>
        {
            return vec![stack];
        }
        StatedPrice::Each(each) if stack.value_of(1, game) == Value::from(each) => {
            return vec![stack];
        }
        StatedPrice::Total(total) if stack.value(game).rounded_down() == total => {
            return vec![stack];
        }
        StatedPrice::Each(each) => (each, 0),
        StatedPrice::Total(total) => (Money(total.0 / qty), (total.0 % qty) as u32),
    };
    if !intake.is_invented(&stack.item.id) {
        let name = stack.plain_name();
        let listed = stack.value_of(1, game).rounded_down().show(game);
        intake
            .rows
            .guess(format!("{name} keeps the Price that is given, not the catalog's {listed}"));
    }
    let bare = intake.bare_price(&stack, each);
    let dearer = (odd > 0).then(|| Stack { price: Some(bare + Money(1)), ..stack.split_off(odd) });
    [Stack { price: Some(bare), ..stack }].into_iter().chain(dearer).collect()
}
