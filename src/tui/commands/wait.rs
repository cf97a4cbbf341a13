//! Running long work in the background, and collecting its result or cancelling it.

use std::time::Duration;

use crate::balance::Progress;
use crate::model::{Loads, Party};
use crate::tui::state::{App, Command, Context, Layer, Tone, Wait};

/// Runs `work` on the current party, and then `then` with its result. If that is not quick, shows
/// its progress until it ends or is cancelled. The party cannot be edited meanwhile.
pub fn run_in_background<T: Send + 'static>(
    app: &mut App,
    title: impl Into<String>,
    work: impl FnOnce(&Party, &Loads, &Progress) -> T + Send + 'static,
    then: impl FnOnce(&mut App, T) + 'static,
) {
    let party = app.party().clone();
    let loads = app.loads().clone();
    match Wait::new(title.into(), move |progress| work(&party, &loads, progress), then) {
        Ok(wait) => {
            app.open(Layer::Wait(wait));
            if let Some(timeout) = app.settings().clock.progress_delay {
                poll(app, timeout);
            }
        }
        Err(error) => app.say(Tone::Bad, format!("That could not be started: {error}")),
    }
}

/// Collects the result of the background work, if it ends within `timeout`.
pub fn poll(app: &mut App, timeout: Duration) {
    if matches!(app.layers.top(), Some(Layer::Wait(wait)) if wait.has_ended(timeout))
        && let Some(Layer::Wait(wait)) = app.layers.pop()
    {
        wait.finish(app);
    }
}

pub static CANCEL: Command = Command {
    name: "back",
    keys: "Esc Ctrl-c",
    hint: "cancel",
    help: "Give up a plan or an import that is taking long",
    contexts: &[Context::Wait],
    run: cancel,
    ..Command::USUAL
};

fn cancel(app: &mut App) {
    app.layers.pop();
    app.say(Tone::Plain, "Cancelled, and nothing has changed");
}
