//! The gear pane: the shown holder's things as a tree, with a gauge on each container.

use ratatui::Frame;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::bar::bar;
use crate::model::{
    Carry, Category, Figures, Found, Holder, Load, Money, Owner, Shooter, Supply, Worth,
};
use crate::report::meter::{Meter, change};
use crate::text::number::counted;
use crate::text::{self, clip, printable};
use crate::tui::commands::catalog;
use crate::tui::state::{App, Areas, GearRow, Pane, gear_rows};
use crate::tui::widgets::Border;
use crate::tui::widgets::line::{self, highlighted, span, spread, wrapped};
use crate::tui::widgets::style::{
    ACCENT, BAD, GOOD, HEADING, MOVING, MUTED, PLAIN, SELECTED, STRONG, WARNING,
};

const BULK_WIDTH: usize = 4;
const PRICE_WIDTH: usize = 9;
/// Under this width the Price gives way to the name.
const NARROW: usize = 36;

pub fn draw(frame: &mut Frame<'_>, app: &App, areas: &Areas) {
    let is_lit = app.is_lit(Pane::Gear);
    let Some(holder) = app.shown() else {
        return Border::new("Gear", is_lit, areas.gear).draw(frame);
    };
    let title = match holder.creature() {
        Some(creature) => {
            let level = creature.level.map(|level| format!(" · level {level}")).unwrap_or_default();
            format!("{} · {} · Str {:+}{level}", holder.name, creature.size, creature.strength)
        }
        None => holder.name.clone(),
    };
    let ([top, list], rows) = (areas.gear_parts(), gear_rows(app));
    Border::new(&title, is_lit, areas.gear)
        .with_note(app.layers.drag().map(|drag| format!("✥ {}", drag.label(app.party()))), MOVING)
        .with_more(app.panes.gear_scroll(), rows.len(), list.height)
        .draw(frame);
    let (figures, width) = (app.loads().get(holder.id), usize::from(list.width).saturating_sub(1));
    if let Some(figures) =
        app.preview().and_then(|outcome| outcome.loads.get(holder.id)).or(figures)
    {
        line::draw(frame, top, [facts(figures, app, top.width.into())]);
    }
    let (Some(figures), false) = (figures, rows.is_empty()) else {
        let text = format!(
            " Nothing here yet. {} searches the catalog, or paste a list of loot.",
            app.key(&catalog::SEARCH)
        );
        return line::draw(
            frame,
            list,
            wrapped(&text, MUTED, width).into_iter().filter(|_| app.layers.drag().is_none()),
        );
    };
    let line = |(index, row): (usize, &GearRow<'_>)| match row {
        GearRow::Heading(heading) => {
            let columns = if index > 0 { String::new() } else { columns("Bulk", "Price", width) };
            spread(vec![span(format!(" {heading}"), HEADING)], vec![span(columns, MUTED)], width)
        }
        GearRow::Stack(found) => StackRow { app, figures, found }.line(width, is_lit),
        GearRow::Burden(burden) => burden_line(burden, app, width),
    };
    line::draw(
        frame,
        list,
        rows.iter().enumerate().skip(app.panes.gear_scroll()).take(list.height.into()).map(line),
    );
}

fn columns(bulk: &str, price: &str, width: usize) -> String {
    if width < NARROW {
        format!("{bulk:>BULK_WIDTH$}")
    } else {
        format!("{bulk:>BULK_WIDTH$} {price:>width$}", width = PRICE_WIDTH - 1)
    }
}

/// A member's own money wherever it is kept, what they owe, and how far they are ahead.
fn standing(member: &Holder, app: &App) -> Vec<Span<'static>> {
    let (party, loads) =
        app.preview().map_or((app.party(), app.loads()), |to| (&to.party, &to.loads));
    let owner = Owner::Member(member.id);
    let debts = party.debts.iter().filter(|debt| debt.from.is(&party.account(owner)));
    let amounts = [
        ("", Worth::of(party, loads).money(owner), ""),
        ("owes ", debts.map(|debt| debt.amount).sum(), ""),
        ("", member.ahead().all, " ahead"),
    ];
    let amounts = amounts.into_iter().filter(|&(_, amount, _)| amount > Money::ZERO);
    amounts
        .map(|(lead, sum, tail)| span(format!("{lead}{}{tail}", sum.show(party.game)), MUTED))
        .collect()
}

