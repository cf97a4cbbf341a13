//! The treasure screen's keys, and levelling the whole party up.

use super::commit::{attempt, submit};
use super::{fields, require};
use crate::model::{Edit, HardLimit, Holder, Level, Party};
use crate::text::number::counted;
use crate::tui::state::Context::{Browse, Treasure};
use crate::tui::state::{App, Command, Layer, Tone, TreasureView};
use crate::tui::widgets::{Fields, Form};

/// Opens the treasure screen at this level, or else at the party's.
pub fn open(app: &mut App, level: Option<Level>) {
    let level = level.or(app.party().level()).unwrap_or(Level::FIRST);
    let view = TreasureView::new(level, &app.campaign, app.browser.catalog());
    app.open(Layer::Treasure(Box::new(view)));
}

const TURNING: Command = Command { contexts: &[Treasure], is_in_palette: false, ..Command::USUAL };

pub static EARLIER: Command = Command {
    name: "left",
    keys: "Left h",
    hint: "earlier",
    help: "On the treasure screen, show the level before",
    run: |app| turn(app, -1),
    ..TURNING
};

pub static LATER: Command = Command {
    name: "right",
    keys: "Right l",
    hint: "later",
    help: "On the treasure screen, show the next level",
    run: |app| turn(app, 1),
    ..TURNING
};

fn turn(app: &mut App, by: i8) {
    let level = app.layers.treasure_view().and_then(|view| view.treasure().level.plus(by));
    level.into_iter().for_each(|level| show_level(app, level));
}

fn show_level(app: &mut App, level: Level) {
    if let Some(view) = app.layers.treasure_view_mut() {
        view.show(level, app.campaign.party(), app.browser.catalog());
    }
}

pub static LEVEL_UP: Command = Command {
    name: "level_up",
    keys: "^",
    hint: "level up",
    help: "Level up the whole party",
    words: "advance levels milestone",
    contexts: &[Browse, Treasure],
    applies: |app| {
        require(app.party().members().next().is_some(), "The party has no members")?;
        let can_rise = |member: &Holder| member.level().is_none_or(|level| level.plus(1).is_some());
        require(app.party().members().any(can_rise), "Everyone is level 20")
    },
    run: level_up,
    ..Command::USUAL
};

/// Each member gains a level, and one who has none takes the party's new one. If nobody has a level,
/// it asks for one.
fn level_up(app: &mut App) {
    let Some(old) = app.party().level() else { return ask_for_level(app) };
    let next = |level: Level| level.plus(1).unwrap_or(level);
    attempt(app, levelling(app.party(), |member| next(member.level().unwrap_or(old))));
    if app.status.tone() != Tone::Good {
        return;
    }
    let is_left = |room: &&Holder| {
        room.as_place().is_some_and(|place| place.hidden && place.level == Some(old))
    };
    let rooms = app.party().holders().filter(is_left).count();
    if rooms > 0 {
        let rooms = counted(rooms, "hidden room");
        let text = format!("{} · level {old} still has {rooms}", app.status.text());
        app.say(Tone::Good, text);
    }
    show_level(app, next(old));
}

fn levelling(party: &Party, level: impl Fn(&Holder) -> Level) -> Edit {
    Edit::SetLevels(party.members().map(|member| (member.id, level(member))).collect())
}

fn ask_for_level(app: &mut App) {
    let mut fields = Fields::default();
    let level =
        fields.add(fields::number::<Level>("Level", None::<Level>, HardLimit::Level).required());
    let form = Form::new("Give every member a level", fields, move |fields, app: &mut App| {
        let level = fields.get(&level)?;
        submit(app, levelling(app.party(), |_| level))?;
        show_level(app, level);
        Ok(())
    });
    app.open(form.inline());
}
