//! Importing in the UI: a preview to correct, then one undo step, then a form for each item that
//! the catalog lacks.

use std::sync::Arc;

use super::{commit, items, require, wait};
use crate::import::{
    Correction, DifferenceSide, ImportOptions, Imported, ResentSheet, RowResult, Source, SummaryRow,
};
use crate::model::{Creature, HolderKind, Place, Refusal, Role, Vehicle};
use crate::tui::state::{App, Command, Context, ImportPreview, Layer, Pane, Tone, name_of};
use crate::tui::widgets::{Field, Fields, Form, Motion};

const REVIEWING: Command = Command { contexts: &[Context::Import], ..Command::USUAL };

fn read(
    app: &mut App,
    sources: Vec<Source>,
    options: ImportOptions,
    then: impl FnOnce(&mut App, Result<ImportPreview, Refusal>) + 'static,
) {
    let title = format!("Reading {}", name_of(&sources));
    wait::run_in_background(
        app,
        title,
        |party, loads, _| ImportPreview::new(sources, options, party, loads),
        then,
    );
}

/// Opens a preview of the sources, or adds them to the one that is open.
pub fn preview(app: &mut App, mut sources: Vec<Source>) {
    let mut options = ImportOptions { resent_sheet: ResentSheet::Sync, ..ImportOptions::default() };
    if let Some(open) = app.layers.import_preview() {
        sources.retain(|new| open.sources.iter().all(|old| old.bytes != new.bytes));
        sources.splice(..0, open.sources.iter().cloned());
        options = open.options.clone();
    }
    read(app, sources, options, |app, import_preview| match import_preview {
        Ok(import_preview) if import_preview.rows().is_empty() => {
            app.say(
                Tone::Bad,
                format!(
                    "Nothing was imported from {}: there is nothing in it",
                    name_of(&import_preview.sources)
                ),
            );
        }
        Ok(mut import_preview) => {
            _ = import_preview.go_to(is_fault) || import_preview.go_to(is_choice);
            app.dismiss_all();
            app.focus_on(Pane::Gear);
            app.open(Layer::Import(Box::new(import_preview)));
        }
        Err(refusal) => app.say(Tone::Bad, format!("Nothing was imported from {refusal}")),
    });
}

fn is_fault(row: &SummaryRow) -> bool {
    matches!(row.result, RowResult::Fault(_))
}

/// Whether the row has doubts to accept, or a difference from a sheet to decide.
fn is_choice(row: &SummaryRow) -> bool {
    !row.doubts.is_empty() || row.difference().is_some()
}

/// Reads the source again with changed options, and keeps the cursor where it is.
fn read_again_with(app: &mut App, change: impl FnOnce(&mut ImportOptions, &ImportPreview)) {
    let Some(old) = app.layers.import_preview() else { return };
    let sources = old.sources.clone();
    let mut options = old.options.clone();
    change(&mut options, old);
    read(app, sources, options, |app, new| match (new, app.layers.import_preview_mut()) {
        (Ok(mut new), Some(old)) => {
            new.keep_position_of(old);
            *old = new;
            app.mark_party_seen();
        }
        (Ok(_), None) => {}
        (Err(refusal), _) => app.say(Tone::Bad, refusal),
    });
}

pub static ACCEPT: Command = Command {
    name: "confirm",
    keys: "Enter i",
    hint: "import",
    help: "Import it as it is shown",
    run: accept,
    ..REVIEWING
};

fn accept(app: &mut App) {
    if app.has_unseen_changes() {
        let again = format!(
            "A player has changed the party, so this was read again. Press {} to import it",
            app.key(&ACCEPT)
        );
        app.say(Tone::Warning, again);
        return read_again_with(app, |_, _| {});
    }
    let Some(import_preview) = app.layers.import_preview_mut() else { return };
    if let Some(obstacle) = import_preview.imported.summary.obstacle() {
        let ways = if !import_preview.go_to(is_fault) && import_preview.go_to(is_choice) {
            format!(
                "Press {} to accept one, or {} to accept all",
                app.key(&SWITCH),
                app.key(&ADD_GEAR)
            )
        } else {
            format!(
                "Press {} to correct a row, or {} to leave it out",
                app.key(&CORRECT),
                app.key(&LEAVE_OUT)
            )
        };
        return app.say(Tone::Bad, format!("Nothing was imported from {obstacle}. {ways}"));
    }
    let Some(Layer::Import(import_preview)) = app.layers.pop() else { return };
    let Imported { edit, outcome, summary } = import_preview.imported;
    let is_changed =
        |holder: &&Arc<_>| !app.party().holders.iter().any(|old| Arc::ptr_eq(old, holder));
    let changed = outcome.party.holders.iter().find(is_changed).map(|holder| holder.id);
    if let Err(refusal) = commit::submit(app, edit) {
        return app.say(Tone::Bad, refusal);
    }
    if let Some(holder) = changed {
        app.select(holder);
    }
    items::review(app, &summary.unmatched);
}