/// Speed, clumsy, free hands and investments for a creature, and then money. As many as fit whole.
fn facts(figures: &Figures, app: &App, mut room: usize) -> Line<'static> {
    let (holder, game) = (figures.holder(), app.party().game);
    let mut facts = Vec::new();
    if let (Some(creature), Some(speed)) = (holder.creature(), figures.speed) {
        facts.push(span(
            format!("Speed {speed}"),
            if speed < creature.speed { WARNING } else { MUTED },
        ));
        facts.extend(
            (figures.clumsy > 0).then(|| span(format!("clumsy {}", figures.clumsy), WARNING)),
        );
        facts.extend((creature.hands > 0).then(|| {
            span(format!("{} free", counted(figures.free_hands as usize, "hand")), MUTED)
        }));
        let (invested, most) = (holder.invested(), creature.investments);
        let style = if invested > most.into() { WARNING } else { MUTED };
        facts.extend((invested > 0).then(|| span(format!("{invested}/{most} invested"), style)));
    }
    if let Some(speed) = holder.vehicle().and_then(|vehicle| vehicle.speed) {
        facts.push(span(format!("Speed {speed}"), MUTED));
    }
    if holder.is_member() {
        facts.extend(standing(holder, app));
    } else {
        let money = Some(figures.money()).filter(|&money| money > Money::ZERO);
        facts.extend(money.map(|money| span(money.show(game) + " in money", MUTED)));
        facts.push(span(format!("worth {}", figures.value().rounded_down().show(game)), MUTED));
    }
    let led = |(index, fact): (usize, Span<'_>)| {
        span(format!("{}{}", if index == 0 { " " } else { " · " }, fact.content), fact.style)
    };
    let fits = |fact: &Span<'_>| {
        room.checked_sub(text::width(&fact.content)).map(|left| room = left).is_some()
    };
    facts.into_iter().enumerate().map(led).take_while(fits).collect()
}

fn burden_line(burden: &Holder, app: &App, width: usize) -> Line<'static> {
    let how = burden.borne().map(|borne| borne.how.to_string().to_lowercase()).unwrap_or_default();
    let adds = app.loads().weight_on_bearer(burden.id).map_or("-".into(), |load| load.to_string());
    spread(
        vec![span(format!("   {}", burden.name), PLAIN), span(format!(" · {how}"), MUTED)],
        vec![span(columns(&adds, "", width), PLAIN)],
        width,
    )
}

struct StackRow<'a> {
    app: &'a App,
    figures: &'a Figures,
    found: &'a Found<'a>,
}

