//! The badges beside a stack's name: a container's fill, the uses left, its owner and so on.

use ratatui::style::Style;
use ratatui::text::Span;

use super::bar::bar;
use crate::model::{
    Carry, Category, ConditionWord, HitPoints, HolderStats, Load, Located, RangedWeapon, Slots,
    UseCount,
};
use crate::report::meter::{Meter, before_and_after};
use crate::tui::state::{App, Screen};
use crate::tui::widgets::line::{self, span};
use crate::tui::widgets::style::{ACCENT, BAD, GOOD, MOVING, MUTED, WARNING};

const FILL_WIDTH: usize = 6;
const LEAST_ASIDE: usize = 8;

#[derive(Default)]
struct Badge {
    bar: Vec<Span<'static>>,
    text: String,
    /// A shorter text, for when there is no room for the full one.
    short: Option<String>,
    style: Style,
}

/// The ways to draw badges, from the fullest to the shortest.
#[derive(Clone, Copy, PartialEq)]
enum BadgeStyle {
    WithBars,
    WithDots,
    Close,
    Short,
}

impl Badge {
    fn spans(&self, form: BadgeStyle) -> Vec<Span<'static>> {
        let text = self.short.as_ref().filter(|_| form == BadgeStyle::Short).unwrap_or(&self.text);
        let lead = match form {
            BadgeStyle::WithBars if !self.bar.is_empty() => {
                [vec![span(" ", MUTED)], self.bar.clone(), vec![span(" ", MUTED)]].concat()
            }
            BadgeStyle::WithBars | BadgeStyle::WithDots => vec![span(" · ", MUTED)],
            BadgeStyle::Close | BadgeStyle::Short => vec![span(" ", MUTED)],
        };
        [lead, vec![span(text, self.style)]].concat()
    }
}

#[derive(Default)]
pub struct Badges {
    /// A long name is cut to make room for these.
    essential: Vec<Badge>,
    others: Vec<Badge>,
    /// A note that comes last, and may be cut short.
    aside: Option<Span<'static>>,
    is_aside_essential: bool,
}

fn badge(text: impl Into<String>, style: Style) -> Badge {
    Badge { text: text.into(), style, ..Badge::default() }
}

/// A container's fill in figures, after a bar if it has a capacity.
fn fill(app: &App, located: &Located<'_>, stats: &HolderStats) -> Option<Badge> {
    let stack = located.stack;
    let old = stats.fill(located.stack.id);
    let after =
        app.preview().filter(|_| !app.layers.drag().is_some_and(|drag| drag.holds(stack.id)));
    let after = after.and_then(|outcome| outcome.loads.get(located.holder.id));
    let new = after.map_or(old, |stats| stats.fill(stack.id));
    let style = if old == new { MUTED } else { MOVING };
    let Some(capacity) = stack.capacity() else {
        return (old.max(new) > Load::ZERO)
            .then(|| badge(before_and_after(old, new) + " inside", style));
    };
    let is_over = new > capacity.heaviest_fill();
    let meter = Meter::of_capacity(capacity, FILL_WIDTH);
    Some(Badge {
        bar: bar(&meter, old, new, if is_over { BAD } else { ACCENT }),
        text: format!("{} / {capacity}", before_and_after(old, new)),
        short: Some(format!("{new} / {capacity}")),
        style: if is_over { BAD } else { style },
    })
}

/// Badges for the shots that a weapon has left, and for a stack's own uses.
fn uses_left(located: &Located<'_>) -> impl Iterator<Item = Badge> {
    let style = |is_usable| if is_usable { GOOD } else { WARNING };
    // A bow in a hoard has no ammunition to hand, which is not worth a badge.
    let is_armed =
        |weapon: &RangedWeapon<'_>| located.holder.has_hands() || weapon.loaded().is_some();
    let shots = RangedWeapon::of(located)
        .filter(is_armed)
        .map(|weapon| badge(weapon.gauge(), style(weapon.can_fire())));
    let uses = UseCount::of(located.stack)
        .and_then(|use_count| Some(badge(use_count.gauge()?, style(use_count.left > 0))));
    shots.into_iter().chain(uses)
}

/// Badges for a shield's Hit Points, and for being broken, shoddy or temporary. A whole shield that
/// lies in a heap needs none.
fn condition(located: &Located<'_>) -> impl Iterator<Item = Badge> {
    let stack = located.stack;
    let is_news = |points: &HitPoints| points.lost() > 0 || located.holder.has_hands();
    let points = stack.hit_points().filter(is_news).map(|points| {
        let style = match points.lost() {
            _ if stack.is_broken() => BAD,
            0 => MUTED,
            _ => WARNING,
        };
        Badge {
            short: Some(format!("{}/{}", points.left, points.full)),
            ..badge(points.to_string(), style)
        }
    });
    let words = stack.condition_words().map(|word| match word {
        ConditionWord::Broken => badge("broken", BAD),
        ConditionWord::Shoddy => badge("shoddy", WARNING),
        ConditionWord::Temporary => {
            Badge { short: Some("temp".into()), ..badge("temporary", WARNING) }
        }
    });
    words.chain(points)
}

fn slots_badge(slots: Slots) -> Badge {
    let style = if slots.taken > slots.most { BAD } else { MUTED };
    Badge {
        short: Some(format!("{} / {}", slots.taken, slots.most)),
        ..badge(slots.to_string(), style)
    }
}

