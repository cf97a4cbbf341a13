//! The app with its files: carries out the effects that need a disk, and watches for changes from
//! outside. It needs no terminal, so tests drive it whole.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crossterm::event::Event;
use etcetera::BaseStrategy;

use super::safeguard::Safeguard;
use super::{paths, settings, update};
use crate::import::Source;
use crate::model::{Game, Party, Refusal};
use crate::report::page;
use crate::store::{self, PartyFile, StateFolder};
use crate::text;
use crate::tui::commands::{self, drag, files, guesses, importing, wait};
use crate::tui::state::{App, Clock, Context, Effect, Leave, Settings, Tone};

const WATCH_INTERVAL: Duration = Duration::from_millis(500);
/// How often the progress of long work is drawn.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(40);

pub enum Start {
    /// Of this game, if it does not exist yet.
    File(PathBuf, Game),
    New(Game),
    Demo,
    /// The last file used, or else the sample.
    Last,
}

impl Start {
    fn open(self, state: Option<&StateFolder>) -> Result<(Option<PartyFile>, Party), Refusal> {
        let open = |path: &Path| PartyFile::open(path).map(|(file, party)| (Some(file), party));
        match self {
            Self::File(path, _) if path.exists() => open(&path),
            Self::File(path, game) => {
                Ok((Some(PartyFile::new(&path)), Party::new(&store::name_for(&path), game)))
            }
            Self::New(game) => Ok((None, Party::new("New party", game))),
            Self::Demo => Ok((None, store::sample()?)),
            Self::Last => match state.and_then(StateFolder::last_file).filter(|path| path.exists())
            {
                Some(path) => open(&path),
                None => Self::Demo.open(state),
            },
        }
    }
}

/// What a launch takes from the user's account and terminal.
#[derive(Clone, Default)]
pub struct Environment {
    pub state: Option<StateFolder>,
    pub settings: Option<PathBuf>,
    pub no_color: bool,
    pub clock: Clock,
}

impl Environment {
    pub fn of_user() -> Self {
        let config = etcetera::choose_base_strategy().ok().map(|folders| folders.config_dir());
        Self {
            state: StateFolder::of_user(),
            settings: config.map(|config| config.join("packmule").join("settings.ron")),
            no_color: Self::asks_for_no_color(),
            clock: Clock::default(),
        }
    }

    pub fn asks_for_no_color() -> bool {
        std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
    }
}

pub struct Runtime {
    pub app: App,
    file: Option<PartyFile>,
    safeguard: Safeguard,
}

impl Runtime {
    pub fn start(start: Start, environment: Environment) -> Result<Self, Refusal> {
        let names_no_file = !matches!(start, Start::File(..));
        let (file, party) = start.open(environment.state.as_ref())?;
        let read =
            environment.settings.filter(|path| path.exists()).map(|path| settings::read(&path));
        let (settings, mistake) = match read.transpose() {
            Ok(settings) => (settings.unwrap_or_default(), None),
            Err(mistake) => (Settings::default(), Some(mistake)),
        };
        let settings =
            Settings { color: !environment.no_color, clock: environment.clock, ..settings };
        let mut app = App::new(party, file.as_ref().map(|file| file.path().into()), settings);
        if let Some(mistake) = mistake {
            app.say(Tone::Bad, format!("Your settings are not in use: {mistake}"));
        } else if file.is_none() && !app.party().holders.is_empty() {
            let (grab, new) = (app.key(&drag::GRAB), app.key(&files::NEW));
            let how = format!("Try {grab}, 5, {grab} to move a thing; {new} starts your own.");
            app.say(Tone::Plain, format!("A sample party. {how}"));
        }

        let mut runtime = Self { app, file, safeguard: Safeguard::new(environment.state) };
        // A party that never had a file has no launch of its own to be offered at.
        if !runtime.offer_leftover()
            && names_no_file
            && runtime.file.is_some()
            && let Some((party, _)) = runtime.safeguard.offer(None, None)
        {
            files::offer_recovery(&mut runtime.app, party, false, true);
        }
        Ok(runtime)
    }

    /// Unless there is unsaved work to ask about, which may be another party altogether. It reads the
    /// whole catalog if the party has a guess, so a launch leaves it until after the first frame.
    pub fn offer_guesses(&mut self) {
        if self.app.layers.top().is_none() {
            guesses::offer(&mut self.app);
        }
    }

    fn offer_leftover(&mut self) -> bool {
        let path = self.file.as_ref().map(PartyFile::path);
        let Some((party, is_stale)) = self.safeguard.offer(path, Some(self.app.party())) else {
            return false;
        };
        files::offer_recovery(&mut self.app, party, is_stale, false);
        true
    }

    /// Makes this party's file the one that a launch with no file opens.
    pub(super) fn remember(&self) {
        self.file.iter().for_each(|file| self.safeguard.remember(file.path()));
    }

