//! The effects that read or write the party's file, or others.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;

use super::{Runtime, paths};
use crate::import::Source;
use crate::model::{Party, Refusal};
use crate::report::{Export, page};
use crate::store::{self, Backup, PartyFile, SaveError, Terms, Turn};
use crate::text;
use crate::tui::commands::{export, files, importing, outside, restore};
use crate::tui::state::{IfChanged, Leave, Tone};

/// How long a save waits for another writer, with the screen standing still.
const PATIENCE: Duration = Duration::from_secs(5);

impl Runtime {
    fn now(&self) -> Timestamp {
        (self.app.settings().clock.now)()
    }

    fn is_own(&self, path: &Path) -> bool {
        self.file.as_ref().is_some_and(|file| file.is_at(path))
    }

    pub(super) fn save(&mut self, typed: Option<String>, how: IfChanged, then: Option<Leave>) {
        let other = typed.as_deref().map(|typed| paths::for_saving(typed, "ron"));
        let other = other.filter(|path| !self.is_own(path));
        let other = other.map(|path| PartyFile::new(&path, self.safeguard.state()));
        let Some(mut file) = other.or_else(|| self.file.clone()) else { return };
        match self.save_in_turn(&mut file, how) {
            Ok(aftermath) => {
                files::saved(&mut self.app, file.path().into(), aftermath, then);
                self.file = Some(file);
                self.safeguard.stand_down();
                self.remember();
            }
            Err(SaveError::Changed(_)) => outside::ask_whose(&mut self.app, file.read(), then),
            Err(error) => files::save_failed(&mut self.app, &error, typed, then),
        }
    }

    fn save_in_turn(
        &mut self,
        file: &mut PartyFile,
        how: IfChanged,
    ) -> Result<store::Aftermath, SaveError> {
        let turn = &Turn::wait(file.path(), PATIENCE)?;
        if how == IfChanged::KeepBoth
            && let Some((theirs, Ok(party))) = self.read_again()
            && outside::keep_both(&mut self.app, &party)
        {
            (*file, self.file) = (theirs.clone(), Some(theirs));
        }
        let terms = Terms { turn, now: self.now(), overwrite: how == IfChanged::Overwrite };
        let kept = file.save(self.app.party(), terms)?;
        Ok(page::publish(self.app.party(), file, (self.app.settings().clock.zone)()).and(kept))
    }

    pub(super) fn export(&mut self, typed: String, export: Export, overwrite: bool) {
        let path = paths::for_saving(&typed, export.extension());
        let written = if self.is_own(&path) {
            Err(io::Error::other("that is the party's own file"))
        } else if path.exists() && !overwrite {
            return export::ask_to_replace(&mut self.app, path.display().to_string(), export);
        } else {
            let text = export.render(self.app.party(), (self.app.settings().clock.zone)());
            text.and_then(|text| store::export(&path, text.as_bytes()))
        };
        // In full, since it is to be found and sent.
        export::exported(
            &mut self.app,
            &std::path::absolute(&path).unwrap_or(path),
            export,
            written,
        );
    }

    pub(super) fn inspect(&mut self, typed: &str) {
        let path = paths::expanded(typed);
        let is_party = |bytes: &[u8]| {
            path.extension().is_some_and(|end| end == "ron")
                || text::decode(bytes).is_ok_and(|text| store::is_party(&text))
        };
        match store::read_limited(&path) {
            Ok(bytes) if is_party(&bytes) => self.leave(Leave::Open(path)),
            Ok(bytes) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                importing::preview(&mut self.app, Source { name, bytes });
            }
            Err(refusal) => self.app.say(Tone::Bad, format!("Could not read {refusal}")),
        }
    }

    pub(super) fn open(&mut self, path: PathBuf) {
        match PartyFile::open(&path, self.safeguard.state()) {
            Ok((file, party)) => {
                self.safeguard.stand_down();
                self.file = Some(file);
                self.app.restart(party, Some(path.clone()));
                self.app.say(Tone::Good, format!("Opened {}", path.display()));
                self.remember();
                self.offer_leftover();
                self.offer_guesses();
            }
            Err(refusal) => self.app.say(Tone::Bad, format!("Could not open {refusal}")),
        }
    }

    /// What the party's file has, if that is not what was left in it, and the file as it then is.
    fn read_again(&self) -> Option<(PartyFile, Result<Party, Refusal>)> {
        let mut file = self.file.clone().filter(|file| !file.is_as_left())?;
        let party = file.read();
        Some((file, party))
    }

    /// If the file has gone or no longer opens, keeps what it had as a backup, and says so. A recovery
    /// file is not enough: that is offered only once the party opens.
    pub(super) fn rescue(&self) -> bool {
        let Some((file, Err(_))) = self.read_again() else { return false };
        self.back_up_filed(&file);
        true
    }

    fn back_up_filed(&self, file: &PartyFile) {
        _ = file.rescue(self.app.document.filed(), self.now());
    }

    /// The file is looked at now, since the last look may have been before it was lost.
    pub(super) fn leave(&mut self, leave: Leave) {
        let is_lost = self.rescue();
        files::confirm_leaving(&mut self.app, leave, is_lost);
    }

    /// Gives whether there was anything new.
    pub(super) fn look_at_file(&mut self) -> bool {
        if !self.file.as_mut().is_some_and(PartyFile::was_touched) {
            return false;
        }
        match self.read_again() {
            Some((_, Ok(party))) if self.app.document.has_edits() => {
                self.app.dismiss_all();
                outside::ask_whose(&mut self.app, Ok(party), None);
            }
            Some((file, Ok(party))) => {
                self.file = Some(file);
                outside::reloaded(&mut self.app, party);
            }
            Some((file, Err(why))) => {
                self.back_up_filed(&file);
                outside::lost(&mut self.app, &why);
            }
            None => return outside::is_back(&mut self.app),
        }
        true
    }

    pub(super) fn reload(&mut self) {
        match self.file.as_mut().map(PartyFile::read) {
            Some(Ok(party)) => outside::reloaded(&mut self.app, party),
            Some(Err(why)) => outside::lost(&mut self.app, &why),
            None => {}
        }
    }

    pub(super) fn list_backups(&mut self) {
        restore::list(&mut self.app, self.file.iter().flat_map(PartyFile::backups).collect());
    }

    pub(super) fn read_backup(&mut self, backup: &Backup) {
        match backup.read() {
            Ok(party) => restore::preview(&mut self.app, backup, party),
            Err(why) => self.app.say(Tone::Bad, format!("That backup does not open: {why}")),
        }
    }

    pub(super) fn set_aside(&mut self) {
        if let Some(Err(why)) = self.file.as_ref().map(|file| file.set_aside(self.now())) {
            let said = self.app.status.text();
            self.app.say(Tone::Warning, format!("{said}, but {why}"));
        }
    }
}
