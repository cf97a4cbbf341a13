//! How much of the party's money a player may have copied to their sheet.

use std::collections::BTreeMap;

use super::doing::Question;
use crate::model::{Entry, EntryKind, Ledger, Owner};

/// A player may have stopped copying before any of this many of the latest payments.
const MOST_LATE_PAYMENTS: usize = 20;

/// The amounts that the player may have copied, each with how many departures it counts as.
pub struct CopiedMoney(BTreeMap<i128, u32>);

/// The member's payments since their purse held `then`, the latest first.
fn payments_since(ledger: &Ledger, owner: Owner, then: i128, now: i128) -> Vec<(&Entry, i128)> {
    let mut purse = now;
    let mut payments = Vec::new();
    for entry in ledger.entries().rev() {
        let amount = entry.change_for(owner).money;
        if purse == then {
            break;
        } else if amount != 0 {
            purse -= amount;
            payments.push((entry, amount));
        }
    }
    if purse == then { payments } else { Vec::new() }
}

impl CopiedMoney {
    /// `base` is what the last sheet had, and `then` and `now` are the member's purse in the party.
    pub fn new(
        [base, then, now]: [i128; 3],
        owner: Owner,
        ledger: &Ledger,
        questions: &[Question],
    ) -> Self {
        let payments = payments_since(ledger, owner, then, now);
        let mut amounts = BTreeMap::new();
        let mut purse = now;
        for (_, amount) in payments.iter().take(MOST_LATE_PAYMENTS) {
            purse -= amount;
            amounts.extend([(purse - base, 1), (purse - then, 1)]);
        }

        // What is traded at the table is often written on the sheet there and then.
        let is_copied = |item: &str| {
            let mut questions = questions.iter().filter(|question| &*question.kind.item == item);
            questions.any(|question| question.readings[0].copied != 0)
        };
        let is_on_sheet = |entry: &Entry| {
            matches!(entry.kind, EntryKind::Bought | EntryKind::Sold)
                && entry.mentions().iter().any(|mention| is_copied(&mention.item))
        };
        let trades = payments.iter().filter(|(entry, _)| is_on_sheet(entry));
        let trades: i128 = trades.map(|(_, amount)| amount).sum();
        amounts.extend([(0, 0), (now - base, 0), (trades, 0)]);
        Self(amounts)
    }

    /// How many departures from the plain explanation it is to have copied this amount, if the player
    /// can have.
    pub fn departures(&self, amount: i128) -> Option<u32> {
        self.0.get(&amount).copied()
    }

    /// The amounts that are no departure.
    pub fn plain_amounts(&self) -> impl Iterator<Item = i128> {
        self.0.iter().filter(|(_, departures)| **departures == 0).map(|(&amount, _)| amount)
    }
}