impl StackRow<'_> {
    /// What it has left to fire, and of its own uses.
    fn left(&self) -> Vec<(String, Style)> {
        let style = |is_usable| if is_usable { GOOD } else { WARNING };
        // A bow in a hoard has nothing to fire, and that is no news.
        let is_armed = |own: &Shooter<'_>| self.found.holder.has_hands() || own.loaded().is_some();
        let shots = Shooter::of(self.found).filter(is_armed);
        let uses =
            Supply::of(self.found.stack).and_then(|own| Some((own.gauge()?, style(own.left > 0))));
        shots.map(|own| (own.gauge(), style(own.can_fire()))).into_iter().chain(uses).collect()
    }

    /// What else there is to say beside the name, the most important first.
    fn tags(&self) -> Vec<(String, Style)> {
        let (found, stack) = (self.found, self.found.stack);
        let grip = match stack.carry {
            Carry::Held(hands) if found.is_on_body() => {
                let is_wielded = self.figures.wields(stack)
                    && matches!(stack.item.category, Category::Weapon | Category::Shield);
                let word = match self.figures.pairs().and_then(|pairs| pairs.idle(stack.id)) {
                    Some(pair) => format!("pair {pair}"),
                    None => if is_wielded { "wielded" } else { "held" }.into(),
                };
                let is_usual = hands == stack.item.hands_to_wield();
                Some(if is_usual { word } else { format!("{word} {hands}h") })
            }
            _ => None,
        };
        let tags = [
            (stack.owner.map(|tag| self.app.party().whose(tag)), ACCENT),
            (grip, ACCENT),
            (stack.unidentified.as_ref().map(|_| "unidentified".into()), WARNING),
            ((stack.item.guessed && stack.bulk.is_none()).then(|| "guessed".into()), WARNING),
            (stack.invested.then(|| "invested".into()), MUTED),
            (stack.pinned.then(|| "pinned".into()), MUTED),
        ];
        tags.into_iter().filter_map(|(tag, style)| Some((tag?, style))).collect()
    }

    /// A container's fill in figures, and as a bar if it has a capacity.
    fn gauge(&self) -> (Vec<Span<'static>>, Option<Vec<Span<'static>>>) {
        let (stack, holder) = (self.found.stack, self.found.holder.id);
        let was = self.figures.fill(stack.id);
        let after = self
            .app
            .preview()
            .filter(|_| !self.app.layers.drag().is_some_and(|drag| drag.holds(stack.id)));
        let is = after
            .and_then(|outcome| outcome.loads.get(holder))
            .map_or(was, |figures| figures.fill(stack.id));
        let figures = span(change(was, is), if was == is { MUTED } else { MOVING });
        match stack.capacity() {
            Some(capacity) => {
                let style = if is > capacity.heaviest_fill() { BAD } else { ACCENT };
                let bar = bar(&Meter::of_capacity(capacity, PRICE_WIDTH - 1), was, is, style);
                (
                    vec![figures, span(format!("/{capacity}"), MUTED)],
                    Some([vec![span(" ", PLAIN)], bar].concat()),
                )
            }
            None if was.max(is) > Load::ZERO => (vec![figures, span(" inside", MUTED)], None),
            None => (Vec::new(), None),
        }
    }

    fn line(&self, width: usize, is_lit: bool) -> Line<'static> {
        let (app, found, stack) = (self.app, self.found, self.found.stack);
        let (drag, game) = (app.layers.drag(), app.party().game);
        let is_cursor = drag.map_or(app.panes.stack(), |drag| drag.host()) == Some(stack.id);
        let (marker, style) = match drag {
            Some(_) if is_cursor => (span("▶", MOVING), STRONG),
            Some(drag) if drag.holds(stack.id) => (span("✥", MOVING), MOVING),
            Some(drag) if drag.host().is_some() && !drag.suits(found) => (span(" ", PLAIN), MUTED),
            _ if app.panes.is_marked(stack.id) => (span("●", MOVING), MOVING),
            _ if self.figures.problems().any(|problem| problem.stack() == Some(stack.id)) => {
                (span("!", BAD), BAD)
            }
            _ if is_cursor && !is_lit => (span("›", ACCENT), PLAIN),
            _ => (span(" ", PLAIN), PLAIN),
        };
        let branch = match stack.contents.is_empty() {
            _ if app.panes.is_folded(stack.id) && stack.children().next().is_some() => "▸ ",
            _ if found.is_attached() => "+ ",
            false => "▾ ",
            true => "  ",
        };
        let mut left = vec![
            marker,
            span("  ".repeat(found.around.len()) + branch, MUTED),
            span(stack.label(), style),
        ];

        let bulk = found.bulk(app.party().rules);
        let bulk =
            bulk.counted.map_or(bulk.own.clone(), |counted| format!("{}→{counted}", bulk.own));
        let price = Some(stack.value(game).rounded_down()).filter(|&price| price > Money::ZERO);
        let (mut right, bar) = self.gauge();
        right.push(span(
            format!("{:>BULK_WIDTH$}", if right.is_empty() { bulk } else { format!(" {bulk}") }),
            PLAIN,
        ));
        // The last column goes to what matters most: a tag with no room by the name, a gauge, the Price.
        let cell = |text: &str, style| vec![span(format!(" {text:>0$}", PRICE_WIDTH - 1), style)];
        let mut tags = self.left();
        let gauges = tags.len();
        tags.extend(self.tags());
        let room = width.saturating_sub(line::width(&left) + line::width(&right) + PRICE_WIDTH + 1);
        if width >= NARROW {
            // What is left of a thing does not crowd out whose it is, or how it is held.
            let mut needed = 0;
            let crowded = tags
                .iter()
                .take(1 + gauges.min(1))
                .map(|(tag, _)| text::width(&printable(tag)) + 3)
                .position(|own| {
                    needed += own;
                    needed > room
                });
            right.extend(match crowded.map(|index| (index < gauges, tags.remove(index))) {
                Some((true, (gauge, style))) => cell(&gauge, style),
                Some((false, (tag, style))) => cell(&clip(&tag, PRICE_WIDTH - 1), style),
                None => bar.unwrap_or_else(|| {
                    cell(&price.map(|price| price.show(game)).unwrap_or_default(), PLAIN)
                }),
            });
        }
        tags.extend((!stack.note.is_empty()).then(|| (stack.note.clone(), MUTED)));
        left.extend(tags.into_iter().map(|(tag, style)| span(format!(" · {tag}"), style)));
        let line = spread(left, right, width);
        if is_cursor && is_lit { highlighted(line, SELECTED) } else { line }
    }
}
