//! Reading the ledger and the debts, once the holders that they name are known.

use std::collections::HashMap;

use super::names::HolderIds;
use super::raw::{self, Raw};
use super::raw_ledger::{Line, Lines};
use super::source::{Blame, ReadResult, number, optional, price, string, tagged, text_or_empty};
use super::version_2;
use crate::model::{
    Appearance, Debt, DebtSide, Game, HardLimit, HolderId, Ledger, Level, Night, Outsider, Owner,
    Party, Refusal,
};
use crate::text;

pub fn level(raw: Raw<'_>) -> ReadResult<'_, Level> {
    Level::try_from(number::<i128>(HardLimit::Level, raw)?).blame(raw)
}

/// Reads a debt. `side` looks up a plain name.
fn debt<'a>(
    raw: &raw::Debt<'a>,
    game: Game,
    mut side: impl FnMut(&str) -> Result<DebtSide, Refusal>,
) -> ReadResult<'a, Debt> {
    let mut side = |raw: Option<Raw<'a>>| match raw.map(|raw| (raw, tagged(raw))) {
        None => Ok(DebtSide::FUND),
        Some((_, (tag, Some(name)))) if tag.eq_ignore_ascii_case("outsider") => {
            Ok(DebtSide::Outsider(Outsider::new(&string(name)?)))
        }
        Some((raw, _)) => side(&string(raw)?).blame(raw),
    };
    let (from, to) = (side(raw.from)?, side(raw.to)?);
    if (&from, &to) == (&DebtSide::FUND, &DebtSide::FUND) {
        return Err(Refusal::new("a debt needs a \"from\" or a \"to\"")).blame(raw.amount);
    }
    Ok(Debt { from, to, amount: price(raw.amount, game)?, note: text_or_empty(raw.note)? })
}

/// Reads a debt that is still owed. In an older file, a name that is not a member's is an
/// outsider's.
pub fn open_debt<'a>(
    raw: &raw::Debt<'a>,
    party: &Party,
    holder_ids: &HolderIds,
    is_older: bool,
) -> ReadResult<'a, Debt> {
    debt(raw, party.game, |name| {
        match holder_ids.find(name).filter(|&(_, index)| party.holders[index].is_member()) {
            Some((id, _)) => Ok(DebtSide::Owner(Owner::Member(id))),
            None if is_older => Ok(DebtSide::Outsider(Outsider::new(name))),
            None => {
                let unknown = text::unknown_word_message(
                    "member",
                    name,
                    party.members().map(|member| &member.name),
                );
                Err(format!(
                    "{unknown} (someone outside the party is written Outsider(\"{name}\"))"
                )
                .into())
            }
        }
    })
}

pub fn ledger<'a>(
    read: Lines<'a>,
    nights: &[raw::Night<'a>],
    party: &Party,
    holder_ids: &mut HolderIds,
    is_older: bool,
) -> ReadResult<'a, Ledger> {
    let mut ledger = Ledger::default();
    let game = party.game;
    for named in nights {
        ledger.name_night(Night(number(Night::LIMIT, named.night)?), &string(named.name)?);
    }
    let ids = read.names.iter().map(|(name, id)| (*id, holder_ids.in_ledger(name)));
    let new_ids: HashMap<HolderId, HolderId> = ids.filter(|(old, new)| old != new).collect();
    for Line { mut entry, level: reached, lent, repaid, seen, at } in read.lines {
        entry.level = optional(reached, level)?;
        if is_older {
            version_2::upgrade_entry(&mut entry, &seen, at, game);
        }
        if !new_ids.is_empty() {
            entry.change_ids(|id| *id = *new_ids.get(id).unwrap_or(id));
        }
        let mut side = |name: &str| {
            let id = holder_ids.find(name).map_or(HolderId::of_name(name), |(id, _)| id);
            let was_member = || {
                ledger
                    .totals()
                    .chain(entry.changes.iter().copied())
                    .any(|total| total.owner == Owner::Member(id))
            };
            Ok(match is_older && !party.members().any(|member| member.id == id) && !was_member() {
                true => DebtSide::Outsider(Outsider::new(name)),
                false => DebtSide::Owner(Owner::Member(holder_ids.in_ledger(name))),
            })
        };
        let mut debts = |raw: &[raw::Debt<'a>]| {
            raw.iter().map(|raw| debt(raw, game, &mut side)).collect::<ReadResult<'a, _>>()
        };
        (entry.lent, entry.repaid) = (debts(&lent)?, debts(&repaid)?);
        entry.account_for_changes(&Appearance::Undisguised, game);
        ledger.push(entry);
    }
    if is_older {
        ledger.require_stocktake();
    }
    Ok(ledger)
}
