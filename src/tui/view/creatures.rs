//! The creatures pane: every holder with its bar.

use ratatui::Frame;
use ratatui::layout::Rect;

use super::holder::HolderRow;
use crate::tui::commands::{files, new_holders};
use crate::tui::state::{App, Pane, RosterLine, inside, roster_lines};
use crate::tui::widgets::Border;
use crate::tui::widgets::line::{self, span, spread, wrapped};
use crate::tui::widgets::style::{HEADING, MUTED, STRONG, WARNING};

pub fn draw(frame: &mut Frame<'_>, app: &App, area: Rect) {
    let is_focused = app.is_focused(Pane::Creatures);
    let inner = inside(area);
    let lines = roster_lines(app, inner.height);
    let width = usize::from(inner.width);
    let heading = [vec![span("Creatures", STRONG)], vec![span("Bulk / limit", MUTED)]];
    Border::with_ends(heading, is_focused, area)
        .with_note((!lines.is_empty()).then(|| "L is light: 10 L make 1 Bulk".into()), MUTED)
        .with_more(app.panes.roster_scroll(), lines.len(), inner.height)
        .draw(frame);
    if lines.is_empty() {
        let text = format!(
            " Nobody is here yet. Press {} to add a member, or {} to import a character sheet.",
            app.key(&new_holders::ADD),
            app.key(&files::OPEN)
        );
        return line::draw(frame, inner, wrapped(&text, MUTED, width.saturating_sub(1)));
    }
    let line = |line: RosterLine<'_>| match line {
        RosterLine::Heading(heading) => span(format!(" {heading}"), HEADING).into(),
        RosterLine::Prepared { count, is_folded, .. } => {
            let arrow = if is_folded { "▸" } else { "▾" };
            let heading = span(format!(" {arrow} Secret places"), WARNING.patch(STRONG));
            spread(vec![heading], vec![span(count.to_string(), WARNING)], width.saturating_sub(1))
        }
        RosterLine::Name(index, holder) => {
            HolderRow::new(app, holder).name(index, width, is_focused)
        }
        RosterLine::Bar(holder) => HolderRow::new(app, holder).gauge(2, width),
        RosterLine::Compact(index, holder) => {
            HolderRow::new(app, holder).compact(index, width, is_focused)
        }
    };
    line::draw(
        frame,
        inner,
        lines.into_iter().skip(app.panes.roster_scroll()).take(inner.height.into()).map(line),
    );
}
