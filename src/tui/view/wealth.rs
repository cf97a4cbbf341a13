//! The wealth screen: each owner's wealth, and worth by night.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Bar, BarChart};

use super::bar::{gauge, scaled};
use crate::model::{Debt, Game, Money, Night, OwnerWealth, Wealth};
use crate::report::wealth::{percent, title};
use crate::text::{self, as_sentence_start, clip_and_pad};
use crate::tui::commands::party::EDIT;
use crate::tui::commands::screens::TREASURE;
use crate::tui::state::App;
use crate::tui::widgets::Border;
use crate::tui::widgets::line::{self, span, spread};
use crate::tui::widgets::style::{ACCENT, GOOD, HEADING, MOVING, MUTED, PLAIN, STRONG, WARNING};

/// The parts of an owner's wealth, as its bar draws them.
const PARTS: [(&str, &str, Style); 3] =
    [("█", "permanent", ACCENT), ("▓", "consumables", MOVING), ("▒", "money", WARNING)];
const LEAST_BAR: usize = 12;
/// The chart keeps at least this many lines, however many owners there are.
const LEAST_CHART: usize = 5;

pub fn draw(frame: &mut Frame<'_>, app: &App, wealth: &Wealth, first: usize, area: Rect) {
    let game = app.party().game;
    let inner = area.inner(Margin::new(2, 1));
    let width = usize::from(inner.width);
    let mut lines = heading(app, wealth);
    let mut rows = table(wealth, game, width);
    lines.push(rows.remove(0));
    let debts = Debt::summed(&app.party().debts);
    let debts = debts.iter().map(|debt| as_sentence_start(app.party().describe_debt(debt)) + ". ");
    let debts = Some(debts.collect::<String>()).filter(|debts| !debts.is_empty());
    let debts = debts.map(|debts| spread(vec![span(debts, PLAIN)], Vec::new(), width));
    let below: Vec<Line<'_>> = [legend(wealth)].into_iter().chain(debts).collect();

    let room =
        usize::from(inner.height).saturating_sub(lines.len() + below.len() + LEAST_CHART).max(1);
    let first = first.min(rows.len().saturating_sub(room));
    Border::new("Wealth", true, area).with_more(first, rows.len(), room as u16).draw(frame);
    lines.extend(rows.into_iter().skip(first).take(room).chain(below));
    lines.extend((usize::from(inner.height) > lines.len() + LEAST_CHART).then(Line::default));
    lines.push(chart_heading(&wealth.nights, game));
    let [top, bottom] =
        Layout::vertical([Constraint::Length(lines.len() as u16), Constraint::Fill(1)])
            .areas(inner);
    line::draw(frame, top, lines);
    chart(frame, &wealth.nights, game, bottom);
}

fn heading(app: &App, wealth: &Wealth) -> Vec<Line<'static>> {
    let words = match wealth.level {
        Some(level) => vec![
            span(format!("Level {level}"), HEADING),
            span(format!(" · Press {} for the level's treasure.", app.key(&TREASURE)), MUTED),
        ],
        None => {
            let how = format!(
                "Press {} on a member to give them a level, and see what wealth is expected.",
                app.key(&EDIT)
            );
            vec![span(how, MUTED)]
        }
    };
    vec![words.into(), Line::default()]
}

