//! The preview of a share-out.

use crate::model::{
    Edit, Event, HolderId, Loads, Located, Money, Outcome, Owner, Party, Refusal, ShareOut,
    ShareOutResult, StackId,
};
use crate::tui::widgets::Motion;

/// A piece of the loot that is not money.
pub struct Ware {
    pub id: StackId,
    pub label: String,
    pub holder: HolderId,
    pub is_unidentified: bool,
    /// `None` if it has no Price.
    pub value: Option<Money>,
}

pub struct SharePreview {
    share_out: ShareOut,
    /// The most valuable first.
    wares: Vec<Ware>,
    outcome: Result<Outcome, Refusal>,
    cursor: usize,
}

impl SharePreview {
    pub fn new(party: &Party, loads: &Loads) -> Self {
        let ware = |located: Located<'_>| {
            let stack = located.stack;
            Ware {
                id: stack.id,
                label: stack.label(),
                holder: located.holder.id,
                is_unidentified: ShareOut::is_secret(&located),
                value: ShareOut::sale_value(&located, party.game).map(|value| value.rounded_down()),
            }
        };
        let mut wares: Vec<Ware> = ShareOut::wares(party).into_iter().map(ware).collect();
        wares.sort_by_key(|ware| std::cmp::Reverse(ware.value));
        let share_out = ShareOut { sell: !wares.is_empty(), ..ShareOut::default() };
        let outcome = party.apply(loads, &Edit::ShareOut(share_out.clone()));
        Self { share_out, wares, outcome, cursor: 0 }
    }

    pub fn share_out(&self) -> &ShareOut {
        &self.share_out
    }

    /// Changes the share-out, and works out its preview again.
    pub fn amend(&mut self, party: &Party, loads: &Loads, change: impl FnOnce(&mut ShareOut)) {
        change(&mut self.share_out);
        self.outcome = party.apply(loads, &Edit::ShareOut(self.share_out.clone()));
    }

    pub fn outcome(&self) -> Result<&Outcome, &Refusal> {
        self.outcome.as_ref()
    }

    /// `None` if there is no money to share.
    pub fn result(&self) -> Option<&ShareOutResult> {
        let last = self.outcome().ok()?.events.last()?;
        if let Event::SharedOut(result) = last { Some(result) } else { None }
    }

    pub fn wares(&self) -> &[Ware] {
        &self.wares
    }

    /// Who gets this ware, if it has been taken out of the sale.
    pub fn kept_for(&self, ware: StackId) -> Option<Owner> {
        self.share_out.kept.iter().find(|&&(id, _)| id == ware).map(|&(_, owner)| owner)
    }

    /// Whether the ware stays unsold only because it is unidentified and nobody has said to sell it
    /// anyway.
    pub fn holds_back(&self, ware: &Ware) -> bool {
        ware.is_unidentified && !self.share_out.sell_unidentified.contains(&ware.id)
    }

    pub fn selected(&self) -> Option<&Ware> {
        self.wares.get(self.cursor)
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn select(&mut self, row: usize) {
        self.cursor = row;
    }

    pub fn steer(&mut self, motion: Motion) {
        self.cursor = motion.step(self.cursor, self.wares.len());
    }
}
