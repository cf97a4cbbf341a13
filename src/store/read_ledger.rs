//! The ledger and the debts, once the holders that they name are known.

use std::collections::HashMap;

use super::names::Roster;
use super::raw::{self, Raw};
use super::raw_ledger::{Line, Lines};
use super::source::{Blame, Read, number, optional, price, string, tagged, text_or_empty};
use super::version_2;
use crate::model::{
    Debt, Game, HolderId, Ledger, Level, Limit, Look, Night, Outsider, Owner, Party, Refusal, Side,
};
use crate::text;

pub fn level(raw: Raw<'_>) -> Read<'_, Level> {
    Level::try_from(number::<i128>(Limit::Level, raw)?).blame(raw)
}

/// `side` says who a plain name is.
fn debt<'a>(
    raw: &raw::Debt<'a>,
    game: Game,
    mut side: impl FnMut(&str) -> Result<Side, Refusal>,
) -> Read<'a, Debt> {
    let mut side = |raw: Option<Raw<'a>>| match raw.map(|raw| (raw, tagged(raw))) {
        None => Ok(Side::FUND),
        Some((_, (tag, Some(name)))) if tag.eq_ignore_ascii_case("outsider") => {
            Ok(Side::Outsider(Outsider::new(&string(name)?)))
        }
        Some((raw, _)) => side(&string(raw)?).blame(raw),
    };
    let (from, to) = (side(raw.from)?, side(raw.to)?);
    if (&from, &to) == (&Side::FUND, &Side::FUND) {
        return Err(Refusal::new("a debt needs a \"from\" or a \"to\"")).blame(raw.amount);
    }
    Ok(Debt { from, to, amount: price(raw.amount, game)?, note: text_or_empty(raw.note)? })
}

/// One that is still owed. In an older file, a name that is no member's is an outsider's.
pub fn open_debt<'a>(
    raw: &raw::Debt<'a>,
    party: &Party,
    roster: &Roster,
    is_older: bool,
) -> Read<'a, Debt> {
    debt(raw, party.game, |name| {
        match roster.find(name).filter(|&(_, index)| party.holders[index].is_member()) {
            Some((id, _)) => Ok(Side::Owner(Owner::Member(id))),
            None if is_older => Ok(Side::Outsider(Outsider::new(name))),
            None => {
                let unknown =
                    text::unknown("member", name, party.members().map(|member| &member.name));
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
    roster: &mut Roster,
    is_older: bool,
) -> Read<'a, Ledger> {
    let (mut ledger, game) = (Ledger::default(), party.game);
    for named in nights {
        ledger.name_night(Night(number(Night::LIMIT, named.night)?), &string(named.name)?);
    }
    let ids = read.names.iter().map(|(name, id)| (*id, roster.in_ledger(name)));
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
            let id = roster.find(name).map_or(HolderId::of_name(name), |(id, _)| id);
            let was_member = || {
                ledger
                    .totals()
                    .chain(entry.changes.iter().copied())
                    .any(|total| total.who == Owner::Member(id))
            };
            Ok(match is_older && !party.members().any(|member| member.id == id) && !was_member() {
                true => Side::Outsider(Outsider::new(name)),
                false => Side::Owner(Owner::Member(roster.in_ledger(name))),
            })
        };
        let mut debts = |raw: &[raw::Debt<'a>]| {
            raw.iter().map(|raw| debt(raw, game, &mut side)).collect::<Read<'a, _>>()
        };
        (entry.lent, entry.repaid) = (debts(&lent)?, debts(&repaid)?);
        entry.account_for_changes(&Look::AsItIs, game);
        ledger.push(entry);
    }
    if is_older {
        ledger.ask_for_count();
    }
    Ok(ledger)
}
