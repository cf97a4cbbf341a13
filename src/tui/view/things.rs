//! A holder's things as rows of a table: in the gear pane, and in a column of the overview.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::tags::Tags;
use crate::balance::Move;
use crate::model::{Figures, Found, Holder, Money, Stack};
use crate::text::{self, shortened};
use crate::tui::state::{App, GearRow, Pane, Screen};
use crate::tui::widgets::line::{self, highlighted, span};
use crate::tui::widgets::style::{ACCENT, BAD, HEADING, MOVING, MUTED, PLAIN, SELECTED, STRONG};

/// From these widths there is room for the Price, and for the listed Bulk beside what it counts as.
const WITH_PRICE: usize = 36;
const WITH_BOTH_BULKS: usize = 50;
/// A name that is not short gives way to its tags, down to the least; otherwise they give way to it.
const SHORT_NAME: usize = 12;
const LEAST_NAME: usize = 9;
const TITLES: [&str; 3] = ["Bulk", "Adds", "Price"];

#[derive(Default)]
struct ThingRow {
    /// The marker and the branch.
    lead: Vec<Span<'static>>,
    name: String,
    style: Style,
    tags: Tags,
    /// Under `TITLES`.
    cells: [String; 3],
    has_titles: bool,
    is_cursor: bool,
    is_lit: bool,
}

enum Fit {
    Whole,
    LacksTags,
    CutsName,
}

pub struct Things {
    rows: Vec<ThingRow>,
    /// As wide as the rows in view need, and 0 for one that is left out.
    columns: [usize; 3],
    width: usize,
}

impl Things {
    /// As many of `rows` as fit in the area.
    pub fn new(app: &App, holder: &Holder, rows: &[GearRow<'_>], area: Rect) -> Self {
        let (width, figures) =
            (usize::from(area.width).saturating_sub(1), app.loads().get(holder.id));
        let row = |(index, row): (usize, &GearRow<'_>)| {
            Some(match row {
                GearRow::Heading(heading) => ThingRow {
                    name: format!(" {heading}"),
                    style: HEADING,
                    has_titles: index == 0,
                    ..ThingRow::default()
                },
                GearRow::Stack(found) => ThingRow::of_stack(app, found, figures?),
                GearRow::Burden(burden) => ThingRow::of_burden(app, burden),
                GearRow::Move(index, step) => ThingRow::of_move(app, holder, *index, step),
            })
        };
        let rows: Vec<ThingRow> =
            rows.iter().take(area.height.into()).enumerate().filter_map(row).collect();
        let has_titles = app.panes.screen() == Screen::Loadout;
        let differs = rows.iter().any(|row| row.cells[0] != row.cells[1]);
        // Where only one Bulk fits, it is the one that adds up to the bar.
        let has_both = has_titles && width >= WITH_BOTH_BULKS;
        let is_shown = [!differs || has_both, differs, width >= WITH_PRICE];
        let columns = [0, 1, 2].map(|at| {
            let title = if has_titles { TITLES[at].len() } else { 0 };
            let widest = rows.iter().map(|row| row.cells[at].len()).fold(title, usize::max);
            if is_shown[at] && widest > 0 { widest + if at == 2 { 2 } else { 1 } } else { 0 }
        });
        Self { rows, columns, width }
    }

    fn cells(&self, row: &ThingRow) -> Vec<Span<'static>> {
        let has_any = row.has_titles || row.cells.iter().any(|cell| !cell.is_empty());
        let cell = |(at, &room): (usize, &usize)| match row.has_titles {
            true => span(format!("{:>room$}", TITLES[at]), MUTED),
            false => span(format!("{:>room$}", row.cells[at]), PLAIN),
        };
        self.columns
            .iter()
            .enumerate()
            .filter(|&(_, &room)| has_any && room > 0)
            .map(cell)
            .collect()
    }

    fn line(&self, row: &ThingRow) -> (Line<'static>, Fit) {
        let cells = self.cells(row);
        let room = self.width.saturating_sub(line::width(&row.lead) + line::width(&cells));
        let (words, fit) = row.words(room);
        let gap = Span::raw(" ".repeat(room.saturating_sub(line::width(&words))));
        let line = row.lead.iter().cloned().chain(words).chain([gap]).chain(cells).collect();
        (if row.is_lit { highlighted(line, SELECTED) } else { line }, fit)
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'static>> {
        self.rows.iter().map(|row| self.line(row).0)
    }