/// The titles, and a row for each owner. The last columns are left out to make room for the bars.
fn table(wealth: &Wealth, game: Game, width: usize) -> Vec<Line<'static>> {
    let money = |amount: Money| {
        if amount == Money::ZERO { String::new() } else { amount.show_briefly(game) }
    };
    let column = |title: &str, style, cell: &dyn Fn(&OwnerWealth) -> String| {
        let cells: Vec<String> = wealth.owners.iter().map(cell).collect();
        let widest = cells.iter().map(String::len).max().filter(|&widest| widest > 0)?;
        let room = widest.max(title.len()) + if width < 100 { 2 } else { 3 };
        let cells = cells.into_iter().map(|cell| span(format!("{cell:>room$}"), style));
        Some([span(format!("{title:>room$}"), MUTED)].into_iter().chain(cells).collect::<Vec<_>>())
    };
    let columns = [
        column("Worth", STRONG, &|wealth| wealth.worth.show_briefly(game)),
        column("Expected", PLAIN, &|wealth| money(wealth.expected.unwrap_or_default())),
        column("", STRONG, &|wealth| {
            wealth.expected.map(|sum| percent(wealth.worth, sum)).unwrap_or_default()
        }),
        column("Money", PLAIN, &|wealth| money(wealth.money)),
        column("Permanent", PLAIN, &|wealth| money(wealth.permanent)),
        column("Consumables", PLAIN, &|wealth| money(wealth.consumables)),
        column("Ahead", PLAIN, &|wealth| money(wealth.ahead)),
    ];
    let names = wealth
        .owners
        .iter()
        .map(|wealth| text::width(&title(wealth)))
        .max()
        .unwrap_or(0)
        .min(width / 6)
        + 1;
    let mut cells = width.saturating_sub(names);
    let fits = |column: &Vec<Span<'_>>| {
        cells
            .checked_sub(column[0].width())
            .filter(|&left| left >= LEAST_BAR)
            .map(|left| cells = left)
            .is_some()
    };
    let columns: Vec<_> = columns.into_iter().flatten().take_while(fits).collect();
    let members = wealth.owners.iter().filter(|wealth| wealth.owner.name().is_some());
    let whole = members
        .map(|wealth| wealth.worth.max(wealth.expected.unwrap_or_default()))
        .max()
        .unwrap_or_default();
    let lead = |wealth: &OwnerWealth| {
        let amounts = [wealth.permanent, wealth.consumables, wealth.money];
        let parts: Vec<_> = amounts
            .into_iter()
            .zip(PARTS)
            .map(|(sum, (symbol, _, style))| (sum, symbol, style))
            .collect();
        let bar = wealth.owner.name().map(|_| gauge(&parts, wealth.expected, whole, cells));
        [vec![span(clip_and_pad(&title(wealth), names), PLAIN)], bar.unwrap_or_default()].concat()
    };
    let leads = [Vec::new()].into_iter().chain(wealth.owners.iter().map(lead));
    let row = |(index, mut spans): (usize, Vec<Span<'static>>)| {
        spans.push(Span::raw(" ".repeat((names + cells).saturating_sub(line::width(&spans)))));
        spans.into_iter().chain(columns.iter().map(|column| column[index].clone())).collect()
    };
    leads.enumerate().map(row).collect()
}

fn legend(wealth: &Wealth) -> Line<'static> {
    let mark = wealth.level.map(|_| ("│", "a new character of that level", STRONG));
    let key = |(symbol, word, style)| [span(symbol, style), span(format!(" {word}  "), MUTED)];
    PARTS.into_iter().chain(mark).flat_map(key).collect()
}

fn chart_heading(nights: &[(Night, Money)], game: Game) -> Line<'static> {
    let most = nights.iter().max_by_key(|&&(_, worth)| worth);
    let most = most.map(|(night, worth)| {
        span(format!(" · at most {} (night {night})", worth.show_briefly(game)), MUTED)
    });
    [span("Worth by night", HEADING)].into_iter().chain(most).collect()
}

/// If there are more nights than columns, each column shows the last of several nights.
fn chart(frame: &mut Frame<'_>, nights: &[(Night, Money)], game: Game, area: Rect) {
    const HEIGHT: usize = 10_000;
    let step = nights.len().div_ceil(usize::from(area.width).max(1)).max(1);
    let nights: Vec<_> = nights.rchunks(step).rev().filter_map(|chunk| chunk.last()).collect();
    let stride = (usize::from(area.width) / nights.len().max(1)).clamp(1, 24);
    let gap = usize::from(stride > 2);
    let most = nights.iter().map(|night| night.1).max().unwrap_or_default();
    let bar = |&&(_, worth): &&(Night, Money)| {
        Bar::new(scaled(worth, most, HEIGHT) as u64).text_value("").style(GOOD)
    };
    let [bars, labels] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
    let chart = BarChart::new(nights.iter().map(bar).collect::<Vec<_>>());
    frame.render_widget(
        chart.max(HEIGHT as u64).bar_width((stride - gap) as u16).bar_gap(gap as u16),
        bars,
    );

    // Numbers as many nights as fit, and adds their worth if there is room.
    let every = 6usize.div_ceil(stride);
    let label = |&&(night, worth): &&(Night, Money)| {
        let full = Some(format!("{night}: {}", worth.show_briefly(game)))
            .filter(|full| full.len() < stride);
        span(clip_and_pad(&full.unwrap_or_else(|| night.to_string()), stride * every), MUTED)
    };
    line::draw(frame, labels, [nights.iter().step_by(every).map(label).collect::<Line<'_>>()]);
}
