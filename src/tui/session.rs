//! The app with its files: carries out the effects that need a disk, keeps the recovery file
//! fresh, and watches for changes from outside. It needs no terminal, so tests drive it whole.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crossterm::event::Event;
use etcetera::BaseStrategy;

use super::app::{App, Effect, Tone};
use super::command::Command;
use super::dialog::Leave;
use super::{Settings, paths};
use crate::import::{Options, Source};
use crate::model::{Game, Party, Refusal};
use crate::store::{self, PartyFile, Recovery, StateFolder};
use crate::text;

/// How long after an edit the recovery file is written; edits in between share the write.
const RECOVERY_DELAY: Duration = Duration::from_millis(250);
const WATCH_INTERVAL: Duration = Duration::from_millis(500);

pub enum Start {
    /// Of this game, if it does not exist yet.
    File(PathBuf, Game),
    New(Game),
    Demo,
    /// The last file used, or else the sample.
    Last,
}

/// What a session takes from the user's account and terminal.
#[derive(Clone, Default)]
pub struct Environment {
    pub state: Option<StateFolder>,
    pub settings: Option<PathBuf>,
    pub no_color: bool,
}

impl Environment {
    pub fn of_user() -> Self {
        let config = etcetera::choose_base_strategy().ok().map(|folders| folders.config_dir());
        Self {
            state: StateFolder::of_user(),
            settings: config.map(|config| config.join("packmule").join("settings.ron")),
            no_color: std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()),
        }
    }
}

pub struct Session {
    pub app: App,
    file: Option<PartyFile>,
    state: Option<StateFolder>,
    recovery: Option<Recovery>,
    /// The revision that the recovery file has, and when it is next to be written.
    recovered: Option<u64>,
    due: Option<Instant>,
    /// Another launch's recovery file, while it is on offer.
    leftover: Option<Recovery>,
}

fn read_settings(path: &Path) -> Result<Settings, Refusal> {
    let origin = path.display().to_string();
    Settings::parse(
        &text::decode(&store::read_limited(path)?).map_err(|why| Refusal::new(why).at(&origin))?,
        &origin,
    )
}

impl Session {
    pub fn start(start: Start, environment: Environment) -> Result<Self, Refusal> {
        let any_unsaved = !matches!(start, Start::File(..));
        let last = || environment.state.as_ref()?.last_file().filter(|path| path.exists());
        let (file, party) = match start {
            Start::File(path, game) if !path.exists() => {
                (Some(PartyFile::new(&path)), Party::new(&store::name_for(&path), game))
            }
            Start::File(path, _) => {
                PartyFile::open(&path).map(|(file, party)| (Some(file), party))?
            }
            Start::New(game) => (None, Party::new("New party", game)),
            Start::Demo => (None, store::sample()?),
            Start::Last => match last() {
                Some(path) => PartyFile::open(&path).map(|(file, party)| (Some(file), party))?,
                None => (None, store::sample()?),
            },
        };
        let read = environment
            .settings
            .filter(|path| path.exists())
            .map(|path| read_settings(&path))
            .transpose();
        let mut settings = read.clone().ok().flatten().unwrap_or_default();
        settings.color = !environment.no_color;
        let mut app = App::new(party, file.as_ref().map(|file| file.path().into()), settings);
        match read {
            Err(mistake) => app.say(Tone::Bad, format!("Your settings are not in use: {mistake}")),
            Ok(_) if file.is_none() && !app.party().holders.is_empty() => {
                let [grab, new] = [Command::Grab, Command::New].map(|command| app.key(command));
                app.say(Tone::Plain, format!("A sample party. Try {grab}, 5, {grab} to move a thing; {new} starts your own."));
            }
            Ok(_) => {}
        }
        let mut session = Self {
            app,
            file,
            state: environment.state,
            recovery: None,
            recovered: None,
            due: None,
            leftover: None,
        };
        if !session.offer_leftover() && any_unsaved && session.file.is_some() {
            session.offer_unsaved_party();
        }
        Ok(session)
    }

    fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(PartyFile::path)
    }

    fn offer_leftover(&mut self) -> bool {
        let Some(leftover) = self.state.as_ref().and_then(|state| state.leftover(self.path()))
        else {
            return false;
        };
        if store::to_ron(&leftover.party) == store::to_ron(self.app.party()) {
            leftover.recovery.discard();
            return false;
        }
        self.leftover = Some(leftover.recovery);
        self.app.offer_recovery(leftover.party, leftover.is_stale, false);
        true
    }

    /// A party that never had a file has no launch of its own to be offered at.
    fn offer_unsaved_party(&mut self) {
        if let Some(leftover) = self.state.as_ref().and_then(|state| state.leftover(None)) {
            self.leftover = Some(leftover.recovery);
            self.app.offer_recovery(leftover.party, false, true);
        }
    }

    /// Notes the file as the last one used. If that fails, the next launch just shows the sample.
    pub(super) fn remember(&self) {
        if let (Some(state), Some(path)) = (&self.state, self.path().filter(|path| path.exists())) {
            let _ = state.remember(path);
        }
    }

    /// Returns the effects that are left for the terminal: copy, suspend and quit.
    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        let effects = self.app.update(event);
        self.carry_out(effects)
    }

    fn carry_out(&mut self, effects: Vec<Effect>) -> Vec<Effect> {
        let (mut pending, mut rest) = (VecDeque::from(effects), Vec::new());
        while let Some(effect) = pending.pop_front() {
            match effect {
                Effect::Save { path, overwrite } => self.save(path, overwrite),
                Effect::Inspect(path) => self.inspect(&path),
                Effect::Open(path) => self.open(&path),
                Effect::Reload => self.reload(),
                Effect::Detach => {
                    self.file = None;
                    self.drop_recovery();
                }
                Effect::Complete(typed) => self.app.completed(paths::completions(&typed)),
                Effect::DiscardLeftover => {
                    self.leftover.take().into_iter().for_each(Recovery::discard)
                }
                Effect::AdoptLeftover => {
                    self.drop_recovery();
                    self.recovery = self.leftover.take();
                }
                Effect::Quit => {
                    self.drop_recovery();
                    return vec![effect];
                }
                Effect::Copy(_) | Effect::Suspend => rest.push(effect),
            }
            pending.extend(self.app.take_effects());
        }
        if !self.app.is_modified() {
            self.drop_recovery();
        } else if self.recovered != Some(self.app.history.now.revision) {
            self.due.get_or_insert_with(|| Instant::now() + RECOVERY_DELAY);
        }
        rest
    }

    fn drop_recovery(&mut self) {
        (self.recovered, self.due) = (None, None);
        self.recovery.take().into_iter().for_each(Recovery::discard);
    }

    fn save(&mut self, typed: Option<String>, overwrite: bool) {
        let other = typed
            .as_deref()
            .map(paths::for_saving)
            .filter(|path| !self.file.as_ref().is_some_and(|file| file.is_at(path)));
        let Some(mut file) = other.map(|path| PartyFile::new(&path)).or_else(|| self.file.clone())
        else {
            return;
        };
        match file.save(self.app.party(), overwrite) {
            Ok(()) => {
                self.app.saved(file.path().into());
                self.file = Some(file);
                self.drop_recovery();
                self.remember();
            }
            Err(error) => self.app.save_failed(&error, typed),
        }
    }

    fn inspect(&mut self, typed: &str) {
        let path = paths::expanded(typed);
        match store::read_limited(&path) {
            Ok(bytes)
                if path.extension().is_some_and(|end| end == "ron")
                    || text::decode(&bytes).is_ok_and(|text| store::is_party(&text)) =>
            {
                self.app.leave(Leave::Open(path));
            }
            Ok(bytes) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                self.app.preview_import(Source { name, bytes }, Options::default());
            }
            Err(refusal) => self.app.say(Tone::Bad, format!("Could not read {refusal}")),
        }
    }

    fn open(&mut self, path: &Path) {
        match PartyFile::open(path) {
            Ok((file, party)) => {
                self.drop_recovery();
                self.file = Some(file);
                self.app.restart(party, Some(path.into()));
                self.app.say(Tone::Good, format!("Opened {}", path.display()));
                self.remember();
                self.offer_leftover();
            }
            Err(refusal) => self.app.say(Tone::Bad, format!("Could not open {refusal}")),
        }
    }

    fn reload(&mut self) {
        match self.path().map(PartyFile::open) {
            Some(Ok((file, party))) => {
                self.file = Some(file);
                self.app.reloaded(party);
            }
            Some(Err(refusal)) => self.app.say(
                Tone::Bad,
                format!("The file changed on disk, and was not reloaded: {refusal}"),
            ),
            None => {}
        }
    }

    /// How long the terminal may wait for a key before calling `tick`.
    pub fn patience(&self) -> Duration {
        self.due.map_or(WATCH_INTERVAL, |due| due.saturating_duration_since(Instant::now()))
    }

    /// Does what is due at `now`. Returns whether the screen has changed.
    pub fn tick(&mut self, now: Instant) -> bool {
        let has_failed = self.due.is_some_and(|due| due <= now) && !self.write_recovery();
        let has_news = self.app.is_at_rest() && self.file.as_mut().is_some_and(PartyFile::has_news);
        if has_news {
            self.app.changed_on_disk();
        }
        if has_news || has_failed {
            let effects = self.app.take_effects();
            self.carry_out(effects);
        }
        has_news || has_failed
    }

    /// Writes any edits that the recovery file lacks. Returns false if that failed.
    pub fn write_recovery(&mut self) -> bool {
        let (Some(state), Some(_)) = (&self.state, self.due.take()) else { return true };
        self.recovered = Some(self.app.history.now.revision);
        let recovery = self.recovery.take().map_or_else(|| state.begin(self.path()), Ok);
        let written =
            recovery.and_then(|recovery| self.recovery.insert(recovery).write(self.app.party()));
        if let Err(error) = &written {
            let said = self.app.message.text.clone();
            self.app.say(
                Tone::Warning,
                format!("{said} · No recovery copy could be kept ({error}): save often"),
            );
        }
        written.is_ok()
    }
}
