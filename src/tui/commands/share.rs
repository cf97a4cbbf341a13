//! Previewing a share-out, changing it, and carrying it out.

use super::{claims, commit, fields, gear, has_gear, navigate, require};
use crate::model::{Edit, HolderId, Owner, ShareOut, StackId};
use crate::tui::state::{App, Command, Context, Layer, SharePreview, ShareRow, Tone, Ware};
use crate::tui::widgets::{Fields, Form};

const SHARING: Command = Command { contexts: &[Context::Share], ..Command::USUAL };
const ON_WARES: Command = Command {
    applies: |app| {
        require(
            app.layers.share_preview().and_then(SharePreview::selected).is_some(),
            "Choose a thing first",
        )
    },
    ..SHARING
};

pub static SHARE: Command = Command {
    name: "share",
    keys: "D",
    hint: "share out",
    help: "Sell the loot and share it out, after a preview",
    words: "split divide distribute treasure",
    applies: claims::has_loot,
    run: |app| app.open(Layer::Share(Box::new(SharePreview::new(app.party(), app.loads())))),
    ..Command::USUAL
};

fn change_share_out(app: &mut App, change: impl FnOnce(&mut ShareOut)) {
    if let Some(share_preview) = app.layers.share_preview_mut() {
        share_preview.amend(app.campaign.party(), app.campaign.loads(), change);
    }
}

/// Submits an edit to the loot, and lists the loot again if a share-out is open.
pub fn attempt_and_catch_up(app: &mut App, edit: Edit) {
    commit::attempt(app, edit);
    if let Some(share_preview) = app.layers.share_preview_mut() {
        share_preview.catch_up(app.campaign.party(), app.campaign.loads());
    }
}

pub static APPLY: Command = Command {
    name: "confirm",
    keys: "Enter",
    hint: "share",
    help: "Share it out",
    run: |app| match app
        .layers
        .share_preview()
        .map(|share_preview| (share_preview.outcome(), share_preview.share_out().clone()))
    {
        Some((Ok(outcome), share_out)) if !outcome.events.is_empty() => {
            app.layers.pop();
            commit::attempt(app, Edit::ShareOut(share_out));
        }
        Some((Err(refusal), _)) => app.say(Tone::Bad, refusal.clone()),
        _ => app.say(Tone::Warning, "There is no money to share out"),
    },
    ..SHARING
};

pub static LEAVE_OUT: Command = Command {
    name: "jump",
    keys: "1 2 3 4 5 6 7 8 9",
    hint: "leave out",
    help: "Leave that member out, or count them in again",
    run: |app| navigate::with_numbered_holder(app, &LEAVE_OUT, leave_out),
    is_numbered: true,
    ..SHARING
};

fn leave_out(app: &mut App, id: HolderId) {
    if app.party().present_members().all(|member| member.id != id) {
        return app.say(Tone::Warning, format!("{} takes no share", app.party().name_of(id)));
    }
    change_share_out(app, |share_out| toggle(&mut share_out.without, id));
}

/// Adds the holder to the list, or takes it off if it is there.
fn toggle(holders: &mut Vec<HolderId>, id: HolderId) {
    match holders.iter().position(|&other| other == id) {
        Some(index) => _ = holders.remove(index),
        None => holders.push(id),
    }
}

/// Takes a ware out of the sale for this owner. `None` puts it back on sale.
fn keep(app: &mut App, ware: StackId, owner: Option<Owner>) {
    change_share_out(app, |share_out| {
        share_out.kept.retain(|&(id, _)| id != ware);
        share_out.kept.extend(owner.map(|owner| (ware, owner)));
    });
}

pub static STRIKE: Command = Command {
    name: "delete",
    keys: "d Delete",
    hint: "don't sell",
    help: "Strike out a sale or a whole room, or bring it back; sell an unidentified thing",
    run: strike,
    applies: |app| {
        require(
            app.layers.share_preview().is_some_and(|preview| !preview.rows().is_empty()),
            "The loot is all money",
        )
    },
    ..SHARING
};

