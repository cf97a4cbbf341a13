//! A holder's name, status and bar, before and after whatever is previewed.

use ratatui::text::{Line, Span};

use super::bar::{bar, of_status};
use crate::model::{Holder, HolderStats, Load, LoadStatus};
use crate::report::meter::{Meter, before_and_after, status_word};
use crate::text::{self, clip, clip_and_pad};
use crate::tui::commands::navigate;
use crate::tui::state::{App, Cargo, DropForecast, Section};
use crate::tui::widgets::line::{self, span, spread};
use crate::tui::widgets::style::{ACCENT, BAD, MOVING, MUTED, PLAIN, SELECTED, STRONG, WARNING};

/// Room for `10+2L → 6+2L / 9` beside a bar.
const FIGURES_WIDTH: usize = 18;

pub struct HolderRow<'a> {
    app: &'a App,
    holder: &'a Holder,
    /// `None` for the ground that a drag offers before the party has one.
    before: Option<&'a HolderStats>,
    after: Option<&'a HolderStats>,
}

impl<'a> HolderRow<'a> {
    pub fn new(app: &'a App, holder: &'a Holder) -> Self {
        let before = app.loads().get(holder.id);
        Self {
            app,
            holder,
            before,
            after: app.preview().and_then(|outcome| outcome.loads.get(holder.id)).or(before),
        }
    }

    fn loads(&self) -> (Load, Load) {
        let load = |stats: Option<&HolderStats>| stats.map_or(Load::ZERO, |stats| stats.load);
        (load(self.before), load(self.after))
    }

    pub fn is_shown(&self) -> bool {
        !self.app.layers.hides_gear()
            && self.app.shown_holder().is_some_and(|shown| shown.id == self.holder.id)
    }

