//! The rows of the gear pane. Drawing, the cursor and the mouse all use these.

use std::collections::HashSet;

use super::{App, PlanPreview, Screen};
use crate::balance::Move;
use crate::model::{Carry, Holder, Located, OwnerTag, Stack, StackId};

pub enum GearRow<'a> {
    Heading(String),
    Stack(Located<'a>),
    /// A creature that rides, or is carried or dragged by, the holder.
    BorneCreature(&'a Holder),
    /// A move of the plan to or from this holder, with its index in the plan.
    Move(usize, &'a Move),
}

impl<'a> GearRow<'a> {
    pub fn located(&self) -> Option<&Located<'a>> {
        if let Self::Stack(located) = self { Some(located) } else { None }
    }
}

/// A holder's gear, grouped by how it is carried, without folded rows. Only the loadout screen has
/// headings.
pub fn gear_rows<'a>(app: &'a App, holder: &'a Holder) -> Vec<GearRow<'a>> {
    let most_implants = holder.creature().map_or(0, |creature| creature.implants);
    let implants = format!("Implants {} / {most_implants}", holder.implant_count());
    let group = |located: &Located<'_>| {
        let top: &Stack = located.ancestors.first().unwrap_or(&located.stack);
        match top.carry {
            _ if holder.stocks(top.owner.unwrap_or(OwnerTag::Loot)) => (0, "For sale"),
            _ if holder.is_place() => (1, "Here"),
            _ if holder.creature().is_none() => (0, "Aboard"),
            Carry::Held(_) => (0, "Held"),
            Carry::Worn if top.item.is_augmentation() => (4, implants.as_str()),
            Carry::Worn => (1, if holder.is_member() { "Worn" } else { "Worn and packed" }),
            Carry::Carried => (2, "Carried"),
            Carry::Dragged => (3, "Dragged"),
        }
    };
    let is_hidden = |located: &Located<'_>| {
        let children = located.ancestors.iter().skip(1).chain([&located.stack]);
        located.ancestors.iter().zip(children).any(|(host, child)| app.panes.hides(host, child))
    };
    let mut stacks = Located::all(holder);
    stacks.retain(|located| !is_hidden(located));
    stacks.sort_by_key(group);
    let has_headings = app.panes.screen() == Screen::Loadout;
    let mut rows = Vec::with_capacity(stacks.len() + 4);
    let mut last = None;
    for located in stacks {
        let group = Some(group(&located)).filter(|_| has_headings);
        if std::mem::replace(&mut last, group) != group {
            rows.extend(group.map(|(_, heading)| GearRow::Heading(heading.into())));
        }
        rows.push(GearRow::Stack(located));
    }
    let mut borne_creatures = app
        .party()
        .holders()
        .filter(|other| other.borne().is_some_and(|borne| borne.by == holder.id))
        .peekable();
    rows.extend(
        borne_creatures.peek().filter(|_| has_headings).map(|_| GearRow::Heading("Bears".into())),
    );
    rows.extend(borne_creatures.map(GearRow::BorneCreature));
    rows
}

/// The rows of the holder whose gear is in view.
pub fn shown_rows(app: &App) -> Vec<GearRow<'_>> {
    app.shown_holder().map(|holder| gear_rows(app, holder)).unwrap_or_default()
}

/// The rows of an overview column. While a plan is previewed, these are the holder's moves and then
/// what stays.
pub fn column_rows<'a>(app: &'a App, holder: &'a Holder) -> Vec<GearRow<'a>> {
    let plan = app.layers.plan_preview().and_then(PlanPreview::plan);
    let Some((plan, after)) =
        plan.and_then(|plan| Some((plan, plan.outcome.party.holder(holder.id)?)))
    else {
        return gear_rows(app, holder);
    };
    let had: HashSet<StackId> = holder.all_stacks().map(|stack| stack.id).collect();
    let stays =
        |row: &GearRow<'_>| row.located().is_none_or(|located| had.contains(&located.stack.id));
    let moves = plan.moves.iter().enumerate();
    let moves = moves.filter(|(_, step)| [step.from, step.to.holder].contains(&holder.id));
    let moves = moves.map(|(index, step)| GearRow::Move(index, step));
    moves.chain(gear_rows(app, after).into_iter().filter(stays)).collect()
}

/// The first row in view in a list of this height. While a plan is previewed, its selected move is
/// kept in view.
pub fn first_row(app: &App, holder: &Holder, rows: &[GearRow<'_>], height: u16) -> usize {
    let Some(plan_preview) = app.layers.plan_preview() else {
        return app.panes.gear_scroll(holder.id).min(rows.len().saturating_sub(height.into()));
    };
    let is_passed =
        |row: &&GearRow<'_>| matches!(row, GearRow::Move(at, _) if *at <= plan_preview.cursor());
    rows.iter().take_while(is_passed).count().saturating_sub(height.into())
}
