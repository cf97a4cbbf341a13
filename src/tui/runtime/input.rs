//! Turning a key or a paste into a command.

use crossterm::event::{Event, KeyEvent, KeyEventKind};
use ratatui::layout::Size;

use super::keyboard::Burst;
use super::{mouse, words};
use crate::import::Source;
use crate::tui::commands::{self, catalog, commit, dialogs, importing};
use crate::tui::state::{App, Context, Effect, Layer};
use crate::tui::widgets::{Key, Typed};

/// Updates the state for one event. It does no I/O, and returns the effects to carry out.
pub fn update(app: &mut App, event: Event) -> Vec<Effect> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => words::press(app, key.into()),
        Event::Mouse(event) if app.settings().mouse => mouse::handle(app, event),
        Event::Paste(text) => paste(app, text),
        Event::Resize(width, height) => app.resize(Size::new(width, height)),
        _ => {}
    }
    commands::finish_update(app)
}

/// A burst of keys is a paste, unless it is one line for a field or the search, or a thing's name in
/// a pane. A slow connection can deliver typing that way, and as keys it has the same result.
pub fn events_of_burst(burst: &Burst, app: &App) -> Vec<Event> {
    let text = burst.text();
    let keymap = &app.settings().keymap;
    let command =
        |key: KeyEvent| keymap.command(app.layers.context(), app.panes.screen(), key.into());
    let is_for_field = app.layers.top().is_some_and(Layer::takes_text)
        || burst
            .keys()
            .next()
            .and_then(command)
            .is_some_and(|command| command.is(&catalog::SEARCH));
    let is_name = || !text.contains('\n') && app.browser.catalog().starts_a_name(&text);
    let is_in_pane = app.layers.top().is_none();
    match (is_for_field && text.lines().count() == 1) || (is_in_pane && is_name()) {
        true => burst.keys().map(Event::Key).collect(),
        false => vec![Event::Paste(text)],
    }
}

/// Runs the key's command, or types it into whatever is on top.
pub fn run_key(app: &mut App, key: Key) {
    let context = app.layers.context();
    let command = app.settings().keymap.command(context, app.panes.screen(), key);
    app.recent.press(key);
    // Right after a refusal, the force key forces it even where it would otherwise be typed.
    let is_force = command.is_some_and(|command| command.is(&commit::FORCE));
    if let Some(request) = app.recent.take_refused().filter(|_| is_force) {
        return commit::attempt_request(app, request.forced());
    }
    let command = command.filter(|_| !app.layers.top().is_some_and(|top| top.wants(key)));
    // In a search, the message about the last thing added stays while the next is typed.
    if command.is_some() || !matches!(context, Context::Search | Context::Drag) {
        app.status.clear();
    }
    // A menu's own keys come before any command's.
    if let Some(Layer::Menu(menu)) = app.layers.top()
        && let Some(answer) = menu.answer_to(key)
    {
        return dialogs::choose_row(app, answer);
    }
    if catalog::grab_from_search(app, key) {
        return;
    }
    match command {
        Some(command) => commands::run(app, command),
        None => dialogs::type_in(app, Typed::Key(key)),
    }
}

fn paste(app: &mut App, text: String) {
    app.recent = Default::default();
    let is_list = text.trim().contains(['\n', '\r']);
    let is_for_import =
        matches!(app.layers.context(), Context::Browse | Context::Import | Context::Changes);
    if is_for_import || (is_list && app.layers.is_searching()) {
        let source = Source::new("the pasted text", text);
        importing::preview(app, vec![source]);
    } else {
        dialogs::type_in(app, Typed::Paste(&text));
    }
}
