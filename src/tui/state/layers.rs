//! The stack of things that are open over the panes. Keys go to the top one, and closing it
//! uncovers the rest unchanged.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Rect;

use super::changes_view::ChangesView;
use super::{
    App, Command, Context, Drag, ImportPreview, Leave, LedgerView, PlanPreview, RollPreview,
    SharePreview, TreasureView, TripPreview, Wait,
};
use crate::model::{StackId, Wealth};
use crate::report::Export;
use crate::tui::widgets::{CommandMenu, Form, Key, Menu, Page, Picker, Window};

/// What happens when a picker's candidate is chosen.
pub type OnPick = std::rc::Rc<dyn Fn(&mut App)>;

#[derive(Clone, PartialEq, Eq)]
pub enum PathFor {
    Opening,
    /// Holds what the user was doing when they were asked to save, such as quitting.
    Saving(Option<Leave>),
    Exporting(Export),
}

pub enum Layer {
    /// Typing in the catalog pane.
    Search,
    Drag(Box<Drag>),
    Plan(PlanPreview),
    Share(Box<SharePreview>),
    Days(Box<TripPreview>),
    Ledger(LedgerView),
    /// Holds the index of the first owner in view.
    Wealth(Wealth, usize),
    Treasure(Box<TreasureView>),
    Roll(Box<RollPreview>),
    Changes(ChangesView),
    /// Holds the row of the member whose link is shown.
    Phones(usize),
    Import(Box<ImportPreview>),
    Form(Form<App>),
    Menu(Menu<App>),
    Commands(CommandMenu<&'static Command>),
    Picker(Picker<OnPick>),
    Finder(Picker<StackId>),
    Path(Picker<()>, PathFor),
    Page(Page),
    Wait(Wait),
}

impl Layer {
    /// `None` for a layer that is drawn in the panes or below them.
    pub fn window(&self, body: Rect) -> Option<Window> {
        match self {
            Self::Search | Self::Drag(_) | Self::Plan(_) | Self::Share(_) => None,
            Self::Days(_) | Self::Ledger(_) | Self::Wealth(..) => None,
            Self::Treasure(_) | Self::Roll(_) | Self::Changes(_) | Self::Phones(_) => None,
            Self::Import(import_preview) => Some(import_preview.review.window(body)),
            Self::Form(form) => form.window(body),
            Self::Menu(menu) => Some(menu.window(body)),
            Self::Commands(menu) => Some(menu.window(body)),
            Self::Picker(picker) => Some(picker.window(body)),
            Self::Finder(picker) => Some(picker.window(body)),
            Self::Path(picker, _) => Some(picker.window(body)),
            Self::Page(page) => Some(page.window(body)),
            Self::Wait(wait) => Some(wait.window(body)),
        }
    }

    /// Whether letters are typed into it.
    pub fn takes_text(&self) -> bool {
        self.wants(KeyEvent::from(KeyCode::Char('a')).into())
    }

    /// Whether the layer needs this key for typing, so that no command may take it.
    pub fn wants(&self, key: Key) -> bool {
        match self {
            Self::Form(form) => form.wants(key),
            Self::Search
            | Self::Commands(_)
            | Self::Picker(_)
            | Self::Finder(_)
            | Self::Path(..) => key.is_for_typing(),
            Self::Days(_) => key.character().is_some_and(|c| c.is_ascii_digit()),
            Self::Ledger(_) => key.character().is_some(),
            Self::Drag(_) | Self::Plan(_) | Self::Share(_) | Self::Wait(_) => false,
            Self::Page(page) => page.is_searchable() && key.character().is_some(),
            Self::Import(_) | Self::Menu(_) | Self::Wealth(..) => false,
            Self::Treasure(_) | Self::Roll(_) | Self::Changes(_) | Self::Phones(_) => false,
        }
    }
}

impl From<Form<App>> for Layer {
    fn from(form: Form<App>) -> Self {
        Self::Form(form)
    }
}

impl From<Menu<App>> for Layer {
    fn from(menu: Menu<App>) -> Self {
        Self::Menu(menu)
    }
}

impl From<Page> for Layer {
    fn from(page: Page) -> Self {
        Self::Page(page)
    }
}

/// The layers, lowest first. A layer with no window is opened from the panes, so it is always the
/// lowest.
#[derive(Default)]
pub struct Layers(Vec<Layer>);

impl Layers {
    pub fn push(&mut self, layer: Layer) {
        self.0.push(layer);
    }

    /// Puts a layer back at its old depth, under whatever was opened since.
    pub fn put_back(&mut self, depth: usize, layer: Layer) {
        self.0.insert(depth.min(self.0.len()), layer);
    }

    pub fn pop(&mut self) -> Option<Layer> {
        self.0.pop()
    }

    pub fn all(&self) -> &[Layer] {
        &self.0
    }

    pub fn top(&self) -> Option<&Layer> {
        self.0.last()
    }

    pub fn top_mut(&mut self) -> Option<&mut Layer> {
        self.0.last_mut()
    }