/// How the stack is held. In the overview, which has no headings, also how it is carried.
fn grip(app: &App, located: &Located<'_>, stats: &HolderStats) -> Option<String> {
    let stack = Some(located.stack).filter(|_| located.is_on_body())?;
    let Carry::Held(hands) = stack.carry else {
        let word = match stack.carry {
            Carry::Worn => located.is_implanted().then(|| "implanted".into()),
            carry => Some(carry.to_string()),
        };
        return word.filter(|_| app.panes.screen() == Screen::Overview);
    };
    let is_wielded =
        stats.wields(stack) && matches!(stack.item.category, Category::Weapon | Category::Shield);
    let word = match stats.pairs().and_then(|pairs| pairs.inactive_pair_of(stack.id)) {
        Some(pair) => format!("pair {pair}"),
        None => if is_wielded { "wielded" } else { "held" }.into(),
    };
    Some(if hands == stack.item.hands_to_wield() { word } else { format!("{word} {hands}h") })
}

impl Badges {
    pub fn aside(text: Option<String>) -> Self {
        Self { aside: text.map(|text| span(text, MUTED)), ..Self::default() }
    }

    /// The destination of a plan's move. The name is cut to make room for it.
    pub fn bound_for(holder: &str) -> Self {
        Self { is_aside_essential: true, ..Self::aside(Some(format!(" → {holder}"))) }
    }

    pub fn of_stack(app: &App, located: &Located<'_>, stats: &HolderStats) -> Self {
        let stack = located.stack;
        let disguise = || {
            stack
                .looks_like
                .as_ref()
                .map_or("unidentified".into(), |item| format!("looks like {}", item.name))
        };
        let secret = || Badge { short: Some("?".into()), ..badge(disguise(), WARNING) };
        let essential = [
            stack.hidden.then(|| badge("hidden", WARNING)),
            stack.unidentified.as_ref().map(|_| secret()),
            stack.owner.map(|owner| badge(app.party().possessive(owner), ACCENT)),
            app.party()
                .describe_wants(stack)
                .map(|wants| Badge { short: Some("wanted".into()), ..badge(wants, MOVING) }),
            fill(app, located, stats),
        ];
        // While something that takes a slot is dragged, the room for it is what matters.
        let is_host = |slots: &Slots| {
            app.layers.drag().is_some_and(|drag| drag.takes_slot_of(located, *slots))
        };
        if let Some(slots) = stack.slots().filter(is_host) {
            return Self { essential: vec![slots_badge(slots)], ..Self::default() };
        }
        let is_filled = |slots: &Slots| slots.taken > 0 && !stack.item.is_runestone();
        let others = [
            stack.slots().filter(is_filled).map(slots_badge),
            grip(app, located, stats).map(|grip| badge(grip, ACCENT)),
            (stack.item.guessed && stack.bulk.is_none()).then(|| badge("guessed", WARNING)),
            stack.invested.then(|| badge("invested", MUTED)),
            stack.pinned.then(|| badge("pinned", MUTED)),
            stack.keep.then(|| badge("keep", MUTED)),
        ];
        Self {
            essential: condition(located)
                .chain(uses_left(located))
                .chain(essential.into_iter().flatten())
                .collect(),
            others: others.into_iter().flatten().collect(),
            ..Self::aside((!stack.note.is_empty()).then(|| format!(" · {}", stack.note)))
        }
    }

    fn essential_width(&self, form: BadgeStyle) -> usize {
        self.essential.iter().map(|badge| line::width(&badge.spans(form))).sum()
    }

    /// The room that the essential badges take at their shortest.
    pub fn needed(&self) -> usize {
        let aside = self.aside.iter().filter(|_| self.is_aside_essential);
        self.essential_width(BadgeStyle::Short) + aside.map(Span::width).sum::<usize>()
    }

    /// The badges that fit whole, in the fullest style that the essential ones fit in. Also returns
    /// whether all of them fit.
    pub fn within(&self, mut room: usize) -> (Vec<Span<'static>>, bool) {
        let mut forms = [BadgeStyle::WithBars, BadgeStyle::WithDots, BadgeStyle::Close].into_iter();
        let form =
            forms.find(|&form| self.essential_width(form) <= room).unwrap_or(BadgeStyle::Short);
        let mut spans = Vec::new();
        let mut has_all = form != BadgeStyle::Short;
        for badge in self.essential.iter().chain(&self.others).map(|badge| badge.spans(form)) {
            let left = room.checked_sub(line::width(&badge));
            spans.extend(badge.into_iter().filter(|_| left.is_some()));
            room = left.unwrap_or(room);
            has_all = has_all && left.is_some();
        }
        let aside: Vec<_> = self.aside.iter().cloned().collect();
        let fits = line::width(&aside) <= room;
        spans.extend(line::cut(aside, room).into_iter().filter(|_| fits || room >= LEAST_ASIDE));
        (spans, has_all && fits)
    }

    /// All the badges as plain text.
    pub fn text(&self) -> String {
        let badges = self.essential.iter().chain(&self.others).map(|badge| badge.text.as_str());
        let aside = self.aside.iter().map(|aside| aside.content.trim_start_matches([' ', '·']));
        badges.chain(aside).collect::<Vec<_>>().join(" · ")
    }
}