    /// Returns the effects that are left for the terminal: copy, suspend and quit.
    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        let effects = update(&mut self.app, event);
        self.carry_out(effects)
    }

    fn carry_out(&mut self, effects: Vec<Effect>) -> Vec<Effect> {
        let (mut pending, mut rest) = (VecDeque::from(effects), Vec::new());
        while let Some(effect) = pending.pop_front() {
            match effect {
                Effect::Save { path, overwrite, then } => self.save(path, overwrite, then),
                Effect::Inspect(path) => self.inspect(&path),
                Effect::Open(path) => self.open(&path),
                Effect::Reload => self.reload(),
                Effect::Detach => {
                    self.file = None;
                    self.safeguard.stand_down();
                }
                Effect::Complete(typed) => {
                    files::completed(&mut self.app, paths::completions(&typed))
                }
                Effect::DiscardLeftover => self.safeguard.discard_leftover(),
                Effect::AdoptLeftover => self.safeguard.adopt_leftover(),
                Effect::Quit => {
                    self.safeguard.stand_down();
                    return vec![effect];
                }
                Effect::Copy(_) | Effect::Suspend => rest.push(effect),
            }
            pending.extend(commands::settle(&mut self.app));
        }
        if self.app.is_modified() {
            self.safeguard.watch(self.app.document.revision());
        } else {
            self.safeguard.stand_down();
        }
        rest
    }

    fn save(&mut self, typed: Option<String>, overwrite: bool, then: Option<Leave>) {
        let is_own = |path: &PathBuf| self.file.as_ref().is_some_and(|file| file.is_at(path));
        let other = typed.as_deref().map(paths::for_saving).filter(|path| !is_own(path));
        let Some(mut file) = other.map(|path| PartyFile::new(&path)).or_else(|| self.file.clone())
        else {
            return;
        };
        match file.save(self.app.party(), overwrite) {
            Ok(()) => {
                let page =
                    page::publish(self.app.party(), &file, (self.app.settings().clock.zone)());
                files::saved(&mut self.app, file.path().into(), page, then);
                self.file = Some(file);
                self.safeguard.stand_down();
                self.remember();
            }
            Err(error) => files::save_failed(&mut self.app, &error, typed, then),
        }
    }

    fn inspect(&mut self, typed: &str) {
        let path = paths::expanded(typed);
        let is_party = |bytes: &[u8]| {
            path.extension().is_some_and(|end| end == "ron")
                || text::decode(bytes).is_ok_and(|text| store::is_party(&text))
        };
        match store::read_limited(&path) {
            Ok(bytes) if is_party(&bytes) => files::found_party(&mut self.app, path),
            Ok(bytes) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                importing::preview(&mut self.app, Source { name, bytes });
            }
            Err(refusal) => self.app.say(Tone::Bad, format!("Could not read {refusal}")),
        }
    }

    fn open(&mut self, path: &Path) {
        match PartyFile::open(path) {
            Ok((file, party)) => {
                self.safeguard.stand_down();
                self.file = Some(file);
                self.app.restart(party, Some(path.into()));
                self.app.say(Tone::Good, format!("Opened {}", path.display()));
                self.remember();
                self.offer_leftover();
                self.offer_guesses();
            }
            Err(refusal) => self.app.say(Tone::Bad, format!("Could not open {refusal}")),
        }
    }

    fn reload(&mut self) {
        match self.file.as_ref().map(|file| PartyFile::open(file.path())) {
            Some(Ok((file, party))) => {
                self.file = Some(file);
                files::reloaded(&mut self.app, party);
            }
            Some(Err(refusal)) => {
                let text = format!("The file changed on disk, and was not reloaded: {refusal}");
                self.app.say(Tone::Bad, text);
            }
            None => {}
        }
    }

    /// How long the terminal may wait for a key before calling `tick`.
    pub fn patience(&self) -> Duration {
        let until = |due: Instant| due.saturating_duration_since(Instant::now());
        let usual = self.safeguard.due().map_or(WATCH_INTERVAL, until);
        if self.is_waiting() { usual.min(PROGRESS_INTERVAL) } else { usual }
    }

    pub fn is_waiting(&self) -> bool {
        self.app.layers.context() == Context::Wait
    }

    /// Does what is due at `now`. Returns whether the screen has changed.
    pub fn tick(&mut self, now: Instant) -> bool {
        let (path, document) = (self.file.as_ref().map(PartyFile::path), &self.app.document);
        let kept = self.safeguard.tend(now, path, document.party(), document.revision());
        let has_failed = !self.was_kept(kept);
        let has_news =
            files::is_at_rest(&self.app) && self.file.as_mut().is_some_and(PartyFile::has_news);
        if has_news {
            files::changed_on_disk(&mut self.app);
        }
        let was_waiting = self.is_waiting();
        wait::look_in(&mut self.app, Duration::ZERO);
        let has_changed = has_news || has_failed || was_waiting;
        if has_changed {
            let effects = commands::settle(&mut self.app);
            self.carry_out(effects);
        }
        has_changed
    }

    /// Writes any edits that the recovery file lacks, and waits until they are on the disk.
    pub fn write_recovery(&mut self) {
        let (path, document) = (self.file.as_ref().map(PartyFile::path), &self.app.document);
        let begun = self.safeguard.write(path, document.party(), document.revision());
        let kept = begun.and_then(|()| self.safeguard.finish());
        self.was_kept(kept);
    }

    fn was_kept(&mut self, recovery: std::io::Result<()>) -> bool {
        let Err(error) = recovery else { return true };
        let said = self.app.status.text();
        let text = format!("{said} · No recovery copy could be kept ({error}): save often");
        self.app.say(Tone::Warning, text);
        false
    }
}
