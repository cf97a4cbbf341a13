//! Starting work that may take long, and taking its result or giving it up.

use std::time::Duration;

use crate::balance::Progress;
use crate::model::{Loads, Party};
use crate::tui::state::{App, Command, Context, Layer, Tone, Wait};

/// Does `work` on the party as it is, and `then` with its result. If that takes longer than a key
/// may, it shows its progress until it ends or is cancelled. Meanwhile the party cannot change.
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

/// Takes the result of the work under way, if it comes within this time.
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
