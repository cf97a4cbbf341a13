//! Pages to read: help, an explanation, or plain text.

use ratatui::text::Line;

use super::dialog::{Room, Window};
use super::parts::{self, ACCENT, HEADING, MUTED, PLAIN, STRONG, span, spread};
use crate::model::{Explanation, Load};
use crate::text::fit;
use crate::tui::App;
use crate::tui::dialog::{Page, Reading};

const NOTICE: &str = "Packmule uses trademarks and/or copyrights owned by Paizo Inc., used under Paizo's Community Use \
Policy (paizo.com/licenses/communityuse). We are expressly prohibited from charging you to use or access this content. \
Packmule is not published, endorsed, or specifically approved by Paizo. For more information about Paizo Inc. and Paizo \
products, visit paizo.com.";

pub fn window(page: &Page, app: &App, room: Room) -> Window {
    let (title, lines) = match &page.reading {
        Reading::Help => ("Keys", help(app, room.width)),
        Reading::Explanation(explanation) => {
            (explanation.title.as_str(), sum(explanation, room.width))
        }
        Reading::Text(title, text) => (
            title.as_str(),
            text.iter().flat_map(|line| parts::wrapped(line, PLAIN, room.width)).collect(),
        ),
    };
    Window::scrolling(title, lines, page.scroll, room.height)
}

fn help(app: &App, width: usize) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (title, rows) in app.settings.keymap.groups() {
        lines.push(span(title, HEADING).into());
        lines.extend(rows.into_iter().map(|(row, keys)| {
            spread(
                vec![
                    span(format!("  {} ", fit(&keys.join(" "), 13)), ACCENT.patch(STRONG)),
                    span(row.help, PLAIN),
                ],
                Vec::new(),
                width,
            )
        }));
        lines.push(Line::default());
    }
    lines.extend(parts::wrapped(NOTICE, MUTED, width));
    lines
}

fn sum(explanation: &Explanation, width: usize) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for line in &explanation.lines {
        let amount = line.amount.map(|light| {
            let size = Load::of_light(light.unsigned_abs());
            if light < 0 { format!("less {size}") } else { size.to_string() }
        });
        let style = match line.amount {
            None => HEADING,
            Some(0) => MUTED,
            Some(_) => PLAIN,
        };
        let mut text = parts::wrapped(
            &("  ".repeat(line.depth.min(8)) + &line.text),
            style,
            width.saturating_sub(11),
        );
        let last = text.pop().unwrap_or_default();
        lines.extend(text);
        lines.push(spread(last.spans, vec![span(amount.unwrap_or_default(), style)], width));
    }
    if let Some((name, total)) = explanation.total {
        lines.push(span("─".repeat(width), MUTED).into());
        lines.push(spread(vec![span(name, STRONG)], vec![span(total.to_string(), STRONG)], width));
        lines.push(Line::default());
    }
    lines
        .extend(explanation.remarks.iter().flat_map(|remark| parts::wrapped(remark, PLAIN, width)));
    lines
}
