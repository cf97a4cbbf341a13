//! The runtime carries out the app's effects, and does timed work between keys. It needs no
//! terminal, so tests can drive all of it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossterm::event::Event;

use super::clipboard::Clipboard;
use crate::web::Phones;

use super::{LaunchOptions, Start, UserInput, input, paths, update, words};
use crate::model::Refusal;
use crate::tui::commands::{self, chat, file_changes, files, guesses, wait};
use crate::tui::state::{App, Context, Effect, Tone, TypedWord};

const WATCH_INTERVAL: Duration = Duration::from_millis(500);
/// How often the progress of long work is drawn.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(40);

pub struct Runtime {
    pub app: App,
    clipboard: Clipboard,
    pub(super) phones: Option<Phones>,
    pub(super) wake: Arc<dyn Fn() + Send + Sync>,
    pub(super) has_network: bool,
}

impl Runtime {
    pub fn start(start: Start, environment: LaunchOptions) -> Result<Self, Refusal> {
        let names_no_file = !matches!(start, Start::File(..));
        let mut app = start.launch(&environment)?;
        let may_be_other = names_no_file && app.campaign.path().is_some();
        let recoverable = app.campaign.find_recoverable();
        if let Some(how) =
            recoverable.or_else(|| may_be_other.then(|| app.campaign.find_other_recoverable())?)
        {
            file_changes::offer_recovery(&mut app, how);
        }
        Ok(Self {
            app,
            clipboard: Clipboard::new(environment.has_clipboard),
            phones: None,
            wake: Arc::new(|| {}),
            has_network: environment.has_network,
        })
    }

    /// Offers the catalog's items for guessed ones, unless a question about unsaved work is open.
    /// This reads the whole catalog, so a launch calls it after the first frame.
    pub fn offer_guesses(&mut self) {
        if self.app.layers.top().is_none() {
            guesses::offer(&mut self.app);
        }
    }

    /// Returns the effects that are left for the terminal: copy, suspend and quit.
    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        let effects = update(&mut self.app, event);
        self.carry_out(effects)
    }

    /// Like `handle`, for input that `Keyboard` has sorted into keys and pastes.
    pub fn handle_input(&mut self, input: UserInput) -> Vec<Effect> {
        let events = match input {
            UserInput::Event(event) => vec![event],
            UserInput::Burst(burst) => input::events_of_burst(&burst, &self.app),
        };
        events.into_iter().flat_map(|event| self.handle(event)).collect()
    }

    fn carry_out(&mut self, effects: Vec<Effect>) -> Vec<Effect> {
        let mut pending = VecDeque::from(effects);
        let mut rest = Vec::new();
        while let Some(effect) = pending.pop_front() {
            match effect {
                Effect::Save { path, if_changed, then } => self.save(path, if_changed, then),
                Effect::Export { path, export, overwrite } => self.export(path, export, overwrite),
                Effect::OpenOrImport(path) => self.open_or_import(&path),
                Effect::Leave(leave) => self.leave(leave),
                Effect::Open(path) => self.open(path),
                Effect::Reload => self.reload(),
                Effect::New(name, game) => self.start_party(&name, game),
                Effect::Complete(typed) => {
                    files::completed(&mut self.app, paths::completions(&typed))
                }
                Effect::DiscardRecoverable => self.app.campaign.discard_recoverable(),
                Effect::Recover(how) => self.recover(&how),
                Effect::ListBackups => self.list_backups(),
                Effect::ReadBackup(backup) => self.read_backup(&backup),
                Effect::Restore(backup) => self.restore(&backup),
                Effect::ListAddresses => self.list_addresses(),
                Effect::Serve(ip) => self.serve(ip),
                Effect::RenewLink(member) => self.renew_link(member),
                Effect::CopyToClipboard(clipping) => {
                    let is_copied = self.clipboard.copy(&clipping.text);
                    chat::report_copy(&mut self.app, clipping, is_copied);
                }
                Effect::Quit if self.put_off_quitting() => {}
                Effect::Quit => {
                    self.app.campaign.remove_recovery_file();
                    return vec![effect];
                }
                Effect::CopyThroughTerminal(_) | Effect::Suspend => rest.push(effect),
            }
            pending.extend(commands::finish_update(&mut self.app));
        }
        self.app.campaign.schedule_recovery_file();
        rest
    }

    /// The key to quit is also the first letter of `quiver`, so it waits to see if a word follows.
    /// Returns whether it does wait.
    fn put_off_quitting(&mut self) -> bool {
        let word = self.app.recent.word.take();
        let Some(word) = word.filter(|word| words::may_be_a_name(word, &self.app)) else {
            return false;
        };
        self.app.recent.word = Some(TypedWord { is_quitting: true, ..word });
        self.app.say(Tone::Plain, "Quitting…");
        true
    }

    /// How long the word that is being typed may still wait for its next letter.
    pub fn word_ends_in(&self) -> Option<Duration> {
        let word = self.app.recent.word.as_ref()?;
        Some(word.time_left((self.app.settings().clock.now)()))
    }

    /// Ends the word that was being typed. Returns the effect to quit, if that was waiting for it.
    pub fn end_word(&mut self) -> Vec<Effect> {
        match self.app.recent.word.take() {
            Some(word) if word.is_quitting => self.carry_out(vec![Effect::Quit]),
            _ => Vec::new(),
        }
    }

    /// How long the terminal may wait for a key before calling `tick`.
    pub fn next_tick_in(&self) -> Duration {
        let until = |due: Instant| due.saturating_duration_since(Instant::now());
        let usual = self.app.campaign.recovery_due().map_or(WATCH_INTERVAL, until);
        let usual = usual.min(self.word_ends_in().unwrap_or(usual));
        if self.is_waiting() { usual.min(PROGRESS_INTERVAL) } else { usual }
    }

    pub fn is_waiting(&self) -> bool {
        self.app.layers.context() == Context::Wait
    }

    /// Does the timed work that is due at `now`. Returns whether the screen has changed.
    pub fn tick(&mut self, now: Instant) -> bool {
        let kept = self.app.campaign.write_recovery_if_due(now);
        let has_failed = !self.report_recovery(kept);
        let has_news = file_changes::is_idle(&self.app) && self.look_at_file();
        let was_waiting = self.is_waiting();
        wait::poll(&mut self.app, Duration::ZERO);
        let has_taps = self.attend_to_phones();
        let has_changed = has_news || has_failed || was_waiting || has_taps;
        if has_changed {
            let effects = commands::finish_update(&mut self.app);
            self.carry_out(effects);
        }
        has_changed
    }

    /// Writes any edits that the recovery file lacks, and waits until they are on the disk.
    pub fn write_recovery(&mut self) {
        let kept = self.app.campaign.write_recovery();
        self.report_recovery(kept);
    }

    fn report_recovery(&mut self, recovery: std::io::Result<()>) -> bool {
        let Err(error) = recovery else { return true };
        let said = self.app.status.text();
        let text = format!("{said} · No recovery copy could be kept ({error}): save often");
        self.app.say(Tone::Warning, text);
        false
    }
}
