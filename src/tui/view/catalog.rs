//! The catalog pane: the search line, what it finds, and the facts of the selected entry.

use ratatui::Frame;
use ratatui::layout::Position;
use ratatui::text::Line;

use super::canvas::{self, Border};
use super::parts::{self, ACCENT, MUTED, PLAIN, SELECTED, WARNING, span, spread};
use crate::catalog::Filter;
use crate::model::number::grouped;
use crate::model::{Game, Size};
use crate::text;
use crate::tui::app::{App, Mode, Pane};
use crate::tui::browser::Listing;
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

    let line = |index: usize| {
        let line = match browser.listing(index)? {
            Listing::New(name) => {
                spread(vec![span(format!(" + New item \"{name}\"…"), ACCENT)], Vec::new(), width)
            }
            Listing::Entry(entry) => {
                let price =
                    entry.price(size, game).map(|price| price.brief(game)).unwrap_or_default();
                let style = if entry.item().is_some_and(|item| browser.catalog.is_own(item)) {
                    ACCENT
                } else {
                    PLAIN
                };
                // The narrow column gives a long name the room of its Price, except under the cursor.
                let name = span(format!(" {}", entry.name()), style);
                let figures = span(format!("{} {price:>7}", entry.bulk(size)), MUTED);
                let has_room = text::width(&name.content) + text::width(&figures.content) < width;
                spread(
                    vec![name],
                    has_room.then_some(figures).into_iter().collect(),
                    width.saturating_sub(1),
                )
            }
        };
        Some(if is_focused && index == browser.cursor {
            parts::highlighted(line, SELECTED)
        } else {
            line
        })
    };
    canvas::lines(frame, list, (app.scroll.catalog..).take(list.height.into()).map_while(line));

    let about = match browser.listing(browser.cursor) {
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
        Some(Listing::New(_)) => "Not in the catalog? Make it an item of the party's own.".into(),
        None => String::new(),
    };
    let rule = (facts.height > 2).then(|| Line::from(span("─".repeat(width), MUTED)));
    canvas::lines(
        frame,
        facts,
        rule.into_iter().chain(parts::wrapped(
            &format!(" {about}"),
            MUTED,
            width.saturating_sub(1),
        )),
    );
    cursor
}

fn filter_words(filter: &Filter, game: Game) -> Vec<String> {
    let level =
        filter.level.describe(|level| level.to_string()).map(|levels| format!("level {levels}"));
    [filter.kind.clone(), level, filter.price.describe(|price| price.brief(game))]
        .into_iter()
        .flatten()
        .collect()
}
