//! What a launch starts from, and the first thing that it says.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::clipboard::Clipboard;
use super::settings;
use crate::model::{Game, Party, Refusal};
use crate::store::{self, PartyFile, StateFolder};
use crate::text::number::counted;
use crate::tui::commands::{drag, files, restore};
use crate::tui::state::{App, Clock, Settings, Tone};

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
        // A file that has gone is started afresh if there are backups to offer.
        let is_known =
            |path: &PathBuf| path.exists() || !PartyFile::new(path, state).backups().is_empty();
        let afresh = |path: &Path, game| {
            (Some(PartyFile::new(path, state)), Party::new(&store::name_for(path), game))
        };
        match self {
            Self::File(path, _) if path.exists() => {
                PartyFile::open(&path, state).map(|(file, party)| (Some(file), party))
            }
            Self::File(path, game) => Ok(afresh(&path, game)),
            Self::New(game) => Ok((None, Party::new("New party", game))),
            Self::Demo => Ok((None, store::sample()?)),
            Self::Last => match state.and_then(StateFolder::last_file).filter(is_known) {
                Some(path) => Self::File(path, Game::default()).open(state),
                None => Self::Demo.open(state),
            },
        }
    }

    pub(super) fn launch(self, from: &Environment) -> Result<(App, Option<PartyFile>), Refusal> {
        let (file, party) = self.open(from.state.as_ref())?;
        let read = from.settings.as_deref().filter(|path| path.exists()).map(settings::read);
        let (settings, mistake) = match read.transpose() {
            Ok(settings) => (settings.unwrap_or_default(), None),
            Err(mistake) => (Settings::default(), Some(mistake)),
        };
        let settings = Settings { color: !from.no_color, clock: from.clock, ..settings };
        let mut app = App::new(party, file.as_ref().map(|file| file.path().into()), settings);
        let missing = file.as_ref().filter(|file| file.modified().is_none());
        if let Some(count @ 1..) = missing.map(|file| file.backups().len()) {
            let (name, key) = (app.file_name().unwrap_or_default(), app.key(&restore::RESTORE));
            let backups = counted(count, "backup");
            app.say(Tone::Warning, format!("{name} is not there, but has {backups}: see {key}"));
        } else if let Some(mistake) = mistake {
            app.say(Tone::Bad, format!("Your settings are not in use: {mistake}"));
        } else if file.is_none() && !app.party().holders.is_empty() {
            let (grab, new) = (app.key(&drag::GRAB), app.key(&files::NEW));
            let how = format!("Try {grab}, 5, {grab} to move a thing; {new} starts your own.");
            app.say(Tone::Plain, format!("A sample party. {how}"));
        }
        Ok((app, file))
    }
}

/// What a launch takes from the user's account and terminal.
#[derive(Clone, Default)]
pub struct Environment {
    pub state: Option<StateFolder>,
    pub settings: Option<PathBuf>,
    pub no_color: bool,
    /// Whether this system's clipboard is the user's.
    pub has_clipboard: bool,
    pub clock: Clock,
}

impl Environment {
    pub fn of_user() -> Self {
        let config = etcetera::choose_base_strategy().ok().map(|folders| folders.config_dir());
        Self {
            state: StateFolder::of_user(),
            settings: config.map(|config| config.join("packmule").join("settings.ron")),
            no_color: Self::asks_for_no_color(),
            has_clipboard: Clipboard::is_at_hand(),
            clock: Clock::default(),
        }
    }

    pub fn asks_for_no_color() -> bool {
        std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
    }
}
