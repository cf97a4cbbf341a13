//! Importing in the UI: a preview, one undo step, and then the items that matched nothing.

use std::sync::Arc;

use crate::import::{self, Imported, Options, Source};
use crate::model::{Edit, Figures, Item};
use crate::tui::app::{App, Mode, Pane, Tone};
use crate::tui::dialog::{Action, Menu};
use crate::tui::forms;

impl App {
    pub(in crate::tui) fn preview_import(&mut self, source: Source, options: Options) {
        let mut imported =
            match import::import(self.party(), std::slice::from_ref(&source), &options) {
                Ok(imported) => imported,
                Err(refusal) => {
                    return self.say(Tone::Bad, format!("Nothing was imported from {refusal}"));
                }
            };
        imported.outcome.said = vec![format!("Imported {}", source.name)];
        let mut text = imported.summary.lines(self.party().game);
        let is_changed = |figures: &&Figures| {
            self.loads().get(figures.holder().id).is_none_or(|was| was.load != figures.load)
        };
        let standings =
            imported.outcome.loads.all().iter().filter(is_changed).filter_map(|figures| {
                Some(format!(
                    "{} would carry {} of {}: {}.",
                    figures.holder().name,
                    figures.load,
                    figures.limits?.limit,
                    figures.status
                ))
            });
        let done = imported.summary.done.len();
        text.splice(done..done, standings);

        let again = |options| Action::Preview(source.clone(), options);
        let selected = self.holder().filter(|holder| {
            imported.summary.has_loose_loot && options.to.is_none() && holder.name != "Loot"
        });
        let redirect = selected.map(|holder| {
            (
                format!("Give it to {} instead", holder.name),
                Options { to: Some(holder.name.clone()), ..options.clone() },
            )
        });
        let kept_gear = imported.summary.kept_gear;
        let mut menu = Menu::new(format!("Import {}", source.name), text).or(
            'i',
            "Import",
            Action::Import(Box::new(imported)),
        );
        if let Some((label, options)) = redirect {
            menu = menu.or('t', label, again(options));
        }
        if kept_gear {
            menu = menu.or(
                'r',
                "Replace the gear with the sheet's instead",
                again(Options { replace_gear: true, ..options }),
            );
        }
        self.dismiss_all();
        self.focus_on(Pane::Gear);
        self.open(Mode::Menu(menu.or('c', "Cancel", Action::Close)));
    }

    pub(super) fn import(&mut self, Imported { outcome, summary }: Imported) {
        let is_changed =
            |holder: &&Arc<_>| !self.party().holders.iter().any(|old| Arc::ptr_eq(old, holder));
        let changed = outcome.party.holders.iter().find(is_changed).map(|holder| holder.id);
        self.commit(outcome);
        changed.into_iter().for_each(|holder| self.select(holder));
        self.review_next(&summary.unmatched);
    }

    fn review_next(&mut self, items: &[Arc<Item>]) {
        if let Some(form) = forms::item::review(items, self.party().game) {
            self.open(Mode::Form(form));
        }
    }

    pub(super) fn review(&mut self, edit: &Edit, rest: &[Arc<Item>]) {
        if let Ok(outcome) = self.outcome(edit) {
            self.say(Tone::Good, outcome.said.join(". "));
            self.history.amend(outcome.party, outcome.loads);
        }
        self.review_next(rest);
    }
}
