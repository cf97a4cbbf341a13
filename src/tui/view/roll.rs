//! The preview of a rolled hoard: its rows, and what the level would then have.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::text::Line;

use super::treasure;
use crate::report::treasure::rolled_as;
use crate::treasure::{HoardRow, Scope};
use crate::tui::commands::rolling;
use crate::tui::state::{App, RollPreview};
use crate::tui::widgets::line::{self, highlighted, span, spread, wrapped};
use crate::tui::widgets::style::{ACCENT, MUTED, PLAIN, SELECTED, STRONG, WARNING};
use crate::tui::widgets::{Border, scroll_to_show};

/// On a wide screen, this keeps a name near its Price.
const WIDEST: usize = 92;
/// From this width a row says what it was rolled as.
const WITH_SLOTS: usize = 64;

struct RollLayout {
    above: Vec<Line<'static>>,
    below: Vec<Line<'static>>,
    areas: [Rect; 3],
    /// The first row in view.
    offset: usize,
}

fn headline(app: &App, preview: &RollPreview) -> String {
    let hoard = preview.hoard();
    let money = |amount: crate::model::Money| amount.show_briefly(app.party().game);
    let place = preview.place(app.party());
    match hoard.aim {
        _ if hoard.rows().is_empty() => format!("Level {} lacks nothing.", hoard.level),
        None => format!(
            "What level {} lacks: {}, to hide in {place}.",
            hoard.level,
            money(hoard.value())
        ),
        Some(aim) => format!(
            "{} for an encounter worth {}, to hide in {place}.",
            money(hoard.value()),
            money(aim)
        ),
    }
}

fn lay_out(app: &App, preview: &RollPreview, area: Rect) -> RollLayout {
    let inner = area.inner(Margin::new(2, 1));
    let width = usize::from(inner.width).min(WIDEST);
    let height = usize::from(inner.height);
    let roll = preview.hoard().roll;
    let rows = preview.hoard().rows().len();
    let next = if roll.scope == Scope::Level { "one encounter" } else { "another threat" };
    let rarity = if roll.allows_uncommon { "common items only" } else { "uncommon items too" };
    let [scope_key, rarity_key] =
        [&rolling::SCOPE, &rolling::UNCOMMON].map(|command| app.key(command));
    let above = [
        wrapped(&headline(app, preview), STRONG, width),
        wrapped(
            &format!("Press {scope_key} to roll for {next}, or {rarity_key} for {rarity}."),
            ACCENT,
            width,
        ),
    ]
    .concat();
    let mut below = [vec![Line::default()], treasure::advice(preview.advice(), width)].concat();
    let budget = treasure::budget(preview.after(), app.party().game, width);
    if above.len() + rows + below.len() + budget.len() < height {
        below = [vec![Line::default()], budget, below].concat();
    }
    below.truncate(height.saturating_sub(above.len() + rows).max(height / 5));
    let list = height.saturating_sub(above.len() + below.len()).min(rows);
    let heights = [above.len(), list, below.len()].map(|height| Constraint::Length(height as u16));
    let offset = scroll_to_show(0, preview.cursor(), preview.cursor(), rows, list as u16);
    RollLayout { above, below, areas: Layout::vertical(heights).areas(inner), offset }
}

fn row_line(app: &App, row: &HoardRow, width: usize) -> Line<'static> {
    let game = app.party().game;
    let slot = if width >= WITH_SLOTS { rolled_as(row) } else { String::new() };
    let (style, price) = match row.is_struck {
        true => (MUTED, span(format!("{:>16}", "struck out"), WARNING)),
        false => (PLAIN, span(format!("{:>16}", row.value(game).show_briefly(game)), PLAIN)),
    };
    spread(vec![span(row.label(game), style)], vec![span(slot, MUTED), price], width)
}

pub fn draw(frame: &mut Frame<'_>, app: &App, preview: &RollPreview, area: Rect) {
    let RollLayout { above, below, areas: [top, list, bottom], offset } =
        lay_out(app, preview, area);
    let hoard = preview.hoard();
    let title = match hoard.roll.scope {
        Scope::Level => format!("Roll level {}", hoard.level),
        threat => format!("Roll level {} · {threat} encounter", hoard.level),
    };
    Border::with_ends([vec![span(title, STRONG)], vec![span("secret", WARNING)]], true, area)
        .with_note(Some(format!("seed {}", hoard.roll.seed)), MUTED)
        .with_more(offset, hoard.rows().len(), list.height)
        .draw(frame);
    line::draw(frame, top, above);
    line::draw(frame, bottom, below);
    let line = |(index, row)| {
        let style = if index == preview.cursor() { SELECTED } else { PLAIN };
        highlighted(row_line(app, row, usize::from(list.width).min(WIDEST)), style)
    };
    line::draw(frame, list, hoard.rows().iter().enumerate().skip(offset).map(line));
}

/// The row that is drawn at this position.
pub fn row_at(app: &App, preview: &RollPreview, area: Rect, position: Position) -> Option<usize> {
    let RollLayout { areas: [_, list, _], offset, .. } = lay_out(app, preview, area);
    list.contains(position).then(|| offset + usize::from(position.y - list.y))
}
