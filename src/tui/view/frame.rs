//! The lines above and below the panes: header, status and footer.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::canvas;
use super::parts::{self, ACCENT, BAD, GOOD, MUTED, PLAIN, STRONG, WARNING, span, spread, width};
use crate::model::number::counted;
use crate::model::{Gravity, Money};
use crate::tui::app::{App, Tone};
use crate::tui::command::Command;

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
        span(format!("{} ({})", counted(problems, "problem"), app.key(Command::Force)), BAD)
    }));
    facts.extend(
        (party.rules.gravity != Gravity::Normal)
            .then(|| span(format!("{} gravity", party.rules.gravity), PLAIN)),
    );
    let (was, pace) =
        (app.loads().pace(), app.preview().map_or(app.loads(), |outcome| &outcome.loads).pace());
    facts.extend(pace.map(|pace| match was.filter(|was| was.speed != pace.speed) {
        Some(_) => span(format!("Pace → {pace}"), parts::MOVING),
        None => span(format!("Pace {pace}"), PLAIN),
    }));
    let purses = app
        .loads()
        .all()
        .iter()
        .filter(|figures| !figures.holder().is_place())
        .map(|figures| figures.purse());
    facts.push(span(purses.sum::<Money>().brief(party.game), PLAIN));
    let right = facts.into_iter().flat_map(|fact| [span(" · ", MUTED), fact]).skip(1).collect();
    canvas::lines(frame, area, [spread(left, right, area.width.into())]);
}

pub fn status(frame: &mut Frame<'_>, app: &App, area: Rect) {
    let style = match app.message.tone {
        Tone::Plain => PLAIN,
        Tone::Good => GOOD,
        Tone::Warning => WARNING,
        Tone::Bad => BAD,
    };
    canvas::lines(
        frame,
        area.inner(Margin::new(1, 0)),
        app.status_lines().into_iter().map(|line| Line::from(span(line, style))),
    );
}

/// As many hints as fit. The last, which is help or the way out, always stays.
pub fn footer(frame: &mut Frame<'_>, app: &App, area: Rect) {
    let hint = |(key, words): (String, &str)| {
        [span(format!(" {key}"), ACCENT.patch(STRONG)), span(format!(" {words} "), MUTED)]
    };
    let mut hints: Vec<_> = app.hints().into_iter().map(hint).collect();
    while hints.len() > 1 && hints.iter().map(|hint| width(hint)).sum::<usize>() > area.width.into()
    {
        hints.remove(hints.len() - 2);
    }
    canvas::lines(frame, area, [hints.into_iter().flatten().collect::<Line<'_>>()]);
}