fn require_row(app: &App, is: fn(&SummaryRow) -> bool) -> Result<(), String> {
    require(
        app.layers.import_preview().and_then(ImportPreview::row).is_some_and(is),
        "Not on this row",
    )
}

/// Gives the row under the cursor this correction, or removes the one that it has.
fn toggle(options: &mut ImportOptions, import_preview: &ImportPreview, correction: Correction) {
    if let Some(row) = import_preview.index()
        && options.corrections.remove(&row).is_none()
    {
        options.corrections.insert(row, correction);
    }
}

pub static LEAVE_OUT: Command = Command {
    name: "strike",
    keys: "x",
    hint: "leave out",
    help: "Leave the row out, or read it as it was written again",
    applies: |app| {
        require_row(app, |row| {
            row.is_open_to_correction || row.synced().is_some_and(|synced| synced.can_be_left_out)
        })
    },
    run: |app| {
        read_again_with(app, |options, import_preview| {
            toggle(options, import_preview, Correction::LeftOut)
        })
    },
    ..REVIEWING
};

pub static CORRECT: Command = Command {
    name: "edit",
    keys: "e",
    hint: "correct",
    help: "Correct the row: say what it is, or that it names a holder",
    applies: |app| require_row(app, |row| row.is_open_to_correction),
    run: correct,
    ..REVIEWING
};

fn correct(app: &mut App) {
    type MakeCorrection = fn(String) -> Correction;
    const MEANINGS: [(&str, MakeCorrection); 6] = [
        ("loot", Correction::Loot),
        ("heading", |_| Correction::Heading),
        ("member", |name| {
            Correction::Holder(name, HolderKind::Creature(Creature::new(Role::Member)))
        }),
        ("animal", |name| {
            Correction::Holder(name, HolderKind::Creature(Creature::new(Role::Mount)))
        }),
        ("vehicle", |name| Correction::Holder(name, HolderKind::Vehicle(Vehicle::default()))),
        ("place", |name| Correction::Holder(name, HolderKind::Place(Place::default()))),
    ];
    let Some(import_preview) = app.layers.import_preview() else { return };
    let (Some(index), Some(row)) = (import_preview.index(), import_preview.row()) else { return };
    let draft = match import_preview.options.corrections.get(&index) {
        Some(Correction::Loot(text) | Correction::Holder(text, _)) => text,
        _ => row.draft.trim_end_matches(':'),
    };
    let mut fields = Fields::default();
    let text = fields.add(Field::text("Read as", "").having(draft));
    let is_heading = matches!(row.result, RowResult::Heading(_));
    // A character sheet's rows can only be gear.
    let meanings = MEANINGS.iter().take(if row.position().is_some() { MEANINGS.len() } else { 1 });
    let choices = meanings.map(|(word, _)| word.to_string()).zip(0..);
    let meaning = fields.add(
        Field::choice("It is", choices, |&nth: &usize| nth == 0)
            .hint("a holder takes the rows under it"),
    );
    if is_heading {
        fields.start_at(&meaning);
    }
    let title = format!("Correct {}", row.position().unwrap_or(row.text.clone()));
    app.open(Form::new(title, fields, move |fields, app: &mut App| {
        let words = Some(fields.get(&text)?).filter(|words| !words.trim().is_empty());
        let words = words.ok_or_else(|| text.object("say what it is"))?;
        let correction = MEANINGS[fields.get(&meaning)?].1(words.trim().into());
        read_again_with(app, |options, _| _ = options.corrections.insert(index, correction));
        Ok(())
    }));
}

pub static NEXT_DOUBT: Command = Command {
    name: "next_doubt",
    keys: "n",
    hint: "next to check",
    help: "Go to the next row with a doubt, a guess or a new item",
    applies: |app| {
        require(
            app.layers
                .import_preview()
                .and_then(|import_preview| import_preview.next(SummaryRow::needs_a_look))
                .is_some(),
            "Nothing needs a look",
        )
    },
    run: |app| {
        let Some(import_preview) = app.layers.import_preview_mut() else { return };
        import_preview.review.select(import_preview.next(SummaryRow::needs_a_look).unwrap_or(0));
    },
    ..REVIEWING
};

