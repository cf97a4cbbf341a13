//! The lines above and below the panes: header, status and footer.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use crate::model::{Gravity, Money, Owner};
use crate::text::number::counted;
use crate::tui::commands::{self, commit};
use crate::tui::state::{App, Tone};
use crate::tui::widgets::line::{self, span, spread, width};
use crate::tui::widgets::style::{ACCENT, BAD, GOOD, MOVING, MUTED, PLAIN, STRONG, WARNING};

pub fn header(frame: &mut Frame<'_>, app: &App, area: Rect) {
    let (party, area) = (app.party(), area.inner(Margin::new(1, 0)));
    let file = app.file_name().unwrap_or_else(|| "no file yet".into());
    let left = vec![
        span(if app.is_modified() { "[+] " } else { "" }, WARNING),
        span(if party.name.is_empty() { "Packmule" } else { &party.name }, STRONG),
        span(format!(" · {file}"), MUTED),
    ];
    let mut facts = Vec::new();
    let problems = app.loads().problems().count();
    facts.extend((problems > 0).then(|| {
        span(format!("{} ({})", counted(problems, "problem"), app.key(&commit::FORCE)), BAD)
    }));
    facts.extend(
        (party.rules.gravity != Gravity::Normal)
            .then(|| span(format!("{} gravity", party.rules.gravity), PLAIN)),
    );
    let (was, pace) =
        (app.loads().pace(), app.preview().map_or(app.loads(), |outcome| &outcome.loads).pace());
    facts.extend(pace.map(|pace| match was.filter(|was| was.speed != pace.speed) {
        Some(_) => span(format!("Pace → {pace}"), MOVING),
        None => span(format!("Pace {pace}"), PLAIN),
    }));
    let worth = app.worth();
    let common = [("Fund", worth.money(Owner::Party)), ("Loot", worth.value(Owner::Loot))];
    let common = common.into_iter().filter(|&(_, amount)| amount > Money::ZERO);
    let common: Vec<_> = common
        .map(|(what, sum)| span(format!("{what} {}", sum.brief(party.game)), PLAIN))
        .collect();
    let travelling = app.loads().all().iter().filter(|figures| !figures.holder().is_place());
    let money: Money = travelling.map(|figures| figures.money()).sum();
    let money = span(money.brief(party.game), PLAIN);
    let joined = |money: Option<Span<'static>>| -> Vec<Span<'static>> {
        let all = facts.iter().cloned().chain(money).chain(common.iter().cloned());
        all.flat_map(|fact| [span(" · ", MUTED), fact]).skip(1).collect()
    };
    // The fund and the loot come before the sum of all coins, and then before the file's name.
    let fits =
        |right: &[Span<'_>]| common.is_empty() || width(&left) + width(right) < area.width.into();
    let right =
        Some(joined(Some(money))).filter(|right| fits(right)).unwrap_or_else(|| joined(None));
    let left = if fits(&right) { left } else { left[..2].to_vec() };
    line::draw(frame, area, [spread(left, right, area.width.into())]);
}

pub fn status(frame: &mut Frame<'_>, app: &App, area: Rect) {
    let style = match app.status.tone() {
        Tone::Plain => PLAIN,
        Tone::Good => GOOD,
        Tone::Warning => WARNING,
        Tone::Bad => BAD,
    };
    line::draw(
        frame,
        area.inner(Margin::new(1, 0)),
        app.status.lines(area.width).into_iter().map(|line| Line::from(span(line, style))),
    );
}

/// As many hints as fit. The last, which is help or the way out, always stays.
pub fn footer(frame: &mut Frame<'_>, app: &App, area: Rect) {
    let hint = |(key, words): (String, &str)| {
        [span(format!(" {key}"), ACCENT.patch(STRONG)), span(format!(" {words} "), MUTED)]
    };
    let mut hints: Vec<_> = commands::footer(app).into_iter().map(hint).collect();
    while hints.len() > 1 && hints.iter().map(|hint| width(hint)).sum::<usize>() > area.width.into()
    {
        hints.remove(hints.len() - 2);
    }
    line::draw(frame, area, [hints.into_iter().flatten().collect::<Line<'_>>()]);
}
