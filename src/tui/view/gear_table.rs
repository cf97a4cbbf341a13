//! A holder's gear as a table, for the gear pane and for a column of the overview.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::badges::Badges;
use crate::balance::Move;
use crate::model::{Holder, HolderStats, Located, Money, Stack};
use crate::text::{self, clip_label};
use crate::tui::state::{App, GearRow, Pane, Screen};
use crate::tui::widgets::line::{self, highlighted, span};
use crate::tui::widgets::style::{ACCENT, BAD, HEADING, MOVING, MUTED, PLAIN, SELECTED, STRONG};

/// From these widths there is room for the Price, and for the listed Bulk beside what it counts as.
const WITH_PRICE: usize = 36;
const WITH_BOTH_BULKS: usize = 50;
/// A name longer than `SHORT_NAME` is cut to make room for its badges, but not below `LEAST_NAME`.
const SHORT_NAME: usize = 12;
const LEAST_NAME: usize = 9;
const TITLES: [&str; 3] = ["Bulk", "Adds", "Price"];

#[derive(Default)]
struct GearTableRow {
    /// The cursor or mark, and the indent with its fold arrow.
    lead: Vec<Span<'static>>,
    name: String,
    style: Style,
    badges: Badges,
    /// One cell for each of `TITLES`.
    cells: [String; 3],
    has_titles: bool,
    is_cursor: bool,
    is_highlighted: bool,
}

enum Fit {
    Whole,
    LacksBadges,
    CutsName,
}

pub struct GearTable {
    rows: Vec<GearTableRow>,
    /// The width of each column, or 0 if it is left out.
    columns: [usize; 3],
    titles: [&'static str; 3],
    width: usize,
}

impl GearTable {
    /// A table of as many of `rows` as fit in the area.
    pub fn new(app: &App, holder: &Holder, rows: &[GearRow<'_>], area: Rect) -> Self {
        let width = usize::from(area.width).saturating_sub(1);
        let stats = app.loads().get(holder.id);
        let row = |(index, row): (usize, &GearRow<'_>)| {
            Some(match row {
                GearRow::Heading(heading) => GearTableRow {
                    name: format!(" {heading}"),
                    style: HEADING,
                    has_titles: index == 0,
                    ..GearTableRow::default()
                },
                GearRow::Stack(located) => GearTableRow::of_stack(app, located, stats?),
                GearRow::BorneCreature(creature) => GearTableRow::of_borne_creature(app, creature),
                GearRow::Move(index, step) => GearTableRow::of_move(app, holder, *index, step),
            })
        };
        let rows: Vec<GearTableRow> =
            rows.iter().take(area.height.into()).enumerate().filter_map(row).collect();
        let has_titles = app.panes.screen() == Screen::Loadout;
        let differs = rows.iter().any(|row| row.cells[0] != row.cells[1]);
        // If only one Bulk column fits, it is the one that adds up to the bar.
        let has_both = has_titles && width >= WITH_BOTH_BULKS;
        let is_shown = [!differs || has_both, differs, width >= WITH_PRICE];
        let columns = [0, 1, 2].map(|column| {
            let title = if has_titles { TITLES[column].len() } else { 0 };
            let widest = rows.iter().map(|row| row.cells[column].len()).fold(title, usize::max);
            if is_shown[column] && widest > 0 {
                widest + if column == 2 { 2 } else { 1 }
            } else {
                0
            }
        });
        // A shop's Price is for one, where any other holder's is for the whole stack.
        let titles = if holder.is_shop() { [TITLES[0], TITLES[1], "Each"] } else { TITLES };
        Self { rows, columns, titles, width }
    }

    fn cells(&self, row: &GearTableRow) -> Vec<Span<'static>> {
        let has_any = row.has_titles || row.cells.iter().any(|cell| !cell.is_empty());
        let cell = |(column, &room): (usize, &usize)| match row.has_titles {
            true => span(format!("{:>room$}", self.titles[column]), MUTED),
            false => span(format!("{:>room$}", row.cells[column]), PLAIN),
        };
        self.columns
            .iter()
            .enumerate()
            .filter(|&(_, &room)| has_any && room > 0)
            .map(cell)
            .collect()
    }

    fn line(&self, row: &GearTableRow) -> (Line<'static>, Fit) {
        let cells = self.cells(row);
        let room = self.width.saturating_sub(line::width(&row.lead) + line::width(&cells));
        let (words, fit) = row.words(room);
        let gap = Span::raw(" ".repeat(room.saturating_sub(line::width(&words))));
        let line = row.lead.iter().cloned().chain(words).chain([gap]).chain(cells).collect();
        (if row.is_highlighted { highlighted(line, SELECTED) } else { line }, fit)
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'static>> {
        self.rows.iter().map(|row| self.line(row).0)
    }

