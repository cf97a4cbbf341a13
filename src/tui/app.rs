//! All that the UI knows.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use ratatui::layout::Size;

use super::Settings;
use super::browser::Browser;
use super::command::{Command, Context};
use super::dialog::{Leave, Menu, Page, Picker, Planner};
use super::drag::Drag;
use super::form::Form;
use super::history::History;
use crate::model::{Found, Holder, HolderId, Loads, Outcome, Party, Stack, StackId};
use crate::text::capitalised;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Creatures,
    Gear,
    Catalog,
}

/// What the keys are talking to.
pub enum Mode {
    Browse,
    Search,
    Drag(Box<Drag>),
    Plan(Box<Planner>),
    Form(Form),
    Menu(Menu),
    Picker(Picker),
    Page(Page),
}

/// Ids, with the positions to fall back on when what they name is gone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub holder: Option<HolderId>,
    pub holder_index: usize,
    pub stack: Option<StackId>,
    pub stack_index: usize,
}

/// The first row in view of each pane.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    pub creatures: usize,
    pub gear: usize,
    pub catalog: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Warning,
    Bad,
}

#[derive(Clone, Debug, Default)]
pub struct Message {
    pub text: String,
    pub tone: Tone,
}

/// Something that the update wants done outside itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// To this path as typed, or else to the party's own file.
    Save {
        path: Option<String>,
        overwrite: bool,
    },
    /// Find out whether this is a party to open or something to import.
    Inspect(String),
    Open(PathBuf),
    /// The party has been replaced by one that has no file.
    Detach,
    Reload,
    /// List the paths that start with this.
    Complete(String),
    DiscardLeftover,
    AdoptLeftover,
    Copy(String),
    Suspend,
    Quit,
}

pub struct App {
    pub(super) history: History,
    pub(super) path: Option<PathBuf>,
    pub(super) settings: Settings,
    pub(super) size: Size,
    pub(super) mode: Mode,
    /// The search, drag or plan that a dialog is open over.
    pub(super) beneath: Option<Mode>,
    pub(super) focus: Pane,
    pub(super) cursor: Cursor,
    pub(super) scroll: Scroll,
    pub(super) marks: HashSet<StackId>,
    pub(super) folded: HashSet<StackId>,
    pub(super) browser: Browser,
    pub(super) message: Message,
    /// What the last key would have done, which the next can force.
    pub(super) refused: Option<Outcome>,
    /// What the user was on the way to when asked to save.
    pub(super) after_save: Option<Leave>,
    /// The command that is copying in parts, and the next part.
    pub(super) copying: Option<(Command, usize)>,
    pub(super) effects: Vec<Effect>,
}

impl App {
    pub fn new(party: Party, path: Option<PathBuf>, settings: Settings) -> Self {
        let mut app = Self {
            browser: Browser::new(&party),
            history: History::new(party),
            path,
            settings,
            size: Size::new(80, 24),
            mode: Mode::Browse,
            beneath: None,
            focus: Pane::Gear,
            cursor: Cursor::default(),
            scroll: Scroll::default(),
            marks: HashSet::new(),
            folded: HashSet::new(),
            message: Message::default(),
            refused: None,
            after_save: None,
            copying: None,
            effects: Vec::new(),
        };
        app.settle();
        app
    }

    pub fn party(&self) -> &Party {
        &self.history.now.party
    }

    pub fn loads(&self) -> &Loads {
        &self.history.now.loads
    }

    pub fn is_modified(&self) -> bool {
        self.history.is_modified()
    }

    pub(super) fn file_name(&self) -> Option<String> {
        self.path
            .as_deref()
            .and_then(Path::file_name)
            .map(|name| name.to_string_lossy().into_owned())
    }

    /// The mode that the panes are drawn for.
    pub(super) fn base(&self) -> &Mode {
        self.beneath.as_ref().unwrap_or(&self.mode)
    }

    pub(super) fn drag(&self) -> Option<&Drag> {
        if let Mode::Drag(drag) = self.base() { Some(drag) } else { None }
    }

    pub(super) fn context(&self) -> Context {
        match &self.mode {
            Mode::Browse => Context::Browse,
            Mode::Search => Context::Search,
            Mode::Drag(_) => Context::Drag,
            Mode::Plan(_) => Context::Plan,
            Mode::Form(_) => Context::Form,
            Mode::Picker(picker) if picker.path.is_some() => Context::Path,
            Mode::Menu(_) | Mode::Picker(_) | Mode::Page(_) => Context::List,
        }
    }

    /// What the bars should show as "after".
    pub(super) fn preview(&self) -> Option<&Outcome> {
        match self.base() {
            Mode::Drag(drag) => drag.preview.as_ref()?.as_ref().ok(),
            Mode::Plan(planner) => planner.plan().map(|plan| &plan.outcome),
            _ => None,
        }
    }

    pub(super) fn holder(&self) -> Option<&Holder> {
        self.party().holder(self.cursor.holder?)
    }

    /// The holder whose gear is in view: a drag's target, or else the selected one.
    pub(super) fn shown(&self) -> Option<&Holder> {
        match self.drag() {
            Some(drag) => self.party().holder(drag.target).or(drag.new_ground.as_ref()),
            None => self.holder(),
        }
    }

    /// The stack under the cursor, when the cursor is in the gear pane.
    pub(super) fn hovered(&self) -> Option<Found<'_>> {
        Found::within(self.holder()?, self.cursor.stack.filter(|_| self.focus == Pane::Gear)?)
    }

    /// What a command acts on: the marked stacks, or else the one under the cursor.
    pub(super) fn chosen(&self) -> Vec<Found<'_>> {
        if self.marks.is_empty() {
            return self.hovered().into_iter().collect();
        }
        let is_marked = |stack: &Stack| self.marks.contains(&stack.id);
        let holders = self.party().holders().filter(|holder| holder.stacks().any(is_marked));
        holders.flat_map(Found::all).filter(|found| is_marked(found.stack)).collect()
    }

    pub(super) fn key(&self, command: Command) -> String {
        self.settings.keymap.name(command)
    }

    pub(super) fn say(&mut self, tone: Tone, text: impl ToString) {
        let text = text.to_string();
        // Reasons are written to follow a colon, and here they start the line.
        let text = if tone == Tone::Bad { capitalised(text) } else { text };
        self.message = Message { text, tone };
    }
}