    /// The holder's number key and name, marked if it is selected, dragged or a drag's target.
    pub fn title(&self, index: usize, name: &str, is_focused: bool) -> Vec<Span<'static>> {
        let app = self.app;
        let keymap = &self.app.settings().keymap;
        let is_ground = app
            .party()
            .ground()
            .map_or(self.before.is_none(), |ground| ground.id == self.holder.id);
        let keys = if is_ground {
            keymap.keys(&navigate::JUMP_GROUND).first()
        } else {
            keymap
                .keys(&navigate::JUMP)
                .get(index)
                .filter(|_| Section::of(self.holder).is_numbered())
        };
        let is_cargo = app.layers.drag().is_some_and(
            |drag| matches!(*drag.cargo(), Cargo::Creature(id) if id == self.holder.id),
        );
        let marker = match self.is_shown() {
            _ if is_cargo => span("✥", MOVING),
            true if app.layers.drag().is_some() => span("▶", MOVING),
            true => span("▶", ACCENT),
            false => span(" ", PLAIN),
        };
        let style = match self.is_shown() {
            true if is_focused => SELECTED.patch(STRONG),
            true => STRONG,
            false if self.holder.away || self.before.is_none() => MUTED,
            false => PLAIN,
        };
        vec![
            span(clip_and_pad(&keys.map(ToString::to_string).unwrap_or_default(), 1), ACCENT),
            marker,
            span(name, style),
        ]
    }

    /// The load status, how the preview changes it, or what a drop here would do. Shortened to fit
    /// `room` if possible.
    pub fn status_spans(&self, room: usize) -> Vec<Span<'static>> {
        if let Some(word) = self.word_for_place() {
            return vec![word];
        }
        let (Some(before), Some(after)) =
            (self.before.filter(|_| !self.holder.is_place()), self.after)
        else {
            let (old, new) = self.loads();
            let both = Some(before_and_after(old, new))
                .filter(|both| old == new || text::width(both) + 5 <= room);
            let load = both.unwrap_or_else(|| format!("→ {new}"));
            return vec![span(load + " Bulk", if old == new { MUTED } else { MOVING })];
        };
        let status = |status: LoadStatus| span(status_word(status), of_status(status));
        let forecast = self.app.layers.drag().and_then(|drag| drag.forecast(self.holder.id));
        match forecast {
            _ if before.status != after.status => {
                let both = vec![status(before.status), span(" → ", PLAIN), status(after.status)];
                if line::width(&both) <= room {
                    both
                } else {
                    vec![span("→ ", PLAIN), status(after.status)]
                }
            }
            Some(DropForecast::Becomes(LoadStatus::Overloaded)) => {
                vec![span("would overload", BAD)]
            }
            Some(DropForecast::Becomes(_)) => vec![span("would encumber", WARNING)],
            Some(DropForecast::Slows(bearer)) => {
                vec![span(
                    format!("would slow {}", clip(bearer, room.saturating_sub(11).clamp(4, 10))),
                    WARNING,
                )]
            }
            Some(DropForecast::Refused) => vec![span("would refuse", BAD)],
            _ if after.status != LoadStatus::Overloaded && after.problems().next().is_some() => {
                vec![span("! ", BAD), status(after.status)]
            }
            _ => vec![status(after.status)],
        }
    }

    /// What matters more about a place than its Bulk: that it is secret, or a shop.
    fn word_for_place(&self) -> Option<Span<'static>> {
        match Section::of(self.holder) {
            Section::Prepared if self.holder.is_hidden() => Some(span("hidden", WARNING)),
            Section::Prepared => {
                Some(span(format!("{} hidden", self.holder.stacks.len()), WARNING))
            }
            _ => self.holder.is_shop().then(|| span("shop", ACCENT)),
        }
    }

    /// Like `status_spans`, but also says why a load such as `9+5L / 9` is fine, if that fits in
    /// `spare` columns.
    pub fn explained_status(&self, room: usize, spare: usize) -> Vec<Span<'static>> {
        let mut spans = self.status_spans(room);
        let fine = status_word(LoadStatus::Fine);
        let over = self
            .after
            .and_then(|after| Some(after.load.saturating_sub(Load::of_whole(after.limits?.limit))));
        if let ([word], Some(over)) = (&spans[..], over.filter(|&over| over > Load::ZERO))
            && word.content == fine
        {
            let mut notes = [format!(": {over} rounds down"), ", at limit".into()].into_iter();
            spans.extend(
                notes.find(|note| fine.len() + note.len() <= spare).map(|note| span(note, MUTED)),
            );
        }
        spans
    }

    /// How many things its player has to change on their sheet, if any.
    fn sheet_mark(&self) -> Option<Span<'static>> {
        let list = self.app.sheet_lists.of(self.holder.id)?;
        Some(span(format!(" ✎{}", list.count()), ACCENT))
    }

    /// What follows the name: the sheet's mark, whom it rides, pulls and so on, and whether it is
    /// stranded.
    pub fn relation_spans(&self) -> Vec<Span<'static>> {
        let party = self.app.previewed().0;
        let relations = party.status_phrases(self.after.map_or(self.holder, HolderStats::holder));
        let is_stranded = self.after.is_some_and(HolderStats::is_stranded);
        // That a place is hidden is its status.
        let relations = relations
            .into_iter()
            .filter(|relation| !self.holder.is_hidden() || relation != "hidden");
        let relations = relations.map(|relation| span(format!(" · {relation}"), MUTED));
        let stranded = is_stranded.then(|| span(" · stranded", WARNING));
        self.sheet_mark().into_iter().chain(relations).chain(stranded).collect()
    }

    pub fn name(&self, index: usize, width: usize, is_focused: bool) -> Line<'static> {
        let left =
            [self.title(index, &self.holder.name, is_focused), self.relation_spans()].concat();
        let spare = width.saturating_sub(line::width(&left) + 2);
        spread(
            left,
            self.explained_status(width.saturating_sub(10), spare),
            width.saturating_sub(1),
        )
    }

    fn bar(&self, width: usize) -> Vec<Span<'static>> {
        let (old, new) = self.loads();
        match self.after.and_then(|after| Some((after.limits?, after.status))) {
            Some((limits, status)) => {
                let style = if self.holder.away { MUTED } else { of_status(status) };
                bar(&Meter::of_limits(limits, width), old, new, style)
            }
            None => vec![span(clip_and_pad("no limit", width), MUTED)],
        }
    }

    /// The bar and its figures, after `indent` columns.
    pub fn gauge(&self, indent: usize, width: usize) -> Line<'static> {
        let (old, new) = self.loads();
        let limit = |stats: Option<&HolderStats>| stats?.limits.map(|limits| limits.limit);
        let limit = limit(self.after)
            .map(|new| format!(" / {}", before_and_after(limit(self.before).unwrap_or(new), new)))
            .unwrap_or_default();
        let figures = vec![
            span(before_and_after(old, new), if old == new { PLAIN } else { MOVING }),
            span(limit, MUTED),
        ];
        // The bar keeps its length when a preview makes the figures longer, unless the pane is
        // narrow.
        let kept = if width >= 2 * FIGURES_WIDTH { FIGURES_WIDTH } else { width / 3 + 2 };
        let room = width.saturating_sub(indent + 2 + line::width(&figures).max(kept));
        let bar = [vec![span(" ".repeat(indent), PLAIN)], self.bar(room)].concat();
        spread(bar, figures, width.saturating_sub(1))
    }

    pub fn compact(&self, index: usize, width: usize, is_focused: bool) -> Line<'static> {
        if self.holder.is_place() {
            return self.name(index, width, is_focused);
        }
        let name = (width / 4).max(4);
        let mut left = self.title(index, &clip_and_pad(&self.holder.name, name), is_focused);
        let mut right = self.status_spans(width / 2);
        let (old, new) = self.loads();
        if self.after.is_some_and(|after| after.status == LoadStatus::Fine) && right.len() == 1 {
            right.insert(0, span(format!("{new} "), if old == new { MUTED } else { MOVING }));
        }
        left.push(span(self.sheet_mark().map_or(" ", |_| "✎"), ACCENT));
        left.extend(self.bar(width.saturating_sub(name + 5 + line::width(&right).max(11))));
        spread(left, right, width.saturating_sub(1))
    }
}