    /// What did not fit in the row under the cursor: its name, or else its badges.
    pub fn cut_short(&self) -> Option<String> {
        let row = self.rows.iter().find(|row| row.is_cursor)?;
        match self.line(row).1 {
            Fit::Whole => None,
            Fit::LacksBadges => Some(row.badges.text()),
            Fit::CutsName => Some(row.name.clone()),
        }
    }
}

impl GearTableRow {
    /// The name and the badges, fitted into `room`.
    fn words(&self, room: usize) -> (Vec<Span<'static>>, Fit) {
        let length = text::width(&self.name);
        let needed = self.badges.needed();
        // Keeps a space between a count at the end of the name and the Bulk.
        let room =
            room.saturating_sub((needed == 0 && self.name.ends_with(char::is_numeric)).into());
        let least = if length <= SHORT_NAME { length } else { LEAST_NAME };
        let beside_tags = room.checked_sub(needed).filter(|&room_left| room_left >= least);
        let name = clip_label(&self.name, beside_tags.unwrap_or(room));
        let (mut words, has_all) = self.badges.within(room.saturating_sub(text::width(&name)));
        let fit = match has_all {
            _ if text::width(&name) < length => Fit::CutsName,
            true => Fit::Whole,
            false => Fit::LacksBadges,
        };
        words.insert(0, span(name, self.style));
        (words, fit)
    }

    fn of_stack(app: &App, located: &Located<'_>, stats: &HolderStats) -> Self {
        let stack = located.stack;
        let drag = app.layers.drag();
        let game = app.party().game;
        let is_cursor = drag.map_or(app.panes.stack(), |drag| drag.host()) == Some(stack.id)
            && !app.layers.hides_gear();
        let is_lit = is_cursor && app.is_focused(Pane::Gear);
        let is_passed = drag.is_some_and(|drag| {
            drag.host().is_some()
                && drag.target() == located.holder.id
                && !drag.fits_in_or_on(located)
        });
        let has_problem =
            |stack: &Stack| stats.problems().any(|problem| problem.stack() == Some(stack.id));
        let (marker, style) = match drag {
            Some(_) if is_cursor => (span("▶", MOVING), STRONG),
            Some(drag) if drag.holds(stack.id) => (span("✥", MOVING), MOVING),
            _ if is_passed || app.layers.plan_preview().is_some() => (span(" ", PLAIN), MUTED),
            _ if app.panes.is_marked(stack.id) => (span("●", MOVING), MOVING),
            _ if has_problem(stack) => (span("!", BAD), BAD),
            _ if is_cursor && !is_lit => (span("›", ACCENT), PLAIN),
            _ => (span(" ", PLAIN), PLAIN),
        };
        let is_folded = app.panes.is_folded(stack);
        let branch = match stack.children().next() {
            _ if is_folded => "▸ ",
            _ if located.is_attached() => "+ ",
            Some(_) => "▾ ",
            None => "  ",
        };
        // Unfolded contents show their Prices on their own rows.
        let price = if is_folded { stack.value(game) } else { stack.value_when_empty(game) };
        let price = located.asking_price(game).unwrap_or(price.rounded_down());
        let price = if price > Money::ZERO { price.show_briefly(game) } else { String::new() };
        let bulk = located.bulk(app.party().rules);
        Self {
            lead: vec![marker, span("  ".repeat(located.ancestors.len()) + branch, MUTED)],
            name: stack.label(),
            style,
            badges: Badges::of_stack(app, located, stats),
            cells: [bulk.listed.clone(), bulk.counted.unwrap_or(bulk.listed), price],
            has_titles: false,
            is_cursor,
            is_highlighted: is_lit,
        }
    }

    fn of_borne_creature(app: &App, creature: &Holder) -> Self {
        let how = creature.borne().map(|borne| borne.how.to_string().to_lowercase());
        let adds =
            app.loads().weight_on_bearer(creature.id).map_or("-".into(), |load| load.to_string());
        Self {
            lead: vec![span("   ", PLAIN)],
            name: creature.name.clone(),
            badges: Badges::aside(how.map(|how| format!(" · {how}"))),
            cells: [adds.clone(), adds, String::new()],
            ..Self::default()
        }
    }

    /// A move of the plan, as it is shown in the column of the holder that it goes to or from.
    fn of_move(app: &App, holder: &Holder, index: usize, step: &Move) -> Self {
        let host = step.to.landing.host().and_then(|host| Located::within(holder, host));
        let (sign, style, badges) = match step.to.holder == holder.id {
            true => (
                " + ",
                MOVING,
                Badges::aside(host.map(|host| format!(" in {}", host.stack.title()))),
            ),
            false => (" - ", PLAIN, Badges::bound_for(app.party().name_of(step.to.holder))),
        };
        Self {
            lead: vec![span(sign, MOVING)],
            name: step.label.clone(),
            style,
            badges,
            is_highlighted: app
                .layers
                .plan_preview()
                .is_some_and(|plan_preview| plan_preview.cursor() == index),
            ..Self::default()
        }
    }
}
