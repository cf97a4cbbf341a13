//! Copying text for the group's chat.

use super::has_holder;
use crate::model::{Audience, Holder, HolderId};
use crate::report::{self, PartyReport};
use crate::tui::state::{App, Command, CopiedText, Effect, Tone};

pub static COPY: Command = Command {
    name: "copy",
    keys: "y",
    hint: "copy",
    help: "Copy the holder for chat, as players may see it",
    words: "discord clipboard send",
    applies: has_holder,
    run: |app| copy(app, app.panes.holder()),
    ..Command::USUAL
};

pub static COPY_PARTY: Command = Command {
    name: "copy_party",
    keys: "Y",
    hint: "copy party",
    help: "Copy the party for chat, as players may see it",
    words: "discord clipboard send",
    run: |app| copy(app, None),
    ..Command::USUAL
};

fn copy(app: &mut App, only: Option<HolderId>) {
    let holder = only.and_then(|id| app.party().holder(id));
    if holder.is_some_and(Holder::is_hidden) {
        return app.say(Tone::Warning, "This place is hidden from the players");
    }
    let what = holder.map_or("the party", |holder| &holder.name).to_owned();
    let messages = report::messages(&PartyReport::new(app.party(), Audience::Players, only));
    let hint = only.map(|_| format!(". Press {} to copy the whole party", app.key(&COPY_PARTY)));
    let again = if only.is_some() { &COPY } else { &COPY_PARTY };
    copy_messages(app, messages, &what, again, hint);
}

/// Copies one message for each press of `again`. `hint` is added to the status line if there is
/// only one.
pub fn copy_messages(
    app: &mut App,
    mut messages: Vec<String>,
    what: &str,
    again: &Command,
    hint: Option<String>,
) {
    let Some(index) = app.recent.repeats().checked_rem(messages.len()) else {
        return app.say(Tone::Warning, format!("Nothing in {what} is for the players to see"));
    };
    let count = messages.len();
    let again = app.key(again);
    let more = match index + 1 {
        _ if count == 1 => hint.unwrap_or_default(),
        last if last == count => format!(": message {last} of {count}"),
        nth => format!(": message {nth} of {count}. Paste it, then press {again} to copy the next"),
    };
    let text = messages.swap_remove(index);
    let what = format!("{what} as the players see it");
    app.queue_effect(Effect::CopyToClipboard(CopiedText { text, what, more }));
}

/// Says that the text was copied. If the system's clipboard failed, asks the terminal, which may or
/// may not comply.
pub fn report_copy(app: &mut App, CopiedText { text, what, more }: CopiedText, is_copied: bool) {
    if is_copied {
        return app.say(Tone::Good, format!("Copied {what}{more}"));
    }
    app.queue_effect(Effect::CopyThroughTerminal(text));
    app.say(Tone::Plain, format!("Asked the terminal to copy {what}{more}"));
}
