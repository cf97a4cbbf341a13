//! The catalog pane: the search line, what it finds, and the facts of the selected entry.

use ratatui::Frame;
use ratatui::layout::Position;
use ratatui::text::Line;

use super::canvas::{self, Border};
use super::memo::Memo;
use super::parts::{self, ACCENT, MUTED, PLAIN, SELECTED, WARNING, span, spread};
use crate::catalog::{Catalog, Filter};
use crate::model::number::grouped;
use crate::model::{Game, Size};
use crate::text;
use crate::tui::app::{App, Mode, Pane};
use crate::tui::browser::{Browser, Listing};
use crate::tui::layout::Screen;

pub fn draw(frame: &mut Frame<'_>, app: &App, screen: &Screen) -> Option<Position> {
    if screen.catalog.is_empty() {
        return None;
    }
    let (browser, game, size) = (&app.browser, app.party().game, app.offered_size());
    let is_focused = app.focus == Pane::Catalog && app.drag().is_none();
    let destination = app
        .destination()
        .filter(|_| is_focused)
        .map(|spot| format!(" → {}", app.party().describe(spot)));
    let sized = (size != Size::Medium).then(|| format!("{size} gear"));
    let notes: Vec<String> = sized.into_iter().chain(filter_words(&browser.filter, game)).collect();
    Border::new(&format!("Catalog{}", destination.unwrap_or_default()), is_focused, screen.catalog)
        .with_note((!notes.is_empty()).then(|| notes.join(" · ")), WARNING)
        .draw(frame);

    let [search, list, facts] = screen.catalog_parts();
    let (width, is_typing) = (usize::from(list.width), matches!(app.mode, Mode::Search));
    let count = span(grouped(browser.found() as u64) + " ", MUTED);
    let mut field = browser.field.clone();
    field.hint = if is_typing { "3 dagger, 250 gp".into() } else { "search".into() };
    let (query, column) =
        parts::input(&field, is_typing, width.saturating_sub(4 + text::width(&count.content)));
    canvas::lines(frame, search, [spread(vec![span(" / ", ACCENT), query], vec![count], width)]);
    let cursor = (is_typing && usize::from(search.width) > 3 + column && !search.is_empty())
        .then(|| Position::new(search.x + 3 + column as u16, search.y));

    let sight = Sight {
        first: app.scroll.catalog,
        rows: list.height.into(),
        width,
        cursor: browser.cursor,
        is_focused,
        has_rule: facts.height > 2,
        size,
    };
    let lines = browser.lines.get(sight, || (sight.list(browser), sight.facts(browser)));
    canvas::lines(frame, list, &lines.0);
    canvas::lines(frame, facts, &lines.1);
    cursor
}

/// The list and the facts as they were last drawn. Most keys leave them as they are, and they are
/// the slowest part of a frame to put into words.
pub type CatalogLines = Memo<Sight, (Vec<Line<'static>>, Vec<Line<'static>>)>;

/// All that the list and the facts depend on, besides what the search has found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sight {
    first: usize,
    rows: usize,
    width: usize,
    cursor: usize,
    is_focused: bool,
    has_rule: bool,
    size: Size,
}

impl Sight {
    fn list(self, browser: &Browser) -> Vec<Line<'static>> {
        let line = |index: usize| {
            let line = self.line(browser.listing(index)?, &browser.catalog);
            let is_selected = self.is_focused && index == self.cursor;
            Some(if is_selected { parts::highlighted(line, SELECTED) } else { line })
        };
        (self.first..).take(self.rows).map_while(line).collect()
    }

    fn line(self, listing: Listing<'_>, catalog: &Catalog) -> Line<'static> {
        let (Self { width, size, .. }, game) = (self, catalog.game());
        let entry = match listing {
            Listing::Entry(entry) => entry,
            Listing::New(name) => {
                let offer = span(format!(" + New item \"{name}\"…"), ACCENT);
                return spread(vec![offer], Vec::new(), width);
            }
        };
        let price = entry.price(size, game).map(|price| price.brief(game)).unwrap_or_default();
        let is_own = entry.item().is_some_and(|item| catalog.is_own(item));
        let name = span(format!(" {}", entry.name()), if is_own { ACCENT } else { PLAIN });
        let figures = span(format!("{} {price:>7}", entry.bulk(size)), MUTED);
        // A long name takes the room of its figures, which the facts still give.
        let has_room = text::width(&name.content) + text::width(&figures.content) < width;
        let figures = has_room.then_some(figures).into_iter().collect();
        spread(vec![name], figures, width.saturating_sub(1))
    }

    fn facts(self, browser: &Browser) -> Vec<Line<'static>> {
        let (Self { width, size, .. }, game) = (self, browser.catalog.game());
        let about = match browser.listing(self.cursor) {
            Some(Listing::Entry(entry)) => {
                let bulk = Some(entry.bulk(size))
                    .filter(|bulk| !bulk.is_empty())
                    .map(|bulk| format!("Bulk {bulk}"));
                let price = entry.price(size, game).map(|price| price.show(game));
                let name = Some(entry.name()).filter(|name| name.chars().count() + 2 > width);
                [name, bulk, price, Some(entry.facts())]
                    .into_iter()
                    .flatten()
                    .collect::<Vec<_>>()
                    .join(" · ")
            }
            Some(Listing::New(_)) => {
                "Not in the catalog? Make it an item of the party's own.".into()
            }
            None => String::new(),
        };
        let rule = self.has_rule.then(|| Line::from(span("─".repeat(width), MUTED)));
        let about = parts::wrapped(&format!(" {about}"), MUTED, width.saturating_sub(1));
        rule.into_iter().chain(about).collect()
    }
}

fn filter_words(filter: &Filter, game: Game) -> Vec<String> {
    let level =
        filter.level.describe(|level| level.to_string()).map(|levels| format!("level {levels}"));
    [filter.kind.clone(), level, filter.price.describe(|price| price.brief(game))]
        .into_iter()
        .flatten()
        .collect()
}
