//! Claiming things, and the list of what nobody has claimed.

use std::rc::Rc;

use super::commit::submit;
use super::{fields, has_gear, require};
use crate::model::{Claim, Edit, Located, Money, Owner, OwnerTag, Whereabouts};
use crate::text::number::counted;
use crate::tui::state::{App, Command, Layer, OnPick, all_holders};
use crate::tui::widgets::{Candidate, Fields, Form, Picker};

pub static CLAIM: Command = Command {
    name: "claim",
    keys: "c",
    hint: "claim",
    help: "Claim it for a member or the party, or make it loot",
    words: "owner whose assign keep",
    applies: has_gear,
    run: claim,
    ..Command::USUAL
};

/// The form suggests the holder as the owner, or the party if the holder already owns the things.
fn claim(app: &mut App) {
    let party = app.party().clone();
    let picks = app.picks();
    let mut fields = Fields::default();
    let Some(first) = picks.first().and_then(|pick| party.find(pick.stack)) else { return };
    let what = if picks.len() == 1 { first.stack.label() } else { counted(picks.len(), "thing") };
    let is_news =
        |to: &Owner| app.chosen().iter().any(|located| party.owner_of(located.tag()) != *to);
    let likely = [party.owner_of(OwnerTag::default_for(first.holder)), Owner::Party].into_iter();
    let usual = likely.chain(party.owners()).find(is_news).unwrap_or(Owner::Loot);
    let to = fields.add(fields::owner("For", fields::owners(&party), usual, app));
    let value = fields.add(fields::money("Counts as", Some(Money::ZERO), party.game));
    let revalue = {
        let to = to.clone();
        let value = value.clone();
        let picks = picks.clone();
        move |fields: &mut Fields| {
            if let Ok(to) = fields.get(&to) {
                let claim = Claim { picks: picks.clone(), to, value: None };
                fields.suggest(&value, &claim.usual_value(&party).show(party.game));
            }
        }
    };
    revalue(&mut fields);
    let form = Form::new(format!("Claim {what}"), fields, move |fields, app: &mut App| {
        let value = Some(fields.get(&value)?.unwrap_or_default());
        let claim = Claim { picks: picks.clone(), to: fields.get(&to)?, value };
        submit(app, Edit::Claim(claim))?;
        Ok(())
    });
    app.open(form.inline().deriving(revalue));
}

pub fn has_loot(app: &App) -> Result<(), String> {
    let may_have = |holder: &&_| {
        OwnerTag::default_for(holder) == OwnerTag::Loot
            || holder.all_stacks().any(|stack| stack.owner == Some(OwnerTag::Loot))
    };
    let has_loot = app.worth().value(Owner::Loot) > Money::ZERO
        || app
            .party()
            .holders()
            .filter(may_have)
            .flat_map(Located::all)
            .any(|located| located.is_unclaimed());
    require(has_loot, "There is no loot: all that the party has is someone's")
}

pub static UNCLAIMED: Command = Command {
    name: "unclaimed",
    keys: "C",
    hint: "unclaimed",
    help: "List all the loot that is unclaimed",
    applies: has_loot,
    run: unclaimed,
    ..Command::USUAL
};

/// Lists the loot, the most valuable first.
fn unclaimed(app: &mut App) {
    let game = app.party().game;
    let all = all_holders(app).into_iter().flat_map(Located::all);
    let mut loot: Vec<_> = all
        .filter(Located::is_listed_loot)
        .map(|located| (located.stack.value(game), located))
        .collect();
    loot.sort_by_key(|&(value, _)| std::cmp::Reverse(value));
    let count = counted(loot.len(), "thing");
    let worth = app.worth().value(Owner::Loot).show(game);
    let widest =
        loot.iter().map(|loot_row| loot_row.0.rounded_down().show(game).len()).max().unwrap_or(0);
    let candidates = loot.into_iter().map(|(value, located)| {
        let id = located.stack.id;
        let place = Whereabouts::of(&located).describe(&located.holder.name);
        Candidate {
            label: located.stack.label(),
            detail: format!("{place}  {:>widest$}", value.rounded_down().show(game)),
            value: Rc::new(move |app: &mut App| app.reveal(id)) as OnPick,
        }
    });
    let picker =
        Picker::narrowing(&format!("Unclaimed: {count}, worth {worth}"), candidates.collect());
    app.open(Layer::Picker(picker));
}
