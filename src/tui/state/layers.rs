//! What is open over the panes, as a stack. Keys go to the top, and closing it uncovers the rest
//! as it was.

use ratatui::layout::Rect;

use super::{App, Context, Drag, Leave, Planner};
use crate::tui::widgets::{Form, Key, Menu, Page, Picker, Window};

/// What picking something does.
pub type Action = std::rc::Rc<dyn Fn(&mut App)>;

#[derive(Clone, PartialEq, Eq)]
pub enum PathFor {
    Opening,
    /// With where the user was on the way to.
    Saving(Option<Leave>),
}

pub enum Layer {
    /// Typing in the catalog pane.
    Search,
    Drag(Box<Drag>),
    Plan(Planner),
    Form(Form<App>),
    Menu(Menu<App>),
    Picker(Picker<Action>),
    Path(Picker<()>, PathFor),
    Page(Page),
}

impl Layer {
    /// `None` for one that is drawn in the panes or under them.
    pub fn window(&self, body: Rect) -> Option<Window> {
        match self {
            Self::Search | Self::Drag(_) | Self::Plan(_) => None,
            Self::Form(form) => form.window(body),
            Self::Menu(menu) => Some(menu.window(body)),
            Self::Picker(picker) => Some(picker.window(body)),
            Self::Path(picker, _) => Some(picker.window(body)),
            Self::Page(page) => Some(page.window(body)),
        }
    }

    /// Whether it has a use for the key that no command may take away.
    pub fn wants(&self, key: Key) -> bool {
        match self {
            Self::Form(form) => form.wants(key),
            Self::Search | Self::Picker(_) | Self::Path(..) => key.is_for_typing(),
            Self::Drag(_) | Self::Plan(_) | Self::Menu(_) | Self::Page(_) => false,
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

/// Lowest first. A search, a drag or a plan starts from the panes, and so is only ever the lowest.
#[derive(Default)]
pub struct Layers(Vec<Layer>);

impl Layers {
    pub fn push(&mut self, layer: Layer) {
        self.0.push(layer);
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
            Some(Layer::Form(_)) => Context::Form,
            Some(Layer::Path(..)) => Context::Path,
            Some(Layer::Menu(_) | Layer::Picker(_) | Layer::Page(_)) => Context::List,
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

    pub fn planner(&self) -> Option<&Planner> {
        if let Some(Layer::Plan(planner)) = self.0.first() { Some(planner) } else { None }
    }

    pub fn planner_mut(&mut self) -> Option<&mut Planner> {
        if let Some(Layer::Plan(planner)) = self.0.first_mut() { Some(planner) } else { None }
    }

    /// The form that has the status line's place.
    pub fn inline_form(&self) -> Option<&Form<App>> {
        self.0.iter().rev().find_map(|layer| match layer {
            Layer::Form(form) if form.is_inline() => Some(form),
            _ => None,
        })
    }
}
