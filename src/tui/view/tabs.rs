//! The line of tabs with their keys, and the party's total coins, fund and loot.

use ratatui::Frame;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::text::Span;

use crate::model::{Game, Holder, Money, Owner};
use crate::text::capitalised;
use crate::tui::commands::screens::{CHANGES, LOADOUT, OVERVIEW, PHONES, TABS, TREASURE, current};
use crate::tui::state::{App, Command, Context};
use crate::tui::widgets::line::{self, span, spread};
use crate::tui::widgets::style::{HEADING, MUTED, PLAIN, SELECTED, STRONG};

const WITH_EVERY_TAB: u16 = 110;

/// A tab shows the key that works in this context, and is dim if none does.
fn tab(app: &App, command: &'static Command) -> [Span<'static>; 2] {
    let context = Some(app.layers.context()).filter(|context| command.contexts.contains(context));
    // A search is brief, so the tabs keep their usual keys during one.
    let context = context.filter(|&context| context != Context::Search);
    let key = app.settings().keymap.hint(context.unwrap_or(Context::Browse), command);
    let styles = match context {
        _ if current(app).is(command) => [SELECTED, SELECTED.patch(STRONG)],
        Some(_) => [HEADING, PLAIN],
        None => [MUTED; 2],
    };
    let name = capitalised(command.hint.into());
    [span(format!(" {}", key.unwrap_or_default()), styles[0]), span(format!(" {name} "), styles[1])]
}

/// The screens that have a tab. On a narrow screen the treasure's is left out, to keep room for the
/// sums, until the party has secret places or the user is in the books. The sheets' tab needs as
/// much room, and a party that remembers some sheet. The phones' needs a server.
fn tabs(app: &App, area: Rect) -> impl Iterator<Item = &'static Command> {
    let has_room = area.width >= WITH_EVERY_TAB
        || ![&LOADOUT, &OVERVIEW].iter().any(|screen| current(app).is(screen));
    let has_treasure = has_room || app.party().holders().any(Holder::is_hidden);
    let has_sheets = current(app).is(&CHANGES)
        || (has_room && app.party().members().any(|member| member.sheet.is_some()));
    let has_phones =
        current(app).is(&PHONES) || (area.width >= WITH_EVERY_TAB && app.serving.is_some());
    let optional = [(&TREASURE, has_treasure), (&CHANGES, has_sheets), (&PHONES, has_phones)];
    TABS.into_iter()
        .filter(move |screen| optional.iter().all(|&(tab, is_shown)| is_shown || !screen.is(tab)))
}

pub fn draw(frame: &mut Frame<'_>, app: &App, area: Rect) {
    let screens = tabs(app, area);
    let area = area.inner(Margin::new(1, 0));
    let party = app.party();
    let worth = app.worth();
    let tabs: Vec<_> = screens.flat_map(|command| tab(app, command)).collect();
    let travelling = app.loads().all().iter().filter(|stats| !stats.holder().is_place());
    let sums = [
        (
            if party.game == Game::Pathfinder { "Coins" } else { "Money" },
            travelling.map(|stats| stats.money()).sum(),
        ),
        ("Fund", worth.money(Owner::Party)),
        ("Loot", worth.value(Owner::Loot)),
    ];
    let mut sums: Vec<_> = sums.into_iter().filter(|&(_, sum)| sum > Money::ZERO).collect();
    let told = |sums: &[(&str, Money)]| {
        let told = sums.iter().map(|(what, sum)| {
            [span(format!("  {what} "), MUTED), span(sum.show_briefly(party.game), PLAIN)]
        });
        told.flatten().collect::<Vec<_>>()
    };
    while !sums.is_empty() && line::width(&tabs) + line::width(&told(&sums)) >= area.width.into() {
        sums.remove(0);
    }
    line::draw(frame, area, [spread(tabs, told(&sums), area.width.into())]);
}

/// The screen whose tab is drawn at this position, unless it is the one in view.
pub fn tab_at(app: &App, area: Rect, position: Position) -> Option<&'static Command> {
    if !area.contains(position) {
        return None;
    }
    let mut end = usize::from(area.x) + 1;
    let is_under = |command: &&'static Command| {
        end += line::width(&tab(app, command));
        usize::from(position.x) < end
    };
    tabs(app, area).find(is_under).filter(|screen| !current(app).is(screen))
}
