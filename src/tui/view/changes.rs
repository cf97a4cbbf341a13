//! The sheets screen: the members, and what the chosen one must change on their sheet.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::text::Line;

use crate::model::{Holder, SheetChanges};
use crate::report::changes::{HEADING, Task, tasks};
use crate::text::clip_and_pad;
use crate::text::number::counted;
use crate::tui::commands::{changes, files};
use crate::tui::state::{App, ChangesView, inside};
use crate::tui::widgets::line::{self, highlighted, span, spread, wrapped};
use crate::tui::widgets::style::{ACCENT, GOOD, MUTED, PLAIN, SELECTED, STRONG, WARNING};
use crate::tui::widgets::{Border, scroll_to_show};

const WIDEST_TEXT: usize = 70;

/// The pane of members, and the pane of the list.
fn panes(area: Rect) -> [Rect; 2] {
    let members = Constraint::Length((area.width / 3).min(38));
    Layout::horizontal([members, Constraint::Fill(1)]).areas(area)
}

/// The index of the first member in view.
fn first_member(app: &App, view: &ChangesView, pane: Rect) -> usize {
    let members = app.party().members().count();
    scroll_to_show(0, view.cursor, view.cursor, members, inside(pane).height)
}

pub fn draw(frame: &mut Frame<'_>, app: &App, view: &ChangesView, area: Rect) {
    let [left, right] = panes(area);
    let chosen = view.member(app.party());
    let inner = inside(left);
    let first = first_member(app, view, left);
    let count = app.party().members().count();
    Border::new("Sheets", true, left).with_more(first, count, inner.height).draw(frame);
    let row = |member: &Holder| {
        let line = member_line(app, member, inner.width.into());
        if chosen.is_some_and(|chosen| chosen.id == member.id) {
            highlighted(line, SELECTED)
        } else {
            line
        }
    };
    line::draw(frame, inner, app.party().members().skip(first).map(row));

    let Some(member) = chosen else { return };
    let inner = right.inner(Margin::new(2, 1));
    let width = usize::from(inner.width);
    let (title, lines) = match app.sheet_lists.of(member.id) {
        Some(list) => {
            (format!("{}: {}", member.name, HEADING.to_lowercase()), list_lines(app, list, width))
        }
        None => (
            member.name.clone(),
            wrapped(&without_list(app, member), MUTED, width.min(WIDEST_TEXT)),
        ),
    };
    let first = view.scroll.min(lines.len().saturating_sub(inner.height.into()));
    Border::new(&title, false, right).with_more(first, lines.len(), inner.height).draw(frame);
    line::draw(frame, inner, lines.into_iter().skip(first));
}

fn member_line(app: &App, member: &Holder, width: usize) -> Line<'static> {
    let state = match app.sheet_lists.of(member.id) {
        Some(list) => span(counted(list.count(), "change") + " ", ACCENT),
        None if member.sheet.is_some() => span("in step ", GOOD),
        None => span("no sheet ", MUTED),
    };
    let position = app.party().position(member.id);
    let key = position.and_then(|index| app.settings().keymap.keys(&changes::JUMP).get(index));
    let key = clip_and_pad(&key.map(ToString::to_string).unwrap_or_default(), 2);
    spread(vec![span(key, ACCENT), span(&member.name, PLAIN)], vec![state], width)
}

fn list_lines(app: &App, list: &SheetChanges, width: usize) -> Vec<Line<'static>> {
    let game = app.party().game;
    let mut lines = Vec::new();
    for (task, what) in tasks(list, game) {
        let style = match task {
            Task::Add => GOOD,
            Task::Remove => WARNING,
            Task::Change | Task::Money => ACCENT,
        };
        let mut word = task.word(game);
        for line in wrapped(&what, PLAIN, width.saturating_sub(Task::WIDTH + 1)) {
            let word = clip_and_pad(&std::mem::take(&mut word), Task::WIDTH + 1);
            lines.push([span(word, style.patch(STRONG))].into_iter().chain(line.spans).collect());
        }
    }
    lines
}

fn without_list(app: &App, member: &Holder) -> String {
    let [open, tick] = [&files::OPEN, &changes::TICK_OFF].map(|command| app.key(command));
    match member.sheet {
        Some(_) => format!(
            "There is nothing to change. When the player sends their sheet again, press {open} to \
             take what they have bought, sold and used."
        ),
        None => format!(
            "Packmule has not seen this sheet. Press {open} to import it, or {tick} if it matches \
             the party now. From then on, what its player must change is listed here."
        ),
    }
}

/// The index of the member who is drawn at this position.
pub fn row_at(app: &App, view: &ChangesView, area: Rect, position: Position) -> Option<usize> {
    let [pane, _] = panes(area);
    let list = Some(inside(pane)).filter(|list| list.contains(position))?;
    let row = first_member(app, view, pane) + usize::from(position.y - list.y);
    (row < app.party().members().count()).then_some(row)
}