    /// What the row under the cursor has had to leave out: its name, or else its tags.
    pub fn cut_short(&self) -> Option<String> {
        let row = self.rows.iter().find(|row| row.is_cursor)?;
        match self.line(row).1 {
            Fit::Whole => None,
            Fit::LacksTags => Some(row.tags.text()),
            Fit::CutsName => Some(row.name.clone()),
        }
    }
}

impl ThingRow {
    /// The name and the tags, in so much room.
    fn words(&self, room: usize) -> (Vec<Span<'static>>, Fit) {
        let (length, needed) = (text::width(&self.name), self.tags.needed());
        // A count must not run into the Bulk.
        let room =
            room.saturating_sub((needed == 0 && self.name.ends_with(char::is_numeric)).into());
        let least = if length <= SHORT_NAME { length } else { LEAST_NAME };
        let beside_tags = room.checked_sub(needed).filter(|&own| own >= least);
        let name = shortened(&self.name, beside_tags.unwrap_or(room));
        let (mut words, has_all) = self.tags.within(room.saturating_sub(text::width(&name)));
        let fit = match has_all {
            _ if text::width(&name) < length => Fit::CutsName,
            true => Fit::Whole,
            false => Fit::LacksTags,
        };
        words.insert(0, span(name, self.style));
        (words, fit)
    }

    fn of_stack(app: &App, found: &Found<'_>, figures: &Figures) -> Self {
        let (stack, drag, game) = (found.stack, app.layers.drag(), app.party().game);
        let is_cursor = drag.map_or(app.panes.stack(), |drag| drag.host()) == Some(stack.id)
            && !app.layers.hides_gear();
        let is_lit = is_cursor && app.is_lit(Pane::Gear);
        let is_passed = drag.is_some_and(|drag| {
            drag.host().is_some() && drag.target() == found.holder.id && !drag.suits(found)
        });
        let has_problem =
            |stack: &Stack| figures.problems().any(|own| own.stack() == Some(stack.id));
        let (marker, style) = match drag {
            Some(_) if is_cursor => (span("▶", MOVING), STRONG),
            Some(drag) if drag.holds(stack.id) => (span("✥", MOVING), MOVING),
            _ if is_passed || app.layers.planner().is_some() => (span(" ", PLAIN), MUTED),
            _ if app.panes.is_marked(stack.id) => (span("●", MOVING), MOVING),
            _ if has_problem(stack) => (span("!", BAD), BAD),
            _ if is_cursor && !is_lit => (span("›", ACCENT), PLAIN),
            _ => (span(" ", PLAIN), PLAIN),
        };
        let is_folded = app.panes.is_folded(stack);
        let branch = match stack.children().next() {
            _ if is_folded => "▸ ",
            _ if found.is_attached() => "+ ",
            Some(_) => "▾ ",
            None => "  ",
        };
        // Contents that have rows of their own are priced there.
        let price = if is_folded { stack.value(game) } else { stack.value_when_empty(game) };
        let price = price.rounded_down();
        let price = if price > Money::ZERO { price.show(game) } else { String::new() };
        let bulk = found.bulk(app.party().rules);
        Self {
            lead: vec![marker, span("  ".repeat(found.around.len()) + branch, MUTED)],
            name: stack.label(),
            style,
            tags: Tags::of_stack(app, found, figures),
            cells: [bulk.own.clone(), bulk.counted.unwrap_or(bulk.own), price],
            has_titles: false,
            is_cursor,
            is_lit,
        }
    }

    fn of_burden(app: &App, burden: &Holder) -> Self {
        let how = burden.borne().map(|borne| borne.how.to_string().to_lowercase());
        let adds =
            app.loads().weight_on_bearer(burden.id).map_or("-".into(), |own| own.to_string());
        Self {
            lead: vec![span("   ", PLAIN)],
            name: burden.name.clone(),
            tags: Tags::aside(how.map(|how| format!(" · {how}"))),
            cells: [adds.clone(), adds, String::new()],
            ..Self::default()
        }
    }

    /// As the holder that it comes to or leaves sees it.
    fn of_move(app: &App, holder: &Holder, index: usize, step: &Move) -> Self {
        let host = step.to.landing.host().and_then(|host| Found::within(holder, host));
        let (sign, style, tags) = match step.to.holder == holder.id {
            true => {
                (" + ", MOVING, Tags::aside(host.map(|host| format!(" in {}", host.stack.title()))))
            }
            false => (" - ", PLAIN, Tags::bound_for(app.party().name_of(step.to.holder))),
        };
        Self {
            lead: vec![span(sign, MOVING)],
            name: step.label.clone(),
            style,
            tags,
            is_lit: app.layers.planner().is_some_and(|planner| planner.cursor() == index),
            ..Self::default()
        }
    }
}
