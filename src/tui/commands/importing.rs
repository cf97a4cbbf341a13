//! Importing in the UI: a preview, one undo step, and then the items that matched nothing.

use std::sync::Arc;

use super::{commit, items};
use crate::import::{self, Imported, Options, Source};
use crate::model::Figures;
use crate::tui::state::{App, Pane, Tone};
use crate::tui::widgets::Menu;

pub fn preview(app: &mut App, source: Source, options: Options) {
    let imported = match import::import(app.party(), std::slice::from_ref(&source), &options) {
        Ok(imported) => imported,
        Err(refusal) => return app.say(Tone::Bad, format!("Nothing was imported from {refusal}")),
    };
    let again = |options| {
        let source = source.clone();
        move |app: &mut App| preview(app, source, options)
    };
    let can_redirect = imported.summary.has_loose_loot && options.to.is_none();
    let selected = app.holder().filter(|holder| can_redirect && holder.name != "Loot");
    let kept_gear = imported.summary.kept_gear;

    let menu = Menu::new(format!("Import {}", source.name), describe(app, &imported));
    let mut menu = menu.or('i', "Import", |app| import(app, imported));
    if let Some(holder) = selected {
        let options = Options { to: Some(holder.name.clone()), ..options.clone() };
        menu = menu.or('t', &format!("Give it to {} instead", holder.name), again(options));
    }
    if kept_gear {
        let options = Options { replace_gear: true, ..options };
        menu = menu.or('r', "Replace the gear with the sheet's instead", again(options));
    }
    app.dismiss_all();
    app.focus_on(Pane::Gear);
    app.open(menu.or_cancel());
}

/// The summary, with what each holder whose load changes would carry.
fn describe(app: &App, Imported { outcome, summary }: &Imported) -> Vec<String> {
    let is_changed =
        |is: &&Figures| app.loads().get(is.holder().id).is_none_or(|was| was.load != is.load);
    let standing = |is: &Figures| {
        let (name, limit) = (&is.holder().name, is.limits?.limit);
        Some(format!("{name} would carry {} of {limit}: {}.", is.load, is.status))
    };
    let (mut text, done) = (summary.lines(app.party().game), summary.done.len());
    text.splice(done..done, outcome.loads.all().iter().filter(is_changed).filter_map(standing));
    text
}

fn import(app: &mut App, Imported { outcome, summary }: Imported) {
    let is_changed =
        |holder: &&Arc<_>| !app.party().holders.iter().any(|old| Arc::ptr_eq(old, holder));
    let changed = outcome.party.holders.iter().find(is_changed).map(|holder| holder.id);
    commit::commit(app, outcome);
    if let Some(holder) = changed {
        app.select(holder);
    }
    items::review(app, &summary.unmatched);
}
