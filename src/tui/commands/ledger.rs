//! Commands of the ledger screen: following a purse, and acting on an entry or a night.

use super::commit::{submit, submit_noted};
use super::{chat, fields, require};
use crate::model::{Edit, Entry, Money, Owner};
use crate::report::ledger::{entry_details, recap};
use crate::tui::state::{App, Command, Context, LedgerView};
use crate::tui::widgets::{Field, Fields, Form, Menu};

const READING: Command = Command { contexts: &[Context::Ledger], ..Command::USUAL };
const ON_ENTRY: Command =
    Command { applies: |app| require(selected(app).is_some(), "No entry matches"), ..READING };

pub static NEXT_PERSON: Command = Command {
    name: "next",
    keys: "Tab",
    hint: "one purse",
    help: "Follow one purse: the selected holder's, then the next",
    run: |app| _ = app.layers.ledger_view_mut().map(|ledger_view| ledger_view.step_person(1)),
    ..READING
};

pub static PREVIOUS_PERSON: Command = Command {
    name: "previous",
    keys: "Shift-Tab",
    hint: "previous",
    help: "Follow the previous purse",
    run: |app| _ = app.layers.ledger_view_mut().map(|ledger_view| ledger_view.step_person(-1)),
    ..READING
};

pub fn selected(app: &App) -> Option<(usize, &Entry)> {
    let index = app.layers.ledger_view()?.selected()?;
    Some((index, app.party().ledger.get(index)?))
}

pub static OPEN: Command = Command {
    name: "confirm",
    keys: "Enter",
    hint: "note, correct",
    help: "Read the entry in full, to give it a note or correct it",
    run: open,
    ..ON_ENTRY
};

fn open(app: &mut App) {
    let party = app.party();
    let Some((index, entry)) = selected(app) else { return };
    let note = text_form("Note on this entry", fields::note(&entry.note), move |note| {
        Edit::Annotate { entry: index, note }
    });
    let correction = correction_form(app, index, entry);
    let menu = Menu::new(party.ledger.night_title(entry.night), entry_details(entry, party))
        .choice('n', "Give it a note", |app: &mut App| app.open(note))
        .choice('c', "Correct it, with a new entry", |app| app.open(correction))
        .choice('t', "Name its night", NAME_NIGHT.run)
        .choice('y', "Copy its night's recap for chat", |app| super::run(app, &RECAP));
    app.open(menu);
}

fn text_form(
    title: &str,
    field: Field<String>,
    edit: impl Fn(String) -> Edit + 'static,
) -> Form<App> {
    let mut fields = Fields::default();
    let text = fields.add(field);
    let form = Form::new(title, fields, move |fields, app: &mut App| {
        submit(app, edit(fields.get(&text)?))?;
        Ok(())
    });
    form.inline()
}

/// Asks what the entry should have done to a purse, and enters the difference as a correction.
fn correction_form(app: &App, index: usize, entry: &Entry) -> Form<App> {
    let party = app.party();
    let game = app.party().game;
    let mut fields = Fields::default();
    let moved = |owner: Owner| entry.change_for(owner).money;
    let purses =
        fields::purses(app).into_iter().map(|(words, owner)| (words, (owner, moved(owner))));
    let digit = fields::owner_digits(app);
    let followed = app.layers.ledger_view().and_then(LedgerView::purse);
    let rank = |&owner: &Owner| (moved(owner) == 0, Some(owner) != followed);
    let usual = party.owners().min_by_key(rank);
    let purse = fields.add(Field::numbered(
        "Purse",
        purses,
        |&(owner, _)| Some(owner) == usual,
        |&(owner, _)| digit(owner),
    ));
    let parse = move |text: &str| {
        let amount = Money::parse_with_default_coin(
            text.trim_start_matches(['+', '-']),
            game,
            game.standard_coin(),
        );
        amount.map(|amount| (text.starts_with(['+', '-']).then(|| text.starts_with('-')), amount))
    };
    let right = fields.add(Field::parsed("Should be", None::<&str>, parse).required());
    let note = fields.add(fields::note(""));
    fields.start_at(&right);
    let follow = {
        let purse = purse.clone();
        let right = right.clone();
        move |fields: &mut Fields| {
            if let Ok((_, recorded)) = fields.get(&purse) {
                fields.suggest(&right, &Money::show_signed(recorded, game));
            }
        }
    };
    follow(&mut fields);
    let title = format!("Correct: {}", entry.sentence(party));
    let form = Form::new(title, fields, move |fields, app: &mut App| {
        let (owner, recorded) = fields.get(&purse)?;
        let (is_loss, amount) = fields.get(&right)?;
        // With no sign typed, the money goes in the same direction as before.
        let corrected = amount.signed() * if is_loss.unwrap_or(recorded < 0) { -1 } else { 1 };
        submit_noted(
            app,
            Edit::Correct { entry: index, owner, amount: corrected - recorded },
            fields.get(&note)?,
        )?;
        Ok(())
    });
    form.inline().deriving(follow)
}

pub static NAME_NIGHT: Command = Command {
    name: "name_night",
    keys: "Ctrl-n",
    hint: "name night",
    help: "Name the night",
    run: |app| {
        let Some(night) = selected(app).map(|(_, entry)| entry.night) else { return };
        let name = app.party().ledger.night_names().get(&night).map_or("", String::as_str);
        let edit = move |name| Edit::NameNight(night, name);
        app.open(text_form(&format!("Night {night}"), Field::text("Name", name), edit));
    },
    ..ON_ENTRY
};

pub static RECAP: Command = Command {
    name: "recap",
    keys: "Ctrl-y",
    hint: "copy recap",
    help: "Copy the night's recap for chat, as players may see it",
    run: |app| {
        let Some(night) = selected(app).map(|(_, entry)| entry.night) else { return };
        let messages = recap(app.party(), night, (app.settings().clock.zone)());
        chat::copy_messages(app, messages, &format!("night {night}"), &RECAP, None);
    },
    ..ON_ENTRY
};