pub static SWITCH: Command = Command {
    name: "grab",
    keys: "Space",
    hint: "take",
    help: "Accept this doubt, or take the sheet's side of this difference; again, take that back",
    applies: |app| {
        require(app.layers.import_preview().is_some_and(ImportPreview::is_on_fold), "")
            .or_else(|_| require_row(app, is_choice))
    },
    run: |app| {
        if app.layers.import_preview().is_some_and(ImportPreview::is_on_fold) {
            return (UNFOLD.run)(app);
        }
        read_again_with(app, |options, import_preview| {
            toggle(options, import_preview, Correction::Taken)
        });
        if let Some(import_preview) = app.layers.import_preview_mut() {
            import_preview.review.steer(Motion::Down);
        }
    },
    ..REVIEWING
};

pub static UNFOLD: Command = Command {
    name: "show_passed_over",
    keys: "p",
    hint: "passed over",
    help: "Show what is passed over, or fold it away again",
    applies: |app| {
        require(
            app.layers.import_preview().is_some_and(ImportPreview::has_fold),
            "Nothing is passed over",
        )
    },
    run: |app| {
        if let Some(import_preview) = app.layers.import_preview_mut() {
            import_preview.toggle_fold();
        }
    },
    ..REVIEWING
};

pub static HIDE: Command = Command {
    name: "import_hidden",
    keys: "h",
    hint: "hidden",
    help: "Bring the loot in as places that the players do not know of, or in the open again",
    run: |app| read_again_with(app, |options, _| options.is_hidden = !options.is_hidden),
    ..REVIEWING
};

fn has_row(app: &App, is: fn(&SummaryRow) -> bool, otherwise: &str) -> Result<(), String> {
    require(
        app.layers
            .import_preview()
            .is_some_and(|import_preview| import_preview.rows().iter().any(is)),
        otherwise,
    )
}

/// Accepts exactly the wanted doubts and differences. If exactly those are accepted already,
/// accepts none.
fn take_all(app: &mut App, is_wanted: fn(&SummaryRow) -> bool) {
    read_again_with(app, |options, import_preview| {
        let choices = || import_preview.rows().iter().enumerate().filter(|(_, row)| is_choice(row));
        let is_done =
            choices().all(|(index, row)| options.accepts_doubts_of(index) == is_wanted(row));
        options.corrections.retain(|_, correction| !matches!(correction, Correction::Taken));
        let wanted = choices().filter(|(_, row)| is_wanted(row) && !is_done);
        options.corrections.extend(wanted.map(|(index, _)| (index, Correction::Taken)));
    });
}

pub static ADD_GEAR: Command = Command {
    name: "add_gear",
    keys: "a",
    hint: "all",
    help: "Accept every doubt, or add all that is only on the sheet",
    applies: |app| {
        has_row(app, is_choice, "Nothing is in doubt, and no sheet differs from the party")
    },
    run: |app| {
        take_all(app, |row| {
            row.difference().is_none_or(|difference| difference.side == DifferenceSide::Sheet)
        })
    },
    ..REVIEWING
};

pub static REPLACE_GEAR: Command = Command {
    name: "replace_gear",
    keys: "r",
    hint: "all as sheet",
    help: "Take the sheet's side of every difference",
    applies: |app| {
        has_row(app, |row| row.difference().is_some(), "No sheet differs from the party")
    },
    run: |app| take_all(app, |_| true),
    ..REVIEWING
};

pub static SYNC: Command = Command {
    name: "sync",
    keys: "s",
    hint: "sync",
    help: "List where each sheet differs from the party, whoever did it; again syncs it",
    applies: |app| {
        let preview = app.layers.import_preview();
        require(
            preview.is_some_and(|preview| preview.imported.summary.could_sync),
            "No earlier sheet is remembered",
        )
    },
    run: |app| {
        read_again_with(app, |options, _| {
            let is_syncing = options.resent_sheet == ResentSheet::Sync;
            options.resent_sheet = if is_syncing { ResentSheet::Keep } else { ResentSheet::Sync };
            // The rows are no longer the same ones.
            options.corrections.clear();
        })
    },
    ..REVIEWING
};

pub static REDIRECT: Command = Command {
    name: "give_loot",
    keys: "t",
    hint: "to the selected",
    help: "Give loot with no holder to the selected holder, or to Loot again",
    applies: |app| {
        let is_loose = app
            .layers
            .import_preview()
            .is_some_and(|preview| preview.imported.summary.has_loose_loot);
        require(
            is_loose && app.holder().is_some_and(|holder| holder.name != "Loot"),
            "It all has a holder",
        )
    },
    run: |app| {
        let name = app.holder().map(|holder| holder.name.clone());
        let to = name.filter(|_| {
            app.layers.import_preview().is_some_and(|preview| preview.options.to.is_none())
        });
        app.say(
            Tone::Plain,
            format!("Loot with no holder goes to {}", to.as_deref().unwrap_or("Loot")),
        );
        read_again_with(app, |options, _| options.to = to);
    },
    ..REVIEWING
};
