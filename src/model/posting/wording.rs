//! A ledger entry in words. The sentence is not stored, but made whenever it is shown.

use std::cmp::Reverse;

use crate::model::identity::{Owner, OwnerName};
use crate::model::ledger::{Amounts, Debt, Downtime, Entry, EntryKind, Mention, OwnerChange};
use crate::model::party::{Party, UPB};
use crate::model::units::{Money, Value};
use crate::text::number::counted;
use crate::text::{as_sentence_start, joined_with_and};

/// More things than this are counted rather than named.
const MOST_NAMED: usize = 3;

impl Entry {
    /// The entry's sentence, followed by its note in brackets.
    pub fn sentence_with_note(&self, party: &Party) -> String {
        let note = (!self.note.is_empty()).then(|| format!(" ({})", self.note));
        self.sentence(party) + &note.unwrap_or_default()
    }

    /// The entry in words. `party` supplies the names.
    pub fn sentence(&self, party: &Party) -> String {
        let wording = Wording { entry: self, mentions: self.mentions(), party };
        let mut clauses = wording.clauses();
        clauses.extend(self.lent.iter().map(|debt| wording.loan(debt)));
        // A debt that has passed to someone else is told once, as it is now.
        let has_passed = |old: &Debt| {
            self.kind == EntryKind::Gave && self.lent.iter().any(|new| new.amount == old.amount)
        };
        clauses.extend(
            self.repaid.iter().filter(|debt| !has_passed(debt)).map(|debt| wording.repayment(debt)),
        );
        let is_first = self.kind == EntryKind::Opening;
        clauses.extend(self.level.map(|level| match self.kind {
            _ if is_first => format!("the party is level {level}"),
            EntryKind::Corrected => format!("the party is now level {level}"),
            _ => format!("the party reached level {level}"),
        }));
        let phone = self.phone.map(|member| format!(", via {}'s phone", party.name_of(member)));
        as_sentence_start(clauses.join("; ")) + &phone.unwrap_or_default()
    }
}

/// Lists changes by owner: `Ann -50 gp, the loot +2 gp`.
pub fn describe_changes(changes: &[OwnerChange], party: &Party) -> String {
    let signed = |amount: i128| Money::show_signed(amount, party.game);
    let describe =
        |&OwnerChange { owner, amounts: Amounts { worth, money, ahead } }: &OwnerChange| {
            let owner_name = party.owner_name(owner);
            let who = if worth == money { owner_name.as_purse() } else { owner_name.as_owner() };
            match (worth, money, ahead) {
                (0, 0, 0) => None,
                (0, 0, ahead) => Some(format!("{who} {} ahead", signed(ahead))),
                (0, money, _) => {
                    Some(format!("{who} {} in {}", signed(money), party.game.word_for_money()))
                }
                (worth, ..) => Some(format!("{who} {}", signed(worth))),
            }
        };
    changes.iter().filter_map(describe).collect::<Vec<_>>().join(", ")
}

struct Wording<'a> {
    entry: &'a Entry,
    mentions: Vec<Mention>,
    party: &'a Party,
}

/// The subject of a sentence about this owner. What is done with the loot is done by "the party".
fn actor(owner_name: &OwnerName) -> &str {
    owner_name.name().unwrap_or("the party")
}

