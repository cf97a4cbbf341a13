//! Acting on the explanation of a sheet: which doings are taken, their deeds, and the new memory.

use std::sync::Arc;

use super::doing::{Doing, Question, Reading, Unsure};
use super::listing::amount;
use super::money::Explanation;
use crate::import::intake::Intake;
use crate::import::options::Correction;
use crate::import::sheets::sent::{PartySide, SentSheet};
use crate::import::summary::rows::RowResult;
use crate::model::{Deed, DeedKind, Edit, Game, Holder, Money, Refusal, Sheet, Untaken};
use crate::text::joined_with_and;
use crate::text::number::counted;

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
pub struct Decision {
    pub doing: Doing,
    /// Why it is in doubt, if it is.
    pub doubt: Option<String>,
    pub is_taken: bool,
}

impl Settlement<'_> {
    /// Returns what was done, in words.
    pub fn make(self, intake: &mut Intake<'_>) -> Result<String, Refusal> {
        let first_row = intake.rows.all.len();
        let is_levelled = self.list_level(intake);
        let decisions = self.decide(intake);
        decisions.iter().for_each(|decision| self.list_decision(decision, intake));
        self.list_the_rest(intake);
        if intake.rows.all.len() == first_row {
            intake.rows.open_fixed(
                0,
                &self.old.name,
                RowResult::Heading("in step with the party".into()),
            );
        }

        let (taken, left): (Vec<_>, Vec<_>) = decisions.iter().partition(|one| one.is_taken);
        let [taken, left] =
            [taken, left].map(|all| all.into_iter().map(|one| &one.doing).collect::<Vec<_>>());
        intake.apply_edits(self.deeds(&taken))?;
        if !(self.is_repeat() && taken.is_empty()) {
            let sheet = Arc::new(self.memory_after(&taken, &left));
            intake.apply_edits([Edit::RememberSheets(vec![(self.old.id, sheet)])])?;
        }

        let doubts = decisions.iter().filter(|one| one.doubt.is_some() && !one.is_taken).count();
        let parts = [
            is_levelled.then(|| "a new level".to_owned()),
            (!taken.is_empty()).then(|| counted(taken.len(), "change") + " taken"),
            (doubts > 0).then(|| counted(doubts, "doubt")),
        ];
        let parts = joined_with_and(parts.into_iter().flatten());
        Ok(if parts.is_empty() { "nothing to take".into() } else { parts })
    }

    pub fn answers(&self) -> impl Iterator<Item = (&Question, &Reading)> {
        self.questions.iter().zip(&self.explanation.readings)
    }

    /// Whether this is the very sheet that was left in doubt, from which nothing new can be learned.
    fn is_repeat(&self) -> bool {
        let Sheet { said, untaken, .. } = self.memory;
        untaken.as_ref().is_some_and(|untaken| untaken.are_doubts)
            && self.sent.own_part(self.party, |kind| said.count(kind)).has_same_counts(said)
    }

    /// Decides about each of the player's doings, whose rows are the next to be opened.
    fn decide(&self, intake: &Intake<'_>) -> Vec<Decision> {
        let game = intake.game();
        let is_repeat = self.is_repeat();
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
            label: game.label_for_money(),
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

    /// One deed of each kind. Those that bring money in come first, so that it is there to spend.
    fn deeds(&self, taken: &[&Doing]) -> Vec<Edit> {
        let deed = |kind| {
            let mut doings: Vec<_> = taken.iter().filter(|doing| doing.kind == kind).collect();
            // A new container comes before what goes in it.
            doings.sort_by_key(|doing| !doing.is_new_container());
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
