//! What stands beside a thing's name: a container's fill, the uses left, whose it is.

use ratatui::style::Style;
use ratatui::text::Span;

use super::bar::bar;
use crate::model::{Carry, Category, Figures, Found, Load, Shooter, Supply};
use crate::report::meter::{Meter, change};
use crate::tui::state::{App, Screen};
use crate::tui::widgets::line::{self, span};
use crate::tui::widgets::style::{ACCENT, BAD, GOOD, MOVING, MUTED, WARNING};

const FILL_WIDTH: usize = 6;

/// One of them as it is best said, and then in less room.
type Tag = Vec<Vec<Span<'static>>>;

#[derive(Default)]
pub struct Tags {
    /// A long name gives way to these.
    vital: Vec<Tag>,
    others: Vec<Tag>,
    /// Comes last, and may be cut short.
    aside: Option<Span<'static>>,
}

fn tag(text: impl AsRef<str>, style: Style) -> Tag {
    [" · ", " "].map(|lead| vec![span(lead, MUTED), span(text.as_ref(), style)]).into()
}

/// A container's fill in figures, after a bar if it has a capacity.
fn fill(app: &App, found: &Found<'_>, figures: &Figures) -> Option<Tag> {
    let (stack, was) = (found.stack, figures.fill(found.stack.id));
    let after = app.preview().filter(|_| !app.layers.drag().is_some_and(|own| own.holds(stack.id)));
    let after = after.and_then(|outcome| outcome.loads.get(found.holder.id));
    let is = after.map_or(was, |figures| figures.fill(stack.id));
    let style = if was == is { MUTED } else { MOVING };
    let Some(capacity) = stack.capacity() else {
        return (was.max(is) > Load::ZERO).then(|| tag(change(was, is) + " inside", style));
    };
    let is_over = is > capacity.heaviest_fill();
    let meter = Meter::of_capacity(capacity, FILL_WIDTH);
    let bar = bar(&meter, was, is, if is_over { BAD } else { ACCENT });
    let figures =
        tag(format!("{} / {capacity}", change(was, is)), if is_over { BAD } else { style });
    let long = [vec![span(" ", MUTED)], bar, vec![span(" ", MUTED)], figures[0][1..].to_vec()];
    Some([vec![long.concat()], figures].concat())
}

/// What it has left to fire, and of its own uses.
fn left(found: &Found<'_>) -> impl Iterator<Item = Tag> {
    let style = |is_usable| if is_usable { GOOD } else { WARNING };
    // A bow in a hoard has nothing to fire, and that is no news.
    let is_armed = |own: &Shooter<'_>| found.holder.has_hands() || own.loaded().is_some();
    let shots =
        Shooter::of(found).filter(is_armed).map(|own| tag(own.gauge(), style(own.can_fire())));
    let uses = Supply::of(found.stack).and_then(|own| Some(tag(own.gauge()?, style(own.left > 0))));
    shots.into_iter().chain(uses)
}

/// How it is held; and how it is carried, where there is no heading to say so.
fn grip(app: &App, found: &Found<'_>, figures: &Figures) -> Option<String> {
    let stack = Some(found.stack).filter(|_| found.is_on_body())?;
    let Carry::Held(hands) = stack.carry else {
        let is_news = stack.carry != Carry::Worn && app.panes.screen() == Screen::Overview;
        return is_news.then(|| stack.carry.to_string());
    };
    let is_wielded =
        figures.wields(stack) && matches!(stack.item.category, Category::Weapon | Category::Shield);
    let word = match figures.pairs().and_then(|pairs| pairs.idle(stack.id)) {
        Some(pair) => format!("pair {pair}"),
        None => if is_wielded { "wielded" } else { "held" }.into(),
    };
    Some(if hands == stack.item.hands_to_wield() { word } else { format!("{word} {hands}h") })
}

impl Tags {
    pub fn aside(text: Option<String>) -> Self {
        Self { aside: text.map(|text| span(text, MUTED)), ..Self::default() }
    }

    pub fn of_stack(app: &App, found: &Found<'_>, figures: &Figures) -> Self {
        let stack = found.stack;
        let secret = [tag("unidentified", WARNING), vec![vec![span(" ?", WARNING)]]].concat();
        let vital = [
            stack.unidentified.as_ref().map(|_| secret),
            fill(app, found, figures),
            stack.owner.map(|owner| tag(app.party().whose(owner), ACCENT)),
        ];
        let others = [
            grip(app, found, figures).map(|grip| tag(grip, ACCENT)),
            (stack.item.guessed && stack.bulk.is_none()).then(|| tag("guessed", WARNING)),
            stack.invested.then(|| tag("invested", MUTED)),
            stack.pinned.then(|| tag("pinned", MUTED)),
        ];
        Self {
            vital: left(found).chain(vital.into_iter().flatten()).collect(),
            others: others.into_iter().flatten().collect(),
            ..Self::aside((!stack.note.is_empty()).then(|| format!(" · {}", stack.note)))
        }
    }

    /// The room that the vital ones take at their shortest.
    pub fn needed(&self) -> usize {
        self.vital.iter().filter_map(|tag| tag.last()).map(|form| line::width(form)).sum()
    }

    /// Each that fits whole, in the longest form that leaves room for the vital ones after it; and
    /// whether that is all of them in words.
    pub fn within(&self, mut room: usize) -> (Vec<Span<'static>>, bool) {
        let (mut spans, mut has_all, mut promised) = (Vec::new(), true, self.needed());
        for tag in self.vital.iter().chain(&self.others) {
            promised = promised.saturating_sub(tag.last().map_or(0, |form| line::width(form)));
            let roomy = tag.iter().find(|form| line::width(form) + promised <= room);
            let form = roomy.or(tag.last().filter(|form| line::width(form) <= room));
            has_all &= form.is_some_and(|form| form.len() > 1);
            room -= form.map_or(0, |form| line::width(form));
            spans.extend(form.into_iter().flatten().cloned());
        }
        let aside = self.aside.iter().cloned().collect::<Vec<_>>();
        has_all &= line::width(&aside) <= room;
        spans.extend(line::cut(aside, room).into_iter().filter(|_| room > 7 || has_all));
        (spans, has_all)
    }

    /// All of them in words.
    pub fn text(&self) -> String {
        let tags = self.vital.iter().chain(&self.others).filter_map(|tag| tag.first()?.last());
        let aside = self.aside.iter().map(|aside| aside.content.trim_start_matches([' ', '·']));
        tags.map(|span| &*span.content).chain(aside).collect::<Vec<_>>().join(" · ")
    }
}
