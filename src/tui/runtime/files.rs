//! The effects that read or write files.

use std::io;
use std::path::{Path, PathBuf};

use super::{Runtime, paths};
use crate::campaign::{Campaign, FileNews, IfChanged, NotSaved, Recoverable};
use crate::import::Source;
use crate::model::{Game, Party};
use crate::report::Export;
use crate::store::{self, Backup};
use crate::text;
use crate::tui::commands::{export, file_changes, files, importing, restore};
use crate::tui::state::{Leave, Tone};

impl Runtime {
    /// The name of the holder that the cursor is on.
    fn selected(&self) -> Option<String> {
        self.app.holder().map(|holder| holder.name.clone())
    }

    pub(super) fn save(&mut self, typed: Option<String>, how: IfChanged, then: Option<Leave>) {
        let path = typed.as_deref().map(|typed| paths::for_saving(typed, "ron"));
        let selected = self.selected();
        let before = self.app.campaign.revision();
        let saved = self.app.campaign.save(path.as_deref(), how);
        let has_taken_in = self.app.campaign.revision() != before;
        if has_taken_in {
            file_changes::after_party_replaced(&mut self.app, selected.as_deref());
        }
        match saved {
            Ok(saved) => {
                self.app.campaign.remember_file();
                files::saved(&mut self.app, saved, then);
                if has_taken_in {
                    file_changes::report_corrections(&mut self.app);
                }
            }
            Err(NotSaved::Changed(_, conflict)) => {
                file_changes::ask_about_conflict(&mut self.app, &conflict, then)
            }
            Err(NotSaved::Failed(error)) => files::save_failed(&mut self.app, &error, typed, then),
            Err(NotSaved::NoFile) => files::save_as(&mut self.app, then),
        }
    }

    pub(super) fn export(&mut self, typed: String, export: Export, overwrite: bool) {
        let path = paths::for_saving(&typed, export.format.extension());
        let written = if self.app.campaign.is_own_file(&path) {
            Err(io::Error::other("that is the party's own file"))
        } else if path.exists() && !overwrite {
            return export::ask_to_replace(&mut self.app, path.display().to_string(), export);
        } else {
            let text = export.render(self.app.party(), self.app.settings().clock.zone);
            text.and_then(|text| store::export(&path, text.as_bytes()))
        };
        // The message gives the full path, since the user has to find the file to send it.
        export::exported(
            &mut self.app,
            &std::path::absolute(&path).unwrap_or(path),
            export,
            written,
        );
    }

    pub(super) fn open_or_import(&mut self, typed: &str) {
        let path = paths::expanded(typed);
        let is_party = |bytes: &[u8]| {
            path.extension().is_some_and(|end| end == "ron")
                || text::decode(bytes).is_ok_and(|text| store::is_party(&text))
        };
        let name =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match Source::at(&path, name) {
            Ok(sources)
                if sources.iter().any(|one| !one.is_from_folder && is_party(&one.bytes)) =>
            {
                self.leave(Leave::Open(path))
            }
            Ok(sources) => importing::preview(&mut self.app, sources),
            Err(refusal) => self.app.say(Tone::Bad, format!("Could not read {refusal}")),
        }
    }

    pub(super) fn open(&mut self, path: PathBuf) {
        match Campaign::open(&path, self.app.campaign.environment()) {
            Ok(campaign) => {
                self.app.restart(campaign);
                self.app.say(Tone::Good, format!("Opened {}", path.display()));
                file_changes::report_corrections(&mut self.app);
                self.app.campaign.remember_file();
                if let Some(how) = self.app.campaign.find_recoverable() {
                    file_changes::offer_recovery(&mut self.app, how);
                }
                self.offer_guesses();
            }
            Err(refusal) => self.app.say(Tone::Bad, format!("Could not open {refusal}")),
        }
    }

    pub(super) fn start_party(&mut self, name: &str, game: Game) {
        self.app.restart(Campaign::new(Party::new(name, game), self.app.campaign.environment()));
    }

    /// Checks the file first, since it may have been lost after the last check.
    pub(super) fn leave(&mut self, leave: Leave) {
        let is_lost = self.app.campaign.rescue_if_lost();
        files::confirm_leaving(&mut self.app, leave, is_lost);
    }

    /// Checks whether another program has changed the file. Returns whether there was anything to
    /// report.
    pub(super) fn look_at_file(&mut self) -> bool {
        let selected = self.selected();
        // Players' edits are unsaved most of the time, and no question should offer to drop them.
        match self.app.campaign.check_file(self.app.serving.is_some()) {
            Some(FileNews::Reloaded) => file_changes::reloaded(&mut self.app, selected.as_deref()),
            Some(FileNews::Conflict(conflict)) => {
                self.app.dismiss_all();
                file_changes::ask_about_conflict(&mut self.app, &conflict, None);
            }
            Some(FileNews::Lost(refusal)) => {
                file_changes::report_lost_file(&mut self.app, &refusal)
            }
            Some(FileNews::Back) => self.app.say(Tone::Plain, "The file is as it was again"),
            None => return false,
        }
        true
    }

    pub(super) fn reload(&mut self) {
        let selected = self.selected();
        match self.app.campaign.reload(self.app.panes.cursor()) {
            Ok(()) => file_changes::reloaded(&mut self.app, selected.as_deref()),
            Err(refusal) => file_changes::report_lost_file(&mut self.app, &refusal),
        }
    }

    pub(super) fn recover(&mut self, how: &Recoverable) {
        let selected = self.selected();
        match self.app.campaign.recover(how, self.app.panes.cursor()) {
            Ok(()) => self.app.say(Tone::Good, "Recovered the unsaved edits"),
            Err(refusal) => self.app.say(Tone::Bad, refusal),
        }
        file_changes::after_party_replaced(&mut self.app, selected.as_deref());
    }

    pub(super) fn list_backups(&mut self) {
        let backups = self.app.campaign.backups();
        restore::list(&mut self.app, backups);
    }

    pub(super) fn read_backup(&mut self, backup: &Backup) {
        match backup.read() {
            Ok(party) => restore::preview(&mut self.app, backup, &party),
            Err(refusal) => {
                self.app.say(Tone::Bad, format!("That backup does not open: {refusal}"))
            }
        }
    }

    pub(super) fn restore(&mut self, backup: &Backup) {
        let selected = self.selected();
        match self.app.campaign.restore(backup, self.app.panes.cursor()) {
            Ok((done, set_aside)) => {
                file_changes::after_party_replaced(&mut self.app, selected.as_deref());
                restore::restored(&mut self.app, &done, set_aside);
            }
            Err(refusal) => self.app.say(Tone::Bad, refusal),
        }
    }
}
