//! The rows that a synced sheet has in an import's summary.

use super::doing::{Doing, Question, Reading};
use super::settle::{Decision, Settlement};
use crate::import::intake::Intake;
use crate::import::summary::rows::{RowResult, SyncGroup, SyncRow};
use crate::model::{DeedKind, Game, GearChange, Holder, Money};
use crate::text::number::with_count;

pub fn amount(money: i128, game: Game) -> String {
    Money(money.unsigned_abs()).show(game)
}

/// What a doing comes to, such as `bought for 8 gp`.
fn outcome(doing: &Doing, game: Game) -> String {
    let money = amount(doing.money, game);
    match (doing.kind, &doing.change) {
        (DeedKind::Bought | DeedKind::Sold, _) => format!("{} for {money}", doing.kind),
        (DeedKind::Used, _) => doing.kind.to_string(),
        (DeedKind::Corrected, Some(GearChange::Gain { .. })) => "added".into(),
        (DeedKind::Corrected, Some(GearChange::Lose { .. })) => "removed".into(),
        (DeedKind::Corrected, Some(GearChange::Refit { .. })) => "changed".into(),
        (DeedKind::Corrected, None) if doing.money < 0 => format!("{money} less"),
        (DeedKind::Corrected, None) => format!("{money} more"),
    }
}

impl Settlement<'_> {
    fn list(&self, text: &str, group: SyncGroup, words: &str, intake: &mut Intake<'_>) {
        let row = SyncRow::new(&self.old.name, group, words);
        intake.rows.open_fixed(0, text, RowResult::Synced(row));
    }

    /// Returns whether the level has changed.
    pub fn list_level(&self, intake: &mut Intake<'_>) -> bool {
        let new = intake.party().holder(self.old.id).and_then(Holder::level);
        let Some(level) = new.filter(|_| new != self.old.level()) else { return false };
        self.list(&format!("Level {level}"), SyncGroup::Player, "taken", intake);
        true
    }

    pub fn list_decision(
        &self,
        Decision { doing, doubt, is_taken }: &Decision,
        intake: &mut Intake<'_>,
    ) {
        let group = if doubt.is_some() { SyncGroup::Doubt } else { SyncGroup::Player };
        let words = outcome(doing, intake.game());
        let row = SyncRow {
            is_taken: *is_taken,
            is_loss: doing.is_loss() || (doing.change.is_none() && doing.money < 0),
            can_be_left_out: doubt.is_none(),
            ..SyncRow::new(&self.old.name, group, &words)
        };
        intake.rows.open_fixed(0, &doing.label, RowResult::Synced(row));
        if let Some(reason) = doubt {
            intake.rows.decided_doubt(words, reason, *is_taken);
        }
    }

    /// Lists what both have done, and then what only the party has.
    pub fn list_the_rest(&self, intake: &mut Intake<'_>) {
        let game = intake.game();
        let things =
            |question: &Question, count: i128| with_count(&question.title, count.unsigned_abs());
        let money =
            |change| format!("{} {}", game.label_for_money(), Money::show_signed(change, game));
        let mut rows = Vec::new();
        for (question, &Reading { copied, carried, .. }) in self.answers() {
            let words =
                if copied > 0 { "added by both, and counted once" } else { "removed by both" };
            rows.push((SyncGroup::Both, copied, things(question, copied), words));
            rows.push((
                SyncGroup::Both,
                carried,
                things(question, carried),
                "only carried, and not added",
            ));
            let uncopied = question.party_change - copied;
            let words = if uncopied > 0 {
                "kept; to add to the sheet"
            } else {
                "gone; to remove from the sheet"
            };
            rows.push((SyncGroup::Party, uncopied, things(question, uncopied), words));
        }
        let copied = self.explanation.copied;
        let uncopied = self.party.owned.money.signed() - self.memory.base().money.signed() - copied;
        rows.push((SyncGroup::Both, copied, money(copied), "counted once"));
        rows.push((SyncGroup::Party, uncopied, money(uncopied), "kept; to change on the sheet"));

        rows.sort_by_key(|&(group, ..)| group);
        for (group, _, text, words) in rows.into_iter().filter(|&(_, count, ..)| count != 0) {
            self.list(&text, group, words, intake);
        }
    }
}
