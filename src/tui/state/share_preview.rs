//! The preview of a share-out.

use std::collections::HashMap;

use crate::model::{
    Edit, HolderId, Loads, Located, Money, Outcome, Owner, Party, Refusal, ShareOut,
    ShareOutResult, StackId,
};
use crate::tui::widgets::Motion;

/// A piece of the loot that is not money.
pub struct Ware {
    pub id: StackId,
    pub label: String,
    pub holder: HolderId,
    pub is_unidentified: bool,
    pub is_marked_keep: bool,
    /// Who wants it, in words.
    pub wants: Option<String>,
    /// `None` if it has no Price.
    pub value: Option<Money>,
}

pub enum ShareRow {
    /// A holder that has loot, with the loot's coins there if it is a place.
    Holder(HolderId, Money),
    Ware(Ware),
}

pub struct SharePreview {
    share_out: ShareOut,
    /// Each holder and then its wares. The most valuable come first.
    rows: Vec<ShareRow>,
    outcome: Result<Outcome, Refusal>,
    cursor: usize,
}

fn rows(party: &Party) -> Vec<ShareRow> {
    let ware = |located: Located<'_>| Ware {
        id: located.stack.id,
        label: located.stack.label(),
        holder: located.holder.id,
        is_unidentified: ShareOut::is_secret(&located),
        is_marked_keep: ShareOut::is_marked_keep(&located),
        wants: party.describe_wants(located.stack),
        value: ShareOut::sale_value(&located, party.game).map(|value| value.rounded_down()),
    };
    let mut wares: Vec<Ware> = ShareOut::wares(party).into_iter().map(ware).collect();
    wares.sort_by_key(|ware| std::cmp::Reverse(ware.value));
    let coins = |id: HolderId| -> Money {
        let place = party.holder(id).filter(|holder| holder.is_open_place());
        let loot = place.into_iter().flat_map(Located::all).filter(Located::is_unclaimed);
        loot.filter_map(|located| located.stack.money()).sum()
    };
    let with_coins = party.holders().map(|holder| holder.id).filter(|&id| coins(id) > Money::ZERO);
    let mut groups: HashMap<HolderId, Vec<Ware>> = HashMap::new();
    let holders: Vec<HolderId> = wares.iter().map(|ware| ware.holder).chain(with_coins).collect();
    groups.extend(holders.iter().map(|&id| (id, Vec::new())));
    wares.into_iter().for_each(|ware| groups.entry(ware.holder).or_default().push(ware));
    let group = |id| {
        let wares = groups.remove(&id)?.into_iter().map(ShareRow::Ware);
        Some([ShareRow::Holder(id, coins(id))].into_iter().chain(wares))
    };
    holders.into_iter().filter_map(group).flatten().collect()
}

impl SharePreview {
    pub fn new(party: &Party, loads: &Loads) -> Self {
        let rows = rows(party);
        let first_ware = rows.iter().position(|row| matches!(row, ShareRow::Ware(_)));
        let share_out = ShareOut { sell: first_ware.is_some(), ..ShareOut::default() };
        let outcome = party.apply(loads, &Edit::ShareOut(share_out.clone()));
        Self { share_out, rows, outcome, cursor: first_ware.unwrap_or(0) }
    }

    /// Lists the loot again, after an edit that was made while the preview was open.
    pub fn catch_up(&mut self, party: &Party, loads: &Loads) {
        self.rows = rows(party);
        self.cursor = self.cursor.min(self.rows.len().saturating_sub(1));
        let is_loot = |id| party.find(id).is_some_and(|ware| ware.is_unclaimed());
        self.amend(party, loads, |share_out| share_out.kept.retain(|&(id, _)| is_loot(id)));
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
        self.outcome().ok()?.share_out()
    }

    pub fn rows(&self) -> &[ShareRow] {
        &self.rows
    }

    pub fn wares(&self) -> impl Iterator<Item = &Ware> {
        self.rows
            .iter()
            .filter_map(|row| if let ShareRow::Ware(ware) = row { Some(ware) } else { None })
    }

    /// Whether all that this holder has is struck out.
    pub fn is_left(&self, holder: HolderId) -> bool {
        self.share_out.left.contains(&holder)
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
        if let ShareRow::Ware(ware) = self.rows.get(self.cursor)? { Some(ware) } else { None }
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn select(&mut self, row: usize) {
        self.cursor = row;
    }

    pub fn steer(&mut self, motion: Motion) {
        self.cursor = motion.step(self.cursor, self.rows.len());
    }
}
