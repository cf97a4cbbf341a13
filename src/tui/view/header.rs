//! The line above the panes: the party, its pace and its food.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Span;

use crate::model::{Gait, Loads, Terrain};
use crate::report::meter::before_and_after;
use crate::text::number::{counted, with_separators};
use crate::tui::commands::commit;
use crate::tui::state::App;
use crate::tui::widgets::line::{self, span, spread, width};
use crate::tui::widgets::style::{ACCENT, BAD, MOVING, MUTED, PLAIN, STRONG, WARNING};

/// How much the header says, from the most to the least. The first that fits is drawn.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    All,
    NoFile,
    ShortFood,
    NoFeet,
}

fn pace(before: &Loads, after: &Loads, detail: Detail) -> Option<Span<'static>> {
    let pace = after.pace()?;
    let is_changing = before.pace().is_some_and(|old| old.gait != pace.gait);
    let arrow = if is_changing { "→ " } else { "" };
    let miles = pace.miles_a_day(Terrain::Normal);
    let (text, style) = match pace.gait {
        Gait::Stranded => (format!("{} is stranded", pace.set_by), BAD),
        _ if detail == Detail::NoFeet => {
            let drags = if pace.gait == Gait::Dragging { " drags" } else { "" };
            (format!("{arrow}{miles} mi/day ({}{drags})", pace.set_by), PLAIN)
        }
        _ => (format!("Pace {arrow}{pace} · {miles} mi/day"), PLAIN),
    };
    Some(span(text, if is_changing { MOVING } else { style }))
}

/// `None` for a party that has no food, since it probably does not track any.
fn food(before: &Loads, after: &Loads, detail: Detail) -> Option<Span<'static>> {
    let new = after.food_days().filter(|_| before.food().max(after.food()) > 0)?;
    let old = before.food_days().unwrap_or(new);
    let unit = match new {
        _ if detail >= Detail::ShortFood => "d",
        1 => " day",
        _ => " days",
    };
    let style = match new {
        _ if old != new => MOVING,
        0 | 1 => WARNING,
        _ => PLAIN,
    };
    Some(span(
        format!("Food {}{unit}", before_and_after(with_separators(old), with_separators(new))),
        style,
    ))
}

fn parts(app: &App, detail: Detail) -> [Vec<Span<'static>>; 2] {
    let party = app.party();
    let loads = app.loads();
    let file = app.file_name().unwrap_or_else(|| "no file yet".into());
    let mut left = vec![
        span(if app.is_modified() { "[+] " } else { "" }, WARNING),
        span(if party.name.is_empty() { "Packmule" } else { &party.name }, STRONG),
    ];
    left.extend((detail < Detail::NoFile).then(|| span(format!(" · {file}"), MUTED)));

    let problems = loads.problems().count();
    let gravity = party.rules.gravity;
    let after = app.previewed().1;
    let between = if detail == Detail::NoFeet { "  " } else { " · " };
    let facts = [
        (problems > 0).then(|| {
            span(format!("{} ({})", counted(problems, "problem"), app.key(&commit::FORCE)), BAD)
        }),
        app.serving.as_ref().map(|serving| span(counted(serving.live_pages(), "phone"), ACCENT)),
        gravity.if_unusual().map(|gravity| span(format!("{gravity} gravity"), PLAIN)),
        pace(loads, after, detail),
        food(loads, after, detail),
    ];
    [
        left,
        facts.into_iter().flatten().flat_map(|fact| [span(between, MUTED), fact]).skip(1).collect(),
    ]
}

pub fn draw(frame: &mut Frame<'_>, app: &App, area: Rect) {
    use Detail::{All, NoFeet, NoFile, ShortFood};
    let area = area.inner(Margin::new(1, 0));
    let fits = |[left, right]: &[Vec<_>; 2]| width(left) + width(right) + 1 < area.width.into();
    let mut fuller = [All, NoFile, ShortFood].into_iter().map(|brevity| parts(app, brevity));
    let [left, right] = fuller.find(fits).unwrap_or_else(|| parts(app, NoFeet));
    line::draw(frame, area, [spread(left, right, area.width.into())]);
}
