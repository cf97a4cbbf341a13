//! The catalog pane: the search line, what it finds, and the facts of the selected listing.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use crate::catalog::{Catalog, Ends, Filter, Order};
use crate::model::{Game, Rarity, Size};
use crate::text;
use crate::text::number::{counted, grouped};
use crate::tui::state::{App, Areas, Browser, Offer, Pane};
use crate::tui::widgets::Border;
use crate::tui::widgets::line::{self, highlighted, span, spread, wrapped};
use crate::tui::widgets::style::{ACCENT, HEADING, MOVING, MUTED, PLAIN, SELECTED, WARNING};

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
    let order =
        Some(browser.order()).filter(|&own| own != Order::default()).map(|own| own.to_string());
    let notes: Vec<String> =
        sized.into_iter().chain(filter_words(browser.filter(), party.game)).chain(order).collect();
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

/// From this width a row has room for its level.
const WITH_LEVEL: usize = 36;

fn row(offer: Offer<'_>, catalog: &Catalog, size: Size, width: usize) -> Line<'static> {
    let alone = |text: String, style| spread(vec![span(text, style)], Vec::new(), width);
    let listing = match offer {
        Offer::Listed(listing) => listing,
        Offer::New(name) => return alone(format!(" + New item \"{name}\"…"), ACCENT),
        Offer::Hidden(count) => {
            return alone(format!(" {} hidden by the filter", grouped(count as u64)), WARNING);
        }
    };
    let (game, level) = (catalog.game(), listing.level());
    let price = listing.price(size, game).map(|price| price.brief(game)).unwrap_or_default();
    let level = (level > 0 && width >= WITH_LEVEL).then(|| span(format!("lv{level:<2}"), MUTED));
    let figures = span(format!("{:>2} {price:>7}", listing.bulk(size)), MUTED);
    let right: Vec<_> = mark(listing.rarity()).into_iter().chain(level).chain([figures]).collect();

    let is_own = listing.item().is_some_and(|item| catalog.is_own(item));
    let name = shortened(&listing.name(), width.saturating_sub(line::width(&right) + 3));
    let name = span(format!(" {name}"), if is_own { ACCENT } else { PLAIN });
    spread(vec![name], right, width.saturating_sub(1))
}

fn mark(rarity: Rarity) -> Option<Span<'static>> {
    match rarity {
        Rarity::Common => None,
        Rarity::Uncommon => Some(span("U ", WARNING)),
        Rarity::Rare => Some(span("R ", HEADING)),
        Rarity::Unique => Some(span("Q ", MOVING)),
    }
}

/// What is in brackets tells an item from its neighbours, so it is the last to be cut.
fn shortened(name: &str, room: usize) -> String {
    match name.rfind(" (").map(|at| name.split_at(at)) {
        Some((start, end)) if text::width(end) + 8 <= room => {
            format!("{}{end}", text::clip(start, room - text::width(end)))
        }
        _ => text::clip(name, room).to_string(),
    }
}

/// The facts of what is under the cursor, with its name if the list has cut that short.
fn about(browser: &Browser, size: Size, width: usize) -> String {
    let game = browser.catalog().game();
    match browser.offer(browser.cursor()) {
        Some(Offer::Listed(listing)) => {
            // The row has room for about this much of a name, and rounds a Price.
            let name = Some(listing.name()).filter(|name| text::width(name) + 20 > width);
            let price =
                listing.price(size, game).filter(|price| price.brief(game) != price.show(game));
            let facts = [name, price.map(|price| price.show(game)), Some(listing.facts())];
            facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
        }
        Some(Offer::New(_)) => "Not in the catalog? Make it an item of the party's own.".into(),
        Some(Offer::Hidden(count)) => {
            format!(
                "The catalog has {} that the filter keeps out. Choose this to lift it.",
                counted(count, "listing")
            )
        }
        None => String::new(),
    }
}

fn filter_words(filter: &Filter, game: Game) -> impl Iterator<Item = String> {
    let level =
        filter.level.describe(|level| level.to_string()).map(|levels| format!("level {levels}"));
    let rarity = match filter.rarity {
        Ends(Some(only), _) => Some(only.to_string()),
        ends => ends.describe(|rarity| rarity.to_string()),
    };
    let budget = filter.budget.map(|budget| format!("purse {}", budget.money.brief(game)));
    let price = filter.price.describe(|price| price.brief(game));
    [filter.kind.clone(), level, rarity.map(|words| words.to_lowercase()), price, budget]
        .into_iter()
        .flatten()
}
