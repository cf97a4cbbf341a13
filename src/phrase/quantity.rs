//! How many units a thing's counts and measures come to.

use super::facts::{Fact, Measure};
use super::piece::Piece;
use crate::model::UseCount;
use crate::text::name::{name_key, unbracketed};
use crate::text::number::{counted, with_separators};

pub fn count(piece: &mut Piece, all: &[Fact<'_, '_>]) {
    piece.qty = 1;
    for fact in all {
        match *fact {
            Fact::Count(count) => {
                piece.qty = piece.qty.saturating_mul(count);
                piece.is_counted = true;
            }
            Fact::Bulk(bulk) => piece.bulk = Some(bulk),
            Fact::Unidentified => piece.is_unidentified = true,
            _ => {}
        }
    }
    for fact in all {
        if let Fact::Measure(measure) = *fact {
            measure_out(piece, measure);
        }
    }
    for fact in all {
        if let Fact::Remaining(count) = *fact {
            if piece.qty > 1 && piece.qty != count {
                let count = with_separators(count);
                let other = with_separators(piece.qty);
                piece.guesses.push(format!("there are taken to be {count}, and not {other}"));
            }
            piece.qty = count;
            piece.used = 0;
            piece.is_counted = true;
        }
    }
}

/// How many feet one unit is. A rope is 50 feet, and a chain says its length in its name.
fn length(name: &str) -> Option<u128> {
    let stated = name.strip_suffix(" feet)").and_then(|name| name.rsplit_once('('));
    stated.and_then(|(_, feet)| feet.parse().ok()).or((name == "Rope").then_some(50))
}

fn measure_out(piece: &mut Piece, measure: Measure) {
    let item = piece.item();
    let units = match measure {
        Measure::Portions => 1,
        Measure::Packs => item.map_or(1, |item| item.price_per.into()),
        // A pair of boots is one item, and a pair of daggers is two.
        Measure::Pairs => {
            let name = name_key(item.map_or("s", |item| unbracketed(&item.name)));
            if name.split(' ').any(|word| word.ends_with('s') && !word.ends_with("ss")) {
                1
            } else {
                2
            }
        }
        Measure::Feet(feet) => match item.and_then(|item| length(&item.name)) {
            Some(each) => {
                let units = feet.div_ceil(each);
                if feet % each > 0 {
                    let lengths = counted(units as usize, "length");
                    piece.guesses.push(format!(
                        "{} feet are taken as {lengths} of {each}",
                        with_separators(feet)
                    ));
                }
                units
            }
            None => return piece.remarks.push(format!("{} feet", with_separators(feet))),
        },
        Measure::Days(days) => match item
            .and_then(UseCount::listed)
            .filter(|_| item.is_some_and(|item| name_key(&item.name).contains("ration")))
        {
            Some(each) => {
                let days = piece.qty.saturating_mul(days);
                let each = u128::from(each.max(1));
                piece.qty = days.div_ceil(each);
                piece.used = ((each - days % each) % each) as u32;
                1
            }
            None => return piece.remarks.push(counted(days as usize, "day")),
        },
    };
    piece.qty = piece.qty.saturating_mul(units);
}
