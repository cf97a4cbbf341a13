//! Writing a report to a file.

use std::path::Path;

use super::files::{ask_path, file_stem};
use crate::model::Audience;
use crate::report::{Export, Format};
use crate::tui::state::{App, Command, Effect, PathFor, Tone};
use crate::tui::widgets::{Field, Fields, Form, Menu, variants};

pub static EXPORT: Command = Command {
    name: "export",
    keys: "Ctrl-e",
    hint: "export",
    help: "Export the gear or the ledger to a file: Excel, CSV, Markdown, HTML, text or JSON",
    words: "print spreadsheet",
    run: ask_what,
    ..Command::USUAL
};

fn ask_what(app: &mut App) {
    let mut fields = Fields::default();
    let excel = ("Excel (CSV)".into(), (Format::Csv, true));
    let formats = variants::<Format>().map(|(name, format)| (name, (format, false)));
    let format = fields.add(Field::choice("Format", [excel].into_iter().chain(formats), |_| true));
    let subjects = [("gear".into(), false), ("ledger".into(), true)];
    let is_of_ledger = fields.add(Field::choice("Of the", subjects, |_| true));
    let audiences = [
        ("players".into(), Audience::Players),
        ("game master, with the secrets".into(), Audience::GameMaster),
    ];
    let audience = fields.add(Field::choice("For the", audiences, |_| true));
    app.open(Form::new("Export", fields, move |fields, app: &mut App| {
        let (format, is_for_excel) = fields.get(&format)?;
        let audience = fields.get(&audience)?;
        let is_of_ledger = fields.get(&is_of_ledger)? && format.has_ledger_alone();
        ask_where(app, Export { format, is_for_excel, audience, is_of_ledger });
        Ok(())
    }));
}

/// The suggested name ends in `-gm` for the game master's file, so that it is not sent to players
/// by mistake.
fn ask_where(app: &mut App, export: Export) {
    let subject = if export.is_of_ledger { "-ledger" } else { "" };
    let audience = if export.audience == Audience::GameMaster { "-gm" } else { "" };
    let name = format!("{}{subject}{audience}.{}", file_stem(app), export.format.extension());
    ask_path(app, "Export to", &name, PathFor::Exporting(export));
}

pub fn ask_to_replace(app: &mut App, path: String, export: Export) {
    let menu = Menu::new("Replace the file?", vec![format!("{path} already exists.")])
        .choice('a', "Export to another file", move |app| ask_where(app, export))
        .choice('o', "Overwrite it", move |app: &mut App| {
            app.queue_effect(Effect::Export { path, export, overwrite: true })
        });
    app.open(menu.with_cancel());
}

pub fn exported(app: &mut App, path: &Path, export: Export, written: std::io::Result<()>) {
    let view = match export.audience {
        Audience::Players => "as the players see it",
        Audience::GameMaster => "with the secrets in it",
    };
    match written {
        Ok(()) => app.say(Tone::Good, format!("Exported {}, {view}", path.display())),
        Err(error) => app.say(Tone::Bad, format!("Could not export {}: {error}", path.display())),
    }
}
