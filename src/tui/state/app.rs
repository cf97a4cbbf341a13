//! The whole state of the UI, and the questions that need several of its parts.

use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use ratatui::layout::Size;

use super::changes_view::SheetLists;
use super::layers::Layers;
use super::panes::{Cursor, Panes};
use super::recent::RecentInput;
use super::status::StatusLine;
use super::{CatalogBrowser, Command, Effect, Keymap, Layer, Serving, Tone};
use crate::campaign::{Asker, Campaign, Checkpoint, Environment, Request, SeenParty};
use crate::model::{self, Edit, Holder, Loads, Located, Outcome, Party, Pick, Worth};
use crate::store::StateFolder;

/// The time source for ledger entries, the time zone to show them in, the seed of a roll, and the
/// delay before progress is shown. Tests replace them all.
#[derive(Clone, Copy)]
pub struct Clock {
    pub now: fn() -> Timestamp,
    pub zone: fn() -> TimeZone,
    pub seed: fn() -> u64,
    /// How long a key waits for background work before showing its progress. With `None`, the
    /// result is only collected by a later tick.
    pub progress_delay: Option<Duration>,
}

impl Clock {
    pub fn environment(self, state: Option<StateFolder>) -> Environment {
        Environment { state, now: self.now, zone: self.zone }
    }
}

#[derive(Clone)]
pub struct Settings {
    /// Draw with ASCII characters only.
    pub ascii: bool,
    pub mouse: bool,
    /// False under `NO_COLOR`. The settings file does not set this.
    pub color: bool,
    pub keymap: Keymap,
    /// The settings file does not set this.
    pub clock: Clock,
}

/// The party, and where the user was in the panes, at a moment when nothing was open over them.
pub struct UiCheckpoint {
    campaign: Checkpoint<Cursor>,
    panes: Panes,
    gear_size: Option<model::Size>,
}

pub struct App {
    pub(in crate::tui) campaign: Campaign<Cursor>,
    pub(in crate::tui) panes: Panes,
    pub(in crate::tui) browser: CatalogBrowser,
    pub(in crate::tui) layers: Layers,
    pub(in crate::tui) status: StatusLine,
    pub(in crate::tui) recent: RecentInput,
    pub(in crate::tui) sheet_lists: SheetLists,
    /// `None` while no phones are served.
    pub(in crate::tui) serving: Option<Serving>,
    /// The party that the open dialog, drag or plan was made for.
    seen: SeenParty,
    began_as_sample: bool,
    settings: Settings,
    size: Size,
    effects: Vec<Effect>,
}

impl App {
    pub fn new(campaign: Campaign<Cursor>, settings: Settings) -> Self {
        let browser = CatalogBrowser::new(campaign.party());
        let seen = campaign.seen_now();
        let mut app = Self {
            sheet_lists: SheetLists::new(&campaign),
            campaign,
            panes: Panes::default(),
            browser,
            layers: Layers::default(),
            status: StatusLine::default(),
            recent: RecentInput::default(),
            seen,
            serving: None,
            began_as_sample: false,
            settings,
            size: Size::new(80, 24),
            effects: Vec::new(),
        };
        app.place_cursors();
        app
    }

    /// Starts again with another party, and discards this one's unsaved edits.
    pub(in crate::tui) fn restart(&mut self, campaign: Campaign<Cursor>) {
        self.campaign.remove_recovery_file();
        *self = Self { size: self.size, ..Self::new(campaign, self.settings.clone()) };
    }

    pub(in crate::tui) fn mark_as_sample(&mut self) {
        self.began_as_sample = true;
    }

    /// Whether this is the sample party, and the user has not saved it as their own.
    pub(in crate::tui) fn is_sample(&self) -> bool {
        self.began_as_sample && self.campaign.path().is_none()
    }

    pub(in crate::tui) fn checkpoint(&self) -> UiCheckpoint {
        UiCheckpoint {
            campaign: self.campaign.checkpoint(),
            panes: self.panes.clone(),
            gear_size: self.browser.size(),
        }
    }

    pub(in crate::tui) fn has_party_changed_since(&self, checkpoint: &UiCheckpoint) -> bool {
        self.campaign.revision() != checkpoint.campaign.revision()
    }

    /// Whether the party has changes that would be taken back if the keys being typed turn out to be a
    /// word.
    pub(in crate::tui) fn may_take_back_changes(&self) -> bool {
        self.recent.word.as_ref().is_some_and(|word| self.has_party_changed_since(&word.before))
    }

    /// Keeps a word that is being typed from taking back the party's changes so far.
    pub(in crate::tui) fn keep_changes(&mut self) {
        if let Some(word) = &mut self.recent.word {
            word.before.campaign = self.campaign.checkpoint();
        }
    }

