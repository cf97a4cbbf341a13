//! The catalog pane: the search line, what it finds, and the facts of the selected listing.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use crate::catalog::{Catalog, Filter};
use crate::model::{Game, Size};
use crate::text;
use crate::text::number::grouped;
use crate::tui::state::{App, Areas, Browser, Offer, Pane};
use crate::tui::widgets::Border;
use crate::tui::widgets::line::{self, highlighted, span, spread, wrapped};
use crate::tui::widgets::style::{ACCENT, MUTED, PLAIN, SELECTED, WARNING};

pub fn draw(frame: &mut Frame<'_>, app: &App, areas: &Areas) -> Option<Position> {
    if areas.catalog.is_empty() {
        return None;
    }
    let (browser, party, is_lit) = (&app.browser, app.party(), app.is_lit(Pane::Catalog));
    let size = browser.size_for(app.holder());
    let destination = app.holder().filter(|_| is_lit).map(|holder| {
        format!(" → {}", browser.destination(holder).whereabouts(party).describe(&holder.name))
    });
    let sized = (size != Size::Medium).then(|| format!("{size} gear"));
    let notes: Vec<String> =
        sized.into_iter().chain(filter_words(browser.filter(), party.game)).collect();
    Border::new(&format!("Catalog{}", destination.unwrap_or_default()), is_lit, areas.catalog)
        .with_note((!notes.is_empty()).then(|| notes.join(" · ")), WARNING)
        .draw(frame);

    let [search, list, facts] = areas.catalog_parts();
    let width = usize::from(list.width);
    let row = |index: usize| {
        let line = row(browser.offer(index)?, browser.catalog(), size, width);
        Some(if is_lit && index == browser.cursor() { highlighted(line, SELECTED) } else { line })
    };
    line::draw(frame, list, (browser.scroll()..).take(list.height.into()).map_while(row));
    let rule = (facts.height > 2).then(|| Line::from(span("─".repeat(width), MUTED)));
    let about =
        wrapped(&format!(" {}", about(browser, size, width)), MUTED, width.saturating_sub(1));
    line::draw(frame, facts, rule.into_iter().chain(about));
    search_line(frame, browser, app.layers.is_searching(), search)
}

fn search_line(
    frame: &mut Frame<'_>,
    browser: &Browser,
    is_typing: bool,
    area: Rect,
) -> Option<Position> {
    let (width, count) = (usize::from(area.width), grouped(browser.found() as u64) + " ");
    let hint = if is_typing { "3 dagger, 250 gp" } else { "search" };
    let (query, column) =
        browser.input().span(hint, is_typing, width.saturating_sub(4 + count.len()));
    line::draw(
        frame,
        area,
        [spread(vec![span(" / ", ACCENT), query], vec![span(count, MUTED)], width)],
    );
    let cursor = Position::new(area.x.saturating_add(3 + column as u16), area.y);
    (is_typing && area.contains(cursor)).then_some(cursor)
}

fn row(offer: Offer<'_>, catalog: &Catalog, size: Size, width: usize) -> Line<'static> {
    let listing = match offer {
        Offer::Listed(listing) => listing,
        Offer::New(name) => {
            return spread(
                vec![span(format!(" + New item \"{name}\"…"), ACCENT)],
                Vec::new(),
                width,
            );
        }
    };
    let game = catalog.game();
    let price = listing.price(size, game).map(|price| price.brief(game)).unwrap_or_default();
    let is_own = listing.item().is_some_and(|item| catalog.is_own(item));
    let name = span(format!(" {}", listing.name()), if is_own { ACCENT } else { PLAIN });
    let figures = span(format!("{} {price:>7}", listing.bulk(size)), MUTED);
    // A long name takes the room of its figures, which the facts still give.
    let has_room = text::width(&name.content) + text::width(&figures.content) < width;
    spread(vec![name], has_room.then_some(figures).into_iter().collect(), width.saturating_sub(1))
}

/// The facts of what is under the cursor, with its name if the list has cut that short.
fn about(browser: &Browser, size: Size, width: usize) -> String {
    let game = browser.catalog().game();
    match browser.offer(browser.cursor()) {
        Some(Offer::Listed(listing)) => {
            let name = Some(listing.name()).filter(|name| name.chars().count() + 2 > width);
            let bulk = Some(listing.bulk(size)).filter(|bulk| !bulk.is_empty());
            let price = listing.price(size, game).map(|price| price.show(game));
            let facts =
                [name, bulk.map(|bulk| format!("Bulk {bulk}")), price, Some(listing.facts())];
            facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
        }
        Some(Offer::New(_)) => "Not in the catalog? Make it an item of the party's own.".into(),
        None => String::new(),
    }
}

fn filter_words(filter: &Filter, game: Game) -> impl Iterator<Item = String> {
    let level =
        filter.level.describe(|level| level.to_string()).map(|levels| format!("level {levels}"));
    [filter.kind.clone(), level, filter.price.describe(|price| price.brief(game))]
        .into_iter()
        .flatten()
}
