//! Which party a launch opens, and the first message that it shows.

use std::path::PathBuf;

use etcetera::BaseStrategy;

use super::clipboard::Clipboard;
use super::settings;
use crate::campaign::{BackedUpFile, Campaign, Environment};
use crate::model::{Game, Party, Refusal};
use crate::store::{self, StateFolder};
use crate::text::number::counted;
use crate::tui::commands::{file_changes, restore};
use crate::tui::state::{App, Clock, Cursor, Settings, Tone};

pub enum Start {
    /// A file. If it does not exist yet, a new party of this game is started there.
    File(PathBuf, Game),
    New(Game),
    Demo(Game),
    /// The last file used, or else the sample.
    Last,
}

impl Start {
    fn open(self, environment: &Environment) -> Result<Campaign<Cursor>, Refusal> {
        // A last file that has gone is still opened, as an empty party, if it has backups to offer.
        let is_known = |path: &PathBuf| {
            path.exists() || !BackedUpFile::at(path, environment).backups().is_empty()
        };
        match self {
            Self::File(path, _) if path.exists() => Campaign::open(&path, environment),
            Self::File(path, game) => {
                Ok(Campaign::new_at(&path, Party::new(&store::name_for(&path), game), environment))
            }
            Self::New(game) => Ok(Campaign::new(Party::new("New party", game), environment)),
            Self::Demo(game) => Ok(Campaign::new(store::sample(game)?, environment)),
            Self::Last => {
                match environment.state.as_ref().and_then(StateFolder::last_file).filter(is_known) {
                    Some(path) => Self::File(path, Game::default()).open(environment),
                    None => Self::Demo(Game::default()).open(environment),
                }
            }
        }
    }

    pub(super) fn launch(self, options: &LaunchOptions) -> Result<App, Refusal> {
        let campaign = self.open(&options.clock.environment(options.state.clone()))?;
        let read = options.settings.as_deref().filter(|path| path.exists()).map(settings::read);
        let (settings, mistake) = match read.transpose() {
            Ok(settings) => (settings.unwrap_or_default(), None),
            Err(mistake) => (Settings::default(), Some(mistake)),
        };
        let settings = Settings { color: !options.no_color, clock: options.clock, ..settings };
        let mut app = App::new(campaign, settings);
        let missing = app.campaign.path().filter(|path| !path.exists());
        if let Some(count @ 1..) = missing.map(|_| app.campaign.backups().len()) {
            let name = app.file_name().unwrap_or_default();
            let key = app.key(&restore::RESTORE);
            let backups = counted(count, "backup");
            app.say(
                Tone::Warning,
                format!("{name} is not there, but has {backups}. Press {key} to list them"),
            );
        } else if let Some(mistake) = mistake {
            app.say(Tone::Bad, format!("Your settings are not in use: {mistake}"));
        }
        if app.campaign.path().is_none() && !app.party().holders.is_empty() {
            app.mark_as_sample();
        }
        file_changes::report_corrections(&mut app);
        Ok(app)
    }
}

/// What a launch takes from the user's folders, environment variables and terminal.
#[derive(Clone, Default)]
pub struct LaunchOptions {
    pub state: Option<StateFolder>,
    pub settings: Option<PathBuf>,
    pub no_color: bool,
    /// Whether this system's clipboard is the user's.
    pub has_clipboard: bool,
    /// Whether to offer addresses that other computers can reach.
    pub has_network: bool,
    pub clock: Clock,
}

impl LaunchOptions {
    pub fn of_user() -> Self {
        let config = etcetera::choose_base_strategy().ok().map(|folders| folders.config_dir());
        Self {
            state: StateFolder::of_user(),
            settings: config.map(|config| config.join("packmule").join("settings.ron")),
            no_color: Self::asks_for_no_color(),
            has_clipboard: Clipboard::is_local(),
            has_network: true,
            clock: Clock::default(),
        }
    }

    pub fn asks_for_no_color() -> bool {
        std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
    }
}
