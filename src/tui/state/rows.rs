//! The rows of the creatures pane and the gear pane. Drawing, the cursor and the mouse all use these.

use std::collections::HashSet;

use super::{App, Drag, Planner, Screen};
use crate::balance::Move;
use crate::model::{Carry, Found, Holder, Kind, Stack, StackId};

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
    /// A move of the plan that comes to the holder or leaves it, with its index there.
    Move(usize, &'a Move),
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

/// A holder's gear by how it is carried, without what is folded away. The loadout gives it headings.
pub fn gear_rows<'a>(app: &'a App, holder: &'a Holder) -> Vec<GearRow<'a>> {
    let group = |found: &Found<'_>| {
        let top: &Stack = found.around.first().unwrap_or(&found.stack);
        match top.carry {
            _ if holder.is_place() => (0, "Here"),
            _ if holder.creature().is_none() => (0, "Aboard"),
            Carry::Held(_) => (0, "Held"),
            Carry::Worn => (1, if holder.is_member() { "Worn" } else { "Worn and packed" }),
            Carry::Carried => (2, "Carried"),
            Carry::Dragged => (3, "Dragged"),
        }
    };
    let is_hidden = |found: &Found<'_>| {
        let children = found.around.iter().skip(1).chain([&found.stack]);
        found.around.iter().zip(children).any(|(host, child)| app.panes.hides(host, child))
    };
    let mut stacks = Found::all(holder);
    stacks.retain(|found| !is_hidden(found));
    stacks.sort_by_key(group);
    let has_headings = app.panes.screen() == Screen::Loadout;
    let (mut rows, mut last) = (Vec::with_capacity(stacks.len() + 4), None);
    for found in stacks {
        let group = Some(group(&found)).filter(|_| has_headings);
        if std::mem::replace(&mut last, group) != group {
            rows.extend(group.map(|(_, heading)| GearRow::Heading(heading)));
        }
        rows.push(GearRow::Stack(found));
    }
    let mut burdens = app
        .party()
        .holders()
        .filter(|other| other.borne().is_some_and(|borne| borne.by == holder.id))
        .peekable();
    rows.extend(burdens.peek().filter(|_| has_headings).map(|_| GearRow::Heading("Bears")));
    rows.extend(burdens.map(GearRow::Burden));
    rows
}

/// Those of the holder whose gear is in view.
pub fn shown_rows(app: &App) -> Vec<GearRow<'_>> {
    app.shown().map(|holder| gear_rows(app, holder)).unwrap_or_default()
}

/// A column of the overview. With a plan on offer, that is the holder's moves and then what stays.
pub fn column_rows<'a>(app: &'a App, holder: &'a Holder) -> Vec<GearRow<'a>> {
    let plan = app.layers.planner().and_then(Planner::plan);
    let Some((plan, after)) =
        plan.and_then(|own| Some((own, own.outcome.party.holder(holder.id)?)))
    else {
        return gear_rows(app, holder);
    };
    let had: HashSet<StackId> = holder.stacks().map(|stack| stack.id).collect();
    let stays = |row: &GearRow<'_>| row.found().is_none_or(|found| had.contains(&found.stack.id));
    let moves = plan.moves.iter().enumerate();
    let moves = moves.filter(|(_, step)| [step.from, step.to.holder].contains(&holder.id));
    let moves = moves.map(|(index, step)| GearRow::Move(index, step));
    moves.chain(gear_rows(app, after).into_iter().filter(stays)).collect()
}

/// The first row in view, of a list that has room for `height`. A plan's move under the cursor is.
pub fn first_row(app: &App, holder: &Holder, rows: &[GearRow<'_>], height: u16) -> usize {
    let Some(planner) = app.layers.planner() else {
        return app.panes.gear_scroll(holder.id).min(rows.len().saturating_sub(height.into()));
    };
    let is_passed =
        |row: &&GearRow<'_>| matches!(row, GearRow::Move(at, _) if *at <= planner.cursor());
    rows.iter().take_while(is_passed).count().saturating_sub(height.into())
}
