//! Comparing a sheet three ways: with what it last said, and with what the party has now. That tells
//! what the player has done from what they have not copied yet.
//!
//! Each kind of thing that has changed is a *question* with a few *readings*, from `counts` and
//! `refits`. `money` picks one reading of each, `settle` takes what is sure, and `listing` says so.

mod copied;
mod counts;
mod doing;
mod listing;
mod money;
mod refits;
mod settle;

use std::collections::BTreeSet;

use self::copied::CopiedMoney;
use self::doing::Question;
use self::money::Explanation;
use self::settle::Settlement;
use super::sent::{PartySide, SentSheet};
use crate::import::intake::Intake;
use crate::model::{
    Game, Holder, HolderId, Inventory, Owner, Refusal, Sheet, Size, Stack, Untaken,
};

/// A sync takes time for each kind of thing that has changed, so a sheet with more is only compared.
const MOST_CHANGES: usize = 500;

/// The three things that are compared.
struct Sides<'a> {
    member: HolderId,
    game: Game,
    base: &'a Inventory,
    party: &'a PartySide,
    sent: &'a SentSheet,
    /// The sent sheet, with each refitted thing counted as the party has it.
    counted: SentSheet,
    /// Whether Large gear is taken to have cost more. By the rules it does, but many players pay the
    /// Price that their tool lists.
    is_priced_by_size: bool,
}

impl Sides<'_> {
    /// The stack as its player would price it.
    fn priced(&self, seen: &Stack) -> Stack {
        let size = if self.is_priced_by_size { seen.size } else { Size::Medium };
        Stack { size, used: 0, ..seen.clone() }
    }

    fn questions(mut self) -> Vec<Question> {
        let refits = self.refit_questions();
        let sides = [self.base, &self.party.owned, &self.counted.listed];
        let kinds: BTreeSet<_> =
            sides.into_iter().flat_map(Inventory::lines).map(|line| line.0).collect();
        let counts = kinds.into_iter().filter_map(|kind| self.count_question(kind));
        counts.chain(refits).collect()
    }
}

/// Whether the sheet has changed so much that it is not worth explaining.
pub fn is_rewritten(memory: &Sheet, sent: &SentSheet) -> bool {
    let differing = |one: &Inventory, other: &Inventory| {
        one.lines().filter(|(kind, line)| line.qty > other.count(kind)).count()
    };
    differing(memory.base(), &sent.listed) + differing(&sent.listed, memory.base()) > MOST_CHANGES
}

/// The difference in money that was left in doubt on the last sheet, if nothing else was.
fn old_gap(Sheet { said, untaken, .. }: &Sheet) -> i128 {
    let Some(Untaken { sheet_without, are_doubts: true }) = untaken else { return 0 };
    let is_alone = said.lines().eq(sheet_without.lines());
    if is_alone { said.money.signed() - sheet_without.money.signed() } else { 0 }
}

/// Takes the player's doings, keeps the party's, and adds a summary row for each. `old` is the member
/// as they were before the sheet's figures were taken. Returns what was done, in words.
pub fn sync(
    old: &Holder,
    memory: &Sheet,
    mut sent: SentSheet,
    intake: &mut Intake<'_>,
) -> Result<String, Refusal> {
    let base = memory.base();
    let party = PartySide::of(old, intake.party(), sent.tool);
    sent.recognise_copies(&party, base, intake);

    let explain = |is_priced_by_size| -> (Vec<Question>, Explanation) {
        let sides = Sides {
            member: old.id,
            game: intake.game(),
            base,
            party: &party,
            sent: &sent,
            counted: sent.clone(),
            is_priced_by_size,
        };
        let questions = sides.questions();
        let purses = [base.money, memory.purse, party.owned.money].map(|money| money.signed());
        let copied =
            CopiedMoney::new(purses, Owner::Member(old.id), &intake.party().ledger, &questions);
        let change = sent.listed.money.signed() - base.money.signed();
        let explanation = money::explain(&questions, change, old_gap(memory), &copied);
        (questions, explanation)
    };
    let distance = |explanation: &Explanation| explanation.departures.unwrap_or(u32::MAX);
    let by_size = explain(true);
    // Nothing is nearer than the plain explanation.
    let as_listed = (distance(&by_size.1) > 0).then(|| explain(false));
    let nearer = as_listed.filter(|as_listed| distance(&as_listed.1) < distance(&by_size.1));
    let (questions, explanation) = nearer.unwrap_or(by_size);
    Settlement { old, memory, party: &party, sent: &sent, questions, explanation }.make(intake)
}
