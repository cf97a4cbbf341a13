//! Acting on the explanation of a sheet: its rows in the summary, its deeds, and the new memory.

use std::sync::Arc;

use super::doing::{Doing, Question, Reading, Unsure};
use super::money::Explanation;
use crate::import::intake::Intake;
use crate::import::options::Correction;
use crate::import::sheets::sent::{PartySide, SentSheet};
use crate::import::summary::rows::{RowResult, SyncGroup, SyncRow};
use crate::model::{
    Deed, DeedKind, Edit, Game, GearChange, Holder, Money, Refusal, Sheet, Untaken,
};
use crate::text::number::{counted, with_count};
use crate::text::{capitalised, joined_with_and};

pub struct Settlement<'a> {
    /// The member, before the sheet's figures were taken.
    pub old: &'a Holder,
    pub memory: &'a Sheet,
    pub party: &'a PartySide,
    pub sent: &'a SentSheet,
    pub questions: Vec<Question>,
    pub explanation: Explanation,
}

/// A doing, and what has been decided about it.
struct Decision {
    doing: Doing,
    /// Why it is in doubt, if it is.
    doubt: Option<String>,
    is_taken: bool,
}

fn amount(money: i128, game: Game) -> String {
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
    /// Returns what was done, in words.
    pub fn make(self, intake: &mut Intake<'_>) -> Result<String, Refusal> {
        let is_levelled = self.list_level(intake);
        let decisions = self.decide(intake);
        decisions.iter().for_each(|decision| self.list_decision(decision, intake));
        self.list_the_rest(intake);

        let (taken, left): (Vec<_>, Vec<_>) = decisions.iter().partition(|one| one.is_taken);
        let [taken, left] =
            [taken, left].map(|all| all.into_iter().map(|one| &one.doing).collect::<Vec<_>>());
        intake.apply_edits(self.deeds(&taken))?;
        let sheet = Arc::new(self.memory_after(&taken, &left));
        intake.apply_edits([Edit::RememberSheets(vec![(self.old.id, sheet)])])?;

        let doubts = decisions.iter().filter(|one| one.doubt.is_some() && !one.is_taken).count();
        let parts = [
            is_levelled.then(|| "a new level".to_owned()),
            (!taken.is_empty()).then(|| counted(taken.len(), "change") + " taken"),
            (doubts > 0).then(|| counted(doubts, "doubt")),
        ];
        let parts = joined_with_and(parts.into_iter().flatten());
        Ok(if parts.is_empty() { "nothing to take".into() } else { parts })
    }

    fn answers(&self) -> impl Iterator<Item = (&Question, &Reading)> {
        self.questions.iter().zip(&self.explanation.readings)
    }

    fn money_word(game: Game) -> String {
        capitalised(game.word_for_money().into())
    }

    /// Decides about each of the player's doings, whose rows are the next to be opened.
    fn decide(&self, intake: &Intake<'_>) -> Vec<Decision> {
        let game = intake.game();
        let said = &self.memory.said;
        // Nothing new can be learned from the very sheet that was left in doubt.
        let is_repeat = self.memory.untaken.as_ref().is_some_and(|untaken| untaken.are_doubts)
            && self.sent.own_part(self.party, |kind| said.count(kind)).has_same_counts(said);
        let doings = self.answers().flat_map(|(_, reading)| &reading.doings);
        let doubted = doings.map(|doing| {
            let doubt = doing.doubt.or(is_repeat.then_some(Unsure::LeftBefore));
            (doing.clone(), doubt.map(|doubt| doubt.to_string()))
        });

        let first_row = intake.rows.all.len();
        let decision = |((doing, doubt), row): ((Doing, Option<String>), usize)| {
            let is_taken = match intake.options.corrections.get(&row) {
                Some(Correction::LeftOut) => false,
                _ => doubt.is_none() || intake.options.accepts_doubts_of(row),
            };
            Decision { doing, doubt, is_taken }
        };
        let all = doubted.chain(self.unexplained_money(game));
        let mut decisions: Vec<_> = all.zip(first_row..).map(decision).collect();

        // The party may have spent the money that the sheet still showed.
        let taken = decisions.iter().filter(|one| one.is_taken).map(|one| one.doing.money);
        let after = self.party.owned.money.signed() + taken.sum::<i128>();
        for one in
            decisions.iter_mut().filter(|one| after < 0 && one.is_taken && one.doing.money < 0)
        {
            let short = amount(after, game);
            one.is_taken = false;
            one.doubt = Some(format!("the purse is {short} short: give or lend that first"));
        }
        decisions
    }

    fn unexplained_money(&self, game: Game) -> Option<(Doing, Option<String>)> {
        let money = Some(self.explanation.unexplained).filter(|&money| money != 0)?;
        let doing = Doing {
            label: Self::money_word(game),
            change: None,
            kind: DeedKind::Corrected,
            money,
            doubt: Some(Unsure::Money),
            put_on: None,
            taken_off: None,
        };
        let has = self.sent.listed.money;
        let reason = match has.signed() - money {
            ..0 => format!("the sheet has {}, and could not pay for it all", has.show(game)),
            due => {
                format!("the sheet has {}, and {} would add up", has.show(game), amount(due, game))
            }
        };
        Some((doing, Some(reason)))
    }

    fn list(&self, text: &str, group: SyncGroup, words: &str, intake: &mut Intake<'_>) {
        let row = SyncRow::new(&self.old.name, group, words);
        intake.rows.open_fixed(0, text, RowResult::Synced(row));
    }

    /// Returns whether the level has changed.
    fn list_level(&self, intake: &mut Intake<'_>) -> bool {
        let new = intake.party().holder(self.old.id).and_then(Holder::level);
        let Some(level) = new.filter(|_| new != self.old.level()) else { return false };
        self.list(&format!("Level {level}"), SyncGroup::Player, "taken", intake);
        true
    }

    fn list_decision(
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
    fn list_the_rest(&self, intake: &mut Intake<'_>) {
        let game = intake.game();
        let things =
            |question: &Question, count: i128| with_count(&question.title, count.unsigned_abs());
        let money =
            |change| format!("{} {}", Self::money_word(game), Money::show_signed(change, game));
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

    /// One deed of each kind. Those that bring money in come first, so that it is there to spend.
    fn deeds(&self, taken: &[&Doing]) -> Vec<Edit> {
        let deed = |kind| {
            let doings: Vec<_> = taken.iter().filter(|doing| doing.kind == kind).collect();
            (!doings.is_empty()).then(|| Deed {
                member: self.old.id,
                kind,
                changes: doings.iter().filter_map(|doing| doing.change.clone()).collect(),
                money: doings.iter().map(|doing| doing.money).sum(),
            })
        };
        let kinds = [DeedKind::Used, DeedKind::Sold, DeedKind::Bought, DeedKind::Corrected];
        let mut deeds: Vec<Deed> = kinds.into_iter().filter_map(deed).collect();
        deeds.sort_by_key(|deed| deed.money < 0);
        deeds.into_iter().map(Edit::Deed).collect()
    }

    fn memory_after(&self, taken: &[&Doing], left: &[&Doing]) -> Sheet {
        let mut said = self.sent.listed.clone();
        for (question, reading) in self.answers() {
            said.remove(&question.kind, reading.carried as u64);
        }
        let with =
            |money: Money, change: i128| Money((money.signed() + change).max(0).unsigned_abs());
        let [paid, unpaid] =
            [taken, left].map(|all| all.iter().map(|doing| doing.money).sum::<i128>());
        let mut sheet_without = said.clone();
        left.iter().for_each(|doing| doing.take_back(&mut sheet_without));
        sheet_without.money = with(said.money, -unpaid);
        Sheet {
            name: self.sent.name.clone(),
            tool: self.sent.tool,
            said,
            purse: with(self.party.owned.money, paid),
            untaken: (!left.is_empty()).then_some(Untaken { sheet_without, are_doubts: true }),
        }
    }
}
