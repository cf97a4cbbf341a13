//! The rows of the creatures pane and the gear pane. Drawing, the cursor and the mouse all use these.

use super::{App, Drag};
use crate::model::{Carry, Found, Holder, Kind, Stack};

/// One line of the creatures pane.
#[derive(Clone, Copy)]
pub enum RosterLine<'a> {
    Heading(&'static str),
    /// With its place in the roster, which is its number key.
    Name(usize, &'a Holder),
    Bar(&'a Holder),
    /// Name and bar in one, when there is no room for two.
    Compact(usize, &'a Holder),
}

impl<'a> RosterLine<'a> {
    pub fn holder(self) -> Option<&'a Holder> {
        match self {
            Self::Heading(_) => None,
            Self::Name(_, holder) | Self::Bar(holder) | Self::Compact(_, holder) => Some(holder),
        }
    }
}

pub enum GearRow<'a> {
    Heading(&'static str),
    Stack(Found<'a>),
    /// A creature that the holder bears.
    Burden(&'a Holder),
}

impl<'a> GearRow<'a> {
    pub fn found(&self) -> Option<&Found<'a>> {
        if let Self::Stack(found) = self { Some(found) } else { None }
    }
}

fn group(holder: &Holder) -> (u8, &'static str) {
    match holder.kind {
        Kind::Creature(_) if holder.is_member() => (0, "Party"),
        Kind::Creature(_) | Kind::Vehicle(_) => (1, "Mounts and vehicles"),
        Kind::Place { .. } => (2, "Places"),
    }
}

/// The holders in the order that they are shown and numbered.
pub fn roster(app: &App) -> Vec<&Holder> {
    let new_ground = app.layers.drag().and_then(Drag::new_ground);
    let mut roster: Vec<&Holder> = app.party().holders().chain(new_ground).collect();
    roster.sort_by_key(|holder| group(holder).0);
    roster
}

/// The roomiest layout that fits in `height` lines, or else the tightest.
pub fn roster_lines(app: &App, height: u16) -> Vec<RosterLine<'_>> {
    let (roster, height) = (roster(app), usize::from(height));
    let mut lines = Vec::new();
    for (index, &holder) in roster.iter().enumerate() {
        if index == 0 || group(roster[index - 1]) != group(holder) {
            lines.push(RosterLine::Heading(group(holder).1));
        }
        lines.push(RosterLine::Name(index, holder));
        lines.extend((!holder.is_place()).then_some(RosterLine::Bar(holder)));
    }
    if lines.len() > height {
        lines.retain(|line| line.holder().is_some());
    }
    if lines.len() > height {
        lines = roster
            .into_iter()
            .enumerate()
            .map(|(index, holder)| RosterLine::Compact(index, holder))
            .collect();
    }
    lines
}

/// The shown holder's gear, grouped by how it is carried, without what is folded away.
pub fn gear_rows(app: &App) -> Vec<GearRow<'_>> {
    let Some(holder) = app.shown() else { return Vec::new() };
    let group = |found: &Found<'_>| {
        let top: &Stack = found.around.first().unwrap_or(&found.stack);
        holder.creature().map(|_| match top.carry {
            Carry::Held(_) => (0, "Held"),
            Carry::Worn => (1, if holder.is_member() { "Worn" } else { "Worn and packed" }),
            Carry::Carried => (2, "Carried"),
            Carry::Dragged => (3, "Dragged"),
        })
    };
    let mut stacks = Found::all(holder);
    stacks.retain(|found| !found.around.iter().any(|outer| app.panes.is_folded(outer.id)));
    stacks.sort_by_key(group);
    let (mut rows, mut last) = (Vec::with_capacity(stacks.len() + 4), None);
    for found in stacks {
        if std::mem::replace(&mut last, group(&found)) != last {
            rows.extend(last.map(|(_, heading)| GearRow::Heading(heading)));
        }
        rows.push(GearRow::Stack(found));
    }
    let mut burdens = app
        .party()
        .holders()
        .filter(|other| other.borne().is_some_and(|borne| borne.by == holder.id))
        .peekable();
    rows.extend(burdens.peek().map(|_| GearRow::Heading("Bears")));
    rows.extend(burdens.map(GearRow::Burden));
    rows
}
