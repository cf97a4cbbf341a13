//! The treasure screen: a level's budget with what is found and placed, in figures and in words,
//! and the running total of the levels up to it.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::bar::gauge;
use crate::model::{Game, Money};
use crate::report::treasure::{budget_lines, running_lines};
use crate::text::number::counted;
use crate::treasure::{Advice, Figures, ItemRow, LevelTreasure};
use crate::tui::commands::treasure::LEVEL_UP;
use crate::tui::state::{App, TreasureView};
use crate::tui::widgets::Border;
use crate::tui::widgets::line::{self, span, spread, wrapped};
use crate::tui::widgets::style::{ACCENT, GOOD, HEADING, MUTED, PLAIN, STRONG, WARNING};

/// How what is found, what is placed and what is still to go are drawn.
const FOUND: (&str, Style) = ("█", GOOD);
const PLACED: (&str, Style) = ("▒", ACCENT);
const TO_GO: (&str, Style) = ("·", MUTED);
/// A row draws up to this many items.
const MOST_PIPS: usize = 6;
const WIDEST_BAR: usize = 48;
const WIDEST_TEXT: usize = 110;

pub fn draw(frame: &mut Frame<'_>, app: &App, view: &TreasureView, area: Rect) {
    let game = app.party().game;
    let inner = area.inner(Margin::new(2, 1));
    let width = usize::from(inner.width);
    let treasure = view.treasure();
    let running = running_lines(view.treasury(), treasure, game);
    let last = running.len() - 1;
    let running = running.into_iter().enumerate().map(|(index, text)| match index {
        0 => span(text, MUTED).into(),
        _ => span(text, if index == last { STRONG } else { PLAIN }).into(),
    });
    let table = [vec![heading(app, treasure, width)], budget(treasure, game, width)].concat();
    let parts = [table, advice(view.advice(), width), running.collect()];
    let mut lines = parts.join(&Line::default());
    if lines.len() > inner.height.into() {
        lines = parts.concat();
    }
    let first = view.scroll().min(lines.len().saturating_sub(inner.height.into()));
    let ends = [vec![span("Treasure", STRONG)], vec![span("secret", WARNING)]];
    Border::with_ends(ends, true, area).with_more(first, lines.len(), inner.height).draw(frame);
    line::draw(frame, inner, lines.into_iter().skip(first));
}

fn heading(app: &App, treasure: &LevelTreasure, width: usize) -> Line<'static> {
    let party = app.party();
    let about = match party.level() {
        None => format!("nobody has a level: press {}", app.key(&LEVEL_UP)),
        Some(level) if level != treasure.level => format!("the party is level {level}"),
        Some(_) => counted(party.members().count(), "member"),
    };
    let key = |((symbol, style), word)| [span(symbol, style), span(format!(" {word}"), MUTED)];
    let legend =
        [(FOUND, "found  "), (PLACED, "placed  "), (TO_GO, "to go")].into_iter().flat_map(key);
    let words = vec![
        span(format!("Level {}", treasure.level), HEADING),
        span(format!(" · {about}"), PLAIN),
    ];
    spread(words, legend.collect(), width.min(WIDEST_TEXT))
}

/// The level's table. After its figures a row draws its items and names them, and the currency has a
/// bar.
pub fn budget(treasure: &LevelTreasure, game: Game, width: usize) -> Vec<Line<'static>> {
    let mut table = budget_lines(treasure, game).into_iter();
    let titles = table.next().unwrap_or_default();
    let room = width.saturating_sub(crate::text::width(&titles) + 2);
    let Figures { budget, found, placed } = treasure.currency;
    let parts = [(found, FOUND), (placed, PLACED)]
        .map(|(sum, (symbol, style))| (Money(sum), symbol, style));
    let bar =
        gauge(&parts, Some(Money(budget)), Money(budget.max(found + placed)), room.min(WIDEST_BAR));
    let items = treasure.rows.iter().map(|row| (row.figures, pips_and_names(row)));
    let rows =
        table.zip(items.chain([(treasure.currency, bar)])).map(|(text, (figures, drawn))| {
            let style = if figures.over() > 0 { WARNING } else { PLAIN };
            spread([vec![span(text + "  ", style)], drawn].concat(), Vec::new(), width)
        });
    [span(titles, MUTED).into()].into_iter().chain(rows).collect()
}

fn pips_and_names(row: &ItemRow) -> Vec<Span<'static>> {
    let figures = row.figures;
    let parts = [(figures.found, FOUND), (figures.placed, PLACED), (figures.short(), TO_GO)];
    let pips = parts
        .into_iter()
        .flat_map(|(count, (symbol, style))| (0..count).map(move |_| span(symbol, style)));
    let mut spans: Vec<_> = pips.take(MOST_PIPS).collect();
    spans.resize(MOST_PIPS + 1, span(" ", PLAIN));
    let names: Vec<&str> = row.things.iter().take(20).map(|(name, _)| name.as_str()).collect();
    spans.push(span(names.join(", "), MUTED));
    spans
}

pub fn advice(advice: &[Advice], width: usize) -> Vec<Line<'static>> {
    let lines = |advice: &Advice| {
        let style = match advice {
            Advice::Short(_) => PLAIN,
            Advice::Over(_) => WARNING,
            Advice::Due(_) => ACCENT,
            Advice::Met(_) => GOOD,
        };
        wrapped(advice.text(), style, width.min(WIDEST_TEXT))
    };
    advice.iter().flat_map(lines).collect()
}
