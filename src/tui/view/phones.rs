//! The phones screen: who has connected, and the chosen member's link with its QR code.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};
use ratatui::text::Line;

use crate::text::number::counted;
use crate::text::{self, joined_with};
use crate::tui::commands::{navigate, phones};
use crate::tui::state::{App, Serving, inside};
use crate::tui::widgets::line::{self, highlighted, span, spread, wrapped};
use crate::tui::widgets::style::{ACCENT, GOOD, MUTED, PLAIN, SELECTED, STRONG, WARNING};
use crate::tui::widgets::{Border, qr_code, scroll_to_show};
use crate::web::{Link, Presence};

/// A link's code is 37 cells wide with its margin.
const CODE_WIDTH: u16 = 39;
const WIDEST_LIST: u16 = 52;
/// At least this many members stay in view, however much advice there is.
const LEAST_ROWS: usize = 4;

struct Parts {
    pane: Rect,
    list: Rect,
    advice: Rect,
    code: Rect,
    link: Rect,
    /// The index of the first member in view.
    first: usize,
}

fn lay_out(app: &App, serving: &Serving, row: usize, area: Rect) -> Parts {
    let [panes, link] = Layout::vertical([Fill(1), Length(1)]).areas(area);
    let width = area
        .width
        .saturating_sub(CODE_WIDTH)
        .clamp(area.width / 4, WIDEST_LIST.max(area.width / 4));
    let [pane, code] = Layout::horizontal([Length(width), Fill(1)]).areas(panes);
    let inner = inside(pane);
    let members = serving.links.len();
    let room = usize::from(inner.height).saturating_sub(advice(app, serving, inner.width).len());
    let [list, advice] =
        Layout::vertical([Length(members.min(room.max(LEAST_ROWS)) as u16), Fill(1)]).areas(inner);
    let first = scroll_to_show(0, row, row, members, list.height);
    Parts { pane, list, advice, code: code.inner(Margin::new(1, 0)), link, first }
}

pub fn draw(frame: &mut Frame<'_>, app: &App, row: usize, area: Rect) {
    let Some(serving) = &app.serving else { return };
    let parts = lay_out(app, serving, row, area);
    Border::new(&format!("Phones · {}", serving.address), true, parts.pane)
        .with_more(parts.first, serving.links.len(), parts.list.height)
        .draw(frame);
    let chosen = serving.link_at(row);
    let member = |link: &Link| {
        let style = if Some(link) == chosen { SELECTED } else { PLAIN };
        highlighted(member_line(app, link, parts.list.width.into()), style)
    };
    line::draw(frame, parts.list, serving.links.iter().skip(parts.first).map(member));
    line::draw(frame, parts.advice, advice(app, serving, parts.list.width));

    let Some(Link { member, url, .. }) = chosen else { return };
    line::draw(frame, parts.code, code(app, url, parts.code));
    let room = usize::from(parts.link.width).saturating_sub(text::width(url) + 3);
    let name = span(format!(" {}: ", text::clip(app.party().name_of(*member), room)), STRONG);
    line::draw(frame, parts.link, [Line::from(vec![name, span(url, ACCENT)])]);
}

fn member_line(app: &App, link: &Link, width: usize) -> Line<'static> {
    let presence = match link.presence {
        Presence::NotYet => span("not yet ", MUTED),
        Presence::Visited => span("was here ", PLAIN),
        Presence::Live(1) => span("● connected ", GOOD),
        Presence::Live(pages) => span(format!("● {} ", counted(pages, "phone")), GOOD),
    };
    spread(
        vec![span(format!(" {}", app.party().name_of(link.member)), PLAIN)],
        vec![presence],
        width,
    )
}

fn code(app: &App, url: &str, area: Rect) -> Vec<Line<'static>> {
    let obstacle = match qr_code(url, area.as_size()) {
        _ if app.settings().ascii => "A QR code cannot be drawn in ASCII",
        Some(code) => return code,
        None => "Make the window larger to see the QR code",
    };
    let text = format!("{obstacle}. Press {} to copy the link.", app.key(&phones::COPY));
    wrapped(&text, WARNING, area.width.into())
}

fn advice(app: &App, serving: &Serving, width: u16) -> Vec<Line<'static>> {
    let [address, back] = [&phones::ADDRESS, &navigate::BACK].map(|command| app.key(command));
    let how =
        format!("Each player scans their own code. Press {back} to go back: serving goes on.");
    let trouble = (!serving.has_had_a_visit()).then(|| {
        let others = joined_with("or", serving.other_addresses.iter().map(|other| other.ip.to_string()));
        let others = if others.is_empty() { others } else { format!(" Press {address} to try {others}.") };
        let port = serving.address.port();
        let own = if serving.address.ip().is_loopback() { "Only this computer can reach this address. " } else { "" };
        format!("{own}If no phone arrives, check that it is on this network, and that the firewall lets port {port} in.{others}")
    });
    let paragraphs = [(how, MUTED)].into_iter().chain(trouble.map(|trouble| (trouble, WARNING)));
    let lines = paragraphs.flat_map(|(text, style)| {
        [
            vec![Line::default()],
            wrapped(&format!(" {text}"), style, usize::from(width).saturating_sub(1)),
        ]
        .concat()
    });
    lines.collect()
}

/// The index of the member who is drawn at this position.
pub fn row_at(app: &App, row: usize, area: Rect, position: Position) -> Option<usize> {
    let Parts { list, first, .. } = lay_out(app, app.serving.as_ref()?, row, area);
    list.contains(position).then(|| first + usize::from(position.y - list.y))
}
