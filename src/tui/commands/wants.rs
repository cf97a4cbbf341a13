//! Granting what players have asked for.

use std::rc::Rc;

use super::{require, share};
use crate::model::{Edit, Owner, Want};
use crate::tui::state::Context::{Browse, Phones, Search, Share};
use crate::tui::state::{App, Command, Layer, OnPick};
use crate::tui::widgets::{Candidate, Picker};

pub static GRANT: Command = Command {
    name: "grant",
    keys: "& Ctrl-g",
    hint: "grant",
    help: "Give a player the loot that they want, as a claim",
    words: "want wish request asked phone",
    contexts: &[Browse, Search, Share, Phones],
    applies: |app| require(!app.party().wants().is_empty(), "No player has asked for anything"),
    run: grant,
    ..Command::USUAL
};

/// Grants the want of the thing under the cursor, or the only one that there is. Otherwise it asks.
fn grant(app: &mut App) {
    let pointed_at = match app.layers.share_preview() {
        Some(preview) => preview.selected().map(|ware| ware.id),
        None => app.hovered().map(|located| located.stack.id),
    };
    let mut wants = app.party().wants();
    let is_pointed_at = |want: &Want<'_>| Some(want.loot.stack.id) == pointed_at;
    if wants.iter().any(is_pointed_at) {
        wants.retain(is_pointed_at);
    }
    if let [only] = &wants[..] {
        return share::attempt_and_catch_up(app, Edit::grant(only));
    }
    let party = app.party();
    let candidate = |want: &Want<'_>| {
        let edit = Edit::grant(want);
        let ahead = party.ahead(Owner::Member(want.by));
        Candidate {
            label: format!("{} wants {}", party.name_of(want.by), want.loot.stack.title()),
            detail: format!("{} ahead", ahead.show_briefly(party.game)),
            value: Rc::new(move |app: &mut App| share::attempt_and_catch_up(app, edit.clone()))
                as OnPick,
        }
    };
    let picker = Picker::narrowing("Grant which?", wants.iter().map(candidate).collect());
    app.open(Layer::Picker(picker));
}