pub static DROP: Command = Command { name: "drop", keys: "x", ..STRIKE };

fn strike(app: &mut App) {
    let Some(share_preview) = app.layers.share_preview() else { return };
    let ware = match share_preview.rows().get(share_preview.cursor()) {
        Some(ShareRow::Ware(ware))
            if ware.is_marked_keep && share_preview.kept_for(ware.id).is_none() =>
        {
            let key = app.key(&KEEP_WARE);
            return app.say(
                Tone::Warning,
                format!("It is kept, and never sold. Press {key} to change that"),
            );
        }
        Some(ShareRow::Ware(ware)) if !share_preview.is_left(ware.holder) => ware,
        Some(&(ShareRow::Holder(holder, _) | ShareRow::Ware(Ware { holder, .. }))) => {
            return change_share_out(app, |share_out| toggle(&mut share_out.left, holder));
        }
        None => return,
    };
    let id = ware.id;
    match share_preview.kept_for(id) {
        Some(_) => keep(app, id, None),
        None if share_preview.holds_back(ware) => {
            change_share_out(app, |share_out| share_out.sell_unidentified.push(id))
        }
        None if ware.is_unidentified => change_share_out(app, |share_out| {
            share_out.sell_unidentified.retain(|&other| other != id)
        }),
        None => keep(app, id, Some(Owner::Loot)),
    }
}

pub static CLAIM: Command = Command {
    name: "claim",
    keys: "c",
    hint: "claim",
    help: "Turn a sale into a claim",
    run: claim,
    ..ON_WARES
};

fn claim(app: &mut App) {
    let Some(ware) = app.layers.share_preview().and_then(SharePreview::selected) else { return };
    let id = ware.id;
    let holder = Owner::Member(ware.holder);
    let mut fields = Fields::default();
    let to = fields.add(fields::owner("For", fields::owners(app.party()), holder, app));
    let form = Form::new(format!("Claim {}", ware.label), fields, move |fields, app: &mut App| {
        keep(app, id, Some(fields.get(&to)?));
        Ok(())
    });
    app.open(form.inline());
}

pub static SELL: Command = Command {
    name: "sell",
    keys: "s",
    hint: "money only",
    help: "Sell nothing and share only the money, or sell again",
    run: |app| change_share_out(app, |share_out| share_out.sell = !share_out.sell),
    applies: |app| {
        require(
            app.layers.share_preview().is_some_and(|preview| preview.wares().next().is_some()),
            "The loot is all money",
        )
    },
    ..SHARING
};

pub static KEEP: Command = Command {
    name: "keep",
    keys: "K",
    hint: "keep",
    help: "Keep it: no share-out sells it, and a plan takes it first; again ends that",
    applies: has_gear,
    run: |app| {
        commit::attempt(
            app,
            Edit::SetKept(gear::chosen_ids(app), !gear::are_all(app, |stack| stack.keep)),
        )
    },
    ..Command::USUAL
};

pub static KEEP_WARE: Command = Command {
    name: "keep",
    keys: "K",
    hint: "keep",
    help: "Keep it from this and every later share-out; again ends that",
    run: |app| {
        let Some(ware) = app.layers.share_preview().and_then(SharePreview::selected) else {
            return;
        };
        attempt_and_catch_up(app, Edit::SetKept(vec![ware.id], !ware.is_marked_keep));
    },
    ..ON_WARES
};

pub static REPAY: Command = Command {
    name: "repay",
    keys: "r",
    hint: "repay",
    help: "Repay debts out of the shares, or leave them",
    applies: |app| require(!app.party().debts.is_empty(), "Nobody owes anything"),
    run: |app| change_share_out(app, |share_out| share_out.repay = !share_out.repay),
    ..SHARING
};
