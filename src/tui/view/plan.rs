//! The preview of a plan: its moves, and what it leaves undone. The bars are beside or above it.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Span};

use crate::balance::{Aim, Move, Plan};
use crate::model::Money;
use crate::text::{self, clip, clip_and_pad, clip_label};
use crate::tui::commands::plans;
use crate::tui::state::{App, PlanPreview, inside};
use crate::tui::widgets::line::{self, highlighted, span, spread, wrapped};
use crate::tui::widgets::style::{ACCENT, MUTED, PLAIN, SELECTED, STRONG, WARNING};
use crate::tui::widgets::{Border, scroll_to_show};

/// From this width a move fits on one line with its source.
const WIDE: usize = 64;
const WIDEST_NAME: usize = 44;

struct PlanLayout {
    above: Vec<Line<'static>>,
    below: Vec<Line<'static>>,
    areas: [Rect; 3],
    /// How many lines a move takes, and the first move in view.
    stride: usize,
    offset: usize,
}

fn lay_out(app: &App, plan_preview: &PlanPreview, plan: &Plan, area: Rect) -> PlanLayout {
    let inner = inside(area);
    let game = app.party().game;
    let width = usize::from(inner.width).saturating_sub(1);
    let mut above = wrapped(&format!(" {}", plan.headline()), STRONG, width);
    if let Some((other, haul)) =
        plan_preview.other_plan().and_then(|other| Some((other, other.haul.as_ref()?)))
    {
        let terms = if plan_preview.accepts_being_encumbered() {
            "slow nobody"
        } else {
            "accept being encumbered"
        };
        let pace =
            other.outcome.loads.pace().map(|pace| format!(", pace {pace}")).unwrap_or_default();
        let text = format!(
            " Press {} to {terms} for {}{pace}.",
            app.key(&plans::SWITCH),
            haul.taken.rounded_down().show(game)
        );
        above.extend(wrapped(&text, ACCENT, width));
    }
    if let Some(offer) = plan.floor_offer().filter(|_| plan_preview.request().floor == Money::ZERO)
    {
        above.extend(wrapped(
            &format!(" Press {} to {offer}.", app.key(&plans::FLOOR)),
            ACCENT,
            width,
        ));
    }
    let remark = |text: String| {
        wrapped(
            &format!(" {text}"),
            if plan.advice.contains(&text) { WARNING } else { MUTED },
            width,
        )
    };
    let mut below: Vec<_> = [Line::default()]
        .into_iter()
        .chain(plan.remarks(app.loads(), 40).into_iter().flat_map(remark))
        .collect();
    let stride = if width < WIDE { 2 } else { 1 };
    let spare = usize::from(inner.height).saturating_sub(above.len());
    let most = spare.saturating_sub(plan.moves.len() * stride).max(spare / 3);
    if below.len() > most {
        below.truncate(most.saturating_sub(1));
        below.push(
            span(format!(" … Press {} for the rest", app.key(&plans::DETAILS)), ACCENT).into(),
        );
    }
    let list = spare.saturating_sub(below.len()).min(plan.moves.len() * stride);
    let areas = Layout::vertical(
        [above.len(), list, below.len()].map(|height| Constraint::Length(height as u16)),
    )
    .areas(inner);
    let offset = scroll_to_show(
        0,
        plan_preview.cursor(),
        plan_preview.cursor(),
        plan.moves.len(),
        (list / stride) as u16,
    );
    PlanLayout { above, below, areas, stride, offset }
}

pub fn draw(frame: &mut Frame<'_>, app: &App, plan_preview: &PlanPreview, area: Rect) {
    let Some(plan) = plan_preview.plan() else { return };
    let PlanLayout { above, below, areas: [top, list, bottom], stride, offset } =
        lay_out(app, plan_preview, plan, area);
    let from = |hoard| app.party().name_of(hoard);
    let mut title = match plan_preview.request().aim {
        Aim::Balance => "Balance".into(),
        Aim::Take(place) => format!("Take from {}", from(place)),
        Aim::Salvage(wreck) => format!("Save from {}, food first", from(wreck)),
    };
    let floor = Some(plan_preview.request().floor).filter(|&floor| floor > Money::ZERO);
    title += if plan_preview.accepts_being_encumbered() { ", encumbered" } else { "" };
    Border::new(&title, true, area)
        .with_note(
            floor.map(|amount| format!("nothing under {} a Bulk", amount.show(app.party().game))),
            ACCENT,
        )
        .with_more(offset, plan.moves.len(), list.height / stride as u16)
        .draw(frame);
    line::draw(frame, top, above);
    line::draw(frame, bottom, below);
    let width = usize::from(list.width).saturating_sub(1);
    let lines = plan.moves.iter().enumerate().skip(offset).take(list.height.into()).flat_map(
        |(index, step)| {
            let style = if index == plan_preview.cursor() { SELECTED } else { PLAIN };
            let lines = move_lines(step, plan, stride, width).into_iter();
            lines.map(move |spans| highlighted(spread(spans, Vec::new(), width), style))
        },
    );
    line::draw(frame, list, lines);
}

/// The moved thing and its route, in `stride` lines.
fn move_lines(step: &Move, plan: &Plan, stride: usize, width: usize) -> Vec<Vec<Span<'static>>> {
    let column = (width * 4 / 9).min(WIDEST_NAME);
    let target = format!("→ {}", step.target);
    let room = if stride == 1 { width - column } else { width.saturating_sub(1) };
    // The source is cut before the target is.
    let source = match plan.haul {
        Some(_) => String::new(),
        None => clip(&step.source, room.saturating_sub(text::width(&target) + 3).max(8)) + " ",
    };
    let route = |lead: String| vec![span(lead, PLAIN), span(source, MUTED), span(target, PLAIN)];
    match stride {
        1 => vec![route(format!(" {} ", clip_and_pad(&clip_label(&step.label, column), column)))],
        _ => vec![vec![span(format!(" {}", step.label), PLAIN)], route("   ".into())],
    }
}

/// The move that is drawn at this position.
pub fn move_at(
    app: &App,
    plan_preview: &PlanPreview,
    area: Rect,
    position: Position,
) -> Option<usize> {
    let plan = plan_preview.plan()?;
    let PlanLayout { areas: [_, list, _], stride, offset, .. } =
        lay_out(app, plan_preview, plan, area);
    list.contains(position)
        .then(|| offset + usize::from(position.y - list.y) / stride)
        .filter(|&row| row < plan.moves.len())
}