    /// Takes back all that keys have done since the checkpoint.
    pub(in crate::tui) fn rewind(&mut self, checkpoint: &UiCheckpoint) {
        self.campaign.rewind(&checkpoint.campaign);
        self.dismiss_all();
        self.panes = checkpoint.panes.clone();
        self.status.clear();
        self.effects.clear();
        self.browser.clear();
        checkpoint.gear_size.into_iter().for_each(|size| self.browser.resize(size));
        self.place_cursors();
    }

    /// The latest change that is not saved, in words.
    pub(in crate::tui) fn last_change(&self) -> Option<String> {
        self.campaign.unsaved_changes().latest_first().next()
    }

    pub fn party(&self) -> &Party {
        self.campaign.party()
    }

    pub fn loads(&self) -> &Loads {
        self.campaign.loads()
    }

    pub(in crate::tui) fn worth(&self) -> Worth {
        self.campaign.worth()
    }

    /// A request from the user, based on the party as it was when they began the current action.
    pub(in crate::tui) fn request(&self, edit: Edit) -> Request {
        Request::new(Asker::Keeper, self.seen.clone(), edit)
    }

    /// Bases later requests on the party as it is now.
    pub(in crate::tui) fn mark_party_seen(&mut self) {
        if self.has_unseen_changes() {
            self.seen = self.campaign.seen_now();
        }
    }

    /// Whether a phone has changed the party since the user began the current action.
    pub(in crate::tui) fn has_unseen_changes(&self) -> bool {
        self.seen.revision != self.campaign.revision()
    }

    pub fn is_modified(&self) -> bool {
        self.campaign.is_modified()
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub(in crate::tui) fn resize(&mut self, size: Size) {
        self.size = size;
    }

    /// `None` while the party has no file.
    pub fn file_name(&self) -> Option<String> {
        self.campaign.file_name()
    }

    /// Queues something for the runtime to do, such as saving a file.
    pub(in crate::tui) fn queue_effect(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(in crate::tui) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub(in crate::tui) fn open(&mut self, layer: impl Into<Layer>) {
        self.layers.push(layer.into());
    }

    /// Closes every dialog, drag and plan, because the party that they were made for is being
    /// replaced.
    pub(in crate::tui) fn dismiss_all(&mut self) {
        self.layers = Layers::default();
        self.recent = RecentInput::default();
        self.panes.unmark_all();
        self.mark_party_seen();
    }

    pub(in crate::tui) fn say(&mut self, tone: Tone, text: impl ToString) {
        self.status.say(tone, text.to_string());
    }

    /// The name of the command's key, for use in a sentence.
    pub(in crate::tui) fn key(&self, command: &Command) -> String {
        self.settings.keymap.name(command)
    }

    /// The outcome that the bars show as "after", if a drag, plan, share-out or trip is being
    /// previewed.
    pub(in crate::tui) fn preview(&self) -> Option<&Outcome> {
        let dragged = self.layers.drag().and_then(|drag| drag.preview()?.as_ref().ok());
        let shared = || self.layers.share_preview()?.outcome().ok();
        let travelled = || self.layers.trip_preview()?.outcome()?.as_ref().ok();
        dragged
            .or_else(shared)
            .or_else(travelled)
            .or_else(|| Some(&self.layers.plan_preview()?.plan()?.outcome))
    }

    /// The party and its loads as the preview would leave them, or as they are if there is none.
    pub(in crate::tui) fn previewed(&self) -> (&Party, &Loads) {
        self.preview().map_or((self.party(), self.loads()), |to| (&to.party, &to.loads))
    }

    /// The selected holder.
    pub(in crate::tui) fn holder(&self) -> Option<&Holder> {
        self.party().holder(self.panes.holder()?)
    }

    /// The holder whose gear is in view: the target of a drag, or else the selected holder.
    pub(in crate::tui) fn shown_holder(&self) -> Option<&Holder> {
        match self.layers.drag() {
            Some(drag) => self.party().holder(drag.target()).or(drag.new_ground()),
            None => self.holder(),
        }
    }

    /// The stack under the cursor, when the cursor is in the gear pane.
    pub(in crate::tui) fn hovered(&self) -> Option<Located<'_>> {
        self.panes.hovered(self.party())
    }

    /// What a command acts on: the marked stacks, or else the one under the cursor.
    pub(in crate::tui) fn chosen(&self) -> Vec<Located<'_>> {
        self.panes.chosen(self.party())
    }

    /// The chosen stacks, without those that are inside or attached to another chosen one.
    pub(in crate::tui) fn picks(&self) -> Vec<Pick> {
        let picks: Vec<Pick> =
            self.chosen().iter().map(|located| Pick::all(located.stack)).collect();
        Pick::outermost(&picks, self.party())
    }
}
