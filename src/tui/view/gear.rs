//! The gear pane: a line of facts about the shown holder, and the list of its gear.

use ratatui::Frame;
use ratatui::text::{Line, Span};

use super::gear_table::GearTable;
use crate::model::{Holder, HolderStats, Money, Owner, Worth};
use crate::text;
use crate::text::number::counted;
use crate::tui::commands::{catalog, trade};
use crate::tui::state::{App, Areas, Pane, first_row, shown_rows};
use crate::tui::widgets::Border;
use crate::tui::widgets::line::{self, span, wrapped};
use crate::tui::widgets::style::{MOVING, MUTED, PLAIN, STRONG, WARNING};

pub fn draw(frame: &mut Frame<'_>, app: &App, areas: &Areas) {
    if areas.gear.is_empty() {
        return;
    }
    let is_focused = app.is_focused(Pane::Gear);
    let Some(holder) = app.shown_holder() else {
        return Border::new("Gear", is_focused, areas.gear).draw(frame);
    };
    let title = match holder.creature() {
        Some(creature) => {
            let level = creature.level.map(|level| format!(" · level {level}")).unwrap_or_default();
            format!("{} · {} · Str {:+}{level}", holder.name, creature.size, creature.strength)
        }
        None => holder.name.clone(),
    };
    let [top, list] = areas.gear_parts();
    let rows = shown_rows(app);
    let first = first_row(app, holder, &rows, list.height);
    let table = GearTable::new(app, holder, &rows[first..], list);
    let (note, style) = match app.layers.drag() {
        Some(drag) => (Some(format!("✥ {}", drag.label(app.party()))), MOVING),
        None => (table.cut_short(), PLAIN),
    };
    Border::new(&title, is_focused, areas.gear)
        .with_note(note, style)
        .with_more(first, rows.len(), list.height)
        .draw(frame);
    let after = app.preview().and_then(|outcome| outcome.loads.get(holder.id));
    if let Some(stats) = after.or(app.loads().get(holder.id)) {
        line::draw(frame, top, [facts(stats, app, top.width.into())]);
    }
    if rows.is_empty() && app.layers.drag().is_none() {
        let key = app.key(&catalog::SEARCH);
        let text = match holder.shop() {
            Some(_) => format!(
                " Nothing is in stock. Press {key} to add some, {} to buy, or drag a thing here to sell it.",
                app.key(&trade::BUY)
            ),
            None => format!(
                " Nothing is here yet. Press {key} and type a thing's name, or paste a list of loot."
            ),
        };
        line::draw(frame, list, wrapped(&text, MUTED, usize::from(list.width).saturating_sub(1)));
    }
    line::draw(frame, list, table.lines());
}

/// A member's own money wherever it is kept, what they owe, and how far they are ahead.
fn money_spans(member: &Holder, app: &App) -> Vec<Span<'static>> {
    let (party, loads) = app.previewed();
    let owner = Owner::Member(member.id);
    let debts = party.debts.iter().filter(|debt| debt.from.is(owner));
    let amounts = [
        ("", Worth::of(party, loads).money(owner), ""),
        ("owes ", debts.map(|debt| debt.amount).sum(), ""),
        ("", member.ahead(), " ahead"),
    ];
    let amounts = amounts.into_iter().filter(|&(_, amount, _)| amount > Money::ZERO);
    amounts
        .map(|(lead, sum, tail)| {
            span(format!("{lead}{}{tail}", sum.show_briefly(party.game)), MUTED)
        })
        .collect()
}

/// Speed, clumsy, free hands and investments for a creature, and then money. Facts that do not fit
/// whole are left out.
fn facts(stats: &HolderStats, app: &App, mut room: usize) -> Line<'static> {
    let holder = stats.holder();
    let game = app.party().game;
    let mut facts = Vec::new();
    if let (Some(creature), Some(speed)) = (holder.creature(), stats.speed) {
        facts.push(span(
            format!("Speed {speed}"),
            if speed < creature.speed { WARNING } else { MUTED },
        ));
        facts.extend((stats.clumsy > 0).then(|| span(format!("clumsy {}", stats.clumsy), WARNING)));
        facts.extend(
            (creature.hands > 0).then(|| {
                span(format!("{} free", counted(stats.free_hands as usize, "hand")), MUTED)
            }),
        );
        let invested = holder.invested_count();
        let most = creature.investments;
        let style = if invested > most.into() { WARNING } else { MUTED };
        facts.extend((invested > 0).then(|| span(format!("{invested}/{most} invested"), style)));
    }
    if let Some(speed) = holder.vehicle().and_then(|vehicle| vehicle.speed) {
        facts.push(span(format!("Speed {speed}"), MUTED));
    }
    if let Some(place) = holder.as_place().filter(|place| place.hidden) {
        facts.push(span("Hidden", WARNING.patch(STRONG)));
        facts.extend(place.level.map(|level| span(format!("for level {level}"), MUTED)));
    }
    if holder.is_member() {
        facts.extend(money_spans(holder, app));
    } else if let Some(shop) = holder.shop() {
        facts.extend(shop.level.map(|level| span(format!("Level {level}"), MUTED)));
        facts.push(span(shop.to_string(), MUTED));
    } else {
        let money = Some(stats.money()).filter(|&money| money > Money::ZERO);
        // A hidden room's line has no room for both, and its worth includes its money.
        let money = money.filter(|_| !holder.is_hidden());
        facts.extend(money.map(|money| span(money.show_briefly(game) + " in money", MUTED)));
        let value = stats.value().rounded_down().show_briefly(game);
        let verb = if holder.is_place() { "worth" } else { "carries" };
        facts.push(span(format!("{verb} {value}"), MUTED));
        let price = holder.property.price;
        facts.extend(price.map(|price| span(format!("Price {}", price.show_briefly(game)), MUTED)));
    }
    let led = |(index, fact): (usize, Span<'_>)| {
        span(format!("{}{}", if index == 0 { " " } else { " · " }, fact.content), fact.style)
    };
    let fits = |fact: &Span<'_>| {
        room.checked_sub(text::width(&fact.content)).map(|left| room = left).is_some()
    };
    facts.into_iter().enumerate().map(led).take_while(fits).collect()
}