impl Wording<'_> {
    fn money(&self, amount: i128) -> String {
        Money(amount.unsigned_abs()).show(self.party.game)
    }

    fn name(&self, owner: Owner, as_word: fn(&OwnerName) -> &str) -> String {
        as_word(&self.party.owner_name(owner)).into()
    }

    /// Lists the things, the most valuable first.
    fn list(&self, mentions: &[&Mention]) -> String {
        let mut mentions = mentions.to_vec();
        mentions.sort_by_key(|mention| (Reverse(mention.value), mention.name.clone()));
        let named = if mentions.len() > MOST_NAMED { MOST_NAMED - 1 } else { mentions.len() };
        let rest = (named < mentions.len()).then(|| format!("{} more", mentions.len() - named));
        joined_with_and(
            mentions[..named].iter().map(|mention| mention.label(self.party.game)).chain(rest),
        )
    }

    fn list_where(&self, is_meant: impl Fn(&Mention) -> bool) -> Option<String> {
        let mentions: Vec<&Mention> =
            self.mentions.iter().filter(|mention| is_meant(mention)).collect();
        (!mentions.is_empty()).then(|| self.list(&mentions))
    }

    fn doers(&self) -> impl Iterator<Item = Owner> {
        let Entry { by, changes, .. } = self.entry;
        by.iter()
            .copied()
            .chain(changes.iter().map(|change| change.owner).filter(|_| by.is_empty()))
    }

    fn subjects(&self, as_word: fn(&OwnerName) -> &str) -> String {
        let mut names: Vec<String> = self.doers().map(|owner| self.name(owner, as_word)).collect();
        names.dedup();
        if names.is_empty() { "the party".into() } else { joined_with_and(names) }
    }

    fn clauses(&self) -> Vec<String> {
        let entry = self.entry;
        let net = self.entry.net();
        let upbs = self.list_where(|mention| &*mention.item == UPB && mention.to.is_none());
        let upbs = upbs.filter(|_| matches!(entry.kind, EntryKind::Bought | EntryKind::Paid));
        let amount = || {
            let amount = self.money(entry.amount.map_or(net.money, Money::signed));
            upbs.as_ref().map_or(amount.clone(), |upbs| format!("{amount}, with {upbs}"))
        };
        // A purchase may use up the rune that it raises.
        let is_ware = |mention: &Mention| entry.kind == EntryKind::Sold || mention.to.is_some();
        let wares = || self.list_where(is_ware).unwrap_or_else(|| "something".into());
        let purses = || self.subjects(OwnerName::as_purse);
        let actors = || self.subjects(actor);
        vec![match entry.kind {
            EntryKind::Opening if entry.by.is_empty() => {
                format!("the books opened with {}", self.money(net.worth))
            }
            EntryKind::Opening => {
                format!("{} joined with gear worth {}", actors(), self.money(net.worth))
            }
            EntryKind::Bought if entry.downtime == Some(Downtime::Crafted) => {
                format!("{} crafted {} for {}", actors(), wares(), amount())
            }
            EntryKind::Received if entry.downtime == Some(Downtime::Wages) => {
                format!("{} earned {} in wages", actors(), amount())
            }
            EntryKind::Bought => format!("{} bought {} for {}", purses(), wares(), amount()),
            EntryKind::Sold => format!("{} sold {} for {}", actors(), wares(), amount()),
            EntryKind::Paid if self.doers().count() > 1 => {
                format!("{} paid {} in all", purses(), amount())
            }
            EntryKind::Paid => format!("{} paid {}", purses(), amount()),
            EntryKind::Received => format!("{} received {}", purses(), amount()),
            EntryKind::Shared => return self.share_out(),
            EntryKind::Corrected | EntryKind::Levelled => return self.correction(),
            EntryKind::Used if entry.days > 0 => self.journey(),
            EntryKind::Found if !entry.by.is_empty() => {
                return [vec![format!("{} joined", actors())], self.movement_clauses(|_| true)]
                    .concat();
            }
            _ => return self.movement_clauses(|_| true),
        }]
    }

    /// One clause for each pair of owners that things went between.
    fn movement_clauses(&self, is_meant: impl Fn(&Mention) -> bool) -> Vec<String> {
        let mut mentions: Vec<&Mention> =
            self.mentions.iter().filter(|mention| is_meant(mention)).collect();
        let way =
            |mention: &Mention| (mention.route(), mention.from == mention.to && mention.is_secret);
        let by_name = |owner: Option<Owner>| owner.map(|owner| self.party.owner_name(owner));
        mentions.sort_by_cached_key(|mention| {
            (by_name(mention.from), by_name(mention.to), way(mention))
        });
        mentions
            .chunk_by(|a, b| way(a) == way(b))
            .map(|mentions| self.movement_clause(mentions))
            .collect()
    }

    fn movement_clause(&self, mentions: &[&Mention]) -> String {
        let what = self.list(mentions);
        let kind = self.entry.kind;
        let first = mentions[0];
        let place =
            first.place.filter(|_| mentions.iter().all(|mention| mention.place == first.place));
        let at =
            place.map(|place| format!(" in {}", self.party.name_of(place))).unwrap_or_default();
        let value = mentions.iter().map(|mention| mention.value).sum::<Value>().rounded_down();
        let is_told = value == Money::ZERO || mentions.iter().all(|mention| mention.is_money);
        let worth =
            if is_told { String::new() } else { format!(", worth {}", self.money(value.signed())) };
        let actor = |owner| self.name(owner, actor);
        let owner = |owner| self.name(owner, OwnerName::as_owner);
        match first.route() {
            (from, to) if from == to && first.is_secret => format!("{what} became a secret"),
            (from, to) if from == to => format!("{what} came to light"),
            (None | Some(Owner::Loot), Some(to @ Owner::Member(_))) if kind != EntryKind::Found => {
                let ahead = Some(self.entry.change_for(to).ahead)
                    .filter(|&ahead| kind == EntryKind::Claimed && ahead > 0);
                let ahead = ahead.map(|ahead| format!(", at {}", self.money(ahead)));
                format!("{} claimed {what}{}", actor(to), ahead.unwrap_or_default())
            }
            (Some(Owner::Loot), Some(_)) => format!("the party kept {what}"),
            (Some(from), Some(Owner::Loot)) => format!("{} put {what} in the loot", owner(from)),
            (Some(from), Some(to)) => format!("{} gave {what} to {}", actor(from), owner(to)),
            (None, to) => format!("{} found {what}{at}{worth}", actor(to.unwrap_or(Owner::Party))),
            (Some(from), None) => match kind {
                EntryKind::Used | EntryKind::Claimed => format!("{} used {what}", actor(from)),
                EntryKind::Left => format!("{} left {what}{at}{worth}", actor(from)),
                _ => format!("{} lost {what}{worth}", actor(from)),
            },
        }
    }

    /// A journey in words. It does not say whose food was eaten, though the entry's movements do.
    fn journey(&self) -> String {
        let entry = self.entry;
        let days = counted(self.entry.days as usize, "day");
        let used = Mention::pooled(self.mentions.iter().cloned());
        let used: Vec<&Mention> = used.iter().collect();
        let used = (!used.is_empty()).then(|| format!(", and used {}", self.list(&used)));
        let passed = match entry.miles {
            0 => format!("rested for {days}"),
            miles => format!("travelled {} in {days}", counted(miles as usize, "mile")),
        };
        format!("the party {passed}{}", used.unwrap_or_default())
    }

    fn share_out(&self) -> Vec<String> {
        let entry = self.entry;
        let proceeds = self.money(entry.amount.unwrap_or_default().signed());
        let sale = self
            .list_where(|mention| mention.to.is_none())
            .map(|things| format!("the party sold {things} for {proceeds}"));
        // A share is what someone was dealt, before any debt was paid out of it.
        let share = |owner: Owner| {
            let owed =
                |debt: &Debt| i128::from(debt.from.is(owner)) - i128::from(debt.to.is(owner));
            let repaid = entry.repaid.iter().map(|debt| owed(debt) * debt.amount.signed());
            entry.change_for(owner).money + repaid.sum::<i128>()
        };
        let sharers = entry.changes.iter().map(|change| change.owner);
        let shares =
            sharers.filter(|&owner| owner != Owner::Loot).map(|owner| (owner, share(owner)));
        let mut shares: Vec<_> = shares.filter(|&(_, share)| share > 0).collect();
        shares.sort_by_key(|&(owner, share)| (owner == Owner::Party, Reverse(share)));
        let total = self.money(shares.iter().map(|(_, share)| share).sum());
        let alike = shares.chunk_by(|a, b| a.1 == b.1).map(|alike| {
            let names = joined_with_and(
                alike.iter().map(|&(owner, _)| self.name(owner, OwnerName::as_purse)),
            );
            let each = if alike.len() > 1 { " each" } else { "" };
            format!("{}{each} to {names}", self.money(alike[0].1))
        });
        let dealt =
            format!("the party shared out {total}: {}", alike.collect::<Vec<_>>().join(", "));
        let claims = self.movement_clauses(|mention| mention.to.is_some());
        [dealt.trim_end_matches([':', ' ']).into()].into_iter().chain(sale).chain(claims).collect()
    }

    fn correction(&self) -> Vec<String> {
        let amounts = describe_changes(&self.entry.changes, self.party);
        let of = self.entry.corrects.map(|(night, kind)| format!(" ({kind}, night {night})"));
        let things = self
            .list_where(|mention| mention.from != mention.to)
            .map(|things| format!(" ({things})"));
        let corrected = (!amounts.is_empty() || things.is_some()).then(|| {
            let about = of.or(things).unwrap_or_default();
            format!("Corrected{about}: {amounts}").trim_end_matches([':', ' ']).to_owned()
        });
        self.movement_clauses(|mention| mention.from == mention.to)
            .into_iter()
            .chain(corrected)
            .collect()
    }

    fn loan(&self, debt: &Debt) -> String {
        let [from, to] = debt.sides().map(|side| self.party.side_name(side));
        let (verb, link) = match self.entry.kind {
            EntryKind::Gave => ("now owes", "to"),
            _ if self.entry.changes.is_empty() => ("owes", "to"),
            _ => ("borrowed", "from"),
        };
        format!("{from} {verb} {} {link} {to}", self.money(debt.amount.signed()))
    }

    fn repayment(&self, debt: &Debt) -> String {
        let [from, to] = debt.sides().map(|side| self.party.side_name(side));
        let amount = self.money(debt.amount.signed());
        match self.entry.kind {
            EntryKind::Gave => format!("{to} forgave {from} {amount}"),
            _ => format!("{from} repaid {to} {amount}"),
        }
    }
}