    pub fn context(&self) -> Context {
        match self.top() {
            None => Context::Browse,
            Some(Layer::Search) => Context::Search,
            Some(Layer::Drag(_)) => Context::Drag,
            Some(Layer::Plan(_)) => Context::Plan,
            Some(Layer::Share(_)) => Context::Share,
            Some(Layer::Ledger(_)) => Context::Ledger,
            Some(Layer::Days(_)) => Context::Days,
            Some(Layer::Import(_)) => Context::Import,
            Some(Layer::Finder(_)) => Context::Find,
            Some(Layer::Form(_)) => Context::Form,
            Some(Layer::Path(..)) => Context::Path,
            Some(Layer::Wait(_)) => Context::Wait,
            Some(Layer::Wealth(..)) => Context::Wealth,
            Some(Layer::Treasure(_)) => Context::Treasure,
            Some(Layer::Roll(_)) => Context::Roll,
            Some(Layer::Changes(_)) => Context::Changes,
            Some(Layer::Phones(_)) => Context::Phones,
            Some(Layer::Menu(_) | Layer::Commands(_) | Layer::Picker(_) | Layer::Page(_)) => {
                Context::List
            }
        }
    }

    /// Whether keys are typed into the catalog pane.
    pub fn is_searching(&self) -> bool {
        self.context() == Context::Search
    }

    pub fn end_search(&mut self) {
        self.0.pop_if(|top| matches!(top, Layer::Search));
    }

    pub fn drag(&self) -> Option<&Drag> {
        if let Some(Layer::Drag(drag)) = self.0.first() { Some(drag) } else { None }
    }

    pub fn drag_mut(&mut self) -> Option<&mut Drag> {
        if let Some(Layer::Drag(drag)) = self.0.first_mut() { Some(drag) } else { None }
    }

    pub fn plan_preview(&self) -> Option<&PlanPreview> {
        if let Some(Layer::Plan(plan_preview)) = self.0.first() { Some(plan_preview) } else { None }
    }

    pub fn plan_preview_mut(&mut self) -> Option<&mut PlanPreview> {
        if let Some(Layer::Plan(plan_preview)) = self.0.first_mut() {
            Some(plan_preview)
        } else {
            None
        }
    }

    pub fn share_preview(&self) -> Option<&SharePreview> {
        if let Some(Layer::Share(share_preview)) = self.0.first() {
            Some(share_preview)
        } else {
            None
        }
    }

    pub fn share_preview_mut(&mut self) -> Option<&mut SharePreview> {
        if let Some(Layer::Share(share_preview)) = self.0.first_mut() {
            Some(share_preview)
        } else {
            None
        }
    }

    pub fn trip_preview(&self) -> Option<&TripPreview> {
        if let Some(Layer::Days(days)) = self.0.first() { Some(days) } else { None }
    }

    pub fn trip_preview_mut(&mut self) -> Option<&mut TripPreview> {
        if let Some(Layer::Days(days)) = self.0.first_mut() { Some(days) } else { None }
    }

    pub fn ledger_view(&self) -> Option<&LedgerView> {
        if let Some(Layer::Ledger(ledger_view)) = self.0.first() { Some(ledger_view) } else { None }
    }

    pub fn ledger_view_mut(&mut self) -> Option<&mut LedgerView> {
        if let Some(Layer::Ledger(ledger_view)) = self.0.first_mut() {
            Some(ledger_view)
        } else {
            None
        }
    }

    /// Whether a drag is offering a ground that the party does not have yet.
    pub fn offers_ground(&self) -> bool {
        self.drag().is_some_and(|drag| drag.new_ground().is_some())
    }

    pub fn treasure_view(&self) -> Option<&TreasureView> {
        if let Some(Layer::Treasure(view)) = self.0.first() { Some(view) } else { None }
    }

    pub fn treasure_view_mut(&mut self) -> Option<&mut TreasureView> {
        if let Some(Layer::Treasure(view)) = self.0.first_mut() { Some(view) } else { None }
    }

    pub fn roll_preview(&self) -> Option<&RollPreview> {
        if let Some(Layer::Roll(preview)) = self.0.first() { Some(preview) } else { None }
    }

    pub fn roll_preview_mut(&mut self) -> Option<&mut RollPreview> {
        if let Some(Layer::Roll(preview)) = self.0.first_mut() { Some(preview) } else { None }
    }

    pub fn changes_view(&self) -> Option<&ChangesView> {
        if let Some(Layer::Changes(view)) = self.0.first() { Some(view) } else { None }
    }

    pub fn import_preview(&self) -> Option<&ImportPreview> {
        if let Some(Layer::Import(import_preview)) = self.0.first() {
            Some(import_preview)
        } else {
            None
        }
    }

    pub fn import_preview_mut(&mut self) -> Option<&mut ImportPreview> {
        if let Some(Layer::Import(import_preview)) = self.0.first_mut() {
            Some(import_preview)
        } else {
            None
        }
    }

    /// Whether a plan, a share-out or a trip is shown in place of the gear.
    pub fn hides_gear(&self) -> bool {
        self.plan_preview().is_some()
            || self.share_preview().is_some()
            || self.trip_preview().is_some()
    }

    /// The form that is shown in place of the status line, if any.
    pub fn inline_form(&self) -> Option<&Form<App>> {
        self.0.iter().rev().find_map(|layer| match layer {
            Layer::Form(form) if form.is_inline() => Some(form),
            _ => None,
        })
    }
}
