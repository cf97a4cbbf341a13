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
const LEAST_ASIDE: usize = 8;

#[derive(Default)]
struct Tag {
    bar: Vec<Span<'static>>,
    text: String,
    /// For where there is no room for the text.
    short: Option<String>,
    style: Style,
}

/// How tags are said, from the best way to the shortest.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    WithBars,
    WithDots,
    Close,
    Short,
}

impl Tag {
    fn spans(&self, form: Form) -> Vec<Span<'static>> {
        let text = self.short.as_ref().filter(|_| form == Form::Short).unwrap_or(&self.text);
        let lead = match form {
            Form::WithBars if !self.bar.is_empty() => {
                [vec![span(" ", MUTED)], self.bar.clone(), vec![span(" ", MUTED)]].concat()
            }
            Form::WithBars | Form::WithDots => vec![span(" · ", MUTED)],
            Form::Close | Form::Short => vec![span(" ", MUTED)],
        };
        [lead, vec![span(text, self.style)]].concat()
    }
}

#[derive(Default)]
pub struct Tags {
    /// A long name gives way to these.
    vital: Vec<Tag>,
    others: Vec<Tag>,
    /// Comes last, and may be cut short.
    aside: Option<Span<'static>>,
    is_aside_vital: bool,
}

fn tag(text: impl Into<String>, style: Style) -> Tag {
    Tag { text: text.into(), style, ..Tag::default() }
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
    Some(Tag {
        bar: bar(&meter, was, is, if is_over { BAD } else { ACCENT }),
        text: format!("{} / {capacity}", change(was, is)),
        short: Some(format!("{is} / {capacity}")),
        style: if is_over { BAD } else { style },
    })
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

    /// Where a thing goes, which its name gives way to.
    pub fn bound_for(holder: &str) -> Self {
        Self { is_aside_vital: true, ..Self::aside(Some(format!(" → {holder}"))) }
    }

    pub fn of_stack(app: &App, found: &Found<'_>, figures: &Figures) -> Self {
        let stack = found.stack;
        let disguise = || {
            stack
                .looks_like
                .as_ref()
                .map_or("unidentified".into(), |item| format!("looks like {}", item.name))
        };
        let secret = || Tag { short: Some("?".into()), ..tag(disguise(), WARNING) };
        let vital = [
            stack.hidden.then(|| tag("hidden", WARNING)),
            stack.unidentified.as_ref().map(|_| secret()),
            stack.owner.map(|owner| tag(app.party().whose(owner), ACCENT)),
            fill(app, found, figures),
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

    fn vital_width(&self, form: Form) -> usize {
        self.vital.iter().map(|tag| line::width(&tag.spans(form))).sum()
    }

    /// The room that the vital ones take at their shortest.
    pub fn needed(&self) -> usize {
        let aside = self.aside.iter().filter(|_| self.is_aside_vital);
        self.vital_width(Form::Short) + aside.map(Span::width).sum::<usize>()
    }

    /// Each that fits whole, in the best form that the vital ones fit in; and whether that is all.
    pub fn within(&self, mut room: usize) -> (Vec<Span<'static>>, bool) {
        let mut forms = [Form::WithBars, Form::WithDots, Form::Close].into_iter();
        let form = forms.find(|&form| self.vital_width(form) <= room).unwrap_or(Form::Short);
        let (mut spans, mut has_all) = (Vec::new(), form != Form::Short);
        for tag in self.vital.iter().chain(&self.others).map(|tag| tag.spans(form)) {
            let left = room.checked_sub(line::width(&tag));
            spans.extend(tag.into_iter().filter(|_| left.is_some()));
            (room, has_all) = (left.unwrap_or(room), has_all && left.is_some());
        }
        let aside: Vec<_> = self.aside.iter().cloned().collect();
        let fits = line::width(&aside) <= room;
        spans.extend(line::cut(aside, room).into_iter().filter(|_| fits || room >= LEAST_ASIDE));
        (spans, has_all && fits)
    }

    /// All of them in words.
    pub fn text(&self) -> String {
        let tags = self.vital.iter().chain(&self.others).map(|tag| tag.text.as_str());
        let aside = self.aside.iter().map(|aside| aside.content.trim_start_matches([' ', '·']));
        tags.chain(aside).collect::<Vec<_>>().join(" · ")
    }
}
